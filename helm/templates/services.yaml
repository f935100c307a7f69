{{- range $component, $ports := include "fabricbench.ports" . | fromYaml }}
{{- $it := list $ $component }}
{{- $exposed := (get $.Values $component).service }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "fabricbench.metadata" $it | nindent 2 }}
  {{- with ($exposed).annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- if $exposed }}
  type: {{ $exposed.type }}
  {{- else }}
  {{- /* Headless, so that a gRPC client sees every replica and takes them in turn. */}}
  clusterIP: None
  {{- end }}
  selector:
    {{- include "fabricbench.selector" $it | nindent 4 }}
  ports:
    {{- range $name, $port := $ports }}
    - {name: {{ $name }}, port: {{ ($exposed).port | default $port }}, targetPort: {{ $name }}}
    {{- end }}
{{- end }}
