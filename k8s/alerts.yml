# Prometheus rules: list this file under `rule_files`, or make it the `spec` of a PrometheusRule.
groups:
  - name: astrogate
    rules:
      - alert: AstrogateNotScraped
        expr: absent(astrogate_redis_up)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Astrogate server is being scraped. Check the pods and the NetworkPolicy.
      - alert: AstrogateRedisAway
        expr: min by (namespace) (astrogate_redis_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A server cannot use Redis. Its log says why.
      - alert: AstrogateRedisRefusesWrites
        expr: sum by (namespace, cause) (rate(astrogate_store_failures_total{cause!="unreachable"}[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "Orders get 503, since Redis is {{ $labels.cause }}."
      - alert: AstrogateRedisFillingUp
        expr: max by (namespace) (astrogate_redis_used_bytes / (astrogate_redis_max_bytes > 0)) > 0.8
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Redis is {{ $value | humanizePercentage }} full. Raise maxmemory, or move campaigns."
      - alert: AstrogateRedisNotPersistent
        expr: min by (namespace) (astrogate_redis_persistent) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Redis keeps no append-only file, so a crash would lose campaigns.
      - alert: AstrogateReplicaLost
        expr: >-
          max by (namespace) (astrogate_redis_replicas)
          < max by (namespace) (max_over_time(astrogate_redis_replicas[1d]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Redis has fewer replicas than it had. With none, writes stop.
      - alert: AstrogateRequestsFailing
        expr: >-
          sum by (namespace) (rate(astrogate_requests_total{status=~"5..", route=~"/v1/.*"}[5m]))
          / sum by (namespace) (rate(astrogate_requests_total{route=~"/v1/.*"}[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail."
      - alert: AstrogateOrdersSlow
        expr: >-
          histogram_quantile(0.99, sum by (namespace, le)
          (rate(astrogate_request_seconds_bucket{route="/v1/jumps"}[5m]))) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One jump in a hundred takes over half a second. Check the API's CPU and Redis's disk.
      - alert: AstrogateCommitsConflicting
        expr: sum by (namespace) (rate(astrogate_commit_conflicts_total[5m])) > 50
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Many commits are decided twice. A client may be flooding one campaign.
      - alert: AstrogateTimersLate
        expr: >-
          histogram_quantile(0.99, sum by (namespace, le)
          (rate(astrogate_timer_lateness_seconds_bucket[5m]))) > 2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Arrivals are late. Add workers.
      - alert: AstrogateBacklog
        expr: max by (namespace, queue) (astrogate_backlog_seconds) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No worker has taken {{ $labels.queue }} for {{ $value | humanizeDuration }}."
      - alert: AstrogateRecordsPushedBack
        expr: sum by (namespace) (increase(astrogate_records_pushed_back_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A record raised an error and was put off. The log has the traceback.
      - alert: AstrogateDeliveriesFailing
        expr: >-
          sum by (namespace) (increase(astrogate_deliveries_total{result="failed"}[30m])) > 20
          unless sum by (namespace) (increase(astrogate_deliveries_total{result="delivered"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: No webhook is getting through. Check DNS and the NetworkPolicy.
