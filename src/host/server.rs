//! The web server, on a thread of its own. Without a token, every request gets the same answer.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::thread::JoinHandle;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::http::{HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use include_dir::{Dir, include_dir};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, oneshot};

use super::limits;
use super::socket::{Arrival, attend};
use crate::ruleset::Seat;
use crate::store::Invitation;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/host/page");

/// The page runs only its own files, and its address, which is a secret, goes nowhere.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

struct Door {
    invitation: Invitation,
    inbox: SyncSender<Arrival>,
}

impl Door {
    /// The seat that a token is for, which is `None` for spectators.
    fn admit(&self, text: &str) -> Option<Option<Seat>> {
        let seats =
            self.invitation.seats.iter().enumerate().map(|(index, token)| (Some(Seat::from_index(index)), token));
        seats.chain([(None, &self.invitation.spectators)]).find(|(_, token)| token.is(text)).map(|(seat, _)| seat)
    }
}

fn file(name: &str, folder: &str) -> Option<Response> {
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    let text = PAGE.get_file(name)?.contents_utf8()?.replace("{folder}", folder);
    Some((HEADERS, [(header::CONTENT_TYPE, kind)], text).into_response())
}

/// A path ends in a token, or in a token and a file's name. What comes before is a proxy's, which may have left it on.
async fn answer(
    State(door): State<Arc<Door>>,
    method: Method,
    uri: Uri,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let mut parts = uri.path().rsplit('/');
    let (last, before) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let found = match (door.admit(before), last, upgrade) {
        _ if method != Method::GET && method != Method::HEAD => None,
        (None, token, _) => door.admit(token).and_then(|_| file("index.html", &format!("{token}/"))),
        (Some(_), "", _) => file("index.html", ""),
        (Some(seat), "socket", Ok(upgrade)) => {
            let upgrade = upgrade.max_message_size(limits::READ_BYTES).max_frame_size(limits::READ_BYTES);
            let inbox = door.inbox.clone();
            Some(upgrade.read_buffer_size(limits::MESSAGE_BYTES).on_upgrade(move |socket| attend(socket, seat, inbox)))
        }
        (Some(_), name, _) => file(name, ""),
    };
    found.unwrap_or_else(|| {
        (StatusCode::NOT_FOUND, HEADERS, "There is nothing at this link. Ask for a new one.\n").into_response()
    })
}

/// `axum::serve` has no bound on connections, nor on how long one may take to say what it wants.
async fn accept(listener: TcpListener, door: Door) {
    let (router, room) = (
        Router::new().fallback(answer).with_state(Arc::new(door)),
        Arc::new(Semaphore::new(limits::PLAIN_CONNECTIONS)),
    );
    while let Ok(permit) = Arc::clone(&room).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of file handles for a moment.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        // Without this it is only slower.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        let connection =
            http1::Builder::new().max_buf_size(limits::HEADER_BYTES).serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            drop(tokio::time::timeout(limits::PLAIN_TIME, connection.with_upgrades()).await);
            drop(permit);
        });
    }
}

/// Dropping it closes the port and every connection.
pub struct Server {
    pub port: u16,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start(address: SocketAddr, invitation: Invitation, inbox: SyncSender<Arrival>) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let (port, runtime) =
            (listener.local_addr()?.port(), tokio::runtime::Builder::new_current_thread().enable_all().build()?);
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            runtime.spawn(accept(listener, Door { invitation, inbox }));
            drop(runtime.block_on(stopped));
        })?;
        Ok(Self { port, running: Some((stop, thread)) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}
