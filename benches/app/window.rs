//! The real window's frames and memory. With `RULESMITH_FRAME_LOG` set, it prints each frame's own work.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context as _;

use crate::{BINARY, megabytes, quantile};

/// The first seconds, in which the window opens, are left out.
const SECONDS: [u64; 2] = [3, 13];
const CASES: [(&str, &str); 5] = [
    ("The menu, idle", ""),
    ("Chess, idle", "play chess --players human,human"),
    ("Chess, the computer thinking", "play chess --players expert:time=60s,human"),
    ("Chess, computers playing, animated", "play chess --players hard,hard"),
    ("Art of War, running", "play art-of-war/soup --players idle"),
];

pub fn frames() -> anyhow::Result<()> {
    let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24"];
    let mut server = Command::new("Xvfb")
        .args(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .context("cannot start Xvfb")?;
    let display = BufReader::new(server.stdout.take().context("no pipe")?).lines().next().context("no display")??;
    println!("\n| Window | Frames a second | Median ms a frame | 99th percentile | Peak MB |\n|---|---|---|---|---|");
    let outcome = CASES.iter().try_for_each(|(name, line)| measure(name, line, &display));
    server.kill()?;
    server.wait()?;
    outcome
}

fn measure(name: &str, line: &str, display: &str) -> anyhow::Result<()> {
    let (home, mut command) = (tempfile::tempdir()?, Command::new(BINARY));
    command.args(line.split_whitespace()).current_dir(home.path()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut app = command
        .env("RULESMITH_HOME", home.path())
        .env("RULESMITH_FRAME_LOG", "1")
        .env("DISPLAY", format!(":{display}"))
        .spawn()?;
    let (began, [from, to]) = (Instant::now(), SECONDS.map(Duration::from_secs));
    let mut log = BufReader::new(app.stderr.take().context("no pipe")?).lines();
    let lines =
        log.by_ref().map_while(Result::ok).skip_while(|_| began.elapsed() < from).take_while(|_| began.elapsed() < to);
    let mut times: Vec<f64> = lines
        .filter_map(|it| Some(it.strip_prefix("frame: ")?.strip_suffix(" µs")?.parse::<f64>().ok()? / 1e3))
        .collect();
    let peak = megabytes(&app.id().to_string(), "VmHWM");
    app.kill()?;
    app.wait()?;
    let rate = times.len() as f64 / (to - from).as_secs_f64();
    println!(
        "| {name} | {rate:.1} | {:.2} | {:.2} | {:.0} |",
        quantile(&mut times, 0.5),
        quantile(&mut times, 0.99),
        peak?
    );
    Ok(())
}
