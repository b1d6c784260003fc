//! Mutated input for every reader. None may panic, and what is accepted must hold together.
//!
//! Each test is seeded and quick. `RULESMITH_FUZZ_SECONDS=600 cargo test fuzz -- --nocapture` goes on for longer.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use rulesmith::game::Contest;
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::state::Chance;
use rulesmith::store::Save;

use crate::readers::{self, Reader, exercise};
use crate::support::*;

#[rustfmt::skip]
const TOKENS: [&str; 44] = [
    "0", "1", "-1", "9", "64", "255", "65536", "2147483648", "4294967295", "9223372036854775807", "-9223372036854775808",
    "99999999999999999999", " ", "\n", "\t", "/", "(", ")", "[", "]", "{", "}", "=", ",", ".", ":", "#", "\"", "-", "x", "$",
    "\0", "\u{1b}", "ș", "İ", "ß", "🎲", "\u{feff}", "zzzzzzzzzz", "nowhere", " result=1 reason=", " (x3)", "(resign:1)", "(timeout)",
];

/// How long to go on, if that has been asked for.
pub fn seconds() -> Option<u64> {
    std::env::var("RULESMITH_FUZZ_SECONDS").ok().map(|it| it.parse().unwrap())
}

fn mutate(text: &mut String, other: &str, chance: &mut Chance) {
    fn stretch(text: &str, chance: &mut Chance) -> std::ops::Range<usize> {
        let start = text.floor_char_boundary(chance.below(text.len() as u64 + 1) as usize);
        let longest = 1 << chance.below(7);
        start..text.floor_char_boundary(start + chance.below(longest + 1) as usize)
    }
    let mut range = stretch(text, chance);
    let token = TOKENS[chance.below(TOKENS.len() as u64) as usize].to_owned();
    let new = match chance.below(7) {
        0 => String::new(),
        1 => text[range.clone()].repeat(2 + chance.below(3) as usize),
        2 => text[range.clone()].to_uppercase(),
        3 => other[stretch(other, chance)].to_owned(),
        4 => char::from(32 + chance.below(95) as u8).to_string(),
        5 => token,
        _ => {
            let start = range.start + text[range.start..].find(|it: char| it.is_ascii_digit()).unwrap_or(0);
            range = start..start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
            TOKENS[chance.below(12) as usize].to_owned()
        }
    };
    text.replace_range(range, &new);
}

/// Tries mutants of some inputs, each with a number that it keeps. One that is refused in a new way breeds too.
fn fuzz(mut inputs: Vec<(usize, String)>, quick: u64, mut attempt: impl FnMut(usize, &str) -> Result<(), String>) {
    let (mut chance, began, seeds, limit) = (Chance::new(1), Instant::now(), inputs.len(), seconds());
    let (mut tried, mut accepted, mut refusals) = (0, 0, HashSet::new());
    while limit.map_or(tried < quick, |it| began.elapsed().as_secs() < it) {
        let mut pick = || {
            let among = if chance.below(3) == 0 { inputs.len() } else { seeds };
            &inputs[chance.below(among as u64) as usize]
        };
        let ((number, mut text), other) = (pick().clone(), &pick().1);
        (0..=chance.below(3) * chance.below(2)).for_each(|_| mutate(&mut text, other, &mut chance));
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attempt(number, &text)));
        tried += 1;
        match result.unwrap_or_else(|_| panic!("input {number}: {text:?}")) {
            Ok(()) => accepted += 1,
            Err(message) => {
                let gist = message.lines().take(2).flat_map(|it| it.split('`').step_by(2));
                let gist: String = gist.flat_map(str::chars).filter(char::is_ascii_alphabetic).take(80).collect();
                if refusals.insert(gist) && inputs.len() < 5000 {
                    inputs.push((number, text));
                }
            }
        }
    }
    println!("{tried} tried, {accepted} accepted, {} different refusals", refusals.len());
    assert!(accepted > 0 && accepted < tried, "the mutants are too tame or too wild");
}

/// Each shipped ruleset at its start, in the middle and, if that comes soon, at its end.
fn matches() -> Vec<Contest> {
    let stages = |id: String| {
        let game = shipped(&id, if id.contains("soup") { &["columns=20", "rows=20"] } else { &[] });
        [0, 14, 300].map(|plies| {
            let mut contest = Contest::new(&game, 1).unwrap();
            wander(&mut contest, plies, &mut Chance::new(2));
            contest
        })
    };
    Catalog::shipped().ids().into_iter().flat_map(stages).collect()
}

#[test]
fn positions() {
    let all = matches();
    deep(|| {
        fuzz(all.iter().map(position).enumerate().collect(), 10_000, |number, text| {
            readers::read_position(all[number].game(), text).map_err(|it| it.to_string())
        });
    });
}

