# No personal data reaches the model.
extends: default
roles:
  system: [secrets, pii]
scanners:
  pii: {action: redact}
