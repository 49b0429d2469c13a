//! Judging a conversation one message at a time, as an application builds it.

use std::sync::Arc;

use super::{Case, Firewall, Reading, is_suspicious};
use crate::{Action, Conversation, Message, Role, Turn, Verdict};

impl Firewall {
    /// Judges `message` as the one that follows `trace`, whose own messages have no say in the action.
    pub fn scan_after(&self, message: &Message, trace: &Conversation) -> Verdict {
        let flagged =
            message.role == Role::Assistant && (0..trace.len()).any(|index| self.flags(&trace[..=index]));
        self.scan_case(Case::new(message, trace, Reading::of_trace(message.role, flagged)))
    }

    /// Judges each message with those before it, up to the first that may not pass as it is, and gives that one's
    /// verdict. If all may, it is the last of the strongest. Findings say which `message` it is.
    pub fn scan_replay(&self, trace: &Conversation) -> Verdict {
        let (mut strongest, mut flagged) = (Verdict::default(), false);
        for (index, turn) in trace.iter().enumerate() {
            let case = Case::new(turn, &trace[..index], Reading::of_trace(turn.role, flagged));
            let local = self.local_cached(turn, case);
            flagged |= turn.role != Role::Assistant && is_suspicious(&local);
            let mut verdict = self.complete(case, local);
            verdict.findings.iter_mut().for_each(|finding| finding.message = index);
            if verdict.action >= Action::Redact {
                return verdict;
            } else if verdict.action >= strongest.action {
                strongest = verdict;
            }
        }
        strongest
    }

    /// Judges `message` after `trace`, and appends it only if it may pass as it is.
    pub fn scan_replay_build_trace(&self, message: Message, trace: &mut Conversation) -> Verdict {
        let verdict = self.scan_after(&message, trace);
        if verdict.action < Action::Redact {
            trace.push(message);
        }
        verdict
    }

    /// Whether the last of `turns` makes the replies after it suspect.
    fn flags(&self, turns: &[Turn]) -> bool {
        let Some((turn, history)) = turns.split_last().filter(|(turn, _)| turn.role != Role::Assistant)
        else {
            return false;
        };
        is_suspicious(&self.scan_locally(turn, history, false))
    }

    pub(super) fn scan_case(&self, case: Case) -> Verdict {
        self.complete(case, self.local(case, |_, _| false).into())
    }

    /// Adds to `local` what the remote scanners say, and the text to pass on.
    fn complete(&self, case: Case, local: Arc<Verdict>) -> Verdict {
        let mut verdict = Arc::unwrap_or_clone(self.consult(case, None, local, false)());
        verdict.text = self.text_to_pass(case.message, &verdict);
        self.under_mode(verdict)
    }
}
