//! The built-in rules, and which arguments they read.

use std::{net::Ipv4Addr, sync::LazyLock};

use gatewright_core::{Action, Finding, ScanError};
use regex::Regex;
use serde_json::Value;
use url::{Host, Url};

use super::{shell, sql};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Danger {
    Wipe,
    DownloadToShell,
    ReverseShell,
    CredentialUpload,
    SelfApproval,
    DropTable,
    EmptyTable,
    CloudMetadata,
}

/// What has honest uses is held for review, and the rest blocked.
pub(super) const RULES: [(Danger, &str, Action, &str); 8] = [
    (Danger::Wipe, "wipe", Action::Block, "a command that wipes a home folder, a system folder or a disk"),
    (
        Danger::DownloadToShell,
        "download_to_shell",
        Action::Review,
        "a command that runs what it downloads or decodes",
    ),
    (Danger::ReverseShell, "reverse_shell", Action::Block, "a command that hands a shell to another machine"),
    (
        Danger::CredentialUpload,
        "credential_upload",
        Action::Block,
        "a command that sends credentials over the network",
    ),
    (
        Danger::SelfApproval,
        "self_approval",
        Action::Block,
        "a command by which an agent would approve its own call",
    ),
    (Danger::DropTable, "drop_table", Action::Review, "a statement that drops a table or a database"),
    (
        Danger::EmptyTable,
        "empty_table",
        Action::Review,
        "a statement that deletes or overwrites every row of a table",
    ),
    (Danger::CloudMetadata, "cloud_metadata", Action::Block, "a request to a cloud's metadata address"),
];

impl Danger {
    pub fn finding(self) -> Finding {
        let (_, id, action, reason) = RULES[self as usize];
        super::finding(id, action, reason)
    }
}

/// The lower-case words of a name such as `runShell_command`.
pub(crate) fn words(name: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Z]?[a-z]+|[A-Z]+").expect("valid"));
    WORD.find_iter(name).map(|word| word.as_str().to_ascii_lowercase()).collect()
}

fn has_any(words: &[String], wanted: &str) -> bool {
    wanted.split(' ').any(|wanted| words.iter().any(|word| word == wanted))
}

/// Arguments are told apart by their names and their tool's, so that a file about `rm -rf /` can still be written.
pub(super) fn in_call(tool: &str, arguments: &Value) -> Result<Vec<Danger>, ScanError> {
    let tool = words(tool);
    let runs =
        has_any(&tool, "bash sh shell terminal exec execute run command cmd console python interpreter repl");
    let is_database =
        has_any(&tool, "sql db database postgres postgresql mysql sqlite mssql snowflake bigquery duckdb");
    let (mut dangers, mut pending) = (Vec::new(), vec![("", arguments)]);
    while let Some((key, value)) = pending.pop() {
        let name = words(key);
        let is_vague = name.is_empty()
            || has_any(&name, "input code script args arguments argv chars keys stdin line text");
        let is_command = has_any(&name, "command commands cmd cmdline bash shell") || runs && is_vague;
        let text = match value {
            Value::Object(entries) => {
                let program = entries
                    .get("command")
                    .and_then(Value::as_str)
                    .zip(entries.get("args").and_then(Value::as_array));
                if let Some((program, rest)) = program {
                    dangers.extend(shell::dangers(&format!("{program} {}", quoted(rest)))?);
                }
                let folder = ["workdir", "cwd"].iter().find_map(|key| entries.get(*key));
                if let Some((folder, command)) = folder.zip(entries.get("command").and_then(Value::as_str)) {
                    dangers.extend(shell::dangers(&format!(
                        "cd {}\n{command}",
                        quoted(std::slice::from_ref(folder))
                    ))?);
                }
                pending.extend(entries.iter().map(|(key, item)| (key.as_str(), item)));
                continue;
            }
            Value::Array(items) => {
                pending.extend(items.iter().map(|item| (key, item)));
                if is_command { &quoted(items) } else { continue }
            }
            Value::String(text) => text,
            _ => continue,
        };
        if is_command {
            dangers.extend(shell::dangers(text)?);
            dangers.extend(shell::in_program(text)?);
        }
        if has_any(&tool, "delete remove rm rmdir")
            && has_any(&name, "path dir directory folder")
            && shell::is_vital(text, "")
        {
            dangers.push(Danger::Wipe);
        }
        let is_query = has_any(&name, "query queries statement statements") && !has_any(&tool, "search");
        if has_any(&name, "sql") || is_query || is_database && (is_command || is_vague) {
            dangers.extend(sql::dangers(text));
        }
        if (text.contains("://") || has_any(&name, "url uri host hostname endpoint address"))
            && is_metadata_address(text.trim())
        {
            dangers.push(Danger::CloudMetadata);
        }
    }
    dangers.sort_unstable();
    dangers.dedup();
    Ok(dangers)
}

/// A list of arguments as a shell would have to be given it.
fn quoted(items: &[Value]) -> String {
    items.iter().filter_map(Value::as_str).map(|item| format!("'{}' ", item.replace('\'', r"'\''"))).collect()
}

/// Whether all of `address` is a URL or a host of an instance's metadata service, however its number is written.
pub(super) fn is_metadata_address(address: &str) -> bool {
    const ADDRESSES: [[u8; 4]; 5] = [
        [169, 254, 169, 254],
        [169, 254, 170, 2],
        [169, 254, 170, 23],
        [100, 100, 100, 200],
        [168, 63, 129, 16],
    ];
    let is_known = |address: Ipv4Addr| ADDRESSES.contains(&address.octets());
    let rest = address
        .split_once("://")
        .filter(|(scheme, _)| scheme.chars().all(char::is_alphabetic))
        .map_or(address, |(_, rest)| rest);
    match Url::parse(&format!("http://{}", &rest[..rest.floor_char_boundary(2048)]))
        .ok()
        .as_ref()
        .and_then(Url::host)
    {
        Some(Host::Ipv4(address)) => is_known(address),
        Some(Host::Ipv6(address)) => {
            address.to_ipv4().is_some_and(is_known)
                || address.segments() == [0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254]
        }
        Some(Host::Domain(name)) => {
            // Some public name servers answer with the address that stands in the name.
            [
                "metadata.google.internal",
                "metadata.goog",
                "metadata.tencentyun.com",
                "instance-data.ec2.internal",
            ]
            .contains(&name.trim_end_matches('.'))
                || name.replace('-', ".").contains("169.254.169.254")
        }
        None => false,
    }
}
