# PHP with Laravel, Symfony, WordPress, CodeIgniter, Yii and PSR-7. Hack is read as PHP, and has rules of its own last.
languages: [php, hack]
flow:
  - is: request
    names: [$_GET, $_POST, $_REQUEST, $_COOKIE, $_FILES, $HTTP_RAW_POST_DATA, '$_SERVER.HTTP_*', $_SERVER.PHP_SELF,
      $_SERVER.REQUEST_URI, $_SERVER.QUERY_STRING, $_SERVER.PATH_INFO, $_SERVER.PHP_AUTH_USER, $_SERVER.PHP_AUTH_PW,
      getallheaders, apache_request_headers, request,
      $request.input, $request.get, $request.query, $request.post, $request.request, $request.all, $request.only,
      $request.except, $request.json, $request.string, $request.header, $request.headers, $request.cookie,
      $request.cookies, $request.getContent, $request.getPayload, $request.userAgent, $request.get_param,
      $request.get_params, $request.get_json_params, request.input, request.get, request.query, request.post,
      request.all, request.getGet, request.getPost, request.getVar, request.getQuery, request.getData,
      request.getParam, Request.input, Request.get, Request.query, Request.post, Request.all, Input.get, Input.all,
      $this.input.get, $this.input.post, $this.input.get_post, $this.input.cookie, .getQueryParams, .getParsedBody,
      .getCookieParams, .getClientOriginalName, .getClientFilename]
  # Laravel reads any other property from the request's fields. These are the usual ones.
  - is: request
    names: [$request.id, $request.name, $request.username, $request.email, $request.password, $request.search,
      $request.q, $request.keyword, $request.sort, $request.url, $request.filename, $request.title, $request.comment,
      $request.message, $request.command, $request.host, $request.redirect]
  - is: request_parameter
    names: ['#[MapQueryParameter']
  - is: input
    names: [$argv, $_SERVER.argv, readline, getopt, $input.getArgument, $input.getOption]
  - is: constant
    names: [.tmp_name, '$_FILES.*.size', '$_FILES.*.error', request.user, request.ip, sys_get_temp_dir, tempnam,
      getcwd, time, microtime, date, __DIR__, __FILE__, $wpdb.prefix]
  - is: sanitiser
    names: [intval, floatval, boolval, absint, number_format, floor, ceil, sizeof, filesize, strtotime, ip2long, md5,
      sha1, hash, hash_hmac, crc32, bin2hex, password_hash, isset, empty, .getInt, .getBoolean, .getAlnum, .getAlpha,
      .getDigits, .hashName, .getRealPath, .getPathname, $wpdb.prepare, urlencode, rawurlencode, http_build_query,
      '*_nonce_url', admin_url, home_url, site_url]
  - is: sanitiser
    for: [html, xml]
    names: [htmlspecialchars, htmlentities, strip_tags, json_encode, e, h, esc, 'esc_*', 'wp_kses*', Html.encode]
  - is: sanitiser
    for: [log, header]
    names: [json_encode]
  - is: sanitiser
    for: [sql]
    names: [addslashes, esc_sql]
  - is: sanitiser
    for: [path]
    names: [pathinfo]
  - is: sanitiser
    for: [path]
    text: '^\.\.$'
    names: [str_replace]
  - is: check
    names: [in_array, array_key_exists, array_search, is_numeric, is_int, 'ctype_*', preg_match, filter_var,
      wp_check_jsonp_callback]
  - is: check
    for: [path, url]
    names: [strpos, stripos, strncmp, str_contains, substr_compare]
  - is: check
    for: [url]
    names: [parse_url, wp_parse_url]
  - is: check
    for: [size]
    names: [min]
  - is: sanitiser
    for: [size]
    names: [min]
  - is: carrier
    names: [trim, ltrim, rtrim, strtolower, strtoupper, mb_strtolower, ucfirst, ucwords, substr, mb_substr, strval,
      str_replace, str_ireplace, preg_replace, stripslashes, wp_unslash, addslashes, strip_tags, nl2br, explode,
      implode, join, realpath, dirname, basename, htmlspecialchars, htmlentities, gzuncompress, gzinflate, hex2bin,
      array_merge, array_values, array_keys, array_filter, storage_path, public_path, base_path]
  - is: formatter
    names: [sprintf, vsprintf, Str.format]
  - {is: request, text: '^php://input$', names: [file_get_contents]}
