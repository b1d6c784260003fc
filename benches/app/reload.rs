//! From saving a rule file to a frame that plays the new rules, in the whole app with no window.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rulesmith::app::{App, Launch, Listener, WINDOW_SIZE};
use rulesmith::game::{Contest, Game, Start};
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::session::{Player, Snapshot, Terms};
use rulesmith::store::Store;

use crate::{megabytes, quantile};

const MAIN_GAMES: [&str; 5] = ["murus-gallicus", "war8", "protect-our-planet", "battleship", "art-of-war"];
/// The moves that each reload has to replay.
const MOVES: usize = 20;

struct Deaf;

impl Listener for Deaf {
    fn line(&mut self, _: &str) {}
    fn note(&mut self, _: &str) {}
    fn closing(&mut self, _: &Game, _: &Snapshot) {}
}

struct Bench {
    app: App,
    context: egui::Context,
    script: PathBuf,
    text: String,
    _home: tempfile::TempDir,
}

impl Bench {
    fn new(id: &str) -> anyhow::Result<Self> {
        let home = tempfile::tempdir()?;
        let folder = home.path().join("rules").join(id);
        for (name, bytes) in Catalog::shipped().copy(id)? {
            fs::create_dir_all(folder.join(&name).parent().unwrap_or(&folder))?;
            fs::write(folder.join(name), bytes)?;
        }
        let catalog = Catalog::shipped().with_folder(home.path().join("rules"));
        let game = Game::load(&catalog, id, &[], Tier::Native)?;
        let mut contest = Contest::new(&game, 1)?;
        while let Some(&mv) = contest.legal_moves().first().filter(|_| contest.events().len() < MOVES) {
            contest.play(mv)?;
        }
        let players = game.rules().moving_seats().map(|_| Player::default()).collect();
        let terms =
            Terms { played: contest.transcript().moves, ..Terms::new(game, Vec::new(), Start::default(), 1, players) };
        let launch = Launch {
            host: None,
            catalog,
            store: Store::at(home.path()),
            tier: Tier::Native,
            program: env!("CARGO_BIN_EXE_rulesmith").into(),
            seed: 1,
            terms: Some(terms),
            listener: Box::new(Deaf),
        };
        let script = folder.join("rules.rhai");
        let mut bench = Self {
            app: App::new(launch),
            context: egui::Context::default(),
            text: fs::read_to_string(&script)?,
            script,
            _home: home,
        };
        (0..3).for_each(|_| bench.frame());
        Ok(bench)
    }

    fn frame(&mut self) {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, WINDOW_SIZE.into()));
        let _ =
            self.context.run(egui::RawInput { screen_rect, ..Default::default() }, |context| self.app.frame(context));
    }

    /// Saves the script with one more constant, and waits as an idle window does. Returns the milliseconds.
    fn edit(&mut self, number: usize) -> anyhow::Result<f64> {
        let (text, began) = (format!("{}\nconst EDIT = {number};\n", self.text), Instant::now());
        fs::write(&self.script, &text)?;
        while !self
            .app
            .session()
            .is_some_and(|it| it.game().rules().sources.files().iter().any(|file| file.text == text))
        {
            anyhow::ensure!(began.elapsed().as_secs() < 20, "the rules were not reloaded");
            std::thread::sleep(Duration::from_millis(8));
            if self.app.poll() {
                self.frame();
            }
        }
        Ok(began.elapsed().as_secs_f64() * 1e3)
    }
}

pub fn latency() -> anyhow::Result<()> {
    println!("| From save to play | Median ms | Slowest of 20 |\n|---|---|---|");
    for id in MAIN_GAMES {
        let mut bench = Bench::new(id)?;
        let mut times = (0..20).map(|number| bench.edit(number)).collect::<Result<Vec<_>, _>>()?;
        println!("| {id} | {:.0} | {:.0} |", quantile(&mut times, 0.5), quantile(&mut times, 1.0));
    }
    Ok(())
}

pub fn memory() -> anyhow::Result<()> {
    println!("\n| Reloads of {} | Resident MB |\n|---|---|", MAIN_GAMES[0]);
    let mut bench = Bench::new(MAIN_GAMES[0])?;
    for number in 1..=1000 {
        bench.edit(number)?;
        if number == 50 || number % 250 == 0 {
            println!("| {number} | {:.1} |", megabytes("self", "VmRSS")?);
        }
    }
    Ok(())
}
