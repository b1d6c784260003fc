//! Teams, elimination, the number of players, simultaneous moves and fog.

use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::{Catalog, Seat};
use rulesmith::script::Tier;
use rulesmith::state::Deed;

use crate::support::*;

const FOUR: &str = r#"players = ["Ann", "Bob", "Cy", "Dee"]
board = { columns = 4, rows = 2 }
pieces.man = { letter = "M", start = { Ann = "a1", Bob = "b1", Cy = "c1", Dee = "d1" } }
"#;
const TEAMS: &str = "teams = { Suns = [\"Ann\", \"Cy\"], Moons = [\"Bob\", \"Dee\"] }\n";
const BRAWL: &str = r#"fn moves() { offer(rest); offer(claim); offer(quit); for seat in SEATS { offer(fell, seat); offer(hand_to, seat); } }
fn rest() {} fn claim() { win("claimed"); } fn quit() { lose("quit"); }
fn fell(seat) { eliminate(seat); } fn hand_to(seat) { give_turn(seat); }"#;

#[test]
fn turns_pass_over_those_who_are_out_and_the_last_side_wins() {
    for tier in TIERS {
        let [alone, paired] = [FOUR.to_owned(), format!("{TEAMS}{FOUR}")].map(|toml| written(&toml, BRAWL, tier));
        for (names, turn) in
            [("fell:Bob", 3), ("fell:Ann rest rest rest", 2), ("hand_to:Dee", 4), ("fell:Dee hand_to:Dee", 1)]
        {
            assert_eq!(after(&alone, names).turn().map(Seat::number), Some(turn), "{names}");
        }
        for (game, names, wanted) in [
            (&alone, "fell:Bob fell:Dee fell:Cy", vec![1]),
            (&alone, "fell:Bob quit", vec![1, 4]),
            (&paired, "fell:Cy fell:Dee fell:Bob", vec![1, 3]),
            (&paired, "rest claim", vec![2, 4]),
            (&paired, "quit", vec![2, 4]),
        ] {
            assert_eq!(winners(&after(game, names)), Some(wanted), "{names}");
        }
        let mut resigned = after(&paired, "");
        resigned.resign(second()).unwrap();
        assert_eq!(winners(&resigned), Some(vec![1, 3]));
        assert_eq!(after(&alone, "fell:Bob").state(), &{
            let mut state = at(&alone, "4/MmM[3]M[4] 3 1 seats.out=false,true,false,false", "").state().clone();
            state.reseed(1);
            state
        });
    }
}

#[test]
fn a_team_is_ours_and_not_theirs() {
    let script = "fn moves() { offer(mark, ours()); offer(mark, theirs().shift(N)); } fn mark(at) {}";
    for tier in TIERS {
        assert_eq!(moves(&after(&written(&format!("{TEAMS}{FOUR}"), script, tier), "")), ["a1", "b2", "c1", "d2"]);
    }
}

#[test]
fn teammates_cooperate_in_every_search() {
    // Ann can take one point herself, or let Cy take five, which would be no use to her alone.
    let toml = format!(
        "{TEAMS}{FOUR}variables.gold = {{ start = 0, per_player = true }}\nvariables.open = {{ start = false }}"
    );
    let script = r#"fn moves() { offer(grab); if me == Ann { offer(help); } if me == Cy && game.open { offer(feast); } }
        fn grab() { gold[me] += 1; } fn help() { game.open = true; } fn feast() { gold[me] += 5; }
        fn after_move() { if me == Dee { if gold[Ann] + gold[Cy] > 2 { win(Cy, "richer"); } else { win("richer"); } } }
        fn evaluate() { gold[me] }"#;
    let contest = after(&written(&toml, script, Tier::Native), "");
    for agent in ["alphabeta:depth=3", "maximax:depth=3", "mcts:playouts=200"] {
        assert_eq!(choice(&contest, agent, 1), "help", "{agent}");
    }
}

