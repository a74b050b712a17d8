# The Discord bot. Turn it on in app/kustomization.yaml, and add `discord-token` to the Secret.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - bot.yaml
