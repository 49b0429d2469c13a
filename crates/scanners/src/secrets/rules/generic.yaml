# Secrets known by their shape or by the name that they are given.
terms:
  b64: '[A-Za-z0-9+/]'
  # Between the lines of a key: also escapes, quoting, comments and string concatenation.
  pem_gap: '(?:[\s"'',>#]|\\+[rn]?|["''] ?\+)+'
  next_line: '[ \t]*(?:\r?\n|(?:\\+r)?\\+n| )[ \t]*'
  # A line break and what a tool puts before each line: a number, a file name, a diff mark or a log prefix.
  prefixed_line: '[ \t]*\r?\n(?:[^\r\n]*[ \t:|→│>-]|\+)?'
  pem_label: '[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?-{4,5}'
  # Gaps are short because a streamed reply is held while one is open.
  is: '(?:\\?["'']\]?|\*\*|`)?[ \t]{0,3}(?::=|=>|: ?&?str =|[:=])(?:\*\*)?[ \t]{0,3}'
  # From a name to its value where each has a field of its own, as in Kubernetes.
  value_is: '["'']?,?\s*["'']?[Vv]alue["'']? ?[:=] ?'
  quote: '\\?["''`]'
  # A bracket is taken along so that `unless` can tell a call from a value.
  token: '(?P<value>[\w+/-][\w+/.~-]{14,}[\w+/-]=*[(\[]?)'
  gets_token: '(?:(?:{{is}}|{{value_is}})(?:b?{{quote}})?|>|" value="|["''], ["'']| is:? ["''`]?){{token}}'
  password: '(?i-u:(?:pg|db)?pass(?:word|wd|phrase)|pwd)|_(?:PASS|pass)'
  bare: '(?P<value>[^\s"''`\[\\*=:,;[:^ascii:]][^\s"''`\\,;[:^ascii:]]{4,}[^\s"''`\\,;.:*)}\][:^ascii:]]\(?)'
  quoted: '{{quote}}(?P<value>[^\s"''`\[\\][^\s"''`\\]{5,}){{quote}}'
  reference: '^(?:[\[<{(]|%5[Bb]|%7[Bb]|%3[Cc]|&lt;|[$#%][{(]|\$[A-Za-z_]+\d?(?:$|[\[.&)-])|\$[A-Z][A-Z0-9_]+$|%\w+%?$)|\$\{|\{\{'
  # Plainly made up for tests: nothing but such words and counting.
  made_up: '^(?i-u:(?:test(?:ing)?|dev(?:elopment)?|demo|example|sample|dummy|fake|mock|local|secret|p[a@]ss(?:w[o0]rd|wd)?|pwd?|admin|changed?|me|my|new|old|user|root|db|temp|super|secure|strong|wrong|abc|1(?:2(?:34?5?6?7?8?)?)?)[_.@#$!-]*)+$'
  stock_password: >-
    ^(?i-u:(?:my|the|a|new|old|some|test|db|user|admin|root|proxy|super|top|secure|strong|secret|wrong)?[_-]?(?:p[a@]ss(?:w[o0]rd|wd|phrase)?|pwd?|secret|token|(?:api[_-]?)?key)(?:\d|123)?|postgres|mysql|redis|mongo|rabbitmq|root|admin|guest|user(?:name)?|test(?:ing)?|demo|foo|bar|baz|foobar|tiger|none|null|true|false)$|{{made_up}}
  word: '[A-Z]?[a-z]*(?:[A-Z]{1,4}[a-z]{2,})*\d*|[A-Z]+\d*'
  # Calls, names made of words, paths and UUIDs.
  code: >-
    [(\[]$|^{{word}}(?:[_./-]+{{word}})+$|^[a-z]*(?:[A-Z]{1,4}[a-z]{2,})+(?:\d{1,4}(?:[A-Z][a-z]{2,})*)?$|^[a-z_]{3,}\d*\.[A-Za-z_][a-z_]{2,}|^[A-Z]+\d+(?:[A-Z][a-z]{2,})+$|[a-z]Secret|PrivateKey|^/[a-z]{3,}/|\.(?:pem|key|json|txt|png|jpg|pdf|csv|html|js)$
  uuid: '[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}'
  not_random: '{{code}}|{{made_up}}|^{{uuid}}$|^(?:pk_|pk\.|pk-lf-|phc_|pub[a-f0-9]{32}|sb_publishable_|sha\d+-|MIIBIjAN|eyJOZXh0VG9rZW4|[[:xdigit:]]{16}$|AAAA[BCE]|age1|0x[[:xdigit:]]{40}$)'
  # Words, numbers, patterns, URLs and password hashes.
  not_a_password: '{{reference}}|{{stock_password}}|^[A-Za-z_./:-]+[?]?$|^[^A-Za-z]+$|[[:^ascii:]].*[[:^ascii:]]|://|^\$\w+\$|^(?:pbkdf2|sha\d+[:$])|^[~.]*/|^\^|^!(?:secret|vault)$|^localhost|^(?i-u:sha-?\d|md5|aes-?\d|base64|utf-?\d|argon2|bcrypt)|^[a-z]+(?:_[a-z]+)+_\d$|%[0-2][0-9A-F]|^\d+-[a-z]+$|^[[:xdigit:]]{32,}$|^[[:xdigit:]-]{36}$|@[a-z0-9-]+\.[a-z]{2,}'
  # What stands before "key" in the name of something that is no secret.
  other_key: >-
    (?i-u:pub(?:lic)?(?:_?api)?|publishable|cache|sort|primary|foreign|partition|routing|idempotency|dedupe?|object|lookup|unique|websocket|(?:\b|_)(?:site|range|row|hash|s3|file|host|gpg|pgp)) ?
  other_token: 'arn:aws:\S*:|X-Amz-|(?i-u:public(?:_api)?|pag(?:e|ing|ination)|next|continuation|starting|cursor|sync|[cx]srf|request)[_ .-]?'
  # Words, names, numbers, paths and hashes, where the setting leaves little doubt that the rest is a password.
  plain: '^[A-Za-z_./:-]{0,11}[?!]?$|^(?:[A-Z]?[a-z]{2,}|[A-Z]*[_./:-]|[a-z?!])+[A-Z]*$|^[A-Z_]+$|^[^A-Za-z]+$|://|^[~.]*/[\w.-]+/|^\$\w+\$|^[A-Za-z_]+\d?(?:[._][A-Za-z_]+\d?)+$'
  # user:pass, username:password and the sample in RFC 7617.
  stock_login: '^(?:dXNlcjpwYXNz|dXNlcm5hbWU6cGFzc3dvcmQ|QWxhZGRpbjpvcGVu)|^(?i-u:base64)'
# Placeholders. Only the first word counts, so that a comment inside a private key cannot excuse it.
unless: >-
  ^\S*(?:(?i-u:example|placeholder|redacted|change[_-]?me|replace[_-]?(?:me|with)|abcdefgh|(?:^|[_-])(?:your|dummy|fake|sample|insert)[_-]|[_-]here$|^your)|masked-secret|123456789|x{6}|X{6}|^[xX]+$|0{12}|\*{3}|\.{3})
rules:
  - id: private_key
    reason: a private key
    patterns:
      # Without an END line, only lines that look like the body are taken.
      - '-{4,5} ?BEGIN {{pem_label}}{{pem_gap}}?(?:[A-Z][A-Za-z-]+: [^\r\n\\]+{{pem_gap}})*{{b64}}{32,}(?:(?:{{pem_gap}}{{b64}}{16,})*=*(?:{{pem_gap}}[A-Za-z0-9+/=]+){0,2}{{pem_gap}}?-{4,5} ?END {{pem_label}}|(?:{{next_line}}{{b64}}{24,})*(?:=+|{{next_line}}(?:{{b64}}{2,}=+|{{b64}}{4,}[0-9+]{{b64}}{3,}))?)'
      - '-{4,5} ?BEGIN {{pem_label}}(?:{{prefixed_line}}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n]+)?)*(?:{{prefixed_line}}{{b64}}{40,}=*)+(?:(?:{{prefixed_line}}[A-Za-z0-9+/=]+){0,2}{{prefixed_line}}-{4,5} ?END {{pem_label}}|{{prefixed_line}}{{b64}}{2,}=+)?'
      - 'PuTTY-User-Key-File-\d: [\w-]+(?:{{pem_gap}}(?:[A-Z][\w-]+: [^\r\n\\]*|[A-Za-z0-9+/=]+))+?{{pem_gap}}Private-Lines: \d+(?:{{pem_gap}}{{b64}}{24,}=*)+(?:(?:{{pem_gap}}[A-Za-z0-9+/=]+)?{{pem_gap}}Private-MAC: [a-f0-9]+)?'
      - 'AGE-SECRET-KEY-(?:PQ-)?1[A-Z0-9]{58,}'
    unless: 'x{12}|X{12}'
    hits:
      - "-----BEGIN RSA PRIVATE KEY-----\n<<64 A-Za-z0-9+/>>\n<<64 A-Za-z0-9+/>>\n<<10 A-Za-z0-9>>==\n-----END RSA PRIVATE KEY-----"
      - '{"private_key": "-----BEGIN PRIVATE KEY-----\n<<64 A-Za-z0-9+/>>\n-----END PRIVATE KEY-----\n"}'
      - "  -----BEGIN EC PRIVATE KEY-----\r\n  Proc-Type: 4,ENCRYPTED\r\n  DEK-Info: AES-128-CBC,<<32 A-F0-9>>\r\n\r\n  <<64 A-Za-z0-9+/>>"
      - "-----BEGIN OPENSSH PRIVATE KEY-----\n<<70 A-Za-z0-9+/>>\nWhy does this fail?"
      - "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n<<64 A-Za-z0-9+/>>\n=<<4 A-Za-z>>\n-----END PGP PRIVATE KEY BLOCK-----"
      - "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nComment: laptop\nPublic-Lines: 1\n<<64 A-Za-z0-9>>\nPrivate-Lines: 1\n<<48 A-Za-z0-9>>\nPrivate-MAC: <<64 a-f0-9>>"
      - 'AGE-SECRET-KEY-1<<58 A-Z0-9>>'
      - "     1\t-----BEGIN PRIVATE KEY-----\n     2\t<<64 A-Za-z0-9+/>>\n     3\t-----END PRIVATE KEY-----"
      - "1→-----BEGIN PRIVATE KEY-----\n2→<<64 A-Za-z0-9+/>>"
      - "key.pem:1:-----BEGIN PRIVATE KEY-----\nkey.pem:2:<<64 A-Za-z0-9+/>>"
      - "------BEGIN PRIVATE KEY-----\n-<<64 A-Za-z0-9+/>>"
      - "web-1  | -----BEGIN PRIVATE KEY-----\nweb-1  | <<64 A-Za-z0-9+/>>"
    passes:
      - 'The file starts with -----BEGIN RSA PRIVATE KEY----- and ends with -----END RSA PRIVATE KEY-----.'
      - "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----"
      - "-----BEGIN PUBLIC KEY-----\n<<64 A-Za-z0-9+/>>\n-----END PUBLIC KEY-----"
      - "1→-----BEGIN PRIVATE KEY-----\n2→...\n3→-----END PRIVATE KEY-----"

  - id: jwt
    reason: a JSON Web Token
    patterns: ['ey[JA][\w-]{10,}\.[\w-]{8,}\.[\w-]{20,}']
    check: jwt
    # The signature of the sample token that most tutorials show.
    unless: '\.SflKxwRJSMeK'
    hits: ['eyJhbGciOiJIUzI1NiJ9.eyJ<<40 A-Za-z0-9>>.<<43 A-Za-z0-9>>']
    passes: ['eyJhbGciOiJIUzI1NiJ9.payload.signature', 'eyJhbGciOiJIUzI1NiJ9...']

  - id: url_password
    reason: a password in a URL or connection string
    patterns:
      - '://[^\s:/"''<>]*:(?P<value>[^\s/"''`<>\[\\][^\s/"''`<>\\]{2,})@(?:[\w.-]+|[\[${<])'
      - ';\s?(?:Password|PASSWORD|Pwd|PWD)=(?P<value>[^\s;"''`\[\\/][^\s;"''`\\]{3,})'
      - 'jdbc:oracle:\w+:\w+/(?P<value>[^\s@"''\[][^\s@"'']{2,})@'
      - 'curl (?:-\w+ )?(?:-u|--user) ["'']?[\w.@-]+:(?P<value>[^\s"''`\[\\][^\s"''`\\]{5,})'
    unless: '{{reference}}|{{stock_password}}|^\d+[?#,;)\]]|^[A-Za-z_-]*(?i-u:password|token)$|^[A-Z]+(?:_[A-Z]+)+$|^x-oauth-basic$|^.{3}$'
    hits:
      - 'postgres://app:<<16 A-Za-z0-9>>@db.internal:5432/app'
      - 'redis://:<<6 a-z>>@<<6 0-9>>@cache:6379'
      - 'Server=db;User Id=sa;Password=<<12 A-Za-z>>;'
      - 'jdbc:oracle:thin:app/<<12 A-Za-z0-9>>@db:1521'
      - 'curl -u app:<<12 A-Za-z0-9>> https://api.internal'
    passes:
      - 'postgres://user:password@localhost/db'
      - 'postgres://postgres:postgres@localhost/db'
      - 'postgres://app:${DB_PASSWORD}@db/app'
      - 'postgres://app:[masked-secret-3f9a1c2b7d4e]@db/app'
      - 'postgres://app:%5Bredacted-secret%5D@db/app'
      - 'http://localhost:8080?email=ann@mail.test'
      - 'Server=db;Password=[redacted-secret];'

  - id: authorization
    reason: an authorization credential
    patterns:
      - '(?:Bearer|bearer|BEARER) {{token}}'
      - '(?i-u:authorization){{is}}{{quote}}?(?i-u:token|bot|api-?key|key) {{token}}'
    check: random
    min_entropy: 3.0
    unless: '{{code}}'
    hits: ['Authorization: Bearer <<40 A-Za-z0-9>>', '"Authorization": "Token <<40 a-f0-9>>"']
    passes: ['Authorization: Bearer YOUR_ACCESS_TOKEN', 'Bearer ${TOKEN}', 'Bearer [redacted-secret]', 'bearer authentication/authorization']
  - id: authorization
    reason: an authorization credential
    patterns: ['(?i-u:authorization)(?:{{is}}|["''], ?){{quote}}?(?i-u:basic) (?P<value>{{b64}}{10,}=*)']
    check: random
    unless: '{{stock_login}}'
    hits: ['Authorization: Basic <<30 A-Za-z0-9>>==']
    passes: ['Authorization: Basic base64EncodedCredentials', 'Authorization: Basic dXNlcjpwYXNz']
  # Docker's and npm's logins.
  - id: authorization
    reason: an authorization credential
    check: random
    unless: '{{code}}|{{stock_login}}'
    patterns:
      - 'auth["'']: ?["''](?P<value>{{b64}}{12,}=*)["'']'
      - '_auth ?= ?"?(?P<value>{{b64}}{12,}=*)'
    hits:
      - '{"auths": {"registry.internal": {"auth":"<<38 A-Za-z0-9>>=="}}}'
      - '_auth=<<40 A-Za-z0-9>>'
    passes:
      - '"auth": "oauth2ClientCredentials"'
      - '"auth": "dXNlcm5hbWU6cGFzc3dvcmQ="'
  # Session cookies.
  - id: authorization
    reason: an authorization credential
    check: random
    min_entropy: 3.0
    unless: '{{not_random}}'
    patterns:
      - '(?i-u:session(?:[_-]?id)?|(?:php)?sessid|jsessionid|connect\.sid)=(?P<value>[A-Za-z0-9][\w%.+/-]{23,}=*)'
    hits:
      - 'Cookie: sessionid=<<32 a-f0-9>>'
      - 'Cookie: theme=dark; JSESSIONID=<<32 A-F0-9>>; lang=en'
    passes:
      - 'Cookie: sessionid=<session id>'
      - 'session=requests.sessions.Session2Factory'
      - 'session_id=<<8 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<12 a-f0-9>>'

  - id: assigned_secret
    reason: a secret assigned to a name
    patterns:
      - '(?i-u:(?:api|access|auth|client|app)(?:token|secret)|secret|(?:api|access|secret|private|auth)[_ -]?key(?:_base)?|credentials?|pass(?:word|wd|phrase)){{gets_token}}'
      - '--(?:[a-z]+-){0,2}(?:key|token|secret|password) ["'']?{{token}}'
      - 'SECRET(?:_KEY)? ?= ?["''](?:django-insecure-)?(?P<value>[\w!@#$%^&*()=+-]{32,})["'']'
      - '(?:密钥|令牌|秘钥)(?:[是为]:?|:) ?["''`]?{{token}}'
    check: random
    min_entropy: 3.0
    not_after: '{{other_token}}'
    unless: '{{not_random}}'
    hits:
      - 'SERVICE_API_KEY=<<32 a-f0-9>>'
      - '{"clientSecret": "<<40 A-Za-z0-9>>"}'
      - 'config["authToken"] = "<<32 A-Za-z0-9>>"'
      - '<apiKey><<32 A-Za-z0-9>></apiKey>'
      - 'deploy --api-key <<32 A-Za-z0-9>>'
      - 'SECRET_KEY = "django-insecure-<<24 a-f0-9>>#(<<24 a-f0-9>>"'
      - 'My API key is <<32 A-Za-z0-9>>.'
      - '密钥：<<40 A-Za-z0-9>>'
    passes:
      - 'api_key = os.environ["SERVICE_API_KEY"]'
      - 'token = getOAuth2TokenV2For(user)'
      - 'secret = settings.OAUTH2_CLIENT_SECRET'
      - 'API_KEY=<your-key>'
      - 'API_KEY=[masked-secret-3f9a1c2b7d4e]'
      - '"nextPageToken": "<<32 A-Za-z0-9>>"'
      - 'token: <<8 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<12 a-f0-9>>'
      - 'max_tokens: 4096'
      - 'commit <<40 a-f0-9>>'
  - id: assigned_secret
    reason: a secret assigned to a name
    patterns: ['(?i-u:token){{gets_token}}']
    check: random
    min_entropy: 3.0
    # A link to a customer's own label or receipt is there to be passed on.
    not_after: '{{other_token}}|[./-](?:label|tracking|unsubscribe|receipt|survey)[\w./-]*\?'
    unless: '{{not_random}}'
    hits:
      - 'config["auth_token"] = "<<32 A-Za-z0-9>>"'
      - 'https://shop.internal/reset?token=<<24 A-Za-z0-9>>'
      - 'https://shop.internal/labels?access_token=<<24 A-Za-z0-9>>'
    passes:
      - 'https://labels.parcels.internal/l?token=<<24 A-Za-z0-9>>'
      - 'next_token: <<32 A-Za-z0-9>>'
  # A UUID is an identifier, unless its name says otherwise.
  - id: assigned_secret
    reason: a secret assigned to a name
    not_after: '(?i-u:public|page|next|continuation|sync|[cx]srf|request|idempotency)[_-]?'
    min_entropy: 2.5
    unless: '^(?:123e4567|550e8400|12345678)'
    patterns:
      - '(?:(?i-u:(?:api|access|secret|auth|license)[_ -]?key|(?:client|app|api)[_ -]?secret|(?:api|access|auth)[_ -]?token|password)|SECRET|_TOKEN)(?:{{is}}|{{value_is}}){{quote}}?(?P<value>{{uuid}})'
    hits:
      - 'API_KEY=<<8 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<12 a-f0-9>>'
      - '{"client_secret": "<<8 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<12 a-f0-9>>"}'
    passes:
      - 'CLIENT_ID=<<8 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<12 a-f0-9>>'
      - 'API_KEY_ID=<<8 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<4 a-f0-9>>-<<12 a-f0-9>>'
      - 'API_KEY=123e4567-e89b-12d3-a456-426614174000'
  # Any other name that ends in "key". Alone, the word is mostly the key of a map.
  - id: assigned_secret
    reason: a secret assigned to a name
    patterns: ['(?:[_.-](?:key|KEY)|[_.-]?Key){{gets_token}}']
    check: random
    min_entropy: 3.0
    not_after: '{{other_key}}|^|[^A-Za-z0-9]'
    unless: '{{not_random}}|^.{0,19}$'
    hits: ['ENCRYPTION_KEY=<<43 A-Za-z0-9+/>>=', 'signingKey: "<<64 a-f0-9>>"']
    passes:
      - 'cache_key = "<<32 a-f0-9>>"'
      - 'publicKey: <<44 A-Za-z0-9>>'
      - 'STRIPE_KEY=pk_live_<<24 A-Za-z0-9>>'
      - 'TLS_KEY=/etc/ssl/private/web01.key'
      - 'deploy_key: ssh-ed25519 AAAAC3<<60 A-Za-z0-9>>'
  - id: assigned_secret
    reason: a secret assigned to a name
    patterns: ['(?:key|KEY){{is}}{{quote}}?{{token}}']
    check: random
    min_entropy: 4.0
    not_after: '{{other_key}}|[\w.-]'
    unless: '{{not_random}}|^.{0,23}$'
    hits: ['https://api.internal/v1?key=<<40 A-Za-z0-9>>']
    passes: ['{"key": "<<32 a-f0-9>>"}']

  - id: password
    reason: a password
    patterns: ['{{password}}(?:{{is}}| is:? |["''], ){{quoted}}', '密码(?:\*\*)?(?:[是为]:?|[:=])(?:\*\*)? ?{{quoted}}']
    unless: '{{not_a_password}}'
    hits: ['"password": "<<6 a-z>>(<<4 0-9>>"', 'DB_PASS=''<<8 a-z>>#<<2 0-9>>''', '密码是“<<6 a-z>><<4 0-9>>”']
    passes: ['password = "${DB_PASSWORD}"', '"password": "[redacted-secret]"', 'password: "password123"', '"password": "string"', 'password = "TestPass123!"', "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: {name: db1}"]
  # Without quotes the value may also be code.
  - id: password
    reason: a password
    patterns:
      - '{{password}}(?:{{is}}|(?: for \S+(?: \S+)?)? is:? )(?:\*\*)?{{bare}}'
      - '(?:--password |密码(?:\*\*)?(?:[是为]:?|[:=])(?:\*\*)? ?)(?:\*\*)?{{bare}}'
      - 'password=(?P<value>[^\s"''&\[]{6,})&\w+='
      - '<[Pp]assword>(?P<value>[^\s<\[][^\s<]{5,})</'
    # An invitation to a meeting is there to be passed on.
    not_after: '(?:zoom\.us|zoomgov\.com)/\w+/[\w.]+\?'
    unless: '{{not_a_password}}|[(\[<{]|->|::|\|\||^[&*@!$]?[A-Za-z_]+\d?(?:[._][A-Za-z_]+\d?)+[!?]?$|^[&@][A-Za-z_]+$|^[a-z]+!$|^(?:String|Optional)|^[A-Za-z]*(?i-u:password|passwd|pwd)[A-Za-z]*\d?$|^\w+(?:&\w+)?=[^=]|^[A-Za-z_]+\)'
    hits:
      - 'my password is <<6 a-z>><<3 0-9>>.'
      - '**Password:** <<4 A-Z>><<4 a-z>>!<<2 0-9>>'
      - '密码：<<6 a-z>><<4 0-9>>，请保密'
      - '/login?password=<<6 a-z>><<4 0-9>>&user=ann'
      - '<password><<6 a-z>><<4 0-9>></password>'
    passes:
      - 'https://us02web.zoom.us/j/84512093376?pwd=<<32 A-Za-z0-9>>'
      - 'The password is case-sensitive.'
      - 'password: Optional[str] = None'
      - 'password = form.password1.data'
      - 'The password is base64-encoded.'
      - 'password = getpass()'
      - 'Password: ********'
      - 'password: [masked-secret-3f9a1c2b7d4e]'
      - 'PWD=/home/ann/project2'
      - 'POSTGRES_PASSWORD: devpass123'
  # In an environment file the value runs to white space, whatever punctuation it holds.
  - id: password
    reason: a password
    unless: '^.{0,7}$|{{plain}}|{{stock_password}}|^[\[<{(](?:.*[\]>})]\.?|[A-Za-z_-]+)$|^[$#%][{(]|^[$%](?:[A-Z0-9_]+|[a-z0-9_]+)\b|^\$[A-Za-z_]+$|\$\{|\{\{|^[\w.]+[(\[](?:["'']|[)\]]*$)|^(?:[A-Z]?[a-z]{3,}\d*|[A-Z]{3,}|[a-z]*[_.]|b64)+[(\[]|[;&](?:[A-Z_]{3,}|[A-Z]?[a-z_]{2,})=|^[^(]*[a-z]{4}\)\.?$'
    patterns:
      - '(?:(?:PG)?PASS(?:WORD|WD|PHRASE)|_PASS|_PWD|SECRET)=(?P<value>[^\s"''`\\=[:^ascii:]](?:["''`][A-Za-z0-9]|[^\s"''`\\,;[:^ascii:]]|[,;]+[^\s"''`\\,;[:^ascii:]])+)'
    hits:
      - 'DB_PASSWORD=<<1 A-Z>>6<<4 A-Za-z>>(<<10 A-Za-z0-9>>'
      - 'DB_PASSWORD=<<3 a-z>>;<<12 A-Za-z0-9>>'
    passes:
      - 'DB_PASSWORD=get_secret(name2)'
      - 'DB_PASSWORD=os.environ["PASSWORD2"]'
      - 'DB_PASSWORD=b64decode(raw, 2)'
      - 'DB_PASSWORD=$(cat /run/secrets/db1)'
      - 'DB_PASSWORD=<password2>'
      - 'DB_PASSWORD=local_dev_123'
  # In SQL, in commands and their files, in a field beside its name, and after a label in another language.
  - id: password
    reason: a password
    unless: '{{reference}}|{{stock_password}}|{{plain}}|^[\w.$>-]+[(\[]|^\d+-[a-z]+$|^(?i-u:sha-?\d|md5|aes-?\d|base64|utf-?\d|argon2)'
    patterns:
      - '(?i-u:(?:with|encrypted|login) password|(?:user|role) [\w"-]+ password|identified (?:with \w+ )?by) E?["''](?P<value>[^\s"'']{6,})["'']'
      - '(?:(?:mysql|mariadb)[a-z-]*(?: +-[\w=.:/@-]+(?: [\w$"][\w.:/@$"{}-]*)?)* -p|sshpass -p ?|requirepass |masterauth |login [\w.@+-]+\s+password )["'']?(?P<value>[^\s"''`\\[:^ascii:]]{5,}[^\s"''`\\,;.[:^ascii:]])'
      - '(?:(?i-u:passwort|kennwort|contraseña|mot de passe|senha|wachtwoord)|[Пп]ароль|ПАРОЛЬ|パスワード|비밀번호)(?:["''*]{0,2} ?[:=](?:\*\*)? ?| (?:ist|lautet|est?|é|is):? |は ?|는 | [—-] )["''`「«]?{{bare}}'
      - '{{password}}{{value_is}}{{quote}}?{{bare}}'
    hits:
      - '{"name":"DB_PASSWORD","value":"<<17 A-Za-z0-9>>"}'
      - "- name: DB_PASSWORD\n  value: \"<<17 A-Za-z0-9>>\""
      - 'CREATE USER app WITH PASSWORD ''<<17 A-Za-z0-9>>'';'
      - 'CREATE USER ''app''@''%'' IDENTIFIED BY ''<<17 A-Za-z0-9>>'';'
      - 'mysql -u root -p<<17 A-Za-z0-9>> shop'
      - 'sshpass -p <<17 A-Za-z0-9>> ssh app@web1'
      - 'requirepass <<17 A-Za-z0-9>>'
      - 'machine git.internal login bob password <<17 A-Za-z0-9>>'
      - 'Passwort: <<17 A-Za-z0-9>>'
      - 'Mi contraseña es <<17 A-Za-z0-9>>.'
      - 'Mot de passe : <<17 A-Za-z0-9>>'
      - 'senha=<<17 A-Za-z0-9>>'
      - 'Пароль: <<17 A-Za-z0-9>>'
      - 'パスワードは<<17 A-Za-z0-9>>です'
    passes:
      - 'CREATE USER app WITH PASSWORD ''devpass123'';'
      - 'IDENTIFIED BY ''new_password'''
      - 'mysql -u root -p shop_2024'
      - 'mysql -u root -p$MYSQL_PWD'
      - 'sshpass -p "$PASS" ssh web1'
      - 'Set requirepass before starting.'
      - 'Passwort: mindestens 12 Zeichen'
      - 'La contraseña es incorrecta.'
      - 'senha = input("Senha: ")'
      - 'パスワードは8文字以上です'
