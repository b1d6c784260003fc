//! From the TOML's keys to [`Declarations`].

use super::{cards, geometry, patterns, pieces, regions, sides, sizes, tracks};
use crate::board::{Board, Direction, Directions};
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{ActionKeys, GameKeys};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{
    ActionNotes, Declarations, Diagnostic, Evening, GameOption, Layer, MAX_SEATS, NamedAgent, Player, Region, Sources,
    suggestion,
};

const DEFAULT_PLY_LIMIT: u64 = 10_000;

/// Adds to `faults` those that leave every name standing. Those that do not are returned with what could be read.
pub(crate) fn read(
    lineage: &Lineage,
    keys: &GameKeys,
    options: Vec<GameOption>,
    faults: &mut Vec<Diagnostic>,
) -> Result<(Declarations, Vec<Diagnostic>), Diagnostic> {
    let sources = &lineage.sources;
    sizes::check_counts(sources, keys)?;
    let board = geometry::board(lineage, &keys.board)?;
    let players = players(sources, &board, keys)?;
    sizes::check_cells(sources, &board, keys)?;
    let mut declared = Declarations {
        regions: named_regions(sources, &board, &players, keys, faults),
        ply_limit: ply_limit(sources, keys).map_err(|fault| faults.push(fault)).unwrap_or(DEFAULT_PLY_LIMIT),
        teams: sides::teams(sources, &players, keys)?,
        players,
        absent: keys.absent.clone(),
        has_seat_count: keys.seats.is_some(),
        eliminates: false,
        board,
        has_board: !keys.is_boardless,
        fog: None,
        sight: None,
        patterns: patterns::read(lineage, keys)?,
        cards: cards::kinds(sources, keys)?,
        has_copies: false,
        card_zones: Vec::new(),
        stats: Vec::new(),
        stat_options: Vec::new(),
        stat_settings: Vec::new(),
        layers: vec![Layer::default()],
        kinds: Vec::new(),
        attributes: Vec::new(),
        variables: Vec::new(),
        tracks: Vec::new(),
        reserves: Vec::new(),
        piles: None,
        minimised: keys.turns.minimise.as_ref().map(Into::into),
        evening: Evening::default(),
        actions: Vec::new(),
        position: keys.position.as_ref().map(Into::into),
        long_games: keys.long_games,
        default_agent: keys.default_agent.as_ref().map(Into::into),
        options,
        agents: Vec::new(),
        sources: sources.clone(),
    };
    let mut fatal = pieces::declare(&mut declared, keys);
    if fatal.is_empty() {
        faults.extend(sides::check_seats_are_served(&declared, keys).err());
    }
    for (name, track) in &keys.tracks {
        match tracks::read(&declared, name, track) {
            Ok(track) => declared.tracks.push(track),
            Err(fault) => fatal.push(fault),
        }
    }
    for (name, notes) in &keys.actions {
        let reserve =
            notes.from.as_ref().and_then(|from| reserve(&declared, from).map_err(|fault| faults.push(fault)).ok());
        let card = notes.card.as_ref().and_then(|card| {
            let known = declared.parse_card(card.get_ref());
            faults.extend(known.is_none().then(|| cards::unknown(&declared, card.get_ref(), card.span())));
            known
        });
        declared.actions.push(ActionNotes { reserve, card, ..action_notes(name, notes) });
    }
    faults.extend(super::evening::declare(&mut declared, &keys.turns).err());
    for (name, written) in &keys.agents {
        match written.get_ref().parse() {
            Ok(spec) => declared.agents.push(NamedAgent { name: name.into(), spec, span: written.span().into() }),
            Err(cause) => faults.push(sources.error(written.span(), cause)),
        }
    }
    Ok((declared, fatal))
}

fn reserve(rules: &Declarations, name: &Spanned<String>) -> Result<usize, Diagnostic> {
    let names = || rules.reserves.iter().map(|reserve| &reserve.name.text);
    names().position(|known| known == name.get_ref()).ok_or_else(|| {
        let error = rules.sources.error(name.span(), format!("there is no reserve called `{}`", name.get_ref()));
        error.help("declare it under [zones]").maybe_help(suggestion(name.get_ref(), names()))
    })
}

