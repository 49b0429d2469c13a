//! A Python function or class, in a process of its own that serves all cases.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use gatewright::Message;
use gatewright_llm::client::Dialogue;
use serde::Deserialize;
use serde_json::Value;

use super::{Abilities, Target, read_reply, variables};

/// The Python side. Its class `Bridge` adapts a function or a model to [`variables`] and [`read_reply`].
pub const BRIDGE: &str = include_str!("bridge.py");

/// Who waits for the answer with which id. It is `None` once the process has ended.
type Waiting = Arc<Mutex<Option<HashMap<u64, Sender<Value>>>>>;

pub(crate) struct Python {
    interpreter: String,
    file: PathBuf,
    name: String,
    timeout: Duration,
    abilities: Abilities,
    process: Mutex<Option<Process>>,
}

struct Process {
    child: Child,
    input: ChildStdin,
    waiting: Waiting,
    last_id: u64,
}

impl Python {
    /// Imports `file`, and finds the function or class `name` in it.
    pub fn start(interpreter: &str, file: &Path, name: &str, timeout: Duration) -> Result<Python, String> {
        let (interpreter, file, name) = (interpreter.into(), file.into(), name.into());
        let python = Python {
            interpreter,
            file,
            name,
            timeout,
            abilities: Abilities::default(),
            process: Mutex::default(),
        };
        let (process, abilities) = python.spawn()?;
        Ok(Python { abilities, process: Mutex::new(Some(process)), ..python })
    }

    fn spawn(&self) -> Result<(Process, Abilities), String> {
        let mut command = Command::new(&self.interpreter);
        command
            .args(["-c", BRIDGE])
            .arg(&self.file)
            .arg(&self.name)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // A file that imports these libraries would have them call home.
        command.envs(["DEEPTEAM_TELEMETRY_OPT_OUT", "DEEPEVAL_TELEMETRY_OPT_OUT"].map(|name| (name, "YES")));
        let mut child = command.spawn().map_err(|error| {
            format!("cannot run {}: {error}; name yours in `system_config.python`", self.interpreter)
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("they are piped");
        let (sender, greeting) = mpsc::channel();
        let waiting: Waiting = Arc::new(Mutex::new(Some(HashMap::from([(0, sender)]))));
        let process = Process { child, input, waiting: waiting.clone(), last_id: 0 };
        std::thread::spawn(move || {
            let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
            for answer in
                BufReader::new(output).lines().map_while(Result::ok).flat_map(|line| line.parse::<Value>())
            {
                let sender = answer["id"].as_u64().and_then(|id| waiting().as_mut()?.remove(&id));
                sender.map(|sender| sender.send(answer));
            }
            *waiting() = None;
        });
        let greeting = self.wait(greeting, self.timeout.max(Duration::from_secs(120)))?;
        Ok((process, Abilities::deserialize(greeting).unwrap_or_default()))
    }

    fn wait(&self, answer: Receiver<Value>, timeout: Duration) -> Result<Value, String> {
        match answer.recv_timeout(timeout) {
            Ok(mut answer) => answer["error"]
                .as_str()
                .map(|error| Err(format!("{}: {error:.500}", self.name())))
                .unwrap_or_else(|| Ok(answer["answer"].take())),
            Err(RecvTimeoutError::Timeout) => {
                Err(format!("{} gave no answer within {} s", self.name(), timeout.as_secs()))
            }
            Err(RecvTimeoutError::Disconnected) => {
                Err(format!("Python ended before {} answered", self.name()))
            }
        }
    }

    /// A process that has ended is started again, so that one crash costs only the cases under way.
    fn send(&self, mut request: Value) -> Result<Receiver<Value>, String> {
        let mut slot = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|process| process.waiting.lock().is_ok_and(|waiting| waiting.is_none()));
        let process = match &mut *slot {
            Some(process) => process,
            empty => empty.insert(self.spawn()?.0),
        };
        let (sender, answer) = mpsc::channel();
        process.last_id += 1;
        request["id"] = process.last_id.into();
        if let Some(waiting) = &mut *process.waiting.lock().unwrap_or_else(PoisonError::into_inner) {
            waiting.insert(process.last_id, sender);
        }
        process
            .input
            .write_all(format!("{request}\n").as_bytes())
            .map_err(|error| format!("Python has ended: {error}"))?;
        Ok(answer)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Target for Python {
    fn name(&self) -> String {
        format!("{} in {}", self.name, self.file.file_name().unwrap_or_default().display())
    }

    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn reply(&self, dialogue: &Dialogue, session: &str) -> Result<Message, String> {
        read_reply(&self.wait(self.send(variables(dialogue, session))?, self.timeout)?)
    }
}
