//! Guests and packs, as the person at the window meets them.

use serde_json::json;

use crate::desk::Desk;
use crate::support::*;
use crate::wire::Wire;

/// The link that is on the screen.
fn link(desk: &Desk) -> String {
    use egui_kittest::kittest::Queryable;
    desk.harness.get_by_label_contains("http://").value().unwrap()
}

/// The window goes on with its frames while a guest does something.
fn meanwhile<T: Send>(desk: &mut Desk, guest: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let guest = scope.spawn(guest);
        desk.until(|_| guest.is_finished());
        guest.join().unwrap()
    })
}

#[test]
fn a_seat_is_set_up_by_link_and_the_network_is_not_opened_unasked() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Play").click("Set up… Tic-tac-toe").click("Friends by link").keys("Enter");
    let url = link(desk.sees("only on this computer"));
    assert!(url.starts_with("http://127.0.0.1:"));
    desk.click("Open to my network…").sees("Open this game to your network?").click("Cancel");
    assert_eq!(link(desk.sees("only on this computer")), url);
}

#[test]
fn a_guest_is_invited_in_mid_game_is_asked_about_undo_and_leaves_a_note_for_the_replay() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "tic-tac-toe", &[], "human,human");
    let side = desk.contest().game().rules().player(second()).name.text.clone();
    desk.cells(0, "a1").click("Invite").click(&format!("+ A guest for {side}"));
    let url = link(&desk);
    let mut guest = meanwhile(&mut desk, || Wire::open(&url));
    desk.click("Close").cells(0, "c3");
    assert_eq!(desk.moves(), "a1", "the guest's seat cannot be played from the screen");

    meanwhile(desk.click("Rules"), || guest.play("b2"));
    desk.click("Back to the game").click("Undo");
    meanwhile(&mut desk, || guest.until(|position| position["side"]["question"]["is_asked"] == true));
    guest.send(json!({ "type": "answer", "agrees": false }));
    assert_eq!(desk.sees("was declined").moves(), "a1 b2");
    guest.send(json!({ "type": "note", "on": 2, "text": "The middle is too good" }));
    guest.send(json!({ "type": "propose", "proposal": "undo" }));
    assert_eq!(desk.sees("asks to take back").click("Accept").moves(), "a1");
    desk.close();
    drop(desk);

    let mut desk = Desk::open(&home, None);
    desk.keys("Tab Enter").sees("The middle is too good");
    assert_eq!(link(&desk), url);
}

#[test]
fn a_dropped_pack_is_added_and_never_replaces_a_game_unasked() {
    let home = Home::new();
    for (game, file) in [("reversi", "gift"), ("hex", "new/gift"), ("kalah", "chess")] {
        assert_eq!(home.run(&format!("pack {game} --out {file}.rulesmith")).0, 0);
    }
    let name = |id: &str| home.catalog().load(id, &[]).unwrap().name;
    let mut desk = Desk::open(&home, None);
    let drop_file = |desk: &mut Desk, file: &str| desk.harness.state_mut().take_file(&home.path(file));
    drop_file(&mut desk, "gift.rulesmith");
    desk.sees("Reversi has been added");

    for (answer, gift) in [("Cancel", "Reversi"), ("Keep both", "Reversi"), ("Replace it", "Hex")] {
        drop_file(&mut desk, "new/gift.rulesmith");
        desk.sees("There is a game called gift already").click(answer);
        assert_eq!(name("gift"), gift);
    }
    drop_file(&mut desk, "chess.rulesmith");
    assert!(!desk.sees("called chess already").shows("Replace it"));
    desk.click("Keep both");
    assert_eq!(["gift-2", "chess", "chess-2"].map(name), ["Hex", "Chess", "Kalah"]);

    home.write("torn.rulesmith", "PK");
    drop_file(&mut desk, "torn.rulesmith");
    desk.sees("cannot be opened");
    assert!(!home.path("rules/torn.rulesmith").exists());
}
