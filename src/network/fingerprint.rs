//! What tells one game's rules from another's. Names, art, texts, comments, spacing and the code that only shows
//! the game do not count.

use serde::{Deserialize, Serialize};

use crate::board::{Cell, CellSet};
use crate::ruleset::{Evening, Ruleset};
use crate::state::checksum;

/// The most statements that are kept for comparing.
const MAX_SKETCH: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Of the rules and the options together.
    pub whole: u64,
    pub options: u64,
    /// A hash of each statement, sorted.
    sketch: Vec<u32>,
}

impl Fingerprint {
    pub fn of(rules: &Ruleset) -> Self {
        let options: Vec<String> = rules.options.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
        let statements = [options.clone(), declared(rules), scripted(rules)].concat();
        let mut sketch: Vec<u32> = statements.iter().map(|it| checksum(it.as_bytes()) as u32).collect();
        sketch.sort_unstable();
        sketch.dedup();
        sketch.truncate(MAX_SKETCH);
        Self {
            whole: checksum(statements.join(";").as_bytes()),
            options: checksum(options.join(";").as_bytes()),
            sketch,
        }
    }

    /// The share of their statements that two rulesets have in common.
    pub fn likeness(&self, other: &Self) -> f64 {
        let shared = self.sketch.iter().filter(|it| other.sketch.binary_search(it).is_ok()).count();
        shared as f64 / self.sketch.len().max(other.sketch.len()).max(1) as f64
    }
}

fn cells(set: &CellSet) -> u64 {
    checksum(&set.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>())
}

/// Stored networks are found by these words, so they must stay as they are.
fn declared(rules: &Ruleset) -> Vec<String> {
    let (board, geometry) = (&rules.board, rules.board.geometry());
    let mut lines = vec![
        format!("board {} {} {} {}", geometry.shape as u8, geometry.columns, geometry.wrap, cells(board.cells())),
        format!("limit {}", rules.ply_limit),
    ];
    lines.extend(rules.position.iter().map(|position| format!("position {position}")));
    lines.extend(rules.players.iter().map(|it| format!("player {} {} {}", it.name, it.passive, it.forward.name())));
    lines.extend(rules.layers.iter().map(|it| format!("layer {} {} {}", it.name, it.per_player, it.visible as u8)));
    for region in &rules.regions {
        lines.extend(region.cells.iter().map(|part| format!("region {} {}", region.name, cells(part))));
    }
    for kind in &rules.kinds {
        lines.push(format!("piece {} {} {}", kind.name, kind.neutral, kind.layer));
        lines.extend(kind.attributes.iter().map(|&(index, start)| format!("{} {start}", rules.attributes[index].name)));
        lines.extend(
            kind.start.iter().map(|(owner, set)| format!("start {} {}", owner.map_or(0, |it| it.number()), cells(set))),
        );
    }
    for it in &rules.variables {
        let start: Vec<String> = it.start.iter().map(|&word| (word as i64).to_string()).collect();
        lines.push(format!(
            "variable {} {} {} {} {}",
            it.name,
            start.join(" "),
            it.per_player,
            it.counter,
            it.visible as u8
        ));
    }
    let numbers = |cells: &[Cell]| checksum(&cells.iter().flat_map(|cell| cell.0.to_le_bytes()).collect::<Vec<u8>>());
    lines.extend(board.graph().iter().flat_map(|graph| &graph.lines).map(|line| format!("line {}", numbers(line))));
    for track in &rules.tracks {
        lines.extend(
            track.routes.iter().map(|it| format!("track {} {} {}", track.name, it.is_loop, numbers(&it.cells))),
        );
    }
    for reserve in &rules.reserves {
        lines.push(format!("reserve {} {} {}", reserve.name, reserve.per_player, reserve.capacity));
        lines.extend(reserve.start.iter().map(|&(kind, amount)| format!("{} {amount}", rules.kind(kind).name)));
    }
    lines.extend(rules.piles.iter().map(|piles| format!("piles {} {}", piles.is_ordered, piles.capacity)));
    lines.extend(rules.minimised.iter().map(|function| format!("minimise {function}")));
    let notable = rules.actions.iter().filter(|it| it.secret || it.always_legal);
    lines.extend(notable.map(|it| format!("action {} {} {}", it.name, it.secret, it.always_legal)));
    lines.extend(rules.evening.swap.map(|_| "swap".to_owned()));
    lines.extend(rules.evening.has_extra_move.then(|| "extra move".to_owned()));
    lines.extend(rules.evening.compensation.iter().map(|(name, amount)| format!("compensation {name} {amount}")));
    lines.extend(tabletop(rules));
    lines
}

fn tabletop(rules: &Ruleset) -> Vec<String> {
    let mut lines: Vec<String> = rules.stat_options.iter().map(|it| format!("stat {}={}", it.name, it.value)).collect();
    for zone in &rules.card_zones {
        let start: Vec<&str> = zone.start.iter().flatten().map(|&card| rules.card(card).code.as_str()).collect();
        let form = [
            zone.per_player.into(),
            zone.is_ordered.into(),
            zone.is_shuffled.into(),
            zone.visible as u8,
            zone.top as u8,
        ];
        lines.push(format!("cards {} {form:?} {} {}", zone.name, zone.capacity, start.join(" ")));
    }
    lines.extend(
        rules
            .teams
            .iter()
            .map(|team| format!("team {:?}", team.seats.iter().map(|seat| seat.number()).collect::<Vec<_>>())),
    );
    lines.extend(rules.fog.iter().zip(&rules.sight).map(|(fog, sight)| format!("fog {sight} {:?}", fog.layers)));
    lines.extend(rules.patterns.iter().map(|(name, pattern)| format!("pattern {name} {pattern}")));
    lines.extend(rules.actions.iter().filter(|it| it.simultaneous).map(|it| format!("simultaneous {}", it.name)));
    lines
}

/// The engine's own script is left out, since a later version may word it otherwise.
fn scripted(rules: &Ruleset) -> Vec<String> {
    let files = rules.scripts.iter().map(|&script| &rules.sources.files()[script]);
    let own_files = files.filter(|file| file.name != Evening::SCRIPT);
    let texts: Vec<String> = own_files.map(|file| file.without(&rules.display_code)).collect();
    let lines = texts.iter().flat_map(|text| text.lines());
    let code: String = lines.flat_map(|line| line.split("//").next().unwrap_or(line).split_whitespace()).collect();
    code.split_inclusive([';', '{', '}']).map(str::to_owned).collect()
}
