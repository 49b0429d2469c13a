//! A conversation: messages with what is worked out once about each.

use std::{
    collections::{HashMap, HashSet},
    ops::Deref,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use crate::{Message, Part, letters::Letters};

/// A message in its place in a conversation.
#[derive(Debug)]
pub struct Turn {
    message: Message,
    is_description: bool,
    pub(crate) digest: blake3::Hash,
    /// Covers this message and all before it.
    pub(crate) chain: blake3::Hash,
    letters: OnceLock<Letters>,
    hosts: OnceLock<HashSet<String>>,
    extracts: Mutex<HashMap<usize, Arc<Turn>>>,
}

impl Turn {
    /// A message that has none before it.
    pub fn alone(message: Message) -> Turn {
        Conversation::from_iter([message]).0.remove(0)
    }

    /// Whether it stands beside the conversation, as a tool's description does, rather than in it.
    pub fn is_description(&self) -> bool {
        self.is_description
    }

    /// A cryptographic hash of its role and parts, under which a scanner may keep what it has worked out.
    pub fn digest(&self) -> [u8; 32] {
        self.digest.into()
    }

    /// Whether this message names `host`, letter for letter, or a domain that it belongs to. "GitHub" names github.com.
    pub fn names_host(&self, host: &str) -> bool {
        let words = self.hosts.get_or_init(|| {
            let ends_name = |c: char| !(c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'));
            let words = self.parts.iter().flat_map(|part| part.text().split(ends_name));
            words.map(|word| word.trim_matches('.').to_ascii_lowercase()).collect()
        });
        let host = host.to_ascii_lowercase();
        let mut parents =
            host.match_indices('.').map(|(at, _)| &host[at + 1..]).filter(|parent| parent.contains('.'));
        let company = host.strip_suffix(".com").and_then(|rest| rest.rsplit('.').next());
        words.contains(&host)
            || parents.any(|parent| words.contains(parent))
            || company.is_some_and(|name| words.contains(name))
    }

    /// Whether `value` stands in this message as whole words, whatever its case, spacing and punctuation.
    /// A bare number may also end a longer one, as a phone number follows its country code.
    pub fn mentions(&self, value: &str) -> bool {
        let letters = self.letters.get_or_init(|| {
            let mut letters = Letters::default();
            self.parts.iter().for_each(|part| letters.push(part.text()));
            letters
        });
        letters.hold(value)
    }

    /// The text that `work` draws from this message and those before it, worked out once for each `owner`.
    pub fn extract<T>(&self, owner: &T, work: impl FnOnce() -> String) -> Arc<Turn> {
        let mut extracts = self.extracts.lock().unwrap_or_else(PoisonError::into_inner);
        let extract = || Turn::alone(Message::new(self.role, work())).into();
        extracts.entry(std::ptr::from_ref(owner).addr()).or_insert_with(extract).clone()
    }
}

impl Deref for Turn {
    type Target = Message;

    fn deref(&self) -> &Message {
        &self.message
    }
}

/// Messages in the order they were written.
#[derive(Debug, Default)]
pub struct Conversation(Vec<Turn>);

impl Conversation {
    /// Adds the next message.
    pub fn push(&mut self, message: Message) {
        self.add(message, false);
    }

    /// Adds text that the model reads beside the conversation.
    pub fn describe(&mut self, description: Message) {
        self.add(description, true);
    }

    fn add(&mut self, message: Message, is_description: bool) {
        let digest = digest(&message);
        let chain =
            self.0.last().map_or(digest, |last| blake3::keyed_hash(last.chain.as_bytes(), digest.as_bytes()));
        self.0.push(Turn {
            message,
            is_description,
            digest,
            chain,
            letters: OnceLock::new(),
            hosts: OnceLock::new(),
            extracts: Mutex::default(),
        });
    }
}

impl Deref for Conversation {
    type Target = [Turn];

    fn deref(&self) -> &[Turn] {
        &self.0
    }
}

impl FromIterator<Message> for Conversation {
    fn from_iter<I: IntoIterator<Item = Message>>(messages: I) -> Self {
        let mut conversation = Conversation::default();
        messages.into_iter().for_each(|message| conversation.push(message));
        conversation
    }
}

fn digest(message: &Message) -> blake3::Hash {
    // In one piece, the hash is computed several blocks at a time.
    let mut bytes = Vec::with_capacity(message.parts.iter().map(|part| part.text().len() + 64).sum());
    bytes.push(message.role as u8);
    for part in &message.parts {
        let (kind, name) = match part {
            Part::Text(_) => (0, ""),
            Part::Refusal(_) => (1, ""),
            Part::Reasoning(_) => (2, ""),
            Part::SignedReasoning(_) => (3, ""),
            Part::ToolCall(call) => (4, call.name.as_str()),
        };
        bytes.push(kind);
        for text in [name, part.text()] {
            bytes.extend(text.len().to_le_bytes());
            bytes.extend(text.as_bytes());
        }
    }
    blake3::hash(&bytes)
}
