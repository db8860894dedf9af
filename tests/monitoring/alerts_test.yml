# For `promtool test rules`. Two servers share the database throughout.
rule_files: [../../deploy/prometheus/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a queue stalls when its last worker goes, and is counted once
    interval: 1m
    input_series:
      - {series: 'fairsweep_server_outstanding_runs{job="s", instance="a", state="queued"}', values: 40+0x60}
      - {series: 'fairsweep_server_outstanding_runs{job="s", instance="b", state="queued"}', values: 40+0x60}
      - {series: 'fairsweep_server_outstanding_runs{job="s", instance="a", state="running"}', values: 2+0x19 0+0x29 2+0x10}
      - {series: 'fairsweep_server_outstanding_runs{job="s", instance="b", state="running"}', values: 2+0x19 0+0x29 2+0x10}
      - {series: 'fairsweep_server_runs_total{job="s", instance="a", outcome="succeeded"}', values: 7+0x60}
    alert_rule_test:
      - {alertname: FairsweepQueueStalled, eval_time: 19m} # Long runs.
      - {alertname: FairsweepQueueStalled, eval_time: 34m}
      - alertname: FairsweepQueueStalled
        eval_time: 36m
        exp_alerts:
          - exp_labels: {job: s, severity: warning}
            exp_annotations:
              summary: 40 runs are queued, and none is being trained.
              description: No worker is online, or none can take them. See `fairsweep workers`.
      - {alertname: FairsweepQueueStalled, eval_time: 52m}

  - name: neither a paused sweep nor runs too short to be seen are a stall
    interval: 1m
    input_series:
      - {series: 'fairsweep_server_outstanding_runs{job="paused", state="paused"}', values: 40+0x30}
      - {series: 'fairsweep_server_outstanding_runs{job="paused", state="queued"}', values: 0+0x30}
      - {series: 'fairsweep_server_outstanding_runs{job="paused", state="running"}', values: 0+0x30}
      - {series: 'fairsweep_server_runs_total{job="paused", outcome="succeeded"}', values: 0+0x30}
      - {series: 'fairsweep_server_outstanding_runs{job="quick", state="queued"}', values: 900-9x30}
      - {series: 'fairsweep_server_outstanding_runs{job="quick", state="running"}', values: 0+0x30}
      - {series: 'fairsweep_server_runs_total{job="quick", outcome="succeeded"}', values: 0+9x30}
    alert_rule_test:
      - {alertname: FairsweepQueueStalled, eval_time: 30m}

  - name: workers that stay lost or unhealthy, but not those that reconnect
    interval: 1m
    input_series:
      - {series: 'fairsweep_server_workers{job="s", instance="a", state="lost"}', values: 0 8 8 0 0 1+0x14 0 0}
      - {series: 'fairsweep_server_workers{job="s", instance="b", state="lost"}', values: 0 8 8 0 0 1+0x14 0 0}
      - {series: 'fairsweep_server_workers{job="s", instance="a", state="unhealthy"}', values: 2+0x20}
      - {series: 'fairsweep_server_workers{job="s", instance="b", state="unhealthy"}', values: 2+0x20}
    alert_rule_test:
      - {alertname: FairsweepWorkerLost, eval_time: 2m}
      - alertname: FairsweepWorkerLost
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: s, severity: warning}
            exp_annotations:
              summary: "Workers that went silent in the last 15 minutes: 1."
              description: Their runs resume elsewhere. `fairsweep workers` names them.
      - {alertname: FairsweepWorkerLost, eval_time: 21m}
      - {alertname: FairsweepWorkerUnhealthy, eval_time: 4m}
      - alertname: FairsweepWorkerUnhealthy
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: s, severity: warning}
            exp_annotations:
              summary: "Workers that fail every run at once: 2."
              description: "`fairsweep workers` gives the cause."

  - name: failures rise on one server while successes go to the other, which restarts
    interval: 1m
    input_series:
      - {series: 'fairsweep_server_attempts_total{job="s", instance="a", outcome="succeeded"}', values: 0+10x20 0+10x70}
      - {series: 'fairsweep_server_attempts_total{job="s", instance="b", outcome="failed"}', values: 0+1x40 48+8x50}
      - {series: 'fairsweep_server_attempts_total{job="s", instance="b", outcome="released"}', values: 0+50x90}
      - {series: 'fairsweep_server_attempts_total{job="few", outcome="failed"}', values: 0+0x60 2+0x30}
    alert_rule_test:
      - {alertname: FairsweepFailureRateHigh, eval_time: 40m}
      - alertname: FairsweepFailureRateHigh
        eval_time: 75m
        exp_alerts:
          - exp_labels: {job: s, severity: warning}
            exp_annotations:
              summary: Over a quarter of the last 30 minutes' attempts failed or lost their lease.
              description: "`fairsweep runs --state failed` lists the runs that have given up."

  - name: one server loses the database and goes, and then the other goes
    interval: 1m
    input_series:
      - {series: 'fairsweep_server_database_up{job="s", instance="a"}', values: 1 0 0 0 0 stale}
      - {series: 'fairsweep_server_database_up{job="s", instance="b"}', values: 1+0x19 stale}
      - {series: 'fairsweep_server_build_info{job="s", instance="a"}', values: 1+0x4 stale}
      - {series: 'fairsweep_server_build_info{job="s", instance="b"}', values: 1+0x19 stale}
    alert_rule_test:
      - {alertname: FairsweepDatabaseUnreachable, eval_time: 2m}
      - alertname: FairsweepDatabaseUnreachable
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: s, instance: a, severity: critical}
            exp_annotations:
              summary: The server a cannot read its database.
              description: Workers train on and keep their results. The server's log has the cause.
      - {alertname: FairsweepServersDown, eval_time: 19m}
      - alertname: FairsweepServersDown
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No fairsweep-server answers Prometheus.
              description: Workers train on and keep their results, but no run is started.
