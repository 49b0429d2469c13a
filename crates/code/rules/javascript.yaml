# JavaScript and TypeScript, on servers, in browsers and in Electron.
languages: [javascript]
flow:
  - is: request
    names: [req.query, req.body, req.params, req.param, req.headers, req.header, req.get, req.cookies, req.url,
      req.originalUrl, req.path, req.hostname, req.rawBody, req.payload, req.nextUrl, req.json, req.text, req.formData,
      req.parseBody, req.queryParams, request.query, request.body, request.params, request.param, request.headers,
      request.cookies, request.url, request.payload, request.nextUrl, request.json, request.text, request.formData,
      request.input, request.qs, ctx.query, ctx.params, ctx.querystring, ctx.headers, ctx.path, ctx.url, ctx.cookies,
      context.query, context.params, event.queryStringParameters, event.pathParameters, event.body, event.headers,
      handshake.query, handshake.auth, .originalname, .originalFilename, getQuery, readBody, getRouterParam]
  # What a link or another site controls in a browser.
  - is: request
    names: [location.search, location.hash, location.href, document.URL, document.documentURI, document.referrer,
      window.name, searchParams.get, useSearchParams, useParams, router.query, route.query, $route.query, route.params,
      $route.params, snapshot.queryParams, snapshot.queryParamMap, snapshot.paramMap, snapshot.params]
  - is: request_parameter
    names: ['@Query(', '@Body(', '@Param(', '@Headers(', '@QueryParam(', '@BodyParam(', '@Args(', '@MessageBody(']
  - is: input
    names: [process.argv, process.stdin, Deno.args, Bun.argv, yargs.argv, readline.createInterface,
      promises.createInterface, readlineSync.question, inquirer.prompt, window.prompt]
  - is: constant
    names: [__dirname, __filename, process.cwd, process.execPath, process.pid, process.platform, os.tmpdir, os.homedir,
      Date.now, Math.random, crypto.randomUUID, uuid.v4, uuidv4, nanoid, location.origin, location.protocol,
      location.host, path.sep, ._id, .innerHTML, .outerHTML]
  - is: sanitiser
    names: [Number, Boolean, BigInt, Date, Number.parseFloat, Math.floor, Math.ceil, Math.round, Math.trunc, Math.abs,
      .toFixed, .toISOString, .toLocaleDateString, .toLocaleTimeString, .getTime, .getFullYear, .digest, ObjectId,
      .ObjectId, slugify, btoa, encodeURIComponent, querystring.stringify, qs.stringify, esc, '*escape']
  - {is: sanitiser, text: '^(hex|base64url)$', names: [.toString]}
  - {is: sanitiser, for: [size], names: [Math.min, clamp, .clamp, .length]}
  - is: sanitiser
    for: [html, xml]
    names: [xss, filterXSS, he.encode, encodeURI, '*encodehtml*', '*htmlencode*', '*encodeforhtml*', '*htmlentities',
      '*htmlspecialchars', '*striptags', '*strip_tags', '*encodexml*', entities.encode, .createTextNode, .createElement,
      .renderToString, .renderToStaticMarkup, renderToString, renderToStaticMarkup, .createHTML, .html]
  # Translations are the program's own text, and templates escape for themselves.
  - {is: sanitiser, for: [html], names: [__, .__, gettext, i18n.t, i18next.t, template, .template]}
  - {is: sanitiser, for: [html], text: '^\[[^\]]*<', names: [.replace, .replaceAll]}
  - {is: sanitiser, for: [regex], text: '^\\+\$&$', names: [.replace, .replaceAll]}
  - {is: sanitiser, for: [regex], names: ['*regexescape', '*regexpescape', '*regexpquote']}
  - {is: sanitiser, for: [shell], names: ['*shellescape', '*shellquote', shq]}
  - {is: sanitiser, for: [sql], names: [mysql.format, mysql2.format, SqlString.format, sqlstring.format]}
  - {is: sanitiser, for: [log, header, code], names: [JSON.stringify, util.inspect, encodeURI]}
  - {is: sanitiser, for: [path], names: [path.extname, filenamify]}
  - {is: sanitiser, for: [path], text: '^\\\.$|^\^\(\\\.\\\.', names: [.replace, .replaceAll]}
  # A string cannot carry query operators, and chosen fields cannot carry others.
  - is: sanitiser
    for: [other]
    names: [String, .toString, .trim, .toLowerCase, .toUpperCase, .pick, pick, .safeParse, searchParams.get]
  - {is: check, names: [.test, .includes, .has, .hasOwnProperty, Object.hasOwn, isNaN, Number.isInteger, .isUUID, .isIP,
      .isIPv4, .isFQDN, .isInt, .isNumeric, .isAlpha, .isAlphanumeric, .isMongoId, isIP, '*islocalurl', '*istrusted*']}
  - {is: check, text: '^\^.*\$$|\[\^', names: [.match, .search]}
  - {is: check, for: [path], text: '\.\.', names: [.indexOf]}
  - is: carrier
    names: [path.resolve, path.normalize, path.format, posix.resolve, posix.normalize, JSON.parse, JSON.stringify,
      url.parse, url.resolve, querystring.parse, qs.parse, Buffer.from, atob, Object.assign, Object.values, Object.keys,
      Object.entries, Object.fromEntries, Array.from, Promise.resolve, structuredClone, marked, marked.parse,
      .makeHtml, minimist, $.trim]
  # Filling a placeholder in a template.
  - {is: carrier, text: '^\\?[{%#]\W*[A-Za-z]\w+', names: [.replace, .replaceAll]}
  - {is: formatter, names: [util.format, sprintf]}
  - {is: mapper, names: [.map, .flatMap]}
  - {is: appender, names: [.push, .unshift]}
