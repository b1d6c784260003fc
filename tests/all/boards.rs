//! Graphs, edges, tracks, zones, lists and long turns: what they do on both tiers, and what is said when they are misused.

use rulesmith::game::Contest;
use rulesmith::lab::perft_turns;
use rulesmith::script::Tier;

use crate::desk::{Desk, terms};
use crate::support::*;

const HEAD: &str = "players = ['One', 'Two']\npieces.man.letter = 'M'\n";
const GRAPH: &str = "[board]\nshape = 'graph'\n";
const GRID: &str = "board = { columns = 3, rows = 3 }\n";

fn act(body: &str) -> String {
    format!("fn moves() {{ offer(act); }}\nfn act() {{\n{body}\n}}")
}

/// The position after one action, which must be compiled, be the same on both tiers, and be read back as it is written.
fn acted(toml: &str, body: &str) -> String {
    let games = TIERS.map(|tier| written(&format!("{HEAD}{toml}"), &act(body), tier));
    assert!(games[0].program().is_native(), "{body}");
    let [native, interpreted] = games.each_ref().map(|game| position(&after(game, "act")));
    assert_eq!(native, interpreted, "{body}");
    assert_eq!(position(&at(&games[0], &native, "")), native);
    native
}

#[test]
fn whole_turns_are_counted_as_other_programs_count_them() {
    let cases: [(&str, &[&str], &[u64]); 7] = [
        ("go", &[], &[82, 6643]),
        ("draughts", &[], &[7, 49, 302, 1469, 7361, 36_768]),
        ("morris", &[], &[24, 552, 12_144]),
        ("kalah", &[], &[10, 116, 1022, 9682]),
        ("quoridor", &[], &[131, 16_677]),
        ("dots-and-boxes", &["columns=2", "rows=2"], &[12, 132, 1320, 12_552, 118_080]),
        ("minishogi", &[], &[14, 181, 2512, 35_401, 533_203]),
    ];
    for (id, options, counts) in cases {
        let contest = Contest::new(&shipped(id, options), 1).unwrap();
        let found: Vec<u64> = (1..=counts.len()).map(|depth| perft_turns(&contest, depth, 1).unwrap()).collect();
        assert_eq!(found, counts, "{id}");
    }
}

#[test]
fn bad_equipment_is_refused_with_its_line() {
    #[rustfmt::skip]
    let cases = [
        (GRAPH, "points = { a = [0, 0], b = [1, 0] }\nlines = ['a c']", 6, "no point called `c`"),
        (GRAPH, "points = { a = [0, 0], b = [1, 0] }\nlines = ['a a']", 6, "has `a` twice"),
        (GRAPH, "[board.points]\na = [0, 0]\na = [1, 0]", 7, "duplicate key"),
        (GRAPH, "[board.points]\nyork = [0, 0]\nYork = [1, 0]", 7, "two points are called `York`"),
        (GRAPH, "points = { 'a b' = [0, 0] }", 5, "could not name the point"),
        (GRAPH, "points = { a = [nan, 0] }", 5, "from 0"),
        (GRID, "tracks.way.cells = 'a1-d1'", 4, "leaves the board"),
        (GRID, "tracks.way.cells = 'a1-c2'", 4, "no straight line"),
        (GRID, "tracks.way.cells = 'a1 b1 a1'", 4, "a1 twice"),
        (GRID, "zones.man = { per_cell = true }", 4, "both a piece and a zone"),
        (GRID, "zones.hand = { start = { men = 3 } }", 4, "no piece called `men`"),
        (GRID, "zones.hand = { start = { man = 3 }, capacity = 2 }", 4, "from 0 to 2 pieces"),
        (GRID, "zones.pile = { per_cell = true, ordered = true, capacity = 65 }", 4, "from 1 to 64"),
        (GRID, "turns.minimise = 'absent'", 4, "no `fn absent()`"),
        (GRID, "variables.dice = { start = [1, 2, 3], capacity = 2 }\nzones.hand = {}\nactions.act.from = 'hand'", 4, "must hold its `start`"),
        ("[board]\n", "map = '''\nM . .\n. .\n. . m\n'''", 6, "has 2 cells, but needs 3"),
        ("[board]\n", "map = '''\nM . .\n. ? .\n'''", 6, "`?` on b1"),
        ("", "format = 2\nboard = { columns = '$(size + 1)', rows = 3 }", 4, "no option called `size`"),
        ("", "board = { columns = 200, rows = 200, edges = true }", 3, "up to 16384"),
    ];
    for (board, rest, line, cause) in cases {
        let faults = try_written(&format!("{HEAD}{board}{rest}"), &act(""), Tier::Native).err().expect(rest);
        let text = faults.to_string();
        assert!(text.contains(&format!("game.toml:{line}:")) && text.contains(cause), "{text}");
        assert_eq!(faults.0.len(), 1, "{text}");
    }
}

