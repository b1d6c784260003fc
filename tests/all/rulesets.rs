//! What must hold at every ply of every shipped ruleset.

use std::collections::HashSet;

use rulesmith::game::{Contest, Game, History, Runner};
use rulesmith::ruleset::Catalog;
use rulesmith::script::{Hook, Tier};
use rulesmith::search::{Blueprint, LEVELS};
use rulesmith::state::{Chance, State};

use crate::support::*;

/// Each ruleset plays whole games until it has made this many moves.
const PLIES: usize = 500;

fn both_tiers(id: &str) -> [Game; 2] {
    let endless = shipped(id, &[]).rules().look.real_time.is_some();
    TIERS.map(|tier| try_shipped(id, if endless { &["max_generations=120"] } else { &[] }, tier).unwrap())
}

fn check_names(contest: &Contest) {
    let (model, legal) = (contest.game().model(), contest.legal_moves());
    assert_eq!(moves(contest).into_iter().collect::<HashSet<_>>().len(), legal.len());
    for &mv in legal.iter().step_by(1 + legal.len() / 24) {
        assert_eq!(contest.parse_move(&model.move_name(mv)), Ok(mv));
    }
}

fn check_round_trip(contest: &Contest) {
    let again = Contest::from_position(contest.game(), &position(contest), 0).unwrap();
    let mut state = contest.state().clone();
    state.reseed(0);
    contest.game().model().forget(&mut state);
    assert_eq!(*again.state(), state, "{}", position(contest));
    assert_same_moves(&again, contest);
}

/// A position's text does not say which positions came before it, so it may allow a move that repeats one.
fn assert_same_moves(from_text: &Contest, contest: &Contest) {
    if contest.game().traits().history == History::Matters {
        assert!(contest.legal_moves().iter().all(|mv| from_text.legal_moves().contains(mv)));
    } else {
        assert_eq!(from_text.legal_moves(), contest.legal_moves());
    }
}

/// Returns what was imagined, so that the tiers can be compared.
fn check_imagination(contest: &Contest, seed: u64) -> State {
    let (view, mut state) = (contest.view(contest.turn()), State::default());
    Runner::new(contest.game()).imagine(&view, seed, &mut state).unwrap();
    let imagined = Contest::from_position(contest.game(), &contest.game().model().position(&state), 0).unwrap();
    let model = contest.game().model();
    assert_eq!(model.view_of(&state, contest.turn()).seen(), view.seen());
    assert_same_moves(&imagined, contest);
    state
}

/// What the functions that only agents and displays call make of a position.
fn opinions(contest: &mut Contest) -> Vec<String> {
    let (game, view) = (contest.game().clone(), contest.view(contest.turn()));
    let (program, mut runner, mut state) = (game.program(), Runner::new(&game), view.seen().clone());
    let mut opinions = vec![format!("{:?}", contest.readings(&view).unwrap()), contest.status(&view).unwrap()];
    for scorer in program.scorers().map(|it| it.1).chain(program.hook(Hook::Evaluate)) {
        opinions.extend(game.rules().seats().map(|seat| runner.call(scorer, seat, &mut state).unwrap().to_string()));
    }
    for (_, chooser) in program.choosers() {
        let mut offered = Vec::new();
        runner.offers(chooser, state.turn(), &mut state).unwrap().list(&mut offered);
        opinions.push(format!("{offered:?}"));
    }
    opinions
}

/// Plays one game on both tiers in step, and returns its length.
fn play_in_step(games: &[Game; 2], seed: u64) -> usize {
    let [mut native, mut interpreted] = games.each_ref().map(|game| Contest::new(game, seed).unwrap());
    let mut chance = Chance::new(seed);
    loop {
        assert_eq!(native.state(), interpreted.state());
        assert_eq!(native.legal_moves(), interpreted.legal_moves());
        check_names(&native);
        check_round_trip(&native);
        let legal = native.legal_moves();
        let Some(&mv) = legal.get(chance.below(legal.len() as u64) as usize) else {
            assert!(native.state().is_over());
            return native.events().len();
        };
        let imagined = check_imagination(&native, seed);
        if chance.below(4) == 0 {
            assert_eq!(imagined, check_imagination(&interpreted, seed));
            assert_eq!(opinions(&mut native), opinions(&mut interpreted));
        }
        native.play(mv).unwrap();
        interpreted.play(mv).unwrap();
    }
}

#[test]
fn random_games_agree_on_both_tiers_and_keep_every_invariant() {
    deep(|| {
        for id in Catalog::shipped().ids() {
            println!("{id}");
            let (games, mut plies) = (both_tiers(&id), 0);
            while plies < PLIES {
                plies += play_in_step(&games, plies as u64);
            }
        }
    });
}

#[test]
fn every_ruleset_is_native_unless_told_otherwise() {
    for id in Catalog::shipped().ids() {
        let [native, interpreted] = both_tiers(&id);
        assert!(native.program().is_native(), "{id}: {:?}", native.program().interpreted().collect::<Vec<_>>());
        assert!(!interpreted.program().is_native());
    }
}

#[test]
fn every_agent_of_every_ruleset_makes_legal_moves() {
    for id in Catalog::shipped().ids() {
        let game = try_shipped(&id, &[], Tier::Native).unwrap();
        Blueprint::check_own(&game).unwrap();
        assert_eq!(Blueprint::menu(&game)[..4], LEVELS);
        for agent in
            Blueprint::menu(&game).into_iter().chain(["random", "greedy", "maximax", "mcts"].map(str::to_owned))
        {
            let mut contest = Contest::new(&game, 3).unwrap();
            while contest.turn().is_some() && contest.state().ply() < 14 {
                let name = choice(&contest, &format!("{agent}:nodes=300"), 5);
                play(&mut contest, &name);
            }
            assert!(contest.state().ply() > 0);
        }
    }
}

#[test]
fn a_playout_draws_each_legal_move_equally_often() {
    // Sets, sets of several words, and a `legal` that vetoes most of what is offered.
    let tight = ["columns=5", "rows=3", "fleet=[3,3,3,3,3]"];
    for (game, opening) in [
        (shipped("murus-gallicus", &[]), "d1d3 d7d5"),
        (shipped("murus-gallicus", &["columns=12"]), ""),
        (shipped("battleship", &tight), "a1h"),
    ] {
        let (contest, mut runner, mut chance) = (after(&game, opening), Runner::new(&game), Chance::new(1));
        let mut counts = vec![0; contest.legal_moves().len()];
        for _ in 0..400 * counts.len() {
            let drawn = runner.random_move(&mut contest.state().clone(), &mut chance).unwrap();
            counts[contest.legal_moves().iter().position(|&mv| Some(mv) == drawn).unwrap()] += 1;
        }
        assert!(counts.iter().all(|count| (320..480).contains(count)), "{counts:?}");
    }
}
