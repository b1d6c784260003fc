//! In every game with secrets, two positions that differ only in what a seat cannot see are the same to that seat.

use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::{Catalog, Seat};
use rulesmith::script::Tier;
use rulesmith::search::Blueprint;
use rulesmith::session::{Sight, Snapshot};
use rulesmith::state::Chance;

use crate::support::*;

fn games() -> Vec<Game> {
    let own = Catalog::shipped().ids().into_iter().map(|id| try_shipped(&id, &[], Tier::Interpreted).unwrap());
    let ids: Vec<String> = own.filter(|game| game.traits().secrets).map(|game| game.rules().id.clone()).collect();
    let foggy = [
        shipped("skirmish", &["fog=true"]),
        shipped("skirmish/teams", &["fog=true"]),
        shipped("art-of-war/kit", &["fog=true", "columns=30", "rows=30", "armies=3", "interval=2", "artillery=true"]),
    ];
    let fixtures = ["letters", "fog"].map(|id| fixture(id, Tier::Native));
    ids.iter().map(|id| shipped(id, &[])).chain(foggy).chain(fixtures).collect()
}

/// Returns whether the two really differed.
fn compare_twins(contest: &Contest, seat: Seat) -> bool {
    let (game, model) = (contest.game(), contest.game().model());
    let guess = imagined(contest, seat, 1).remove(0);
    assert_eq!(model.view_of(&guess, Some(seat)).seen(), contest.view(Some(seat)).seen());

    let [mut real, mut twin] = [contest.state(), &guess].map(|state| at(game, &model.position(state), ""));
    let differs = real.state() != twin.state();
    if twin.turn() != real.turn() {
        assert_ne!(real.turn(), Some(seat));
        return false;
    }
    assert_eq!(Snapshot::of(&mut real, Sight::Seat(seat)), Snapshot::of(&mut twin, Sight::Seat(seat)));
    if real.turn() == Some(seat) {
        for agent in Blueprint::menu(game).into_iter().chain(["greedy", "maximax", "mcts"].map(str::to_owned)) {
            let agent = format!("{agent}:nodes=200");
            assert_eq!(choice(&real, &agent, 1), choice(&twin, &agent, 1), "{agent}");
        }
    }

    // Each goes on by a move of its own. Unless that shows the seat something, the logs must be the same.
    let mut chance = Chance::new(contest.state().ply());
    wander(&mut real, 1, &mut chance.clone());
    wander(&mut twin, 1, &mut chance);
    if real.view(Some(seat)) == twin.view(Some(seat)) {
        assert_eq!(Snapshot::of(&mut real, Sight::Seat(seat)).log, Snapshot::of(&mut twin, Sight::Seat(seat)).log);
    }
    differs
}

#[test]
fn no_view_snapshot_log_or_agent_depends_on_a_secret() {
    deep(|| {
        for game in games() {
            println!("{}", game.rules().id);
            let (mut contest, mut chance, mut differences) = (after(&game, ""), Chance::new(1), 0);
            while contest.turn().is_some() && contest.events().len() < 70 {
                differences += game.rules().moving_seats().filter(|&seat| compare_twins(&contest, seat)).count();
                let plies = 1 + contest.events().len() / 4;
                wander(&mut contest, plies, &mut chance);
            }
            assert!(differences > 0);
        }
    });
}

#[test]
fn the_short_versions_of_two_trials_are_native_and_sound() {
    let home = Home::new();
    for id in ["letters", "fog"] {
        assert!(fixture(id, Tier::Native).program().is_native(), "{id}");
        let report = home.json(&format!("check {}/tests/games/{id}", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(report["ok"], true, "{report}");
    }
}
