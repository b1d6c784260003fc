//! The app's costs: reloading rules, `check`, and the real window under Xvfb. It reads `/proc`, so it needs Linux.

mod reload;
mod window;

use std::process::Command;
use std::time::Instant;

use rulesmith::ruleset::Catalog;

const BINARY: &str = env!("CARGO_BIN_EXE_rulesmith");

/// A figure in kilobytes from a process's status, in megabytes.
fn megabytes(process: &str, field: &str) -> anyhow::Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let figure = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
    Ok(figure.unwrap_or_default().parse::<f64>()? / 1024.0)
}

/// The value that this share of the values do not exceed.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(((values.len().max(1) - 1) as f64 * share).round() as usize).copied().unwrap_or(f64::NAN)
}

fn check() -> anyhow::Result<()> {
    println!("\n| `check` | Seconds |\n|---|---|");
    for id in Catalog::shipped().ids() {
        let began = Instant::now();
        anyhow::ensure!(Command::new(BINARY).args(["check", &id]).output()?.status.success(), "{id} fails");
        println!("| {id} | {:.1} |", began.elapsed().as_secs_f64());
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    reload::latency()?;
    reload::memory()?;
    check()?;
    window::frames()
}
