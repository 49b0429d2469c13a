# Java: the standard library, servlets, Spring, JAX-RS, JDBC, JPA and Android.
languages: [java]
flow:
  - is: request
    names: ['*request.getParameter', '*request.getParameterValues', '*request.getParameterMap',
      '*request.getParameterNames', '*request.getHeader', '*request.getHeaders', '*request.getQueryString',
      '*request.getCookies', '*request.getPathInfo', '*request.getRequestURI', '*request.getRequestURL',
      '*request.getInputStream', '*request.getReader', '*request.getPart', '*request.getParts',
      req.getParameter, req.getParameterValues, req.getParameterMap, req.getHeader, req.getQueryString,
      req.getCookies, req.getPathInfo, req.getRequestURI, req.getInputStream, req.getReader, req.getPart,
      .getSubmittedFileName, .getOriginalFilename, FileItem.getName, Cookie.getValue, .getRequestParameterMap,
      '*exchange.getRequestURI', '*exchange.getRequestBody', '*exchange.getRequestHeaders',
      .getQueryParameters, .getPathParameters, .getQueryParams, .queryParams, .pathVariable, .pathParam, .formParam,
      ctx.queryParam, Context.queryParam, ServerRequest.queryParam, req.params, request.getParam, .getBodyAsString,
      accept.getInputStream, clientSocket.getInputStream]
  - is: handler
    names: ['@GetMapping', '@PostMapping', '@PutMapping', '@PatchMapping', '@DeleteMapping', '@RequestMapping']
  - is: request_parameter
    names: ['@RequestParam', '@PathVariable', '@RequestBody', '@RequestHeader', '@RequestPart', '@CookieValue',
      '@MatrixVariable', '@QueryParam', '@PathParam', '@FormParam', '@HeaderParam', '@CookieParam', '@MatrixParam',
      '@BeanParam', '@FormDataParam', '@QueryValue', '@RestQuery', '@RestPath', '@RestForm']
  - is: input
    names: [args, System.in, Console.readLine, console.readLine, .showInputDialog, JTextField.getText,
      EditText.getText, '*Socket.getInputStream', .getStringExtra, .getDataString, '*intent.getData',
      .getQueryParameter, ZipEntry.getName, JarEntry.getName, ArchiveEntry.getName, TarEntry.getName,
      ZipArchiveEntry.getName, TarArchiveEntry.getName, SevenZArchiveEntry.getName, getNextEntry.getName]
  - is: constant
    names: [.getContextPath, UUID.randomUUID, System.currentTimeMillis, System.nanoTime, System.lineSeparator,
      File.separator, File.separatorChar, File.pathSeparator, .getSimpleName, Files.createTempDirectory,
      Collections.nCopies]
  - is: sanitiser
    names: [Integer.valueOf, Long.valueOf, Double.valueOf, .parseBoolean, .parseFloat, .parseShort, UUID.fromString,
      LocalDate.parse, .nextInt, .nextLong, .nextDouble, .getInt, .getLong, .ordinal, .hashCode, .getSize, .digest,
      .isEmpty, .lastIndexOf, .getContentLength, .encodeToString, URLEncoder.encode, Uri.encode, UriUtils.encode,
      'Encode.for*', '*encodeFor*', .htmlEncode]
  - is: sanitiser
    for: [path]
    names: [File.getName, FilenameUtils.getName, .getFileName, .getContentType]
  - is: sanitiser
    for: [ldap]
    names: [.filterEncode, .nameEncode, .encodeValue]
  - is: sanitiser
    for: [size]
    names: [Math.min, Math.clamp, .length, .size]
  - is: check
    names: [.matches, .matcher, .containsKey, 'StringUtils.isAlpha*', StringUtils.isNumeric, '*Set.contains',
      '*List.contains', '*.of.contains', '*allow*.contains', '*valid*.contains', '*trusted*.contains', '*s.contains']
  - is: check
    for: [path, url, shell, code, header]
    text: '\w'
    names: [.equals, .equalsIgnoreCase]
  - is: check
    for: [path]
    text: '\.\.|^/$'
    names: [.contains, .indexOf]
  - is: carrier
    names: [StringBuilder, StringBuffer, String.valueOf, Objects.toString, Objects.requireNonNull, Optional.of,
      Optional.ofNullable, .orElse, Paths.get, Path.of, .resolve, .resolveSibling, FilenameUtils.concat, URL, URI,
      URI.create, Uri.parse, HttpUrl.parse, IOUtils.toString, IOUtils.toByteArray, StreamUtils.copyToString,
      StringUtils.trim, StringUtils.defaultString, .parseBase64Binary, Integer.parseInt, Integer.valueOf,
      Long.parseLong, JsonParser.parseString, .readTree, .readValue, .fromJson, .replace, .replaceAll,
      Arrays.asList, List.of, Collectors.joining]
  - is: mapper
    names: [stream.map]
  - is: formatter
    names: [String.format, MessageFormat.format, .formatted]
  - is: appender
    names: [.append, ArrayList.add, List.add]
