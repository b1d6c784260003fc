//! `pack`, and opening what it writes.

use std::io::Write;

use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::state::Chance;
use zip::write::SimpleFileOptions;

use crate::support::*;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn write_zip(home: &Home, name: &str, files: Files) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path(name)).unwrap());
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn every_shipped_ruleset_plays_the_same_from_its_pack() {
    let (home, catalog) = (Home::new(), Catalog::shipped());
    for id in catalog.ids() {
        assert_eq!(home.json(&format!("pack {id} --out one.rulesmith"))["path"], "one.rulesmith", "{id}");
        let path = home.path("one.rulesmith").display().to_string();
        let [original, packed] = [&id, &path].map(|game| Game::load(&catalog, game, &[], Tier::Native).unwrap());
        let facts = |game: &Game| {
            let mut contest = Contest::new(game, 1).unwrap();
            wander(&mut contest, 30, &mut Chance::new(2));
            let (lesson, networks) = (game.rules().lesson("ro"), game.networks());
            let network = networks.adopted.as_ref().map(|network| network.id());
            (
                position(&contest),
                contest.transcript().moves,
                network,
                lesson.blocks.len(),
                lesson.faults.len(),
                networks.warnings.len(),
            )
        };
        assert!(facts(&original) == facts(&packed) && original.rules().bundle == packed.rules().bundle, "{id}");
        std::fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_pack_holds_its_parents_sounds_and_trained_network_and_nothing_else() {
    let (author, friend) = (Home::new(), Home::new());
    author.run("new base --copy tic-tac-toe");
    author.write("rules/middle.toml", "extends = \"base\"\nsounds.move = \"step.wav\"");
    author.write("rules/step.wav", "RIFF");
    author.write("rules/mine/game.toml", "extends = \"middle\"\nname = \"Mine\"");
    author.write("rules/mine/variants/other.toml", "extends = \"mine\"");
    for private in ["rules/diary.md", "rules/mine/photo.png", "rules/mine/taxes.csv"] {
        author.write(private, "private");
    }
    let pack = friend.path("rules/gift.rulesmith").display().to_string();
    let files = author.json(&format!("pack mine --out {pack}"))["files"].to_string();
    for wanted in ["base/rules.rhai", "middle.toml", "step.wav", "mine/variants/other.toml"] {
        assert!(files.contains(wanted), "{files}");
    }
    assert!(!["diary", "photo", "taxes"].iter().any(|name| files.contains(name)), "{files}");

    // The friend's own games of the same names make no difference.
    friend.run("new base --copy hex");
    for game in ["gift", "gift/other", &pack, &format!("{pack}/other")] {
        assert_eq!(friend.json(&format!("perft {game} --depth 2"))["nodes"], 72, "{game}");
    }
    assert!(friend.run("list").1.contains("gift/other"));

    author.run("new four --copy connect-four");
    std::fs::remove_file(author.path("rules/four/game.network")).unwrap();
    let trained = author.json("train four --games 100 --seed 1 --out rules/four/game.network");
    let packed = author.json("pack four");
    assert!(packed["path"] == "four.rulesmith" && packed["files"].to_string().contains("game.network"), "{trained}");
}

#[test]
fn a_pack_in_the_rules_folder_never_takes_another_games_place() {
    let home = Home::new();
    home.run("pack tic-tac-toe --out rules/chess.rulesmith");
    assert_eq!(
        ["chess", "chess.rulesmith"].map(|id| home.json(&format!("perft {id} --depth 1"))["nodes"].clone()),
        [20, 9]
    );

    home.write("notes.rulesmith", "mine");
    assert!(home.run("pack hex --out notes.rulesmith").1.contains("is kept as"));
    assert_eq!((home.read("notes.earlier-1.rulesmith").as_str(), home.run("pack hex --out hex.toml").0), ("mine", 2));
}

#[test]
fn a_hostile_or_damaged_pack_is_refused_with_its_cause_and_writes_nothing() {
    let home = Home::new();
    let manifest = ("pack.toml", &b"format = 1\ngame = \"a/game.toml\""[..]);
    let (game, zeros) = (("a/game.toml", TOML.as_bytes()), vec![0; 33 << 20]);
    let cases: [(Files, &str); 8] = [
        (&[manifest, game, ("../escaped.toml", b"x")], "leads outside the pack"),
        (&[manifest, game, ("/escaped.toml", b"x")], "leads outside the pack"),
        (&[manifest, game, ("one", &zeros), ("two", &zeros)], "64 MB"),
        (&[game], "it has no pack.toml"),
        (&[manifest], "lacks `a/game.toml`"),
        (&[("pack.toml", b"format = 2\ngame = \"a/game.toml\""), game], "newer version"),
        (&[manifest, ("a/game.toml", b"extends = \"../../rules/x.toml\"")], "outside the game's folder"),
        (&[manifest, game, ("a/rules.rhai", b"\nfn moves( {")], "bad.rulesmith/a/rules.rhai:2"),
    ];
    for (files, words) in cases {
        write_zip(&home, "bad.rulesmith", files);
        let (status, output) = home.run("show bad.rulesmith");
        assert!(status == 1 && output.contains(words), "{words}: {output}");
    }
    home.run("pack hex --out bad.rulesmith");
    let whole = std::fs::read(home.path("bad.rulesmith")).unwrap();
    std::fs::write(home.path("bad.rulesmith"), &whole[..whole.len() / 2]).unwrap();
    assert!(home.run("show bad.rulesmith").1.contains("is not whole"));
    assert!(!home.path("escaped.toml").exists() && !home.path("../escaped.toml").exists() && !home.path("a").exists());
}

#[test]
fn a_pack_holds_the_files_that_an_option_can_choose() {
    let home = Home::new();
    let toml = "format = 2\nplayers = ['A']\nboard = { columns = 3, rows = 3 }\npatterns.start = '$shape'\n\
        options.shape = { default = 'dot.rle', choices = ['dot.rle', 'bar.rle'] }";
    home.game("own", toml, "fn moves() { offer(wait); } fn wait() {}");
    home.write("rules/own/dot.rle", "o!");
    home.write("rules/own/bar.rle", "3o!");
    home.run("pack own --out own.rulesmith");
    assert_eq!(home.json("show own.rulesmith --set shape=bar.rle")["turn"], 1);
}
