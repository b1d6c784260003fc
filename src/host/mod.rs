//! Serving a session to people who play or watch by link.
//!
//! ```text
//! page  <-- WebSocket -->  server thread  -- requests -->  Host, on the front's thread  -->  Session
//!                                         <-- Mailbox ---
//! ```
//!
//! The host is the only authority, and the page has no rules in it. All that a visitor is sent is made from the
//! [`Snapshot`](crate::session::Snapshot) of their seat. Their clicks are resolved here, by the window's own code.

mod audience;
mod hand;
mod lessons;
pub mod limits;
mod links;
mod mailbox;
mod numbering;
mod picture;
mod protocol;
mod requests;
mod scoreboard;
mod server;
mod socket;
mod studio;
mod table;
mod visitor;

pub use links::{Link, PublicUrl, Reach, qr_code};
pub use table::{Host, HostError, Venue};
