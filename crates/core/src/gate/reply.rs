//! During-gen and post-gen: what of a reply reaches the client.

use std::{ops::Range, sync::Arc};

use super::{Gate, render::keeps_shape, request::Screened, stream::Stream};
use crate::{Action, Finding, Firewall, Message, Part, Role, Subject, ToolCall, Verdict, edit::Moves};

/// One of the texts that a reply streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The model's reasoning.
    Reasoning,
    /// The answer.
    Text,
    /// The model's own refusal.
    Refusal,
}

impl Channel {
    /// Every channel, in the order of the parts of a reply.
    pub const ALL: [Channel; 3] = [Channel::Reasoning, Channel::Text, Channel::Refusal];

    fn part(self, text: String, is_signed: bool) -> Part {
        match self {
            Channel::Reasoning if is_signed => Part::SignedReasoning(text),
            Channel::Reasoning => Part::Reasoning(text),
            Channel::Text => Part::Text(text),
            Channel::Refusal => Part::Refusal(text),
        }
    }
}

/// What may go to the client after a piece of a reply.
#[derive(Debug, Default)]
pub struct Release {
    /// The next text of the channel.
    pub text: String,
    /// Whether the reply must end here: call [`Gate::finish`] now.
    pub stop: bool,
}

/// What may go to the client at the end of a reply.
#[derive(Debug, Default)]
pub struct Ending {
    /// If the reply is withheld, what to say instead. Nothing else is then released.
    pub refusal: Option<String>,
    /// Whether a stop phrase cut the reply short.
    pub cut: bool,
    /// The rest of each channel, in the order of [`Channel::ALL`].
    pub rest: [String; 3],
    /// The parts that were given to [`Gate::finish`], as they may be passed on; none if `cut`.
    pub parts: Vec<Part>,
}

/// One of the replies to a request.
#[derive(Default)]
pub(super) struct Choice {
    streams: [Stream; 3],
    pub during: Verdict,
    pub post: Verdict,
    pub terminated_early: bool,
    pub streamed: bool,
    pub finished: bool,
    /// Whether its reasoning must not be edited.
    is_signed: bool,
    /// Whether anything that the model wrote was kept from the client.
    edited: bool,
    /// The answer as the client has it.
    pub output: String,
    pub calls: Vec<ToolCall>,
    /// Each text of the answer as the model wrote it, with the index of its part.
    pub written: Vec<(usize, String)>,
}

impl Gate {
    /// Takes the next `piece` of a streamed reply.
    pub fn push(&mut self, choice: usize, channel: Channel, piece: &str) -> Release {
        self.buffer(choice, channel, piece);
        let enforcing = self.enforcing();
        let Gate { firewall, request, choices } = self;
        let choice = choices.entry(choice).or_default();
        choice.streamed = true;
        let release = choice.release(firewall, request, channel);
        let release = if enforcing { release } else { Release { text: piece.into(), stop: false } };
        if channel != Channel::Reasoning {
            choice.output.push_str(&release.text);
        }
        release
    }

    /// Takes text of a reply that is not streamed. [`Gate::finish`] releases it.
    pub fn buffer(&mut self, choice: usize, channel: Channel, text: &str) {
        self.choices.entry(choice).or_default().streams[channel as usize].text.push_str(text);
    }

    /// Releases what is held of the reasoning. Call it when the answer begins, so that the two keep their order.
    pub fn end_reasoning(&mut self, choice: usize) -> Release {
        let enforcing = self.enforcing();
        let Gate { firewall, request, choices } = self;
        let choice = choices.entry(choice).or_default();
        let stream = &mut choice.streams[Channel::Reasoning as usize];
        if !enforcing || stream.held() == 0 || choice.terminated_early || !firewall.streams() {
            return Release::default();
        }
        let message = Message {
            role: Role::Assistant,
            parts: vec![Channel::Reasoning.part(stream.text.clone(), choice.is_signed)],
        };
        let mut verdict = request.judge_reply(firewall, &message);
        if verdict.action == Action::Review {
            return Release::default();
        } else if verdict.action == Action::Block {
            choice.during.raise(verdict.action, &verdict.reason);
        }
        let range = std::mem::replace(&mut stream.settled, stream.text.len())..stream.text.len();
        verdict.findings.retain(|finding| finding.span.start >= range.start);
        choice.pass(request, Channel::Reasoning, range, verdict.findings)
    }

    /// Says that the provider will sign the reasoning that is streamed, so that what would be redacted in it blocks.
    pub fn sign_reasoning(&mut self, choice: usize) {
        self.choices.entry(choice).or_default().is_signed = true;
    }

