//! Serving a client on standard input and output.

use std::{
    collections::HashMap,
    io::{self, Write},
    process::{ExitStatus, Stdio},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use gatewright_llm::mcp;
use reqwest::{Method, header::HeaderMap};
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader},
    process::Command,
    task::{JoinHandle, block_in_place},
    time::timeout,
};

use super::{
    MAX_MESSAGE, Remote, Server,
    remote::{Answers, SESSION_ID, is_stream},
    session::Session,
};

/// How long a server may go on after its client has left.
const GRACE: Duration = Duration::from_secs(5);

struct Lines<R>(BufReader<R>);

impl<R: AsyncRead + Unpin> Lines<R> {
    async fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            match (&mut self.0).take(MAX_MESSAGE as u64).read_until(b'\n', &mut line).await? {
                0 => return Ok(None),
                MAX_MESSAGE => {
                    return Err(io::Error::other(format!(
                        "a message is larger than the limit of {} MiB",
                        MAX_MESSAGE >> 20
                    )));
                }
                _ if line.trim_ascii().is_empty() => {}
                _ => return Ok(Some(line)),
            }
        }
    }
}

fn print(message: &Value) -> io::Result<()> {
    block_in_place(|| io::stdout().write_all(format!("{message}\n").as_bytes()))
}

/// The client's next message that may go to the server. Those that may not are answered here.
async fn next_request(session: &Session, client: &mut Lines<tokio::io::Stdin>) -> io::Result<Option<Value>> {
    while let Some(line) = client.next().await? {
        let routed = session.route(&line);
        routed.for_client.iter().try_for_each(print)?;
        if routed.for_server.is_some() {
            return Ok(routed.for_server);
        }
    }
    Ok(None)
}

/// Runs `command` as the server until it or the client ends. It gives no status if the server had to be stopped.
pub async fn serve_command(server: Arc<Server>, mut command: Command) -> io::Result<Option<ExitStatus>> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let session = Session::new(server, b"");
    let own = session.clone();
    let mut answers = tokio::spawn(async move {
        let mut lines = Lines(BufReader::new(output));
        while let Some(line) = lines.next().await? {
            own.admit(&line).iter().try_for_each(print)?;
        }
        io::Result::Ok(())
    });
    let requests = tokio::spawn(async move {
        let mut client = Lines(BufReader::new(tokio::io::stdin()));
        while let Some(request) = next_request(&session, &mut client).await? {
            input.write_all(format!("{request}\n").as_bytes()).await?;
        }
        io::Result::Ok(())
    });
    tokio::select! {
        ended = &mut answers => ended??,
        ended = requests => {
            ended??;
            let _ = timeout(GRACE, answers).await;
        }
    }
    timeout(GRACE, child.wait()).await.ok().transpose()
}

/// A client on standard input and output, with a server behind HTTP.
struct Bridge {
    session: Arc<Session>,
    remote: Remote,
    /// What the older lifecycle's handshake gave, to be sent with all that follows.
    headers: Mutex<HeaderMap>,
}

/// Passes the client's messages to `remote` until the client ends.
pub async fn serve_remote(server: Arc<Server>, remote: Remote) -> io::Result<()> {
    let bridge = Arc::new(Bridge { session: Session::new(server, b""), remote, headers: Mutex::default() });
    let mut client = Lines(BufReader::new(tokio::io::stdin()));
    let mut under_way: HashMap<String, JoinHandle<io::Result<()>>> = HashMap::new();
    while let Some(message) = next_request(&bridge.session, &mut client).await? {
        let method = message["method"].as_str().unwrap_or_default().to_owned();
        under_way.retain(|_, task| !task.is_finished());
        if method == "notifications/cancelled" {
            // In the stateless lifecycle, hanging up is what cancels.
            under_way.remove(&message["params"]["requestId"].to_string()).inspect(|task| task.abort());
        }
        let is_request = message.is_array() || !message["id"].is_null() && !method.is_empty();
        match is_request && method != "initialize" {
            true => drop(under_way.insert(
                message["id"].to_string(),
                tokio::spawn(bridge.clone().exchange(Method::POST, Some(message))),
            )),
            false => bridge.clone().exchange(Method::POST, Some(message)).await?,
        }
        if method == "notifications/initialized" {
            tokio::spawn(bridge.clone().exchange(Method::GET, None));
        }
    }
    let _ = timeout(GRACE, futures_util::future::join_all(under_way.into_values())).await;
    if bridge.headers().contains_key(SESSION_ID) {
        let _ = timeout(GRACE, bridge.exchange(Method::DELETE, None)).await;
    }
    Ok(())
}

impl Bridge {
    fn headers(&self) -> std::sync::MutexGuard<'_, HeaderMap> {
        self.headers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends `message` and prints what comes back. A request always gets an answer.
    async fn exchange(self: Arc<Self>, method: Method, message: Option<Value>) -> io::Result<()> {
        let request = message.as_ref().unwrap_or(&Value::Null);
        let mut awaited = Some(&request["id"]).filter(|id| !id.is_null() && request["method"].is_string());
        let headers = self.headers().clone();
        let response = match self.remote.send(&self.session, method, headers, message.as_ref()).await {
            Ok(response) => response,
            Err(error) => return awaited.map_or(Ok(()), |id| print(&mcp::error(id, &error))),
        };
        let (status, is_stream) = (response.status(), is_stream(response.headers()));
        if let Some(id) = response.headers().get(SESSION_ID).filter(|_| request["method"] == "initialize") {
            self.headers().insert(SESSION_ID, id.clone());
        }
        let mut answers = Answers::new(self.session.clone(), response, is_stream);
        while (status.is_success() || awaited.is_some())
            && let Some(mut answer) = answers.next().await
        {
            if let Some(version) =
                answer["result"]["protocolVersion"].as_str().and_then(|version| version.try_into().ok())
            {
                self.headers().insert("mcp-protocol-version", version);
            }
            match awaited {
                // A server that refuses a request may not have read its id.
                Some(id) if !status.is_success() && answer["error"]["code"].is_number() => {
                    answer["id"] = id.clone()
                }
                _ if !status.is_success() => break,
                _ => {}
            }
            awaited = awaited.filter(|id| answer["id"] != **id || answer["method"].is_string());
            print(&answer)?;
        }
        awaited.map_or(Ok(()), |id| {
            print(&mcp::error(id, &format!("the MCP server answered {status} without a result")))
        })
    }
}
