# For `dagster dev` in a checkout. `xt ui` writes its own in the home.
telemetry:
  enabled: false
nux:
  enabled: false
