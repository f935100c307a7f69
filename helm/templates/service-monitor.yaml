{{- $monitor := .Values.serviceMonitor }}
{{- if $monitor.enabled }}
{{- $metadata := include "fabricbench.metadata" (list . "metrics") | fromYaml }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge $metadata (dict "labels" $monitor.labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- omit (include "fabricbench.selector" (list . "any") | fromYaml) "app.kubernetes.io/component" | toYaml | nindent 6 }}
  endpoints:
    - port: probes
      path: /actuator/prometheus
      interval: {{ $monitor.interval }}
    {{- with $monitor.gatewayTokenSecret }}
    - port: http
      path: /actuator/prometheus
      interval: {{ $monitor.interval }}
      authorization:
        credentials: {name: {{ quote . }}, key: token}
    {{- end }}
{{- end }}
