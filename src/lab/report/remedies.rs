//! The usual remedies for a first player's edge: the swap rule, an extra move, and points of compensation.
//!
//! Each is tried with a quick search. The two that come nearest to even are played again on fresh seeds, by that
//! agent and by a stronger one, and only those games are their result.

use std::path::Path;

use serde::Serialize;

use super::counts::{Counts, Stage};
use super::strength::Strength;
use super::study::{LEAST_GAMES, Study, TACTICIAN};
use crate::lab::Subject;
use crate::lab::results::Results;
use crate::lab::sides::Edge;
use crate::lab::stats::{Estimate, Sum};
use crate::ruleset::{Catalog, Diagnostic, OptionValue, Ruleset, Setting, VariantFile};
use crate::search::{Blueprint, rungs};

const AMOUNTS: [i64; 8] = [1, 2, 3, 4, 6, 9, 14, 25];
const MAX_TALLIES: usize = 3;
/// Options whose names have one of these words are taken to be compensation.
const COMPENSATING: [&str; 4] = ["komi", "compensation", "handicap", "head_start"];
const FINALISTS: usize = 2;
/// A remedy works if it leaves no lead wider than 58 wins to 42.
const EVEN_ENOUGH: f64 = 0.16;

/// One change to the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Change {
    /// `swap`, `extra_move` or `compensation`.
    pub kind: &'static str,
    /// As in `the swap rule`.
    pub name: String,
    /// The line for the variant's `[turns]`, if it needs one.
    pub turns: Option<String>,
    #[serde(skip)]
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    #[serde(flatten)]
    pub change: Change,
    pub games: u64,
    /// The first player's wins less the second's, as a share of the games.
    pub lead: Estimate,
    /// On fresh seeds, if it was among the best.
    pub strengths: Vec<Strength>,
    pub works: bool,
}

#[derive(Clone, Copy)]
enum Round {
    Trial,
    Proof,
    ProofBySkill,
}

impl Change {
    /// The text of a variant at `path` that makes this change to these rules, with their options as they are.
    pub fn variant(&self, catalog: &Catalog, rules: &Ruleset, path: &Path) -> Result<String, Diagnostic> {
        let defaults = Ruleset::from_bundle(&rules.bundle, &rules.id, &[]).map(|it| it.settings()).unwrap_or_default();
        let given = rules.settings().into_iter().filter(|setting| !defaults.contains(setting));
        let settings: Vec<Setting> = given.chain(self.settings.iter().cloned()).collect();
        Ok(VariantFile::new(catalog, rules, path)?.text(None, None, &settings) + self.toml().as_str())
    }

    /// What a variant needs beside its options.
    fn toml(&self) -> String {
        self.turns.iter().map(|line| format!("\n[turns]\n{line}\n")).collect()
    }

    fn stage_name(&self, round: Round) -> String {
        format!("{} of {}", ["trial", "proof", "proof by skill"][round as usize], self.name)
    }
}

