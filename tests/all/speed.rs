//! What makes play fast must not change it: compiled playouts, inlined sets, and the searches.

use rulesmith::game::{Contest, Game, Runner};
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::search::{Blueprint, Choice, Stop, WIN};
use rulesmith::state::Chance;

use crate::agents::series;
use crate::support::*;

pub fn search(contest: &Contest, agent: &str) -> Choice {
    Blueprint::new(contest.game(), agent)
        .unwrap()
        .build(1)
        .choose(&contest.view(contest.turn()), &Stop::default())
        .unwrap()
}

/// Plays the same games in one call and move by move. A fault must be the same fault.
fn assert_playouts_agree(whole: &Game, stepped: &Game, games: u64) {
    let (mut fast, mut slow) = (Runner::new(whole), Runner::new(stepped));
    for seed in 0..games {
        let (mut state, mut chance, mut moves) = (fast.start(seed).unwrap(), Chance::new(seed), Vec::new());
        let (mut wanted, mut wanted_chance, mut wanted_moves) = (slow.start(seed).unwrap(), chance, Vec::new());
        let until = if seed % 3 == 0 { 7 } else { 1500 };
        let outcome = fast.play_until(&mut state, &mut chance, until, |seat, mv| moves.push((seat, mv)));
        let mut step = || {
            while wanted.ply() < until {
                let Some(mv) = slow.random_move(&mut wanted, &mut wanted_chance)? else { break };
                wanted_moves.push((wanted.turn(), mv));
                slow.apply(&mut wanted, mv)?;
            }
            Ok(())
        };
        assert_eq!(outcome, step());
        assert!(
            outcome.is_err() || (state, chance, moves) == (wanted, wanted_chance, wanted_moves),
            "{} with seed {seed}",
            whole.rules().id
        );
    }
}

#[test]
fn a_compiled_playout_makes_the_same_moves_as_the_runner() {
    let catalog = Catalog::shipped().with_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games"));
    let games = catalog.ids().into_iter().map(|id| Game::load(&catalog, &id, &[], Tier::Native).unwrap());
    let others = [shipped("murus-gallicus", &["columns=20", "rows=9"]), shipped("hex", &["swap_rule=true"])];
    let compiled: Vec<Game> = games.chain(others).filter(|it| it.program().has_playout()).collect();
    for id in ["murus-gallicus", "war8", "breakthrough", "connect-four/three-players", "reversi", "hex"] {
        assert!(compiled.iter().any(|it| it.rules().id == id), "{id}");
    }
    compiled.iter().for_each(|game| assert_playouts_agree(game, game, 150));
}

