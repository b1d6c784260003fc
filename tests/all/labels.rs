//! What people call moves: labels, algebraic notation, and the move list.

use rulesmith::script::Tier;

use crate::desk::{Desk, terms};
use crate::support::*;

const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 \
    Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

fn label(contest: &rulesmith::game::Contest, mv: rulesmith::state::Move) -> String {
    contest.runner().label(&contest.view(contest.turn()), contest.legal_moves(), mv).unwrap().unwrap()
}

#[test]
fn a_printed_game_is_read_and_written_as_it_was_printed() {
    let mut contest = after(&shipped("chess", &[]), "");
    for written in OPERA.split_whitespace() {
        let mv = contest.parse_move(written).unwrap();
        assert_eq!(label(&contest, mv), written);
        contest.play(mv).unwrap();
    }
    assert_eq!(contest.transcript().moves[..3], ["e2e4", "e7e5", "g1f3"]);
}

#[test]
fn every_move_of_random_games_has_a_label_of_its_own_that_reads_back() {
    let (game, mut chance) = (shipped("chess", &[]), rulesmith::state::Chance::new(5));
    let mut contest = after(&game, "");
    while contest.turn().is_some() && contest.events().len() < 160 {
        let legal = contest.legal_moves().to_vec();
        for &mv in legal.iter().step_by(3) {
            assert_eq!(contest.parse_move(&label(&contest, mv)), Ok(mv), "{}", position(&contest));
        }
        contest.play(legal[chance.below(legal.len() as u64) as usize]).unwrap();
    }
}

#[test]
fn notation_may_be_typed_loosely_but_not_ambiguously() {
    let contest = at(&shipped("chess", &[]), "1n2k3/P7/8/R2pP3/2p5/1P1B4/8/RN2K1NR w KQ d6 0 1", "");
    let name = |text| contest.parse_move(text).map(|mv| contest.game().model().move_name(mv));
    for (typed, meant, written) in [
        ("exd6 e.p.", "e5d6", "exd6"),
        ("0-0", "", ""),
        ("axb8=Q+", "a7b8q", "axb8=Q+"),
        ("a8N", "a7a8n", "a8=N"),
        ("R1a3", "a1a3", "R1a3"),
        ("Ra5-a3", "a5a3", "R5a3"),
        ("bxc4", "b3c4", "bxc4"),
        ("Bxc4!?", "d3c4", "Bxc4"),
        ("nf3", "g1f3", "Nf3"),
        ("12.Ng1f3", "g1f3", "Nf3"),
    ] {
        assert_eq!(name(typed).unwrap_or_default(), meant, "{typed}");
        assert_eq!(contest.parse_move(typed).map(|mv| label(&contest, mv)).unwrap_or_default(), written);
    }
    let reason = name("Ra3").unwrap_err().reason;
    assert!(reason.contains("R1a3") && reason.contains("R5a3"), "{reason}");
}

#[test]
fn the_command_line_takes_numbered_moves_and_keeps_its_own_names() {
    let home = Home::new();
    let mut command = home.command("show chess --json");
    let output = command.args(["--moves", "1. f3 e5 2.g4 2... Qh4# 0-1"]).output().unwrap();
    let shown: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(shown["reason"], "checkmate");
}

#[test]
fn the_window_lists_algebraic_moves_and_captured_pieces() {
    let home = Home::new();
    let mut chess = terms(&home, "chess", &[], "human,human");
    chess.played = OPERA.split_whitespace().take(21).map(str::to_owned).collect();
    let mut desk = Desk::open(&home, Some(chess));
    desk.sees("Bxb5+").sees("pawn, pawn, pawn, bishop").sees("pawn, knight, knight");
    assert!(!desk.click("Nxb5").sees("Looking back: 19 of 21").shows("pawn, pawn, pawn"));
    desk.keys("End U").cells(0, "c4 d5").sees("Bd5");
}

const BIDDING: &str = r#"
    fn moves() { for amount in [1, 5] { offer(bid, amount); } offer(lay, empty(), "h"); offer(lay, empty(), "v"); }
    fn bid(amount) { game.score += amount; again(); }
    fn lay(spot, way) { put(spot, stone); }
    fn covered(spot, way) { cells(spot) }
    fn bid_label(amount) { `Raise to ${game.score + amount}` }"#;
const NOTES: &str = "actions.bid.label = \"bid_label\"\nactions.lay = { footprint = \"covered\", parameters = { h = \"lengthwise\" } }\n";

#[test]
fn a_strangers_labels_are_on_buttons_in_the_list_by_whole_turns_and_can_be_typed() {
    let home = Home::new();
    home.game("mine", &format!("{TOML}{NOTES}"), BIDDING);
    let mut desk = Desk::playing(&home, "mine", &[], "human,human");
    desk.click("Raise to 5 (2)")
        .click("Raise to 6 (1)")
        .sees("It lies lengthwise: turn it")
        .keys("Z")
        .sees("It lies v: turn it");
    desk.cells(0, "a1").sees("Raise to 5 Raise to 6 a1v");
    assert_eq!(desk.contest().parse_move("raise to 11"), desk.contest().parse_move("bid:5"));

    let wrong = BIDDING.replace("bid_label(amount) { `Raise to ${game.score + amount}` }", "bid_label() { 1 }");
    let fault = try_written(&format!("{TOML}{NOTES}"), &wrong, Tier::Native).err().unwrap().to_string();
    assert!(fault.contains("no `bid_label` with the same parameters as `bid`"), "{fault}");
}

#[test]
fn runs_of_waits_are_folded_and_a_continued_game_has_its_chart() {
    let home = Home::new();
    let mut war = terms(&home, "art-of-war", &[], "human");
    war.played = ["e5", "wait", "(x30)", "t20", "wait", "(x2)"].map(str::to_owned).into();
    let mut desk = Desk::open(&home, Some(war));
    desk.sees("Wait × 30").sees("Wait × 2").sees("Soldiers / Generation");
    assert_eq!(desk.harness.state().session().unwrap().chart().len(), 35);
}
