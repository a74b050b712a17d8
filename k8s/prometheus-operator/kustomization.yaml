# Has Prometheus Operator scrape the pods. Turn it on in app/kustomization.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pod-monitor.yaml
