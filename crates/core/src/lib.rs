//! Gatewright's engine, free of I/O.
//!
//! A [`Firewall`] hands each [`Message`] to the [`Scanner`]s of its role and turns their [`Finding`]s into a
//! [`Verdict`]. A [`Gate`] takes one request and its reply, streamed or not, through the four checkpoints.

mod conversation;
mod edit;
mod exam;
mod finding;
mod firewall;
pub mod gate;
mod letters;
mod message;
pub mod names;
mod scanner;
pub mod text;
mod verdict;

pub use conversation::{Conversation, Turn};
pub use edit::redact;
pub use exam::{Exam, Masker, Pending, found};
pub use finding::{Action, Finding, Severity, Subject};
pub use firewall::{Binding, Firewall, Mode, Settings, Weighted};
pub use gate::Gate;
pub use message::{Field, Message, Part, Role, Tool, ToolCall};
pub use scanner::{Input, Job, Medium, Reach, Report, ScanError, Scanner};
pub use verdict::{Check, ScannerResult, Status, Tokens, Verdict};
