# XML: Android manifests, web.config, web.xml, property lists, MyBatis mappers and build files.
languages: [xml]
rules:
  - id: xml_external_entity
    cwe: 611
    severity: medium
    reason: an entity that reads a local file or fetches an address
    fix: Remove the entity and write its content in the document.
    pattern: '<!ENTITY\s+(%\s+)?[\w.-]+\s+SYSTEM\s+["''](\w+:|/)[^"'']*'
    words: ['<!ENTITY']
    hits: ['<!DOCTYPE a [<!ENTITY notes SYSTEM "file:///srv/notes.txt">]>']
    passes: ['<!DOCTYPE a [<!ENTITY company "Example Ltd">]>']
  - id: xml_entity_expansion
    cwe: 776
    severity: medium
    reason: an entity that multiplies other entities
    fix: Remove the nested entities.
    pattern: '<!ENTITY\s+\w+\s+["''](&\w+;){4,}'
    words: ['<!ENTITY']
    hits: ['<!DOCTYPE a [<!ENTITY b "x"><!ENTITY c "&b;&b;&b;&b;">]>']
    passes: ['<!DOCTYPE a [<!ENTITY footer "&company; &year;">]>']
  - id: xml_mybatis_injection
    cwe: 89
    severity: medium
    reason: a value pasted into an SQL statement with ${}
    fix: 'Write #{name}, which binds the value as a parameter.'
    pattern: '(?i)(=\s*''?|like\s+''%?|\bin\s*\(\s*)\$\{[\w.]+\}'
    words: ['=${', '= ${', "='${", "= '${", "like '", 'in (${']
    within: '<(select|update|delete|insert)\s+id='
    hits: ['<select id="find">SELECT * FROM users WHERE name = ''${name}''</select>']
    passes: ['<select id="find">SELECT * FROM ${table} WHERE name = #{name}</select>']
  - id: xml_android_debuggable
    cwe: 489
    severity: medium
    reason: an app that can be debugged in every build
    fix: Remove android:debuggable and let the build type set it.
    pattern: 'android:debuggable\s*=\s*"true"'
    words: ['android:debuggable']
    hits: ['<application android:debuggable="true" />']
    passes: ['<application android:debuggable="false" />']
  - id: xml_android_cleartext
    cwe: 319
    severity: medium
    reason: an app that allows plain HTTP to every host
    fix: Use HTTPS, and list any exception in a domain-config.
    pattern: 'usesCleartextTraffic\s*=\s*"true"|<base-config[^>]*cleartextTrafficPermitted\s*=\s*"true"'
    words: [usesCleartextTraffic, '<base-config']
    hits: ['<application android:usesCleartextTraffic="true" />', '<base-config cleartextTrafficPermitted="true" />']
    passes: ['<base-config cleartextTrafficPermitted="false" />']
  - id: xml_android_user_certificates
    cwe: 295
    severity: low
    reason: an app that trusts certificates added by the device's user
    fix: Trust them only inside debug-overrides.
    pattern: '<certificates\s+src="user"'
    words: ['<certificates']
    unless: '<debug-overrides'
    hits: ['<base-config><trust-anchors><certificates src="user" /></trust-anchors></base-config>']
    passes: ['<debug-overrides><trust-anchors><certificates src="user" /></trust-anchors></debug-overrides>']
  - id: xml_android_exported_provider
    cwe: 926
    severity: medium
    reason: a content provider that every app may use
    fix: Set android:exported to false, or require a permission.
    pattern: '<provider\s[^>]*android:exported\s*=\s*"true"[^>]*'
    words: ['<provider']
    not_code: 'android:(p|readP|writeP)ermission'
    hits: ['<provider android:name=".Notes" android:exported="true" />']
    passes: ['<provider android:name=".Notes" android:exported="true" android:permission="app.READ" />']
  - id: xml_ios_arbitrary_loads
    cwe: 319
    severity: medium
    reason: App Transport Security switched off
    fix: Use HTTPS, and list any exception under NSExceptionDomains.
    pattern: 'NSAllowsArbitraryLoads</key>\s*<true'
    words: [NSAllowsArbitraryLoads]
    hits: ['<key>NSAllowsArbitraryLoads</key><true/>']
    passes: ['<key>NSAllowsArbitraryLoads</key><false/>']
  - id: xml_old_tls
    cwe: 326
    severity: medium
    reason: an obsolete version of SSL or TLS
    fix: Allow only TLS 1.2 and later.
    pattern: "MinimumTLSVersion</key>\\s*<string>TLSv1\\.[01]|(sslEnabledProtocols|protocols)=\"[^\"-]*(SSLv3|\
      TLSv1(\\.1)?[\",+])"
    words: [MinimumTLSVersion, sslEnabledProtocols, 'protocols="']
    hits: ['<key>NSExceptionMinimumTLSVersion</key><string>TLSv1.0</string>']
    passes: ['<Connector sslEnabledProtocols="TLSv1.2,TLSv1.3" />']
  - id: xml_aspnet_debug
    cwe: 11
    severity: low
    reason: an ASP.NET application with debugging or tracing switched on
    fix: Set debug and trace to false in production.
    pattern: '<compilation\s[^>]*debug="true"|<trace\s[^>]*enabled="true"'
    words: ['<compilation', '<trace']
    hits: ['<compilation debug="true" />']
    passes: ['<compilation debug="false" />']
  - id: xml_aspnet_error_details
    cwe: 209
    severity: medium
    reason: error details shown to every client
    fix: Set customErrors to RemoteOnly and httpErrors to DetailedLocalOnly.
    pattern: "<customErrors\\s[^>]*mode=\"Off\"|<httpErrors\\s[^>]*errorMode=\"Detailed\"|\
      includeExceptionDetailInFaults=\"[tT]rue\""
    words: ['<customErrors', '<httpErrors', includeExceptionDetailInFaults]
    hits: ['<customErrors mode="Off" />']
    passes: ['<httpErrors errorMode="DetailedLocalOnly" />']
  - id: xml_aspnet_validation_disabled
    cwe: 554
    severity: medium
    reason: a check of requests or view state switched off
    fix: Remove the setting, so that the check stays on.
    pattern: '(validateRequest|enableViewStateMac|enableEventValidation|enableHeaderChecking)="[fF]alse"'
    words: [validateRequest, enableViewStateMac, enableEventValidation, enableHeaderChecking]
    hits: ['<pages validateRequest="false" />']
    passes: ['<pages validateRequest="true" />']
  - id: xml_cookie_flags
    cwe: 614
    severity: low
    reason: a session cookie without its Secure or HttpOnly flag
    fix: Set both flags to true.
    pattern: '(requireSSL|httpOnlyCookies|useHttpOnly)="false"|<(http-only|secure)>\s*false'
    words: [requireSSL, httpOnlyCookies, useHttpOnly, '<http-only>', '<secure>']
    within: '(?i)cookie|<forms|<Context'
    hits: ['<httpCookies requireSSL="false" />', '<cookie-config><http-only>false</http-only></cookie-config>']
    passes: ['<cookie-config><secure>true</secure></cookie-config>']
  - id: xml_session_in_url
    cwe: 598
    severity: low
    reason: a session id that is carried in addresses
    fix: Track sessions with cookies only.
    pattern: '<tracking-mode>\s*URL|cookieless="(true|UseUri)"'
    words: ['<tracking-mode>', cookieless]
    hits: ['<session-config><tracking-mode>URL</tracking-mode></session-config>']
    passes: ['<session-config><tracking-mode>COOKIE</tracking-mode></session-config>']
  - id: xml_directory_listing
    cwe: 548
    severity: low
    reason: a server that lists the files in its folders
    fix: Switch directory listings off.
    pattern: '<directoryBrowse\s+enabled="true"|<param-name>(listings|dirAllowed)</param-name>\s*<param-value>true'
    words: ['<directoryBrowse', '<param-name>']
    hits: ['<param-name>listings</param-name><param-value>true</param-value>']
    passes: ['<directoryBrowse enabled="false" />']
  - id: xml_csrf_disabled
    cwe: 352
    severity: medium
    reason: CSRF protection switched off
    fix: Keep CSRF protection on wherever a browser signs in with cookies.
    pattern: 'csrf\s+disabled="true"'
    words: [csrf]
    unless: 'create-session="stateless"'
    hits: ['<http><csrf disabled="true" /></http>']
    passes: ['<http><csrf /></http>']
  - id: xml_any_origin
    cwe: 942
    severity: low
    reason: a policy that admits every origin
    fix: List the origins that may call the service.
    pattern: "<allow-access-from\\s+domain=\"\\*\"|Access-Control-Allow-Origin\"\\s+value=\"\\*\"|\
      cors\\.allowed\\.origins</param-name>\\s*<param-value>\\*<"
    words: ['<allow-access-from', Access-Control-Allow-Origin, cors.allowed.origins]
    hits: ['<add name="Access-Control-Allow-Origin" value="*" />']
    passes: ['<allow-access-from domain="*.example.com" />']
  - id: xml_hardcoded_password
    cwe: 798
    severity: medium
    reason: a password that is written in a configuration file
    fix: Refer to an environment variable or a secret store.
    pattern: "connectionString=\"[^\"]*(?i:password|pwd)=[^;\"]+|password\"\\s+value=\"[^\"]+|<password>[^<]+|\
      password\">[^<]+</property"
    words: [connectionString, 'password"', '<password>']
    not_code: '(?i)(password=|pwd=|value="|>)\s*([$#%{@*\[]|your|\.\.\.|ENC\(|$)'
    within: '<(add|property|server)\b'
    hits: ['<property name="password" value="<<12 a-z0-9>>" />']
    passes: ['<property name="password" value="${db.password}" />']
  - id: xml_cleartext_repository
    cwe: 494
    severity: medium
    reason: dependencies fetched over plain HTTP
    fix: Use the repository's https address.
    pattern: '<(repository|pluginRepository|mirror)>(\s*<\w+>[^<]*</\w+>)*\s*<url>http://[^<]+'
    words: ['<repository>', '<pluginRepository>', '<mirror>']
    not_code: 'http://(localhost|127\.)'
    hits: ['<repository><id>a</id><url>http://repo.example.com/maven</url></repository>']
    passes: ['<repository><id>a</id><url>https://repo.example.com/maven</url></repository>']
