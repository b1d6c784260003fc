//! `--players`: who plays each seat.

use super::common::{GameFlags, Loaded, one_for_each_seat};
use crate::game::Game;
use crate::search::{Blueprint, OUTSIDE};
use crate::session::{Player, Terms};
use crate::store::GUEST;

/// Reads `human,remote,hard:time=1s,depth=9`, where a part with `=` and no `:` belongs to the agent before it.
pub fn parse(game: &Game, list: &str) -> anyhow::Result<Vec<Player>> {
    let mut names: Vec<String> = Vec::new();
    for part in list.split(',') {
        match names.last_mut() {
            Some(last) if (part.contains('=') && !part.contains(':')) || lacks_command(last) => {
                *last += &format!(",{part}")
            }
            _ => names.push(part.to_owned()),
        }
    }
    one_for_each_seat(game, names.len(), "player")?;
    let player = |name: &String| match name.trim() {
        guest if guest.eq_ignore_ascii_case(GUEST) => Ok(Player::guest()),
        outside if outside.starts_with(OUTSIDE) => {
            Blueprint::trusted(game, name).and_then(|agent| agent.try_out().map(|()| Player::of(Some(agent))))
        }
        _ => Blueprint::player(game, name).map(Player::of),
    };
    Ok(names.iter().map(player).collect::<Result<_, _>>()?)
}

/// Whether `ugi:` has had only settings after it so far.
fn lacks_command(agent: &str) -> bool {
    let last = agent.trim_start().strip_prefix(OUTSIDE).and_then(|it| it.rsplit(',').next());
    last.is_some_and(|it| it.contains('=') && !it.contains(' '))
}

/// A bad position or move is refused here, before any window or port is opened. Agents think on so many `threads`.
pub fn seat(
    loaded: Loaded,
    flags: &GameFlags,
    mut players: Vec<Player>,
    threads: Option<usize>,
) -> anyhow::Result<Terms> {
    loaded.start.begin(&loaded.game, loaded.seed)?;
    for (player, threads) in players.iter_mut().zip(threads.into_iter().cycle()) {
        player.agent = player.agent.take().map(|agent| agent.with_threads(threads));
    }
    let terms = Terms::new(loaded.game, flags.settings.clone(), loaded.start, loaded.seed, players);
    Ok(if flags.seed.is_none() { terms.unguessable() } else { terms })
}
