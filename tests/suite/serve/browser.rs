//! A real server, and as much of a browser as a test or a benchmark needs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

/// It is killed when it is dropped, with no chance to write anything.
pub struct Server {
    child: Child,
    pub designer: Link,
}

impl Server {
    /// `command` is a `kharnage serve`.
    pub fn start(command: &mut Command) -> Server {
        let mut child = command.arg("--no-open").stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("http://127.0.0.1:").expect("its address");
        let (port, key) = address.trim_end_matches('/').split_once('/').unwrap();
        Server { child, designer: Link { port: port.parse().unwrap(), key: key.to_owned() } }
    }

    /// What the designer is told of the newest playtest.
    pub fn summary(&self) -> Value {
        self.designer.get("state?view=playtests").json()["state"]["playtests"][0].take()
    }

    /// Starts a playtest, and gives the link of each seat.
    pub fn playtest(&self, order: Value) -> Vec<Link> {
        let reply = self.designer.post("playtests", order).json();
        assert_eq!(reply["isFault"], false, "{reply}");
        let link = |seat: &Value| {
            let key = seat["link"].as_str().unwrap().trim_end_matches('/').rsplit('/').next();
            Link { port: self.designer.port, key: key.unwrap().to_owned() }
        };
        self.summary()["seats"].as_array().unwrap().iter().map(link).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub port: u16,
    pub key: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// All that was sent: the head, an empty line and the body.
    pub whole: String,
}

impl Reply {
    pub fn body(&self) -> &str {
        self.whole.split_once("\r\n\r\n").map_or("", |(_, body)| body)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.body()).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl Link {
    /// `target` is a method and a whole path. A header takes the place of the usual one.
    pub fn send(&self, target: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let (host, length) = (format!("127.0.0.1:{}", self.port), body.len().to_string());
        let usual = [
            ("Host", &*host),
            ("Connection", "close"),
            ("Content-Type", "application/json"),
            ("Content-Length", &length),
        ];
        let kept = usual.iter().filter(|(name, _)| headers.iter().all(|(own, _)| own != name));
        let head: String =
            kept.chain(headers).map(|(name, it)| format!("{name}: {it}\r\n")).collect();
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        // The server may refuse a request, and hang up, before it has read all of it.
        let _ = stream.write_all(format!("{target} HTTP/1.1\r\n{head}\r\n{body}").as_bytes());
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let whole = String::from_utf8_lossy(&bytes).into_owned();
        Reply { status: whole.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0), whole }
    }

    /// Like a page, it tries again if it is asking too fast.
    fn patiently(&self, method: &str, path: &str, body: &str) -> Reply {
        loop {
            match self.send(&format!("{method} /{}/{path}", self.key), &[], body) {
                Reply { status: 429, .. } => std::thread::sleep(Duration::from_millis(20)),
                reply => return reply,
            }
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.patiently("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.patiently("POST", path, &body.to_string())
    }

    /// Waits for a state that `is_wanted`. Each reply on the way goes to `record`.
    pub fn state_where(
        &self,
        is_wanted: impl Fn(&Value) -> bool,
        mut record: impl FnMut(&Reply),
    ) -> Value {
        let (mut seen, mut silences) = (String::new(), 0);
        loop {
            let reply = self.get(&format!("state?wait=true&seen={seen}"));
            record(&reply);
            if reply.status == 204 {
                silences += 1;
                assert!(silences < 4, "the state that is waited for does not come");
                continue;
            }
            let mut reply = reply.json();
            if is_wanted(&reply["state"]) {
                return reply["state"].take();
            }
            seen = reply["tag"].as_str().unwrap().to_owned();
        }
    }

    /// The next state in which this seat is asked, or the game has ended or is paused.
    pub fn turn(&self) -> Value {
        self.state_where(is_turn, |_| {})
    }

    /// Gives the answer of that index to the question in `state`, and returns the status.
    pub fn answer(&self, state: &Value, offer: usize) -> u16 {
        self.post("answer", json!({ "ticket": state["ticket"], "offer": offer })).status
    }
}

pub fn is_turn(state: &Value) -> bool {
    state["ticket"].is_string() || state["frame"]["isOver"] == true || state["isPaused"] == true
}
