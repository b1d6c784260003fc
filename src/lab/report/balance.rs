//! What the panel says of a game's balance, in words.

use super::figures::{Report, Warning};
use super::panel::{Opinion, Quarrel, quarrel};
use super::strength::Strength;
use super::study::LEAST_GAMES;
use crate::lab::sides::{Edge, SideRate};
use crate::lab::stats::FALSE_ALARMS;

/// `South won 62% ± 3 of games, North 38% ± 3`
pub(super) fn wins(strength: &Strength) -> String {
    let mut sides: Vec<&SideRate> = strength.sides.iter().collect();
    sides.sort_by_key(|side| std::cmp::Reverse(side.wins));
    let rest: String = sides[1..].iter().map(|side| format!(", {} {}", side.name, side.rate.percent())).collect();
    format!("{} won {} of games{rest}", sides[0].name, sides[0].rate.percent())
}

fn heard(report: &Report) -> impl Iterator<Item = &Opinion> {
    report.panel.iter().filter(|opinion| opinion.strength.games >= LEAST_GAMES)
}

fn quarrel_in_words(report: &Report, quarrel: Quarrel) -> String {
    let [one, other] = [quarrel.one, quarrel.other].map(|place| &report.panel[place].strength);
    let (leader, trailer) = (&one.sides[quarrel.edge.leader], &one.sides[quarrel.edge.trailer]);
    let rates = |it: &Strength| [quarrel.edge.leader, quarrel.edge.trailer].map(|side| it.sides[side].rate.percent());
    let ([more, fewer], [their_first, their_second]) = (rates(one), rates(other));
    format!(
        "The agents disagree on the balance. With {}, {} won {more} and {} {fewer}; with {}, {} won {their_first} and {} {their_second}.",
        one.agent, leader.name, trailer.name, other.agent, leader.name, trailer.name
    )
}

/// The report's first sentences. An edge is called real only if no agent speaks against it.
pub(super) fn headline(report: &Report) -> Option<String> {
    let own = Some(&report.strengths[0]).filter(|own| own.games >= LEAST_GAMES);
    let most_played = report.panel.iter().map(|opinion| &opinion.strength).max_by_key(|strength| strength.games);
    let strength = own.or(most_played)?;
    let by_whom = if strength.agent == report.agent { String::new() } else { format!("With {}, ", strength.agent) };
    let (figures, agents) = (format!("{by_whom}{}.", wins(strength)), heard(report).count());
    if let Some(quarrel) = quarrel(&report.panel) {
        let by_whom = if by_whom.is_empty() { format!("With {}, ", strength.agent) } else { String::new() };
        let is_told = [quarrel.one, quarrel.other].iter().any(|&it| report.panel[it].strength.agent == strength.agent);
        let rest = if is_told { String::new() } else { format!(" {by_whom}{figures}") };
        return Some(quarrel_in_words(report, quarrel) + rest.as_str());
    }
    let Some(edge) = strength.edge() else { return Some(figures) };
    let (leader, trailer) = (&strength.sides[edge.leader], &strength.sides[edge.trailer].name);
    let backers = heard(report).filter(|opinion| opinion.favours.as_ref() == Some(&leader.name)).count();
    let verdict = match (edge.is_real(), agents) {
        _ if strength.games < LEAST_GAMES => format!("{} games are too few to judge the balance by.", strength.games),
        _ if leader.wins == 0 => "With no wins, this says nothing of fairness.".to_owned(),
        (true, 1) => format!("The edge over {trailer} is more than noise, but no other agent was heard."),
        (true, _) if backers == agents => format!("The edge over {trailer} is real: all {agents} agents find it."),
        (true, _) if backers == 1 => {
            format!("The edge over {trailer} is more than noise, but only this agent of {agents} finds it.")
        }
        (true, _) => format!(
            "The edge over {trailer} is real: {backers} of {agents} agents find it, and none speaks against it."
        ),
        (false, 1) => "The gap could be noise.".to_owned(),
        (false, _) => format!("The gap could be noise, and none of the {agents} agents tells another story."),
    };
    Some(format!("{figures} {verdict}"))
}

/// The side that gains most from the ladder's lowest rung to its highest, if that is more than noise, and the sentence.
pub(super) fn trend(report: &Report, ladder: &[&str]) -> Option<(String, String)> {
    let rung = |name: &&str| heard(report).map(|opinion| &opinion.strength).find(|strength| strength.agent == *name);
    let rungs: Vec<&Strength> = ladder.iter().filter_map(rung).collect();
    let [lowest, .., highest] = rungs[..] else { return None };
    let sides = lowest.sides.len();
    let pairs =
        (0..sides).flat_map(|leader| (0..sides).map(move |trailer| (leader, trailer))).filter(|it| it.0 != it.1);
    let gain = |(leader, trailer): (usize, usize)| {
        let lead = |strength: &Strength| Edge::between(&strength.sides, leader, trailer, strength.games).lead;
        (leader, lead(highest).less(lead(lowest)))
    };
    let (side, gain) = pairs.map(gain).max_by(|one, other| one.1.value.total_cmp(&other.1.value))?;
    (gain.value >= 0.1 && gain.chance() * (sides * (sides - 1) / 2) as f64 <= FALSE_ALARMS).then_some(())?;
    // Where skill only brings draws, a side that wins less than before has gained nothing.
    if highest.sides[side].rate.value <= lowest.sides[side].rate.value {
        return None;
    }
    let step = |strength: &&Strength| format!("{:.0}%", 100.0 * strength.sides[side].rate.value);
    let (name, steps) = (&lowest.sides[side].name, rungs.iter().map(step).collect::<Vec<_>>().join(", "));
    let (from, to) = (&lowest.agent, &highest.agent);
    Some((
        name.clone(),
        format!("As skill grows, the balance moves towards {name}, who wins {steps} from {from} up to {to}."),
    ))
}

/// `skilled` is the self-play of the strongest agent.
pub(super) fn warnings(report: &Report, skilled: Option<&Strength>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let lopsided = |strength: &Strength| strength.edge().filter(|edge| edge.is_wide());
    let warning = |kind: &'static str, weight: f64, strength: &Strength, edge: Edge, text: String| {
        let side = &strength.sides[edge.leader];
        Warning { kind, weight, subject: side.name.clone(), figure: Some(side.rate), text }
    };
    if let Some((strength, edge)) = skilled.and_then(|it| Some((it, lopsided(it)?))) {
        let doubt = if report.agents_agree == Some(false) { ", though the agents disagree" } else { "" };
        let text =
            format!("The game is unfair at the best play seen{doubt}: with {}, {}.", strength.agent, wins(strength));
        warnings.push(warning("edge", 0.45 + 0.45 * edge.lead.value, strength, edge, text));
    }
    if let Some(quarrel) =
        quarrel(&report.panel).filter(|quarrel| quarrel.is_reversal && quarrel.edge.lead.value >= 0.1)
    {
        let text = "Who is favoured depends on who plays, so trust no one agent's figure.".to_owned();
        warnings.push(warning("disagreement", 0.5, &report.panel[quarrel.one].strength, quarrel.edge, text));
    }
    for (strength, edge) in report.seatings.iter().filter_map(|it| Some((it, lopsided(it)?))) {
        let text = format!("With {} players the game is uneven: {}.", strength.seats.len(), wins(strength));
        warnings.push(warning("seating", 0.25 + 0.4 * edge.lead.value, strength, edge, text));
    }
    warnings
}
