//! The Universal Game Interface from both sides, and ratings.

use serde_json::json;

use crate::support::*;

fn converse(line: &str, input: &str) -> Vec<String> {
    let home = Home::new();
    let output = assert_cmd::Command::from_std(home.command(line))
        .write_stdin(input)
        .assert()
        .success()
        .get_output()
        .stdout
        .clone();
    String::from_utf8(output).unwrap().lines().filter(|it| !it.starts_with("info depth")).map(str::to_owned).collect()
}

fn ourselves(settings: &str, game: &str) -> String {
    let command = format!("ugi:{settings},{} ugi {game}", shlex::try_quote(env!("CARGO_BIN_EXE_rulesmith")).unwrap());
    shlex::try_quote(&command).unwrap().into_owned()
}

#[test]
fn it_greets_sets_options_answers_queries_and_moves() {
    let queries = "query p1turn\nquery gameover\nquery result\n";
    let input = format!(
        "ugi\nsetoption name line value 2\nsetoption name Threads value 2\nisready\nuginewgame\nposition startpos moves a1\n{queries}\
         position startpos moves a1 c3 a2\n{queries}setoption name line value 3\r\nposition fen xx1/3/XX1 2 4\ngo depth 2\nposition fen 3/3/XX1 2 3 moves a3\n\
         go p1time 1000 p2time -5 p1inc 10 p2inc 10\ngo nodes 500\ngo movetime 20\ngo\n"
    );
    let lines = converse("ugi tic-tac-toe", &input);
    assert!(
        lines[0].starts_with("id name Rulesmith")
            && lines.contains(&"option name line type spin default 3 min 1 max 26".to_owned())
    );
    let replies = [
        "ugiok",
        "readyok",
        "response false",
        "response false",
        "response none",
        "response false",
        "response true",
        "response p1win",
        "bestmove c3",
    ];
    assert_eq!(lines[lines.len() - 13..], [&replies[..], &["bestmove c1"; 4]].concat());
}

#[test]
fn an_endless_search_answers_only_when_it_is_stopped() {
    for game in ["tic-tac-toe --moves 'a1 b1 a2 b2'", "hex", "chess"] {
        let lines = converse(
            &format!("ugi {game}"),
            "go infinite\nisready\nquery gameover\nstop\nisready\nstop\ngo movetime 1000000\nquit\n",
        );
        let words: Vec<&str> = lines.iter().map(|it| it.split(' ').next().unwrap()).collect();
        assert_eq!(words, ["readyok", "response", "bestmove", "readyok", "bestmove"], "{game}");
    }
}

#[test]
fn a_malformed_line_is_answered_and_changes_nothing() {
    let bad = [
        "hello",
        "go depth",
        "go depth x",
        "go sideways 3",
        "position",
        "position startpos a1",
        "position startpos moves z9",
        "position fen 9/9 1 0",
        "setoption",
        "setoption name line value 99",
        "setoption name lien value 3",
        "setoption name Threads value 0",
        "setoption name Agent value ugi:sh",
        "query",
        "\u{1b}[2J\0",
    ];
    for line in bad {
        let lines = converse("ugi tic-tac-toe", &format!("position startpos moves a1\n{line}\n\nquery p1turn\n"));
        let (last, rest) = lines.split_last().unwrap();
        assert!(
            !rest.is_empty()
                && rest.iter().all(|it| it.starts_with("info string ") && !it.contains('\u{1b}'))
                && last == "response false",
            "{line}: {lines:?}"
        );
    }
    assert_eq!(converse("ugi tic-tac-toe --moves 'a1 b1 a2 b2 a3'", "go depth 1\n").last().unwrap(), "bestmove (none)");
    assert!(Home::new().run("ugi battleship").1.contains("UGI needs two players, no secrets"));
}

