//! A game at a table, with no window: its snapshots, and the terminal's commands.

use std::io::Write;
use std::process::Stdio;

use rulesmith::game::Start;
use rulesmith::session::{Command, Player, Session, Terms};
use rulesmith::store::Save;

use crate::support::*;

/// Both fleets placed, and a miss each. The second fleet is on the given ranks.
pub fn battleship_moves(ranks: [u32; 5]) -> String {
    let second: Vec<String> = ranks.iter().map(|rank| format!("a{rank}h")).collect();
    format!("a1h a2h a3h a4h a5h {} j10 j9", second.join(" "))
}

fn seated(id: &str, moves: &str) -> Session {
    let start = Start { position: None, moves: moves.split_whitespace().map(str::to_owned).collect() };
    Session::new(Terms::new(shipped(id, &[]), Vec::new(), start, 1, vec![Player::default(); 2])).unwrap()
}

#[test]
fn games_that_differ_only_in_a_hidden_fleet_give_the_same_snapshots() {
    let mut sessions = [[1, 2, 3, 4, 5], [9, 7, 5, 3, 1]].map(|ranks| seated("battleship", &battleship_moves(ranks)));
    let compare = |sessions: &mut [Session; 2]| {
        for viewer in [Some(FIRST), None] {
            let [one, other] = sessions.each_mut().map(|session| format!("{:?}", session.snapshot_for(viewer)));
            assert_eq!(one, other);
        }
        assert_eq!(sessions[0].snapshot(), sessions[1].snapshot());
        assert_eq!(sessions[0].parting_snapshot(), sessions[1].parting_snapshot());
        assert_ne!(sessions[0].snapshot_for(Some(second())), sessions[1].snapshot_for(Some(second())));
    };
    compare(&mut sessions);
    for command in [Command::HandOver, Command::LookAt(7), Command::LookAt(usize::MAX), Command::Undo] {
        sessions.iter_mut().for_each(|session| session.obey(command.clone()));
        compare(&mut sessions);
    }
}

#[test]
fn only_the_person_to_move_gets_the_moves_and_a_finished_game_has_no_secrets() {
    let mut session = seated("battleship", &battleship_moves([1, 2, 3, 4, 5]));
    let moves =
        |session: &mut Session| [Some(FIRST), Some(second()), None].map(|it| session.snapshot_for(it).legal.len());
    assert_eq!(moves(&mut session), [99, 0, 0]);
    assert!(session.is_covered() && session.snapshot().legal.is_empty() && !session.allows(&Command::Resign));
    session.obey(Command::HandOver);
    session.obey(Command::LookAt(3));
    assert_eq!(moves(&mut session), [0, 0, 0]);
    assert_eq!((session.snapshot().shown_events(), session.snapshot().record.len()), (3, 12));
    session.obey(Command::LookAt(12));
    session.obey(Command::Resign);
    assert_eq!(session.snapshot_for(None).shown, *session.true_contest().state());
}

fn typed(home: &Home, line: &str, input: &str) -> String {
    let mut child = home.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn saved_moves(home: &Home, name: &str) -> Vec<String> {
    Save::read(&home.path(name)).unwrap().start().moves
}

#[test]
fn the_terminal_takes_a_turn_back_with_its_reply_and_keeps_its_record_in_step() {
    let home = Home::new();
    let line = "play hex --terminal --players human,random --seed 1 --save a.toml";
    let output = typed(&home, line, "undo\nc3\nundo\nredo\nUNDO\nredo now\n");
    for wanted in ["There is nothing to undo.", "Back to move 0", "On to move 2", "left unfinished"] {
        assert!(output.contains(wanted), "{output}");
    }
    assert_eq!(saved_moves(&home, "a.toml"), [""; 0]);
}

#[test]
fn the_terminal_hints_saves_and_resigns() {
    let home = Home::new();
    home.write("notes.toml", "mine");
    let line = "play tic-tac-toe --terminal --players human,human --moves 'a1 b1 a2 b2'";
    let output = typed(&home, line, "hint\nsave\nsave \"My Game.toml\"\nsave notes.toml\nresign\n");
    for wanted in ["Hint: a3", "Saved to My Game.toml", "not a save is there already", "(resignation)"] {
        assert!(output.contains(wanted), "{output}");
    }
    assert_eq!(saved_moves(&home, "My Game.toml"), ["a1", "b1", "a2", "b2"]);
    assert_eq!((home.store().saves().0.len(), &*home.read("notes.toml")), (1, "mine"));
}

#[test]
fn a_games_own_move_comes_before_a_command_of_the_same_name() {
    let home = Home::new();
    let toml = "players = ['A']\nboard = { columns = 1, rows = 1 }";
    home.game("own", toml, r#"fn moves() { offer(save); } fn save() { win("saved"); }"#);
    assert!(typed(&home, "play own --terminal --players human", "save\n").contains("Winner: A (saved)"));
}
