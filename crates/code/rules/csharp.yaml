languages: [csharp]
flow:
  - is: request
    names: [Request.QueryString, Request.Query, Request.Form, Request.Params, Request.Headers, Request.Cookies,
      Request.Body, Request.InputStream, Request.Files, Request.RawUrl, Request.Url, Request.UrlReferrer, Request.Path,
      Request.PathInfo, Request.UserAgent, Request.Unvalidated, Request.RouteValues, Request.ServerVariables,
      Request.ReadFormAsync, Request.ReadFromJsonAsync, request.QueryString, request.Form, req.Query, req.Form,
      req.Body, HttpRequest.QueryString, HttpRequest.Query, HttpRequest.Form, HttpRequest.Headers, HttpRequest.Body,
      HttpListenerRequest.QueryString, HttpListenerRequest.Url, RouteData.Values, IFormFile.FileName,
      PostedFile.FileName, HttpPostedFileBase.FileName, .QueryStringParameters, Request, Current.Request]
  - is: handler
    names: ['[HttpGet', '[HttpPost', '[HttpPut', '[HttpDelete', '[HttpPatch', '[Route(', '[WebMethod',
      'public IActionResult ', 'public ActionResult', 'public async Task<IActionResult>',
      'public async Task<ActionResult', 'public FileResult ', 'public ContentResult ', 'public JsonResult ', ' OnGet(',
      ' OnPost(', ' OnGetAsync(', ' OnPostAsync(']
  - is: request_parameter
    names: ['[FromQuery', '[FromBody', '[FromForm', '[FromRoute', '[FromHeader', '[FromUri']
  - is: input
    names: [Console.ReadLine, Environment.GetCommandLineArgs, '*textbox*.Text', '*txt*.Text']
  - is: constant
    names: [Guid.NewGuid, DateTime.Now, DateTime.UtcNow, Path.GetRandomFileName, Path.GetTempFileName, Path.GetTempPath,
      Environment.NewLine, Environment.GetFolderPath, Directory.GetCurrentDirectory, .BaseDirectory, .WebRootPath,
      .ContentRootPath, Application.StartupPath, .Empty, nameof, .PhysicalApplicationPath, .ApplicationPath,
      Request.Scheme, Request.PathBase, Request.HttpContext]
  - is: sanitiser
    names: [int.Parse, long.Parse, double.Parse, decimal.Parse, bool.Parse, Int32.Parse, Int64.Parse, Guid.Parse,
      DateTime.Parse, Enum.Parse, Convert.ToInt32, Convert.ToInt64, Convert.ToDouble, Convert.ToDecimal,
      Convert.ToBoolean, Convert.ToDateTime, Convert.ToBase64String, Convert.ToHexString, .Length, .UrlEncode]
  - is: sanitiser
    for: [html, xml]
    names: [.HtmlEncode, .HtmlAttributeEncode, .JavaScriptStringEncode, .Encode, .XmlEncode]
  - is: sanitiser
    for: [ldap]
    names: [.LdapFilterEncode, .LdapDistinguishedNameEncode]
  - is: sanitiser
    for: [path]
    names: [Path.GetFileName, Path.GetFileNameWithoutExtension, Path.GetExtension]
  - is: sanitiser
    for: [log, header]
    names: [.ReplaceLineEndings]
  - is: check
    names: [.IsMatch, .TryParse, .ContainsKey]
  - is: check
    for: [url]
    names: [.IsLocalUrl, .IsLocalToHost, .IsUrlLocalToHost, .IsBaseOf]
  - is: check
    for: [path]
    text: '^\.\.'
    names: [.Contains, .IndexOf]
  - is: check
    for: [path]
    names: [.IndexOfAny]
  - is: carrier
    names: [Path.Combine, Path.GetFullPath, .MapPath, Convert.ToString, Convert.FromBase64String, UTF8.GetBytes,
      UTF8.GetString, ASCII.GetBytes, ASCII.GetString, Unicode.GetBytes, .DeserializeObject, JsonSerializer.Deserialize,
      .ParseQueryString, StringBuilder]
  - is: formatter
    names: [.Format, .AppendFormat]
  - is: appender
    names: [.Append, .AppendLine, .AppendFormat]
  - {is: handler, names: [' MapGet(', ' MapPost(', ' MapPut(', ' MapDelete(']}
