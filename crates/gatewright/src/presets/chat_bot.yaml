# For applications whose system prompt holds text that users can influence.
extends: default
roles:
  system: [injection, secrets]
  assistant: [hidden_text, secrets, pii, code, links, prompt_leak, stop_phrases, tool_policy, data_flow, toxicity]