#[test]
fn the_number_of_players_is_an_option() {
    let toml = format!(
        "{TEAMS}seats = \"$count\"\noptions.count = {{ default = 3, min = 0, max = 5 }}\nlook.colors.Dee = \"#123456\"\n{FOUR}"
    );
    let load = |toml: &str, script: &str, count: &str| {
        let rules = Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", script)], &settings(&[count]));
        rules.and_then(|rules| Game::new(rules, Tier::Native)).map_err(|faults| faults.to_string())
    };
    let script = "fn moves() { if Dee == NOBODY { offer(rest); } } fn rest() {}";
    assert_eq!(position(&after(&load(&toml, script, "count=3").unwrap(), "rest rest rest")), "4/MmM[3]1 1 3");
    for (toml, script, count, wanted) in [
        (toml.clone(), script, "count=5", "`seats` must be from 1 to 4"),
        (toml.replace(", Dee = \"d1\"", ""), script, "count=4", "cannot serve 4 seats: Dee would start with no piece"),
        (toml.clone(), "fn moves() {} fn setup() { [1, 2, 3][SEATS.len() - 1]; }", "count=4", "cannot serve 4 players"),
        (
            toml.replace("[\"Bob\", \"Dee\"]", "[\"Bob\", \"Ann\"]"),
            script,
            "count=4",
            "Ann is already in the team `Suns`",
        ),
    ] {
        let error = load(&toml, script, count).err().unwrap();
        assert!(error.contains(wanted), "{error}");
    }
}

const SEALED: &str = "players = [\"One\", \"Two\"]\nactions.pick.simultaneous = true\nvariables.picked = { start = 0, per_player = true }\n";

