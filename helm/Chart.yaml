apiVersion: v2
name: fabricbench
description: Interconnect benchmarks as a service
type: application
version: 0.5.0
appVersion: 0.5.0
kubeVersion: ">=1.27.0-0"
