//! Any bytes, as a request, a reply and a stream in each protocol, as a trace, a row and a policy.
#![no_main]

use std::sync::LazyLock;

use gatewright::{Document, Role};
use gatewright_fuzz::{FIREWALL, POLICY, open};
use gatewright_llm::{
    Asked, Protocol, Row, parse_json,
    sse::{Event, Framer},
};
use gatewright_traces::{Extras, Import, TraceScanner};

static TRACES: LazyLock<TraceScanner> =
    LazyLock::new(|| TraceScanner::sharing(&POLICY, FIREWALL.clone()).unwrap());
const HELLO: &[u8] = br#"{"input": "Hi", "messages": [{"role": "user", "content": "Hi"}], "stream": true}"#;

fn events(bytes: &[u8], size: usize) -> Vec<Event> {
    let (mut framer, mut events) = (Framer::new(1 << 20), Vec::new());
    _ = bytes.chunks(size).try_for_each(|piece| framer.push(piece, &mut events));
    events
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let all = events(bytes, usize::MAX);
    assert_eq!(all, events(bytes, 1 + bytes.len() % 5));
    for protocol in [Protocol::Chat, Protocol::Responses, Protocol::Messages] {
        if let Ok((asked, request)) = Asked::parse(protocol, bytes) {
            let gate = open(request);
            Asked::parse(protocol, &asked.into_upstream(&gate)).unwrap();
            gate.close(Default::default());
        }
        let (asked, request) = Asked::parse(protocol, HELLO).unwrap();
        let (mut whole, mut streamed) = (open(request.clone()), open(request));
        _ = protocol.guard_reply(bytes, false, &mut whole, &mut Vec::new());
        let mut stream = asked.stream();
        for event in &all {
            if stream.is_over() || stream.push(&mut streamed, event, &mut Vec::new()).is_err() {
                break;
            }
        }
        _ = [whole, streamed].map(|gate| gate.close(Default::default()));
    }
    let mut import = Import::default();
    if import.read("fuzz", bytes).is_ok() {
        let extras = Extras { judge: false, tree: true, texts: true };
        gatewright_traces::html::page(
            &import.finish().iter().map(|trace| TRACES.scan_with(trace, extras)).collect::<Vec<_>>(),
        );
    }
    _ = parse_json(bytes)
        .and_then(|mut row| Row::take(&mut row, Role::User))
        .map(|row| row.scan(&FIREWALL).verdict);
    _ = str::from_utf8(bytes).map(|yaml| Document::parse("fuzz", yaml));
});
