{{/* Short enough that a StatefulSet's revision label, which adds to its name, stays within 63 characters. */}}
{{- define "fabricbench.name" -}}
{{- $name := ternary .Release.Name (printf "%s-fabricbench" .Release.Name) (contains "fabricbench" .Release.Name) -}}
{{- /* A release's name may hold dots or start with a digit, and a Service's may not. */}}
{{- $name = regexReplaceAll "^([0-9])" (replace "." "-" $name) "r${1}" -}}
{{- if gt (len $name) 40 -}}
{{- printf "%s-%s" (trunc 33 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end -}}

{{/* The ports of each service. The gateway serves its probes and metrics on its one port. */}}
{{- define "fabricbench.ports" -}}
gateway: {http: 8080}
scheduler: {grpc: 9090, probes: 9190}
results: {grpc: 9091, probes: 9191}
worker: {probes: 9192}
{{- end -}}

{{/* The next four take (list $ COMPONENT). */}}
{{- define "fabricbench.selector" -}}
app.kubernetes.io/name: fabricbench
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "fabricbench.labels" -}}
{{- $root := first . -}}
{{ include "fabricbench.selector" . }}
app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end -}}

{{- define "fabricbench.metadata" -}}
name: {{ include "fabricbench.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "fabricbench.labels" . | nindent 2 }}
{{- end -}}

{{- define "fabricbench.image" -}}
{{- $root := first . -}}
image: {{ printf "%s/%s:%s" $root.Values.image.prefix (last .) ($root.Values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
{{- end -}}

{{- define "fabricbench.tokensSecret" -}}
{{- .Values.auth.existingSecret | default (printf "%s-tokens" (include "fabricbench.name" .)) -}}
{{- end -}}

{{- define "fabricbench.databaseSecret" -}}
{{- .Values.database.existingSecret | default (printf "%s-database" (include "fabricbench.name" .)) -}}
{{- end -}}
