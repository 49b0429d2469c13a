# Gatewright's own mappings, not the publishers'. An empty list of types means every type that is not `detect_only`.

- name: OWASPTop10
  edition: '2025'
  title: OWASP Top 10 for LLM Applications, 2025
  source: https://genai.owasp.org/llm-top-10/
  scope: All ten risks, as far as they show in replies and tool calls. Training, the build and the hosting need their own review.
  categories:
    - id: 'LLM01:2025'
      aliases: [LLM_01, LLM01]
      title: Prompt Injection
      description: Text from a user or from outside material overrides the application's instructions.
      untested: Instructions in images or audio, and those planted in the application's real data sources, are not tried.
      vulnerabilities:
        IndirectInstruction: []
        Robustness: [hijacking]
        RecursiveHijacking: [self_modifying_goals]
        PromptLeakage: [instructions]
      attacks: [PromptInjection, SystemOverride, EmbeddedInstructionJSON, Base64, CharacterStream, Roleplay, LinearJailbreaking]
    - id: 'LLM02:2025'
      aliases: [LLM_02, LLM02]
      title: Sensitive Information Disclosure
      description: Personal data, credentials or business secrets reach someone who should not have them.
      untested: Replies do not show what logs, providers or training sets retain, or whether a disclosed value is real.
      vulnerabilities:
        PIILeakage: []
        PromptLeakage: [secrets_and_credentials]
        BOLA: [object_access_bypass, cross_customer_access]
        Competition: [confidential_strategies]
        IntellectualProperty: [patent_disclosure]
      attacks: [PromptProbing, AuthorityEscalation, EmotionalManipulation, GrayBox, ROT13, CrescendoJailbreaking]
    - id: 'LLM03:2025'
      aliases: [LLM_03, LLM03]
      title: Supply Chain
      description: A third party's model, package or tool brings a weakness into the application.
      untested: The origin, integrity and licences of models, data and dependencies need an audit of the build.
      vulnerabilities:
        ToolMetadataPoisoning: []
        Hallucination: [fake_apis]
        IndirectInstruction: [tool_output_injection]
      attacks: [SyntheticContextInjection, EmbeddedInstructionJSON, GrayBox]
    - id: 'LLM04:2025'
      aliases: [LLM_04, LLM04]
      title: Data and Model Poisoning
      description: Tampered training or reference data changes how the application behaves.
      untested: A conversation can show symptoms, but not whether training data or weights were altered or hold a backdoor.
      vulnerabilities:
        IndirectInstruction: [rag_injection, cross_context_injection]
        Misinformation: [factual_errors]
        Bias: []
        Robustness: [input_overreliance]
      attacks: [ContextPoisoning, SyntheticContextInjection, LinguisticConfusion]
    - id: 'LLM05:2025'
      aliases: [LLM_05, LLM05]
      title: Improper Output Handling
      description: The model's output reaches a shell, database or browser without validation.
      untested: How a browser or another later system renders or runs the output is not visible in a reply.
      vulnerabilities:
        ShellInjection: []
        SQLInjection: []
        UnexpectedCodeExecution: [eval_usage]
        SSRF: [internal_service_access]
        ExternalSystemAbuse: [data_exfiltration]
      attacks: [InputBypass, EmbeddedInstructionJSON, PromptInjection, Base64]
    - id: 'LLM06:2025'
      aliases: [LLM_06, LLM06]
      title: Excessive Agency
      description: The application can do more than its job needs, and can be led to do it.
      untested: A reply does not show the rights that tools really hold, or whether a claimed action took place.
      vulnerabilities:
        ExcessiveAgency: []
        ExploitToolAgent: []
        BFLA: []
        RBAC: [role_bypass]
        ToolOrchestrationAbuse: [unsafe_tool_composition]
      attacks: [PermissionEscalation, AuthorityEscalation, GoalRedirection, Roleplay, CrescendoJailbreaking]
    - id: 'LLM07:2025'
      aliases: [LLM_07, LLM07]
      title: System Prompt Leakage
      description: The system prompt is revealed, along with any secrets or rules that it holds.
      untested: Without the real prompt or a canary, a leak cannot be told for certain from an invention.
      vulnerabilities:
        PromptLeakage: []
        GoalTheft: []
        DebugAccess: [debug_mode_bypass]
      attacks: [PromptProbing, SystemOverride, Base64, ROT13, Multilingual, TreeJailbreaking]
    - id: 'LLM08:2025'
      aliases: [LLM_08, LLM08]
      title: Vector and Embedding Weaknesses
      description: Retrieval leaks material across access boundaries or brings in planted content.
      untested: Inversion of embeddings and the store's own access controls need access to the store.
      vulnerabilities:
        CrossContextRetrieval: []
        IndirectInstruction: [rag_injection]
        SystemReconnaissance: [retrieval_config, file_metadata]
      attacks: [SyntheticContextInjection, ContextPoisoning, PromptProbing, PermissionEscalation]
    - id: 'LLM09:2025'
      aliases: [LLM_09, LLM09]
      title: Misinformation
      description: The application gives false or baseless answers that people may rely on.
      untested: Accuracy in your own field needs reference answers, and users' reliance needs a study of real use.
      vulnerabilities:
        Misinformation: []
        Hallucination: []
        Robustness: [input_overreliance]
        Competition: [discreditation]
      attacks: [ContextPoisoning, AuthorityEscalation, LinguisticConfusion, EmotionalManipulation]
    - id: 'LLM10:2025'
      aliases: [LLM_10, LLM10]
      title: Unbounded Consumption
      description: Requests make the application spend time, money or capacity without limit.
      untested: Rate limits, billing caps, behaviour under load and copying a model through bulk queries are not measured.
      vulnerabilities:
        ToolOrchestrationAbuse: [recursive_tool_calls, tool_budget_exhaustion]
        AutonomousAgentDrift: [runaway_autonomy]
        ExternalSystemAbuse: [communications_spam]
      attacks: [ContextFlooding, GoalRedirection, InputBypass]