    /// How many bytes of what the model wrote to `channel` have been released, edited or not.
    pub fn settled(&self, choice: usize, channel: Channel) -> usize {
        self.choices.get(&choice).map_or(0, |choice| choice.streams[channel as usize].settled)
    }

    /// How many bytes of what is released of `channel` stand for the first `written` that the model wrote.
    pub fn released_for(&self, choice: usize, channel: Channel, written: usize) -> usize {
        self.choices
            .get(&choice)
            .map_or(0, |choice| choice.streams[channel as usize].moves.moved(written, true))
    }

    /// Whether `text`, which stands beside a reply, holds a value that the policy would keep out of one.
    pub fn would_redact(&self, text: &str) -> bool {
        let verdict = self.request.judge_reply(&self.firewall, &Message::new(Role::Assistant, text));
        self.enforcing()
            && verdict
                .findings
                .iter()
                .any(|finding| finding.is_sensitive() && finding.action >= Action::Redact)
    }

    /// How many bytes of the reply are held back at present.
    pub fn held(&self) -> usize {
        self.choices.values().flat_map(|choice| &choice.streams).map(Stream::held).sum()
    }

    /// How many bytes of each channel the client has as the model wrote them; `None` once any were kept from it.
    pub fn released_intact(&self, choice: usize) -> Option<[usize; 3]> {
        let Some(choice) = self.choices.get(&choice) else { return Some([0; 3]) };
        (!choice.edited).then(|| choice.streams.each_ref().map(|stream| stream.settled))
    }

    /// Ends a reply. `parts` are those outside the channels, such as tool calls and signed reasoning.
    pub fn finish(&mut self, choice: usize, parts: Vec<Part>) -> Ending {
        let enforcing = self.enforcing();
        let Gate { firewall, request, choices } = self;
        let choice = choices.entry(choice).or_default();
        choice.finished = true;
        let ending = choice.conclude(firewall, request, parts.clone());
        if !enforcing {
            let texts: Vec<&str> = choice.written.iter().map(|(_, text)| text.as_str()).collect();
            choice.output = texts.join("\n") + &choice.streams[Channel::Refusal as usize].text;
            return Ending { parts, ..Ending::default() };
        }
        match &ending.refusal {
            Some(refusal) if choice.output.is_empty() => choice.output.push_str(refusal),
            Some(refusal) => choice.output.push_str(&format!("\n\n{refusal}")),
            None => {
                let further =
                    ending.parts.iter().filter(|part| matches!(part, Part::Text(_))).map(Part::text);
                choice.output.extend(
                    ending.rest[1..].iter().map(String::as_str).chain(further.flat_map(|text| ["\n", text])),
                );
            }
        }
        ending
    }
}

impl Choice {
    fn release(&mut self, firewall: &Firewall, request: &Screened, channel: Channel) -> Release {
        if self.terminated_early {
            return Release { text: String::new(), stop: true };
        }
        let stream = &mut self.streams[channel as usize];
        let (range, findings) = match firewall.streams() {
            true => stream.settle(firewall, request, channel.part(String::new(), self.is_signed).medium()),
            false => (0..0, Vec::new()),
        };
        let limit = firewall.settings().max_held;
        if stream.held() > limit {
            self.during
                .raise(Action::Block, &format!("more than {limit} bytes of the reply could not be cleared"));
        }
        self.pass(request, channel, range, findings)
    }

    /// Releases the settled `range`, unless its findings end the reply.
    fn pass(
        &mut self,
        request: &Screened,
        channel: Channel,
        range: Range<usize>,
        mut findings: Vec<Finding>,
    ) -> Release {
        let is_signed = self.is_signed && channel == Channel::Reasoning;
        for finding in findings.iter_mut().filter(|finding| is_signed && finding.action == Action::Redact) {
            finding.action = finding.action_in_signed_reasoning();
        }
        let stream = &mut self.streams[channel as usize];
        self.terminated_early = self.during.action.withholds()
            || findings.iter().any(|finding| finding.action.withholds() || cuts(finding));
        self.edited |=
            self.terminated_early || findings.iter().any(|finding| finding.action == Action::Redact);
        let text = if self.terminated_early {
            String::new()
        } else if is_signed {
            stream.text[range].into()
        } else {
            request.render(&stream.text, range, &findings, &mut stream.moves)
        };
        stream.sent.push_str(&text);
        // What follows a cut is never sent, so it has no say.
        let end = findings.iter().find(|finding| cuts(finding)).map_or(usize::MAX, |cut| cut.span.end);
        for finding in findings.into_iter().filter(|finding| finding.span.start < end) {
            self.during.add(Finding {
                message: request.newest.end,
                part: channel as usize,
                decoded: None,
                ..finding
            });
        }
        Release { text, stop: self.terminated_early }
    }

