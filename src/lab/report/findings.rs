//! A report's figures in plain words: the balance, then what is wrong by how much it matters, and then lesser notes.

use super::attempts::ExploitKind;
use super::balance;
use super::counts::Counts;
use super::exploits::Exploit;
use super::figures::{Report, Warning};
use super::ladder::Step;
use super::strength::Strength;
use super::study::{LEAST_GAMES, Scope, Study};
use super::worth::{Verdict, Worth};
use crate::search::Blueprint;

impl Study {
    pub fn report(&self, counts: &Counts) -> Report {
        let (mut report, skilled) = (self.figures(counts), self.skilled_play(counts));
        let ladder: Vec<&str> = self.ladder.iter().map(Blueprint::name).collect();
        let (skill_favours, trend) = balance::trend(&report, &ladder).unzip();
        let mut warnings = balance::warnings(&report, skilled.as_ref());
        warnings.extend(errors(&report));
        warnings.extend(report.exploits.iter().map(exploit));
        warnings.extend(weak_agent(&report));
        warnings.extend(report.worth.iter().filter_map(thing));
        warnings.extend(skilled.as_ref().and_then(undecided));
        warnings.sort_by(|one, other| other.weight.total_cmp(&one.weight));

        let mut findings: Vec<String> = balance::headline(&report).into_iter().chain(trend).collect();
        report.verdict_lines = findings.len();
        findings.extend(warnings.iter().map(|warning| warning.text.clone()));
        findings.extend(remedy(&report));
        findings.extend(self.gaps(&report));
        if report.games > 0 {
            findings.extend(notes(&report));
            findings.extend(self.unused(&report));
        }
        (report.findings, report.warnings, report.skill_favours) = (findings, warnings, skill_favours);
        report
    }

    /// What the report could not find out.
    fn gaps(&self, report: &Report) -> Vec<String> {
        let mut gaps = Vec::new();
        if report.games == 0 && report.errors == 0 {
            gaps.push("No game was finished. Allow more time (--seconds), or use a quicker agent.".to_owned());
        }
        if self.scope == Scope::Quick {
            return gaps;
        } else if self.games < LEAST_GAMES {
            gaps.push(format!(
                "Fewer than {LEAST_GAMES} games are too few to look for exploits, or for what things are worth."
            ));
            return gaps;
        }
        let (tried, unsettled) = (report.tricks_tried, report.tricks_unsettled);
        if unsettled > 0 {
            gaps.push(format!("{unsettled} of {tried} simple strategies had too few games to be judged."));
        } else if report.exploits.is_empty() && tried > 0 {
            gaps.push(format!("None of {tried} simple strategies is an exploit."));
        }
        if !self.can_forbid() {
            gaps.push("What things are worth is measured only with an agent that no clock limits.".to_owned());
        } else if !report.worth.is_empty() && report.worth.iter().all(|worth| worth.loss.is_none()) && !report.complete
        {
            gaps.push("There were too few games to tell what anything is worth.".to_owned());
        }
        if self.may_train() && report.panel.iter().all(|opinion| opinion.kind != "trained") {
            gaps.push("No trained agent was heard, as a few seconds did not make a good one. `rulesmith train` has more time.".to_owned());
        }
        gaps
    }

    /// That a piece stands still, as scenery and walls do, is no finding.
    fn unused(&self, report: &Report) -> Vec<String> {
        let is_warned_of = |name: &str| report.warnings.iter().any(|warning| warning.subject == name);
        let is_sure = report.games >= LEAST_GAMES;
        let actions = report.actions.iter().filter(|it| it.present == 0.0 && is_sure && !is_warned_of(&it.name));
        let pieces = report.pieces.iter().filter(|it| it.present == 0.0 && is_sure);
        let actions = actions.map(|it| format!("The action \"{}\" was never possible.", it.name));
        actions.chain(pieces.map(|it| format!("The {} was never used.", it.name))).collect()
    }
}

fn errors(report: &Report) -> Option<Warning> {
    let text = format!("Games that a script error stopped, and that are not counted: {}.", report.errors);
    (report.errors > 0).then_some(Warning { kind: "error", weight: 1.0, subject: String::new(), figure: None, text })
}

fn exploit(exploit: &Exploit) -> Warning {
    let Exploit { side, strategy, against, .. } = exploit;
    let (score, control) = (exploit.estimate().percent(), 100.0 * exploit.control.value);
    let text = match exploit.kind {
        ExploitKind::Opening => {
            format!(
                "One opening nearly always wins: by {strategy}, {side} scores {score}, and with the others {control:.0}%."
            )
        }
        _ if exploit.undecided >= 0.8 => format!(
            "{side} need never lose: by {strategy}, it leaves {:.0}% of games against {against} undecided.",
            100.0 * exploit.undecided
        ),
        _ => format!(
            "{side} need not think: by {strategy}, it scores {score} against {against}. Random play scores {control:.0}%."
        ),
    };
    let (weight, figure) = (0.85 + 0.1 * exploit.score, Some(exploit.estimate()));
    Warning { kind: exploit.kind.name(), weight, subject: side.clone(), figure, text }
}

