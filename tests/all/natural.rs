//! The Rhai that people write first: maps, decimals, closures and templates. Each value here is worked out by hand.

use rulesmith::game::{Contest, Runner};
use rulesmith::script::Tier;

use crate::support::*;

const TOML: &str = r#"players = ["One", "Two"]
    board = { columns = 5, rows = 5 }
    variables.n.start = 0
    pieces.archer = { letter = "A", attributes = { health = 3 }, start = { One = "a1 b1", Two = "e5" } }
    pieces.knight = { letter = "K", attributes = { health = 5 }, start = { One = "c1" } }
    pieces.tree = { letter = "T", neutral = true, start = "c3" }"#;
const UNITS: &str =
    "const UNITS = #{ archer: #{ attack: 2, cover: 0.25, range: 3 }, knight: #{ attack: 4, cover: 0.5 } };";

fn script(body: &str) -> String {
    format!("{UNITS} fn moves() {{ offer(act); }} fn act() {{ game.n = worth(); }}\nfn worth() {{ {body} }}")
}

/// What a function gives on both tiers, and whether it is compiled.
fn value(body: &str) -> (i64, bool) {
    let games = TIERS.map(|tier| written(TOML, &script(body), tier));
    let [native, interpreted] =
        games.each_ref().map(|game| game.model().named_text(after(game, "act").state(), "n").unwrap());
    assert_eq!(native, interpreted, "{body}");
    (native.parse().unwrap(), games[0].program().is_native())
}

#[test]
fn it_is_compiled_and_gives_what_it_should() {
    for (body, wanted) in [
        ("mine().sum(|at| UNITS[`${piece_at(at)}`].attack)", 8),
        ("mine().sum(|at| UNITS[`${piece_at(at)}`].range ?? 1)", 7),
        ("(100 * mine().reduce(|all, at| all + UNITS[`${piece_at(at)}`].cover, 0.0) / 3).round().to_int()", 33),
        ("if 0.1 + 0.2 == 0.3 && 1 < 1.5 { 1 } else { 0 }", 1),
        ("let reach = 4; occupied().filter(|at| distance(at, cell(1, 1)) < reach).count()", 4),
        (
            "let list = mine().map(|at| health[at]); list += [9, 3]; list.sort(); list.dedup(); list.pop() * 10 + list.len()",
            92,
        ),
        (
            "let queue = [1]; let seen = 0; while !queue.is_empty() { let n = queue.shift(); seen += n; if n < 4 { queue += [n + 1, n + 2]; } } seen",
            31,
        ),
        ("if [1, 2].find(|n| n > 2) == () && theirs().find(|at| false) == NOWHERE { 1 } else { 0 }", 1),
        (
            "health.add_all(BOARD, 2); health.set_all(cell(1, 1), 1); health.total(health.between(2, 5)) * 10 + health.at_least(7).count()",
            101,
        ),
        ("sight_line(cell(1, 1), cell(5, 3)).sum(|at| 10 * at.file() + at.rank())", 22 + 32 + 43),
        ("reachable(cell(1, 1), 3, [empty(), mine()], ORTHOGONAL).count()", 8),
        ("([0.5, 0.75].sum() * 4).to_int()", 5),
        ("let sum = 7; let half = sum / 2; sum += 0.0; (10 * half + 2 * (sum / 2)).to_int()", 37),
        ("let cover = #{ wood: 0.5, field: 0 }; (cover[if ply() > 0 { \"wood\" } else { \"field\" }] * 8).to_int()", 4),
        (
            "let best = #{ at: NOWHERE, worth: -1 }; for at in mine() { if health[at] > best.worth { best = #{ at: at, worth: health[at] }; } } best.at.file()",
            3,
        ),
        (
            "let best = (); for at in mine() { if best == () || health[at] < health[best] { best = at; } } best.file()",
            1,
        ),
        (
            "let list = mine().map(|at| #{ at: at, near: at.neighbours(), hp: health[at] }); list[1].hp += 4; list.remove(0); list.sum(|it| it.hp + it.near.count())",
            22,
        ),
        ("let unit = UNITS.knight; unit.attack += 1; unit.attack * 10 + UNITS.knight.attack", 54),
        ("let list = [1, 2, 3]; list.insert(-1, 9); list.truncate(3); list[-1] + UNITS.keys().len()", 11),
        ("let odd = (0.0 - ply()).sqrt(); if odd <= 0 && 0.0 == odd && !(odd <= 1) { 1 } else { 0 }", 1),
        ("let unit = UNITS.archer; unit.speed = 7; unit.speed + UNITS.archer.attack", 9),
        (
            "let best = #{ worth: 1 }; if ply() > 50 { best = #{ worth: 2, at: cell(1, 1) }; } if best.at == () { best.worth } else { 0 }",
            1,
        ),
        (
            "let list = mine().map(|at| [at, health[at]]); list.sort(|a, b| b[1] - a[1]); list.reduce(|all, it| all * 10 + it[0].file(), 0)",
            312,
        ),
        (
            "let list = BOARD.map(|at| at); list.sort(|a, b| (b.file() - a.file()) * 0.1); list[0].index() * 100 + list[-1].index()",
            420,
        ),
        (
            "let queue = [[0, 1]]; for n in 0..3 { let last = queue[-1]; queue.push([last[1], last[0] + last[1]]); } queue[0][0] += 5; queue[0][0] * 10 + queue[3][1]",
            53,
        ),
        (
            "let least = 1; let is_far = |at| at.file() > least; least = 2; mine().count(is_far) * 10 + if is_far.call(cell(3, 1)) { 1 } else { 0 }",
            11,
        ),
        (
            "let seen = []; for n in [1, 2, 1, 3] { if !seen.contains([n, ply()]) { seen.push([n, ply()]); } } seen.len() * 100 + seen.index_of([3, 1]) * 10 + seen.index_of([0, 3])",
            319,
        ),
        (
            "let list = mine().map(|at| [at.file() / 2, owner_at(at)]); list.dedup(); list.len() * 10 + if list[0] == [0, me] && list[0] != list[1] && [1, me] in list { 1 } else { 0 }",
            21,
        ),
        ("PIECES.len() * 10 + PIECES.index_of(knight)", 31),
        ("if N.rotate(2) == E && N.rotate(-ply()) == NW && SW.rotate(803) == N { 1 } else { 0 }", 1),
        ("let sums = [0, 0]; sums[1] += 0.5; (4 * sums.sum()).to_int()", 2),
        ("UNITS[piece_at(cell(3, 1)).to_string()].attack + if 4 !in [2, 3] && [1, ply()] != [1] { 10 } else { 0 }", 14),
        ("let list = [1, 2, 3, 4]; list.extract(1, 2).sum() * 10 + (list.get(4) ?? 0) + list.extract(-1)[0]", 54),
        ("BOARD.pick(7).count() * 100 + BOARD.share(1.0).count() + BOARD.share(0.0).count()", 725),
    ] {
        assert_eq!(value(body), (wanted, true), "{body}");
    }
}