#[test]
fn an_outside_engine_plays_matches_from_the_set_up_or_a_position() {
    let home = Home::new();
    for (game, start) in [
        ("connect-four", ""),
        ("connect-four", "--position '7/7/7/7/7/3D3 2 1'"),
        ("protect-our-planet", "--set max_turns=3"),
    ] {
        let engine = ourselves("depth=4", &format!("{game} {}", if start.contains("--set") { start } else { "" }));
        let result = home.json(&format!("match {game} {engine} random --games 4 --seed 1 {start}"));
        assert_eq!((&result["forfeits"], &result["games"]), (&json!([0, 0]), &json!(4)), "{result}");
        assert!(game != "connect-four" || result["wins"] == json!([4, 0]), "{result}");
    }
    let played = home.json(&format!(
        "play connect-four --terminal --players random,{} --save a.toml --seed 1",
        ourselves("time=20ms", "connect-four")
    ));
    assert_eq!(played["winners"], json!([2]));
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_hangs_or_cheats_forfeits_and_the_match_goes_on() {
    let home = Home::new();
    for (on_go, words) in [
        ("exit 3", "ended before it said `bestmove`"),
        ("true", "did not say `bestmove`"),
        ("echo bestmove z9", "the board has no cell z9"),
        ("exec yes", "did not say"),
    ] {
        home.write("engine.sh", &format!("while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done"));
        let line = "match hex random 'ugi:time=10ms,grace=700ms,sh engine.sh' --games 2 --json";
        let (status, output) = home.run(line);
        assert!(
            status == 0
                && output.contains(words)
                && output.contains("\"wins\":[2,0]")
                && output.contains("\"forfeits\":[0,2]"),
            "{output}"
        );
    }
    let (status, output) = home.run("match hex random ugi:./absent");
    assert!(status == 1 && output.contains("`./absent` cannot be started"), "{output}");

    home.write(
        "engine.sh",
        "while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) exit;; esac; done",
    );
    let mut opening = crate::desk::terms(&home, "hex", &[], "human,human");
    opening.players[0].agent = Some(
        rulesmith::search::Blueprint::trusted(&opening.game, &format!("ugi:sh '{}'", home.path("engine.sh").display()))
            .unwrap(),
    );
    crate::desk::Desk::open(&home, Some(opening)).sees("ended before").sees("You win");
}

#[test]
fn a_ruleset_or_a_save_cannot_name_a_program() {
    let home = Home::new();
    for toml in
        ["default_agent = \"ugi:touch ran\"", "agents.easy = \"ugi:time=1s\"", "agents.\"ugi:touch ran\" = \"random\""]
    {
        home.write("rules/sly.toml", &format!("extends = \"hex\"\n{toml}"));
        assert_eq!(home.run("match sly easy easy --games 1").0, 1, "{toml}");
    }
    home.run("play hex --terminal --players human,human --save a.toml");
    home.edit("a.toml", "agent = \"human\"", "agent = \"ugi:touch ran\"");
    let save = rulesmith::store::Save::read(&home.path("a.toml")).unwrap();
    let opening = rulesmith::session::Terms::of_save(&save, &home.catalog(), rulesmith::script::Tier::Native).unwrap();
    assert_eq!(opening.players.iter().map(|it| it.participant().agent).collect::<Vec<_>>(), ["human", "medium"]);
    assert!(!home.path("ran").exists());
}

#[test]
fn a_match_gives_elo_and_a_test_stops_at_the_same_game_on_any_number_of_threads() {
    let home = Home::new();
    let [one, three] =
        [1, 3].map(|threads| home.json(&format!("match connect-four medium easy --sprt --seed 1 --threads {threads}")));
    assert_eq!(one, three);
    let (games, elo) = (
        one["games"].as_u64().unwrap(),
        ["low", "value", "high"].map(|it| one["elo"][it].as_f64().unwrap_or(f64::INFINITY)),
    );
    assert!(one["sprt"]["passed"] == true && games < 200 && games % 2 == 0 && elo[0] > 0.0 && elo.is_sorted(), "{one}");
    assert_eq!(home.json("match connect-four easy medium --sprt=-10..10 --seed 1")["sprt"]["passed"], false);
    assert!(home.run("match connect-four easy easy --sprt --games 4").1.contains("SPRT undecided"));
    assert_eq!(
        [home.run("match hex easy easy --sprt=9..1").0, home.run("match battleship/solitaire easy --sprt").0],
        [2, 2]
    );
}

#[test]
fn two_engines_agree_on_a_random_set_up() {
    let home = Home::new();
    home.game(
        "sown",
        TOML,
        "fn setup() { scatter(stone, 15, me); } fn moves() { offer(act, empty()); } fn act(cell) {}",
    );
    let first_move = |flags: &str| {
        let line = format!("ugi {} {flags}", home.path("rules/sown").display());
        converse(&line, "position startpos\ngo depth 1\n").pop().unwrap()
    };
    assert!((0..5).all(|_| first_move("") == first_move("")));
    assert!((1..9).any(|seed| first_move(&format!("--seed {seed}")) != first_move("")));
}

#[test]
fn an_outside_engine_gets_the_options_though_only_all_of_them_together_are_allowed() {
    let home = Home::new();
    let toml = format!("{TOML}options.twin = {{ default = 3, min = 1, max = 9 }}\noptions.list.default = [1, 2]");
    let script = "fn validate() { if size != twin { throw \"they differ\"; } }
        fn moves() { offer(act, size + list[0] + ties.len()); } fn act(n) { if ply() > 3 { draw(\"done\"); } }";
    home.game("twins", &toml, script);
    for (game, settings) in [
        ("hex", "--set columns=5 --set rows=5"),
        ("twins", "--set size=5 --set twin=5 --set ties=red --set list=[7,8]"),
    ] {
        let result = home.json(&format!("match {game} {settings} random {} --games 2", ourselves("nodes=50", game)));
        assert_eq!((&result["forfeits"], &result["games"]), (&json!([0, 0]), &json!(2)), "{result}");
    }
    let lines =
        converse(&format!("ugi {}", home.path("rules/twins").display()), "setoption name size value 5\nisready\ngo\n");
    assert!(lines[0].contains("they differ") && lines.last().unwrap() == "bestmove act:8", "{lines:?}");
}

#[cfg(unix)]
#[test]
fn an_outside_engine_is_spoken_to_in_the_order_of_the_specification() {
    let home = Home::new();
    let engine = "while read word rest; do echo $word $rest >>heard.txt; case $word in
        ugi) echo option name LINE type spin default 3 min 1 max 9; echo option name rows type spin default 3; echo ugiok;;
        isready) echo readyok;; stop) echo bestmove a1;; quit) exit;; esac; done";
    home.write("engine.sh", engine);
    let result = home.json("best tic-tac-toe --set line=2 --agent 'ugi:time=50ms,depth=4,grace=60s,sh engine.sh'");
    let wanted = "ugi\nsetoption name LINE value 2\nisready\nuginewgame\nisready\nposition startpos\nisready\ngo depth 4\nstop\n";
    assert!(result["move"] == "a1" && home.read("heard.txt").contains(wanted), "{}", home.read("heard.txt"));
}

#[test]
fn a_mate_is_counted_in_plies_from_a_fen() {
    for (fen, score) in [("k7/8/2K5/8/8/8/8/7R w - - 0 1", "mate 3"), ("k7/8/1K6/8/8/8/8/7R b - - 0 1", "mate -2")] {
        let mut command = assert_cmd::Command::from_std(Home::new().command("ugi chess"));
        let output =
            command.current_dir(".").write_stdin(format!("position fen {fen}\ngo depth 4\n")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(&format!("score {score} ")), "{output:?}");
    }
}
