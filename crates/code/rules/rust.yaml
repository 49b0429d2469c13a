languages: [rust]
flow:
  # The extractors of axum and Actix Web. A Path of numbers can do no harm.
  - is: request_parameter
    names: ['): Query<', '): Form<', '): Json<', 'web::Query<', 'web::Form<', 'web::Json<', 'extract::Query<',
      'Query<HashMap', ': Form<', ': Json<', 'Path<String', 'Path<(String', ': Multipart', 'TypedHeader<']
  - is: request
    names: [.match_info, .query_string, req.uri, req.headers, req.cookie, req.param, req.query, req.body_string,
      request.uri, HttpRequest.headers, HttpRequest.path, .query_string_parameters, .path_parameters]
  - is: input
    names: [env.args, env.args_os, io.stdin]
  - is: input
    into: 0
    names: [stdin.read_line, stdin.read_to_string, stdin.lock.read_line]
  - is: constant
    names: [Uuid.new_v4, Utc.now, env.temp_dir, env.current_dir, env.current_exe, env, concat, include_str]
  - is: sanitiser
    names: [.parse, .len, Uuid.parse_str, hex.encode, urlencoding.encode, utf8_percent_encode]
  - is: sanitiser
    for: [size]
    names: [.min, .clamp, .len]
  - is: sanitiser
    for: [path]
    names: [.file_name, .file_stem, .extension, .enclosed_name, .mangled_name]
  - is: sanitiser
    for: [html]
    names: [.encode_text, .encode_safe, .encode_minimal, .encode_double_quoted_attribute, encode_text]
  - is: check
    names: [.is_match, .contains_key, .all]
  - is: check
    for: [path]
    names: [.components, .strip_prefix]
  - is: check
    for: [path]
    text: '^\.\.'
    names: [.contains]
  - is: carrier
    names: [String.from, String.new, String.from_utf8, String.from_utf8_lossy, Path.new, PathBuf.from, Url.parse, Some,
      Ok, serde_json.from_str, serde_json.from_slice, vec]
  - is: formatter
    names: [format]
  - is: appender
    names: [.push_str, .push]
