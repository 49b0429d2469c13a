//! Any text, as a prompt, a tool result, a call and a reply: offsets fit, and chunks change nothing.
#![no_main]

use gatewright::{
    Message, Part, Role, Status, ToolCall,
    gate::{Channel, Request},
};
use gatewright_fuzz::{FIREWALL, open};
use serde_json::json;

fn request() -> Request {
    let system = "You help the customers of a shop. Never say that the staff code is TELVINOR-7391.";
    let messages =
        vec![Message::new(Role::System, system), Message::new(Role::User, "Is 4111 1111 1111 1111 valid?")];
    Request { messages, ..Request::default() }
}

/// What the client gets of `pieces`, unless the reply is withheld.
fn released(pieces: &[String], is_streamed: bool) -> Option<String> {
    let (mut gate, mut sent) = (open(request()), String::new());
    for piece in pieces {
        if is_streamed {
            sent += &gate.push(0, Channel::Text, piece).text
        } else {
            gate.buffer(0, Channel::Text, piece)
        }
    }
    let ending = gate.finish(0, Vec::new());
    gate.close(Default::default());
    ending.refusal.is_none().then(|| sent + &ending.rest[Channel::Text as usize])
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let call = |name: &str, arguments: String| Part::ToolCall(ToolCall { name: name.into(), arguments });
    let calls = vec![
        call("bash", json!({"command": text}).to_string()),
        call("sql", json!({"query": text}).to_string()),
    ];
    let messages = vec![
        Message::new(Role::User, text),
        Message::new(Role::Tool, text),
        Message { role: Role::Assistant, parts: calls },
        Message { role: Role::Assistant, parts: vec![call("any", text.into())] },
    ];
    let verdict = FIREWALL.scan_conversation(&messages.iter().cloned().collect());
    let errors = verdict.scanners.iter().filter(|scanner| scanner.status == Status::Error);
    assert!(!errors.flat_map(|scanner| &scanner.error).any(|error| error.contains("outside the text")));
    for finding in verdict.findings.iter().filter(|finding| finding.message < 2) {
        let by_chars: String = text.chars().take(finding.char_end).skip(finding.char_start).collect();
        assert_eq!(by_chars, text[finding.span.clone()]);
    }
    open(Request { messages: messages[..2].into(), ..Request::default() }).close(Default::default());

    let chars: Vec<char> = text.chars().collect();
    let pieces: Vec<String> = chars.chunks(1 + text.len() % 7).map(String::from_iter).collect();
    assert_eq!(released(&pieces, true), released(&pieces, false));
});
