{{- if .Values.disruptionBudget.enabled }}
{{- range $component, $ports := include "fabricbench.ports" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "fabricbench.metadata" (list $ $component) | nindent 2 }}
spec:
  maxUnavailable: {{ $.Values.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "fabricbench.selector" (list $ $component) | nindent 6 }}
{{- end }}
{{- end }}
