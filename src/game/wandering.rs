//! Whether random play gets anywhere. In a race or a chase it may wander for ever, and then says nothing of a position.

use super::{Game, Runner};
use crate::ruleset::Diagnostic;
use crate::state::Chance;

const TRIES: u64 = 3;
const LONGEST: u64 = 1000;

impl Game {
    /// Whether some random games are all still going after a long time. A game in real time is not tried.
    pub fn wanders(&self) -> bool {
        let all_go_on = || (0..TRIES).all(|seed| self.goes_on_at_random(seed) == Ok(true));
        *self.wanders.get_or_init(|| self.rules().look.real_time.is_none() && all_go_on())
    }

    fn goes_on_at_random(&self, seed: u64) -> Result<bool, Diagnostic> {
        let (mut runner, mut chance) = (Runner::new(self), Chance::new(seed));
        let mut state = runner.start(seed)?;
        for _ in 0..LONGEST {
            if runner.play_random(&mut state, &mut chance)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
