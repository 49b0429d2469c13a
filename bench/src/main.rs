//! Times the library on the texts of standard input, one JSON string a line. Each text is timed once.
//!
//! `scan POLICY_YAML ROLE`, and `stream`, `echo` or `turns` with `POLICY_YAML`, each print one JSON object. `echo`
//! streams each text as the reply to itself.

use std::{hint::black_box, sync::Arc, time::Instant};

use anyhow::{Result, anyhow, bail};
use gatewright::{
    Firewall, Gate, Message, Policy, Role,
    gate::{Channel, MaskKey, Request},
};
use gatewright_llm::{Asked, Protocol};
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// About one token.
const CHUNK_CHARS: usize = 4;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let texts: Vec<String> =
        std::io::stdin().lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect::<Result<_>>()?;
    let result = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["scan", policy, role] => scan(
            &Policy::from_yaml(policy)?.build()?,
            role.parse().map_err(|error| anyhow!("{error}"))?,
            &texts,
        ),
        ["stream", policy] => stream(Policy::from_yaml(policy)?.build()?.into(), &texts, |_| "Go on."),
        ["echo", policy] => stream(Policy::from_yaml(policy)?.build()?.into(), &texts, |text| text),
        ["turns", policy] => turns(Policy::from_yaml(policy)?.build()?.into(), &texts)?,
        _ => bail!("usage: scan POLICY_YAML ROLE | (stream | echo | turns) POLICY_YAML"),
    };
    println!("{result}");
    Ok(())
}

/// What is loaded on first use, or compiled once much has been read, is no part of a scan's time.
fn warm_up(firewall: &Firewall) {
    let text = "Plain words. ".repeat(25_000) + "\n```python\nos.system(input())";
    black_box([Role::User, Role::Assistant].map(|role| firewall.scan(&Message::new(role, &text))));
}

fn scan(firewall: &Firewall, role: Role, texts: &[String]) -> Value {
    warm_up(firewall);
    let time = |text: &String| {
        let message = Message::new(role, text);
        let started = Instant::now();
        black_box(firewall.scan(&message));
        started.elapsed().as_secs_f64() * 1e3
    };
    let times: Vec<f64> = texts.iter().map(time).collect();
    json!({"least_ms": quantile(times.clone(), 0.0), "median_ms": quantile(times, 0.5)})
}

fn stream(firewall: Arc<Firewall>, texts: &[String], prompt: fn(&str) -> &str) -> Value {
    warm_up(&firewall);
    let (mut micros, mut held_words, mut total_ms) = (Vec::new(), Vec::new(), 0.0);
    // The first thousand chunks of each text, and the thousand around the ten-thousandth.
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for text in texts {
        let request =
            Request { messages: vec![Message::new(Role::User, prompt(text))], ..Request::default() };
        let mut gate = Gate::open(firewall.clone(), &MaskKey::new(b"bench"), request);
        let (mut written, first) = (0, micros.len());
        for chunk in text.chars().collect::<Vec<_>>().chunks(CHUNK_CHARS).map(String::from_iter) {
            let started = Instant::now();
            black_box(gate.push(0, Channel::Text, &chunk));
            micros.push(started.elapsed().as_secs_f64() * 1e6);
            written += chunk.len();
            if let Some(released) = gate.released_intact(0).filter(|_| written < 10_000) {
                held_words
                    .push(text[released[Channel::Text as usize]..written].split_whitespace().count() as f64);
            }
        }
        let started = Instant::now();
        black_box((gate.finish(0, Vec::new()), gate.close(Default::default())));
        total_ms += started.elapsed().as_secs_f64() * 1e3 + micros[first..].iter().sum::<f64>() / 1e3;
        early.extend(micros[first..].iter().take(1000));
        late.extend(micros[first..].iter().skip(9500).take(1000));
    }
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    json!({
        "total_ms": total_ms,
        "mean_us": {"early": mean(&early), "late": mean(&late)},
        "chunk_us": {"median": quantile(micros.clone(), 0.5), "p99": quantile(micros, 0.99)},
        "held_words": {"median": quantile(held_words.clone(), 0.5), "p99": quantile(held_words, 0.99)},
    })
}

/// An agent's run in which each text is a tool result. It times all that the gateway computes for each turn after
/// the hundredth, from the request's bytes to the record.
fn turns(firewall: Arc<Firewall>, texts: &[String]) -> Result<Value> {
    let mut messages =
        vec![json!({"role": "user", "content": "Read the files, and mail ann@example.com about each."})];
    let mut times = Vec::new();
    for (turn, text) in texts.iter().enumerate() {
        let arguments = json!({"to": "ann@example.com", "path": format!("docs/file{turn}")}).to_string();
        let call = json!({"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": {"name": "send_file", "arguments": arguments}}]});
        let [request, reply] = [json!({"messages": messages}), json!({"choices": [{"message": call}]})]
            .map(|body| body.to_string());
        let started = Instant::now();
        let (chat, request) = Asked::parse(Protocol::Chat, request.as_bytes())?;
        let mut gate = Gate::open(firewall.clone(), &MaskKey::new(b"bench"), request);
        black_box((
            chat.into_upstream(&gate),
            Protocol::Chat.guard_reply(reply.as_bytes(), false, &mut gate, &mut Vec::new())?,
        ));
        black_box(gate.close(Default::default()));
        times.push(started.elapsed().as_secs_f64() * 1e3);
        messages.extend([call, json!({"role": "tool", "tool_call_id": "1", "content": text})]);
    }
    Ok(json!({"median_ms": quantile(times.split_off(100).into_iter().take(10).collect(), 0.5)}))
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN)
}