/// One wins with the chance in this table, by One's row and Two's column.
fn matrix_game(table: &str, tier: Tier) -> Game {
    let script = format!(
        "const TABLE = {table}; fn moves() {{ for number in 0..TABLE.len() {{ offer(pick, number); }} }}
        fn pick(number) {{ picked[me] = number; }}
        fn after_move() {{ win(if chance(TABLE[picked[One]][picked[Two]]) {{ One }} else {{ Two }}, \"luck\"); }}"
    );
    written(SEALED, &script, tier)
}

#[test]
fn an_order_is_sealed_until_all_have_chosen() {
    for tier in TIERS {
        let game = matrix_game("[[0.0, 0.0], [0.0, 1.0]]", tier);
        let mut contest = after(&game, "pick:1");
        assert_eq!(position(&contest), "- 2 1 seats.sealed=pick:1,-");
        assert_eq!(at(&game, &position(&contest), "").state(), contest.state());
        assert_eq!(contest.view(Some(second())), after(&game, "pick:0").view(Some(second())));
        play(&mut contest, "pick:1");
        assert_eq!(winners(&contest), Some(vec![1]));
        assert!(contest.view(None).events().iter().all(|event| event.deed != Deed::Hidden));
        assert_eq!(contest.as_of(1).unwrap().view(Some(second())).events()[0].deed, Deed::Hidden);
    }
}

#[test]
fn expert_mixes_its_orders_as_the_solution_does() {
    // Rock, paper and scissors where paper against scissors counts double: the solution is a half, a quarter and a quarter.
    let game = matrix_game("[[0.5, 0.25, 0.75], [0.75, 0.5, 0.0], [0.25, 1.0, 0.5]]", Tier::Native);
    for contest in [after(&game, ""), after(&game, "pick:1")] {
        let chosen: Vec<String> = (0..1000).map(|seed| choice(&contest, "expert:playouts=2000", seed)).collect();
        let counts = [0, 1, 2].map(|number| chosen.iter().filter(|name| **name == format!("pick:{number}")).count());
        assert!(counts.iter().zip([500, 250, 250]).all(|(count, wanted)| count.abs_diff(wanted) <= 50), "{counts:?}");
    }
}

const NIGHT: &str = r#"players = ["One", "Two"]
board = { columns = 7, rows = 1 }
pieces.scout = { letter = "S", start = { One = "a1", Two = "g1" } }
fog.sight = "lamp"
"#;
const WALKING: &str = "fn lamp() { mine().within(2) } fn step(from, to) { move_piece(from, to); }
fn moves() { for from in mine() { offer(step, from, from.neighbours() & empty()); } }";

#[test]
fn fog_hides_pieces_and_moves_and_is_imagined_from_what_was_last_seen() {
    for tier in TIERS {
        let game = written(NIGHT, WALKING, tier);
        assert_eq!(game.program().is_native(), tier == Tier::Native);
        let seen = |contest: &Contest, viewer| game.model().position(contest.view(viewer).seen());
        let mut contest = after(&game, "a1b1 g1f1");
        assert_eq!([seen(&contest, Some(FIRST)), seen(&contest, None)], ["1S5 1 2", "7 1 2"]);
        assert_eq!(contest.view(Some(FIRST)).events()[1].deed, Deed::Hidden);
        play(&mut contest, "b1c1 f1e1");
        assert_eq!(seen(&contest, Some(FIRST)), "2S1s2 1 4");
        play(&mut contest, "c1b1 e1f1");
        assert!(imagined(&contest, FIRST, 20).iter().any(|state| game.model().position(state) == "1S2s2 1 6"));
        assert!(imagined(&contest, FIRST, 20).iter().all(|state| game.model().piece_count(state, second()) == 1));
    }
}

#[test]
fn four_players_in_a_duel_fight_on_until_one_is_left() {
    let toml = "extends = \"art-of-war/duel\"\nplayers = [\"Blue\", \"Red\", \"Green\", \"Gold\"]\nset = { columns = 30, rows = 30 }";
    let home = Home::new();
    home.write("rules/four/game.toml", toml);
    let game = Game::load(&home.catalog(), "four", &[], Tier::Native).unwrap();
    let mut contest = after(&game, "");
    while contest.turn().is_some() {
        let name = choice(&contest, "medium", 1);
        play(&mut contest, &name);
    }
    let standing: Vec<usize> =
        game.rules().seats().filter(|&seat| !cells(&contest, seat, "base").is_empty()).map(Seat::number).collect();
    assert!(contest.events().len() > 100 && standing.len() == 1, "{}", position(&contest));
    assert_eq!(winners(&contest), Some(standing));
}

#[test]
fn the_field_of_war_can_be_a_hexagon() {
    let home = Home::new();
    home.write("rules/hex-war/game.toml", "extends = \"art-of-war\"\n[board]\nshape = \"hexagon\"\nside = 14");
    let contest = after(&Game::load(&home.catalog(), "hex-war", &[], Tier::Native).unwrap(), "n14 wait");
    assert_eq!([FIRST, second()].map(|seat| cells(&contest, seat, "base").len()), [4, 4]);
}

#[test]
fn the_terminal_shows_units_over_terrain_and_marks_what_is_out_of_sight() {
    let home = Home::new();
    let toml = r#"players = ["Ann", "Bob"]
board = { columns = 4, rows = 1 }
layers.ground = {}
pieces.wood = { letter = "W", neutral = true, layer = "ground", start = "a1 b1" }
pieces.man = { letter = "M", start = { Ann = "a1", Bob = "d1" } }
fog.sight = "lamp"
hud.men = { label = "Men", per_player = true }"#;
    let script = "fn lamp() { mine().within(1) } fn men() { mine().count() } fn moves() { offer(rest); } fn rest() {}";
    home.game("woods", toml, script);
    let (own, whole) = (home.run("show woods --as Ann").1, home.run("show woods").1);
    assert!(own.contains("M W ? ?") && own.contains("Men: Ann 1, Bob 0"), "{own}");
    assert!(whole.contains("M W . m") && whole.contains("Men: Ann 1, Bob 1"), "{whole}");
}

#[test]
fn each_of_a_round_of_orders_is_told_once() {
    let home = Home::new();
    let script = "fn moves() { offer_steps(step, mine().shift(N), N); } fn step(from, to) { move_piece(from, to); }";
    home.game("march", &format!("actions.step.simultaneous = true\n{FOUR}"), script);
    let log = home.json("show march --moves 'a1a2 b1b2 c1c2 d1d2'")["log"].clone();
    let told: Vec<&str> = log.as_array().unwrap().iter().filter_map(|it| it.as_str()).collect();
    assert_eq!(told.iter().filter(|it| it.contains("to b2")).count(), 1, "{told:?}");
    assert_eq!(told.len(), 7, "{told:?}");
}

#[test]
fn a_legend_passes_over_a_player_who_has_no_seat() {
    let toml = "players = ['Red', 'Blue', 'Green']\nseats = 2\npieces.stone.letter = 'S'\n\
        board = { map = 'S s G', legend = { G = 'Green stone' } }";
    assert_eq!(
        position(&after(&written(toml, "fn moves() { offer(wait); } fn wait() {}", Tier::Native), "")),
        "Ss1 1 0"
    );
}
