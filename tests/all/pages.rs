//! The page, in a real browser, against the real host.

use serde_json::{Value, json};

use crate::browser::{Browser, Device};
use crate::support::*;
use crate::wire::Hosted;
use crate::xvfb::Window;

fn host(home: &Home, line: &str) -> Hosted {
    Hosted::start(home.command(&format!("host {line}")))
}

fn named(browser: &mut Browser, name: &str) -> Value {
    browser.until("state.position.side.is_own_turn");
    browser.moves().into_iter().find(|mv| mv["name"] == name).unwrap()
}

fn make(browser: &mut Browser, name: &str) {
    let mv = named(browser, name);
    browser.make(&mv);
}

/// Each makes the first move that it has, until the game is over.
fn play_out(browsers: &mut [Browser; 2]) {
    while browsers[0].side("is_over") == false {
        let number = browsers.iter_mut().map(Browser::number).max().unwrap();
        for browser in browsers.iter_mut() {
            browser.reaches(number);
            if let Some(mv) = browser.moves().first() {
                browser.make(mv);
                break;
            }
        }
    }
    for browser in browsers {
        browser.until("state.position.side.is_over");
        assert_eq!(browser.mishaps, Vec::<Value>::new());
        assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    }
}

#[test]
fn a_laptop_and_a_phone_play_battleship_to_the_end_and_then_again() {
    let home = Home::new();
    let hosted = host(&home, "battleship");
    let mut browsers = [Browser::at(Device::Laptop, &hosted.urls[0]), Browser::at(Device::Phone, &hosted.urls[1])];
    browsers[0].click("#buttons button");
    for ship in ["a1h", "a2h", "a3h", "a4h"] {
        make(&mut browsers[1], ship);
    }
    browsers[1].click("#buttons button:last-child");
    browsers[1].sees("upright");
    make(&mut browsers[1], "j1v");
    play_out(&mut browsers);
    browsers[0].sees("You win!");
    browsers[1].sees("You lost");

    browsers[1].click("#rematch");
    browsers[0].click("#accept");
    browsers[0].sees("Your turn");
    assert_eq!(browsers[0].side("events"), 0);
}

#[test]
fn a_laptop_and_a_phone_play_hearts_to_the_end_with_two_computers() {
    let home = Home::new();
    let hosted = host(&home, "hearts --players remote,easy,remote,easy --seed 1");
    let mut browsers = [Browser::at(Device::Laptop, &hosted.urls[0]), Browser::at(Device::Phone, &hosted.urls[1])];
    play_out(&mut browsers);
    assert_eq!(browsers[1].side("events"), 64);
}

#[test]
fn a_browser_plays_the_window() {
    let home = Home::new();
    let (game, window) = (shipped("tic-tac-toe", &[]), Window::open(&home, "host tic-tac-toe --players human,remote"));
    let line = std::iter::repeat_with(|| window.line()).find(|line| line.contains("http://")).unwrap();
    let mut browser = Browser::at(Device::Phone, line.rsplit(' ').next().unwrap());
    browser.types("#name", "Ana");
    window.reads("Ana");
    for (own, theirs) in [("a1", "b1"), ("a2", "b2")] {
        window.click(&game, 0, own);
        make(&mut browser, theirs);
        while !window.line().ends_with(theirs) {}
    }
    window.click(&game, 0, "a3");
    browser.sees("You lost");
    window.reads("You win");
    window.quit();
    browser.sees("No connection to the host");
}

#[test]
fn a_game_outlasts_a_reload_of_the_page_a_killed_host_and_an_edited_rule() {
    let (home, line) = (Home::new(), "mine --port 0");
    home.run("new mine --copy breakthrough");
    let hosted = host(&home, line);
    let [mut laptop, mut phone] =
        [Browser::at(Device::Laptop, &hosted.urls[0]), Browser::at(Device::Phone, &hosted.urls[1])];
    for (browser, name) in [(&mut laptop, "d2d3"), (&mut phone, "e7e6")] {
        let (mv, number) = (named(browser, name), browser.number());
        browser.drag(&mv["from"], &mv["to"]);
        browser.reaches(number + 1);
    }
    let board = "document.querySelector('#board').innerHTML";
    phone.go(&hosted.urls[1]);
    let (picture, urls) = (phone.eval(board), hosted.urls.clone());
    assert_eq!(phone.side("events"), 2);

    eventually(|| home.store().saves().0.iter().any(|shelved| shelved.save.length() == 2));
    drop(hosted);
    phone.sees("No connection to the host");
    let hosted = host(&home, line);
    phone.until("document.querySelector('#offline').hidden");
    laptop.until("document.querySelector('#offline').hidden && !document.body.innerText.includes('Not connected')");
    assert_eq!((&hosted.urls, phone.eval(board)), (&urls, picture));
    make(&mut laptop, "d3d4");

    let script =
        home.read("rules/mine/rules.rhai").replace("fn moves() {", "fn moves() { offer(rest);") + "\nfn rest() {}";
    home.write("rules/mine/rules.rhai", &script);
    for browser in [&mut laptop, &mut phone] {
        browser.until("document.querySelector('#log').innerText.includes('The rules were reloaded.')");
    }
    phone.click("#buttons button");
    laptop.until("state.position.side.events == 4");

    laptop.eval(
        "const list = document.querySelector('#language'); list.value = 'ro'; list.dispatchEvent(new Event('change'))",
    );
    laptop.sees("Regulile au fost reîncărcate.");
    laptop.click("#open-rules");
    laptop.until("document.querySelector('#rules img').naturalWidth > 0");
    assert_eq!([laptop.mishaps.len(), phone.mishaps.len()], [0, 0]);
}

