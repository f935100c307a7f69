{{/* A service's variables. One in extraEnv replaces the chart's, since a server-side apply refuses a repeated name. */}}
{{- define "fabricbench.environment" -}}
{{- $extra := (get (first .).Values (last .)).extraEnv | default list }}
{{- $replaced := dict }}
{{- range $extra }}
{{- $_ := set $replaced .name true }}
{{- end }}
{{- $variables := list }}
{{- range include "fabricbench.variables" . | fromYamlArray }}
{{- if not (hasKey $replaced .name) }}
{{- $variables = append $variables . }}
{{- end }}
{{- end }}
{{- concat $variables $extra | toYaml }}
{{- end -}}

{{/* Both take (list $ COMPONENT). The images already listen on every address. */}}
{{- define "fabricbench.variables" -}}
{{- $root := first . -}}
{{- $component := last . -}}
{{- $values := $root.Values -}}
{{- $own := get $values $component -}}
{{- $name := include "fabricbench.name" $root -}}
{{- $ports := include "fabricbench.ports" $root | fromYaml -}}
- name: FABRICBENCH_JAVA_OPTS
  value: {{ printf "-XX:MaxRAMPercentage=%d %s" (int $own.heapPercent) ($own.javaOptions | default "") | trim | quote }}
- name: FABRICBENCH_SERVICE_TOKEN
  valueFrom:
    secretKeyRef: {name: {{ include "fabricbench.tokensSecret" $root | quote }}, key: service-token}
{{- if has $component (list "gateway" "worker") }}
- name: FABRICBENCH_SCHEDULER_ADDRESS
  value: {{ $name }}-scheduler:{{ $ports.scheduler.grpc }}
{{- end }}
{{- if ne $component "results" }}
- name: FABRICBENCH_RESULTS_ADDRESS
  value: {{ $name }}-results:{{ $ports.results.grpc }}
{{- end }}

{{- if has $component (list "scheduler" "results") }}
- name: FABRICBENCH_DATABASE_URL
  value: {{ $values.database.url | default (printf "jdbc:postgresql://%s-postgresql:5432/fabricbench" $name) | quote }}
- name: FABRICBENCH_DATABASE_USER
  value: {{ quote $values.database.user }}
- name: FABRICBENCH_DATABASE_PASSWORD
  valueFrom:
    secretKeyRef: {name: {{ include "fabricbench.databaseSecret" $root | quote }}, key: {{ quote $values.database.passwordKey }}}
{{- end }}

{{- if eq $component "gateway" }}
- name: FABRICBENCH_ADMIN_TOKEN
  valueFrom:
    secretKeyRef: {name: {{ include "fabricbench.tokensSecret" $root | quote }}, key: admin-token}
{{- range $key, $value := $values.auth.oidc }}
{{- if $value }}
- name: FABRICBENCH_OIDC_{{ snakecase $key | upper }}
  value: {{ quote $value }}
{{- end }}
{{- end }}
{{- end }}

{{- if eq $component "worker" }}
{{- /* A restarted container keeps the name, so the runs that it lost are queued again at once. */}}
- name: FABRICBENCH_WORKER_NAME
  valueFrom:
    fieldRef: {fieldPath: metadata.name}
{{- /* Without a CPU limit, the JVM would count all of the node's cores. */}}
- name: FABRICBENCH_WORKER_THREADS
  valueFrom:
    resourceFieldRef: {resource: requests.cpu, divisor: "1"}
- name: FABRICBENCH_DRAIN_TIME
  value: {{ int $own.drainSeconds }}s
{{- end }}

{{- range $variable, $value := $values.settings }}
{{- /* Helm reads numbers as floats, and would print a large one as 2e+11. */}}
- name: {{ $variable }}
  value: {{ ternary $value (int64 $value) (kindIs "string" $value) | quote }}
{{- end }}
{{- end -}}
