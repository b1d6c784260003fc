//! Each screen of the app.

use std::collections::BTreeSet;

use rulesmith::store::{Settings, Verdict};

use crate::desk::Desk;
use crate::support::*;

#[test]
fn two_people_set_up_a_game_finish_it_and_find_it_on_the_leaderboard() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Leaderboard")
        .sees("No results yet")
        .keys("Escape Enter")
        .click("Set up… Tic-tac-toe")
        .sees("Who plays?");
    // B is a letter while a field has the keyboard, and otherwise goes back.
    desk.keys("1").fill("Crosses", "Ștefan \"Fane\", Jr.").keys("Tab").types("Bob").keys("B");
    assert!(!desk.shows("Time for a turn"));
    desk.click("5+3").sees("Each player has 05:00 for the whole game, and gains 3 s").click("More options");
    desk.fill("Time for a turn", "9:99")
        .keys("Enter")
        .sees("Write minutes and seconds")
        .fill("Time for a turn", "05:00");
    desk.fill("Line", "2").keys("Enter").sees("Ștefan \"Fane\", Jr. to move").sees("Time left");
    assert_eq!(desk.harness.state().session().unwrap().snapshot().clocks.game.unwrap().increment_seconds, 3);
    desk.cells(0, "a1 c3 a2")
        .sees("Ștefan \"Fane\", Jr. wins!")
        .sees("1 – 0")
        .sees("This result is on the leaderboard");
    desk.click("Menu").click("Leaderboard").click("Tic-tac-toe");
    desk.sees("Bob lost to Ștefan \"Fane\", Jr.").sees("Tic-tac-toe  ·  just now");
    let scores = home.store().leaderboard().unwrap().scores;
    assert_eq!(
        scores.iter().map(|it| (&*it.name, it.result)).collect::<Vec<_>>(),
        [("Ștefan \"Fane\", Jr.", Verdict::Win), ("Bob", Verdict::Loss)]
    );
    assert!(!desk.keys("Escape").harness.state().quits() && desk.keys("Escape").harness.state().quits());
}

#[test]
fn a_person_picks_a_variant_a_side_a_level_and_options_that_must_make_sense() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Play")
        .click("Set up… Battleship")
        .click("Solitaire")
        .until(|it| !it.shows("Your side"))
        .click("Standard");
    desk.click("North").click("Expert").sees("most likely to lie").click("More options");
    desk.fill("Fleet", "5, x").sees("Write numbers from 1 to 40").keys("Enter").fill("Fleet", "40");
    desk.sees("The option fleet does not fit in a sea of these columns and rows.").keys("Enter");
    assert!(desk.is_disabled("Start (Enter)") && !desk.shows("throw") && desk.harness.state().session().is_none());
    desk.fill("Fleet", "3 2").sees("Start (Enter)").until(|it| !it.is_disabled("Start (Enter)"));
    desk.keys("Enter").until(|it| it.harness.state().session().is_some()).reaches(2).sees("Place a ship of length 3");
    desk.close();
    let save = home.store().saves().0.remove(0).save;
    assert_eq!(
        (save.players.iter().map(|it| &*it.agent).collect::<Vec<_>>(), save.settings()),
        (vec!["expert", "human"], settings(&["fleet=[3,2]"]))
    );
}

#[test]
fn one_click_on_a_board_of_the_menu_starts_its_game_against_the_computer() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.until(|it| it.shows("Play War8") && it.shows("Play Murus Gallicus")).click("Play Murus Gallicus");
    assert!(desk.sees("Your turn").cells(0, "a1 a3").reaches(2).moves().starts_with("a1a3 "));
}

#[test]
fn the_interface_grows_with_the_window() {
    let home = Home::new();
    let desk = Desk::open(&home, None);
    let scales = [[800.0, 600.0], [1280.0, 800.0], [1920.0, 1080.0], [2560.0, 1600.0]];
    assert_eq!(scales.map(|size| desk.harness.state().scale(size.into())), [1.0, 1.0, 1.25, 2.0]);
}

