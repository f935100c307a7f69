{{- /* Takes (list $ COMPONENTS). */}}
{{- define "fabricbench.peers" -}}
{{- range last . }}
- podSelector:
    matchLabels:
      {{- include "fabricbench.selector" (list (first $) .) | nindent 6 }}
{{- end }}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $ports := include "fabricbench.ports" . | fromYaml }}
{{- $callers := dict "gateway" (list "test") "scheduler" (list "gateway" "worker") "results" (list "gateway" "scheduler" "worker") "worker" list }}
{{- if not .Values.database.url }}
{{- $_ := set $callers "postgresql" (list "scheduler" "results") }}
{{- $_ := set $ports "postgresql" (dict "postgresql" 5432) }}
{{- end }}

{{- range $component, $from := $callers }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "fabricbench.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "fabricbench.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress{{ if eq $component "worker" }}, Egress{{ end }}]
  ingress:
    {{- range $name, $port := get $ports $component }}
    {{- if eq $name "probes" }}
    {{- with $policy.metricsFrom }}
    - ports: [{port: {{ $port }}}]
      from:
        {{- toYaml . | nindent 8 }}
    {{- end }}
    {{- else if eq $name "http" }}
    - ports: [{port: {{ $port }}}]
      {{- with $policy.gatewayFrom }}
      from:
        {{- include "fabricbench.peers" (list $ $from) | trim | nindent 8 }}
        {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- else }}
    - ports: [{port: {{ $port }}}]
      from:
        {{- include "fabricbench.peers" (list $ $from) | trim | nindent 8 }}
    {{- end }}
    {{- end }}
  {{- if eq $component "worker" }}
  {{- /* Workers run what users send, so they reach nothing but DNS and the two services. */}}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - ports: [{port: {{ $ports.scheduler.grpc }}}, {port: {{ $ports.results.grpc }}}]
      to:
        {{- include "fabricbench.peers" (list $ (list "scheduler" "results")) | trim | nindent 8 }}
  {{- end }}
{{- end }}
{{- end }}
