//! A move's life, and the parts of the engine that no shipped game shows by itself.

use rulesmith::game::Contest;
use rulesmith::lab::perft;
use rulesmith::script::Tier;
use rulesmith::state::Ending;

use crate::support::*;

const PLACE: &str = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }";

fn on_both_tiers(toml: &str, script: &str, test: impl Fn(Contest)) {
    TIERS.into_iter().for_each(|tier| test(after(&written(toml, script, tier), "")));
}

#[test]
fn three_in_a_line_has_the_known_counts() {
    let toml = TOML.replace("columns = 4, rows = 4", "columns = 3, rows = 3");
    let script = format!("{PLACE} fn after_move() {{ if mine().has_line(size) {{ win(\"line\"); }} }}");
    let contest = after(&written(&toml, &script, Tier::Native), "");
    let counts: Vec<u64> = (1..=9).map(|depth| perft(&contest, depth, 2).unwrap()).collect();
    assert_eq!(counts, [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
}

#[test]
fn again_keeps_the_turn_and_the_first_result_stands() {
    let script = format!(
        "{PLACE} fn after_move() {{ if ply() == 1 {{ again(); }} if ply() == 3 {{ lose(\"first\"); win(\"second\"); }} }}"
    );
    on_both_tiers(TOML, &script, |mut contest| {
        play(&mut contest, "a1 b1 c1");
        assert_eq!(position(&contest), "4/4/4/SSs1 1 3 result=1 reason=first");
    });
}

#[test]
fn the_ply_limit_cuts_a_game_off_and_is_no_draw() {
    on_both_tiers(&format!("ply_limit = 2\n{TOML}"), PLACE, |mut contest| {
        play(&mut contest, "a1 b1");
        assert_eq!(contest.state().outcome().unwrap().ending, Ending::CutOff);
        assert!(contest.legal_moves().is_empty());
    });
}

#[test]
fn a_stuck_that_does_not_end_the_game_passes_the_turn() {
    let script = "fn moves() { if me == One { offer(place, empty() & cell(1, 1).within(1)); } } fn place(cell) { put(cell, stone); }";
    on_both_tiers(TOML, &format!("{script} fn stuck() {{ game.score += 1; }}"), |mut contest| {
        play(&mut contest, "a1 b1 a2");
        assert_eq!(position(&contest), "4/4/S3/SS2 1 3 score=3");
        play(&mut contest, "b2");
        assert_eq!(contest.state().outcome().unwrap().ending, Ending::Drawn);
    });
    on_both_tiers(TOML, script, |mut contest| {
        play(&mut contest, "a1");
        assert!(position(&contest).ends_with("result=draw reason=no moves"));
    });
}

#[test]
fn a_timeout_loses_unless_the_script_says_otherwise() {
    on_both_tiers(TOML, PLACE, |mut contest| {
        contest.time_out().unwrap();
        assert!(position(&contest).ends_with("result=2 reason=time"));
    });
}

#[test]
fn three_players_on_a_hexagon_can_share_a_win() {
    let toml = TOML
        .replace("\"Two\"]", "\"Two\", \"Three\"]")
        .replace("columns = 4, rows = 4", "shape = \"hexagon\", side = 2");
    let script = format!("{PLACE} fn after_move() {{ if ply() == 3 {{ win([One, Three], \"allies\"); }} }}");
    on_both_tiers(&toml, &script, |mut contest| {
        assert_eq!(moves(&contest), ["a2", "a3", "b1", "b2", "b3", "c1", "c2"]);
        play(&mut contest, "b1 b2 a3");
        assert_eq!(position(&contest), "S[3]1#/1s1/#S1 1 3 result=1,3 reason=allies");
        assert_eq!(position(&at(contest.game(), &position(&contest), "")), position(&contest));
    });
}

#[test]
fn each_kind_of_parameter_has_a_name() {
    let script = "fn moves() { let a1 = cell(1, 1); offer(a, a1, -2); offer(b, a1, a1.shift(N), stone); offer(a, a1, NE); offer(a, a1, \"h\"); offer(c, 7); }
        fn a(cell, it) { print(`${cell} ${it}`); } fn b(from, to, piece) { print(piece); } fn c(number) {}";
    on_both_tiers(TOML, script, |mut contest| {
        assert_eq!(moves(&contest), ["a1:-2", "a1a2s", "a1h", "a1ne", "c:7"]);
        play(&mut contest, "a1:-2 a1ne a1a2s");
        assert_eq!(contest.take_printed(), ["a1 -2", "a1 NE", "stone"]);
    });
}

#[test]
fn a_hook_outside_the_subset_is_interpreted_and_the_others_stay_native() {
    let script = "fn moves() {
        let weights = #{ near: 1.5, seen: [ply()] };
        for cell in [cell(1, 1), cell(2, 1)].filter(|it| it in empty() && it !in mine(stone) && weights.near > 1.0) { offer(place, cell); }
    }
    fn place(cell) { put(cell, stone); }";
    let game = written(TOML, script, Tier::Native);
    let reasons: Vec<_> =
        game.program().interpreted().map(|it| (it.location.as_ref().unwrap().line, it.message.as_str())).collect();
    assert_eq!(
        reasons,
        [(
            2,
            "`moves` is interpreted, because a map that is not constant and holds an array or very large sets cannot be compiled"
        )]
    );
    assert!(!game.program().is_native());
    assert_eq!(moves(&after(&game, "a1")), ["b1"]);
}

#[test]
fn a_rulesets_names_hide_the_engines_but_not_from_the_prelude() {
    let script = "const SEATS = 0; const AHEAD = [FORWARD];
        fn empty() { NO_CELLS } fn owned(seat) { BOARD }
        fn setup() { scatter(stone, 16, Two); }
        fn moves() { offer(act, empty()); offer(act, cell(2, 2).neighbours(AHEAD)); }
        fn act(cell) { if ply() == 2 { most_pieces_win(\"count\"); } }";
    on_both_tiers(TOML, script, |mut contest| {
        assert_eq!(moves(&contest), ["b3"]);
        play(&mut contest, "b3 b1");
        assert_eq!(winners(&contest), Some(vec![2]));
    });
}

#[test]
fn a_method_on_a_variable_does_not_count_as_changing_it() {
    let toml = format!("{TOML}variables.spot = {{ start = \"a1\" }}");
    let script =
        "fn moves() { offer(place, game.spot.shift(N)); } fn place(cell) {} fn status() { game.score.to_string() }";
    on_both_tiers(&toml, script, |mut contest| {
        assert_eq!((moves(&contest), contest.status(&contest.view(None)).unwrap()), (vec!["a2".into()], "0".into()));
    });
}

#[test]
fn a_variable_that_changes_type_is_valid_rhai() {
    let script = "fn moves() { let last = (); for cell in BOARD { if last != () { offer(place, last); } last = cell; } } fn place(cell) {}";
    on_both_tiers(TOML, script, |contest| assert_eq!(contest.legal_moves().len(), 15));
}

#[test]
fn counters_are_in_the_search_key_but_not_the_position_key() {
    let game = shipped("war8", &[]);
    let model = game.model();
    let [plain, later, counted, other_turn] = ["1 0", "1 9", "1 0 captures=1,0", "2 0"]
        .map(|rest| model.read_position(&format!("m7/8/8/8/8/8/8/M7 {rest}")).unwrap());
    assert_eq!(model.position_key(&plain), model.position_key(&later));
    assert_eq!(model.position_key(&plain), model.position_key(&counted));
    assert_ne!(model.position_key(&plain), model.position_key(&other_turn));
    assert_ne!(model.search_key(&plain), model.search_key(&counted));
}

#[test]
fn on_hexes_relative_directions_turn_in_sixths() {
    let toml = "players = [\"One\", \"Two\"]\nboard = { shape = \"hexagon\", side = 2, forward = { One = \"E\" } }";
    for (direction, cell) in [
        ("FORWARD", "c2"),
        ("FORWARD_RIGHT", "c1"),
        ("BACK_RIGHT", "b1"),
        ("BACK", "a2"),
        ("BACK_LEFT", "a3"),
        ("FORWARD_LEFT", "b3"),
        ("LEFT", ""),
    ] {
        let script = format!("fn moves() {{ offer(act, cells(cell(\"b2\")).shift({direction})); }} fn act(cell) {{}}");
        for tier in TIERS {
            assert_eq!(moves(&after(&written(toml, &script, tier), "")).join(" "), cell, "{direction}");
        }
    }
}

#[test]
fn within_goes_round_holes_from_a_cell_as_from_a_set() {
    let toml = "players = [\"One\"]\nboard = { columns = 3, rows = 3, holes = \"b1 b2\" }";
    for centre in ["cell(\"a1\")", "cells(cell(\"a1\"))", "BOARD.first().shift(N, ply())"] {
        let script = format!("fn moves() {{ offer(act, {centre}.within(2)); }} fn act(cell) {{}}");
        for tier in TIERS {
            assert_eq!(moves(&after(&written(toml, &script, tier), "")), ["a1", "a2", "a3", "b3"]);
        }
    }
}
