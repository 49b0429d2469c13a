languages: [go]
flow:
  - is: request
    names: [.FormValue, .PostFormValue, .PathValue, .FormFile, .MultipartForm, .PostForm, .Referer, URL.Query,
      Request.URL, Request.Form, Request.Header, Request.Body, Request.Cookie, Request.Cookies, Request.Host,
      Request.RequestURI, Request.UserAgent, Request.BasicAuth, Request.MultipartReader, r.URL, r.Form, r.Cookie,
      r.UserAgent, r.BasicAuth, mux.Vars, chi.URLParam, .ByName]
  # Gin, Echo, Fiber, Iris, Beego, fasthttp, AWS Lambda and WebSockets.
  - is: request
    names: [Context.Query, Context.Param, Context.Params, Context.Cookie, Context.GetHeader, c.Query, c.Param, c.Params,
      ctx.Query, ctx.Param, .DefaultQuery, .GetQuery, .QueryArray, .DefaultPostForm, .GetPostForm, .PostFormArray,
      .GetRawData, .QueryParam, .QueryParams, .FormParams, Ctx.Query, Ctx.Params, Ctx.Body, Ctx.Cookies, .URLParam,
      Input.Param, Input.Query, .QueryArgs, .PostArgs, .PostBody, .QueryStringParameters, .PathParameters,
      APIGatewayProxyRequest.Body, websocket.Conn.ReadMessage, Upgrade.ReadMessage]
  - is: request
    into: 0
    names: [.ShouldBind, .ShouldBindJSON, .ShouldBindQuery, .ShouldBindUri, .ShouldBindXML, .BindJSON, .BindQuery,
      Context.Bind, c.Bind, .BodyParser, .QueryParser, .ReadJSON]
  - is: input
    names: [os.Args, os.Stdin, flag.Arg, flag.Args]
  - is: input
    into: 0
    names: [fmt.Scan, fmt.Scanln]
  - is: input
    into: 1
    names: [fmt.Scanf]
  - is: constant
    names: [time.Now, uuid.New, uuid.NewString, os.TempDir, os.Getwd, os.Executable, os.MkdirTemp, os.CreateTemp,
      .TempDir, runtime.GOOS, runtime.GOARCH, make]
  - is: sanitiser
    names: [strconv.Atoi, strconv.ParseInt, strconv.ParseUint, strconv.ParseFloat, strconv.ParseBool, strconv.Itoa,
      strconv.FormatInt, uuid.Parse, uuid.MustParse, net.ParseIP, netip.ParseAddr, time.Parse, .EncodeToString,
      .ObjectIDFromHex, url.QueryEscape, url.PathEscape, .Encode, .Size, .Len]
  - is: sanitiser
    for: [size]
    names: [min, len, cap, make]
  - is: sanitiser
    for: [path]
    names: [filepath.Base, path.Base, filepath.Ext, path.Ext, .SecureJoin]
  - is: sanitiser
    for: [html, log]
    names: [json.Marshal, json.MarshalIndent, xml.Marshal, .JSEscapeString]
  - is: check
    names: [.MatchString, slices.Contains, uuid.Parse, net.ParseIP, netip.ParseAddr]
  - is: check
    for: [path]
    names: [filepath.IsLocal, filepath.Rel, filepath.Localize]
  - is: check
    for: [path]
    text: '^(\.\.|/|\\)'
    names: [strings.Contains, strings.ContainsAny]
  - is: check
    for: [shell]
    text: '[;|&]'
    names: [strings.Contains, strings.ContainsAny]
  - is: carrier
    names: [append, strings.TrimSpace, strings.ToLower, strings.ToUpper, strings.Fields, strings.NewReader,
      bytes.NewReader, bytes.NewBuffer, bytes.NewBufferString, bytes.TrimSpace, bufio.NewReader, bufio.NewScanner,
      io.ReadAll, ioutil.ReadAll, io.LimitReader, url.Parse, url.ParseRequestURI, url.JoinPath, filepath.Abs,
      filepath.FromSlash, filepath.Dir, fmt.Sprint, fmt.Sprintln, strings.Trim, strings.TrimPrefix, strings.TrimSuffix,
      strings.TrimLeft, strings.TrimRight, strings.Split, strings.SplitN, strings.Replace, strings.ReplaceAll,
      net.JoinHostPort, strconv.Atoi, strconv.ParseInt, strconv.ParseUint]
  - is: formatter
    names: [fmt.Sprintf, fmt.Fprintf]
  - is: writer
    names: [fmt.Fprintf]
  - is: appender
    names: [.WriteString]
  - {is: decoder, names: [.Decode, .Unmarshal]}
  - {is: carrier, names: [filepath.Clean, path.Clean, .NewDecoder]}
