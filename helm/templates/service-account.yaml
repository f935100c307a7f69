apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "fabricbench.metadata" (list . "pods") | nindent 2 }}
automountServiceAccountToken: false
