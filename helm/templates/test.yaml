apiVersion: v1
kind: Pod
metadata:
  {{- include "fabricbench.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "fabricbench.pod" (list . 10001) | nindent 2 }}
  restartPolicy: Never
  activeDeadlineSeconds: 280
  {{- with pick .Values.gateway "nodeSelector" "tolerations" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  containers:
    - name: test
      {{- /* Every image has the command line and curl. */}}
      {{- include "fabricbench.image" (list . "gateway") | nindent 6 }}
      {{- include "fabricbench.containerSecurity" . | nindent 6 }}
      command:
        - sh
        - -c
        - |
          {{- .Files.Get "files/smoke-test.sh" | trim | nindent 10 }}
      env:
        - name: FABRICBENCH_SERVER
          value: http://{{ include "fabricbench.name" . }}-gateway:{{ .Values.gateway.service.port }}
        - name: FABRICBENCH_TOKEN
          valueFrom:
            secretKeyRef: {name: {{ include "fabricbench.tokensSecret" . | quote }}, key: admin-token}
      resources:
        requests: {cpu: 100m, memory: 256Mi}
        limits: {memory: 384Mi}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
  volumes:
    - {name: tmp, emptyDir: {}}
