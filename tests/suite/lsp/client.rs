//! An editor's end of the protocol, with no more than JSON. The benchmark uses it too.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    server: Child,
    messages: Receiver<Value>,
    requests: i64,
    /// The last that were published, by URI.
    pub diagnostics: BTreeMap<String, Value>,
    /// What the server has asked to show.
    pub shown: Vec<String>,
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        output.read_line(&mut header).ok().filter(|&read| read > 0)?;
    }
    let length = header.trim().strip_prefix("Content-Length: ").expect("a header").parse().unwrap();
    Some(serde_json::from_reader(output.take(length)).unwrap())
}

impl Client {
    pub fn spawn(mut command: Command) -> Client {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message))
        });
        Client { server, messages, requests: 0, diagnostics: BTreeMap::new(), shown: Vec::new() }
    }

    pub fn write(&mut self, bytes: &str) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    pub fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// The next message that is `wanted`.
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("the server fell silent");
            let params = &message["params"];
            if let Some(uri) = params["uri"].as_str() {
                self.diagnostics.insert(uri.to_owned(), params["diagnostics"].clone());
            } else if message["method"] == "window/showMessage" {
                self.shown.push(params["message"].as_str().unwrap().to_owned());
            }
            if wanted(&message) {
                return message;
            }
        }
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        let id = self.requests;
        self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
        self.until(|message| message["id"] == id && message["method"].is_null())
    }

    /// Ends the session as an editor does. Returns the exit code, and the log if that was piped.
    pub fn leave(mut self) -> (Option<i32>, String) {
        assert_eq!(self.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
        self.notify("exit", Value::Null);
        let log = self.server.stderr.take().map(|log| std::io::read_to_string(log).unwrap());
        (self.server.wait().unwrap().code(), log.unwrap_or_default())
    }
}

impl Drop for Client {
    /// The server ends with its input.
    fn drop(&mut self) {
        self.server.stdin.take();
        let _ = self.server.wait();
    }
}

pub fn uri_of(path: &std::path::Path) -> String {
    let escaped = path.to_str().unwrap().replace('\\', "/").into_bytes().into_iter().map(|byte| {
        let is_plain = byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
        if is_plain { char::from(byte).to_string() } else { format!("%{byte:02X}") }
    });
    format!("file:///{}", escaped.collect::<String>().trim_start_matches('/'))
}