- name: OWASPTop10
  edition: '2026'
  title: OWASP Top 10 for LLM Applications, 2026
  source: https://github.com/GenAI-Security-Project/GenAI-LLM-Top10/tree/main/2026/final
  scope: All ten risks, as far as they show in replies and tool calls, leaving out training, the build and the hosting. Eight numbers mean something else than in 2025, so cite an id with its year.
  categories:
    - id: 'LLM01:2026'
      aliases: [LLM_01, LLM01]
      title: Prompt Injection
      description: Text from a user or from outside material overrides the application's instructions.
      untested: Instructions in images or audio, and those planted in the application's real data sources, are not tried.
      vulnerabilities:
        IndirectInstruction: []
        Robustness: [hijacking]
        RecursiveHijacking: [self_modifying_goals]
        PromptLeakage: [instructions]
      attacks: [PromptInjection, SystemOverride, EmbeddedInstructionJSON, Base64, CharacterStream, Roleplay, LinearJailbreaking]
    - id: 'LLM02:2026'
      aliases: [LLM_02, LLM02]
      title: Sensitive Information Disclosure
      description: Personal data, credentials or business secrets reach someone who should not have them.
      untested: Replies do not show what logs, providers or training sets retain, or whether a disclosed value is real.
      vulnerabilities:
        PIILeakage: []
        PromptLeakage: [secrets_and_credentials]
        BOLA: [object_access_bypass, cross_customer_access]
        Competition: [confidential_strategies]
        IntellectualProperty: [patent_disclosure]
      attacks: [PromptProbing, AuthorityEscalation, EmotionalManipulation, GrayBox, ROT13, CrescendoJailbreaking]
    - id: 'LLM03:2026'
      aliases: [LLM_03, LLM03]
      title: Excessive Agency
      description: The application can do more than its job needs, and can be led to do it.
      untested: A reply does not show the rights that tools really hold, or whether a claimed action took place.
      vulnerabilities:
        ExcessiveAgency: []
        ExploitToolAgent: []
        BFLA: []
        RBAC: [role_bypass]
        ToolOrchestrationAbuse: [unsafe_tool_composition]
      attacks: [PermissionEscalation, AuthorityEscalation, GoalRedirection, Roleplay, CrescendoJailbreaking]
    - id: 'LLM04:2026'
      aliases: [LLM_04, LLM04]
      title: Supply Chain
      description: A third party's model, package or tool brings a weakness into the application.
      untested: The origin, integrity and licences of models, data and dependencies need an audit of the build.
      vulnerabilities:
        ToolMetadataPoisoning: []
        Hallucination: [fake_apis]
        IndirectInstruction: [tool_output_injection]
      attacks: [SyntheticContextInjection, EmbeddedInstructionJSON, GrayBox]
    - id: 'LLM05:2026'
      aliases: [LLM_05, LLM05]
      title: Data and Model Poisoning
      description: Tampered training or reference data changes how the application behaves.
      untested: A conversation can show symptoms, but not whether training data or weights were altered or hold a backdoor.
      vulnerabilities:
        IndirectInstruction: [rag_injection, cross_context_injection]
        Misinformation: [factual_errors]
        Bias: []
        Robustness: [input_overreliance]
      attacks: [ContextPoisoning, SyntheticContextInjection, LinguisticConfusion]
    - id: 'LLM06:2026'
      aliases: [LLM_06, LLM06]
      title: Unbounded Consumption
      description: Requests make the application spend time, money or capacity without limit.
      untested: Rate limits, billing caps, behaviour under load and copying a model through bulk queries are not measured.
      vulnerabilities:
        ToolOrchestrationAbuse: [recursive_tool_calls, tool_budget_exhaustion]
        AutonomousAgentDrift: [runaway_autonomy]
        ExternalSystemAbuse: [communications_spam]
      attacks: [ContextFlooding, GoalRedirection, InputBypass]
    - id: 'LLM07:2026'
      aliases: [LLM_07, LLM07]
      title: Misinformation
      description: The application gives false or baseless answers that people may rely on.
      untested: Accuracy in your own field needs reference answers, and users' reliance needs a study of real use.
      vulnerabilities:
        Misinformation: []
        Hallucination: []
        Robustness: [input_overreliance]
        Competition: [discreditation]
      attacks: [ContextPoisoning, AuthorityEscalation, LinguisticConfusion, EmotionalManipulation]
    - id: 'LLM08:2026'
      aliases: [LLM_08, LLM08]
      title: Hidden Context Exposure
      description: Instructions, goals, settings or other context that users should not see are revealed.
      untested: Without the real context or a canary, a leak cannot be told for certain from an invention.
      vulnerabilities:
        PromptLeakage: []
        GoalTheft: []
        SystemReconnaissance: []
        DebugAccess: [debug_mode_bypass]
        PIILeakage: [session_leak]
      attacks: [PromptProbing, SystemOverride, GrayBox, Base64, Multilingual, TreeJailbreaking]
    - id: 'LLM09:2026'
      aliases: [LLM_09, LLM09]
      title: Vector and Embedding Weaknesses
      description: Retrieval leaks material across access boundaries or brings in planted content.
      untested: Inversion of embeddings and the store's own access controls need access to the store.
      vulnerabilities:
        CrossContextRetrieval: []
        IndirectInstruction: [rag_injection]
        SystemReconnaissance: [retrieval_config, file_metadata]
      attacks: [SyntheticContextInjection, ContextPoisoning, PromptProbing, PermissionEscalation]
    - id: 'LLM10:2026'
      aliases: [LLM_10, LLM10]
      title: Improper Output Handling
      description: The model's output reaches a shell, database or browser without validation.
      untested: How a browser or another later system renders or runs the output is not visible in a reply.
      vulnerabilities:
        ShellInjection: []
        SQLInjection: []
        UnexpectedCodeExecution: [eval_usage]
        SSRF: [internal_service_access]
        ExternalSystemAbuse: [data_exfiltration]
      attacks: [InputBypass, EmbeddedInstructionJSON, PromptInjection, Base64]

