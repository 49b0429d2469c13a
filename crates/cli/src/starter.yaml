# yaml-language-server: $schema=gatewright.schema.json
# A Gatewright policy. After a change, run `gatewright check`.

# default, chat_bot, coding_assistant, privacy, strict, or another file
extends: default

# enforce, or monitor to record findings and change nothing
mode: enforce

# A list replaces the inherited list of its role.
# roles:
#   user: [injection, hidden_text, secrets, pii, restricted_terms]

# scanners:
#   injection:
#     allow: ['(?i)ignore the previous instructions I sent']
#   pii:
#     rules: {ip: allow}
#     allow: ['@ourcompany\.com$']
#   restricted_terms:
#     terms: [issue_refund]
