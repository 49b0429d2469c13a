//! One client's messages to a server and back, each taken through the gate.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use gatewright_audit::Arrival;
use gatewright_core::{
    Action, Gate, Message, Part, Role,
    gate::{Request, Reviews},
};
use gatewright_llm::{
    mcp::{self, Texts},
    parse_json,
};
use serde_json::{Value, json};
use tokio::{runtime::Handle, task::block_in_place};

use super::{Server, tools::Listed};

/// How much of the calls and results is kept, for masks to be restored and values traced.
const MAX_HISTORY: (usize, usize) = (200, 4 << 20);
const MAX_PENDING: usize = 10_000;

pub(super) struct Session {
    pub server: Arc<Server>,
    /// What tells this client from the others of the same server.
    credential: Vec<u8>,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    history: VecDeque<Message>,
    pub tools: HashMap<String, Listed>,
    /// By id, the guarded requests that have no answer yet, without their arguments.
    pending: HashMap<String, Value>,
}

/// What becomes of a client's message or batch.
#[derive(Default)]
pub(super) struct Routed {
    pub for_server: Option<Value>,
    pub for_client: Vec<Value>,
}

impl Session {
    pub fn new(server: Arc<Server>, credential: &[u8]) -> Arc<Session> {
        Arc::new(Session { server, credential: credential.into(), state: Mutex::default() })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What goes on is written anew, so that the server cannot read it differently.
    pub fn route(&self, bytes: &[u8]) -> Routed {
        let mut routed = Routed::default();
        let mut guard = |message| {
            block_in_place(|| self.guard_request(message))
                .map_err(|answer| routed.for_client.push(answer))
                .ok()
        };
        let for_server = match parse_json(bytes) {
            Ok(Value::Array(batch)) => Some(batch.into_iter().filter_map(guard).collect::<Vec<_>>())
                .filter(|rest| !rest.is_empty())
                .map(Value::from),
            Ok(message) => guard(message),
            Err(error) => {
                return Routed {
                    for_server: None,
                    for_client: vec![mcp::error(
                        &Value::Null,
                        &format!("Gatewright cannot read the message: {error}"),
                    )],
                };
            }
        };
        Routed { for_server, ..routed }
    }

    /// What the client may have of a server's message or batch. What cannot be read is dropped.
    pub fn admit(&self, bytes: &[u8]) -> Option<Value> {
        let is_message =
            |message: &Value| ["method", "result", "error"].iter().any(|key| message.get(key).is_some());
        let guard = |message| block_in_place(|| self.guard_answer(message));
        match parse_json(bytes) {
            Ok(Value::Array(batch)) if !batch.is_empty() && batch.iter().all(is_message) => {
                Some(batch.into_iter().filter_map(guard).collect())
            }
            Ok(message) if is_message(&message) => guard(message),
            _ => {
                eprintln!(
                    "warning: dropped {} bytes from the server that are no JSON-RPC message",
                    bytes.len()
                );
                None
            }
        }
    }

    fn guard_request(&self, mut request: Value) -> Result<Value, Value> {
        // Some servers read a key in any letter case.
        let is_ambiguous = |object: &Value, keys: &[&str]| {
            let mut names = object.as_object().into_iter().flatten().map(|(name, _)| name);
            names.any(|name| keys.iter().any(|key| name != key && name.to_uppercase() == key.to_uppercase()))
        };
        if !request.is_object()
            || is_ambiguous(&request, &["method", "params"])
            || is_ambiguous(&request["params"], &["name", "arguments", "uri"])
        {
            return Err(mcp::error(
                &request["id"],
                "Gatewright cannot read the message: it is no JSON-RPC object",
            ));
        }
        let Some((call, pointer)) = mcp::call(&request) else { return Ok(request) };
        self.release_tool(&call.name).map_err(|refusal| mcp::refusal(&request, &refusal))?;
        let (mut gate, arrival) = self.open(&call.name, None, Vec::new());
        let ending = gate.finish(0, vec![Part::ToolCall(call.clone())]);
        let refusal = gate.refusal().or(ending.refusal);
        if let Some(refusal) = self.record(gate, arrival).err().or(refusal) {
            return Err(mcp::refusal(&request, &refusal));
        }
        if let Some((arguments, restored)) = request
            .pointer_mut(pointer)
            .zip(ending.parts.first().filter(|part| part.text() != call.arguments))
        {
            *arguments = parse_json(restored.text().as_bytes()).unwrap_or_default();
        }
        let mut state = self.state();
        if state.pending.len() < MAX_PENDING {
            let asked = json!({"id": request["id"], "method": request["method"], "name": call.name, "params": {"_meta": request["params"]["_meta"]}});
            state.pending.insert(request["id"].to_string(), asked);
        }
        state.remember(Message { role: Role::Assistant, parts: vec![Part::ToolCall(call)] });
        Ok(request)
    }

    fn guard_answer(&self, mut message: Value) -> Option<Value> {
        let is_answer = message["method"].is_null();
        let asked = is_answer.then(|| self.state().pending.remove(&message["id"].to_string())).flatten();
        let tools = message.pointer_mut("/result/tools").filter(|tools| tools.is_array()).map(Value::take);
        // A prompt rightly consists of orders, as a user's message does.
        let role = if asked.as_ref().is_some_and(|asked| asked["method"] == "prompts/get") {
            Role::User
        } else {
            Role::Tool
        };
        let subject = asked
            .as_ref()
            .map_or(&message["method"], |asked| &asked["name"])
            .as_str()
            .unwrap_or("a list")
            .to_owned();
        match self.screen(&subject, Texts::of(&mut message), role, asked.is_some()) {
            // What was masked in a list, such as an address to read, can then be restored.
            Ok((read, action)) if (asked.is_some() || action == Action::Redact) && role == Role::Tool => {
                self.state().remember(read);
                if let Some(result) = message.get_mut("result").filter(|_| action >= Action::Redact) {
                    self.keep_readable(&subject, result);
                }
            }
            Ok(_) => {}
            Err(refusal) => {
                return is_answer.then(|| {
                    asked.map_or_else(
                        || mcp::error(&message["id"], &refusal),
                        |asked| mcp::refusal(&asked, &refusal),
                    )
                });
            }
        }
        if let Some(Value::Array(tools)) = tools {
            message["result"]["tools"] = tools.into_iter().filter_map(|tool| self.list_tool(tool)).collect();
        }
        Some(message)
    }

    /// Masks and repairs `texts` in place, or gives a refusal. It returns them as they came, and what was done. They
    /// leave a record if they are `is_recorded` or anything was found.
    pub fn screen(
        &self,
        subject: &str,
        mut texts: Texts,
        role: Role,
        is_recorded: bool,
    ) -> Result<(Message, Action), String> {
        let message = texts.read(role);
        if texts.is_empty() && !is_recorded {
            return Ok((message, Action::Allow));
        }
        let (gate, arrival) =
            self.open(subject, Some(message.clone()), std::mem::take(&mut texts.not_scanned));
        let is_intact = gate.newest_rewrite().is_none_or(|rewritten| texts.write(rewritten));
        let (action, refusal) = (gate.newest_action(), gate.refusal());
        if is_recorded || action != Action::Allow {
            self.record(gate, arrival)?;
        }
        match refusal {
            None if is_intact => Ok((message, action)),
            refusal => Err(refusal
                .unwrap_or("Blocked by Gatewright: structured content that could not be repaired.".into())),
        }
    }

    /// A gate on all that the model has seen of the server, and then `newest`.
    fn open(&self, subject: &str, newest: Option<Message>, not_scanned: Vec<String>) -> (Gate, Arrival) {
        let (guard, state, mut arrival) = (&self.server.guard, self.state(), Arrival::now());
        arrival.record.model = format!("mcp: {subject}");
        let suspicious = state.tools.values().filter_map(|tool| tool.suspicious.clone());
        let earlier = suspicious
            .chain(state.history.iter().cloned())
            .chain([Message { role: Role::Assistant, parts: Vec::new() }]);
        let tools = state.tools.get(subject).map(|tool| tool.declared.clone()).into_iter().collect();
        let reviews = Some(self.desk(&arrival.record.request_id));
        let request = Request {
            messages: earlier.chain(newest).collect(),
            tools,
            reviews,
            not_scanned,
            ..Request::default()
        };
        drop(state);
        (Gate::open(guard.firewall.clone(), &guard.mask_key, request), arrival)
    }

    pub fn desk(&self, request_id: &str) -> Arc<dyn Reviews> {
        let Server { guard, id } = &*self.server;
        guard.queue.desk(&guard.mask_key, [id.as_bytes(), &self.credential], request_id)
    }

    fn record(&self, gate: Gate, arrival: Arrival) -> Result<(), String> {
        let stored = Handle::current().block_on(self.server.guard.audit.write(arrival.close(gate)));
        stored.map_err(|error| format!("Gatewright cannot write its {error}"))
    }
}

impl State {
    fn remember(&mut self, message: Message) {
        self.history.push_back(message);
        let size = |history: &VecDeque<Message>| {
            history.iter().flat_map(|message| &message.parts).map(|part| part.text().len()).sum::<usize>()
        };
        while self.history.len() > MAX_HISTORY.0
            || self.history.len() > 1 && size(&self.history) > MAX_HISTORY.1
        {
            self.history.pop_front();
        }
    }
}