rules:
  - id: go_sql_injection
    cwe: 89
    severity: high
    reason: &sql_reason an SQL query built from a value that is not escaped
    fix: &sql_fix Write placeholders in the query and pass the values as further arguments.
    call: [.Query, .QueryRow, .Exec, .Prepare, .QueryContext, .QueryRowContext, .ExecContext, .PrepareContext, .Queryx,
      .QueryRowx, .MustExec, .NamedExec, .NamedQuery, .Preparex, .Raw, .SelectContext, .GetContext, db.Select, db.Get,
      DB.Select, DB.Get]
    context: sql
    blocks_from: input
    args:
      - at: [0, 1, 2]
        from: variable
        built: true
        text: >-
          (?isx) \b(select|insert|update|delete|where|call|exec|create|alter)\b .*
          ( ([=<>]|\blike|\blimit|\boffset|\bbetween)[[:space:]]*(\\?")?%?§ | '%?§
          | \bvalues[[:space:]]*\((§[[:space:]]*,|[^)]*,[[:space:]]*§) )
    hits:
      - db.Query("SELECT * FROM users WHERE name = '" + r.FormValue("name") + "'")
      - |
        func find(db *sql.DB, id string) {
          query := fmt.Sprintf("SELECT * FROM users WHERE id = %s", id)
          db.QueryRowContext(ctx, query)
        }
    passes:
      - db.Query("SELECT * FROM users WHERE name = ?", r.FormValue("name"))
      - db.Query(fmt.Sprintf("SELECT * FROM %s WHERE id = %d", table, id))
      - db.Exec("DELETE FROM users WHERE id IN ("+strings.Join(marks, ",")+")", ids...)
  - id: go_sql_injection
    cwe: 89
    severity: high
    reason: *sql_reason
    fix: Pass values as arguments, and choose tables and columns from a fixed list.
    call: [db.Query, db.QueryRow, db.Exec, db.Prepare, db.Raw, DB.Query, DB.QueryRow, DB.Exec, DB.Prepare, DB.Raw,
      tx.Query, tx.Exec, .Queryx, .MustExec, .Order, .OrderBy]
    context: sql
    unless: &chosen '\bswitch\b|(?i:allowed|valid|whitelist)\w*\['
    args:
      - {at: [0], from: request, not_code: '(?i)ctx|context|\{.*:'}
    hits: ['db.Query("SELECT * FROM users ORDER BY " + r.FormValue("sort"))', 'db.Order(c.Query("sort")).Find(&users)']
    passes: ['db.Order("name").Find(&users, c.Query("id") == "")']
  - id: go_sql_injection
    cwe: 89
    severity: high
    reason: *sql_reason
    fix: *sql_fix
    call: [.Where, .Having, .Joins, .Expr]
    context: sql
    blocks_from: input
    args:
      - {at: [0], from: variable, built: true, text: '(?i)([=<>]|\blike)\s*%?§|''%?§'}
    hits: ['db.Where(fmt.Sprintf("name = ''%s''", name)).First(&user)']
    passes: ['db.Where("name LIKE ?", "%"+name+"%").First(&user)']
  - id: go_nosql_injection
    cwe: 943
    severity: high
    reason: a MongoDB script built from a value that is not escaped
    fix: Filter with query operators such as $eq in place of $where.
    call: [bson.M, bson.D, bson.E]
    code: '"\$where"'
    context: code
    args:
      - {at: [$where, Value, 0, 1], from: variable}
    hits: ['filter := bson.M{"$where": "this.name == ''" + name + "''"}']
    passes: ['filter := bson.M{"name": name}']
  - id: go_shell_injection
    cwe: 78
    severity: high
    reason: &shell_reason a shell command built from a value that is not quoted
    fix: &shell_fix Run the program itself with exec.Command, each value as its own argument.
    call: [exec.Command]
    context: shell
    blocks_from: input
    args:
      - {at: [0], code: &shell '(?i)\b(sh|bash|zsh|dash|ksh|cmd|powershell|pwsh)(\.exe)?"|shell'}
      - {at: [1], text: &script_flag '(?i)^(-[el]?c|/c|-command)$'}
      - {at: [2], from: variable}
    hits: ['out, err := exec.Command("sh", "-c", "ping "+host).Output()']
    passes: ['exec.Command("ping", "-c", count, host)', 'exec.Command("sh", "-c", `ls -- "$1"`, "sh", dir)']
  - id: go_shell_injection
    cwe: 78
    severity: high
    reason: *shell_reason
    fix: *shell_fix
    call: [exec.CommandContext]
    context: shell
    blocks_from: input
    args:
      - {at: [1], code: *shell}
      - {at: [2], text: *script_flag}
      - {at: [3], from: variable}
    hits: ['cmd := exec.CommandContext(ctx, "bash", "-c", fmt.Sprintf("ls %s", dir))']
    passes: ['cmd := exec.CommandContext(ctx, "bash", "-c", "ls | wc -l")']
  - id: go_remote_shell_injection
    cwe: 78
    severity: high
    reason: an SSH command built from a value that is not quoted
    fix: Quote the value for the remote shell, or check it against a fixed list.
    call: [session.Run, session.Output, session.CombinedOutput, session.Start, NewSession.Run, NewSession.Output,
      NewSession.CombinedOutput]
    context: shell
    args:
      - {at: [0], from: parameter, built: true}
    hits: ['session.Run("cat " + r.FormValue("file"))']
    passes: ['session.Run("uptime")']
  - id: go_chosen_program
    cwe: 78
    severity: high
    reason: a program whose name comes from outside
    fix: Choose the program from a fixed list.
    call: [exec.Command, syscall.Exec, syscall.ForkExec, os.StartProcess, plugin.Open]
    context: shell
    unless: *chosen
    args:
      - {at: [0], from: input, not_code: 'os\.Args\[0\]'}
    hits: ['exec.Command(r.URL.Query().Get("cmd")).Run()']
    passes: ['exec.Command("ls", r.FormValue("dir"))', 'exec.Command(os.Args[0], "child")']
  - id: go_chosen_program
    cwe: 78
    severity: high
    reason: a program whose name comes from outside
    fix: Choose the program from a fixed list.
    call: [exec.CommandContext]
    context: shell
    unless: *chosen
    args:
      - {at: [1], from: request}
    hits: ['exec.CommandContext(ctx, r.FormValue("cmd")).Run()']
    passes: ['exec.CommandContext(ctx, "date").Run()']
  - id: go_argument_injection
    cwe: 88
    severity: medium
    reason: request data that a program may read as an option
    fix: Put "--" before the value, and refuse values that start with a dash.
    call: [exec.Command, exec.CommandContext]
    context: shell
    not_code: '"--"'
    unless: 'HasPrefix\([^)]*"-'
    args:
      - {at: [0, 1], text: '^(/[\w/]+/)?(git|hg|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|nmap|python3?|node|perl)$'}
      - {at: [1+], from: request, not_text: '^[^§]'}
    hits: ['exec.Command("git", "clone", r.FormValue("repo"))']
    passes: ['exec.Command("git", "clone", "--", r.FormValue("repo"))']
  - id: go_code_injection
    cwe: 94
    severity: high
    reason: a script that comes from a request
    fix: Run only scripts of your own, and give them the value as a variable.
    call: [.RunString, .DoString, .RunScript, vm.Run, vm.Eval, otto.New.Run, interp.New.Eval, starlark.ExecFile]
    context: code
    args:
      - {from: request}
    hits: ['vm.RunString(r.FormValue("code"))']
    passes: ['vm.Set("name", r.FormValue("name")); vm.RunString("greet(name)")']
  - id: go_template_injection
    cwe: 1336
    severity: high
    reason: a template whose source comes from a request
    fix: Keep the template constant and pass the value as its data.
    call: [template.New.Parse, New.Funcs.Parse, pongo2.FromString, raymond.Render, mustache.Render]
    context: code
    args:
      - {at: [0], from: request}
    hits: ['t, err := template.New("page").Parse("Hello " + r.FormValue("name"))']
    passes: ['t, err := template.New("page").Parse("Hello {{.}}"); t.Execute(w, r.FormValue("name"))']
  - id: go_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Wrap the value in ldap.EscapeFilter.
    call: [.NewSearchRequest, ldap.SearchRequest]
    context: ldap
    args:
      - {at: [6, Filter], from: variable, built: true, text: '=\*?§'}
    hits: ['ldap.NewSearchRequest(base, 2, 0, 0, 0, false, "(uid="+name+")", nil, nil)']
    passes: ['ldap.NewSearchRequest(base, 2, 0, 0, 0, false, "(uid="+ldap.EscapeFilter(name)+")", nil, nil)']
  - id: go_xpath_injection
    cwe: 643
    severity: high
    reason: an XPath query built from a value that is not escaped
    fix: Use XPath variables, or select the nodes and compare the value in Go.
    call: [xmlquery.Find, xmlquery.FindOne, xmlquery.Query, xmlquery.QueryAll, htmlquery.Find, htmlquery.FindOne,
      htmlquery.QueryAll, xpath.Compile, xpath.MustCompile, xmlpath.Compile, xmlpath.MustCompile, goxpath.Parse,
      goxpath.MustParse, .FindElement, .FindElements]
    context: xml
    args:
      - {from: parameter, built: true, text: '\[.*[=,]\s*\\?["'']?§'}
    hits: ['xmlquery.FindOne(doc, "//user[@name=''" + r.FormValue("name") + "'']")']
    passes: ['xmlquery.FindOne(doc, "//user[@name=''guest'']")']
  - id: go_regex_injection
    cwe: 625
    severity: low
    reason: a regular expression built from request data
    fix: Wrap the value in regexp.QuoteMeta.
    call: [regexp.MustCompile, regexp.Compile, regexp.MatchString, regexp2.MustCompile, regexp2.Compile]
    context: regex
    args:
      - {at: [0], from: request}
    hits: ['re := regexp.MustCompile("^" + r.FormValue("q"))']
    passes: ['re := regexp.MustCompile("^" + regexp.QuoteMeta(r.FormValue("q")))']
  - id: go_loose_host_pattern
    cwe: 20
    severity: low
    reason: a host name pattern in which a dot matches any character
    fix: Escape the dots, and anchor the pattern at both ends.
    call: [regexp.MustCompile, regexp.Compile, regexp.MatchString, regexp.Match]
    args:
      - {at: [0], literal: true, text: '[a-z)]\.(com|org|net)([/$)]|$)|\)\.\)?\??[a-z]+\\+\.(com|org|net)\b'}
    hits: ['ok, err := regexp.MatchString(`^www.example.com$`, host)']
    passes: ['ok, err := regexp.MatchString(`^www\.example\.com$`, host)']
  - id: go_xss
    cwe: 79
    severity: high
    reason: &xss_reason request data written into a page without escaping
    fix: &xss_fix Render the page with html/template, or wrap the value in html.EscapeString.
    call: &printers [fmt.Fprintf, fmt.Fprint, fmt.Fprintln, io.WriteString]
    context: html
    unless: &not_html 'text/(plain|csv|event-stream)|application/(json|octet-stream|pdf)|image/'
    args:
      - {at: [0], code: &response 'ResponseWriter|^(w|rw)$|^(c|ctx)\.Writer$', not_code: &no_response 'io\.|bytes|os\.'}
      - {at: [1+], from: request}
      - {at: [1], text: &markup '<(!|/?[a-zA-Z])'}
    hits: ['fmt.Fprintf(w, "<h1>Hello %s</h1>", r.URL.Query().Get("name"))']
    passes: ['fmt.Fprintf(w, "<h1>Hello %s</h1>", html.EscapeString(r.FormValue("name")))']
  # Without markup around it, the value is a page only if net/http guesses so from its first bytes.
  - id: go_xss
    cwe: 79
    severity: medium
    reason: *xss_reason
    fix: *xss_fix
    call: *printers
    context: html
    unless: *not_html
    args:
      - {at: [0], code: *response, not_code: *no_response}
      - {at: [1+], from: request}
      - {at: [1], text: *markup, missing: true}
    hits: ['fmt.Fprint(w, r.FormValue("name"))']
    passes: ['w.Header().Set("Content-Type", "text/plain"); fmt.Fprint(w, r.FormValue("name"))']
  - id: go_xss
    cwe: 79
    severity: high
    reason: *xss_reason
    fix: *xss_fix
    call: &writes [ResponseWriter.Write, w.Write, rw.Write, Writer.WriteString, c.Writer.Write, c.HTML, c.Data,
      c.HTMLBlob]
    context: html
    unless: *not_html
    args:
      - {from: request, built: true, text: *markup}
    hits: ['w.Write([]byte("<p>" + r.FormValue("q") + "</p>"))']
    passes: ['c.HTML(200, "page.html", gin.H{"q": c.Query("q")})']
  - id: go_xss
    cwe: 79
    severity: medium
    reason: *xss_reason
    fix: *xss_fix
    call: [ResponseWriter.Write, w.Write, c.Writer.Write]
    context: html
    unless: *not_html
    args:
      - {at: [receiver], code: *response, not_code: *no_response}
      - {at: [0], from: request, not_text: *markup}
    hits: ['w.Write([]byte(r.FormValue("q")))']
    passes: ['w.Write([]byte(html.EscapeString(r.FormValue("q"))))']
  - id: go_unescaped_template_value
    cwe: 79
    severity: high
    reason: a value marked as safe, so that the template does not escape it
    fix: Pass the value as a plain string, or clean it with an HTML sanitiser first.
    call: [template.HTML, template.JS, template.HTMLAttr, template.URL, template.CSS, template.JSStr]
    context: html
    args:
      - {at: [0], from: parameter}
    hits: ['body := template.HTML(r.FormValue("comment"))']
    passes: ['body := template.HTML("<br>")', 'body := template.HTML(policy.Sanitize(r.FormValue("comment")))']
  - id: go_text_template_page
    cwe: 79
    severity: medium
    reason: a page rendered with text/template, which escapes nothing
    fix: Import html/template in place of text/template.
    call: [.Execute, .ExecuteTemplate]
    unless: *not_html
    args:
      - {at: [receiver], code: '^text\.template\.'}
      - {at: [0], code: ResponseWriter}
    hits:
      - |
        import "text/template"
        func page(w http.ResponseWriter, r *http.Request) {
          t, _ := template.ParseFiles("page.html")
          t.Execute(w, r.FormValue("name"))
        }
    passes:
      - |
        import "html/template"
        func page(w http.ResponseWriter, r *http.Request) {
          t, _ := template.ParseFiles("page.html")
          t.Execute(w, r.FormValue("name"))
        }
  - id: go_path_traversal
    cwe: 22
    severity: high
    reason: &path_reason a file path that comes from a request
    fix: &path_fix Open the file through os.OpenRoot, or refuse names for which filepath.IsLocal is false.
    call: [os.Open, os.OpenFile, os.Create, os.ReadFile, os.WriteFile, os.ReadDir, os.Remove, os.RemoveAll, os.Mkdir,
      os.MkdirAll, os.Rename, os.Chmod, ioutil.ReadFile, ioutil.WriteFile, ioutil.ReadDir, template.ParseFiles, c.File,
      Context.File, .FileAttachment, .SendFile, c.Attachment, c.Download]
    context: path
    args:
      # mime/multipart keeps only the last part of an upload's name.
      - {at: [0], from: request, not_code: &upload_name '\.Filename\b', not_defined: *upload_name}
    hits: ['data, err := os.ReadFile(filepath.Join("files", r.URL.Query().Get("name")))']
    passes:
      - data, err := os.ReadFile(filepath.Join("files", filepath.Base(r.FormValue("name"))))
      - name := r.FormValue("name"); if filepath.IsLocal(name) { os.Open(name) }
  - id: go_path_traversal
    cwe: 22
    severity: high
    reason: *path_reason
    fix: *path_fix
    call: [http.ServeFile]
    context: path
    args:
      - {at: [2], from: request}
    # ServeFile itself refuses a request whose own path holds "..".
    unless: 'URL\.Path'
    hits: ['http.ServeFile(w, r, "files/"+r.FormValue("name"))']
    passes: ['http.ServeFile(w, r, "static"+r.URL.Path)']
  - id: go_upload_keeps_name
    cwe: 434
    severity: medium
    reason: an upload stored under the name that the client chose, whatever its type
    fix: Make up the stored name yourself, and allow only the types that you expect.
    call: [os.Create, os.OpenFile, os.WriteFile, ioutil.WriteFile, .SaveUploadedFile, .SaveFile]
    context: path
    unless: 'Ext\(|HasSuffix|DetectContentType'
    args:
      - {at: [0, 1], from: request, code: *upload_name}
    hits: ['file, err := c.FormFile("f"); c.SaveUploadedFile(file, "uploads/"+file.Filename)']
    passes: ['file, err := c.FormFile("f"); c.SaveUploadedFile(file, "uploads/"+uuid.NewString())']
  - id: go_zip_slip
    cwe: 22
    severity: medium
    reason: an archive entry written to wherever its name points
    fix: Skip entries for whose names filepath.IsLocal is false.
    call: [filepath.Join, path.Join, filepath.Abs, os.Create, os.OpenFile, os.WriteFile, ioutil.WriteFile]
    code: '\.(Name|Linkname)\s*[,)]'
    within: '\b(zip|tar)\.(OpenReader|NewReader|Reader|ReadCloser|File\b|Header\b)'
    unless: 'HasPrefix|IsLocal|filepath\.Rel|"\.\.|SecureJoin|OpenRoot|\.Base\(|(?i:sanitiz|valid|within|issafe)'
    hits:
      - |
        archive, _ := zip.OpenReader(source)
        for _, f := range archive.File { os.Create(filepath.Join(dir, f.Name)) }
    passes:
      - |
        archive, _ := zip.OpenReader(source)
        for _, f := range archive.File { if filepath.IsLocal(f.Name) { os.Create(filepath.Join(dir, f.Name)) } }
  - id: go_decompression_bomb
    cwe: 409
    severity: low
    reason: compressed data unpacked without a limit on its size
    fix: Read through io.LimitReader, or copy with io.CopyN.
    call: [io.Copy, io.ReadAll, ioutil.ReadAll]
    unless: 'LimitReader|LimitedReader|MaxBytesReader'
    args:
      - {code: '\b(gzip|zlib|flate|bzip2|lzw)\.NewReader'}
    hits: ['z, err := gzip.NewReader(body); io.Copy(out, z)']
    passes: ['z, err := gzip.NewReader(body); io.CopyN(out, z, 1<<20)']
  - id: go_ssrf
    cwe: 918
    severity: high
    reason: &ssrf_reason a request to an address that the client chooses
    fix: &ssrf_fix Allow only known hosts, and refuse private and loopback addresses.
    call: [http.Get, http.Post, http.Head, http.PostForm, http.Client.Get, http.Client.Post, DefaultClient.Get,
      httputil.NewSingleHostReverseProxy]
    context: url
    unless: &host_checked
      '\.Host(name\(\))?\s*(==|!=|\]|,|\{)|IsPrivate|IsLoopback|(?i:allow|whitelist|trusted)\w*[\[(]'
    args:
      # A second hole, or a sum of variables, is most likely a fixed base with a path after it.
      - {at: [0], from: request, text: &open_host '^(\w+://[\w.-]*)?§[^§]*$',
        not_code: &with_base '^\w[\w.]*\s*\+|JoinPath|\.URL\b[^Q]*$',
        not_defined: &given_base '=\s*\w[\w.]*\s*\+|JoinPath'}
    hits: ['resp, err := http.Get(r.URL.Query().Get("url"))']
    passes: ['resp, err := http.Get("https://api.example.com/items?q=" + r.FormValue("q"))']
  - id: go_ssrf
    cwe: 918
    severity: high
    reason: *ssrf_reason
    fix: *ssrf_fix
    call: [http.NewRequest, net.Dial, net.DialTimeout]
    context: url
    unless: *host_checked
    args:
      - {at: [1], from: request, text: *open_host, not_code: *with_base, not_defined: *given_base}
    hits: ['req, err := http.NewRequest("GET", r.FormValue("url"), nil)']
    passes: ['req, err := http.NewRequest("POST", backend, r.Body)', 'http.NewRequest("GET", backend+r.URL.Path, nil)']
  - id: go_ssrf
    cwe: 918
    severity: high
    reason: *ssrf_reason
    fix: *ssrf_fix
    call: [http.NewRequestWithContext]
    context: url
    unless: *host_checked
    args:
      - {at: [2], from: request, text: *open_host, not_code: *with_base, not_defined: *given_base}
    hits: ['req, err := http.NewRequestWithContext(ctx, "GET", c.Query("url"), nil)']
    passes: ['req, err := http.NewRequestWithContext(ctx, "POST", backend, r.Body)']
  - id: go_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that the client chooses
    fix: Redirect only to paths of your own site or to hosts on a fixed list.
    call: [.Redirect]
    context: url
    unless: *host_checked
    args:
      - {from: request, text: '^(https?://|/)?§$',
        not_code: &own_url 'URL\.(Path|String)|RequestURI|Referer|\.Host\b|Request$|(^|= )\w[\w.]*\s*\+',
        not_defined: *own_url}
    hits: ['http.Redirect(w, r, r.URL.Query().Get("next"), http.StatusFound)']
    passes: ['http.Redirect(w, r, "/users/"+r.FormValue("id"), 302)', 'http.Redirect(w, r, r.URL.Path+"/", 301)']
  - id: go_log_injection
    cwe: 117
    severity: low
    reason: request data logged with its line breaks
    fix: Log the value with %q, or as a field of log/slog.
    call: [log.Printf, log.Println, log.Print, logger.Printf, logger.Println, log.Infof, log.Warnf, log.Errorf]
    context: log
    not_code: '%q'
    args:
      - {from: request, not_code: '\.(URL|RequestURI|Host|Header\.Get|UserAgent)\b[^Q]*$|^err'}
    hits: ['log.Printf("login by %s", r.FormValue("user"))']
    passes: ['log.Printf("login by %q", r.FormValue("user"))']
  - id: go_secret_in_log
    cwe: 532
    severity: medium
    reason: a password or key written to a log
    fix: Leave the secret out of the message.
    call: [log.Printf, log.Println, log.Print, log.Fatalf, log.Infof, log.Debugf, logger.Printf, logger.Infof,
      logger.Debugf, slog.Info, slog.Debug]
    args:
      - {from: variable, code: '(?i)(password|passwd|secret_?key|api_?key|access_?token|private_?key)$',
        not_code: '(?i)hash|mask|redact|\b(has|is|use)'}
    hits: ['log.Printf("user %s, password %s", name, password)']
    passes: ['log.Printf("wrong password for %s", name)']
  - id: go_mail_header_injection
    cwe: 93
    severity: medium
    reason: a mail header built from request data
    fix: Refuse values that hold a line break, and parse addresses with net/mail.
    call: [smtp.SendMail]
    context: header
    args:
      - {at: [4], from: request, text: '(To|From|Cc|Subject): [^\\§]*§'}
    hits: ['smtp.SendMail(addr, auth, from, to, []byte("Subject: "+r.FormValue("s")+"\r\n\r\nHello"))']
    passes: ['smtp.SendMail(addr, auth, from, to, []byte("Subject: Hello\r\n\r\n"+r.FormValue("s")))']
  - id: go_stack_trace_exposed
    cwe: 209
    severity: medium
    reason: a stack trace sent to the client
    fix: Log the trace, and send a general message.
    call: [http.Error, w.Write, ResponseWriter.Write, fmt.Fprintf, fmt.Fprint, c.String, c.JSON]
    code: '^(http\.Error|c\.|(w|rw)\.Write|fmt\.\w+\((w|rw),)'
    within: 'debug\.Stack\(|runtime\.Stack\('
    args:
      - {code: 'debug\.Stack|^buf\b'}
    hits: ['http.Error(w, string(debug.Stack()), 500)']
    passes: ['log.Print(string(debug.Stack())); http.Error(w, "internal error", 500)']
  - id: go_profiler_exposed
    cwe: 489
    severity: low
    reason: a profiler that listens on every interface
    fix: Serve net/http/pprof on localhost only, apart from the public routes.
    pattern: '(?s)_ "net/http/pprof".*?ListenAndServe\("(0\.0\.0\.0)?:\d+", nil'
    words: ['_ "net/http/pprof"']
    hits: ["import _ \"net/http/pprof\"\nfunc main() { http.ListenAndServe(\":8080\", nil) }"]
    passes: ["import _ \"net/http/pprof\"\nfunc main() { http.ListenAndServe(\"localhost:6060\", nil) }"]
  - id: go_xxe
    cwe: 611
    severity: medium
    reason: an XML parser that expands external entities
    fix: Leave this option out, or parse with encoding/xml.
    read: [.XMLParseNoEnt, .XMLParseDTDLoad, .XML_PARSE_NOENT]
    hits: ['p := parser.New(parser.XMLParseNoEnt)']
    passes: ['p := parser.New(parser.XMLParseNoNet)']
  - id: go_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use crypto/sha256, or bcrypt or Argon2 for passwords.
    call: [md5.New, md5.Sum, sha1.New, sha1.Sum, md4.New]
    hits: ['sum := md5.Sum(data)']
    passes: ['sum := sha256.Sum256(data)']
  - id: go_fast_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use bcrypt.GenerateFromPassword or argon2.IDKey.
    call: [sha256.Sum256, sha512.Sum512, sha3.Sum256, sha256.New.Write, sha512.New.Write]
    unless: 'bcrypt|argon2|scrypt|pbkdf2|ConstantTimeCompare'
    args:
      - {code: '(?i)passw(or)?d'}
    hits: ['sum := sha256.Sum256([]byte(password))']
    passes: ['sum := sha256.Sum256(document)']
  - id: go_few_hash_rounds
    cwe: 916
    severity: medium
    reason: a password hash with too few rounds
    fix: Use 600,000 rounds for PBKDF2 with SHA-256, or a cost of 10 or more for bcrypt.
    call: [pbkdf2.Key]
    args:
      - {at: [2], below: 10000}
    hits: ['key := pbkdf2.Key(password, salt, 1000, 32, sha256.New)']
    passes: ['key := pbkdf2.Key(password, salt, 600000, 32, sha256.New)']
  - id: go_few_hash_rounds
    cwe: 916
    severity: medium
    reason: a password hash with too few rounds
    fix: Use bcrypt.DefaultCost or more.
    call: [bcrypt.GenerateFromPassword]
    args:
      - {at: [1], code: '^[4-7]$|MinCost$'}
    hits: ['hash, err := bcrypt.GenerateFromPassword(password, bcrypt.MinCost)']
    passes: ['hash, err := bcrypt.GenerateFromPassword(password, 12)']
  - id: go_fixed_salt
    cwe: 760
    severity: medium
    reason: a salt that is the same for every password
    fix: Read a new salt from crypto/rand for each password.
    call: [pbkdf2.Key, scrypt.Key, argon2.IDKey, argon2.Key]
    args:
      - {at: [1], literal: true, not_code: '^nil$'}
    hits: ['key := argon2.IDKey(password, []byte("salt"), 1, 65536, 4, 32)']
    passes: ['salt := make([]byte, 16); rand.Read(salt); key := argon2.IDKey(password, salt, 1, 65536, 4, 32)']
  - id: go_weak_cipher
    cwe: 327
    severity: medium
    reason: a cipher that is broken or has too small a block
    fix: Use AES with cipher.NewGCM, or ChaCha20-Poly1305.
    call: [des.NewCipher, des.NewTripleDESCipher, rc4.NewCipher, blowfish.NewCipher, cast5.NewCipher, tea.NewCipher,
      xtea.NewCipher, NewECBEncrypter, .NewECBEncrypter]
    hits: ['block, err := des.NewCipher(key)']
    passes: ['block, err := aes.NewCipher(key)']
  - id: go_rsa_without_oaep
    cwe: 780
    severity: low
    reason: RSA encryption with the old PKCS 1 padding
    fix: Use rsa.EncryptOAEP.
    call: [rsa.EncryptPKCS1v15]
    hits: ['out, err := rsa.EncryptPKCS1v15(rand.Reader, key, message)']
    passes: ['out, err := rsa.SignPKCS1v15(rand.Reader, key, crypto.SHA256, digest)']
  - id: go_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV or nonce that is the same for every message
    fix: Fill a new one from crypto/rand for each message.
    call: [cipher.NewCBCEncrypter, cipher.NewCFBEncrypter, cipher.NewCTR, cipher.NewOFB, .Seal]
    within: '(?i)encrypt|\.Seal\('
    unless: 'rand\.Read|ReadFull|copy\(|binary\.'
    args:
      - {at: [1], code: '^(\[\]byte[({]["\d]|make\(|key\[)|^make$|^\[\]byte$'}
    hits: ['iv := make([]byte, 16); mode := cipher.NewCBCEncrypter(block, iv)', 'cipher.NewCBCEncrypter(b, key[:16])']
    passes: ['iv := make([]byte, 16); rand.Read(iv); mode := cipher.NewCBCEncrypter(block, iv)']
  - id: go_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV or nonce that is the same for every message
    fix: Fill a new one from crypto/rand for each message.
    call: [cipher.NewCBCEncrypter, cipher.NewCFBEncrypter, cipher.NewCTR, cipher.NewOFB, NewGCM.Seal]
    args:
      - {at: [1], literal: true}
    hits: ['iv := []byte("<<16 a-z>>"); mode := cipher.NewCBCEncrypter(block, iv)']
    passes: ['mode := cipher.NewCBCEncrypter(block, message[:16])']
  - id: go_small_key
    cwe: 326
    severity: medium
    reason: an RSA key of fewer than 2048 bits
    fix: Generate keys of 2048 bits or more.
    call: [rsa.GenerateKey]
    args:
      - {at: [1], below: 2048}
    hits: ['key, err := rsa.GenerateKey(rand.Reader, 1024)']
    passes: ['key, err := rsa.GenerateKey(rand.Reader, 3072)']
  - id: go_weak_random
    cwe: 338
    severity: medium
    reason: a secret drawn from a predictable generator
    fix: Use crypto/rand.
    call: [rand.Intn, rand.IntN, rand.Int31, rand.Int31n, rand.Int63, rand.Int63n, rand.Uint32, rand.Uint64,
      rand.New.Intn, rand.New.Int63, rand.New.Read, math.rand.Int, math.rand.Read]
    within: >-
      (?x) (?i:passw(or)?d|secret|nonce|salt|csrf|captcha|session_?id|api_?key|charset|verif\w*code)
      | (?i:func.(generate|new|create|make|random)\w*(token|key|otp|pin)) | \b(otp|token|iv)\x20*:?= | OTP
    hits: ['func newToken() string { return fmt.Sprint(rand.Int63()) }']
    passes: ['func roll() int { return rand.Intn(6) + 1 }']
  - id: go_tls_unverified
    cwe: 295
    severity: medium
    reason: a TLS connection that accepts any certificate
    fix: Leave InsecureSkipVerify off, and add a private authority to RootCAs.
    assign: [.InsecureSkipVerify]
    value: {text: '^true$'}
    unless: 'VerifyPeerCertificate|VerifyConnection'
    hits: ['config := &tls.Config{InsecureSkipVerify: true}', 'config.InsecureSkipVerify = true']
    passes: ['config := &tls.Config{InsecureSkipVerify: false}']
  - id: go_old_tls
    cwe: 327
    severity: medium
    reason: a TLS version older than 1.2
    fix: Set MinVersion to tls.VersionTLS12 or later.
    assign: [.MinVersion, .MaxVersion]
    value: {code: 'Version(SSL30|TLS10|TLS11)$'}
    hits: ['config := &tls.Config{MinVersion: tls.VersionTLS10}']
    passes: ['config := &tls.Config{MinVersion: tls.VersionTLS12}']
  - id: go_weak_cipher_suite
    cwe: 327
    severity: medium
    reason: a TLS cipher suite with RC4 or 3DES
    fix: Leave CipherSuites unset.
    assign: [.CipherSuites]
    value: {code: '_(RC4|3DES)_'}
    hits: ['config := &tls.Config{CipherSuites: []uint16{tls.TLS_RSA_WITH_RC4_128_SHA}}']
    passes: ['config := &tls.Config{CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}}']
  - id: go_host_key_ignored
    cwe: 322
    severity: medium
    reason: an SSH connection that accepts any host key
    fix: Check the key with knownhosts.New or ssh.FixedHostKey.
    pattern: 'InsecureIgnoreHostKey\(\)|HostKeyCallback[:(]\s*func\([^)]*\) error \{\s*return nil'
    words: [InsecureIgnoreHostKey, HostKeyCallback]
    hits: ['config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey()}']
    passes: ['config := &ssh.ClientConfig{HostKeyCallback: ssh.FixedHostKey(key)}']
  - id: go_jwt_unverified
    cwe: 347
    severity: medium
    reason: a JSON Web Token whose signature is not checked
    fix: Parse it with jwt.Parse, a key and jwt.WithValidMethods.
    call: [.ParseUnverified, .UnsafeClaimsWithoutVerification, jwt.ParseInsecure]
    read: [jwt.UnsafeAllowNoneSignatureType, .UnsafeAllowNoneSignatureType]
    unless: 'jwt\.Parse(WithClaims)?\('
    hits: ['token, _, err := parser.ParseUnverified(raw, jwt.MapClaims{})']
    passes: ['token, err := jwt.Parse(raw, keyFor)']
  - id: go_clear_text_connection
    cwe: 319
    severity: low
    reason: a connection to another host without encryption
    fix: Connect over TLS.
    call: [grpc.Dial, grpc.DialContext, grpc.NewClient, ftp.Dial, telnet.DialTo, ldap.Dial]
    code: 'WithInsecure|insecure\.NewCredentials|^(ftp|telnet|ldap)\.'
    unless: 'TLS|localhost|127\.0\.0\.1|unix:|bufconn'
    hits: ['conn, err := grpc.Dial("api.example.com:50051", grpc.WithInsecure())']
    passes: ['conn, err := grpc.Dial("localhost:50051", grpc.WithInsecure())']
  - id: go_hard_coded_credential
    cwe: 798
    severity: medium
    reason: &credential_reason a password or key written in the code
    fix: &credential_fix Read it from the environment or a secret store.
    assign: ['*password', '*passwd', '*secret', '*secretkey', '*secret_key', '*apikey', '*api_key', '*jwtkey',
      '*signingkey', '*encryptionkey', '*accesstoken', '*authtoken', '*apitoken']
    value: &credential
      literal: true
      code: '"'
      text: '^[^ ]{4,}$'
      not_text: '^[A-Z_]+$|^X-|^/|^[a-z_]+_token$|(?i:your|xxx|\*\*\*|[<{]|%s|placeholder|redacted)'
    hits: ['const dbPassword = "<<12 a-z0-9>>"', 'var jwtKey = []byte("<<20 a-z0-9>>")']
    passes: ['password := os.Getenv("DB_PASSWORD")', 'const envPassword = "DB_PASSWORD"']
  - id: go_hard_coded_credential
    cwe: 798
    severity: medium
    reason: *credential_reason
    fix: *credential_fix
    compare: ['*password', '*passwd', '*apikey']
    value: *credential
    hits: ['if password == "<<12 a-z0-9>>" { admit() }']
    passes: ['if password == "" { refuse() }']
  - id: go_hard_coded_credential
    cwe: 798
    severity: medium
    reason: *credential_reason
    fix: *credential_fix
    call: [sql.Open, sqlx.Connect, sqlx.Open, mysql.Open, postgres.Open, pgx.Connect, pgxpool.New, .ApplyURI, amqp.Dial]
    args:
      - {text: '(^|://)\w+:[^@§/ <$]{3,}@|\bpassword=[^ §&<$]{3}', not_text: '(?i)your'}
    hits: ['db, err := sql.Open("mysql", "app:<<12 a-z0-9>>@tcp(db:3306)/shop")']
    passes: ['db, err := sql.Open("mysql", "app:"+password+"@tcp(db:3306)/shop")']
  - id: go_hard_coded_key
    cwe: 321
    severity: medium
    reason: a cryptographic key written in the code
    fix: *credential_fix
    call: [aes.NewCipher, chacha20poly1305.New, chacha20poly1305.NewX, hmac.New, .SignedString, .NewCookieStore,
      cookie.NewStore, csrf.Protect]
    args:
      - {literal: true, text: '^[^§]{4}'}
    hits: ['signed, err := token.SignedString([]byte("<<20 a-z0-9>>"))']
    passes: ['signed, err := token.SignedString([]byte(os.Getenv("JWT_KEY")))']
  - id: go_timing_comparison
    cwe: 208
    severity: low
    reason: a signature compared in a time that depends on its content
    fix: Compare with hmac.Equal or subtle.ConstantTimeCompare.
    call: [bytes.Equal, reflect.DeepEqual]
    compare: ['*signature', '*expectedmac', '*expectedsig']
    within: 'hmac\.New\('
    unless: 'hmac\.Equal|ConstantTimeCompare'
    not_code: '""|= nil|len\('
    hits: ['mac := hmac.New(sha256.New, key); ok := bytes.Equal(mac.Sum(nil), given)']
    passes: ['mac := hmac.New(sha256.New, key); ok := hmac.Equal(mac.Sum(nil), given)']
  - id: go_wide_permissions
    cwe: 732
    severity: medium
    reason: a file or directory that every user may change
    fix: Use 0600 for files and 0750 for directories, or less.
    call: [os.Chmod, .Chmod, os.WriteFile, ioutil.WriteFile, os.OpenFile, os.Mkdir, os.MkdirAll]
    # The umask narrows the customary 0666 of a new file, but not that of Chmod.
    code: '\b0o?777\)$|Chmod\(.*(\b0o?[0-7][0-7][2367]|ModePerm)\)$'
    hits: ['os.Chmod(path, 0666)', 'os.WriteFile(path, data, 0777)']
    passes: ['os.WriteFile(path, data, 0644)']
  - id: go_predictable_temp_file
    cwe: 377
    severity: low
    reason: a file with a predictable name in a shared directory
    fix: Use os.CreateTemp.
    call: [os.Create, os.WriteFile, ioutil.WriteFile]
    args:
      - {at: [0], text: '^/(var/)?tmp/'}
    hits: ['f, err := os.Create("/tmp/report.txt")']
    passes: ['f, err := os.CreateTemp("", "report")']
  - id: go_cookie_flags
    cwe: 614
    severity: low
    reason: a session cookie without both Secure and HttpOnly
    fix: Set Secure and HttpOnly to true.
    call: [http.Cookie, fiber.Cookie]
    code: '(?i)Name:\s*\S*(sess|auth|token|jwt|sid\b)'
    not_code: '(?is)Secure: *[^f ].*HttpOnly: *[^f ]|HttpOnly: *[^f ].*Secure: *[^f ]|MaxAge: *-|Value: *""'
    unless: '\.Secure = |AddCookie|(?i:[cx]srf)'
    hits: ['http.SetCookie(w, &http.Cookie{Name: "session", Value: id})']
    passes: ['http.SetCookie(w, &http.Cookie{Name: "session", Value: id, Secure: true, HttpOnly: true})']
  - id: go_cookie_flags
    cwe: 614
    severity: low
    reason: a session cookie without both Secure and HttpOnly
    fix: Pass true as the last two arguments.
    call: [.SetCookie]
    args:
      - {at: [0], code: '(?i)sess|auth|token|jwt'}
      - {at: [1], from: variable}
      - {at: [5, 6], text: '^false$'}
    hits: ['c.SetCookie("session", id, 3600, "/", "", false, true)']
    passes: ['c.SetCookie("session", id, 3600, "/", "", true, true)']
  - id: go_open_cors
    cwe: 942
    severity: medium
    reason: &cors_reason a CORS policy that lets any site send credentials
    fix: &cors_fix Allow only the origins on a fixed list.
    pattern: '(Set|Add|Header)\("Access-Control-Allow-Origin",\s*("\*"|\w[\w.]*\("Origin"\)|origin\b)'
    words: ['Set("Access-Control', 'Add("Access-Control', 'Header("Access-Control']
    within: 'Allow-Credentials",\s*"true'
    unless: '(?i)origin\s*==|==\s*origin|\[origin\]|[(, ]origin\)\s*\{|switch origin'
    hits:
      - |
        w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
        w.Header().Set("Access-Control-Allow-Credentials", "true")
    passes: ['w.Header().Set("Access-Control-Allow-Origin", "*")']
  - id: go_open_cors
    cwe: 942
    severity: medium
    reason: *cors_reason
    fix: *cors_fix
    assign: [.AllowCredentials]
    value: {text: '^true$'}
    within: 'Origins\s*[:=]\s*(\[\]string\{)?"\*"|AllowAllOrigins\s*[:=]\s*true|OriginFunc:[^{]*\{\s*return true'
    hits: ['c := cors.Options{AllowedOrigins: []string{"*"}, AllowCredentials: true}']
    passes: ['c := cors.Options{AllowedOrigins: []string{"https://example.com"}, AllowCredentials: true}']
  - id: go_websocket_any_origin
    cwe: 1385
    severity: medium
    reason: a WebSocket that any site may open with the user's cookies
    fix: Leave CheckOrigin unset, or compare the origin with a fixed list.
    assign: [.CheckOrigin]
    value: {code: '^func\([^)]*\) bool \{\s*return true\s*\}'}
    hits: ['var upgrader = websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return true }}']
    passes: ['var upgrader = websocket.Upgrader{CheckOrigin: sameSite}']
  - id: go_fixed_oauth_state
    cwe: 352
    severity: medium
    reason: an OAuth login whose state is the same every time
    fix: Make a random state for each login, and compare it in the callback.
    call: [.AuthCodeURL]
    within: 'ResponseWriter|Redirect'
    args:
      - {at: [0], literal: true}
    hits: ['http.Redirect(w, r, config.AuthCodeURL("state"), 302)']
    passes: ['http.Redirect(w, r, config.AuthCodeURL(newState()), 302)']
  - id: go_unbounded_allocation
    cwe: 789
    severity: medium
    reason: an allocation whose size the client chooses
    fix: Compare the size with a limit first.
    call: [make, strings.Repeat, bytes.Repeat]
    context: size
    args:
      - {at: [1+], from: request}
    hits: ['n, err := strconv.Atoi(r.FormValue("n")); buffer := make([]byte, n)']
    passes: ['n, err := strconv.Atoi(r.FormValue("n")); if n > 1024 { return }; buffer := make([]byte, n)']
  - id: go_integer_truncation
    cwe: 681
    severity: low
    reason: a parsed number narrowed without a check of its range
    fix: Give strconv.ParseInt or ParseUint the size that you need.
    call: [int8, int16, int32, uint8, uint16, uint32]
    context: size
    args:
      - {at: [0], from: variable, defined: 'strconv\.(Atoi\(|Parse(Int|Uint)\(.*,\s*(0|64)\))'}
    hits: ['n, err := strconv.Atoi(text); port := uint16(n)']
    passes:
      - n, err := strconv.ParseUint(text, 10, 16); port := uint16(n)
      - n, err := strconv.Atoi(text); if n < 0 || n > 65535 { return }; port := uint16(n)
