apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: astrogate-managed-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: astrogate}
  policyTypes: [Egress]
  egress:
    # Add a `to` with your provider's network, and your port if it is another.
    - ports:
        - {port: 6379}
        - {port: 6380}
