//! `[teams]`, and whether the set-up serves every seat.

use super::regions;
use crate::ruleset::keys::schema::GameKeys;
use crate::ruleset::{Declarations, Diagnostic, Player, Sources, Team};

pub(super) fn teams(sources: &Sources, players: &[Player], keys: &GameKeys) -> Result<Vec<Team>, Diagnostic> {
    let mut teams: Vec<Team> = Vec::new();
    for (name, members) in keys.teams.iter().filter(|(_, members)| !members.is_empty()) {
        let mut team = Team { name: name.into(), seats: Vec::new() };
        for member in members {
            let seat = regions::seat(sources, players, member.get_ref(), member.span())?;
            if let Some(other) = teams.iter().chain([&team]).find(|team| team.seats.contains(&seat)) {
                let message = format!("{} is already in the team `{}`", member.get_ref(), other.name);
                return Err(sources.error(member.span(), message).help("a player can be in one team, once"));
            }
            team.seats.push(seat);
        }
        teams.push(team);
    }
    Ok(teams)
}

/// Where the number of players is chosen, one who would start with nothing while others have something is a mistake.
pub(super) fn check_seats_are_served(rules: &Declarations, keys: &GameKeys) -> Result<(), Diagnostic> {
    let Some(seats) = &keys.seats else { return Ok(()) };
    let has_pieces = |seat| {
        rules
            .kinds
            .iter()
            .flat_map(|kind| &kind.start)
            .any(|(owner, cells)| *owner == Some(seat) && cells.cells().next().is_some())
    };
    let Some(unserved) = rules.moving_seats().find(|&seat| !has_pieces(seat)).filter(|_| rules.seats().any(has_pieces))
    else {
        return Ok(());
    };
    let message = format!(
        "the set-up cannot serve {} seats: {} would start with no piece",
        seats.get_ref(),
        rules.player(unserved).name
    );
    Err(rules.sources.error(seats.span(), message).help("give them a `start`, or allow fewer players"))
}