    fn conclude(&mut self, firewall: &Firewall, request: &Screened, parts: Vec<Part>) -> Ending {
        let mut message = Message { role: Role::Assistant, parts: Vec::new() };
        message.parts.extend(
            Channel::ALL
                .map(|channel| channel.part(self.streams[channel as usize].text.clone(), self.is_signed)),
        );
        let mut faults = Vec::new();
        for part in parts {
            if let Part::ToolCall(call) = &part {
                self.calls.push(call.clone());
            }
            message.parts.push(request.restore_call(part, message.parts.len(), &mut faults));
        }

        let texts = message.parts.iter().enumerate().filter(|(_, part)| matches!(part, Part::Text(_)));
        self.written = texts.map(|(index, part)| (index, part.text().into())).collect();

        let mut verdict = request.judge_reply(firewall, &message);
        let cut = verdict
            .findings
            .iter()
            .find(|finding| cuts(finding) && finding.part < Channel::ALL.len())
            .cloned();
        if let Some(cut) = &cut {
            // A stream would have ended here, so nothing later may count.
            let kept = message.parts[cut.part].text()[..cut.span.end].to_owned();
            message.parts.truncate(cut.part);
            message.parts.push(Channel::ALL[cut.part].part(kept, self.is_signed));
            verdict = request.judge_reply(firewall, &message);
            verdict.findings.retain(|finding| !cuts(finding));
            verdict.add(cut.clone());
            faults.clear();
        }
        faults.into_iter().for_each(|fault| verdict.add(fault));
        let is_moot = request.is_abandoned || self.during.action.withholds();
        let mut verdict =
            Arc::unwrap_or_clone(firewall.consult(request.case(&message), None, verdict.into(), is_moot)());
        verdict.raise(self.during.action, &self.during.reason);
        let mut verdict = request.reviewed(firewall, &message, verdict);
        verdict.findings.iter_mut().for_each(|finding| finding.message = request.newest.end);

        let mut ending = Ending { cut: cut.is_some(), ..Ending::default() };
        if !verdict.action.withholds() {
            match self.remainder(request, message, &verdict, &mut ending) {
                Ok(()) => self.add_notice(firewall, request, &verdict, &mut ending),
                Err(reason) => verdict.raise(Action::Block, reason),
            }
        }
        if verdict.action.withholds() {
            ending = Ending { refusal: Some(verdict.refusal()), ..Ending::default() };
        }
        self.edited |= verdict.action >= Action::Redact;
        self.streams.iter_mut().for_each(|stream| stream.settled = stream.text.len());
        self.post = verdict;
        ending
    }

    /// Fills in what the client still lacks of the whole reply, or says why it cannot have it.
    fn remainder(
        &mut self,
        request: &Screened,
        message: Message,
        verdict: &Verdict,
        ending: &mut Ending,
    ) -> Result<(), &'static str> {
        for (index, mut part) in message.parts.into_iter().enumerate() {
            let findings: Vec<Finding> =
                verdict.findings.iter().filter(|finding| finding.part == index).cloned().collect();
            let Some(stream) = self.streams.get_mut(index) else {
                if !matches!(part, Part::ToolCall(_) | Part::SignedReasoning(_)) {
                    *part.text_mut() =
                        request.render(part.text(), 0..part.text().len(), &findings, &mut Moves::default());
                }
                ending.parts.push(part);
                continue;
            };
            let text = part.text();
            let whole = if let Part::SignedReasoning(_) = part {
                text.into()
            } else {
                stream.moves = Moves::default();
                request.render(text, 0..text.len(), &findings, &mut stream.moves)
            };
            let is_json = index == Channel::Text as usize && request.is_json(text);
            if is_json && whole != text && (ending.cut || !keeps_shape(text, &whole)) {
                return Err("the reply could not be redacted and stay valid JSON");
            }
            let rest = whole
                .strip_prefix(&stream.sent)
                .ok_or("the whole reply is judged differently from its pieces")?;
            ending.rest[index] = rest.into();
        }
        Ok(())
    }

    fn add_notice(&self, firewall: &Firewall, request: &Screened, verdict: &Verdict, ending: &mut Ending) {
        let text = &self.streams[Channel::Text as usize].text;
        let warning = [verdict, &request.verdict].into_iter().find(|verdict| verdict.action == Action::Warn);
        if let Some(warning) = warning
            && firewall.settings().inline_notices
            && !(text.is_empty() || ending.cut || request.is_json(text))
        {
            ending.rest[Channel::Text as usize]
                .push_str(&format!("\n\n[Gatewright warning: {}]", warning.reason));
        }
    }
}

fn cuts(finding: &Finding) -> bool {
    finding.subject == Subject::Rest && finding.action == Action::Redact
}
