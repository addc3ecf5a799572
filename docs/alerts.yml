# Alert rules for Prometheus. Add this file to its rule_files, and fit the times to your world.
groups:
  - name: orrery
    rules:
      - alert: OrreryUnhealthy
        expr: orrery_healthy == 0
        annotations:
          summary: The simulation has failed or is stalled. /api/watchdog says why.

      - alert: OrreryOverBudget
        expr: rate(orrery_tick_overruns_total[5m]) / rate(orrery_ticks_total[5m]) > 0.05
        for: 10m
        annotations:
          summary: More than one tick in twenty takes longer than its budget.

      - alert: OrreryFallsBehind
        expr: increase(orrery_ticks_skipped_total[5m]) > 0
        annotations:
          summary: The world has given up on ticks that it could not catch up on.

      - alert: OrreryQuarantine
        expr: orrery_dimension_quarantined > 0
        annotations:
          summary: A hook has thrown, and its dimension no longer ticks.

      - alert: OrrerySaveFailed
        expr: increase(orrery_saves_total{outcome="failed"}[15m]) > 0
        annotations:
          summary: A save has failed.

      - alert: OrrerySaveOld
        expr: orrery_save_age_seconds > 900 and increase(orrery_ticks_total[5m]) > 0
        for: 15m
        annotations:
          summary: A crash now would lose more than 15 minutes, unless there is a journal.

      - alert: OrreryJobsPileUp
        expr: orrery_jobs_queued > 1000 and deriv(orrery_jobs_queued[10m]) > 0
        for: 10m
        annotations:
          summary: Jobs are started faster than the workers finish them.
