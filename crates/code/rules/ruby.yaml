# Ruby with Rails, Sinatra, Rack and the usual gems.
languages: [ruby]
flow:
  - is: request
    names: [params, cookies, request.params, request.parameters, request.query_parameters, request.request_parameters,
      request.GET, request.POST, request.body, request.raw_post, request.query_string, request.cookies,
      request.headers, request.user_agent, request.path_info, req.params, req.query, req.body, req.cookies,
      env.QUERY_STRING, env.PATH_INFO, 'env.HTTP_*', .original_filename]
  - is: input
    names: [ARGV, ARGF, gets, STDIN.gets, STDIN.read, $stdin.gets, $stdin.read, Readline.readline]
  - is: constant
    names: [Rails.root, Rails.env, Dir.pwd, Dir.tmpdir, Dir.mktmpdir, __dir__, __FILE__, Time.now, Process.pid,
      .table_name, table_name, .quoted_table_name, quoted_table_name, .tempfile, cookies.signed, cookies.encrypted]
  - is: sanitiser
    names: [.to_i, .to_f, .to_d, Integer, Float, .to_date, .to_time, .strftime, .iso8601, .parameterize, .present?,
      .blank?, .nil?, .empty?, .presence_in, .to_sql, .to_query, .encode_www_form, .encode_www_form_component,
      .url_encode, SecureRandom.hex, SecureRandom.uuid]
  - is: sanitiser
    for: [sql]
    names: [.id]
  - is: sanitiser
    for: [shell]
    names: [.shellescape, .shelljoin, Shellwords.join]
  - is: sanitiser
    for: [html, xml]
    names: [h, strip_tags, .to_json]
  - is: sanitiser
    for: [log, header]
    names: [.inspect, .dump, .to_json, .squish]
  - is: sanitiser
    for: [code]
    names: [.inspect, .dump]
  - is: sanitiser
    for: [url]
    names: [url_from]
  - is: sanitiser
    for: [size]
    names: [.clamp, .min]
  - is: check
    names: [.include?, .exclude?, .in?, .member?, .key?, .has_key?, .match?, .match]
  - is: carrier
    names: [File.expand_path, File.absolute_path, File.realpath, File.basename, Pathname, URI, URI.parse, JSON.parse,
      Arel.sql, Array, Inflate.inflate]
  - is: formatter
    names: [format, sprintf]
  - is: appender
    names: [.push]
