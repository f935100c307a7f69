{{/* What every pod has, for the `restricted` Pod Security level. Takes (list $ USER_ID). */}}
{{- define "fabricbench.pod" -}}
{{- $root := first . -}}
serviceAccountName: {{ include "fabricbench.name" $root }}-pods
automountServiceAccountToken: false
{{- /* The links to a Service called fabricbench would set FABRICBENCH_PORT. */}}
enableServiceLinks: false
{{- with $root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end -}}

{{- define "fabricbench.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end -}}
