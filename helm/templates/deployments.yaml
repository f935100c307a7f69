{{- range $component, $ports := include "fabricbench.ports" . | fromYaml }}
{{- $own := get $.Values $component }}
{{- $it := list $ $component }}
{{- $probes := ternary "http" "probes" (eq $component "gateway") }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "fabricbench.metadata" $it | nindent 2 }}
spec:
  {{- /* An autoscaler owns the count, which an upgrade must not reset. */}}
  {{- if eq (dig "autoscaling" "kind" "none" $own) "none" }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  {{- if $ports.grpc }}
  {{- /* Clients learn of a new replica from DNS, so an upgrade gives them time to before the next old one goes. */}}
  minReadySeconds: 35
  {{- end }}
  selector:
    matchLabels:
      {{- include "fabricbench.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "fabricbench.labels" $it | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with $own.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "fabricbench.pod" (list $ 10001) | nindent 6 }}
      terminationGracePeriodSeconds: {{ add ($own.drainSeconds | default 25) 15 }}
      {{- with pick $own "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "fabricbench.selector" $it | nindent 14 }}
      containers:
        - name: {{ $component }}
          {{- include "fabricbench.image" $it | nindent 10 }}
          {{- include "fabricbench.containerSecurity" $ | nindent 10 }}
          env:
            {{- include "fabricbench.environment" $it | nindent 12 }}
          ports:
            {{- range $name, $port := $ports }}
            - {name: {{ $name }}, containerPort: {{ $port }}}
            {{- end }}
          {{- /* Five minutes, for the wait for PostgreSQL and its migrations. */}}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: {{ $probes }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          {{- /* A minute, since collecting a large heap stops the process. */}}
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: {{ $probes }}}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: {{ $probes }}}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if eq $component "gateway" }}
          {{- /* Requests keep coming until every node has heard that the pod is leaving. */}}
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          resources:
            {{- toYaml $own.resources | nindent 12 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- with $own.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        {{- with $own.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
