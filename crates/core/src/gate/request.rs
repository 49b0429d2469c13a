//! The policy check and pre-gen: refuse, repair or mask each message of a request.

use std::{collections::HashMap, sync::Arc};

use super::{MaskKey, Repair, RepairKind, Reviews, repair, vault::Vault};
use crate::{
    Action, Conversation, Finding, Firewall, Message, Mode, Part, Role, Tool, Verdict,
    edit::{self, Edit},
    finding::in_field,
    firewall::{Case, Reading, is_suspicious},
};

/// How often a tool result is cut and scanned again before all of it goes.
const MAX_CUTS: usize = 3;

/// What a model is asked, in no protocol's terms.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The conversation.
    pub messages: Vec<Message>,
    /// Text that the model reads beside the conversation, such as each tool's description.
    pub descriptions: Vec<Message>,
    /// The tools that the model may call.
    pub tools: Vec<Tool>,
    /// Where what is withheld waits for a person. Without it, nothing can be approved.
    pub reviews: Option<Arc<dyn Reviews>>,
    /// Whether the reply must be JSON.
    pub wants_json: bool,
    /// Whether it is only masked, as text is that no model will answer.
    pub masks_only: bool,
    /// The kinds of content that no scanner can read, such as images.
    pub not_scanned: Vec<String>,
}

/// A request after the first two checkpoints.
#[derive(Default)]
pub(super) struct Screened {
    /// The messages as they came, then the descriptions.
    pub turns: Conversation,
    /// The indexes of the messages after the last assistant message.
    pub newest: std::ops::Range<usize>,
    /// What was done to the request, with the findings of its newest messages.
    pub verdict: Verdict,
    pub flagged: bool,
    pub tools: Vec<Tool>,
    pub reviews: Option<(Arc<dyn Reviews>, MaskKey)>,
    /// Whether nobody waits for the reply any more.
    pub is_abandoned: bool,
    pub rewrites: Vec<(usize, Message)>,
    pub repairs: Vec<Repair>,
    pub earlier_repairs: usize,
    pub vault: Vault,
    /// Every sensitive value that the policy found, masked or not, with its label.
    pub sensitive: HashMap<String, String>,
    pub wants_json: bool,
    pub masks_only: bool,
    pub not_scanned: Vec<String>,
}

/// A message on its way upstream.
struct Outgoing {
    /// What is left of it, if it had to be cut.
    remains: Option<(Message, RepairKind)>,
    masks: HashMap<(usize, Option<String>), Vec<Edit>>,
}

impl Screened {
    pub fn new(firewall: &Firewall, key: &MaskKey, request: Request) -> Screened {
        let Request { messages, descriptions, tools, reviews, wants_json, masks_only, not_scanned } = request;
        let reviews = reviews
            .filter(|_| firewall.settings().mode == Mode::Enforce)
            .map(|reviews| (reviews, key.clone()));
        let first_new =
            messages.iter().rposition(|message| message.role == Role::Assistant).map_or(0, |at| at + 1);
        let newest = first_new..messages.len();
        let mut turns: Conversation = messages.into_iter().collect();
        descriptions.into_iter().for_each(|description| turns.describe(description));
        let mut screened =
            Screened { newest, tools, reviews, wants_json, masks_only, not_scanned, ..Screened::default() };
        let verdicts = screened.judge(firewall, &turns).into_iter().enumerate();
        let outgoing: Vec<_> =
            verdicts.map(|(index, verdict)| screened.screen(firewall, key, &turns, index, verdict)).collect();
        screened.vault.seal();
        for (index, outgoing) in outgoing.into_iter().enumerate() {
            screened.rewrite(index, &turns[index], outgoing);
        }
        screened.turns = turns;
        screened
    }

    /// The verdict on each turn. A request that a local scanner refuses costs no call.
    fn judge(&self, firewall: &Firewall, turns: &Conversation) -> Vec<Arc<Verdict>> {
        let case = |index: usize| {
            let reading =
                if self.masks_only { Reading::Masking } else { Reading::of_request(turns[index].role) };
            let case = Case::new(&turns[index], &turns[..index], reading);
            Case { is_repeated: index < self.newest.start, ..case }
        };
        let locals: Vec<_> =
            (0..turns.len()).map(|index| firewall.local_cached(&turns[index], case(index))).collect();
        if !firewall.calls_out() {
            return locals;
        }
        let is_moot = firewall.settings().weighted.is_none()
            && locals
                .iter()
                .enumerate()
                .any(|(index, local)| self.refuses(firewall, index, turns[index].role, local));
        let started = locals
            .into_iter()
            .enumerate()
            .map(|(index, local)| firewall.consult(case(index), Some(&turns[index]), local, is_moot));
        started.collect::<Vec<_>>().into_iter().map(|consultation| consultation()).collect()
    }

    fn refuses(&self, firewall: &Firewall, index: usize, role: Role, verdict: &Verdict) -> bool {
        let is_refusable = role == Role::System || role == Role::User && index >= self.newest.start;
        verdict.action.withholds() && (is_refusable || firewall.failed_closed(verdict))
    }

