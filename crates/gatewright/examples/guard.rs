//! Guards one exchange with a model: `cargo run --example guard`.

use std::sync::Arc;

use gatewright::{
    Gate, Message, Policy, PolicyError, Role,
    gate::{Channel, MaskKey, Record, Request},
};

fn main() -> Result<(), PolicyError> {
    let firewall = Arc::new(Policy::load("default")?.build()?);
    let key = MaskKey::new(b"use a secret of your own");

    let messages = vec![Message::new(Role::User, "Is 4111 1111 1111 1111 a Visa card?")];
    let mut gate = Gate::open(firewall, &key, Request { messages: messages.clone(), ..Request::default() });
    if let Some(refusal) = gate.refusal() {
        println!("{refusal}");
        return Ok(());
    }
    let prompt = gate.rewrites().first().map_or(&messages[0], |(_, masked)| masked).text();
    println!("The model reads: {prompt}");

    // A stand-in for a model, which repeats the question and lets an address slip.
    let reply = format!("You asked: {prompt} Our agent ann.lee@fastmail.com will know.");
    print!("The user reads:  ");
    for piece in reply.split_inclusive(' ') {
        let release = gate.push(0, Channel::Text, piece);
        print!("{}", release.text);
        if release.stop {
            break;
        }
    }
    let ending = gate.finish(0, Vec::new());
    println!("{}", ending.refusal.as_ref().unwrap_or(&ending.rest[Channel::Text as usize]));

    let record = gate.close(Record::default());
    println!("The log reads:   {} ({})", record.final_output, record.final_action);
    Ok(())
}
