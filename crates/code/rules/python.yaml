languages: [python]
flow:
  # Flask, Quart, Werkzeug, Django, REST framework, Pyramid, Bottle, CherryPy and Sanic
  - is: request
    names: [request.args, request.form, request.values, request.files, request.cookies, request.headers, request.json,
      request.get_json, request.data, request.get_data, request.stream, request.view_args, request.query_string,
      request.referrer, request.user_agent, request.authorization, request.GET, request.POST, request.FILES,
      request.COOKIES, request.META, request.REQUEST, request.body, request.query_params, request.params,
      request.matchdict, request.json_body, request.query, request.forms, reqparse.RequestParser.parse_args,
      '*form.*.data']
  # Starlette, aiohttp, Tornado, Falcon, Twisted, web.py and Azure Functions
  - is: request
    names: [request.path_params, request.match_info, request.rel_url, request.post, request.text, request.multipart,
      request.arguments, request.query_arguments, request.body_arguments, request.content.read, self.get_argument,
      self.get_arguments, self.get_query_argument, self.get_query_arguments, self.get_body_argument,
      self.get_body_arguments, self.get_cookie, req.get_param, req.params, req.media, req.get_media, req.get_header,
      req.bounded_stream, req.args, req.form, req.GET, req.POST, req.get_json, req.get_body, req.route_params,
      web.input, web.data]
  # CGI, WSGI, http.server, AWS Lambda and sockets
  - is: request
    names: [cgi.FieldStorage, .QUERY_STRING, .PATH_INFO, .HTTP_REFERER, .HTTP_USER_AGENT, .HTTP_COOKIE, rfile.read,
      rfile.readline, parse_qs, parse.parse_qs, .queryStringParameters, .multiValueQueryStringParameters,
      .pathParameters, event.body, event.headers, .receive_text, .receive_json, .receive_bytes, websocket.recv,
      socket.recv, sock.recv, accept.recv, request.recv, client_socket.recv, .recvfrom]
  - is: input
    names: [input, raw_input, sys.argv, sys.stdin, .parse_args, .parse_known_args, fileinput.input, click.prompt,
      streamlit.text_input, streamlit.text_area]
  - is: handler
    names: ['.route(', '@route(', '.api_route(', 'app.get(', 'app.post(', 'app.put(', 'app.patch(', 'app.delete(',
      'router.get(', 'router.post(', 'router.put(', 'router.patch(', 'router.delete(', 'bp.get(', 'bp.post(',
      '@api.get(', '@api.post(', '@get(', '@post(', '@api_view', '@csrf_exempt', '@require_GET', '@require_POST',
      '@require_http_methods', 'cherrypy.expose', 'socketio.on(', '@sio.on(']
  - is: request_parameter
    names: ['= Query(', '= Form(', '= Body(', '= Header(', '= Cookie(', '= File(', UploadFile]
  - is: constant
    names: [__file__, __name__, sys.executable, os.sep, os.path.sep, os.linesep, os.devnull, os.name, uuid.uuid4,
      uuid.uuid1, secrets.token_hex, secrets.token_urlsafe, os.getpid, time.time, datetime.now, datetime.utcnow,
      date.today, time.strftime]
  - is: formatter
    names: [.format]
  - is: appender
    names: [.append, .extend]
  - is: mapper
    names: [map]
  - is: carrier
    names: [int, float, bytes, bytearray, repr, dict, list, tuple, sorted, next, .fromhex, '*unhexlify', '*a2b_base64',
      '*decompress', json.loads, json.load, ast.literal_eval, io.StringIO, io.BytesIO, StringIO, BytesIO,
      io.TextIOWrapper, path.abspath, path.normpath, path.realpath, path.expanduser, path.dirname, path.splitext, Path,
      pathlib.Path, pathlib.PurePath, .joinpath, '*urljoin', '*urlparse', '*urlsplit', '*urlunparse', shlex.split,
      textwrap.dedent, dedent, unicodedata.normalize, .replace, .substitute, force_str, encoding.force_str,
      encoding.smart_str]
  - is: sanitiser
    names: [uuid.UUID, UUID, Decimal, decimal.Decimal, '*ip_address', '*ip_network', ipaddress.IPv4Address, .strptime,
      .fromisoformat, .strftime, .isoformat, '*slugify', '*b64encode', .hex, hex, ord, sum, type, '*url_for', reverse,
      urls.reverse, '*urlencode']
  - is: sanitiser
    for: [shell]
    names: [shlex.quote, shlex.join, pipes.quote, subprocess.list2cmdline]
  - is: sanitiser
    for: [sql]
    names: [sql.Identifier, sql.Literal, sql.Placeholder, .mogrify]
  - is: sanitiser
    for: [html]
    names: ['*format_html', '*render_template', '*render_to_string', '*jsonify', '*strip_tags', .render]
  - is: sanitiser
    for: [log, header]
    names: [repr, .splitlines]
  - is: sanitiser
    for: [path]
    names: ['*safe_join', Path.name, Path.stem, Path.suffix]
  - is: check
    names: [re.match, re.fullmatch, .fullmatch, .match, .isalnum, .isalpha, .isdigit, .isdecimal, .isnumeric,
      .isidentifier, '*ip_address', '*ip_network', ipaddress.IPv4Address, socket.inet_aton, uuid.UUID]
  - is: check
    text: '^\^|\[\^'
    names: [re.search]
  - is: check
    for: [path]
    names: [.is_relative_to, .relative_to, path.commonpath, path.commonprefix]
  - {is: sanitiser, text: '^type=(int|float|bool)$', names: [.get, .getlist]}
