//! What is stored: saves, settings, the leaderboard and themes.

use std::path::Path;

use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::Catalog;
use rulesmith::scene::Theme;
use rulesmith::script::Tier;
use rulesmith::state::Chance;
use rulesmith::store::{Save, Score, Settings, Store, StoreError, Verdict};

use crate::support::*;

const ODD_NAME: &str = " Ștefan \"Fane\" O'Neil, Jr. \\ ";

fn score(match_id: &str, name: &str, result: Verdict) -> Score {
    Score {
        match_id: match_id.to_owned(),
        game: "war8".to_owned(),
        name: name.to_owned(),
        result,
        time: None,
        opponents: Vec::new(),
    }
}

#[test]
fn a_save_at_any_ply_goes_on_as_the_unbroken_game_does() {
    let (home, catalog) = (Home::new(), Catalog::shipped());
    for id in catalog.ids() {
        let options = settings(if is_resizable_war(&id) { &["max_generations=40", "columns=24"] } else { &[] });
        let game = Game::load(&catalog, &id, &options, Tier::Native).unwrap();
        let (mut whole, mut saves) = (Contest::new(&game, u64::MAX - 5).unwrap(), Vec::new());
        while whole.turn().is_some() && saves.len() < 120 {
            saves.push(Save::of(&whole, &options, Vec::new()));
            let name = choice(&whole, "random", 4);
            play(&mut whole, &name);
        }
        // Its own copy of the rules, and not the catalog's.
        let copy = Game::new(
            rulesmith::ruleset::Ruleset::from_bundle(&saves[0].rules, &id, &saves[0].settings()).unwrap(),
            Tier::Native,
        )
        .unwrap();
        for (ply, save) in saves.iter().enumerate() {
            save.write(&home.path("a.toml")).unwrap();
            let read = Save::read(&home.path("a.toml")).unwrap();
            assert_eq!(read, *save);
            let mut resumed = read.start().begin(&copy, read.seed).unwrap();
            assert_eq!(resumed.state(), whole.as_of(ply).unwrap().state(), "{id} at {ply}");
            assert_eq!(choice(&resumed, "random", 4), whole.event_name(whole.events()[ply]));
            whole.events()[ply..].iter().for_each(|&event| resumed.enact(event).unwrap());
            assert_eq!(resumed.state(), whole.state(), "{id} from {ply}");
        }
    }
}

#[test]
fn a_save_outlives_its_rules() {
    let home = Home::new();
    home.run("new mine --copy war8");
    home.run("new short --from mine");
    let play =
        home.command("play short --terminal --players human,easy --set max_plies=30 --seed 2 --save kept.toml --json");
    let played =
        assert_cmd::Command::from_std(play).write_stdin("b2a3\nd2c3\n").assert().success().get_output().stdout.clone();
    let played: serde_json::Value = serde_json::from_slice(&played).unwrap();
    assert!(played["position"].as_str().unwrap().ends_with(" 1 4"));
    assert_eq!(home.json("replay kept.toml"), played);
    home.edit("rules/mine/rules.rhai", "DIAGONAL", "ORTHOGONAL");
    assert_eq!(home.json("replay kept.toml"), played);
    std::fs::remove_dir_all(home.path("rules")).unwrap();
    assert_eq!(home.json("replay kept.toml"), played);
    assert!(home.run("replay kept.toml --terminal").1.contains("Moves: b2a3 "));
}

#[test]
fn a_bad_save_is_named_and_never_written_over() {
    let home = Home::new();
    home.run("play tic-tac-toe --terminal --players human,human --moves 'a1 b2' --save good.toml");
    let good = home.read("good.toml");
    for (text, words) in [
        (good[..good.len() / 2].to_owned(), "is damaged"),
        (good.replacen("format = 1", "format = 2", 1), "newer version"),
        (good.replace("a1 b2", "a1 a1"), "move 2 of the list"),
        (good.replace("a1 b2", "a1 (x99999999999)"), "more than"),
        (good.replace("fn moves", "fn mov"), "no `fn moves()`"),
        ("my shopping list".to_owned(), "bad.toml:1"),
    ] {
        home.write("bad.toml", &text);
        let (status, output) = home.run("replay bad.toml --json");
        assert!(status == 1 && output.contains("bad.toml") && output.contains(words), "{output}");
    }
    assert_eq!(home.run("play war8 --terminal --players human,human --save bad.toml").0, 1);
    assert_eq!(home.read("bad.toml"), "my shopping list");
    assert!(home.run("play war8 --terminal --players human,human --save bad.toml/x.toml").1.contains("cannot write"));
}

