//! The selective alpha-beta: what its bets gain, and that no ruleset has to be written for them.

use rulesmith::game::Contest;
use rulesmith::script::Tier;
use rulesmith::search::WIN;

use crate::speed::search;
use crate::support::*;

#[test]
fn it_looks_deeper_with_the_same_nodes() {
    let contest = after(&shipped("chess", &[]), "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6");
    let depths = ["0", "80"].map(|margin| search(&contest, &format!("alphabeta:nodes=50000,selective={margin}")).depth);
    assert!(depths[1] > depths[0], "{depths:?}");
}

#[test]
fn it_follows_a_line_of_checks_to_the_mate() {
    // Two checks with the knight, the queen given up on g8, and a smothered mate.
    let contest = at(&shipped("chess", &[]), "r6k/6pp/8/6N1/8/1Q6/6PP/7K 1 0", "");
    let choice = search(&contest, "alphabeta:nodes=30000,selective=80");
    assert_eq!((contest.game().model().move_name(choice.best).as_str(), choice.score), ("g5f7", Some(WIN - 7)));
}

#[test]
fn a_promotion_is_not_skipped_as_quiet() {
    // The rook draws the guard from the last rank, or is taken for a new queen.
    let contest = at(&shipped("chess", &[]), "r5k1/2P2pp1/7p/8/8/7P/5PP1/1R4K1 1 0", "");
    assert_eq!(choice(&contest, "alphabeta:nodes=5000,selective=80", 1), "b1b8");
}

#[test]
fn a_depth_keeps_the_search_exact() {
    let contest = after(&shipped("chess", &[]), "e2e4 d7d5");
    assert_eq!(search(&contest, "alphabeta:depth=3,selective=80"), search(&contest, "alphabeta:depth=3"));
}

#[test]
fn rules_that_fail_after_a_pass_or_with_no_move_made_are_still_played() {
    let toml = r#"players = ["One", "Two"]
        board = { columns = 6, rows = 6 }
        pieces.stone = { letter = "S" }"#;
    let script = r#"fn moves() {
            if mine().count() + 1 < theirs().count() || mine().count() > theirs().count() { throw "a pass"; }
            offer(place, empty());
        }
        fn place(cell) { put(cell, stone); }
        fn legal() { if occupied().count() != ply() { throw "a pass"; } if me == One && ply() % 2 == 0 { throw "no move"; } true }
        fn evaluate() { (mine() & BORDER).count() - (theirs() & BORDER).count() }"#;
    for tier in [Tier::Native, Tier::Interpreted] {
        let contest = Contest::new(&written(toml, script, tier), 1).unwrap();
        assert!(search(&contest, "alphabeta:nodes=3000,selective=1").depth >= 4);
    }
}
