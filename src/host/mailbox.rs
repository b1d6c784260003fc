//! Between the game's thread and one connection. It holds the latest letter of each topic, so the game never waits
//! for a slow page, and such a page costs no more memory than a quick one.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::protocol::{Letter, Topic};

#[derive(Default)]
struct Contents {
    letters: BTreeMap<Topic, Letter>,
    is_closed: bool,
}

#[derive(Default)]
pub struct Mailbox {
    contents: Mutex<Contents>,
    bell: Notify,
}

impl Mailbox {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn post(&self, letter: Letter) {
        self.contents().letters.insert(letter.topic, letter);
        self.bell.notify_one();
    }

    /// Either side can. What has been posted is still sent.
    pub fn close(&self) {
        self.contents().is_closed = true;
        self.bell.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.contents().is_closed
    }

    /// Returns once there may be something new.
    pub async fn ring(&self) {
        self.bell.notified().await;
    }

    pub fn take(&self) -> Option<Letter> {
        self.contents().letters.pop_first().map(|(_, letter)| letter)
    }
}
