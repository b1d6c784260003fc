//! `host`, as it is on the wire: what it sends to whom, and what it refuses.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use rulesmith::host::limits;
use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::*;
use crate::wire::{Hosted, Wire, stream_to};

fn host(home: &Home, line: &str) -> Hosted {
    Hosted::start(home.command(&format!("host {line}")))
}

/// The whole answer to a plain request, without its date.
fn fetch(url: &str, method: &str) -> String {
    let (mut stream, mut answer) = (stream_to(url), String::new());
    let path = url.splitn(4, '/').nth(3).unwrap_or_default();
    write!(stream, "{method} /{path} HTTP/1.1\r\nHost: host\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer.lines().filter(|line| !line.starts_with("date:")).collect::<Vec<_>>().join("\n")
}

fn refusal_of(wire: &mut Wire, request: Value) -> Value {
    wire.send(request);
    let refusal = wire.next("refusal");
    assert!(refusal["text"].as_str().unwrap().ends_with('.'), "{refusal}");
    refusal["reason"].clone()
}

fn all_here(position: &Value) -> bool {
    !position["side"]["chairs"].to_string().contains("Not connected")
}

/// Every seat and then a spectator, once each knows that all have come. What they heard before that is forgotten.
fn gather(hosted: &Hosted) -> Vec<Wire> {
    let early: Vec<Wire> = hosted.urls.iter().map(|url| Wire::open(url)).collect();
    let wires: Vec<Wire> = hosted.urls.iter().map(|url| Wire::open(url)).collect();
    drop(early);
    assert!(wires.iter().all(|wire| all_here(&wire.position)));
    wires
}

fn play_all(wires: &mut [Wire], seat: usize, moves: &str) {
    for name in moves.split_whitespace() {
        let number = wires[seat].play(name);
        wires.iter_mut().for_each(|wire| wire.reaches(number));
    }
}

/// All that a page has been sent, but for its clocks.
fn transcript(wire: &Wire) -> Vec<&Value> {
    wire.heard.iter().filter(|letter| letter["type"] != "clocks" && letter["type"] != "beat").collect()
}

#[test]
fn a_seat_and_a_spectator_are_sent_the_same_wherever_the_other_fleet_lies() {
    let game = |seed: u64, fleet: &str, note: &str| {
        let home = Home::new();
        let hosted = host(&home, &format!("battleship --set fleet=[3,2] --seed {seed}"));
        let mut wires = gather(&hosted);
        play_all(&mut wires, 0, fleet);
        play_all(&mut wires, 1, "a1h a3h");
        wires[0].send(json!({ "type": "note", "on": 1, "text": note }));
        wires[0].next("notice");
        play_all(&mut wires, 0, "a1");
        play_all(&mut wires, 1, "j10");
        // Taking a move back, looking round and reading the rules tell nothing either.
        wires[1].send(json!({ "type": "propose", "proposal": "undo" }));
        wires.iter_mut().for_each(|wire| wire.until(|position| !position["side"]["question"].is_null()));
        let number = wires[0].number() + 1;
        wires[0].send(json!({ "type": "answer", "agrees": true }));
        for wire in &mut wires {
            wire.reaches(number);
            wire.send(json!({ "type": "rules" }));
            wire.next("rules");
        }
        for wire in &mut wires[1..] {
            assert_ne!(refusal_of(wire, json!({ "type": "move", "name": "b2h", "number": number })), "stale");
        }
        wires
    };
    let (one, other) = (game(1, "a5h c7v", "My ships are low"), game(2, "f2v b9h", "Mine are high"));
    assert_ne!(transcript(&one[0]), transcript(&other[0]));
    for viewer in [1, 2] {
        assert!(transcript(&one[viewer]).len() > 10);
        assert!(transcript(&one[viewer]) == transcript(&other[viewer]), "viewer {viewer}");
    }
}

#[test]
fn nobody_is_sent_another_deal_a_sealed_order_or_what_lies_in_fog() {
    let first_moves = |wire: &Wire| -> Vec<String> {
        wire.position["board"]["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["name"].as_str().unwrap().to_owned())
            .collect()
    };
    // The first seat makes its first or its last move. With another seed, only a spectator sees no difference.
    for (game, other_seed, blind) in
        [("hearts", 1, 1), ("hearts", 2, 4), ("goofspiel", 1, 1), ("skirmish --set fog=true", 1, 1)]
    {
        let play = |seed: u64, is_first: bool| {
            let home = Home::new();
            let hosted = host(&home, &format!("{game} --seed {seed}"));
            let mut wires = gather(&hosted);
            let mut moves = first_moves(&wires[0]);
            moves.retain(|name| !game.starts_with("skirmish") || name.starts_with("b5"));
            play_all(&mut wires, 0, &moves[if is_first { 0 } else { moves.len() - 1 }]);
            wires
        };
        let (one, other) = (play(1, true), play(other_seed, false));
        assert!(transcript(&one[0]) != transcript(&other[0]), "{game}");
        for viewer in blind..one.len() {
            assert!(transcript(&one[viewer]) == transcript(&other[viewer]), "{game}, viewer {viewer}");
        }
    }
}

#[test]
fn a_wrong_token_learns_nothing_and_the_right_one_works_under_any_path() {
    let home = Home::new();
    let hosted = host(&home, "hex --players remote,easy");
    let (url, (base, token)) = (&hosted.urls[0], hosted.urls[0].rsplit_once('/').unwrap());
    assert!(base.starts_with("http://127.0.0.1:") && token.len() == 32 && hosted.urls.len() == 2);
    let nothing = fetch(base, "GET");
    assert!(nothing.starts_with("HTTP/1.1 404") && !nothing.to_lowercase().contains("hex"));
    let near = format!("{}{}", &token[..31], if token.ends_with('0') { '1' } else { '0' });
    for path in [
        &near,
        &token[..31],
        &format!("{near}/socket"),
        &format!("{near}/page.js"),
        "page.js",
        &format!("{token}/../../x"),
    ] {
        assert_eq!(fetch(&format!("{base}/{path}"), "GET"), nothing, "{path}");
    }
    assert_eq!(fetch(url, "POST"), nothing);
    let page = fetch(&format!("{base}/games/mine/{token}"), "GET");
    assert!(
        page.contains(&format!("src=\"{token}/page.js\""))
            && page.contains("default-src 'none'")
            && page.contains("no-referrer")
    );
    assert!(Wire::open(&format!("{base}/games/mine/{token}")).position["side"]["is_own_turn"] == true);

    let port = base.rsplit(':').next().unwrap();
    let (status, output) = home.run(&format!("host chess --port {port}"));
    assert!(status == 1 && output.contains(&format!("port {port} is in use")), "{output}");
    assert!(
        host(&home, "chess --public-url https://example.org/games/").urls[0].starts_with("https://example.org/games/")
    );
    assert_eq!(home.run("host chess --public-url example.org").0, 2);
}

#[test]
fn a_bad_message_is_refused_with_its_reason_and_changes_nothing() {
    let home = Home::new();
    let hosted = host(&home, "tic-tac-toe");
    let mut wires = gather(&hosted);
    let (before, number) = (wires[0].position.clone(), wires[0].number());
    let mv = |name: &str, number: u64| json!({ "type": "move", "name": name, "number": number });
    for (viewer, request, reason) in [
        (0, mv("z9", number), "illegal"),
        (0, mv("(resigns)", number), "illegal"),
        (0, mv("a1", number - 1), "stale"),
        (0, mv("a1", number + 1), "stale"),
        (1, mv("a1", number), "not-your-turn"),
        (2, mv("a1", number), "spectator"),
        (2, json!({ "type": "resign" }), "spectator"),
        (0, json!({ "type": "move", "name": "a1" }), "malformed"),
        (0, json!([1, 2]), "malformed"),
        (0, mv(&"a".repeat(limits::MESSAGE_BYTES), number), "too-long"),
        (0, json!({ "type": "name", "name": "n".repeat(limits::NAME_LETTERS + 1) }), "too-long"),
        (0, json!({ "type": "note", "on": 7, "text": "early" }), "malformed"),
        (0, json!({ "type": "random", "action": 99, "number": number }), "illegal"),
        (0, json!({ "type": "answer", "agrees": true }), "not-now"),
        (0, json!({ "type": "propose", "proposal": "rematch" }), "not-now"),
        (0, json!({ "type": "pace", "paused": true, "speed": 1 }), "not-now"),
    ] {
        assert_eq!(refusal_of(&mut wires[viewer], request.clone()), reason, "{request}");
    }
    wires[0].send(json!({ "type": "point", "gesture": "click", "x": 1e38, "y": -1e38, "number": number }));

    let ending = |mut wire: Wire, messages: Vec<Message>| {
        let _ = messages.into_iter().try_for_each(|message| wire.socket.send(message));
        let close = std::iter::from_fn(|| wire.socket.read().ok()).find(Message::is_close);
        close.map(|message| message.into_text().unwrap().to_string())
    };
    assert_eq!(
        ending(Wire::open(&hosted.urls[0]), vec![Message::text("x".repeat(limits::READ_BYTES + 1))]).as_deref(),
        Some("too-long")
    );
    // A host that hangs up on unread messages may have its last word lost.
    let flood = ending(Wire::open(&hosted.urls[0]), vec![Message::text("{\"type\":\"rotate\"}"); 2000]);
    assert!(flood.is_none_or(|reason| reason == "too-fast"));
    assert_eq!(Wire::open(&hosted.urls[0]).position, before);
    play_all(&mut wires, 0, "a1");
}

#[test]
fn connections_are_bounded_and_those_that_never_read_hold_nobody_up() {
    let home = Home::new();
    let hosted = host(&home, "go");
    let mut wires = gather(&hosted);
    let deaf: Vec<Wire> = (1..limits::SPECTATORS).map(|_| Wire::open(hosted.spectators())).collect();
    let _unfinished: Vec<_> = (0..20).map(|_| stream_to(&hosted.urls[0])).collect();
    assert_eq!(Wire::silent(hosted.spectators()).next("refusal")["reason"], "full");
    for (seat, name) in [(0, "c3"), (1, "d4"), (0, "e5")] {
        play_all(&mut wires, seat, name);
    }
    drop(deaf);

    let newer: Vec<Wire> = (0..limits::PAGES_FOR_A_SEAT).map(|_| Wire::open(&hosted.urls[0])).collect();
    assert_eq!(wires[0].next("refusal")["reason"], "replaced");
    assert!(wires[0].read().is_none() && newer[0].number() == wires[1].number());
}

#[test]
fn undo_a_draw_and_a_rematch_need_everyones_consent() {
    let home = Home::new();
    let hosted = host(&home, "connect-four");
    let mut wires = gather(&hosted);
    let events = |wire: &Wire| wire.position["side"]["events"].clone();
    let ask = |wires: &mut [Wire], by: usize, proposal: &str, agrees: bool| {
        wires[by].send(json!({ "type": "propose", "proposal": proposal }));
        wires[1 - by].until(|position| position["side"]["question"]["is_asked"] == true);
        assert_eq!(refusal_of(&mut wires[by], json!({ "type": "answer", "agrees": true })), "not-now");
        wires[1 - by].send(json!({ "type": "answer", "agrees": agrees }));
        wires[1 - by].until(|position| position["side"]["question"]["is_asked"] != true);
        let number = wires[1 - by].number();
        wires.iter_mut().for_each(|wire| wire.reaches(number));
    };
    play_all(&mut wires, 0, "a1");
    play_all(&mut wires, 1, "b1");
    ask(&mut wires, 1, "undo", false);
    assert_eq!(refusal_of(&mut wires[1], json!({ "type": "propose", "proposal": "undo" })), "not-now");
    assert_eq!(events(&wires[2]), 2);
    let old_number = wires[0].number() - 2;
    ask(&mut wires, 0, "undo", true);
    assert_eq!(events(&wires[2]), 0);
    assert_eq!(refusal_of(&mut wires[0], json!({ "type": "move", "name": "a1", "number": old_number })), "stale");

    play_all(&mut wires, 0, "d1");
    ask(&mut wires, 1, "draw", true);
    assert_eq!(wires[2].position["side"]["title"], "Draw");
    ask(&mut wires, 0, "rematch", true);
    wires.iter_mut().for_each(|wire| wire.until(|position| position["side"]["is_over"] == false));
    wires[1].send(json!({ "type": "resign" }));
    wires[0].until(|position| position["side"]["title"] == "You win!");
}

#[test]
fn the_same_command_goes_on_with_the_game_its_links_and_its_notes() {
    let (home, line) = (Home::new(), "reversi --players remote,remote --clock 5+3");
    let first = host(&home, line);
    let mut wires = gather(&first);
    wires[0].send(json!({ "type": "name", "name": "  Ana \u{1b}[2J" }));
    play_all(&mut wires, 0, "d3");
    wires[1].send(json!({ "type": "note", "on": 1, "text": "Too\nstrong?" }));
    eventually(|| home.store().saves().0.iter().any(|shelved| !shelved.save.notes.is_empty()));
    assert_ne!(host(&home, line).urls, first.urls, "a game that is being served is not taken over");
    let urls = first.urls.clone();
    drop(first);

    let kept = home.store().saves().0.into_iter().find(|shelved| shelved.save.length() == 1).unwrap().path;
    let (_, replayed) = home.run(&format!("replay {} --terminal", kept.display()));
    assert!(replayed.contains("Note on move 1, by White: Too strong?") && !replayed.contains('\u{1b}'), "{replayed}");
    assert!(
        !std::fs::read_to_string(&kept).unwrap().contains(urls[0].rsplit('/').next().unwrap()),
        "a save holds no token"
    );

    let (_twin, again) = (host(&home, line), host(&home, line));
    let mut wire = Wire::open(&again.urls[1]);
    assert_eq!((&again.urls, &wire.position["side"]["events"]), (&urls, &json!(1)));
    assert!(wire.position["side"]["chairs"][0]["player"].as_str().unwrap().starts_with("Ana"));
    assert!(wire.next("clocks")["left_ms"][1].as_u64() > Some(200_000));
    drop(again);
    assert_ne!(host(&home, &format!("{line} --new")).urls, urls);
}

#[test]
fn real_time_waits_for_its_guest_and_takes_a_move_that_is_a_little_late() {
    let home = Home::new();
    let hosted = host(&home, "art-of-war");
    let mut spectator = Wire::open(hosted.spectators());
    assert_eq!(spectator.position["side"]["events"], 0);
    let mut guest = Wire::open(&hosted.urls[0]);
    let camp = guest.position["board"]["moves"][0]["name"].as_str().unwrap().to_owned();
    let first = guest.play(&camp);
    guest.reaches(first + 3);
    guest.send(json!({ "type": "pace", "paused": true, "speed": 10 }));
    guest.until(|position| position["side"]["pace"]["paused"] == true);
    let (name, number) = (guest.position["board"]["moves"][0]["name"].clone(), guest.number());
    guest.send(json!({ "type": "move", "name": name, "number": first }));
    spectator.reaches(number + 1);
}

#[test]
fn another_program_has_its_seat_again_and_a_stopped_game_outlives_newer_ones() {
    let engine = format!("ugi:{} ugi connect-four --agent random", shlex::try_quote(PROGRAM).unwrap());
    let (home, line) =
        (Home::new(), format!("connect-four --players {}", shlex::try_quote(&format!("{engine},remote")).unwrap()));
    let events = |count: u64| move |position: &Value| position["side"]["events"] == count;
    let first = host(&home, &line);
    Wire::open(&first.urls[0]).until(events(1));
    eventually(|| home.store().saves().0.iter().any(|shelved| shelved.save.length() == 1));
    drop(first);

    let save = home.store().saves().0.remove(0).save;
    (0..25).for_each(|_| save.write(&home.store().new_autosave_path()).unwrap());
    home.store().prune_autosaves().unwrap();
    assert_eq!(home.store().saves().0.len(), 20 + 1);

    let again = host(&home, &line);
    let mut guest = Wire::open(&again.urls[0]);
    guest.send(json!({ "type": "resign" }));
    guest.until(events(2));
    eventually(|| home.store().saves().0.iter().any(|it| it.save.over && it.save.players[0].agent == engine));
}

#[test]
fn moves_that_edited_rules_cut_off_stay_on_disk() {
    let home = Home::new();
    home.game("own", TOML, "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }");
    let hosted = host(&home, "own");
    play_all(&mut gather(&hosted), 0, "a1");
    home.edit("rules/own/rules.rhai", "empty()", "empty().shift(N)");
    let lengths = || home.store().saves().0.iter().map(|shelved| shelved.save.length()).collect::<BTreeSet<_>>();
    eventually(|| lengths() == [0, 1].into());
    let uncut = home.store().saves().0.into_iter().find(|shelved| shelved.save.length() == 1).unwrap().path;
    assert_eq!(home.json(&format!("replay {}", uncut.display()))["position"], "4/4/4/S3 2 1");
}
