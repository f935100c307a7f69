{{- $secrets := dict }}
{{- if not .Values.auth.existingSecret }}
{{- $_ := set $secrets "tokens" (list "admin-token" "service-token") }}
{{- end }}
{{- if not .Values.database.existingSecret }}
{{- if .Values.database.url }}
{{- fail "database.url needs database.existingSecret, the name of a Secret that holds the password" }}
{{- end }}
{{- $_ := set $secrets "database" (list .Values.database.passwordKey) }}
{{- end }}

{{- range $secret, $keys := $secrets }}
{{- $stored := lookup "v1" "Secret" $.Release.Namespace (printf "%s-%s" (include "fabricbench.name" $) $secret) }}
{{- $data := $stored.data | default dict }}
{{- range $keys }}
{{- $_ := set $data . (get $data . | default (randAlphaNum 40 | b64enc)) }}
{{- end }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "fabricbench.metadata" (list $ $secret) | nindent 2 }}
  {{- /* PostgreSQL's volume outlives an uninstall, and would be of no use without its password. */}}
  annotations:
    helm.sh/resource-policy: keep
data:
  {{- toYaml $data | nindent 2 }}
{{- end }}
