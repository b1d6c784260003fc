use rulesmith::game::Contest;
use rulesmith::script::Tier;

use crate::support::*;

const ID: &str = "art-of-war";
/// Two lone bases, far apart on a 15 by 9 field.
const FIELD: &str = "14b/15/15/15/15/15/15/15/B14 1 1";

fn field(options: &[&str]) -> Contest {
    at(&shipped(ID, &[&["columns=15", "rows=9"], options].concat()), FIELD, "")
}

/// Rules under which nothing dies and nobody is recruited, except beside a base.
const STILL: [&str; 4] = ["lonely=-1", "crowded=9", "overwhelmed=9", "recruits=9"];

fn distance(contest: &Contest, a: &str, b: &str) -> u32 {
    let board = contest.game().model().board();
    board.geometry().distance(board.parse(a).unwrap(), board.parse(b).unwrap())
}

#[test]
fn making_camp_places_both_sides_and_is_no_generation() {
    for (options, centre, least, most) in [
        (&[][..], "e5", 17, 44),
        (&["columns=12", "rows=9"], "e5", 6, 6),
        (&["wrap=true", "base_distance=99"], "e5", 25, 25),
    ] {
        let game = shipped(ID, options);
        for seed in 0..20 {
            let mut contest = Contest::new(&game, seed).unwrap();
            play(&mut contest, centre);
            assert_eq!(cells(&contest, FIRST, "base"), ["d4", "f4", "d6", "f6"]);
            assert_eq!(cells(&contest, FIRST, "soldier"), ["e4", "d5", "e5", "f5", "e6"]);
            let reds = cells(&contest, second(), "soldier");
            assert_eq!((reds.len(), cells(&contest, second(), "base").len()), (5, 4));
            assert!((least..=most).contains(&distance(&contest, centre, &reds[2])), "{reds:?}");
            assert_eq!((contest.turn(), contest.readings(&contest.view(None)).unwrap()[0].value), (Some(FIRST), 0));
        }
    }
}

#[test]
fn a_field_with_no_room_or_an_even_block_is_refused_by_name() {
    for (options, name) in
        [(&["columns=5", "rows=5"][..], "`columns`"), (&["rows=2"], "`rows`"), (&["block=4"], "`block`")]
    {
        assert!(try_shipped(ID, options, Tier::Native).err().unwrap().to_string().contains(name));
    }
    assert_eq!(moves(&after(&shipped(ID, &["columns=6", "rows=3"]), "")), ["b2", "e2"]);
}

#[test]
fn a_block_keeps_out_of_the_bases_reach_and_is_clipped() {
    let mut contest = field(&[&STILL[..], &["keep_out=7"]].concat());
    let sites = moves(&contest);
    assert!(
        sites.iter().all(|it| it == "wait" || (distance(&contest, it, "a1") > 7 && distance(&contest, it, "o9") > 7))
    );
    assert_eq!(sites.len(), 7 + 7 + 1);
    play(&mut contest, "o1");
    let (blues, reds) = (cells(&contest, FIRST, "soldier"), cells(&contest, second(), "soldier"));
    assert!(["n1", "o1", "n2", "o2"].iter().all(|&it| blues.iter().chain(&reds).any(|cell| cell == it)));
    // Three recruits stand by each base, which shows that one generation has passed.
    assert!(blues.len() <= 3 + 4 && (3 + 4..=3 + 6).contains(&reds.len()), "{blues:?} {reds:?}");
}

#[test]
fn blocks_wrap_replace_soldiers_and_spare_bases() {
    let game =
        shipped(ID, &[&STILL[..], &["columns=15", "rows=9", "wrap=true", "keep_out=0", "base_falls=9"]].concat());
    let contest = at(&game, "s14/15/15/15/7b7/15/15/15/1B13 1 1", "a1");
    let blues = cells(&contest, FIRST, "soldier");
    assert!(
        ["a1", "o1", "a2", "o2", "a9", "b9", "o9"].iter().all(|&it| blues.iter().any(|cell| cell == it)),
        "{blues:?}"
    );
    assert_eq!(cells(&contest, FIRST, "base"), ["b1"]);
}

#[test]
fn cooldown_is_the_waits_between_blocks() {
    let mut contest = field(&["cooldown=2"]);
    play(&mut contest, "h5");
    for _ in 0..2 {
        assert_eq!(moves(&contest), ["wait"]);
        play(&mut contest, "wait");
    }
    assert!(moves(&contest).contains(&"h5".to_owned()));
}

#[test]
fn a_battle_left_alone_is_seen_to_cycle_until_a_block_falls() {
    let mut contest = field(&STILL);
    play(&mut contest, "wait");
    assert!(!contest.is_cycling());
    play(&mut contest, "wait");
    assert!(contest.status(&contest.view(None)).unwrap().contains("cycle"));
    play(&mut contest, "h5");
    assert!(!contest.is_cycling());
}

#[test]
fn idle_makes_camp_and_then_only_waits() {
    let mut contest = after(&shipped(ID, &[]), "");
    let camp = choice(&contest, "idle", 1);
    play(&mut contest, &camp);
    assert!((0..20).all(|seed| choice(&contest, "idle", seed) == "wait"));
}

#[test]
fn soup_starts_a_quarter_each_and_the_larger_army_wins() {
    let mut contest = after(&shipped("art-of-war/soup", &["columns=100", "rows=100", "max_generations=2"]), "");
    let armies = |contest: &Contest| [FIRST, second()].map(|seat| cells(contest, seat, "soldier").len());
    assert!(armies(&contest).iter().all(|army| (2350..2650).contains(army)));
    assert_eq!(moves(&contest), ["wait"]);
    play(&mut contest, "wait wait");
    let [blue, red] = armies(&contest);
    assert_eq!(winners(&contest), Some(vec![if blue > red { 1 } else { 2 }]));
}

#[test]
fn a_duel_takes_turns_with_generations_between() {
    let mut contest = after(&shipped("art-of-war/duel", &["interval=3"]), "e5");
    assert!(contest.turn() == Some(second()) && moves(&contest).iter().all(|it| distance(&contest, it, "e5") >= 17));
    play(&mut contest, "z40 z10 wait");
    assert_eq!((contest.turn(), moves(&contest)), (Some(FIRST), vec!["wait".to_owned()]));
    play(&mut contest, "wait hold_fire wait wait");
    assert_eq!((contest.turn(), contest.readings(&contest.view(None)).unwrap()[0].value), (Some(FIRST), 6));
}

#[test]
fn a_medic_keeps_a_lone_soldier_alive() {
    let game = shipped("art-of-war/medics", &["columns=15", "rows=9"]);
    let contest = at(&game, "14b/15/15/15/6SM3S3/15/15/15/B14 1 1", "wait");
    let soldiers = cells(&contest, FIRST, "soldier");
    assert!(soldiers.contains(&"g5".to_owned()) && !soldiers.contains(&"l5".to_owned()));
    assert_eq!(cells(&contest, FIRST, "medic"), ["h5"]);
}