rules:
  # Commands and code
  - id: javascript_shell_injection
    cwe: 78
    severity: high
    reason: &shell a shell command built from a value that is not quoted
    fix: &execfile Call execFile or spawn with a list of arguments and no shell.
    call: [exec, execSync, .execSync, child_process.exec, childProcess.exec, ChildProcess.exec, child.exec, cp.exec,
      shelljs.exec, shell.exec, sudo.exec, ssh.exec, .execCommandSync, execAsync, execPromise, execaCommand,
      execa.execaCommand, execa.command]
    context: shell
    blocks_from: input
    args: [{at: [0], from: variable, list: false, not_text: '^(?i:select|insert|update|delete|create) '}]
    hits:
      - "const { exec } = require('child_process');\nexec('ping -c 1 ' + req.query.host);"
      - "const run = util.promisify(require('child_process').exec);\nawait run(`git log ${branch}`);"
    passes: ["execSync('git status');", "const found = pattern.exec('a' + line);", "exec('kill ' + Number(pid));"]
  - id: javascript_shell_injection
    cwe: 78
    severity: high
    reason: *shell
    fix: *execfile
    call: &spawn [spawn, .spawn, spawnSync, .spawnSync, execFile, .execFile, execFileSync, .execFileSync, execa,
      execa.execa]
    context: shell
    blocks_from: input
    args: [{at: [shell], text: '^true$|sh$'}, {at: [0, 1], from: variable, not_code: '\bshell\s*:'}]
    hits: ["spawn('ls', [dir], { shell: true });"]
    passes: ["spawn('ls', [dir], { shell: false });", "spawn('npm', ['test'], { shell: true, cwd: dir });"]
  - id: javascript_shell_injection
    cwe: 78
    severity: high
    reason: *shell
    fix: *execfile
    call: *spawn
    context: shell
    blocks_from: input
    args:
      - {at: [0], text: '(^|/)((ba|z|da)?sh|cmd|powershell|pwsh)(\.exe)?$'}
      - {at: [1], from: variable, text: '(?i)(-c|/c|-command) [^$]*§'}
    hits: ["spawn('sh', ['-c', `cat ${file}`]);"]
    passes: ["spawn('sh', ['build.sh', target]);"]
  - id: javascript_program_from_request
    cwe: 78
    severity: high
    reason: a program that the client chooses
    fix: Look the program up in a fixed table.
    call: *spawn
    context: shell
    args: [{at: [0], from: request}]
    hits: ["const cp = require('child_process');\ncp.spawn(req.body.program, []);"]
    passes: ["spawn(PROGRAMS[req.body.name], []);"]
  - id: javascript_argument_injection
    cwe: 88
    severity: medium
    reason: a client's value where a program may read it as an option
    fix: Put "--" before the value, or refuse values that start with a dash.
    call: *spawn
    context: shell
    args:
      - {at: [0], text: '(^|/)(git|hg|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk)$'}
      - {at: [1], from: request, text: '(^| )§', not_text: '(^| )-- '}
    hits: ["execFile('git', ['ls-remote', req.query.remote]);"]
    passes: ["execFile('git', ['ls-remote', '--', req.query.remote]);"]
  - id: javascript_code_injection
    cwe: 95
    severity: high
    reason: &evaluated code that is evaluated from a variable
    fix: Parse data with JSON.parse, and choose behaviour from a table of functions.
    call: [eval, window.eval, global.eval, globalThis.eval, .globalEval, execScript, window.execScript]
    context: code
    blocks_from: input
    args: [{at: [0], from: variable}]
    hits: ["const result = eval(req.body.expression);", "var data = eval('(' + xhr.responseText + ')');"]
    passes: ["const two = eval('1 + 1');", "const data = JSON.parse(req.body.text);"]
  - id: javascript_code_injection
    cwe: 95
    severity: high
    reason: *evaluated
    fix: Write the function out and pass the values as its arguments.
    call: [Function, AsyncFunction]
    context: code
    blocks_from: input
    args: [{from: variable}]
    hits: ["const f = new Function('x', 'return ' + formula);"]
    passes: ["const root = Function('return this')();"]
  - id: javascript_timer_string
    cwe: 95
    severity: high
    reason: a timer that runs a string as code
    fix: Pass a function to the timer.
    call: [setTimeout, setInterval, window.setTimeout, window.setInterval]
    context: code
    args: [{at: [0], from: variable, built: true, not_code: '=>|\bfunction\b', not_defined: '=>|\bfunction\b'}]
    hits: ["window.setTimeout('show(' + name + ')', 100);"]
    passes: ["setTimeout(() => show('a' + name), 100);"]
  - id: javascript_vm_injection
    cwe: 94
    severity: high
    reason: code from a variable run by vm, which is no sandbox
    fix: Do not run code from outside; if you must, use a separate process without privileges.
    call: [.runInNewContext, .runInThisContext, .runInContext, vm.Script, vm.compileFunction, vm.SourceTextModule,
      vm.run, VM.run, NodeVM.run, safeEval]
    context: code
    args: [{at: [0], from: parameter, list: false, not_code: '(?i)sandbox|context'}]
    hits: ["const out = vm.runInNewContext(req.body.code, {});"]
    passes: ["vm.runInNewContext('a + 1', { a: req.body.a });"]
  - id: javascript_page_script_injection
    cwe: 94
    severity: high
    reason: a script for a browser built from a value that is not encoded
    fix: Pass the value as an argument, or encode it with JSON.stringify.
    call: [.executeJavaScript, .executeScript, .injectJavaScript, page.evaluate, page.evaluateHandle]
    context: code
    args: [{at: [0], from: parameter, built: true, not_code: '=>|^function\b'}]
    hits: ["function show(text) { win.webContents.executeJavaScript(`show('${text}')`); }"]
    passes: ["await page.evaluate((text) => show(text), req.body.text);"]
  - id: javascript_module_injection
    cwe: 829
    severity: high
    reason: a module whose name the client chooses
    fix: &modules Look the module up in a fixed table.
    call: [require, import, importScripts, $.getScript]
    context: path
    args: [{at: [0], from: request}]
    hits: ["const plugin = require('./plugins/' + req.query.name);"]
    passes: ["const plugin = require(PLUGINS[req.query.name]);"]
  # A pattern, since a call would have every file with an import parsed.
  - id: javascript_dynamic_require
    cwe: 829
    severity: low
    reason: a module whose name comes from a variable
    fix: *modules
    pattern: "require\\(\\s*((\\w+\\.(join|resolve)\\((\\w+(\\.cwd\\(\\))?,\\s*)?)?[a-z][\\w.]*(\\[\\w+\\])?\\s*\\)|\
      path\\.(join|resolve)\\([a-z]\\w*,|([\"'][^\"'\\n]*[\"']|[a-z][\\w.]*)\\s*\\+\\s*[a-z]|`[^`\\n]*/\\$\\{[a-z])"
    words: ['require(']
    not_code: '__dirname'
    unless: '(?i)function require\(|allowed|whitelist|allowlist|readdir|__webpack_'
    hits: ["function load(name) { return require(name); }"]
    passes: ["const a = require('./a');", "const b = require(path.join(__dirname, 'b'));"]
  - id: javascript_dynamic_method
    cwe: 470
    severity: medium
    reason: a call of whichever method the client names
    fix: Keep the handlers in a Map and check that the name is in it.
    pattern: '\[(req|request|ctx)\.(query|body|params)\.\w+\]\('
    words: ['[req.', '[request.', '[ctx.']
    unless: 'hasOwn|\.includes\(|\.has\('
    hits: ["const result = actions[req.query.action](req.body);"]
    passes: ["const label = labels[req.query.action];"]
  - id: javascript_template_injection
    cwe: 1336
    severity: high
    reason: a template whose source comes from the client
    fix: Keep the template constant and pass the value as its data.
    call: [ejs.render, ejs.compile, pug.render, pug.compile, jade.render, jade.compile, Handlebars.compile,
      handlebars.compile, hbs.compile, .renderString, _.template, lodash.template, doT.template, dot.template,
      Mustache.render, mustache.render, Hogan.compile, swig.render, .parseAndRender, Vue.compile, $compile]
    context: code
    args: [{at: [0], from: request}]
    hits: ["const page = ejs.render('<h1>' + req.query.name + '</h1>');"]
    passes: ["const page = ejs.render('<h1><%= name %></h1>', { name: req.query.name });"]
  - id: javascript_template_options
    cwe: 1336
    severity: medium
    reason: a client's whole object passed to a view, where its keys become engine options
    fix: Pass only the fields that the view needs.
    call: [res.render, reply.view, ctx.render]
    args: [{at: [1], from: request, code: &whole '^(req|request|ctx|ctx\.request)\.(body|query)$'}]
    hits: ["res.render('profile', req.query);"]
    passes: ["res.render('profile', { name: req.query.name });"]
  - id: javascript_expression_injection
    cwe: 917
    severity: medium
    reason: an expression from the client that is evaluated
    fix: Accept only numbers and a fixed set of operators.
    call: [$eval, scope.$eval, $scope.$eval, $parse, $interpolate, jexl.eval, jexl.evalSync, jsonata]
    context: code
    args: [{at: [0], from: request}]
    hits: ["const value = await jexl.eval(req.query.rule);"]
    passes: ["const value = await jexl.eval('a > 1', { a: req.query.a });"]
  - id: javascript_unsafe_deserialisation
    cwe: 502
    severity: high
    reason: data read by a deserialiser that can run code
    fix: Use JSON.parse.
    call: [node-serialize.unserialize, serialize.unserialize, serialize-to-js.deserialize, funcster.deepDeserialize,
      cryo.parse, Cryo.parse]
    context: code
    args: [{at: [0], from: variable}]
    hits: ["const s = require('node-serialize');\nconst user = s.unserialize(req.cookies.profile);"]
    passes: ["const user = JSON.parse(req.cookies.profile);"]
  - id: javascript_unsafe_yaml
    cwe: 502
    severity: medium
    reason: YAML read with a schema that builds functions
    fix: Use js-yaml 4 with its default schema.
    pattern: '(DEFAULT_FULL_SCHEMA|require\(.js-yaml-js-types.\))'
    words: [DEFAULT_FULL_SCHEMA, "require('js-yaml-js", 'require("js-yaml-js']
    hits: ["const doc = yaml.load(text, { schema: yaml.DEFAULT_FULL_SCHEMA });"]
    passes: ["const doc = yaml.load(text, { schema: yaml.JSON_SCHEMA });"]

  # Queries
  - id: javascript_sql_injection
    cwe: 89
    severity: high
    reason: &sql an SQL query built from a value that is not escaped
    fix: &placeholders Write placeholders in the query and pass the values as parameters.
    call: &queries [.query, query, .execute, execute, .exec, .run, .all, .each, db.get, database.get, Database.get,
      .prepare, .raw, .unsafe, .$queryRawUnsafe, .$executeRawUnsafe, .executeSql, .executeQuery, executeQuery, runQuery,
      .queryAsync, .runAsync, .allAsync, .getAsync, db.any, db.one, db.none, db.many, .oneOrNone, .manyOrNone]
    context: sql
    blocks_from: input
    # Tagged templates bind their values.
    not_code: &tagged '^[\w$.]+(<[^`(]*>)?`'
    args:
      - at: [0, sql, text]
        from: variable
        built: true
        text: "(?is)\\b(select\\b.*\\bfrom|insert\\b.*\\binto|update\\b.*\\bset|delete\\s+from|where|call|exec)\\b.*\
          (([=<>]|\\b(like|between|limit|offset))\\s*[\"']?%?§|[\"']%?§|§%?'|\\bvalues\\s*\\([^)]*,\\s*§)"
    hits:
      - "db.query(`SELECT * FROM users WHERE id = ${req.params.id}`, done);"
      - "const sql = \"INSERT INTO notes (body) VALUES ('\" + body + \"')\";\nthis.db.run(sql);"
    passes:
      - "db.query('SELECT * FROM users WHERE id = ?', [req.params.id]);"
      - "db.query(`SELECT * FROM ${table} WHERE id IN (${ids.map(() => '?').join(',')})`, ids);"
      - "const rows = await sql.query`SELECT * FROM users WHERE id = ${req.params.id}`;"
  - id: javascript_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query with a part that the client writes
    fix: Pass values as parameters, and take column names from a fixed list.
    call: *queries
    context: sql
    not_code: *tagged
    args:
      - at: [0, sql, text]
        from: request
        built: true
        text: "(?is)^\\s*(select|insert|update|delete|drop|create|alter)\\b.*\
          \\b(from|into|table|by|where|in|values)\\s*[(`]?§"
    hits: ["pool.query('SELECT * FROM items ORDER BY ' + req.query.sort);"]
    passes: ["pool.query('SELECT * FROM items ORDER BY ' + COLUMNS[req.query.sort]);"]
  - id: javascript_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query that the client writes
    fix: *placeholders
    call: [db.query, pool.query, connection.query, conn.query, sequelize.query, knex.raw, .$queryRawUnsafe,
      .$executeRawUnsafe]
    context: sql
    args: [{at: [0], from: request, code: &field '^(req|request|ctx|ctx\.request)\.(body|query|params)\.\w+$'}]
    hits: ["const { sql } = req.body;\nawait pool.query(sql);"]
    passes: ["await pool.query(REPORTS[req.body.name]);"]
  - id: javascript_orm_injection
    cwe: 89
    severity: high
    reason: a raw piece of a query built from a value that is not escaped
    fix: Use the query builder's bindings for the value.
    call: [.whereRaw, .orWhereRaw, .andWhereRaw, .havingRaw, .orderByRaw, .joinRaw, .where, .andWhere, .orWhere,
      .having, sequelize.literal, Sequelize.literal, knex.raw, Prisma.raw]
    context: sql
    blocks_from: input
    args: [{at: [0], from: variable, built: true, text: '(?i)([=<>]|\blike)\s*["'']?%?§'}]
    hits: ["const rows = await knex('users').whereRaw(`name = '${name}'`);"]
    passes: ["const rows = await knex('users').whereRaw('name = ?', [name]);"]
  - id: javascript_nosql_injection
    cwe: 943
    severity: medium
    reason: a MongoDB filter with a client's value, which may be an operator
    fix: Check that the value is a string, or wrap it in $eq.
    call: [.findOne, .find, .findOneAndUpdate, .findOneAndDelete, .findOneAndRemove, .updateOne, .updateMany,
      .deleteOne, .deleteMany, .countDocuments]
    args: [{at: [0], from: request, not_code: '=>|^function|\bwhere\s*:|\$eq|\.params\b|\.user\b|\bid\b|Id\b|^[''"`]'}]
    within: '\.(body|query)\b'
    unless: '(?i)typeof|sanitiz|valid|\b(joi|zod|yup)\b|schema\.parse'
    hits: ["const user = await User.findOne({ name: req.body.name, pin: req.body.pin });"]
    passes:
      - "const user = await User.findOne({ name: String(req.body.name) });"
      - "const user = users.find((u) => u.name === req.body.name);"
  - id: javascript_mongo_where
    cwe: 943
    severity: high
    reason: JavaScript for the database built from a variable
    fix: Use query operators in place of $where.
    assign: [.$where]
    context: code
    value: {from: variable, not_code: '=>|^function'}
    hits: ["const found = users.find({ $where: `this.name == '${req.query.name}'` });"]
    passes: ["const found = users.find({ $where: 'this.a > this.b' });"]
  - id: javascript_graph_query_injection
    cwe: 943
    severity: high
    reason: a Cypher or GraphQL query built from a value that is not escaped
    fix: Pass the value as a parameter of the query.
    call: [session.run, tx.run, driver.executeQuery, graphql, graphql.graphql]
    context: sql
    args: [{from: parameter, built: true, text: '(?s)(MATCH|MERGE|CREATE|query|mutation|\{).*[:=]\s*["'']§'}]
    hits: ["await session.run(`MATCH (u:User {name: '${req.query.name}'}) RETURN u`);"]
    passes: ["await session.run('MATCH (u:User {name: $name}) RETURN u', { name: req.query.name });"]
  - id: javascript_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Build the filter with EqualityFilter, or escape the value for LDAP.
    assign: [filter, .filter, searchFilter, .searchFilter, ldapFilter]
    context: ldap
    value: {from: variable, built: true, text: '\((?i:uid|cn|sn|mail|member\w*|\w*name|userPassword|ou)=\*?§'}
    hits: ["client.search(base, { filter: `(uid=${req.query.user})` }, done);"]
    passes: ["client.search(base, { filter: `(uid=${escapeFilter(user)})` }, done);"]
  - id: javascript_xpath_injection
    cwe: 643
    severity: high
    reason: an XPath expression built from a value that is not escaped
    fix: Use xpath.parse with variables, or compare the value in code.
    call: [xpath.select, xpath.select1, xpath.evaluate, xpath.parse, document.evaluate, doc.evaluate, .selectNodes,
      .selectSingleNode]
    context: xml
    args: [{at: [0], from: parameter, built: true, text: '[=,]\s*["'']?§'}]
    hits: ["const nodes = xpath.select(`//user[name='${req.query.name}']`, doc);"]
    passes: ["const nodes = xpath.select('//user/name', doc);"]
  - id: javascript_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression built from a value that is not escaped
    fix: Escape the value with RegExp.escape, or search with includes.
    call: [RegExp]
    context: regex
    args: [{at: [0], from: variable, not_code: '\.source\b|\b(options|opts|config|settings)\.'}]
    hits: ["const matcher = new RegExp(req.query.search, 'i');", "const word = new RegExp('^' + name + '$');"]
    passes: ["const matcher = new RegExp(escapeRegExp(search), 'i');", "const copy = new RegExp(old.source, 'g');"]
  - id: javascript_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression for the database that the client writes
    fix: Escape the value, or use a text index.
    assign: [.$regex]
    context: regex
    value: {from: request}
    hits: ["const items = await Item.find({ name: { $regex: req.query.q } });"]
    passes: ["const items = await Item.find({ name: { $regex: escapeRegExp(req.query.q) } });"]
  - id: javascript_catastrophic_regex
    cwe: 1333
    severity: medium
    reason: a regular expression with nested repeats, which can take exponential time
    fix: Remove the inner or the outer repeat, so that text can match in only one way.
    pattern: "/(?:[^/\\n\\\\]|\\\\.)*?\\((?:\\?:)?(?:\
      (?:(?:\\\\.|\\[[^\\]\\n]*\\]|[\\w. -])[?*])?\\(?(?:\\\\.|\\[[^\\]\\n]*\\]|[\\w.])\\)?[+*]\
      (?:(?:\\\\.|\\[[^\\]\\n]*\\]|[\\w., -])[?*])?|\\.\\|\\\\s|\\\\s\\|\\.|\\\\w\\|\\\\d|\\\\d\\|\\\\w)\
      \\)[+*][^/\\n]+/"
    words: ['/^', '/(']
    hits: ['const ok = /^(\w+\s?)*$/.test(text);', 'const letters = /([a-z]+)+$/;']
    passes: ['const ok = /^\w+(\.\w+)*$/.test(text);', 'const half = a/(b+c)*d/2;']

  # HTML
  - id: javascript_reflected_xss
    cwe: 79
    severity: high
    reason: &reflected a page with a client's value that is not escaped
    fix: &escape Escape the value for HTML, or render it with a template that does.
    call: &sends [res.send, res.write, res.end, response.send, response.write, response.end, status.send, status.end,
      type.send, c.html]
    context: html
    args: [{at: [0], from: request, built: true, text: '<[A-Za-z/!]'}]
    unless: &plain 'text/(plain|event-stream|csv)|type\(.(text|txt|json).\)'
    hits: ["res.send(`<h1>Hello ${req.query.name}</h1>`);"]
    passes: ["res.send(`<h1>Hello ${escapeHtml(req.query.name)}</h1>`);", "res.send({ name: req.query.name });"]
  # Express serves any string as HTML.
  - id: javascript_reflected_xss
    cwe: 79
    severity: medium
    reason: *reflected
    fix: *escape
    call: [res.send, response.send, status.send]
    except: [reply.status.send]
    context: html
    args: [{at: [0], from: request, built: true, not_text: '<[A-Za-z/!]'}]
    unless: *plain
    hits: ["res.status(404).send('Unknown user ' + req.params.name);"]
    passes: ["res.type('text/plain').send('Unknown user ' + req.params.name);"]
  - id: javascript_reflected_xss
    cwe: 79
    severity: medium
    reason: *reflected
    fix: *escape
    call: *sends
    context: html
    args: [{at: [0], from: request, code: *field}]
    unless: *plain
    hits: ["const { text } = req.query;\nres.send(text);"]
    passes: ["const user = new User(req.body);\nres.send(user);"]
  - id: javascript_reflected_xss
    cwe: 79
    severity: high
    reason: *reflected
    fix: *escape
    assign: [ctx.body, response.body]
    context: html
    value: {from: request, built: true, text: '^\s*<'}
    hits: ["ctx.body = `<p>${ctx.query.name}</p>`;"]
    passes: ["ctx.body = { name: ctx.query.name };"]
  - id: javascript_reflected_xss
    cwe: 79
    severity: high
    reason: *reflected
    fix: *escape
    call: [Response, NextResponse, reply.send, h.response]
    context: html
    args: [{at: [0], from: request, built: true}]
    within: 'text/html'
    hits: ["return new Response(`<p>${searchParams.get('q')}</p>`, { headers: { 'Content-Type': 'text/html' } });"]
    passes: ["return new Response(`Hello ${searchParams.get('q')}`);"]
  - id: javascript_inner_html
    cwe: 79
    severity: high
    reason: &markup HTML set from a value that is not escaped
    fix: &textcontent Set textContent, or clean the HTML with DOMPurify.sanitize.
    assign: [.innerHTML, .outerHTML, .srcdoc]
    context: html
    value: {from: request}
    hits: ["out.innerHTML = location.hash.slice(1);"]
    passes: ["out.innerHTML = DOMPurify.sanitize(location.hash);"]
  # Where the origin is not known, code that escapes somewhere, or calls a helper for its markup, is trusted.
  - id: javascript_inner_html
    cwe: 79
    severity: medium
    reason: *markup
    fix: *textcontent
    assign: [.innerHTML, .outerHTML, .srcdoc]
    context: html
    value: {from: variable, built: true}
    unless: &escapes '(?i)escape_?html|html_?(escape|encode)|encode_?html|sanitiz|&(lt|quot);|\)\.html\(\)'
    hits: ["list.innerHTML += `<li>${item.title}</li>`;"]
    passes: ["out.innerHTML = DOMPurify.sanitize(html);", "out.innerHTML += '<hr>';", "out.innerHTML = renderMenu();"]
  # A value on its own may well be markup, unless it is named as something that people type or a server sends.
  - id: javascript_inner_html
    cwe: 79
    severity: medium
    reason: *markup
    fix: *textcontent
    assign: [.innerHTML, .outerHTML, .srcdoc]
    context: html
    value:
      from: variable
      code: &typed >-
        (?ix) user | input | comment | message | msg | query | search | param | name\b | title | description | \bbio\b
        | email | response | \.data\b | value\b | \.val\b | \.attr\b | getAttribute | dataset | getItem | cookie
      not_code: '^(this\.)?\w+\([^+`]*\)$'
      not_defined: &rendered '^\w+\s*=\s*\w+\('
    unless: *escapes
    hits: ["function show(comment) { box.innerHTML = comment; }", "out.innerHTML = field.value;"]
    passes: ["function fill(markup) { box.innerHTML = markup; }"]
  - id: javascript_markdown_html
    cwe: 79
    severity: medium
    reason: Markdown shown as HTML without being cleaned
    fix: Pass the renderer's output through DOMPurify.sanitize.
    assign: [.innerHTML, .__html]
    context: html
    value: {from: variable, code: '^marked(\(|$)'}
    hits: ["preview.innerHTML = marked(editor.value);"]
    passes: ["preview.innerHTML = DOMPurify.sanitize(marked(editor.value));"]
  - id: javascript_html_insertion
    cwe: 79
    severity: high
    reason: *markup
    fix: *textcontent
    call: [document.write, document.writeln, .insertAdjacentHTML, .createContextualFragment, .setHTMLUnsafe]
    context: html
    args: [{at: [0, 1], from: variable, not_code: '^(position|where)$'}]
    hits: ["document.write('<p>' + location.search + '</p>');", "list.insertAdjacentHTML('beforeend', row);"]
    passes: ["document.write('<p>' + new Date().getFullYear() + '</p>');"]
  - id: javascript_jquery_html
    cwe: 79
    severity: high
    reason: *markup
    fix: &text Use .text() and .attr(), or escape the value first.
    call: [.html, $.append, $.prepend, $.after, $.before, $.replaceWith]
    except: [c.html]
    context: html
    not_code: *tagged
    args: [{at: [0], from: request, list: false, not_code: &element '^function|=>\s*\{|^(\$|jQuery)[\w.(]'}]
    hits: ["$('#greeting').html(location.hash.slice(1));"]
    passes: ["$('#greeting').text(location.hash.slice(1));"]
  - id: javascript_jquery_html
    cwe: 79
    severity: medium
    reason: *markup
    fix: *text
    call: [.html]
    except: [c.html]
    context: html
    not_code: *tagged
    args: [{at: [0], from: variable, built: true, not_code: '^function|=>\s*\{'}]
    unless: *escapes
    hits: ["$('#greeting').html('Hello ' + name);"]
    passes: ["$('#greeting').text('Hello ' + name);", "$('#greeting').html('<b>Hello</b>');"]
  - id: javascript_jquery_html
    cwe: 79
    severity: medium
    reason: *markup
    fix: *text
    call: [.html]
    except: [c.html]
    context: html
    not_code: *tagged
    args: [{at: [0], from: variable, list: false, code: *typed, not_code: '^function|=>\s*\{|^\w+\([^+`]*\)$',
      not_defined: *rendered}]
    unless: *escapes
    hits: ["$('#preview').html($('#comment').val());"]
    passes: ["$('#preview').html(markup);"]
  - id: javascript_jquery_html
    cwe: 79
    severity: medium
    reason: *markup
    fix: *text
    call: [$, jQuery, .append, .prepend, .after, .before, .replaceWith, .wrap, .parseHTML]
    context: html
    args: [{at: [0], from: variable, built: true, text: '<[A-Za-z]', not_code: *element}]
    unless: *escapes
    hits: ["$('#list').append('<li>' + item.name + '</li>');"]
    passes: ["$('#list').append($('<li>').text(item.name));", "const row = $('#row-' + id);"]
  - id: javascript_jquery_selector
    cwe: 79
    severity: medium
    reason: a part of the address passed to jQuery, which may read it as HTML
    fix: Use document.getElementById, or $(document).find.
    call: [$, jQuery]
    context: html
    args: [{at: [0], from: request, built: false, not_code: '^function|=>'}]
    hits: ["$(decodeURIComponent(location.hash.slice(1))).show();"]
    passes: ["$(document).find(location.hash).show();"]
  - id: javascript_react_html
    cwe: 79
    severity: high
    reason: dangerouslySetInnerHTML with a value that is not cleaned
    fix: Render the value as a child, or clean it with DOMPurify.sanitize.
    assign: [.__html]
    context: html
    value: {from: variable, not_code: '^JSON\.stringify', not_defined: *rendered}
    hits: ["const Post = ({ body }) => <div dangerouslySetInnerHTML={{ __html: body }} />;"]
    passes: ["const Post = ({ body }) => <div dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(body) }} />;"]
  - id: javascript_trusted_html
    cwe: 79
    severity: high
    reason: a variable marked as trusted, so that the framework does not escape it
    fix: Bind the value as it is, or clean it before marking it.
    call: [.bypassSecurityTrustHtml, .bypassSecurityTrustScript, .bypassSecurityTrustUrl, .bypassSecurityTrustStyle,
      .bypassSecurityTrustResourceUrl, .trustAsHtml, .trustAsJs, .SafeString, unsafeHTML, .unsafeHTML, .htmlSafe]
    context: html
    args: [{at: [0], from: variable, not_text: '^https://[\w.-]+/'}]
    hits: ["this.body = this.sanitizer.bypassSecurityTrustHtml(comment.text);"]
    passes: ["this.body = this.sanitizer.bypassSecurityTrustHtml(DOMPurify.sanitize(comment.text));"]
  - id: javascript_escaping_off
    cwe: 116
    severity: medium
    reason: a template engine with escaping switched off
    fix: Leave escaping on, and mark single trusted values as safe.
    pattern: "autoescape\\s*:\\s*false|autoEscape\\s*:\\s*false|noEscape\\s*:\\s*true|escapeMarkup\\s*=\\s*false|\
      \\$sceProvider\\.enabled\\(\\s*false|Mustache\\.escape\\s*=[^=]"
    words: [autoescape, noEscape, escapeMarkup, $sceProvider, Mustache.escape]
    hits: ["nunjucks.configure('views', { autoescape: false });"]
    passes: ["nunjucks.configure('views', { autoescape: true });"]
  - id: javascript_incomplete_escaping
    cwe: 116
    severity: low
    reason: escaping that replaces only the first occurrence
    fix: Use replaceAll, or a regular expression with the g flag.
    pattern: "\\.replace\\(\\s*(['\"/][<>&]['\"/]|\"'\"|'\"'|/['\"]/|['\"]\\.\\./['\"]|['\"]<script>['\"])\\s*,\\s*\
      ['\"](&[#a-z]|\\\\\\\\|['\"])"
    words: ['.replace(']
    hits: ["const text = value.replace('<', '&lt;');", "const name = file.replace('../', '');"]
    passes: ["const text = value.replace(/</g, '&lt;');"]
  - id: javascript_script_filter
    cwe: 116
    severity: low
    reason: script tags removed by a regular expression, which other markup gets past
    fix: Clean HTML with DOMPurify or sanitize-html.
    pattern: '\.replace\(\s*/<(\\s\*)?\(?script[^\n]*?/[gims]*\s*,\s*(''''|"")'
    words: ['.replace(']
    hits: ['const body = html.replace(/<script.*?<\/script>/gi, "");']
    passes: ["const body = DOMPurify.sanitize(html);"]
  - id: javascript_post_message_wildcard
    cwe: 345
    severity: low
    reason: a message that a window of any origin may receive
    fix: Name the origin that should receive it in place of "*".
    call: [.postMessage, postMessage]
    args: [{at: [1, targetOrigin], text: '^\*$'}]
    hits: ["window.parent.postMessage({ user }, '*');"]
    passes: ["window.parent.postMessage({ user }, 'https://app.example.com');"]
  - id: javascript_message_origin
    cwe: 346
    severity: low
    reason: a message handler that does not check who sent the message
    fix: Compare event.origin with the origin that you expect.
    pattern: 'window\.addEventListener\(\s*["'']message["'']\s*,\s*(async\s*)?(function|\(|\w+\s*=>)'
    words: [window.addEventListener]
    within: '\bdata\b'
    unless: '\borigin\b|\.source\b'
    hits: ["window.addEventListener('message', (event) => { apply(event.data); });"]
    passes: ["window.addEventListener('message', (e) => { if (e.origin === HOME) apply(e.data); });"]

  # Files
  - id: javascript_path_traversal
    cwe: 22
    severity: high
    reason: &traversal a file path with a part that the client chooses
    fix: &contain Resolve the path and check that it starts with the base directory, or keep only path.basename.
    call: &files [.readFile, readFile, .readFileSync, readFileSync, .writeFile, writeFile, .writeFileSync,
      writeFileSync, .appendFile, .appendFileSync, .createReadStream, createReadStream, .createWriteStream,
      createWriteStream, .unlink, .unlinkSync, .readdir, .readdirSync, .rm, .rmSync, .rmdir, .rmdirSync, .mkdir,
      .mkdirSync, fs.open, promises.open, .openSync, .outputFile, .readJson, .readJsonSync, .writeJson, fs.remove,
      fs-extra.remove, .readTextFile, .writeTextFile, Bun.file, Bun.write, rimraf, .renderFile, .toFile]
    context: path
    args: [{at: [0], from: request}]
    unless: &contained 'path\.relative\(|\.indexOf\([\w.]+\)\s*[!=]==?\s*0|realpath|dirname\(\w+\)\s*[!=]='
    hits: ["fs.readFile(path.join(__dirname, 'files', req.query.name), done);"]
    passes:
      - "fs.readFile(path.join(ROOT, path.basename(req.query.name)), done);"
      - "const file = path.resolve(ROOT, req.query.name);\nif (file.startsWith(ROOT + path.sep)) fs.unlinkSync(file);"
  - id: javascript_path_traversal
    cwe: 22
    severity: high
    reason: *traversal
    fix: *contain
    call: [fs.rename, promises.rename, .renameSync, .copyFile, .copyFileSync, fs.copy, fs.move, fs.symlink]
    context: path
    args: [{at: [0, 1], from: request, not_code: '=>|^function'}]
    unless: *contained
    hits: ["fs.renameSync(temp, 'uploads/' + req.body.name);"]
    passes: ["fs.renameSync(temp, 'uploads/' + crypto.randomUUID());"]
  - id: javascript_path_traversal
    cwe: 22
    severity: high
    reason: *traversal
    fix: Pass the base directory as the root option.
    call: [res.sendFile, res.sendfile, response.sendFile, status.sendFile, res.download, response.download]
    context: path
    args: [{at: [0], from: request}, {at: ['1+'], code: '\broot\b|^(options|opts)$', missing: true}]
    unless: *contained
    hits: ["res.sendFile(path.join(__dirname, req.params.name));"]
    passes: ["res.sendFile(req.params.name, { root: PUBLIC_DIR });"]
  - id: javascript_path_traversal
    cwe: 22
    severity: low
    reason: a name that is joined to a folder with no check that it stays inside
    fix: *contain
    call: *files
    context: path
    args: [{at: [0], from: parameter, built: true, text: '^[^§]+/§$'}]
    unless: 'path\.relative\(|realpath|readdir'
    hits: ["function load(name) { return fs.readFileSync('uploads/' + name); }"]
    passes: ["function load(name) { return fs.readFileSync('uploads/' + path.basename(name)); }"]
  - id: javascript_view_from_request
    cwe: 73
    severity: medium
    reason: a view whose name the client chooses
    fix: Look the view up in a fixed table.
    call: [res.render, ctx.render, reply.view]
    context: path
    args: [{at: [0], from: request}]
    hits: ["res.render(req.query.page);"]
    passes: ["res.render('page', { title: req.query.page });"]
  - id: javascript_zip_slip
    cwe: 22
    severity: medium
    reason: a file written under the name that an archive gives it
    fix: Resolve the path and check that it stays inside the target directory.
    call: [.createWriteStream, createWriteStream, .writeFile, .writeFileSync, writeFile, writeFileSync]
    context: path
    args: [{at: [0], from: variable}]
    within: '(?i)entry\.(path|fileName|entryName)\b|header\.name\b'
    unless: &entry '(?i)startsWith|basename|\.relative\(|["''`]\.\.|sanitiz|indexOf\('
    hits: ["zip.on('entry', (entry) => entry.pipe(fs.createWriteStream(path.join(out, entry.path))));"]
    passes: ["zip.on('entry', (entry) => entry.pipe(fs.createWriteStream(path.basename(entry.path))));"]
  - id: javascript_upload_name
    cwe: 434
    severity: medium
    reason: &upload an upload stored under the name that the client gave it
    fix: &rename Store it under a random name, and accept only known types.
    call: [cb, callback, done]
    context: path
    args: [{at: [1], from: request, code: 'originalname'}]
    unless: 'mimetype|fileFilter'
    hits: ["const storage = multer.diskStorage({ filename: (req, file, cb) => cb(null, file.originalname) });"]
    passes: ["const storage = multer.diskStorage({ filename: (req, file, cb) => cb(null, crypto.randomUUID()) });"]
  - id: javascript_upload_name
    cwe: 434
    severity: medium
    reason: *upload
    fix: *rename
    call: [.mv]
    context: path
    args: [{at: [0], from: variable}]
    within: '\.name\b'
    unless: '(?i)mimetype|extname|basename|sanitiz'
    hits: ["const file = req.files.photo;\nfile.mv('./public/' + file.name);"]
    passes: ["const file = req.files.photo;\nfile.mv('./store/' + crypto.randomUUID());"]
  - id: javascript_exposed_directory
    cwe: 552
    severity: medium
    reason: a whole project or system directory served as static files
    fix: Serve a directory that holds only public files.
    call: [express.static, serveStatic, serve-static, koa-static]
    args: [{at: [0], code: '^(__dirname|process\.cwd\(\)|os\.homedir\(\)|["''](\.{1,2}/?|/)["''])$'}]
    hits: ["app.use(express.static(__dirname));"]
    passes: ["app.use(express.static(path.join(__dirname, 'public')));"]
  - id: javascript_temp_file
    cwe: 377
    severity: low
    reason: a file with a predictable name in the shared temporary directory
    fix: Make a private directory with fs.mkdtemp and write there.
    call: &writes [.writeFile, .writeFileSync, writeFile, writeFileSync, .createWriteStream, .appendFileSync, .openSync]
    args: [{at: [0], text: '^(/var)?/tmp/'}]
    unless: &random '(?i)mkdtemp|random|uuid|["'']wx'
    hits: ["fs.writeFileSync('/tmp/report.json', data);"]
    passes: ["fs.writeFileSync(path.join(fs.mkdtempSync('/tmp/app-'), 'report.json'), data);"]
  - id: javascript_temp_file
    cwe: 377
    severity: low
    reason: a file with a predictable name in the shared temporary directory
    fix: Make a private directory with fs.mkdtemp and write there.
    call: *writes
    args: [{at: [0], defined: 'tmpdir\(\)'}]
    unless: *random
    hits: ["const file = path.join(os.tmpdir(), 'report.json');\nfs.writeFileSync(file, data);"]
    passes: ["const file = path.join(os.tmpdir(), crypto.randomUUID());\nfs.writeFileSync(file, data);"]
  - id: javascript_wide_permissions
    cwe: 732
    severity: medium
    reason: a file that every user may write
    fix: Use 0o600 or 0o644 for files, and 0o700 or 0o755 for directories.
    call: [.chmod, .chmodSync, chmod, chmodSync, .fchmod, .fchmodSync, .mkdir, .mkdirSync, .writeFile, .writeFileSync]
    code: '(chmod(Sync)?\([^\n]*,|\bmode\s*:)\s*(0o?|["'']0?)[67][0-7][2367]["'']?\s*[,)}]'
    hits: ["fs.chmodSync(file, 0o777);", "fs.writeFileSync(file, data, { mode: 0o666 });"]
    passes: ["fs.chmodSync(file, 0o644);"]
  - id: javascript_xml_entities
    cwe: 611
    severity: medium
    reason: an XML parser that resolves entities or loads outside DTDs
    fix: Leave noent and dtdload off.
    assign: [.noent, .dtdload, .replaceEntities]
    value: &on {text: '^true$'}
    hits: ["const doc = libxmljs.parseXml(xml, { noent: true });"]
    passes: ["const doc = libxmljs.parseXml(xml, { noent: false });"]
  - id: javascript_csv_injection
    cwe: 1236
    severity: low
    reason: a CSV row with a client's value, which a spreadsheet may run as a formula
    fix: Quote each cell, and put an apostrophe before those that start with =, +, - or @.
    call: [.appendFile, .appendFileSync, .writeFile, .writeFileSync]
    args: [{at: [0], text: '\.csv$'}, {at: [1], from: request, built: true}]
    hits: ["fs.appendFileSync('people.csv', `${req.body.name},${req.body.city}\\n`);"]
    passes: ["fs.appendFileSync('people.csv', `${escapeCell(req.body.name)}\\n`);"]

  # HTTP
  - id: javascript_ssrf
    cwe: 918
    severity: high
    reason: a request to a host that the client chooses
    fix: Check the URL's host against a list of allowed hosts.
    call: [fetch, node-fetch, undici.fetch, undici.request, axios, axios.get, axios.post, axios.put, axios.delete,
      axios.head, axios.request, http.get, https.get, http.request, https.request, request, request.get, request.post,
      got, got.get, got.post, got.stream, needle.get, superagent.get, superagent.post, ky.get, $fetch, page.goto,
      httpService.get, httpService.post]
    context: url
    args:
      - at: [0, url, uri, baseURL, host, hostname]
        from: request
        list: false
        # With a second unknown part, the host may well be the program's own.
        text: &anywhere '^(§|https?://§[^§]*)$'
        not_code: 'request\.url|req\.url|req\.originalUrl|req\.path'
    unless: '(?i)allow|whitelist|trusted|isprivate|\.hostname\s*[!=.]|\.origin\s*[!=]|location\.|document\.|useEffect'
    hits: ["const page = await axios.get(req.query.url);", "await fetch(`https://${req.body.host}/status`);"]
    passes: ["await fetch(`https://api.example.com/items/${req.params.id}`);", "fetch(`${API}/a/${req.params.id}`);"]
  - id: javascript_open_redirect
    cwe: 601
    severity: high
    reason: &redirect a redirect to an address that the client chooses
    fix: &local Redirect only to paths of your own site, or to a list of allowed addresses.
    call: [res.redirect, response.redirect, ctx.redirect, reply.redirect, status.redirect, h.redirect, c.redirect,
      res.location, navigation.redirect, location.assign, location.replace, window.open]
    context: url
    args:
      - at: [0, 1]
        from: request
        text: *anywhere
        not_code: &own 'location\.href|\b(req|ctx)\.(url|originalUrl|path|hostname|headers|get|header)\b'
    unless: &vetted "(?i)allow|whitelist|trusted|\\.(hostname|host|origin)\\s*[!=]=|\\.hostname\\.endsWith|\
      searchParams\\.(set|delete|append)|\\.href\\s*=\\s*(window\\.)?location\\.href"
    hits: ["res.redirect(req.query.next);", "const to = req.body.returnTo || '/';\nres.redirect(302, to);"]
    passes: ["res.redirect('/items/' + req.params.id);", "res.redirect('https://' + req.headers.host + req.url);"]
  - id: javascript_open_redirect
    cwe: 601
    severity: high
    reason: *redirect
    fix: *local
    assign: [location.href, window.location, document.location, top.location, writeHead.Location]
    context: url
    value: {from: request, text: *anywhere, not_code: *own, not_defined: 'URL\(\s*(window\.)?location'}
    unless: *vetted
    hits: ["window.location.href = new URLSearchParams(location.search).get('next');"]
    passes: ["window.location.href = '/search' + location.search;"]
  - id: javascript_header_injection
    cwe: 113
    severity: low
    reason: a response header that the client writes
    fix: Check the value, or encode it with encodeURIComponent.
    call: [res.setHeader, res.set, res.header, response.setHeader, ctx.set, reply.header]
    context: header
    args: [{at: [0], text: '(?i)^(location|set-cookie|refresh|content-type|link|§)$'}, {at: [1], from: request}]
    hits: ["res.setHeader('Set-Cookie', 'theme=' + req.query.theme);"]
    passes: ["res.setHeader('Set-Cookie', 'theme=' + encodeURIComponent(req.query.theme));"]
  - id: javascript_host_header_link
    cwe: 640
    severity: medium
    reason: a link for an account built from the Host header
    fix: Take the site's address from its configuration.
    assign: ['*link', '*reseturl', .text, .html]
    context: url
    value: {from: request, code: '(?is)(req\.headers\.host|req\.hostname|req\.get\(.host.\)).*(reset|verify|token)'}
    hits: ["const link = `https://${req.headers.host}/reset/${token}`;"]
    passes: ["const link = `${SITE_URL}/reset/${token}`;"]
  - id: javascript_cors_credentials
    cwe: 942
    severity: medium
    reason: &cors credentials shared with any origin
    fix: &origins List the origins that may call the API.
    assign: [.origin]
    value: {code: '^(true|["'']\*["'']|/\.\*/)$'}
    within: 'credentials\s*:\s*true'
    hits: ["app.use(cors({ origin: true, credentials: true }));"]
    passes: ["app.use(cors({ origin: 'https://app.example.com', credentials: true }));"]
  - id: javascript_cors_any_origin
    cwe: 942
    severity: low
    reason: responses that any site may read
    fix: *origins
    call: &headers [.setHeader, res.set, res.header, ctx.set, reply.header, headers.set]
    args: [{at: [0], text: &acao '(?i)^access-control-allow-origin$'}, {at: [1], text: '^(\*|null)$'}]
    within: '(?i)auth|credential|cookie|session|token|\buser|\b(put|delete)\b'
    hits: ["res.header('Access-Control-Allow-Origin', '*');\nres.json(req.user);"]
    passes: ["res.header('Access-Control-Allow-Origin', 'https://app.example.com');"]
  - id: javascript_cors_any_origin
    cwe: 942
    severity: low
    reason: responses that any site may read
    fix: *origins
    assign: [cors.origin, enableCors.origin]
    value: {text: '^\*$'}
    hits: ["app.use(cors({ origin: '*' }));"]
    passes: ["app.use(cors({ origin: ORIGINS }));"]
  - id: javascript_cors_reflected
    cwe: 942
    severity: medium
    reason: an allowed origin that is copied from the request
    fix: *origins
    call: *headers
    context: url
    args: [{at: [0], text: *acao}, {at: [1], from: request}]
    unless: '\.indexOf\(|\.some\(|[oO]rigin\s*==='
    hits: ["res.setHeader('Access-Control-Allow-Origin', req.headers.origin);"]
    passes: ["const o = req.headers.origin;\nif (ORIGINS.includes(o)) res.setHeader('Access-Control-Allow-Origin', o);"]
  - id: javascript_cookie_flags
    cwe: 1004
    severity: medium
    reason: &readable a session cookie that scripts can read
    fix: &flags Set httpOnly, secure and sameSite on the cookie.
    call: [res.cookie, response.cookie, status.cookie, reply.setCookie, reply.cookie]
    args:
      - {at: [0], literal: true, text: '(?i)sess|token|auth|jwt|^sid$', not_text: '(?i)[cx]srf'}
      - {at: [1], not_text: '^$'}
      - {at: [2], code: 'httpOnly|\.\.\.|^[A-Za-z_]', missing: true}
    hits: ["res.cookie('session', id);", "res.cookie('token', token, { maxAge: 60000 });"]
    passes: ["res.cookie('session', id, { httpOnly: true, secure: true });", "res.cookie('theme', theme);"]
  - id: javascript_cookie_flags
    cwe: 1004
    severity: medium
    reason: *readable
    fix: *flags
    assign: [.httpOnly]
    value: &off {text: '^false$'}
    unless: '(?i)[cx]srf'
    hits: ["app.use(session({ secret, cookie: { httpOnly: false } }));"]
    passes: ["app.use(session({ secret, cookie: { httpOnly: true } }));"]
  - id: javascript_cookie_not_secure
    cwe: 614
    severity: low
    reason: a cookie that is also sent without TLS
    fix: Set secure to true.
    assign: [cookie.secure, setCookie.secure, session.secure, express-session.secure, cookieSession.secure,
      cookie-session.secure, cookies.set.secure]
    value: {code: '^false$'}
    hits: ["res.cookie('id', id, { httpOnly: true, secure: false });"]
    passes: ["const mailer = nodemailer.createTransport({ port: 587, secure: false });"]
  - id: javascript_csrf_off
    cwe: 352
    severity: medium
    reason: protection against forged requests switched off
    fix: Leave the CSRF check on for every request that changes something.
    pattern: "(csrf|csrfPrevention|csrfProtection|checkOrigin)\\s*:\\s*false|ignoreMethods\\s*:\\s*\\[[^\\]]*POST|\
      csrf\\(\\)\\);?\\s*\\w+\\.use\\((express\\.)?methodOverride"
    words: [csrf, checkOrigin, ignoreMethods]
    hits: ["const server = new ApolloServer({ schema, csrfPrevention: false });"]
    passes: ["app.use(csrf({ ignoreMethods: ['GET', 'HEAD'] }));"]
  - id: javascript_security_headers_off
    cwe: 693
    severity: low
    reason: a protective response header switched off
    fix: Configure the header in place of switching it off.
    assign: [.contentSecurityPolicy, .frameguard, .xFrameOptions, .hsts, .strictTransportSecurity, .noSniff]
    value: *off
    hits: ["app.use(helmet({ contentSecurityPolicy: false }));"]
    passes: ["app.use(helmet({ frameguard: { action: 'deny' } }));"]
  - id: javascript_mass_assignment
    cwe: 915
    severity: low
    reason: an account written from all that the client sent
    fix: Copy only the fields that the client may set.
    call: [User, User.create, User.update, User.findByIdAndUpdate, User.findOneAndUpdate, User.updateOne, user.update,
      user.create, user.set, Account, Account.create, account.update]
    args: [{from: request, code: '^(req|request|ctx\.request)\.body$|\.\.\.req\.body\b[^.]'}]
    hits: ["const user = await User.create(req.body);"]
    passes: ["const user = await User.create({ name: req.body.name });"]
  - id: javascript_mass_assignment
    cwe: 915
    severity: low
    reason: an object overwritten with all that the client sent
    fix: Copy only the fields that the client may set.
    call: [Object.assign, _.assign, _.extend]
    args: [{at: [0], not_code: '^\{'}, {at: ['1+'], from: request, code: *whole}]
    hits: ["Object.assign(user, req.body);"]
    passes: ["const copy = Object.assign({}, req.body);"]
  - id: javascript_prototype_pollution
    cwe: 1321
    severity: medium
    reason: a client's object merged deeply into another
    fix: &proto Skip the keys __proto__, constructor and prototype, or keep the data in a Map.
    call: [_.merge, _.mergeWith, _.defaultsDeep, lodash.merge, lodash.defaultsDeep, merge, deepMerge, mergeDeep,
      deepExtend, $.extend, _.set, _.setWith, lodash.set, objectPath.set]
    args: [{at: [1], from: request}]
    unless: &guarded '__proto__|["'']constructor["'']|["'']prototype["'']|Object\.create\(null\)|(?i:safe|valid)\w*Key'
    hits: ["_.merge(settings, req.body);"]
    passes: ["_.merge(settings, _.pick(req.body, ['theme']));"]
  - id: javascript_prototype_pollution
    cwe: 1321
    severity: medium
    reason: a recursive merge that also follows __proto__
    fix: *proto
    pattern: '(?i)(merge|extend|assign|mixin|deepcopy)\w*\(\s*\w+\[\w+\]( \|\| \{\})?,\s*(\w+\[\w+\]|val|value)\s*[,)]'
    words: [merge, extend, assign, mixin, deepcopy]
    not_code: '^assign\('
    within: '\bin\s|Object\.(keys|entries)'
    # A second test for an own key is the one on the target.
    unless: '(?s)__proto__|["''](constructor|prototype)["'']|create\(null\)|(?i:safe|valid)\w*Key|hasOwn.*hasOwn'
    hits: ["function merge(a, b) { for (const k in b) { if (isObject(b[k])) merge(a[k], b[k]); else a[k] = b[k]; } }"]
    passes: ["function merge(a, b) { for (const k in b) { if (k !== '__proto__') merge(a[k], b[k]); } }"]
  - id: javascript_prototype_pollution
    cwe: 1321
    severity: medium
    reason: a walk along a path of keys that also follows __proto__
    fix: *proto
    pattern: '\] = ([\w.\[\]]+ \|\| )?\{\};?[\s}]*\w+ = \w+\[[\w\[\]]+\]'
    words: ['] = ']
    within: '\.split\(|\.shift\(|\.pop\(|length\s*-\s*1'
    unless: *guarded
    hits: ["for (const key of path.split('.')) {\n  if (!node[key]) node[key] = {};\n  node = node[key];\n}"]
    passes: ["for (const key of keys) {\n  if (!groups[key]) groups[key] = {};\n}"]
  - id: javascript_prototype_pollution
    cwe: 1321
    severity: medium
    reason: a nested property set under keys that the client chooses
    fix: *proto
    pattern: '\[(req|ctx)\.(query|body|params)\.\w+\]\[[\w.]+\]\s*=[^=]'
    words: ['[req.', '[ctx.']
    unless: *guarded
    hits: ["settings[req.body.group][req.body.name] = req.body.value;"]
    passes: ["const value = settings[req.body.group][req.body.name];"]
  - id: javascript_unbounded_allocation
    cwe: 770
    severity: medium
    reason: an allocation whose size the client chooses
    fix: Compare the size with a limit first.
    call: [Buffer.alloc, Buffer.allocUnsafe, Array, ArrayBuffer, .repeat, .randomBytes]
    context: size
    args: [{at: [0], from: request}]
    hits: ["const block = Buffer.alloc(req.query.size);"]
    passes: ["const block = Buffer.alloc(Math.min(req.query.size, 1024));"]
  - id: javascript_stack_trace_exposure
    cwe: 209
    severity: medium
    reason: a stack trace sent to the client
    fix: &generic Log the error and send a general message.
    call: &replies [res.send, res.json, res.end, res.write, response.send, response.end, status.send, status.json,
      status.end, reply.send, code.send, Response.json, NextResponse.json]
    args: [{at: [0], code: '\b(e|ex|err|error|exception)\.stack\b'}]
    unless: 'NODE_ENV|(?i:development|isDev)'
    hits: ["res.status(500).json({ error: err.stack });"]
    passes: ["console.error(err.stack);\nres.status(500).send('Something went wrong');"]
  - id: javascript_error_exposure
    cwe: 209
    severity: low
    reason: a whole error object sent to the client
    fix: *generic
    call: *replies
    args: [{at: [0], code: '^(err|error|ex)$', not_defined: '=', literal: false}]
    hits: ["load((err) => res.status(500).send(err));"]
    passes: ["const error = { message: 'Not found' };\nres.status(404).send(error);"]
  - id: javascript_environment_exposure
    cwe: 497
    severity: medium
    reason: the whole environment sent to the client
    fix: Send only the values that are public.
    call: *replies
    args: [{at: [0], code: '\bprocess\.env\s*($|[,)}])'}]
    hits: ["res.json({ env: process.env });"]
    passes: ["res.json({ mode: process.env.NODE_ENV });"]
  - id: javascript_debug_mode
    cwe: 489
    severity: low
    reason: an error handler for development that is always on
    fix: Add it only when NODE_ENV is "development".
    call: [errorhandler, express.errorHandler]
    unless: 'NODE_ENV|(?i:development|isDev)'
    hits: ["const errorhandler = require('errorhandler');\napp.use(errorhandler());"]
    passes: ["if (process.env.NODE_ENV === 'development') app.use(errorhandler());"]
  - id: javascript_log_injection
    cwe: 117
    severity: low
    reason: a log line with a client's value, which may hold line breaks
    fix: Log the value as a field or through JSON.stringify.
    call: &logs [console.log, console.info, console.warn, console.error, console.debug, logger.log, logger.info,
      logger.warn, logger.error, logger.debug, log.info, log.warn, log.error, log.debug]
    context: log
    args: [{at: [0], from: request, built: true, not_code: '\.(url|originalUrl|path|headers|hostname)\b'}]
    within: '\.(body|query|params)\b'
    hits: ["logger.info(`Login by ${req.body.name}`);"]
    passes: ["logger.info('Login', { name: req.body.name });", "console.log(`${req.method} ${req.url}`);"]
  - id: javascript_secret_in_log
    cwe: 532
    severity: low
    reason: a password or a key written to a log
    fix: Leave the secret out of the message.
    pattern: "(?i)(console|logger|log)\\.(log|info|warn|error|debug)\\(([^\\n]*(\\$\\{|[+,{]\\s*))?([\\w.]*\\.)?\
      (password|passwd|(user|db|plain|old)_?password|(client|jwt)_?secret|(secret|api|private)_?key|\
      (access|refresh|auth)_?token|(credit)?_?card_?number|cvv)\\s*(\\}|[,+]\\s*[\"'`\\w]+[\"'`),]|\\);?\\s*(\\n|$))"
    words: [console., logger., log.]
    unless: '(?i)generate\w*(password|key)'
    hits: ["console.log(`Login ${name} with ${password}`);", "logger.debug('key', config.apiKey);"]
    passes: ["console.log('Wrong password');", "console.log('Length', password.length);"]
  - id: javascript_secret_in_storage
    cwe: 312
    severity: medium
    reason: a password or a card number kept in the browser's storage
    fix: Keep a session in an httpOnly cookie, and the secret nowhere.
    call: [localStorage.setItem, sessionStorage.setItem, AsyncStorage.setItem, res.cookie, Cookies.set]
    args: [{at: [0], text: '(?i)^(user_?)?(password|passwd|pwd)$|card_?number|credit_?card|^cvv$|private_?key'}]
    hits: ["localStorage.setItem('password', password);"]
    passes: ["localStorage.setItem('showPassword', 'no');"]
  - id: javascript_secret_in_url
    cwe: 598
    severity: low
    reason: a password read from the query string, which ends up in logs
    fix: Send it in the body of a POST request.
    read: [req.query.password, request.query.password, ctx.query.password]
    hits: ["const password = req.query.password;"]
    passes: ["const password = req.body.password;"]

  # Transport
  - id: javascript_tls_unverified
    cwe: 295
    severity: medium
    reason: &unverified a TLS connection that accepts any certificate
    fix: &ca Leave the check on, and pass your own authority as ca.
    assign: [.rejectUnauthorized, .strictSSL, .sslValidate]
    value: {code: '^false$'}
    unless: 'requestCert\s*:\s*true'
    hits: ["const agent = new https.Agent({ rejectUnauthorized: false });"]
    passes: ["const agent = new https.Agent({ rejectUnauthorized: true });"]
  - id: javascript_tls_unverified
    cwe: 295
    severity: medium
    reason: *unverified
    fix: *ca
    assign: [.NODE_TLS_REJECT_UNAUTHORIZED]
    value: {text: '^0$', literal: true}
    hits: ["process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';"]
    passes: ["process.env.NODE_TLS_REJECT_UNAUTHORIZED = '1';"]
  - id: javascript_tls_unverified
    cwe: 295
    severity: medium
    reason: *unverified
    fix: *ca
    assign: [.tlsAllowInvalidCertificates, .tlsAllowInvalidHostnames, .tlsInsecure, .ignoreHTTPSErrors]
    value: {code: '^true$'}
    hits: ["const client = new MongoClient(uri, { tlsAllowInvalidCertificates: true });"]
    passes: ["const client = new MongoClient(uri, { tlsAllowInvalidCertificates: false });"]
  - id: javascript_host_unverified
    cwe: 297
    severity: medium
    reason: a check of the server's identity that accepts every server
    fix: Keep the default check, or compare the server's key with a known one.
    assign: [.checkServerIdentity, .hostVerifier]
    value: {code: '^(function\s*)?\([^)]*\)\s*(=>)?\s*(undefined|null|true|\{\s*(return( undefined| true)?;?\s*)?\})$'}
    hits: ["const socket = tls.connect({ host, checkServerIdentity: () => undefined });"]
    passes: ["ssh.connect({ host, hostVerifier: (hash) => hash === KNOWN });"]
  - id: javascript_old_tls
    cwe: 326
    severity: medium
    reason: a version of TLS that is broken
    fix: Set minVersion to TLSv1.2 or later.
    assign: [.secureProtocol, .minVersion, .maxVersion, .DEFAULT_MIN_VERSION]
    value: {text: '^(SSLv[23]_|TLSv1(_1)?_[a-z]|TLSv1(\.1)?$)'}
    hits: ["const server = https.createServer({ key, cert, minVersion: 'TLSv1' });"]
    passes: ["const server = https.createServer({ key, cert, secureProtocol: 'TLSv1_2_method' });"]
  - id: javascript_clear_text
    cwe: 319
    severity: low
    reason: a request to another host without TLS
    fix: Use https or wss.
    call: [fetch, axios.get, axios.post, axios.put, http.get, http.request, request.post, $.get, $.post, $.ajax,
      $.getJSON, $.getScript, WebSocket]
    args:
      - at: [0, url]
        text: '^(http|ws|ftp)://[\w-]+(\.[\w-]+)*\.[a-z]{2,}([:/?]|$)'
        not_text: '^\w+://[\w.-]*(localhost|example\.\w+|\.(local|test|internal|svc))([:/?]|$)'
    hits: ["fetch('http://api.acme.io/login', { method: 'POST', body });"]
    passes: ["fetch('http://localhost:3000/login');", "fetch('https://api.acme.io/login');"]

  # Cryptography and credentials
  - id: javascript_weak_hash
    cwe: 328
    severity: medium
    reason: &hash a broken hash function
    fix: &sha Use SHA-256, or scrypt or bcrypt for passwords.
    call: [createHash, .createHash, subtle.digest, crypto.hash]
    args: [{at: [0], text: '(?i)^(md[245]|sha-?1)$'}]
    unless: &checksum '(?i)etag|gravatar|websocket|cache'
    hits: ["const digest = crypto.createHash('md5').update(data).digest('hex');"]
    passes: ["const digest = crypto.createHash('sha256').update(data).digest('hex');"]
  - id: javascript_weak_hash
    cwe: 328
    severity: medium
    reason: *hash
    fix: *sha
    call: [CryptoJS.MD5, CryptoJS.SHA1, crypto-js.MD5, crypto-js.SHA1, md5.create, sha1.create]
    unless: *checksum
    hits: ["const digest = CryptoJS.MD5(data).toString();"]
    passes: ["const digest = CryptoJS.SHA256(data).toString();"]
  - id: javascript_fast_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use crypto.scrypt, bcrypt or argon2.
    call: [createHash.update, md5, sha1, sha256, sha512, .MD5, .SHA1, .SHA256, .SHA512]
    args: [{at: [0], code: '(?i)passw(or)?d|\bpwd\b|\bpass\b', not_code: '(?i)token'}]
    hits: ["const hash = crypto.createHash('sha256').update(password).digest('hex');"]
    passes: ["const hash = crypto.createHash('sha256').update(file).digest('hex');"]
  - id: javascript_low_work_factor
    cwe: 916
    severity: medium
    reason: &rounds a password hash with too few rounds
    fix: Use 600,000 rounds of PBKDF2-SHA256, or scrypt.
    call: [.pbkdf2, .pbkdf2Sync, pbkdf2, pbkdf2Sync, .PBKDF2, subtle.deriveKey, subtle.deriveBits]
    args: [{at: [2, iterations], below: 10000}]
    hits: ["const key = crypto.pbkdf2Sync(password, salt, 1000, 32, 'sha256');"]
    passes: ["const key = crypto.pbkdf2Sync(password, salt, 600000, 32, 'sha256');"]
  - id: javascript_low_work_factor
    cwe: 916
    severity: medium
    reason: *rounds
    fix: Use a cost of 10 or more.
    call: [bcrypt.hash, bcrypt.hashSync, bcryptjs.hash, bcryptjs.hashSync, .genSalt, .genSaltSync]
    args: [{below: 8}]
    hits: ["const hash = await bcrypt.hash(password, 4);"]
    passes: ["const hash = await bcrypt.hash(password, 12);"]
  - id: javascript_fixed_salt
    cwe: 760
    severity: medium
    reason: a salt that is always the same
    fix: Make a salt with crypto.randomBytes for each password, and store it with the hash.
    call: [.pbkdf2, .pbkdf2Sync, .scrypt, .scryptSync, pbkdf2Sync, scryptSync]
    args: [{at: [1], literal: true}]
    hits: ["const key = crypto.scryptSync(password, 'salt', 32);"]
    passes: ["const key = crypto.scryptSync(password, crypto.randomBytes(16), 32);"]
  - id: javascript_weak_cipher
    cwe: 327
    severity: medium
    reason: &cipher a broken cipher or mode
    fix: &gcm Use AES-256-GCM through createCipheriv, with a random IV.
    call: &ciphers [.createCipheriv, createCipheriv, .createDecipheriv, createDecipheriv]
    args: [{at: [0], text: '(?i)^(des|rc[24]|bf|blowfish|cast|idea)|ecb'}]
    hits: ["const cipher = crypto.createCipheriv('aes-128-ecb', key, null);"]
    passes: ["const cipher = crypto.createCipheriv('aes-256-gcm', key, iv);"]
  - id: javascript_weak_cipher
    cwe: 327
    severity: medium
    reason: *cipher
    fix: *gcm
    read: [CryptoJS.DES, CryptoJS.TripleDES, CryptoJS.RC4, crypto-js.DES, crypto-js.TripleDES, crypto-js.RC4, mode.ECB]
    hits: ["const box = CryptoJS.AES.encrypt(text, key, { mode: CryptoJS.mode.ECB });"]
    passes: ["const box = CryptoJS.AES.encrypt(text, key, { iv });"]
  - id: javascript_cipher_without_iv
    cwe: 1204
    severity: medium
    reason: a cipher whose key and IV come from a password without a salt
    fix: *gcm
    call: [crypto.createCipher, crypto.createDecipher]
    hits: ["const cipher = crypto.createCipher('aes-256-cbc', password);"]
    passes: ["const cipher = crypto.createCipheriv('aes-256-gcm', key, iv);"]
  - id: javascript_fixed_iv
    cwe: 329
    severity: medium
    reason: &iv an IV that is always the same
    fix: &freshiv Make the IV with crypto.randomBytes for each message.
    call: [.createCipheriv, createCipheriv]
    args: [{at: [2], literal: true, not_text: '^(null)?$'}]
    hits: ["const cipher = crypto.createCipheriv('aes-256-cbc', key, Buffer.from('<<16 0-9>>'));"]
    passes: ["const cipher = crypto.createCipheriv('aes-256-cbc', key, crypto.randomBytes(16));"]
  - id: javascript_fixed_iv
    cwe: 329
    severity: medium
    reason: *iv
    fix: *freshiv
    call: [.createCipheriv, createCipheriv]
    args: [{at: [2], code: '(^|\.)Buffer\.alloc(\(|$)'}]
    unless: 'randomFill|getRandomValues|\.copy\('
    hits: ["const iv = Buffer.alloc(16, 0);\nconst cipher = crypto.createCipheriv('aes-256-cbc', key, iv);"]
    passes: ["const iv = crypto.randomBytes(16);\nconst cipher = crypto.createCipheriv('aes-256-cbc', key, iv);"]
  - id: javascript_short_key
    cwe: 326
    severity: medium
    reason: a key that is too short
    fix: Use at least 2048 bits for RSA, DSA and Diffie-Hellman.
    call: [.generateKeyPair, .generateKeyPairSync, generateKeyPair, generateKeyPairSync, subtle.generateKey,
      .createDiffieHellman, NodeRSA]
    args: [{at: [0, modulusLength, primeLength, bits, b], below: 2048}]
    hits: ["const pair = crypto.generateKeyPairSync('rsa', { modulusLength: 1024 });"]
    passes: ["const pair = crypto.generateKeyPairSync('rsa', { modulusLength: 3072 });"]
  - id: javascript_weak_padding
    cwe: 780
    severity: medium
    reason: RSA encryption without OAEP
    fix: Use RSA_PKCS1_OAEP_PADDING.
    call: [.publicEncrypt, .privateDecrypt]
    code: 'RSA_(PKCS1|NO)_PADDING'
    hits: ["const box = crypto.publicEncrypt({ key, padding: crypto.constants.RSA_PKCS1_PADDING }, data);"]
    passes: ["const box = crypto.publicEncrypt({ key, padding: crypto.constants.RSA_PKCS1_OAEP_PADDING }, data);"]
  - id: javascript_weak_random
    cwe: 338
    severity: medium
    reason: &guessable a secret or an identifier made from predictable random numbers
    fix: &csprng Use crypto.randomUUID, crypto.randomInt or crypto.getRandomValues.
    call: [Math.random, _.random, _.sample]
    within: "(?i)token\\b|secret|passw(or)?d|nonce|\\bsalt|csrf|session_?(id|key)|\\bsid\\b|api_?key|\
      uuid|guid\\b|\\botp|otp\\b|\
      (verification|reset|auth|invite|confirm\\w*|security|pin)_?code|generate_?(key|id|pin|code|token)|\
      random_?(str|id|key)|xxxx-4xxx|0123456789|abcdefghij"
    unless: '(?i)delay|jitter|backoff|secret_?(number|word)|colou?r'
    hits: ["function newToken() { return Math.floor(Math.random() * 1e9); }"]
    passes: ["function roll() { return Math.ceil(Math.random() * 6); }"]
  - id: javascript_weak_random
    cwe: 338
    severity: low
    reason: *guessable
    fix: *csprng
    pattern: 'Math\.random\(\)([^\n;]*\))?\s*\.toString\((36|32|16)\)'
    words: [Math.random]
    not_code: '(?i)16777|0xffffff\b|<<\s*24|25[56]'
    hits: ["const id = Math.random().toString(36).slice(2);"]
    passes: ["const shade = Math.floor(Math.random() * 16777215).toString(16);"]
  - id: javascript_weak_random
    cwe: 338
    severity: low
    reason: *guessable
    fix: *csprng
    assign: [id, .id, '*_id', '*sid', '*uid', '*userid', '*orderid', '*requestid', '*name', '*suffix', '*postfix']
    value: {code: 'Math\.random\(\)', not_code: '\[|=>|\bfunction\b|\?'}
    hits: ["const id = 'order-' + Math.floor(Math.random() * 1e6);"]
    passes: ["const name = names[Math.floor(Math.random() * names.length)];"]
  # A draw that joins a string, or has eight digits or more, is there to be unique.
  - id: javascript_weak_random
    cwe: 338
    severity: low
    reason: *guessable
    fix: *csprng
    pattern: "Math\\.random\\(\\)\\s*\\*\\s*(\\d{8}|1e([7-9]|1\\d)\\b)|\\$\\{\\s*Math\\.random\\(\\)\\s*\\}|\
      \\+ Math\\.random\\(\\)\\s*\\+\\s*[\"']"
    words: [Math.random, '${Math.random', '${ Math.random', '+ Math.random']
    not_code: '16777'
    hits: ["const ticket = Math.floor(Math.random() * 1e12);"]
    passes: ["const shade = Math.floor(Math.random() * 16777215);", "const wait = 100 + Math.random() * 5000;"]
  - id: javascript_weak_random
    cwe: 338
    severity: medium
    reason: *guessable
    fix: *csprng
    call: [.pseudoRandomBytes]
    hits: ["const bytes = crypto.pseudoRandomBytes(16);"]
    passes: ["const bytes = crypto.randomBytes(16);"]
  - id: javascript_timing_comparison
    cwe: 208
    severity: low
    reason: a secret compared in a way whose time shows how much of it matched
    fix: Compare with crypto.timingSafeEqual, or with bcrypt.compare for passwords.
    compare: ['*password', '*passwordhash', '*secret', '*secret_key', '*secretkey', '*apikey', '*api_key', '*hmac',
      '*expectedsignature', '*computedsignature', '*csrftoken', '*authtoken', '*auth_token', '*api_token',
      '*admin_token', '*resettoken', '*expectedtoken', createHmac.update.digest]
    value: {from: variable}
    not_code: '(?i)confirm|repeat|retype|again|verif|new_?pass|password_?[12]|typeof|\.length|\.value\b|prev|void 0'
    hits: ["if (req.headers['x-api-key'] === process.env.API_KEY) next();", "if (user.password !== password) deny();"]
    passes: ["if (password !== confirmPassword) warn();", "if (secret === undefined) deny();"]
  - id: javascript_jwt_unverified
    cwe: 347
    severity: medium
    reason: &unsigned a token that is trusted without a check of its signature
    fix: &verify Call jwt.verify with a key and a list of algorithms.
    call: [jwt.decode, jsonwebtoken.decode, jose.decodeJwt]
    args: [{at: [0], from: variable}, {at: [1], literal: false, list: false, missing: true}]
    unless: '(?i)verify|\bexp\b|\bkid\b'
    hits: ["req.user = jwt.decode(req.headers.authorization);"]
    passes: ["req.user = jwt.verify(token, key, { algorithms: ['HS256'] });"]
  - id: javascript_jwt_unverified
    cwe: 347
    severity: medium
    reason: *unsigned
    fix: *verify
    call: [jwt.verify, jsonwebtoken.verify, jwt.sign, jsonwebtoken.sign, jwt.decode, jwt-simple.decode, expressjwt]
    code: 'algorithms?\s*:\s*(\[[^\]]*)?.none\b|verify\([\w.]+,\s*(null|false|''''|"")|decode\([^{]*,\s*true\)'
    hits: ["const claims = jwt.verify(token, key, { algorithms: ['HS256', 'none'] });"]
    passes: ["const claims = jwt.decode(token, key);"]
  - id: javascript_jwt_expiry_ignored
    cwe: 613
    severity: low
    reason: a token that is accepted after it has expired
    fix: Remove ignoreExpiration.
    assign: [.ignoreExpiration]
    value: *on
    hits: ["const claims = jwt.verify(token, key, { ignoreExpiration: true });"]
    passes: ["const claims = jwt.verify(token, key, { ignoreExpiration: false });"]
  - id: javascript_hardcoded_key
    cwe: 321
    severity: medium
    reason: a key for signing or encryption written in the code
    fix: &environment Read it from the environment or from a secret store.
    call: [jwt.sign, jwt.verify, jsonwebtoken.sign, jsonwebtoken.verify, jwt.encode, .createHmac, createHmac,
      .createCipheriv, .createDecipheriv, AES.encrypt, AES.decrypt]
    args: [{at: [1], literal: true, list: false, text: '...', not_text: '^(null|false|undefined)$|PUBLIC KEY'}]
    hits: ["const token = jwt.sign({ id }, '<<20 a-z0-9>>');"]
    passes: ["const token = jwt.sign({ id }, process.env.JWT_SECRET);"]
  - id: javascript_hardcoded_password
    cwe: 798
    severity: medium
    reason: &written a password or a secret written in the code
    fix: *environment
    assign: ['*password', '*passwd', '*passphrase', '*secret', '*secretkey', '*secret_key', '*secretorkey', '*apikey',
      '*api_key', '*secretaccesskey', '*access_key', '*privatekey', '*private_key', '*encryptionkey', '*encryption_key',
      '*accesstoken', '*access_token', '*authtoken', '*auth_token', '*api_token', '*bot_token', createTransport.pass]
    value:
      literal: true
      list: false
      code: '["''`]$'
      text: '^([!-~]{4,}|keyboard cat)$'
      not_text: "(?i)your|xxx|\\*\\*\\*|\\.\\.\\.|example|placeholder|replace|insert|redacted|required|^[<\\[{$#./%]|\
        ^(string|text|true|false|null|none|hidden)$|^[a-z_./:-]*(password|passphrase|api[_-]?key|token)[a-z_./:-]*$"
    unless: '\b(describe|it|test)\(\s*["''`]'
    hits: ["const dbPassword = '<<12 a-z0-9>>';", "app.use(session({ secret: '<<20 a-z0-9>>' }));"]
    passes:
      - "const dbPassword = process.env.DB_PASSWORD;"
      - "errors.password = 'Choose a longer password';"
      - "const apiKey = 'YOUR_API_KEY';"
  - id: javascript_hardcoded_password
    cwe: 798
    severity: medium
    reason: *written
    fix: *environment
    compare: ['*password', '*passwd', '*apikey', '*api_key']
    value: {literal: true, code: '^["''][!-~]{4,}["'']$', not_text: '(?i)^(string|undefined|function|object)$|your'}
    not_code: 'typeof'
    hits: ["if (name === 'admin' && password === '<<12 a-z0-9>>') allow();"]
    passes: ["if (typeof password === 'string') allow();", "if (password === '') deny();"]

  # Buffers
  - id: javascript_buffer_constructor
    cwe: 908
    severity: low
    reason: the old Buffer constructor, which allocates when it is given a number in place of text
    fix: Use Buffer.from for data and Buffer.alloc for a size.
    call: [Buffer, SlowBuffer]
    context: size
    args: [{at: [0], from: variable, list: false, built: false}]
    hits: ["const data = new Buffer(req.body.data);"]
    passes: ["const data = Buffer.from(req.body.data);"]
  - id: javascript_uninitialised_buffer
    cwe: 908
    severity: low
    reason: a buffer that still holds old memory
    fix: Use Buffer.alloc.
    call: [Buffer.allocUnsafe, Buffer.allocUnsafeSlow]
    unless: '\.(fill|copy|set|write\w*|read|readSync)\(|randomFill|\]\s*=[^=]'
    hits: ["const block = Buffer.allocUnsafe(64);\nres.send(block);"]
    passes: ["const block = Buffer.allocUnsafe(64);\nblock.fill(0);"]
  - id: javascript_buffer_unchecked
    cwe: 119
    severity: low
    reason: a buffer access that asks to skip the bounds check
    fix: Remove the noAssert argument.
    pattern: '\.(read|write)(U?Int(8|(16|32)[BL]E)|(Float|Double)[BL]E)\([^\n()]*,\s*true\s*\)'
    words: [.readUInt, .readInt, .readFloat, .readDouble, .writeUInt, .writeInt, .writeFloat, .writeDouble]
    hits: ["const size = packet.readUInt32BE(offset, true);"]
    passes: ["const size = packet.readUInt32BE(offset);"]

  # Electron
  - id: javascript_electron_node_access
    cwe: 829
    severity: medium
    reason: &node a window whose pages can reach Node
    fix: &bridge Keep nodeIntegration off and contextIsolation on, and expose what is needed through contextBridge.
    assign: [.nodeIntegration, .nodeIntegrationInWorker, .nodeIntegrationInSubFrames, .enableRemoteModule]
    value: *on
    hits: ["const win = new BrowserWindow({ webPreferences: { nodeIntegration: true } });"]
    passes: ["const win = new BrowserWindow({ webPreferences: { nodeIntegration: false } });"]
  - id: javascript_electron_node_access
    cwe: 829
    severity: medium
    reason: *node
    fix: *bridge
    assign: [.contextIsolation]
    value: *off
    hits: ["const win = new BrowserWindow({ webPreferences: { contextIsolation: false } });"]
    passes: ["const win = new BrowserWindow({ webPreferences: { contextIsolation: true } });"]
  - id: javascript_electron_web_security
    cwe: 346
    severity: medium
    reason: a window without the browser's rules for origins
    fix: Leave webSecurity on and allowRunningInsecureContent off.
    pattern: 'webSecurity\s*:\s*false|allowRunningInsecureContent\s*:\s*true'
    words: [webSecurity, allowRunningInsecureContent]
    hits: ["const win = new BrowserWindow({ webPreferences: { webSecurity: false } });"]
    passes: ["const win = new BrowserWindow({ webPreferences: { webSecurity: true } });"]
  - id: javascript_electron_open_external
    cwe: 939
    severity: medium
    reason: an address of any scheme handed to the operating system
    fix: Open only addresses whose protocol is https.
    call: [shell.openExternal]
    context: url
    args: [{at: [0], from: variable, text: '^§'}]
    unless: '\.protocol\b'
    hits: ["ipcMain.on('open', (event, url) => shell.openExternal(url));"]
    passes: ["shell.openExternal('https://example.com/help');"]
