//! A real host in a process of its own, and a page's end of a connection to it. The benchmark uses these too.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// Only a host that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// Dropping it kills the host, which gets no chance to save.
pub struct Hosted {
    pub process: Child,
    /// The seats' links, and then the spectators'.
    pub urls: Vec<String>,
}

impl Hosted {
    pub fn start(mut command: Command) -> Self {
        let mut process = command.arg("--json").stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let printed: Value = serde_json::from_str(&line).expect("the host has not started");
        let links = printed["links"].as_array().unwrap();
        assert!(links.last().unwrap()["seat"].is_null());
        Self { process, urls: links.iter().map(|link| link["url"].as_str().unwrap().to_owned()).collect() }
    }

    pub fn spectators(&self) -> &str {
        self.urls.last().unwrap()
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn stream_to(url: &str) -> TcpStream {
    let stream = TcpStream::connect(url.split('/').nth(2).unwrap()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

pub struct Wire {
    pub socket: WebSocket<TcpStream>,
    /// The latest.
    pub position: Value,
    /// All that it has been sent, and how many bytes that took.
    pub heard: Vec<Value>,
    pub bytes: usize,
}

impl Wire {
    /// It says nothing, and so is sent nothing.
    pub fn silent(url: &str) -> Self {
        let (socket, _) =
            tungstenite::client(format!("{}/socket", url.replacen("http", "ws", 1)), stream_to(url)).unwrap();
        Self { socket, position: Value::Null, heard: Vec::new(), bytes: 0 }
    }

    pub fn open(url: &str) -> Self {
        let mut wire = Self::silent(url);
        wire.send(json!({ "type": "look", "language": "en", "shape": "wide", "flipped": false }));
        wire.next("position");
        wire
    }

    pub fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    /// `None` once the connection has ended.
    pub fn read(&mut self) -> Option<Value> {
        let mut text = String::new();
        while text.is_empty() {
            let message = self.socket.read().ok()?;
            self.bytes += message.len();
            match message {
                Message::Text(plain) => text += plain.as_str(),
                Message::Binary(packed) => drop(flate2::read::ZlibDecoder::new(&packed[..]).read_to_string(&mut text)),
                _ => {}
            }
        }
        let letter: Value = serde_json::from_str(&text).unwrap();
        if letter["type"] == "position" {
            self.position = letter["body"].clone();
        }
        self.heard.push(letter.clone());
        Some(letter)
    }

    /// The body of the next message of this type.
    #[track_caller]
    pub fn next(&mut self, topic: &str) -> Value {
        let began = Instant::now();
        let mut letters = std::iter::from_fn(|| self.read()).take_while(|_| began.elapsed() < PATIENCE);
        let letter = letters.find(|letter| letter["type"] == topic);
        letter.expect("it never came")["body"].take()
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.position) {
            self.next("position");
        }
    }

    pub fn number(&self) -> u64 {
        self.position["number"].as_u64().unwrap()
    }

    pub fn reaches(&mut self, number: u64) {
        self.until(|position| position["number"].as_u64() >= Some(number));
    }

    /// Returns the number of the position that it leads to.
    pub fn play(&mut self, name: &str) -> u64 {
        let number = self.number();
        self.send(json!({ "type": "move", "name": name, "number": number }));
        self.reaches(number + 1);
        number + 1
    }
}
