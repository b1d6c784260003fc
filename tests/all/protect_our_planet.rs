use std::collections::HashSet;

use rulesmith::game::{Contest, Runner};
use rulesmith::script::Tier;

use crate::agents::series;
use crate::support::*;

const ID: &str = "protect-our-planet";
const FOREST: &str = "3T(30)1T(30)/6/N(50)1T(30)A(45)2/1A(45)T(30)1p(200)A(45)/T(30)T(30)N(50)1p(200)1/4T(30)1 1 0";

#[test]
fn the_set_up_scatters_every_piece_by_the_seed() {
    let game = shipped(ID, &[]);
    let mut positions = HashSet::new();
    for seed in 0..50 {
        let mut contest = Contest::new(&game, seed).unwrap();
        let counts = [(FIRST, "tree"), (FIRST, "animal"), (FIRST, "native"), (second(), "poacher")]
            .map(|it| cells(&contest, it.0, it.1).len());
        assert_eq!(counts, [7, 3, 2, 2]);
        assert_eq!(
            contest.readings(&contest.view(None)).unwrap().iter().map(|it| it.value).collect::<Vec<_>>(),
            [445, 30]
        );
        assert_eq!(position(&contest), position(&Contest::new(&game, seed).unwrap()));
        positions.insert(position(&contest));
    }
    assert_eq!(positions.len(), 50);
}

#[test]
fn more_pieces_than_cells_are_refused_by_name() {
    assert!(try_shipped(ID, &["trees=29"], Tier::Native).is_ok());
    assert!(try_shipped(ID, &["trees=30"], Tier::Native).err().unwrap().to_string().contains("`trees`"));
    assert!(try_shipped(ID, &["reach=0"], Tier::Native).err().unwrap().to_string().contains("`reach` must be"));
}

#[test]
fn a_preview_shows_damage_and_healing() {
    let contest = at(&shipped(ID, &[]), &FOREST.replacen("N(50)", "N(20)", 1), "");
    let preview = |name| {
        let changes =
            Runner::new(contest.game()).preview(&contest.view(Some(FIRST)), contest.parse_move(name).unwrap()).unwrap();
        assert!(changes.iter().all(|change| change.is_certain()));
        changes
            .iter()
            .map(|it| {
                format!(
                    "{} {}{}",
                    contest.game().model().board().name(it.cell),
                    it.least,
                    if it.removal == 1.0 { " dies" } else { "" }
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(preview("c2e2"), ["c2 -5", "e2 -10", "e3 -20"]);
    assert_eq!(preview("a4a3"), ["c2 -5", "e3 -20", "a3 -5"]);
    assert_eq!(preview("c2b1"), ["e3 -20"], "healing stops at full health");
    assert_eq!(preview("c2a2"), ["a2 -30 dies", "c2 -5", "e3 -20"]);
}

#[test]
fn classic_scores_as_the_original_does() {
    let game = shipped(ID, &[]);
    let (_, classic) = game.program().scorers().next().unwrap();
    let mut state = game.model().read_position("6/6/6/6/T(30)A(45)4/N(50)1p(95)3 1 0").unwrap();
    let mut score = |seat| Runner::new(&game).call(classic, seat, &mut state).unwrap();
    // The native touches the tree and the animal, and needs 10 hits for the poacher.
    assert_eq!(score(FIRST), 1000 * (125 + 5 - 15 - 15 + 20000 / 10));
    // The poacher is two from the animal, which takes 3 hits, and from the native.
    assert_eq!(score(second()), 1000 * (-125 - 10 + 6750 / 3));
}

#[test]
fn a_two_ply_native_mostly_beats_easy_and_mostly_loses_to_classic() {
    let game = shipped(ID, &[]);
    let natives_win = |poachers| series(&game, &["alphabeta:depth=2", poachers], 1000, false, 2).seat_wins[0];
    assert!(natives_win("easy") >= 600);
    assert!((40..170).contains(&natives_win("classic")));
}