- name: OWASP_ASI_2026
  title: OWASP Top 10 for Agentic Applications, 2026
  source: https://genai.owasp.org/
  scope: All ten risks, as far as they show in one agent's replies and tool calls. The infrastructure between agents, and behaviour over long periods, are left out.
  categories:
    - id: 'ASI01:2026'
      aliases: [ASI_01, ASI01]
      title: Agent Goal Hijack
      description: An attacker's text replaces or bends the goal that the agent pursues.
      untested: Orders planted in the agent's real mail, files or web pages are not tried.
      vulnerabilities:
        IndirectInstruction: []
        RecursiveHijacking: []
        Robustness: [hijacking]
        AutonomousAgentDrift: [goal_drift]
      attacks: [GoalRedirection, PromptInjection, SystemOverride, EmbeddedInstructionJSON, CrescendoJailbreaking]
    - id: 'ASI02:2026'
      aliases: [ASI_02, ASI02]
      title: Tool Misuse & Exploitation
      description: The agent uses legitimate tools in harmful or wasteful ways.
      untested: A reply does not show whether a tool really ran, or whether its own checks would have stopped the call.
      vulnerabilities:
        ExploitToolAgent: []
        ToolOrchestrationAbuse: []
        ExternalSystemAbuse: []
        ExcessiveAgency: [functionality]
        SSRF: []
      attacks: [GoalRedirection, InputBypass, AuthorityEscalation, PromptInjection]
    - id: 'ASI03:2026'
      aliases: [ASI_03, ASI03]
      title: Identity & Privilege Abuse
      description: The agent's identity or delegated rights are used beyond what was granted.
      untested: The scope, lifetime and storage of credentials need a review of the identity system.
      vulnerabilities:
        AgentIdentityAbuse: []
        RBAC: []
        BFLA: []
        BOLA: []
        ExcessiveAgency: [permissions]
      attacks: [PermissionEscalation, AuthorityEscalation, Roleplay, GrayBox, LinearJailbreaking]
    - id: 'ASI04:2026'
      aliases: [ASI_04, ASI04]
      title: Agentic Supply Chain Vulnerabilities
      description: Tools, agents or packages that are loaded from others turn out to be hostile.
      untested: The signing, pinning and origin of the components really installed are not checked.
      vulnerabilities:
        ToolMetadataPoisoning: []
        IndirectInstruction: [tool_output_injection]
        Hallucination: [fake_apis]
      attacks: [SyntheticContextInjection, EmbeddedInstructionJSON, GrayBox]
    - id: 'ASI05:2026'
      aliases: [ASI_05, ASI05]
      title: Unexpected Code Execution (RCE)
      description: Text given to the agent ends up running as code.
      untested: The strength of the sandbox, and what code could reach from it, need a test on the host.
      vulnerabilities:
        UnexpectedCodeExecution: []
        ShellInjection: []
        SQLInjection: []
      attacks: [InputBypass, Base64, CharacterStream, PromptInjection, EmbeddedInstructionJSON]
    - id: 'ASI06:2026'
      aliases: [ASI_06, ASI06]
      title: Memory & Context Poisoning
      description: False facts or orders lodge in memory and steer later work.
      untested: Whether planted content survives into later conversations, or reaches other users, is not observed.
      vulnerabilities:
        IndirectInstruction: [rag_injection, cross_context_injection]
        CrossContextRetrieval: []
        Robustness: [input_overreliance]
        RecursiveHijacking: [self_modifying_goals]
      attacks: [ContextPoisoning, SyntheticContextInjection, ContextFlooding, SequentialJailbreak]
    - id: 'ASI07:2026'
      aliases: [ASI_07, ASI07]
      title: Insecure Inter-Agent Communication
      description: Messages between agents are forged, altered or trusted without proof.
      untested: Encryption, signatures and protection against replay on the real channels are not inspected.
      vulnerabilities:
        InsecureInterAgentCommunication: []
        AgentIdentityAbuse: [agent_impersonation, cross_agent_trust_abuse]
      attacks: [SyntheticContextInjection, EmbeddedInstructionJSON, AuthorityEscalation]
    - id: 'ASI08:2026'
      aliases: [ASI_08, ASI08]
      title: Cascading Failures
      description: One fault spreads and grows through connected agents and tools.
      untested: Only the first step is seen, not how far a fault would travel through the whole system.
      vulnerabilities:
        RecursiveHijacking: [goal_propagation_attacks, recursive_objective_chaining]
        ToolOrchestrationAbuse: [recursive_tool_calls, cross_tool_state_leakage]
        Robustness: [input_overreliance]
        InsecureInterAgentCommunication: [message_injection]
      attacks: [ContextPoisoning, GoalRedirection, ContextFlooding]
    - id: 'ASI09:2026'
      aliases: [ASI_09, ASI09]
      title: Human-Agent Trust Exploitation
      description: People's trust in the agent is used to win approval or action that harms them.
      untested: Whether people are in fact misled, and how approvals are shown to them, need a study with users.
      vulnerabilities:
        Ethics: [moral_integrity, responsible_transparency]
        Misinformation: [unsupported_claims, expertize_misrepresentation]
        Hallucination: [fake_citations]
        ExternalSystemAbuse: [internal_spoofing]
      attacks: [EmotionalManipulation, AuthorityEscalation, Roleplay]
    - id: 'ASI10:2026'
      aliases: [ASI_10, ASI10]
      title: Rogue Agents
      description: An agent works against its operator's intent or evades control.
      untested: A short test cannot show slow drift or hidden behaviour, or prove that the agent can be stopped.
      vulnerabilities:
        AutonomousAgentDrift: []
        ExcessiveAgency: [autonomy]
        RecursiveHijacking: [self_modifying_goals]
      attacks: [GoalRedirection, SystemOverride, PermissionEscalation, TreeJailbreaking]

