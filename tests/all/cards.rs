//! Decks on both tiers, what each player knows of them, and how they are refused and drawn.

use std::collections::BTreeSet;

use rulesmith::game::{Contest, Runner};
use rulesmith::ruleset::Seat;
use rulesmith::script::Tier;
use rulesmith::state::Chance;

use crate::support::*;

const TABLE: &str = r#"players = ["One", "Two", "Three"]
cards = { ant = { copies = 2, stats = { legs = 6 } }, bat = { stats = { legs = 2, flies = true } }, cat = {}, dog = {}, eel = {} }
variables.answer = { start = 0 }
[zones]
stock = { cards = "all", visible = "nobody" }
pile = { visible = "nobody", top = "all" }
open = {}
hand = { per_player = true, visible = "owner", capacity = 4 }
"#;

fn attempt(body: &str, tier: Tier) -> Result<Contest, String> {
    let game = written(TABLE, &format!("fn moves() {{ offer(act); }}\nfn act() {{ {body} }}"), tier);
    assert_eq!(game.program().is_native(), tier == Tier::Native, "{body}");
    let mut contest = Contest::new(&game, 1).unwrap();
    contest.play_named("act").map_err(|error| error.to_string())?;
    Ok(contest)
}

/// After one move that does this, on which both tiers must agree.
fn run(body: &str) -> Contest {
    let [native, interpreted] = TIERS.map(|tier| attempt(body, tier).unwrap());
    assert_eq!(native.state(), interpreted.state(), "{body}");
    native
}

fn seen(contest: &Contest, seat: Seat, zone: &str) -> String {
    field(contest, contest.view(Some(seat)).seen(), zone)
}

/// All that a seat imagines a zone may hold.
fn guesses(contest: &Contest, seat: Seat, zone: &str) -> BTreeSet<String> {
    imagined(contest, seat, 300).iter().map(|state| field(contest, state, zone)).collect()
}

#[test]
fn cards_move_as_they_are_told() {
    for (body, zone, wanted) in [
        ("transfer(stock, open, 2);", "open", "dog:eel"),
        ("transfer(stock, open); transfer(stock, open);", "open", "eel:dog"),
        ("transfer(stock, open, bat); transfer_under(stock, open, 2);", "open", "dog:eel:bat"),
        ("transfer_under(stock, stock, 2);", "stock", "dog:eel:ant:ant:bat:cat"),
        ("transfer(stock, hand, [eel, ant]); transfer(stock, hand, cat);", "hand", "ant:cat:eel,-,-"),
        ("deal(stock, hand, 2);", "hand", "dog:eel,bat:cat,ant:ant"),
        ("transfer(stock, hand.of(Two), stock.filter(|card| card.legs > 0));", "hand", "-,ant:ant:bat,-"),
        ("transfer_all(stock, open);", "stock", "-"),
    ] {
        let contest = run(body);
        assert_eq!(field(&contest, contest.state(), zone), wanted, "{body}");
    }
}

#[test]
fn a_script_reads_a_deck_as_it_would_an_array() {
    for (question, wanted) in [
        ("stock.count() + 10 * stock.count(ant)", 26),
        ("stock.sum(|card| card.legs)", 14),
        ("stock.count(|card| card.flies)", 1),
        ("stock.cards().index_of(cat)", 3),
        ("{ let legs = 0; for (card, place) in stock { legs += place * card.legs; } legs }", 10),
        ("if stock.top() == eel && stock.bottom() == ant && open.top() == NO_CARD { 1 } else { 0 }", 1),
        ("if bat in stock && !(bat in hand) && hand.is_empty() { CARDS.len() } else { 0 }", 5),
        ("NO_CARD.legs + (stock.find(|card| card.flies) ?? ant).legs", 2),
        ("{ shuffle(stock); let drawn = stock.random(); stock.count(drawn).min(1) }", 1),
    ] {
        let contest = run(&format!("game.answer = {question};"));
        assert_eq!(field(&contest, contest.state(), "answer"), wanted.to_string(), "{question}");
    }
}

