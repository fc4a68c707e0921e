groups:
  - name: isobar
    rules:
      # Unfinished jobs that do not run: on disk, held by a balancer, or queued at a site.
      - record: isobar:waiting_jobs:sum
        expr: max(isobar_waiting_jobs + isobar_interrupted_jobs)

      # Drained, and empty when it last reported: nothing depends on such a site.
      - record: site:isobar_out_of_use:max
        expr: max by (site) (isobar_site_drained == 1 and isobar_site_running_jobs + isobar_site_queued_jobs == 0)

      - alert: SiteLost
        expr: max by (site) (isobar_site_state{state="lost"}) == 1 unless site:isobar_out_of_use:max
        labels: {severity: critical}
        annotations:
          summary: "Site {{ $labels.site }} is lost: its calls were dropped, and its batch jobs start over."

      # A site whose balancer alone is down stays suspect, and is never lost.
      - alert: SiteSilent
        expr: max by (site) (isobar_site_state{state=~"suspect|joining"}) == 1 unless site:isobar_out_of_use:max
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Site {{ $labels.site }} takes no work, because its node or balancer is silent."

      - alert: CallsBlocked
        expr: max(isobar_recent_calls_blocked_ratio) > 0.01
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls of the last 5 minutes were blocked."

      # When every lost call was blocked, CallsBlocked says so alone.
      - alert: CallsLost
        expr: max(isobar_recent_calls_lost_ratio > isobar_recent_calls_blocked_ratio) > 0.01
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls of the last 5 minutes were dropped or blocked."

      # One large submission raises the trend for 5 minutes, which is less than `for`.
      - alert: BacklogGrowing
        expr: isobar:waiting_jobs:sum > 100 and deriv(isobar:waiting_jobs:sum[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} jobs are waiting, and their number has grown for 10 minutes."

      # With no active broker there are no site metrics, and the alerts above say nothing.
      - alert: NoActiveBroker
        expr: absent(isobar_broker_active == 1)
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: No broker holds the ledger, so no job is accepted.
