//! `print`, as another program reads its PDF.

use crate::support::*;

/// What one of Poppler's tools says of `game.pdf`.
fn poppler(home: &Home, tool: &str, more: &[&str]) -> String {
    let output = std::process::Command::new(tool).arg(home.path("game.pdf")).args(more).output();
    let output = output.expect("these tests need Poppler's tools; see the README");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The text of each page, with single spaces.
fn pages(home: &Home, line: &str) -> Vec<String> {
    let printed = home.json(&format!("print {line} --out game.pdf"));
    let text = poppler(home, "pdftotext", &["-raw", "-"]);
    let pages: Vec<String> =
        text.split_terminator('\u{c}').map(|page| page.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(printed["pages"], pages.len(), "{line}");
    pages
}

fn count(pages: &[String], words: &str) -> usize {
    pages.iter().map(|page| page.matches(words).count()).sum()
}

#[test]
fn a_printed_game_has_its_rules_its_board_and_all_its_pieces_and_cards() {
    let home = Home::new();
    let skirmish = pages(&home, "skirmish");
    assert!(poppler(&home, "pdfinfo", &[]).contains("(A4)"));
    for words in ["Small warbands fight", "2 × Spearman (Blue)", "3 × Volley", "Skirmish: Counters", "Skirmish: Board"]
    {
        assert!(count(&skirmish, words) > 0, "{words}: {skirmish:?}");
    }
    assert_eq!(count(&skirmish, "× Forest"), 0, "scenery is printed on the board");
    let cards: Vec<String> = skirmish.into_iter().filter(|page| page.contains("Skirmish: Cards")).collect();
    assert_eq!([cards.len(), count(&cards, "Ambush"), count(&cards, "…")], [2, 3, 0]);

    let hearts = pages(&home, "hearts --paper letter --language ro");
    assert!(poppler(&home, "pdfinfo", &[]).contains("(letter)"));
    assert_eq!([count(&hearts, ": Cărți"), count(&hearts, ": Tabla"), count(&hearts, "De ce ai nevoie")], [6, 0, 1]);
}

#[test]
fn a_board_is_tiled_at_the_size_that_is_asked_for() {
    let home = Home::new();
    assert_eq!(count(&pages(&home, "tic-tac-toe"), ": Board"), 1);
    // Three cells of 80 mm are wider than a page, and not so tall.
    let tiled = pages(&home, "tic-tac-toe --cell 80");
    assert_eq!([count(&tiled, "row 1, column 1"), count(&tiled, "row 1, column 2"), count(&tiled, "row 2")], [1, 1, 0]);
    let (status, output) = home.run("print art-of-war --cell 80 --out game.pdf");
    assert!(status == 1 && output.contains("pages, and 100 is the most"), "{output}");
}

#[test]
fn a_rulesets_texts_stay_text_and_no_other_file_is_lost() {
    let home = Home::new();
    let name = "</text><image href='/etc/passwd'/> & (so) \\\\ on";
    home.game(
        "odd",
        &format!("name = \"{name}\"\n{TOML}"),
        "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }",
    );
    home.write("game.pdf", "my thesis");
    assert!(count(&pages(&home, "odd"), "</text><image href='/etc/passwd'/> & (so) \\ on") > 1);
    pages(&home, "odd");
    assert!(home.read("game.earlier-1.pdf") == "my thesis" && !home.path("game.earlier-2.pdf").exists());
    assert_eq!(home.run("print odd --out rules/odd/game.toml").0, 2);
}

#[test]
fn pieces_for_edges_are_counted_with_their_reserve() {
    let home = Home::new();
    let toml = "players = ['A', 'B']\nply_limit = 9\nboard = { columns = 3, rows = 3, edges = true }\n\
        pieces.road = { letter = 'R', start = { A = 'a1n', B = 'c2n' } }\n\
        zones.stock = { per_player = true, start = { road = 13 } }";
    home.game("roads", toml, "fn moves() { offer(wait); } fn wait() {}");
    assert!(count(&pages(&home, "roads"), "14 × Road (A)") > 0);
}