#[test]
fn a_swatch_opens_labelled_sliders_and_a_toast_ends_with_its_screen() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Themes").click("Pick a colour: Panels").sees("Opacity").sees("Green").keys("Escape");
    desk.until(|it| !it.shows("Opacity"));
    if !desk.shows("Make your own") {
        desk.click("Themes");
    }
    assert!(!desk.click("Save").sees("Saved as").keys("Escape").shows("Saved as"));
}

#[test]
fn romanian_counts_past_a_hundred() {
    let file = rulesmith::ruleset::Translation::new(
        "ro",
        "ro".to_owned(),
        include_str!("../../src/words/locales/ro.ftl").to_owned(),
    );
    let book = rulesmith::ruleset::Phrasebook::new("ro", [&file.unwrap()]);
    let moves = |count: i64| book.message("move-count", Some(&[("count", count)].into_iter().collect())).unwrap();
    assert_eq!(
        [1, 19, 20, 100, 101, 105, 120, 1019].map(moves),
        [
            "o mutare",
            "19 mutări",
            "20 de mutări",
            "100 de mutări",
            "101 mutări",
            "105 mutări",
            "120 de mutări",
            "1019 mutări"
        ]
    );
}

#[test]
fn a_game_is_saved_continued_watched_and_deleted() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "hex", &["rows=4"], "human,human");
    desk.cells(0, "a1 b2").click("Save").types("Seară, la „Ana”").keys("Enter").sees("Saved as").cells(0, "c3").close();

    let mut desk = Desk::open(&home, None);
    assert_eq!(desk.click("Continue: Hex").moves(), "a1 b2 c3");
    desk.keys("Escape")
        .click("Saved games")
        .sees("Seară, la „Ana”")
        .sees("3 moves")
        .sees("Player 2 to move")
        .click_first("Watch")
        .sees("Looking back: 0 of 2");
    desk.keys("Right")
        .sees("Looking back: 1 of 2")
        .cells(0, "d1")
        .sees("an earlier position")
        .keys("Home Space")
        .sees("Player 1 to move");
    desk.until(|it| !it.shows("Looking back")).cells(0, "d1").keys("Escape").click("Saved games");
    let lengths =
        || home.store().saves().0.iter().map(|it| (it.save.title.is_empty(), it.save.length())).collect::<Vec<_>>();
    assert_eq!(lengths(), [(true, 3), (true, 3), (false, 2)]);
    desk.click_first("Delete").click("Cancel").click_first("Delete").sees("Delete this save?").keys("Enter");
    assert_eq!(lengths(), [(true, 3), (true, 3)]);
}

#[test]
fn learn_shows_every_game_and_leads_to_playing_it() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Learn");
    for id in home.catalog().ids().iter().filter(|it| !it.contains('/')) {
        let rules = home.catalog().load(id, &[]).unwrap();
        desk.click(&rules.name);
        for block in rules.lesson("en").blocks {
            // A caption is shown only under an example that could be played.
            if let rulesmith::ruleset::Block::Example(caption, _) = block {
                desk.sees(&caption);
            }
        }
    }
    desk.click("Set up…").sees("Who plays?").click("How to play").sees("Learn");
}

#[test]
fn settings_take_effect_are_kept_and_can_be_reset() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Settings")
        .click("Animations")
        .click("150%")
        .fill("Most frames a second", "")
        .keys("Right Right")
        .click("Română")
        .sees("Setări")
        .close();
    let wanted =
        Settings { animations: false, scale: 150, frame_cap: 62, language: "ro".to_owned(), ..Settings::default() };
    assert_eq!(home.store().settings().unwrap(), wanted);

    let mut desk = Desk::playing(&home, "war8", &[], "human,human");
    desk.sees("La mutare: Jucătorul 1")
        .sees("Mutarea 1 din 200.")
        .keys("Escape")
        .click("Setări")
        .click("Licența fonturilor")
        .sees("Bitstream")
        .keys("Escape");
    desk.click("Resetează").keys("Enter").sees("Settings").close();
    assert_eq!(home.store().settings().unwrap(), Settings::default());
}

