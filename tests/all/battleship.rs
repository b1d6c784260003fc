use std::collections::HashMap;

use rulesmith::game::{Contest, Runner};
use rulesmith::script::Tier;
use rulesmith::state::{Chance, State};

use crate::agents::series;
use crate::support::*;

const FLEETS: &str = "a1h a2h a3h a4h a5h a6h a7h a8h a9h a10h";

#[test]
fn each_player_sees_their_own_ships_and_all_shots() {
    let contest = after(&shipped("battleship", &["columns=3", "rows=3", "fleet=[2,1]"]), "a1h c3h a2v c1h a2 b2");
    let seen = |seat| contest.game().model().position(contest.view(Some(seat)).seen());
    let shots = "shots.1=3/X(5)2/3";
    assert_eq!(seen(FIRST), format!("3/3/3 1 6 sea.1=2S(8)/3/S(0)S(0)1 {shots} shots.2=3/1o1/3 placed=2,2"));
    assert_eq!(
        seen(second()),
        format!("3/3/3 1 6 {shots} shots.2=3/1o1/3 placed=2,2").replace("1 6 ", "1 6 sea.2=s(3)2/s(3)2/2s(2) ")
    );
}

#[test]
fn a_sunk_ship_is_revealed_whole_and_a_hit_earns_no_shot() {
    let mut contest = after(&shipped("battleship", &[]), &format!("{FLEETS} a10"));
    assert_eq!((cells(&contest, FIRST, "hit"), contest.turn()), (vec!["a10".to_owned()], Some(second())));
    play(&mut contest, "j1 b10");
    assert_eq!(cells(&contest, FIRST, "wreck"), ["a10", "b10"]);
    assert!(cells(&contest, FIRST, "hit").is_empty());
}

#[test]
fn a_footprint_is_shown_for_legal_and_illegal_placements() {
    let contest = after(&shipped("battleship", &[]), "");
    let (board, mv) = (contest.game().model().board(), contest.parse_move("b2v").unwrap());
    let covered = |mv| {
        Runner::new(contest.game())
            .footprint(&contest.view(Some(FIRST)), mv)
            .unwrap()
            .unwrap()
            .cells()
            .map(|it| board.name(it))
            .collect::<Vec<_>>()
    };
    assert_eq!(covered(mv), ["b2", "b3", "b4", "b5", "b6"]);
    assert_eq!(covered(mv.with_target(board.parse("j9").unwrap())), ["j9", "j10"]);
}

#[test]
fn a_fleet_that_cannot_fit_is_refused_by_name() {
    for options in [
        &["fleet=[11]"][..],
        &["fleet=[]"],
        &["columns=4", "rows=4"],
        &["columns=5", "rows=5", "touching=false"],
        &["fleet=[0]"],
    ] {
        assert!(
            try_shipped("battleship", options, Tier::Native).err().unwrap().to_string().contains("option `fleet`"),
            "{options:?}"
        );
    }
}

#[test]
fn random_placement_never_gets_stuck_in_a_tight_sea() {
    for options in [
        &["columns=6", "rows=6", "fleet=[4,3,3,2,2]", "touching=false"][..],
        &["columns=5", "rows=4", "fleet=[2,3,5,4,3,3]"],
    ] {
        let game = shipped("battleship", options);
        for seed in 0..10 {
            let mut contest = Contest::new(&game, seed).unwrap();
            wander(&mut contest, 200, &mut Chance::new(seed));
            assert!(position(&contest).ends_with("reason=the fleet is sunk"));
        }
    }
}

#[test]
fn an_imagined_fleet_is_whole_and_agrees_with_every_shot() {
    for options in [&[][..], &["touching=false"]] {
        let game = shipped("battleship/solitaire", options);
        for seed in 0..30 {
            let (mut contest, mut state) = (Contest::new(&game, seed).unwrap(), State::default());
            while contest.turn().is_some() {
                Runner::new(&game).imagine(&contest.view(Some(FIRST)), seed, &mut state).unwrap();
                let imagined = at(&game, &game.model().position(&state), "");
                let ships = cells(&imagined, second(), "ship");
                assert_eq!(ships.len(), 17);
                assert!(
                    ["hit", "wreck"].iter().flat_map(|it| cells(&contest, FIRST, it)).all(|cell| ships.contains(&cell))
                );
                assert!(cells(&contest, FIRST, "miss").iter().all(|cell| !ships.contains(cell)));
                wander(&mut contest, 3, &mut Chance::new(seed));
            }
        }
    }
}

#[test]
fn solitaire_hides_every_fleet_equally_often_or_on_the_border() {
    let game = shipped("battleship/solitaire", &["columns=3", "rows=2", "fleet=[2,2]"]);
    let mut counts: HashMap<String, u32> = HashMap::new();
    (0..5500).for_each(|seed| *counts.entry(position(&Contest::new(&game, seed).unwrap())).or_default() += 1);
    assert!(counts.len() == 11 && counts.values().all(|count| (420..580).contains(count)), "{counts:?}");
    let game = shipped("battleship/solitaire", &["hide=edges"]);
    for seed in 0..50 {
        let ships = cells(&Contest::new(&game, seed).unwrap(), second(), "ship");
        assert_eq!(ships.len(), 17);
        assert!(
            ships.iter().all(|cell| cell.starts_with(['a', 'j']) || ["1", "10"].contains(&&cell[1..])),
            "{ships:?}"
        );
    }
}

#[test]
fn the_opponents_need_about_as_many_shots_as_the_originals() {
    let game = shipped("battleship/solitaire", &[]);
    for (agent, shots, slack) in
        [("easy", 95.4, 0.6), ("medium", 62.2, 1.6), ("hard", 47.9, 1.2), ("expert", 44.5, 1.1)]
    {
        let mean = series(&game, &[agent], 600, true, 2).mean_length();
        assert!((mean - shots).abs() < slack, "{agent} needs {mean}");
    }
}