#[test]
fn a_misused_deck_is_an_error_with_its_line() {
    for (body, wanted) in [
        ("transfer(open, hand);", "`open` has 0 card(s), so 1 cannot be taken"),
        ("transfer(hand, open, cat);", "One's `hand` has no cat"),
        ("transfer(stock, hand, 5);", "One's `hand` is full: its `capacity` is 4"),
        ("transfer(stock, hand, 2); transfer(hand, open);", "has no order, so say which card"),
        ("transfer(stock, hand, 2); hand.top();", "has no order, so it has no top"),
        ("transfer(stock, hand, -1);", "cannot be -1"),
        ("transfer(stock, hand, open.top());", "needs a card, but got NO_CARD"),
        ("rule_out(stock, cat);", "cat cannot be ruled out"),
        ("rule_out(stock, \"striped\");", "no card has a stat whose value is \"striped\""),
    ] {
        for tier in TIERS {
            let error = attempt(body, tier).err().unwrap();
            assert!(error.contains(wanted) && error.contains("rules.rhai:2:"), "{error}");
        }
    }
}

#[test]
fn what_is_wrong_with_cards_is_refused_at_load() {
    let script = "fn moves() { offer(act); } fn act() {}";
    for (old, new, wanted) in [
        ("cards = \"all\"", "cards = \"ant, bta\"", "there is no card called `bta`"),
        ("cards = \"all\", ", "", "no zone starts with any card"),
        ("copies = 2", "copies = 256", "`copies` must be from 0 to 255"),
        ("open = {}", "open = { visible = \"owner\" }", "visible to its owner, but has none"),
        ("open = {}", "open = { shuffled = true, ordered = false }", "only for a zone whose cards are `ordered`"),
        ("open = {}", "open = { start = { ant = 1 } }", "for cards, write `cards = \"1 ant\"`"),
        ("cat = {}", "cat = { stats = { legs = \"four\" } }", "an earlier `legs` is a number"),
        ("[zones]", "actions.act.card = \"cow\"\n[zones]", "there is no card called `cow`"),
    ] {
        let error = refusal(&TABLE.replace(old, new), script);
        assert!(error.contains(wanted) && error.contains("game.toml:"), "{error}");
    }
    assert!(refusal(TABLE, "fn moves() { ant.lgs; }").contains("did you mean `legs`?"));
    assert!(refusal(TABLE, "fn moves() { offer(act); } fn act() { ant.legs = 3; }").contains("cannot be changed"));
}

#[test]
fn copies_of_a_card_give_one_move() {
    let script = "fn moves() { offer(play, stock); for card in stock { offer(give, card, Two); } } fn play(card) {} fn give(card, seat) {}";
    for tier in TIERS {
        let contest = after(&written(TABLE, script, tier), "");
        assert_eq!(moves(&contest).len(), 10);
        assert_eq!(moves(&contest)[..2], ["give:ant:Two", "give:bat:Two"]);
    }
}

#[test]
fn a_card_is_known_to_those_who_have_seen_it() {
    let contest = run("shuffle(stock); peek(stock, 2); transfer(stock, hand.of(Two));");
    let (stock, hand) = (field(&contest, contest.state(), "stock"), field(&contest, contest.state(), "hand"));
    assert_eq!(seen(&contest, FIRST, "stock"), format!("?:?:?:?:{}", stock.rsplit(':').next().unwrap()));
    assert_eq!([FIRST, second()].map(|seat| seen(&contest, seat, "hand")), [hand.clone(), hand]);
    assert_eq!(seen(&contest, Seat::from_index(2), "hand"), "-,?,-");

    let covered = run("transfer(stock, pile, 2); transfer(stock, pile);");
    assert_eq!(seen(&covered, FIRST, "pile"), "?:eel:cat");
    let shown = run("deal(stock, hand, 2); reveal(hand.of(Two), cat); reveal(hand.of(Three), One);");
    assert_eq!(seen(&shown, FIRST, "hand"), "dog:eel,?:cat,ant:ant");
    assert_eq!(field(&shown, shown.view(None).seen(), "hand"), "?:?,?:cat,?:?");
}

