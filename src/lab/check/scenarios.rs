//! Running a game's scenarios.

use super::Report;
use crate::game::{Contest, Game, PlayError, Start};
use crate::lab::perft;
use crate::ruleset::{Catalog, Diagnostic, Expectation, Ruleset, Scenario, suggestion};
use crate::script::Tier;
use crate::state::Score;

/// The most sequences that a scenario may ask to be counted, and the most moves that a message lists.
const MAX_PERFT: u64 = 20_000_000;
const MAX_LISTED: usize = 30;

pub(super) fn run_all(catalog: &Catalog, rules: &Ruleset, tier: Tier, report: &mut Report) {
    let (scenarios, faults) = rules.scenarios();
    report.findings.extend(faults);
    let mut loaded: Vec<(&Scenario, Game)> = Vec::new();
    for scenario in &scenarios {
        report.scenarios += 1;
        let known = loaded.iter().find(|it| it.0.shares_rules_with(scenario)).map(|it| Ok(it.1.clone()));
        match known.unwrap_or_else(|| Game::new(catalog.load_for(scenario)?, tier)) {
            Ok(game) => {
                let faults = run(&game, scenario, &mut report.printed);
                report.scenarios_passed += usize::from(faults.is_empty());
                faults.into_iter().for_each(|fault| report.add_once(fault));
                loaded.push((scenario, game));
            }
            Err(faults) => faults.0.into_iter().for_each(|fault| {
                report.add_once(if fault.location.is_some() {
                    fault
                } else {
                    scenario.sources.place(scenario.span, fault)
                });
            }),
        }
    }
}

fn run(game: &Game, scenario: &Scenario, printed: &mut Vec<String>) -> Vec<Diagnostic> {
    let fails = |span, cause: String| scenario.sources.error(span, format!("`{}` fails: {cause}", scenario.name));
    let mut contest = match Start::of(scenario).begin(game, scenario.seed) {
        Ok(contest) => contest,
        Err(PlayError::Script(fault)) => {
            let help = fault.help.iter().cloned().chain([format!("the scenario `{}` meets this", scenario.name)]);
            return vec![fault.clone().help(help.collect::<Vec<_>>().join("\n"))];
        }
        Err(error @ PlayError::Illegal(_)) => return vec![fails(scenario.moves.1, error.to_string())],
        Err(error) => {
            return vec![fails(scenario.position.as_ref().map_or(scenario.span, |it| it.1), error.to_string())];
        }
    };
    printed.extend(contest.take_printed());
    let position = format!("the position is {}", game.model().position(contest.state()));
    let unmet = scenario.expectations.iter().filter_map(|(wanted, span)| Some((*span, test(&contest, wanted).err()?)));
    unmet.map(|(span, cause)| fails(span, cause).help(&position)).collect()
}

fn listed(names: &[String]) -> String {
    let more = if names.len() > MAX_LISTED { " and more" } else { "" };
    if names.is_empty() { "none".to_owned() } else { names[..names.len().min(MAX_LISTED)].join(" ") + more }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// Says what is so instead, if an expectation is not met.
fn test(contest: &Contest, wanted: &Expectation) -> Result<(), String> {
    let (model, state, rules) = (contest.game().model(), contest.state(), contest.game().rules());
    let seat = |name: &String| rules.parse_seat(name).ok_or_else(|| format!("there is no player called `{name}`"));
    let outcome = || state.outcome().ok_or("the game is not over");
    match wanted {
        Expectation::Legal(names) => {
            names.iter().try_for_each(|it| contest.parse_move(it).map(drop).map_err(|it| it.to_string()))
        }
        Expectation::Illegal(names) => {
            names.iter().try_for_each(|it| require(contest.parse_move(it).is_err(), || format!("`{it}` is legal")))
        }
        Expectation::Moves(names) => {
            let named: Vec<_> = names.iter().filter_map(|it| contest.parse_move(it).ok()).collect();
            let missing: Vec<String> = names.iter().filter(|it| contest.parse_move(it).is_err()).cloned().collect();
            let others: Vec<String> =
                contest.legal_moves().iter().filter(|mv| !named.contains(mv)).map(|&mv| model.move_name(mv)).collect();
            require(missing.is_empty() && others.is_empty(), || {
                format!("listed but not legal: {}; legal but not listed: {}", listed(&missing), listed(&others))
            })
        }
        Expectation::MoveCount(count) => {
            let found = contest.legal_moves().len();
            require(found as i64 == *count, || format!("there are {found} legal moves"))
        }
        Expectation::Cell(place, piece) => {
            let unknown =
                || format!("there is no cell `{place}`; write `e4`, or `\"LAYER e4\"`, or `\"LAYER.SEAT e4\"`");
            let found = model.place_text(state, place).ok_or_else(unknown)?;
            // A letter alone stands for any attributes, or for a heap of any size. A heap of one is written without its number.
            let is_lone = rules.piles.is_some() && *piece == format!("{found}(1)");
            require(found == *piece || found.split('(').next() == Some(piece) || is_lone, || {
                format!("{place} holds `{found}`")
            })
        }
        Expectation::Variable(name, value) => {
            let found = model.named_text(state, name).ok_or_else(|| {
                let help = suggestion(name, rules.variables.iter().map(|it| &it.name.text)).map(|it| format!("; {it}"));
                format!("there is no variable `{name}`{}", help.unwrap_or_default())
            })?;
            // A set or a reserve can be written in any order.
            let mut wanted = state.clone();
            model.read_field(&mut wanted, name, value).map_err(|cause| format!("`{name}` is {found}; {cause}"))?;
            require(model.named_text(&wanted, name).as_ref() == Some(&found), || format!("`{name}` is {found}"))
        }
        Expectation::Position(text) => {
            let read = model.read_position(text).map_err(|it| it.to_string())?;
            require(model.position(&read) == model.position(state), || "the position is another".to_owned())
        }
        Expectation::Turn(name) => {
            let turn = contest.turn().ok_or("the game is over")?;
            require(turn == seat(name)?, || format!("it is the turn of {}", rules.player(turn).name))
        }
        Expectation::Over(over) => {
            require(state.is_over() == *over, || format!("the game is {}over", if *over { "not " } else { "" }))
        }
        Expectation::Winners(names) => {
            let winners = outcome()?.winners();
            let found: Vec<String> = winners.iter().map(|it| rules.player(it).name.to_string()).collect();
            require(winners == names.iter().map(seat).collect::<Result<_, _>>()?, || {
                format!("the winners are: {}", listed(&found))
            })
        }
        Expectation::Reason(reason) => {
            let found = model.texts.get(outcome()?.reason);
            require(found == reason, || format!("the reason is `{found}`"))
        }
        Expectation::Score(points) => {
            let found = outcome()?.score.ok_or("the result has no score")?;
            require(found == Score::new(points.get())?, || format!("the score is {found}"))
        }
        Expectation::Perft(counts) => (1..).zip(counts).try_for_each(|(depth, &count)| {
            require(count <= MAX_PERFT, || {
                format!("a scenario counts at most {MAX_PERFT} sequences; use `rulesmith perft`")
            })?;
            let found = perft(contest, depth, 1).map_err(|it| it.message.clone())?;
            require(found == count, || format!("there are {found} sequences of {depth} moves"))
        }),
    }
}
