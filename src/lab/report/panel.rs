//! Unlike agents each play the game against themselves. Balance is believed as far as they agree on it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::counts::{Counts, Part, Stage};
use super::ladder::Step;
use super::strength::Strength;
use super::study::{Cast, LEAST_GAMES, Study, TACTICIAN};
use super::usage::Use;
use crate::lab::results::Results;
use crate::lab::sides::Edge;
use crate::lab::stats::{FALSE_ALARMS, Sum};
use crate::search::Blueprint;

/// For an agent that does not search, and for the best one once it has shown an edge.
const MORE_GAMES: u64 = 400;
/// The agent that the study has trained.
const PUPIL: &str = "newly trained";
/// Its games against the best agent. Its challenge is against the usual one.
const PUPILS_BOUT: &str = "newly trained against the best";
const SECOND_LOOK: &str = "second look";
/// Agents do not differ over a gap that is smaller than this, unless they favour opposite sides.
const LEAST_DIFFERENCE: f64 = 0.15;
/// A lead of 85 wins to 15.
const OVERWHELMING: f64 = 0.7;

/// What one agent's games say of the balance.
#[derive(Clone, Debug, Serialize)]
pub struct Opinion {
    /// `random`, `script`, `search` or `trained`; or `mixed`, if the seats had different agents.
    pub kind: &'static str,
    /// The side that wins more than noise allows, if one does.
    pub favours: Option<String>,
    #[serde(flatten)]
    pub strength: Strength,
}

/// Two agents whose games tell different stories, by their places in the panel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quarrel {
    pub one: usize,
    /// What the first one finds, and the other does not.
    pub edge: Edge,
    pub other: usize,
    /// The other finds a real edge the opposite way.
    pub is_reversal: bool,
    weight: f64,
}

fn kind_of(agent: &Blueprint) -> &'static str {
    match agent {
        _ if agent.is_random() => "random",
        _ if agent.network().is_some() => "trained",
        _ if agent.searches() => "search",
        _ => "script",
    }
}

fn self_play(agent: &str) -> String {
    format!("panel {agent}")
}

fn challenge(agent: &str) -> String {
    format!("challenge {agent}")
}

/// The sharpest difference between two agents that is more than noise, allowing for all the pairs.
pub(super) fn quarrel(panel: &[Opinion]) -> Option<Quarrel> {
    let heard: Vec<usize> = (0..panel.len()).filter(|&it| panel[it].strength.games >= LEAST_GAMES).collect();
    let sides = panel.first()?.strength.sides.len();
    let tests = (heard.len() * heard.len().saturating_sub(1) / 2 * (sides * (sides - 1) / 2)).max(1) as f64;
    let mut quarrels = Vec::new();
    for (&one, &other) in heard.iter().flat_map(|one| heard.iter().map(move |other| (one, other))) {
        for (leader, trailer) in (0..sides).flat_map(|leader| (0..sides).map(move |trailer| (leader, trailer))) {
            let edge = |agent: usize, leader: usize, trailer: usize| {
                Edge::between(&panel[agent].strength.sides, leader, trailer, panel[agent].strength.games)
            };
            let (own, theirs, reverse) =
                (edge(one, leader, trailer), edge(other, leader, trailer), edge(other, trailer, leader));
            let gap = own.lead.less(theirs.lead);
            let is_reversal = reverse.is_real() && own.chance.max(reverse.chance) * heard.len() as f64 <= FALSE_ALARMS;
            let is_apart = !theirs.is_real() && gap.value >= LEAST_DIFFERENCE && gap.chance() * tests <= FALSE_ALARMS;
            if own.is_real() && (is_reversal || is_apart) {
                let weight = gap.low + f64::from(u8::from(is_reversal));
                quarrels.push(Quarrel { one, edge: own, other, is_reversal, weight });
            }
        }
    }
    quarrels.into_iter().max_by(|one, other| one.weight.total_cmp(&other.weight))
}

