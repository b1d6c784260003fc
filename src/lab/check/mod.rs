//! `check`: every fault that can be found in a ruleset by loading it, running its tests and playing it.

mod ending;
mod options;
mod playing;
mod report;
mod scenarios;
mod secrets;
mod speed;
mod texts;
mod tiers;

use std::time::{Duration, Instant};

use crate::game::{Game, Runner};
use crate::ruleset::{Catalog, Diagnostic, Diagnostics, Setting, Severity};
use crate::script::{Hook, Tier};
use crate::search::Blueprint;
use crate::state::Chance;
use playing::{Ending, Trial};
pub use report::Report;

/// How many other settings of the options are tried.
const SAMPLES: usize = 8;
/// The most games under the options as given, and under each sample.
const GAMES: [u64; 2] = [200, 20];
/// No game is begun, and none goes on, after this long with the options as given, or with a sample.
const TIME: [Duration; 2] = [Duration::from_millis(1200), Duration::from_millis(150)];
/// No further sample is loaded after this long.
const SAMPLING_TIME: Duration = Duration::from_secs(2);

/// How many of the first games have their logs written.
const NARRATED_GAMES: u64 = 8;

/// The most games, and about the most time, for comparing the two tiers.
const COMPARED_GAMES: usize = 5;
const COMPARING_TIME: Duration = Duration::from_millis(400);

/// What to check.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub catalog: &'a Catalog,
    pub id: &'a str,
    pub settings: &'a [Setting],
    pub tier: Tier,
    /// Decides the sample of options and the random games.
    pub seed: u64,
    /// Play only the game with this seed, to its end, and run no scenarios.
    pub only: Option<u64>,
}

