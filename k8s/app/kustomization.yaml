apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - api.yaml
  - worker.yaml
  - ingress.yaml
  - network.yaml
components:
  # For the Gateway API in place of the Ingress. Fill in ../gateway/route.yaml too.
  # - ../gateway
  # For Prometheus Operator, which ignores the pods' annotations.
  # - ../prometheus-operator
  # For the Discord bot: see docs/discord.md.
  # - ../discord
images:
  - name: astrogate
    newName: registry.example.com/astrogate
    newTag: 0.3.0
# A change here renames the ConfigMap, which rolls the pods.
configMapGenerator:
  - name: astrogate
    literals:
      - REDIS_URL=redis://astrogate-redis:6379/0
