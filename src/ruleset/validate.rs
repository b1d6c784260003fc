//! From a lineage of TOML files to a [`Ruleset`].

use super::spanned::Spanned;

use super::inherit::Lineage;
use super::schema::{ActionKeys, GameKeys, OptionTables};
use super::{
    ActionNotes, Diagnostic, Diagnostics, GameOption, Layer, Look, MAX_SEATS, Player, Positions, Region, Ruleset,
    Setting, Sources, document, geometry, look, options, pieces, regions, suggestion,
};
use crate::board::{Board, Direction};

const DEFAULT_PLY_LIMIT: u64 = 10_000;

/// A ruleset whose TOML may have faults, though none that keeps its scripts from being checked.
#[derive(Debug)]
pub struct Draft {
    pub(crate) rules: Ruleset,
    pub(crate) faults: Vec<Diagnostic>,
}

impl Draft {
    /// The ruleset, if it has no faults.
    pub fn finish(self) -> Result<Ruleset, Diagnostics> {
        Diagnostics::check(self.faults).map(|()| self.rules)
    }
}

pub(super) fn draft(id: String, lineage: Lineage, settings: &[Setting]) -> Result<Draft, Diagnostics> {
    let mut faults = Vec::new();
    let rules = ruleset(id, &lineage, settings, &mut faults).map_err(|fatal| faults.extend(fatal.0));
    faults.sort_by_key(|it| it.location.as_ref().map(|at| (at.file.clone(), at.line, at.column)));
    match rules {
        Ok(rules) => Ok(Draft { rules, faults }),
        Err(()) => Err(Diagnostics(faults)),
    }
}

/// Adds to `faults` those that leave every name standing. The others are the error.
fn ruleset(
    id: String,
    lineage: &Lineage,
    settings: &[Setting],
    faults: &mut Vec<Diagnostic>,
) -> Result<Ruleset, Diagnostics> {
    let sources = &lineage.sources;
    let (keys, options) = merged_keys(lineage, settings, faults)?;
    super::sizes::check_counts(sources, &keys)?;
    let board = geometry::board(sources, &keys.board)?;
    let players = players(sources, &board, &keys)?;
    super::sizes::check_cells(sources, &board, &keys)?;
    let mut rules = Ruleset {
        id,
        name: lineage.name(),
        about: keys.about.trim().to_owned(),
        credit: keys.credit.trim().to_owned(),
        regions: named_regions(sources, &board, &players, &keys, faults),
        ply_limit: ply_limit(sources, &keys).map_err(|fault| faults.push(fault)).unwrap_or(DEFAULT_PLY_LIMIT),
        players,
        board,
        layers: vec![Layer::default()],
        kinds: Vec::new(),
        attributes: Vec::new(),
        variables: Vec::new(),
        actions: keys.actions.iter().map(action_notes).collect(),
        position: keys.position.as_ref().map(Into::into),
        positions: Positions::default(),
        long_games: keys.long_games,
        default_agent: keys.default_agent.as_ref().map(Into::into),
        options,
        agents: Vec::new(),
        look: Look::default(),
        sources: sources.clone(),
        scripts: lineage.scripts.clone(),
        bundle: super::Bundle::default(),
        origins: lineage.generations.iter().map(|it| it.file.clone()).collect(),
    };
    let fatal = pieces::declare(&mut rules, &keys);
    for (name, spec) in &keys.agents {
        match spec.get_ref().parse() {
            Ok(parsed) => rules.agents.push((name.into(), parsed, spec.span().into())),
            Err(cause) => faults.push(sources.error(spec.span(), cause)),
        }
    }
    match Positions::read(&rules, &keys.positions) {
        Ok(positions) => rules.positions = positions,
        Err(fault) => faults.push(fault),
    }
    rules.look = look::read(&rules, lineage, &keys, faults);
    rules.bundle = lineage.bundle();
    Diagnostics::check(fatal).map(|()| rules)
}

/// Merges the files, settles the options, and reads the keys with `"$option"` filled in.
fn merged_keys(
    lineage: &Lineage,
    settings: &[Setting],
    faults: &mut Vec<Diagnostic>,
) -> Result<(GameKeys, Vec<GameOption>), Diagnostics> {
    let sources = &lineage.sources;
    let mut merged = document::parse(sources, lineage.generations[0].source)?;
    for generation in &lineage.generations[1..] {
        document::merge(merged.get_mut(), document::parse(sources, generation.source)?.into_inner());
    }
    let tables: OptionTables =
        document::deserialize_all(sources, merged.clone(), faults).ok_or(Diagnostics(Vec::new()))?;
    let options = options::resolve(sources, &tables, settings)?;
    let values: Vec<_> = options.iter().map(|it| (it.name.clone(), it.value.to_string())).collect();
    // From here the tree borrows from the values too, so it must not outlive them.
    let mut merged: document::Table<'_> = { merged };
    for (key, item) in merged.get_mut().iter_mut() {
        if !["options", "set"].contains(&key.get_ref().as_ref()) {
            document::substitute(sources, item, &values)?;
        }
    }
    Ok((document::deserialize_all(sources, merged, faults).ok_or(Diagnostics(Vec::new()))?, options))
}

fn action_notes((name, keys): (&Spanned<String>, &ActionKeys)) -> ActionNotes {
    ActionNotes {
        name: name.into(),
        secret: keys.secret,
        footprint: keys.footprint.as_ref().map(Into::into),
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
    let compass = board.geometry().directions();
    let ahead = if compass.contains(Direction::N) { Direction::N } else { Direction::NE };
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

fn direction(sources: &Sources, board: &Board, name: &Spanned<String>) -> Result<Direction, Diagnostic> {
    let compass = board.geometry().directions();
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
            let per_player = matches!(cells.get_ref(), super::schema::PerPlayer::ByPlayer(_));
            let cells = vec![board.no_cells(); if per_player { players.len() } else { 1 }];
            Region { name: name.into(), cells, per_player }
        });
        known.push(Region { name: name.into(), ..region });
    }
    known
}
