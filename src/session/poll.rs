//! What one person asks of the others, where some of them play by link.

use crate::ruleset::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proposal {
    /// To take back the proposer's last turn, and the replies to it.
    Undo,
    Draw,
    Rematch,
}

impl Proposal {
    pub const ALL: [Self; 3] = [Self::Undo, Self::Draw, Self::Rematch];
}

/// The next move ends it, so that nobody has to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poll {
    pub proposal: Proposal,
    pub by: Seat,
    /// Those who have yet to agree.
    pub waiting: Vec<Seat>,
    pub is_declined: bool,
}

impl Poll {
    pub fn awaits(&self, seat: Seat) -> bool {
        !self.is_declined && self.waiting.contains(&seat)
    }
}
