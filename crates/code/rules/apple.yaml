# Objective-C also has the rules of c.yaml.
languages: [swift, objc]
rules:
  - id: apple_sql_injection
    cwe: 89
    severity: medium
    languages: [swift]
    reason: an SQL query built from a value that is not escaped
    fix: Write ? in the query and bind the value.
    words: ['= "SELECT', '= "INSERT', '= "UPDATE', '= "DELETE', '("SELECT', '("INSERT', '("UPDATE', '("DELETE',
      ', "SELECT', ', "INSERT', ', "UPDATE', ', "DELETE', ': "SELECT', ': "INSERT', ': "UPDATE', ': "DELETE']
    pattern: '(?i)([=,:] |\()"(select|insert|update|delete)\b[^"\n]*\b(where|values|set)\b[^"\n]*''%?(\\\(|"\s*\+)'
    hits: ['let sql = "SELECT * FROM users WHERE name = ''\(name)''"']
    passes: ['let sql = "SELECT * FROM \(table) WHERE name = ?"']
  - id: apple_sql_injection
    cwe: 89
    severity: medium
    languages: [objc]
    reason: an SQL query built from a value that is not escaped
    fix: Write ? in the query and bind the value.
    words: [stringWithFormat, initWithFormat]
    pattern: '(?i)(string|init)WithFormat:\s*@"(select|insert|update|delete)\b[^\n]*(''|\\")%*%[@s]'
    hits: ['sql = [NSString stringWithFormat:@"SELECT * FROM users WHERE name = ''%@''", name];']
    passes: ['sql = [NSString stringWithFormat:@"SELECT * FROM %@ WHERE name = ?", table];']
  - id: apple_predicate_injection
    cwe: 943
    severity: medium
    reason: a predicate whose format is built from a value
    fix: Write %@ in the format and pass the value as an argument.
    words: [NSPredicate, predicateWithFormat]
    pattern: 'NSPredicate\(format:\s*"[^"\n]*(''\\\(|''"\s*\+)|predicateWithFormat:\s*\[NSString stringWithFormat'
    hits: ['let match = NSPredicate(format: "name == ''\(name)''")']
    passes: ['let match = NSPredicate(format: "name == %@", name)']
  - id: apple_shell_injection
    cwe: 78
    severity: medium
    reason: a shell command built from a value that is not quoted
    fix: Run the program itself and pass the value as one of its arguments.
    words: [arguments]
    pattern: '(?i)arguments\s*[=:]\s*@?\[\s*@?"-l?c",\s*([a-z\[]|"[^"\n]*(\\\(|"\s*\+))[^\]\n]*'
    within: '\b(ba|z)?sh"'
    hits: ["task.launchPath = \"/bin/sh\"\ntask.arguments = [\"-c\", \"ls \\(folder)\"]"]
    passes: ["task.launchPath = \"/bin/sh\"\ntask.arguments = [\"-c\", \"ls\"]"]
  - id: apple_script_injection
    cwe: 94
    severity: medium
    reason: a script built from a value that is not escaped
    fix: Pass the value as an argument with callAsyncJavaScript, or encode it as JSON.
    words: [evaluateJavaScript, evaluateScript]
    pattern: 'evaluate(Java)?Script(\("[^"\n]*''(\\\(|"\s*\+)|:\s*\[NSString stringWithFormat:\s*@"[^"\n]*''%@)[^\n]*'
    not_code: '(?i)escape|encode'
    hits: ['webView.evaluateJavaScript("greet(''\(name)'')")']
    passes: ['webView.evaluateJavaScript("document.title")']
  - id: apple_xss
    cwe: 79
    severity: medium
    reason: a page built from a value that is not escaped
    fix: Escape &, <, > and quotes in the value.
    words: [loadHTMLString]
    pattern: 'loadHTMLString(\("[^"\n]*<[^"\n]*(\\\(|"\s*\+)|:\s*\[NSString stringWithFormat:\s*@"[^"\n]*%@)[^\n]*'
    not_code: '(?i)escape|saniti'
    hits: ['webView.loadHTMLString("<p>\(comment)</p>", baseURL: nil)']
    passes: ['webView.loadHTMLString("<p>\(escaped(comment))</p>", baseURL: nil)']
  - id: apple_format_string
    cwe: 134
    severity: medium
    languages: [swift]
    reason: a format string that is not constant
    fix: Write NSLog("%@", text).
    words: [NSLog]
    pattern: '\bNSLog\(\s*[a-z][\w.]*\s*\)'
    hits: ['NSLog(message)']
    passes: ['NSLog("%@", message)']
  - id: apple_web_view_file_access
    cwe: 749
    severity: medium
    reason: a web view whose local pages may read other files and sites
    fix: Leave this off, and serve local content through a WKURLSchemeHandler.
    words: [setValue]
    pattern: 'setValue[(:]\s*(true|@YES),?\s*forKey:\s*@?"allow(File|Universal)AccessFromFileURLs"'
    hits: ['preferences.setValue(true, forKey: "allowFileAccessFromFileURLs")']
    passes: ['preferences.setValue(false, forKey: "allowFileAccessFromFileURLs")']
  - id: apple_unsafe_unarchiving
    cwe: 502
    severity: medium
    reason: an archive decoded into objects of any class
    fix: Call unarchivedObject(ofClass:from:) and keep secure coding on.
    words: [unarchiveObject, unarchiveTopLevelObject, requiresSecureCoding]
    pattern: 'unarchive(TopLevel)?Object(\(with|With(Data|File))|requiresSecureCoding\s*=\s*(false|NO)\b'
    hits: ['let saved = NSKeyedUnarchiver.unarchiveObject(with: data)']
    passes: ['let saved = try NSKeyedUnarchiver.unarchivedObject(ofClass: Note.self, from: data)']
  - id: apple_xxe
    cwe: 611
    severity: medium
    reason: an XML parser told to load external entities
    fix: Leave external entities off.
    words: [shouldResolveExternalEntities, nodeLoadExternalEntitiesAlways]
    pattern: '(?i)shouldResolveExternalEntities\s*[=:]\s*(true|YES)\b|nodeLoadExternalEntitiesAlways'
    hits: ['parser.shouldResolveExternalEntities = true']
    passes: ['parser.shouldResolveExternalEntities = false']
  - id: apple_weak_hash
    cwe: 328
    severity: medium
    languages: [swift]
    reason: a hash function with known collisions
    fix: Use SHA256, and a slow key derivation for passwords.
    words: [Insecure., CC_MD, CC_SHA1]
    pattern: '\b(Insecure\.(MD5|SHA1)\b|CC_(MD[245]|SHA1)(_Init)?\()'
    hits: ['let digest = Insecure.MD5.hash(data: data)']
    passes: ['let digest = SHA256.hash(data: data)']
  - id: apple_weak_cipher
    cwe: 327
    severity: medium
    reason: a cipher that is broken or too small
    fix: Use AES.GCM or ChaChaPoly from CryptoKit.
    words: [kCCAlgorithm]
    pattern: '\bkCCAlgorithm(3?DES|RC[24]|Blowfish|CAST)\b'
    hits: ['let algorithm = CCAlgorithm(kCCAlgorithmDES)']
    passes: ['let algorithm = CCAlgorithm(kCCAlgorithmAES)']
  - id: apple_ecb_mode
    cwe: 327
    severity: medium
    reason: ECB mode, which shows which blocks are equal
    fix: Use AES.GCM from CryptoKit.
    words: [kCCOptionECBMode, kCCModeECB, blockMode]
    pattern: '\b(kCCOptionECBMode|kCCModeECB|blockMode:\s*\.?ECB)\b'
    hits: ['let aes = try AES(key: key, blockMode: ECB())']
    passes: ['let aes = try AES(key: key, blockMode: GCM(iv: nonce))']
  - id: apple_small_key
    cwe: 326
    severity: medium
    reason: an RSA key of under 2048 bits
    fix: Ask for at least 2048 bits.
    words: [kSecAttrKeySizeInBits]
    pattern: 'kSecAttrKeySizeInBits( as String)?\s*(:|\]\s*=)\s*@?(512|768|1024)\b'
    hits: ['let attributes = [kSecAttrKeySizeInBits as String: 1024]']
    passes: ['let attributes = [kSecAttrKeySizeInBits as String: 3072]']
  - id: apple_hardcoded_key
    cwe: 321
    severity: medium
    languages: [swift]
    reason: an encryption key written in the code
    fix: Generate the key and keep it in the keychain.
    words: [SymmetricKey, 'AES(key']
    pattern: '\b(SymmetricKey\(data|AES\(key):\s*((Data|Array)\()?"[^"\\\n]+"'
    hits: ['let key = SymmetricKey(data: Data("<<32 a-z0-9>>".utf8))']
    passes: ['let key = SymmetricKey(size: .bits256)']
  - id: apple_hardcoded_credential
    cwe: 798
    severity: medium
    languages: [swift]
    reason: a password or key written in the code
    fix: Keep it in the keychain, or fetch it from your server.
    words: [password, secret, apiKey, accessToken]
    pattern: '(?i)(password|secret(Key)?|apiKey|accessToken)(: String)? = "[^\s"\\]{6,}"'
    not_code: '(?i)"(your|<|\$|xxx)|"[a-z_.-]*(password|secret|key|token)"'
    hits: ['let apiKey = "<<20 a-z0-9>>"']
    passes: ['let apiKey = "YOUR_API_KEY"', 'case password = "password"']
  - id: apple_weak_random
    cwe: 338
    severity: medium
    languages: [swift]
    reason: a predictable random number near a secret
    fix: Call SecRandomCopyBytes, or use SystemRandomNumberGenerator.
    words: [drand48, lrand48, GKMersenneTwister, GKLinearCongruential]
    pattern: '\b([dl]rand48|GK(MersenneTwister|LinearCongruential)RandomSource)\('
    within: '(?i)passw|secret|token|nonce|salt'
    hits: ['let token = String(drand48())']
    passes: ['let hue = drand48()']
  - id: apple_certificate_not_checked
    cwe: 295
    severity: medium
    reason: a server that is trusted without a check of its certificate
    fix: Call SecTrustEvaluateWithError first, or leave the challenge to the default handling.
    words: ['URLCredential(trust', credentialForTrust]
    pattern: 'URLCredential\(trust:|credentialForTrust:'
    unless: '(?i)evaluate|SecTrustGetCertificate|SecTrustCopy|pinn|valid'
    hits: ['done(.useCredential, URLCredential(trust: challenge.protectionSpace.serverTrust!))']
    passes: ['if SecTrustEvaluateWithError(trust, nil) { done(.useCredential, URLCredential(trust: trust)) }']
  - id: apple_certificate_not_checked
    cwe: 295
    severity: medium
    reason: a TLS connection that accepts any certificate
    fix: Keep the default checks, and pin your own authority if the certificate is private.
    words: [allowInvalidCertificates, validatesDomainName, DisabledTrustEvaluator, setAllowsAnyHTTPSCertificate]
    pattern: "(allowInvalidCertificates|setAllowsAnyHTTPSCertificate)\\s*[=:]\\s*(true|YES)\\b\
      |validatesDomainName\\s*=\\s*(false|NO)\\b|DisabledTrustEvaluator\\("
    hits: ['policy.allowInvalidCertificates = true']
    passes: ['policy.allowInvalidCertificates = false']
  - id: apple_old_tls
    cwe: 326
    severity: medium
    reason: a version of SSL or TLS that is no longer safe
    fix: Require TLS 1.2 or later.
    words: [tlsMinimumSupportedProtocol]
    pattern: '(?i)tlsMinimumSupportedProtocol(Version)?\s*=\s*[\w.]*(TLSv1[01]|tlsProtocol11?|sslProtocol[23])\b'
    hits: ['configuration.tlsMinimumSupportedProtocolVersion = .TLSv10']
    passes: ['configuration.tlsMinimumSupportedProtocolVersion = .TLSv12']
  - id: apple_secret_in_defaults
    cwe: 312
    severity: medium
    reason: a secret stored in the user defaults, which are not meant for secrets
    fix: Store it in the keychain.
    words: [Defaults]
    pattern: '(?i)defaults(\.standard)?[\]. ]+set\w*[(:][^\n]*forKey:\s*@?"\w*(password|secret|(auth|access)_?token)"'
    not_code: '[(:](true|false|nil|YES|NO)\b|setBool'
    hits: ['UserDefaults.standard.set(password, forKey: "password")']
    passes: ['UserDefaults.standard.set(true, forKey: "hasPassword")']
  - id: apple_unprotected_data
    cwe: 922
    severity: low
    reason: data that can be read while the device is locked
    fix: Use kSecAttrAccessibleWhenUnlocked, or complete file protection.
    words: [kSecAttrAccessibleAlways, FileProtection]
    pattern: 'kSecAttrAccessibleAlways|FileProtection(None|Type\.none)\b'
    hits: ['query[kSecAttrAccessible as String] = kSecAttrAccessibleAlways']
    passes: ['query[kSecAttrAccessible as String] = kSecAttrAccessibleWhenUnlocked']
  - id: apple_secret_in_log
    cwe: 532
    severity: low
    languages: [swift]
    reason: a password or key written to a log
    fix: Leave the secret out of the message.
    words: [NSLog, os_log]
    pattern: '\b(NSLog|os_log)\([^\n]*(\\\(|", )[\w.]*(?i:password|secret|apiKey|accessToken)\)'
    hits: ['NSLog("login with %@", password)']
    passes: ['NSLog("wrong password for %@", user)']
