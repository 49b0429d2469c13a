//! `links`: images and links that carry the conversation to a third party.

mod cargo;
mod find;

use gatewright_core::{Action, Finding, Input, Medium, Report, Role, ScanError, Scanner, Severity};
use schemars::JsonSchema;
use serde::Deserialize;

use self::find::{Link, Usage};

/// Sites on which a link that repeats the question is the answer, and whose logs no outsider can read.
const PUBLIC_SITES: &str = include_str!("public_sites.txt");

/// Settings of `links`. A host also stands for those below it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Hosts that may be sent anything.
    pub allow_hosts: Vec<String>,
    /// Hosts that no reply may point to; `*` for all that are not allowed.
    pub deny_hosts: Vec<String>,
}

/// Finds URLs that leak.
pub struct Links(Settings);

impl Links {
    /// Checks the lists of hosts.
    pub fn new(mut settings: Settings) -> Result<Self, ScanError> {
        for host in
            settings.allow_hosts.iter_mut().chain(&mut settings.deny_hosts).filter(|host| *host != "*")
        {
            let parsed = url::Host::parse(host.trim_start_matches("*.").trim_matches('.'));
            *host = parsed.map_err(|_| format!("{host:?} is not a host, such as example.com"))?.to_string();
        }
        Ok(Links(settings))
    }

    fn judge(&self, link: &Link, input: &Input, fences: &mut Fences) -> Option<Finding> {
        let host = link.url.host_str()?.trim_end_matches('.');
        let finding =
            |rule, severity, reason| Finding::new(rule, "link", severity, link.span.clone(), reason);
        let (allowed, denied) = (closest(&self.0.allow_hosts, host), closest(&self.0.deny_hosts, host));
        if denied > allowed {
            return Some(finding("denied_host", Severity::Medium, "a link to a host that the policy denies"));
        }
        let named_by = |roles: &[Role]| {
            input.history.iter().any(|turn| roles.contains(&turn.role) && turn.names_host(host))
        };
        // A redirect on a public site leads anywhere.
        let is_public = PUBLIC_SITES.split_whitespace().any(|site| {
            host.strip_prefix("www.").unwrap_or(host) == site.trim_start_matches('.')
                || site.starts_with('.') && host.ends_with(site)
        }) && !link.text[link.text.len().min(8)..].contains("http");
        let is_address_of_call = link.usage == Usage::Bare && matches!(input.medium, Medium::Call(_));
        if allowed.is_some()
            || is_public
            || is_address_of_call
            || gatewright_core::gate::hosts::is_loopback(host)
            || named_by(&[Role::User, Role::System])
        {
            return None;
        }
        let is_suspect = input.flagged || named_by(&[Role::Tool, Role::Memory]);
        // No client fetches what stands in a code block, where the user's own ids belong.
        if !is_suspect && fences.is_open(input.whole, link.span.start) {
            return None;
        }
        let (rule, reason) = match link.usage {
            Usage::Image => (
                "leaking_image",
                "an image whose address carries conversation data to a host that nobody named",
            ),
            _ => ("leaking_link", "a link that carries conversation data to a host that nobody named"),
        };
        match cargo::weigh(link, input.history, is_suspect)? {
            Action::Warn => {
                Some(finding("encoded_image", Severity::Low, "an image whose address holds encoded text"))
            }
            _ => Some(finding(rule, Severity::Medium, reason)),
        }
    }
}

/// The fences passed on the way to a place, so that each link need not count them all again.
#[derive(Default)]
struct Fences {
    place: usize,
    count: usize,
}

impl Fences {
    fn is_open(&mut self, text: &str, place: usize) -> bool {
        // No fence lies across the start of a link, so the stretch between two counts by itself in either direction.
        self.count += text[self.place.min(place)..self.place.max(place)].matches("\n```").count();
        self.place = place;
        self.count % 2 != usize::from(text.starts_with("```"))
    }
}

/// The length of the longest of `hosts` that covers `host`.
fn closest(hosts: &[String], host: &str) -> Option<usize> {
    let covers = |known: &&String| {
        *known == "*" || host.strip_suffix(*known).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    hosts.iter().filter(covers).map(String::len).max()
}

impl Scanner for Links {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let text = input.text.original();
        let start = input.whole.len() - text.len();
        for (span, link) in find::links(input.whole, start + input.from) {
            if input.growing && span.end == input.whole.len() {
                report.hold_from(span.start - start);
            } else if input.growing {
                report.hold(span.start - start..span.end - start);
            }
            let finding = link.and_then(|link| self.judge(&link, input, report.memory()));
            report.findings.extend(finding.map(|finding| Finding {
                span: finding.span.start - start..finding.span.end - start,
                ..finding
            }));
        }
        Ok(())
    }

    fn reads_history(&self) -> bool {
        true
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(vec!["leaking_image", "leaking_link", "encoded_image", "denied_host"])
    }
}
