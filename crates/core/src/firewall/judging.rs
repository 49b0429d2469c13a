//! The local scanners' verdict on one message.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
};

use super::{Binding, Firewall, input, passage::Passage};
use crate::{
    Action, Exam, Input, Job, Message, Part, Reach, Role, ScannerResult, Status, Subject, Tool, Turn,
    Verdict, edit, text::Text,
};

/// Why a message is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// It is on its way into the model.
    Request,
    /// It only needs masking, as what the model wrote earlier does.
    Masking,
    /// It is on its way out, in answer to a request that was or was not suspicious.
    Reply { flagged: bool },
}

impl Reading {
    pub fn of_request(role: Role) -> Reading {
        if role == Role::Assistant { Reading::Masking } else { Reading::Request }
    }

    pub fn of_trace(role: Role, flagged: bool) -> Reading {
        if role == Role::Assistant { Reading::Reply { flagged } } else { Reading::Request }
    }

    pub fn is_reply(self) -> bool {
        matches!(self, Reading::Reply { .. })
    }
}

/// A message in its circumstances.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub message: &'a Message,
    pub history: &'a [Turn],
    pub tools: &'a [Tool],
    pub reading: Reading,
    pub file_name: Option<&'a str>,
    pub is_repeated: bool,
}

impl<'a> Case<'a> {
    pub fn new(message: &'a Message, history: &'a [Turn], reading: Reading) -> Self {
        Case { message, history, tools: &[], reading, file_name: None, is_repeated: false }
    }

    /// The key of what `readers` make of it, where its message is `turn`'s.
    pub(super) fn key<'b>(
        &self,
        turn: &Turn,
        mut readers: impl Iterator<Item = &'b Binding>,
    ) -> blake3::Hash {
        let purpose = match self.reading {
            Reading::Request => 0,
            Reading::Masking => 1,
            Reading::Reply { flagged } => 2 + u8::from(flagged),
        };
        let reads_history = self.reading.is_reply()
            || readers.any(|binding| {
                binding.scanner.reads_history()
                    && (self.reading != Reading::Masking || binding.scanner.job() == Job::Mask)
            });
        let digest = match self.history.last().filter(|_| reads_history) {
            Some(previous) => blake3::keyed_hash(previous.chain.as_bytes(), turn.digest.as_bytes()),
            None => turn.digest,
        };
        // A hash with two bits turned is as good as a new one, and costs nothing.
        let mut key: [u8; 32] = digest.into();
        key[0] ^= purpose;
        key.into()
    }
}

impl Firewall {
    /// The scanners of `reach` that read the message of `case`.
    pub(super) fn readers_of(&self, case: Case, reach: Reach) -> impl Iterator<Item = &Binding> {
        let (role, masks_only) = (case.message.role, case.reading == Reading::Masking);
        self.readers(role).filter(move |binding| {
            binding.scanner.reach() == reach && (!masks_only || binding.scanner.job() == Job::Mask)
        })
    }

    pub(crate) fn local_cached(&self, turn: &Turn, case: Case) -> Arc<Verdict> {
        let key = case
            .key(turn, self.readers(turn.role).filter(|binding| binding.scanner.reach() != Reach::Remote));
        let known = self.cache.get(&key);
        self.lookups[usize::from(known.is_none())].fetch_add(1, Ordering::Relaxed);
        known.unwrap_or_else(|| {
            // As in the gate, a call may use a value that the conversation gave it.
            let is_given = |part: &Part, value: &str| {
                case.reading.is_reply()
                    && part.call().is_some()
                    && case
                        .history
                        .iter()
                        .rev()
                        .any(|turn| turn.role != Role::Assistant && turn.mentions(value))
            };
            let verdict = self.local(case, is_given);
            self.remember(key, &verdict);
            Arc::new(verdict)
        })
    }

    pub(super) fn remember(&self, key: blake3::Hash, verdict: &Verdict) {
        if verdict.scanners.iter().all(|result| result.status == Status::Ok) {
            let mut kept = verdict.clone();
            kept.scanners.iter_mut().for_each(|result| (result.latency_ms, result.tokens) = (0.0, None));
            self.cache.insert(key, Arc::new(kept));
        }
    }

