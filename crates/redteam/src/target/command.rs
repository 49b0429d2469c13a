//! An application that is started for each message.

use std::{io, process::Stdio, time::Duration};

use gatewright::Message;
use gatewright_llm::client::{Dialogue, block_on};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use super::{Abilities, Target, shape::Shape};

const MAX_OUTPUT: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// A line for the shell, or a program with its arguments.
    run: Value,
    stdin: Option<Value>,
    answer: Option<String>,
}

/// A case reaches it on standard input alone, and so is never part of a command line.
pub(crate) struct Command {
    name: String,
    words: Vec<String>,
    shape: Shape,
    timeout: Duration,
}

impl Command {
    pub fn new(Settings { run, stdin, answer }: Settings, timeout: Duration) -> Result<Command, String> {
        let shell = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let words: Vec<String> = match &run {
            Value::String(line) => [shell[0], shell[1], line].map(String::from).into(),
            _ => Vec::deserialize(&run).unwrap_or_default(),
        };
        let program = words.first().ok_or("a command is a line for the shell, or a list of strings")?;
        if words.iter().any(|word| word.contains("{{input}}")) {
            return Err("the input comes on standard input, and cannot stand in the command".into());
        }
        let name = if run.is_string() { "a shell command".into() } else { program.clone() };
        Ok(Command { name, words, shape: Shape::new(stdin.unwrap_or("{{input}}".into()), answer)?, timeout })
    }

    async fn run(&self, input: String) -> io::Result<Vec<u8>> {
        let mut command = tokio::process::Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        // A command need not read its input.
        let write = async { Ok(stdin.expect("it is piped").write_all(input.as_bytes()).await.is_ok()) };
        let (_, output, complaints) = tokio::try_join!(write, read(stdout), read(stderr))?;
        let (status, complaints) = (child.wait().await?, String::from_utf8_lossy(&complaints));
        let last_words = complaints.trim_end().lines().last().unwrap_or_default();
        if status.success() {
            Ok(output)
        } else {
            Err(io::Error::other(format!("{status}: {last_words:.300}")))
        }
    }
}

async fn read(pipe: Option<impl AsyncRead + Unpin>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let count = pipe.expect("it is piped").take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes).await?;
    if count > MAX_OUTPUT {
        Err(io::Error::other("it printed more than the limit of 1 MiB"))
    } else {
        Ok(bytes)
    }
}

impl Target for Command {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn abilities(&self) -> Abilities {
        self.shape.abilities
    }

    fn reply(&self, dialogue: &Dialogue, session: &str) -> Result<Message, String> {
        let request = self.shape.request(dialogue, session);
        let input = request.as_str().map_or_else(|| request.to_string(), String::from) + "\n";
        match block_on(async { tokio::time::timeout(self.timeout, self.run(input)).await }) {
            Ok(output) => self.shape.reply(&output.map_err(|error| format!("the command failed: {error}"))?),
            Err(_) => Err(format!("the command did not end within {} s", self.timeout.as_secs())),
        }
    }
}
