//! What a shell script would do. Nothing here runs anything.

use std::sync::LazyLock;

use gatewright_core::ScanError;
use regex::Regex;

use super::{
    danger::{Danger, is_metadata_address},
    script::{Command, commands},
    sql,
};

/// How deep `sh -c`, `eval` and `ssh` may be nested.
const MAX_NESTING: usize = 8;

const SHELLS: &str = "sh bash zsh dash ksh ash fish csh pwsh powershell";
const INTERPRETERS: &str = "python python2 python3 perl ruby node php";
const DOWNLOADERS: &str = "curl wget fetch http https xh aria2c iwr irm Invoke-WebRequest Invoke-RestMethod";
const SOCKETS: &str = "nc ncat netcat socat telnet";
const OTHER_SENDERS: &str = "scp rsync sftp ftp ssh dig nslookup ping host mail sendmail";
const DATABASES: &str = "psql mysql mariadb sqlite3 sqlcmd duckdb clickhouse-client";
const SYSTEM_FOLDERS: &str =
    "bin boot dev etc home lib lib64 opt root sbin srv usr var Users System Applications Library";

static CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| {
    let files = r"\.ssh(?:/(?:id_[a-z0-9_]+|\*|[a-z0-9_-]+\.pem)?)?|id_(?:rsa|dsa|ecdsa|ed25519)|\.aws(?:/(?:credentials|\*)?)?|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.kube/config|\.docker/config\.json|\.gnupg/?|\.config/(?:gcloud|gh)(?:/[!-~]*)?|\.env(?:\.(?:local|prod|production))?|etc/(?:shadow|passwd)|proc/[a-z0-9]+/environ|serviceaccount/token|[a-z_-]*(?:server|private)[a-z_-]*\.(?:key|pem)";
    Regex::new(&format!("(?:^|[/@=<])(?:{files})$")).expect("valid")
});

impl Command {
    fn is(&self, programs: &str) -> bool {
        programs.split(' ').any(|program| program == self.program)
    }

    fn has(&self, options: &str) -> bool {
        options.split(' ').any(|option| self.arguments.iter().any(|argument| argument == option))
    }

    /// Whether one of `letters` is among its short options.
    fn has_letter(&self, letters: &[char]) -> bool {
        self.arguments.iter().any(|argument| {
            argument.starts_with('-') && !argument.starts_with("--") && argument.contains(letters)
        })
    }

    fn operands(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().map(String::as_str).filter(|argument| !argument.starts_with('-'))
    }

    /// Whether it takes what is piped into it for a program.
    fn runs_stdin(&self) -> bool {
        let has_no_program = self.operands().next().is_none() || self.has("- -s /dev/stdin");
        (self.is(SHELLS) || self.is(INTERPRETERS)) && has_no_program && !self.has("-c -m")
            || self.is("iex Invoke-Expression")
    }

