//! The workshop screen, driven as a designer would.

use crate::desk::Desk;
use crate::support::*;

#[test]
fn a_game_is_changed_painted_searched_measured_and_kept() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Workshop").click("Connect Four").until(|it| it.harness.state().session().is_some());
    assert_eq!(desk.cells(0, "d1").moves(), "d1");
    desk.click("+").until(|it| it.moves().is_empty());
    let size = desk.contest().game().rules().settings();
    assert_eq!(size, shipped("connect-four", &["line=5"]).rules().settings());

    desk.keys("T").cells(0, "a1 b1 c1 d1").click("Play from here");
    let painted = position(desk.contest());
    assert_eq!(
        cells(desk.contest(), FIRST, &desk.contest().game().rules().kinds[0].name.text),
        ["a1", "b1", "c1", "d1"]
    );
    desk.sees("e1   +∞").click("Report").click("Run a report").sees("Games: ").click("Write the full report");
    assert_eq!(std::fs::read_dir(home.path("lab/connect-four")).unwrap().count(), 1);

    desk.fill("Keep this as a variant called", "Șansă mare").click("Keep").sees("Written to");
    let kept =
        rulesmith::game::Game::load(&home.catalog(), "șansă-mare", &[], rulesmith::script::Tier::Native).unwrap();
    assert_eq!(
        (kept.rules().settings(), position(&after(&kept, "")), &*kept.rules().name),
        (size, painted, "Șansă mare")
    );
}
