roles:
  system: [secrets]
  user: [injection, hidden_text, secrets, pii]
  assistant: [hidden_text, secrets, pii, code, links, prompt_leak, stop_phrases, tool_policy, data_flow]
  tool: [injection, hidden_text, secrets, pii, code]
  memory: [injection, hidden_text, secrets, pii]