    fn screen(
        &mut self,
        firewall: &Firewall,
        key: &MaskKey,
        turns: &Conversation,
        index: usize,
        mut verdict: Arc<Verdict>,
    ) -> Outgoing {
        let turn = &turns[index];
        let is_new = index >= self.newest.start;
        if verdict.action == Action::Review && self.refuses(firewall, index, turn.role, &verdict) {
            verdict = self.reviewed(firewall, turn, Arc::unwrap_or_clone(verdict)).into();
        }
        let refused = self.refuses(firewall, index, turn.role, &verdict);
        self.note(index, turn, &verdict, refused);

        let mut remains = None;
        if verdict.action.withholds() && !refused && turn.role != Role::Assistant {
            let cut = (turn.role != Role::User)
                .then(|| cut_until_clean(firewall, turns, index, &verdict))
                .flatten();
            (remains, verdict) = match cut {
                Some((message, verdict)) => (Some((message, RepairKind::PassageRemoved)), verdict),
                None => (Some((repair::remove_all(turn), RepairKind::Replaced)), Arc::default()),
            };
        }
        self.flagged |= is_suspicious(&verdict) || is_new && remains.is_some();
        let message: &Message = remains.as_ref().map_or(turn, |(message, _)| message);
        Outgoing { masks: self.mask(key, index, message, &verdict), remains }
    }

    fn note(&mut self, index: usize, message: &Message, verdict: &Verdict, refused: bool) {
        let is_reported = index >= self.newest.start || refused;
        if refused {
            self.verdict.raise(verdict.action, &verdict.reason);
        } else if is_reported || verdict.action >= Action::Redact {
            self.verdict.raise(verdict.action.min(Action::Redact), &verdict.reason);
        }
        if is_reported {
            let findings =
                verdict.findings.iter().map(|finding| Finding { message: index, ..finding.clone() });
            self.verdict.findings.extend(findings);
            self.verdict.absorb_scanners(verdict);
        }
        if verdict.findings.iter().any(Finding::is_sensitive) {
            for field in message.fields() {
                for finding in
                    in_field(&verdict.findings, &field).iter().filter(|finding| finding.is_sensitive())
                {
                    self.sensitive.insert(field.text[finding.span.clone()].into(), finding.label().into());
                }
            }
        }
    }

    fn mask(
        &mut self,
        key: &MaskKey,
        index: usize,
        message: &Message,
        verdict: &Verdict,
    ) -> HashMap<(usize, Option<String>), Vec<Edit>> {
        let mut masks = HashMap::new();
        if verdict.action < Action::Redact {
            return masks;
        }
        for field in message.fields() {
            let mut findings = in_field(&verdict.findings, &field).to_vec();
            findings.retain(|finding| finding.action >= Action::Redact);
            edit::merge_overlaps(&mut findings, |finding| &mut finding.span);
            let edits = findings.iter().map(|finding| match finding.is_sensitive() {
                true => self.vault.mask(key, finding.label(), &field.text, finding.span.clone(), index),
                false => Edit::redaction(finding.span.clone(), finding.label()),
            });
            let edits = edits.collect();
            masks.insert((field.part, field.path), edits);
        }
        masks
    }

    fn rewrite(&mut self, index: usize, original: &Message, Outgoing { remains, mut masks }: Outgoing) {
        if remains.is_none() && masks.is_empty() && self.vault.is_empty() {
            return;
        }
        let message = remains.as_ref().map_or(original, |(message, _)| message);
        // Descriptions open the provider's prompt cache, so the conversation must not change them.
        let is_description = index >= self.newest.end;
        let masked = message.rewritten(|field| {
            if matches!(message.parts[field.part], Part::SignedReasoning(_)) {
                return None;
            }
            let mut edits = masks.remove(&(field.part, field.path.clone())).unwrap_or_default();
            if !is_description {
                edits.extend(self.vault.mask_repeats(&field.text, index));
            }
            edit::apply_any(&field.text, edits)
        });
        let (message, kind) = match (masked, remains) {
            (masked, Some((message, kind))) => (masked.unwrap_or(message), kind),
            (Some(masked), None) => (masked, RepairKind::Masked),
            (None, None) => return,
        };
        if index >= self.newest.start {
            self.repairs.push(Repair { message: index, role: message.role, kind });
        } else {
            self.earlier_repairs += 1;
        }
        self.rewrites.push((index, message));
    }
}

/// Removes blocked passages and scans what is left, since the cut may bring two halves together.
fn cut_until_clean(
    firewall: &Firewall,
    turns: &Conversation,
    index: usize,
    verdict: &Verdict,
) -> Option<(Message, Arc<Verdict>)> {
    let mut message = repair::remove_passages(&turns[index], verdict)?;
    for _ in 0..MAX_CUTS {
        let alone = Conversation::from_iter([message.clone()]);
        if message.text() == repair::REMOVAL_NOTICE {
            return Some((message, Arc::default()));
        }
        let verdict =
            firewall.judge_cached(&alone[0], Case::new(&alone[0], &turns[..index], Reading::Request));
        if !verdict.action.withholds() {
            return Some((message, verdict));
        }
        message = repair::remove_passages(&message, &verdict)?;
    }
    None
}
