apiVersion: apps/v1
kind: Deployment
metadata:
  name: astrogate-discord
spec:
  # A second copy is safe, and takes over when the first dies.
  replicas: 1
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: astrogate
      app.kubernetes.io/component: discord
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: discord
          image: astrogate
          args: [discord]
          ports:
            - {name: probes, containerPort: 8421}
          envFrom:
            - configMapRef: {name: astrogate}
          env:
            - name: ASTROGATE_DISCORD_TOKEN
              valueFrom: {secretKeyRef: {name: astrogate, key: discord-token}}
            - name: REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: astrogate, key: redis-password}}
            # Only the Sentinel overlay reads this.
            - name: REDIS_SENTINEL_PASSWORD
              valueFrom: {secretKeyRef: {name: astrogate, key: redis-password}}
            - {name: ASTROGATE_URL, value: "http://astrogate-api:80"}
            - {name: ASTROGATE_PROBE_PORT, value: "8421"}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            initialDelaySeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: astrogate-discord
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: astrogate, app.kubernetes.io/component: discord}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: astrogate}
      ports:
        - {port: 8420}
        - {port: 6379}
        - {port: 26379}
    # Discord.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports:
        - {port: 443}