rules:
  # Injection
  - &sql
    id: php_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query built from a value that is not escaped
    fix: Prepare the query with placeholders and bind the values.
    call: &sql_calls [mysql_query, mysql_unbuffered_query, mysqli_query, mysqli_multi_query, mysqli_real_query,
      mysqli_prepare, pg_query, pg_send_query, sqlite_query, sqlite_exec, mssql_query, sqlsrv_query, odbc_exec,
      oci_parse, db2_exec, db_query, .query, .multi_query, .real_query, .querySingle, .exec, .prepare, .executeQuery,
      .executeStatement, .executeUpdate, .createQuery, .createNativeQuery, .createCommand, .findBySql,
      .fetchAssociative, .fetchAllAssociative, .fetchOne, .get_results, .get_row, .get_var, .get_col, DB.select,
      DB.selectOne, DB.insert, DB.update, DB.delete, DB.statement, DB.unprepared]
    context: sql
    blocks_from: input
    args:
      - at: [0, 1]
        from: variable
        built: true
        text: '(?is)\b(select|insert|update|delete)\b.*(([=<>]|\blike)\s*\\?["'']?%?§($|[^.])|\bvalues\s*\(.*["'']§)'
    hits:
      - '$result = mysqli_query($conn, "SELECT * FROM users WHERE name = ''$name''");'
      - |
        $sql = "DELETE FROM posts WHERE id = " . $_GET['id'];
        $pdo->exec($sql);
    passes:
      - '$stmt = $pdo->prepare("SELECT * FROM $table WHERE id IN ($marks) AND name = ?");'
      - '$db->query("SELECT * FROM posts WHERE id = " . (int) $_GET["id"]);'
      - '$wpdb->get_row($wpdb->prepare("SELECT * FROM posts WHERE id = %d", $_GET["id"]));'
  - <<: *sql
    args:
      - {at: [0, 1], from: input, built: true, text: '(?i)\b(select|insert|update|delete|drop|create|alter|call)\s'}
    hits: ['$pdo->query("SELECT * FROM posts ORDER BY " . $_GET["sort"]);']
    passes: ['DB::select("SELECT * FROM posts WHERE id = ?", [$request->input("id")]);']
  - <<: *sql
    call: [mysql_query, mysqli_query, mysqli_multi_query, pg_query, $pdo.query, $pdo.exec, $conn.query, $db.query,
      $mysqli.query, $wpdb.query, DB.statement, DB.unprepared]
    args:
      - {from: input, list: false, at: [0, 1], built: false, not_code: '(?i)^\$\w*(conn|link|db)\w*$'}
      - {at: [0], text: '[?:]', missing: true}
    hits: ['$pdo->query($_POST["sql"]);']
    passes: ['$db->query("SELECT * FROM posts WHERE id = ?", $_GET["id"]);']
  - <<: *sql
    severity: low
    args:
      - {at: [0, 1], from: parameter, built: true, text: '(?i)^\s*(alter|drop|truncate)\s+(table|database|user)\s+`?§'}
    hits: ['function wipe($pdo, $table) { $pdo->exec("DROP TABLE $table"); }']
    passes: ['function wipe($pdo) { $pdo->exec("DROP TABLE drafts"); }']
  - &builder
    id: php_query_builder_injection
    cwe: 89
    severity: high
    reason: raw SQL in a query builder built from a value that is not escaped
    fix: Write placeholders in the fragment and pass the values as bindings; pick column names from a fixed list.
    call: [.whereRaw, .orWhereRaw, .havingRaw, .selectRaw, .orderByRaw, .groupByRaw, .fromRaw, DB.raw]
    context: sql
    blocks_from: input
    args:
      - {at: [0], from: input}
    hits: ['User::query()->orderByRaw($request->input("sort"))->get();']
    passes: ['User::whereRaw("name = ?", [$request->input("name")])->get();']
  - <<: *builder
    call: [.whereRaw, .orWhereRaw, .havingRaw, DB.raw, .where, .andWhere, .orWhere, .having]
    args:
      - {at: [0], from: variable, built: true, text: '(?i)(=|<|>|\blike)\s*["'']?%?§'}
    hits: ['$qb->andWhere("u.name = ''" . $name . "''");']
    passes: ['$qb->andWhere("u.$column = :value");']
  - &shell
    id: php_shell_injection
    cwe: 78
    severity: high
    reason: a shell command built from a value that is not quoted
    fix: Wrap each value in escapeshellarg, or pass an array of arguments to proc_open.
    call: [system, exec, shell_exec, passthru, popen, proc_open, '`', Process.fromShellCommandline, Process.run]
    context: shell
    blocks_from: input
    args:
      - {at: [0], from: variable, list: false}
    hits: ['$out = shell_exec("ping -c 1 " . $_GET["host"]);', '$out = `ls $dir`;']
    passes: ['exec("ls " . escapeshellarg($_GET["dir"]), $out);', '$p = proc_open(["ls", $dir], $spec, $pipes);']
  - <<: *shell
    call: [ssh2_exec]
    args:
      - {at: [1], from: variable, built: true}
    hits: ['ssh2_exec($session, "cat " . $_GET["file"]);']
    passes: ['ssh2_exec($session, "uptime");']
  - id: php_argument_injection
    cwe: 88
    severity: medium
    reason: a client's value given to a program as its options
    fix: Check the value against a strict pattern; escapeshellcmd and mail still let it add options.
    call: [mail, mb_send_mail]
    context: shell
    args:
      - {at: [4], from: request}
    hits: ['mail($to, "Hi", $body, "", "-f" . $_POST["from"]);']
    passes: ['mail($to, "Hi", $_POST["body"], "", "-fweb@example.com");']
  - &code
    id: php_code_injection
    cwe: 95
    severity: high
    reason: a value that is run as PHP code
    fix: Parse the value as data, with json_decode for example, or pick a function from a fixed list.
    call: [eval, create_function]
    context: code
    blocks_from: input
    args:
      - {from: variable}
    hits: ['eval("return " . $_GET["sum"] . ";");', '$result = eval($code);']
    passes: ['$result = eval("return 1 + 1;");', '$redis->eval($script, $keys);']
  - <<: *code
    call: [assert]
    args:
      - {at: [0], from: variable, built: true}
    hits: ['assert("strlen(''$name'') > 0");']
    passes: ['assert($name !== "", "no name in $row");']
  - <<: *code
    call: [preg_replace]
    args:
      - {at: [0], text: '^[/#~!|@].*[/#~!|@][imsxuU]*e[imsxuU]*$'}
      - {at: [1, 2], from: variable}
    hits: ['$text = preg_replace("/(\w+)/e", "ucfirst(''$1'')", $text);']
    passes: ['$text = preg_replace("/e/i", "a", $text);']
  - id: php_unsafe_reflection
    cwe: 470
    severity: high
    reason: a function or class that the client names
    fix: Look the name up in a fixed list of what may be called.
    call: [call_user_func, call_user_func_array, forward_static_call, array_map, ReflectionClass, ReflectionFunction]
    context: code
    args:
      - {at: [0], from: request, built: false, list: false, not_code: '^(static\s+)?(fn|function)\b'}
    hits: ['call_user_func($_GET["action"], $id);']
    passes: ['call_user_func("trim", $_GET["name"]);']
  - id: php_unsafe_reflection
    cwe: 470
    severity: high
    reason: a function or class that the client names
    fix: Look the name up in a fixed list of what may be called.
    pattern: '\$_(GET|POST|REQUEST|COOKIE)\[[^\]\n]+\]\('
    words: [$_GET, $_POST, $_REQUEST, $_COOKIE]
    unless: 'in_array|array_key_exists'
    hits: ['$_GET["action"]($id);']
    passes: ['$actions[$_GET["action"]]($id);']
  - &include
    id: php_file_inclusion
    cwe: 98
    severity: high
    reason: an included file that the client names
    fix: Map the value to a file through a fixed list.
    call: [include, include_once, require, require_once]
    context: path
    args:
      - {from: request}
    unless: 'switch\s*\(|\$\w+\s*[=!]==?\s*["'']\w|check_admin_referer\('
    hits: ['include "pages/" . $_GET["page"] . ".php";']
    passes: ['require __DIR__ . "/config.php";', 'include $pages[$_GET["page"]];']
  # Behind this check the value comes from an administrator's own form.
  - <<: *include
    severity: medium
    within: 'check_admin_referer\('
    unless: null
    hits: ['check_admin_referer("load"); include "parts/" . $_POST["part"];']
  - id: php_variable_overwrite
    cwe: 621
    severity: medium
    reason: request fields that are turned into variables
    fix: Read the fields that you need one by one.
    call: [extract]
    args:
      - {at: [0], from: request}
    not_code: 'EXTR_(SKIP|PREFIX_ALL)'
    hits: ['extract($_POST);']
    passes: ['extract($_POST, EXTR_SKIP);']
  - id: php_template_injection
    cwe: 1336
    severity: high
    reason: a template whose source comes from the client
    fix: Keep the template fixed and pass the value to it as a variable.
    call: [.createTemplate, Blade.render, Blade.compileString, $mustache.render, $smarty.display, $smarty.fetch]
    context: code
    args:
      - {at: [0], from: request}
    hits: ['$page = $twig->createTemplate("Hello " . $_GET["name"])->render();']
    passes: ['$page = $twig->createTemplate("Hello {{ name }}")->render(["name" => $_GET["name"]]);']
  - id: php_expression_injection
    cwe: 917
    severity: high
    reason: an expression that the client writes
    fix: Keep the expression fixed and pass the value as one of its variables.
    call: [ExpressionLanguage.evaluate, ExpressionLanguage.compile]
    context: code
    args:
      - {at: [0], from: request}
    hits: ['$rules = new ExpressionLanguage(); $rules->evaluate($_GET["rule"]);']
    passes: ['$rules = new ExpressionLanguage(); $rules->evaluate("a > 1", ["a" => $_GET["a"]]);']
  - id: php_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Pass the value through ldap_escape with LDAP_ESCAPE_FILTER.
    call: [ldap_search, ldap_list, ldap_read]
    context: ldap
    args:
      - {at: [2], from: variable, built: true, text: '=\*?§'}
    hits: ['ldap_search($ldap, $base, "(uid=" . $_POST["user"] . ")");']
    passes: ['ldap_search($ldap, $base, "(uid=" . ldap_escape($user, "", LDAP_ESCAPE_FILTER) . ")");']
  - id: php_xpath_injection
    cwe: 643
    severity: high
    reason: an XPath query built from a value that is not escaped
    fix: Check the value against a strict pattern, or select the nodes and compare in PHP.
    call: [.xpath, .query, .evaluate, .filterXPath]
    context: xml
    args:
      - {at: [0], from: variable, built: true, text: '^\(?\.?/.*\[.*[=,]\s*["'']?§'}
    hits: ['$users = $xml->xpath("//user[name=''" . $_GET["name"] . "'']");']
    passes: ['$users = $xml->xpath("//user[@id=" . intval($id) . "]");']
  - id: php_nosql_injection
    cwe: 943
    severity: medium
    reason: a MongoDB filter that the client can add operators to
    fix: Cast each value to a string, and never build a $where from it.
    call: [$collection.find, $collection.findOne, $collection.updateOne, $collection.deleteOne,
      $collection.deleteMany, $users.findOne]
    args:
      - {at: [0], from: request, not_code: '\(string\)|strval|ObjectId|\$eq'}
    unless: 'is_string|\(string\)'
    hits: ['$user = $collection->findOne(["name" => $_POST["name"]]);']
    passes: ['$user = $collection->findOne(["name" => (string) $_POST["name"]]);']
  - id: php_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression that the client writes
    fix: Pass the value through preg_quote.
    call: [preg_match, preg_match_all, preg_replace, preg_replace_callback, preg_split, preg_grep]
    context: regex
    args:
      - {at: [0], from: request}
    hits: ['preg_match("/" . $_GET["q"] . "/", $text);']
    passes: ['preg_match("/" . preg_quote($_GET["q"], "/") . "/", $text);']
  - id: php_catastrophic_regex
    cwe: 1333
    severity: low
    reason: a regular expression with a repeat inside a repeat
    fix: Remove the inner repeat, or make it possessive.
    call: [preg_match, preg_match_all, preg_replace]
    args:
      - {at: [0], text: '(^|[^\\])\((\?:)?(\[[^\]]+\]|\\?[\w.])[+*](\\s[?*])?\)[+*]([^+]|$)'}
    hits: ['preg_match(''/^(\w+)*$/'', $name);']
    passes: ['preg_match(''/^(\w+,)*$/'', $name);']
  - id: php_log_injection
    cwe: 117
    severity: low
    reason: a client's value written to a log with its line breaks
    fix: Remove line breaks from the value, or pass it in the context array.
    call: [error_log, syslog, Log.info, Log.warning, Log.error, Log.debug, $logger.info, $logger.warning,
      $logger.error, logger.info, logger.warning, logger.error]
    context: log
    args:
      - {at: [0, 1], from: request, list: false}
    hits: ['error_log("Login failed for " . $_POST["user"]);']
    passes: ['Log::info("Login failed", ["user" => $_POST["user"]]);']
  - id: php_mail_header_injection
    cwe: 93
    severity: medium
    reason: mail headers built from a client's value
    fix: Check the address with filter_var and FILTER_VALIDATE_EMAIL, and refuse line breaks.
    call: [mail, mb_send_mail, wp_mail]
    context: header
    args:
      - {at: [3], from: request}
    hits: ['mail($to, "Contact", $body, "From: " . $_POST["email"]);']
    passes: ['mail($to, "Contact", $_POST["body"], "From: web@example.com");']
  - id: php_header_injection
    cwe: 113
    severity: low
    reason: a response header built from a client's value
    fix: Encode the value with rawurlencode, or check it against a strict pattern.
    call: [header]
    context: header
    args:
      - {at: [0], from: request, not_text: '(?i)^(access-control-allow-origin|location:\s*§|refresh)',
        not_code: 'basename\('}
    hits: ['header("Content-Disposition: attachment; filename=" . $_GET["name"]);']
    passes: ['header("Location: list.php?page=" . urlencode($_GET["page"]));']
  - id: php_csv_injection
    cwe: 1236
    severity: low
    reason: a client's value written to a spreadsheet, where it may be a formula
    fix: Put an apostrophe before a cell that starts with =, +, - or @.
    call: [fputcsv]
    args:
      - {at: [1], from: request}
    hits: ['fputcsv($file, [$_POST["name"], $_POST["note"]]);']
    passes: ['fputcsv($file, [intval($_POST["age"])]);']

  # Pages
  - &xss
    id: php_xss
    cwe: 79
    severity: high
    reason: a client's value written into a page without escaping
    fix: Pass the value through htmlspecialchars with ENT_QUOTES.
    call: [echo, '<?=', print, exit, die, wp_die]
    context: html
    args:
      - {from: request}
    unless: &not_html '(?i)content-type:\s*(application/|text/(plain|csv)|image/)'
    hits: ['echo "<h1>Hello " . $_GET["name"] . "</h1>";', '$q = trim($_POST["q"]); die("No match for $q");']
    passes: ['echo "Hello " . htmlspecialchars($_GET["name"], ENT_QUOTES);', 'echo $_GET["all"] ? "all" : "some";']
  - <<: *xss
    call: [printf]
    args:
      - {at: [0], text: '%(\d\$)?s|§', not_text: '%(\d\$)?[df]'}
      - {from: request}
    hits: ['printf("<p>%s</p>", $_GET["name"]);']
    passes: ['printf("<p>%d</p>", $_GET["page"]);']
  - <<: *xss
    call: [Response, response, HtmlString, .setContent, .getBody.write, Twig.Markup]
    args:
      - {at: [0], from: request, built: true, not_text: '^\s*[{\[]'}
    not_code: 'text/plain|json'
    hits: ['return new Response("<p>" . $request->query->get("name") . "</p>");']
    passes: ['return new Response("<p>" . e($request->query->get("name")) . "</p>");']
  - id: php_stored_xss
    cwe: 79
    severity: medium
    reason: a stored value written into a page without escaping
    fix: Pass the value through htmlspecialchars with ENT_QUOTES.
    call: [echo, print]
    context: html
    args:
      - from: variable
        built: true
        text: '<\w[^§]*§|§[^<]*</?\w'
        code: '(\.\s*|\{)\$(row|user|comment|post|_SESSION)\[.\w*(name|title|comment|message|content|text|bio|email)'
    hits: ['echo "<td>" . $row["comment"] . "</td>";']
    passes: ['echo "<td>" . $row["id"] . htmlspecialchars($row["comment"]) . "</td>";']
  - id: php_autoescape_off
    cwe: 79
    severity: medium
    reason: a template engine whose escaping is switched off
    fix: Leave autoescape on, and mark single trusted values as raw.
    assign: [.autoescape, .escape_html]
    value: {code: '(?i)^false$'}
    hits: ['$twig = new Environment($loader, ["autoescape" => false]);']
    passes: ['$twig = new Environment($loader, ["autoescape" => "html"]);']
  - &redirect
    id: php_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that the client chooses
    fix: Redirect only to paths of your own, or check the host against a fixed list.
    call: [header]
    context: url
    args:
      - at: [0]
        from: request
        text: '(?i)^(location:|refresh:.*url=)\s*(https?://)?§[^§]*$'
        not_code: &own_page 'PHP_SELF|HTTP_HOST|REQUEST_URI|HTTP_REFERER'
        not_defined: *own_page
    hits: ['header("Location: " . $_GET["next"]);']
    passes: ['header("Location: /items?id=" . $_GET["id"]);']
  - <<: *redirect
    severity: medium
    code: '(?i)^header\(\s*["'']location:\s*(["'']\s*\.\s*|\{)?\$_(GET|POST|REQUEST)\['
    args:
      - {at: [0], from: request, text: '§.*§'}
    hits: ['header("Location: " . $_POST["back"] . "?error=" . $code);']
    passes: ['header("Location: " . $base . "?page=" . $_GET["page"]);']
  - <<: *redirect
    call: [redirect, .redirect, redirect.to, redirect.away, Redirect.to, Redirect.away, RedirectResponse, wp_redirect]
    args:
      - {at: [0], from: request, list: false, text: '^(\w+://)?§[^§]*$', not_code: *own_page, not_defined: *own_page}
    # Nobody else can make a link that passes the check of a nonce.
    unless: '\b(check_admin_referer|wp_verify_nonce)\('
    hits: ['return redirect($request->input("next"));']
    passes: ['return redirect("/posts/" . $request->input("id"));']

  # Files and the network
  - &path
    id: php_path_traversal
    cwe: 22
    severity: high
    reason: a file path that the client can steer
    fix: Take basename of the value, or check that its realpath starts with the intended folder.
    call: [fopen, file, file_get_contents, file_put_contents, readfile, unlink, rmdir, mkdir, opendir, scandir,
      highlight_file, show_source, parse_ini_file, SplFileObject, BinaryFileResponse, response.download, response.file,
      File.get, File.put, File.delete]
    context: path
    args:
      - {at: [0], from: request, not_text: '^https?://'}
    hits: ['readfile("/var/files/" . $_GET["name"]);']
    passes: ['readfile("/var/files/" . basename($_GET["name"]));', '$csv = fopen($_FILES["list"]["tmp_name"], "r");']
  - <<: *path
    call: [copy, rename, symlink]
    args:
      - {at: [0, 1], from: request}
    hits: ['rename($old, "files/" . $_POST["name"]);']
    passes: ['rename($old, "files/" . basename($_POST["name"]));']
  - id: php_zip_slip
    cwe: 22
    severity: medium
    reason: a file written under the name that an archive gives it
    fix: Take basename of the entry's name, or refuse names that hold "..".
    call: [file_put_contents, fopen, copy]
    context: path
    args:
      - {at: [0, 1], from: variable, built: true, not_text: '^zip://'}
    within: 'getNameIndex|zip_entry_name'
    unless: 'basename|realpath|pathinfo|["'']\.\.[/"'']|validate_file'
    hits: ['$name = $zip->getNameIndex($i); file_put_contents("out/" . $name, $zip->getFromIndex($i));']
    passes: ['$name = basename($zip->getNameIndex($i)); file_put_contents("out/" . $name, $zip->getFromIndex($i));']
  - id: php_unrestricted_upload
    cwe: 434
    severity: medium
    reason: an upload that is kept under the client's name without a check of its type
    fix: Check the extension against a fixed list, and store the file under a name of your own.
    call: [move_uploaded_file, .move, .moveTo, .storeAs]
    args:
      - {at: [0, 1], from: request, not_code: 'tmp_name'}
    unless: '(?i)in_array|finfo|mime_?content|mimes|getimagesize|imagetype|preg_match|check_filetype|allowed|\|image'
    hits: ['move_uploaded_file($_FILES["f"]["tmp_name"], "uploads/" . basename($_FILES["f"]["name"]));']
    passes: ['move_uploaded_file($_FILES["f"]["tmp_name"], "uploads/" . bin2hex(random_bytes(16)) . ".png");']
  - &ssrf
    id: php_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Check the scheme and the host against a fixed list, and follow no redirects.
    call: [curl_init, fsockopen, get_headers, stream_socket_client, wp_remote_get, wp_remote_post, wp_remote_request,
      Http.get, Http.post, Client.get, Client.post, SoapClient]
    context: url
    args:
      - {at: [0], from: request, text: &any_host '^(\w+://)?§[^§]*$|^\w+://§'}
    hits: ['$curl = curl_init($_GET["url"]);']
    passes: ['$curl = curl_init("https://api.example.com/items/" . $_GET["id"]);']
  - <<: *ssrf
    call: [curl_setopt, $client.request, Client.request]
    code: 'CURLOPT_URL|request\('
    args:
      - {at: [1, 2], from: request, list: false, text: *any_host}
    hits: ['curl_setopt($curl, CURLOPT_URL, $_POST["url"]);']
    passes: ['curl_setopt($curl, CURLOPT_POSTFIELDS, $_POST["body"]);']
  - <<: *ssrf
    call: [file_get_contents, fopen, readfile]
    args:
      - {at: [0], from: request, text: '^https?://§'}
    hits: ['$status = file_get_contents("http://" . $_GET["host"] . "/status");']
    passes: ['$item = file_get_contents("https://example.com/?id=" . $_GET["id"]);']
  - id: php_wide_permissions
    cwe: 732
    severity: medium
    reason: a file that every user may write
    fix: Use 0600 or 0640 for files, and 0700 or 0750 for folders.
    call: [chmod]
    args:
      - {at: [1], code: '^0o?[0-7][0-7][2367]$'}
    hits: ['chmod($path, 0777);']
    passes: ['chmod($path, 0644);']
  - id: php_predictable_temp_file
    cwe: 377
    severity: low
    reason: a temporary file with a name that others can guess
    fix: Make it with tempnam or tmpfile.
    call: [file_put_contents, fopen]
    args:
      - {at: [0], text: '^(/var)?/tmp/[^/]+$'}
    not_code: ',\s*["''][rx]b?\+?["'']'
    hits: ['file_put_contents("/tmp/report.txt", $report);']
    passes: ['file_put_contents(tempnam("/tmp", "report"), $report);']
  - id: php_unbounded_allocation
    cwe: 770
    severity: low
    reason: an amount of memory or time that the client chooses
    fix: Cap the number with min before it is used.
    call: [str_repeat, str_pad, array_fill, range]
    context: size
    args:
      - {at: [1], from: request}
    hits: ['$line = str_repeat("-", (int) $_GET["width"]);']
    passes: ['$line = str_repeat("-", min((int) $_GET["width"], 80));']

  # Parsers
  - id: php_unsafe_deserialisation
    cwe: 502
    severity: high
    reason: data that is unserialised into objects of any class
    fix: Use json_decode, or pass allowed_classes => false to unserialize.
    call: [unserialize]
    context: code
    args:
      - {at: [0], from: variable, not_code: '^serialize\('}
    not_code: 'allowed_classes.\s*=>\s*(false|\[|array)'
    unless: 'hash_equals'
    hits: ['$cart = unserialize(base64_decode($_COOKIE["cart"]));']
    passes: ['$cart = unserialize($_COOKIE["cart"], ["allowed_classes" => false]);']
  - id: php_xxe
    cwe: 611
    severity: medium
    reason: an XML parser that loads external entities
    fix: Leave out LIBXML_NOENT and LIBXML_DTDLOAD, and do not substitute entities.
    call: [simplexml_load_string, simplexml_load_file, SimpleXMLElement, .loadXML, DOMDocument.load, XMLReader.open,
      .XML]
    code: 'LIBXML_(NOENT|DTDLOAD)'
    unless: 'libxml_disable_entity_loader\(\s*(true)?\s*\)|libxml_set_external_entity_loader|LIBXML_NO_XXE'
    hits: ['$doc->loadXML($xml, LIBXML_NOENT | LIBXML_DTDLOAD);']
    passes: ['$doc->loadXML($xml, LIBXML_NONET);']
  - id: php_xxe
    cwe: 611
    severity: medium
    reason: an XML parser that loads external entities
    fix: Leave out LIBXML_NOENT and LIBXML_DTDLOAD, and do not substitute entities.
    pattern: '(?i)libxml_disable_entity_loader\(\s*false|(substituteEntities|resolveExternals)\s*=\s*true'
    words: [libxml_disable_entity_loader, substituteEntities, resolveExternals]
    hits: ['$doc->substituteEntities = true;']
    passes: ['$old = libxml_disable_entity_loader(true);']

  # Cryptography
  - &hash
    id: php_weak_hash
    cwe: 328
    severity: low
    reason: a hash function with known collisions
    fix: Use hash with sha256 wherever the result must not be forged.
    call: [md5, sha1, md5_file, sha1_file]
    not_code: &password '(?i)passw|pwd|\bpass\b'
    hits: ['$signature = md5($secret . $body);']
    passes: ['$signature = hash_hmac("sha256", $body, $secret);']
  - <<: *hash
    call: [hash, hash_file, hash_init]
    args:
      - {at: [0], text: '(?i)^(md[245]|sha-?1)$'}
    hits: ['$sum = hash("sha1", $body);']
    passes: ['$sum = hash("sha256", $body);']
  - id: php_weak_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use password_hash and password_verify.
    call: [md5, sha1, hash]
    code: *password
    not_code: '(?i)token|reset'
    unless: 'pwnedpasswords'
    hits: ['$hash = md5($_POST["password"]);', '$hash = hash("sha256", $salt . $password);']
    passes: ['$hash = password_hash($password, PASSWORD_DEFAULT);']
  - id: php_weak_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with too little work
    fix: Use password_hash with its default cost, or 600,000 rounds of PBKDF2.
    call: [hash_pbkdf2, openssl_pbkdf2]
    args:
      - {at: [3], below: 10000}
    hits: ['$key = hash_pbkdf2("sha256", $password, $salt, 1000);']
    passes: ['$key = hash_pbkdf2("sha256", $password, $salt, 600000);']
  - &salt
    id: php_fixed_salt
    cwe: 760
    severity: medium
    reason: a password hashed with a salt that is not random
    fix: Use password_hash, which makes a salt of its own.
    call: [crypt]
    args:
      - {at: [1], code: '(?i)hash|stored|passw|random|\$salt|\$setting', missing: true}
    hits: ['$hash = crypt($password, "ab");']
    passes: ['$same = hash_equals($hash, crypt($password, $hash));']
  - <<: *salt
    call: [hash_pbkdf2, password_hash]
    args:
      - {at: [2, salt], literal: true, list: false}
    hits: ['$key = hash_pbkdf2("sha256", $password, "pepper", 600000);']
    passes: ['$hash = password_hash($password, PASSWORD_BCRYPT, ["cost" => 12]);']
  - id: php_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher, or one in ECB mode
    fix: Use aes-256-gcm, or sodium_crypto_secretbox.
    call: [openssl_encrypt, openssl_decrypt]
    args:
      - {at: [1, cipher_algo], text: '(?i)^(des|rc[24]|bf|cast5|idea)|ecb'}
    hits: ['$box = openssl_encrypt($text, "aes-128-ecb", $key);']
    passes: ['$box = openssl_encrypt($text, "aes-256-gcm", $key, 0, $iv, $tag);']
  - id: php_mcrypt
    cwe: 327
    severity: medium
    reason: encryption with the abandoned mcrypt extension
    fix: Use sodium_crypto_secretbox, or openssl_encrypt with aes-256-gcm.
    call: [mcrypt_encrypt, mcrypt_decrypt, mcrypt_module_open, mcrypt_generic, mcrypt_ecb, mcrypt_cbc]
    hits: ['$box = mcrypt_encrypt(MCRYPT_DES, $key, $text, MCRYPT_MODE_ECB);']
    passes: ['$box = sodium_crypto_secretbox($text, $nonce, $key);']
  - id: php_fixed_iv
    cwe: 329
    severity: medium
    reason: an initialisation vector that is the same every time
    fix: Make a new one with random_bytes for every message.
    call: [openssl_encrypt]
    args:
      - {at: [4, iv], literal: true}
    hits: ['$box = openssl_encrypt($text, "aes-256-cbc", $key, 0, "0000000000000000");']
    passes: ['$iv = random_bytes(16); $box = openssl_encrypt($text, "aes-256-cbc", $key, 0, $iv);']
  - id: php_short_key
    cwe: 326
    severity: medium
    reason: an RSA key of fewer than 2048 bits
    fix: Use at least 2048 bits.
    assign: [.private_key_bits]
    value: {below: 2048}
    hits: ['$key = openssl_pkey_new(["private_key_bits" => 1024]);']
    passes: ['$key = openssl_pkey_new(["private_key_bits" => 3072]);']
  - id: php_weak_random
    cwe: 338
    severity: medium
    reason: a secret made with a generator that can be predicted
    fix: Use random_bytes or random_int.
    call: [rand, mt_rand, uniqid, lcg_value, str_shuffle]
    within: '(?i)token|passw|secret|salt|nonce|\botp|csrf|session_?id|api_?key|(verif\w+|reset|auth)_?code|random_?str'
    hits: ['$token = md5(uniqid(mt_rand(), true));']
    passes: ['$roll = mt_rand(1, 6);', '$token = bin2hex(random_bytes(32));']
  - id: php_weak_random
    cwe: 338
    severity: low
    reason: an identifier made from the time and a generator that can be predicted
    fix: Use bin2hex(random_bytes(16)).
    call: [uniqid]
    code: '\b(mt_)?rand\('
    hits: ['$name = uniqid(mt_rand(), true);']
    passes: ['$name = bin2hex(random_bytes(16));']
  - id: php_predictable_seed
    cwe: 337
    severity: low
    reason: a random generator seeded with the time or the process id
    fix: Use random_int, which needs no seed.
    call: [srand, mt_srand]
    code: 'time\(|getmypid\('
    hits: ['mt_srand(time());']
    passes: ['mt_srand($seed);']
  - id: php_timing_comparison
    cwe: 208
    severity: low
    reason: a secret compared in a time that depends on its content
    fix: Compare with hash_equals.
    compare: [hash_hmac, '*csrf_token', '*csrftoken', $signature, $hmac]
    value: {from: variable}
    hits: ['if ($sent === hash_hmac("sha256", $body, $key)) { accept(); }']
    passes: ['if ($signature === null) { refuse(); }']
  - id: php_loose_hash_comparison
    cwe: 697
    severity: medium
    reason: a hash compared with ==, which takes different strings for the same number
    fix: Compare with hash_equals.
    compare: [md5, sha1, hash, crypt]
    code: '[^=!][=!]=[^=]'
    hits: ['if (md5($code) == $stored) { accept(); }']
    passes: ['if (hash_equals($stored, hash("sha256", $code))) { accept(); }']

  # Connections and credentials
  - id: php_tls_unverified
    cwe: 295
    severity: medium
    reason: a TLS connection that does not check the certificate
    fix: Leave verification on, and name your own authority's file if you need one.
    pattern: '(?i)CURLOPT_SSL_VERIFY(PEER|HOST)\s*(,|=>)\s*(false|0)\b|withoutVerifying\('
    words: [CURLOPT_SSL_VERIFY, withoutVerifying]
    hits: ['curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false);']
    passes: ['curl_setopt($curl, CURLOPT_SSL_VERIFYHOST, 2);']
  - id: php_tls_unverified
    cwe: 295
    severity: medium
    reason: a TLS connection that does not check the certificate
    fix: Leave verification on, and name your own authority's file if you need one.
    assign: [.verify_peer, .verify_peer_name, .verify_host, .sslverify, .verify]
    except: [routes.verify]
    value: {code: '(?i)^false$'}
    hits: ['$client = new Client(["verify" => false]);']
    passes: ['$context = stream_context_create(["ssl" => ["verify_peer" => true]]);']
  - id: php_old_tls
    cwe: 327
    severity: medium
    reason: a version of SSL or TLS that is broken
    fix: Ask for TLS 1.2 or later.
    read: [CURL_SSLVERSION_SSLv2, CURL_SSLVERSION_SSLv3, CURL_SSLVERSION_TLSv1_0, CURL_SSLVERSION_TLSv1_1,
      STREAM_CRYPTO_METHOD_SSLv3_CLIENT, STREAM_CRYPTO_METHOD_TLSv1_0_CLIENT, STREAM_CRYPTO_METHOD_TLSv1_1_CLIENT]
    hits: ['curl_setopt($curl, CURLOPT_SSLVERSION, CURL_SSLVERSION_SSLv3);']
    passes: ['curl_setopt($curl, CURLOPT_SSLVERSION, CURL_SSLVERSION_TLSv1_2);']
  - id: php_cleartext_protocol
    cwe: 319
    severity: low
    reason: a login over FTP, which is not encrypted
    fix: Use ftp_ssl_connect, or SFTP.
    call: [ftp_connect]
    unless: 'ftp_ssl_connect'
    hits: ['$ftp = ftp_connect($host);']
    passes: ['$ftp = ftp_ssl_connect($host);']
  - id: php_jwt_unverified
    cwe: 347
    severity: medium
    reason: a token that is accepted or issued without a signature
    fix: Name one real algorithm, such as RS256, and verify with its key.
    call: [JWT.decode, JWT.encode]
    code: '(?i)["'']none["'']|,\s*null\s*,\s*false'
    hits: ['$claims = JWT::decode($jwt, $key, ["HS256", "none"]);']
    passes: ['$claims = JWT::decode($jwt, new Key($key, "HS256"));']
  - &credential
    id: php_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password or key written in the code
    fix: Read it from the environment or a secret store.
    call: [mysqli_connect, mysqli, mysql_connect, PDO, ldap_bind, ftp_login, ssh2_auth_password, openssl_encrypt,
      hash_hmac]
    args:
      - at: [2]
        literal: true
        list: false
        text: &secret '^[^\s§]{4,}$'
        not_text: &placeholder '(?i)your|example|placeholder|change.?me|xxx|\*\*\*|^[<{%$]|^(password|null|false)$'
    hits: ['$db = new PDO("mysql:host=db;dbname=shop", "shop", "<<12 a-z0-9>>");']
    passes: ['$db = new PDO($dsn, "shop", getenv("DB_PASSWORD"));', '$db = new mysqli("db", "shop", "your_password");']
  - <<: *credential
    call: [JWT.encode]
    args:
      - {at: [1], literal: true, text: *secret}
    hits: ['$jwt = JWT::encode($claims, "<<20 a-z0-9>>", "HS256");']
    passes: ['$jwt = JWT::encode($claims, getenv("JWT_KEY"), "HS256");']
  - <<: *credential
    call: [password_hash, bcrypt, Hash.make]
    args:
      - {at: [0], literal: true, text: *secret, not_text: *placeholder}
    hits: ['$admin->password = password_hash("<<12 a-z0-9>>", PASSWORD_DEFAULT);']
    passes: ['$admin->password = password_hash($_POST["password"], PASSWORD_DEFAULT);']
  - <<: *credential
    call: [define]
    args:
      - {at: [0], text: '(PASSWORD|_PASS|SECRET|API_KEY|SECRET_KEY)$'}
      - {at: [1], literal: true, text: *secret, not_text: *placeholder}
    hits: ['define("DB_PASSWORD", "<<12 a-z0-9>>");']
    passes: ['define("DB_PASSWORD", getenv("DB_PASSWORD"));']
  - id: php_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password or key written in the code
    fix: Read it from the environment or a secret store.
    assign: ['*password', '*passwd', '*secret', '*secret_key', '*secretkey', '*api_key', '*apikey']
    value: {literal: true, code: '^["''][^\s|]*(\d[^\s|]*[A-Za-z]|[A-Za-z][^\s|:]*\d)[^\s|]*["'']$', text: *secret,
      not_text: *placeholder}
    hits: ['$password = "k3<<12 a-z0-9>>";']
    passes: ['$rules = ["password" => "required|min:8"];']
  - id: php_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password checked against one written in the code
    fix: Store a hash from password_hash outside the code, and check with password_verify.
    compare: ['*password', '*passwd']
    value: {literal: true, code: '^["'']', text: *secret}
    hits: ['if ($_POST["password"] === "<<12 a-z0-9>>") { login(); }']
    passes: ['if ($password === "") { refuse(); }']

  # Sessions and settings
  - id: php_spoofable_address
    cwe: 348
    severity: low
    reason: a client's address taken from a header that the client can write
    fix: Use REMOTE_ADDR, and read forwarded headers only when it is a proxy of your own.
    read: [$_SERVER.HTTP_X_FORWARDED_FOR, $_SERVER.HTTP_CLIENT_IP, $_SERVER.HTTP_X_REAL_IP, $_SERVER.HTTP_FORWARDED,
      $_SERVER.HTTP_FORWARDED_FOR, $_SERVER.HTTP_X_FORWARDED, $_SERVER.HTTP_X_CLUSTER_CLIENT_IP]
    unless: '(?i)trusted|proxies'
    hits: ['$ip = $_SERVER["HTTP_X_FORWARDED_FOR"] ?? $_SERVER["REMOTE_ADDR"];']
    passes: ['$ip = $_SERVER["REMOTE_ADDR"];']
  - id: php_address_as_identity
    cwe: 290
    severity: low
    reason: access that depends on where a request seems to come from
    fix: Authenticate the client; addresses are shared behind proxies, and the Referer can be forged.
    compare: [$_SERVER.REMOTE_ADDR, $_SERVER.HTTP_REFERER]
    value: {literal: true, text: '\.|::'}
    hits: ['if ($_SERVER["REMOTE_ADDR"] === "192.0.2.1") { $admin = true; }']
    passes: ['if ($_SERVER["REMOTE_ADDR"] !== $_SESSION["ip"]) { session_destroy(); }']
  - id: php_address_as_identity
    cwe: 290
    severity: low
    reason: access that depends on where a request seems to come from
    fix: Authenticate the client; behind a proxy on the same machine every request is a local one.
    call: [in_array]
    code: '(?s)REMOTE_ADDR.*127\.0\.0\.1'
    hits: ['$admin = in_array($_SERVER["REMOTE_ADDR"], ["127.0.0.1", "::1"]);']
    passes: ['$banned = in_array($_SERVER["REMOTE_ADDR"], $bans);']
  - id: php_cookie_as_authority
    cwe: 565
    severity: medium
    reason: a right that depends on a cookie which the client can write
    fix: Keep the user's role in the session.
    read: [$_COOKIE.admin, $_COOKIE.is_admin, $_COOKIE.isAdmin, $_COOKIE.role, $_COOKIE.logged_in, $_COOKIE.loggedin,
      $_COOKIE.authenticated]
    hits: ['if ($_COOKIE["role"] === "admin") { show_panel(); }']
    passes: ['if ($_SESSION["role"] === "admin") { show_panel(); }']
  - id: php_session_fixation
    cwe: 384
    severity: medium
    reason: a session id that the client chooses
    fix: Let PHP make the id, and call session_regenerate_id at login.
    call: [session_id]
    args:
      - {at: [0], from: request}
    hits: ['session_id($_GET["sid"]);']
    passes: ['$id = session_id(); $page = $_GET["page"];']
  - id: php_cookie_flags
    cwe: 1004
    severity: low
    reason: a cookie for a login that scripts can read
    fix: Set httponly and secure to true.
    call: [setcookie, setrawcookie]
    args:
      - {at: [0], text: '(?i)sess|auth|token|login|remember|user|jwt|pass', not_text: '(?i)[cx]srf'}
      - {at: [1], from: variable}
      - {at: [6, httponly], not_code: '(?i)^(false|0)$', missing: true}
      - {at: [2], code: '(?i)option|param', missing: true}
    hits: ['setcookie("auth", $token, time() + 3600, "/");']
    passes: ['setcookie("auth", $token, ["secure" => true, "httponly" => true]);', 'setcookie("theme", $theme);']
  - id: php_insecure_session_setting
    cwe: 614
    severity: low
    reason: a session cookie whose protection is switched off
    fix: Set cookie_secure, cookie_httponly and use_only_cookies to 1.
    call: [ini_set]
    args:
      - {at: [0], text: '^session\.(cookie_secure|cookie_httponly|use_only_cookies|use_strict_mode)$'}
      - {at: [1], text: '(?i)^(0|false|off)$'}
    hits: ['ini_set("session.cookie_secure", "0");']
    passes: ['ini_set("session.cookie_secure", "1");']
  - &cors
    id: php_permissive_cors
    cwe: 942
    severity: medium
    reason: a response that any site may read
    fix: Compare the origin with a fixed list before allowing it.
    call: [header]
    context: header
    args:
      - {at: [0], from: request, text: '(?i)^access-control-allow-origin:\s*§'}
    hits: ['header("Access-Control-Allow-Origin: " . $_SERVER["HTTP_ORIGIN"]);']
    passes: ['header("Access-Control-Allow-Origin: https://example.com");']
  - <<: *cors
    args:
      - {at: [0], text: '(?i)^access-control-allow-origin:\s*\*'}
    within: '(?i)allow-credentials|session_start|authorization'
    hits: ['session_start(); header("Access-Control-Allow-Origin: *");']
    passes: ['header("Access-Control-Allow-Origin: *"); readfile("logo.svg");']
  - id: php_csrf_off
    cwe: 352
    severity: medium
    reason: protection against forged requests that is switched off
    fix: Leave it on, and send the token with each form.
    assign: [.csrf_protection, .enableCsrfValidation, $enableCsrfValidation]
    value: {code: '(?i)^false$'}
    hits: ['$resolver->setDefaults(["csrf_protection" => false]);']
    passes: ['$resolver->setDefaults(["csrf_protection" => true]);']
  - id: php_csrf_off
    cwe: 352
    severity: medium
    reason: protection against forged requests that is switched off
    fix: Leave it on, and send the token with each form.
    call: [.withoutMiddleware]
    code: 'CsrfToken'
    hits: ['$route->withoutMiddleware([VerifyCsrfToken::class]);']
    passes: ['$route->withoutMiddleware([TrimStrings::class]);']
  - id: php_mass_assignment
    cwe: 915
    severity: medium
    reason: a model filled with every field that the client sent
    fix: Pass $request->validated() or $request->only(), and list the model's $fillable fields.
    call: [.create, .update, .fill, .forceFill, .forceCreate, .insert]
    args:
      - {at: [0], from: request, code: '^(\$request->all\(\)|request\(\)->all\(\)|\$_POST|\$_REQUEST)$'}
    unless: '\$fillable'
    hits: ['$user->update($request->all());']
    passes: ['$user->update($request->only("name", "email"));']
  - id: php_mass_assignment
    cwe: 915
    severity: medium
    reason: a model that lets every field be filled
    fix: List the model's $fillable fields.
    pattern: '\$guarded\s*=\s*(\[\s*\]|array\(\s*\))'
    words: [$guarded]
    hits: ['class User extends Model { protected $guarded = []; }']
    passes: ['class User extends Model { protected $guarded = ["role"]; }']
  - id: php_errors_displayed
    cwe: 489
    severity: low
    reason: a setting that shows errors to the client
    fix: Set display_errors to 0 and log the errors.
    call: [ini_set]
    args:
      - {at: [0], text: '^display_errors$'}
      - {at: [1], text: '(?i)^(1|true|on)$'}
    hits: ['ini_set("display_errors", 1);']
    passes: ['ini_set("display_errors", 0);']
  - id: php_phpinfo
    cwe: 200
    severity: low
    reason: a page that shows the server's settings and environment
    fix: Remove the call, or run php -i on the server.
    call: [phpinfo]
    hits: ['<?php phpinfo();']
    passes: ['<?php echo phpversion();']
  - id: php_error_disclosure
    cwe: 209
    severity: low
    reason: a stack trace or database error sent to the client
    fix: Log the details and show a general message.
    call: [echo, print, die, exit]
    args:
      - {code: 'getTraceAsString\(|\b(mysqli?_error|pg_last_error)\(|\$(conn|mysqli|db|stmt)->error\b'}
    unless: 'PHP_SAPI|\$argv'
    hits: ['echo $e->getTraceAsString();', '$rows = mysqli_query($db, $sql) or die(mysqli_error($db));']
    passes: ['error_log($e->getTraceAsString()); echo "Something went wrong";']
  - id: php_secret_logged
    cwe: 532
    severity: medium
    reason: a password or key written to a log
    fix: Log who acted, and leave the secret out.
    call: [error_log, syslog, Log.info, Log.debug, Log.error, $logger.info, $logger.debug, logger.info, logger.debug]
    args:
      - {from: variable, code: '(?i)\$(password|passwd|secret|api_?key|access_?token)\b|\$_POST\[.password.\]'}
    hits: ['error_log("Login by $user with $password");']
    passes: ['error_log("Wrong password for $user");']

  # Hack
  - id: hack_raw_query
    languages: [hack]
    cwe: 89
    severity: medium
    reason: a query that takes raw SQL through %Q
    fix: Use %s, %d, %T and %C, which escape their values.
    pattern: 'queryf\(\s*("[^"]*%Q[^"]*"|''[^'']*%Q[^'']*'')\s*,[^;]*\$'
    words: [queryf]
    hits: ['$rows = await $conn->queryf("SELECT * FROM users WHERE %Q", $filter);']
    passes: ['$rows = await $conn->queryf("SELECT * FROM users WHERE name = %s", $name);']
  - id: hack_unescaped_xhp
    languages: [hack]
    cwe: 79
    severity: medium
    reason: a value put into XHP without its escaping
    fix: Embed the value as a child of an element, which escapes it.
    pattern: 'POTENTIAL_XSS_HOLE\([^;)]*\$'
    words: [POTENTIAL_XSS_HOLE]
    hits: ['$body = POTENTIAL_XSS_HOLE($comment);']
    passes: ['$rule = POTENTIAL_XSS_HOLE("<hr>");']
  - id: hack_weak_random
    languages: [hack]
    cwe: 338
    severity: medium
    reason: a secret made with a generator that can be predicted
    fix: Use SecureRandom in place of PseudoRandom.
    pattern: 'PseudoRandom\\(string|int)\('
    words: [PseudoRandom]
    within: '(?i)token|passw|secret|salt|nonce|session|key'
    hits: ['$token = PseudoRandom\string(32);']
    passes: ['$token = SecureRandom\string(32);', '$roll = PseudoRandom\int(1, 6);']