#[test]
fn the_files_of_format_1_open_whole() {
    let store = Store::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1"));
    let (saves, faults) = store.saves();
    assert_eq!((saves.len(), faults), (5, vec![]));
    let ends = std::fs::read_to_string(store.home().join("positions.txt")).unwrap();
    for shelved in saves {
        let (save, name) = (&shelved.save, shelved.path.file_name().unwrap().display());
        let game = Game::new(
            rulesmith::ruleset::Ruleset::from_bundle(&save.rules, &save.game, &save.settings()).unwrap(),
            Tier::Native,
        )
        .unwrap();
        let line = format!("{name} {}", position(&save.start().begin(&game, save.seed).unwrap()));
        assert!(ends.lines().any(|it| it == line), "{line}");
    }
    let names = vec!["Ștefan \"Fane\", Jr.".to_owned()];
    let (language, theme) = ("ro".to_owned(), "Pădure".to_owned());
    let wanted = Settings {
        full_screen: false,
        frame_cap: 144,
        sound: false,
        sound_volume: 15,
        music: true,
        music_volume: 85,
        scale: 125,
        animations: false,
        language,
        theme,
        names,
    };
    assert_eq!(store.settings().unwrap(), wanted);
    let top = store.leaderboard().unwrap().top(Some("war8"));
    assert_eq!(
        top.iter().map(|it| (&*it.name, it.wins, it.losses, it.draws)).collect::<Vec<_>>(),
        [("Ana", 1, 0, 1), (&*wanted.names[0], 0, 1, 0)]
    );
    let own = store.themes().0.pop().unwrap();
    assert_eq!(
        (own.name, String::from(own.background), String::from(own.legal)),
        (wanted.theme, "#10251a".to_owned(), "#1f7a35c0".to_owned())
    );
}

#[test]
fn a_damaged_file_is_kept_and_a_newer_one_is_left_alone() {
    let (home, settings) = (Home::new(), Settings { names: vec![ODD_NAME.to_owned()], ..Settings::default() });
    home.write("settings.toml", "format = 1\nscale = \"big\"");
    assert!(home.store().settings().unwrap_err().to_string().contains("settings.toml:2"));
    assert!(matches!(home.store().keep_settings(&settings), Err(StoreError::SetAside { .. })));
    assert_eq!(
        (home.read("settings.damaged-1"), home.store().settings()),
        ("format = 1\nscale = \"big\"".to_owned(), Ok(settings))
    );

    home.write("leaderboard.toml", "format = 7");
    assert!(matches!(
        home.store().add_scores(&[score("1", "A", Verdict::Win)]),
        Err(StoreError::Newer { format: 7, .. })
    ));
    assert_eq!(home.read("leaderboard.toml"), "format = 7");

    home.write("settings.toml", "\u{feff}format = 1\r\nframe_cap = 0\r\nscale = 9000");
    assert_eq!(home.store().settings().map(|it| (it.frame_cap, it.scale)), Ok((30, 200)));
}

#[test]
fn two_writers_lose_no_result_and_a_match_counts_once() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for (writer, result) in [Verdict::Win, Verdict::Draw].into_iter().enumerate() {
            let store = home.store();
            scope.spawn(move || {
                (0..60).for_each(|game| {
                    store.add_scores(&[score(&format!("{writer}-{}", game % 30), ODD_NAME, result)]).unwrap()
                })
            });
        }
    });
    (0..12).for_each(|other| {
        home.store().add_scores(&[score(&other.to_string(), &other.to_string(), Verdict::Loss)]).unwrap()
    });
    let board = home.store().leaderboard().unwrap();
    let top = board.top(Some("war8"));
    assert_eq!((top.len(), &*top[0].name, top[0].wins, top[0].draws, top[0].losses), (10, ODD_NAME, 30, 30, 0));
    assert_eq!(board.top(Some("hex")), []);
}

#[test]
fn names_make_safe_file_names_and_old_autosaves_go() {
    let (home, mut contest) = (Home::new(), after(&shipped("hex", &[]), ""));
    wander(&mut contest, 5, &mut Chance::new(1));
    let (store, mut save) = (home.store(), Save::of(&contest, &[], Vec::new()));
    for title in ["../../up", "CON", ODD_NAME, ODD_NAME, "?"] {
        title.clone_into(&mut save.title);
        let path = store.keep_named(&save).unwrap();
        assert_eq!(
            (path.parent(), Save::read(&path).unwrap().title.as_str()),
            (Some(Path::new(&home.path("saves"))), title)
        );
    }
    (0..25).for_each(|_| save.write(&store.new_autosave_path()).unwrap());
    home.write("autosaves/torn.toml", "format = 1");
    store.prune_autosaves().unwrap();
    let (kept, faults) = store.saves();
    assert!(kept.len() == 5 + 20 && faults.len() == 1 && faults[0].to_string().contains("torn.toml"));
}

#[test]
fn every_shipped_theme_loads_and_can_be_read() {
    let brightness = |color: rulesmith::ruleset::Color| {
        let linear = color.0.map(|it| (f64::from(it) / 255.0).powf(2.2));
        0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    };
    let contrast = |a, b| (brightness(a) / brightness(b)).max(brightness(b) / brightness(a));
    assert_eq!(
        Theme::shipped().iter().map(|it| &*it.name).collect::<Vec<_>>(),
        ["Dark", "Light", "Black and white", "Colour-blind safe"]
    );
    for theme in Theme::shipped() {
        let pairs = [
            (theme.text, theme.control),
            (theme.muted, theme.background),
            (theme.muted, theme.panel),
            (theme.coordinate, theme.frame),
            (theme.seats[0], theme.seats[1]),
        ];
        assert!(pairs.iter().all(|it| contrast(it.0, it.1) > 4.5), "{}", theme.name);
    }
}