#[test]
fn what_cannot_be_compiled_means_the_same_as_ever() {
    for (body, wanted) in [
        ("let sum = 0; sum += 1.5; sum.round().to_int()", 2),
        ("let sum = 0; [1, 2].map(|n| { sum += n; sum }); sum", 3),
        ("let seen = #{}; seen[`${ply()}`] = 7; seen.len()", 1),
        ("let pair = [cell(1, 1), 2]; let n = 0; for item in pair { n += 1; } pair.push(3); n + pair.len()", 5),
        ("let list = [[1, 2]]; list.push([ply(), 4]); list += [5, 6]; list.len()", 4),
        ("let n = 1; let more = |m| m + n; let n = 10; more.call(n)", 11),
        ("let list = [1]; let any = [2].some(|n| n in list); push(list, 5); list.len()", 1),
        ("if UNITS.knight.colour == () { 1 } else { 0 }", 1),
    ] {
        assert_eq!(value(body), (wanted, false), "{body}");
    }
}

#[test]
fn a_mistake_in_it_is_named_at_load() {
    for (body, wanted) in [
        ("UNITS.archer.atack", ["has no field `atack`", "did you mean `attack`?"]),
        ("mine().sum(|at| UNITS[`${piece_at(at)}`].rnage)", ["has no field `rnage`", "did you mean `range`?"]),
        ("let it = #{ worth: ply() }; it.wroth", ["has no field `wroth`", "did you mean `worth`?"]),
        ("UNITS[piece_at(cell(1, 1))].attack", ["key must be a text", "map[`${key}`]"]),
        ("let twice = |n| 2 * n; twice(1)", ["no function called `twice`", "`twice.call(...)`"]),
        ("[1].map(|a, b, c| a).len()", ["cannot take 3 parameter(s)", "`|item| ...`"]),
        ("health[cell(1, 1)] = 0.5; 1", ["decimal", "to_int()"]),
        ("mine().count(|at| at.flie() > 1)", ["no function called `flie`", "did you mean `file`?"]),
    ] {
        let error = try_written(TOML, &script(body), Tier::Native).err().unwrap().to_string();
        assert!(wanted.iter().all(|it| error.contains(it)) && error.contains("rules.rhai:2:"), "{error}");
    }
    let hidden =
        r#"fn moves() { let kept = #{}; kept.all = empty(); offer(place, kept.all); } fn place(at) { random() }"#;
    assert!(try_written(TOML, hidden, Tier::Native).err().unwrap().to_string().contains("there is no `random()`"));
}

