# Kotlin on the JVM and Android. Patterns cannot follow a value, so none of these rules blocks.
languages: [kotlin]
rules:
  - id: kotlin_sql_injection
    cwe: 89
    severity: medium
    reason: an SQL query built from a value that is not escaped
    fix: Write placeholders in the query and bind the values.
    pattern: "(?i)(execute(Query|Update)?|prepareStatement|create(Native)?Query|rawQuery|execSQL|\\bexec|\
      queryFor\\w+|\\bquery|\\b(sql|query)\\w*(: String)? =)\\s*\\(?\\s*\"+\\s*(select|insert|update|delete|from)\\b\
      [^\"]*([=<>]\\s*'?|like\\s*'%?|[(,]\\s*')(\\$\\{?|\"\\s*\\+\\s*)(?-i:[a-z])"
    words: [exec, prepareStatement, createQuery, createNativeQuery, rawQuery, query, sql]
    hits:
      - 'db.rawQuery("SELECT * FROM users WHERE name = ''$name''", null)'
      - 'val sql = "DELETE FROM notes WHERE id = " + id'
    passes: ['db.rawQuery("SELECT * FROM $TABLE WHERE $column = ?", arrayOf(name))']
  - id: kotlin_command_injection
    cwe: 78
    severity: medium
    reason: a command line built from a value that is not checked
    fix: Use ProcessBuilder with a fixed program and each argument as a string of its own.
    pattern: "getRuntime\\(\\)\\s*\\.exec\\(\\s*(\"[^\"]*(\\$\\{?[a-z]|\"\\s*\\+\\s*[a-z])|[a-z]\\w*\\s*\\))|\
      (ProcessBuilder|arrayOf|listOf)\\(\\s*\"(/bin/)?(sh|bash|cmd|cmd\\.exe)\",\\s*\"[-/]c\",\\s*\
      ([a-z]|\"[^\"]*(\\$\\{?[a-z]|\"\\s*\\+))"
    words: [getRuntime, ProcessBuilder, 'arrayOf("', 'listOf("']
    hits: ['Runtime.getRuntime().exec("ping $host")', 'ProcessBuilder("sh", "-c", command).start()']
    passes: ['ProcessBuilder("ping", host).start()', 'Runtime.getRuntime().exec("uptime")']
  - id: kotlin_xss
    cwe: 79
    severity: medium
    reason: request data written into a page without escaping
    fix: Build the page with kotlinx.html or a template that escapes.
    pattern: 'respondText\(\s*"+[^"]*<[a-z][^"]*\$\{?[a-z]'
    words: [respondText]
    within: '(?s)([pP]arameters\[|receive).*Html'
    unless: '(?i)escape|encode'
    hits: ['val name = call.parameters["name"]; call.respondText("<b>$name</b>", ContentType.Text.Html)']
    passes: ['val name = call.parameters["name"]; call.respondText("Hello $name")']
  - id: kotlin_path_traversal
    cwe: 22
    severity: medium
    reason: a path made from request data or from the name of an archive's entry
    fix: Normalize the path and check that it starts with the base folder.
    pattern: '(\bFile|Paths\.get|resolve)\([^)\n]*([pP]arameters\[|getParameter\(|originalFile[nN]ame|[eE]ntry\.name)'
    words: [File(, Paths.get, resolve(]
    unless: 'startsWith\(|"\.\."|\)\.name\b'
    hits: ['val file = File("uploads", call.parameters["name"])', 'val out = File(dir, entry.name)']
    passes: ['val out = File(dir, entry.name).canonicalFile; require(out.startsWith(dir))']
  - id: kotlin_open_redirect
    cwe: 601
    severity: medium
    reason: a redirect to an address that comes from the request
    fix: Redirect only to addresses on a fixed list.
    pattern: '(respond|send)Redirect\(\s*[\w.]*([pP]arameters\[|getParameter\()'
    words: [respondRedirect, sendRedirect]
    hits: ['call.respondRedirect(call.parameters["next"]!!)']
    passes: ['call.respondRedirect("/items/" + call.parameters["id"])']
  - id: kotlin_deserialisation
    cwe: 502
    severity: medium
    reason: Java deserialisation with no filter on the classes
    fix: Use kotlinx.serialization, or allow only the expected classes with an ObjectInputFilter.
    pattern: '\b(ObjectInputStream|XMLDecoder)\('
    words: [ObjectInputStream, XMLDecoder]
    unless: 'InputFilter|resolveClass'
    hits: ['val value = ObjectInputStream(input).readObject()']
    passes: ['val stream = ObjectInputStream(input).apply { objectInputFilter = only }']
  - id: kotlin_xxe
    cwe: 611
    severity: medium
    reason: an XML parser that resolves external entities
    fix: Set the feature http://apache.org/xml/features/disallow-doctype-decl to true, or SUPPORT_DTD to false.
    pattern: '(DocumentBuilder|SAXParser|XMLInput)Factory\.new(Instance|Factory)\('
    words: [DocumentBuilderFactory, SAXParserFactory, XMLInputFactory]
    within: '\.(parse|createXML\w+)\('
    unless: 'disallow-doctype|external-general|ACCESS_EXTERNAL_|SUPPORT_DTD|EXTERNAL_ENTITIES|SECURE_PROCESSING'
    hits: ['val doc = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(input)']
    passes: ['val doc = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument()']
  - id: kotlin_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use SHA-256, or bcrypt, scrypt or Argon2 for passwords.
    pattern: 'MessageDigest\s*\.getInstance\(\s*"(?i:MD[245]|SHA-?1?)"|DigestUtils\.(md5|sha1)\w*\('
    words: [MessageDigest, DigestUtils]
    hits: ['val md = MessageDigest.getInstance("MD5")']
    passes: ['val md = MessageDigest.getInstance("SHA-256")']
  - id: kotlin_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher, mode or padding
    fix: Use AES/GCM/NoPadding, or RSA with OAEP padding.
    pattern: 'Cipher\.getInstance\(\s*"(?i:(DES|DESede|RC[24]|ARCFOUR|Blowfish|AES/ECB)["/]|AES"|RSA/\w+/NoPadding)'
    words: [Cipher.getInstance]
    hits: ['val cipher = Cipher.getInstance("AES/ECB/PKCS5Padding")']
    passes: ['val cipher = Cipher.getInstance("AES/GCM/NoPadding")']
  - id: kotlin_short_key
    cwe: 326
    severity: medium
    reason: an RSA or DSA key shorter than 2048 bits
    fix: Use at least 2048 bits.
    pattern: 'initialize\(\s*(512|768|1024)\b'
    words: [initialize(]
    within: 'KeyPairGenerator'
    hits: ['val gen = KeyPairGenerator.getInstance("RSA").apply { initialize(1024) }']
    passes: ['val gen = KeyPairGenerator.getInstance("RSA").apply { initialize(3072) }']
  - id: kotlin_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV that is the same for every message
    fix: Fill a new IV from SecureRandom for each message.
    pattern: '(IvParameterSpec\(|GCMParameterSpec\(\w+,)\s*("[^"$]+"|ByteArray\(\d+\)\s*\)|byteArrayOf\(\d)'
    words: [IvParameterSpec, GCMParameterSpec]
    hits: ['val spec = IvParameterSpec(ByteArray(16))']
    passes: ['val spec = IvParameterSpec(ByteArray(16).also(random::nextBytes))']
  - id: kotlin_weak_random
    cwe: 338
    severity: medium
    reason: a secret made from a predictable random number
    fix: Use java.security.SecureRandom.
    pattern: "(?i:token|password|otp|nonce|salt|secret|\
      sessionId)\\b(\\([^)\\n]*\\))?(: \\w+)?\\s*[={]\\s*[^\\n]*(\\bRandom(\\(\\))?\\.next|\\.random\\(\\))"
    words: [token, password, otp, nonce, salt, secret, sessionId]
    hits: ['val otp = Random.nextInt(100000, 999999)']
    passes: ['val otp = SecureRandom().nextInt(999999)', 'val roll = Random.nextInt(6)']
  - id: kotlin_hardcoded_secret
    cwe: 798
    severity: medium
    reason: a password or key that is written in the code
    fix: Read it from the environment, a secret manager or the Android Keystore.
    pattern: "(?i:password|secret|secret_?key|api_?key)(: String)?\\s*=\\s*\"[!#%-~]{6,}\"|\
      (SecretKeySpec|HMAC256)\\(\\s*\"[^\"$]+\""
    words: [password, secret, apikey, api_key, HMAC256]
    not_code: '(?i)"(your|<|[a-z_.-]*(password|secret|key|here)")'
    hits: ['const val API_KEY = "<<20 a-z0-9>>"']
    passes: ['const val KEY_PASSWORD = "user_password"', 'val password = System.getenv("DB_PASSWORD")']
  - id: kotlin_trust_all_certificates
    cwe: 295
    severity: medium
    reason: a TLS client that accepts every certificate or host
    fix: Keep the default trust manager and host name verifier.
    pattern: "checkServerTrusted\\([^)]*\\)\\s*(\\{\\s*\\}|= Unit)|\
      [hH]ostnameVerifier\\s*\\(?\\{[^}]*->\\s*true\\s*\\}|\
      onReceivedSslError\\([^)]*\\)\\s*\\{\\s*\\w+\\??\\.proceed\\("
    words: [checkServerTrusted, hostnameVerifier, onReceivedSslError]
    hits:
      - 'override fun checkServerTrusted(chain: Array<X509Certificate>, type: String) {}'
      - 'builder.hostnameVerifier { _, _ -> true }'
    passes: ['builder.hostnameVerifier { host, session -> standard.verify(host, session) }']
  - id: kotlin_old_tls
    cwe: 326
    severity: medium
    reason: an obsolete version of SSL or TLS
    fix: Use TLSv1.2 or TLSv1.3.
    pattern: 'SSLContext\.getInstance\("(SSL(v[23])?|TLSv1(\.1)?)"'
    words: [SSLContext]
    hits: ['val context = SSLContext.getInstance("TLSv1")']
    passes: ['val context = SSLContext.getInstance("TLSv1.3")']
  - id: kotlin_csrf_disabled
    cwe: 352
    severity: medium
    reason: CSRF protection switched off
    fix: Keep CSRF protection on wherever a browser signs in with cookies.
    pattern: 'csrf\s*(\(\)\s*\.|\{\s*(it\.)?)disable\('
    words: [csrf]
    unless: 'STATELESS'
    hits: ['http.csrf { it.disable() }']
    passes: ['http.csrf { it.csrfTokenRepository(repository) }']
  - id: kotlin_cors_any_origin
    cwe: 942
    severity: low
    reason: CORS that admits every origin
    fix: List the origins that may call the service, as with allowHost.
    pattern: '\banyHost\(\)|allowedOrigin(Pattern)?s(\(| = listOf\()"\*"'
    words: [anyHost, allowedOrigin]
    hits: ['install(CORS) { anyHost() }']
    passes: ['install(CORS) { allowHost("example.com") }']
  - id: kotlin_android_world_access
    cwe: 276
    severity: medium
    reason: a file that every app may read or change
    fix: Use MODE_PRIVATE, and share files through a FileProvider.
    pattern: 'MODE_WORLD_(READ|WRITE)ABLE'
    words: [MODE_WORLD_]
    hits: ['val prefs = getSharedPreferences("app", Context.MODE_WORLD_READABLE)']
    passes: ['val prefs = getSharedPreferences("app", Context.MODE_PRIVATE)']
  - id: kotlin_android_webview_files
    cwe: 200
    severity: medium
    reason: a WebView whose pages may read local files
    fix: Leave file access off and serve local content with WebViewAssetLoader.
    pattern: '[aA]llow(File|Universal)Access(FromFileURLs)?\s*[=(]\s*true'
    words: [allowFileAccess, allowUniversalAccess]
    hits: ['view.settings.allowUniversalAccessFromFileURLs = true']
    passes: ['view.settings.allowFileAccess = false']
