languages: [c, cpp, objc]
flow:
  - is: request
    names: [MHD_lookup_connection_value, evhttp_find_header, evhttp_request_get_uri, evhttp_uri_get_query,
      evhttp_uri_get_path, FCGX_GetParam, websGetVar, mg_get_header, mg_http_get_header, onion_request_get_query,
      onion_request_get_post, soup_message_headers_get_one, .get_param_value, req.get_header_value, .url_params,
      req.body, req.matches, req.path_params, req.target, req.getParameter, req.getHeader, req.getJsonObject,
      request.getParameter, request.getURI, request.getQueryParameter, request.relative_uri, request.extract_json,
      server.arg]
  - {is: request, into: 1, names: [recv, recvfrom, SSL_read, gnutls_record_recv, mbedtls_ssl_read, cgiFormString]}
  - {is: request, into: 2, names: [mg_http_get_var]}
  - {is: request, into: 3, names: [mg_get_var]}
  - {is: input, names: [argv, optarg, getenv, secure_getenv, _wgetenv, g_getenv, cin, wcin, readline]}
  - {is: input, into: 0, names: [getline, gets, gets_s, fgets, fgetws, fread, cin.getline]}
  - {is: input, into: 1, names: [scanf, scanf_s, wscanf, read, pread]}
  - {is: input, into: 2, names: [fscanf, fscanf_s]}
  - {is: input, into: 1, names: [getline]}
  # The length of what is already in memory is no larger than memory.
  - {is: constant, names: [strlen, strnlen, wcslen, strcspn, strspn, offsetof, getpid, sysconf, argv.0]}
  - is: carrier
    names: &numbers [atoi, atol, atoll, atof, strtol, strtoul, strtoll, strtoull, strtod, stoi, stol, stoul, stoll,
      stoull, stod, ntohl, ntohs, be32toh, le32toh, be64toh, le64toh, to_string]
  - {is: sanitiser, names: *numbers}
  - is: carrier
    names: [strdup, strndup, _strdup, wcsdup, xstrdup, g_strdup, g_strconcat, g_build_filename, strtok, strtok_r,
      strsep, strchr, strrchr, strstr, move, wstring, string_view, filesystem.path, fs.path, fs.absolute, QString,
      QString.fromStdString, QString.fromUtf8, json.parse, static_cast, reinterpret_cast, const_cast, cJSON_Parse,
      cJSON_GetObjectItem]
  - {is: formatter, names: [format, fmt.format, absl.StrFormat, g_strdup_printf]}
  - is: formatter
    names: &printers [sprintf, snprintf, _snprintf, sprintf_s, swprintf, wsprintf, asprintf, g_snprintf]
  - {is: writer, names: *printers}
  - is: writer
    names: [strcpy, strncpy, strlcpy, strcat, strncat, strlcat, wcscpy, wcsncpy, wcscat, wcsncat, memcpy, memmove]
  - {is: appender, names: [.append, .push_back]}
  - {is: sanitiser, for: [size], names: [min, MIN, min_t, clamp, CLAMP, FFMIN]}
  - {is: sanitiser, for: [path], names: [.filename, PathFindFileName]}
  - {is: sanitiser, for: [sql], names: ['PQescape*', .esc]}
  - {is: sanitiser, for: [html, xml], names: [xmlEncodeSpecialChars, xmlEncodeEntitiesReentrant, '*html*encode*']}
  - {is: check, for: [size], names: ['*overflow*', '*bounds*']}
  - {is: check, names: [strspn, strpbrk, isalnum, isalpha, isdigit, regexec, regex_match, all_of, inet_pton,
      .find_first_of, .find_first_not_of]}
  - {is: check, for: [path, url], names: [realpath, canonical, weakly_canonical, fs.canonical, fs.weakly_canonical,
      filesystem.canonical, filesystem.weakly_canonical]}
  - {is: check, for: [path], text: '\.\.', names: [strstr, .find, .contains]}
  - {is: request, text: '^(QUERY_STRING|PATH_INFO|HTTP_)', names: [getenv]}
