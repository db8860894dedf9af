# The servers of one database should be one job. Each shows the whole database's queue and workers,
# so those take the maximum; each counts only the attempts that it ended, so those are summed.
groups:
  - name: fairsweep
    rules:
      - alert: FairsweepQueueStalled
        expr: |
          max by (job) (fairsweep_server_outstanding_runs{state="queued"}) > 0
          and max by (job) (fairsweep_server_outstanding_runs{state="running"}) == 0
          and sum by (job) (increase(fairsweep_server_runs_total[5m])) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} runs are queued, and none is being trained."
          description: No worker is online, or none can take them. See `fairsweep workers`.

      - alert: FairsweepWorkerLost
        expr: max by (job) (fairsweep_server_workers{state="lost"}) > 0
        # After an outage, healthy workers look lost until they have reconnected.
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Workers that went silent in the last 15 minutes: {{ $value }}."
          description: Their runs resume elsewhere. `fairsweep workers` names them.

      - alert: FairsweepWorkerUnhealthy
        expr: max by (job) (fairsweep_server_workers{state="unhealthy"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Workers that fail every run at once: {{ $value }}."
          description: "`fairsweep workers` gives the cause."

      - alert: FairsweepFailureRateHigh
        expr: |
          (sum by (job) (increase(fairsweep_server_attempts_total{outcome=~"failed|lost"}[30m])) >= 5)
          / sum by (job) (increase(fairsweep_server_attempts_total{outcome!="released"}[30m])) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the last 30 minutes' attempts failed or lost their lease.
          description: "`fairsweep runs --state failed` lists the runs that have given up."

      - alert: FairsweepDatabaseUnreachable
        expr: fairsweep_server_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server {{ $labels.instance }} cannot read its database.
          description: Workers train on and keep their results. The server's log has the cause.

      - alert: FairsweepServersDown
        expr: absent(fairsweep_server_build_info)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No fairsweep-server answers Prometheus.
          description: Workers train on and keep their results, but no run is started.
