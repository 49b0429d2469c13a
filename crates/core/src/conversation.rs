//! A conversation: messages with what is worked out once about each.

use std::{collections::HashSet, ops::Deref, sync::OnceLock};

use memchr::memmem;

use crate::{Message, Part, text::Text};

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
}

/// A text's letters and digits in lower case, and where its words begin.
#[derive(Debug, Default)]
struct Letters {
    text: String,
    word_starts: Vec<usize>,
}

impl Letters {
    fn push(&mut self, text: &str) {
        for view in Text::new(text).views() {
            for word in view.as_str().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
                self.word_starts.push(self.text.len());
                let start = self.text.len();
                if word.is_ascii() {
                    self.text.push_str(word)
                } else {
                    self.text.push_str(&word.to_lowercase())
                }
                self.text[start..].make_ascii_lowercase();
            }
        }
    }

    /// Scripts without spaces may break anywhere.
    fn breaks_at(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        at == bytes.len()
            || self.word_starts.binary_search(&at).is_ok()
            || !bytes[at].is_ascii()
            || !bytes[at - 1].is_ascii()
            || bytes[at].is_ascii_digit() != bytes[at - 1].is_ascii_digit()
    }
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
        let wanted = value.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let is_number = wanted.bytes().all(|byte| byte.is_ascii_digit());
        !wanted.is_empty()
            && memmem::find_iter(letters.text.as_bytes(), &wanted)
                .any(|at| (is_number || letters.breaks_at(at)) && letters.breaks_at(at + wanted.len()))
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