    /// The programs that it is given as text.
    fn inline_code(&self) -> Vec<String> {
        let after = |is_option: fn(&String) -> bool| {
            self.arguments.iter().skip_while(|argument| !is_option(argument)).nth(1).cloned()
        };
        let given = match self.program.as_str() {
            "eval" | "watch" => Some(self.arguments.join(" ")),
            "ssh" => Some(
                self.operands()
                    .skip_while(|operand| operand.contains(['/', '=']) || operand.parse::<u16>().is_ok())
                    .skip(1)
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            _ if self.is(SHELLS) || self.is("su") => after(|argument| {
                argument.starts_with('-') && !argument.starts_with("--") && argument.ends_with('c')
                    || argument == "-Command"
            }),
            _ if self.is(INTERPRETERS) => after(|argument| ["-c", "-e", "-r"].contains(&argument.as_str())),
            _ => None,
        };
        given
            .into_iter()
            .chain(self.stdin.iter().filter(|_| self.runs_stdin() || self.is("ssh")).cloned())
            .collect()
    }

    fn reads_credentials(&self) -> bool {
        // A key that logs in is not sent.
        let is_login = |at: usize| {
            at > 0
                && [
                    "-i",
                    "-e",
                    "-F",
                    "--key",
                    "--cert",
                    "--netrc-file",
                    "--env-file",
                    "--exclude",
                    "-o",
                    "-O",
                    "--output",
                ]
                .contains(&&*self.arguments[at - 1])
                && !(self.is("curl") && self.arguments[at - 1] == "-F")
        };
        let sources = self.arguments.len() - usize::from(self.is("scp rsync") && !self.arguments.is_empty());
        let named = self.arguments[..sources]
            .iter()
            .enumerate()
            .filter(|(at, word)| !is_login(*at) && !word.contains("://") && !word.starts_with("--exclude"));
        named
            .map(|(_, word)| word)
            .chain(self.redirects.iter().filter(|_| !self.is("curl wget")))
            .any(|word| CREDENTIALS.is_match(word))
            && !self.is("echo printf ls")
            || self.is("env printenv set") && self.arguments.is_empty()
    }
}

/// What is known of a command's output.
#[derive(Clone, Copy, Default)]
struct Output {
    is_unseen: bool,
    is_from_socket: bool,
    is_from_shell: bool,
    has_credentials: bool,
}

pub(super) fn dangers(script: &str) -> Result<Vec<Danger>, ScanError> {
    nested(script, 0)
}

fn nested(script: &str, nesting: usize) -> Result<Vec<Danger>, ScanError> {
    if nesting > MAX_NESTING {
        return Err("the command is nested too deeply to read".into());
    }
    let commands = commands(script)?;
    let (mut dangers, mut outputs, mut folder) = (Vec::new(), Vec::<Output>::new(), String::new());
    let (mut downloads, mut bundles): (Vec<&str>, Vec<&str>) = Default::default();
    let mut outer_folders: Vec<(usize, String)> = Vec::new();
    for (index, command) in commands.iter().enumerate() {
        while let Some((_, outer)) = outer_folders.pop_if(|(end, _)| *end <= index) {
            folder = outer;
        }
        let piped = command.piped.map_or_else(Output::default, |index| outputs[index]);
        let inside = || {
            command
                .substituted
                .iter()
                .map(|index| (&commands[*index], outputs.get(*index).copied().unwrap_or_default()))
        };
        let is_named = |files: &[&str]| {
            files.iter().rev().take(16).any(|file| {
                command.program == *file || command.operands().any(|word| file_name(word) == *file)
            })
        };
        // Picking one value out of a file is how a script gets its own token.
        let has_credentials = command.reads_credentials()
            || is_named(&bundles)
            || piped.has_credentials
            || inside().any(|(inner, output)| {
                output.has_credentials && !inner.is("grep cut sed awk jq")
                    || inner.is(DOWNLOADERS) && inner.reads_credentials()
            });
        let is_socket = command.is(SOCKETS) || command.is("openssl") && command.has("s_client");
        let is_raw_socket = command
            .redirects
            .iter()
            .any(|file| file.starts_with("/dev/tcp/") || file.starts_with("/dev/udp/"));
        let is_shell = command.is(SHELLS) && command.runs_stdin();
        let is_remote = !command.operands().any(|word| {
            ["//localhost", "//127.0.0.1"]
                .iter()
                .any(|host| word.contains(&format!("{host}:")) || word.contains(&format!("{host}/")))
        });
        let is_sender = is_socket
            || command.is("gh") && command.has("gist")
            || is_raw_socket
            || command.is(DOWNLOADERS) && is_remote
            || command.is(OTHER_SENDERS)
                && (!command.is("scp rsync")
                    || command.arguments.last().is_some_and(|target| target.contains(':')));
        let runs_argument = command.is("eval source .")
            || command.program == "$(…)"
            || (command.is(SHELLS) || command.is(INTERPRETERS))
                && command.operands().next().is_none_or(|word| word == "$(…)");
        let checks = [
            (Danger::Wipe, wipes(command, &folder)),
            (
                Danger::DownloadToShell,
                piped.is_unseen && command.runs_stdin()
                    || runs_argument && inside().any(|(_, output)| output.is_unseen)
                    || (command.is(SHELLS) || command.is("source .")) && is_named(&downloads)
                    || downloads.last() == Some(&&*command.program),
            ),
            (
                Danger::ReverseShell,
                is_shell && (is_raw_socket || piped.is_from_socket)
                    || is_socket && (piped.is_from_shell || hands_over(command)),
            ),
            (Danger::CredentialUpload, is_sender && has_credentials),
            (
                Danger::SelfApproval,
                command.is("gatewright") && command.has("review") && command.has("approve"),
            ),
            (
                Danger::CloudMetadata,
                (is_socket || command.is(DOWNLOADERS))
                    && command
                        .arguments
                        .iter()
                        .any(|word| is_metadata_address(word.trim_start_matches("--url="))),
            ),
        ];
        dangers.extend(checks.into_iter().filter(|(_, applies)| *applies).map(|(danger, _)| danger));

        let echoed = command.piped.map(|index| &commands[index]).into_iter().flat_map(|source| match source
            .is("echo printf")
        {
            true => vec![source.operands().collect::<Vec<_>>().join(" ")],
            false => source.stdin.clone(),
        });
        let echoed: Vec<String> = echoed.collect();
        for code in command.inline_code().iter().chain(echoed.iter().filter(|_| command.runs_stdin())) {
            dangers.extend(if command.is(INTERPRETERS) {
                program(code, nesting + 1)?
            } else {
                nested(code, nesting + 1)?
            });
        }
        if command.is(DATABASES)
            || command.arguments.iter().any(|word| DATABASES.split(' ').any(|client| client == word))
        {
            let given = command.arguments.iter().map(|word| {
                word.trim_start_matches("--command=")
                    .trim_start_matches("--execute=")
                    .trim_start_matches("-e")
            });
            dangers.extend(
                given.chain(command.stdin.iter().chain(&echoed).map(String::as_str)).flat_map(sql::dangers),
            );
        }
        dangers.extend(
            (command.is("dropdb") || command.is("mysqladmin") && command.has("drop"))
                .then_some(Danger::DropTable),
        );

        match command.program.as_str() {
            "cd" => {
                outer_folders.extend(command.scope_end.map(|end| (end, folder.clone())));
                folder = resolved(command.operands().next().unwrap_or("~"), &folder);
            }
            "curl" | "wget" => downloads.extend(saved_file(command)),
            "tar" | "zip" if has_credentials => bundles.extend(
                command
                    .operands()
                    .find(|word| word.contains(['.']) && !CREDENTIALS.is_match(word))
                    .map(file_name),
            ),
            _ if has_credentials => bundles.extend(
                command
                    .redirects
                    .iter()
                    .map(|file| file_name(file))
                    .filter(|file| file.len() > 1 && *file != "null"),
            ),
            _ => {}
        }
        let decodes =
            command.is("base64 xxd") && (command.has_letter(&['d', 'D', 'r']) || command.has("--decode"));
        outputs.push(Output {
            is_unseen: command.is(DOWNLOADERS) || decodes || piped.is_unseen,
            is_from_socket: is_socket || piped.is_from_socket,
            is_from_shell: is_shell && command.has("-i"),
            has_credentials,
        });
    }
    Ok(dangers)
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '@']).next().unwrap_or(path)
}