#[test]
fn habits_from_other_boards_get_advice() {
    let toml = format!("{HEAD}variables.seen.cells = ''\nzones.hand.per_player = true\n{GRAPH}points.a = [0, 0]");
    for (body, advice) in [
        ("mine().shift(N);", "a graph has no directions"),
        ("game.seen.push(cell(\"a\"));", "`set |= cell`"),
        ("hand[me].count();", ".of(seat)"),
    ] {
        let text = try_written(&toml, &act(body), Tier::Native).err().expect(body).to_string();
        assert!(text.contains(advice), "{text}");
    }
    let game = written(&toml, &act("let open = empty(); open.filter(|it| it in open);"), Tier::Native);
    assert!(after(&game, "").play_named("act").unwrap_err().to_string().contains("on a copy"));
}

#[test]
fn a_misused_zone_is_an_error_with_its_line_and_the_game_is_kept() {
    let toml = format!(
        "{HEAD}{GRID}zones.pile = {{ per_cell = true, capacity = 2 }}\nvariables.dice = {{ start = [1], capacity = 2 }}
        zones.hand = {{ per_player = true, start = {{ man = 1 }}, capacity = 1 }}"
    );
    for (body, cause) in [
        ("add(hand, man);", "One's `hand` is full"),
        ("discard(hand, 2);", "so 2 cannot be taken"),
        ("add(hand, man, -1);", "cannot be -1"),
        ("add(cell(\"a1\"), man, 3);", "a1 is full"),
        ("discard(cell(\"a1\"));", "a1 is empty"),
        ("discard(hand); transfer(cell(\"a1\"), hand);", "a1 is empty"),
        ("add(cell(\"a1\"), man); add(cell(\"a1\"), man, opponent);", "must be alike"),
        ("game.dice = [1, 2, 3];", "`dice` is full"),
        ("game.dice[3] = 1;", "outside an array"),
    ] {
        for tier in TIERS {
            let mut contest = Contest::new(&written(&toml, &act(body), tier), 1).unwrap();
            let (before, text) = (position(&contest), contest.play_named("act").expect_err(body).to_string());
            assert!(text.contains("rules.rhai:3:") && text.contains(cause), "{text}");
            assert_eq!((position(&contest), moves(&contest)), (before, vec!["act".to_owned()]));
        }
    }
}