fn weak_agent(report: &Report) -> Option<Warning> {
    let is_script = |step: &&Step| report.panel.iter().any(|it| it.strength.agent == step.agent && it.kind == "script");
    let beats = |step: &&Step| step.games >= LEAST_GAMES && step.score.low > step.even;
    let script =
        report.challenges.iter().filter(is_script).find(beats).map(|it| (it.agent.clone(), &it.against, it.score));
    let trick =
        report.exploits.iter().find(|it| it.beats_best).map(|it| (it.strategy.clone(), &it.against, it.estimate()));
    let (subject, best, score) = script.or(trick)?;
    let text = format!(
        "This verdict is weak: a simple script ({subject}) scores {} against the best agent, {best}. Good players may find another game.",
        score.percent()
    );
    Some(Warning { kind: "weak_agent", weight: 0.7, subject, figure: Some(score), text })
}

fn thing(worth: &Worth) -> Option<Warning> {
    let (name, noun) = (&worth.name, worth.kind);
    let without =
        worth.loss.map(|loss| format!("a side that may not use it scores {} points", loss.negated().change(100.0)));
    let (kind, weight, text) = match worth.verdict {
        Verdict::Overpowered => {
            let held = (noun == "card" && worth.offered < 0.9)
                .then(|| format!("a side that holds it scores {}", worth.score_if_offered.percent()));
            let evidence = held
                .into_iter()
                .chain(without.filter(|_| worth.loss.is_some_and(|loss| loss.low > 0.0)))
                .collect::<Vec<_>>()
                .join(", and ");
            ("overpowered", 0.65, format!("The {noun} \"{name}\" is far stronger than the others: {evidence}."))
        }
        Verdict::Useless => {
            let (taken, by_chance) = (100.0 * worth.taken, 100.0 * worth.by_chance);
            let evidence = format!(
                "{}. It is taken in {taken:.0}% of turns, and by chance it would be in {by_chance:.0}%",
                without?
            );
            ("useless", 0.4, format!("The {noun} \"{name}\" is not worth using: {evidence}."))
        }
        _ => return None,
    };
    Some(Warning { kind, weight, subject: name.clone(), figure: worth.loss, text })
}

fn undecided(skilled: &Strength) -> Option<Warning> {
    let agent = &skilled.agent;
    let (weight, figure, text) = if skilled.cut_off.low >= 0.1 {
        let text =
            format!("Games do not end: with {agent}, {} reach `ply_limit` with no result.", skilled.cut_off.percent());
        (0.5 + 0.3 * skilled.cut_off.value, skilled.cut_off, text)
    } else if skilled.draws.low >= 0.65 {
        let draws = skilled.draws.percent();
        (
            0.45,
            skilled.draws,
            format!(
                "With {agent}, {draws} of games are drawn. Even win rates mean little when most games have no winner."
            ),
        )
    } else {
        return None;
    };
    Some(Warning { kind: "undecided", weight, subject: agent.clone(), figure: Some(figure), text })
}

fn remedy(report: &Report) -> Option<String> {
    let best = report.remedies.first()?;
    let shown = best.strengths.last().filter(|_| best.works);
    Some(match shown {
        Some(strength) => format!("A remedy is {}: with it, {}.", best.change.name, balance::wins(strength)),
        None if best.lead.value.abs() >= 0.5 => "None of the usual remedies evens the game out.".to_owned(),
        None => format!(
            "None of the usual remedies is shown to even the game out. The nearest is {}, which leaves the first player's lead at {} points.",
            best.change.name,
            best.lead.change(100.0)
        ),
    })
}

fn notes(report: &Report) -> Vec<String> {
    let [_, short, median, long, _] = report.lengths.percentiles;
    let spread = if short < long { format!(", and nine in ten last from {short} to {long}") } else { String::new() };
    let mut notes = vec![format!("A typical game lasts {median} moves{spread}.")];
    if report.games < LEAST_GAMES {
        return notes;
    }
    notes.extend(skill(&report.ladder));
    if report.draw_rate >= 0.4 && report.warnings.iter().all(|warning| warning.kind != "undecided") {
        notes.push(format!("{:.0}% of games are drawn.", 100.0 * report.draw_rate));
    }
    for worth in report.worth.iter().filter(|worth| worth.verdict == Verdict::GoesWithWinning).take(2) {
        notes.push(format!(
            "Winners use the {} \"{}\" more, but that is not why they win: a side does as well without it.",
            worth.kind, worth.name
        ));
    }
    let comebacks = report.lead.as_ref().and_then(|lead| lead.comebacks).filter(|rate| rate.high <= 0.15);
    notes.extend(
        comebacks
            .map(|it| format!("Games are decided early: whoever is ahead at half-way loses only {}.", it.percent())),
    );
    if report.forced_rate >= 0.4 {
        notes.push(format!("In {:.0}% of turns there is only one move.", 100.0 * report.forced_rate));
    }
    if report.distinct < report.games - report.games / 2 {
        notes.push(format!(
            "Only {} of the {} games are distinct. In a large game, more random moves (--opening) would vary them.",
            report.distinct, report.games
        ));
    }
    notes
}

fn skill(ladder: &[Step]) -> Option<String> {
    let top = ladder.last().filter(|top| top.games >= LEAST_GAMES)?;
    let verdict = match ladder.iter().filter(|it| it.score.low > it.even).count() {
        0 => "These games do not show that thinking longer wins more".to_owned(),
        gains if gains == ladder.len() => "Thinking longer wins more at every step of the ladder".to_owned(),
        gains => format!("Thinking longer clearly wins more at {gains} of the ladder's {} steps", ladder.len()),
    };
    Some(format!("{verdict}; at the top, {} scores {} against {}.", top.agent, top.score.percent(), top.against))
}
