//! `rulesmith check`

use serde_json::{Value, json};

use super::common::{Failed, GameArgs, Usage, fresh_seed};
use super::output;
use crate::lab::check::{Check, Report};
use crate::ruleset::{Catalog, Diagnostic, Severity, Watcher};
use crate::scene::media::{self, Helper};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Check again each time one of the game's files is saved
    #[arg(long)]
    watch: bool,
    /// Play only the random game with this seed, as a finding names it
    #[arg(long, value_name = "SEED")]
    only: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (flags, catalog) = (&args.game.flags, Catalog::standard());
    if flags.position.is_some() || flags.moves.is_some() {
        return Err(Usage(
            "`check` plays from the set-up; put a position and moves in a scenario under tests/".to_owned(),
        )
        .into());
    }
    let seed = flags.seed.unwrap_or_else(fresh_seed);
    let check = Check {
        catalog: &catalog,
        id: &args.game.game,
        settings: &flags.settings,
        tier: flags.tier(),
        seed,
        only: args.only,
    };
    let mut helper = Helper::new(std::env::current_exe()?);
    let status = |report: Report| if report.is_ok() { Ok(()) } else { Err(Failed.into()) };
    if !args.watch {
        return status(print(&check, &mut helper, flags.json)?);
    }
    let mut watcher = Watcher::new().map_err(anyhow::Error::msg)?;
    catalog.folders().chain(catalog.folder_of(check.id).as_deref()).for_each(|folder| watcher.add(folder));
    loop {
        let report = print(&check, &mut helper, flags.json)?;
        if output::reader_has_gone() {
            return status(report);
        }
        report.game.iter().flat_map(|it| it.rules().folders()).for_each(|folder| watcher.add(folder));
        output::note("Watching for changes. Ctrl+C stops.\n");
        watcher.wait();
    }
}

fn print(check: &Check<'_>, helper: &mut Helper, as_json: bool) -> anyhow::Result<Report> {
    let mut report = check.run();
    if let Some(game) = &report.game {
        let inspection = media::inspect(helper, game.rules());
        report.findings.extend(inspection.faults.into_iter().chain(inspection.look_alikes));
    }
    report.findings.sort_by_key(|it| std::cmp::Reverse(it.severity));
    report.printed.iter().for_each(output::note);
    if !as_json {
        report.findings.iter().for_each(|finding| output::note(format!("{finding}\n")));
    }
    let json = json!({
        "ok": report.is_ok(),
        "native": report.is_native(),
        "findings": report.findings.iter().map(describe).collect::<Value>(),
        "scenarios": report.scenarios,
        "scenarios_passed": report.scenarios_passed,
        "games": report.games,
        "variants": report.variants,
        "moves_compared": report.moves_compared,
        "settings": report.settings,
        "refused": report.refused,
        "seed": check.seed,
    });
    output::result(as_json, &json, || summary(check, &report))?;
    Ok(report)
}

fn describe(finding: &Diagnostic) -> Value {
    let at = finding.location.as_ref();
    json!({
        "severity": format!("{:?}", finding.severity).to_lowercase(),
        "message": finding.message,
        "help": finding.help,
        "file": at.map(|it| &it.file),
        "line": at.map(|it| it.line),
        "column": at.map(|it| it.column),
    })
}

fn summary(check: &Check<'_>, report: &Report) -> String {
    let count = |severity| report.findings.iter().filter(|it| it.severity == severity).count();
    let mut lines = Vec::new();
    if report.game.is_some() {
        let settings = if report.settings > 1 {
            format!(", under {} settings of the options", report.settings)
        } else {
            String::new()
        };
        let refused =
            if report.refused > 0 { format!("; the script refused {} more", report.refused) } else { String::new() };
        let tier = if report.is_native() { "native" } else { "interpreted, in whole or in part" };
        lines.push(match report.moves_compared {
            0 => format!("Scripts       {tier}"),
            moves => format!("Scripts       {tier}; compared with the interpreter over {moves} moves"),
        });
        lines.extend((report.variants > 0).then(|| format!("Variants      {} loaded", report.variants)));
        lines.push(match report.scenarios {
            0 => "Scenarios     none (they go under tests/, and a variant's say `variant = \"NAME\"`)".to_owned(),
            all => format!("Scenarios     {} of {all} pass", report.scenarios_passed),
        });
        lines.push(format!("Random games  {}{settings}{refused} (seed {})", report.games, check.seed));
    }
    let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let verdict = match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => "ok".to_owned(),
        (0, warnings) => format!("ok, with {}", counted(warnings, "warning")),
        (errors, 0) => counted(errors, "error"),
        (errors, warnings) => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    lines.push(format!("{}: {verdict}", check.id));
    lines.join("\n")
}
