//! Stats, tables as spreadsheets save them, and patterns.

use rulesmith::game::Game;
use rulesmith::ruleset::{Catalog, Pattern};
use rulesmith::script::Tier;

use crate::support::*;

const UNITS: &str = r#"players = ["One", "Two"]
board = { columns = 2, rows = 2 }
variables.answer = { start = 0 }
tables."units.csv" = { of = "pieces", attributes = { hp = "health" } }
"#;
const SCRIPT: &str = "fn moves() { offer(muster, empty()); }
fn muster(at) { put(at, light_horse); game.answer = (100.0 * piece_at(at).cover).to_int() + lancer.health; }";
const CLEAN: &str = "name,health,cover,flies,motto\nLight Horse,3,0.25,no,\"Quick, quick\"\nLancer,4,1,yes,\n";

fn load(toml: &str, csv: &str, options: &[&str], tier: Tier) -> Result<Game, String> {
    let files = [("game.toml", toml), ("rules.rhai", SCRIPT), ("units.csv", csv)];
    let rules = Catalog::shipped().load_files(&files, &settings(options));
    rules.and_then(|rules| Game::new(rules, tier)).map_err(|faults| faults.to_string())
}

fn stats(csv: &str) -> Vec<String> {
    let game = load(UNITS, csv, &[], Tier::Interpreted).unwrap_or_else(|fault| panic!("{fault}"));
    game.rules().stat_options.iter().map(|stat| format!("{}={}", stat.name, stat.value)).collect()
}

#[test]
fn a_table_declares_pieces_whose_stats_can_be_set() {
    for tier in TIERS {
        let mustered =
            |toml: &str, options: &[&str]| position(&after(&load(toml, CLEAN, options, tier).unwrap(), "a1"));
        assert_eq!(mustered(UNITS, &[]), "2/L(3)1 2 1 answer=29");
        assert_eq!(mustered(UNITS, &["Light_Horse.health=9", "light_horse.cover=1"]), "2/L(9)1 2 1 answer=104");
        for cover in ["0,5", "50%", "0.5"] {
            assert_eq!(
                mustered(UNITS, &[&format!("light_horse.cover={cover}"), "lancer.flies=no"]),
                "2/L(3)1 2 1 answer=54"
            );
        }
        assert_eq!(mustered(&format!("{UNITS}set.lancer.health = 7"), &[]), "2/L(3)1 2 1 answer=32");
        assert_eq!(
            mustered(&format!("{UNITS}set.\"lancer.health\" = 7"), &["lancer.health=8"]),
            "2/L(3)1 2 1 answer=33"
        );
        assert_eq!(
            mustered(&format!("{UNITS}pieces.lancer = {{ letter = \"L\", stats.health = 5 }}"), &[]),
            "2/I(3)1 2 1 answer=30"
        );
    }
    assert!(
        load(UNITS, CLEAN, &["lancer.health=2.5"], Tier::Native)
            .err()
            .unwrap()
            .contains("`lancer.health` is set to 2.5")
    );
    assert!(
        load(UNITS, CLEAN, &["lancer.helth=1"], Tier::Native).err().unwrap().contains("did you mean `lancer.health`?")
    );
}

#[test]
fn a_table_is_the_same_however_a_spreadsheet_saves_it() {
    for csv in [
        "name;health;cover;flies;motto\nLight Horse;3;0,25;no;Quick, quick\nLancer;4;1,00;yes;\n".to_owned(),
        "NAME\tHealth\tCOVER\tFlies\tMotto\nLight Horse\t3\t25%\tFALSE\tQuick, quick\nLancer\t4.0\t100%\tTRUE\t\n"
            .to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("Units of the war,,,,\n\n{}\n,,,,\n", CLEAN.replace("\nLancer", "\n\n,,,,\nLancer")),
        format!("sep=,\n{}", CLEAN.replace('\n', ",,\n").replace("0.25", "\"0,25\"").replace(",3,", ", 3 ,")),
        CLEAN.lines().map(|line| format!(",{line}\n")).collect(),
        format!("{}Total,7,,,\n", CLEAN.replace(",3,0.25,", ",3E+00,2.5e-1,")),
    ] {
        assert_eq!(stats(&csv), stats(CLEAN), "{csv}");
    }
}

#[test]
fn a_table_that_cannot_be_read_names_the_cell_and_the_cause() {
    for (old, new, wanted) in [
        ("4,1,", "\"4,000\",1,", "cell B3: `4,000` could be a decimal or have thousands"),
        ("\nLancer,4,1,", "\n\nLancer,4,#DIV/0!,", "cell C4: the spreadsheet has saved the error"),
        ("0.25", "0,25", "cell F2: `Quick, quick` is in a column with no header"),
        ("Lancer", "", "cell B3: this row has no name"),
        ("Lancer", "2nd", "cell A3: a name must begin with a letter"),
        ("Lancer", "light horse", "an earlier row is also called `light_horse`"),
        ("flies", "Cover", "cell D1: an earlier column is also headed `cover`"),
        ("4,1,", "4,lots,", "the `cover` of `lancer` is \"lots\", but an earlier `cover` is a number"),
        ("name", "unit", "no column headed `name`"),
    ] {
        let error = load(UNITS, &CLEAN.replace(old, new), &[], Tier::Native).err().unwrap();
        assert!(error.contains(wanted) && error.contains("units.csv:"), "{error}");
    }
}

#[test]
fn a_save_keeps_its_table_and_its_stats() {
    let home = Home::new();
    home.game("units", UNITS, SCRIPT).write("rules/units/units.csv", CLEAN);
    let played =
        home.json("play units --terminal --players random,random --set lancer.health=6 --seed 1 --save kept.json");
    std::fs::remove_dir_all(home.path("rules")).unwrap();
    assert!(played["position"].as_str().unwrap().contains("answer=31"), "{played}");
    assert_eq!(home.json("replay kept.json --terminal")["position"], played["position"]);
}

#[test]
fn a_pattern_is_read_turned_and_written_again() {
    let glider =
        Pattern::read("#N Glider\r\nx = 3, y = 3, rule = B3/S23:T9,6\r\nbo$2b\r\no$3o! the rest is a comment").unwrap();
    assert_eq!(glider.to_string(), "x = 3, y = 3\nbo$2bo$3o!\n");
    assert_eq!(glider.turned().to_string(), "x = 3, y = 3\no$obo$2o!\n");
    let sparse = Pattern::read(&format!("2$3b{}!", "ob".repeat(80))).unwrap();
    assert_eq!(Pattern::read(&sparse.to_string()).unwrap(), sparse);
    for (text, wanted) in [
        ("x = 3, y = 3\nbo$2b?!", "line 2"),
        ("3o", "without its `!`"),
        ("99999999999o!", "up to 2048"),
        ("x = 3\no!", "`y =`"),
        ("2o0$o!", "`0$` is a run of nothing"),
        ("o$o$o\nx = 1, y = 1\n!", "line 2 of the pattern: a header comes after cells"),
    ] {
        assert!(Pattern::read(text).unwrap_err().to_string().contains(wanted), "{text}");
    }
    let game = shipped("art-of-war/soup", &["columns=9", "rows=6"]);
    assert_eq!(cells(&at(&game, &glider.to_string(), ""), FIRST, "soldier"), ["d3", "e3", "f3", "f4", "e5"]);
    assert!(game.read_position("10o!").unwrap_err().to_string().contains("does not fit"));
}
