# What holds in every language, mostly by the look of a name.
languages: []
flow:
  - is: input
    names: ['*user_input*', '*userinput*', '*untrusted*', '*user_supplied*', '*usersupplied*', '*unsafe_input*']
  - is: sanitiser
    names: ['*sanitiz*', '*sanitis*', 'escape*', '*_escape*', '*escaped', '*escapehtml*', '*htmlescape*', 'quote*',
      '*_quote', 'safe*', 'clean*', 'secure_*', '*purify*']
  - is: sanitiser
    names: [len, .length, .size, .count, .Count, strlen, count, .hexdigest, .indexOf, .index, parseInt, .parseInt,
      parseFloat, .parseLong, .parseDouble, int, float, bool, round, abs, range, enumerate]
  - is: sanitiser
    for: [path]
    names: ['*basename']
  - is: sanitiser
    text: '\[\^|\\W|\\D'
    names: ['*replace*', .sub, .gsub, .gsub!, .tr, .delete]
  - is: sanitiser
    for: [sql, shell, xml]
    text: "^\\\\?['\"]$"
    names: ['*replace*', .sub, .gsub, .gsub!]
  - is: sanitiser
    for: [html, xml]
    text: '&lt;|^\[?<'
    names: ['*replace*', .sub, .gsub, .gsub!]
  - is: sanitiser
    for: [log, header]
    text: '\\[rn]'
    names: ['*replace*', .sub, .gsub, .gsub!]
  - is: check
    names: ['*valid*', '*is_safe*', '*issafe*', '*allowed*', '*whitelist*', '*allowlist*', 'check*name*', 'check*path*',
      'check*url*', 'check*input*', 'check*file*', 'ensure*safe*']
  - is: check
    for: [path, url]
    names: ['*startswith', '*starts_with', '*start_with?', '*hasprefix']
  - is: carrier
    names: ['*decode*', '*unquote*', '*unescape*', .join, .Join, .concat, .Concat, str, String, string]
  - is: lookup
    names: [.get, .fetch, .getOrDefault, .GetValueOrDefault]