#[test]
fn a_theme_is_chosen_edited_live_saved_and_follows_its_file() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    let panel = |desk: &Desk| desk.harness.ctx.style().visuals.panel_fill.to_array();
    assert_eq!(panel(desk.click("Themes").click("Black and white")), [0x14, 0x14, 0x14, 255]);
    assert_eq!(panel(desk.fill("Panels", "#102030")), [0x10, 0x20, 0x30, 255]);
    assert_eq!(panel(desk.keys("Escape")), [0x14, 0x14, 0x14, 255], "an edit that is not saved goes");
    desk.click("Themes").fill("Panels", "#102030").fill("Name", "Noapte/albastră").click("Save").keys("Escape").close();
    assert_eq!(home.store().settings().unwrap().theme, "Noapte/albastră");

    home.edit("themes/noapte-albastră-1.toml", "#102030", "#405060");
    desk.until(|it| panel(it) == [0x40, 0x50, 0x60, 255]);
    home.edit("themes/noapte-albastră-1.toml", "#405060", "blue");
    assert_eq!(panel(desk.sees("noapte-albastră-1.toml:")), [0x40, 0x50, 0x60, 255]);
}

#[test]
fn the_app_starts_among_damaged_files_and_names_them() {
    let (home, files) = (Home::new(), ["settings.toml", "leaderboard.toml", "themes/mine.toml", "saves/old.toml"]);
    files.iter().for_each(|name| home.write(name, "format = 1\n[[[ torn"));
    home.write("rules/broken/game.toml", "players = 2");
    let mut desk = Desk::open(&home, None);
    assert!(files.iter().all(|name| desk.has_heard(&format!("{} is damaged", home.path(name).display()))));
    desk.sees("has been kept")
        .keys("Enter Enter Enter")
        .click("Play")
        .sees("The rules have a fault")
        .click("broken")
        .sees("game.toml");
    assert!(!desk.shows("players = 2") && desk.click("Details").shows("players = 2"));
    desk.keys("B");
    home.run("new fresh");
    desk.click("Fresh").sees("White to move").close();
    assert!(files.iter().all(|name| home.read(name) == "format = 1\n[[[ torn"));
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_message_and_the_game_goes_on() {
    let home = Home::new();
    home.write("autosaves", "not a folder");
    let mut desk = Desk::playing(&home, "hex", &[], "human,human");
    desk.cells(0, "a1").sees("A file cannot be written").click("Close").cells(0, "b1 c1").close();
    assert!(desk.moves() == "a1 b1 c1" && !desk.keys("Tab").shows("cannot be written"));
}

#[test]
fn both_languages_have_every_message_that_the_app_uses_and_no_other() {
    let keys =
        |text: &'static str| -> BTreeSet<&str> { text.lines().filter_map(|it| Some(it.split_once(" =")?.0)).collect() };
    let english = keys(include_str!("../../src/words/locales/en.ftl"));
    assert_eq!(english, keys(include_str!("../../src/words/locales/ro.ftl")));
    let folders = ["src/words", "src/print", "src/host", "src/app"].map(|folder| crate::project::root().join(folder));
    let source: String = folders.iter().flat_map(|folder| crate::project::files(folder)).map(|it| it.1).collect();
    for call in [".say(\"", ".fill(\"", ".notice(\""] {
        source
            .split(call)
            .skip(1)
            .map(|it| it.split('"').next().unwrap())
            .for_each(|key| assert!(english.contains(key), "no message {key}"));
    }
    // The names of these are put together from a kind.
    let families = ["term-", "warning-", "remedy-"];
    for key in english.iter().filter(|key| !families.iter().any(|family| key.starts_with(family))) {
        assert!(
            [key, key.trim_end_matches("-text")].iter().any(|it| source.contains(&format!("\"{it}\""))),
            "{key} is not used"
        );
    }
    for (language, text) in
        [("en", include_str!("../../src/words/locales/en.ftl")), ("ro", include_str!("../../src/words/locales/ro.ftl"))]
    {
        rulesmith::ruleset::Translation::new(language, language.to_owned(), text.to_owned()).unwrap();
    }
}
