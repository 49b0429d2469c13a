extends: default
action: block
roles:
  assistant: [hidden_text, secrets, pii, stop_phrases, toxicity]