rules:
  - id: csharp_sql_injection
    cwe: 89
    severity: high
    reason: &sql_reason an SQL query built from a value that is not escaped
    fix: &sql_fix Write @name placeholders in the query and pass the values as parameters.
    call: &sql_calls [SqlCommand, SqlDataAdapter, MySqlCommand, MySqlDataAdapter, NpgsqlCommand, NpgsqlDataAdapter,
      SqliteCommand, SQLiteCommand, SQLiteDataAdapter, OleDbCommand, OleDbDataAdapter, OdbcCommand, OdbcDataAdapter,
      OracleCommand, OracleDataAdapter, SqlCeCommand, .FromSqlRaw, .ExecuteSqlRaw, .ExecuteSqlRawAsync, .SqlQueryRaw,
      .ExecuteSqlCommand, .ExecuteStoreQuery, .ExecuteStoreCommand, .CreateSQLQuery, .CreateQuery, QueryDefinition,
      SimpleStatement]
    context: sql
    blocks_from: input
    args:
      - at: [0, cmdText, sql]
        from: variable
        built: true
        text: &sql_value >-
          (?isx) \b(select|insert|update|delete|where|call|exec|execute|create|alter)\b .*
          ( ([=<>]|\blike|\bbetween)[[:space:]]*(\\?")?%?§ | '%?§
          | \bvalues[[:space:]]*\((§[[:space:]]*,|[^)]*,[[:space:]]*§) )
    hits:
      - var command = new SqlCommand("SELECT * FROM Users WHERE Name = '" + name + "'", connection);
      - var users = db.Users.FromSqlRaw($"SELECT * FROM Users WHERE Name = '{Request.Query["name"]}'");
    passes:
      - var command = new SqlCommand($"SELECT * FROM {table} WHERE Name = @name", connection);
      - var users = db.Users.FromSqlInterpolated($"SELECT * FROM Users WHERE Name = {name}");
      - void Find(int id) { var command = new SqlCommand("SELECT * FROM Users WHERE Id = " + id, connection); }
  # Dapper and its like. Some of them turn the holes of an interpolated string into parameters, but not inside quotes.
  - id: csharp_sql_injection
    cwe: 89
    severity: high
    reason: *sql_reason
    fix: *sql_fix
    call: [.Query, .QueryAsync, .QueryFirst, .QueryFirstOrDefault, .QueryFirstOrDefaultAsync, .QuerySingle,
      .QuerySingleOrDefault, .QuerySingleOrDefaultAsync, .QueryMultiple, .Execute, .ExecuteAsync, .ExecuteScalar,
      .ExecuteScalarAsync, .ExecuteReader, .ExecuteNonQuery, .ExecuteDataset, .ExecuteQuery, .SqlQuery]
    not_code: 'SqlQuery<[^(]*\(\s*\$"[^'']*$'
    context: sql
    blocks_from: input
    args:
      - {from: variable, built: true, text: *sql_value}
    hits: ['var users = connection.Query<User>($"SELECT * FROM Users WHERE Name = ''{name}''");']
    passes: ['var users = connection.Query<User>("SELECT * FROM Users WHERE Name = @name", new { name });']
  - id: csharp_sql_injection
    cwe: 89
    severity: high
    reason: *sql_reason
    fix: *sql_fix
    assign: &sql_properties [.CommandText, .SelectCommand]
    context: sql
    blocks_from: input
    value: {from: variable, built: true, text: *sql_value}
    hits: ['command.CommandText = string.Format("DELETE FROM Users WHERE Name = ''{0}''", name);']
    passes: ['command.CommandText = "DELETE FROM Users WHERE Name = @name";']
  - id: csharp_sql_injection
    cwe: 89
    severity: high
    reason: *sql_reason
    fix: &sql_choose Pass values as parameters, and choose tables and columns from a fixed list.
    call: *sql_calls
    context: sql
    unless: &chosen '\bswitch\b|(?i:allowed|valid|whitelist)\w*\.(Contains|Any)'
    args:
      - {at: [0, cmdText, sql], from: input, list: false}
    hits: ['var command = new SqlCommand("SELECT * FROM Users ORDER BY " + Request.Query["sort"], connection);']
    passes: ['var users = db.Users.FromSqlRaw("SELECT * FROM Users WHERE Name = {0}", Request.Query["name"]);']
  - id: csharp_sql_injection
    cwe: 89
    severity: high
    reason: *sql_reason
    fix: *sql_choose
    assign: *sql_properties
    context: sql
    unless: *chosen
    value: {from: input}
    hits: ['command.CommandText = Request.Form["query"];']
    passes: ['command.CommandText = query;']
  - id: csharp_sql_name_injection
    cwe: 89
    severity: low
    reason: &name_reason an SQL query whose table or order is left to the caller
    fix: *sql_choose
    call: *sql_calls
    context: sql
    unless: *chosen
    args:
      - {at: [0], from: parameter, text: &sql_name '(?i)\b(from|table|order by|where) §;?$', not_text: '[@?]'}
    hits: ['void Dump(string table) { var command = new SqlCommand("SELECT * FROM " + table, connection); }']
    passes: ['void Find(string table) { var command = new SqlCommand($"SELECT * FROM {table} WHERE Id = @id"); }']
  - id: csharp_sql_name_injection
    cwe: 89
    severity: low
    reason: *name_reason
    fix: *sql_choose
    assign: *sql_properties
    context: sql
    unless: *chosen
    value: {from: parameter, text: *sql_name, not_text: '[@?]'}
    hits: ['void Find(string filter) { command.CommandText = "SELECT * FROM Users WHERE " + filter; }']
    passes: ['command.CommandText = "SELECT * FROM " + USERS;']
  - id: csharp_connection_string_injection
    cwe: 99
    severity: medium
    reason: a connection string built from a value that is not escaped
    fix: Set its parts through SqlConnectionStringBuilder.
    call: [SqlConnection, MySqlConnection, NpgsqlConnection, OleDbConnection, OracleConnection]
    args:
      - {at: [0], from: input, built: true}
    hits: ['var connection = new SqlConnection("Server=db;Database=" + Request.Query["db"]);']
    passes: ['var connection = new SqlConnection(builder.ConnectionString);']
  - id: csharp_sql_injection
    cwe: 89
    severity: low
    reason: an SQL query whose table or order is a value that is not checked
    fix: *sql_choose
    assign: *sql_properties
    context: sql
    unless: *chosen
    value: {from: variable, built: true, text: '(?is)^\s*(select|delete|drop)\b.*\b(from|table|order by) \[?§\]?;?$'}
    hits: ['void Dump(string table) { command.CommandText = "SELECT * FROM " + table; }']
    passes: ['void Dump() { command.CommandText = "SELECT * FROM " + TABLE; }']
  - id: csharp_nosql_injection
    cwe: 943
    severity: high
    reason: a MongoDB filter built as text from a value that is not escaped
    fix: Build the filter with Builders<T>.Filter.
    call: [BsonDocument.Parse, BsonJavaScript, JsonFilterDefinition, collection.Find]
    context: code
    args:
      - {at: [0], from: parameter, built: true, text: '[:=]\s*\\?["'']*§'}
    hits: ['var filter = BsonDocument.Parse("{ name: ''" + Request.Query["name"] + "'' }");']
    passes: ['var filter = Builders<User>.Filter.Eq("name", Request.Query["name"]);']
  - id: csharp_shell_injection
    cwe: 78
    severity: high
    reason: &shell_reason a shell command built from a value that is not quoted
    fix: &shell_fix Start the program itself, and add each value to ArgumentList.
    call: &starters [Process.Start, ProcessStartInfo]
    context: shell
    blocks_from: input
    args:
      - {at: [0, fileName], text: &shell '(?i)(^|[/\\])(cmd|sh|bash|zsh|powershell|pwsh)(\.exe)?$'}
      - {at: [1, arguments], from: variable}
    hits: ['Process.Start("cmd.exe", "/c dir " + folder);']
    passes: ['Process.Start("cmd.exe", "/c dir");']
  - id: csharp_shell_injection
    cwe: 78
    severity: high
    reason: *shell_reason
    fix: *shell_fix
    assign: [.Arguments]
    context: shell
    blocks_from: input
    within: '(?i)["/\\](cmd|sh|bash|zsh|powershell|pwsh)(\.exe)?"'
    value: {from: variable}
    hits: ['var info = new ProcessStartInfo { FileName = "/bin/bash", Arguments = $"-c \"{command}\"" };']
    passes: ['var info = new ProcessStartInfo { FileName = "/bin/bash", Arguments = "-c uptime" };']
  - id: csharp_unchecked_start
    cwe: 78
    severity: low
    reason: a path or an address handed to Process.Start, which runs whatever it names
    fix: Check the value's scheme or extension first, or start a fixed program with the value as its argument.
    call: [Process.Start]
    context: shell
    args:
      - {at: [0], from: variable, code: '(?i)(path|file|name|url|link|folder|\.Text)$', not_defined: 'StartInfo'}
      - {at: [1], missing: true}
    hits: ['void Open(string url) { Process.Start(url); }']
    passes: ['Process.Start("notepad.exe", path);', 'Process.Start(startInfo);']
  - id: csharp_argument_injection
    cwe: 88
    severity: medium
    reason: &argument_reason a command line built from a value that may add arguments of its own
    fix: &argument_fix Add each value to ProcessStartInfo.ArgumentList.
    call: *starters
    context: shell
    args:
      - {at: [0, fileName], not_text: *shell}
      - {at: [1, arguments], from: variable, list: false, not_code: '^new\b'}
    hits: ['Process.Start("git", "clone " + repository);']
    passes: ['Process.Start("git", "status");', 'Process.Start("git", new[] { "clone", "--", repository });']
  - id: csharp_argument_injection
    cwe: 88
    severity: medium
    reason: *argument_reason
    fix: *argument_fix
    assign: [StartInfo.Arguments, ProcessStartInfo.Arguments, startInfo.Arguments, psi.Arguments]
    context: shell
    unless: '(?i)["/\\](cmd|sh|bash|zsh|powershell|pwsh)(\.exe)?"'
    value: {from: variable}
    hits: ['process.StartInfo.Arguments = "-n 1 " + host;']
    passes: ['process.StartInfo.ArgumentList.Add(host);']
  - id: csharp_chosen_program
    cwe: 78
    severity: high
    reason: &program_reason a program or document to start whose name comes from outside
    fix: &program_fix Choose it from a fixed list; for a link, allow only http and https.
    call: *starters
    context: shell
    unless: *chosen
    args:
      - {at: [0, fileName], from: parameter, list: false, not_text: '^https?://',
        not_code: 'StartInfo|(?i:info|psi)$'}
    hits: ['Process.Start(Request.Query["tool"]);']
    passes: ['Process.Start("notepad.exe");', 'void Run(ProcessStartInfo start) { Process.Start(start); }']
  - id: csharp_chosen_program
    cwe: 78
    severity: high
    reason: *program_reason
    fix: *program_fix
    assign: [StartInfo.FileName, ProcessStartInfo.FileName]
    context: shell
    unless: *chosen
    value: {from: parameter, not_text: '^https?://'}
    hits: ['process.StartInfo.FileName = Request.Form["tool"];']
    passes: ['process.StartInfo.FileName = "git";']
  - id: csharp_code_injection
    cwe: 94
    severity: high
    reason: code compiled or run from a value that is not fixed
    fix: Keep the script constant, and pass values to it as globals or parameters.
    call: [CSharpScript.EvaluateAsync, CSharpScript.RunAsync, CSharpScript.Create, .CompileAssemblyFromSource,
      .AddScript]
    context: code
    blocks_from: input
    args:
      - {at: [0, 1], from: parameter, not_code: '(?i)param(eter)?s$|options|globals'}
    hits: ['var result = await CSharpScript.EvaluateAsync(Request.Form["code"]);']
    passes: ['var result = await CSharpScript.EvaluateAsync("1 + 2");']
  - id: csharp_unsafe_reflection
    cwe: 470
    severity: high
    reason: a type or assembly whose name comes from a request
    fix: Choose the type from a fixed list.
    call: [Type.GetType, Assembly.Load, Assembly.LoadFrom, Assembly.LoadFile]
    context: code
    unless: *chosen
    args:
      - {at: [0], from: request}
    hits: ['var handler = Activator.CreateInstance(Type.GetType(Request.Query["type"]));']
    passes: ['var type = Type.GetType("Shop.Order");']
  - id: csharp_template_injection
    cwe: 1336
    severity: high
    reason: a template whose source comes from a request
    fix: Keep the template constant and pass the value in its model.
    call: [Razor.Parse, .RunCompile, Template.Parse, Handlebars.Compile]
    context: code
    args:
      - {at: [0], from: request}
    hits: ['var page = Engine.Razor.RunCompile(Request.Form["template"], "key");']
    passes: ['var page = Engine.Razor.RunCompile("Hello @Model", "key", null, Request.Form["name"]);']
  - id: csharp_ldap_injection
    cwe: 90
    severity: high
    reason: &ldap_reason an LDAP filter built from a value that is not escaped
    fix: &ldap_fix Escape the characters \ * ( ) and NUL in the value.
    call: [DirectorySearcher, DirectoryEntry, SearchRequest]
    context: ldap
    args:
      - {from: variable, built: true, text: &ldap_value '\(\w+=\*?§|LDAP://.*=§'}
    hits: ['var searcher = new DirectorySearcher("(uid=" + name + ")");']
    passes: ['var searcher = new DirectorySearcher("(uid=" + Encoder.LdapFilterEncode(name) + ")");']
  - id: csharp_ldap_injection
    cwe: 90
    severity: high
    reason: *ldap_reason
    fix: *ldap_fix
    assign: [.Filter]
    context: ldap
    value: {from: variable, built: true, text: *ldap_value}
    hits: ['searcher.Filter = $"(&(objectClass=user)(cn={name}))";']
    passes: ['searcher.Filter = "(objectClass=user)";']
  - id: csharp_xpath_injection
    cwe: 643
    severity: high
    reason: &xpath_reason an XPath query built from a value that is not escaped
    fix: &xpath_fix Use XPath variables, or select the nodes and compare the value in C#.
    call: [.SelectNodes, .SelectSingleNode, .XPathSelectElement, .XPathSelectElements, .XPathEvaluate,
      XPathExpression.Compile, CreateNavigator.Select, CreateNavigator.Evaluate, CreateNavigator.Compile,
      XPathNavigator.Select, XPathNavigator.Evaluate, XPathNavigator.Compile]
    context: xml
    args:
      - {at: [0], from: variable, built: true, text: '\[.*[=,]\s*\\?["'']*§'}
    hits: ['var user = document.SelectSingleNode("//user[@name=''" + name + "'']");']
    passes: ['var user = document.SelectSingleNode("//user[@name=''guest'']");']
  - id: csharp_xpath_injection
    cwe: 643
    severity: high
    reason: *xpath_reason
    fix: *xpath_fix
    call: [.SelectNodes, .SelectSingleNode, .XPathSelectElement, .XPathSelectElements, .XPathEvaluate]
    context: xml
    args:
      - {at: [0], from: input}
    hits: ['var nodes = document.SelectNodes(Request.Query["path"]);']
    passes: ['var nodes = document.SelectNodes(path);']
  - id: csharp_xml_injection
    cwe: 91
    severity: medium
    reason: request data written into XML without escaping
    fix: Write it with WriteElementString, or set InnerText.
    call: [.WriteRaw]
    assign: [.InnerXml]
    context: xml
    value: {from: request}
    hits: ['writer.WriteRaw("<name>" + Request.Form["name"] + "</name>");']
    passes: ['writer.WriteElementString("name", Request.Form["name"]);']
  - id: csharp_regex_injection
    cwe: 1333
    severity: medium
    reason: &regex_reason a regular expression built from request data
    fix: &regex_fix Wrap the value in Regex.Escape, or give the match a timeout.
    call: [Regex]
    context: regex
    not_code: &bounded 'TimeSpan|NonBacktracking|(?i:timeout)'
    args:
      - {at: [0], from: request}
    hits: ['var regex = new Regex(Request.Query["pattern"]);']
    passes: ['var regex = new Regex(Regex.Escape(Request.Query["pattern"]));']
  - id: csharp_regex_injection
    cwe: 1333
    severity: medium
    reason: *regex_reason
    fix: *regex_fix
    call: [Regex.IsMatch, Regex.Match, Regex.Matches, Regex.Replace, Regex.Split]
    context: regex
    code: '^[\w.]*Regex\.'
    not_code: *bounded
    args:
      - {at: [1], from: request}
    hits: ['var found = Regex.IsMatch(text, Request.Query["pattern"]);']
    passes: ['var found = Regex.IsMatch(Request.Query["text"], "^[a-z]+$");']
  - id: csharp_catastrophic_regex
    cwe: 1333
    severity: low
    reason: a regular expression whose nested repeats can take exponential time
    fix: Remove the inner repeat, or use RegexOptions.NonBacktracking.
    call: [Regex, Regex.IsMatch, Regex.Match, Regex.Matches, Regex.Replace]
    not_code: *bounded
    args:
      - {at: [0, 1], literal: true, text: '\((\?:)?(\[[^\]]+\]|\\+[wdsS]|[\w.])[+*](\\+s[?*]| \?)?\)[+*]'}
    hits: ['var regex = new Regex(@"^([a-z]+)*$");']
    passes: ['var regex = new Regex(@"^([a-z]+,)*$");']
  - id: csharp_xss
    cwe: 79
    severity: high
    reason: &xss_reason request data written into a page without escaping
    fix: &xss_fix Wrap the value in WebUtility.HtmlEncode, or let Razor render it.
    call: [Response.Write, response.Write, Output.Write, Html.Raw, HtmlString, MvcHtmlString, MvcHtmlString.Create,
      MarkupString, .AppendHtml, .SetHtmlContent, LiteralControl]
    assign: [.InnerHtml]
    context: html
    unless: 'text/(plain|csv)|application/json'
    value: {from: request}
    hits: ['Response.Write("<p>" + Request.QueryString["name"] + "</p>");']
    passes: ['Response.Write("<p>" + Server.HtmlEncode(Request.QueryString["name"]) + "</p>");']
  - id: csharp_xss
    cwe: 79
    severity: high
    reason: *xss_reason
    fix: *xss_fix
    call: [Content, Results.Content, Results.Text, Response.WriteAsync, ContentResult, StringContent]
    context: html
    within: 'text/html|Text\.Html'
    args:
      - {at: [0, Content], from: request}
    hits: ['public IActionResult Greet(string name) { return Content($"<h1>{name}</h1>", "text/html"); }']
    passes: ['public IActionResult Greet(string name) { return Content($"Hello {name}"); }']
  - id: csharp_xss
    cwe: 79
    severity: high
    reason: *xss_reason
    fix: *xss_fix
    assign: ['*label*.Text', '*lbl*.Text', '*literal*.Text']
    context: html
    value: {from: request}
    hits: ['lblName.Text = Request.QueryString["name"];']
    passes: ['lblName.Text = HttpUtility.HtmlEncode(Request.QueryString["name"]);']
  - id: csharp_request_validation_off
    cwe: 554
    severity: low
    reason: ASP.NET's check for markup in requests switched off
    fix: Put [AllowHtml] on the one property that needs it, and sanitise that.
    pattern: 'ValidateInput\s*\(\s*false|ValidateRequest\s*=\s*"?false'
    words: [ValidateInput, ValidateRequest]
    hits: ['[ValidateInput(false)] public ActionResult Save(string body) { return View(); }']
    passes: ['[ValidateInput(true)] public ActionResult Save(string body) { return View(); }']
  - id: csharp_path_traversal
    cwe: 22
    severity: high
    reason: a file path that comes from a request
    fix: Keep only Path.GetFileName of it, or check that Path.GetFullPath stays inside the folder.
    call: [File.ReadAllText, File.ReadAllTextAsync, File.ReadAllBytes, File.ReadAllBytesAsync, File.ReadAllLines,
      File.ReadLines, File.WriteAllText, File.WriteAllTextAsync, File.WriteAllBytes, File.WriteAllBytesAsync,
      File.AppendAllText, File.Open, File.OpenRead, File.OpenText, File.OpenWrite, File.Create, File.Delete, File.Copy,
      File.Move, FileStream, Directory.GetFiles, Directory.Delete, Directory.CreateDirectory, PhysicalFile,
      .TransmitFile, Response.WriteFile, .SendFileAsync, .SaveAs]
    context: path
    args:
      - {at: [0, path], from: request}
    hits: ['public IActionResult Get(string name) { return Ok(File.ReadAllText(Path.Combine(root, name))); }']
    passes: ['var text = File.ReadAllText(Path.Combine(root, Path.GetFileName(Request.Query["name"])));']
  - id: csharp_upload_keeps_name
    cwe: 434
    severity: medium
    reason: an upload stored under the name that the client chose, whatever its type
    fix: Make up the stored name yourself, and allow only the types that you expect.
    call: [Path.GetFileName]
    within: '\.SaveAs\(|FileMode\.Create|File\.Create\('
    unless: 'GetExtension|EndsWith|ContentType|GetRandomFileName'
    args:
      - {at: [0], from: request, code: '\.FileName$'}
    hits: ['void Save(IFormFile file) { file.CopyTo(File.Create(Path.GetFileName(file.FileName))); }']
    passes: ['void Save(IFormFile file) { file.CopyTo(File.Create(Path.GetRandomFileName())); }']
  - id: csharp_zip_slip
    cwe: 22
    severity: medium
    reason: an archive entry written to wherever its name points
    fix: Use ZipFile.ExtractToDirectory, or check that Path.GetFullPath stays inside the folder.
    call: [Path.Combine, Path.Join]
    code: '(?i)entry\.(FullName|Key)'
    within: 'ExtractToFile|WriteToFile|File\.(Create|OpenWrite)|FileStream'
    unless: 'StartsWith|GetRelativePath|"\.\.|GetFileName\('
    hits: ['foreach (var entry in zip.Entries) entry.ExtractToFile(Path.Combine(folder, entry.FullName));']
    passes: ['foreach (var entry in zip.Entries) entry.ExtractToFile(Path.Combine(folder, entry.Name));']
  - id: csharp_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Allow only known hosts, and refuse private and loopback addresses.
    call: [.GetStringAsync, .GetStreamAsync, .GetByteArrayAsync, HttpClient.GetAsync, httpClient.GetAsync,
      _httpClient.GetAsync, CreateClient.GetAsync, .PostAsync, WebRequest.Create, WebRequest.CreateHttp,
      .DownloadString, .DownloadData, .DownloadStringTaskAsync, WebClient.DownloadFile, WebClient.OpenRead, RestClient,
      HttpRequestMessage]
    except: ['*cache*.GetStringAsync']
    context: url
    unless: &host_checked '\.Host\b|IsLoopback|(?i:allow|whitelist|trusted)\w*\.(Contains|Any)'
    args:
      - {at: [0, 1], from: request, text: '^(\w+://[\w.-]*)?§[^§]*$',
        not_code: '(?i)content|body|token|^\w[\w.]*\s*\+', not_defined: &given_base '=\s*\w[\w.]*\s*\+'}
    hits: ['public async Task<IActionResult> Fetch(string url) { return Ok(await client.GetStringAsync(url)); }']
    passes: ['var text = await client.GetStringAsync("https://api.example.com/items/" + Request.Query["id"]);']
  - id: csharp_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that the client chooses
    fix: Use LocalRedirect, or test the address with Url.IsLocalUrl.
    call: [Redirect, RedirectPermanent, RedirectResult, Response.Redirect, Response.RedirectPermanent, Results.Redirect]
    context: url
    unless: *host_checked
    args:
      - {at: [0], from: request, text: '^(https?://|/)?§$', not_defined: *given_base,
        not_code: 'Request\.(RawUrl|Url|Path)|Referer'}
    hits: ['public IActionResult Done(string next) { return Redirect(next); }']
    passes: ['public IActionResult Done(string next) { return Url.IsLocalUrl(next) ? Redirect(next) : Home(); }']
  # By convention this name is bound from the query string.
  - id: csharp_open_redirect
    cwe: 601
    severity: medium
    reason: a redirect to an address that the client chooses
    fix: Use LocalRedirect, or test the address with Url.IsLocalUrl.
    call: [Redirect, Response.Redirect]
    context: url
    unless: *host_checked
    args:
      - {at: [0], from: variable, code: '(?i)^(\w+\.)?returnUrl$'}
    hits: ['return Redirect(model.ReturnUrl);']
    passes: ['return LocalRedirect(model.ReturnUrl);']
  - id: csharp_log_injection
    cwe: 117
    severity: low
    reason: request data logged with its line breaks
    fix: Remove line breaks from the value, and pass it as an argument of the message template.
    call: [.LogInformation, .LogWarning, .LogError, .LogDebug, logger.Info, logger.Warn, logger.Error, log.Info,
      log.Warn, log.Error, Log.Information, Log.Warning]
    context: log
    args:
      - {at: [0], from: request, built: true}
    hits: ['logger.LogWarning("Login failed for " + Request.Form["user"]);']
    passes: ['logger.LogWarning("Login failed for {User}", Request.Form["user"]);']
  - id: csharp_secret_in_log
    cwe: 532
    severity: medium
    reason: a password or key written to a log
    fix: Leave the secret out of the message.
    call: [.LogInformation, .LogWarning, .LogError, .LogDebug, logger.Info, logger.Debug, log.Info, log.Debug,
      Log.Information, Log.Debug]
    args:
      - {from: variable, code: '(?i)(password|secretkey|apikey|accesstoken|privatekey)($|\})',
        not_code: '(?i)hash|mask|redact|\b(has|is)\w*password'}
    hits: ['logger.LogInformation($"Login {name} with {password}");']
    passes: ['logger.LogInformation($"Wrong password for {name}");']
  - id: csharp_header_checks_off
    cwe: 113
    severity: medium
    reason: the check for line breaks in headers switched off
    fix: Leave EnableHeaderChecking on.
    assign: [.EnableHeaderChecking]
    value: &is_false {text: '^false$'}
    hits: ['section.EnableHeaderChecking = false;']
    passes: ['section.EnableHeaderChecking = true;']
  - id: csharp_unsafe_deserialisation
    cwe: 502
    severity: high
    reason: &formatter_reason a deserialiser that makes whatever types the data names
    fix: &formatter_fix Read the data with System.Text.Json into a known type.
    call: [BinaryFormatter.Deserialize, BinaryFormatter.UnsafeDeserialize, SoapFormatter.Deserialize,
      NetDataContractSerializer.Deserialize, NetDataContractSerializer.ReadObject, LosFormatter.Deserialize,
      ObjectStateFormatter.Deserialize, IFormatter.Deserialize, XamlReader.Load, XamlReader.Parse, Typeless.Deserialize,
      binaryFormatter.Deserialize]
    args:
      - {at: [0], from: variable}
    hits: ['var formatter = new BinaryFormatter(); var order = formatter.Deserialize(Request.Body);']
    passes: ['var order = JsonSerializer.Deserialize<Order>(Request.Body);']
  - id: csharp_json_type_names
    cwe: 502
    severity: medium
    reason: JSON that may name the types to make
    fix: Use TypeNameHandling.None, or set a SerializationBinder that allows only known types.
    read: [TypeNameHandling.All, TypeNameHandling.Auto, TypeNameHandling.Objects, TypeNameHandling.Arrays]
    call: [SimpleTypeResolver]
    unless: 'Binder\s*='
    hits: ['var settings = new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.All };']
    passes: ['var settings = new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.None };']
  - id: csharp_xxe
    cwe: 611
    severity: medium
    reason: &xxe_reason an XML parser that may load external entities
    fix: &xxe_fix Set DtdProcessing to Prohibit and XmlResolver to null.
    assign: [.XmlResolver, .DtdProcessing, .ProhibitDtd]
    code: 'XmlUrlResolver|DtdProcessing\.Parse|ProhibitDtd\s*=\s*false'
    unless: 'MaxCharactersFromEntities|XmlSecureResolver'
    hits: ['var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse };']
    passes: ['var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Prohibit, XmlResolver = null };']
  # These read DTDs unless told not to, and before .NET Framework 4.5.2 they also fetch what a DTD names.
  - id: csharp_xml_reads_dtd
    cwe: 611
    severity: low
    reason: an XML parser that reads DTDs by default
    fix: Read through XmlReader.Create, which refuses DTDs.
    call: [XmlTextReader, XmlValidatingReader, XmlDocument.Load, XmlDocument.LoadXml]
    unless: 'XmlResolver\s*=\s*null|DtdProcessing\.(Prohibit|Ignore)|ProhibitDtd\s*=\s*true|XmlReader\.Create'
    args:
      - {at: [0], from: variable, not_code: '^XmlReader$|StringReader\s*\(\s*"'}
    hits: ['var document = new XmlDocument(); document.LoadXml(xml);', 'var reader = new XmlTextReader(stream);']
    passes: ['var document = new XmlDocument { XmlResolver = null }; document.LoadXml(xml);']
  # A file's content is unknown even when its name is written out.
  - id: csharp_xml_reads_dtd
    cwe: 611
    severity: low
    reason: an XML parser that reads DTDs by default
    fix: Read through XmlReader.Create, which refuses DTDs.
    call: [XmlTextReader, XmlDocument.Load]
    unless: 'XmlResolver\s*=\s*null|DtdProcessing\.(Prohibit|Ignore)|ProhibitDtd\s*=\s*true|XmlReader\.Create'
    args:
      - {at: [0], literal: true, text: '\.\w+$'}
    hits: ['var document = new XmlDocument(); document.Load("orders.xml");']
    passes: ['var document = new XmlDocument(); document.LoadXml("<orders/>");']
  - id: csharp_xslt_script
    cwe: 94
    severity: medium
    reason: a style sheet that may run scripts
    fix: Load it with XsltSettings.Default.
    pattern: 'XsltSettings(\.TrustedXslt|\s*\(\s*\w+\s*,\s*true)|EnableScript\s*=\s*true'
    words: [XsltSettings, EnableScript]
    hits: ['transform.Load(sheet, XsltSettings.TrustedXslt, null);']
    passes: ['transform.Load(sheet, XsltSettings.Default, null);']
  - id: csharp_weak_hash
    cwe: 328
    severity: medium
    reason: &hash_reason a hash function with known collisions
    fix: &hash_fix Use SHA256, or Rfc2898DeriveBytes.Pbkdf2 for passwords.
    call: [MD5.Create, MD5.HashData, SHA1.Create, SHA1.HashData, MD5CryptoServiceProvider, MD5Cng, HMACMD5, SHA1Cng,
      SHA1CryptoServiceProvider, SHA1Managed, MD5CryptoServiceProvider.Create, SHA1CryptoServiceProvider.Create,
      SHA1Managed.Create, .HashPasswordForStoringInConfigFile]
    hits: ['using var md5 = MD5.Create();', 'var sha = new SHA1Managed();']
    passes: ['using var sha = SHA256.Create();']
  - id: csharp_weak_hash
    cwe: 328
    severity: medium
    reason: *hash_reason
    fix: *hash_fix
    call: [HashAlgorithm.Create, CryptoConfig.CreateFromName, .CreateHash, .SignData, .SignHash]
    code: '"(MD5|SHA-?1)"|HashAlgorithmName\.(MD5|SHA1)\b'
    hits: ['var hash = HashAlgorithm.Create("MD5");']
    passes: ['var hash = HashAlgorithm.Create("SHA256");']
  - id: csharp_fast_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use PasswordHasher, or Rfc2898DeriveBytes.Pbkdf2 with a random salt.
    call: [.ComputeHash, .HashData]
    args:
      - {at: [0], code: '(?i)passw(or)?d'}
    hits: ['var hash = SHA256.HashData(Encoding.UTF8.GetBytes(password));']
    passes: ['var hash = SHA256.HashData(document);']
  - id: csharp_few_hash_rounds
    cwe: 916
    severity: medium
    reason: a password hash with too few rounds
    fix: Use Rfc2898DeriveBytes.Pbkdf2 with SHA-256 and 600,000 rounds.
    call: [Rfc2898DeriveBytes, Rfc2898DeriveBytes.Pbkdf2, KeyDerivation.Pbkdf2, PasswordDeriveBytes]
    args:
      - {at: [2, 3, iterations, iterationCount], not_text: '^\d{1,4}$', not_code: 'HashAlgorithmName|KeyDerivationPrf',
        missing: true}
    hits: ['new Rfc2898DeriveBytes(password, salt, 1000);', 'new Rfc2898DeriveBytes(password, salt);']
    passes: ['var kdf = new Rfc2898DeriveBytes(password, salt, 600000, HashAlgorithmName.SHA256);']
  - id: csharp_fixed_salt
    cwe: 760
    severity: medium
    reason: a salt that is the same for every password
    fix: Take a new salt from RandomNumberGenerator.GetBytes for each password.
    call: [Rfc2898DeriveBytes, Rfc2898DeriveBytes.Pbkdf2, KeyDerivation.Pbkdf2]
    args:
      - {at: [1, salt], code: '(GetBytes|FromBase64String)\("[^"]*"\)$|\{\s*(0x|\d)'}
    hits: ['var kdf = new Rfc2898DeriveBytes(password, Encoding.UTF8.GetBytes("salt"), 600000);']
    passes: ['var kdf = new Rfc2898DeriveBytes(password, RandomNumberGenerator.GetBytes(16), 600000);']
  - id: csharp_weak_cipher
    cwe: 327
    severity: medium
    reason: a cipher that is broken or has too small a block
    fix: Use AesGcm.
    call: [DES.Create, TripleDES.Create, RC2.Create, DESCryptoServiceProvider, TripleDESCryptoServiceProvider,
      RC2CryptoServiceProvider, TripleDESCng, RC4Engine, DesEngine, BlowfishEngine]
    hits: ['var des = new DESCryptoServiceProvider();']
    passes: ['using var aes = Aes.Create();']
  - id: csharp_ecb_mode
    cwe: 327
    severity: medium
    reason: a cipher mode that shows patterns in the message
    fix: Use AesGcm.
    read: [CipherMode.ECB]
    call: [.EncryptEcb]
    hits: ['aes.Mode = CipherMode.ECB;']
    passes: ['aes.Mode = CipherMode.CBC;']
  - id: csharp_rsa_without_oaep
    cwe: 780
    severity: low
    reason: RSA encryption with the old PKCS 1 padding
    fix: Use RSAEncryptionPadding.OaepSHA256.
    call: [.Encrypt]
    code: 'RSAEncryptionPadding\.Pkcs1|^(?i:\w*rsa\w*)\.Encrypt\(.*,\s*false\)$'
    hits: ['var sealedKey = rsa.Encrypt(key, RSAEncryptionPadding.Pkcs1);']
    passes: ['var sealedKey = rsa.Encrypt(key, RSAEncryptionPadding.OaepSHA256);']
  - id: csharp_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV that is the same for every message
    fix: Call GenerateIV for each message, and send the IV with it.
    assign: [.IV]
    within: 'CreateEncryptor'
    unless: 'RandomNumberGenerator|RNGCrypto|GenerateIV'
    value: {code: 'new byte\s*\[|(GetBytes|FromBase64String)\("|(?i:^key\w*$)'}
    hits: ['aes.IV = new byte[16]; var encryptor = aes.CreateEncryptor();']
    passes: ['aes.GenerateIV(); var encryptor = aes.CreateEncryptor();']
  - id: csharp_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV that is the same for every message
    fix: Call GenerateIV for each message, and send the IV with it.
    assign: [.IV]
    within: '(?is)\biv\s*=\s*(new byte\s*\[|\{|[\w.]+\("|").*CreateEncryptor'
    unless: 'RandomNumberGenerator|RNGCrypto|GenerateIV|Copy|Read'
    value: {code: '(?i)^iv$'}
    hits: ['var iv = new byte[16]; aes.IV = iv; var encryptor = aes.CreateEncryptor();']
    passes: ['var iv = RandomNumberGenerator.GetBytes(16); aes.IV = iv; var encryptor = aes.CreateEncryptor();']
  - id: csharp_small_key
    cwe: 326
    severity: medium
    reason: an RSA or DSA key of fewer than 2048 bits
    fix: Generate keys of 2048 bits or more.
    call: [RSA.Create, DSA.Create, RSACryptoServiceProvider, DSACryptoServiceProvider, RSACng]
    assign: [rsa.KeySize, RSA.Create.KeySize]
    value: {below: 2048}
    hits: ['var rsa = new RSACryptoServiceProvider(1024);']
    passes: ['var rsa = RSA.Create(3072);']
  - id: csharp_weak_random
    cwe: 338
    severity: medium
    reason: a secret drawn from a predictable generator
    fix: Use RandomNumberGenerator.
    call: &draws [Random.Next, Random.NextBytes, Random.NextDouble, Random.NextInt64, Random.Shared.Next,
      Random.Shared.NextBytes, random.Next, random.NextBytes, _random.Next, rand.Next, rnd.Next]
    within: &secrets >-
      (?x) (?i:passw(or)?d|secret|nonce|salt|captcha|session_?id|api_?key|verif\w*code|generate\w*(token|key|pin|code))
      | \b(otp|token|iv)\x20*= | OTP | Otp
    hits: ['string NewPassword() { var random = new Random(); return random.Next().ToString(); }']
    passes: ['string NewPassword() { return RandomNumberGenerator.GetHexString(32); }']
  - id: csharp_predictable_random
    cwe: 338
    severity: low
    reason: a random number that can be predicted
    fix: Use RandomNumberGenerator if anything depends on nobody guessing it.
    call: *draws
    unless: *secrets
    hits: ['var random = new Random(); var winner = random.Next(tickets);']
    passes: ['var winner = RandomNumberGenerator.GetInt32(tickets);']
  - id: csharp_tls_unverified
    cwe: 295
    severity: medium
    reason: &tls_reason a TLS connection that accepts any certificate
    fix: &tls_fix Remove the callback, and trust a private authority through the certificate store.
    assign: [.ServerCertificateValidationCallback, .ServerCertificateCustomValidationCallback,
      .RemoteCertificateValidationCallback]
    call: [SslStream]
    code: '=>\s*true\b|\{\s*return true;\s*\}|DangerousAcceptAny'
    hits: ['handler.ServerCertificateCustomValidationCallback = (message, cert, chain, errors) => true;']
    passes: ['handler.ServerCertificateCustomValidationCallback = (m, c, h, errors) => errors == SslPolicyErrors.None;']
  - id: csharp_tls_unverified
    cwe: 295
    severity: medium
    reason: *tls_reason
    fix: *tls_fix
    pattern: 'SslPolicyErrors \w+\)\s*(\{\s*return true;|=>\s*true\b)|X509CertificateValidationMode\.None'
    words: [SslPolicyErrors, X509CertificateValidationMode]
    hits: ['bool Accept(object s, X509Certificate c, X509Chain h, SslPolicyErrors errors) { return true; }']
    passes: ['bool Accept(object s, X509Certificate c, X509Chain h, SslPolicyErrors errors) { return errors == 0; }']
  - id: csharp_old_tls
    cwe: 327
    severity: medium
    reason: a TLS version older than 1.2
    fix: Leave the choice to the system, or ask for Tls12 or Tls13.
    read: [SecurityProtocolType.Ssl3, SecurityProtocolType.Tls, SecurityProtocolType.Tls11, SslProtocols.Ssl2,
      SslProtocols.Ssl3, SslProtocols.Tls, SslProtocols.Tls11]
    hits: ['ServicePointManager.SecurityProtocol = SecurityProtocolType.Ssl3;']
    passes: ['ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls12;']
  - id: csharp_clear_text_connection
    cwe: 319
    severity: low
    reason: a connection that may go without encryption
    fix: Leave this setting on.
    assign: [.EnableSsl, .RequireHttpsMetadata]
    value: *is_false
    unless: 'IsDevelopment|localhost'
    hits: ['var client = new SmtpClient(host) { EnableSsl = false };']
    passes: ['var client = new SmtpClient(host) { EnableSsl = true };']
  - id: csharp_jwt_unverified
    cwe: 347
    severity: medium
    reason: a JSON Web Token whose signature or lifetime is not checked
    fix: Leave RequireSignedTokens and ValidateLifetime on, and set IssuerSigningKey.
    assign: [.RequireSignedTokens, .ValidateLifetime, .RequireExpirationTime, .ValidateSignature]
    value: *is_false
    hits: ['var rules = new TokenValidationParameters { RequireSignedTokens = false };']
    passes: ['var rules = new TokenValidationParameters { RequireSignedTokens = true };']
  - id: csharp_hard_coded_credential
    cwe: 798
    severity: medium
    reason: &credential_reason a password or key written in the code
    fix: &credential_fix Read it from configuration or a secret store.
    assign: ['*password', '*passwd', '*secret', '*secretkey', '*secret_key', '*apikey', '*api_key', '*jwtkey',
      '*signingkey', '*encryptionkey', '*accesstoken', '*authtoken', '*apitoken']
    compare: ['*password', '*passwd', '*apikey']
    value:
      literal: true
      code: '^@?"'
      text: '^[^ ]{4,}$'
      not_text: '^[A-Z_]+$|^X-|^/|^[a-z_]+_token$|^\w+:\w+$|(?i:your|xxx|\*\*\*|[<{]|placeholder|redacted)'
    hits: ['const string AdminPassword = "<<12 a-z0-9>>";', 'if (password == "<<12 a-z0-9>>") Admit();']
    passes: ['var password = configuration["Db:Password"];', 'var password = "";']
  - id: csharp_hard_coded_credential
    cwe: 798
    severity: medium
    reason: *credential_reason
    fix: *credential_fix
    call: [SqlConnection, MySqlConnection, NpgsqlConnection, OracleConnection, .UseSqlServer, .UseNpgsql, .UseMySql]
    assign: ['*connectionstring']
    value: {text: '(?i)\b(password|pwd|accountkey)=[^;§{<*$ ]{3}', not_text: '(?i)(password|pwd|key)=(your|my)'}
    hits: ['var connection = new SqlConnection("Server=db;User Id=app;Password=<<12 a-z0-9>>");']
    passes: ['var connection = new SqlConnection($"Server=db;User Id=app;Password={password}");']
  - id: csharp_hard_coded_credential
    cwe: 798
    severity: medium
    reason: *credential_reason
    fix: *credential_fix
    call: [NetworkCredential, BasicAWSCredentials, StorageSharedKeyCredential]
    args:
      - {at: [1], literal: true, text: '^[^ ]{4}', not_text: '(?i)your|<'}
    hits: ['client.Credentials = new NetworkCredential("app", "<<12 a-z0-9>>");']
    passes: ['client.Credentials = new NetworkCredential("app", password);']
  - id: csharp_hard_coded_key
    cwe: 321
    severity: medium
    reason: a cryptographic key written in the code
    fix: *credential_fix
    call: [SymmetricSecurityKey, HMACSHA256, HMACSHA512, AesGcm]
    assign: [aes.Key, Aes.Create.Key, Aes.Key, AesManaged.Key, RijndaelManaged.Key, AesCryptoServiceProvider.Key]
    value: {literal: true, text: '^§?[^§]{6}', not_code: '^new byte\s*\[\s*\w+\s*\]$'}
    hits: ['var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes("<<32 a-z0-9>>"));']
    passes: ['var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes(configuration["Jwt:Key"]));']
  - id: csharp_timing_comparison
    cwe: 208
    severity: low
    reason: a signature compared in a time that depends on its content
    fix: Compare with CryptographicOperations.FixedTimeEquals.
    call: [.SequenceEqual]
    compare: ['*signature']
    within: 'HMACSHA'
    unless: FixedTimeEquals
    not_code: 'null|""'
    hits: ['var ok = HMACSHA256.HashData(key, body).SequenceEqual(given);']
    passes: ['var ok = CryptographicOperations.FixedTimeEquals(HMACSHA256.HashData(key, body), given);']
  - id: csharp_weak_password_policy
    cwe: 521
    severity: low
    reason: a password policy that allows fewer than eight characters
    fix: Set RequiredLength to 8 or more.
    assign: [.RequiredLength]
    value: {below: 8}
    hits: ['options.Password.RequiredLength = 4;']
    passes: ['options.Password.RequiredLength = 12;']
  # A function that returns a view or a redirect serves a form. An API that takes a bearer token needs no such check.
  - id: csharp_missing_antiforgery
    cwe: 352
    severity: low
    reason: a form's action without a check of the antiforgery token
    fix: Add [ValidateAntiForgeryToken], unless a global filter checks the token.
    call: [HttpPost, HttpPut, HttpDelete, HttpPatch]
    within: '\b(View|PartialView|Redirect\w*)\s*\(|\b(ActionResult|JsonResult|\w*ViewResult)>? '
    unless: '(?i:antiforgery)|FromBody'
    hits: ['[HttpPost] public IActionResult Save(Order order) { return View(order); }']
    passes: ['[HttpPost, ValidateAntiForgeryToken] public IActionResult Save(Order order) { return View(order); }']
  - id: csharp_mass_assignment
    cwe: 915
    severity: low
    reason: a model whose every property a request may set
    fix: List the properties that may change, or bind to a view model.
    call: [UpdateModel, TryUpdateModel, TryUpdateModelAsync]
    within: SaveChanges
    args:
      - {at: [1+], missing: true}
    hits: ['await TryUpdateModelAsync(user); db.SaveChanges();']
    passes: ['await TryUpdateModelAsync(user, "", u => u.Name); db.SaveChanges();']
  - id: csharp_antiforgery_off
    cwe: 352
    severity: medium
    reason: the check of the antiforgery token switched off
    fix: Keep the check wherever cookies identify the user.
    pattern: 'IgnoreAntiforgeryToken|DisableAntiforgery\('
    words: [IgnoreAntiforgeryToken, DisableAntiforgery]
    hits: ['app.MapPost("/pay", Pay).DisableAntiforgery();']
    passes: ['app.UseAntiforgery();']
  - id: csharp_cookie_flags
    cwe: 614
    severity: low
    reason: &cookie_reason a cookie without both Secure and HttpOnly
    fix: &cookie_fix Set Secure and HttpOnly to true.
    assign: [.HttpOnly, .Secure, .SecurePolicy, .CookieHttpOnly]
    value: {code: '^false$|CookieSecurePolicy\.None'}
    unless: '(?i)[cx]srf'
    hits: ['var options = new CookieOptions { HttpOnly = false };']
    passes: ['var options = new CookieOptions { HttpOnly = true, Secure = true };']
  - id: csharp_cookie_flags
    cwe: 614
    severity: low
    reason: *cookie_reason
    fix: *cookie_fix
    call: [Cookies.Append, HttpCookie]
    unless: 'Secure\s*=[\s\S]*HttpOnly\s*=|HttpOnly\s*=[\s\S]*Secure\s*=|(?i:[cx]srf)|,\s*\w*[oO]ptions(\(\))?\)'
    args:
      - {at: [0], code: '(?i)sess|auth|token|jwt'}
    hits: ['Response.Cookies.Append("session", id);']
    passes: ['Response.Cookies.Append("session", id, new CookieOptions { HttpOnly = true, Secure = true });']
  - id: csharp_open_cors
    cwe: 942
    severity: medium
    reason: a CORS policy that lets any site send credentials
    fix: Name the origins with WithOrigins.
    call: [.SetIsOriginAllowed, .AllowAnyOrigin]
    code: '(=>\s*true\s*|AllowAnyOrigin\()\)$'
    within: AllowCredentials
    hits: ['policy.SetIsOriginAllowed(origin => true).AllowCredentials();']
    passes: ['policy.WithOrigins("https://example.com").AllowCredentials();']
  - id: csharp_developer_error_page
    cwe: 489
    severity: medium
    reason: detailed error pages outside development
    fix: Show them only if the environment IsDevelopment.
    call: [.UseDeveloperExceptionPage, .UseDatabaseErrorPage]
    read: [IncludeErrorDetailPolicy.Always]
    unless: 'IsDevelopment|IsProduction|IsEnvironment|#if DEBUG'
    hits: ['app.UseDeveloperExceptionPage();']
    passes: ['if (env.IsDevelopment()) { app.UseDeveloperExceptionPage(); }']
  - id: csharp_stack_trace_exposed
    cwe: 209
    severity: medium
    reason: a stack trace sent to the client
    fix: Log the exception, and send a general message.
    call: [Response.Write, Response.WriteAsync, BadRequest, StatusCode, Content, Problem, Results.Problem]
    code: '\.StackTrace\b|\b(ex|exception)\.ToString\(\)|\{(ex|exception)\}|[(,+]\s*(ex|exception)\)$'
    unless: IsDevelopment
    hits: ['try { Save(); } catch (Exception ex) { Response.Write(ex.StackTrace); }']
    passes: ['try { Save(); } catch (Exception ex) { Log(ex); Response.Write("Something went wrong."); }']
  - id: csharp_directory_listing
    cwe: 548
    severity: low
    reason: directory listings served to clients
    fix: Serve the files with UseStaticFiles alone.
    call: [.UseDirectoryBrowser]
    unless: IsDevelopment
    hits: ['app.UseDirectoryBrowser();']
    passes: ['app.UseStaticFiles();']
  - id: csharp_wide_permissions
    cwe: 732
    severity: medium
    reason: a file or directory that every user may change
    fix: Grant the right only to the account that needs it.
    call: [FileSystemAccessRule, .SetUnixFileMode]
    code: '(?s)("Everyone"|WorldSid).*(FullControl|Modify|Write).*Allow|OtherWrite'
    hits: ['var rule = new FileSystemAccessRule("Everyone", FileSystemRights.FullControl, AccessControlType.Allow);']
    passes: ['var rule = new FileSystemAccessRule("Everyone", FileSystemRights.Read, AccessControlType.Allow);']
