//! Making atlases on a thread of their own, so that no picture can hold up a frame.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::scene::media::Helper;
use crate::scene::{Atlas, Plan};

/// After this long on one atlas, the rest of its pieces are tokens.
const PATIENCE: Duration = Duration::from_secs(30);

struct Order {
    plan: Plan,
    delivery: Sender<Atlas>,
    /// Gone once nobody waits for the atlas.
    wanted: Weak<()>,
}

/// An atlas that is on its way. Dropping it withdraws the order.
pub struct Coming {
    delivery: Receiver<Atlas>,
    _wanted: Arc<()>,
}

impl Coming {
    pub fn wait(&self, time: Duration) -> Option<Atlas> {
        self.delivery.recv_timeout(time).ok()
    }
}

pub struct Studio {
    orders: Sender<Order>,
}

impl Studio {
    pub fn new(program: PathBuf) -> Self {
        let (orders, queue) = channel::<Order>();
        // If there is no thread, no order is taken, and pieces stay tokens.
        let _ = std::thread::Builder::new().spawn(move || {
            let mut helper = Helper::new(program);
            for order in queue.iter().filter(|order| order.wanted.strong_count() > 0) {
                let began = Instant::now();
                let atlas = order.plan.draw(|picture, drawing| {
                    let goes_on = order.wanted.strong_count() > 0 && began.elapsed() < PATIENCE;
                    goes_on.then(|| helper.draw(picture, drawing).ok())?.map(|made| made.bytes)
                });
                let _ = order.delivery.send(atlas);
            }
        });
        Self { orders }
    }

    pub fn order(&self, plan: Plan) -> Option<Coming> {
        let ((sender, delivery), wanted) = (channel(), Arc::new(()));
        self.orders.send(Order { plan, delivery: sender, wanted: Arc::downgrade(&wanted) }).ok()?;
        Some(Coming { delivery, _wanted: wanted })
    }
}
