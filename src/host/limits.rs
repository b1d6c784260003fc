//! What a host puts up with. `docs/limits.md` states each of these.

use std::time::Duration;

pub const SPECTATORS: usize = 250;
/// One more takes the place of the oldest, so that a dead connection cannot lock its player out.
pub const PAGES_FOR_A_SEAT: usize = 4;
/// Connections that are fetching a file, or have yet to show a token. More wait their turn.
pub const PLAIN_CONNECTIONS: usize = 128;
pub const PLAIN_TIME: Duration = Duration::from_secs(10);
pub const HEADER_BYTES: usize = 16 << 10;

/// A longer message is refused. One longer than the second is not read, and ends the connection.
pub const MESSAGE_BYTES: usize = 4 << 10;
pub const READ_BYTES: usize = 64 << 10;
pub const MESSAGES_A_SECOND: f32 = 40.0;
pub const BURST: f32 = 80.0;
/// Those that the game's thread has yet to read, from all pages.
pub const WAITING_MESSAGES: usize = 4096;

/// A page that takes longer to accept a message, or is silent for longer, is dropped. It can connect again.
pub const SEND_TIME: Duration = Duration::from_secs(15);
pub const SILENCE: Duration = Duration::from_secs(45);
pub const HEARTBEAT: Duration = Duration::from_secs(15);

pub const NAME_LETTERS: usize = 40;
pub const NOTE_LETTERS: usize = 500;
/// In one game, for each seat and for all spectators together.
pub const NOTES: usize = 200;
