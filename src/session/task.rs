//! Work that is done off the front's thread.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::script::DEEP_STACK;

/// A result that is on its way. Dropping it lets the work run out unheard.
pub struct Task<T> {
    receiver: Receiver<T>,
    result: Option<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> std::io::Result<Self> {
        let (sender, receiver) = channel();
        std::thread::Builder::new().stack_size(DEEP_STACK).spawn(move || drop(sender.send(work())))?;
        Ok(Self { receiver, result: None })
    }

    /// The result, if it is there within this time.
    pub fn wait(&mut self, patience: Duration) -> Option<&T> {
        if self.result.is_none() {
            self.result = self.receiver.recv_timeout(patience).ok();
        }
        self.result.as_ref()
    }

    pub fn peek(&mut self) -> Option<&T> {
        self.wait(Duration::ZERO)
    }

    pub fn take(&mut self) -> Option<T> {
        self.peek();
        self.result.take()
    }
}