rules:
  # Strings and buffers
  - id: c_gets
    cwe: 242
    severity: high
    reason: a read that cannot be limited to the size of its buffer
    fix: Call fgets(buffer, sizeof buffer, stdin).
    call: [gets, _getws, _getts]
    args: [{at: [0]}, {at: [1], missing: true}]
    hits: ['char line[80]; gets(line);']
    passes: ['char line[80]; fgets(line, sizeof line, stdin);', 'char *gets(char *s);']
  - id: c_unbounded_copy
    cwe: 120
    severity: medium
    reason: a string copied with no regard to the size of its destination
    fix: Copy with snprintf(to, size, "%s", from) or strlcpy, and handle truncation.
    call: [strcpy, .strcpy, stpcpy, wcscpy, _tcscpy, _mbscpy, lstrcpy, lstrcpyA, lstrcpyW, StrCpy]
    context: size
    args:
      - &unsized {at: [0], not_defined: '(?i:alloc)\w*\s*\(\s*[^\d\s]|\bnew\b[^\[]*\[[^\]]*[a-z]|\[[^\]]*len'}
      - {at: [1], from: variable, not_code: '^_\("'}
    # A length is tested, or something is allocated by one. A shift, or a test for emptiness, sets no limit.
    unless: &measured >-
      (?x) \b(if|assert)\s*\([^;{]*
      ( (?i:len|size|length)\w*\b[^;{&|]*[^-;{&|<>][<>]=?\s*[^\s=0<>]
      | [^-][<>][^;{&|]*(len|sizeof|size\(|length) | sizeof | (strn?len|wcslen)\s*\([^;{&|]*==\s*[^\s0] )
      | (?i:alloc|memory|\bnew\b)[^;]*(len|length)\b | len\s*\([^}]*alloc
      | =\s*strn?len\s*\([^{}]*\bif\s*\([^;{]*[^-][<>]
    hits:
      - 'void greet(const char *name) { char copy[32]; strcpy(copy, name); }'
      - 'void greet(const char *name) { char copy[32]; if (strlen(title) > 0) strcpy(copy, name); }'
    passes:
      - 'char word[8]; strcpy(word, "yes");'
      - 'void f(const char *s) { char b[32]; if (strlen(s) < sizeof b) strcpy(b, s); }'
      - 'char *p = malloc(strlen(s) + 1); if (p) strcpy(p, s);'
  # A later token is as long as the line that it is cut from, although no argument shows that.
  - id: c_unbounded_copy
    cwe: 120
    severity: medium
    reason: a string copied with no regard to the size of its destination
    fix: Copy with snprintf(to, size, "%s", from) or strlcpy, and handle truncation.
    call: [strcpy]
    args: [*unsized, {at: [1], defined: '=\s*strtok(_r)?\s*\('}]
    unless: *measured
    hits: ['char name[16]; char *word = strtok(NULL, " "); strcpy(name, word);']
    passes: ['char name[16]; char *word = strtok(NULL, " "); if (strlen(word) < 16) strcpy(name, word);']
  - id: c_unbounded_append
    cwe: 120
    severity: medium
    reason: a string appended with no regard to the room that is left
    fix: Build the string with snprintf or strlcat, given the size of the destination.
    call: [strcat, .strcat, wcscat, _tcscat, _mbscat, lstrcat, lstrcatA, lstrcatW, StrCat]
    except: [absl.StrCat]
    context: size
    args: [*unsized, {at: [1], from: variable}, {at: [2], missing: true}, {at: [0], not_code: '^"'}]
    unless: *measured
    hits: ['char path[64] = "/srv/"; strcat(path, name);']
    passes: ['char path[64] = "/srv/"; strcat(path, "index");']
  # Even short pieces fill a buffer when a loop appends them.
  - id: c_unbounded_append
    cwe: 120
    severity: low
    reason: a string that grows in a loop with no regard to the room that is left
    fix: Keep count of the length, and append with snprintf or strlcat.
    call: [strcat]
    args: [*unsized]
    within: '\b(for|while)\s*\([^{}]*\)\s*\{[^{}]*\bstrcat\s*\('
    unless: *measured
    hits: ['char line[64] = ""; for (i = 0; i < n; i++) { strcat(line, ", "); }']
    passes: ['char line[64] = ""; for (i = 0; i < n; i++) { if (strlen(line) < 60) strcat(line, ", "); }']
  - id: c_unbounded_format
    cwe: 120
    severity: medium
    reason: a string of any length formatted into a buffer
    fix: Call snprintf with the size of the buffer.
    call: [sprintf, wsprintf, wsprintfA, wsprintfW, _stprintf]
    context: size
    args: [*unsized, {at: [1], text: '%-?[\d*]*l?s'}, {at: [2+], from: variable}]
    unless: *measured
    hits: ['char line[64]; sprintf(line, "Hello %s", name);']
    passes: ['char line[64]; sprintf(line, "%d: %.20s", n, name);', 'snprintf(line, sizeof line, "Hi %s", name);']
  - id: c_unbounded_format
    cwe: 120
    severity: medium
    reason: a string of any length formatted into a buffer
    fix: Call vsnprintf with the size of the buffer.
    call: [vsprintf, wvsprintf, _vstprintf]
    args: [*unsized]
    unless: vsnprintf
    hits: ['char line[256]; vsprintf(line, format, args);']
    passes: ['char line[256]; vsnprintf(line, sizeof line, format, args);']
  - id: c_number_overflows_buffer
    cwe: 787
    severity: medium
    reason: a number formatted into a buffer that is too small for its largest value
    fix: Make the buffer large enough for any value, and call snprintf.
    call: [sprintf]
    context: size
    args:
      - {at: [0], defined: '^\w+\s*\[\s*(\d|10)\s*\]'}
      - {at: [1], text: '%\d*(l*[dui]|(\.\d+)?l?f)'}
      - {at: [2+], from: variable}
    hits: ['void f(int n) { char digits[4]; sprintf(digits, "%d", n); }']
    passes: ['void f(int n) { char digits[12]; sprintf(digits, "%d", n); }']
  - id: c_number_overflows_buffer
    cwe: 787
    severity: low
    reason: a floating-point number, which can take over 300 characters, formatted with no limit
    fix: Call snprintf with the size of the buffer.
    call: [sprintf]
    context: size
    args:
      - {at: [0], defined: '^\w+\s*\[\s*(\d\d?|[12]\d\d)\s*\]'}
      - {at: [1], text: '%[\d.#]*l?f'}
      - {at: [2+], from: variable}
    hits: ['void f(double x) { char digits[32]; sprintf(digits, "%.2f", x); }']
    passes: ['void f(double x) { char digits[32]; sprintf(digits, "%g", x); }']
  - id: c_format_into_unknown_size
    cwe: 676
    severity: low
    reason: values formatted with no limit into a buffer whose size is not known here
    fix: Pass the buffer's size along with it, and call snprintf.
    call: [sprintf]
    context: size
    args:
      - {at: [0], not_defined: '\[\s*[^\]\s]|alloc|\bnew\b'}
      - {at: [1], text: '%[\d.#]*l*[difuxXo]', not_text: '%-?[\d*]*l?s'}
      - {at: [2+], code: '[a-z]'}
    unless: *measured
    hits: ['void label(char *out, int n) { sprintf(out, "item %d", n); }']
    passes: ['void label(int n) { char out[32]; sprintf(out, "item %d", n); }']
  - id: c_unbounded_scan
    cwe: 120
    severity: medium
    reason: a word of any length read into a buffer
    fix: Give the conversion a width that is one less than the buffer's size, as in %31s.
    call: [scanf, wscanf, vscanf, _tscanf]
    args: [{at: [0], text: &no_width '(^|[^%])%l?[s\[]'}]
    hits: ['char name[32]; scanf("%s", name);']
    passes: ['char name[32]; scanf("%31s", name);']
  - id: c_unbounded_scan
    cwe: 120
    severity: medium
    reason: a word of any length read into a buffer
    fix: Give the conversion a width that is one less than the buffer's size, as in %31s.
    call: [fscanf, sscanf, fwscanf, swscanf, vfscanf, vsscanf]
    args: [{at: [1], text: *no_width}, {at: [0], literal: false}]
    hits: ['fscanf(file, "%d %[^,]", &id, name);']
    passes: ['sscanf(line, "%*s %d", &id);']
  - id: c_copy_bounded_by_source
    cwe: 806
    severity: medium
    reason: a copy into a fixed buffer that is limited by the length of its source
    fix: Limit the copy by the size of the destination.
    call: &copies [memcpy, memmove, strncpy, strncat, wcsncpy, wcsncat, wmemcpy, CopyMemory]
    context: size
    args:
      - &array {at: [0], defined: '^\w+\s*\[[\dA-Z_ +*-]+\]'}
      - {at: [1], from: variable}
      - {at: [2], code: '^(strlen|wcslen)\b|^\w+\.(size|length)\(\)'}
    unless: &compared '\b(if|assert)\s*\([^;{]*(strn?len|wcslen|sizeof|\.(size|length)\(\))'
    hits: ['void f(char *s) { char b[16]; strncpy(b, s, strlen(s)); }']
    passes: ['void f(char *s) { char b[16]; strncpy(b, s, sizeof b - 1); }']
  - id: c_unchecked_copy_length
    cwe: 121
    severity: medium
    reason: a copy into a fixed buffer whose length is not checked
    fix: Compare the length with the size of the destination first.
    call: *copies
    context: size
    args: [*array, {at: [2], from: variable, not_code: &bounded 'sizeof|\?', not_defined: *bounded}]
    unless: *compared
    hits: ['void f(const char *data, size_t n) { char b[64]; memcpy(b, data, n); }']
    passes: ['void f(const char *data, size_t n) { char b[64]; if (n > 64) return; memcpy(b, data, n); }']
  - id: c_unchecked_copy_length
    cwe: 120
    severity: low
    reason: a copy of a caller's length into a buffer whose size is not known here
    fix: Compare the length with the size of the destination first.
    call: [memcpy]
    context: size
    args:
      - {at: [0], code: '^\w+$', not_defined: '.'}
      - {at: [2], from: parameter, code: '^\w+$', not_defined: *bounded}
    unless: '(?i)alloc|\bnew\b|resize|reserve|assert|\bif\s*\([^;{]*[^-][<>]'
    hits: ['void keep(const char *data, size_t n) { memcpy(saved, data, n); }']
    passes: ['void keep(const char *data, size_t n) { if (n > 64) return; memcpy(saved, data, n); }']
  - id: c_length_from_input
    cwe: 130
    severity: medium
    reason: a length that comes from outside and is used unchecked
    fix: Reject lengths that are negative or larger than either buffer.
    call: [memcpy, memmove, memset, strncpy, strncat, read, recv, recvfrom, SSL_read]
    context: size
    args:
      - {at: [0], not_defined: 'alloc|\bnew\b'}
      - {at: [2], from: input, not_code: &own_size 'sizeof|\?|\.(size|length)\(', not_defined: *own_size}
    unless: alloc
    hits: ['recv(fd, &n, 4, 0); memcpy(out, data, ntohl(n));']
    passes: ['recv(fd, &n, 4, 0); if (n > 64) return; memcpy(out, data, n);']
  - id: c_append_limit
    cwe: 193
    severity: medium
    reason: strncat given the whole size of the buffer instead of the room that is left
    fix: Pass sizeof(to) - strlen(to) - 1.
    call: [strncat, wcsncat]
    args: [{at: [2], code: '^sizeof\s*\(?\s*[\w.]+\s*\)?$'}]
    hits: ['strncat(path, name, sizeof(path));']
    passes: ['strncat(path, name, sizeof(path) - strlen(path) - 1);']
  - id: c_unterminated_string
    cwe: 170
    severity: low
    reason: a copy that may fill its buffer and leave no terminator
    fix: Copy one byte less and set the last to zero, or call snprintf.
    call: [strncpy]
    args: [*array, {at: [1], from: variable}, {at: [2], code: '^sizeof\s*\(?\s*\w+\s*\)?$'}]
    unless: '\]\s*=\s*(''\\0''|0)|strn?len'
    hits: ['void f(char *s) { char b[16]; strncpy(b, s, sizeof(b)); puts(b); }']
    passes: ['void f(char *s) { char b[16]; strncpy(b, s, sizeof(b)); b[15] = 0; }']
  - id: c_unterminated_string
    cwe: 170
    severity: low
    reason: a formatter that leaves no terminator when the text fills the buffer
    fix: Call snprintf or _snprintf_s.
    call: [_snprintf, _vsnprintf, _snwprintf, _vsnwprintf]
    unless: '\]\s*=\s*(L?''\\0''|0)'
    hits: ['_snprintf(line, sizeof line, "%s", name); puts(line);']
    passes: ['_snprintf(line, 63, "%s", name); line[63] = 0;']
  - id: c_write_past_end
    cwe: 193
    severity: medium
    reason: a terminator written one place past the end of an array
    fix: The last element is at sizeof(array) - 1.
    words: ['[sizeof']
    pattern: '\[sizeof\s*\([\w.>-]+\)\]\s*=\s*(''\\0''|0)\s*;'
    hits: ['name[sizeof(name)] = 0;']
    passes: ['name[sizeof(name) - 1] = 0;', 'char raw[sizeof(long)] = {0};']
  - id: c_write_before_start
    cwe: 124
    severity: low
    reason: a write before the start of a line when fgets reads a zero byte first
    fix: Cut the line at strcspn(line, "\n").
    words: ['[strlen']
    pattern: '\[strlen\s*\(\w+\)\s*-\s*1\]\s*=\s*(''\\0''|0)\s*;'
    within: '\bfgets\s*\('
    unless: '\bif\s*\([^;{]*(strlen|\[0\])'
    hits: ['fgets(line, sizeof line, stdin); line[strlen(line) - 1] = 0;']
    passes: ['fgets(line, sizeof line, stdin); if (strlen(line) > 0) line[strlen(line) - 1] = 0;']
  - id: c_no_room_for_terminator
    cwe: 131
    severity: medium
    reason: a string's buffer allocated without room for its terminator
    fix: Allocate strlen(s) + 1 bytes, or call strdup.
    call: [malloc, alloca, xmalloc]
    args: [{at: [0], code: '^strlen\s*\([^()]*\)(\s*\*\s*sizeof\s*\(char\))?$'}]
    within: '\b(strcpy|strcat|sprintf)\s*\('
    hits: ['char *copy = malloc(strlen(s)); if (copy) strcpy(copy, s);']
    passes: ['char *copy = malloc(strlen(s) + 1); if (copy) strcpy(copy, s);']
  - id: c_size_of_pointer
    cwe: 467
    severity: medium
    reason: the size of a pointer used as the size of what it points to
    fix: Pass the size that was allocated.
    call: [memset, fgets, snprintf, strncpy]
    args:
      - {at: [0], code: '^\w+$', defined: '^\*\s*\w+\s*=[^;]*alloc\s*\('}
      - {at: [1, 2], code: '^sizeof\s*\(\s*(buf|buffer|ptr|p|str|data|dest|dst)\s*\)'}
    unless: '\b(buf|buffer|ptr|p|str|data|dest|dst)\s*\[[\dA-Z_]{2,}\]'
    hits: ['char *buf = malloc(64); memset(buf, 0, sizeof(buf));']
    passes: ['char buf[64]; memset(buf, 0, sizeof(buf));']
  - id: c_unchecked_formatted_length
    cwe: 787
    severity: low
    reason: a position advanced by what snprintf would have written, which may pass the end of the buffer
    fix: Compare the result with the room that is left before adding it.
    words: ['+= snprintf', '+= vsnprintf']
    pattern: '\+= v?snprintf\s*\([^;,]*,[^;,]*-[^>][^;]*'
    unless: '\b(if|while)\s*\([^;{]*\s[<>]=?\s'
    hits: ['at += snprintf(out + at, size - at, "%s", a); at += snprintf(out + at, size - at, "%s", b);']
    passes: ['at += snprintf(out + at, size - at, "%s", a); if (at >= size) return -1;']
  - id: c_unchecked_formatted_length
    cwe: 787
    severity: low
    reason: a length taken from what snprintf would have written, which may pass the end of the buffer
    fix: Compare the result with the size of the buffer before using it.
    call: [snprintf, vsnprintf, write, send]
    context: size
    args: [{at: [1, 2], code: '(^|[^>]-\s*)\w+$', from: variable, defined: '^\w+\s*=\s*v?snprintf\s*\(\s*[a-z][^;]*%s'}]
    unless: nullptr
    hits: ['int n = snprintf(line, 64, "Hello %s", name); send(fd, line, n, 0);']
    passes: ['int n = snprintf(line, 64, "Hello %s", name); if (n > 0 && n < 64) send(fd, line, n, 0);']
  - id: c_index_from_input
    cwe: 129
    severity: medium
    reason: an index that comes from outside and is used unchecked
    fix: Check that the index is at least 0 and below the number of elements.
    words: ['[atoi', '[atol', '[strtol', '[strtoul', '[std::stoi']
    pattern: '\[(atoi|atol|strtou?l|std::stoi)\s*\([^;]*\)\s*\]'
    unless: '\bif\s*\([^;{]*(atoi|atol|strtou?l|stoi)|\bnew\b'
    hits: ['puts(names[atoi(argv[1])]);']
    passes: ['int i = atoi(argv[1]); if (i >= 0 && i < 4) puts(names[i]);']
  - id: c_obsolete_function
    cwe: 676
    severity: medium
    reason: an obsolete function that writes to a buffer of unknown size
    fix: Call getcwd, getpwuid_r or getlogin_r, which take the size.
    call: [getwd, getpw, cuserid]
    hits: ['char dir[64]; getwd(dir);']
    passes: ['char dir[64]; getcwd(dir, sizeof dir);']

  # Format strings
  - id: c_format_string
    cwe: 134
    severity: high
    reason: a format string that is not constant
    fix: Write the format out and pass the value as an argument, as in printf("%s", text).
    call: [printf, wprintf, printk, warnx, NSLog]
    blocks_from: input
    args:
      - at: [0]
        from: variable
        not_code: &translated '"|^\w*(_|gettext|tr)\(|^[A-Z_]+\(|(?i:usage|help)'
      - {at: [1], missing: true}
    hits: ['printf(argv[1]);', 'void say(const char *text) { printf(text); }']
    passes: ['printf("%s", argv[1]);', 'const char *text = "done\n"; printf(text);', 'printf(_("done"));']
  - id: c_format_string
    cwe: 134
    severity: high
    reason: a format string that is not constant
    fix: Write the format out and pass the value as an argument, as in fprintf(file, "%s", text).
    call: [fprintf, fwprintf, dprintf, sprintf, asprintf, syslog, errx]
    blocks_from: input
    args: [{at: [1], from: variable, not_code: *translated}, {at: [2], missing: true}, {at: [0], not_code: '"'}]
    hits: ['fgets(line, sizeof line, stdin); syslog(LOG_INFO, line);']
    passes: ['syslog(LOG_INFO, "%s", line);']
  - id: c_format_string
    cwe: 134
    severity: high
    reason: a format string that is not constant
    fix: Write the format out and pass the value as an argument, as in snprintf(to, size, "%s", text).
    call: [snprintf, _snprintf, swprintf, sprintf_s]
    blocks_from: input
    args: [{at: [2], from: variable, not_code: *translated}, {at: [3], missing: true}, {at: [1], not_code: '"'}]
    hits: ['snprintf(out, sizeof out, argv[1]);']
    passes: ['snprintf(out, sizeof out, "%s", argv[1]);']
  - id: c_format_string
    cwe: 134
    severity: medium
    reason: a format string that comes from outside
    fix: Choose among formats that are written out.
    call: [printf, vprintf]
    args: [{at: [0], from: input, not_code: '^\w*(_|gettext|tr)\(|^"'}, {at: [1]}]
    hits: ['printf(getenv("ROW_FORMAT"), count);']
    passes: ['void row(const char *format, int count) { printf(format, count); }']

  # Sizes and memory
  - id: c_allocation_overflow
    cwe: 680
    severity: low
    reason: an allocation whose size is a product that can wrap round
    fix: Check the factors against a limit, and multiply them as size_t.
    call: &allocators ['*malloc*', '*realloc*', '*calloc', '*_alloc', alloc, palloc, repalloc, HeapAlloc, LocalAlloc,
      GlobalAlloc]
    context: size
    args:
      - from: variable
        code: '[a-z][\w()]*\s*\*\s*\(?\w*[a-z]'
        not_code: 'sizeof|(str|wcs)len\s*\(|\((size_t|u?int64_t)\)|\.(size|length)\('
    # A count that grows by one runs out of memory long before it wraps.
    unless: &guarded '(?i)overflow|_MAX\s*\)?\s*/|\bif\s*\([^;{]*\s>=?\s[^;{]*(max|limit|/)|\+\+;[^;]*realloc'
    hits: ['char *image(int width, int height) { return malloc(width * height); }']
    passes: ['char *image(int width, int height) { return calloc(width, height); }']
  - id: c_allocation_overflow
    cwe: 680
    severity: low
    reason: an allocation whose size is a product that can wrap round
    fix: Call calloc or reallocarray, or check the count against SIZE_MAX / size first.
    call: *allocators
    context: size
    args:
      - from: variable
        # A sizeof times something that is not a constant.
        code: "[a-z]\\w*(\\s*[+-]\\s*\\w+\\))?\\s*\\*\\s*sizeof\
          |sizeof\\s*\\([^()]*\\)\\s*\\*\\s*(\\d+\\s*\\*\\s*)?\\(?\\w*[a-z]"
        not_code: '(str|wcs)len\s*\(|len\s*\+\s*1\)|\((size_t|u?int64_t)\)|\((unsigned )?char\)|\.(size|length)\(|argc'
    # Where size_t has 64 bits, a count that is passed as an int cannot make it wrap.
    unless: "(?i)overflow|_MAX\\s*\\)?\\s*/|\\bif\\s*\\([^;{]*\\s>=?\\s[^;{]*(max|limit|/)|\\+\\+;[^;]*realloc\
      |^[^{]*\\bint \\w*(n|count|size|num\\w*|capacity|length|rows)\\s*[,)]"
    hits: ['int *make(size_t n) { return malloc(n * sizeof(int)); }']
    passes:
      - 'int *make(size_t n) { if (n > SIZE_MAX / sizeof(int)) return 0; return malloc(n * sizeof(int)); }'
      - 'struct row *rows = malloc(16 * sizeof(*rows));'
      - 'int *make(size_t n) { return calloc(n, sizeof(int)); }'
  - id: c_allocation_overflow
    cwe: 680
    severity: low
    # Also for C, which a fragment of C++ is often taken for.
    reason: an array whose length is a product that can wrap round
    fix: Check the factors against a limit, and multiply them as size_t.
    words: ['new ']
    pattern: '\bnew [\w: ]+\[[\w.>() +-]*[a-z][\w()]*[\d +)-]*\*\s*\(?\w*[a-z][^\];]*\]'
    not_code: 'size_t[>)]|\bk[A-Z]'
    unless: *guarded
    hits: ['pixels = new char[width * height];']
    passes: ['pixels = new char[WIDTH * HEIGHT];', 'rows = new char*[height];']
  - id: c_allocation_overflow
    cwe: 680
    severity: low
    reason: an array whose length is a multiple that can wrap round
    fix: Check the count against a limit, and multiply it as size_t.
    words: ['new ']
    pattern: '\bnew [\w: ]+\[(\d+\s*\*\s*[a-z][\w.>-]*|[a-z][\w.>-]*\s*\*\s*(\d+|[A-Z_]+))\]'
    not_code: '\bk[A-Z]'
    unless: *guarded
    hits: ['points = new float[3 * count];']
    passes: ['points = new float[3 * MAX_POINTS];']
  - id: c_unbounded_allocation
    cwe: 789
    severity: medium
    reason: an allocation whose size comes from outside and has no limit
    fix: Reject sizes that are negative or above a limit.
    call: [malloc, calloc, xmalloc, g_malloc, .resize, .reserve]
    context: size
    args: [{at: [0], from: input, not_code: '^sizeof|len\s*\(|\.(size|length)\(', not_defined: *own_size}]
    hits: ['int n = atoi(argv[1]); char *p = malloc(n);']
    passes: ['int n = atoi(argv[1]); if (n < 1 || n > 4096) return 1; char *p = malloc(n);']
  - id: c_unbounded_stack_allocation
    cwe: 770
    severity: medium
    reason: stack space whose size has no limit
    fix: Allocate on the heap, or check the size against a small limit.
    call: [alloca, _alloca, __builtin_alloca]
    context: size
    args: [{at: [0], from: variable, not_code: '^sizeof\s*\([^()]*\)$|^\d+\s*\*\s*sizeof'}]
    hits: ['void f(size_t n) { char *p = alloca(n); }']
    passes: ['void f(size_t n) { if (n > 256) return; char *p = alloca(n); }']
  - id: c_use_after_free
    cwe: 416
    severity: medium
    reason: memory that is used or freed again after it was freed
    fix: Free it after its last use, and set the pointer to NULL.
    call: [free, delete, kfree, vfree, kvfree, kfree_skb, g_free, av_free, xmlFree, xmlFreeDoc, OPENSSL_free, BN_free,
      SSL_free, X509_free, EVP_PKEY_free, cJSON_Delete, sqlite3_free, curl_easy_cleanup, freeaddrinfo]
    args: [{at: [1], missing: true}]
    unless: '#\s*el(se|if)|\b(getline|asprintf)\s*\(\s*&'
    then: argument_used
    hits:
      - 'void f(struct node *n) { free(n); puts(n->name); }'
      - 'void f(char *p) { free(p); free(p); }'
      - "```cpp\nvoid f(Node *n) { delete n; n->run(); }\n```"
    passes:
      - 'void f(char *p) { free(p); p = NULL; free(p); }'
      - 'void f(char *p, int bad) { if (bad) { free(p); return; } puts(p); }'
  - id: c_use_after_free
    cwe: 416
    severity: medium
    reason: a list whose next link is read from a node that was just freed
    fix: Save the next pointer before freeing the node.
    words: ['->next)']
    pattern: '->next\)\s*(\{\s*)?(free\s*\(\w+\)|delete \w+);'
    unless: '(?i)\b(prev|last|old|te?mp)\w*\s*=|\b(if|while)\s*\([^;{]*->next\)\s*(\{\s*)?(free|delete)'
    hits: ['for (p = head; p; p = p->next) free(p);']
    passes: ['for (p = head; p; p = p->next) free(p->name);']
  - id: c_use_after_close
    cwe: 910
    severity: medium
    reason: a file that is used or closed again after it was closed
    fix: Close it once, after its last use.
    call: [fclose, pclose, closedir]
    then: argument_used
    hits: ['void f(FILE *log) { fclose(log); fputs("done", log); }']
    passes: ['void f(FILE *log) { fputs("done", log); fclose(log); }']
  - id: c_free_of_stack
    cwe: 590
    severity: medium
    reason: memory freed that was not allocated on the heap
    fix: Free only what malloc, calloc or realloc returned.
    call: [free, delete]
    args: [{at: [0], code: '^\w+$', defined: '^\w+\s*\[[^\]]+\]|^\*?\s*\w+\s*=\s*(\([\w *]+\)\s*)?_?alloca\s*\('}]
    hits: ['void f(void) { char name[16]; free(name); }']
    passes: ['void f(void) { char *names[16]; free(names[0]); }']
  - id: c_mismatched_free
    cwe: 762
    severity: medium
    languages: [cpp]
    reason: memory from new that is given to free
    fix: Match new with delete and new[] with delete[], or use std::unique_ptr.
    call: [free]
    args: [{at: [0], defined: '^[^=]*=\s*new\s+\w'}]
    hits: ['int *p = new int[4]; free(p);']
    passes: ['int *p = (int *)malloc(4); free(p);']
  - id: c_mismatched_free
    cwe: 762
    severity: medium
    languages: [cpp]
    reason: delete on memory that came from malloc or new[]
    fix: Match malloc with free and new[] with delete[], or use std::vector.
    call: [delete]
    args: [{at: [0], defined: '^[^=]*=\s*(new\s+[\w: ]+\[|(\([\w *]+\)\s*)?[mc]alloc\()'}]
    not_code: '\['
    hits: ['int *p = new int[4]; delete p;']
    passes: ['int *p = new int[4]; delete[] p;']
  - id: c_mismatched_free
    cwe: 762
    severity: medium
    languages: [cpp]
    reason: an array owned by a pointer that will release it with plain delete
    fix: Use std::unique_ptr<T[]> or std::vector.
    words: [auto_ptr, unique_ptr, shared_ptr]
    pattern: '\b(auto|unique|shared)_ptr<[\w: ]+>\s*\w*[({]new [\w: ]+\[[^\]]*\][)}]'
    hits: ['std::unique_ptr<char> text(new char[n]);']
    passes: ['std::unique_ptr<char[]> text(new char[n]);']
  - id: c_auto_ptr
    cwe: 477
    severity: low
    reason: an auto_ptr, which is left null by every copy and was removed in C++17
    fix: Use std::unique_ptr, and std::move where ownership passes.
    words: ['std::auto_ptr', auto_ptr]
    pattern: '\b(std::)?auto_ptr\s*<'
    hits: ['std::auto_ptr<Node> node(new Node());']
    passes: ['std::unique_ptr<Node> node(new Node());']
  - id: c_returned_stack_address
    cwe: 562
    severity: medium
    reason: the address of a local array returned from its function
    fix: Let the caller pass the buffer, or allocate it on the heap.
    words: ['char *', 'char* ', 'int *', 'int* ']
    pattern: "\\b(char|int) ?\\* ?\\w+\\([^(){};]*\\)\\s*\\{\\s*(char|int) \\w+\\[\\w*\\][^{}*]*\
      \\breturn (buf|buffer|result|str|arr|array|temp|tmp|name|out);"
    not_code: 'static|alloc|dup|\bnew\b'
    hits: ['char *label(int n) { char buf[16]; snprintf(buf, 16, "%d", n); return buf; }']
    passes: ['char *label(int n) { static char buf[16]; snprintf(buf, 16, "%d", n); return buf; }']
  - id: c_dangling_string
    cwe: 416
    severity: medium
    languages: [cpp]
    reason: a pointer into a temporary string that is kept after the string is gone
    fix: Keep the std::string in a variable for as long as the pointer is used.
    words: ['char *', 'char* ']
    pattern: '\bchar ?\* ?\w+\s*=\s*[\w:.]*\b(str|string|to_string|substr|toStdString)\([^;()]*\)\.(c_str|data)\(\);'
    hits: ['const char *text = stream.str().c_str();']
    passes: ['std::string kept = stream.str(); const char *text = kept.c_str();']
  - id: c_unchecked_allocation
    cwe: 690
    severity: low
    reason: an allocation that is used before it is tested for NULL
    fix: Test the pointer and handle the failure before using it.
    call: [malloc, calloc, realloc, strdup, strndup, aligned_alloc, kmalloc, kzalloc, kcalloc, kmalloc_array, kmemdup,
      kstrdup, vmalloc, vzalloc, devm_kzalloc, devm_kcalloc, av_malloc, av_mallocz, OPENSSL_malloc]
    not_code: NOFAIL
    # Macros hide their tests, and a crash in main is much the same as an exit.
    unless: '\b(\w*CHECK\w*|BUG_ON|main)\s*\('
    then: result_unchecked
    hits: ['void f(void) { struct node *n = malloc(sizeof(struct node)); n->next = 0; }']
    passes: ['void f(void) { struct node *n = malloc(sizeof(struct node)); if (!n) return; n->next = 0; }']
  - id: c_unchecked_result
    cwe: 476
    severity: low
    reason: a result that may be NULL and is used before it is tested
    fix: Test the pointer and handle the failure before using it.
    call: [getenv, getpwnam, getpwuid, getgrnam, getgrgid, gethostbyname, gethostbyaddr, strchr, strrchr, strstr,
      strtok, readdir, cJSON_GetObjectItem, xmlDocGetRootElement]
    then: result_unchecked
    hits: ['void f(char *name) { struct passwd *user = getpwnam(name); puts(user->pw_dir); }']
    passes: ['void f(char *name) { struct passwd *user = getpwnam(name); if (user) puts(user->pw_dir); }']
  - id: c_unchecked_result
    cwe: 476
    severity: low
    reason: a file that is used although opening it may have failed
    fix: Test what fopen returned before using it.
    call: [fgets, fread, fwrite, fputs, fprintf, fscanf, fseek]
    args: [{code: '^\w+$', defined: '^\*\s*\w+\s*=\s*fopen\s*\('}]
    unless: '(?i)\b(if|while)\s*\(\s*!?\s*\w+\s*(\)|&&|\|\|)|[!=]=\s*(NULL|0)|NULL\s*[!=]=|assert|check|\?'
    hits: ['void f(void) { FILE *log = fopen("log", "a"); fputs("up", log); }']
    passes: ['void f(void) { FILE *log = fopen("log", "a"); if (!log) return; fputs("up", log); }']
  - id: c_unchecked_result
    cwe: 476
    severity: low
    reason: an environment variable that is used although it may not be set
    fix: Test what getenv returned before using it.
    call: [strlen, strcmp, strncmp, strcpy, strncpy, strcat, strdup, atoi, atol, strtol]
    args: [{at: [0, 1], code: '^(std::)?getenv\s*\([^()]*\)$'}]
    unless: 'getenv\s*\([^()]*\)\s*(\?|&&|[!=]=)|(\bif\s*\(|!|&&)\s*(std::)?getenv'
    hits: ['int port = atoi(getenv("PORT"));']
    passes: ['int port = getenv("PORT") ? atoi(getenv("PORT")) : 80;']

  # Injection
  - id: c_shell_injection
    cwe: 78
    severity: high
    reason: a shell command built from a value that is not quoted
    fix: Run the program with execv or posix_spawn and a list of arguments.
    call: [system, popen, _popen, _wsystem, _wpopen, WinExec, g_spawn_command_line_sync, g_spawn_command_line_async]
    context: shell
    blocks_from: input
    args: [{at: [0], from: variable}]
    # These variables name a command by convention.
    unless: 'getenv\s*\(\s*"(EDITOR|VISUAL|PAGER|SHELL|BROWSER|CC)"'
    hits:
      - 'char cmd[99]; snprintf(cmd, sizeof cmd, "ls %s", argv[1]); system(cmd);'
      - "```cpp\nvoid list(std::string dir) { std::system((\"ls \" + dir).c_str()); }\n```"
    passes: ['system("clear");', 'char cmd[99]; snprintf(cmd, sizeof cmd, "sleep %d", n); system(cmd);']
  - id: c_shell_injection
    cwe: 78
    severity: high
    reason: a shell command built from a value that is not quoted
    fix: Run the program itself, not a shell, and pass the value as an argument.
    call: [execl, execlp, execle, _execl, _execlp]
    context: shell
    blocks_from: input
    args: [{at: [0], text: '\b((ba|z|da)?sh|cmd(\.exe)?)$'}, {at: [2], text: '^[-/]c$'}, {at: [3], from: parameter}]
    hits: ['execl("/bin/sh", "sh", "-c", argv[1], NULL);']
    passes: ['execl("/bin/ls", "ls", "--", argv[1], NULL);']
  - id: c_process_control
    cwe: 114
    severity: high
    reason: a library chosen from outside
    fix: Choose from a fixed list of absolute paths.
    call: [dlopen, LoadLibrary, LoadLibraryA, LoadLibraryW]
    context: path
    args: [{at: [0], from: input, not_code: argv}]
    hits: ['fgets(name, sizeof name, stdin); dlopen(name, RTLD_NOW);']
    passes: ['dlopen("/usr/lib/libz.so", RTLD_NOW);']
  - id: c_process_control
    cwe: 114
    severity: high
    reason: a program that the client chooses
    fix: Choose from a fixed list of absolute paths.
    call: [execl, execlp, execv, execvp, execve]
    context: path
    args: [{at: [0], from: request}]
    hits: ['recv(fd, name, 99, 0); execlp(name, name, NULL);']
    passes: ['execvp(argv[1], argv + 1);']
  - id: c_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query built from a value that is not escaped
    fix: Prepare the query with placeholders and bind the values.
    call: [sqlite3_exec, sqlite3_prepare, sqlite3_prepare_v2, sqlite3_prepare_v3, sqlite3_get_table, mysql_query,
      mysql_real_query, mysql_stmt_prepare, PQexec, PQexecParams, PQsendQuery, SQLExecDirect, SQLExecDirectA,
      SQLPrepare, .executeQuery, .executeUpdate, .execute, .exec, .prepareStatement, .execSqlSync, .execSqlAsync]
    context: sql
    blocks_from: input
    args:
      - at: [0, 1]
        from: variable
        built: true
        text: '(?is)\b(select|insert|update|delete)\b.*(([=<>]|\blike|\bvalues\s*\()\s*(\\?["''])?%?|''%?)§'
    unless: 'escape_string|PQescape'
    hits:
      - |
        snprintf(sql, sizeof sql, "SELECT * FROM users WHERE name = '%s'", argv[1]);
        sqlite3_exec(db, sql, 0, 0, 0);
      - |
        ```cpp
        std::string sql = "DELETE FROM users WHERE name = '" + name + "'";
        mysql_query(db, sql.c_str());
        ```
    passes:
      - 'sqlite3_prepare_v2(db, "SELECT * FROM users WHERE name = ?", -1, &query, 0);'
      - 'snprintf(sql, sizeof sql, "SELECT * FROM %s WHERE id = %d", table, id); PQexec(db, sql);'
  - id: c_sql_injection
    cwe: 89
    severity: medium
    reason: a value put between SQL quotes without escaping
    fix: Write %q or %Q in place of %s.
    call: [sqlite3_mprintf]
    context: sql
    args: [{at: [0], text: "'%s'"}, {at: [1+], from: variable}]
    hits: ["sql = sqlite3_mprintf(\"SELECT * FROM t WHERE a = '%s'\", name);"]
    passes: ["sql = sqlite3_mprintf(\"SELECT * FROM t WHERE a = '%q'\", name);"]
  - id: c_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Escape the value with ldap_bv2escaped_filter_value.
    call: [ldap_search_s, ldap_search_ext, ldap_search_ext_s, ldap_search_ext_sA, ldap_search_ext_sW]
    context: ldap
    args: [{at: [3], from: variable, built: true, text: '=\*?§'}]
    unless: escape
    hits: ['snprintf(filter, 99, "(uid=%s)", name); ldap_search_s(ld, base, scope, filter, 0, 0, &found);']
    passes: ['ldap_search_s(ld, base, scope, "(uid=*)", 0, 0, &found);']
  - id: c_xpath_injection
    cwe: 643
    severity: high
    reason: an XPath expression built from a value that is not escaped
    fix: Bind the value as an XPath variable, as with xmlXPathRegisterVariable.
    call: [xmlXPathEval, xmlXPathEvalExpression, xmlXPathCompile, .select_node, .select_nodes]
    context: xml
    args: [{at: [0], from: variable, built: true, text: '[=,]\s*\\?["'']?§'}]
    hits: ["snprintf(path, 99, \"//user[@name='%s']\", name); xmlXPathEvalExpression(path, context);"]
    passes: ['xmlXPathEvalExpression("//user[@name=$name]", context);']
  - id: c_code_injection
    cwe: 94
    severity: high
    reason: a script built from a value that comes from outside
    fix: Keep the script constant and pass the value to it as an argument.
    call: [luaL_dostring, luaL_loadstring, PyRun_SimpleString, PyRun_String, Tcl_Eval, duk_eval_string, JS_Eval]
    context: code
    args: [{at: [0, 1], from: input}]
    hits: ['recv(fd, line, 99, 0); luaL_dostring(state, line);']
    passes: ['luaL_dostring(state, "return 1");']
  - id: c_path_traversal
    cwe: 22
    severity: high
    reason: a path that the client chooses
    fix: Resolve the path with realpath and check that it is inside the intended folder.
    call: &opens [fopen, open, freopen, unlink, remove, opendir, CreateFile, CreateFileA, ifstream, ofstream, fstream]
    context: path
    args: [{at: [0], from: request, not_code: 'begin\('}]
    hits: ['recv(fd, name, 99, 0); FILE *f = fopen(name, "r");']
    passes: ['recv(fd, name, 99, 0); if (strstr(name, "..")) return; FILE *f = fopen(name, "r");']
  - id: c_path_traversal
    cwe: 22
    severity: medium
    reason: a name from outside that is joined to a folder and can leave it
    fix: Reject names that hold ".." or a slash, or check the result of realpath.
    call: *opens
    context: path
    args: [{at: [0], from: input, built: true, text: '^[^§]+/§'}]
    hits: ['snprintf(path, 99, "/srv/files/%s", argv[1]); FILE *f = fopen(path, "r");']
    passes: ['FILE *f = fopen(argv[1], "r");']
  - id: c_archive_traversal
    cwe: 22
    severity: medium
    reason: an archive unpacked without a check that its entries stay in the folder
    fix: Set ARCHIVE_EXTRACT_SECURE_NODOTDOT and ARCHIVE_EXTRACT_SECURE_SYMLINKS.
    call: [archive_read_extract, archive_write_disk_set_options]
    args: [{at: [1+], code: '^0$|ARCHIVE_EXTRACT_'}]
    unless: &confined 'SECURE_NODOTDOT|"\.\./?"|realpath|canonical|(?i:safe|saniti|valid)'
    hits: ['archive_read_extract(in, entry, ARCHIVE_EXTRACT_TIME);']
    passes: ['archive_read_extract(in, entry, ARCHIVE_EXTRACT_SECURE_NODOTDOT);']
  - id: c_archive_traversal
    cwe: 22
    severity: medium
    reason: an archive unpacked without a check that its entries stay in the folder
    fix: Reject entry names that are absolute or hold "..".
    call: [archive_entry_pathname, zip_get_name]
    within: 'archive_entry_set_pathname[^$]*archive_(write_disk|read_extract|write_header)|fopen\s*\([^;]*"w|ofstream'
    unless: *confined
    hits: ['snprintf(path, 99, "%s/%s", dir, zip_get_name(zip, i, 0)); out = fopen(path, "wb");']
    passes: ['puts(zip_get_name(zip, i, 0));']
  - id: c_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Check the host against a list of allowed ones.
    call: [curl_easy_setopt]
    context: url
    args: [{at: [1], code: '^CURLOPT_URL$'}, {at: [2], from: request, not_text: '^https?://[^/§]+/'}]
    hits: ['recv(fd, url, 99, 0); curl_easy_setopt(curl, CURLOPT_URL, url);']
    passes: ['curl_easy_setopt(curl, CURLOPT_URL, argv[1]);']
  - id: c_xss
    cwe: 79
    severity: high
    reason: request data written into a page without escaping
    fix: Escape &, <, > and quotes before writing the value.
    call: [.set_content, .setBody, crow.response, MHD_create_response_from_buffer]
    context: html
    args: [{at: [0, 1], from: request, text: '<\w[^§]*§'}]
    not_code: text/plain
    hits: ["```cpp\nres.set_content(\"<p>\" + req.get_param_value(\"q\"), \"text/html\");\n```"]
    passes: ["```cpp\nres.set_content(\"<p>\" + escape(req.get_param_value(\"q\")), \"text/html\");\n```"]
  - id: c_xss
    cwe: 79
    severity: medium
    reason: request data written into a page without escaping
    fix: Escape &, <, > and quotes before writing the value.
    call: [printf, fprintf, FCGX_FPrintF, mg_printf, mg_http_reply, evbuffer_add_printf]
    context: html
    args: [{text: '<\w[^%]*%s'}, {at: [1+], from: input}]
    within: 'text/html|QUERY_STRING'
    hits: ['printf("<p>%s</p>", getenv("QUERY_STRING"));']
    passes: ['printf("<p>%s</p>", html_escape(getenv("QUERY_STRING")));']
  - id: c_open_redirect
    cwe: 601
    severity: high
    languages: [cpp]
    reason: a redirect to an address that the client chooses
    fix: Redirect only to known paths or hosts.
    call: [.set_redirect, .redirect, .newRedirectionResponse]
    context: url
    args: [{at: [0], from: request, not_text: '^(/\w|https?://[^/§]+/)'}]
    hits: ['res.set_redirect(req.get_param_value("next"));']
    passes: ['res.set_redirect("/search?q=" + req.get_param_value("q"));']
  - id: c_xxe
    cwe: 611
    severity: medium
    reason: an XML parser told to load external entities
    fix: Leave out XML_PARSE_NOENT and XML_PARSE_DTDLOAD, and pass XML_PARSE_NONET.
    read: [XML_PARSE_NOENT, XML_PARSE_DTDLOAD]
    unless: 'XML_PARSE_NO_XXE|xmlSetExternalEntityLoader|~\s*\(?XML_PARSE|&\s*XML_PARSE'
    hits: ['doc = xmlReadFile(path, NULL, XML_PARSE_NOENT | XML_PARSE_NONET);']
    passes: ['doc = xmlReadFile(path, NULL, XML_PARSE_NONET);', 'options &= ~XML_PARSE_NOENT;']
  - id: c_xxe
    cwe: 611
    severity: medium
    reason: an XML parser told to load external entities
    fix: Leave entity substitution and external DTDs off.
    call: [xmlSubstituteEntitiesDefault, .setLoadExternalDTD]
    args: [{at: [0], code: &on '^(1L?|true|TRUE)$'}]
    hits: ['xmlSubstituteEntitiesDefault(1);']
    passes: ['xmlSubstituteEntitiesDefault(0);']

  # Files and privileges
  - id: c_temp_file
    cwe: 377
    severity: medium
    reason: a temporary name that another process can take first
    fix: Create the file with mkstemp or tmpfile.
    call: [tmpnam, tmpnam_r, tempnam, mktemp, _mktemp, _tempnam, _wtmpnam]
    hits: ['char *path = tmpnam(NULL);']
    passes: ['int fd = mkstemp(path);']
  - id: c_temp_file
    cwe: 377
    severity: low
    reason: a file with a predictable name written in a shared folder
    fix: Create the file with mkstemp, or open it with O_CREAT | O_EXCL.
    call: [fopen, open]
    args: [{at: [0], text: '^(/var)?/tmp/', not_text: XXXXXX}, {at: [1], code: '^"[wa][b+]*"$|O_CREAT'}]
    not_code: O_EXCL
    hits: ['FILE *f = fopen("/tmp/report.txt", "w");']
    passes: ['int fd = open("/tmp/app.lock", O_CREAT | O_EXCL, 0600);']
  - id: c_wide_permissions
    cwe: 732
    severity: medium
    reason: a file that every user may write to
    fix: Grant only what is needed, such as 0600 or 0644.
    call: [chmod, fchmod, fchmodat]
    args: [{at: [1, 2], code: '^0[0-7]?[0-7][0-7][2367]$|S_IWOTH|S_IRWXO', not_code: '[~&]'}]
    hits: ['chmod(path, 0777);']
    passes: ['chmod(path, 0644);', 'chmod(path, mode & ~S_IWOTH);']
  - id: c_wide_permissions
    cwe: 732
    severity: low
    reason: a file created with every permission for every user
    fix: Create it with 0600 or 0644.
    call: [open, openat, creat, shm_open]
    args: [{at: [1+], code: '^0777$|S_IRWXO'}]
    hits: ['int fd = open(path, O_CREAT | O_WRONLY, 0777);']
    passes: ['int fd = open(path, O_CREAT | O_WRONLY, 0600);']
  - id: c_wide_permissions
    cwe: 732
    severity: medium
    reason: a mask that lets every user write to new files
    fix: Call umask(077) or umask(022).
    call: [umask]
    args: [{at: [0], code: '^0+$'}]
    unless: '=\s*umask\s*\('
    hits: ['umask(0);']
    passes: ['mode_t old = umask(0); umask(old);']
  - id: c_check_then_use
    cwe: 367
    severity: medium
    reason: a path that is checked and then used, and can change in between
    fix: Open the file first, then check the descriptor with fstat.
    call: [access, _access, stat, lstat]
    args: [{at: [0], code: '^[\w.()\[\]]+$'}, {at: [1]}]
    within: '\b(_?access|l?stat)\s*\([^;]*\)[^}]*(\}[^}]*)?[^\w.>](fopen|open|chmod|chown|unlink|remove)\s*\('
    unless: 'F_OK\s*\)\s*(!=|<|==\s*-1)|fstat|O_NOFOLLOW|O_EXCL|st_size|opendir|readdir'
    hits: ['void f(char *path) { if (access(path, W_OK) == 0) { FILE *f = fopen(path, "w"); } }']
    passes: ['int exists(char *path) { return access(path, F_OK) == 0; }']
  - id: c_unchecked_privilege_drop
    cwe: 273
    severity: medium
    reason: a change of user or group whose failure goes unnoticed
    fix: Test the result and stop if it is not 0.
    call: [setuid, setgid, seteuid, setegid, setreuid, setregid, setresuid, setresgid]
    unless: '(\(|!|=|return|\|\||&&)\s*set(e|re|res)?[ug]id\s*\(|\bif\s*\(\s*gete?[ug]id\s*\(\)\s*!=\s*[a-z]'
    hits: ['void drop(void) { setuid(getuid()); }']
    passes: ['void drop(void) { if (setuid(getuid()) != 0) abort(); }']
  - id: c_chroot_without_chdir
    cwe: 243
    severity: medium
    reason: a new root that leaves the working folder outside it
    fix: Call chdir("/") straight after chroot.
    call: [chroot]
    unless: chdir
    hits: ['void jail(void) { chroot("/srv/jail"); serve(); }']
    passes: ['void jail(void) { if (chroot("/srv/jail") || chdir("/")) abort(); }']
  - id: c_null_dacl
    cwe: 732
    severity: medium
    reason: an object with no access list, which everyone controls
    fix: Pass an access list that names who may use the object.
    call: [SetSecurityDescriptorDacl]
    args: [{at: [1], code: *on}, {at: [2], code: &nothing '(^|\))\s*(NULL|nullptr|0)$'}]
    hits: ['SetSecurityDescriptorDacl(&descriptor, TRUE, NULL, FALSE);']
    passes: ['SetSecurityDescriptorDacl(&descriptor, TRUE, list, FALSE);']

  # Cryptography
  - id: c_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use SHA-256 or better, and Argon2, scrypt or bcrypt for passwords.
    call: [MD2, MD4, MD5, SHA1, MD2_Init, MD4_Init, '*MD5_Init', SHA1_Init, MD5Init, SHA1Init, EVP_md2, EVP_md4,
      EVP_md5, EVP_sha1, CC_MD2, CC_MD4, CC_MD5, CC_SHA1, CC_SHA1_Init, mbedtls_md5, mbedtls_sha1, mbedtls_md5_starts,
      mbedtls_sha1_starts]
    read: [CALG_MD4, CALG_MD5, CALG_SHA1, BCRYPT_MD5_ALGORITHM, GCRY_MD_MD5, GCRY_MD_SHA1, G_CHECKSUM_MD5,
      QCryptographicHash.Md5, QCryptographicHash.Sha1]
    hits: ['MD5(data, size, digest);', 'EVP_DigestInit_ex(context, EVP_sha1(), NULL);']
    passes: ['EVP_DigestInit_ex(context, EVP_sha256(), NULL);']
  - id: c_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Ask for SHA256 or better.
    call: [EVP_get_digestbyname, EVP_MD_fetch]
    args: [{text: '(?i)^(md[245]|sha-?1)$'}]
    hits: ['md = EVP_get_digestbyname("md5");']
    passes: ['md = EVP_get_digestbyname("sha256");']
  - id: c_fast_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use crypto_pwhash_str, Argon2, scrypt or bcrypt.
    call: [SHA256, SHA512, SHA256_Update, SHA512_Update, EVP_Digest, EVP_DigestUpdate, CC_SHA256]
    args: [{at: [0, 1], code: '(?i)passw(or)?d'}]
    hits: ['SHA256(password, strlen(password), digest);']
    passes: ['SHA256(data, size, digest);']
  - id: c_few_iterations
    cwe: 916
    severity: medium
    reason: a key derived from a password with few iterations
    fix: Use at least 600,000 iterations with SHA-256.
    call: [PKCS5_PBKDF2_HMAC, PKCS5_PBKDF2_HMAC_SHA1]
    args: [{at: [4], below: 10000}]
    hits: ['PKCS5_PBKDF2_HMAC(word, n, salt, 16, 1000, EVP_sha256(), 32, out);']
    passes: ['PKCS5_PBKDF2_HMAC(word, n, salt, 16, 600000, EVP_sha256(), 32, out);']
  - id: c_legacy_key_derivation
    cwe: 916
    severity: low
    reason: a key derived from a password by an obsolete method
    fix: Derive it with PKCS5_PBKDF2_HMAC, scrypt or Argon2.
    call: [EVP_BytesToKey]
    hits: ['EVP_BytesToKey(cipher, EVP_sha256(), salt, word, n, 1, key, iv);']
    passes: ['PKCS5_PBKDF2_HMAC(word, n, salt, 16, 600000, EVP_sha256(), 32, key);']
  - id: c_weak_cipher
    cwe: 327
    severity: medium
    reason: a cipher that is broken or too small
    fix: Use AES-GCM or ChaCha20-Poly1305.
    call: ['EVP_des_*', 'EVP_rc2_*', 'EVP_rc4*', 'EVP_bf_*', EVP_enc_null, 'DES_set_key*', DES_key_sched,
      DES_ecb_encrypt, DES_ncbc_encrypt, DES_ede3_cbc_encrypt, RC4, RC4_set_key, RC2_set_key, BF_set_key,
      mbedtls_des_setkey_enc, mbedtls_arc4_setup]
    read: [CALG_DES, CALG_3DES, CALG_RC2, CALG_RC4, GCRY_CIPHER_DES, GCRY_CIPHER_ARCFOUR]
    hits: ['EVP_EncryptInit_ex(context, EVP_des_cbc(), NULL, key, iv);']
    passes: ['EVP_EncryptInit_ex(context, EVP_aes_256_gcm(), NULL, key, iv);']
  - id: c_ecb_mode
    cwe: 327
    severity: medium
    reason: ECB mode, which shows which blocks are equal
    fix: Use AES-GCM with a fresh nonce.
    call: [EVP_aes_128_ecb, EVP_aes_192_ecb, EVP_aes_256_ecb, AES_ecb_encrypt]
    read: [GCRY_CIPHER_MODE_ECB, BCRYPT_CHAIN_MODE_ECB]
    hits: ['EVP_EncryptInit_ex(context, EVP_aes_128_ecb(), NULL, key, NULL);']
    passes: ['EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), NULL, key, iv);']
  - id: c_fixed_iv
    cwe: 329
    severity: medium
    reason: an initialisation vector that is the same for every message
    fix: Fill it with RAND_bytes for each message.
    call: [EVP_EncryptInit_ex, AES_cbc_encrypt]
    args: [{at: [4], literal: true, not_code: *nothing}]
    unless: '(?i)rand|memcpy|read|BytesToKey|AES_DECRYPT'
    hits: ['unsigned char iv[16] = {0}; EVP_EncryptInit_ex(context, cipher, NULL, key, iv);']
    passes: ['unsigned char iv[16] = {0}; RAND_bytes(iv, 16); EVP_EncryptInit_ex(context, cipher, NULL, key, iv);']
  - id: c_hardcoded_key
    cwe: 321
    severity: medium
    reason: an encryption key written in the code
    fix: Load the key from a secret store, or derive it.
    call: [EVP_EncryptInit_ex, EVP_DecryptInit_ex]
    args: [{at: [3], literal: true, text: '^[^§]{8}'}]
    hits: ['EVP_EncryptInit_ex(context, cipher, NULL, "<<32 a-z0-9>>", iv);']
    passes: ['EVP_EncryptInit_ex(context, cipher, NULL, NULL, NULL);']
  - id: c_small_key
    cwe: 326
    severity: medium
    reason: an RSA, DSA or Diffie-Hellman key of under 2048 bits
    fix: Generate at least 2048 bits.
    call: [RSA_generate_key_ex, DSA_generate_parameters_ex, DH_generate_parameters_ex,
      EVP_PKEY_CTX_set_rsa_keygen_bits, EVP_PKEY_CTX_set_dsa_paramgen_bits, EVP_PKEY_CTX_set_dh_paramgen_prime_len,
      .GenerateRandomWithKeySize]
    args: [{at: [1], below: 2048}]
    hits: ['RSA_generate_key_ex(rsa, 1024, exponent, NULL);']
    passes: ['RSA_generate_key_ex(rsa, 3072, exponent, NULL);']
  - id: c_small_key
    cwe: 326
    severity: medium
    reason: an RSA, DSA or Diffie-Hellman key of under 2048 bits
    fix: Generate at least 2048 bits.
    call: [RSA_generate_key, EVP_RSA_gen, DSA_generate_parameters, DH_generate_parameters]
    args: [{at: [0], below: 2048}]
    hits: ['key = EVP_RSA_gen(1024);']
    passes: ['key = EVP_RSA_gen(3072);']
  - id: c_rsa_padding
    cwe: 780
    severity: medium
    reason: RSA encryption without OAEP
    fix: Pass RSA_PKCS1_OAEP_PADDING.
    call: [RSA_public_encrypt, RSA_private_decrypt]
    code: 'RSA_(NO|PKCS1)_PADDING'
    hits: ['RSA_public_encrypt(n, in, out, rsa, RSA_PKCS1_PADDING);']
    passes: ['RSA_public_encrypt(n, in, out, rsa, RSA_PKCS1_OAEP_PADDING);']
  - id: c_weak_random
    cwe: 338
    severity: medium
    reason: a predictable random number near a secret
    fix: Take the bytes from getrandom, RAND_bytes or randombytes_buf.
    call: [rand, rand_r, random, drand48, lrand48, mrand48, RAND_pseudo_bytes, mt19937, default_random_engine]
    within: "(?i)passw|secret|token|nonce|salt|session|crypt|uuid|captcha|(\\b|_)(otp|iv|pin)(\\b|_)\
      |(gen|generate|api|random|aes)_?key"
    hits: ['void make_token(char *token) { token[0] = letters[rand() % 26]; }']
    passes: ['int roll(void) { return rand() % 6 + 1; }']
  - id: c_predictable_random
    cwe: 338
    severity: low
    reason: a random number that can be predicted
    fix: If it must not be guessed, take it from getrandom, arc4random_uniform or RAND_bytes.
    call: [rand, rand_r, random, lrand48, mrand48]
    # Plainly for play, a simulation or sorting.
    unless: '(?i)game|dice|\broll|guess|player|enemy|simulat|bench|pivot'
    hits: ['int code(void) { return rand() % 1000000; }']
    passes: ['int roll(void) { return rand() % 6 + 1; }', 'int code(void) { return arc4random_uniform(1000000); }']
  - id: c_certificate_not_checked
    cwe: 295
    severity: medium
    reason: a TLS connection that accepts any certificate
    fix: Keep verification on, and load the authorities that you trust.
    call: [SSL_CTX_set_verify, SSL_set_verify, mbedtls_ssl_conf_authmode, .set_verify_mode, .setPeerVerifyMode]
    args: [{code: '(?i)verify_?none$'}]
    unless: 'server_method|SSL_accept|IS_SERVER'
    hits: ['SSL_CTX_set_verify(context, SSL_VERIFY_NONE, NULL);']
    passes: ['SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);']
  - id: c_curl_not_verified
    cwe: 295
    severity: medium
    reason: a transfer that accepts any certificate or host name
    fix: Leave CURLOPT_SSL_VERIFYPEER at 1 and CURLOPT_SSL_VERIFYHOST at 2.
    call: [curl_easy_setopt]
    args: [{at: [1], code: 'SSL_VERIFY(PEER|HOST)$'}, {at: [2], code: '^(0L?|false|FALSE)$'}]
    hits: ['curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);']
    passes: ['curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 1L);']
  - id: c_old_tls
    cwe: 326
    severity: medium
    reason: a version of SSL or TLS that is no longer safe
    fix: Use TLS_method and require TLS 1.2 or later.
    call: [SSLv2_method, SSLv2_client_method, SSLv3_method, SSLv3_client_method, SSLv3_server_method, TLSv1_method,
      TLSv1_client_method, TLSv1_server_method, TLSv1_1_method, TLSv1_1_client_method, TLSv1_1_server_method]
    hits: ['context = SSL_CTX_new(SSLv3_method());']
    passes: ['context = SSL_CTX_new(TLS_method());']
  - id: c_old_tls
    cwe: 326
    severity: medium
    reason: a version of SSL or TLS that is no longer safe
    fix: Require TLS 1.2 or later.
    call: [SSL_CTX_set_min_proto_version, SSL_set_min_proto_version, curl_easy_setopt]
    args: [{at: [1, 2], code: '^((SSL3|TLS1|TLS1_1)_VERSION|CURL_SSLVERSION_(SSLv[23]|TLSv1_[01]))$'}]
    hits: ['SSL_CTX_set_min_proto_version(context, TLS1_VERSION);']
    passes: ['SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);']
  - id: c_cleartext_transfer
    cwe: 319
    severity: low
    reason: credentials sent over a connection that is not encrypted
    fix: Use an https or sftp address.
    call: [curl_easy_setopt]
    args: [{at: [2], text: '^(http|ftp|telnet)://', not_text: '//(localhost|127\.)'}]
    within: '(?i)passw|USERPWD|authorization|token'
    unless: CURLOPT_USE_SSL
    hits: ['curl_easy_setopt(c, CURLOPT_URL, "http://example.com"); curl_easy_setopt(c, CURLOPT_USERPWD, login);']
    passes: ['curl_easy_setopt(c, CURLOPT_URL, "https://example.com"); curl_easy_setopt(c, CURLOPT_USERPWD, login);']

  # Secrets
  - id: c_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password or key written in the code
    fix: Read it from the environment or a secret store.
    assign: ['*password', '*passwd', '*passphrase', '*secret', '*secret_key', '*secretkey', '*api_key', '*apikey',
      '*access_token', '*auth_token']
    value:
      code: '^[@L]?"'
      text: &secret '^[^\s%§]{4,}$'
      not_text: &stand_in '(?i)^(your|<|\$|\*+$|xxx|\\0)|^[a-z_.-]+(password|passphrase|secret|key|token)$|:$'
    hits: ['const char *db_password = "<<12 a-z0-9>>";', "#define ADMIN_PASSWORD \"<<12 a-z0-9>>\"\n"]
    passes: ['const char *password = getenv("DB_PASSWORD");', 'char password[32] = "";']
  - id: c_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password compared with one that is written in the code
    fix: Store a salted hash outside the code and verify against that.
    call: [strcmp, strncmp]
    args: [{at: [0, 1], code: '(?i)^\w*(password|passwd)$', literal: false}, {at: [0, 1], code: '^"', text: *secret}]
    hits: ['if (strcmp(password, "<<12 a-z0-9>>") == 0) allow();']
    passes: ['if (strcmp(option, "password") == 0) ask();']
  - id: c_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a database password written in the code
    fix: Read it from the environment or a secret store.
    call: [mysql_real_connect]
    args: [{at: [3], literal: true, text: *secret, not_text: *stand_in, not_code: *nothing}]
    hits: ['mysql_real_connect(db, host, "app", "<<12 a-z0-9>>", "shop", 0, NULL, 0);']
    passes: ['mysql_real_connect(db, host, "app", NULL, "shop", 0, NULL, 0);']
  - id: c_timing_comparison
    cwe: 208
    severity: low
    reason: a signature compared in a time that shows how much of it is right
    fix: Compare with CRYPTO_memcmp or sodium_memcmp.
    call: [memcmp, strcmp, strncmp]
    args: [{at: [0, 1], code: '(?i)^\w*(hmac|(expected|computed|calculated)_?(mac|tag|signature))$'}]
    hits: ['if (memcmp(expected_hmac, given, 32) == 0) allow();']
    passes: ['if (CRYPTO_memcmp(expected_hmac, given, 32) == 0) allow();']
  - id: c_secret_in_log
    cwe: 532
    severity: low
    reason: a password or key written to a log
    fix: Leave the secret out of the message.
    call: [syslog, fprintf, NSLog]
    args: [{at: [1+], code: '(?i)^[\w.>-]*(password|passwd|secret_?key|api_?key)(\.c_str\(\))?$', from: variable}]
    code: '(?i)^(syslog|NSLog|fprintf\s*\(\s*(stderr|\w*log))'
    hits: ['syslog(LOG_INFO, "login %s %s", user, password);']
    passes: ['syslog(LOG_INFO, "wrong password for %s", user);']
  - id: c_wipe_optimised_away
    cwe: 14
    severity: low
    reason: a secret wiped with a memset that the compiler may remove
    fix: Call explicit_bzero, memset_s or OPENSSL_cleanse.
    words: [memset]
    pattern: '\bmemset\s*\(\s*\w*(password|passwd|secret|passphrase)\s*,\s*0\s*,[^;]*;\s*(\}|free\b|return\b)'
    hits: ['void f(void) { char password[32]; ask(password); memset(password, 0, 32); }']
    passes: ['void f(void) { char password[32]; memset(password, 0, 32); ask(password); }']

  - id: c_unchecked_index
    cwe: 129
    severity: medium
    reason: an array indexed by input that is not compared with its bounds
    fix: Refuse an index below zero, or at or past the array's length.
    indexes: true
    context: size
    args:
      - {at: [0], from: input, not_code: '\*|\[|char'}
      - {at: [receiver], defined: '\[', not_defined: '256'}
    unless: '\b(recv\w*|read|fread|strlen|strcspn)\s*\('
    hits: ['void f(void) { int table[8], at; scanf("%d", &at); table[at] = 1; }']
    passes: ['void f(void) { int table[8], at; scanf("%d", &at); if (at >= 0 && at < 8) table[at] = 1; }']
