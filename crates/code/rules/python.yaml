languages: [python]
flow:
  - is: request
    names: [request.args, request.form, request.values, request.GET, request.POST]
  - is: input
    names: [input, sys.argv]
  - is: handler
    names: ['.route(']
  - is: formatter
    names: [.format]
  - is: appender
    names: [.append, .extend]
  - is: sanitiser
    for: [shell]
    names: [shlex.quote]
rules:
  - id: python_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query built from a value that is not escaped
    fix: Write placeholders in the query and pass the values as parameters.
    call: [.execute, .executemany, .executescript]
    context: sql
    blocks_from: input
    args:
      - {at: [0, sql], from: variable, built: true, text: '(?i)(=|like|values\s*\()\s*["'']?%?§'}
    hits:
      - |
        name = request.args.get("name")
        query = "SELECT * FROM users WHERE name = '%s'" % name
        cursor.execute(query)
    passes:
      - 'cursor.execute("SELECT * FROM users WHERE name = %s", (request.args["name"],))'
      - 'cursor.execute(f"SELECT * FROM users WHERE id = {int(uid)}")'
  - id: python_shell_injection
    cwe: 78
    severity: high
    reason: a shell command built from a value that is not quoted
    fix: Pass a list of arguments to subprocess.run, without a shell.
    call: [os.system, os.popen]
    context: shell
    blocks_from: input
    args:
      - {at: [0], from: variable}
    hits: ['os.system("ping " + host)', "from os import system as run\nrun(f'ls {sys.argv[1]}')"]
    passes: ['os.system("clear")', 'os.system("ping " + shlex.quote(host))']
