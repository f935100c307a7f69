{{- if not .Values.database.url }}
{{- $it := list . "postgresql" }}
apiVersion: v1
kind: Service
metadata:
  {{- include "fabricbench.metadata" $it | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "fabricbench.selector" $it | nindent 4 }}
  ports:
    - {name: postgresql, port: 5432, targetPort: postgresql}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "fabricbench.metadata" $it | nindent 2 }}
spec:
  serviceName: {{ include "fabricbench.name" . }}-postgresql
  replicas: 1
  selector:
    matchLabels:
      {{- include "fabricbench.selector" $it | nindent 6 }}
  template:
    metadata:
      {{- /* No version among them, so that a new release does not restart the database. */}}
      labels:
        {{- include "fabricbench.selector" $it | nindent 8 }}
    spec:
      {{- /* 999 is `postgres` in the official Debian images. */}}
      {{- include "fabricbench.pod" (list . 999) | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: postgresql
          image: {{ quote .Values.postgresql.image }}
          {{- include "fabricbench.containerSecurity" . | nindent 10 }}
          env:
            - {name: POSTGRES_DB, value: fabricbench}
            - {name: POSTGRES_USER, value: {{ quote .Values.database.user }}}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: {{ include "fabricbench.databaseSecret" . | quote }}, key: {{ quote .Values.database.passwordKey }}}
            {{- /* A folder of its own, as a volume's root may hold lost+found. */}}
            - {name: PGDATA, value: /var/lib/postgresql/data/cluster}
          ports:
            - {name: postgresql, containerPort: 5432}
          {{- /* Over TCP, since the server that the image starts for its set-up has only a socket. */}}
          {{- range $probe, $failures := dict "startup" 60 "liveness" 12 "readiness" 3 }}
          {{ $probe }}Probe:
            exec: {command: [pg_isready, --host, 127.0.0.1, --username, {{ quote $.Values.database.user }}, --dbname, fabricbench]}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: {{ $failures }}
          {{- end }}
          resources:
            {{- toYaml .Values.postgresql.resources | nindent 12 }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 256Mi}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.postgresql.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.postgresql.storage }}}
{{- end }}