fn action_notes(name: &Spanned<String>, keys: &ActionKeys) -> ActionNotes {
    ActionNotes {
        reserve: None,
        card: None,
        simultaneous: keys.simultaneous,
        name: name.into(),
        secret: keys.secret,
        always_legal: keys.always_legal,
        footprint: keys.footprint.as_ref().map(Into::into),
        label: keys.label.as_ref().map(Into::into),
        parameters: keys.parameters.clone(),
        random_button: keys.random_button.clone(),
    }
}

fn ply_limit(sources: &Sources, keys: &GameKeys) -> Result<u64, Diagnostic> {
    keys.ply_limit.as_ref().map_or(Ok(DEFAULT_PLY_LIMIT), |limit| {
        let valid = u32::try_from(*limit.get_ref()).ok().filter(|&it| it > 0);
        let range = || sources.error(limit.span(), format!("`ply_limit` must be from 1 to {}", u32::MAX));
        valid.map(u64::from).ok_or_else(range)
    })
}

fn players(sources: &Sources, board: &Board, keys: &GameKeys) -> Result<Vec<Player>, Diagnostic> {
    let names = keys.players.get_ref();
    if !(1..=MAX_SEATS).contains(&names.len()) {
        let message = format!("a game has from 1 to {MAX_SEATS} players, not {}", names.len());
        return Err(sources.error(keys.players.span(), message));
    }
    let ahead = if compass(board).contains(Direction::N) { Direction::N } else { Direction::NE };
    let mut players: Vec<Player> = Vec::new();
    for name in names {
        if name.get_ref().trim().is_empty() || players.iter().any(|it| it.name.text == *name.get_ref()) {
            return Err(sources.error(name.span(), "each player needs a name of their own"));
        }
        players.push(Player {
            name: name.into(),
            passive: false,
            forward: if players.len() % 2 == 1 { ahead.opposite() } else { ahead },
        });
    }
    for name in &keys.passive {
        let seat = regions::seat(sources, &players, name.get_ref(), name.span())?;
        players[seat.index()].passive = true;
        if players.iter().all(|player| player.passive) {
            return Err(sources.error(name.span(), "at least one player must move"));
        }
    }
    for (name, forward) in &keys.board.get_ref().forward {
        let seat = regions::seat(sources, &players, name.get_ref(), name.span())?;
        players[seat.index()].forward = direction(sources, board, forward)?;
    }
    Ok(players)
}

/// The ways that a player can face. On a graph, that only turns their art.
fn compass(board: &Board) -> Directions {
    if board.graph().is_some() { Directions::ALL } else { board.geometry().directions() }
}

fn direction(sources: &Sources, board: &Board, name: &Spanned<String>) -> Result<Direction, Diagnostic> {
    let compass = compass(board);
    let found = compass.iter().find(|it| it.name().eq_ignore_ascii_case(name.get_ref()));
    found.ok_or_else(|| {
        let error = sources.error(name.span(), format!("this board has no direction `{}`", name.get_ref()));
        error.maybe_help(suggestion("a direction", compass.iter().map(Direction::name)))
    })
}

fn named_regions(
    sources: &Sources,
    board: &Board,
    players: &[Player],
    keys: &GameKeys,
    faults: &mut Vec<Diagnostic>,
) -> Vec<Region> {
    let mut known = Vec::new();
    for (name, cells) in &keys.regions {
        let region = regions::region(sources, board, players, &known, cells).unwrap_or_else(|fault| {
            faults.push(fault);
            let per_player = matches!(cells.get_ref(), crate::ruleset::keys::schema::PerPlayer::ByPlayer(_));
            let cells = vec![board.no_cells(); if per_player { players.len() } else { 1 }];
            Region { name: name.into(), cells, per_player }
        });
        known.push(Region { name: name.into(), ..region });
    }
    known
}
