//! How much a ruleset may declare. It is counted before anything is built, so that a refusal is quick.

use super::limit::at_most;
use super::regions;
use crate::board::Board;
use crate::ruleset::keys::schema::{GameKeys, PerPlayer};
use crate::ruleset::{Diagnostic, Sources};

pub(crate) fn check_counts(sources: &Sources, keys: &GameKeys) -> Result<(), Diagnostic> {
    at_most(sources, keys.regions.keys().map(|it| it.span()), 256, "regions")?;
    at_most(sources, keys.layers.keys().map(|it| it.span()), 15, "layers besides the main one")?;
    at_most(sources, keys.pieces.keys().map(|it| it.span()), 128, "kinds of piece")?;
    at_most(sources, keys.variables.keys().map(|it| it.span()), 1024, "variables")?;
    at_most(sources, keys.tracks.keys().map(|it| it.span()), 64, "tracks")?;
    at_most(sources, keys.zones.keys().map(|it| it.span()), 32, "zones")?;
    at_most(sources, keys.teams.keys().map(|it| it.span()), crate::ruleset::MAX_SEATS, "teams")?;
    at_most(sources, keys.actions.keys().map(|it| it.span()), 64, "actions")?;
    at_most(sources, keys.agents.keys().map(|it| it.span()), 64, "agents")?;
    at_most(sources, keys.hud.keys().map(|it| it.span()), 64, "numbers in `[hud]`")?;
    at_most(sources, keys.look.colors.keys().map(|it| it.span()), crate::ruleset::MAX_SEATS, "players' colours")?;
    at_most(sources, keys.look.panels.iter().map(|_| keys.board.span()), 8, "panels")?;
    for panel in &keys.look.panels {
        at_most(sources, panel.layers.iter().map(|it| it.span()), 32, "layers in a panel")?;
        at_most(sources, panel.actions.iter().map(|it| it.span()), 64, "actions in a panel")?;
    }
    keys.pieces.values().try_for_each(|piece| {
        at_most(sources, piece.attributes.keys().map(|it| it.span()), 32, "attributes on a piece")?;
        at_most(sources, piece.joined_art.iter().map(|it| it.span()), 64, "pictures in `joined_art`")
    })
}

pub(crate) fn check_cells(sources: &Sources, board: &Board, keys: &GameKeys) -> Result<(), Diagnostic> {
    // Even an empty set takes memory, so it counts for a quarter of the board.
    let sets = (keys.players.get_ref().len() * board.geometry().area() / 4) as u64;
    let mut named = 0;
    for cells in keys.regions.values().chain(keys.pieces.values().filter_map(|it| it.start.as_ref())) {
        named += sets
            + match cells.get_ref() {
                PerPlayer::Shared(text) => regions::extent(board, text),
                PerPlayer::ByPlayer(table) => table.values().map(|it| regions::extent(board, it)).sum(),
            };
        if named > regions::MAX_CELLS_NAMED {
            let error = sources.error(cells.span(), regions::TOO_MANY_CELLS);
            return Err(error.help("use a smaller board or fewer regions, or place the pieces in `fn setup()`"));
        }
    }
    Ok(())
}
