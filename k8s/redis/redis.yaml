apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: astrogate-redis
spec:
  serviceName: astrogate-redis
  replicas: 1
  # The Sentinel overlay needs this, and it cannot be changed later.
  podManagementPolicy: Parallel
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: astrogate
      app.kubernetes.io/component: redis
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.2-alpine
          command: [redis-server, /config/redis.conf, --port, "6379"]
          args: [--dir, /data, --requirepass, $(REDISCLI_AUTH)]
          ports:
            - {name: redis, containerPort: 6379}
          env:
            - name: REDISCLI_AUTH
              valueFrom: {secretKeyRef: {name: astrogate, key: redis-password}}
          # Passes while Redis is loading its data.
          livenessProbe:
            tcpSocket: {port: redis}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 12
          readinessProbe:
            exec:
              command: [sh, -c, "redis-cli -p 6379 ping | grep -q PONG"]
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /config}
      volumes:
        - name: config
          configMap: {name: astrogate-redis}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: astrogate-redis
spec:
  clusterIP: None
  # A name that came and went with readiness would stay cached as unknown.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: astrogate
    app.kubernetes.io/component: redis
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: astrogate-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: astrogate, app.kubernetes.io/component: redis}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: astrogate}
      ports:
        - {port: 6379}
