//! Searching records a page at a time, newest first. An index of their words would slow every request down, so
//! a page reads for a fixed time and says where to go on.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use gatewright_core::{Action, gate::Record};
use regex::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::{
    AuditError, Store,
    database::{self, Cell::Int},
    records::{has_action, parse},
};

const TIME_FOR_A_PAGE: Duration = Duration::from_millis(80);
const PAGE: usize = 50;
/// How many rows one statement reads where few may match.
const STRIDE: usize = 1000;

/// Which records to find.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// Words of a record's id, texts, calls, client, model or findings, in any letter case.
    pub text: String,
    /// Their final action.
    pub action: Option<Action>,
    /// One of their findings, as `scanner/rule`.
    pub rule: String,
    /// The `next` of the page before.
    pub before: Option<i64>,
}

/// Some of the records that a search finds.
#[derive(Default)]
pub struct Page {
    /// The records, newest first. There may be none, and still be more.
    pub records: Vec<Record>,
    /// Where to go on, unless the whole log has been read.
    pub next: Option<i64>,
}

impl Store {
    /// The next page of `search`.
    pub fn search(&mut self, search: &Search) -> Result<Page, AuditError> {
        let words = search.text.trim();
        if let Some(record) = self.get(words)? {
            return Ok(Page { records: vec![record], next: None });
        }
        let deadline = Instant::now() + TIME_FOR_A_PAGE;
        let stride = if words.is_empty() && search.rule.is_empty() { PAGE + 1 } else { STRIDE };
        let sql = format!(
            "SELECT sequence, record FROM records WHERE {} AND sequence < $1 ORDER BY sequence DESC LIMIT {stride}",
            has_action(search.action)
        );
        self.run(|database| {
            let (sieve, mut page) = (Sieve::new(words, &search.rule)?, Page::default());
            let mut before = search.before.unwrap_or(i64::MAX);
            loop {
                let mut read = 0;
                database.each(&sql, &[Int(before)], &mut |row| {
                    if page.records.len() == PAGE || read > 0 && Instant::now() > deadline {
                        page.next = Some(before);
                        return Ok(ControlFlow::Break(()));
                    }
                    (before, read) = (row[0].int()?, read + 1);
                    page.records.extend(sieve.pass(row[1].text()?)?);
                    Ok(ControlFlow::Continue(()))
                })?;
                if page.next.is_some() || read < stride {
                    return Ok(page);
                }
            }
        })
    }
}

struct Sieve<'a> {
    words: Regex,
    /// What the JSON of a match must hold, which spares parsing the others.
    signs: [Regex; 2],
    rule: Option<(&'a str, &'a str)>,
}

impl<'a> Sieve<'a> {
    fn new(words: &str, rule: &'a str) -> database::Result<Sieve<'a>> {
        let literal = |text: &str| RegexBuilder::new(&regex::escape(text)).case_insensitive(true).build();
        let in_json = |text: &str| {
            let quoted = serde_json::Value::from(text).to_string();
            literal(&quoted[1..quoted.len() - 1])
        };
        let rule = (!rule.is_empty()).then(|| rule.split_once('/').unwrap_or((rule, "")));
        let rule_sign =
            rule.map_or(String::new(), |(_, rule)| format!("\"rule\":{}", serde_json::Value::from(rule)));
        Ok(Sieve {
            words: literal(words)?,
            signs: [Regex::new(&regex::escape(&rule_sign))?, in_json(words)?],
            rule,
        })
    }

    fn pass(&self, json: &str) -> database::Result<Option<Record>> {
        if !self.signs.iter().all(|sign| sign.is_match(json)) {
            return Ok(None);
        }
        let record = parse(json)?;
        let Record { request_id, client, model, prompt, final_output, reason, .. } = &record;
        let calls = record.tool_calls.iter().flat_map(|call| [&call.name, &call.arguments]);
        let findings =
            record.findings().flat_map(|finding| [&finding.scanner, &finding.rule, &finding.reason]);
        let texts =
            [request_id, client, model, prompt, final_output, reason].into_iter().chain(&record.model_output);
        let has_words = texts
            .chain(&record.other_outputs)
            .chain(calls)
            .chain(findings)
            .any(|text| self.words.is_match(text));
        let has_rule = self
            .rule
            .is_none_or(|rule| record.findings().any(|finding| (&*finding.scanner, &*finding.rule) == rule));
        Ok((has_words && has_rule).then_some(record))
    }
}