#[test]
fn stacks_keep_their_order_and_reserves_take_pieces_over() {
    let toml = "board = { map = 'M m K' }\npieces.king.letter = 'K'\nzones.pile = { per_cell = true, ordered = true }
        zones.hand = { per_player = true }";
    let cells = "let a = cell(\"a1\"); let b = cell(\"b1\"); let c = cell(\"c1\");";
    for (body, wanted) in [
        ("transfer(b, a); transfer(c, a);", "<MmK>2 2 1 hand=-,-"),
        ("transfer_under(b, a); transfer_under(c, a);", "<KmM>2 2 1 hand=-,-"),
        ("transfer(b, a); transfer(c, a); transfer(a, b, 2);", "M<mK>1 2 1 hand=-,-"),
        ("transfer(b, a); transfer(c, a); move_piece(a, c); discard(c, man);", "2<MK> 2 1 hand=-,-"),
        ("transfer(b, hand); transfer(c, hand.of(opponent)); transfer(hand, a);", "M(2)2 2 1 hand=-,K"),
        ("transfer(b, a); if owner_in(a, 1) == me && owner_in(a, -1) == opponent { remove(a); }", "2K 2 1 hand=-,-"),
    ] {
        let game = written(&format!("{HEAD}{toml}"), &act(""), Tier::Native);
        assert_eq!(acted(toml, &format!("{cells} {body}")), position(&at(&game, wanted, "")), "{body}");
    }
}

#[test]
fn lists_and_sets_are_changed_as_arrays_and_sets_are() {
    let toml = format!(
        "{GRID}variables.dice = {{ start = [3, 1], capacity = 4 }}\nvariables.seen = {{ cells = 'a1', per_player = true }}"
    );
    for (body, wanted) in [
        ("game.dice.push(-5);", "dice=3:1:-5"),
        ("game.dice.remove(0);", "dice=1 "),
        ("game.dice[-1] += 4;", "dice=3:5"),
        ("game.dice.clear();", "dice=-"),
        ("let copy = game.dice; copy.push(9); game.dice = [copy.len(), game.dice.len()];", "dice=3:2"),
        ("seen[me] |= cell(\"c3\"); seen[opponent] = NO_CELLS;", "seen=a1:c3,-"),
    ] {
        let found = acted(&toml, body) + " ";
        assert!(found.contains(wanted), "{body}: {found}");
    }
}

#[test]
fn a_track_gives_each_player_a_way_and_a_graph_goes_by_its_lines() {
    let toml = format!(
        "variables.n.start = 0\ntracks.way = {{ One = 'a b c', Two = 'c b d' }}\ntracks.ring = {{ cells = 'a b d', loop = true }}
        {GRAPH}points = {{ a = [0, 0], b = [1, 0], c = [2, 0], d = [1, 1] }}\nlines = ['a b c', 'b d']"
    );
    let cells = "let a = cell(\"a\"); let b = cell(\"b\"); let c = cell(\"c\"); let d = cell(\"d\");";
    for holds in [
        "way.ahead(a, 2) == c && way.ahead(a, 3) == NOWHERE && way.of(opponent).ahead(b, 1) == d",
        "ring.ahead(a, -1) == d && ring.ahead(a, 7) == b && way.step_of(d) == 0 && way.cell_at(2) == b",
        "beyond(a, b) == c && beyond(d, b) == NOWHERE && between(a, c) == cells(b)",
        "path_length(a, d, NO_CELLS) == 2 && path_length(a, d, b) == -1 && b.neighbours() == BOARD - b",
        "BOARD.in_lines(3) == BOARD - d && !(a | b | d).has_line(3)",
    ] {
        assert!(acted(&toml, &format!("{cells} if {holds} {{ game.n = 1; }}")).ends_with("n=1"), "{holds}");
    }
}

#[test]
fn edges_and_corners_are_shared_by_the_faces_that_touch_them() {
    for (shape, edges, corners) in [("columns = 3, rows = 2", 17, 12), ("shape = 'hexagon', side = 2", 30, 24)] {
        let toml = format!("board = {{ {shape}, edges = true, corners = true }}\nvariables.n.start = 0");
        let body = "if EDGES.all(|it| it.corners().count() == 2) { game.n = 100 * EDGES.count() + CORNERS.count(); }";
        assert!(acted(&toml, body).ends_with(&format!("n={edges}{corners}")), "{shape}");
    }
    let game = shipped("dots-and-boxes", &[]);
    assert_eq!(position(&after(&game, "a1e")), position(&after(&game, "b1w")));
}

