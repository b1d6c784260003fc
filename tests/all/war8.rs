use rulesmith::game::Runner;

use crate::support::*;

#[test]
fn a_timeout_loses_the_turn_counts_as_a_ply_and_captures_nothing() {
    let game = shipped("war8", &["max_plies=22"]);
    let mut contest = at(&game, "7m/6M1/8/8/8/2m5/8/M5M1 1 20", "");
    contest.time_out().unwrap();
    assert_eq!(position(&contest), "7m/6M1/8/8/8/2m5/8/M5M1 2 21");
    contest.time_out().unwrap();
    assert_eq!(winners(&contest), Some(vec![1]));
}

#[test]
fn the_hud_counts_pieces_and_captures() {
    let mut contest = at(&shipped("war8", &[]), "7m/8/5M2/8/8/2m5/8/8 1 20", "f6g7");
    let readings = contest.readings(&contest.view(None)).unwrap();
    assert_eq!(readings.iter().map(|it| it.value).collect::<Vec<_>>(), [1, 1, 1, 0]);
}

#[test]
fn classic_scores_as_the_original_does() {
    let game = shipped("war8", &[]);
    let (_, classic) = game.program().scorers().find(|it| it.0 == "classic_score").unwrap();
    // White has 3 pieces, 8 moves and distances 4 + 0 + 6; Black's one is blocked, at distance 6.
    for (ply, blocking) in [(20, 500), (2, 120)] {
        let mut state = game.model().read_position(&format!("7m/6M1/8/8/3M4/8/8/7M 1 {ply}")).unwrap();
        let wanted = 2000 * 2 + 25 * (3 + 4 + 1) + blocking + (6 - 10);
        assert_eq!(Runner::new(&game).call(classic, FIRST, &mut state), Ok(wanted));
    }
}