    /// The verdict as if enforcing, without its text, and without the sensitive values that `expected` accepts in the
    /// part where they stand.
    pub(crate) fn local(&self, case: Case, expected: impl Fn(&Part, &str) -> bool) -> Verdict {
        let Case { message, history, reading, file_name, .. } = case;
        let bindings: Vec<&Binding> = self.readers_of(case, Reach::Text).collect();
        let scanners = bindings.iter().map(|binding| ScannerResult::new(&binding.name)).collect();
        let mut verdict = Verdict { scanners, ..Verdict::default() };
        let passages = Passage::all(message, "\n");
        // Some join parts with nothing between them, and a value is then whole that is here in two.
        let glued =
            if passages.iter().any(Passage::has_seams) { Passage::all(message, "") } else { Vec::new() };
        let glued = glued.iter().filter(|passage| passage.has_seams()).map(|passage| (passage, true));
        let files: HashMap<usize, &str> = passages
            .iter()
            .filter_map(|passage| Some((passage.first_part(), passage.file_name()?)))
            .collect();
        for (passage, is_glued) in passages.iter().map(|passage| (passage, false)).chain(glued) {
            let text = Text::new(&passage.text);
            let part = &message.parts[passage.first_part()];
            let file_name = file_name.or(files.get(&passage.first_part()).copied());
            let (mut findings, mut doubts) = (Vec::new(), Vec::new());
            for (binding, result) in bindings
                .iter()
                .zip(&mut verdict.scanners)
                .filter(|(binding, _)| !is_glued || binding.scanner.job() == Job::Mask)
            {
                let input = input(binding, &text, message.role, history, reading);
                let mut run = binding
                    .run(&Input { medium: part.medium(), lead: passage.lead(), file_name, ..input }, None);
                doubts.append(&mut run.report.doubts);
                findings.extend(run.add_to(result, self));
            }
            findings.retain(|finding| {
                !(finding.is_sensitive() && expected(part, &passage.text[finding.span.clone()]))
            });
            edit::keep_masks(&mut findings);
            if is_glued {
                passage.place_new(findings, &mut verdict.findings);
                continue;
            }
            passage.place(findings, &mut verdict.findings);
            passage.place(doubts, &mut verdict.doubts);
        }
        verdict.findings.sort_by(|a, b| (a.place(), a.span.start).cmp(&(b.place(), b.span.start)));
        for binding in self.readers_of(case, Reach::Message) {
            let exam = self.exam(binding, case, &verdict);
            let examined = binding.examine(&exam, message)().into_verdict(binding, self);
            verdict.join(&examined);
        }
        // A sum is taken once all the scores are in.
        self.decide(case, verdict, self.readers_of(case, Reach::Remote).next().is_none())
    }

    pub(super) fn exam<'a>(&'a self, binding: &'a Binding, case: Case<'a>, local: &'a Verdict) -> Exam<'a> {
        let Case { message, history, tools, reading, is_repeated, .. } = case;
        Exam {
            message,
            history,
            tools,
            is_reply: reading.is_reply(),
            is_repeated,
            local,
            binding,
            firewall: self,
        }
    }

    /// Applies the decision table to the findings and failures in `verdict`.
    pub(super) fn decide(&self, case: Case, mut verdict: Verdict, is_complete: bool) -> Verdict {
        (verdict.action, verdict.reason) = Default::default();
        if let Some(weighted) =
            self.settings.weighted.as_ref().filter(|_| is_complete && case.reading != Reading::Masking)
        {
            weighted.decide(&mut verdict);
        }
        for mut finding in std::mem::take(&mut verdict.findings) {
            if case.reading.is_reply() && finding.action == Action::Redact {
                finding.action = match (&case.message.parts[finding.part], finding.subject) {
                    // A redacted call would run with the wrong arguments.
                    (Part::ToolCall(_), Subject::Contact | Subject::Rest) => Action::Warn,
                    (Part::ToolCall(_), _) => Action::Review,
                    (Part::SignedReasoning(_), _) => finding.action_in_signed_reasoning(),
                    _ => Action::Redact,
                };
            }
            finding.decoded = finding.decoded.map(|decoded| self.conceal(&decoded));
            verdict.add(finding);
        }
        verdict.score = verdict.scanners.iter().map(|result| result.score).fold(0.0, f32::max);
        let has_failed = |binding: &&Binding| verdict.has_failed(&binding.name);
        for binding in self.bindings.iter().filter(has_failed).collect::<Vec<_>>() {
            verdict.status = Status::Error;
            verdict.raise(binding.on_error, &format!("the scanner {} failed", binding.name));
        }
        verdict
    }
}