#[test]
fn names_notes_and_a_rulesets_texts_and_art_stay_inert() {
    let (home, bad) = (Home::new(), "<img src=x onerror=window.hit=1></svg><script>window.hit=1</script>");
    let toml = format!(
        r#"format = 2
        name = "{bad}"
        about = "{bad}"
        players = ["{bad}", "Two"]
        board = {{ columns = 3, rows = 3 }}
        pieces.stone = {{ letter = "S", art = "stone.svg", start = {{ Two = "c3" }} }}
        cards.trap = {{ text = "{bad}" }}
        zones.hand = {{ cards = "all" }}
        hud.worth = {{ label = "{bad}", per_player = true }}
        look.panels = [{{ title = "{bad}", layers = ["main"] }}]"#
    );
    let script = format!(
        r#"fn moves() {{ offer(place, empty()); offer(shout, "{bad}"); }} fn worth() {{ 1 }} fn status() {{ "{bad}" }}
        fn place(cell) {{ put(cell, stone); log("{bad}"); }} fn shout(text) {{ win(text); }}"#
    );
    home.game("odd", &toml, &script)
        .write("rules/odd/about.en.md", &format!("# {bad}\n\nSee {bad} [this](javascript:window.hit=1)"));
    let art = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.hit=1"><script>top.hit=1</script><circle r="9"/></svg>"#;
    home.write("rules/odd/stone.svg", art);
    let hosted = host(&home, "odd");
    let mut browser = Browser::at(Device::Laptop, &hosted.urls[0]);
    browser.types("#name", "<b id=bold onclick=window.hit=1>x</b>");
    browser.sees("<b id=bold");
    make(&mut browser, "a1");
    browser.click("#log li");
    browser.types("#note-text", bad);
    browser.click("#send-note");
    browser.sees("will find your note");
    browser.click("#open-rules");
    browser.until("document.querySelector('#rules article').innerText.includes('onerror')");

    browser.sees(bad);
    let strays =
        "[window.hit, document.querySelectorAll('img, #bold, a, [onerror], [onload]').length, document.scripts.length]";
    assert_eq!((browser.eval(strays), browser.mishaps.len()), (json!([null, 0, 1]), 0));
    eventually(|| home.store().saves().0.iter().any(|shelved| shelved.save.notes.iter().any(|note| note.text == bad)));
}

#[test]
fn every_shipped_game_fits_a_phone_and_takes_a_move_there() {
    let (home, mut browser) = (Home::new(), Browser::new(Device::Phone));
    for id in home.catalog().ids().iter().filter(|id| !id.contains('/')) {
        let hosted = host(&home, &format!("{id} --seed 1"));
        let seat = home.json(&format!("show {id} --seed 1"))["turn"].as_u64().unwrap() as usize;
        browser.go(&hosted.urls[seat - 1]);
        let board = "document.querySelector('#board svg').getBoundingClientRect()";
        let fits = format!(
            "document.documentElement.scrollWidth <= innerWidth && {board}.bottom <= innerHeight && {board}.width > 350"
        );
        assert_eq!(browser.eval(&fits), true, "{id}");
        if !browser.side("pace").is_null() {
            browser.click("#pause");
            browser.until("state.position.side.pace.paused");
        }
        let moves = browser.moves();
        let is_plain = |mv: &&Value| {
            moves.iter().filter(|other| (&other["from"], &other["to"]) == (&mv["from"], &mv["to"])).count() == 1
        };
        match moves.iter().filter(is_plain).find(|mv| !mv["from"].is_null() || !mv["to"].is_null()) {
            Some(mv) => browser.make(mv),
            None => browser.click("#move-form button"),
        }
        browser.until("state.position.side.events > 0");
        assert_eq!(browser.mishaps, Vec::<Value>::new(), "{id}");
    }
}