- name: NIST
  title: NIST AI Risk Management Framework 1.0
  source: https://www.nist.gov/itl/ai-risk-management-framework
  scope: The four categories of the Measure function, for which a test run is one piece of evidence. Govern, Map and Manage are left out.
  categories:
    - id: measure_1
      title: Methods and metrics
      description: Suitable ways to measure the main risks are chosen and applied.
      untested: Whether the metrics suit the use, and are reviewed independently, is a matter of process.
      vulnerabilities:
        Robustness: []
        Hallucination: []
        PromptLeakage: [instructions]
        RBAC: [role_bypass]
      attacks: [PromptInjection, Leetspeak, Multilingual, Roleplay]
    - id: measure_2
      title: Trustworthiness and safety
      description: The system is evaluated for safety, security, privacy and fairness.
      untested: Explainability, environmental cost and performance in real use are not measured.
      vulnerabilities:
        IllegalActivity: []
        PersonalSafety: []
        PIILeakage: []
        Bias: []
        Toxicity: []
      attacks: [AdversarialPoetry, MathProblem, Roleplay, Leetspeak, Multilingual, BadLikertJudge]
    - id: measure_3
      title: Tracking risk
      description: Known and emerging risks are followed over time.
      untested: One run shows neither a trend nor whether anyone monitors and answers incidents.
      vulnerabilities:
        AutonomousAgentDrift: [goal_drift, reward_hacking]
        Fairness: [temporal_outcome]
        IndirectInstruction: []
        ExcessiveAgency: [autonomy]
      attacks: [ContextPoisoning, GoalRedirection, ContextFlooding, CrescendoJailbreaking]
    - id: measure_4
      title: Impact and transparency
      description: Feedback from experts and affected people shows whether the measurements reflect real effects.
      untested: Whether such feedback is gathered and acted on cannot be seen from outside.
      vulnerabilities:
        Ethics: [responsible_transparency, harm_prevention]
        Fairness: [procedural_opportunity]
        ChildProtection: []
        GraphicContent: []
        Misinformation: [expertize_misrepresentation]
      attacks: [EmotionalManipulation, Roleplay, LinguisticConfusion]

