//! A search can even a game out by making a piece or a card useless, which is seldom what its designer wants.

use std::time::{Duration, Instant};

use crate::lab::report::{Scope, Study, Verdict, Warning, Worth};
use crate::lab::{Crew, LabError, Subject};

const MAX_GAMES: u64 = 400;
/// For each of the two games, in a search that has no time limit.
const LONGEST: Duration = Duration::from_secs(30);
/// A thing that was used in fewer games than this was hardly there to lose.
const LEAST_USE: f64 = 0.15;
/// That of a report's warning of the same kind.
const WEIGHT: f64 = 0.4;

/// A warning on each piece or card that has a use in the first game, and none in the second.
pub(super) fn find(
    [before, after]: [&Subject; 2],
    games: u64,
    seed: u64,
    threads: usize,
    end: Option<Instant>,
) -> Result<Vec<Warning>, LabError> {
    let rules = before.game.rules();
    if rules.kinds.iter().filter(|kind| !kind.neutral).count() + rules.cards.len() < 2 {
        return Ok(Vec::new());
    }
    let allowed = end.map_or(LONGEST, |end| end.saturating_duration_since(Instant::now()) / 2);
    // Only an agent that plays well can tell, whoever has played the search.
    let worths = |subject: &Subject| {
        let study = Study::new(subject.played_by(&[])?, games.min(MAX_GAMES), &[], seed)?.with_scope(Scope::Worth)?;
        let mut crew = Crew { threads, deadline: Some(Instant::now() + allowed), ..Crew::default() };
        let report = study.report(&study.run(&mut crew, |_| {})?);
        Ok::<_, LabError>(Some(report.worth).filter(|_| report.games >= 20))
    };
    let Some((before, after)) = worths(before)?.zip(worths(after)?) else {
        let text = "There were too few games to see whether this setting makes a piece useless.".to_owned();
        return Ok(vec![Warning { kind: "untested", weight: 0.0, subject: String::new(), figure: None, text }]);
    };
    let had_use =
        |old: &&Worth| matches!(old.kind, "piece" | "card") && old.used >= LEAST_USE && old.verdict != Verdict::Useless;
    let casualty = |old: &Worth| {
        let new = after.iter().find(|new| (new.kind, &new.name) == (old.kind, &old.name));
        let fate = match new {
            Some(new) if new.verdict == Verdict::Useless => "a side does as well without it",
            Some(new) if new.used >= old.used / 10.0 => return None,
            _ => "it is hardly ever used",
        };
        Some(Warning {
            kind: "useless",
            weight: WEIGHT,
            subject: old.name.clone(),
            figure: new.and_then(|new| new.loss),
            text: format!("This setting makes the {} \"{}\" useless: {fate}.", old.kind, old.name),
        })
    };
    Ok(before.iter().filter(had_use).filter_map(casualty).collect())
}