rules:
  # Injection
  - id: java_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query built from a value that is not escaped
    fix: Write placeholders in the query and bind the values, as with PreparedStatement.setString.
    call: &sql_calls [.executeQuery, .executeUpdate, .executeLargeUpdate, .execute, .addBatch, .prepareStatement,
      .prepareCall, .createQuery, .createNativeQuery, .createSQLQuery, .createSelectionQuery, .createMutationQuery,
      .createUpdate, .newQuery, .query, .queryForObject, .queryForList, .queryForMap, .queryForRowSet,
      .queryForStream, .queryForInt, '*template.update', '*jdbc.update', '*runner.update', .batchUpdate, .sql,
      .preparedQuery, .rawQuery, .execSQL, .compileStatement, .findWithQuery, SimpleSQLiteQuery]
    context: sql
    blocks_from: input
    args:
      - at: [0]
        from: variable
        built: true
        text: &sql_value "(?is)\\b(select|insert|update|delete|from|where|call|exec|merge|user)\\b.*\
          (([=<>]|\\blike|\\bbetween)\\s*['\"]?%?§|[(,]\\s*'§|\\b(by|password)\\s+'§)"
    hits:
      - 'stmt.executeQuery("SELECT * FROM users WHERE name = ''" + request.getParameter("name") + "''");'
      - |
        StringBuilder hql = new StringBuilder("from User where id = ");
        hql.append(id);
        em.createQuery(hql.toString());
      - 'jdbc.queryForList(String.format("SELECT * FROM t WHERE a LIKE ''%%%s%%''", term));'
    passes:
      - 'conn.prepareStatement("SELECT * FROM " + table + " WHERE id IN (" + marks + ") AND a = ?");'
      - 'void f(int id) { stmt.executeQuery("SELECT * FROM users WHERE id = " + id); }'
      - 'jdbc.queryForList("SELECT * FROM t WHERE a LIKE ?", "%" + request.getParameter("a") + "%");'
  - id: java_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query whose text comes from the request
    fix: Bind values as parameters, and pick table and column names from a fixed list.
    call: *sql_calls
    context: sql
    args:
      - at: [0]
        from: request
        text: '(?is)\b(select|insert|update|delete|drop)\b.*\b(by|from|table|into|where|limit|in|values)[\s(]+§'
        not_text: '\?|[= (]:\w'
    unless: '\.(equals\w*|contains)\(|switch\s*\('
    hits: ['stmt.executeQuery("SELECT * FROM t ORDER BY " + request.getParameter("sort"));']
    passes:
      - |
        String sort = request.getParameter("sort");
        if (!ALLOWED_COLUMNS.contains(sort)) return;
        stmt.executeQuery("SELECT * FROM t ORDER BY " + sort);
  - id: java_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query whose text comes from the request
    fix: Keep the query in the code and bind the request's values as parameters.
    call: [.executeQuery, .executeUpdate, Statement.execute, .prepareStatement, .createNativeQuery, .queryForList]
    context: sql
    args: [{at: [0], from: request, text: '^§$'}]
    hits: ['stmt.executeQuery(request.getParameter("q"));']
    passes: ['stmt.executeQuery(queries.get(request.getParameter("q")));']
  - id: java_android_sql_selection
    cwe: 89
    severity: medium
    reason: a selection clause built from a value that is not escaped
    fix: Write ? in the selection and pass the value in selectionArgs.
    call: [SQLiteDatabase.query, SQLiteDatabase.delete, SQLiteDatabase.update, db.query, db.delete, db.update,
      '*resolver.query', '*resolver.delete', .appendWhere]
    context: sql
    args: [{from: variable, built: true, text: '(?i)^[\w.]+\s*(=|like)\s*''%?§'}]
    hits: ['db.delete("notes", "title = ''" + title + "''", null);']
    passes: ['db.delete("notes", "title = ?", new String[] {title});']
  - id: java_nosql_injection
    cwe: 943
    severity: high
    reason: a database filter built as text from a value that is not escaped
    fix: Build the filter with Filters.eq or Criteria.where, or bind the value as a parameter.
    call: [Document.parse, BasicDBObject.parse, BsonDocument.parse, BasicQuery, Filters.where, '*session.run', tx.run]
    context: sql
    args: [{at: [0], from: variable, built: true, text: '[:=]\s*\\?[''"]§'}]
    hits: ['users.find(Document.parse("{name: ''" + name + "''}"));']
    passes: ['users.find(Document.parse("{active: true}"));']
  - id: java_nosql_injection
    cwe: 943
    severity: high
    reason: a database filter built as text from a value that is not escaped
    fix: Replace $where with query operators such as Filters.eq.
    call: [BasicDBObject, Document, BasicDBObject.put, BasicDBObject.append, Document.put, Document.append]
    context: sql
    args: [{at: [0], text: '^\$where$'}, {at: [1], from: variable}]
    hits: ['users.find(new BasicDBObject("$where", "this.name == ''" + name + "''"));']
    passes: ['users.find(new BasicDBObject("name", name));']
  - id: java_command_injection
    cwe: 78
    severity: high
    reason: a command line built from a value that is not checked
    fix: Use ProcessBuilder with a fixed program and each argument as a string of its own.
    call: [getRuntime.exec, Runtime.exec, runtime.exec, CommandLine.parse, ChannelExec.setCommand]
    context: shell
    blocks_from: input
    args:
      - {at: [0], from: variable, list: false, not_code: '^args$|\.toArray\(', not_defined: '^[^=]*\[\]|\.toArray\('}
    hits:
      - 'Runtime.getRuntime().exec("ping " + host);'
      - 'void run(String command) { Runtime rt = Runtime.getRuntime(); rt.exec(command); }'
    passes: ['Runtime.getRuntime().exec("uptime");', 'Runtime.getRuntime().exec(new String[] {"ping", host});']
  - id: java_shell_injection
    cwe: 78
    severity: high
    reason: a shell script built from a value that is not quoted
    fix: Start the program itself, without sh -c or cmd /c, and pass each argument separately.
    call: [ProcessBuilder, .command, ProcessExecutor]
    context: shell
    blocks_from: input
    args:
      - {at: [0], text: &shell '(?i)(^|[/\\])((ba|z|da|k)?sh|su|cmd|powershell|pwsh)(\.exe)?$'}
      - {at: [1], text: '(?i)^[-/](l?c|command)$'}
      - {at: [2], from: variable}
    hits: ['new ProcessBuilder("/bin/sh", "-c", "ls " + dir).start();']
    passes: ['new ProcessBuilder("sh", "-c", "ls \"$1\"", "sh", dir);', 'new ProcessBuilder("wc", "-c", file);']
  - id: java_shell_injection
    cwe: 78
    severity: high
    reason: a shell script built from a value that is not quoted
    fix: Start the program itself, without cmd /c, and pass each argument separately.
    call: [ProcessBuilder, .command]
    context: shell
    blocks_from: input
    # Windows joins the arguments again before cmd reads them.
    args: [{at: [0], text: '(?i)^cmd(\.exe)?$'}, {at: [3+], from: parameter}]
    hits: ['void f(String dir) { new ProcessBuilder("cmd.exe", "/c", "dir", dir).start(); }']
    passes: ['new ProcessBuilder("cmd.exe", "/c", "dir", "/b").start();']
  - id: java_shell_injection
    cwe: 78
    severity: high
    reason: a shell script built from a value that is not quoted
    fix: Start the program itself, without sh -c or cmd /c, and pass each argument separately.
    call: [ProcessBuilder, .command, getRuntime.exec, Runtime.exec, runtime.exec]
    context: shell
    blocks_from: input
    args:
      - at: [0]
        from: variable
        text: '(?i)\b((ba|z|da|k)?sh|su|cmd|powershell|pwsh)(\.exe)? ?[-/](l?c|command).*§'
        not_text: '\$[1@]'
    hits: ['String[] cmd = {"bash", "-c", "cat " + file}; Runtime.getRuntime().exec(cmd);']
    passes: ['String[] cmd = {"wc", "-c", file}; Runtime.getRuntime().exec(cmd);']
  - id: java_shell_injection
    cwe: 78
    severity: medium
    reason: a value that is not quoted written to a running shell
    fix: Start the program itself and pass each argument separately.
    call: [DataOutputStream.writeBytes, DataOutputStream.write]
    context: shell
    args: [{at: [0], from: parameter}]
    within: '(exec|ProcessBuilder)\([^;,]*"(/bin/)?(su|sh|bash)"\)'
    hits:
      - |
        void run(String line) {
          Process shell = Runtime.getRuntime().exec("sh");
          new DataOutputStream(shell.getOutputStream()).writeBytes(line + "\n");
        }
    passes: ['new DataOutputStream(Runtime.getRuntime().exec("sh").getOutputStream()).writeBytes("id\n");']
  - id: java_program_from_input
    cwe: 78
    severity: high
    reason: a program whose name comes from outside
    fix: Pick the program from a fixed list, and pass outside values only as its arguments.
    call: [ProcessBuilder, ProcessBuilder.command]
    context: shell
    args: [{at: [0], from: input, list: false, text: '^§', not_code: '^args$|asList|List\.of', not_defined: 'List'}]
    hits: ['new ProcessBuilder(request.getParameter("cmd").split(" ")).start();']
    passes: ['new ProcessBuilder("ping", request.getParameter("host")).start();']
  - id: java_program_from_input
    cwe: 78
    severity: medium
    reason: a command whose program and arguments the caller chooses
    fix: Fix the program in the code, and pass the caller's values only as its arguments.
    call: [getRuntime.exec, Runtime.exec, runtime.exec]
    context: shell
    args: [{at: [0], from: parameter, list: false, defined: '^[^=]*(\[\]|\.\.\.)[^=]*$'}]
    hits: ['void run(String[] argv) { Runtime.getRuntime().exec(argv); }']
    passes: ['void run(String file) { String[] argv = {"ls", file}; Runtime.getRuntime().exec(argv); }']
  - id: java_script_injection
    cwe: 94
    severity: high
    reason: a script made from a value that is not checked
    fix: Keep the script constant and hand values to it through bindings.
    call: ['*engine.eval', .getEngineByName.eval, Compilable.compile, GroovyShell.evaluate, GroovyShell.parse,
      GroovyClassLoader.parseClass, Eval.me, Interpreter.eval, PythonInterpreter.exec, PythonInterpreter.eval,
      JShell.eval, ScriptEvaluator.cook, ExpressionEvaluator.cook]
    context: code
    blocks_from: input
    args: [{at: [0], from: parameter, not_code: 'Reader|File', not_defined: 'Reader\(|^(final )?(File|Reader)\b'}]
    hits: ['Object calc(String formula) { return engine.eval(formula); }']
    passes: ['Object calc(int x) { engine.put("x", x); return engine.eval("x * 2"); }']
  - id: java_script_injection
    cwe: 94
    severity: high
    reason: a script made from a value that is not checked
    fix: Keep the script constant and hand values to it through bindings.
    call: [.evaluateString, Context.eval]
    context: code
    blocks_from: input
    args: [{at: [1], from: parameter}]
    hits: ['cx.evaluateString(scope, request.getParameter("code"), "page", 1, null);']
    passes: ['cx.evaluateString(scope, "1 + 1", request.getParameter("name"), 1, null);']
  - id: java_expression_injection
    cwe: 917
    severity: high
    reason: an expression made from a value that is not checked
    fix: Keep the expression constant and pass values as variables; in Spring use SimpleEvaluationContext.
    call: [SpelExpressionParser.parseExpression, ExpressionParser.parseExpression, .parseRaw, Ognl.getValue,
      Ognl.setValue, Ognl.parseExpression, MVEL.eval, MVEL.evalToString, MVEL.compileExpression, ELProcessor.eval,
      '*jexl*.createExpression', '*jexl*.createScript', .buildConstraintViolationWithTemplate]
    context: code
    blocks_from: input
    args: [{at: [0], from: parameter}]
    unless: 'SimpleEvaluationContext|JexlSandbox'
    hits: ['Object f(String text) { return new SpelExpressionParser().parseExpression(text).getValue(); }']
    passes: ['Object f(User u) { return new SpelExpressionParser().parseExpression("name").getValue(u); }']
  - id: java_expression_injection
    cwe: 917
    severity: high
    reason: an expression made from a value that is not checked
    fix: Keep the expression constant and pass values as variables.
    call: [.createValueExpression, .createMethodExpression, .evaluateExpressionGet]
    context: code
    blocks_from: input
    args: [{at: [1], from: parameter}]
    hits: ['factory.createValueExpression(el, "${" + request.getParameter("e") + "}", String.class);']
    passes: ['factory.createValueExpression(el, "${user.name}", String.class);']
  - id: java_template_injection
    cwe: 1336
    severity: high
    reason: a template whose text comes from outside
    fix: Load a fixed template and pass outside values in its model.
    call: [.compileInline, .getLiteralTemplate, .createTemplate, '*jinjava.render', '*templateEngine.process']
    context: code
    args: [{at: [0], from: input}]
    hits: ['handlebars.compileInline("Hello " + request.getParameter("name"));']
    passes: ['jinjava.render("Hello {{ name }}", Map.of("name", request.getParameter("name")));']
  - id: java_template_injection
    cwe: 1336
    severity: high
    reason: a template whose text comes from outside
    fix: Load a fixed template and pass outside values in its model.
    call: [Velocity.evaluate, VelocityEngine.evaluate, velocityEngine.evaluate]
    context: code
    args: [{at: [3], from: input}]
    hits: ['Velocity.evaluate(model, out, "page", request.getParameter("t"));']
    passes: ['Velocity.evaluate(model, out, request.getParameter("t"), "Hello $name");']
  - id: java_template_injection
    cwe: 1336
    severity: high
    reason: a template whose text comes from outside
    fix: Load a fixed template and pass outside values in its model.
    call: [Template, .putTemplate]
    context: code
    args: [{at: [1], from: input}]
    within: '\.process\w*\(|TemplateLoader|Configuration'
    hits: ['new Template("t", new StringReader(request.getParameter("t")), cfg).process(model, out);']
    passes: ['new Template("t", new StringReader("Hi ${name}"), cfg).process(request.getParameterMap(), out);']
  - id: java_jndi_injection
    cwe: 74
    severity: high
    reason: a JNDI lookup of a name that comes from outside
    fix: Look up only fixed names, or pick the name from a list.
    call: ['*Context.lookup', '*ctx.lookup', .doLookup, JndiTemplate.lookup, Naming.lookup, JMXServiceURL]
    context: code
    args: [{at: [0], from: input, text: '^((ldaps?|rmi)://)?§'}]
    hits: ['new InitialContext().lookup(request.getParameter("name"));']
    passes: ['new InitialContext().lookup("java:comp/env/" + request.getParameter("name"));']
  - id: java_unsafe_reflection
    cwe: 470
    severity: high
    reason: a class, method or library whose name comes from outside
    fix: Map the allowed names to classes or methods in the code.
    call: [Class.forName, .loadClass, .getMethod, .getDeclaredMethod, System.load, System.loadLibrary]
    context: code
    args: [{at: [0], from: input, text: '^§$'}]
    hits: ['Class.forName(request.getParameter("type")).newInstance();']
    passes: ['Class.forName(types.get(request.getParameter("type")));']
  - id: java_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Write {0} in the filter and pass the value in filterArgs, or use LdapEncoder.filterEncode.
    call: [.search, .searchForObject, .searchForEntry, '*ldapTemplate.authenticate', SearchRequest, HardcodedFilter]
    context: ldap
    args: [{from: variable, built: true, text: '\(\w+[~<>]?=[^()]*§|^(uid|cn|sn|mail|sAMAccountName)=\*?§\*?$'}]
    hits: ['ctx.search(base, "(&(objectClass=person)(uid=" + user + "))", controls);']
    passes: ['ctx.search(base, "(uid={0})", new Object[] {user}, controls);']
  - id: java_xpath_injection
    cwe: 643
    severity: high
    reason: an XPath expression built from a value that is not escaped
    fix: Write $variables in the expression and supply them with setXPathVariableResolver.
    call: ['*xpath.evaluate', '*xpath.compile', '*xpath.evaluateExpression', .selectNodes, .selectSingleNode,
      .createXPath, XQConnection.prepareExpression, XQExpression.executeQuery]
    context: xml
    args: [{at: [0], from: variable, built: true, text: '(\[|where )[^\]]*[=,]\s*\\?[''"]?§'}]
    hits: ['xpath.evaluate("//user[@name=''" + name + "'']", doc);']
    passes: ['xpath.evaluate("//user[@name=$name]", doc);']
  - id: java_xslt_injection
    cwe: 91
    severity: high
    reason: a stylesheet that comes from the request
    fix: Use only stylesheets that ship with the program, and turn on FEATURE_SECURE_PROCESSING.
    call: [.newTransformer, .newTemplates]
    context: code
    args: [{at: [0], from: request}]
    unless: 'FEATURE_SECURE_PROCESSING'
    hits: ['factory.newTransformer(new StreamSource(request.getInputStream()));']
    passes: ['factory.newTransformer(style).transform(new StreamSource(request.getInputStream()), out);']
  - id: java_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression that comes from the request
    fix: Wrap the value in Pattern.quote.
    call: [Pattern.compile, Pattern.matches, String.matches, String.replaceAll, String.replaceFirst]
    context: regex
    args: [{at: [0], from: request}]
    hits: ['Pattern.compile("^" + request.getParameter("q"));']
    passes: ['Pattern.compile("^" + Pattern.quote(request.getParameter("q")));']
  - id: java_catastrophic_regex
    cwe: 1333
    severity: low
    reason: a regular expression with a repeat directly inside a repeat
    fix: Remove one of the repeats, or make the inner one possessive with ++.
    call: [Pattern.compile, .matches]
    args: [{at: [0], literal: true, text: '\((\?:)?(\[[^\]]+\]|\\\\[wdsS]|[\w.])[+*](\\\\s[*?]| \?)?\)[+*]([^+]|$)'}]
    hits: ['Pattern.compile("^([a-z]+)*$");']
    passes: ['Pattern.compile("^([a-z]+,)*$");']
  - id: java_format_injection
    cwe: 134
    severity: medium
    reason: a format string that comes from outside
    fix: Keep the format constant and pass the value as an argument.
    call: [String.format, .printf, out.format]
    args: [{at: [0], from: input, not_code: '(?i)locale'}]
    hits: ['System.out.printf("Hello " + request.getParameter("name"), card);']
    passes: ['System.out.printf("Hello %s", request.getParameter("name"));']
  - id: java_log_injection
    cwe: 117
    severity: low
    reason: request data that is logged with its line breaks
    fix: Replace \r and \n in the value before logging it.
    call: ['*log.info', '*log.warn', '*log.error', '*log.debug', '*logger.info', '*logger.warn', '*logger.error',
      '*logger.debug', '*logger.warning', '*logger.severe', '*logger.log']
    context: log
    args: [{from: request}]
    hits: ['logger.info("Login by " + request.getParameter("user"));']
    passes: ['logger.info("Login by " + request.getParameter("user").replaceAll("[\r\n]", "_"));']
  - id: java_header_injection
    cwe: 113
    severity: low
    reason: a response header or cookie that holds unchecked request data
    fix: Encode the value with URLEncoder.encode, or allow only known characters.
    call: ['*response.setHeader', '*response.addHeader', resp.setHeader, resp.addHeader, Cookie]
    context: header
    args: [{at: [0, 1], from: request}]
    hits: ['response.setHeader("X-Lang", request.getParameter("lang"));']
    passes: ['response.setHeader("X-Lang", URLEncoder.encode(request.getParameter("lang"), "UTF-8"));']

  # Pages
  - id: java_xss
    cwe: 79
    severity: high
    reason: request data written into a page without escaping
    fix: Escape the value with Encode.forHtml or HtmlUtils.htmlEscape, or use a template that escapes.
    call: &page_writers ['*writer.print', '*writer.println', '*writer.printf', '*writer.write', '*writer.append',
      '*writer.format', '*OutputStream.print', '*OutputStream.println', '*OutputStream.write', out.print,
      out.println, out.write]
    except: &console [System.out.print, System.out.println, System.out.write, FileWriter.write, FileOutputStream.write]
    context: html
    args: [{from: request, text: &markup '(?s)<[a-zA-Z].*§|§.*</[a-zA-Z]'}]
    within: 'getWriter\(|JspWriter|getResponseBody\(|text/html'
    unless: &not_a_page 'text/(plain|csv|xml)|application/|APPLICATION_|TEXT_PLAIN|image/|Content-Disposition'
    hits:
      - |
        PrintWriter out = response.getWriter();
        out.println("<h1>Hello " + request.getParameter("name") + "</h1>");
    passes: ['response.getWriter().println("<p>" + Encode.forHtml(request.getParameter("name")) + "</p>");']
  - id: java_xss
    cwe: 79
    severity: medium
    reason: request data written into a response without escaping
    fix: Escape the value with Encode.forHtml, or set a content type that is not HTML.
    call: *page_writers
    except: *console
    context: html
    args: [{from: request, not_text: *markup}]
    within: 'getWriter\(|JspWriter|text/html'
    unless: *not_a_page
    hits: ['response.getWriter().write(request.getParameter("name"));']
    passes: ['response.setContentType("text/plain"); response.getWriter().write(request.getParameter("name"));']
  - id: java_xss_response_body
    cwe: 79
    severity: high
    reason: request data returned in HTML without escaping
    fix: Escape the value with HtmlUtils.htmlEscape, or render a template that escapes.
    returns: true
    context: html
    value: {from: request, text: *markup}
    within: &endpoint '@\w+Mapping|@(GET|POST|Path|Get|Post)\b'
    unless: *not_a_page
    hits: ['@GetMapping("/hi") String hi(@RequestParam String name) { return "<b>" + name + "</b>"; }']
    passes: ['@GetMapping("/hi") String hi(String name) { return "<b>" + HtmlUtils.htmlEscape(name) + "</b>"; }']
  - id: java_xss_response_body
    cwe: 79
    severity: high
    reason: request data returned in HTML without escaping
    fix: Escape the value with HtmlUtils.htmlEscape, or render a template that escapes.
    call: [ResponseEntity.ok, ResponseEntity, .body, Response.ok, .entity, ctx.html]
    context: html
    args: [{at: [0], from: request, text: *markup}]
    unless: *not_a_page
    hits: ['Response hi(@QueryParam("n") String n) { return Response.ok("<b>" + n + "</b>").build(); }']
    passes: ['Response hi(@QueryParam("n") int n) { return Response.ok("<b>" + n + "</b>").build(); }']
  - id: java_xss_response_body
    cwe: 79
    severity: low
    reason: request data returned in a text that a browser may read as HTML
    fix: Escape the value with HtmlUtils.htmlEscape, or set produces to text/plain.
    returns: true
    context: html
    value: {from: request, built: true, text: ' §', not_text: '<[a-zA-Z/]'}
    within: '@(Get|Request)Mapping|TEXT_HTML|text/html'
    unless: *not_a_page
    hits: ['@GetMapping("/hi") String hi(@RequestParam String name) { return "Hello " + name; }']
    passes: ['@GetMapping(produces = "text/plain") String hi(@RequestParam String name) { return "Hello " + name; }']
  - id: java_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that comes from the request
    fix: Redirect only to addresses on a fixed list, or to a path under a fixed prefix.
    call: [.sendRedirect, RedirectView, RedirectView.setUrl, .seeOther, .temporaryRedirect, .redirect,
      '*headers.setLocation']
    context: url
    args:
      - &whole_address
        at: [0]
        from: request
        # A hole that others follow is most often a base address from the configuration.
        text: '^(https?://)?§[^§]*$|^https?://§'
        not_code: '^([\w. ]+\()?[\w.]+(\(\))?\s*\+\s*\w|[bB]uilder|getRequestUR[IL]|(?i)referer'
        not_defined: '=\s*([\w. ]+\()?[\w.]+(\(\))?\s*\+\s*\w|[bB]uilder'
    unless: &host_checked 'getHost\(|\.host\(\)|isAbsolute\(|isSiteLocalAddress|\w(Url|URL|Uri|URI)\s*\+\s*\w'
    hits: ['response.sendRedirect(request.getParameter("next"));']
    passes:
      - 'response.sendRedirect(request.getContextPath() + "/items?id=" + request.getParameter("id"));'
      - 'response.sendRedirect(HOME + request.getParameter("id"));'
  - id: java_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that comes from the request
    fix: Redirect only to addresses on a fixed list, or to a path under a fixed prefix.
    returns: true
    call: [ModelAndView, .setViewName]
    context: url
    args: [{from: request, text: '^redirect:\s*§[^§]*$'}]
    unless: *host_checked
    hits: ['String go(@RequestParam String url) { return "redirect:" + url; }']
    passes: ['String go(@RequestParam String id) { return "redirect:/items/" + id; }']
  - id: java_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that comes from the request
    fix: Redirect only to addresses on a fixed list, or to a path under a fixed prefix.
    call: [.setHeader, .addHeader, .header, '*headers.add', '*headers.set']
    context: url
    args: [{at: [0], code: '(?i)^("|\w+\.)location"?$'}, {at: [1], from: request, text: '^§$', not_code: '\+'}]
    unless: *host_checked
    hits: ['response.setHeader("Location", request.getParameter("next"));']
    passes: ['response.setHeader("Location", "/items/" + request.getParameter("id"));']
  - id: java_forward_injection
    cwe: 552
    severity: medium
    reason: a forward to a resource that the request names
    fix: Map the allowed names to pages in the code.
    call: [.getRequestDispatcher, ModelAndView]
    context: path
    args: [{at: [0], from: request, not_text: '^redirect:|\?'}]
    hits: ['request.getRequestDispatcher(request.getParameter("page")).forward(request, response);']
    passes: ['request.getRequestDispatcher("/item.jsp?id=" + request.getParameter("id")).forward(request, response);']
  - id: java_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Compare the address's scheme and host with a fixed list before connecting.
    call: [.getForObject, .getForEntity, .postForObject, .postForEntity, '*template.exchange', WebClient.create,
      HttpRequest.newBuilder, .uri, Builder.url, HttpGet, HttpPost, HttpPut, HttpDelete, HttpHead, GetMethod,
      Jsoup.connect, Request.Get, Unirest.get, Unirest.post, '*client.target', FileUtils.copyURLToFile, Socket,
      DriverManager.getConnection]
    context: url
    args: [*whole_address]
    unless: *host_checked
    hits: ['String get(@RequestParam String url) { return rest.getForObject(url, String.class); }']
    passes: ['String get(@RequestParam String id) { return rest.getForObject(api + "/items/" + id, String.class); }']
  - id: java_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Compare the address's scheme and host with a fixed list before connecting.
    call: [.openConnection, .openStream, URL.getContent]
    context: url
    args: [{<<: *whole_address, at: [receiver]}]
    unless: *host_checked
    hits: ['URL url = new URL(request.getParameter("url")); url.openConnection();']
    passes: ['URL url = new URL("https://example.com/find?q=" + request.getParameter("q")); url.openConnection();']
  - id: java_unchecked_url
    cwe: 918
    severity: low
    reason: an address opened with no check, although URL also reads local files and internal hosts
    fix: Compare the address's scheme and host with a fixed list before connecting.
    call: [URL]
    context: url
    args: [{at: [0], from: variable, code: '^\w+$', not_defined: '='}, {at: [1], missing: true}]
    within: '\.open(Connection|Stream)\('
    unless: 'get(Host|Protocol|Scheme)\('
    hits: ['InputStream open(String address) { return new URL(address).openStream(); }']
    passes: ['InputStream open(String id) { return new URL("https://example.com/" + id).openStream(); }']
  - id: java_error_details_sent
    cwe: 209
    severity: medium
    reason: a stack trace sent to the client
    fix: Log the exception and send a general message.
    call: [.printStackTrace]
    args: [{at: [0], code: &to_client '(?i)res(p|ponse)?\.get(Writer|OutputStream)\('}]
    hits: ['e.printStackTrace(response.getWriter());']
    passes: ['e.printStackTrace(); response.getWriter().print("Failed");']
  - id: java_error_details_sent
    cwe: 209
    severity: medium
    reason: a stack trace sent to the client
    fix: Log the exception and send a general message.
    call: [.printStackTrace]
    args: [{at: [0], defined: *to_client}]
    hits: ['PrintWriter out = response.getWriter(); e.printStackTrace(out);']
    passes: ['PrintWriter out = new PrintWriter(logFile); e.printStackTrace(out);']
  - id: java_error_details_sent
    cwe: 209
    severity: low
    reason: an exception's details sent to the client
    fix: Log the exception and send a general message.
    call: [.sendError, getWriter.print, getWriter.println, getWriter.write, .body, .entity]
    args: [{code: '[gG]etStackTrace|\b(e|ex|exception)\.(toString|getMessage)\('}]
    within: 'catch\s*\((final )?(Exception|Throwable|SQLException|IOException)\b|[gG]etStackTrace'
    hits: ['try { save(); } catch (SQLException e) { response.sendError(500, e.getMessage()); }']
    passes: ['try { save(); } catch (SQLException e) { response.sendError(500, "Failed"); }']

  # Files
  - id: java_path_traversal
    cwe: 22
    severity: high
    reason: a file whose path comes from the request
    fix: Resolve the name against the base folder, normalize it, and check that it still starts with that folder.
    call: [FileInputStream, FileOutputStream, FileReader, FileWriter, RandomAccessFile, FileSystemResource,
      PathResource, ClassPathResource, UrlResource, Files.readAllBytes, Files.readString, Files.readAllLines,
      Files.lines, Files.write, Files.writeString, Files.newInputStream, Files.newOutputStream,
      Files.newBufferedReader, Files.newBufferedWriter, Files.delete, Files.deleteIfExists, Files.list,
      Files.createFile, FileUtils.readFileToString, FileUtils.readFileToByteArray, FileUtils.writeStringToFile,
      FileUtils.writeByteArrayToFile, FileUtils.deleteDirectory, FileUtils.forceDelete, FileChannel.open,
      .getResourceAsStream, .sendFile, Part.write, '*file.transferTo']
    context: path
    args: [{at: [0], from: request}]
    unless: &path_checked "(?s)(Canonical|normalize|toRealPath).*(startsWith|equals)\\(|\"\\.\\.\"|lastIndexOf\\(|\
      (valid|Valid|isSafe)\\w*(Path|File|Name)"
    hits:
      - 'new FileInputStream(new File(base, request.getParameter("name")));'
      - 'void up(@RequestParam MultipartFile file) { file.transferTo(dir.resolve(file.getOriginalFilename())); }'
    passes:
      - |
        Path path = base.resolve(request.getParameter("name")).normalize();
        if (!path.startsWith(base)) return;
        Files.readAllBytes(path);
      - 'new FileInputStream(new File(base, FilenameUtils.getName(request.getParameter("name"))));'
  - id: java_path_traversal
    cwe: 22
    severity: high
    reason: a file whose path comes from the request
    fix: Resolve the name against the base folder, normalize it, and check that it still starts with that folder.
    call: [Files.copy, Files.move, FileUtils.copyFile, FileUtils.copyInputStreamToFile]
    context: path
    args: [{at: [0, 1], from: request, not_code: 'Stream\b', not_defined: 'Stream\b'}]
    unless: *path_checked
    hits: ['Files.copy(part.getInputStream(), Paths.get(dir, part.getSubmittedFileName()));']
    passes: ['Files.copy(request.getInputStream(), dir.resolve(UUID.randomUUID() + ".bin"));']
  - id: java_path_traversal
    cwe: 22
    severity: medium
    reason: a path made from request data
    fix: Resolve the name against the base folder, normalize it, and check that it still starts with that folder.
    call: [File, Paths.get, Path.of, Path.resolve]
    context: path
    args: [{from: request}]
    unless: "(?s)startsWith\\(|\"\\.\\.\"|lastIndexOf\\(|[vV]alid|isSafe|\\.get(File)?Name\\(|Files\\.(read|write|\
      copy)|new File(In|Out|Read|Writ)"
    hits: ['new File(base, request.getParameter("name")).delete();']
    passes: ['String name = new File(request.getParameter("name")).getName();']
  - id: java_zip_slip
    cwe: 22
    severity: medium
    reason: a path made from the name of an archive's entry
    fix: Normalize the entry's path and check that it starts with the target folder before writing.
    call: [File, .resolve, Paths.get, Path.of, FileOutputStream]
    context: path
    args: [{from: input, not_code: '^args\b'}]
    within: '(?s)(Zip|Jar|Tar|Archive)Entry.*(mkdir|OutputStream|Files\.|[cC]opy|return )|getNextEntry'
    unless: "(?s)(Canonical|normalize|toRealPath|toPath).*startsWith\\(|\"\\.\\.|(check|valid|verify|\
      ensure)\\w*(Path|Entry|File|Name|Dir)|putNextEntry"
    hits:
      - 'ZipEntry entry = zip.getNextEntry(); Files.copy(zip, dir.resolve(entry.getName()));'
    passes:
      - |
        ZipEntry entry = zip.getNextEntry();
        Path path = dir.resolve(entry.getName()).normalize();
        if (!path.startsWith(dir)) throw new IOException();
  - id: java_partial_path_check
    cwe: 23
    severity: low
    reason: a folder check that a sibling with a longer name also passes
    fix: Compare with Path.startsWith, or end the base path with File.separator.
    call: [getCanonicalPath.startsWith]
    args: [{at: [0], code: '^[\w.()]+\.getCanonicalPath\(\)$'}]
    not_code: 'separator|"/"'
    hits: ['boolean ok = file.getCanonicalPath().startsWith(dir.getCanonicalPath());']
    passes: ['boolean ok = file.getCanonicalPath().startsWith(dir.getCanonicalPath() + File.separator);']
  - id: java_insecure_temp_file
    cwe: 377
    severity: low
    reason: a temporary file that other users can read or replace
    fix: Use Files.createTempFile or Files.createTempDirectory from java.nio.file.
    call: [File.createTempFile]
    within: '(?s)\.delete\(\).*\.mkdirs?\('
    hits: ['File dir = File.createTempFile("work", ""); dir.delete(); dir.mkdir();']
    passes: ['Path dir = Files.createTempDirectory("work");']
  - id: java_insecure_temp_file
    cwe: 377
    severity: low
    reason: a file with a fixed name in the shared temporary folder
    fix: Use Files.createTempFile or Files.createTempDirectory from java.nio.file.
    call: [FileOutputStream, FileWriter]
    args: [{at: [0], literal: true, text: '^(/var)?/tmp/'}]
    hits: ['new FileWriter("/tmp/report.txt");']
    passes: ['new FileWriter("tmp/report.txt");']
  - id: java_readable_temp_file
    cwe: 378
    severity: low
    reason: a temporary file that every user of the machine may read
    fix: Use Files.createTempFile from java.nio.file, which gives access to the owner alone.
    call: [File.createTempFile]
    args: [{at: [2], missing: true}]
    unless: 'setReadable|setPosixFilePermissions|\.mkdirs?\('
    hits: ['File report = File.createTempFile("report", ".csv");']
    passes: ['Path report = Files.createTempFile("report", ".csv");', 'File.createTempFile("a", ".csv", privateDir);']
  - id: java_thread_stop
    cwe: 676
    severity: low
    reason: a thread stopped by force, which frees its locks while shared objects are half changed
    fix: Interrupt the thread, or set a volatile flag that it checks.
    call: [Thread.stop, '*thread.stop']
    args: [{at: [0], missing: true}]
    hits: ['Thread worker = new Thread(job); worker.stop();']
    passes: ['Thread worker = new Thread(job); worker.interrupt();', 'timer.stop();']
  - id: java_wide_permissions
    cwe: 732
    severity: medium
    reason: a file that every user may change
    fix: Give write access to the owner only.
    call: [PosixFilePermissions.fromString, .setWritable, getRuntime.exec]
    code: '"[-rwx]{7}w[-x]"|setWritable\(\s*true\s*,\s*false|chmod (-R )?0?(777|666)'
    hits: ['PosixFilePermissions.fromString("rwxrwxrwx");', 'file.setWritable(true, false);']
    passes: ['PosixFilePermissions.fromString("rwxr-xr-x");', 'file.setWritable(true, true);']
  - id: java_unbounded_allocation
    cwe: 789
    severity: low
    reason: a buffer whose size the client chooses
    fix: Compare the size with a maximum first.
    call: [ByteBuffer.allocate, ByteBuffer.allocateDirect, .readNBytes, .repeat, Executors.newFixedThreadPool]
    context: size
    args: [{at: [0], from: request}]
    hits: ['ByteBuffer.allocate(Integer.parseInt(request.getParameter("n")));']
    passes: ['ByteBuffer.allocate(Math.min(4096, Integer.parseInt(request.getParameter("n"))));']

  # Deserialisation and XML
  - id: java_deserialisation
    cwe: 502
    severity: medium
    reason: Java deserialisation with no filter on the classes
    fix: Use a data format such as JSON, or allow only the expected classes with setObjectInputFilter.
    call: [ObjectInputStream.readObject, ObjectInputStream.readUnshared, ObjectInput.readObject, ois.readObject,
      objectInputStream.readObject, SerializationUtils.deserialize, XMLDecoder, HessianInput.readObject,
      Hessian2Input.readObject]
    # A class's own hooks read from a stream that someone else opened.
    unless: &filtered 'InputFilter|resolveClass|Validating|void read(Object|External)\b|defaultReadObject'
    hits: ['ObjectInputStream in = new ObjectInputStream(new FileInputStream(path)); Object o = in.readObject();']
    passes:
      - 'ObjectInputStream in = new ObjectInputStream(s); in.setObjectInputFilter(only); in.readObject();'
      - 'private void readObject(ObjectInputStream in) { name = (String) in.readObject(); }'
  - id: java_deserialisation
    cwe: 502
    severity: high
    reason: Java deserialisation of request data
    fix: Use a data format such as JSON, or allow only the expected classes with setObjectInputFilter.
    call: [ObjectInputStream, XMLDecoder, SerializationUtils.deserialize]
    context: code
    args: [{at: [0], from: request}]
    unless: *filtered
    hits: ['new ObjectInputStream(request.getInputStream());']
    passes: ['new DataInputStream(request.getInputStream());']
  - id: java_yaml_load
    cwe: 502
    severity: medium
    reason: YAML that may name any class, as SnakeYAML before 2.0 allows
    fix: Create the parser with new Yaml(new SafeConstructor(new LoaderOptions())).
    call: [Yaml.load, Yaml.loadAll, Yaml.loadAs]
    args: [{at: [0], from: parameter, not_code: 'getResource', not_defined: 'getResource'}]
    unless: 'SafeConstructor|LoaderOptions'
    hits: ['Object read(String text) { return new Yaml().load(text); }']
    passes: ['Object read(String text) { return new Yaml(new SafeConstructor(options)).load(text); }']
  - id: java_polymorphic_types
    cwe: 502
    severity: medium
    reason: a parser that lets the data choose any class
    fix: List the allowed types, as with BasicPolymorphicTypeValidator or XStream.allowTypes.
    call: [.enableDefaultTyping, .activateDefaultTyping, JsonTypeInfo, .JsonTypeInfo, .setAutoTypeSupport,
      .addPermission, .setRegistrationRequired, JSON.parseObject, .setTrustAllPackages]
    code: "enableDefaultTyping|LaissezFaire|Id\\.(MINIMAL_)?CLASS|(AutoTypeSupport|TrustAllPackages)\\(true|\
      AnyTypePermission|RegistrationRequired\\(false|SupportAutoType"
    hits: ['mapper.enableDefaultTyping();', 'xstream.addPermission(AnyTypePermission.ANY);']
    passes: ['mapper.activateDefaultTyping(validator);', 'xstream.addPermission(NoTypePermission.NONE);']
  - id: java_xstream_load
    cwe: 502
    severity: medium
    reason: XStream input with no list of allowed types
    fix: Call allowTypes with the classes that are expected.
    call: [XStream.fromXML]
    args: [{at: [0], from: parameter}]
    within: 'new XStream'
    unless: 'allowType|addPermission|setupDefaultSecurity'
    hits: ['Object read(String xml) { return new XStream().fromXML(xml); }']
    passes: ['Object read(String xml) { XStream x = new XStream(); x.allowTypes(TYPES); return x.fromXML(xml); }']
  - id: java_xxe
    cwe: 611
    severity: medium
    reason: an XML parser that resolves external entities
    fix: Set the feature http://apache.org/xml/features/disallow-doctype-decl to true, or SUPPORT_DTD to false.
    call: [DocumentBuilderFactory.newInstance, SAXParserFactory.newInstance, XMLInputFactory.newInstance,
      XMLInputFactory.newFactory, XMLReaderFactory.createXMLReader, SAXReader, SAXBuilder]
    within: '\.(parse|read|build|unmarshal|createXML\w*Reader|newSAXParser)\('
    unless: &xml_hardened "(?i)disallow.doctype|external.general.entities|ACCESS_EXTERNAL_|SUPPORT_?DTD|\
      SUPPORTING_?EXTERNAL_?ENTITIES|SECURE.PROCESSING|set(Entity|XML)Resolver|setFeature\\(\\w+,|setExpandEntities"
    hits: ['Document doc = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(in);']
    passes:
      - |
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        factory.newDocumentBuilder().parse(in);
      - 'Document doc = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();'
  - id: java_xxe
    cwe: 611
    severity: medium
    reason: an XML transformer or validator that resolves external entities
    fix: Set XMLConstants.ACCESS_EXTERNAL_DTD and the stylesheet or schema property to "".
    call: [TransformerFactory.newInstance, SchemaFactory.newInstance]
    within: 'new StreamSource\('
    unless: *xml_hardened
    hits: ['TransformerFactory.newInstance().newTransformer().transform(new StreamSource(in), out);']
    passes: ['TransformerFactory.newInstance().newTransformer().transform(new DOMSource(doc), out);']
  - id: java_xxe_enabled
    cwe: 611
    severity: medium
    reason: external entities switched on in an XML parser
    fix: Keep external entities and DTDs switched off.
    call: [.setFeature, '*factory.setProperty', '*factory.setAttribute']
    code: "(?i)(external.(general|parameter).entities|SUPPORTING_?EXTERNAL_?ENTITIES|load-external-dtd)\"?,\\s*\
      (Boolean\\.)?true|(disallow-doctype-decl|SECURE.PROCESSING)\"?,\\s*false|ACCESS_EXTERNAL_\\w+,\\s*\"all"
    hits: ['factory.setFeature("http://xml.org/sax/features/external-general-entities", true);']
    passes: ['factory.setFeature("http://xml.org/sax/features/external-general-entities", false);']

  # Cryptography
  - id: java_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use SHA-256, or bcrypt, scrypt or Argon2 for passwords.
    call: [MessageDigest.getInstance, DigestUtils.getDigest, DigestUtils, MessageDigestPasswordEncoder]
    args: [{at: [0], text: '(?i)^(MD[245]|SHA-?1?)$'}]
    hits: ['MessageDigest.getInstance("MD5");', 'String name = "SHA-1"; MessageDigest.getInstance(name);']
    passes: ['MessageDigest.getInstance("SHA-256");']
  - id: java_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use SHA-256, or bcrypt, scrypt or Argon2 for passwords.
    call: ['DigestUtils.md5*', 'DigestUtils.md2*', 'DigestUtils.sha1*', DigestUtils.shaHex, DigestUtils.sha,
      DigestUtils.getMd5Digest, DigestUtils.getSha1Digest, Hashing.md5, Hashing.sha1, MD5Digest, MD4Digest, SHA1Digest,
      Md5Hash, Sha1Hash, SecureUtil.md5, DigestUtil.md5Hex]
    hits: ['String sum = DigestUtils.md5Hex(data);', 'Hashing.sha1().hashBytes(data);']
    passes: ['String sum = DigestUtils.sha256Hex(data);']
  - id: java_weak_hash
    cwe: 328
    severity: medium
    reason: a hash function with known collisions
    fix: Use SHA-256, or bcrypt, scrypt or Argon2 for passwords.
    call: [MessageDigest.getInstance]
    args: [{at: [0], literal: false, code: '(^|[._])(MD[25]|SHA_?1)(_|$)'}]
    hits: ['MessageDigest.getInstance(MessageDigestAlgorithms.MD5);']
    passes: ['MessageDigest.getInstance(MessageDigestAlgorithms.SHA_256);']
  - id: java_weak_signature
    cwe: 327
    severity: medium
    reason: a signature or MAC that rests on a broken hash function
    fix: Use SHA256withRSA, SHA256withECDSA or HmacSHA256.
    call: [Signature.getInstance, Mac.getInstance, JcaContentSignerBuilder]
    args: [{at: [0], text: '(?i)^((MD[25]|SHA-?1)with|HmacMD5)'}]
    hits: ['Signature.getInstance("SHA1withRSA");']
    passes: ['Signature.getInstance("SHA256withRSA");']
  - id: java_fast_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast hash function
    fix: Use bcrypt, scrypt, Argon2 or PBKDF2.
    call: [MessageDigest.digest, MessageDigest.update, MessageDigest.getInstance.digest, DigestUtils.sha256Hex,
      DigestUtils.sha512Hex, .hashString, md5, .md5, sha1, .sha1, sha256, .sha256]
    args: [{at: [0], code: '(?i)passw(or)?d\b'}]
    hits: ['MessageDigest md = MessageDigest.getInstance("SHA-256"); md.digest(password.getBytes());']
    passes: ['MessageDigest md = MessageDigest.getInstance("SHA-256"); md.digest(body.getBytes());']
  - id: java_weak_password_encoder
    cwe: 916
    severity: medium
    reason: a password encoder that stores passwords in clear text or weakly hashed
    fix: Use BCryptPasswordEncoder or Argon2PasswordEncoder.
    call: [NoOpPasswordEncoder.getInstance, StandardPasswordEncoder, Md4PasswordEncoder, Md5PasswordEncoder,
      ShaPasswordEncoder, LdapShaPasswordEncoder, .withDefaultPasswordEncoder]
    hits: ['PasswordEncoder encoder = NoOpPasswordEncoder.getInstance();']
    passes: ['PasswordEncoder encoder = new BCryptPasswordEncoder();']
  - id: java_few_iterations
    cwe: 916
    severity: medium
    reason: a key derived from a password with few iterations
    fix: Use at least 600,000 iterations of PBKDF2 with SHA-256.
    call: [PBEKeySpec]
    args: [{at: [2], below: 10000}]
    hits: ['new PBEKeySpec(chars, salt, 1000, 256);']
    passes: ['new PBEKeySpec(chars, salt, 600000, 256);']
  - id: java_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher
    fix: Use AES/GCM/NoPadding or ChaCha20-Poly1305.
    call: [Cipher.getInstance, KeyGenerator.getInstance, SecretKeyFactory.getInstance, SecretKeySpec]
    args: [{text: '(?i)^(DES|DESede|TripleDES|RC[24]|ARCFOUR|ARC4|Blowfish)(/|$)|^PBEWith\w+And(DES|TripleDES|RC)'}]
    hits: ['Cipher.getInstance("DES/CBC/PKCS5Padding");']
    passes: ['Cipher.getInstance("AES/GCM/NoPadding");']
  - id: java_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher
    fix: Use AES/GCM/NoPadding or ChaCha20-Poly1305.
    call: [NullCipher, DESKeySpec, DESedeKeySpec, DESEngine, DESedeEngine, RC4Engine, RC2Engine, BlowfishEngine]
    hits: ['Cipher cipher = new NullCipher();']
    passes: ['BlockCipher cipher = new AESEngine();']
  - id: java_ecb_mode
    cwe: 327
    severity: medium
    reason: a block cipher in ECB mode, which "AES" alone also selects
    fix: Use AES/GCM/NoPadding with a fresh IV for each message.
    call: [Cipher.getInstance]
    args: [{at: [0], text: '(?i)^(AES(_\d+)?|SM4)(/ECB|$)'}]
    hits: ['Cipher.getInstance("AES");', 'Cipher.getInstance("AES/ECB/PKCS5Padding");']
    passes: ['Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");']
  - id: java_unauthenticated_cipher
    cwe: 353
    severity: low
    reason: CBC encryption with nothing that detects tampering
    fix: Use AES/GCM/NoPadding, or check an HMAC of the ciphertext before decrypting.
    call: [Cipher.getInstance]
    args: [{at: [0], text: '(?i)^AES(_\d+)?/CBC/'}]
    unless: '\bMac\b|\b(?i:h?mac)'
    hits: ['Cipher.getInstance("AES/CBC/PKCS5Padding");']
    passes: ['Cipher.getInstance("AES/CBC/PKCS5Padding"); Mac.getInstance("HmacSHA256");']
  - id: java_rsa_padding
    cwe: 780
    severity: medium
    reason: RSA encryption without OAEP padding
    fix: Use RSA/ECB/OAEPWithSHA-256AndMGF1Padding.
    call: [Cipher.getInstance]
    args: [{at: [0], text: '(?i)^RSA(/\w+/(No|PKCS1)Padding)?$'}]
    hits: ['Cipher.getInstance("RSA/ECB/NoPadding");']
    passes: ['Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");']
  - id: java_short_key
    cwe: 326
    severity: medium
    reason: an RSA, DSA or Diffie-Hellman key shorter than 2048 bits
    fix: Use at least 2048 bits.
    call: [KeyPairGenerator.initialize, KeyPairGenerator.getInstance.initialize, RSAKeyGenParameterSpec]
    args: [{at: [0], below: 2048}]
    within: '"(RSA|DSA|DH|DiffieHellman)"|RSAKeyGen'
    hits: ['KeyPairGenerator gen = KeyPairGenerator.getInstance("RSA"); gen.initialize(1024);']
    passes: ['KeyPairGenerator gen = KeyPairGenerator.getInstance("EC"); gen.initialize(256);']
  - id: java_short_key
    cwe: 326
    severity: medium
    reason: a symmetric key or a curve that is too small
    fix: Use at least 128 bits for symmetric keys, and a curve such as secp256r1.
    call: [KeyGenerator.init, ECGenParameterSpec]
    args: [{at: [0], text: '^(\d\d|1[01]\d)$|^(sec[pt]|prime)1\d\d'}]
    hits: ['KeyGenerator gen = KeyGenerator.getInstance(name); gen.init(64);', 'new ECGenParameterSpec("secp112r1");']
    passes: ['KeyGenerator gen = KeyGenerator.getInstance(name); gen.init(256);']
  - id: java_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV that is the same for every message
    fix: Fill a new IV from SecureRandom for each message and send it with the ciphertext.
    call: [IvParameterSpec]
    args: [{at: [0], literal: true}]
    unless: &filled 'nextBytes|arraycopy|\.read\w*\(|\.get\('
    hits: ['new IvParameterSpec("0123456789abcdef".getBytes());', 'byte[] iv = new byte[16]; new IvParameterSpec(iv);']
    passes: ['byte[] iv = new byte[16]; random.nextBytes(iv); new IvParameterSpec(iv);']
  - id: java_fixed_iv
    cwe: 329
    severity: medium
    reason: an IV that is the same for every message
    fix: Fill a new IV from SecureRandom for each message and send it with the ciphertext.
    call: [GCMParameterSpec]
    args: [{at: [1], literal: true}]
    unless: *filled
    hits: ['new GCMParameterSpec(128, new byte[12]);']
    passes: ['byte[] iv = new byte[12]; random.nextBytes(iv); new GCMParameterSpec(128, iv);']
  - id: java_fixed_salt
    cwe: 760
    severity: medium
    reason: a salt that is written in the code
    fix: Fill a new salt from SecureRandom for each password and store it with the result.
    call: [PBEKeySpec]
    args: [{at: [1], literal: true}]
    unless: *filled
    hits: ['new PBEKeySpec(chars, "pepper".getBytes(), 600000, 256);']
    passes: ['byte[] salt = new byte[16]; random.nextBytes(salt); new PBEKeySpec(chars, salt, 600000, 256);']
  - id: java_hardcoded_key
    cwe: 321
    severity: medium
    reason: a cryptographic key that is written in the code
    fix: Load the key from a key store, a secret manager or the environment.
    call: [SecretKeySpec, PBEKeySpec, .hmacShaKeyFor, .setSigningKey, Algorithm.HMAC256, Algorithm.HMAC384,
      Algorithm.HMAC512, MACSigner, MACVerifier]
    args: [{at: [0], literal: true, text: '\w', not_code: 'byte\[\w+\]', not_defined: 'byte\[\w+\]'}]
    hits: ['new SecretKeySpec("<<16 a-z0-9>>".getBytes(), "AES");']
    passes: ['new SecretKeySpec(System.getenv("APP_KEY").getBytes(), "AES");']
  - id: java_hardcoded_key
    cwe: 321
    severity: medium
    reason: a cryptographic key that is written in the code
    fix: Load the key from a key store, a secret manager or the environment.
    call: [.signWith]
    args: [{at: [1], literal: true, text: '\w'}]
    hits: ['Jwts.builder().signWith(SignatureAlgorithm.HS256, "<<20 a-z0-9>>");']
    passes: ['Jwts.builder().signWith(key, SignatureAlgorithm.HS256);']
  - id: java_weak_random
    cwe: 338
    severity: medium
    reason: a predictable random number in code that makes secrets
    fix: Use java.security.SecureRandom.
    call: [Random, Math.random, Random.nextInt, Random.nextLong, Random.nextBytes, Random.ints,
      ThreadLocalRandom.current, 'RandomStringUtils.random*', RandomUtils.nextBytes, RandomUtils.nextInt]
    not_code: '(?i)secure'
    within: "(?i)token([^i]|$)|passw(or)?d|passcode|secret|nonce|salt|otp\\b|\\botp|session_?(id|key)|csrf|captcha|\
      (api|private|encryption|access)_?key|(verif\\w+|reset|auth|sms|activation|security)_?code|\\b(iv|pin)\\b|\
      (generate|create|new)(Random)?(Key|Pin|Code|Session|Iv)\\b|cipher|cookie"
    unless: 'SecureRandom'
    hits: ['String newToken() { return Long.toHexString(new Random().nextLong()); }']
    passes: ['int roll() { return new Random().nextInt(6); }', 'long token() { return new SecureRandom().nextLong(); }']
  - id: java_time_seed
    cwe: 337
    severity: low
    reason: a random generator seeded with the time, which others can guess
    fix: Leave the seed out, or use SecureRandom if the numbers must not be guessed.
    call: [Random, Random.setSeed]
    args: [{at: [0], code: '^System\.currentTimeMillis\(\)$'}]
    hits: ['Random random = new Random(System.currentTimeMillis());']
    passes: ['Random random = new Random(seed);']
  - id: java_weak_random
    cwe: 338
    severity: low
    reason: an identifier made from predictable random numbers
    fix: Use UUID.randomUUID or SecureRandom if it must not be guessed.
    call: [Random.nextLong, Random.nextInt, Math.random, 'RandomStringUtils.random*']
    within: >-
      (?x) (Id|ID|\bid)\s*=[^;=]*(?i:random|\.next(Long|Int))
      | \b(generate|create|new|next|random)\w*(Id|ID|Name)\(\)\s*\{
    unless: 'SecureRandom'
    hits: ['long orderId = new Random().nextLong();']
    passes: ['int side = new Random().nextInt(6);']
  - id: java_fixed_seed
    cwe: 337
    severity: medium
    reason: a SecureRandom with a seed that can be guessed
    fix: Let SecureRandom seed itself.
    call: [SecureRandom, SecureRandom.setSeed]
    args: [{at: [0], code: '^("|\d|new byte\[\]\s*\{)|currentTimeMillis|nanoTime|getTime\('}]
    hits: ['SecureRandom random = new SecureRandom(); random.setSeed(42L);']
    passes: ['SecureRandom random = new SecureRandom();']
  - id: java_timing_comparison
    cwe: 208
    severity: low
    reason: a MAC or signature compared in a way that leaks through timing
    fix: Compare with MessageDigest.isEqual.
    call: [Arrays.equals, '*hmac.equals', '*signature.equals']
    code: '(?i)hmac|mac\b|signature|doFinal'
    within: 'doFinal|(?i:hmac)'
    hits: ['boolean ok = Arrays.equals(mac.doFinal(body), given);']
    passes: ['boolean ok = MessageDigest.isEqual(mac.doFinal(body), given);']

  # Transport
  - id: java_trust_all_certificates
    cwe: 295
    severity: medium
    reason: a trust manager that accepts every certificate
    fix: Use the default trust manager, with your own certificate in its trust store if needed.
    pattern: "checkServerTrusted\\s*\\([^)]*\\)\\s*(throws [\\w., ]+)?\\s*\\{\\s*(return;\\s*)?\\}|\
      InsecureTrustManagerFactory\\.INSTANCE|TrustAllStrategy(\\.INSTANCE|\\()|\
      TrustSelfSignedStrategy(\\.INSTANCE|\\()|\
      loadTrustMaterial\\([^;]*->\\s*true|isTrusted\\([^)]*\\)[^{;]*\\{\\s*return true"
    words: [checkServerTrusted, InsecureTrustManagerFactory, TrustAllStrategy, TrustSelfSignedStrategy,
      loadTrustMaterial, isTrusted]
    hits:
      - 'public void checkServerTrusted(X509Certificate[] chain, String type) { }'
      - 'builder.loadTrustMaterial(null, (chain, type) -> true);'
    passes: ['public void checkServerTrusted(X509Certificate[] chain, String type) { base.check(chain, type); }']
  - id: java_trust_all_certificates
    cwe: 295
    severity: medium
    reason: certificate errors that are ignored
    fix: Cancel the connection when its certificate is not valid.
    call: [SslErrorHandler.proceed, .setTrustAll, .setTrustAllHosts, .validateTLSCertificates, .relaxedHTTPSValidation,
      .useRelaxedHTTPSValidation]
    not_code: 'TrustAll\w*\(false|Certificates\(true'
    hits: ['void onReceivedSslError(WebView view, SslErrorHandler handler, SslError error) { handler.proceed(); }']
    passes: ['options.setTrustAll(false);']
  - id: java_any_hostname
    cwe: 297
    severity: medium
    reason: a host name verifier that accepts every host
    fix: Keep the default host name verifier.
    pattern: "verify\\s*\\([^)]*SSLSession[^)]*\\)\\s*\\{\\s*return true|\
      [hH]ostnameVerifier\\s*(\\(|\\w*\\s*=)\\s*\\([^)]*\\)\\s*->\\s*(\\{\\s*return )?true|\
      NoopHostnameVerifier(\\.INSTANCE|\\()|AllowAllHostnameVerifier\\(|ALLOW_ALL_HOSTNAME_VERIFIER|\
      setSSLCheckServerIdentity\\(false"
    words: ['verify(', HostnameVerifier, NoopHostnameVerifier, AllowAllHostnameVerifier,
      ALLOW_ALL_HOSTNAME_VERIFIER, setSSLCheckServerIdentity]
    hits:
      - 'conn.setHostnameVerifier((host, session) -> true);'
      - 'public boolean verify(String host, SSLSession session) { return true; }'
    passes: ['conn.setHostnameVerifier((host, session) -> standard.verify(host, session));']
  - id: java_any_host_key
    cwe: 322
    severity: medium
    reason: an SSH client that accepts every host key
    fix: Load a known_hosts file and keep strict checking on.
    call: [.setConfig, '*config.put', Properties.put, Properties.setProperty, PromiscuousVerifier,
      .setServerKeyVerifier, .setAllowUnknownKeys]
    code: '"StrictHostKeyChecking",\s*"no"|PromiscuousVerifier|AcceptAllServerKey|AllowUnknownKeys\(true'
    hits: ['session.setConfig("StrictHostKeyChecking", "no");']
    passes: ['session.setConfig("StrictHostKeyChecking", "yes");']
  - id: java_old_tls
    cwe: 326
    severity: medium
    reason: an obsolete version of SSL or TLS
    fix: Use TLSv1.2 or TLSv1.3.
    call: [SSLContext.getInstance, .setEnabledProtocols, .setProtocols, .sslProtocols, SSLConnectionSocketFactory]
    args: [{text: '(^| )(SSL(v[23])?|TLSv1(\.[01])?)( |$)'}]
    hits: ['SSLContext.getInstance("SSLv3");', 'socket.setEnabledProtocols(new String[] {"TLSv1.1", "TLSv1.2"});']
    passes: ['SSLContext.getInstance("TLSv1.3");']
  - id: java_cleartext_protocol
    cwe: 319
    severity: low
    reason: a protocol that sends passwords in clear text
    fix: Use FTPSClient, SFTP or SSH.
    call: [FTPClient, TelnetClient]
    hits: ['FTPClient ftp = new FTPClient();']
    passes: ['FTPClient ftp = new FTPSClient();']
  - id: java_cleartext_credentials
    cwe: 319
    severity: medium
    reason: credentials sent over plain HTTP
    fix: Use an https address.
    call: [URL, URI.create, HttpPost, HttpGet]
    args: [{at: [0], text: '^http://\w', not_text: '^http://(localhost|127\.)'}]
    within: '"Authorization"|(?i:password|api_?key|appid)='
    hits: ['new URL("http://example.com/login?password=" + password);']
    passes: ['new URL("https://example.com/login?password=" + password);', 'new URL("http://example.com/news");']

  # Authentication and sessions
  - id: java_jwt_unverified
    cwe: 347
    severity: medium
    reason: a JWT that is read or made without a signature
    fix: Verify it with parseSignedClaims or JWT.require(algorithm).build().verify, and sign with a real algorithm.
    call: [.parseClaimsJwt, .parsePlaintextJwt, .parseUnsecuredClaims, .setSigningKey.parse,
      .setSigningKey.build.parse, Algorithm.none, JWT.decode, PlainJWT, .setSkipSignatureVerification]
    unless: '\.verify\(|JwtHandler'
    hits: ['Jwts.parser().setSigningKey(key).parse(token);', 'String role = JWT.decode(token).getSubject();']
    passes: ['Jwts.parser().setSigningKey(key).parseClaimsJws(token);']
  - id: java_hardcoded_password
    cwe: 798
    severity: medium
    reason: a password or secret that is written in the code
    fix: Read it from the environment or a secret manager.
    assign: ['*password', '*passwd', '*_pwd', '*passphrase', '*secret', '*secretkey', '*secret_key', '*apikey',
      '*api_key', '*accesskey', '*access_key', '*authtoken', '*auth_token', DB_PASS, PASS, pwd]
    value:
      code: '^"'
      literal: true
      text: '^[!-~]{4,}$'
      not_text: &placeholder '(?i)^(your|<|\$\{|\*+$|x+$|\.+$|--?\w|/)|here$|^[a-z]+(\.[a-z_-]+)+$|^x-'
    not_code: "(?i:(key|param|prop\\w*|pref|field|column|col|extra|attr\\w*|header|tag|label|action)_\\w+\\s*=)|\
      =\\s*\"([a-z]+_?(Password|Secret|Key|Token|_secret|_key|_token)|[A-Z_]+)\""
    hits: ['private static final String DB_PASSWORD = "<<12 a-z0-9>>";']
    passes: ['String password = System.getenv("DB_PASSWORD");', 'static final String KEY_PASSWORD = "password";']
  - id: java_hardcoded_password
    cwe: 798
    severity: medium
    reason: a password or secret that is written in the code
    fix: Read it from the environment or a secret manager.
    call: [DriverManager.getConnection, MongoCredential.createCredential, JedisPool]
    args: [{at: [2], literal: true, text: '^[!-~]+$', not_text: *placeholder, not_code: '^(null|\d+)$'}]
    hits: ['DriverManager.getConnection(url, "app", "<<12 a-z0-9>>");']
    passes: ['DriverManager.getConnection(url, "app", System.getenv("DB_PASSWORD"));']
  - id: java_hardcoded_password
    cwe: 798
    severity: medium
    reason: a password or secret that is written in the code
    fix: Read it from the environment or a secret manager.
    call: [PasswordAuthentication, UsernamePasswordCredentials, BasicAWSCredentials, AwsBasicCredentials.create,
      Credentials.basic, .setBasicAuth, KeyStore.load, KeyManagerFactory.init, FTPClient.login]
    args: [{at: [1], literal: true, text: '^[!-~]+$', not_text: *placeholder, not_code: '^null$'}]
    hits: ['new PasswordAuthentication("app", "<<12 a-z0-9>>".toCharArray());']
    passes: ['KeyStore store = KeyStore.getInstance("PKCS12"); store.load(in, null);']
  - id: java_hardcoded_password
    cwe: 798
    severity: medium
    reason: a password or secret that is written in the code
    fix: Read it from the environment or a secret manager, and store only hashes of users' passwords.
    call: [.setPassword, .password, '*password.equals', '*passwd.equals']
    args: [{at: [0], code: '^"[!-~]{3,}"$', not_text: *placeholder}]
    not_code: '"\{(bcrypt|argon2|pbkdf2|scrypt)|"\$2[aby]\$'
    hits: ['source.setPassword("<<12 a-z0-9>>");', 'if (password.equals("<<12 a-z0-9>>")) { admit(); }']
    passes: ['source.setPassword(System.getenv("DB_PASSWORD"));', 'if (password.equals("")) { refuse(); }']
  - id: java_secret_in_log
    cwe: 532
    severity: medium
    reason: a password or secret written to a log
    fix: Leave the secret out of the message.
    call: ['*log.info', '*log.warn', '*log.debug', '*log.error', '*logger.info', '*logger.warn', '*logger.debug',
      '*logger.error', '*logger.warning', Log.d, Log.i, Log.v, Log.e]
    code: '(?i)[+,]\s*[\w.]*(password|passwd|secret|secretKey|apiKey|accessToken|cardNumber)(\(\))?\s*([+,]|\)$)'
    not_code: '[+,]\s*([\w.]+\.)?(has|is|use|masked|hashed)[A-Z]'
    hits: ['log.info("Login {} with {}", user, password);']
    passes: ['log.info("Wrong password for {}", user);']
  - id: java_csrf_disabled
    cwe: 352
    severity: medium
    reason: CSRF protection switched off
    fix: Keep CSRF protection on wherever a browser signs in with cookies.
    pattern: 'csrf\s*\(\s*(\)\s*\.disable\(|\(?\w+\)?\s*->\s*\{?\s*\w+\s*\.disable\(|[\w.]+::disable)'
    words: [csrf]
    unless: 'STATELESS'
    hits: ['http.csrf().disable();', 'http.csrf(AbstractHttpConfigurer::disable);']
    passes: ['http.csrf(csrf -> csrf.csrfTokenRepository(repository));']
  - id: java_security_headers_disabled
    cwe: 693
    severity: low
    reason: all of Spring Security's response headers switched off
    fix: Keep the headers on and change only the one that is in the way.
    pattern: 'headers\(\s*(\)\s*\.disable\(|\w+\s*->\s*\w+\s*\.disable\(|[\w.]+::disable)'
    words: ['headers(']
    hits: ['http.headers().disable();']
    passes: ['http.headers().frameOptions().sameOrigin();']
  - id: java_session_fixation
    cwe: 384
    severity: medium
    reason: a session id that stays the same after signing in
    fix: Use sessionFixation().changeSessionId().
    pattern: 'sessionFixation\s*\(\s*(\)\s*\.none\(|\w+\s*->\s*\w+\.none\(|[\w.]+::none)'
    words: [sessionFixation]
    hits: ['http.sessionManagement().sessionFixation().none();']
    passes: ['http.sessionManagement().sessionFixation().changeSessionId();']
  - id: java_trust_boundary
    cwe: 501
    severity: low
    reason: a session attribute whose name the client chooses
    fix: Use fixed names for session attributes.
    call: ['*session.setAttribute', '*session.putValue']
    args: [{at: [0], from: request}]
    hits: ['request.getSession().setAttribute(request.getParameter("key"), true);']
    passes: ['request.getSession().setAttribute("lang", request.getParameter("lang"));']
  - id: java_mass_assignment
    cwe: 915
    severity: medium
    reason: an object whose properties the request may all set
    fix: Copy only the expected fields.
    call: [BeanUtils.populate, BeanUtils.setProperty, PropertyUtils.setProperty]
    args: [{at: [1], from: request}]
    hits: ['BeanUtils.populate(user, request.getParameterMap());']
    passes: ['BeanUtils.setProperty(user, "name", request.getParameter("name"));']
  - id: java_cookie_not_secure
    cwe: 614
    severity: low
    reason: a cookie that is also sent over plain HTTP
    fix: Call setSecure(true) on the cookie.
    call: ['*cookie.setSecure', '*CookieConfig.setSecure', .secure, .setUseSecureCookie]
    args: [{at: [0], text: '^false$'}]
    within: '[cC]ookie'
    hits: ['cookie.setSecure(false);']
    passes: ['cookie.setSecure(true);']
  - id: java_cookie_not_secure
    cwe: 614
    severity: low
    reason: a cookie that is also sent over plain HTTP
    fix: Call setSecure(true) on the cookie.
    call: [.addCookie]
    within: 'new (\w+\.)*Cookie\('
    unless: 'setSecure\(|setMaxAge\(0\)'
    hits: ['response.addCookie(new Cookie("session", id));']
    passes: ['Cookie c = new Cookie("session", id); c.setSecure(true); response.addCookie(c);']
  - id: java_cookie_not_http_only
    cwe: 1004
    severity: low
    reason: a cookie that scripts can read
    fix: Call setHttpOnly(true) on the cookie.
    call: [.setHttpOnly, .httpOnly, .setUseHttpOnlyCookie]
    args: [{at: [0], text: '^false$'}]
    unless: '(?i)[cx]srf'
    hits: ['cookie.setHttpOnly(false);']
    passes: ['cookie.setHttpOnly(true);']
  - id: java_cookie_not_http_only
    cwe: 1004
    severity: low
    reason: a cookie that scripts can read
    fix: Call setHttpOnly(true) on the cookie.
    call: [.addCookie]
    within: '(?i)new Cookie\("[^"]*(session|token|auth|jwt)'
    unless: '(?i)setHttpOnly\(|setMaxAge\(0\)|[cx]srf'
    hits: ['Cookie c = new Cookie("session", id); c.setSecure(true); response.addCookie(c);']
    passes: ['response.addCookie(new Cookie("theme", name));']
  - id: java_cors_any_origin
    cwe: 942
    severity: low
    reason: CORS that admits every origin
    fix: List the origins that may call the service.
    call: [CrossOrigin, .CrossOrigin, .allowedOrigins, .allowedOriginPatterns, .addAllowedOrigin,
      .addAllowedOriginPattern, .setAllowedOrigins, .setAllowedOriginPatterns, .setHeader, .addHeader, .header]
    code: '(?i)origin\w*(\([\w.]*\(?|\s*=\s*|",\s*)\{?"\*"[^.]*$'
    hits: ['response.setHeader("Access-Control-Allow-Origin", "*");', '@CrossOrigin(origins = "*") class Api {}']
    passes: ['registry.addMapping("/**").allowedOrigins("https://example.com").allowedHeaders("*");']
  - id: java_cors_any_origin
    cwe: 942
    severity: medium
    reason: CORS that echoes the request's origin
    fix: Compare the origin with a fixed list first.
    call: [.setHeader, .addHeader, .header]
    args: [{at: [0], code: '(?i)allow.origin'}, {at: [1], from: request}]
    hits: ['response.setHeader("Access-Control-Allow-Origin", request.getHeader("Origin"));']
    passes: ['response.setHeader("Access-Control-Allow-Origin", "https://example.com");']
  - id: java_thread_stop
    cwe: 477
    severity: low
    reason: a thread that is stopped or suspended by force, which corrupts or locks what it shares
    fix: Call interrupt and let the thread end by itself.
    call: [Thread.stop, Thread.suspend, currentThread.stop, .runFinalizersOnExit]
    hits: ['Thread worker = new Thread(job); worker.stop();']
    passes: ['Thread worker = new Thread(job); worker.interrupt();']
  - id: java_anonymous_ldap
    cwe: 287
    severity: low
    reason: an LDAP connection without authentication
    fix: Bind with "simple" over TLS, or with SASL.
    pattern: 'SECURITY_AUTHENTICATION,\s*"none"'
    words: [SECURITY_AUTHENTICATION]
    hits: ['env.put(Context.SECURITY_AUTHENTICATION, "none");']
    passes: ['env.put(Context.SECURITY_AUTHENTICATION, "simple");']

  # Android
  - id: java_android_world_access
    cwe: 276
    severity: medium
    reason: a file that every app may read or change
    fix: Use MODE_PRIVATE, and share files through a FileProvider.
    read: [MODE_WORLD_READABLE, MODE_WORLD_WRITEABLE, .MODE_WORLD_READABLE, .MODE_WORLD_WRITEABLE]
    hits: ['getSharedPreferences("app", Context.MODE_WORLD_READABLE);']
    passes: ['getSharedPreferences("app", Context.MODE_PRIVATE);']
  - id: java_android_webview_files
    cwe: 200
    severity: medium
    reason: a WebView whose pages may read local files
    fix: Leave file access off and serve local content with WebViewAssetLoader.
    call: [.setAllowUniversalAccessFromFileURLs, .setAllowFileAccessFromFileURLs, .setAllowFileAccess]
    args: [{at: [0], text: '^true$'}]
    hits: ['settings.setAllowUniversalAccessFromFileURLs(true);']
    passes: ['settings.setAllowFileAccess(false);']
  - id: java_android_javascript_bridge
    cwe: 749
    severity: low
    reason: a Java object that every page in a WebView may call
    fix: Use WebViewCompat.addWebMessageListener with a list of allowed origins.
    call: [.addJavascriptInterface]
    unless: 'android_asset|appassets'
    hits: ['view.addJavascriptInterface(new Bridge(), "app"); view.loadUrl(url);']
    passes: ['view.addJavascriptInterface(new Bridge(), "app"); view.loadUrl("file:///android_asset/a.html");']
  - id: java_android_webview_injection
    cwe: 79
    severity: medium
    reason: a WebView that loads what another app or the user supplies
    fix: Check the address's host against a list, and quote values in scripts with JSONObject.quote.
    call: [.loadUrl, .loadData, .evaluateJavascript]
    context: url
    args: [{at: [0], from: input, not_text: '^https?://[\w.-]+/'}]
    unless: *host_checked
    hits: ['view.loadUrl(getIntent().getStringExtra("url"));']
    passes: ['view.loadUrl("https://example.com/items/" + getIntent().getStringExtra("id"));']
  - id: java_android_webview_debugging
    cwe: 489
    severity: low
    reason: WebView debugging switched on in every build
    fix: Switch it on only when BuildConfig.DEBUG is true.
    call: [.setWebContentsDebuggingEnabled]
    args: [{at: [0], text: '^true$'}]
    unless: 'DEBUG'
    hits: ['WebView.setWebContentsDebuggingEnabled(true);']
    passes: ['if (BuildConfig.DEBUG) { WebView.setWebContentsDebuggingEnabled(true); }']
  - id: java_android_intent_redirection
    cwe: 926
    severity: medium
    reason: an intent from another app that is started unchecked
    fix: Check the intent's component with resolveActivity, or pass it through IntentSanitizer.
    call: [startActivity, startService, sendBroadcast, .startActivity]
    args: [{at: [0], defined: 'getParcelableExtra|Intent\.parseUri'}]
    unless: 'resolveActivity|getComponent|setComponent|Sanitizer'
    hits: ['Intent next = getIntent().getParcelableExtra("next"); startActivity(next);']
    passes: ['Intent next = new Intent(this, Home.class); startActivity(next);']