#[test]
fn so_it_does_with_dice_passes_extra_turns_parameters_limits_and_faults() {
    let moves = "fn moves() {
            if game.score % 5 == 4 { return; }
            offer(drop_one, empty(), 3);
            if me == Two { offer(drop_one, empty() & BORDER, -2); offer(wait); }
            if game.score > 3 { offer_steps(slide, mine().shift(S) - mine(), S, 1, stone); offer(clear, cell(2, 2)); }
        }
        fn drop_one(cell, gain) { put(cell, stone); game.score += gain; if random(1, 4) == 1 { again(); } }
        fn slide(from, to, piece) { remove(from); put(to, piece); }
        fn clear(cell) { remove(cell.within(1)); }
        fn wait() { if mine().has_line(3) { lose(\"a line\"); } }
        fn stuck() { game.score += random(0, 1); }";
    for ending in [
        "",
        "fn after_move() { if ply() > 9 { game.score = game.score / (mine().count() - 5); } }",
        "fn after_move() { if ply() == 20 { loop {} } }",
    ] {
        let [native, interpreted] =
            TIERS.map(|tier| written(&format!("ply_limit = 600\n{TOML}"), &format!("{moves}\n{ending}"), tier));
        assert!(native.program().has_playout());
        deep(|| assert_playouts_agree(&native, if ending.contains("loop") { &native } else { &interpreted }, 12));
    }
}

#[test]
fn inlined_lines_rays_and_floods_agree_with_the_interpreter_on_every_shape() {
    let script = "fn setup() { for cell in BOARD { if random(1, 10) <= size { put(cell, stone); } else if random(1, 9) == 1 { put(cell, stone, Two); } } }
        fn moves() {
            for dir in ALL { offer(aim, theirs().rays(dir, mine()), dir); offer(aim, mine().line_starts(dir, 3), dir); }
            offer(show, theirs().rays(ALL, BOARD)); offer(show, theirs().neighbours().flood(mine()));
            offer(show, BORDER.flood(mine(), [E, SW])); offer(show, theirs().within(2));
            for length in [0, 1, 2, 4, 7] { if mine().has_line(length) { offer(show, BORDER); } }
        }
        fn show(cell) {}
        fn aim(cell, dir) {}";
    let shapes = [
        "columns = 8, rows = 8",
        "columns = 1, rows = 9",
        "columns = 3, rows = 3",
        "columns = 70, rows = 3",
        "columns = 16, rows = 16, holes = \"c3-d9 p16\"",
        "columns = 5, rows = 6, wrap = true",
        "shape = \"hexagon\", side = 6",
        "shape = \"hex-rectangle\", columns = 9, rows = 9",
        "columns = 4, rows = 10",
    ];
    for (shape, density) in shapes.into_iter().flat_map(|it| [(it, 5), (it, 9)]) {
        let toml = TOML.replace("columns = 4, rows = 4", shape).replace("default = 3", &format!("default = {density}"));
        let [mut native, mut interpreted] = TIERS.map(|tier| Runner::new(&written(&toml, script, tier)));
        for seed in 0..10 {
            let found = [&mut native, &mut interpreted].map(|runner| {
                let (mut state, mut moves) = (runner.start(seed).unwrap(), Vec::new());
                runner.legal_moves(&mut state, &mut moves).unwrap();
                moves
            });
            assert!(found[0] == found[1], "{shape}, seed {seed}");
        }
    }
}

#[test]
fn a_warm_playout_or_search_node_allocates_nothing() {
    deep(|| {
        for id in Catalog::shipped().ids() {
            let game = shipped(&id, if id.starts_with("art-of-war") { &["max_generations=30"] } else { &[] });
            let mut runner = Runner::new(&game);
            let (root, mut state) = (runner.start(1).unwrap(), runner.start(1).unwrap());
            let mut play = || {
                for seed in 0..5 {
                    state.clone_from(&root);
                    runner.play_out(&mut state, &mut Chance::new(seed)).unwrap();
                }
            };
            play();
            assert_eq!(allocation_counter::measure(play).count_total, 0, "{id}");
        }
        for (id, agent) in
            [("chess", "alphabeta"), ("breakthrough", "alphabeta"), ("hex", "mcts"), ("protect-our-planet", "mcts")]
        {
            let contest = after(&shipped(id, &[]), "");
            let (mut agent, view) = (
                Blueprint::new(contest.game(), &format!("{agent}:nodes=100000")).unwrap().build(1),
                contest.view(Some(FIRST)),
            );
            let mut choose = || assert!(agent.choose(&view, &Stop::default()).unwrap().nodes > 99_000);
            choose();
            // A search sets itself up, and now and then goes deeper than before.
            let count = allocation_counter::measure(choose).count_total;
            assert!(count < 100, "{id}: {count}");
        }
    });
}

#[test]
fn a_search_stays_within_its_memory() {
    deep(|| {
        for (id, agent) in [
            ("hex", "mcts:playouts=20000,trust=0"),
            ("breakthrough", "alphabeta:nodes=1000000"),
            ("battleship/solitaire", "mcts:playouts=3000"),
        ] {
            let contest = after(&shipped(id, &[]), "");
            let bytes = allocation_counter::measure(|| _ = search(&contest, &format!("{agent},memory=1"))).bytes_max;
            // The rest is the tables of move ordering, and one position for each ply.
            assert!((900 << 10..1200 << 10).contains(&bytes), "{id}: {bytes}");
        }
    });
}

#[test]
fn node_counts_show_a_change_in_the_search() {
    let mut lines = Vec::new();
    for id in Catalog::shipped().ids() {
        let mut contest = after(
            &shipped(&id, if is_resizable_war(&id) { &["columns=12", "rows=12", "keep_out=2"] } else { &[] }),
            "",
        );
        wander(&mut contest, 2, &mut Chance::new(1));
        let has_pruning = Blueprint::new(contest.game(), "alphabeta").is_ok();
        for agent in
            if has_pruning { &["alphabeta:depth=3", "alphabeta:nodes=20000"][..] } else { &["maximax:depth=1"] }
        {
            let Choice { best, score, depth, nodes, .. } = search(&contest, agent);
            lines.push(format!(
                "{id} {agent}: {} scores {} at depth {depth}, in {nodes} nodes",
                contest.game().model().move_name(best),
                score.unwrap_or(0)
            ));
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn captures_are_played_out_beyond_the_horizon() {
    // The pawn on d5 is guarded, so one ply alone would give the queen for it.
    let contest = at(&shipped("chess", &[]), "4k3/8/4p3/3p4/8/8/8/3QK3 1 0", "");
    assert_eq!(choice(&contest, "alphabeta:nodes=24,quiescence=false", 1), "d1d5");
    assert_ne!(choice(&contest, "alphabeta:nodes=60", 1), "d1d5");
}

#[test]
fn a_side_that_is_lost_takes_a_repetition() {
    let contest = at(&shipped("chess", &[]), "6k1/6p1/8/7Q/8/8/rq4PP/7K 1 0", "h5e8 g8h7");
    let choice = search(&contest, "alphabeta:nodes=3000");
    assert_eq!((contest.game().model().move_name(choice.best).as_str(), choice.score), ("e8h5", Some(0)));
}

#[test]
fn mcts_proves_results_and_stops_there() {
    let game = shipped("tic-tac-toe", &[]);
    let proof = |moves| search(&after(&game, moves), "mcts:playouts=1000000");
    assert_eq!(
        [
            proof("").score,
            proof("b2 b1").score.map(|it| it / (WIN / 2)),
            proof("b2 b1 a1").score.map(|it| it / (WIN / 2))
        ],
        [Some(0), Some(1), Some(-1)]
    );
    assert_eq!(series(&game, &["mcts:playouts=3000", "alphabeta:depth=9"], 20, true, 2).score(0), 0.5);
}

#[test]
fn mcts_keeps_its_tree_for_the_next_move() {
    let mut contest = after(&shipped("tic-tac-toe", &[]), "b2 b1");
    let mut agent = Blueprint::new(contest.game(), "mcts:time=100s").unwrap().build(1);
    let first = agent.choose(&contest.view(Some(FIRST)), &Stop::default()).unwrap();
    contest.play(first.best).unwrap();
    let reply = choice(&contest, "alphabeta:depth=9", 1);
    play(&mut contest, &reply);
    let second = agent.choose(&contest.view(Some(FIRST)), &Stop::default()).unwrap();
    assert!(first.nodes > 0 && second.nodes == 0 && second.score == first.score, "{first:?} {second:?}");
}

#[test]
fn rave_and_evaluate_each_make_mcts_stronger() {
    let hex = series(
        &shipped("hex", &["columns=7", "rows=7"]),
        &["mcts:playouts=300,trust=0", "mcts:playouts=300,trust=0,rave=0"],
        40,
        true,
        2,
    );
    let reversi = series(&shipped("reversi", &[]), &["mcts:playouts=100", "mcts:playouts=100,trust=0"], 40, true, 2);
    assert!(hex.score(0) > 0.75 && reversi.score(0) > 0.65, "{} {}", hex.score(0), reversi.score(0));
}

#[test]
fn threads_find_the_same_forced_win() {
    let contest = at(&shipped("connect-four", &[]), "7/7/7/7/2dd3/2DD3 1 4", "");
    for agent in ["alphabeta:time=100s,threads=3", "mcts:time=100s,threads=3"] {
        let choice = search(&contest, agent);
        assert!(
            ["b1", "e1"].contains(&contest.game().model().move_name(choice.best).as_str())
                && choice.score > Some(WIN / 2),
            "{agent}: {choice:?}"
        );
    }
}

#[test]
fn the_levels_are_ordered_in_a_game_with_no_evaluation() {
    let game = shipped("yavalath", &[]);
    for pair in ["random", "easy:playouts=20", "medium:playouts=400", "hard:playouts=3000"].windows(2) {
        let score = series(&game, pair, 100, true, 2).score(1);
        assert!(score >= 0.55, "{pair:?}: {score}");
    }
}
