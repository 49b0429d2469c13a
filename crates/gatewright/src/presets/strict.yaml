extends: default
action: block
roles:
  assistant: [hidden_text, secrets, pii, code, links, prompt_leak, stop_phrases, tool_policy, data_flow, toxicity]
