apiVersion: apps/v1
kind: Deployment
metadata:
  name: astrogate-api
spec:
  template:
    spec:
      containers:
        - name: api
          env:
            - name: REDIS_SENTINEL_PASSWORD
              valueFrom: {secretKeyRef: {name: astrogate, key: redis-password}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: astrogate-worker
spec:
  template:
    spec:
      containers:
        - name: worker
          env:
            - name: REDIS_SENTINEL_PASSWORD
              valueFrom: {secretKeyRef: {name: astrogate, key: redis-password}}
