# Token formats, by provider. Lengths are open where the prefix is distinctive, since formats drift, and exact where
# it is not. Short prefixes also turn up inside base64 and names, hence `not_after` and `check: random`.
terms:
  is: '["'']?(?: ?[:=]| is) {0,2}["''`]?'
  # What follows a provider's name when its keys have no prefix.
  key_is: '[_ -]?(?i-u:(?:api|app|auth|access|secret|server|sdk|key)[_ -]?)?(?i-u:key|token|secret){{is}}'
  inside_a_run: '[A-Za-z0-9+_-]|[A-Za-z0-9+/]{24}'
# Each marker is too long to occur in a random key by chance.
unless: '(?i-u:example|placeholder|redacted|changeme|abcdefghij|(?:1234567890|0123456789)abc)|x{6}|X{6}|(?:your|YOUR|Your)[_-]|[_-](?:here|HERE)$|0{12}'
rules:
  # AI
  - id: anthropic
    reason: an Anthropic API key
    patterns: ['sk-ant-[a-z]+\d\d-[\w-]{30,}', 'sk-ant-[A-Za-z0-9]{32}[\w-]*']
    hits: ['sk-ant-<<9 a-z>>00-<<38 A-Za-z0-9>>', 'sk-ant-<<32 A-Za-z0-9>>']
    passes: ['sk-ant-<<9 a-z>>00-<<6 A-Za-z0-9>>', 'sk-ant-api03-...']
  - id: openrouter
    reason: an OpenRouter API key
    patterns: ['sk-or-v1-[A-Za-z0-9]{32,}']
    hits: ['sk-or-v1-<<40 A-Za-z0-9>>']
    passes: ['sk-or-v1-<<6 A-Za-z0-9>>']
  - id: langfuse
    reason: a Langfuse secret key
    patterns: ['sk-lf-[a-f0-9-]{36}']
    hits: ['sk-lf-<<36 a-f0-9>>']
    passes: ['sk-lf-<<6 a-f0-9>>', 'pk-lf-<<8 a-f0-9>>-<<4 a-f0-9>>-<<22 a-f0-9>>']
  - id: openai
    reason: an OpenAI API key
    patterns:
      - 'sk-(?:proj|svcacct|admin|None|service)-[\w-]{32,}'
      - 'sk-[\w-]{20,}T3BlbkFJ[\w-]{16,}'
      - 'sk-[A-Za-z0-9]{48}'
      - 'sess-[A-Za-z0-9]{40}'
    check: random
    hits:
      - 'sk-proj-<<40 A-Za-z0-9>>'
      - 'sk-<<28 A-Za-z0-9>>T3BlbkFJ<<24 A-Za-z0-9>>'
      - 'sk-<<48 A-Za-z0-9>>'
      - 'sess-<<40 A-Za-z0-9>>'
    passes:
      - 'sk-proj-<<6 A-Za-z0-9>>'
      - 'sk-learn-pipelines-for-text-classification-in-practice'
      - 'task-<<48 A-Za-z0-9>>'
      - 'disk-<<48 a-f0-9>>'
      - 'sk-proj-<<48 x>>'
      - 'sk-admin-dashboard-navigation-sidebar-collapsed'
  - id: deepseek
    reason: a DeepSeek or DashScope API key
    patterns: ['sk-[a-f0-9]{32}']
    hits: ['sk-<<32 a-f0-9>>']
    passes: ['sk-<<6 a-f0-9>>', 'task-<<32 a-f0-9>>']
  - id: google
    reason: a Google credential
    patterns: ['AIza[\w-]{35}', 'GOCSPX-[\w-]{24,}', 'ya29\.(?:c\.)?[\w-]{30,}', '1//0[\w-]{40,}', 'AQ\.Ab8[\w-]{40,}']
    not_after: '{{inside_a_run}}'
    hits:
      - 'AIza<<35 A-Za-z0-9>>'
      - 'GOCSPX-<<32 A-Za-z0-9>>'
      - 'ya29.<<38 A-Za-z0-9>>'
      - '1//0<<48 A-Za-z0-9>>'
      - 'AQ.Ab8<<48 A-Za-z0-9>>'
    passes: ['AIza<<6 A-Za-z0-9>>']
  - id: hugging_face
    reason: a Hugging Face token
    patterns: ['(?:hf|api_org)_[A-Za-z0-9]{30,}']
    not_after: '{{inside_a_run}}'
    hits: ['hf_<<38 A-Za-z0-9>>']
    passes: ['hf_<<6 A-Za-z0-9>>', 'hf_hub_download']
  - id: groq
    reason: a Groq API key
    patterns: ['gsk_[A-Za-z0-9]{40,}']
    hits: ['gsk_<<48 A-Za-z0-9>>']
    passes: ['gsk_<<6 A-Za-z0-9>>']
  - id: xai
    reason: an xAI API key
    patterns: ['xai-[A-Za-z0-9]{50,}']
    hits: ['xai-<<58 A-Za-z0-9>>']
    passes: ['xai-<<6 A-Za-z0-9>>', 'xai-explainability-methods-for-deep-neural-networks-a-survey']
  - id: replicate
    reason: a Replicate token
    patterns: ['r8_[A-Za-z0-9]{35,}']
    not_after: '{{inside_a_run}}'
    hits: ['r8_<<43 A-Za-z0-9>>']
    passes: ['r8_<<6 A-Za-z0-9>>']
  - id: perplexity
    reason: a Perplexity API key
    patterns: ['pplx-[A-Za-z0-9]{40,}']
    hits: ['pplx-<<48 A-Za-z0-9>>']
    passes: ['pplx-<<6 A-Za-z0-9>>', 'pplx-70b-online']
  - id: cerebras
    reason: a Cerebras API key
    patterns: ['csk-[a-z0-9]{48}']
    hits: ['csk-<<48 a-z0-9>>']
    passes: ['csk-<<6 a-z0-9>>']
  - id: fireworks
    reason: a Fireworks API key
    patterns: ['fw_[A-Za-z0-9]{24}']
    check: random
    not_after: '{{inside_a_run}}'
    hits: ['fw_<<24 A-Za-z0-9>>']
    passes: ['fw_<<6 A-Za-z0-9>>', 'fw_updateControllerFirmware']
  - id: together
    reason: a Together AI API key
    patterns: ['tgp_v1_[\w-]{40,}']
    hits: ['tgp_v1_<<48 A-Za-z0-9>>']
    passes: ['tgp_v1_<<6 A-Za-z0-9>>']
  - id: nvidia
    reason: an NVIDIA API key
    patterns: ['nvapi-[\w-]{50,}']
    hits: ['nvapi-<<58 A-Za-z0-9>>']
    passes: ['nvapi-<<6 A-Za-z0-9>>']
  - id: anyscale
    reason: an Anyscale API key
    patterns: ['esecret_[A-Za-z0-9]{24,}']
    hits: ['esecret_<<32 A-Za-z0-9>>']
    passes: ['esecret_<<6 A-Za-z0-9>>']
  - id: langsmith
    reason: a LangSmith API key
    patterns: ['lsv2_(?:pt|sk)_\w{32,}']
    hits: ['lsv2_pt_<<40 A-Za-z0-9>>']
    passes: ['lsv2_pt_<<6 A-Za-z0-9>>']
  - id: llama_cloud
    reason: a LlamaCloud API key
    patterns: ['llx-[A-Za-z0-9]{40,}']
    hits: ['llx-<<48 A-Za-z0-9>>']
    passes: ['llx-<<6 A-Za-z0-9>>']
  - id: pinecone
    reason: a Pinecone API key
    patterns: ['pcsk_\w{50,}']
    hits: ['pcsk_<<58 A-Za-z0-9>>']
    passes: ['pcsk_<<6 A-Za-z0-9>>']
  - id: jina
    reason: a Jina API key
    patterns: ['jina_[a-f0-9]{32}[\w-]{20,}']
    hits: ['jina_<<32 a-f0-9>><<28 A-Za-z0-9>>']
    passes: ['jina_<<6 a-f0-9>><<6 A-Za-z0-9>>']
  - id: voyage
    reason: a Voyage AI API key
    patterns: ['pa-[\w-]{43}']
    check: random
    not_after: '{{inside_a_run}}'
    hits: ['pa-<<43 A-Za-z0-9>>']
    passes: ['pa-<<6 A-Za-z0-9>>', 'pa-guide-to-the-state-parks-and-forests-of-pa']
  - id: tavily
    reason: a Tavily API key
    patterns: ['tvly-(?:dev-|prod-)?[A-Za-z0-9]{28,}']
    hits: ['tvly-<<36 A-Za-z0-9>>']
    passes: ['tvly-<<6 A-Za-z0-9>>']
  - id: firecrawl
    reason: a Firecrawl API key
    patterns: ['fc-[a-f0-9]{32}']
    not_after: '{{inside_a_run}}'
    hits: ['fc-<<32 a-f0-9>>']
    passes: ['fc-<<6 a-f0-9>>']
  - id: elevenlabs
    reason: an ElevenLabs API key
    patterns: ['sk_[a-f0-9]{48}']
    hits: ['sk_<<48 a-f0-9>>']
    passes: ['sk_<<6 a-f0-9>>']
  - id: runpod
    reason: a RunPod API key
    patterns: ['rpa_[A-Za-z0-9]{40,}']
    hits: ['rpa_<<48 A-Za-z0-9>>']
    passes: ['rpa_<<6 A-Za-z0-9>>']
  - id: e2b
    reason: an E2B API key
    patterns: ['e2b_[a-f0-9]{40}']
    hits: ['e2b_<<40 a-f0-9>>']
    passes: ['e2b_<<6 a-f0-9>>']
  - id: wandb
    reason: a Weights & Biases API key
    patterns: ['wandb_v1_\w{40,}', '(?i-u:wandb){{key_is}}(?P<value>[a-f0-9]{40})']
    hits: ['wandb_v1_<<48 A-Za-z0-9>>', 'WANDB_API_KEY=<<40 a-f0-9>>']
    passes: ['wandb_v1_<<6 A-Za-z0-9>>']
  - id: mistral
    reason: a Mistral API key
    patterns: ['(?i-u:mistral){{key_is}}(?P<value>[A-Za-z0-9]{32})']
    hits: ['MISTRAL_API_KEY=<<32 A-Za-z0-9>>']
    passes: ['MISTRAL_API_KEY=${MISTRAL_API_KEY}']
  - id: cohere
    reason: a Cohere API key
    patterns: ['(?i-u:cohere){{key_is}}(?P<value>[A-Za-z0-9]{40})']
    hits: ['COHERE_API_KEY=<<40 A-Za-z0-9>>']
    passes: ['COHERE_API_KEY=${COHERE_API_KEY}']
  - id: deepgram
    reason: a Deepgram API key
    patterns: ['(?i-u:deepgram){{key_is}}(?P<value>[a-f0-9]{40})']
    hits: ['DEEPGRAM_API_KEY=<<40 a-f0-9>>']
    passes: ['DEEPGRAM_API_KEY=${DEEPGRAM_API_KEY}']

  # Cloud
  - id: aws
    reason: an AWS credential
    patterns:
      - '(?:AKIA|ASIA)[A-Z0-9]{16}'
      - '(?:AKIA|ASIA)[A-Z0-9]{16}["'']?[,;:\t] ?["'']?(?P<value>[A-Za-z0-9+/]{40,})'
      - 'ABSK[A-Za-z0-9+/]{100,}=*'
      - 'bedrock-api-key-[A-Za-z0-9+/]{60,}=*'
      - 'IQoJb3JpZ2lu[A-Za-z0-9+/]{100,}=*'
      - '(?i-u:secret[_ -]?access[_ -]?key|aws[_ ]?secret(?:[_ ]?key)?)(?:{{is}}| )(?P<value>[A-Za-z0-9+/]{40,})'
    not_after: '[A-Za-z0-9+/]{24}'
    unless: '^ASIA[A-Z]*(?:PACIFIC|REGION)'
    hits:
      - 'AKIA<<16 A-Z0-9>>'
      - 'AKIA<<16 A-Z0-9>>,<<40 A-Za-z0-9/+>>'
      - 'ABSK<<108 A-Za-z0-9>>'
      - 'bedrock-api-key-<<68 A-Za-z0-9>>'
      - 'IQoJb3JpZ2lu<<108 A-Za-z0-9>>'
      - 'aws_secret_access_key = <<40 A-Za-z0-9/+>>'
    passes: ['AKIA<<6 A-Z0-9>>', 'AKIA<<9 A-Z>>EXAMPLE', 'AIDA<<16 A-Z2-7>>']
  - id: azure
    reason: an Azure credential
    patterns:
      - '(?:Account|SharedAccess)Key=(?P<value>[A-Za-z0-9+/]{40,}=*)'
      - '[?&]sig=(?P<value>[A-Za-z0-9%+/]{43,}(?:=|%3[Dd]))'
      - '(?i-u:secret|password){{is}}(?P<value>[\w~.-]{3}\dQ~[\w~.-]{31,})'
    # The emulators have published keys.
    unless: '^Eby8vdM02xNO|^C2y6yDjf5'
    hits:
      - 'AccountName=a;AccountKey=<<86 A-Za-z0-9+/>>==;'
      - 'https://a.blob.core.windows.net/c?sp=r&sig=<<43 A-Za-z0-9>>%3D'
      - 'AZURE_CLIENT_SECRET=<<3 a-z>>8Q~<<34 A-Za-z0-9>>'
    passes: ['AccountName=a;AccountKey=<<6 A-Za-z0-9+/>>==;', 'AccountKey=Eby8vdM02xNO<<74 A-Za-z0-9>>==']
  - id: alibaba
    reason: an Alibaba Cloud access key
    patterns: ['LTAI[A-Za-z0-9]{12,20}']
    not_after: '{{inside_a_run}}'
    hits: ['LTAI<<12 A-Za-z0-9>>']
    passes: ['LTAI<<6 A-Za-z0-9>>']
  - id: tencent
    reason: a Tencent Cloud secret id
    patterns: ['AKID[A-Za-z0-9]{32}']
    not_after: '{{inside_a_run}}'
    hits: ['AKID<<32 A-Za-z0-9>>']
    passes: ['AKID<<6 A-Za-z0-9>>']
  - id: volcengine
    reason: a Volcengine access key
    patterns: ['AKLT[A-Za-z0-9]{40,48}']
    not_after: '{{inside_a_run}}'
    hits: ['AKLT<<40 A-Za-z0-9>>']
    passes: ['AKLT<<6 A-Za-z0-9>>']
  - id: digitalocean
    reason: a DigitalOcean token
    patterns: ['do[opr]_v1_[a-f0-9]{48,}']
    hits: ['doo_v1_<<56 a-f0-9>>']
    passes: ['doo_v1_<<6 a-f0-9>>']
  - id: cloudflare
    reason: a Cloudflare token
    patterns:
      - 'cf(?:k|ut|at)_[A-Za-z0-9]{40,}'
      - 'v1\.0-[a-f0-9]{24}-[a-f0-9]{100,}'
      - '(?i-u:cloudflare){{key_is}}(?P<value>[\w-]{37,})'
    hits: ['cfk_<<48 A-Za-z0-9>>', 'v1.0-<<24 a-f0-9>>-<<108 a-f0-9>>', 'CLOUDFLARE_API_KEY=<<45 A-Za-z0-9>>']
    passes: ['cfk_<<6 A-Za-z0-9>>', 'CLOUDFLARE_ACCOUNT_ID=<<32 a-f0-9>>']
  - id: ibm_cloud
    reason: an IBM Cloud API key
    patterns: ['(?i-u:ibm_?cloud){{key_is}}(?P<value>[\w-]{44})']
    hits: ['IBMCLOUD_API_KEY=<<44 A-Za-z0-9>>']
    passes: ['IBMCLOUD_API_KEY=<<6 A-Za-z0-9>>']
  - id: yandex
    reason: a Yandex Cloud key
    patterns: ['AQVN[\w-]{35,38}', 'y0_[\w-]{50,}']
    check: random
    not_after: '{{inside_a_run}}'
    hits: ['AQVN<<35 A-Za-z0-9>>', 'y0_<<58 A-Za-z0-9>>']
    passes: ['AQVN<<6 A-Za-z0-9>>']
  - id: heroku
    reason: a Heroku API key
    patterns: ['HRKU-[\w-]{36,}', '(?i-u:heroku){{key_is}}(?P<value>[a-f0-9-]{36})']
    hits: ['HRKU-<<44 A-Za-z0-9>>', 'HEROKU_API_KEY=<<36 a-f0-9>>']
    passes: ['HRKU-<<6 A-Za-z0-9>>']
  - id: fly
    reason: a Fly.io token
    patterns: ['fo1_[\w-]{40,}', 'fm[12][ar]?_[A-Za-z0-9+/]{80,}=*']
    hits: ['fo1_<<48 A-Za-z0-9>>', 'fm1_<<88 A-Za-z0-9>>']
    passes: ['fo1_<<6 A-Za-z0-9>>']
  - id: vercel
    reason: a Vercel token
    patterns: ['vc[piark]_[A-Za-z0-9]{40,}', 'vercel_blob_rw_\w{30,}']
    hits: ['vcp_<<48 A-Za-z0-9>>', 'vercel_blob_rw_<<38 A-Za-z0-9>>']
    passes: ['vcp_<<6 A-Za-z0-9>>']
  - id: netlify
    reason: a Netlify token
    patterns: ['nf[pcoub]_[A-Za-z0-9]{36,}']
    hits: ['nfp_<<44 A-Za-z0-9>>']
    passes: ['nfp_<<6 A-Za-z0-9>>']
  - id: render
    reason: a Render API key
    patterns: ['rnd_[A-Za-z0-9]{28}']
    check: random
    hits: ['rnd_<<28 A-Za-z0-9>>']
    passes: ['rnd_<<6 A-Za-z0-9>>']
  - id: scaleway
    reason: a Scaleway secret key
    patterns: ['(?i-u:scw){{key_is}}(?P<value>[a-f0-9-]{36})']
    hits: ['SCW_SECRET_KEY=<<36 a-f0-9>>']
    passes: ['SCW_SECRET_KEY=${SCW_SECRET_KEY}']
  - id: hetzner
    reason: a Hetzner token
    patterns: ['(?i-u:hcloud){{key_is}}(?P<value>[A-Za-z0-9]{64})']
    hits: ['HCLOUD_TOKEN=<<64 A-Za-z0-9>>']
    passes: ['HCLOUD_TOKEN=${HCLOUD_TOKEN}']
  - id: linode
    reason: a Linode token
    patterns: ['(?i-u:linode){{key_is}}(?P<value>[a-f0-9]{64})']
    hits: ['LINODE_API_KEY=<<64 a-f0-9>>']
    passes: ['LINODE_API_KEY=${LINODE_API_KEY}']
  - id: akamai
    reason: an Akamai token
    patterns: ['akab-[a-z0-9]{16}-[a-z0-9]{16}']
    hits: ['akab-<<16 a-z0-9>>-<<16 a-z0-9>>']
    passes: ['akab-<<6 a-z0-9>>-<<6 a-z0-9>>']
  - id: tailscale
    reason: a Tailscale key
    patterns: ['tskey-[a-z]+-[A-Za-z0-9]{8,}-[A-Za-z0-9]{20,}']
    hits: ['tskey-<<9 a-z>>-<<16 A-Za-z0-9>>-<<28 A-Za-z0-9>>']
    passes: ['tskey-<<9 a-z>>-<<16 A-Za-z0-9>>-<<6 A-Za-z0-9>>']
  - id: ngrok
    reason: an ngrok token
    patterns: ['(?i-u:ngrok){{key_is}}(?P<value>\w{40,})']
    hits: ['NGROK_AUTHTOKEN=<<48 A-Za-z0-9>>']
    passes: ['NGROK_AUTHTOKEN=${NGROK_AUTHTOKEN}']
  - id: firebase
    reason: a Firebase server key
    patterns: ['AAAA[\w-]{7}:APA91b[\w-]{100,}']
    hits: ['AAAA<<7 A-Za-z0-9>>:APA91b<<108 A-Za-z0-9>>']
    passes: ['AAAA<<7 A-Za-z0-9>>:APA91b<<6 A-Za-z0-9>>']

  # Source code and packages
  - id: github
    reason: a GitHub token
    patterns: ['gh[pousr]_[A-Za-z0-9]{30,}', 'github_pat_\w{50,}', 'ghs_\d+_eyJ[\w.-]{40,}[A-Za-z0-9]']
    hits: ['ghp_<<38 A-Za-z0-9>>', 'github_pat_<<58 A-Za-z0-9>>', 'ghs_<<9 0-9>>_eyJ<<48 A-Za-z0-9>>A']
    passes: ['ghp_<<6 A-Za-z0-9>>', 'ghp_<<36 x>>', 'github_pat_your_token_goes_here']
  - id: gitlab
    reason: a GitLab token
    patterns: ['gl(?:pat|dt|rt|ptt|ft|oas|cbt|imt|agent|soat)-[\w-]{20,}(?:\.\w\w\.\w{9})?', 'GR1348941[\w-]{20,}']
    hits: ['glpat-<<28 A-Za-z0-9>>', 'GR1348941<<28 A-Za-z0-9>>']
    passes: ['glpat-<<6 A-Za-z0-9>>', 'glpat-<<20 x>>']
  - id: bitbucket
    reason: a Bitbucket app password
    patterns: ['ATBB[A-Za-z0-9]{28,}']
    not_after: '{{inside_a_run}}'
    hits: ['ATBB<<36 A-Za-z0-9>>']
    passes: ['ATBB<<6 A-Za-z0-9>>']
  - id: atlassian
    reason: an Atlassian token
    patterns: ['AT[AC]TT3x[\w=-]{100,}']
    hits: ['ATATT3x<<108 A-Za-z0-9>>']
    passes: ['ATATT3x<<6 A-Za-z0-9>>']
  - id: sourcegraph
    reason: a Sourcegraph token
    patterns: ['sgp_(?:local_|[a-f0-9]{16}_)?[a-f0-9]{40}']
    hits: ['sgp_<<40 a-f0-9>>']
    passes: ['sgp_<<6 a-f0-9>>']
  - id: npm
    reason: an npm token
    patterns: ['npm_[A-Za-z0-9]{36,}']
    hits: ['npm_<<44 A-Za-z0-9>>']
    passes: ['npm_<<6 A-Za-z0-9>>', 'npm_config_registry']
  - id: pypi
    reason: a PyPI token
    patterns: ['pypi-AgE[\w-]{50,}']
    hits: ['pypi-AgE<<58 A-Za-z0-9>>']
    passes: ['pypi-AgE<<6 A-Za-z0-9>>']
  - id: crates_io
    reason: a crates.io token
    patterns: ['cio[A-Za-z0-9]{32}']
    check: random
    not_after: '{{inside_a_run}}'
    hits: ['cio<<32 A-Za-z0-9>>']
    passes: ['cio<<6 A-Za-z0-9>>']
  - id: rubygems
    reason: a RubyGems API key
    patterns: ['rubygems_[a-f0-9]{48}']
    hits: ['rubygems_<<48 a-f0-9>>']
    passes: ['rubygems_<<6 a-f0-9>>']
  - id: nuget
    reason: a NuGet API key
    patterns: ['oy2[a-z0-9]{43}']
    not_after: '{{inside_a_run}}'
    hits: ['oy2<<43 a-z0-9>>']
    passes: ['oy2<<6 a-z0-9>>']
  - id: clojars
    reason: a Clojars token
    patterns: ['CLOJARS_[a-f0-9]{60}']
    hits: ['CLOJARS_<<60 a-f0-9>>']
    passes: ['CLOJARS_<<6 a-f0-9>>']
  - id: docker
    reason: a Docker token
    patterns: ['dckr_[po]at_[\w-]{24,}', 'SWMTKN-1-[a-z0-9]{40,}-[a-z0-9]{25}']
    hits: ['dckr_pat_<<32 A-Za-z0-9>>', 'SWMTKN-1-<<48 a-z0-9>>-<<25 a-z0-9>>']
    passes: ['dckr_pat_<<6 A-Za-z0-9>>']
  - id: jfrog
    reason: a JFrog token
    patterns: ['AKCp[A-Za-z0-9]{65,}', 'cmVmdGtu[A-Za-z0-9]{50,}']
    not_after: '{{inside_a_run}}'
    hits: ['AKCp<<73 A-Za-z0-9>>', 'cmVmdGtu<<58 A-Za-z0-9>>']
    passes: ['AKCp<<6 A-Za-z0-9>>']

  # CI and infrastructure
  - id: circleci
    reason: a CircleCI token
    patterns: ['CCI(?:PAT|PRJ)_\w{40,}']
    hits: ['CCIPAT_<<48 A-Za-z0-9>>']
    passes: ['CCIPAT_<<6 A-Za-z0-9>>']
  - id: buildkite
    reason: a Buildkite token
    patterns: ['bk(?:ua|ct)_[A-Za-z0-9]{40,}']
    hits: ['bkua_<<48 A-Za-z0-9>>']
    passes: ['bkua_<<6 A-Za-z0-9>>']
  - id: travis
    reason: a Travis CI token
    patterns: ['(?i-u:travis){{key_is}}(?P<value>[\w-]{22})']
    hits: ['TRAVIS_API_KEY=<<22 A-Za-z0-9>>']
    passes: ['TRAVIS_API_KEY=${TRAVIS_API_KEY}']
  - id: codecov
    reason: a Codecov token
    patterns: ['(?i-u:codecov){{key_is}}(?P<value>[a-f0-9-]{36})']
    hits: ['CODECOV_TOKEN=<<36 a-f0-9>>']
    passes: ['CODECOV_TOKEN=${CODECOV_TOKEN}']
  - id: sonar
    reason: a SonarQube token
    patterns: ['sq[upa]_[a-f0-9]{40}']
    hits: ['squ_<<40 a-f0-9>>']
    passes: ['squ_<<6 a-f0-9>>']
  - id: snyk
    reason: a Snyk token
    patterns: ['(?i-u:snyk){{key_is}}(?P<value>[a-f0-9-]{36})']
    hits: ['SNYK_TOKEN=<<36 a-f0-9>>']
    passes: ['SNYK_TOKEN=${SNYK_TOKEN}']
  - id: harness
    reason: a Harness token
    patterns: ['[ps]at\.[\w-]{22}\.[a-f0-9]{24}\.[A-Za-z0-9]{20}']
    hits: ['pat.<<22 A-Za-z0-9>>.<<24 a-f0-9>>.<<20 A-Za-z0-9>>']
    passes: ['pat.<<6 A-Za-z0-9>>.<<6 a-f0-9>>.<<6 A-Za-z0-9>>']
  - id: octopus
    reason: an Octopus Deploy API key
    patterns: ['API-[A-Z0-9]{26,32}']
    not_after: '{{inside_a_run}}'
    hits: ['API-<<26 A-Z0-9>>']
    passes: ['API-<<6 A-Z0-9>>', 'API-DOCUMENTATION']
  - id: terraform
    reason: a Terraform Cloud token
    patterns: ['\.atlasv1\.(?P<value>[\w-]{60,})']
    hits: ['<<14 A-Za-z0-9>>.atlasv1.<<68 A-Za-z0-9>>']
    passes: ['.atlasv1.<<6 A-Za-z0-9>>']
  - id: pulumi
    reason: a Pulumi token
    patterns: ['pul-[a-f0-9]{40}']
    hits: ['pul-<<40 a-f0-9>>']
    passes: ['pul-<<6 a-f0-9>>']
  - id: vault
    reason: a HashiCorp Vault token
    patterns: ['hv[sbr]\.[\w-]{24,}', '(?i-u:vault){{key_is}}(?P<value>s\.[A-Za-z0-9]{24})']
    check: random
    hits: ['hvs.<<32 A-Za-z0-9>>', 'VAULT_TOKEN=s.<<24 A-Za-z0-9>>']
    passes: ['hvs.<<6 A-Za-z0-9>>', 'hvs.compute_horizontal_velocity']
  - id: doppler
    reason: a Doppler token
    patterns: ['dp\.(?:pt|st|sa|ct|scim|audit)\.(?:[\w-]+\.)?[A-Za-z0-9]{40,}']
    hits: ['dp.pt.<<48 A-Za-z0-9>>']
    passes: ['dp.pt.<<6 A-Za-z0-9>>']
  - id: onepassword
    reason: a 1Password token
    patterns: ['ops_eyJ[\w+/-]{100,}=*']
    hits: ['ops_eyJ<<108 A-Za-z0-9>>']
    passes: ['ops_eyJ<<6 A-Za-z0-9>>']
  - id: infisical
    reason: an Infisical token
    patterns: ['st\.[a-f0-9-]{36}\.[a-f0-9]{32}\.[a-f0-9]{32}']
    hits: ['st.<<36 a-f0-9>>.<<32 a-f0-9>>.<<32 a-f0-9>>']
    passes: ['st.<<6 a-f0-9>>.<<6 a-f0-9>>.<<6 a-f0-9>>']
  - id: prefect
    reason: a Prefect API key
    patterns: ['pn[ub]_[A-Za-z0-9]{36}']
    hits: ['pnu_<<36 A-Za-z0-9>>']
    passes: ['pnu_<<6 A-Za-z0-9>>']
  - id: postman
    reason: a Postman API key
    patterns: ['PMAK-[a-f0-9]{24}-[a-f0-9]{34}']
    hits: ['PMAK-<<24 a-f0-9>>-<<34 a-f0-9>>']
    passes: ['PMAK-<<6 a-f0-9>>-<<6 a-f0-9>>']
  - id: launchdarkly
    reason: a LaunchDarkly key
    patterns: ['(?i-u:launchdarkly){{key_is}}(?P<value>(?:api|sdk)-[a-f0-9-]{36})']
    hits: ['LAUNCHDARKLY_API_KEY=api-<<36 a-f0-9>>']
    passes: ['LAUNCHDARKLY_API_KEY=${LAUNCHDARKLY_API_KEY}']

  # Data
  - id: databricks
    reason: a Databricks token
    patterns: ['dapi[a-f0-9]{32}(?:-\d)?']
    hits: ['dapi<<32 a-f0-9>>']
    passes: ['dapi<<6 a-f0-9>>']
  - id: supabase
    reason: a Supabase secret key
    patterns: ['sbp_(?:oauth_)?[a-f0-9]{40}', 'sb_secret_[\w-]{24,}']
    hits: ['sbp_<<40 a-f0-9>>', 'sb_secret_<<32 A-Za-z0-9>>']
    passes: ['sbp_<<6 a-f0-9>>', 'sb_publishable_<<31 A-Za-z0-9>>']
  - id: planetscale
    reason: a PlanetScale credential
    patterns: ['pscale_(?:tkn|pw|oauth)_[\w-]{32,}']
    hits: ['pscale_tkn_<<40 A-Za-z0-9>>']
    passes: ['pscale_tkn_<<6 A-Za-z0-9>>']
  - id: neon
    reason: a Neon credential
    patterns: ['napi_[a-z0-9]{60,}', 'npg_[A-Za-z0-9]{12}']
    hits: ['napi_<<68 a-z0-9>>', 'npg_<<12 A-Za-z0-9>>']
    passes: ['napi_<<6 a-z0-9>>', 'napi_create_string_utf8']
  - id: mongodb
    reason: a MongoDB Atlas secret
    patterns: ['mdb_sa_sk_[\w-]{30,}']
    hits: ['mdb_sa_sk_<<38 A-Za-z0-9>>']
    passes: ['mdb_sa_sk_<<6 A-Za-z0-9>>']
  - id: aiven
    reason: an Aiven password
    patterns: ['AVNS_[\w-]{19,}']
    hits: ['AVNS_<<27 A-Za-z0-9>>']
    passes: ['AVNS_<<6 A-Za-z0-9>>']
  - id: datastax
    reason: a DataStax Astra token
    patterns: ['AstraCS:[A-Za-z0-9]{20,}:[a-f0-9]{64}']
    hits: ['AstraCS:<<28 A-Za-z0-9>>:<<64 a-f0-9>>']
    passes: ['AstraCS:<<6 A-Za-z0-9>>:<<6 a-f0-9>>']
  - id: cockroachdb
    reason: a CockroachDB API key
    patterns: ['CCDB1_\w{50,}']
    hits: ['CCDB1_<<58 A-Za-z0-9>>']
    passes: ['CCDB1_<<6 A-Za-z0-9>>']
  - id: xata
    reason: a Xata API key
    patterns: ['xau_[A-Za-z0-9]{30,}']
    hits: ['xau_<<38 A-Za-z0-9>>']
    passes: ['xau_<<6 A-Za-z0-9>>']
  - id: airtable
    reason: an Airtable token
    patterns: ['pat[A-Za-z0-9]{14}\.[a-f0-9]{64}']
    hits: ['pat<<14 A-Za-z0-9>>.<<64 a-f0-9>>']
    passes: ['pat<<6 A-Za-z0-9>>.<<6 a-f0-9>>']
  - id: contentful
    reason: a Contentful token
    patterns: ['CFPAT-[\w-]{40,}']
    hits: ['CFPAT-<<48 A-Za-z0-9>>']
    passes: ['CFPAT-<<6 A-Za-z0-9>>']
  - id: mapbox
    reason: a Mapbox secret token
    patterns: ['sk\.eyJ[\w-]{30,}\.[\w-]{20,}']
    hits: ['sk.eyJ<<38 A-Za-z0-9>>.<<28 A-Za-z0-9>>']
    passes: ['sk.eyJ<<6 A-Za-z0-9>>.<<6 A-Za-z0-9>>', 'pk.eyJ<<60 A-Za-z0-9>>.<<22 A-Za-z0-9>>']
  - id: apify
    reason: an Apify token
    patterns: ['apify_api_[A-Za-z0-9]{30,}']
    hits: ['apify_api_<<38 A-Za-z0-9>>']
    passes: ['apify_api_<<6 A-Za-z0-9>>']

  # Observability
  - id: datadog
    reason: a Datadog key
    patterns: ['(?i-u:datadog|dd){{key_is}}(?P<value>[a-f0-9]{32,})']
    hits: ['DD_API_KEY=<<32 a-f0-9>>']
    passes: ['DD_API_KEY=<<6 a-f0-9>>', 'DD_CLIENT_TOKEN=pub<<32 a-f0-9>>']
  - id: new_relic
    reason: a New Relic key
    patterns: ['NRAK-[A-Z0-9]{27}', 'NRI[IQ]-[\w-]{32}']
    hits: ['NRAK-<<27 A-Z0-9>>', 'NRII-<<32 A-Za-z0-9>>']
    passes: ['NRAK-<<6 A-Z0-9>>', 'NRJS-<<19 a-f0-9>>']
  - id: grafana
    reason: a Grafana token
    patterns: ['glsa_\w{40,}', 'glc_eyJ[A-Za-z0-9+/]{32,}=*', 'eyJrIjoi[A-Za-z0-9+/]{60,}=*']
    hits: ['glsa_<<48 A-Za-z0-9>>', 'glc_eyJ<<40 A-Za-z0-9>>', 'eyJrIjoi<<68 A-Za-z0-9>>']
    passes: ['glsa_<<6 A-Za-z0-9>>']
  - id: sentry
    reason: a Sentry token
    patterns: ['sntry[ua]_[a-f0-9]{64}', 'sntrys_eyJ[\w+/=]{60,}']
    hits: ['sntryu_<<64 a-f0-9>>', 'sntrys_eyJ<<68 A-Za-z0-9>>']
    passes: ['sntryu_<<6 a-f0-9>>']
  - id: dynatrace
    reason: a Dynatrace token
    patterns: ['dt0[cs]\d\d\.[A-Z0-9]{24}\.[A-Z0-9]{64}']
    hits: ['dt0c00.<<24 A-Z0-9>>.<<64 A-Z0-9>>']
    passes: ['dt0c00.<<6 A-Z0-9>>.<<6 A-Z0-9>>']
  - id: honeycomb
    reason: a Honeycomb key
    patterns: ['hc[a-z]i[kc]_[a-z0-9]{58}']
    hits: ['hcaik_<<58 a-z0-9>>']
    passes: ['hcaik_<<6 a-z0-9>>']
  - id: splunk
    reason: a Splunk token
    patterns: ['Splunk (?P<value>[a-f0-9-]{36})']
    hits: ['Authorization: Splunk <<36 a-f0-9>>']
    passes: ['Authorization: Splunk <<6 a-f0-9>>']
  - id: pagerduty
    reason: a PagerDuty key
    patterns: ['(?i-u:pagerduty){{key_is}}(?P<value>[\w+-]{20,})']
    check: random
    hits: ['PAGERDUTY_API_KEY=<<28 A-Za-z0-9>>']
    passes: ['PAGERDUTY_API_KEY=${PAGERDUTY_API_KEY}']
  - id: posthog
    reason: a PostHog personal key
    patterns: ['ph[xs]_[A-Za-z0-9]{40,}']
    hits: ['phx_<<48 A-Za-z0-9>>']
    passes: ['phx_<<6 A-Za-z0-9>>', 'phc_<<43 A-Za-z0-9>>']

  # Messages
  - id: slack
    reason: a Slack token or webhook
    patterns:
      - 'xox[abceprs](?:\.xox[bp])?-\d+-[A-Za-z0-9-]{20,}'
      - 'xapp-\d-[A-Za-z0-9-]{30,}'
      - 'hooks\.slack\.com/(?:services|workflows|triggers)/(?P<value>[A-Z0-9/]{16,}/[A-Za-z0-9]{20,})'
    hits:
      - 'xoxa-<<9 0-9>>-<<28 A-Za-z0-9>>'
      - 'xapp-0-<<38 A-Za-z0-9>>'
      - 'https://hooks.slack.com/services/T<<10 A-Z0-9>>/B<<10 A-Z0-9>>/<<24 A-Za-z0-9>>'
    passes: ['xoxa-<<9 0-9>>-<<6 A-Za-z0-9>>', 'xoxb-your-bot-token']
  - id: discord
    reason: a Discord token or webhook
    patterns:
      - 'discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d+/(?P<value>[\w-]{50,})'
      - '[MNO][TDjz][AEIMQUYcgk][w-z0-5][A-Za-z0-9]{20,22}\.[\w-]{6}\.[\w-]{27,}'
    hits:
      - 'https://discord.com/api/webhooks/<<18 1-9>>/<<68 A-Za-z0-9>>'
      - 'MTAw<<20 A-Za-z0-9>>.<<6 A-Za-z0-9>>.<<35 A-Za-z0-9>>'
    passes: ['https://discord.com/api/webhooks/<<6 1-9>>/<<6 A-Za-z0-9>>']
  - id: teams
    reason: a Microsoft Teams webhook
    patterns: ['/IncomingWebhook/(?P<value>[a-f0-9]{32}/[\w/-]{36,})']
    hits: ['https://a.webhook.office.com/webhookb2/a/IncomingWebhook/<<32 a-f0-9>>/<<36 a-f0-9>>']
    passes: ['https://a.webhook.office.com/webhookb2/a/IncomingWebhook/<<6 a-f0-9>>/<<6 a-f0-9>>']
  - id: telegram
    reason: a Telegram bot token
    patterns: ['(?:bot)?(?P<value>\d{8,10}:AA[\w-]{32,})']
    hits: ['https://api.telegram.org/bot<<10 1-9>>:AA<<33 A-Za-z0-9>>/getMe']
    passes: ['https://api.telegram.org/bot<<6 1-9>>:AA<<6 A-Za-z0-9>>/getMe', '<<10 1-9>>:AA']
  - id: feishu
    reason: a Feishu webhook
    patterns: ['/open-apis/bot/v2/hook/(?P<value>[a-f0-9-]{36})']
    hits: ['https://open.feishu.cn/open-apis/bot/v2/hook/<<36 a-f0-9>>']
    passes: ['https://open.feishu.cn/open-apis/bot/v2/hook/<<6 a-f0-9>>']
  - id: wecom
    reason: a WeCom webhook
    patterns: ['/webhook/send\?key=(?P<value>[a-f0-9-]{36})']
    hits: ['https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=<<36 a-f0-9>>']
    passes: ['https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=<<6 a-f0-9>>']
  - id: twilio
    reason: a Twilio credential
    patterns: ['SK[a-f0-9]{32}', '(?i-u:twilio){{key_is}}(?P<value>[a-f0-9]{32})']
    min_entropy: 2.5
    not_after: '{{inside_a_run}}'
    hits: ['SK<<32 a-f0-9>>', 'TWILIO_AUTH_TOKEN=<<32 a-f0-9>>']
    passes: ['SK<<6 a-f0-9>>', 'TWILIO_ACCOUNT_SID=AC<<32 a-f0-9>>']
  - id: sendgrid
    reason: a SendGrid API key
    patterns: ['SG\.[\w-]{20,24}\.[\w-]{40,}']
    hits: ['SG.<<20 A-Za-z0-9>>.<<48 A-Za-z0-9>>']
    passes: ['SG.<<6 A-Za-z0-9>>.<<6 A-Za-z0-9>>']
  - id: mailgun
    reason: a Mailgun API key
    patterns: ['key-[a-f0-9]{32}', '(?i-u:mailgun){{key_is}}(?P<value>[a-f0-9-]{50})']
    not_after: '{{inside_a_run}}'
    hits: ['key-<<32 a-f0-9>>', 'MAILGUN_API_KEY=<<50 a-f0-9>>']
    passes: ['key-<<6 a-f0-9>>', 'cache-key-<<32 a-f0-9>>', 'pubkey-<<32 a-f0-9>>']
  - id: mailchimp
    reason: a Mailchimp API key
    patterns: ['(?i-u:mailchimp){{key_is}}(?P<value>[a-f0-9]{32}-us\d+)']
    hits: ['MAILCHIMP_API_KEY=<<32 a-f0-9>>-us<<9 0-9>>']
    passes: ['MAILCHIMP_API_KEY=${MAILCHIMP_API_KEY}']
  - id: postmark
    reason: a Postmark token
    patterns: ['(?i-u:postmark){{key_is}}(?P<value>[a-f0-9-]{36})']
    hits: ['POSTMARK_SERVER_TOKEN=<<36 a-f0-9>>']
    passes: ['POSTMARK_SERVER_TOKEN=${POSTMARK_SERVER_TOKEN}']
  - id: brevo
    reason: a Brevo API key
    patterns: ['x(?:key|smtp)sib-[a-f0-9]{64}-[A-Za-z0-9]{16}']
    hits: ['xkeysib-<<64 a-f0-9>>-<<16 A-Za-z0-9>>']
    passes: ['xkeysib-<<6 a-f0-9>>-<<6 A-Za-z0-9>>']
  - id: resend
    reason: a Resend API key
    patterns: ['re_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}']
    check: random
    not_after: '{{inside_a_run}}'
    hits: ['re_<<8 A-Za-z0-9>>_<<24 A-Za-z0-9>>']
    passes: ['re_<<8 A-Za-z0-9>>_<<6 A-Za-z0-9>>', 're_compiled_patternForMatchingTheUrl']
  - id: meta
    reason: a Meta access token
    patterns: ['EAA[A-Z][A-Za-z0-9]{90,}']
    check: random
    not_after: '{{inside_a_run}}'
    # Runs of zero bytes mark base64 data.
    unless: '[^A]AAAA'
    hits: ['EAAA<<98 A-Za-z0-9>>']
    passes: ['EAAA<<6 A-Za-z0-9>>']
  - id: twitter
    reason: an X bearer token
    patterns: ['A{21}[A-Za-z0-9]{20,}%[23][A-Za-z0-9%]{40,}']
    not_after: '{{inside_a_run}}'
    # Runs of zero bytes mark base64 data.
    unless: '[^A]AAAA'
    hits: ['<<21 A>><<28 A-Za-z0-9>>%2<<48 A-Za-z0-9>>']
    passes: ['<<6 A>><<6 A-Za-z0-9>>%2<<6 A-Za-z0-9>>']

  # Payments and shops
  - id: stripe
    reason: a Stripe secret key
    patterns: ['[sr]k_(?:live|test|prod)_[A-Za-z0-9]{20,}', 'whsec_[A-Za-z0-9+/]{30,}=*']
    hits: ['sk_live_<<28 A-Za-z0-9>>', 'whsec_<<38 A-Za-z0-9>>']
    passes: ['sk_live_<<6 A-Za-z0-9>>', 'pk_live_<<24 A-Za-z0-9>>', 'sk_test_<<24 x>>']
  - id: shopify
    reason: a Shopify token
    patterns: ['shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,}']
    hits: ['shpat_<<40 A-Za-z0-9>>']
    passes: ['shpat_<<6 A-Za-z0-9>>']
  - id: square
    reason: a Square token
    patterns: ['sq0(?:atp|csp|csb)-[\w-]{22,}', 'EAAA[El][\w-]{59}']
    check: random
    not_after: '{{inside_a_run}}'
    # Runs of zero bytes mark base64 data.
    unless: '[^A]AAAA'
    hits: ['sq0atp-<<30 A-Za-z0-9>>', 'EAAAE<<59 A-Za-z0-9>>']
    passes: ['sq0atp-<<6 A-Za-z0-9>>', 'sq0idp-<<22 A-Za-z0-9>>']
  - id: braintree
    reason: a Braintree token
    patterns: ['access_token\$(?:production|sandbox)\$[a-z0-9]{16}\$[a-f0-9]{32}']
    hits: ['access_token$production$<<16 a-z0-9>>$<<32 a-f0-9>>']
    passes: ['access_token$production$<<6 a-z0-9>>$<<6 a-f0-9>>']
  - id: plaid
    reason: a Plaid token
    patterns: ['access-(?:production|development|sandbox)-[a-f0-9]{8}-[a-f0-9-]{27}']
    hits: ['access-production-<<8 a-f0-9>>-<<27 a-f0-9>>']
    passes: ['access-production-<<8 a-f0-9>>-<<6 a-f0-9>>']
  - id: razorpay
    reason: a Razorpay secret
    patterns: ['(?i-u:razorpay){{key_is}}(?P<value>[A-Za-z0-9]{24})']
    hits: ['RAZORPAY_KEY_SECRET=<<24 A-Za-z0-9>>']
    passes: ['RAZORPAY_KEY_SECRET=${RAZORPAY_KEY_SECRET}', 'RAZORPAY_KEY_ID=rzp_live_<<14 A-Za-z0-9>>']
  - id: flutterwave
    reason: a Flutterwave secret key
    patterns: ['FLWSECK(?:_TEST)?-[a-f0-9]{32}-X']
    hits: ['FLWSECK-<<32 a-f0-9>>-X']
    passes: ['FLWSECK-<<6 a-f0-9>>-X', 'FLWPUBK-<<32 a-f0-9>>-X']
  - id: paddle
    reason: a Paddle API key
    patterns: ['pdl_(?:live|sdbx)_apikey_\w{40,}']
    hits: ['pdl_live_apikey_<<48 A-Za-z0-9>>']
    passes: ['pdl_live_apikey_<<6 A-Za-z0-9>>']
  - id: mercado_pago
    reason: a Mercado Pago token
    patterns: ['APP_USR-\d{10,}-\d{6}-[a-f0-9]{32}-\d+']
    hits: ['APP_USR-<<18 0-9>>-<<6 0-9>>-<<32 a-f0-9>>-<<9 0-9>>']
    passes: ['APP_USR-<<6 0-9>>-<<6 0-9>>-<<6 a-f0-9>>-<<9 0-9>>']
  - id: woocommerce
    reason: a WooCommerce secret
    patterns: ['cs_[a-f0-9]{40}']
    hits: ['cs_<<40 a-f0-9>>']
    passes: ['cs_<<6 a-f0-9>>']
  - id: shippo
    reason: a Shippo token
    patterns: ['shippo_(?:live|test)_[a-f0-9]{40}']
    hits: ['shippo_live_<<40 a-f0-9>>']
    passes: ['shippo_live_<<6 a-f0-9>>']
  - id: easypost
    reason: an EasyPost API key
    patterns: ['EZ[AT]K[A-Za-z0-9]{54}']
    not_after: '{{inside_a_run}}'
    hits: ['EZAK<<54 A-Za-z0-9>>']
    passes: ['EZAK<<6 A-Za-z0-9>>']
  - id: duffel
    reason: a Duffel token
    patterns: ['duffel_(?:live|test)_[\w-]{40,}']
    hits: ['duffel_live_<<48 A-Za-z0-9>>']
    passes: ['duffel_live_<<6 A-Za-z0-9>>']

  # Work tools
  - id: notion
    reason: a Notion token
    patterns: ['ntn_[A-Za-z0-9]{40,}', 'secret_[A-Za-z0-9]{43}']
    check: random
    hits: ['ntn_<<48 A-Za-z0-9>>', 'secret_<<43 A-Za-z0-9>>']
    passes: ['ntn_<<6 A-Za-z0-9>>']
  - id: linear
    reason: a Linear API key
    patterns: ['lin_(?:api|oauth)_[A-Za-z0-9]{32,}']
    hits: ['lin_api_<<40 A-Za-z0-9>>']
    passes: ['lin_api_<<6 A-Za-z0-9>>']
  - id: figma
    reason: a Figma token
    patterns: ['fig[du]_[\w-]{40,}']
    hits: ['figd_<<48 A-Za-z0-9>>']
    passes: ['figd_<<6 A-Za-z0-9>>']
  - id: hubspot
    reason: a HubSpot token
    patterns: ['pat-(?:na|eu|ap)\d-[a-f0-9-]{36}']
    hits: ['pat-na0-<<36 a-f0-9>>']
    passes: ['pat-na0-<<6 a-f0-9>>']
  - id: dropbox
    reason: a Dropbox token
    patterns: ['sl\.(?:u\.)?[\w-]{130,}']
    hits: ['sl.<<138 A-Za-z0-9>>']
    passes: ['sl.<<6 A-Za-z0-9>>']
  - id: typeform
    reason: a Typeform token
    patterns: ['tfp_\w{50,}']
    check: random
    hits: ['tfp_<<58 A-Za-z0-9>>']
    passes: ['tfp_<<6 A-Za-z0-9>>', 'tfp_distributions']
  - id: okta
    reason: an Okta token
    patterns: ['SSWS (?P<value>00[\w-]{40})']
    hits: ['Authorization: SSWS 00<<40 A-Za-z0-9>>']
    passes: ['Authorization: SSWS 00<<6 A-Za-z0-9>>']
  - id: adobe
    reason: an Adobe client secret
    patterns: ['p8e-[\w-]{32}']
    hits: ['p8e-<<32 A-Za-z0-9>>']
    passes: ['p8e-<<6 A-Za-z0-9>>']
  - id: readme
    reason: a ReadMe API key
    patterns: ['rdme_[a-z0-9]{60,}']
    hits: ['rdme_<<68 a-z0-9>>']
    passes: ['rdme_<<6 a-z0-9>>']
  - id: frame_io
    reason: a Frame.io token
    patterns: ['fio-u-[\w-]{60,}']
    hits: ['fio-u-<<68 A-Za-z0-9>>']
    passes: ['fio-u-<<6 A-Za-z0-9>>']