#[test]
fn a_card_that_is_chosen_out_of_sight_gives_nothing_away() {
    let start = "transfer(stock, hand.of(Two), [ant, cat]); reveal(hand.of(Two), cat);";
    let [one, other] =
        ["ant", "cat"].map(|card| run(&format!("{start} transfer(hand.of(Two), hand.of(Three), {card});")));
    assert_eq!(one.view(Some(FIRST)).seen(), other.view(Some(FIRST)).seen());
    assert!(guesses(&one, FIRST, "hand").iter().all(|hands| hands.contains("cat")), "the cat is with one of them");
}

#[test]
fn shuffled_cards_are_still_known_to_be_in_their_deck() {
    let start = "deal(stock, hand, 1); transfer(stock, open, 3); transfer_all(open, stock); shuffle(stock);";
    assert_eq!(seen(&run(start), FIRST, "stock"), "?:?:?");
    assert_eq!(guesses(&run(start), FIRST, "hand"), ["eel,cat,dog", "eel,dog,cat"].map(str::to_owned).into());
    assert_eq!(guesses(&run(start), FIRST, "stock").len(), 3);
    let drawn = guesses(&run(&format!("{start} transfer(stock, hand.of(Two));")), FIRST, "hand");
    assert!(
        drawn.contains("eel,bat:cat,dog") && drawn.iter().all(|hands| hands.ends_with("cat") || hands.ends_with("dog"))
    );
}

#[test]
fn every_imagined_deal_of_hearts_agrees_with_the_pass_and_with_the_suits_not_followed() {
    let game = shipped("hearts", &[]);
    for seed in 0..12 {
        let (mut contest, mut chance) = (Contest::new(&game, seed).unwrap(), Chance::new(seed));
        wander(&mut contest, 12, &mut chance);
        let mut passed: Vec<String> = contest.transcript().moves[..3].iter().map(|name| name[5..].to_owned()).collect();
        let (mut voids, mut trick) = (Vec::new(), Vec::<String>::new());
        while let Some(seat) = contest.turn() {
            for state in imagined(&contest, FIRST, 4) {
                let text = field(&contest, &state, "hand");
                let hands: Vec<Vec<&str>> = text.split(',').map(|hand| hand.split(':').collect()).collect();
                assert!(passed.iter().all(|card| hands[1].contains(&card.as_str())), "{text} after {passed:?}");
                for &(seat, suit) in &voids {
                    let hand: &Vec<&str> = &hands[seat];
                    assert!(hand.iter().all(|card| !card.ends_with(suit)), "{text} after {voids:?}");
                }
            }
            wander(&mut contest, 1, &mut chance);
            let card = contest.transcript().moves.pop().unwrap()[5..].to_owned();
            passed.retain(|own| *own != card);
            trick.push(card.clone());
            let led = trick[0].chars().last().unwrap();
            voids.extend((!card.ends_with(led)).then_some((seat.index(), led)));
            trick.truncate(trick.len() % 4);
        }
    }
}

#[test]
fn a_position_puts_the_cards_that_it_does_not_name_where_they_start() {
    let game = written(TABLE, "fn moves() { offer(act); } fn act() {}", Tier::Native);
    assert_eq!(
        position(&at(&game, "- 2 0 hand=eel:ant,?,- open=CAT", "")),
        "- 2 0 stock=bat:dog open=cat hand=ant:eel,ant,-"
    );
    for (text, wanted) in [
        ("open=cat:cat", "only 1 of the card `cat`"),
        ("open=cow", "no card `cow`"),
        ("hand=?:?:?:?:?,-,-", "more than 4"),
    ] {
        assert!(game.read_position(&format!("- 1 0 {text}")).unwrap_err().to_string().contains(wanted), "{text}");
    }
}

