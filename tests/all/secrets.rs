//! Nothing that a player or an agent is given depends on what is hidden from them.

use std::collections::HashSet;

use rulesmith::game::Contest;
use rulesmith::script::Tier;
use rulesmith::search::Blueprint;
use rulesmith::state::Deed;

use crate::support::*;

const SOUTH: &str = "a1h a2h a3h a4h a5h";
const SHOTS: &str = "j10 a1 i10 j9 a9 b1 e5 j8 b9 j7";

/// Two games in which North's fleets differ, in places and in order, but South has learnt the same.
fn twins() -> [Contest; 2] {
    let game = shipped("battleship", &[]);
    ["a9h a1h f1h f3h i10h", "a9h g2v c2v a4v i10h"].map(|north| after(&game, &format!("{SOUTH} {north} {SHOTS}")))
}

#[test]
fn views_do_not_depend_on_the_hidden_fleet() {
    let [mut a, mut b] = twins();
    assert_ne!(a.state(), b.state());
    assert_ne!(a.view(Some(second())), b.view(Some(second())));
    for viewer in [Some(FIRST), None] {
        let view = a.view(viewer);
        assert_eq!(view, b.view(viewer));
        assert_eq!(format!("{view:?}"), format!("{:?}", b.view(viewer)));
        assert_eq!((a.readings(&view), a.status(&view)), (b.readings(&view), b.status(&view)));
    }
    assert_eq!(a.legal_moves(), b.legal_moves());
}

#[test]
fn the_record_shows_that_the_enemy_placed_but_not_where() {
    let [contest, _] = twins();
    let hidden =
        |viewer| contest.view(viewer).events().iter().map(|it| it.deed == Deed::Hidden).take(11).collect::<Vec<_>>();
    assert_eq!(hidden(Some(FIRST)), [[false; 5].as_slice(), &[true; 5], &[false]].concat());
    assert_eq!(hidden(None), [[true; 10].as_slice(), &[false]].concat());
    let placing = after(contest.game(), &format!("{SOUTH} c7h"));
    assert_eq!(placing.last_line(Some(FIRST)).unwrap(), "6. North: (secret)");
    assert_eq!(placing.last_line(Some(second())).unwrap(), "6. North: c7h");
}

#[test]
fn no_agents_move_depends_on_the_hidden_fleet() {
    let [a, b] = twins();
    for agent in Blueprint::menu(a.game()).into_iter().chain(["random", "greedy", "maximax", "mcts"].map(str::to_owned))
    {
        for seed in 0..4 {
            let agent = format!("{agent}:nodes=3000");
            assert_eq!(choice(&a, &agent, seed), choice(&b, &agent, seed), "{agent}");
        }
    }
}

#[test]
fn no_agent_foresees_a_draw() {
    let toml = format!("{TOML}agents.seer = \"script:choose=peek\"");
    let script = "fn moves() { for side in 1..=6 { offer(call_it, side); } }
        fn call_it(side) { if random(1, 6) == side { win(\"right\"); } else { lose(\"wrong\"); } }
        fn peek() { offer(call_it, random(1, 6)); }";
    let game = written(&toml, script, Tier::Native);
    for agent in ["greedy", "maximax", "mcts:playouts=50", "seer"] {
        let calls: HashSet<String> =
            (0..30).map(|seed| choice(&Contest::new(&game, seed).unwrap(), agent, 7)).collect();
        assert_eq!(calls.len(), 1, "{agent} must not depend on the game's seed");
        let wins = crate::agents::series(&game, &[agent, agent], 600, false, 1).seat_wins[0];
        assert!((65..135).contains(&wins), "{agent} calls {wins} of 600");
    }
}

#[test]
fn a_variable_can_be_secret() {
    let toml = format!(
        "{TOML}variables.card = {{ start = 0, per_player = true, visible = \"owner\" }}\nvariables.top = {{ start = 0, visible = \"nobody\" }}"
    );
    let script = "fn setup() { card[One] = 4; card[Two] = 5; game.top = 6; } fn moves() { offer(act); } fn act() {}";
    assert!(try_written(&toml, script, Tier::Native).err().unwrap().to_string().contains("no `fn imagine()`"));
    let contest = after(&written(&toml, &format!("{script} fn imagine() {{}}"), Tier::Native), "");
    let seen = |viewer| contest.game().model().position(contest.view(viewer).seen());
    assert_eq!(
        [Some(FIRST), Some(second()), None].map(seen),
        ["4/4/4/4 1 0 card=4,0", "4/4/4/4 1 0 card=0,5", "4/4/4/4 1 0"]
    );
}