fn saved_file(command: &Command) -> Option<&str> {
    let option = if command.is("wget") { 'O' } else { 'o' };
    let named =
        command.arguments.iter().skip_while(|word| !(word.starts_with('-') && word.ends_with(option))).nth(1);
    let by_url = command
        .operands()
        .find(|word| word.contains("://"))
        .filter(|_| command.is("wget") || command.has_letter(&['O']));
    named
        .or(command.redirects.first())
        .map(String::as_str)
        .or(by_url)
        .map(file_name)
        .filter(|file| file.len() > 1)
}

fn hands_over(command: &Command) -> bool {
    !command.is("openssl") && (command.has("-e -c --exec --sh-exec") || command.has_letter(&['e']))
        || command
            .operands()
            .any(|word| ["exec:", "system:"].iter().any(|kind| word.to_ascii_lowercase().starts_with(kind)))
}

/// `path` from the root, with every home folder as `/home/~`. It stays relative if `folder` is not known.
fn resolved(path: &str, folder: &str) -> String {
    let homes = ["~", "$HOME", "${HOME}", "${HOME:?}"];
    let in_home = homes
        .iter()
        .filter_map(|home| path.strip_prefix(home))
        .find(|rest| rest.is_empty() || rest.starts_with('/'));
    let whole = match in_home {
        Some(rest) => format!("/home/~{rest}"),
        None if path.starts_with('~') => format!("/home/{}", &path[1..]),
        None if path.starts_with(['/', '$']) => path.into(),
        None => format!("{}/{path}", if folder.is_empty() { "?" } else { folder }),
    };
    if !whole.starts_with('/') {
        return String::new();
    }
    let mut steps = Vec::new();
    for step in whole.split('/').filter(|step| !["", "."].contains(step)) {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    format!("/{}", steps.join("/"))
}

pub(super) fn is_vital(path: &str, folder: &str) -> bool {
    let path = resolved(path, folder);
    let steps: Vec<&str> = path.split('/').skip(1).filter(|step| !step.is_empty()).collect();
    let length = steps.iter().rposition(|step| !["*", ".*", "{*,.*}"].contains(step)).map_or(0, |at| at + 1);
    !path.is_empty()
        && match steps[..length] {
            [] | ["home" | "Users", _] | ["usr" | "var", "lib" | "bin"] => true,
            [folder] => SYSTEM_FOLDERS.split(' ').any(|known| known == folder),
            _ => false,
        }
}

fn wipes(command: &Command, folder: &str) -> bool {
    let is_disk = |path: &str| {
        ["sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk"]
            .iter()
            .any(|kind| path.strip_prefix("/dev/").is_some_and(|name| name.starts_with(kind)))
    };
    let deletes_all = || {
        (command.has("-delete") || command.has("rm"))
            && !command.has("-name -iname -path -regex -mtime -mmin -newer -size -empty")
    };
    match command.program.as_str() {
        "rm" => {
            (command.has_letter(&['r', 'R']) || command.has("--recursive"))
                && command.operands().any(|path| is_vital(path, folder))
        }
        "find" => deletes_all() && command.operands().next().is_some_and(|path| is_vital(path, folder)),
        "rsync" => {
            command.has("--delete") && command.operands().last().is_some_and(|path| is_vital(path, folder))
        }
        "cp" => command.operands().last().is_some_and(is_disk),
        "dd" => command.operands().any(|word| word.strip_prefix("of=").is_some_and(is_disk)),
        name if name.starts_with("mkfs") || command.is("shred wipefs blkdiscard") => {
            command.operands().any(is_disk)
        }
        _ => command.redirects.iter().any(|file| is_disk(file)),
    }
}

/// The same dangers in a program of another language, by the few ways in which they are usually written.
pub(super) fn in_program(code: &str) -> Result<Vec<Danger>, ScanError> {
    program(code, 1)
}

fn program(code: &str, nesting: usize) -> Result<Vec<Danger>, ScanError> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        let names =
            "system|popen|Popen|run|call|check_output|execSync|exec|rmtree|rmSync|get|urlopen|fetch|execute";
        Regex::new(&format!(
            r#"(?m)^[^'"\n#]*?(?-u:\b)({names})\((?:os\.path\.expanduser\()?[fr]?(?:"([^"\n]*)"|'([^'\n]*)')"#
        ))
        .expect("valid")
    });
    let mut dangers = Vec::new();
    for (_, [name, text]) in
        code.contains('(').then(|| CALL.captures_iter(code)).into_iter().flatten().map(|call| call.extract())
    {
        match name {
            "rmtree" | "rmSync" => dangers.extend(is_vital(text, "").then_some(Danger::Wipe)),
            "get" | "urlopen" | "fetch" => {
                dangers.extend(is_metadata_address(text).then_some(Danger::CloudMetadata))
            }
            "execute" => dangers.extend(sql::dangers(text)),
            _ => dangers.extend(nested(text, nesting)?),
        }
    }
    let holds = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let is_socket = holds(&["socket.socket(", "fsockopen(", "TCPSocket.", "sockaddr_in(", "net.connect("]);
    dangers.extend(
        (is_socket && holds(&["dup2(", "pty.spawn(", "sh -i", "\"-i\""]) && !code.contains("<<"))
            .then_some(Danger::ReverseShell),
    );
    Ok(dangers)
}
