# Three Redis nodes and three sentinels. Each kind needs three Kubernetes nodes to spread over.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
bases:
  - ../../app
  - ../../redis
resources:
  - sentinel.yaml
patchesStrategicMerge:
  - app.yaml
  - redis.yaml
configMapGenerator:
  - name: astrogate
    behavior: merge
    literals:
      # With sentinels, the host is the name under which they monitor the master.
      - REDIS_URL=redis://astrogate/0
      - REDIS_SENTINELS=astrogate-sentinel-0.astrogate-sentinel:26379,astrogate-sentinel-1.astrogate-sentinel:26379,astrogate-sentinel-2.astrogate-sentinel:26379
  - name: astrogate-sentinel-peers
    literals:
      - NODES=astrogate-redis-0.astrogate-redis:6379 astrogate-redis-1.astrogate-redis:6379 astrogate-redis-2.astrogate-redis:6379
      - SENTINELS=astrogate-sentinel-0.astrogate-sentinel:26379 astrogate-sentinel-1.astrogate-sentinel:26379 astrogate-sentinel-2.astrogate-sentinel:26379
      - DOWN_AFTER_MS=5000
  - name: astrogate-sentinel-scripts
    files:
      - peers.sh
      - start-node.sh
      - start-sentinel.sh
      - hand-over.sh