impl Study {
    /// The first is no change at all, to show that the agents which try the others find the edge too.
    fn changes(&self) -> Vec<Change> {
        let rules = self.subject.game.rules();
        let second = &self.sides[1].name;
        let turns = |kind: &'static str, name: String, line: String| Change {
            kind,
            name,
            turns: Some(line),
            settings: Vec::new(),
        };
        let mut changes = vec![
            Change { name: "no remedy".to_owned(), ..Change::default() },
            turns("swap", "the swap rule".to_owned(), "swap = true".to_owned()),
            turns("extra_move", format!("an extra move for {second}"), "extra_move = true".to_owned()),
        ];
        for option in rules.options.iter().filter(|it| COMPENSATING.iter().any(|word| it.name.contains(word))) {
            for amount in AMOUNTS {
                let raised = match option.value {
                    OptionValue::Integer(value) => Some(OptionValue::Integer(value.saturating_add(amount))),
                    OptionValue::Decimal(value) => {
                        (value.get() + amount as f64).try_into().ok().map(OptionValue::Decimal)
                    }
                    _ => None,
                };
                let setting = raised
                    .and_then(|it| option.domain.admit(&it))
                    .map(|value| Setting { name: option.name.clone(), value });
                changes.extend(setting.map(|it| Change {
                    kind: "compensation",
                    name: it.to_string(),
                    turns: None,
                    settings: vec![it],
                }));
            }
        }
        // What the players are shown is likeliest to be the score.
        let mut tallies: Vec<&String> = rules.tallies().collect();
        tallies.sort_by_key(|&name| rules.look.meters.iter().all(|meter| meter.function.text != *name));
        for (tally, amount) in tallies.into_iter().take(MAX_TALLIES).flat_map(|it| AMOUNTS.map(|amount| (it, amount))) {
            let name = format!("{amount} more `{tally}` for {second}");
            changes.push(turns("compensation", name, format!("compensation = {{ \"{tally}\" = {amount} }}")));
        }
        changes
    }

    fn needs_remedy(&self, counts: &Counts) -> bool {
        let rules = self.subject.game.rules();
        let is_duel = rules.players.len() == 2 && self.sides.len() == 2 && self.subject.agents.len() == 2;
        let edge = self.skilled_play(counts).and_then(|strength| strength.edge());
        let is_wide = edge.is_some_and(|edge| edge.leader == 0 && edge.is_real() && edge.lead.value >= 0.2);
        let has_none = rules.evening.swap.is_none() && !rules.evening.has_extra_move;
        is_duel
            && is_wide
            && has_none
            && self.subject.start.is_set_up()
            && self.repertoire.opener == Some(self.sides[0].captain)
    }

    /// The game with a change, for agents that play well. There is none if the rules refuse it.
    fn changed(&self, change: &Change, round: Round, counts: &Counts) -> Option<Subject> {
        let mut subject = self.subject.varied(&change.settings, Some(&change.toml())).ok()?;
        let skill = usize::from(matches!(round, Round::ProofBySkill) && !self.ladder.is_empty());
        let champion = self.champion(counts).filter(|name| name == TACTICIAN);
        let name = champion.or_else(|| rungs(&subject.game).into_iter().nth_back(1 - skill))?;
        subject.agents.fill(Blueprint::new(&subject.game, &name).ok()?);
        Some(subject)
    }

    fn remedy_stage(&self, change: &Change, round: Round, counts: &Counts) -> Stage<'_> {
        let subject = self.changed(change, round, counts);
        let games = subject.as_ref().map_or(0, |_| self.at_most([100, 400, 150][round as usize]));
        Stage::named(&change.stage_name(round), games, move |fixture, part| {
            let Some(subject) = &subject else { return };
            // A change that breaks the script is no fault of the game's.
            let mut results = Results::of(&subject.play(fixture.seed(), fixture.stop, |_, _| {}));
            part.breakdowns += std::mem::take(&mut results.faults).count;
            part.results.add(results);
        })
    }

    fn lead_in(&self, change: &Change, round: Round, counts: &Counts) -> Option<(Strength, Estimate)> {
        let part = counts.of(&change.stage_name(round));
        let agent = if matches!(round, Round::ProofBySkill) { "stronger search" } else { "search" };
        let strength = self.strength(agent.to_owned(), &part.results);
        let lead = Edge::between(&strength.sides, 0, 1, strength.games).lead;
        (strength.games >= LEAST_GAMES && part.breakdowns == 0).then_some((strength, lead))
    }

    /// A game that nobody wins any more has not been mended.
    fn miss(&self, strength: &Strength, lead: Estimate, counts: &Counts) -> f64 {
        let undecided = |strength: &Strength| strength.draws.value + strength.cut_off.value;
        let before = self.skilled_play(counts).as_ref().map_or(0.0, undecided);
        lead.value.abs() + (undecided(strength) - before - 0.3).max(0.0)
    }

    /// Whether the agents that try the remedies find the edge without one.
    fn trials_show_edge(&self, counts: &Counts) -> bool {
        self.lead_in(&self.changes()[0], Round::Trial, counts).is_some_and(|(_, lead)| lead.low > 0.0)
    }

    fn best_changes(&self, counts: &Counts) -> Vec<Change> {
        let (changes, shows_edge) = (self.changes(), self.trials_show_edge(counts));
        let missed = |change: Change| {
            let (strength, lead) = self.lead_in(&change, Round::Trial, counts).filter(|_| shows_edge)?;
            Some((self.miss(&strength, lead, counts), change))
        };
        let mut tried: Vec<(f64, Change)> = changes.into_iter().skip(1).filter_map(missed).collect();
        tried.sort_by(|one, other| one.0.total_cmp(&other.0));
        tried.into_iter().take(FINALISTS).filter(|it| it.0 <= 2.0 * EVEN_ENOUGH).map(|it| it.1).collect()
    }

    pub(super) fn remedy_follow_ups(&self, counts: &Counts) -> Vec<Stage<'_>> {
        if !self.needs_remedy(counts) {
            return Vec::new();
        }
        let trials = self.changes().into_iter().map(|change| (change, Round::Trial));
        let proofs = self
            .best_changes(counts)
            .into_iter()
            .flat_map(|it| [(it.clone(), Round::Proof), (it, Round::ProofBySkill)]);
        let due = trials.chain(proofs).filter(|(change, round)| !counts.has(&change.stage_name(*round)));
        due.map(|(change, round)| self.remedy_stage(&change, round, counts)).collect()
    }

    /// Those that could be played, the one that works best first.
    pub(super) fn remedies(&self, counts: &Counts) -> Vec<Remedy> {
        if self.cast.is_none() || !self.needs_remedy(counts) || !self.trials_show_edge(counts) {
            return Vec::new();
        }
        let remedy = |change: Change| {
            let proofs: Vec<_> = [Round::Proof, Round::ProofBySkill]
                .iter()
                .filter_map(|&it| self.lead_in(&change, it, counts))
                .collect();
            let (strength, lead) = proofs.first().cloned().or_else(|| self.lead_in(&change, Round::Trial, counts))?;
            let misses = || proofs.iter().map(|(strength, lead)| self.miss(strength, *lead, counts));
            let works = proofs.len() == 2 && misses().all(|miss| miss <= EVEN_ENOUGH);
            let worst = misses().fold(self.miss(&strength, lead, counts), f64::max);
            let strengths = proofs.into_iter().map(|proof| proof.0).collect();
            Some((worst, Remedy { change, games: strength.games, lead, strengths, works }))
        };
        let mut remedies: Vec<(f64, Remedy)> = self.changes().into_iter().skip(1).filter_map(remedy).collect();
        remedies.sort_by(|one, other| other.1.works.cmp(&one.1.works).then(one.0.total_cmp(&other.0)));
        // The best amount stands for each kind.
        let mut shown: Vec<Remedy> = Vec::new();
        for (_, remedy) in remedies {
            if shown.iter().all(|other| other.change.kind != remedy.change.kind) {
                shown.push(remedy);
            }
        }
        shown
    }
}