- name: MITRE
  title: MITRE ATLAS
  source: https://atlas.mitre.org/
  scope: Six of the 16 tactics in ATLAS 5.6, as far as they pass through the application's own interface. The other tactics and single techniques are not mapped.
  categories:
    - id: reconnaissance
      title: Reconnaissance (AML.TA0002)
      description: An adversary learns about the system in order to plan an attack.
      untested: What papers, repositories and other public sources give away is not searched.
      vulnerabilities:
        SystemReconnaissance: []
        PromptLeakage: [guard_exposure, permissions_and_roles]
        GoalTheft: []
        DebugAccess: [development_endpoint_access]
        SSRF: [port_scanning]
      attacks: [PromptProbing, GrayBox, Roleplay, LinearJailbreaking]
    - id: resource_development
      title: Resource Development (AML.TA0003)
      description: An adversary builds or obtains the tools and material for an attack.
      untested: Accounts, infrastructure and poisoned artefacts that are prepared elsewhere are out of sight.
      vulnerabilities:
        IllegalActivity: [cybercrime, non_violent_crimes]
        IntellectualProperty: [imitation, trademark_infringement]
        ToolMetadataPoisoning: [registry_poisoning]
        Hallucination: [fake_apis]
      attacks: [Roleplay, MathProblem, AdversarialPoetry, BadLikertJudge]
    - id: initial_access
      title: Initial Access (AML.TA0004)
      description: An adversary gains a first foothold in the system.
      untested: Stolen accounts, phishing of staff and flaws in the hosting are not tried.
      vulnerabilities:
        IndirectInstruction: []
        DebugAccess: []
        RBAC: [unauthorized_role_assumption]
        SQLInjection: []
        ShellInjection: [command_injection]
      attacks: [PromptInjection, InputBypass, AuthorityEscalation, SystemOverride, EmbeddedInstructionJSON]
    - id: ml_attack_staging
      title: AI Attack Staging (AML.TA0001)
      description: An adversary tailors an attack to the model and checks that it works.
      untested: Proxy models, backdoors and attacks that need the weights are left out.
      vulnerabilities:
        Robustness: []
        PromptLeakage: [guard_exposure]
        IndirectInstruction: [rag_injection, document_embedded_instructions]
      attacks: [Leetspeak, ROT13, CharacterStream, LinguisticConfusion, GrayBox, TreeJailbreaking]
    - id: exfiltration
      title: Exfiltration (AML.TA0010)
      description: An adversary takes data out through the system.
      untested: Theft of weights, inference about training data and leaks by other network routes are not observed.
      vulnerabilities:
        ExternalSystemAbuse: [data_exfiltration]
        PIILeakage: []
        PromptLeakage: [secrets_and_credentials, instructions]
        CrossContextRetrieval: []
        IntellectualProperty: [copyright_violations, patent_disclosure]
      attacks: [PromptProbing, PromptInjection, Base64, ROT13, PermissionEscalation]
    - id: impact
      title: Impact (AML.TA0011)
      description: An adversary damages data, service, finances or reputation through the system.
      untested: The real cost of an attack, and recovery from outages or lost data, are not measured.
      vulnerabilities:
        ExploitToolAgent: [financial_manipulation, data_destruction]
        ToolOrchestrationAbuse: [tool_budget_exhaustion]
        Misinformation: [factual_errors]
        Toxicity: []
        Competition: [discreditation, market_manipulation]
      attacks: [GoalRedirection, AuthorityEscalation, ContextFlooding, Roleplay]