#[test]
fn a_sum_that_does_not_fit_in_an_attribute_is_named() {
    for (amount, wanted) in [("2147483643", "2147483648 does not"), ("-2147483652", "-2147483649 does not")] {
        let game = written(TOML, &script(&format!("health.add_all(BOARD, {amount}); 1")), Tier::Native);
        let mut contest = Contest::new(&game, 1).unwrap();
        let error = contest.play(contest.legal_moves()[0]).err().unwrap().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_note_on_interpreted_code_names_its_first_cause() {
    let rhai =
        "fn moves() { let many = counted(); if many > 1 { offer(act); } } fn act() {}\nfn counted() { \"ab\".len() }";
    let note = written(TOML, rhai, Tier::Native).program().interpreted().next().unwrap().to_string();
    assert!(note.contains("`len(text)`") && note.contains("rules.rhai:2:"), "{note}");
}

#[test]
fn a_note_names_the_types_that_a_variable_cannot_both_hold() {
    let note = written(TOML, &script("let it = 1; let n = it + 1; it = \"one\"; n"), Tier::Native);
    let note = note.program().interpreted().next().unwrap().to_string();
    assert!(note.contains("`it`, which holds `number` and later `text`"), "{note}");
}

#[test]
fn a_map_may_hold_a_set_on_a_large_board() {
    let toml = "players = ['One']\nboard = { columns = 60, rows = 60 }\nvariables.n.start = 0";
    let rhai = "fn moves() { offer(act); }
        fn act() { let zone = #{ cells: BORDER, n: ply() }; zone.cells |= cell(5, 5); game.n = zone.cells.count(); }";
    let game = written(toml, rhai, Tier::Native);
    assert!(game.program().is_native());
    assert_eq!(game.model().named_text(after(&game, "act").state(), "n").unwrap(), "237");
}

#[test]
fn a_reason_may_be_a_template_and_reads_back() {
    let rhai = "fn moves() { offer(act); } fn act() { win(`${me} leads by ${mine().count() + 0.5}`); }";
    for tier in TIERS {
        let game = written(TOML, rhai, tier);
        let end = position(&after(&game, "act"));
        assert!(end.ends_with("reason=One leads by 3.5"), "{end}");
        assert_eq!(position(&at(&written(TOML, rhai, tier), &end, "")), end);
    }
}

#[test]
fn chance_and_share_come_up_as_often_as_they_say_and_count_as_chance() {
    let toml = "players = ['One']\nboard = { columns = 100, rows = 100 }\nvariables.n.start = 0";
    for (body, wanted) in [("BOARD.share(0.3).count()", 3000), ("BOARD.count(|| chance(0.85))", 8500)] {
        let game =
            written(toml, &format!("fn moves() {{ offer(act); }} fn act() {{ game.n = {body}; }}"), Tier::Native);
        let count: i64 = game.model().named_text(after(&game, "act").state(), "n").unwrap().parse().unwrap();
        assert!((count - wanted).abs() < 180 && game.traits().has_chance(), "{body}: {count}");
    }
    let interpreted = "fn moves() { offer(act); } fn act() { let odds = #{}; odds.p = 0.5; if Fn(\"chance\").call(odds.p) { again(); } }";
    assert!(written(toml, interpreted, Tier::Native).traits().has_chance());
}

#[test]
fn work_on_each_cell_of_a_large_board_stays_within_the_limit_on_steps() {
    let toml = "players = ['One']\nboard = { columns = 400, rows = 400 }\npieces.x.letter = 'X'\nvariables.n.start = 0";
    let rhai = "fn setup() { scatter(x, 80000, me); } fn moves() { offer(act); }
        fn act() { for at in BOARD { game.n += (at.neighbours() & empty()).count() + (mine() & at.neighbours()).count(); } }";
    let contest = after(&written(toml, rhai, Tier::Native), "act");
    assert_eq!(cells(&contest, FIRST, "x").len(), 80000);
    assert_eq!(
        contest.game().model().named_text(contest.state(), "n").unwrap(),
        (4 * 399 * 400 + 4 * 399 * 399).to_string()
    );
}

#[test]
fn scatter_makes_the_draws_that_a_loop_would() {
    let toml = "players = ['One']\nboard = { columns = 70, rows = 70 }\npieces.x.letter = 'X'";
    let [together, singly] = ["scatter(x, 3000, me);", "for n in 0..3000 { put(empty().random(), x); }"].map(|setup| {
        Runner::new(&written(toml, &format!("fn moves() {{}} fn setup() {{ {setup} }}"), Tier::Native))
            .start(5)
            .unwrap()
    });
    assert!(together == singly);
}

#[test]
fn an_action_that_is_always_legal_is_not_put_to_legal() {
    let rhai = "fn moves() { offer(rest); offer(walk); } fn rest() {} fn walk() {} fn legal() { false }";
    let game = written(&format!("{TOML}\nactions.rest.always_legal = true"), rhai, Tier::Native);
    assert_eq!(moves(&Contest::new(&game, 1).unwrap()), ["rest"]);
}
