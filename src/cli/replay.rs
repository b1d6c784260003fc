//! `rulesmith replay`

use std::path::PathBuf;

use anyhow::{Context as _, anyhow};

use super::common::GameFlags;
use super::{diagram, output, play, show};
use crate::game::{Contest, PlayError};
use crate::ruleset::{Catalog, FileKind, Seat, mistaken_file};
use crate::search::Stop;
use crate::session::{Sight, Snapshot, Terms};
use crate::state::Chance;
use crate::store::{Save, StoreError};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A save, from the window or from `play --save`
    file: PathBuf,
    /// Print its moves and its last position, and open no window
    #[arg(long)]
    terminal: bool,
    /// Print the secrets of a game that people have not finished
    #[arg(long)]
    reveal: bool,
    /// Run the scripts in the interpreter, with no native code
    #[arg(long)]
    interpret: bool,
    /// Print its last position as one JSON object, and open no window
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let explain =
        |error: StoreError| mistaken_file(&args.file, FileKind::Save).map_or(error.into(), anyhow::Error::from);
    let save = Save::read(&args.file).map_err(explain)?;
    let flags = GameFlags { interpret: args.interpret, ..GameFlags::default() };
    let damaged = || format!("{} is damaged", args.file.display());
    let terms = Terms::of_save(&save, &Catalog::standard(), flags.tier())
        .map_err(|it| anyhow!("{it}"))
        .with_context(damaged)?;
    let mut contest = save.start().begin(&terms.game, save.seed).map_err(|error| match error {
        PlayError::Script(fault) => fault.into(),
        other => anyhow!("{other}").context(damaged()),
    })?;
    if let Err(fault) = meet_fault(&save, &terms) {
        if args.json || args.terminal {
            return Err(fault);
        }
        output::note(fault);
    }
    let chairs = terms.game.rules().moving_seats().zip(&terms.players);
    let people: Vec<Seat> = chairs.filter(|(_, player)| player.agent.is_none()).map(|(seat, _)| seat).collect();
    let sight = match Sight::for_people(&contest, &people) {
        _ if args.reveal => Sight::Whole,
        Sight::Seat(_) if terms.players.iter().any(|player| player.is_guest) => Sight::Spectator,
        sight => sight,
    };
    if args.json {
        let mut summary = show::summary(&terms.game, &Snapshot::of(&mut contest, sight));
        if may_show_notes(&contest, sight) && !save.notes.is_empty() {
            summary["notes"] = serde_json::json!(save.notes);
        }
        return Ok(output::say(summary)?);
    } else if args.terminal {
        return print(&save, &mut contest, sight);
    }
    play::open_window(Some(Terms { replay: true, ..terms }), None, &flags)
        .map_err(|error| anyhow!("{error}\nTo print it instead, add --terminal"))
}

fn print(save: &Save, contest: &mut Contest, sight: Sight) -> anyhow::Result<()> {
    let (game, snapshot) = (contest.game().clone(), Snapshot::of(contest, sight));
    let has_hidden = game.traits().secrets || game.traits().secret_moves;
    if sight == Sight::Whole || !has_hidden {
        output::say(format!("{} (seed {})\nMoves: {}\n", save.rules.name, save.seed, save.start().moves.join(" ")))?;
    } else {
        // The seed would give away all that was dealt at random.
        let moves: Vec<String> = snapshot.record.iter().map(|&event| contest.event_name(event)).collect();
        output::say(format!(
            "{} (unfinished; --reveal shows its secrets)\nMoves: {}\n",
            save.rules.name,
            moves.join(" ")
        ))?;
    }
    snapshot.fault.iter().for_each(output::note);
    let told = diagram::sentences(game.model(), &snapshot.log);
    if !told.is_empty() {
        output::say(format!("{}\n", told.join("\n")))?;
    }
    for note in save.notes.iter().filter(|_| may_show_notes(contest, sight)) {
        output::say(format!("Note on move {}, by {}: {}\n", note.number, note.author(), note.text))?;
    }
    Ok(output::say(diagram::position(&game, &snapshot))?)
}

/// A guest's note may speak of their secrets.
fn may_show_notes(contest: &Contest, sight: Sight) -> bool {
    sight == Sight::Whole || !contest.game().traits().secrets
}

/// Does what failed after the last move, in a save that reports a fault.
fn meet_fault(save: &Save, terms: &Terms) -> anyhow::Result<()> {
    let Some(step) = &save.fails_at else { return Ok(()) };
    let mut contest = save.start().begin(&terms.game, save.seed)?;
    if step != Save::THINKING {
        return Ok(contest.play_named(step)?);
    }
    let chair = terms.game.rules().moving_seats().zip(&terms.players).find(|it| Some(it.0) == contest.turn());
    if let Some((seat, agent)) = chair.and_then(|it| Some((it.0, it.1.agent.as_ref()?))) {
        let mut agent = agent.build(Chance::derive(save.seed, seat.number() as u64));
        // Whatever time the save asks for.
        agent.limit(crate::search::Limits { time: Some(std::time::Duration::from_secs(10)), ..Default::default() });
        agent.choose(&contest.view(Some(seat)), &Stop::default())?;
    }
    Ok(())
}