rules:
  # Injection
  - &sql
    id: ruby_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query built from a value that is not escaped
    fix: Write placeholders in the query and pass the values as parameters.
    call: [.execute, execute, .exec, .exec_query, .exec_params, .async_exec, .query, .prepare, .select_all, .select_one,
      .select_rows, .select_value, .select_values, .get_first_row, .get_first_value, .find_by_sql, find_by_sql,
      .count_by_sql, count_by_sql, DB.run, DB.fetch]
    context: sql
    blocks_from: input
    args:
      - at: [0]
        from: variable
        built: true
        text: '(?is)\b(select|insert|update|delete)\b.*((=|<|>|\bi?like)\s*\\?["'']?%?§|\bvalues\s*\(.*["'']§)'
    hits:
      - 'db.execute("SELECT * FROM users WHERE name = ''#{name}''")'
      - 'User.find_by_sql("SELECT * FROM users WHERE id = " + params[:id])'
    passes:
      - 'db.execute("SELECT * FROM #{table} WHERE name = ?", [params[:name]])'
      - 'User.find_by_sql(["SELECT * FROM users WHERE id = ?", params[:id]])'
  - <<: *sql
    args:
      - {at: [0], from: input, built: true, text: '(?i)\b(select|insert|update|delete|drop|create|alter)\s'}
    hits: ['conn.exec("SELECT * FROM posts ORDER BY #{params[:sort]}")']
    passes: ['conn.exec("SELECT * FROM posts LIMIT #{params[:count].to_i}")']
  - &fragment
    id: ruby_query_fragment_injection
    cwe: 89
    severity: high
    reason: a fragment of SQL built from a value that is not escaped
    fix: Pass a hash or placeholders, as in where(name:) or where("name = ?", name); pick columns from a fixed list.
    call: [.where, where, .where.not, .rewhere, .having, .joins, joins, .find_by, .find_by!, .exists?, .update_all,
      .delete_all, .destroy_all, .delete_by, .destroy_by, .find, .all, .count, .paginate, Arel.sql, Sequel.lit]
    context: sql
    blocks_from: input
    args:
      - at: [0, conditions]
        from: variable
        built: true
        text: '(?i)((=|<|>|\bi?like)\s*["'']?%?|\bin\s*\(["'']?)§($|[^.])'
        not_code: &block '^(do\b|\{|&)'
    hits: ['User.where("name = ''#{params[:name]}''")', 'Post.where("title LIKE ''%#{term}%''")']
    passes: ['User.where("name LIKE ?", "%#{params[:name]}%")', 'User.where(name: params[:name])']
  - <<: *fragment
    call: [.where, .having, .joins, .select, .from, .group, .order, .reorder, .pluck, .update_all]
    args:
      - {at: [0], from: request, built: true, not_code: *block}
    unless: '(?i)==\s*["''](asc|desc)'
    hits: ['Post.order("#{params[:column]} DESC")']
    passes: ['Post.order(created_at: params[:direction])']
  - <<: *fragment
    call: [.where, where, .find_by_sql, .find, .all]
    args:
      - {at: [0, conditions], from: variable, code: '(?i)^\[\s*"[^"]*(=|like)\s*''%?#\{'}
    hits: ['User.where(["name = ''#{params[:name]}'' AND age = ?", age])']
    passes: ['User.where(["name LIKE ?", "%#{params[:name]}%"])']
  - <<: *fragment
    call: [.order, .reorder, .group, .joins, .having, .pluck, .find_by_sql, connection.execute, db.execute, Arel.sql,
      Sequel.lit]
    args:
      - {at: [0], from: request, list: false, built: false, not_code: 'to_sym'}
    hits: ['Post.order(Arel.sql(params[:sort]))']
    passes: ['Post.order(COLUMNS.fetch(params[:sort], :id))']
  - &shell
    id: ruby_shell_injection
    cwe: 78
    severity: high
    reason: a shell command built from a value that is not quoted
    fix: Pass the program and its arguments separately, as in system("ls", dir), or use Shellwords.escape.
    call: [system, exec, spawn, '`', Process.spawn, PTY.spawn, Open3.capture2, Open3.capture2e,
      Open3.capture3, Open3.popen2, Open3.popen2e, Open3.popen3, IO.popen, .exec!]
    context: shell
    blocks_from: input
    args:
      - {at: [0], from: variable, built: true}
      - {at: [1], not_code: &no_argument '^(do\b|\{|&|["''][rw][b+]*["''])', missing: true}
    hits: ['system("ping -c 1 #{params[:host]}")', 'listing = `ls #{dir}`']
    passes: ['system("ping", "-c", "1", params[:host])', 'listing = `ls #{Shellwords.escape(dir)}`']
  - <<: *shell
    args:
      - {at: [0], from: parameter, list: false, built: false, not_code: '^\*|(?i)arg[sv]$'}
      - {at: [1], not_code: *no_argument, missing: true}
    hits: ['system(params[:command])']
    passes: ['system(*ARGV)', 'IO.popen(["ls", params[:dir]])']
  - <<: *shell
    args:
      - {at: [0], text: '^(/bin/)?(ba|z)?sh$'}
      - {at: [1], text: '^-l?c$'}
      - {at: [2], from: variable}
    hits: ['system("sh", "-c", "ls #{params[:dir]}")']
    passes: ['system("sh", "backup.sh", params[:dir])']
  - id: ruby_argument_injection
    cwe: 88
    severity: medium
    reason: a client's value that a program may take for an option
    fix: Put "--" before the value, or refuse values that start with a dash.
    call: [system, spawn, Open3.capture2, Open3.capture2e, Open3.capture3]
    context: shell
    args:
      - {at: [0], text: '^(git|ssh|scp|rsync|curl|wget)$'}
      - {at: [1+], from: request, text: '^§'}
    not_code: '["'']--["'']|["'']-m["'']'
    hits: ['system("git", "clone", params[:url])']
    passes: ['system("git", "clone", "--", params[:url])']
  - id: ruby_pipe_open
    cwe: 78
    severity: high
    reason: a name given to a method that runs it as a command if it starts with a bar
    fix: Use File.open, File.read or File.write, or URI.parse(url).open.
    call: [open, IO.read, IO.readlines, IO.binread, IO.foreach, IO.write, IO.binwrite, URI.open]
    context: shell
    args:
      - at: [0]
        from: variable
        text: '^(§[^/]*$|\|)'
        not_code: &rooted 'expand_path|Rails\.root|^URI'
        not_defined: *rooted
    not_code: '^[a-z@]\w*\.open'
    hits: ['text = open(params[:name]).read', 'text = IO.read(path)']
    passes: ['text = File.read(path)', 'text = IO.read("data/#{name}.txt")']
  - &code
    id: ruby_code_injection
    cwe: 95
    severity: high
    reason: a value that is run as Ruby code
    fix: Parse the value as data, with JSON.parse for example, or pick a method from a fixed list.
    call: [eval, binding.eval, instance_eval, .instance_eval]
    context: code
    blocks_from: input
    args:
      - {at: [0], from: variable, not_code: *block}
    hits: ['result = eval(params[:sum])', 'eval("config.#{name}")']
    passes: ['config.instance_eval(&block)', 'eval("1 + 1")']
  - <<: *code
    call: [class_eval, .class_eval, module_eval, .module_eval]
    args:
      - {at: [0], from: input, not_code: *block}
    hits: ['User.class_eval("def #{params[:name]}; end")']
    passes: ['class_eval("def #{name}; end")']
  - &reflection
    id: ruby_unsafe_reflection
    cwe: 470
    severity: high
    reason: a method or class that the client names
    fix: Look the name up in a fixed list of what may be called.
    call: [send, .send, public_send, .public_send, .__send__, .try, const_get, .const_get]
    context: code
    args:
      - {at: [0], from: request, built: false, list: false}
    not_code: '(?i)^[\w@.]*(sock|ws|client|conn|channel|mail)\w*\.send\b'
    unless: '\bwhen\s'
    hits: ['user.send(params[:field])']
    passes: ['user.send(:name=, params[:name])', 'user.send(params[:field]) if FIELDS.include?(params[:field])']
  - <<: *reflection
    call: [.constantize, .safe_constantize]
    args:
      - {at: [receiver], from: request, built: false}
    hits: ['model = params[:type].classify.constantize']
    passes: ['model = TYPES[params[:type]].constantize']
  - &template
    id: ruby_template_injection
    cwe: 1336
    severity: high
    reason: a template whose source comes from the client
    fix: Keep the template fixed and pass the value to it as a local.
    call: [ERB.new, Erubi::Engine.new, Erubis::Eruby.new, Haml::Engine.new, erb, haml, slim]
    context: code
    args:
      - {at: [0], from: request, not_code: 'to_sym|^:'}
    hits: ['ERB.new("Hello #{params[:name]}").result(binding)']
    passes: ['erb :hello, locals: { name: params[:name] }']
  - <<: *template
    call: [render, render_to_string]
    args:
      - {at: [inline], from: request}
    hits: ['render inline: "Hello #{params[:name]}"']
    passes: ['render inline: "Hello <%= name %>", locals: { name: params[:name] }']
  - id: ruby_ldap_injection
    cwe: 90
    severity: high
    reason: an LDAP filter built from a value that is not escaped
    fix: Build the filter with Net::LDAP::Filter.equals, which escapes the value.
    call: [Filter.construct, Filter.from_rfc2254, ldap.search, LDAP.new.search]
    context: ldap
    args:
      - {at: [0, filter], from: variable, built: true, text: '=\*?§'}
    hits: ['ldap.search(base: BASE, filter: "(uid=#{params[:user]})")']
    passes: ['ldap.search(base: BASE, filter: Net::LDAP::Filter.equals("uid", params[:user]))']
  - id: ruby_xpath_injection
    cwe: 643
    severity: high
    reason: an XPath query built from a value that is not escaped
    fix: Write a variable such as $name in the query and bind the value to it.
    call: [.xpath, .at_xpath, XPath.first, XPath.match, XPath.each]
    context: xml
    args:
      - {at: [0, 1], from: variable, built: true, text: '\[.*[=,]\s*["'']?§'}
    hits: ['doc.xpath("//user[name=''#{params[:name]}'']")']
    passes: ['doc.xpath("//user[name=$name]", nil, name: params[:name])']
  - id: ruby_nosql_injection
    cwe: 943
    severity: high
    reason: JavaScript for MongoDB built from a value that is not escaped
    fix: Use query operators in place of $where.
    assign: [.$where]
    context: code
    value: {from: variable, built: true}
    hits: ['users.find("$where" => "this.name == ''#{params[:name]}''")']
    passes: ['users.find("$where" => "this.spent > this.budget")']
  - id: ruby_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression that the client writes
    fix: Pass the value through Regexp.escape.
    call: [Regexp.new, Regexp.compile]
    context: regex
    args:
      - {at: [0], from: request}
    hits: ['pattern = Regexp.new(params[:q])']
    passes: ['pattern = Regexp.new(Regexp.escape(params[:q]))']
  - id: ruby_regex_injection
    cwe: 1333
    severity: medium
    reason: a regular expression that the client writes
    fix: Pass the value through Regexp.escape.
    call: [.match, .match?, .scan, .grep, .gsub]
    context: regex
    args:
      - {at: [0], from: request, code: '^(/|%r)'}
    hits: ['names.grep(/#{params[:q]}/)']
    passes: ['names.grep(/#{Regexp.escape(params[:q])}/)']
  - id: ruby_catastrophic_regex
    cwe: 1333
    severity: low
    reason: a regular expression with a repeat inside a repeat
    fix: Remove the inner repeat, or set Regexp.timeout.
    call: [.match, .match?, Regexp.new, validates, validates_format_of]
    args:
      - {text: '(^|[^\\])\((\?:)?(\[[^\]]+\]|\\?[\w.])[+*](\\s[?*])?\)[+*]([^+]|$)'}
    hits: ['name.match?(/\A(\w+)*\z/)']
    passes: ['name.match?(/\A(\w+,)*\z/)']
  - id: ruby_line_anchors
    cwe: 777
    severity: low
    reason: a validation that any one line of the value can satisfy
    fix: Anchor the expression with \A and \z in place of ^ and $.
    call: [validates, validates_format_of]
    args:
      - {at: [with, format], code: '^/\^.*\$/[ix]*$'}
    hits: ['validates :name, format: { with: /^[a-z]+$/, multiline: true }']
    passes: ['validates :name, format: { with: /\A[a-z]+\z/ }']
  - id: ruby_incomplete_escaping
    cwe: 116
    severity: low
    reason: escaping that changes only the first match
    fix: Use gsub, or a library's escaping such as CGI.escapeHTML.
    call: [.sub, .sub!]
    args:
      - {at: [0], literal: true, text: '^\\?["''<>&|]$'}
      - {at: [1], literal: true, text: '^(\\|&\w+;|%\w\w|'''')'}
    hits: ['text.sub("<", "&lt;")']
    passes: ['text.gsub("<", "&lt;")']
  - id: ruby_log_injection
    cwe: 117
    severity: low
    reason: a client's value written to a log with its line breaks
    fix: Log the value's inspect, or remove its line breaks.
    call: &log [logger.info, logger.warn, logger.error, logger.debug, '@logger.info', '@logger.warn', '@logger.error',
      Logger.new.info, Logger.new.warn, Logger.new.error]
    context: log
    args:
      - {at: [0], from: request, list: false}
    hits: ['Rails.logger.info("Login failed for #{params[:user]}")']
    passes: ['Rails.logger.info("Login failed for #{params[:user].inspect}")']
  - id: ruby_header_injection
    cwe: 113
    severity: low
    reason: a response header built from a client's value
    fix: Encode the value with ERB::Util.url_encode, or check it against a strict pattern.
    assign: [headers.Location, headers.Content-Disposition, headers.Set-Cookie, 'headers.X-*']
    context: header
    value: {from: request}
    hits: ['response.headers["Content-Disposition"] = "attachment; filename=#{params[:name]}"']
    passes: ['response.headers["X-Page"] = params[:page].to_i.to_s']

  # Pages
  - &xss
    id: ruby_xss
    cwe: 79
    severity: high
    reason: a value written into a page without escaping
    fix: Let the template escape the value, or pass it through ERB::Util.html_escape.
    call: [.html_safe, raw, safe_concat]
    context: html
    args:
      - {at: [receiver, 0], from: request}
    hits: ['render html: "<h1>#{params[:name]}</h1>".html_safe', 'raw(params[:bio])']
    passes: ['"<h1>#{ERB::Util.html_escape(params[:name])}</h1>".html_safe']
  - <<: *xss
    args:
      - {at: [receiver, 0], from: variable, built: true, text: '<\w.*§'}
    unless: 'html_escape|escapeHTML|sanitize'
    hits: ['"<b>#{user.name}</b>".html_safe']
    passes: ['"<b>#{h(user.name)}</b>".html_safe']
  - <<: *xss
    call: [response.write, res.write, halt, body, Response.new]
    args:
      - {from: request, built: true, text: '<\w'}
    hits: ['response.write("<p>#{params[:name]}</p>")']
    passes: ['response.write("<p>#{CGI.escapeHTML(params[:name])}</p>")']
  # Sinatra sends the string that a route's block ends with as HTML.
  - <<: *xss
    call: [get, post, put, patch]
    args:
      - {at: [0], text: '^/'}
      - {at: [1+], from: request, built: true, code: '(?s)^(do\b.*("|HTML)\s*end|\{.*"\s*\})$', text: '^[^{]',
        not_code: '(?m)^\s*(redirect|erb|send_file|system|puts|halt|logger\S*)\b.*\s*end\z'}
    not_code: 'content_type'
    hits: ["get '/hello' do\n  \"<h1>Hello #{params[:name]}</h1>\"\nend"]
    passes: ["get '/hello' do\n  \"<h1>Hello #{h(params[:name])}</h1>\"\nend"]
  - id: ruby_open_redirect
    cwe: 601
    severity: high
    reason: a redirect to an address that the client chooses
    fix: Redirect to url_from(value) or a path of your own, or check the host against a fixed list.
    call: [redirect_to, redirect, .redirect]
    context: url
    args:
      - at: [0]
        from: request
        list: false
        text: &any_host '^§[^§]*$|^\w+://§'
        not_code: '\.path$|\.permit\(|^(do\b|\{)'
    not_code: 'allow_other_host:\s*false|only_path'
    unless: '\.host\b|\.relative\?|\.hostname\b'
    hits: ['redirect_to params[:next], allow_other_host: true']
    passes: ['redirect_to post_path(params[:id])', 'redirect "/posts/#{params[:id]}"']

  # Files and the network
  - &path
    id: ruby_path_traversal
    cwe: 22
    severity: high
    reason: a file path that the client can steer
    fix: Take File.basename of the value, or check that its expanded path starts with the intended folder.
    call: [File.open, File.new, File.read, File.binread, File.readlines, File.foreach, File.write, File.binwrite,
      File.delete, File.unlink, IO.read, IO.readlines, IO.write, Dir.entries, Dir.children, Dir.glob, Dir.mkdir,
      FileUtils.rm, FileUtils.rm_f, FileUtils.rm_r, FileUtils.rm_rf, FileUtils.mkdir_p, CSV.read, CSV.foreach,
      YAML.load_file, send_file]
    context: path
    args:
      - {at: [0], from: request, not_code: &upload '\.path$', not_defined: *upload}
    hits: ['send_file Rails.root.join("files", params[:name])', 'File.read("docs/#{params[:page]}")']
    passes: ['File.read(File.join(DOCS, File.basename(params[:page])))', 'CSV.read(params[:file].path)']
  - <<: *path
    call: [FileUtils.cp, FileUtils.copy, FileUtils.mv, FileUtils.move, File.rename]
    args:
      - {at: [0, 1], from: request, not_code: *upload, not_defined: *upload}
    hits: ['FileUtils.mv(draft, "public/#{params[:name]}")']
    passes: ['FileUtils.mv(params[:file].path, "public/logo.png")']
  - id: ruby_dynamic_render
    cwe: 22
    severity: medium
    reason: a template or file that the client names
    fix: Map the value to a template through a fixed list.
    call: [render, render_to_string]
    context: path
    args:
      - {at: [0, file, template, partial], from: request, list: false}
    hits: ['render file: params[:page]']
    passes: ['render plain: params[:page]']
  - id: ruby_zip_slip
    cwe: 22
    severity: medium
    reason: a file written under the name that an archive gives it
    fix: Check that the expanded path starts with the target folder.
    call: [.extract, File.open, File.write, File.binwrite]
    args:
      - {at: [0, 1], code: &entry '\bentry\.(full_)?name'}
    unless: &contained 'start_with\?|basename|name_safe\?|["'']\.\.'
    hits: ['zip.each { |entry| entry.extract(File.join(dir, entry.name)) }']
    passes: ['zip.each { |entry| entry.extract(File.join(dir, File.basename(entry.name))) }']
  - id: ruby_zip_slip
    cwe: 22
    severity: medium
    reason: a file written under the name that an archive gives it
    fix: Check that the expanded path starts with the target folder.
    call: [.extract, File.open, File.write, File.binwrite]
    args:
      - {at: [0, 1], defined: *entry}
    unless: *contained
    hits: ["path = File.join(dir, entry.full_name)\nFile.write(path, entry.read)"]
    passes: ["path = File.expand_path(entry.name, dir)\nentry.extract(path) if path.start_with?(dir + '/')"]
  - id: ruby_unrestricted_upload
    cwe: 434
    severity: medium
    reason: an upload that is kept under the client's name without a check of its type
    fix: Check the extension against a fixed list, and store the file under a name of your own.
    call: [File.open, File.write, File.binwrite, FileUtils.cp, FileUtils.mv]
    args:
      - {at: [0, 1], from: request, text: '(?i)(public|upload).*§'}
    within: 'original_filename|\[:filename\]'
    unless: '(?i)extname|content_type|mime|allowed|end_with'
    hits: ['File.binwrite("public/#{File.basename(file.original_filename)}", file.read)']
    passes: ['File.binwrite("public/#{SecureRandom.uuid}.png", params[:file].read)']
  - id: ruby_ssrf
    cwe: 918
    severity: high
    reason: a request to an address that the client chooses
    fix: Check the scheme and the host against a fixed list, and follow no redirects.
    call: [HTTP.get, HTTP.post, HTTP.get_response, HTTP.post_form, URI.open, OpenURI.open_uri, HTTParty.get,
      HTTParty.post, RestClient.get, RestClient.post, Faraday.get, Faraday.post, Faraday.new, Excon.get, Typhoeus.get,
      Down.download, Net::HTTP.new, Net::HTTP.start, TCPSocket.new, TCPSocket.open]
    context: url
    args:
      - {at: [0, url], from: request, text: *any_host}
    unless: '\.host(name)?\s*(==|!=|=~|\.in\?|\.end_with)|include\?\(\w+\.host'
    hits: ['body = Net::HTTP.get(URI(params[:url]))']
    passes: ['body = Net::HTTP.get(URI("https://api.example.com/items/#{params[:id]}"))']
  - id: ruby_wide_permissions
    cwe: 732
    severity: medium
    reason: a file that every user may write
    fix: Use 0600 or 0640 for files, and 0700 or 0750 for folders.
    call: [.chmod, .chmod_R]
    args:
      - {at: [0], code: '^0o?[0-7][0-7][2367]$|^["''](a|o|ugo|go)[+=]r?w'}
    hits: ['File.chmod(0777, path)']
    passes: ['File.chmod(0644, path)']
  - id: ruby_predictable_temp_file
    cwe: 377
    severity: low
    reason: a temporary file with a name that others can guess
    fix: Make it with Tempfile.create or Dir.mktmpdir.
    call: [File.open, File.new, File.write]
    args:
      - {at: [0], text: '^(/var)?/tmp/[^/]+$'}
    code: '^File\.write|,\s*["''][wa]'
    unless: 'SecureRandom'
    hits: ['File.write("/tmp/report.txt", report)']
    passes: ['Tempfile.create("report") { |file| file.write(report) }']
  - id: ruby_unbounded_allocation
    cwe: 770
    severity: low
    reason: an amount of memory or time that the client chooses
    fix: Limit the number with clamp before it is used.
    call: [Array.new, sleep, SecureRandom.random_bytes]
    context: size
    args:
      - {at: [0], from: request}
    hits: ['slots = Array.new(params[:count].to_i)']
    passes: ['slots = Array.new(params[:count].to_i.clamp(1, 100))']

  # Parsers
  - &marshal
    id: ruby_unsafe_deserialisation
    cwe: 502
    severity: high
    reason: data that is loaded into objects of any class
    fix: Use JSON.parse, or Oj.safe_load.
    call: [Marshal.load, Marshal.restore, Oj.object_load, Oj.load, Ox.parse_obj]
    context: code
    args:
      - {at: [0], from: variable, not_code: '^Marshal\.dump'}
    not_code: 'mode:\s*:(strict|compat|null)'
    # A cache holds what the program wrote itself.
    unless: '(?i)cache'
    hits: ['cart = Marshal.load(blob)']
    passes: ['copy = Marshal.load(Marshal.dump(cart))', 'index = Marshal.load(File.binread(cache_path))']
  - <<: *marshal
    args:
      - {at: [0], from: input}
    unless: null
    hits: ['cache[id] = Marshal.load(Base64.decode64(cookies[:cart]))']
  - id: ruby_unsafe_yaml
    cwe: 502
    severity: high
    reason: YAML read with a loader that can make objects of any class
    fix: Use YAML.safe_load; load is safe only from Psych 4 on.
    call: [YAML.load, YAML.unsafe_load, YAML.load_stream, YAML.unsafe_load_file, Psych.load, Psych.unsafe_load]
    context: code
    args:
      - {at: [0], from: variable}
    not_code: 'permitted_classes|safe:\s*true'
    hits: ['settings = YAML.load(params[:settings])']
    passes: ['settings = YAML.safe_load(params[:settings])']
  - id: ruby_json_additions
    cwe: 502
    severity: medium
    reason: JSON read with a loader that makes objects of the classes that it names
    fix: Use JSON.parse.
    call: [JSON.load, JSON.restore, JSON.unsafe_load]
    context: code
    args:
      - {at: [0], from: parameter}
    not_code: 'create_additions:\s*false'
    hits: ['data = JSON.load(request.body.read)']
    passes: ['data = JSON.parse(request.body.read)']
  - id: ruby_xxe
    cwe: 611
    severity: medium
    reason: an XML parser that loads external entities
    fix: Keep Nokogiri's default options, without noent and dtdload.
    pattern: '\.(noent|dtdload|nononet)\b|::(NOENT|DTDLOAD)\b|default_substitute_entities\s*=\s*true'
    words: [.noent, .dtdload, .nononet, '::NOENT', '::DTDLOAD', default_substitute_entities]
    hits: ['doc = Nokogiri::XML(xml) { |config| config.noent }']
    passes: ['doc = Nokogiri::XML(xml) { |config| config.strict.nonet }']

  # Cryptography
  - &hash
    id: ruby_weak_hash
    cwe: 328
    severity: low
    reason: a hash function with known collisions
    fix: Use Digest::SHA256 wherever the result must not be forged.
    call: [MD5.hexdigest, MD5.digest, MD5.base64digest, MD5.new, MD5.file, SHA1.hexdigest, SHA1.digest,
      SHA1.base64digest, SHA1.new, SHA1.file]
    not_code: &password '(?i)passw|pwd'
    unless: 'HMAC'
    hits: ['signature = Digest::MD5.hexdigest(secret + body)']
    passes: ['signature = Digest::SHA256.hexdigest(body)']
  - <<: *hash
    call: [Digest.new, Digest.digest, Digest.hexdigest]
    args:
      - {at: [0], text: '(?i)^(md[245]|sha-?1)$'}
    hits: ['digest = OpenSSL::Digest.new("MD5")']
    passes: ['digest = OpenSSL::Digest.new("SHA256")']
  - id: ruby_weak_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with a fast function
    fix: Use BCrypt::Password.create, or has_secure_password.
    call: [MD5.hexdigest, MD5.digest, SHA1.hexdigest, SHA1.digest, SHA2.hexdigest, SHA256.hexdigest, SHA256.digest,
      SHA512.hexdigest]
    code: *password
    not_code: '(?i)token|reset'
    hits: ['user.digest = Digest::SHA256.hexdigest(password)']
    passes: ['user.digest = BCrypt::Password.create(password)']
  - id: ruby_weak_password_hash
    cwe: 916
    severity: medium
    reason: a password hashed with too little work
    fix: Use 600,000 rounds of PBKDF2, or BCrypt::Password.create.
    call: [.pbkdf2_hmac, .pbkdf2_hmac_sha1]
    args:
      - {at: [2, iterations], below: 10000, not_code: '_'}
    hits: ['key = OpenSSL::PKCS5.pbkdf2_hmac_sha1(password, salt, 1000, 32)']
    passes: ['key = OpenSSL::PKCS5.pbkdf2_hmac_sha1(password, salt, 1_300_000, 32)']
  - id: ruby_fixed_salt
    cwe: 760
    severity: medium
    reason: a password hashed with a salt that is the same every time
    fix: Make a salt with SecureRandom.random_bytes for each password.
    call: [.pbkdf2_hmac, .pbkdf2_hmac_sha1, KDF.scrypt]
    args:
      - {at: [1, salt], literal: true}
    hits: ['key = OpenSSL::PKCS5.pbkdf2_hmac_sha1(password, "pepper", rounds, 32)']
    passes: ['key = OpenSSL::PKCS5.pbkdf2_hmac_sha1(password, SecureRandom.random_bytes(16), rounds, 32)']
  - id: ruby_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher, or one in ECB mode
    fix: Use aes-256-gcm.
    call: [Cipher.new, AES.new, AES128.new, AES256.new]
    args:
      - {literal: true, text: '(?i)^(des|rc[24]|bf|blowfish|cast5|idea)|ecb'}
    hits: ['cipher = OpenSSL::Cipher.new("aes-128-ecb")']
    passes: ['cipher = OpenSSL::Cipher.new("aes-256-gcm")']
  - id: ruby_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher, or one in ECB mode
    fix: Use aes-256-gcm.
    call: [DES.new, RC2.new, RC4.new, BF.new]
    hits: ['cipher = OpenSSL::Cipher::DES.new(:CBC)']
    passes: ['cipher = OpenSSL::Cipher::AES.new(256, :GCM)']
  - id: ruby_fixed_iv
    cwe: 329
    severity: medium
    reason: an initialisation vector that is the same every time
    fix: Call random_iv for every message.
    pattern: '\.iv\s*=\s*("[^"#]+"|''[^'']+'')'
    words: [.iv]
    hits: ['cipher.iv = "0000000000000000"']
    passes: ['cipher.iv = cipher.random_iv']
  - id: ruby_short_key
    cwe: 326
    severity: medium
    reason: a key of fewer than 2048 bits
    fix: Use at least 2048 bits.
    call: [RSA.new, RSA.generate, DSA.new, DSA.generate, DH.new, DH.generate]
    args:
      - {at: [0], below: 2048}
    hits: ['key = OpenSSL::PKey::RSA.new(1024)']
    passes: ['key = OpenSSL::PKey::RSA.new(3072)']
  - id: ruby_weak_random
    cwe: 338
    severity: medium
    reason: a secret made with a generator that can be predicted
    fix: Use SecureRandom.
    call: [rand, Random.rand, Random.new, Random.bytes, .sample]
    within: '(?i)(token|password|secret|salt|nonce|otp|session_id|api_key|(verif\w+|reset)_code)( *\|*=[^=]|\(|\n)'
    not_code: 'SecureRandom'
    hits: ['token = rand(36**16).to_s(36)']
    passes: ['roll = rand(1..6)', 'token = SecureRandom.hex(16)']
  - id: ruby_timing_comparison
    cwe: 208
    severity: low
    reason: a secret compared in a time that depends on its content
    fix: Compare with Rack::Utils.secure_compare or OpenSSL.secure_compare.
    compare: [HMAC.hexdigest, HMAC.digest, signature, hmac, '*api_key', '*auth_token', '*csrf_token']
    value: {from: variable}
    hits: ['accept if sent == OpenSSL::HMAC.hexdigest("SHA256", key, body)']
    passes: ['refuse if signature == nil']

  # Connections and credentials
  - id: ruby_tls_unverified
    cwe: 295
    severity: medium
    reason: a TLS connection that does not check the certificate
    fix: Use OpenSSL::SSL::VERIFY_PEER, and name your own authority's file if you need one.
    pattern: 'VERIFY_NONE\b'
    words: [VERIFY_NONE]
    unless: '[=!]=\s*OpenSSL::SSL::VERIFY_NONE'
    hits: ['http.verify_mode = OpenSSL::SSL::VERIFY_NONE']
    passes: ['http.verify_mode = OpenSSL::SSL::VERIFY_PEER']
  - id: ruby_tls_unverified
    cwe: 295
    severity: medium
    reason: a TLS connection that does not check the certificate
    fix: Leave verification on, and name your own authority's file if you need one.
    assign: [.verify_ssl, .ssl_verify_peer, .ssl_verifypeer, .openssl_verify_mode, HTTParty.get.verify,
      HTTParty.post.verify, Faraday.new.verify]
    value: {code: '^(false|0|["'':]none.?)$'}
    hits: ['conn = Faraday.new(url, ssl: { verify: false })']
    passes: ['conn = Faraday.new(url, ssl: { verify: true })']
  - id: ruby_host_key_unverified
    cwe: 322
    severity: medium
    reason: an SSH connection that accepts any host key
    fix: Set verify_host_key to :always.
    assign: [.verify_host_key, .paranoid]
    value: {code: '^(:never|false)$'}
    within: 'SSH|SFTP|SCP|ssh'
    hits: ['Net::SSH.start(host, user, verify_host_key: :never)']
    passes: ['Net::SSH.start(host, user, verify_host_key: :always)']
  - id: ruby_old_tls
    cwe: 327
    severity: medium
    reason: a version of SSL or TLS that is broken
    fix: Set min_version to TLS 1.2 or later.
    pattern: '(ssl|min)_version\s*(=>?|:)\s*(["'':]|OpenSSL::SSL::)(SSLv?[23]|TLSv?1(_1)?)(_VERSION)?\b'
    words: [ssl_version, min_version]
    hits: ['http.ssl_version = :TLSv1']
    passes: ['http.min_version = OpenSSL::SSL::TLS1_2_VERSION']
  - id: ruby_cleartext_protocol
    cwe: 319
    severity: low
    reason: a login over a protocol that is not encrypted
    fix: Use Net::SSH or Net::SFTP, or turn on the ssl option.
    call: [FTP.new, FTP.open, Telnet.new]
    not_code: '\bssl\b'
    hits: ['ftp = Net::FTP.new(host)']
    passes: ['ftp = Net::FTP.new(host, ssl: true)']
  - id: ruby_jwt_unverified
    cwe: 347
    severity: medium
    reason: a token that is accepted or issued without a signature
    fix: Pass the key, true and one real algorithm to JWT.decode.
    call: [JWT.decode, JWT.encode]
    args:
      - {at: [2, algorithm], text: '^(false|none)$'}
    hits: ['claims = JWT.decode(token, nil, false)']
    passes: ['claims = JWT.decode(token, key, true, algorithm: "HS256")']
  - id: ruby_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password or key written in the code
    fix: Read it from ENV or Rails.application.credentials.
    assign: ['*password', '*passwd', '*secret', '*secret_key', '*secret_key_base', '*secret_token', '*api_key',
      '*secret_access_key']
    value:
      literal: true
      code: '^["'']\S*(\d\S*[A-Za-z]|[A-Za-z]\S*\d)\S*["'']$'
      text: &secret '^[^\s§]{4,}$'
      not_text: &placeholder '(?i)your|example|placeholder|change.?me|xxx|\*\*\*|^[<{%$]'
    unless: '\b(expect|assert\w*|describe|factory)\b'
    hits: ['conn = PG.connect(user: "shop", password: "k3<<12 a-z0-9>>")']
    passes: ['conn = PG.connect(user: "shop", password: ENV["DB_PASSWORD"])']
  - id: ruby_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password or key written in the code
    fix: Read it from ENV or Rails.application.credentials.
    pattern: '\.(key|password|secret(_key(_base)?|_token)?|api_key)\s*=\s*["''][^\s"''#]*\d[^\s"''#]{6,}["'']'
    words: [.key, .password, .secret, .api_key]
    not_code: *placeholder
    hits: ['config.secret_key = "k3<<20 a-z0-9>>"']
    passes: ['config.secret_key = ENV.fetch("SECRET_KEY")']
  - id: ruby_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password or key written in the code
    fix: Read it from ENV or Rails.application.credentials.
    call: [JWT.encode, JWT.decode, HMAC.hexdigest, HMAC.digest, .basic_auth, http_basic_authenticate_with]
    args:
      - {at: [1, password], literal: true, code: '^["''\w]', text: *secret}
    hits: ['http_basic_authenticate_with name: "admin", password: "<<12 a-z>>"']
    passes: ['token = JWT.encode(claims, ENV.fetch("JWT_KEY"), "HS256")']
  - id: ruby_hardcoded_credential
    cwe: 798
    severity: medium
    reason: a password checked against one written in the code
    fix: Store a hash from BCrypt outside the code, and check against that.
    compare: ['*password', '*passwd']
    value: {literal: true, code: '^["'']', text: *secret}
    hits: ['login if params[:password] == "<<12 a-z0-9>>"']
    passes: ['refuse if password == ""']

  # Sessions and settings
  - id: ruby_mass_assignment
    cwe: 915
    severity: medium
    reason: a model filled with every field that the client sent
    fix: Name the fields, as in params.require(:user).permit(:name).
    pattern: '\.permit!|without_protection(:|\s*=>)\s*true|permit_all_parameters\s*=\s*true'
    words: [.permit!, without_protection, permit_all_parameters]
    hits: ['user.update(params.require(:user).permit!)']
    passes: ['user.update(params.require(:user).permit(:name))']
  - id: ruby_mass_assignment
    cwe: 915
    severity: medium
    reason: a model filled with every field that the client sent
    fix: Name the fields, as in params.require(:user).permit(:name).
    call: [User.new, .create, .create!, .update, .update!, .update_attributes, .assign_attributes]
    args:
      - {at: [0], from: request, code: '^params(\[:(user|account|profile)\])?(\.to_unsafe_h(ash)?)?$'}
    hits: ['user = User.new(params[:user])']
    passes: ['user = User.new(name: params[:name])']
  - id: ruby_privileged_field_permitted
    cwe: 915
    severity: low
    reason: a field for a user's rights that the client may set
    fix: Set such fields in code, after checking who asks.
    call: [.permit]
    args:
      - {code: '^:(admin|is_admin|superuser|role|role_id)$'}
    unless: 'admin\?|authorize'
    hits: ['params.require(:user).permit(:name, :admin)']
    passes: ['params.require(:user).permit(:name, :email)']
  - id: ruby_csrf_off
    cwe: 352
    severity: medium
    reason: protection against forged requests that is switched off
    fix: Leave it on wherever a cookie identifies the user.
    pattern: 'skip_(before_\w+[ (]+:verify_authenticity|forgery)\w+|allow_forgery_\w+ ?= ?false|disable :protection'
    words: [skip_before_, skip_forgery_protection, allow_forgery_protection, 'disable :protection']
    hits: ['skip_before_action :verify_authenticity_token']
    passes: ['skip_before_action :require_login']
  - id: ruby_cookie_flags
    cwe: 614
    severity: low
    reason: a cookie whose protection is switched off
    fix: Set secure and httponly to true.
    assign: [.httponly, .http_only, .secure]
    value: {code: '^false$'}
    within: '(?i)cookie|session'
    hits: ['cookies[:token] = { value: token, httponly: false }']
    passes: ['cookies[:token] = { value: token, httponly: true, secure: true }']
  - id: ruby_https_not_forced
    cwe: 319
    severity: low
    reason: an application that also answers over plain HTTP
    fix: Set config.force_ssl to true in production.
    pattern: 'force_ssl\s*=\s*false'
    words: [force_ssl]
    hits: ['config.force_ssl = false']
    passes: ['config.force_ssl = true']
  - id: ruby_permissive_cors
    cwe: 942
    severity: low
    reason: responses that any site may read
    fix: List the origins that need access.
    call: [origins]
    args:
      - {text: '^\.?\*$'}
    hits: ["origins '*'"]
    passes: ["origins 'https://example.com'"]
  - id: ruby_permissive_cors
    cwe: 942
    severity: medium
    reason: a response that any site may read
    fix: Compare the origin with a fixed list before allowing it.
    assign: [.Access-Control-Allow-Origin]
    context: header
    value: {from: request}
    hits: ['headers["Access-Control-Allow-Origin"] = request.headers["Origin"]']
    passes: ['headers["Access-Control-Allow-Origin"] = "https://example.com"']
  - id: ruby_errors_displayed
    cwe: 489
    severity: low
    reason: a setting that shows errors to the client
    fix: Turn it on only in development.
    pattern: 'consider_all_requests_local\s*=\s*true|set\s+:show_exceptions,\s*true|enable\s+:show_exceptions'
    words: [consider_all_requests_local, 'set :show_exceptions', 'enable :show_exceptions']
    unless: 'development|eager_load\s*=\s*(false|ENV)'
    hits: ['config.consider_all_requests_local = true']
    passes: ['config.consider_all_requests_local = false']
  - id: ruby_stack_trace_disclosure
    cwe: 209
    severity: medium
    reason: a stack trace sent to the client
    fix: Log the trace and show a general message.
    call: [render, halt, json, response.write]
    code: '\.(backtrace|full_message)\b'
    hits: ['render json: { error: e.message, trace: e.backtrace }']
    passes: ['render json: { errors: user.errors.full_messages }']
  - id: ruby_secret_logged
    cwe: 532
    severity: medium
    reason: a password or key written to a log
    fix: Log who acted, and leave the secret out.
    call: *log
    args:
      - {from: variable, code: '#\{[\w@.\[:]*(password|secret|api_key|access_token)\]?\}|^[\w@.]*password$'}
    hits: ['logger.info("Login by #{user} with #{password}")']
    passes: ['logger.info("Wrong password for #{user}")']
