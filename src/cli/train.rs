//! `rulesmith train`

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::common::{GameArgs, Usage};
use super::output::{self, note};
use crate::lab::MAX_GAMES;
use crate::lab::train::{Length, Point, Progress, Stage, Trained, Training};
use crate::network::Networks;
use crate::ruleset::Catalog;
use crate::search::{Stop, parse_duration};
use crate::store::{Store, write_network};

const TICK: Duration = Duration::from_millis(100);
/// The longest bar of the learning curve.
const CURVE_WIDTH: f64 = 40.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to take, the test included
    #[arg(long, value_name = "S", default_value = "60", value_parser = parse_duration, help_heading = None)]
    seconds: Duration,
    /// Practise for this many games instead, however long they take
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = clap::value_parser!(u64).range(10..MAX_GAMES), help_heading = None)]
    games: Option<u64>,
    /// Also write the network here. A game ships one as game.network, beside its game.toml
    #[arg(long, value_name = "FILE", help_heading = None)]
    out: Option<PathBuf>,
    /// Start from nothing, and not from the nearest earlier network
    #[arg(long, help_heading = None)]
    fresh: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (began, flags) = (Instant::now(), &args.game.flags);
    if !flags.start().is_set_up() {
        return Err(Usage("`train` learns whole games, and so takes no --position or --moves".to_owned()).into());
    } else if let Some(folder) = args.out.as_ref().filter(|path| path.is_dir()) {
        return Err(Usage(format!("--out needs a file, such as {}", folder.join("game.network").display())).into());
    }
    let loaded = args.game.load()?;
    let earlier = (!args.fresh).then(|| Networks::nearest(&Catalog::standard(), loaded.game.rules())).flatten();
    if let Some(earlier) = &earlier {
        note(format!("Starting from {}, which has played {} games", earlier.place, earlier.card.games));
    }
    let (stop, length) =
        (Stop::default(), args.games.map_or(Length::Time(args.seconds.saturating_sub(began.elapsed())), Length::Games));
    let on_signal = stop.clone();
    ctrlc::set_handler(move || on_signal.raise())?;
    let threads = flags.threads_or_all();
    let training =
        Training { game: &loaded.game, earlier: earlier.as_ref(), length, threads, seed: loaded.seed, stop: &stop };
    let Some(trained) = watched(&training)? else {
        anyhow::bail!("training was stopped before it had learned anything");
    };

    let kept = Store::standard().keep_network(&trained.network);
    let written = args.out.as_ref().map(|path| write_network(path, &trained.network));
    let path = match (kept, written, &args.out) {
        (kept, Some(written), Some(out)) => {
            kept.err().into_iter().for_each(|error| note(format!("warning: {error}")));
            written?.into_iter().for_each(note);
            out.clone()
        }
        (kept, ..) => kept?,
    };
    let (card, mark) = (&trained.network.card, trained.mark);
    let point = |it: &Point| json!({ "seconds": it.seconds, "games": it.games, "elo": it.elo });
    let json = json!({
        "path": path.display().to_string(),
        "games": trained.games,
        "score": mark.map(|it| it.score),
        "adopted": card.is_adopted,
        "even": mark.map(|it| it.even),
        "test_games": mark.map_or(0, |it| it.games),
        "test_move_seconds": mark.map(|it| it.move_time.as_secs_f64()),
        "network": trained.network.id(),
        "search": card.method.search(),
        "symmetries": trained.symmetries,
        "seats_alike": trained.are_seats_alike,
        "started_from": earlier.as_ref().map(|it| &it.place),
        "interrupted": stop.is_raised(),
        "curve": trained.curve.iter().map(point).collect::<Vec<_>>(),
        "seed": loaded.seed,
    });
    output::result(flags.json, &json, || summary(&trained, &path, stop.is_raised()))
}

/// Runs it beside a progress bar.
fn watched(training: &Training<'_>) -> anyhow::Result<Option<Trained>> {
    let bar =
        ProgressBar::new(1000).with_style(ProgressStyle::with_template("{bar:30} {percent}% {elapsed} {wide_msg}")?);
    let report = |progress: &Progress| {
        let last = progress.curve.last();
        bar.set_message(match (progress.stage, last) {
            (Stage::Testing, _) => "testing it".to_owned(),
            (_, Some(point)) => format!("{} games, {:+.0} Elo", point.games, point.elo),
            (_, None) => "practising".to_owned(),
        });
        if let (Length::Games(all), Some(point)) = (training.length, last) {
            bar.set_position(1000 * point.games / all);
        }
    };
    let trained = std::thread::scope(|scope| {
        let ((_working, ended), bar, began) = (channel::<()>(), &bar, Instant::now());
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                match training.length {
                    Length::Time(time) => bar.set_position((1000.0 * began.elapsed().div_duration_f64(time)) as u64),
                    Length::Games(_) => bar.tick(),
                }
            }
        });
        training.run(report)
    });
    bar.finish_and_clear();
    Ok(trained?)
}

fn summary(trained: &Trained, path: &Path, was_stopped: bool) -> String {
    let mut lines = vec![format!("{:>8}  {:>9}  {:>10}", "Seconds", "Games", "Elo gained")];
    let top = trained.curve.iter().map(|point| point.elo).fold(100.0, f64::max);
    for Point { seconds, games, elo } in &trained.curve {
        let bar = "#".repeat((CURVE_WIDTH * elo / top).round() as usize);
        lines.push(format!("{seconds:>8.0}  {games:>9}  {elo:>+10.0}  {bar}").trim_end().to_owned());
    }
    let (card, seats) = (&trained.network.card, if trained.are_seats_alike { "alike" } else { "apart" });
    lines.push(format!("\nIt learned the seats {seats}, with {} way(s) of turning the board.", trained.symmetries));
    lines.push(match trained.mark {
        Some(mark) => format!(
            "With {}, it scored {:.0}% against the best agent so far, in {} games at {:.1?} a move. An equal would score {:.0}%.",
            card.method.name(),
            100.0 * mark.score,
            mark.games,
            mark.move_time,
            100.0 * mark.even
        ),
        None if was_stopped => "It was stopped before its test. Train again to go on from here.".to_owned(),
        None => "There was no time to finish a round of its test. Train again, for longer.".to_owned(),
    });
    lines.push(if card.is_adopted {
        "It is adopted: `hard`, `expert`, hints and the lab now use it.".to_owned()
    } else {
        "It is not adopted, so the levels stay as they were. The agent `trained` plays with it.".to_owned()
    });
    lines.push(format!("Network {} is kept as {}", trained.network.id(), path.display()));
    lines.join("\n")
}
