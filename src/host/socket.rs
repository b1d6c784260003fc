//! One page's connection: passing its requests on within their limits, and sending what is posted for it.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use tokio::time::{Instant, interval_at, timeout};

use super::limits;
use super::mailbox::Mailbox;
use super::protocol::{Letter, Reason, Request, Topic};
use crate::ruleset::Seat;

/// The host has ended the connection on purpose, so the page should not come back by itself.
const DISMISSED: u16 = 4000;

/// What the game's thread hears of a page.
pub struct Arrival {
    pub mailbox: Arc<Mailbox>,
    pub content: Content,
}

pub enum Content {
    /// With the token of this seat, or the spectators'.
    Joined(Option<Seat>),
    /// Only that thread knows the page's language, so it words the refusals too.
    Request(Result<Request, Reason>),
    /// It only wakes the thread. The mailbox says that the page has gone.
    Left,
}

/// A bucket of messages that fills at a steady rate.
struct Allowance {
    left: f32,
    since: Instant,
}

impl Allowance {
    /// What is left after one more. It goes below zero for a page that does not stop.
    fn spend(&mut self) -> f32 {
        let earned =
            std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f32() * limits::MESSAGES_A_SECOND;
        self.left = (self.left + earned).min(limits::BURST) - 1.0;
        self.left
    }
}

struct Connection {
    socket: WebSocket,
    mailbox: Arc<Mailbox>,
    inbox: SyncSender<Arrival>,
    allowance: Allowance,
}

impl Connection {
    fn pass_on(&self, content: Content) -> Result<(), Reason> {
        self.inbox.try_send(Arrival { mailbox: Arc::clone(&self.mailbox), content }).map_err(|_| Reason::Busy)
    }

    /// The error is a reason to hang up.
    fn hear(&mut self, message: Message) -> Result<(), Reason> {
        let left = self.allowance.spend();
        let request = match message {
            _ if left < -limits::BURST => return Err(Reason::TooFast),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(()),
            _ if left < 0.0 => Err(Reason::TooFast),
            Message::Text(text) if text.len() > limits::MESSAGE_BYTES => Err(Reason::TooLong),
            Message::Text(text) => serde_json::from_str(&text).map_err(|_| Reason::Malformed),
            Message::Binary(_) => Err(Reason::Malformed),
        };
        self.pass_on(Content::Request(request))
    }

    async fn send(&mut self, message: Message) -> Option<()> {
        timeout(limits::SEND_TIME, self.socket.send(message)).await.ok()?.ok()
    }

    /// Returns how to say goodbye, if the page can still hear that.
    async fn talk(&mut self) -> Option<CloseFrame> {
        let hang_up = |reason: Reason| {
            let name = serde_json::json!(reason).as_str().unwrap_or_default().into();
            Some(CloseFrame { code: axum::extract::ws::close_code::POLICY, reason: name })
        };
        let (mut last_heard, mailbox) = (Instant::now(), Arc::clone(&self.mailbox));
        let mut heartbeat = interval_at(Instant::now() + limits::HEARTBEAT, limits::HEARTBEAT);
        loop {
            tokio::select! {
                received = self.socket.recv() => {
                    last_heard = Instant::now();
                    // A socket that still works after an error has been sent more than it reads.
                    if let Err(reason) = received?.map_err(|_| Reason::TooLong).and_then(|message| self.hear(message)) {
                        return hang_up(reason);
                    }
                }
                () = mailbox.ring() => {
                    let is_closed = mailbox.is_closed();
                    while let Some(letter) = mailbox.take() {
                        self.send(letter.message).await?;
                    }
                    if is_closed {
                        return Some(CloseFrame { code: DISMISSED, reason: "".into() });
                    }
                }
                _ = heartbeat.tick() => {
                    (last_heard.elapsed() < limits::SILENCE).then_some(())?;
                    // A browser answers a ping by itself, and does not tell its page.
                    self.send(Message::Ping(Vec::new().into())).await?;
                    mailbox.post(Letter::new(Topic::Beat, &()));
                }
            }
        }
    }
}

pub async fn attend(socket: WebSocket, seat: Option<Seat>, inbox: SyncSender<Arrival>) {
    let allowance = Allowance { left: limits::BURST, since: Instant::now() };
    let mut connection = Connection { socket, mailbox: Arc::default(), inbox, allowance };
    if connection.pass_on(Content::Joined(seat)).is_err() {
        return;
    }
    let goodbye = connection.talk().await;
    connection.mailbox.close();
    // If the game's thread is too busy to hear, it is awake already.
    let _ = connection.pass_on(Content::Left);
    if goodbye.is_some() {
        connection.send(Message::Close(goodbye)).await;
    }
}
