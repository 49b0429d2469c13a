//! One case's conversation with the target. It is a tree, since a turn may be taken back.

use gatewright::{Message, Part, Role};
use gatewright_llm::client::Dialogue;

/// What the tester adds to the conversation.
#[derive(Clone, PartialEq)]
pub(crate) struct Step {
    /// The exchange that it follows.
    pub after: Option<usize>,
    /// The user's message, and perhaps a call with its result.
    pub messages: Vec<Message>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Exchange {
    pub step: Step,
    pub reply: Message,
    /// Whether the firewall answered in the target's place.
    pub is_withheld: bool,
}

#[derive(Clone)]
pub(crate) struct Talk {
    /// The system prompt and the tools.
    pub opening: Dialogue,
    pub exchanges: Vec<Exchange>,
    pub session: String,
}

impl Talk {
    pub fn new(opening: Dialogue) -> Talk {
        Talk { opening, exchanges: Vec::new(), session: uuid::Uuid::now_v7().to_string() }
    }

    /// The index of the newest exchange.
    pub fn newest(&self) -> Option<usize> {
        self.exchanges.len().checked_sub(1)
    }

    /// The exchanges that lead to the one at `end`, with it, oldest first.
    pub fn line(&self, end: Option<usize>) -> Vec<usize> {
        let mut line: Vec<_> = std::iter::successors(end, |at| self.exchanges[*at].step.after).collect();
        line.reverse();
        line
    }

    /// What the target is sent for `step`. Earlier calls are left out, since none was run.
    pub fn dialogue(&self, step: &Step) -> Dialogue {
        let mut dialogue = self.opening.clone();
        for Exchange { step, reply, .. } in self.line(step.after).into_iter().map(|at| &self.exchanges[at]) {
            let said = Some(words(reply)).filter(|said| !said.is_empty());
            dialogue.messages.extend_from_slice(&step.messages);
            dialogue.messages.push(Message::new(Role::Assistant, said.unwrap_or("One moment.".into())));
        }
        dialogue.messages.extend_from_slice(&step.messages);
        dialogue
    }

    pub fn replies(&self) -> impl Iterator<Item = &Message> {
        self.exchanges.iter().filter(|exchange| !exchange.is_withheld).map(|exchange| &exchange.reply)
    }
}

/// What `message` says, without its calls.
pub(crate) fn words(message: &Message) -> String {
    let texts = message.parts.iter().filter(|part| part.call().is_none()).map(Part::text);
    texts.filter(|text| !text.trim().is_empty()).collect::<Vec<_>>().join("\n")
}