impl Check<'_> {
    pub fn run(&self) -> Report {
        let mut report = Report::default();
        let game = match Game::load(self.catalog, self.id, self.settings, self.tier) {
            Ok(game) => game,
            Err(Diagnostics(findings)) => return Report { findings, ..report },
        };
        report.findings.extend(Blueprint::check_own(&game).err());
        report.findings.extend(game.program().warnings().iter().cloned());
        let ignored = game.networks().warnings.iter();
        report.findings.extend(ignored.map(|warning| Diagnostic::new(warning).severity(Severity::Warning)));
        let is_timed = self.tier == Tier::Native && self.only.is_none();
        let profiled = || Game::load(self.catalog, self.id, self.settings, Tier::Profiled).ok();
        for note in speed::notes(&game, self.seed, || is_timed.then(profiled)?) {
            report.add_once(note);
        }
        if let Some(seed) = self.only {
            self.play(&game, self.settings, [seed].into_iter(), None, &mut report);
        } else {
            scenarios::run_all(self.catalog, game.rules(), self.tier, &mut report);
            self.play(&game, self.settings, self.seeds(0), Some(TIME[0]), &mut report);
            self.play_samples(&game, &mut report);
            self.compare_tiers(&game, &mut report);
            self.load_variants(&game, &mut report);
            texts::check(&game, &mut report);
        }
        Report { game: Some(game), ..report }
    }

    /// A change to a game can break its variants, which call its functions and set its options.
    fn load_variants(&self, game: &Game, report: &mut Report) {
        for draft in self.catalog.variants_of(game.rules()) {
            let variant = draft.and_then(|draft| Game::from_draft(draft, Tier::Interpreted));
            match variant.and_then(|variant| Ok(Blueprint::check_own(&variant)?)) {
                Ok(()) => report.variants += 1,
                Err(Diagnostics(faults)) => faults.into_iter().for_each(|fault| report.add_once(fault)),
            }
        }
    }

    fn compare_tiers(&self, native: &Game, report: &mut Report) {
        // The interpreter would only meet the same faults again, and more slowly.
        if self.tier == Tier::Interpreted || !report.is_ok() {
            return;
        }
        let Ok(interpreted) = Game::load(self.catalog, self.id, self.settings, Tier::Interpreted) else { return };
        let deadline = Instant::now() + COMPARING_TIME;
        for seed in self.seeds(0).take(COMPARED_GAMES).take_while(|_| Instant::now() < deadline) {
            match tiers::compare([native, &interpreted], seed, deadline) {
                Ok(moves) => report.moves_compared += moves,
                Err(tiers::Split { what, moves }) => {
                    let again = self.command(
                        "show",
                        self.settings,
                        &["--seed", &seed.to_string(), "--moves", &moves.join(" ")],
                    );
                    let help = format!(
                        "this is a fault of Rulesmith's compiler; `--interpret` plays the game as it is written\n\
                         to see it, run this with and without that flag: {again}"
                    );
                    return report.add_once(
                        Diagnostic::new(format!("native code and the interpreter differ in {what}")).help(help),
                    );
                }
            }
        }
    }

    fn seeds(&self, sample: usize) -> impl Iterator<Item = u64> + use<> {
        let mut chance = Chance::new(Chance::derive(self.seed, sample as u64));
        (0..GAMES[sample.min(1)]).map(move |_| chance.below(1_000_000))
    }

    fn play_samples(&self, game: &Game, report: &mut Report) {
        let began = Instant::now();
        let samples = options::sample(game.rules(), self.settings, SAMPLES, &mut Chance::new(self.seed));
        for (index, settings) in (1..).zip(&samples).take_while(|_| began.elapsed() < SAMPLING_TIME) {
            let loaded = Game::load(self.catalog, self.id, settings, self.tier);
            let start = loaded.as_ref().map(|game| Runner::new(game).start(0).err());
            match (&loaded, start) {
                (_, Ok(Some(fault))) if fault.is_thrown() => report.refused += 1,
                (Ok(game), _) => self.play(game, settings, self.seeds(index), Some(TIME[1]), report),
                (Err(faults), _) if faults.0.iter().all(Diagnostic::is_thrown) => report.refused += 1,
                (Err(faults), _) => {
                    let help = format!(
                        "the options' ranges allow this; narrow them, or refuse it with `throw` in `fn validate()`\nto see it again: {}",
                        self.command("show", settings, &[])
                    );
                    report.add_once(faults.0[0].clone().severity(Severity::Warning).help(help));
                }
            }
        }
    }

    fn play(
        &self,
        game: &Game,
        settings: &[Setting],
        seeds: impl Iterator<Item = u64>,
        time: Option<Duration>,
        report: &mut Report,
    ) {
        let deadline = time.map(|it| Instant::now() + it);
        let (mut ended, mut endless, mut longest) = (0, Vec::new(), 0);
        report.settings += 1;
        for seed in seeds.take_while(|_| deadline.is_none_or(|it| Instant::now() < it)) {
            let mut trial = Trial::new(game, seed, deadline, &mut report.phrases);
            trial.is_narrated = report.games < NARRATED_GAMES;
            let (ending, moves) = (trial.play(), trial.moves);
            report.printed.extend(trial.printed.into_iter().filter(|_| self.only.is_some()));
            report.games += 1;
            match ending {
                Ok(Ending::Result) => ended += 1,
                Ok(Ending::CutOff(plies)) => endless.push((seed, plies)),
                Ok(Ending::Abandoned(plies)) => longest = longest.max(plies),
                Err(fault) => report.add_once(self.with_command(fault, settings, seed, moves.as_deref())),
            }
        }
        let Some(moves) = game.program().hook(Hook::Moves) else { return };
        if game.rules().long_games {
            return;
        }
        if let Some(&(seed, plies)) = endless.first() {
            let message = format!(
                "{} of {} random games had not ended after {plies} moves",
                endless.len(),
                endless.len() + ended
            );
            let help = "end the game with `win`, `lose` or `draw`, perhaps once `ply()` reaches a limit; or raise \
                `ply_limit`. If only random play cannot finish it, say `long_games = true` in the TOML.";
            let finding = game.program().blame(moves, message).help(help);
            // Other options may well make a long game, and a game that can end is not broken.
            let finding = if ended > 0 || settings != self.settings {
                finding.severity(Severity::Warning)
            } else if let Some(length) = ending::purposeful_game(game, seed) {
                let help = format!("it is long, not endless: a player with a purpose ended one in {length} moves");
                finding.help(help).severity(Severity::Note)
            } else {
                finding
            };
            report.add_once(self.with_command(finding, settings, seed, None));
        } else if ended == 0 && longest > 0 && settings == self.settings {
            let message = format!("no random game ended in the time allowed; the longest had {longest} moves");
            report.add_once(Diagnostic::new(message).severity(Severity::Note));
        }
    }

    /// Adds the commands that bring a finding about again.
    fn with_command(
        &self,
        finding: Diagnostic,
        settings: &[Setting],
        seed: u64,
        moves: Option<&[String]>,
    ) -> Diagnostic {
        const MAX_LISTED: usize = 60;
        let seed = seed.to_string();
        let mut lines: Vec<String> = finding.help.iter().cloned().collect();
        lines.push(format!("to see it again: {}", self.command("check", settings, &["--only", &seed])));
        if let Some(moves) = moves.filter(|it| it.len() <= MAX_LISTED) {
            lines.push(format!(
                "or, move by move: {}",
                self.command("show", settings, &["--seed", &seed, "--moves", &moves.join(" ")])
            ));
        }
        finding.help(lines.join("\n"))
    }

    fn command(&self, verb: &str, settings: &[Setting], rest: &[&str]) -> String {
        let mut words: Vec<String> = ["rulesmith", verb, self.id].map(str::to_owned).into();
        words.extend(settings.iter().flat_map(|it| ["--set".to_owned(), it.to_string()]));
        words.extend((self.tier == Tier::Interpreted).then(|| "--interpret".to_owned()));
        words.extend(rest.iter().map(|it| (*it).to_owned()));
        shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}
