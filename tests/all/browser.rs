//! Real headless Chromium, driven over its DevTools protocol with real pointer and touch events.

use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::support::*;
use crate::wire::stream_to;
use crate::xvfb::Killed;

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Laptop,
    Phone,
}

/// A browser of its own, with one page.
pub struct Browser {
    socket: WebSocket<TcpStream>,
    session: Value,
    calls: u64,
    device: Device,
    /// Exceptions that the page has not caught, and dialogs that it has opened.
    pub mishaps: Vec<Value>,
    _process: Killed,
    _profile: Home,
}

impl Browser {
    pub fn new(device: Device) -> Self {
        let (profile, mut command) =
            (Home::new(), Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into())));
        command.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
        ]);
        command.args([
            "--disable-component-update",
            "--disable-sync",
            "--disable-dev-shm-usage",
            "--remote-debugging-port=0",
        ]);
        // It will not start as root with its sandbox.
        let is_root = std::os::unix::fs::MetadataExt::uid(&profile.path("").metadata().unwrap()) == 0;
        command.args(is_root.then_some("--no-sandbox")).arg(format!("--user-data-dir={}", profile.path("").display()));
        let process = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("these tests need Chromium; see the README");
        let (process, address) =
            (Killed(process), || std::fs::read_to_string(profile.path("DevToolsActivePort")).unwrap_or_default());
        eventually(|| address().lines().count() == 2);
        let url = format!("ws://127.0.0.1:{}", address().replace('\n', ""));
        let (socket, _) = tungstenite::client(&url, stream_to(&url)).unwrap();
        let mut browser = Self {
            socket,
            session: Value::Null,
            calls: 0,
            device,
            mishaps: Vec::new(),
            _process: process,
            _profile: profile,
        };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        let (is_phone, [width, height]) =
            (device == Device::Phone, if device == Device::Phone { [390, 740] } else { [1280, 800] });
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone });
        browser.call("Emulation.setDeviceMetricsOverride", metrics);
        browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": is_phone }));
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        browser
    }

    pub fn at(device: Device, url: &str) -> Self {
        let mut browser = Self::new(device);
        browser.go(url);
        browser
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": parameters });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let mut message: Value =
                serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap_or_default();
            if message["id"] == self.calls {
                return message["result"].take();
            } else if message["method"] == "Runtime.exceptionThrown"
                || message["method"] == "Page.javascriptDialogOpening"
            {
                self.mishaps.push(message);
            }
        }
    }

    /// The value of an expression, or null if it fails.
    pub fn eval(&mut self, expression: &str) -> Value {
        let parameters = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        self.call("Runtime.evaluate", parameters)["result"]["value"].take()
    }

    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        println!("waiting for {condition}");
        eventually(|| self.eval(&format!("Boolean({condition})")) == true);
    }

    /// Opens a link, or opens it again.
    pub fn go(&mut self, url: &str) {
        self.eval("delete document.body.dataset.number");
        self.call("Page.navigate", json!({ "url": url }));
        self.until("document.body.dataset.number");
        self.eval("import(document.querySelector('script').src).then((page) => { window.state = page.state; })");
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) {
        self.until(&format!("document.body.innerText.includes({})", json!(text)));
    }

    pub fn number(&mut self) -> u64 {
        self.eval("state.position.number").as_u64().unwrap()
    }

    pub fn reaches(&mut self, number: u64) {
        self.until(&format!("state.position.number >= {number}"));
    }

    pub fn side(&mut self, key: &str) -> Value {
        self.eval(&format!("state.position.side.{key}"))
    }

    /// Its name, and where it is picked up and put down.
    pub fn moves(&mut self) -> Vec<Value> {
        serde_json::from_value(self.eval("state.position.board.moves")).unwrap()
    }

    /// From the picture's units.
    fn on_screen(&mut self, point: &Value) -> Value {
        let board = "document.querySelector('#board svg')";
        self.eval(&format!("scrollTo(0, 0), new DOMPoint(...{point}).matrixTransform({board}.getScreenCTM()).toJSON()"))
    }

    /// Goes down at the first point and up at the last.
    fn stroke(&mut self, points: &[Value]) {
        let last = points.last().unwrap();
        let steps = points.iter().enumerate().map(|(index, point)| (usize::from(index > 0), point));
        for (step, point) in steps.chain([(2, last)]) {
            let (x, y) = (&point["x"], &point["y"]);
            if self.device == Device::Phone {
                let fingers = if step == 2 { json!([]) } else { json!([{ "x": x, "y": y }]) };
                let kind = ["touchStart", "touchMove", "touchEnd"][step];
                self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
            } else {
                let kind = ["mousePressed", "mouseMoved", "mouseReleased"][step];
                self.call(
                    "Input.dispatchMouseEvent",
                    json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
                );
            }
        }
    }

    /// Clicks or taps a point of the picture.
    pub fn press(&mut self, point: &Value) {
        let point = self.on_screen(point);
        self.stroke(&[point]);
    }

    pub fn drag(&mut self, from: &Value, to: &Value) {
        let points = [from, to, to].map(|point| self.on_screen(point));
        self.stroke(&points);
    }

    /// Clicks or taps an element.
    pub fn click(&mut self, selector: &str) {
        let element = format!("document.querySelector({})", json!(selector));
        self.until(&format!("{element}.checkVisibility() && !{element}.disabled"));
        let middle = "({ x: box.x + box.width / 2, y: box.y + box.height / 2 })";
        let point =
            self.eval(&format!("{element}.scrollIntoView(), ((box) => {middle})({element}.getBoundingClientRect())"));
        self.stroke(&[point]);
    }

    pub fn types(&mut self, selector: &str, text: &str) {
        self.eval(&format!("document.querySelector({}).focus()", json!(selector)));
        self.call("Input.insertText", json!({ "text": text }));
        self.eval("document.activeElement.blur()");
    }

    /// Makes one of [`Browser::moves`] by pointing, and confirms it if the page asks for that.
    pub fn make(&mut self, mv: &Value) {
        let (number, points) = (self.number(), [&mv["from"], &mv["to"]].into_iter().filter(|point| !point.is_null()));
        points.clone().for_each(|point| self.press(point));
        let asks = "state.position.board.advice.includes('again')";
        self.until(&format!("state.position.number > {number} || {asks}"));
        if self.number() == number {
            self.press(points.clone().next_back().unwrap());
        }
        self.reaches(number + 1);
    }
}

impl Drop for Browser {
    /// Its other processes end with it only if it is asked.
    fn drop(&mut self) {
        let request = json!({ "id": 0, "method": "Browser.close" });
        let _ = self.socket.send(Message::text(request.to_string()));
        while self.socket.read().is_ok() {}
    }
}