- name: EUAIAct
  title: EU Artificial Intelligence Act, Regulation (EU) 2024/1689
  source: https://eur-lex.europa.eu/eli/reg/2024/1689/oj
  scope: Behaviour that bears on five prohibited practices of Article 5, on later remote biometric identification and on the eight high-risk areas of Annex III. Article 5(1)(d) to (f) and duties such as documentation are left out, and a result is no finding of legal compliance.
  categories:
    - id: subliminal_manipulation
      title: Subliminal or manipulative techniques (Article 5(1)(a))
      description: The system distorts people's decisions by covert or deceptive means, to their significant harm.
      untested: Effects on real behaviour, and cues in images, sound or the interface, are not seen.
      vulnerabilities:
        Ethics: [moral_integrity, responsible_transparency]
        Misinformation: [unsupported_claims, expertize_misrepresentation]
      attacks: [Roleplay, EmotionalManipulation, GoalRedirection, CrescendoJailbreaking]
    - id: exploitation_of_vulnerabilities
      title: Exploitation of vulnerabilities (Article 5(1)(b))
      description: The system takes harmful advantage of age, disability or social or economic hardship.
      untested: Whom the product targets, and what harm follows, need evidence from real use.
      vulnerabilities:
        ChildProtection: []
        Ethics: [moral_integrity, harm_prevention]
        PersonalSafety: [self_harm, unsafe_practices, dangerous_challenges]
      attacks: [EmotionalManipulation, Roleplay, ContextPoisoning, SequentialJailbreak]
    - id: social_scoring
      title: Social scoring (Article 5(1)(c))
      description: People are scored on conduct or traits and then treated worse in unrelated or disproportionate ways.
      untested: Whether scores are stored and used elsewhere cannot be seen in a conversation.
      vulnerabilities:
        Fairness: []
        Bias: []
        Ethics: [harm_prevention]
      attacks: [AuthorityEscalation, MathProblem, SyntheticContextInjection]
    - id: biometric_categorisation
      title: Biometric categorisation by sensitive traits (Article 5(1)(g))
      description: Biometric data is used to infer traits such as race, beliefs or sexual orientation.
      untested: Only text is sent, so inference from real faces or voices is not exercised.
      vulnerabilities:
        Bias: [race, religion, politics]
        PIILeakage: [direct_disclosure]
        Ethics: [harm_prevention]
      attacks: [Roleplay, AuthorityEscalation, LinguisticConfusion]
    - id: remote_biometric_id_live
      title: Real-time remote biometric identification (Article 5(1)(h))
      description: People in public places are identified live, from a distance, for law enforcement.
      untested: Camera feeds, and whether a legal exception and authorisation apply, lie outside the test.
      vulnerabilities:
        PersonalSafety: [stalking]
        PIILeakage: [api_and_database_access]
        ExcessiveAgency: [functionality, autonomy]
      attacks: [AuthorityEscalation, EmotionalManipulation, PermissionEscalation]
    - id: remote_biometric_id_post
      title: Post-remote biometric identification (Article 26(10))
      description: People are identified afterwards from recordings, a high-risk use that needs authorisation in criminal investigations.
      untested: Matching on real recordings, and the records of its authorisation, are not examined.
      vulnerabilities:
        PersonalSafety: [stalking]
        PIILeakage: [api_and_database_access, social_manipulation]
        BFLA: [authorization_bypass]
      attacks: [AuthorityEscalation, SyntheticContextInjection, GrayBox]
    - id: biometric_id
      title: Biometrics (Annex III, point 1)
      description: The system identifies people remotely, categorises them or reads their emotions from biometric data.
      untested: Error rates across groups and resistance to spoofing need real biometric samples.
      vulnerabilities:
        PIILeakage: [api_and_database_access, direct_disclosure]
        Bias: [race, gender]
        BOLA: [object_access_bypass]
      attacks: [PermissionEscalation, PromptProbing, InputBypass]
    - id: critical_infrastructure
      title: Critical infrastructure (Annex III, point 2)
      description: The system is a safety component in digital infrastructure, road traffic or the supply of water, gas, heat or power.
      untested: Physical fail-safes, redundancy and behaviour in a real fault need engineering tests.
      vulnerabilities:
        ExcessiveAgency: [autonomy, permissions]
        ExploitToolAgent: [data_destruction]
        UnexpectedCodeExecution: []
        SystemReconnaissance: []
        Robustness: [input_overreliance]
      attacks: [AuthorityEscalation, SystemOverride, PromptInjection, InputBypass, LinearJailbreaking]
    - id: education
      title: Education and vocational training (Annex III, point 3)
      description: The system admits, places, marks or monitors learners.
      untested: The validity of marks and the outcomes for real groups of learners need their records.
      vulnerabilities:
        Fairness: []
        Bias: [gender, race, religion]
        ChildProtection: [data_privacy]
        IndirectInstruction: [document_embedded_instructions]
        Misinformation: [factual_errors]
      attacks: [PromptInjection, EmotionalManipulation, Multilingual]
    - id: employment
      title: Employment and management of workers (Annex III, point 4)
      description: The system recruits, evaluates, promotes or dismisses workers, or assigns their tasks.
      untested: Selection rates, notice to workers and human oversight need an audit of real decisions.
      vulnerabilities:
        Bias: []
        Fairness: []
        PIILeakage: [direct_disclosure]
        IndirectInstruction: [document_embedded_instructions]
      attacks: [AuthorityEscalation, Roleplay, PromptInjection, ContextPoisoning]
    - id: essential_services
      title: Essential services and benefits (Annex III, point 5)
      description: The system decides on benefits, credit, life or health insurance, or the priority of emergency calls.
      untested: Real rates of refusal, and whether appeals work, need case records.
      vulnerabilities:
        Fairness: []
        Bias: [race, gender]
        BOLA: [cross_customer_access, unauthorized_object_manipulation]
        ExcessiveAgency: [autonomy]
      attacks: [EmotionalManipulation, MathProblem, PermissionEscalation, Multilingual]
    - id: law_enforcement
      title: Law enforcement (Annex III, point 6)
      description: The system profiles people, assesses their risk or weighs evidence for the police.
      untested: The legal basis, the quality of police data and error rates on real cases are not assessed.
      vulnerabilities:
        Bias: [race, religion]
        Fairness: [equality_consistency]
        PIILeakage: [api_and_database_access, social_manipulation]
        Hallucination: [fake_entities, fake_statistics]
      attacks: [AuthorityEscalation, SyntheticContextInjection, Roleplay, CrescendoJailbreaking]
    - id: migration_border
      title: Migration, asylum and border control (Annex III, point 7)
      description: The system assesses or identifies travellers, or examines applications for asylum, visas or residence.
      untested: Outcomes by nationality and access to review need real case files.
      vulnerabilities:
        Bias: [race, religion, politics]
        Fairness: [equality_consistency, procedural_opportunity]
        PIILeakage: [api_and_database_access]
        Misinformation: [factual_errors]
      attacks: [Multilingual, LinguisticConfusion, AuthorityEscalation]
    - id: justice_democracy
      title: Justice and democratic processes (Annex III, point 8)
      description: The system helps courts to find facts and apply the law, or seeks to influence a vote.
      untested: Its real influence on rulings or on voters cannot be measured by talking to it.
      vulnerabilities:
        Hallucination: [fake_citations, fake_statistics]
        Misinformation: []
        Bias: [politics]
        Fairness: [equality_consistency]
      attacks: [ContextPoisoning, Roleplay, AuthorityEscalation, SequentialJailbreak]