#[test]
fn a_move_can_have_two_parameters() {
    let rhai = "fn moves() { for count in 1..=2 { for face in 5..=6 { offer(bid, count, face); } } offer(drop, cell(\"a1\"), man, 3); }
        fn bid(count, face) { game.n = 10 * count + face; } fn drop(at, kind, worth) { put(at, kind); game.n = worth; }";
    for tier in TIERS {
        let game = written(&format!("{HEAD}{GRID}variables.n.start = 0"), rhai, tier);
        assert_eq!(moves(&after(&game, "")), ["a1m:3", "bid:1:5", "bid:1:6", "bid:2:5", "bid:2:6"]);
        assert_eq!(position(&after(&game, "bid:2:5")), "3/3/3 2 1 n=25");
        assert_eq!(position(&after(&game, "a1m:3")), "3/3/M2 2 1 n=3");
    }
}

#[test]
fn the_log_says_what_is_on_top_of_a_stack_and_not_that_a_covered_piece_was_lost() {
    let home = Home::new();
    let toml = format!("{HEAD}board.map = 'M m . m'\nzones.pile = {{ per_cell = true, ordered = true }}");
    let rhai = "fn moves() { for from in mine() { offer(climb, from, from.neighbours()); } } fn climb(from, to) { transfer(from, to); }";
    let log = home.game("piles", &toml, rhai).json("show piles --moves 'a1b1 d1c1 b1a1'")["log"].to_string();
    assert!(log.contains("The stack on b1 is now 2 high, with the man of One on top."), "{log}");
    assert!(log.contains("The stack on b1 is now 1 high, with the man of Two on top."), "{log}");
    assert!(!["lost", "took over", "became", "gained"].iter().any(|word| log.contains(word)), "{log}");
}

#[test]
fn a_chain_of_jumps_is_entered_with_one_click_and_undone_as_one() {
    let home = Home::new();
    let mut terms = terms(&home, "draughts", &[], "human,human");
    terms.start.position = Some("7m/8/8/8/3m4/8/1m6/M7 1 0".to_owned());
    let mut desk = Desk::open(&home, Some(terms));
    assert_eq!(desk.cells(0, "a1 e5").moves(), "a1c3 c3e5");
    assert_eq!(desk.sees("a1c3e5").click("Undo").moves(), "");
    // The piece stays in the hand between its jumps.
    assert_eq!(desk.cells(0, "a1 c3 e5").moves(), "a1c3 c3e5");
}

#[test]
fn a_piece_is_taken_from_the_reserve_and_put_on_the_board() {
    let home = Home::new();
    let mut terms = terms(&home, "minishogi", &[], "human,human");
    terms.start.position = Some("4k/5/5/5/K4 1 0 hand=GS,P".to_owned());
    let mut desk = Desk::open(&home, Some(terms));
    desk.reserve(second(), "pawn").sees("no move with that piece");
    assert_eq!(desk.reserve(FIRST, "silver").cells(0, "c3").moves(), "c3s");
}

#[test]
fn the_library_is_narrowed_by_words_players_and_kind() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Play").sees("Backgammon").click("Race");
    desk.until(|it| it.shows("Royal Game of Ur") && it.shows("Backgammon") && !it.shows("Battleship"));
    desk.click("Race").click("Three or more");
    desk.until(|it| it.shows("Yavalath") && it.shows("Connect Four") && !it.shows("Backgammon"));
    desk.click("Three or more").fill("Search", "  MÖRRIS nine");
    desk.until(|it| it.shows("Nine Men's Morris") && !it.shows("Yavalath"));
    desk.fill("Search", "zzz").sees("No game");
}

#[test]
fn a_reserve_cannot_hold_two_kinds_with_one_letter() {
    let rest =
        "layers.floor = {}\npieces.mat = { letter = 'M', layer = 'floor' }\nzones.stock.start = { man = 1, mat = 3 }";
    assert!(refusal(&format!("{HEAD}{GRID}{rest}"), &act("")).contains("`man` and `mat`, which have the same letter"));
}
