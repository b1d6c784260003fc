//! One game between agents.

use crate::game::{Contest, Game, PlayError, Runner};
use crate::search::{Blueprint, Stop};
use crate::state::{Chance, Move};

/// The most random moves that open a game, unless more are asked for. More can already lose a game.
const MAX_OPENING: u64 = 2;

/// Why a game could not go on.
pub(super) struct Halt {
    pub error: PlayError,
    /// The move that failed, or `None` if the seat to move failed to choose one.
    pub mv: Option<Move>,
}

/// How many random moves vary the games without deciding them: a sixteenth of a random game, and
/// none where chance or secrets already do the varying.
pub fn usual_opening(game: &Game) -> u64 {
    const SAMPLES: u64 = 16;
    if game.traits().varies_by_itself() || game.traits().movers == 1 {
        return 0;
    }
    let (mut runner, mut chance) = (Runner::new(game), Chance::new(0));
    let mut length = || {
        let mut state = runner.start(0).ok()?;
        // A fault in the script is reported by the game that meets it.
        while state.ply() < 32 * MAX_OPENING && matches!(runner.play_random(&mut state, &mut chance), Ok(Some(_))) {}
        Some(state.ply())
    };
    (((0..SAMPLES).filter_map(|_| length()).sum::<u64>() / SAMPLES + 4) / 16).min(MAX_OPENING)
}

/// Who plays a game, and how it is opened.
pub(super) struct Lineup<'a> {
    /// One for each seat that moves.
    pub agents: Vec<&'a Blueprint>,
    /// How many moves are drawn at random first.
    pub opening: u64,
    /// The agents draw from this as they would in the window.
    pub seed: u64,
}

impl Lineup<'_> {
    /// Plays until the game is over or `stop` is raised. `see` gets each move just before it is played.
    pub fn play(&self, contest: &mut Contest, stop: &Stop, see: impl FnMut(&Contest, Move)) -> Result<(), Halt> {
        self.play_steered(contest, stop, |_| None, see)
    }

    /// The same, but `steer` is asked before every move, and may give one in the agent's place.
    pub fn play_steered(
        &self,
        contest: &mut Contest,
        stop: &Stop,
        mut steer: impl FnMut(&Contest) -> Option<Move>,
        mut see: impl FnMut(&Contest, Move),
    ) -> Result<(), Halt> {
        let seats = contest.game().rules().moving_seats().zip(&self.agents);
        let mut players: Vec<_> =
            seats.map(|(seat, it)| (seat, it.build(Chance::derive(self.seed, seat.number() as u64)))).collect();
        // The swap rule is fair only if the players choose the first move, and whether to swap.
        let chosen = if contest.game().rules().evening.swap.is_some() { 2 } else { 0 };
        let first_drawn = contest.state().ply().max(chosen);
        let drawn = first_drawn..first_drawn.saturating_add(self.opening);
        let mut chance = Chance::new(Chance::derive(contest.seed(), 0));
        while let Some((seat, agent)) = players.iter_mut().find(|it| Some(it.0) == contest.turn() && !stop.is_raised())
        {
            let legal = contest.legal_moves();
            let mv = if let Some(mv) = steer(contest) {
                mv
            } else if drawn.contains(&contest.state().ply()) {
                legal[chance.below(legal.len() as u64) as usize]
            } else {
                agent
                    .choose(&contest.view(Some(*seat)), stop)
                    .map_err(|fault| Halt { error: fault.into(), mv: None })?
                    .best
            };
            see(contest, mv);
            contest.play(mv).map_err(|error| Halt { error, mv: Some(mv) })?;
        }
        Ok(())
    }
}
