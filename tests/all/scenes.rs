//! Scenes, and the SVG that `show` makes of them.

use base64::prelude::*;
use resvg::{tiny_skia, usvg};
use rulesmith::game::Contest;
use rulesmith::scene::{Sprite, Still, Theme};

use crate::session::battleship_moves;
use crate::support::*;

fn svg(home: &Home, arguments: &str) -> String {
    let (status, output) = home.run(&format!("show {arguments} --svg out.svg"));
    assert_eq!(status, 0, "{output}");
    home.read("out.svg")
}

#[test]
fn a_click_on_a_piece_finds_its_cell_from_either_side() {
    for (id, flipped) in [("chess", false), ("chess", true), ("protect-our-planet", false), ("war8", true)] {
        let game = shipped(id, &[]);
        let view = Contest::new(&game, 1).unwrap().view(None);
        let scene = Still { game: &game, view: &view, shown: view.seen(), flipped }.scenes(&Theme::usual()).remove(0);
        let mut pieces = 0;
        for quad in &scene.quads {
            if let Sprite::Piece(piece) = quad.sprite {
                let cell = scene.cell_at(quad.rect.center()).unwrap();
                assert!(game.model().cells_of(view.seen(), piece).contains(cell), "{id}");
                pieces += 1;
            }
        }
        assert!(pieces >= scene.symbols.len() && !scene.symbols.is_empty(), "{id}");
    }
}

#[test]
fn a_hidden_fleet_leaves_no_trace_in_the_svg() {
    let home = Home::new();
    let both = |flags: &str| {
        [[1, 2, 3, 4, 5], [9, 7, 5, 3, 1]].map(|ranks| {
            svg(&home, &format!("battleship --seed {} --moves '{}' {flags}", ranks[0], battleship_moves(ranks)))
        })
    };
    let ([one, other], [own, others_own]) = (both("--as 1"), both("--as 2"));
    assert!(one == other && own != others_own);
}

#[test]
fn the_svg_has_each_piece_in_its_owners_colour_on_its_cell_however_large_the_board() {
    let home = Home::new();
    for (board, last) in
        [("columns = 3, rows = 3", "c3"), ("columns = 120, rows = 120, shape = 'hex-rectangle'", "dp120")]
    {
        let toml = format!(
            "players = ['A', 'B']\nboard = {{ {board} }}\nlook.colors = {{ A = '#ff0000', B = '#0000ff' }}
            pieces.stone = {{ letter = 'S', art = 'a.svg', start = {{ A = 'a1', B = '{last}' }} }}"
        );
        home.game("own", &toml, "fn moves() { offer(wait); } fn wait() {}");
        home.write(
            "rules/own/a.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><rect class='side' width='9' height='9'/></svg>",
        );
        let tree = usvg::Tree::from_str(&svg(&home, "own"), &usvg::Options::default()).unwrap();
        let (width, height) = (tree.size().width() as u32, tree.size().height() as u32);
        let mut picture = tiny_skia::Pixmap::new(width, height).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut picture.as_mut());
        let corner_of = |color: [u8; 4]| {
            let index = picture.data().chunks(4).position(|pixel| pixel == color).unwrap() as u32;
            (index % width > width / 2, index / width > height / 2)
        };
        assert_eq!(
            [corner_of([255, 0, 0, 255]), corner_of([0, 0, 255, 255])],
            [(false, true), (true, false)],
            "{board}"
        );
    }
}

#[test]
fn a_rulesets_texts_stay_text_and_its_art_brings_no_script_or_reference() {
    let home = Home::new();
    let text = "</text><script>alert('x')</script>&\"]]>";
    let toml = format!(
        r#"name = '''{text}'''
        players = ["A\u0001", "B"]
        board = {{ columns = 2, rows = 2 }}
        look.panels = [{{ title = '''{text} {{me}}''', layers = ["main"] }}]
        pieces.stone = {{ letter = "S", art = "a.svg", start = {{ B = "a1" }} }}
        pieces.other = {{ letter = "O", art = "b.svg", start = {{ B = "b1" }} }}"#
    );
    home.game("own", &toml, "fn moves() { offer(wait); } fn wait() {}");
    let art = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="alert(1)"><script>alert(2)</script>
        <style>@import url(https://example.invalid/a.css);</style><image href="https://example.invalid/a.png"/>
        <foreignObject><p>alert</p></foreignObject>
        <a href="javascript:alert(3)"><rect class="side" id="ID" width="9" height="9" onclick="alert(4)"/></a></svg>"#;
    home.write("rules/own/a.svg", art);
    home.write("rules/own/b.svg", &art.replace("ID", "&quot;/>&lt;script>&amp;"));
    let file = svg(&home, "own");
    let document = roxmltree::Document::parse(&file).unwrap();
    assert_eq!(
        document.descendants().filter(|node| node.is_text() && node.text().unwrap().starts_with(text)).count(),
        2
    );
    assert!(!file.contains("<script"));
    let links: Vec<&str> = document.descendants().filter_map(|node| node.attribute("href")).collect();
    assert_eq!(links.len(), 4);
    for link in links.iter().filter(|link| !link.starts_with("#piece-") && !link.starts_with("data:image/png;base64,"))
    {
        let inner = BASE64_STANDARD.decode(link.strip_prefix("data:image/svg+xml;base64,").unwrap()).unwrap();
        let inner = String::from_utf8(inner).unwrap();
        assert!(["alert", "example", "<script", "href"].iter().all(|word| !inner.contains(word)), "{inner}");
    }
}

#[test]
fn an_svg_replaces_its_own_kind_and_keeps_a_copy_of_anything_else() {
    let home = Home::new();
    home.write("out.svg", "my own drawing");
    assert_ne!(svg(&home, "hex"), svg(&home, "reversi"));
    assert_eq!(home.read("out.earlier-1.svg"), "my own drawing");
    assert!(!home.path("out.earlier-2.svg").exists());
    assert!(home.run("show hex --svg out.svg/inner.svg").1.contains("cannot write"));
}

#[test]
fn two_players_pieces_on_one_cell_are_both_seen() {
    let toml = format!("{TOML}layers.camps.per_player = true\npieces.camp = {{ letter = \"C\", layer = \"camps\" }}");
    let home = Home::new();
    home.game("own", &toml, "fn moves() { offer(pitch, BOARD); } fn pitch(cell) { put(cell, camp); }");
    let file = svg(&home, "own --moves 'b2 b2'");
    let document = roxmltree::Document::parse(&file).unwrap();
    let pieces = document.descendants().filter(|node| node.has_tag_name("use"));
    let places: Vec<&str> = pieces.filter_map(|node| node.attribute("transform")).collect();
    assert!(places.len() == 2 && places[0] != places[1], "{places:?}");
}