rules:
  # Commands. `list: false` leaves out what was looked up in a written table.
  - <<: &shell
      id: python_shell_injection
      cwe: 78
      severity: high
      reason: a shell command built from a value that is not quoted
      fix: Pass a list of arguments to subprocess.run, without a shell.
      context: shell
      blocks_from: input
    call: [os.system, os.popen, os.popen2, os.popen3, os.popen4, subprocess.getoutput, subprocess.getstatusoutput,
      commands.getoutput, commands.getstatusoutput, .create_subprocess_shell, popen2.popen2, popen2.popen3,
      platform.popen, pexpect.run, invoke.run]
    args:
      - {at: [0, cmd, command], from: variable, list: false}
    hits: ['os.system("ping " + host)', "from os import system as run\nrun(f'ls {sys.argv[1]}')"]
    passes: ['os.system("clear")', 'os.system("ping " + shlex.quote(host))']
  - <<: *shell
    call: &subprocess [subprocess.run, subprocess.call, subprocess.check_call, subprocess.check_output,
      subprocess.Popen, Popen, check_output, check_call, psutil.Popen]
    args:
      - {at: [0, args], from: variable}
      - {at: [shell], code: '^(True|1)$'}
    hits: ['subprocess.run(f"du -s {folder}", shell=True)']
    passes: ['subprocess.run(["du", "-s", folder])', 'subprocess.run("ls | wc -l", shell=True)',
      'subprocess.run(COMMANDS.get(request.args["name"]), shell=True)']
  - <<: *shell
    call: *subprocess
    args:
      - {at: [0, args], from: variable, text: '^([\w/]*/)?((ba|z|da)?sh -l?c|cmd(\.exe)? /[cC]) [^$]*§'}
    hits: ['subprocess.run(["sh", "-c", "cat " + name])']
    passes: ['subprocess.run(["sh", "-c", ''cat "$1"'', "sh", name])']
  - <<: *shell
    call: [os.execl, os.execlp, os.execv, os.execvp, os.execve, os.spawnl, os.spawnlp, os.spawnv, os.spawnvp,
      .create_subprocess_exec, pexpect.spawn]
    code: '\b(ba)?sh["'' ].*\W-c\b'
    args:
      - {from: parameter}
    hits: ['os.execv("/bin/sh", ["sh", "-c", sys.argv[1]])']
    passes: ['os.execv("/bin/ls", ["ls", "-c", sys.argv[1]])']
  - id: python_remote_shell_injection
    cwe: 78
    severity: high
    reason: a remote command built from a value that is not quoted
    fix: Wrap each value in shlex.quote before it joins the command.
    call: [.exec_command, Connection.run, Connection.sudo, .exec_run]
    context: shell
    args:
      - {at: [0, command, cmd], from: parameter, list: false}
    except: [super.exec_command]
    hits: ["def tail(ssh, name):\n    ssh.exec_command('tail ' + name)"]
    passes: ["def tail(ssh, name):\n    ssh.exec_command('tail ' + shlex.quote(name))"]
  - id: python_command_helper_injection
    cwe: 78
    severity: medium
    reason: a command line built from a value that is not quoted, for a helper that runs it
    fix: Pass a list of arguments, or wrap each value in shlex.quote.
    call: ['*run_ssh*', '*ssh_exec*', '*ssh_command', '*run_command', '*run_cmd', '*run_shell*', '*exec_cmd',
      '*execute_cmd', '*execute_command*', '*execute_shell*', '*run_cli', '*cli_run', .shell, .sudo, host.run, ssh.run]
    context: shell
    args:
      - {at: [0, cmd, command], from: variable, built: true, text: '^[a-z/.][\w/.-]* .*§'}
    hits: ['run_command("systemctl restart %s" % service)']
    passes: ['run_command(["systemctl", "restart", service])', 'redis.execute_command(f"CLIENT {action}")']
  - <<: &program
      id: python_chosen_program
      cwe: 78
      severity: high
      reason: a program whose name comes from the request
      fix: Look the program up in a fixed table of those that may run.
      context: shell
    call: *subprocess
    args:
      - {at: [0, args], from: request, text: '^§[^§]*$'}
    hits: ['subprocess.run(request.args["cmd"].split())']
    passes: ['subprocess.run(["wc", "--", request.args["name"]])']
  - <<: *program
    call: [os.execl, os.execlp, os.execv, os.execvp, os.execve, os.posix_spawn, os.startfile, .create_subprocess_exec,
      pexpect.spawn, pty.spawn]
    args:
      - {at: [0], from: request, list: false}
    hits: ['os.execvp(request.form["tool"], ["tool"])']
    passes: ['os.execvp("wc", ["wc", request.form["name"]])']
  - <<: &argument
      id: python_argument_injection
      cwe: 88
      severity: medium
      reason: a value that a program may take for options
      fix: Pass the value as one item of a list, check it against a pattern, and put "--" before it.
      context: shell
    call: *subprocess
    args:
      - {at: [0, args], from: parameter, built: true, code: 'split(\(|$)', text: '^[\w/.-]+ .*§'}
    hits: ["def show(name):\n    subprocess.run(shlex.split(f'git show {name}'))"]
    passes: ["def show(name):\n    subprocess.run(['git', 'show', '--', name])"]
  - <<: *argument
    call: *subprocess
    args:
      - at: [0, args]
        from: request
        text: '^([\w/]*/)?(git|hg|ssh|scp|rsync|tar|zip|find|curl|wget|awk|sed|nmap|python3?|bash|sh) (.* )?§'
        not_text: ' -- '
      - {at: [shell], code: 'True', missing: true}
    hits: ['subprocess.run(["git", "clone", request.form["repo"]])']
    passes: ['subprocess.run(["git", "clone", "--", request.form["repo"]])']
  - id: python_wildcard_command
    cwe: 155
    severity: low
    reason: a shell wildcard through which file names become options
    fix: Write ./* in place of *, or put "--" before it.
    call: [os.system, os.popen, subprocess.run, subprocess.call, subprocess.Popen]
    args:
      - {at: [0], list: false, text: '^([\w/]*/)?(tar|chown|chmod|rsync) .* \*', not_text: ' -- '}
    hits: ['os.system("tar cf all.tar *")']
    passes: ['os.system("tar cf all.tar ./*")']

  # Code
  - &code
    id: python_code_injection
    cwe: 95
    severity: high
    reason: a value that is run as Python code
    fix: Parse the value with ast.literal_eval or json.loads, or look the action up in a table.
    call: [eval, exec]
    context: code
    blocks_from: input
    args:
      - {at: [0], from: variable, list: false}
    not_code: &script '^exec\(sys\.stdin\.read\(\)'
    hits: ['total = eval(input("Sum: "))', 'exec(f"config.{name} = {value}")']
    passes: ['total = ast.literal_eval(input("Sum: "))', 'model.eval()', 'eval("1 + 2")']
  # To run the whole of standard input is what an interpreter is for.
  - <<: *code
    severity: medium
    code: *script
    not_code: null
    hits: ['exec(sys.stdin.read())']
  - id: python_code_injection
    cwe: 95
    severity: medium
    reason: a value that is run as code by the exec statement of Python 2
    fix: Parse the value with ast.literal_eval or json.loads, or look the action up in a table.
    pattern: '\bexec [a-z_][\w.]*(\(\))? in \w'
    words: ['exec ']
    hits: ['exec source in scope']
    passes: ['exec "x = 1" in scope']
  - id: python_interpreter_injection
    cwe: 94
    severity: high
    reason: request data handed to a library that runs it as code
    fix: Accept only names and numbers that you have checked, and build the expression yourself.
    call: [compile, execfile, runpy.run_path, runpy.run_module, .runsource, .runcode, InteractiveConsole.push,
      timeit.timeit, sympy.sympify, .parse_expr, pandas.eval, df.eval, df.query, numexpr.evaluate, js2py.eval_js,
      execjs.eval, .execute_script]
    context: code
    args:
      - {at: [0, source, expr], from: request, list: false}
    hits: ['sympy.sympify(request.args["formula"])']
    passes: ['df.query("age > @limit", local_dict={"limit": request.args["age"]})']
  - <<: &reflection
      id: python_unsafe_reflection
      cwe: 470
      severity: medium
      reason: a module or an attribute that the request chooses by name
      fix: Look the name up in a fixed table.
      context: code
    call: [__import__, importlib.import_module, '*import_string', pydoc.locate, ctypes.CDLL, .LoadLibrary]
    args:
      - {at: [0, name], from: request, list: false}
    hits: ['importlib.import_module(request.args["plugin"])']
    passes: ['importlib.import_module(PLUGINS[request.args["plugin"]])']
  - <<: *reflection
    call: [getattr]
    args:
      - {at: [1], from: request, built: false, list: false}
    hits: ['getattr(os, request.args["action"])()']
    passes: ['getattr(self, "on_" + request.args["action"])()']
  - <<: &template
      id: python_template_injection
      cwe: 1336
      severity: high
      reason: a template whose source is built from a value
      fix: Keep the template fixed and pass the value as a variable.
      context: code
    call: ['*render_template_string']
    args:
      - {at: [0, source], from: parameter, list: false}
    hits: ['render_template_string("<p>%s</p>" % request.args["name"])']
    passes: ['render_template_string("<p>{{ name }}</p>", name=request.args["name"])']
  - <<: *template
    call: [Template, jinja2.Template, template.Template, Environment.from_string, env.from_string, Engine.from_string,
      bottle.template, bottle.SimpleTemplate]
    except: [string.Template]
    unless: Sandboxed
    args:
      - {at: [0, source, text], from: input, list: false}
    hits: ['jinja2.Template("Dear " + request.form["name"]).render()']
    passes: ['jinja2.Template("Dear {{ name }}").render(name=request.form["name"])']
  - id: python_format_string
    cwe: 134
    severity: medium
    reason: a format string that comes from outside and can read its arguments' attributes
    fix: Keep the format string fixed, or use string.Template.
    call: [.format, .format_map]
    context: code
    args:
      - {at: [receiver], from: input, built: false, list: false}
    hits: ['request.args["greeting"].format(user=user)']
    passes: ['"Hello {}".format(request.args["name"])']

  # Queries
  - <<: &sql
      id: python_sql_injection
      cwe: 89
      severity: high
      reason: an SQL query built from a value that is not escaped
      fix: Write placeholders in the query and pass the values as parameters.
      context: sql
      blocks_from: input
    call: &queries [.execute, .executemany, .executescript, .exec_driver_sql, .raw, '*_sql', '*_query', 'query*',
      '*_db', '*_execute', .sql, .scalar, .fetch, .fetchrow, .fetchval, .fetch_all, .fetch_one, .prepare,
      sqlalchemy.text, sql.text, db.text, text, '*RawSQL', .copy_expert, execute]
    args:
      - at: [0, 1, sql, query, statement, operation]
        from: variable
        built: true
        text: &sql_value >-
          (?isx) \b(select\b.*\bfrom|(insert|replace)\b.*\binto|update\b.*\bset|delete\b.*\bfrom|where|call|exec
          |(create|alter)\x20user)\b .*
          ( (=|<|>|\blike|\bbetween)[[:space:]]*[\\"'%(]*§ | [[:space:](,]\\?'[%\w]*§[%\w]*\\?'
          | \bvalues\b.*"§\\?" )
    hits:
      - |
        name = request.args.get("name")
        query = "SELECT * FROM users WHERE name = '%s'" % name
        cursor.execute(query)
    passes:
      - 'cursor.execute("SELECT * FROM users WHERE name = %s", (request.args["name"],))'
      - 'cursor.execute(f"SELECT * FROM users WHERE id = {int(uid)}")'
      - 'cursor.execute(f"SELECT * FROM {table} WHERE id = ?", (uid,))'
      - "@app.route('/<int:n>')\ndef show(n):\n    db.execute(f'SELECT a FROM t WHERE b={n}')"
  - <<: *sql
    severity: medium
    call: *queries
    args:
      - at: &query [0, sql, query, statement, operation]
        from: variable
        built: true
        text: >-
          (?isx) ^\s*( select\b.*\b(from|order\s+by) | delete\s+from | insert\s+into | update | show\s+\w+\s+from
          | (drop|alter|truncate)\s+(table|database|trigger|view|user)(\s+if\s+exists)? ) \s+[`"]?§
      - {at: [1, params, parameters, args, vars], missing: true}
    hits: ["def dump(db, table):\n    return db.execute('SELECT * FROM ' + table)"]
    passes: ["def dump(db, table):\n    if table in TABLES:\n        return db.execute('SELECT * FROM ' + table)"]
  # With parameters beside it, a hole in these places is a list of placeholders.
  - <<: *sql
    call: *queries
    args:
      - at: *query
        from: variable
        built: true
        text: '(?is)\b(select|insert|update|delete)\b.*\b((values|in)\s*\([^)]*§|(limit|offset|where|values)\s+§)'
      - {at: [1, params, parameters, args, vars], missing: true}
    hits: ['cursor.execute("INSERT INTO scores VALUES (%s, %s)" % (name, score))']
    passes: ['cursor.execute(f"SELECT * FROM t WHERE id IN ({marks})", ids)']
  - <<: *sql
    blocks_from: request
    call: *queries
    args:
      - at: *query
        from: request
        built: true
        text: '(?i)^\s*(select|insert|update|delete|drop|create|alter|truncate|with)\s'
    hits: ['db.execute("SELECT * FROM t ORDER BY " + request.args["sort"])']
    passes: ['db.execute("SELECT * FROM t ORDER BY " + COLUMNS[request.args["sort"]])']
  - <<: *sql
    blocks_from: request
    call: [cursor.execute, cur.execute, conn.execute, connection.execute, .executescript, objects.raw, sqlalchemy.text,
      pandas.read_sql, pandas.read_sql_query]
    args:
      - {at: *query, from: request, built: false, list: false}
    hits: ['cursor.execute(request.form["query"])']
    passes: ['cursor.execute(query, request.form["name"])']
  - <<: *sql
    call: [.extra, sqlalchemy.text, sql.text, db.text, '*RawSQL', .where, .having]
    args:
      - {at: [0, where, select], from: parameter, text: '(?i)^\s*[\w.]+\s*(=|<|>|like)\s*["''%]*§'}
    hits: ["def find(name):\n    return User.objects.extra(where=[f\"name = '{name}'\"])"]
    passes: ["def find(name):\n    return User.objects.extra(where=['name = %s'], params=[name])"]
  # The query is run somewhere else.
  - <<: *sql
    severity: medium
    assign: [query, 'sql*', '*_query', '*_sql', stmt, statement, command, qry]
    unless: '(execute\w*|raw|_sql|_db|query\w*|fetch\w*|scalar|text|SQL)\('
    value: {from: variable, built: true, text: *sql_value}
    hits: ["def lookup(name):\n    query = f\"SELECT id FROM users WHERE name = '{name}'\"\n    return run(query)"]
    passes: ["def lookup(table):\n    query = f'SELECT id FROM {table} WHERE name = ?'\n    return run(query)"]
  - <<: &nosql
      id: python_nosql_injection
      cwe: 943
      severity: medium
      reason: a MongoDB filter in which the client can put operators or code
      fix: Build the filter from fixed keys and values converted with str(), and do not use $where.
    call: [.find_one, .find_one_and_update, .find_one_and_delete, .update_one, .update_many, .delete_one, .delete_many,
      .count_documents, collection.find, users.find]
    within: 'json'
    unless: 'isinstance|\bstr\(|ObjectId\(|[sS]chema'
    args:
      - {at: [0, filter], from: request}
    hits: ['db.users.find_one({"name": request.json["name"]})']
    passes: ['db.users.find_one({"name": str(request.json["name"])})']
  - <<: *nosql
    severity: high
    assign: [.$where]
    context: code
    value: {from: variable}
    hits: ['users.find({"$where": "this.age > " + age})']
    passes: ['users.find({"$where": "this.a > this.b"})']
  - id: python_cypher_injection
    cwe: 943
    severity: high
    reason: a Cypher query built from a value that is not escaped
    fix: Write $name in the query and pass the value as a parameter.
    call: [session.run, tx.run, graph.run, .execute_query, .cypher_query]
    context: sql
    args:
      - {at: [0, query], from: variable, built: true, text: '(?s)\b(MATCH|MERGE|CREATE) ?\(.*(: |= ?|:["''])["'']?§'}
    hits: ['session.run(f"MATCH (p:Person) WHERE p.name = ''{name}'' RETURN p")']
    passes: ['session.run(f"MATCH (p:{label}) WHERE p.name = $name RETURN p", name=name)']
  - <<: &ldap
      id: python_ldap_injection
      cwe: 90
      severity: high
      reason: an LDAP filter or name built from a value that is not escaped
      fix: Pass the value through escape_filter_chars, or escape_rdn for a name.
      context: ldap
    call: [.search_s, .search_st, .search_ext, .search_ext_s, .paged_search, conn.search, connection.search,
      Connection.search, initialize.search]
    args:
      - {from: variable, built: true, text: '\(\w+[~<>]?=[^()]*§|^(uid|cn|mail|sAMAccountName)=\*?§\*?$'}
    hits: ['conn.search_s(BASE, ldap.SCOPE_SUBTREE, f"(uid={name})")']
    passes: ['conn.search_s(BASE, ldap.SCOPE_SUBTREE, f"(uid={escape_filter_chars(name)})")']
  - <<: *ldap
    call: [.search_s, .search_st, .search_ext, .search_ext_s, ldap3.Connection.search]
    args:
      - {from: request, list: false}
    hits: ['conn.search_s(request.args["dn"], ldap.SCOPE_BASE)']
    passes: ['conn.search_s(BASE, ldap.SCOPE_BASE)']
  - <<: &xpath
      id: python_xpath_injection
      cwe: 643
      severity: high
      reason: an XPath expression built from a value that is not escaped
      fix: Write $name in the expression and pass the value as a keyword argument of xpath().
      context: xml
    call: [.xpath, etree.XPath, etree.ETXPath, .xpathEval, .findall, .iterfind, .findtext, root.find, tree.find]
    except: [re.findall]
    args:
      - {at: [0], from: parameter, built: true, text: '\[[^\]]*[=,]\s*["'']?§'}
    hits: ["def find(tree, name):\n    return tree.xpath(f\"//user[@name='{name}']\")"]
    passes: ["def find(tree, name):\n    return tree.xpath('//user[@name=$name]', name=name)"]
  - <<: *xpath
    call: [.xpath, etree.XPath, etree.ETXPath, .xpathEval]
    args:
      - {at: [0], from: request, list: false}
    hits: ['tree.xpath(request.args["path"])']
    passes: ['tree.xpath("//a[@id=$id]", id=request.args["id"])']

  # Regular expressions
  - id: python_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression that comes from the request
    fix: Pass the value through re.escape.
    call: &regexes [re.compile, re.search, re.match, re.fullmatch, re.findall, re.finditer, re.sub, re.subn, re.split,
      regex.compile]
    context: regex
    args:
      - {at: [0, pattern], from: request, list: false}
    hits: ['re.search(request.args["q"], text)']
    passes: ['re.search(re.escape(request.args["q"]), text)']
  - id: python_catastrophic_regex
    cwe: 1333
    severity: medium
    reason: a regular expression whose nested repetition can take exponential time
    fix: Remove the inner or the outer repetition, or require a separator between the repeats.
    call: *regexes
    args:
      - at: [0, pattern]
        text: '(^|[^\\])\((\?:)?(\\[wdsSW]|[\w.]|\[[^\]]+\])[+*]((\\?[^()\\]|\[[^\]]+\])[?*])?\)[+*][^+]'
    hits: ['re.match(r"^(\w+\s?)*$", line)']
    passes: ['re.match(r"^(\w+\s)*$", line)']
  - id: python_loose_host_regex
    cwe: 20
    severity: low
    reason: a pattern for a host name in which a dot fits any character
    fix: Escape each dot, or compare urlparse(url).hostname with the names that are allowed.
    call: [re.compile, re.search, re.match, re.fullmatch]
    args:
      - {at: [0], literal: true, text: '[a-z)]\.[a-z][a-z0-9-]+\\?\.(com|org|net|io)\b|[a-z]{3}\.(com|org|net)\b'}
    hits: ['re.match(r"https://(api|www).example.org/", url)']
    passes: ['re.match(r"https://(api|www)\.example\.org/", url)']
  - id: python_partial_host_check
    cwe: 20
    severity: low
    reason: a check of a URL that other hosts also pass
    fix: Compare urlparse(url).hostname with the whole name, or with a suffix that starts with a dot.
    call: [.endswith, .startswith]
    args:
      - {at: [0], list: false, literal: true, text: '^(https?://)?[a-z0-9-]+(\.[a-z0-9-]+)*\.(com|org|net|io)$'}
      - {at: [receiver], from: parameter, code: '(?i)url|host|netloc|domain|origin|refer|target'}
    hits: ["def is_ours(url):\n    return url.startswith('https://example.org')"]
    passes: ["def is_ours(url):\n    return url.startswith('https://example.org/')"]
  - id: python_regex_html_filter
    cwe: 116
    severity: low
    reason: script tags removed with a regular expression, which browsers' parsing gets round
    fix: Escape the text with html.escape, or clean it with nh3.
    call: [re.sub, re.compile]
    args:
      - {at: [0], text: '(?i)^(\(\?\w+\))?<(\\s\*)?script'}
    hits: ['re.sub(r"<script[^>]*>", "", comment)']
    passes: ['re.sub(r"<br>", "\n", comment)']

  # Pages
  - <<: &xss
      id: python_reflected_xss
      cwe: 79
      severity: high
      reason: request data written into a page without escaping
      fix: Render a template with autoescaping, or pass the value through markupsafe.escape.
      context: html
      unless: &not_html 'text/(plain|csv)|application/(json|octet|pdf|xml)|image/'
    returns: true
    value:
      from: request
      text: &markup '(?is)<(h[1-6]|p|div|span|a|b|i|br|li|td|html|body|script|img|input|form|pre|strong|title)\b'
      not_code: '^[{\[]'
    hits: ["def hello():\n    return f\"<h1>{request.args['name']}</h1>\""]
    passes: ["def hello():\n    return f\"<h1>{escape(request.args['name'])}</h1>\""]
  - <<: *xss
    call: &responses [make_response, flask.make_response, '*HttpResponse', '*HttpResponseBadRequest',
      '*HttpResponseNotFound', '*HttpResponseForbidden', '*HTMLResponse', Response, flask.Response, web.Response,
      wrappers.Response, response.html, self.write, self.finish, wfile.write, response.write, request.write]
    args:
      - {at: &body [0, content, response, text, body], from: request, built: true, text: *markup}
    hits: ['HttpResponse("<p>No %s here</p>" % request.GET["q"])']
    passes: ['HttpResponse("<p>%s</p>" % request.GET["q"], content_type="text/plain")']
  # Without markup beside it, the type of the reply is less certain.
  - <<: *xss
    severity: medium
    call: *responses
    except: [web.Response]
    args:
      - {at: *body, from: request, list: false, not_code: 'json|\.data\b'}
    hits: ['make_response("Hello " + request.args["name"])']
    passes: ['make_response({"name": request.args["name"]})']
  - <<: *xss
    severity: medium
    returns: true
    within: '[@.]route\(|cherrypy\.expose|HTMLResponse'
    value: {from: request, code: '^f?["'']|^\w+$|^request\.', not_code: '^[{\[(]|json', not_defined: '^\w+ = [\[{]'}
    hits: ["@app.route('/hi/<name>')\ndef hi(name):\n    return 'Hi ' + name"]
    passes: ["@app.route('/hi/<name>')\ndef hi(name):\n    return {'hi': name}"]
  - <<: &marked
      id: python_marked_safe
      cwe: 79
      severity: high
      reason: a value marked as safe HTML without being escaped
      fix: Use format_html or Markup("...").format, which escape their arguments.
      context: html
    call: &marks ['*mark_safe', Markup, markupsafe.Markup, flask.Markup, jinja2.Markup, '*SafeString', '*format_html']
    args:
      - {at: [0], from: variable, built: true, text: '<\w'}
    hits: ['mark_safe(f"<b>{user.name}</b>")']
    passes: ['format_html("<b>{}</b>", user.name)', 'Markup("<b>%s</b>" % escape(name))']
  - <<: *marked
    call: *marks
    args:
      - {at: [0], from: request, list: false}
    hits: ['Markup(request.form["bio"])']
    passes: ['Markup("<p>{}</p>").format(request.form["bio"])']
  - <<: &autoescape
      id: python_autoescape_off
      cwe: 79
      severity: medium
      reason: templates that do not escape what they show
      fix: Pass autoescape=True or select_autoescape().
    assign: [autoescape, .autoescape]
    value: {code: '^(False|None)$'}
    hits: ['env = Environment(loader=loader, autoescape=False)']
    passes: ['env = Environment(loader=loader, autoescape=True)']
  - <<: *autoescape
    severity: low
    call: [jinja2.Environment]
    not_code: 'autoescape|\*\*'
    unless: 'autoescape|\.(ya?ml|txt|conf|sql|tex|md)\b'
    hits: ['env = jinja2.Environment(loader=loader)']
    passes: ['env = jinja2.Environment(loader=loader, autoescape=select_autoescape())']
  - id: python_normalised_after_escaping
    cwe: 176
    severity: medium
    reason: Unicode normalisation that can bring back what was escaped
    fix: Normalise first and escape last.
    call: [unicodedata.normalize]
    args:
      - {at: [0], text: '^NFK'}
      - {at: [1], code: 'escape(\(|$)'}
    hits: ['unicodedata.normalize("NFKC", html.escape(name))']
    passes: ['html.escape(unicodedata.normalize("NFKC", name))']
  - id: python_open_redirect
    cwe: 601
    severity: medium
    reason: a redirect to an address that comes from the request
    fix: Redirect only to relative paths, or check the host against a list.
    call: [redirect, .redirect, '*HttpResponseRedirect', '*HttpResponsePermanentRedirect', '*RedirectResponse',
      '*HTTPFound', '*HTTPSeeOther', '*HTTPRedirect', '*HTTPTemporaryRedirect']
    context: url
    unless: &host_checked '\.(netloc|hostname)\b'
    args:
      - at: [0, url, location, to]
        from: request
        list: false
        text: &host_hole '^(https?://[\w.-]*|//)?§[^§]*$'
        not_code: '(?i)referr?er'
    hits: ['redirect(request.args.get("next"))']
    passes: ['redirect("/items/" + request.args["id"])', 'redirect(url_for("item", id=request.args["id"]))']
  - id: python_open_redirect
    cwe: 601
    severity: medium
    reason: a Location header that comes from the request
    fix: Redirect only to relative paths, or check the host against a list.
    assign: [.Location, headers.location]
    context: url
    unless: *host_checked
    value: {from: request, list: false, text: *host_hole}
    hits: ['response.headers["Location"] = request.args["next"]']
    passes: ['response.headers["Location"] = "/items/" + request.args["id"]']
  - <<: &header
      id: python_header_injection
      cwe: 113
      severity: medium
      reason: a response header that holds request data as it came
      fix: Check the value against a pattern that allows no line breaks.
      context: header
    call: [.send_header, .set_header, .add_header, .setHeader, response.headers.add, Headers.add, headers.set]
    args:
      - {from: request}
    hits: ['self.send_header("X-Name", request.args["name"])']
    passes: ['self.send_header("X-Name", quote(request.args["name"]))']
  - <<: *header
    assign: ['*.Content-Type', '*.Content-Disposition', '*.Content-Language', '*.Set-Cookie', '*.headers.X-*']
    value: {from: request, list: false}
    hits: ['response.headers["Content-Type"] = request.args["type"]']
    passes: ['response.headers["Content-Type"] = TYPES[request.args["type"]]']
  - id: python_mail_header_injection
    cwe: 93
    severity: medium
    reason: mail headers joined by hand from request data
    fix: Build the message with email.message.EmailMessage.
    call: [.sendmail]
    context: header
    args:
      - {at: [2, msg], from: request, built: true, text: '(Subject|To|From|Cc): [^\\\n]*§'}
    hits: ['smtp.sendmail(me, to, f"Subject: {request.form[''topic'']}\n\nHello")']
    passes: ['smtp.sendmail(me, to, f"Subject: Note\n\n{request.form[''text'']}")']
  - id: python_csv_injection
    cwe: 1236
    severity: low
    reason: request data in a CSV cell, which a spreadsheet may run as a formula
    fix: Put an apostrophe before values that start with =, +, - or @.
    call: [.writerow, .writerows]
    args:
      - {at: [0], from: request}
    hits: ['writer.writerow([request.form["name"], 1])']
    passes: ['writer.writerow([escape_cell(request.form["name"]), 1])']
  - id: python_log_injection
    cwe: 117
    severity: low
    reason: request data logged with its line breaks
    fix: Log the value with %r, or remove \r and \n from it.
    call: &logs [logging.debug, logging.info, logging.warning, logging.error, logging.critical, logging.exception,
      logging.log, '*logger.debug', '*logger.info', '*logger.warning', '*logger.warn', '*logger.error',
      '*logger.critical', '*logger.exception', log.debug, log.info, log.warning, log.error]
    context: log
    not_code: '%r|!r\}'
    args:
      - {at: [0+], from: request, list: false}
    hits: ['app.logger.info("Search for %s", request.args["q"])']
    passes: ['app.logger.info("Search for %r", request.args["q"])']

  # Files
  - <<: &path
      id: python_path_traversal
      cwe: 22
      severity: high
      reason: a file path built from request data
      fix: Use safe_join or secure_filename, or resolve the path and check that it stays inside its folder.
      context: path
      unless: '\.parents\b'
    call: [open, io.open, os.open, codecs.open, gzip.open, aiofiles.open, tarfile.open, send_file, flask.send_file,
      '*FileResponse', '*serve_file', os.remove, os.unlink, os.rmdir, os.removedirs, os.mkdir, os.makedirs, os.listdir,
      os.scandir, os.walk, os.chmod, os.chown, shutil.rmtree, '*send_from_directory']
    args:
      - {at: [0, file, path, directory], from: request, list: false, not_code: 'BytesIO|StringIO|\.(stream|file)$'}
    hits: ['open(os.path.join(ROOT, request.args["name"]))']
    passes:
      - 'open(os.path.join(ROOT, secure_filename(request.args["name"])))'
      - 'send_from_directory(ROOT, request.args["name"])'
  - <<: *path
    call: [os.rename, os.replace, os.symlink, os.link, shutil.copy, shutil.copy2, shutil.copyfile, shutil.copytree,
      shutil.move]
    args:
      - {at: [0, 1, src, dst], from: request, list: false}
    hits: ['shutil.move(draft, "/srv/" + request.form["name"])']
    passes: ['shutil.move(draft, "/srv/" + os.path.basename(request.form["name"]))']
  - <<: *path
    call: [.read_text, .read_bytes, .write_text, .write_bytes, .unlink, .iterdir, Path.open]
    args:
      - {at: [receiver], from: request, list: false}
    hits: ['(ROOT / request.args["name"]).read_text()']
    passes: ['(ROOT / "notes.txt").write_text(request.form["text"])']
  - <<: &upload
      id: python_unrestricted_upload
      cwe: 434
      severity: high
      reason: an upload saved under the name that the client gave it
      fix: Save it under secure_filename(name) or a random name, and allow only known extensions.
      context: path
    call: [.save]
    args:
      - {at: [0, dst], from: request, list: false}
      - {at: [receiver], code: 'request\.files'}
    hits: ["upload = request.files['file']\nupload.save(os.path.join(ROOT, upload.filename))"]
    passes: ["upload = request.files['file']\nupload.save(os.path.join(ROOT, f'{uuid.uuid4()}.png'))"]
  # A check of the extension leaves the folders in the name.
  - <<: *upload
    severity: medium
    call: [.save]
    unless: 'secure_filename|basename'
    args:
      - {at: [0, dst], code: '[,+] \w+\.filename\)?$'}
      - {at: [receiver], code: 'request\.files'}
    hits: ["file = request.files['a']\nif allowed(file.filename):\n    file.save(os.path.join(ROOT, file.filename))"]
    passes: ["file = request.files['a']\nfile.save(os.path.join(ROOT, secure_filename(file.filename)))"]
  - id: python_archive_traversal
    cwe: 22
    severity: medium
    reason: a tar archive unpacked without a check of where its members go
    fix: Pass filter="data".
    call: [tarfile.open.extractall, tarfile.open.extract, TarFile.extractall, TarFile.extract, tar.extractall,
      tar.extract, shutil.unpack_archive]
    not_code: 'members\s*=|filter\s*=\s*(["''](data|tar)|[\w.]+)|\.zip|["'']zip'
    unless: &contained '["'']\.\.|(real|abs|common)path|commonprefix|relative_to|extraction_filter|is_?(safe|within)'
    hits: ["with tarfile.open(name) as archive:\n    archive.extractall(folder)"]
    passes: ["with tarfile.open(name) as archive:\n    archive.extractall(folder, filter='data')"]
  - id: python_zip_slip
    cwe: 22
    severity: medium
    reason: a file written under a name that an archive gave
    fix: Use ZipFile.extract, or resolve the path and check that it stays inside its folder.
    call: [open]
    within: '(?s)for \w+ in \w+\.(namelist|infolist|getmembers|getnames)\(\).*(path\.join\(|\+)'
    unless: *contained
    context: path
    args:
      - {at: [0], from: variable}
      - {at: [1], text: '^wb'}
    hits: ["for name in archive.namelist():\n    open(os.path.join(OUT, name), 'wb').write(archive.read(name))"]
    passes: ["for name in archive.namelist():\n    open(os.path.join(OUT, os.path.basename(name)), 'wb')"]
  - id: python_insecure_temp_name
    cwe: 377
    severity: medium
    reason: a temporary name that another process can take first
    fix: Use tempfile.NamedTemporaryFile or tempfile.mkstemp.
    call: [tempfile.mktemp, mktemp, os.tempnam, os.tmpnam]
    hits: ['name = tempfile.mktemp()']
    passes: ['handle, name = tempfile.mkstemp()']
  - id: python_predictable_temp_file
    cwe: 377
    severity: low
    reason: a file written under a predictable name in a shared folder
    fix: Use tempfile.NamedTemporaryFile or tempfile.mkstemp.
    call: [open]
    unless: 'uuid|token_hex'
    args:
      - {at: [0], text: '^(/var)?/tmp|^/dev/shm/'}
      - {at: [1, mode], text: '^[wa]'}
    hits: ['open("/tmp/report.txt", "w")']
    passes: ['open("/tmp/report.txt", "x")']
  - <<: &permissions
      id: python_wide_permissions
      cwe: 732
      severity: medium
      reason: a file that every user may change
      fix: Give access to the owner alone, as with 0o600 or 0o700.
    call: [.chmod, os.fchmod, os.lchmod]
    args:
      - {code: '^0o?[0-7]?[0-7][0-7][2367]$|^(511|438|777)$|S_IWOTH|S_IRWXO', not_code: '~|0o?1777'}
    hits: ['os.chmod(path, 0o777)']
    passes: ['os.chmod(path, 0o600)', 'os.chmod(path, mode & ~stat.S_IWOTH)']
  - <<: *permissions
    call: [os.umask]
    unless: 'umask\([a-z]'
    args:
      - {at: [0], code: '^0o?0*$'}
    hits: ['os.umask(0)']
    passes: ["mask = os.umask(0)\nos.umask(mask)"]

  # Requests to other servers
  - <<: &ssrf
      id: python_ssrf
      cwe: 918
      severity: high
      reason: a request to a host that the client chooses
      fix: Check the parsed host against a list of those that are allowed.
      context: url
      unless: *host_checked
    call: [requests.get, requests.post, requests.put, requests.patch, requests.delete, requests.head, httpx.get,
      httpx.post, Session.get, Session.post, ClientSession.get, ClientSession.post, httpx.Client.get,
      httpx.Client.post, AsyncClient.get, AsyncClient.post, urlopen, .urlopen, .urlretrieve, request.Request,
      urllib2.Request, .HTTPConnection, .HTTPSConnection, AsyncHTTPClient.fetch, HTTPClient.fetch, driver.get,
      page.goto, pdfkit.from_url]
    args:
      - {at: [0, url, host], from: request, list: false, text: *host_hole}
    hits: ['requests.get(request.args["url"])', 'urlopen("https://" + request.args["site"] + ".example.org/")']
    passes: ['requests.get("https://example.org/search", params={"q": request.args["q"]})']
  - <<: *ssrf
    call: [requests.request, httpx.request, Session.request, PoolManager.request]
    args:
      - {at: [1, url], from: request, list: false, text: *host_hole}
    hits: ['requests.request("GET", request.json["url"])']
    passes: ['requests.request("POST", HOOK, json=request.json)']
  # With several unknown parts, the host may not be the one that the client sent.
  - <<: *ssrf
    severity: medium
    call: &fetches [requests.get, requests.post, requests.put, requests.delete, httpx.get, httpx.post, urlopen,
      .urlopen]
    args:
      - {at: [0, url], from: request, text: '^https?://[\w.-]*§[^?]*§'}
    hits: ['requests.get("https://%s/%s" % (request.args["host"], page))']
    passes: ['requests.get("https://%s/find?q=%s" % (host, request.args["q"]))']
  - id: python_url_path_injection
    cwe: 918
    severity: low
    reason: request data in the path of a call to another server
    fix: Pass the value through urllib.parse.quote(value, safe="").
    call: *fetches
    context: url
    args:
      - {at: [0, url], from: request, text: '^https?://[\w.:-]+/[^?]*§'}
    hits: ['requests.get("https://example.org/users/" + request.args["name"])']
    passes: ['requests.get("https://example.org/users/" + quote(request.args["name"], safe=""))']

  # Parsers
  - &pickle
    id: python_unsafe_deserialisation
    cwe: 502
    severity: high
    reason: data read in a format that can run code
    fix: Use JSON for data that others can write, or verify a signature first.
    call: [pickle.loads, pickle.Unpickler, cPickle.loads, _pickle.loads, dill.loads, cloudpickle.loads, marshal.loads,
      jsonpickle.decode, jsonpickle.loads, shelve.open]
    context: code
    unless: 'compare_digest'
    not_code: '^shelve.*, (flag=)?["'']n["'']'
    args:
      - {at: [0, file, data], from: variable, not_code: '\.(dumps|encode)$'}
    hits: ['pickle.loads(base64.b64decode(request.cookies["cart"]))']
    passes: ['copy = pickle.loads(pickle.dumps(item))']
  - <<: *pickle
    call: &loads [pickle.load, cPickle.load, _pickle.load, dill.load, cloudpickle.load, marshal.load]
    args:
      - {at: [0, file], from: input}
    hits: ['pickle.load(request.files["state"])']
  # A cache, or a file whose name the object keeps, is most often one that the program wrote itself.
  - <<: *pickle
    call: *loads
    unless: 'compare_digest|open\(([\w.]*(?i:cache)|self\.\w+,)'
    hits: ['pickle.load(open(name, "rb"))']
    passes: ['pickle.load(open(cache_path, "rb"))']
  - <<: &model
      id: python_unsafe_model_load
      cwe: 502
      severity: high
      reason: a model or a table read with pickle, which can run code
      fix: Use a format without code, such as safetensors or Parquet, or pass weights_only=True.
      context: code
    call: [torch.load, joblib.load, pandas.read_pickle, pd.read_pickle]
    not_code: 'weights_only\s*=\s*True'
    args:
      - {at: [0], from: request}
    hits: ['joblib.load(request.files["model"])']
    passes: ['torch.load(request.files["model"], weights_only=True)']
  - <<: *model
    severity: medium
    call: [torch.load, numpy.load, np.load]
    code: 'weights_only\s*=\s*False|allow_pickle\s*=\s*True'
    hits: ['np.load(name, allow_pickle=True)']
    passes: ['np.load(name)']
  - id: python_unsafe_yaml
    cwe: 502
    severity: high
    reason: YAML read with a loader that can build Python objects
    fix: Use yaml.safe_load.
    call: [yaml.load, yaml.load_all, yaml.unsafe_load, yaml.unsafe_load_all, yaml.full_load, yaml.full_load_all]
    context: code
    unless: 'YAML\(|Safe(Loader|Constructor)|BaseLoader|RoundTrip'
    args:
      - {at: [0, stream], from: variable}
      - {at: [1, Loader], not_code: '(^|\.)C?(Unsafe|Full)?Loader$', missing: true}
    hits: ['yaml.load(request.data, Loader=yaml.Loader)', 'config = yaml.load(stream)']
    passes: ['yaml.load(stream, Loader=yaml.SafeLoader)']
  - <<: &xxe
      id: python_external_entities
      cwe: 611
      severity: medium
      reason: an XML parser that loads external entities
      fix: Leave external entities off (resolve_entities=False in lxml), or use defusedxml.
    call: [.XMLParser, XMLParser, .iterparse, .XMLPullParser]
    code: 'resolve_entities\s*=\s*True|no_network\s*=\s*False'
    hits: ['parser = etree.XMLParser(resolve_entities=True)']
    passes: ['parser = etree.XMLParser(resolve_entities=False)']
  - <<: *xxe
    call: [.setFeature]
    code: 'external.(ges|pes|general|parameter).*,\s*(True|1)'
    hits: ['parser.setFeature(feature_external_ges, True)']
    passes: ['parser.setFeature(feature_external_ges, False)']
  - <<: *xxe
    reason: XML from outside read with lxml's defaults, which load external entities before version 5
    call: [etree.fromstring, etree.XML, etree.parse, etree.iterparse, objectify.fromstring]
    unless: 'resolve_entities\s*=\s*False|defusedxml'
    context: code
    args:
      - {at: [0], from: input}
    hits: ['etree.fromstring(request.data)']
    passes: ['etree.fromstring(request.data, etree.XMLParser(resolve_entities=False))']
  - <<: *xxe
    severity: low
    reason: XML read with lxml's defaults, which load external entities before version 5
    call: [lxml.etree.fromstring, lxml.etree.XML]
    context: code
    args:
      - {at: [0], from: parameter}
      - {at: [1, parser], missing: true}
    hits: ["from lxml import etree\ndef read(text):\n    return etree.fromstring(text)"]
    passes: ["from lxml import etree\ndef read(text):\n    return etree.fromstring(text, PARSER)"]
  - id: python_entity_expansion
    cwe: 776
    severity: medium
    reason: XML from the request read by a parser that expands entities
    fix: Parse it with defusedxml.
    call: [ElementTree.fromstring, ElementTree.parse, ElementTree.XML, ElementTree.iterparse, cElementTree.fromstring,
      ET.fromstring, ET.parse, minidom.parse, minidom.parseString, pulldom.parse, pulldom.parseString, sax.parse,
      sax.parseString, make_parser.parse]
    except: ['defusedxml.*']
    context: code
    args:
      - {at: [0], from: request}
    hits: ["import xml.etree.ElementTree as ET\nET.fromstring(request.data)"]
    passes: ["import defusedxml.ElementTree as ET\nET.fromstring(request.data)"]
  - <<: &xml
      id: python_xml_injection
      cwe: 91
      severity: medium
      reason: XML or a stylesheet built from a value that is not escaped
      fix: Build the elements with the library, and keep stylesheets fixed.
      context: xml
    call: [.fromstring, etree.XML, .parseString]
    args:
      - {at: [0], from: parameter, built: true, text: '(?s)<\w+.*<\w+[^<]*§'}
    hits: ["def user(name):\n    return ET.fromstring(f'<user><name>{name}</name></user>')"]
    passes: ["def user(name):\n    return ET.fromstring(f'<user><name>{escape(name)}</name></user>')"]
  - <<: *xml
    call: [etree.XSLT, .xslt]
    within: 'request\.'
    code: '^[\w.]*(XSLT|xslt)\('
    not_code: 'access_control|\)\('
    args:
      - {at: [0], from: parameter}
    hits: ['etree.XSLT(etree.XML(request.form["style"]))']
    passes: ["transform = etree.XSLT(etree.parse('style.xsl'))\nprint(request.path)"]

  # Cryptography
  - <<: &password_hash
      id: python_fast_password_hash
      cwe: 916
      severity: medium
      reason: a password hashed with a function that is fast to guess against
      fix: Use argon2, bcrypt or hashlib.scrypt with a random salt.
    call: [hashlib.md5, hashlib.sha1, hashlib.sha224, hashlib.sha256, hashlib.sha384, hashlib.sha512, hashlib.sha3_256,
      hashlib.sha3_512, hashlib.blake2b, hashlib.new, SHA256.new, hashlib.sha256.update, hashlib.sha512.update]
    unless: '(?i)bcrypt|pbkdf2|scrypt|argon2|pwned'
    args:
      - {code: '(?i)passw(or)?d|\bpwd?\b'}
    hits: ['hashlib.sha256(password.encode()).hexdigest()']
    passes: ['hashlib.sha256(document).hexdigest()']
  - <<: &hash
      id: python_weak_hash
      cwe: 328
      severity: medium
      reason: a hash function with known collisions
      fix: Use SHA-256, or pass usedforsecurity=False where it protects nothing.
      not_code: 'usedforsecurity\s*=\s*False'
      # A digest that is turned into a number picks a bucket or labels something.
      unless: '\bint\([^\n]*hexdigest\(\)'
    call: [hashlib.md5, hashlib.sha1, md5, sha1, md5.new, sha.new, MD2.new, MD4.new, MD5.new, SHA.new, SHA1.new,
      hashes.MD5, hashes.SHA1]
    hits: ['hashlib.md5(data).hexdigest()']
    passes: ['hashlib.md5(data, usedforsecurity=False)']
  - <<: *hash
    call: [hashlib.new]
    args:
      - {at: [0, name], text: '(?i)^(md[245]|sha-?1?)$'}
    hits: ['hashlib.new("md5", data)']
    passes: ['hashlib.new("sha256", data)']
  - <<: &work
      id: python_low_work_factor
      cwe: 916
      severity: medium
      reason: a password hash with too few rounds
      fix: Use 600,000 iterations of PBKDF2, or a bcrypt cost of 12.
    call: [hashlib.pbkdf2_hmac, '*PBKDF2HMAC', PBKDF2, KDF.PBKDF2]
    args:
      - {at: [3, iterations, count], below: 10000}
    hits: ['hashlib.pbkdf2_hmac("sha256", password, salt, 1000)']
    passes: ['hashlib.pbkdf2_hmac("sha256", password, salt, 600000)']
  - <<: *work
    call: [bcrypt.gensalt]
    args:
      - {at: [0, rounds], below: 10}
    hits: ['bcrypt.gensalt(4)']
    passes: ['bcrypt.gensalt(12)']
  - <<: &salt
      id: python_fixed_salt
      cwe: 760
      severity: medium
      reason: a password hashed with a salt that never changes
      fix: Make a salt with os.urandom(16) for each password and store it beside the hash.
    call: [hashlib.pbkdf2_hmac, '*PBKDF2HMAC', hashlib.scrypt, '*Scrypt']
    args:
      - {at: [2, salt], literal: true, not_code: '^\d+$'}
    hits: ['hashlib.pbkdf2_hmac("sha256", password, b"pepper", 600000)']
    passes: ['hashlib.pbkdf2_hmac("sha256", password, os.urandom(16), 600000)']
  - <<: *salt
    call: [bcrypt.hashpw, PBKDF2, KDF.PBKDF2, crypt.crypt]
    args:
      - {at: [1, salt], literal: true}
    hits: ['PBKDF2(password, b"pepper", count=600000)']
    passes: ['bcrypt.hashpw(password, bcrypt.gensalt())']
  - id: python_weak_cipher
    cwe: 327
    severity: medium
    reason: a cipher that is broken or has too small a block
    fix: Use AES-GCM or ChaCha20-Poly1305.
    call: [DES.new, DES3.new, ARC2.new, ARC4.new, Blowfish.new, CAST.new, XOR.new, algorithms.TripleDES,
      algorithms.Blowfish, algorithms.ARC4, algorithms.IDEA, algorithms.CAST5, algorithms.SEED, pyDes.des,
      pyDes.triple_des]
    hits: ['cipher = DES.new(key, DES.MODE_CBC)']
    passes: ['cipher = AES.new(key, AES.MODE_GCM)']
  - id: python_ecb_mode
    cwe: 327
    severity: medium
    reason: encryption in ECB mode, which shows patterns in the data
    fix: Use an authenticated mode such as GCM.
    read: [.MODE_ECB, MODE_ECB]
    call: [modes.ECB, .AESModeOfOperationECB]
    hits: ['AES.new(key, AES.MODE_ECB)', 'Cipher(algorithms.AES(key), modes.ECB())']
    passes: ['Cipher(algorithms.AES(key), modes.GCM(nonce))']
  - id: python_padding_oracle
    cwe: 209
    severity: low
    reason: CBC decryption without a MAC that reports bad padding
    fix: Use GCM or Fernet, or add an HMAC of the ciphertext.
    read: [AES.MODE_CBC]
    call: [modes.CBC]
    within: 'except\s+ValueError.*\s+.*(?i:padding)'
    unless: '(?i)hmac|cmac|signature'
    hits:
      - |
        try:
            text = unpad(AES.new(key, AES.MODE_CBC, iv).decrypt(data), 16)
        except ValueError:
            reply("Bad padding")
    passes: ['text = AES.new(key, AES.MODE_GCM, nonce).decrypt_and_verify(data, tag)']
  - id: python_weak_rsa_padding
    cwe: 780
    severity: medium
    reason: RSA encryption with PKCS#1 v1.5 padding
    fix: Use OAEP padding.
    call: [Cipher.PKCS1_v1_5.new, .encrypt]
    code: '^PKCS1_v1_5|PKCS1v15\('
    hits: ['key.encrypt(message, padding.PKCS1v15())']
    passes: ['key.sign(message, padding.PKCS1v15(), hashes.SHA256())']
  - <<: &key_size
      id: python_short_key
      cwe: 326
      severity: medium
      reason: a key that is too short
      fix: Use at least 2048 bits for RSA, DSA and Diffie-Hellman, and a curve of at least 256.
    call: [RSA.generate, DSA.generate, rsa.newkeys, dsa.generate_private_key, dsa.generate_parameters, RSAKey.generate]
    args:
      - {at: [0, bits, key_size, nbits], below: 2048}
    hits: ['RSA.generate(1024)']
    passes: ['RSA.generate(3072)']
  - <<: *key_size
    call: [rsa.generate_private_key, dh.generate_parameters, PKey.generate_key]
    args:
      - {at: [1, key_size, bits], below: 2048}
    hits: ['rsa.generate_private_key(public_exponent=65537, key_size=1024)']
    passes: ['rsa.generate_private_key(public_exponent=65537, key_size=2048)']
  - <<: *key_size
    read: [ec.SECP192R1, ec.SECT163K1, ec.SECT163R2, ecdsa.NIST192p]
    call: [ec.SECP192R1, ec.SECT163K1, ec.SECT163R2]
    hits: ['ec.generate_private_key(ec.SECP192R1())']
    passes: ['ec.generate_private_key(ec.SECP256R1())']
  - <<: &iv
      id: python_fixed_iv
      cwe: 1204
      severity: medium
      reason: an initialisation vector or a nonce that never changes
      fix: Make a new one with os.urandom for each message.
    call: [AES.new, ChaCha20.new, ChaCha20_Poly1305.new, Salsa20.new]
    args:
      - {at: [2, iv, IV, nonce], literal: true, not_code: '^None$'}
    hits: ["iv = b'0' * 16\nAES.new(key, AES.MODE_CBC, iv)"]
    passes: ['AES.new(key, AES.MODE_CBC, os.urandom(16))']
  - <<: *iv
    call: [modes.CBC, modes.CTR, modes.GCM, modes.CFB, modes.OFB, AESGCM.encrypt, ChaCha20Poly1305.encrypt]
    args:
      - {at: [0], literal: true}
    hits: ['modes.CBC(b"\x00" * 16)']
    passes: ['modes.CBC(os.urandom(16))']
  - <<: &key
      id: python_hardcoded_key
      cwe: 321
      severity: medium
      reason: a cryptographic key written in the code
      fix: Read the key from the environment or a secret store.
    call: [AES.new, algorithms.AES, Fernet, fernet.Fernet, AESGCM, aead.AESGCM, hmac.new, hmac.HMAC, ChaCha20.new,
      '*URLSafeSerializer', '*URLSafeTimedSerializer']
    args:
      - {at: [0, key], literal: true, text: '...', not_code: '^None$'}
    hits: ['AES.new(b"<<16 a-z0-9>>", AES.MODE_GCM)']
    passes: ['AES.new(os.urandom(32), AES.MODE_GCM)']
  - <<: *key
    call: [jwt.encode, jwt.decode]
    args:
      - {at: [1, key], literal: true, text: '...', not_text: 'PUBLIC|^None$'}
    hits: ['jwt.encode(claims, "<<12 a-z>>", algorithm="HS256")']
    passes: ['jwt.encode(claims, os.environ["JWT_KEY"], algorithm="HS256")']
  - id: python_weak_random
    cwe: 338
    severity: medium
    reason: a secret made with a generator that can be predicted
    fix: Use the secrets module.
    call: [random.random, random.randint, random.randrange, random.choice, random.choices, random.sample,
      random.getrandbits, random.randbytes]
    except: ['*np.random.*', 'numpy.random.*']
    within: >-
      (?ix) passw(or)?d | secret | nonce | \bsalt | _salt | (\b|_)otp | csrf | captcha | session_?(id|key) | session\[
      | (gen|generate|create|make|new|random|reset|auth|access|api|encryption|private)_?(token|key|pin|iv)\b
      | \btoken\x20?= | (verification|reset|auth|security|invite)_?code | ascii_\w+\x20?\+\x20?string\.digits
    unless: SystemRandom
    hits: ["def make_token():\n    return ''.join(random.choices('abcdef', k=32))"]
    passes: ["def roll():\n    return random.randint(1, 6)", 'token = random.SystemRandom().getrandbits(128)']
  - id: python_weak_random
    cwe: 338
    severity: low
    reason: a name or an identifier made with a generator that can be predicted
    fix: Use secrets.choice or uuid.uuid4 if it must not be guessed.
    call: [random.choice, random.choices, random.sample]
    except: ['*np.random.*', 'numpy.random.*']
    code: '\bstring\.(ascii_|letters|digits|hexdigits)'
    within: '\.join\('
    hits: ["name = ''.join(random.choices(string.ascii_lowercase, k=8))"]
    passes: ['letter = random.choice(string.ascii_lowercase)']
  - id: python_predictable_identifier
    cwe: 340
    severity: medium
    reason: a token made from the time
    fix: Use secrets.token_urlsafe.
    assign: ['*token', '*session_id', '*secret', '*api_key', nonce]
    value: {code: '^(str\(|int\(|hashlib\.\w+\()*(uuid\.uuid1|time\.time)\(', not_code: 'random|secrets'}
    hits: ['reset_token = str(uuid.uuid1())']
    passes: ['reset_token = str(uuid.uuid4())']
  - id: python_timing_comparison
    cwe: 208
    severity: low
    reason: a secret compared in a time that shows how much of it is right
    fix: Use hmac.compare_digest.
    compare: [hmac.new.digest, hmac.new.hexdigest, hmac.digest, expected_signature, computed_signature, expected_mac,
      expected_token, api_key, API_KEY, API_TOKEN, SECRET_KEY, SECRET_TOKEN, csrf_token]
    value: {literal: false}
    hits: ['ok = hmac.new(key, body, "sha256").hexdigest() == given']
    passes: ['ok = hmac.compare_digest(hmac.new(key, body, "sha256").hexdigest(), given)', 'missing = api_key == ""']

  # Connections
  - <<: &tls
      id: python_certificate_check_off
      cwe: 295
      severity: medium
      reason: a TLS connection that accepts any certificate
      fix: Leave the check on, and name your own authority's certificate if you need to.
    assign: [.verify, .verify_ssl, .ssl_verify, .verify_certs, .validate_cert, TCPConnector.ssl, get.ssl, post.ssl]
    except: [decode.verify]
    value: {code: '^False$'}
    hits: ['requests.get(url, verify=False)', 'aiohttp.TCPConnector(ssl=False)']
    passes: ['requests.get(url, verify="ca.pem")']
  - <<: *tls
    assign: [.verify_mode, .cert_reqs, .ssl_cert_reqs, .validate]
    value: {code: '^["'']?(\w+\.)?CERT_NONE["'']?$'}
    hits: ['context.verify_mode = ssl.CERT_NONE']
    passes: ['context.verify_mode = ssl.CERT_REQUIRED']
  - <<: *tls
    call: [ssl._create_unverified_context]
    not_code: 'SERVER|CERT_REQUIRED'
    hits: ['urlopen(url, context=ssl._create_unverified_context())']
    passes: ['urlopen(url, context=ssl.create_default_context())']
  - <<: *tls
    assign: [ssl._create_default_https_context]
    call: [.set_verify]
    code: 'unverified|VERIFY_NONE'
    hits: ['ssl._create_default_https_context = ssl._create_unverified_context']
    passes: ['context.set_verify(SSL.VERIFY_PEER)']
  - <<: *tls
    call: [ssl.wrap_socket]
    not_code: 'CERT_REQUIRED|server_side\s*=\s*True|certfile|\*\*'
    hits: ['secure = ssl.wrap_socket(sock)']
    passes: ['secure = context.wrap_socket(sock, server_hostname=host)']
  - id: python_hostname_check_off
    cwe: 297
    severity: medium
    reason: a TLS connection that accepts a certificate for any host
    fix: Leave check_hostname on.
    assign: [.check_hostname, .assert_hostname, .tlsAllowInvalidHostnames]
    unless: 'PROTOCOL_TLS_SERVER|CLIENT_AUTH|match_hostname'
    code: 'hostname\s*=\s*False|Hostnames\s*=\s*True'
    hits: ['context.check_hostname = False']
    passes: ['context.check_hostname = True']
  - id: python_old_tls
    cwe: 327
    severity: medium
    reason: a version of SSL or TLS that is broken
    fix: Use ssl.create_default_context(), which asks for TLS 1.2 or later.
    read: [ssl.PROTOCOL_SSLv2, ssl.PROTOCOL_SSLv3, ssl.PROTOCOL_TLSv1, ssl.PROTOCOL_TLSv1_1, TLSVersion.SSLv3,
      TLSVersion.TLSv1, TLSVersion.TLSv1_1, SSL.SSLv2_METHOD, SSL.SSLv3_METHOD, SSL.TLSv1_METHOD, SSL.TLSv1_1_METHOD]
    hits: ['context = ssl.SSLContext(ssl.PROTOCOL_TLSv1)']
    passes: ['context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)']
  - <<: &host_key
      id: python_host_key_check_off
      cwe: 322
      severity: medium
      reason: an SSH client that trusts any host key
      fix: Load the known hosts and reject the rest.
    call: [.set_missing_host_key_policy]
    code: 'AutoAddPolicy|WarningPolicy'
    hits: ['client.set_missing_host_key_policy(paramiko.AutoAddPolicy())']
    passes: ['client.set_missing_host_key_policy(paramiko.RejectPolicy())']
  - <<: *host_key
    assign: [connect.known_hosts, .hostkeys]
    value: {code: '^None$'}
    hits: ['asyncssh.connect(host, known_hosts=None)']
    passes: ['asyncssh.connect(host, known_hosts="hosts")']
  - id: python_cleartext_protocol
    cwe: 319
    severity: low
    reason: a protocol that sends passwords and data unencrypted
    fix: Use SSH, FTP_TLS, or the SSL form of the client.
    call: [telnetlib.Telnet, ftplib.FTP, poplib.POP3, imaplib.IMAP4, smtplib.SMTP.login]
    unless: 'starttls|stls\('
    hits: ['ftp = ftplib.FTP(host)', "smtp = smtplib.SMTP(host)\nsmtp.login(user, password)"]
    passes: ["smtp = smtplib.SMTP(host)\nsmtp.starttls()\nsmtp.login(user, password)"]
  - id: python_credentials_over_http
    cwe: 319
    severity: medium
    reason: credentials sent over HTTP
    fix: Use an https address.
    call: [requests.get, requests.post, requests.put, httpx.get, httpx.post]
    code: '(?i)passw|token|secret|api_?key|auth'
    args:
      - {at: [0, url], text: '^http://\w', not_text: '^http://(localhost|127\.|0\.0)'}
    hits: ['requests.post("http://example.org/login", data={"password": password})']
    passes: ['requests.post("https://example.org/login", data={"password": password})']
  - id: python_all_interfaces
    cwe: 1327
    severity: low
    reason: a socket that listens on every network interface
    fix: Bind to 127.0.0.1, or to the one address that must be reached.
    call: [.bind]
    args:
      - {at: [0], list: true, text: '^0\.0\.0\.0 '}
    hits: ['server.bind(("0.0.0.0", 9000))']
    passes: ['server.bind(("127.0.0.1", 9000))']

  # Authentication
  - id: python_jwt_unverified
    cwe: 347
    severity: medium
    reason: a token that is read without checking its signature
    fix: Call jwt.decode with the key and a list of algorithms, and leave verification on.
    call: [jwt.decode, jwt.encode]
    code: '\bverify(_signature)?["'']?\s*[=:]\s*False|algorithms?\s*=\s*(\[[^\]]*)?["''](?i:none)["'']'
    hits: ['jwt.decode(token, options={"verify_signature": False})']
    passes: ['jwt.decode(token, key, algorithms=["RS256"])']
  - id: python_jwt_unverified
    cwe: 347
    severity: medium
    reason: a token that is read without checking its signature
    fix: Verify the token with its key before you use its claims.
    call: [jwt.process_jwt, jwt.get_unverified_claims]
    unless: 'verify_jwt|jwt\.decode'
    hits: ['claims = jwt.get_unverified_claims(token)']
    passes: ["issuer = jwt.get_unverified_claims(token)['iss']\njwt.decode(token, keys[issuer])"]
  - id: python_jwt_expiry_off
    cwe: 613
    severity: low
    reason: a token that is accepted after it has expired
    fix: Leave verify_exp on.
    assign: [.verify_exp]
    value: {code: '^False$'}
    hits: ['jwt.decode(token, key, options={"verify_exp": False})']
    passes: ['jwt.decode(token, key, options={"verify_exp": True})']
  - id: python_hardcoded_secret_key
    cwe: 798
    severity: medium
    reason: a key for signing sessions written in the code
    fix: Read the key from the environment or a secret store.
    assign: ['*secret_key', '*cookie_secret', '*jwt_secret']
    value: {literal: true, text: '...', code: '^[bru]?["'']'}
    hits: ['app.config["SECRET_KEY"] = "<<12 a-z>>"']
    passes: ['app.secret_key = os.environ["SECRET_KEY"]']
  - <<: &credential
      id: python_hardcoded_credential
      cwe: 798
      severity: medium
      reason: a password or a token written in the code
      fix: Read it from the environment or a secret store.
    assign: ['*password', '*passwd', '*passphrase', pwd, .pwd, '*_pwd', db_pass, DB_PASS, '*secret']
    value:
      literal: true
      list: false
      code: '^[bru]?["'']'
      text: '^[!-~]{3,}$'
      not_text: &placeholder >-
        (?i)^[<\[{$%*/.-]|your|xxx|\.\.\.|_here|^https?:|^[a-z_.-]+[_.](password|secret|key|token)$
    hits: ['connect(user="app", password="<<10 a-z0-9>>")']
    passes: ['connect(user="app", password=os.environ["DB_PASSWORD"])', 'password = "<your password>"']
  - <<: *credential
    assign: ['*api_key', '*apikey', '*_token', token, TOKEN, '*access_key', '*private_key', '*encryption_key']
    value:
      literal: true
      list: false
      text: '^[\w:./+=-]*(\d[\w:./+=-]{7}|[\w:./+=-]{7}\d)[\w:./+=-]*$'
      code: '^[bru]?["'']'
      not_text: *placeholder
    hits: ['API_KEY = "k1<<20 a-z0-9>>"']
    passes: ['pad_token = "[PAD]"', 'api_key = "YOUR_API_KEY_1"']
  - <<: *credential
    compare: ['*password', '*passwd', pwd, '*api_key']
    value:
      literal: true
      list: false
      text: '^[!-~]{3,}$'
      not_text: '^(None|True|False|always|never|yes|exit|quit|\d\d\d)$|^[<*]'
    hits: ['if password == "<<10 a-z>>": admit()']
    passes: ['if password == "": refuse()']
  - <<: *credential
    call: [.login, .simple_bind_s, '*HTTPBasicAuth', '*HTTPDigestAuth']
    args:
      - {at: [1], literal: true, text: '^[!-~]{3,}$', not_text: *placeholder, code: '^[bru]?["'']'}
    hits: ['smtp.login("app", "<<10 a-z0-9>>")']
    passes: ['smtp.login("app", password)']
  - <<: *credential
    assign: ['*database_uri', '*database_url', '*mongo_uri', '*broker_url', dsn]
    call: [create_engine, .create_engine, '*MongoClient']
    code: '["''][\w+]+://\w+:[\w!#^&-]{3,}@'
    hits: ['create_engine("postgresql://app:<<10 a-z0-9>>@db/shop")']
    passes: ['create_engine(f"postgresql://app:{password}@db/shop")']
  - id: python_empty_password
    cwe: 258
    severity: low
    reason: a database account with an empty password
    fix: Give the account a password and read it from the environment.
    assign: [connect.password, connect.passwd]
    value: {code: '^(""|'''')$'}
    hits: ['pymysql.connect(user="root", password="")']
    passes: ['pymysql.connect(user="app", password=password)']
  - id: python_plaintext_password
    cwe: 256
    severity: medium
    reason: a password stored as it was typed
    fix: Store a hash made with argon2 or bcrypt.
    call: [.execute]
    unless: '(?i)hash|crypt|argon|digest'
    args:
      - {at: [0], text: '(?is)^\s*(insert into .*\bpassword\b|update .* set .*\bpassword\s*=)'}
      - {at: [1], from: request, code: '(?i)passw|pwd'}
    hits: ['db.execute("INSERT INTO users (password) VALUES (?)", (request.form["password"],))']
    passes: ['db.execute("INSERT INTO users (password) VALUES (?)", (hasher.hash(request.form["password"]),))']
  - id: python_plaintext_password
    cwe: 256
    severity: medium
    reason: a password stored as it was typed
    fix: Store a hash made with argon2 or bcrypt.
    assign: [User.password, user.password, objects.create.password, session.password]
    unless: '(?i)hash|crypt|argon|set_password'
    value: {from: request}
    hits: ['user = User(name=name, password=request.form["password"])']
    passes: ['user = User(name=name, password=make_password(request.form["password"]))']
  - id: python_secret_in_log
    cwe: 532
    severity: medium
    reason: a password or a token written to a log
    fix: Leave the secret out of the message.
    call: *logs
    code: '(\{|[,+%]\s*\(?)([\w.]+[._])?(password|passwd|secret|secret_key|api_key|access_token|private_key)\s*[,)}]'
    args:
      - {at: [0+], from: variable}
    hits: ['logger.info(f"Login by {name} with {password}")']
    passes: ['logger.info(f"Wrong password for {name}")']
  - id: python_trusted_forwarded_header
    cwe: 348
    severity: low
    reason: a decision made on a client address that the client can set
    fix: Use the connection's address, with ProxyFix behind a proxy that you trust.
    call: [headers.get, META.get, environ.get]
    within: '(?i)127\.0\.0\.1|192\.168\.|["'']10\.|allowed|whitelist|allowlist|admin'
    args:
      - {at: [0], text: '(?i)x.(forwarded.for|real.ip)$'}
    hits: ['is_admin = request.headers.get("X-Forwarded-For") == "127.0.0.1"']
    passes: ['is_admin = request.remote_addr == "127.0.0.1"']
  - id: python_trusted_cookie
    cwe: 565
    severity: medium
    reason: a role read from a cookie that the client can set
    fix: Keep the role in the signed session or the database.
    call: [cookies.get, COOKIES.get, self.get_cookie]
    args:
      - {at: [0], text: '(?i)^(is_?admin|admin|(user_?)?role|(is_)?authenticated|logged_?in)$'}
    hits: ['if request.cookies.get("role") == "admin": show()']
    passes: ['theme = request.cookies.get("theme")']
  - <<: &mass
      id: python_mass_assignment
      cwe: 915
      severity: medium
      reason: fields of an object that the request chooses
      fix: Copy only the fields that the client may set.
    call: [setattr]
    unless: 'model_dump\(|\.dict\(|validated_data|cleaned_data'
    args:
      - {at: [1], from: request}
    hits: ["for key, value in request.json.items():\n    setattr(user, key, value)"]
    passes: ["for key in ('name', 'city'):\n    setattr(user, key, request.json[key])"]
  - <<: *mass
    call: [objects.create, objects.filter.update, __dict__.update, User]
    code: '\*\*|__dict__'
    unless: 'model_dump\(|\.dict\(\)\)$|\.dict\(\w|validated_data|cleaned_data'
    args:
      - {at: [0], from: request, list: false, not_code: 'dict\(\)'}
    hits: ['User.objects.create(**request.data)']
    passes: ['User.objects.create(name=request.data["name"])']

  # Web applications' settings
  - <<: &debug
      id: python_debug_mode
      cwe: 489
      severity: medium
      reason: a web application in debug mode, which shows its code and may run a visitor's
      fix: Turn debug mode on from the environment, and only in development.
      value: {code: '^True$'}
    assign: [app.run.debug, application.run.debug, Flask.run.debug, socketio.run.debug, bottle.run.debug,
      run_server.debug, app.debug, config.DEBUG, FastAPI.debug, Starlette.debug, web.Application.debug,
      DebuggedApplication.evalex, run_simple.use_debugger]
    hits: ['app.run(debug=True)']
    passes: ['app.run(debug=os.getenv("DEBUG") == "1")']
  - <<: *debug
    assign: [DEBUG]
    within: 'INSTALLED_APPS|ALLOWED_HOSTS|ROOT_URLCONF'
    hits: ["DEBUG = True\nALLOWED_HOSTS = []"]
    passes: ["DEBUG = False\nALLOWED_HOSTS = []"]
  - <<: &trace
      id: python_stack_trace_exposure
      cwe: 209
      severity: medium
      reason: a stack trace sent to the client
      fix: Log the trace and send a general message.
    returns: true
    within: '[@.]route\(|@\w+\.(get|post|put|delete|errorhandler|exception_handler)\(|\(request\b'
    value: {code: 'traceback\.format_(exc|exception|tb)'}
    hits: ["@app.errorhandler(500)\ndef failed(error):\n    return traceback.format_exc(), 500"]
    passes: ["@app.errorhandler(500)\ndef failed(error):\n    log(traceback.format_exc())\n    return 'Failed', 500"]
  - <<: *trace
    call: ['*jsonify', '*HttpResponse', '*JsonResponse', '*HTTPException', self.write, wfile.write, '*make_response']
    args:
      - {code: 'traceback\.format_(exc|exception|tb)'}
    hits: ['raise HTTPException(500, detail=traceback.format_exc())']
    passes: ['raise HTTPException(500, detail="Failed")']
  - <<: &cookie
      id: python_insecure_cookie
      cwe: 614
      severity: low
      reason: a sensitive cookie that may be sent without TLS
      fix: Set the cookie with secure=True and httponly=True.
    call: [.set_cookie]
    not_code: 'secure\s*=|\*\*|max_age\s*=\s*0|expires\s*=\s*0'
    args:
      - {at: [0, key, name], text: '(?i)sess|token|auth|jwt|sid|user|login|passw'}
    hits: ['response.set_cookie("session_id", value)']
    passes: ['response.set_cookie("session_id", value, secure=True)', 'response.set_cookie("theme", "dark")']
  - <<: *cookie
    assign: [set_cookie.secure, '*SESSION_COOKIE_SECURE', '*CSRF_COOKIE_SECURE', '*JWT_COOKIE_SECURE']
    value: {code: '^False$'}
    hits: ['app.config["SESSION_COOKIE_SECURE"] = False']
    passes: ['app.config["SESSION_COOKIE_SECURE"] = True']
  - id: python_cookie_readable_by_scripts
    cwe: 1004
    severity: low
    reason: a cookie that the page's scripts can read
    fix: Set httponly=True.
    assign: [set_cookie.httponly, '*SESSION_COOKIE_HTTPONLY']
    value: {code: '^False$'}
    hits: ['response.set_cookie("sid", value, secure=True, httponly=False)']
    passes: ['response.set_cookie("sid", value, secure=True, httponly=True)']
  - id: python_password_in_cookie
    cwe: 315
    severity: medium
    reason: a password stored in a cookie
    fix: Keep a random session id in the cookie instead.
    call: [.set_cookie]
    args:
      - {at: [1, value], from: variable, code: '(?i)^[\w.]*passw(or)?d$'}
    hits: ['response.set_cookie("remember", password, secure=True)']
    passes: ['response.set_cookie("remember", session_id, secure=True)']
  - <<: &cors
      id: python_open_cors
      cwe: 942
      severity: medium
      reason: a CORS policy that lets any site read replies
      fix: List the origins that are allowed.
    call: [.add_middleware, CORS, flask_cors.CORS, '*cross_origin']
    code: 'credentials["'']?\s*[=:]\s*True'
    not_code: '(origins|origin_regex)["'']?\s*[=:]\s*(\[\s*)?(["'']h|\w)'
    hits: ['app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)']
    passes: ['CORS(app, origins=["https://example.org"], supports_credentials=True)']
  - <<: *cors
    severity: low
    assign: ['*CORS_ALLOW_ALL_ORIGINS', '*CORS_ORIGIN_ALLOW_ALL', '*.Access-Control-Allow-Origin']
    value: {code: '^(True|["'']\*["''])$|^request\.headers'}
    unless: ' in \w*(?i:origins|allowed)'
    hits: ['response.headers["Access-Control-Allow-Origin"] = "*"']
    passes: ['response.headers["Access-Control-Allow-Origin"] = "https://example.org"']
  - <<: &csrf
      id: python_csrf_off
      cwe: 352
      severity: low
      reason: protection against forged requests switched off
      fix: Leave it on and send the token with each form.
    pattern: '@(csrf_exempt|csrf\.exempt)\b'
    words: ['@csrf']
    hits: ["@csrf_exempt\ndef pay(request):\n    pass"]
    passes: ["@csrf_protect\ndef pay(request):\n    pass"]
  - <<: *csrf
    assign: ['*WTF_CSRF_ENABLED', '*JWT_COOKIE_CSRF_PROTECT', .xsrf_cookies, .require_csrf]
    value: {code: '^False$'}
    unless: 'TESTING'
    hits: ['app.config["WTF_CSRF_ENABLED"] = False']
    passes: ["app.config['TESTING'] = True\napp.config['WTF_CSRF_ENABLED'] = False"]
  - id: python_any_host
    cwe: 644
    severity: low
    reason: a site that trusts any Host header
    fix: List the site's own names in ALLOWED_HOSTS.
    assign: [ALLOWED_HOSTS]
    value: {code: '["'']\*["'']'}
    hits: ['ALLOWED_HOSTS = ["*"]']
    passes: ['ALLOWED_HOSTS = ["example.org"]']
  - id: python_public_bucket
    cwe: 732
    severity: medium
    reason: storage that anyone may write to
    fix: Keep it private and hand out signed URLs.
    assign: [.ACL]
    value: {text: '^public-read-write$'}
    hits: ['s3.create_bucket(Bucket=name, ACL="public-read-write")']
    passes: ['s3.create_bucket(Bucket=name, ACL="private")']
  - id: python_unbounded_allocation
    cwe: 770
    severity: low
    reason: memory or time taken in an amount that the request chooses
    fix: Compare the number with a limit first.
    call: [bytearray, os.urandom, time.sleep, numpy.zeros, numpy.ones, numpy.empty]
    context: size
    unless: '\bmin\('
    args:
      - {at: [0], from: request, code: '^int(\(|$)|^float(\(|$)'}
    hits: ['buffer = bytearray(int(request.args["size"]))']
    passes: ["size = int(request.args['size'])\nif size < 4096:\n    buffer = bytearray(size)"]
