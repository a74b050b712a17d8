apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: astrogate
  annotations:
    # A long poll is silent for 30 s, and the largest import for longer.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "300"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "300"
    nginx.ingress.kubernetes.io/proxy-body-size: 200m
    # The API checks the token before it takes in a large body.
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
spec:
  tls:
    - hosts: [astrogate.example.com]
      secretName: astrogate-tls
  rules:
    - host: astrogate.example.com
      http:
        # Listed one by one, which leaves /metrics and the probes inside the cluster.
        paths:
          - path: /
            pathType: Exact
            backend: &api
              service: {name: astrogate-api, port: {name: http}}
          - {path: /v1, pathType: Prefix, backend: *api}
          - {path: /console, pathType: Prefix, backend: *api}
          - {path: /clients, pathType: Prefix, backend: *api}
          - {path: /docs, pathType: Prefix, backend: *api}
          - {path: /openapi.yaml, pathType: ImplementationSpecific, backend: *api}
