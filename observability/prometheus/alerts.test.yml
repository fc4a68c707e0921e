# promtool test rules observability/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 30s
tests:
  - name: a lost site fires at once, and clears when it is back
    interval: 1m
    input_series:
      - {series: 'isobar_site_state{site="eu", state="lost"}', values: 0 0 1 1 0}
      - {series: 'isobar_site_state{site="us", state="lost"}', values: 0x4}
      - {series: 'isobar_site_state{site="us", state="drained"}', values: 1x4}
    alert_rule_test:
      - {alertname: SiteLost, eval_time: 1m}
      - alertname: SiteLost
        eval_time: 2m
        exp_alerts:
          - exp_labels: {site: eu, severity: critical}
            exp_annotations:
              summary: "Site eu is lost: its calls were dropped, and its batch jobs start over."
      - {alertname: SiteLost, eval_time: 4m}

  - name: a site that stays suspect fires, and one that joins in a minute does not
    interval: 1m
    input_series:
      - {series: 'isobar_site_state{site="eu", state="suspect"}', values: 1x3}
      - {series: 'isobar_site_state{site="us", state="joining"}', values: 1 0 0 0}
    alert_rule_test:
      - {alertname: SiteSilent, eval_time: 1m}
      - alertname: SiteSilent
        eval_time: 3m
        exp_alerts:
          - exp_labels: {site: eu, severity: warning}
            exp_annotations:
              summary: Site eu takes no work, because its node or balancer is silent.

  - name: a site that was stopped, or is drained and empty, is quiet; one drained with jobs is not
    interval: 1m
    input_series:
      - {series: 'isobar_site_state{site="eu", state="stopped"}', values: 1x5}
      - {series: 'isobar_site_state{site="us", state="lost"}', values: 1x5}
      - {series: 'isobar_site_state{site="af", state="suspect"}', values: 1x5}
      - {series: 'isobar_site_state{site="asia", state="lost"}', values: 1x5}
      - {series: 'isobar_site_drained{site="us"}', values: 1x5}
      - {series: 'isobar_site_running_jobs{site="us"}', values: 0x5}
      - {series: 'isobar_site_queued_jobs{site="us"}', values: 0x5}
      - {series: 'isobar_site_drained{site="af"}', values: 1x5}
      - {series: 'isobar_site_running_jobs{site="af"}', values: 0x5}
      - {series: 'isobar_site_queued_jobs{site="af"}', values: 0x5}
      - {series: 'isobar_site_drained{site="asia"}', values: 1x5}
      - {series: 'isobar_site_running_jobs{site="asia"}', values: 3x5}
      - {series: 'isobar_site_queued_jobs{site="asia"}', values: 0x5}
    alert_rule_test:
      - {alertname: SiteSilent, eval_time: 5m}
      - alertname: SiteLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: {site: asia, severity: critical}
            exp_annotations:
              summary: "Site asia is lost: its calls were dropped, and its batch jobs start over."

  - name: blocking 2% of calls fires one alert
    interval: 1m
    input_series:
      - {series: isobar_recent_calls_blocked_ratio, values: 0.02x10}
      - {series: isobar_recent_calls_lost_ratio, values: 0.02x10}
    alert_rule_test:
      - {alertname: CallsLost, eval_time: 10m}
      - alertname: CallsBlocked
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 2% of the calls of the last 5 minutes were blocked.}

  - name: dropping 300 of 617 calls fires at once, though none is blocked
    interval: 1m
    input_series:
      - {series: isobar_recent_calls_blocked_ratio, values: 0 0 0}
      - {series: isobar_recent_calls_lost_ratio, values: 0 0 0.486}
    alert_rule_test:
      - {alertname: CallsLost, eval_time: 1m}
      - alertname: CallsLost
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 48.6% of the calls of the last 5 minutes were dropped or blocked.}

  - name: losing under 1% of calls, and then having no calls, is quiet
    interval: 1m
    input_series:
      - {series: isobar_recent_calls_blocked_ratio, values: 0.005 0.005 0.005 NaN NaN NaN}
      - {series: isobar_recent_calls_lost_ratio, values: 0.009 0.009 0.009 NaN NaN NaN}
    alert_rule_test:
      - {alertname: CallsBlocked, eval_time: 2m}
      - {alertname: CallsLost, eval_time: 2m}
      - {alertname: CallsBlocked, eval_time: 5m}
      - {alertname: CallsLost, eval_time: 5m}

  - name: a growing wait fires, whatever a silent site last said was running
    interval: 1m
    input_series:
      - {series: isobar_waiting_jobs, values: 0+60x15}
      - {series: isobar_interrupted_jobs, values: 20x15}
      - {series: 'isobar_site_running_jobs{site="eu"}', values: 5000x15}
    alert_rule_test:
      - {alertname: BacklogGrowing, eval_time: 10m}
      - alertname: BacklogGrowing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: 920 jobs are waiting, and their number has grown for 10 minutes.

  - name: one large submission that drains is quiet
    interval: 1m
    input_series:
      - {series: isobar_waiting_jobs, values: 0 0 120000-100x20}
      - {series: isobar_interrupted_jobs, values: 0x22}
    alert_rule_test:
      - {alertname: BacklogGrowing, eval_time: 5m}
      - {alertname: BacklogGrowing, eval_time: 15m}

  - name: a standby that takes over is quiet, and two standbys fire
    interval: 1m
    input_series:
      - {series: 'isobar_broker_active{instance="a"}', values: 1 0 0 0 0}
      - {series: 'isobar_broker_active{instance="b"}', values: 0 1 1 0 0}
    alert_rule_test:
      - {alertname: NoActiveBroker, eval_time: 2m}
      - alertname: NoActiveBroker
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No broker holds the ledger, so no job is accepted."}
