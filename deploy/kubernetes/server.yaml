apiVersion: apps/v1
kind: Deployment
metadata:
  name: server
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/component: server}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: server}
      containers:
        - name: server
          image: fairsweep
          command: [fairsweep-server]
          args:
            - --listen=0.0.0.0:7466
            - --tls-cert=/etc/fairsweep/tls/tls.crt
            - --tls-key=/etc/fairsweep/tls/tls.key
            - --token-file=/etc/fairsweep/token/token
            # The kubelet's gRPC probes do not speak TLS.
            - --health-listen=0.0.0.0:7467
            - --metrics-listen=0.0.0.0:9466
          env:
            - name: FAIRSWEEP_DATABASE
              valueFrom:
                secretKeyRef: {name: database, key: url}
          ports:
            - {name: grpc, containerPort: 7466}
            - {name: health, containerPort: 7467}
            - {name: metrics, containerPort: 9466}
          # A start may migrate a large database.
          startupProbe: {grpc: {port: 7467}, periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 900}
          readinessProbe: {grpc: {port: 7467}, periodSeconds: 5, timeoutSeconds: 3}
          livenessProbe: {grpc: {port: 7467}, timeoutSeconds: 5, failureThreshold: 6}
          lifecycle:
            # It serves on until the Service has stopped sending connections here.
            preStop: {sleep: {seconds: 5}}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /etc/fairsweep/tls, readOnly: true}
            - {name: token, mountPath: /etc/fairsweep/token, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: server-tls, defaultMode: 0440}
        - name: token
          secret: {secretName: admin-token, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: server
spec:
  selector: {app.kubernetes.io/component: server}
  ports:
    - {name: grpc, port: 7466, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: server
spec:
  minAvailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: server}
