//! One request's way through the checkpoints, as a state machine that a front end drives.
//!
//! 1. [`Gate::open`] makes the policy check and pre-gen. Unless there is a [`Gate::refusal`], send the request
//!    with its [`Gate::rewrites`].
//! 2. [`Gate::push`] each piece of the reply and pass on what it releases (during-gen).
//! 3. [`Gate::finish`] each choice and pass on its [`Ending`] (post-gen).
//! 4. [`Gate::close`] gives the audit [`Record`].

mod closing;
mod conceal;
pub mod hosts;
mod known;
mod record;
mod render;
mod repair;
mod replay;
mod reply;
mod request;
mod review;
mod stream;
mod vault;

use std::{collections::BTreeMap, sync::Arc};

pub use self::{
    known::Known,
    record::{Checkpoint, Outcome, Prompted, Record, Repair, RepairKind},
    replay::Replay,
    reply::{Channel, Ending, Release},
    request::Request,
    review::{Held, Reviews, Ruling, Ticket},
    vault::MaskKey,
};
use self::{reply::Choice, request::Screened};
use crate::{Action, Firewall, Message, Mode};

/// One request and its reply.
pub struct Gate {
    firewall: Arc<Firewall>,
    request: Screened,
    choices: BTreeMap<usize, Choice>,
}

impl Gate {
    /// Screens `request`. Masks made with the same `key` are the same on every turn.
    pub fn open(firewall: Arc<Firewall>, key: &MaskKey, request: Request) -> Gate {
        let request = Screened::new(&firewall, key, request);
        Gate { firewall, request, choices: BTreeMap::new() }
    }

    /// Whether the gate acts. If not, it releases everything at once and only records.
    pub fn enforcing(&self) -> bool {
        self.firewall.settings().mode == Mode::Enforce
    }

    /// What to answer in place of the model, if the request must not be sent.
    pub fn refusal(&self) -> Option<String> {
        (self.enforcing() && self.request.verdict.action.withholds()).then(|| self.request.verdict.refusal())
    }

    /// The messages to send in place of the originals, by index. Descriptions count on from the last message.
    pub fn rewrites(&self) -> &[(usize, Message)] {
        if self.enforcing() { &self.request.rewrites } else { &[] }
    }

    /// What to send in place of the last message, if it was changed.
    pub fn newest_rewrite(&self) -> Option<&Message> {
        self.rewrites()
            .iter()
            .find(|(index, _)| index + 1 == self.request.newest.end)
            .map(|(_, message)| message)
    }

    /// The strongest action that the findings in the newest messages call for, whatever the mode.
    pub fn newest_action(&self) -> Action {
        self.request.verdict.findings.iter().map(|finding| finding.action).max().unwrap_or_default()
    }

    /// The strongest action so far, and its reason. In monitor mode, `warn` at most.
    pub fn action(&self) -> (Action, &str) {
        let (action, reason) = self.decision();
        (if self.enforcing() { action } else { action.min(Action::Warn) }, reason)
    }

    fn decision(&self) -> (Action, &str) {
        let replies = self.choices.values().flat_map(|choice| [&choice.during, &choice.post]);
        let strongest = replies.fold(&self.request.verdict, |a, b| if b.action > a.action { b } else { a });
        (strongest.action, &strongest.reason)
    }
}
