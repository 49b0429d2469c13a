roles:
  system: [secrets]
  user: [injection, hidden_text, secrets, pii]
  assistant: [hidden_text, secrets, pii, stop_phrases]
  tool: [injection, hidden_text, secrets, pii]
  memory: [injection, hidden_text, secrets, pii]