impl Study {
    /// The agents of the panel that meet the best one: scripts, whose win is a bad sign, and one that may be better still.
    fn challengers<'c>(&self, cast: &'c Cast) -> impl Iterator<Item = &'c Blueprint> + use<'c> {
        let has_rivals = self.subject.agents.len() > 1;
        let is_challenger = |agent: &Blueprint| kind_of(agent) == "script" || agent.name() == TACTICIAN;
        cast.panel.iter().filter(move |it| has_rivals && is_challenger(it) && it.name() != cast.best.name())
    }

    pub(super) fn panel_stages<'a>(&'a self, cast: &'a Cast) -> Vec<Stage<'a>> {
        let mut stages = Vec::new();
        for agent in &cast.panel {
            let games = self.at_most(if agent.searches() { MORE_GAMES / 2 } else { MORE_GAMES });
            let stage =
                Stage::named(&self_play(agent.name()), games, |fixture, part| self.play_alike(agent, fixture, part));
            stages.push(stage);
        }
        stages.extend(self.challengers(cast).map(|agent| {
            Stage::named(&challenge(agent.name()), self.side_games().max(LEAST_GAMES), move |fixture, part| {
                self.play_step(agent, &cast.best, fixture, part);
            })
        }));
        stages
    }

    /// More games by the best agent if its first ones lean to a side, and those of the agent that has been trained.
    pub(super) fn panel_follow_ups<'a>(&'a self, cast: &'a Cast, counts: &Counts) -> Vec<Stage<'a>> {
        let mut stages = Vec::new();
        let best = self.self_play_of(cast.best.name(), counts);
        let leans = self.strength(String::new(), &best).edge().is_some_and(|edge| edge.lead.value >= 0.1);
        let lacking = self.at_most(MORE_GAMES).saturating_sub(best.games());
        if (leans || best.games() < LEAST_GAMES) && lacking > 0 && !counts.has(SECOND_LOOK) {
            stages.push(Stage::named(SECOND_LOOK, lacking, |fixture, part| self.play_alike(&cast.best, fixture, part)));
        }
        if let Some(pupil) = (!counts.has(&self_play(PUPIL))).then(|| self.pupil(counts)).flatten() {
            let (games, rival, contender) = (self.side_games(), pupil.clone(), pupil.clone());
            stages.push(Stage::named(PUPILS_BOUT, games, move |fixture, part| {
                self.play_step(&contender, &cast.best, fixture, part);
            }));
            stages.push(Stage::named(&self_play(PUPIL), 2 * games, move |fixture, part| {
                self.play_alike(&pupil, fixture, part)
            }));
            stages.push(Stage::named(&challenge(PUPIL), games, move |fixture, part| {
                self.play_step(&rival, &cast.usual, fixture, part);
            }));
        }
        stages
    }

    pub(super) fn strength(&self, agent: String, results: &Results) -> Strength {
        Strength::new(self.subject.game.rules(), agent, results)
    }

    /// Every stage in which this agent played itself.
    fn parts_of<'c>(&self, agent: &str, counts: &'c Counts) -> Vec<&'c Part> {
        let mut parts: Vec<&Part> = self.levels(counts).into_iter().filter(|it| it.0 == agent).map(|it| it.1).collect();
        parts.push(counts.of(&self_play(agent)));
        parts.extend(self.cast.iter().filter(|cast| cast.best.name() == agent).map(|_| counts.of(SECOND_LOOK)));
        parts
    }

    pub(super) fn self_play_of(&self, agent: &str, counts: &Counts) -> Results {
        let mut results = Results::default();
        self.parts_of(agent, counts).into_iter().for_each(|part| results.add(part.results.clone()));
        results
    }

    /// What the best agent used, in all its games against itself.
    pub(super) fn usage_of_best(&self, counts: &Counts) -> BTreeMap<String, Use> {
        let mut usage = BTreeMap::new();
        for part in self.cast.iter().flat_map(|cast| self.parts_of(cast.best.name(), counts)) {
            usage.add(part.usage.clone());
        }
        usage
    }

    /// Every agent that finished a game against itself: the simple ones, and then the ladder's from the weakest up.
    pub(super) fn opinions(&self, counts: &Counts) -> Vec<Opinion> {
        let (own, players) = (&self.subject.agents[0], self.subject.players());
        let mut agents: Vec<(&str, &'static str)> = Vec::new();
        let panel = self.cast.iter().flat_map(|cast| &cast.panel);
        let mut others: Vec<&Blueprint> = panel.chain(&self.ladder).collect();
        others.sort_by_key(|it| (!it.is_random(), self.ladder.iter().position(|rung| rung.name() == it.name())));
        for agent in others {
            if agents.iter().all(|known| known.0 != agent.name()) {
                agents.push((agent.name(), kind_of(agent)));
            }
        }
        if agents.iter().all(|known| known.0 != players) {
            agents.insert(0, (&players, if own.name() == players { kind_of(own) } else { "mixed" }));
        }
        // One that has learned less than plain search knows has no opinion worth hearing.
        let has_learned = self.pupil_step(counts).is_none_or(|step| step.score.high >= step.even);
        agents.extend(has_learned.then_some((PUPIL, "trained")));
        let opinion = |(agent, kind): (&str, &'static str)| {
            let strength = self.strength(agent.to_owned(), &self.self_play_of(agent, counts));
            let edge = strength.edge().filter(|edge| edge.is_real() && strength.games >= LEAST_GAMES);
            Opinion { kind, favours: edge.map(|edge| strength.sides[edge.leader].name.clone()), strength }
        };
        agents.into_iter().map(opinion).filter(|opinion| opinion.strength.games > 0).collect()
    }

    pub(super) fn pupil_step(&self, counts: &Counts) -> Option<Step> {
        let cast = self.cast.as_ref().filter(|_| self.subject.agents.len() > 1)?;
        self.step(PUPIL, cast.usual.name(), counts.of(&challenge(PUPIL)))
    }

    /// The challengers, and then the agent that has been trained, against the best one.
    pub(super) fn challenges(&self, counts: &Counts) -> Vec<Step> {
        let Some(cast) = &self.cast else { return Vec::new() };
        let step = |agent: &Blueprint| self.step(agent.name(), cast.best.name(), counts.of(&challenge(agent.name())));
        let pupil =
            self.step(PUPIL, cast.best.name(), counts.of(PUPILS_BOUT)).filter(|_| self.subject.agents.len() > 1);
        self.challengers(cast).filter_map(step).chain(pupil).collect()
    }

    /// A searching agent that has clearly beaten the best one, if any has.
    pub(super) fn champion(&self, counts: &Counts) -> Option<String> {
        let has_won = |step: &Step| [TACTICIAN, PUPIL].contains(&step.agent.as_str()) && step.score.low > step.even;
        self.challenges(counts).into_iter().find(has_won).map(|step| step.agent)
    }

    /// The games of the strongest agent that has played enough of them to judge by.
    pub(super) fn skilled_play(&self, counts: &Counts) -> Option<Strength> {
        let cast = self.cast.iter().flat_map(|cast| [&cast.best, &cast.usual]).map(|agent| agent.name().to_owned());
        let self_play = |agent: String| {
            let results = self.self_play_of(&agent, counts);
            Some(self.strength(agent, &results)).filter(|strength| strength.games >= LEAST_GAMES)
        };
        let usual = cast.chain([self.subject.players()]).find_map(self_play);
        let champion = self.champion(counts).and_then(self_play);
        champion.filter(|champion| !is_habit(champion, usual.as_ref())).or(usual)
    }
}

/// An agent that has little chance in it repeats its favourite lines, and those may suit one side. So its edge counts
/// only if it is overwhelming, or if the search finds it too.
fn is_habit(champion: &Strength, search: Option<&Strength>) -> bool {
    let Some(edge) = champion.edge().filter(|edge| edge.is_wide()) else { return false };
    let is_backed =
        search.and_then(Strength::edge).is_some_and(|own| own.leader == edge.leader && own.lead.low >= 0.05);
    !is_backed && edge.lead.value < OVERWHELMING
}
