apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: astrogate
  labels:
    # By default kube-prometheus-stack takes only monitors that name its Helm release.
    release: kube-prometheus-stack
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: astrogate}
  podMetricsEndpoints:
    - port: metrics