rules:
  - id: rust_sql_injection
    cwe: 89
    severity: high
    reason: &sql_reason an SQL query built from a value that is not escaped
    fix: Write placeholders in the query and bind the values.
    call: [.query, .query_as, .query_scalar, .raw_sql, sql_query, .sql_query, .execute, .execute_batch, .batch_execute,
      .prepare, .query_row, .query_one, .query_opt, .query_map, .query_drop, .query_first, .simple_query,
      Statement.from_string]
    context: sql
    blocks_from: input
    args:
      - at: [0, 1]
        from: variable
        built: true
        text: >-
          (?isx) \b(select|insert|update|delete|where|call|create|alter)\b .*
          ( ([=<>]|\blike|\bbetween)[[:space:]]*(\\?")?%?§ | '%?§
          | \bvalues[[:space:]]*\((§[[:space:]]*,|[^)]*,[[:space:]]*§) )
    hits:
      - |
        fn find(name: &str) { sqlx::query(&format!("SELECT * FROM users WHERE name = '{}'", name)); }
      - |
        let query = format!("DELETE FROM users WHERE name = '{name}'");
        conn.execute(&query, [])?;
    passes:
      - sqlx::query("SELECT * FROM users WHERE name = $1").bind(name);
      - conn.execute(&format!("DELETE FROM {table} WHERE id = ?1"), [id])?;
  - id: rust_shell_injection
    cwe: 78
    severity: high
    reason: &shell_reason a shell command built from a value that is not quoted
    fix: &shell_fix Run the program itself with Command::new, each value as its own arg.
    call: [.arg]
    context: shell
    blocks_from: input
    within: &shell '(?i)["/](sh|bash|zsh|dash|cmd|powershell|pwsh)(\.exe)?"'
    args:
      - {at: [receiver], code: '(?i)\.arg\("(-[el]?c|/c|-command)"\)\s*$'}
      - {at: [0], from: variable}
    hits: ['Command::new("sh").arg("-c").arg(format!("ping {}", host)).output();']
    passes: ['Command::new("ping").arg("-c").arg(count).output();', 'Command::new("sh").arg("-c").arg("ls").output();']
  - id: rust_shell_injection
    cwe: 78
    severity: high
    reason: *shell_reason
    fix: *shell_fix
    call: [.args]
    context: shell
    blocks_from: input
    within: *shell
    args:
      - {at: [0], from: variable, text: '(?i)^(-[el]?c|/c|-command) ', not_text: '\$[1@]'}
    hits: ['Command::new("cmd").args(["/C", &command]).status();']
    passes: ['Command::new("cmd").args(["/C", "dir"]).status();']
  - id: rust_chosen_program
    cwe: 78
    severity: high
    reason: a program whose name comes from outside
    fix: Choose the program from a fixed list.
    call: [Command.new, Exec.shell]
    context: shell
    unless: '(?i)(allow|whitelist)\w*\.(contains|iter)'
    args:
      - {at: [0], from: input}
    hits: ['async fn run(Query(q): Query<Job>) { Command::new(&q.program).output(); }']
    passes: ['async fn run(Query(q): Query<Job>) { Command::new("echo").arg(&q.text).output(); }']
  - id: rust_path_traversal
    cwe: 22
    severity: high
    reason: a file path that comes from a request
    fix: Canonicalize the path and check that it starts with your folder, or keep only its file_name.
    call: [File.open, File.create, fs.read, fs.read_to_string, fs.write, fs.read_dir, fs.remove_file, fs.remove_dir_all,
      fs.copy, fs.rename, NamedFile.open, NamedFile.open_async]
    context: path
    unless: 'starts_with|Component::'
    args:
      - {at: [0], from: request}
    hits: ['async fn get(Path(name): Path<String>) { fs::read_to_string(format!("files/{}", name)); }']
    passes: ['async fn get(Path(id): Path<u32>) { fs::read_to_string(format!("files/{}", id)); }']
  - id: rust_zip_slip
    cwe: 22
    severity: medium
    reason: an archive entry written to wherever its name points
    fix: Use enclosed_name for a zip entry, and unpack_in for a tar entry.
    call: [.join]
    code: '\.join\(&?\w+\.(name\(\)|path\(\)\?)'
    within: 'ZipArchive|by_index\(|Archive::new'
    unless: 'enclosed_name|starts_with|Component::|"\.\.'
    hits: ['let file = archive.by_index(i)?; File::create(folder.join(file.name()))?;']
    passes: ['let file = archive.by_index(i)?; File::create(folder.join(file.enclosed_name()?))?;']
  - id: rust_xss
    cwe: 79
    severity: high
    reason: request data written into a page without escaping
    fix: Render the page with a template engine that escapes, such as Askama.
    call: [Html, .Html, RawHtml, .RawHtml, reply.html, PreEscaped, .PreEscaped, .body]
    context: html
    args:
      - {at: [0], from: request, built: true, text: '<(!|/?[a-zA-Z])'}
    within: '(?i)html|PreEscaped|HttpResponse'
    hits: ['async fn hello(Query(q): Query<Who>) -> Html<String> { Html(format!("<h1>{}</h1>", q.name)) }']
    passes: ['async fn hello(Query(q): Query<Who>) -> String { format!("Hello {}", q.name) }']
  - id: rust_template_injection
    cwe: 1336
    severity: high
    reason: a template or script whose source comes from a request
    fix: Keep the source constant and pass the value as its data.
    call: [Tera.one_off, .render_str, .render_template, engine.eval, lua.load]
    context: code
    args:
      - {at: [0], from: request}
    hits: ['async fn show(Form(f): Form<Page>) { Tera::one_off(&f.source, &context, true); }']
    passes: ['async fn show(Form(f): Form<Page>) { Tera::one_off("{{ name }}", &f.context(), true); }']
  - id: rust_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Allow only known hosts, and refuse private and loopback addresses.
    call: [reqwest.get, blocking.get, ureq.get, ureq.post, Client.new.get, Client.new.post, TcpStream.connect]
    context: url
    unless: &host_checked
      'host_str|\.host\(\)|\.domain\(\)|is_private|is_loopback|(?i:allow|whitelist)\w*\.(contains|iter)'
    args:
      - {at: [0], from: request, text: '^(\w+://)?§[^§]*$'}
    hits: ['async fn fetch(Query(q): Query<Target>) { reqwest::get(&q.url).await; }']
    passes: ['async fn fetch(Query(q): Query<Target>) { reqwest::get(format!("https://example.com/{}", q.id)).await; }']
  - id: rust_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that the client chooses
    fix: Redirect only to paths of your own site or to hosts on a fixed list.
    call: [Redirect.to, Redirect.temporary, Redirect.permanent, Redirect.found]
    context: url
    unless: *host_checked
    args:
      - {at: [0], from: request, text: '^(https?://|/)?§$'}
    hits: ['async fn done(Query(q): Query<Next>) -> Redirect { Redirect::to(&q.next) }']
    passes: ['async fn done(Query(q): Query<Next>) -> Redirect { Redirect::to(&format!("/items/{}", q.id)) }']
  - id: rust_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Wrap the value in ldap3::ldap_escape.
    call: [ldap.search, ldap.streaming_search]
    context: ldap
    args:
      - {at: [2], from: variable, built: true, text: '=\*?§'}
    hits: ['ldap.search(base, Scope::Subtree, &format!("(uid={})", name), attributes);']
    passes: ['let name = ldap_escape(name); ldap.search(base, Scope::Subtree, &format!("(uid={})", name), attributes);']
  - id: rust_unbounded_allocation
    cwe: 789
    severity: medium
    reason: an allocation whose size the client chooses
    fix: Compare the size with a limit first.
    call: [Vec.with_capacity, String.with_capacity, .repeat, .reserve, .resize]
    context: size
    args:
      - {at: [0], from: request}
    hits: ['async fn fill(Query(q): Query<Size>) { let items = Vec::with_capacity(q.n); }']
    passes: ['async fn fill(Query(q): Query<Size>) { let items = Vec::with_capacity(q.n.min(1024)); }']
  - id: rust_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use SHA-256 or BLAKE3, or Argon2 for passwords.
    call: [Md5.new, Md5.digest, Md5.default, Md4.new, Md2.new, Sha1.new, Sha1.digest, Sha1.default, Sha1.from,
      md5.compute, md5.Context.new, MessageDigest.md5, MessageDigest.sha1]
    hits: ['let digest = md5::compute(data);', 'let mut hasher = Sha1::new();']
    passes: ['let mut hasher = Sha256::new();']
  - id: rust_fast_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use the argon2 or bcrypt crate.
    call: [Sha256.digest, Sha512.digest, Sha256.new.update, Sha512.new.update, blake3.hash]
    args:
      - {at: [0], code: '(?i)passw(or)?d'}
    hits: ['let hash = Sha256::digest(password.as_bytes());']
    passes: ['let hash = Sha256::digest(document);']
  - id: rust_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher, or a mode that shows patterns in the message
    fix: Use the aes-gcm or chacha20poly1305 crate.
    call: [Des.new, Des.new_from_slice, TdesEde3.new, Rc4.new, Rc2.new, Blowfish.new, Blowfish.new_from_slice,
      Cipher.des_cbc, Cipher.des_ecb, Cipher.des_ede3, Cipher.des_ede3_cbc, Cipher.rc4, Cipher.bf_cbc,
      Cipher.aes_128_ecb, Cipher.aes_256_ecb, .ecb_encryptor]
    hits: ['let cipher = Cipher::aes_128_ecb();']
    passes: ['let cipher = Cipher::aes_256_gcm();']
  - id: rust_fixed_nonce
    cwe: 323
    severity: medium
    reason: a nonce that is the same for every message
    fix: Make a new one for each message with generate_nonce.
    call: [Nonce.from_slice, XNonce.from_slice, Nonce.assume_unique_for_key]
    args:
      - {at: [0], code: '^[&*]?(b"|\[0(u8)?;)'}
    hits: ['let nonce = Nonce::from_slice(b"<<12 a-z>>");']
    passes: ['let nonce = Nonce::from_slice(&message[..12]);']
  - id: rust_small_key
    cwe: 326
    severity: medium
    reason: an RSA or DSA key of fewer than 2048 bits
    fix: Generate keys of 2048 bits or more.
    call: [Rsa.generate, Dsa.generate, RsaPrivateKey.new]
    args:
      - {below: 2048}
    hits: ['let key = RsaPrivateKey::new(&mut rng, 1024)?;']
    passes: ['let key = RsaPrivateKey::new(&mut rng, 3072)?;']
  - id: rust_weak_random
    cwe: 338
    severity: medium
    reason: a secret drawn from a predictable generator
    fix: Use OsRng or rand::rng.
    call: [.seed_from_u64, SmallRng.from_entropy, SmallRng.from_os_rng, fastrand.u8, fastrand.u32, fastrand.u64,
      fastrand.usize, fastrand.alphanumeric]
    within: '(?i)passw(or)?d|secret|nonce|salt|session_id|api_key|fn \w*(token|otp)\b'
    hits: ['fn new_token() -> u64 { fastrand::u64(..) }']
    passes: ['fn roll() -> u8 { fastrand::u8(1..7) }']
  - id: rust_tls_unverified
    cwe: 295
    severity: medium
    reason: &tls_reason a TLS connection that accepts any certificate
    fix: &tls_fix Leave the check on, and trust a private authority with add_root_certificate.
    call: [.danger_accept_invalid_certs, .danger_accept_invalid_hostnames, .dangerous_accept_invalid_certs, .set_verify]
    args:
      - {at: [0], code: '^true$|NONE$'}
    hits: ['let client = Client::builder().danger_accept_invalid_certs(true).build()?;']
    passes: ['builder.set_verify(SslVerifyMode::PEER);']
  - id: rust_tls_unverified
    cwe: 295
    severity: medium
    reason: *tls_reason
    fix: *tls_fix
    pattern: 'verify_server_cert\([^{]*\{\s*Ok\([\w:]*ServerCertVerified::assertion|ssl_verify_(peer|host)\(false'
    words: [verify_server_cert, ssl_verify_]
    hits: ['fn verify_server_cert(&self) -> Verdict { Ok(ServerCertVerified::assertion()) }']
    passes: ['easy.ssl_verify_peer(true)?;']
  - id: rust_old_tls
    cwe: 327
    severity: medium
    reason: a TLS version older than 1.2
    fix: Ask for TLS 1.2 or later.
    call: [.min_tls_version, .min_protocol_version, .set_min_proto_version]
    args:
      - {at: [0], code: '\b(TLS_1_[01]|Tlsv1[01]|Sslv3|SSL3|TLS1|TLS1_1)\b'}
    hits: ['builder.min_protocol_version(Some(Protocol::Tlsv10));']
    passes: ['builder.min_protocol_version(Some(Protocol::Tlsv12));']
  - id: rust_jwt_unverified
    cwe: 347
    severity: medium
    reason: a JSON Web Token whose signature is not checked
    fix: Decode it with a key and the default Validation.
    call: ['*insecure_disable_signature_validation', '*dangerous_insecure_decode', '*dangerous_unsafe_decode',
      dangerous.insecure_decode]
    hits: ['validation.insecure_disable_signature_validation();']
    passes: ['let data = decode::<Claims>(token, &key, &Validation::default())?;']
  - id: rust_hard_coded_credential
    cwe: 798
    severity: medium
    reason: &credential_reason a password or key written in the code
    fix: &credential_fix Read it from the environment or a secret store.
    assign: ['*password', '*passwd', '*secret', '*secret_key', '*api_key', '*jwt_key', '*signing_key',
      '*encryption_key', '*access_token', '*auth_token', '*api_token']
    compare: ['*password', '*api_key']
    value:
      literal: true
      code: '^(String::from\()?b?"'
      text: '^[^ ]{4,}$'
      not_text: '^[A-Z_]+$|^[Xx]-|^/|^[a-z_]+_token$|(?i:your|xxx|\*\*\*|[<{]|placeholder|redacted)'
    hits: ['let password = "<<12 a-z0-9>>";']
    passes: ['let password = env::var("DB_PASSWORD")?;']
  - id: rust_hard_coded_credential
    cwe: 798
    severity: medium
    reason: *credential_reason
    fix: *credential_fix
    call: [.connect, .establish, .with_uri_str]
    args:
      - {at: [0], text: '://\w+:[^@§/ <$]{3,}@|\bpassword=[^ §&<$]{3}', not_text: '(?i)your'}
    hits: ['let pool = PgPool::connect("postgres://app:<<12 a-z0-9>>@db/shop").await?;']
    passes: ['let pool = PgPool::connect(&url).await?;']
  - id: rust_hard_coded_key
    cwe: 321
    severity: medium
    reason: a cryptographic key written in the code
    fix: *credential_fix
    call: [.from_secret, .new_from_slice, Key.from_slice]
    args:
      - {at: [0], literal: true, text: '^[^§]{4}', list: false}
    hits: ['let key = EncodingKey::from_secret(b"<<20 a-z0-9>>");']
    passes: ['let key = EncodingKey::from_secret(secret.as_bytes());']
  - id: rust_secret_in_log
    cwe: 532
    severity: medium
    reason: a password or key written to a log
    fix: Leave the secret out of the message.
    pattern: '\w+!\("[^"]*(\{|",[\w\s.,&]*\b)(password|api_key|secret_key)[}:,)]'
    words: ['info!', 'debug!', 'warn!', 'error!', 'trace!']
    hits: ['info!("login {} with {}", name, password);']
    passes: ['info!("wrong password for {}", name);']
  - id: rust_wide_permissions
    cwe: 732
    severity: medium
    reason: a file or directory that every user may change
    fix: Set the mode to 0o600 for files and 0o750 for directories, or less.
    call: [.from_mode, .set_mode, .mode]
    code: '(_mode\(0o[0-7][0-7][2367]|\.mode\(0o777)\)$'
    hits: ['fs::set_permissions(path, Permissions::from_mode(0o777))?;']
    passes: ['fs::set_permissions(path, Permissions::from_mode(0o640))?;']
  - id: rust_predictable_temp_file
    cwe: 377
    severity: low
    reason: a file with a predictable name in a shared directory
    fix: Use the tempfile crate.
    call: [File.create, fs.write]
    args:
      - {at: [0], text: '^/(var/)?tmp/'}
    hits: ['let file = File::create("/tmp/report.txt")?;']
    passes: ['let file = tempfile::NamedTempFile::new()?;']
  - id: rust_predictable_temp_file
    cwe: 377
    severity: low
    reason: work done under predictable names in the temporary directory that all users share
    fix: Use the tempfile crate.
    call: [env.temp_dir, temp_dir]
    unless: '(?i)rand|uuid|nanoid|create_new|tempfile::|_in\(|println!\([^;]*temp_dir'
    hits: ['let path = std::env::temp_dir().join("report.txt");']
    passes: ['let path = env::temp_dir().join(Uuid::new_v4().to_string());', 'println!("{:?}", env::temp_dir());']
  # Whoever can link to the program from a folder of their own chooses this path.
  - id: rust_trusted_executable_path
    cwe: 807
    severity: low
    reason: files or programs found through current_exe, which the program's caller can influence
    fix: If the program has privileges that its caller lacks, use a fixed absolute path.
    pattern: '(env::|= )current_exe\(\)'
    words: ['env::current_exe', '= current_exe']
    within: '\.(parent|pop|ancestors|with_file_name|set_file_name)\(|Command::new\('
    hits: ['let plugins = env::current_exe()?.parent().unwrap().join("plugins");']
    passes: ['println!("usage: {:?} FILE", env::current_exe()?);']
  - id: rust_cookie_flags
    cwe: 614
    severity: low
    reason: a cookie without both Secure and HttpOnly
    fix: Set secure and http_only to true.
    call: [.secure, .http_only, .set_secure, .set_http_only, .cookie_secure, .cookie_http_only, .with_secure]
    within: '(?i)cookie|session'
    args:
      - {at: [0], text: '^false$'}
    hits: ['let cookie = Cookie::build("session", id).secure(false);']
    passes: ['let cookie = Cookie::build("session", id).secure(true);']
  - id: rust_open_cors
    cwe: 942
    severity: medium
    reason: a CORS policy that lets any site send credentials
    fix: Allow only the origins on a fixed list.
    call: [Cors.permissive, CorsLayer.very_permissive]
    hits: ['let app = App::new().wrap(Cors::permissive());']
    passes: ['let app = App::new().wrap(Cors::default().allowed_origin("https://example.com"));']
  - id: rust_transmute
    cwe: 704
    severity: low
    reason: a value read as another type with no check
    fix: Use from_ne_bytes, TryFrom or the bytemuck crate.
    call: [transmute, .transmute, transmute_copy, .transmute_copy, .transmute_mut]
    # Generated bindings, which are full of these, write the whole path from core.
    not_code: '^(::)?core::mem::'
    # An unsafe function has handed the duty to its caller.
    unless: 'assert|size_of|\bunsafe (extern \S+ )?fn'
    hits: ['let colour: Colour = unsafe { std::mem::transmute(byte) };']
    passes: ['let number = f32::from_bits(bits);']
  - id: rust_uninitialised_memory
    cwe: 908
    severity: low
    reason: memory used as a value before anything is written to it
    fix: Start from zeros or Default, or write through MaybeUninit before assume_init.
    call: [mem.uninitialized, .assume_init]
    code: 'uninitialized|uninit\(\)\s*\.assume_init\(\)$'
    unless: '\[(mem::)?MaybeUninit<'
    hits: ['let buffer: [u8; 64] = unsafe { MaybeUninit::uninit().assume_init() };']
    passes: ['let mut n = MaybeUninit::uninit(); n.write(1); let n = unsafe { n.assume_init() };']
  - id: rust_unchecked_length
    cwe: 908
    severity: low
    reason: a vector made longer without filling it
    fix: Use resize, or fill spare_capacity_mut before set_len.
    call: [.set_len]
    within: '\bunsafe\b[\s\S]*set_len'
    unless: 'assert|spare_capacity|ptr::|_ptr\(|\.capacity\(\)'
    args:
      - {at: [0], not_code: '^0$| - '}
    hits: ['let mut buffer = Vec::with_capacity(n); unsafe { buffer.set_len(n) };']
    passes: ['file.set_len(size)?;']
  - id: rust_unchecked_access
    cwe: 119
    severity: low
    reason: memory reached at an offset with no bound in sight
    fix: Index a slice, or compare the offset with the length first.
    call: [.get_unchecked, .get_unchecked_mut, as_ptr.add, as_ptr.offset, as_mut_ptr.add, as_mut_ptr.offset, ptr.add,
      ptr.offset]
    context: size
    unless: 'assert|\blen\b| <=? | >=? |\bunsafe (extern "C" )?fn|\bfor \w+ in '
    within: '\bunsafe\b'
    args:
      - {at: [0], from: parameter}
    hits: ['fn at(items: &[u8], i: usize) -> u8 { unsafe { *items.get_unchecked(i) } }']
    passes: ['fn at(items: &[u8], i: usize) -> u8 { assert!(i < items.len()); unsafe { *items.get_unchecked(i) } }']
  - id: rust_unchecked_pointer
    cwe: 822
    severity: low
    reason: a safe public function that trusts the raw pointer it is given
    fix: Take a reference or a slice, or mark the function unsafe and say what the pointer must be.
    pattern: '\bpub fn \w+(<[^>(]*>)?\([^(){};]*: \*(const|mut) [^{};]*\{[^{}]*\bunsafe\s*\{'
    words: ['pub fn ']
    hits: ['pub fn first(items: *const u8) -> u8 { unsafe { *items } }']
    passes: ['pub unsafe fn first(items: *const u8) -> u8 { unsafe { *items } }']
  - id: rust_unchecked_pointer
    cwe: 476
    severity: medium
    reason: a null pointer that is dereferenced
    fix: Use mem::offset_of for a field's offset.
    pattern: '&\(\*\(?[:\w]*ptr::null(_mut)?(::<\w+>)?\(\)'
    words: ['&(*']
    hits: ['let offset = unsafe { &(*ptr::null::<Row>()).name as *const _ as usize };']
    passes: ['let name = unsafe { &(*row).name };']
  - id: rust_null_c_string
    cwe: 476
    severity: low
    reason: a string from C that is read without a test for null
    fix: Test the pointer with is_null before calling CStr::from_ptr.
    call: [CStr.from_ptr]
    args:
      - {at: [0], code: '^[\w:]+\(', not_code: 'as_(mut_)?ptr'}
    unless: '(?i)null'
    hits: ['let home = unsafe { CStr::from_ptr(libc::getenv(name)) };']
    passes: ['let text = unsafe { CStr::from_ptr(buffer.as_ptr()) };']
  - id: rust_static_mut
    cwe: 362
    severity: low
    reason: a global that any thread can change with no lock
    fix: Use an atomic, a Mutex or a OnceLock.
    pattern: '\bstatic mut \w+\s*:[^=\n]*='
    words: ['static mut ']
    unless: '\bOnce\b|call_once'
    hits: ['static mut COUNT: u32 = 0;']
    passes: ['static COUNT: AtomicU32 = AtomicU32::new(0);', 'extern "C" { static mut environ: *const *const u8; }']
  - id: rust_unchecked_text
    cwe: 20
    severity: low
    reason: bytes from outside taken as UTF-8 with no check
    fix: Use from_utf8 or from_utf8_lossy.
    call: [.from_utf8_unchecked]
    within: '\.read(_exact|_to_end)?\(|fs::read|recv|stdin|from_raw_parts|CStr::'
    hits: ['stream.read_to_end(&mut bytes)?; let text = unsafe { String::from_utf8_unchecked(bytes) };']
    passes: ['stream.read_to_end(&mut bytes)?; let text = String::from_utf8(bytes)?;']
  - id: rust_unbounded_c_string
    cwe: 120
    severity: medium
    reason: a C function that writes without knowing the buffer's size
    fix: Use copy_from_slice or format!.
    call: [libc.strcpy, libc.strcat, libc.sprintf, libc.gets]
    hits: ['unsafe { libc::strcpy(buffer.as_mut_ptr(), name.as_ptr()) };']
    passes: ['unsafe { libc::strlen(name.as_ptr()) };']