#[test]
fn move_names() {
    let all = matches();
    let inputs = all
        .iter()
        .enumerate()
        .flat_map(|(number, it)| moves(it).into_iter().rev().take(5).map(move |name| (number, name)));
    fuzz(inputs.collect(), 20_000, |number, text| {
        let mv = all[number].parse_move(text).map_err(|it| it.to_string())?;
        assert!(all[number].legal_moves().contains(&mv));
        Ok(())
    });
}

#[test]
fn saves() {
    let home = Home::new();
    let text = |contest: &Contest| {
        Save::of(contest, &contest.game().rules().settings(), Vec::new()).write(&home.path("save.toml")).unwrap();
        home.read("save.toml")
    };
    let texts: Vec<String> = matches().iter().skip(1).step_by(3).map(text).collect();
    // Most of a save is its copy of the rules, so the part before that is also mutated by itself.
    let parts: Vec<(&str, &str)> =
        texts.iter().flat_map(|it| [it.split_at(it.find("[rules]").unwrap()), (it, "")]).collect();
    deep(|| {
        fuzz(parts.iter().map(|it| it.0.to_owned()).enumerate().collect(), 300, |number, text| {
            std::fs::write(home.path("save.toml"), [text, parts[number].1].concat()).unwrap();
            let save = Save::read(&home.path("save.toml")).map_err(|it| {
                it.to_string().replace("is damaged\n", "").replace(home.path("").to_str().unwrap(), "")
            })?;
            let opening = rulesmith::session::Terms::of_save(&save, &Catalog::shipped(), Tier::Native)
                .map_err(|it| it.to_string())?;
            exercise(&mut save.start().begin(&opening.game, save.seed).map_err(|it| it.to_string())?)
                .map_err(|it| it.to_string())
        });
    });
}

#[test]
fn ugi_lines() {
    let home = Home::new();
    let mut command = home.command("ugi connect-four --agent hard --seed 1");
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let lines = [
        "ugi",
        "uginewgame",
        "position startpos moves a1 b1 a2 b2 a3 b3 a4",
        "position fen 7/7/7/7/7/7 2 9 moves d1",
        "go p1time 100 p2time 100 p1inc 1 p2inc 1",
        "go depth 3 nodes 50 movetime 5",
        "go infinite",
        "query result",
        "query p1turn",
        "setoption name columns value 7",
        "setoption name Threads value 1",
        "setoption name Agent value mcts:playouts=9,horizon=5,rave=1",
        "setoption name Agent value alphabeta:depth=2,time=1s",
    ];
    fuzz(lines.map(|it| (0, it.to_owned())).into(), 2000, |_, text| {
        if text.contains("quit") || text.contains("isready") || text.contains('\n') {
            return Ok(());
        }
        input.write_all(format!("{text}\nstop\nisready\n").as_bytes()).unwrap();
        let answers = std::iter::repeat_with(|| output.next().expect("the engine has ended").unwrap());
        let answers: Vec<String> = answers.take_while(|it| it != "readyok").collect();
        assert!(answers.iter().all(|it| !it.contains(['\u{1b}', '\0'])));
        answers.into_iter().find(|it| it.starts_with("info string")).map_or(Ok(()), Err)
    });
    drop(input);
    let end = engine.wait_with_output().unwrap();
    assert_eq!((end.status.code(), String::from_utf8_lossy(&end.stderr)), (Some(0), "".into()));
}

/// Every sample must be accepted as it is. A byte is mutated as the character with its number.
fn fuzz_reader(quick: u64, make: impl FnOnce() -> Reader + Send) {
    deep(|| {
        let Reader { samples, mut attempt } = make();
        for (number, bytes) in &samples {
            attempt(*number, bytes).unwrap_or_else(|fault| panic!("{fault}\n{}", String::from_utf8_lossy(bytes)));
        }
        let inputs = samples.iter().map(|(number, bytes)| (*number, bytes.iter().copied().map(char::from).collect()));
        fuzz(inputs.collect(), quick, |number, text| {
            let bytes = text.chars().flat_map(|it| u8::try_from(it).map_or(it.to_string().into_bytes(), |it| vec![it]));
            attempt(number, &bytes.collect::<Vec<u8>>()).map_err(|it| it.to_string())
        });
    });
}

#[test]
fn maps() {
    fuzz_reader(1000, readers::maps);
}

#[test]
fn spreadsheets() {
    fuzz_reader(300, readers::spreadsheets);
}

#[test]
fn patterns() {
    fuzz_reader(2000, readers::patterns);
}

#[test]
fn fens() {
    fuzz_reader(2000, readers::fens);
}

#[test]
fn tabletop_positions() {
    fuzz_reader(2000, readers::tabletop_positions);
}

#[test]
fn algebraic_moves() {
    fuzz_reader(2000, readers::algebraic_moves);
}

#[test]
fn packs() {
    fuzz_reader(1000, readers::packs);
}

#[test]
fn networks() {
    fuzz_reader(1000, readers::networks);
}

#[test]
fn messages() {
    fuzz_reader(30, || readers::messages(env!("CARGO_BIN_EXE_rulesmith")));
}
