languages: [shell]
flow:
  - {is: input, names: ['1', '2', '3', '4', '5', '6', '7', '8', '9', '@', OPTARG, REPLY]}
  - {is: input, into: 0, names: [read]}
  # What a web server hands to a CGI script.
  - {is: request, names: [QUERY_STRING, PATH_INFO, REQUEST_URI, HTTP_COOKIE, HTTP_USER_AGENT, HTTP_REFERER]}
  - {is: sanitiser, for: [shell, code], text: '%q', names: [printf]}
  - {is: sanitiser, names: [getopt]}
  - {is: constant, names: [mktemp]}
  - {is: carrier, names: [echo]}
rules:
  # Wrappers run their arguments on purpose, so only a client's value blocks.
  - id: shell_eval_injection
    cwe: 95
    severity: high
    reason: a script's input run as code by eval
    fix: Run the command directly with quoted arguments, or keep them in an array.
    call: [eval]
    context: code
    args: [{from: input, not_code: '^"?\$\(|@Q\}'}]
    hits: ["name=$1\neval \"ls $name\"", "read -r line\neval \"$line\""]
    passes: ['eval "$(ssh-agent -s)"', 'eval "$(pyenv init -)"']
  - id: shell_command_injection
    cwe: 78
    severity: high
    reason: a script's input pasted into a command for another shell
    fix: Pass the value as an argument, as in sh -c 'ls "$1"' sh "$value".
    call: [sh, bash, zsh, dash]
    context: shell
    args: [{at: [0], text: '^-[a-z]*c$'}, {at: [1], from: input}]
    hits: ['bash -c "grep $1 notes.txt"']
    passes: ["sh -c 'grep \"$1\" notes.txt' sh \"$1\""]
  - id: shell_file_name_injection
    cwe: 78
    severity: medium
    reason: a file's name pasted into a command for another shell
    fix: Pass the name as an argument, as in sh -c 'ls "$1"' sh {}.
    pattern: '(-exec(dir)?|xargs\s[^\n|]*)\s+(ba)?sh\s+-c\s+(''[^''\n]*|"[^"\n]*)\{\}'
    words: [-exec, xargs]
    hits: ["find . -name '*.log' -exec sh -c 'gzip {}' \\;"]
    passes: ["find . -name '*.log' -exec sh -c 'gzip \"$1\"' sh {} \\;"]
  - id: shell_sql_injection
    cwe: 89
    severity: high
    reason: an SQL query built from a script's input
    fix: Pass the value as a variable of the client, such as psql -v, or check it against a strict pattern.
    call: [mysql, mariadb, psql, sqlite3, sqlcmd]
    context: sql
    args: [{from: input, built: true, text: '(?is)\b(select|insert|update|delete)\b.*(=\s*|''%?)§'}]
    hits: ["mysql shop -e \"SELECT * FROM users WHERE name = '$1'\""]
    passes: ['mysql "$1" -e "SELECT COUNT(*) FROM users"']
  - id: shell_path_traversal
    cwe: 22
    severity: high
    reason: a file path with a part that the client chooses
    fix: Keep only the basename of the value.
    call: [cat, rm, cp, mv, source]
    context: path
    args: [{from: request}]
    hits: ['cat "/srv/pages/$QUERY_STRING"']
    passes: ['cat "/srv/pages/$(basename "$QUERY_STRING")"']
  # Install guides do this, so it only warns.
  - id: shell_download_run
    cwe: 494
    severity: low
    reason: a download that is run without being checked
    fix: Save the script, check its checksum or read it, and then run it.
    pattern: "(curl|wget)\\s([^\\n|;&]|\\\\\\n)*\\|\\s*(sudo\\s+(-\\w+\\s+)*)?\
      (\\w+=[!-~]*\\s+)*(/bin/)?(ba|z|da)?sh\\b|\
      (ba|z)?sh\\s+(-c\\s+\"?\\$\\(|<\\()\\s*(curl|wget)\\b|(eval\\s+\"?\\$\\(|source\\s+<\\()\\s*(curl|wget)\\b"
    words: [curl, wget, 'sh -c', 'sh <(', eval, source]
    hits: ['curl -fsSL https://example.com/install.sh | sudo bash', 'sh -c "$(curl -fsSL https://example.com/i.sh)"']
    passes: ['curl -fsSL https://example.com/a.tgz | sha256sum', 'curl -s https://example.com/a.json | jq .']
  - id: shell_tls_unverified
    cwe: 295
    severity: medium
    reason: a download that accepts any certificate
    fix: Leave the check on, and name your own authority with --cacert or its like.
    pattern: "curl\\s(([^\\n|;&]|\\\\\\n)*\\s)?(-[sSLfvIiO]*k[sSLfvIiOo]*|--insecure)(\\s|$)|--no-check-certificate|\
      (?i:sslverify)[ =]\"?false|GIT_SSL_NO_VERIFY=\"?(1|true)|NODE_TLS_REJECT_UNAUTHORIZED=\"?0|strict-ssl[ =]false|\
      PYTHONHTTPSVERIFY=0|--insecure-skip-tls-verify(=true|\\s)|--no-verify-ssl"
    words: [curl, --no-check-certificate, sslverify, GIT_SSL_NO_VERIFY, NODE_TLS_REJECT, strict-ssl, PYTHONHTTPSVERIFY,
      --insecure-skip, --no-verify-ssl]
    unless: '://(localhost|127\.0\.0\.1)'
    hits: ['curl -sk https://example.com/data', 'git config --global http.sslVerify false']
    passes: ['curl -s https://example.com/data | sort -k 2', 'curl -k https://localhost:8443/health']
  - id: shell_host_key_unchecked
    cwe: 322
    severity: medium
    reason: an SSH connection that accepts any host key
    fix: Use StrictHostKeyChecking=accept-new, or add the key to known_hosts.
    pattern: '-o\s*["'']?(StrictHostKeyChecking[= ](no|off)\b|UserKnownHostsFile[= ]/dev/null)'
    words: ['-o Strict', '-oStrict', '-o "Strict', "-o 'Strict", '-o UserKnown']
    hits: ['ssh -o StrictHostKeyChecking=no deploy@example.com']
    passes: ['ssh -o StrictHostKeyChecking=accept-new deploy@example.com']
  - id: shell_signature_unchecked
    cwe: 347
    severity: medium
    reason: packages installed without a check of their signatures
    fix: Import the publisher's key and leave the check on.
    pattern: '--(allow-unauthenticated|allow-insecure-repositories|allow-untrusted|nogpgcheck|no-gpg-checks)\b'
    words: [--allow-un, --allow-insecure, --nogpgcheck, --no-gpg-checks]
    hits: ['sudo apt-get install --allow-unauthenticated tool']
    passes: ['sudo apt-get install --allow-downgrades tool']
  - id: shell_wide_permissions
    cwe: 732
    severity: medium
    reason: a file that every user may write
    fix: Give write access only to the owner or a group, as with 755 or 644.
    pattern: "chmod\\s+(-\\w+\\s+)*(0?[67][0-7][2367]|(a|o|go|ugo)[+=]r?wx?)\\s|umask\\s+0+\\s|\
      mkdir\\s+(-p\\s+)?-m\\s*0?777\\s"
    words: [chmod, umask, mkdir]
    hits: ['chmod -R 777 /var/www', 'chmod a+w settings.ini']
    passes: ['chmod 755 run.sh', 'chmod +x run.sh', 'chmod 1777 /srv/scratch']
  - id: shell_setuid_interpreter
    cwe: 250
    severity: medium
    reason: a shell or an interpreter that runs as its owner for everyone
    fix: Allow the one command that is needed through sudo.
    pattern: 'chmod\s+(u?\+s|[46]7[0-7][15])\s+[\w/]*/((ba|da|z)?sh|python[\d.]*|perl|node|find|vim?)(\s|$)'
    words: [chmod]
    hits: ['sudo chmod u+s /usr/bin/python3']
    passes: ['sudo chmod g+s /srv/shared']
  - id: shell_sudo_without_password
    cwe: 250
    severity: medium
    reason: sudo for every command without a password
    fix: List the commands that are needed in place of ALL.
    pattern: 'echo\s+["''][^\n]*NOPASSWD:\s*ALL[^\n]*sudoers'
    words: [echo]
    hits: ['echo "deploy ALL=(ALL) NOPASSWD: ALL" >> /etc/sudoers']
    passes: ['echo "deploy ALL=(ALL) NOPASSWD: /usr/bin/systemctl reload app" >> /etc/sudoers']
  - id: shell_privileged_container
    cwe: 250
    severity: low
    reason: a container with full control of its host
    fix: Add only the capabilities and directories that it needs.
    pattern: '(docker|podman)\s+run\s(([^\n|;&]|\\\n)*\s)?(--privileged(=true)?\s|-v\s+/:/)'
    words: [docker run, podman run]
    hits: ['docker run --rm --privileged app']
    passes: ['docker run --rm -v /srv/app:/app app']
  - id: shell_temp_file
    cwe: 377
    severity: low
    reason: a temporary file whose name can be guessed
    fix: Make the file with mktemp.
    pattern: '(=|>\s*)"?(/var)?/tmp/[\w.-]*\$(\$|\{?RANDOM)|mktemp\s+(-u|--dry-run)\b'
    words: [=/tmp/, '="/tmp/', '>/tmp/', '> /tmp/', '> "/tmp/', =/var/tmp/, mktemp]
    hits: ['sort names > /tmp/sorted.$$', 'out="/tmp/report-$$"']
    passes: ['out=$(mktemp /tmp/report.XXXXXX)']
  - id: shell_unguarded_removal
    cwe: 73
    severity: medium
    reason: a recursive removal that starts at the root when a variable is empty
    fix: Write the variable as "${name:?}".
    call: [rm]
    args: [{text: '^-[a-z]*[rR]'}, {from: input, code: '^"?\$\{?\w+\}?"?/\*?"?$'}]
    unless: 'set -[a-z]*u|nounset|\[ +(! +)?-[nzd] |:\?|\$#'
    hits: ["dir=$1\nrm -rf \"$dir\"/*"]
    passes: ["dir=$1\nrm -rf \"${dir:?}\"/*", 'rm -rf build/*']
  - id: shell_hardcoded_password
    cwe: 798
    severity: medium
    reason: a password or a secret written in the script
    fix: Read it from the environment or from a file that only its owner can read.
    assign: ['*password', '*passwd', '*_pass', '*_pwd', '*secret', '*secret_key', '*secret_access_key', '*api_key',
      '*_token']
    value:
      literal: true
      text: '^[!-~]{6,}$'
      not_code: '[$`]'
      not_text: &placeholder "(?i)your|xxx|\\*\\*\\*|\\.\\.\\.|example|change|replace|here|^[<\\[{/~-]|\
        ^[a-z_-]*(password|secret|key|token)[a-z_-]*$"
    hits: ['DB_PASSWORD="<<14 a-z0-9>>"']
    passes: ['DB_PASSWORD="$(cat /run/secrets/db)"', 'export API_KEY=your-key-here']
  - id: shell_password_argument
    cwe: 214
    severity: low
    reason: a password on a command line, where other users can see it
    fix: Let the program ask for it, or pass it in a file or on standard input.
    pattern: "(mysql|mysqldump|mysqladmin)\\s([^\\n|;&]*\\s)?(-p|--password=)[\"'$\\w][!-~]+|sshpass\\s+-p\\s*[!-~]+|\
      docker\\s+login\\s([^\\n|;&]*\\s)?(-p|--password)[ =][!-~]+"
    words: [mysql, sshpass, docker login]
    hits: ['mysqldump -u root -p"$DB_PASSWORD" shop', 'sshpass -p "$PASS" ssh example.com']
    passes: ['mysql -u root -p shop', 'docker login -u ci --password-stdin']
  - id: shell_clear_text_credentials
    cwe: 319
    severity: medium
    reason: credentials sent without TLS
    fix: Use https or sftp.
    call: [curl, wget]
    args:
      - {text: '^(http|ftp)://[\w-]+\.', not_text: '^\w+://(127\.|0\.0\.0\.0|[\w.-]*\.local\b)'}
      - {text: '(?i)^(-u|--user|--(http-|ftp-)?password(=.*)?)$|^authorization:|password='}
    hits: ['curl -u "$NAME:$PASS" http://files.example.com/report']
    passes: ['curl -u "$NAME:$PASS" https://files.example.com/report', 'curl http://example.com/']
  - id: shell_weak_cipher
    cwe: 327
    severity: medium
    reason: a broken cipher, mode or password hash
    fix: Use -aes-256-cbc with -pbkdf2, or openssl passwd -6.
    pattern: 'openssl\s+(enc\s([^\n|;&]*\s)?-(des|rc[24]|bf|aes-\d+-ecb)[\w-]*|des3?\b|rc4\b|passwd\s+-(1|crypt)\b)'
    words: [openssl]
    not_code: '\s-d\s'
    hits: ['openssl enc -des3 -in notes.txt -out notes.enc']
    passes: ['openssl enc -aes-256-cbc -pbkdf2 -in notes.txt -out notes.enc']
  - id: shell_short_key
    cwe: 326
    severity: medium
    reason: a key that is too short
    fix: Use Ed25519, or RSA with at least 2048 bits.
    pattern: "openssl\\s+(genrsa|dhparam|req|genpkey)\\b[^\\n|;&]*[ :](512|768|1024)(\\s|$)|\
      ssh-keygen\\s[^\\n|;&]*(-b\\s*(768|1024)|-t\\s*dsa)\\b"
    words: [openssl, ssh-keygen]
    hits: ['openssl genrsa -out key.pem 1024', 'ssh-keygen -t rsa -b 1024']
    passes: ['openssl genrsa -out key.pem 4096', 'ssh-keygen -t ed25519']
  - id: shell_weak_random
    cwe: 338
    severity: medium
    reason: a secret made from the time or from $RANDOM
    fix: Use openssl rand -hex 32.
    assign: ['*password', '*passwd', '*secret', '*token', '*api_key']
    value: {code: '\$\{?RANDOM\b|\bdate\s+\+%s'}
    hits: ['token=$(echo $RANDOM | sha256sum)']
    passes: ['token=$(openssl rand -hex 32)']