#[test]
fn a_cards_text_stays_text() {
    let home = Home::new();
    let toml = TABLE.replace("eel = {}", "eel = { title = \"<b>&\", text = \"</text><script> ${x} \\u001b[31m\" }");
    home.game("odd", &toml, "fn moves() { offer(act); } fn act() { transfer(stock, hand); }");
    let (status, output) = home.run("show odd --moves act --as One --svg odd.svg");
    assert!(status == 0 && output.contains("<script> ${x}") && !output.contains('\u{1b}'), "{output}");
    let svg = home.read("odd.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("<b>&")) && !svg.contains("<script"));
}

#[test]
fn a_public_move_that_names_a_hidden_card_is_reported() {
    let home = Home::new();
    let script = "fn setup() { deal(stock, hand, 2); } fn moves() { offer(bury, hand); } fn bury(card) { transfer(hand, stock, card); }";
    assert!(home.game("leaky", TABLE, script).run("check leaky").1.contains("names a card that stays hidden"));
    let toml = format!("actions.bury.secret = true\n{TABLE}");
    assert!(!home.game("leaky", &toml, script).run("check leaky").1.contains("leak:"));
}

#[test]
fn a_preview_of_dice_gives_their_odds() {
    // The knight rolls four dice, and each hits the archer, who has two health, four times in six.
    let game = shipped("skirmish", &[]);
    let mut contest = after(&game, "");
    let ground = position(&contest).split(' ').find(|part| part.starts_with("ground=")).unwrap().to_owned();
    contest =
        at(&game, &format!("6#####/7####/8###/9##/10#/Ka9/#10/##9/###8/####7/#####6 1 0 {ground} actions_left=3"), "");
    let changes = Runner::new(&game).preview(&contest.view(Some(FIRST)), contest.parse_move("a6b6").unwrap()).unwrap();
    let [change] = changes[..] else { panic!("{changes:?}") };
    assert_eq!((change.least, change.most, change.is_certain()), (-2, -1, false));
    assert!(
        (change.likelihood - 80.0 / 81.0).abs() < 0.02 && (change.removal - 72.0 / 81.0).abs() < 0.03,
        "{change:?}"
    );
}

#[test]
fn a_roll_out_plays_the_same_game_as_one_that_keeps_notes() {
    for game in [shipped("hearts", &[]), shipped("skirmish", &[]), fixture("letters", Tier::Native)] {
        let mut runner = Runner::new(&game);
        for (seed, until) in (0..40).zip([5, 30, u64::MAX].into_iter().cycle()) {
            let [mut noted, mut rolled] = [(); 2].map(|()| runner.start(seed).unwrap());
            runner.play_until(&mut noted, &mut Chance::new(seed), until, |_, _| {}).unwrap();
            runner.roll_out(&mut rolled, &mut Chance::new(seed), until, |_, _| {}).unwrap();
            assert_eq!(game.model().position(&rolled), game.model().position(&noted));
        }
    }
}

#[test]
fn the_log_tells_a_card_that_is_seen_from_one_that_has_come() {
    let home = Home::new();
    let toml = r#"players = ["Ann", "Bob"]
cards = { cat = {}, dog = {}, eel = {} }
zones.stock = { cards = "all", shuffled = true }
zones.hand = { per_player = true, visible = "owner" }"#;
    let script = "fn setup() { deal(stock, hand, 1); } fn moves() { offer(spy); offer(swap); }
        fn spy() { peek(hand.of(Bob)); transfer(stock, hand.of(Bob)); }
        fn swap() { transfer_all(hand, hand.of(Bob)); transfer(hand.of(Bob), hand, dog); }";
    home.game("pets", toml, script);
    let told = |mv: &str| {
        home.json(&format!("show pets --as Ann --position '- 1 0 hand=eel,dog' --moves {mv}"))["log"]
            .as_array()
            .unwrap()[1..]
            .to_vec()
    };
    assert_eq!(told("spy"), ["Seen in “hand” of Bob: Dog.", "A card went to “hand” of Bob."]);
    assert_eq!(told("swap"), ["Dog went to “hand” of Ann.", "Eel went to “hand” of Bob."]);
}

#[test]
fn a_number_after_its_card_is_refused() {
    for cards in ["heal 3, charge 5", "2 3 heal"] {
        let toml = format!("players = ['A']\ncards = {{ heal = {{}}, charge = {{}} }}\nzones.stock.cards = '{cards}'");
        assert!(refusal(&toml, "fn moves() { offer(wait); } fn wait() {}").contains("the number comes first"));
    }
}
