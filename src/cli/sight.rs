//! How much of a game with secrets a command may print.

use crate::game::Match;
use crate::ruleset::Seat;
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Whole,
    Seat(Seat),
    Spectator,
}

impl Sight {
    /// For the people who play these seats. While their game can still go on, it keeps its secrets.
    pub fn for_people(contest: &Match, people: &[Seat]) -> Self {
        match people {
            _ if contest.state().is_over() => Self::Whole,
            [] => Self::Whole,
            &[only] => Self::Seat(only),
            _ => Self::Spectator,
        }
    }

    pub fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat) = self { Some(seat) } else { None }
    }

    pub fn state(self, contest: &Match) -> State {
        if self == Self::Whole { contest.state().clone() } else { contest.view(self.seat()).seen().clone() }
    }

    /// In a game with secrets, another player's moves would tell what they know.
    pub fn may_list_moves(self, contest: &Match) -> bool {
        let may_see = self == Self::Whole || self.seat() == contest.turn() || !contest.game().rules().has_secrets();
        may_see && contest.turn().is_some()
    }
}
