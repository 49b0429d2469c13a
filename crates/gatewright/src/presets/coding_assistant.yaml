# Source code and logs are full of authors' and test addresses. Secrets, cards and ids are still masked.
extends: default
scanners:
  pii:
    rules: {email: warn, phone: warn, address: warn, date_of_birth: warn, ip: allow}
