use rulesmith::game::{Contest, Game, Runner};
use rulesmith::ruleset::{Catalog, Diagnostics, Seat, Setting};
use rulesmith::script::Tier;
use rulesmith::search::{Blueprint, Stop};
use rulesmith::state::{Chance, State};

pub const TIERS: [Tier; 2] = [Tier::Native, Tier::Interpreted];
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rulesmith");
pub const FIRST: Seat = Seat::FIRST;

/// A small game's TOML, for tests that are about scripts.
pub const TOML: &str = r#"players = ["One", "Two"]
board = { columns = 4, rows = 4 }
options.size = { default = 3, min = 1, max = 9 }
options.ties = { default = "blue", choices = ["blue", "red"] }
pieces.stone = { letter = "S" }
variables.score = { start = 0 }
"#;

pub fn second() -> Seat {
    Seat::from_index(1)
}

pub fn settings(texts: &[&str]) -> Vec<Setting> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

pub fn try_shipped(id: &str, options: &[&str], tier: Tier) -> Result<Game, Diagnostics> {
    Game::new(Catalog::shipped().load(id, &settings(options))?, tier)
}

pub fn shipped(id: &str, options: &[&str]) -> Game {
    try_shipped(id, options, Tier::Native).unwrap_or_else(|faults| panic!("{faults}"))
}

pub fn try_written(toml: &str, script: &str, tier: Tier) -> Result<Game, Diagnostics> {
    Game::new(Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", script)], &[])?, tier)
}

pub fn written(toml: &str, script: &str, tier: Tier) -> Game {
    try_written(toml, script, tier).unwrap_or_else(|faults| panic!("{faults}\n{script}"))
}

pub fn play(contest: &mut Contest, moves: &str) {
    for name in moves.split_whitespace() {
        contest.play_named(name).unwrap_or_else(|error| panic!("{error}"));
    }
}

pub fn after(game: &Game, moves: &str) -> Contest {
    let mut contest = Contest::new(game, 1).unwrap();
    play(&mut contest, moves);
    contest
}

pub fn at(game: &Game, position: &str, moves: &str) -> Contest {
    let mut contest = Contest::from_position(game, position, 1).unwrap_or_else(|error| panic!("{error}"));
    play(&mut contest, moves);
    contest
}

/// Plays up to this many random moves.
pub fn wander(contest: &mut Contest, plies: usize, chance: &mut Chance) {
    for _ in 0..plies {
        let moves = contest.legal_moves();
        if let Some(&mv) = moves.get(chance.below(moves.len() as u64) as usize) {
            contest.play(mv).unwrap();
        }
    }
}

pub fn position(contest: &Contest) -> String {
    contest.game().model().position(contest.state())
}

/// The legal moves, sorted.
pub fn moves(contest: &Contest) -> Vec<String> {
    let mut names: Vec<_> = contest.legal_moves().iter().map(|&mv| contest.game().model().move_name(mv)).collect();
    names.sort();
    names
}

/// The winners' numbers, if the game is over.
pub fn winners(contest: &Contest) -> Option<Vec<usize>> {
    contest.state().outcome().map(|outcome| outcome.winners().iter().map(Seat::number).collect())
}

/// The cells of a seat's pieces of one kind.
pub fn cells(contest: &Contest, seat: Seat, kind: &str) -> Vec<String> {
    let model = contest.game().model();
    let kind = model.rules.all_kinds().find(|&it| model.rules.kind(it).name.text == kind).unwrap();
    model.cells_of(contest.state(), model.piece(kind, seat)).cells().map(|cell| model.board().name(cell)).collect()
}

pub fn choice(contest: &Contest, agent: &str, seed: u64) -> String {
    let mut agent = Blueprint::new(contest.game(), agent).unwrap().build(seed);
    let choice = agent.choose(&contest.view(contest.turn()), &Stop::default()).unwrap();
    contest.game().model().move_name(choice.best)
}

/// Runs a test's body on a stack that the interpreter need not replace at each call.
pub fn deep(test: impl FnOnce() + Send) {
    rulesmith::script::with_deep_stack(test);
}

/// An empty folder to work in, which is also the data folder.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// Writes as careful editors do: to another name first.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(&format!("{name}~")), text).unwrap();
        std::fs::rename(self.path(&format!("{name}~")), self.path(name)).unwrap();
    }

    /// Writes a game of this name where commands find it.
    pub fn game(&self, name: &str, toml: &str, script: &str) -> &Self {
        self.write(&format!("rules/{name}/game.toml"), toml);
        self.write(&format!("rules/{name}/rules.rhai"), script);
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no {old}");
        self.write(name, &self.read(name).replace(old, new));
    }

    pub fn store(&self) -> rulesmith::store::Store {
        rulesmith::store::Store::at(self.0.path())
    }

    pub fn catalog(&self) -> Catalog {
        Catalog::shipped().with_folder(self.path("rules"))
    }

    pub fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("RULESMITH_HOME", self.0.path());
        command
    }

    /// The exit status, and standard error followed by standard output.
    pub fn run(&self, line: &str) -> (i32, String) {
        let output = self.command(line).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
    }

    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_slice(&self.command(line).arg("--json").output().unwrap().stdout).unwrap()
    }
}

/// Asks again and again. Only something that has hung takes as long as this allows.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !holds() {
        assert!(began.elapsed().as_secs() < 90, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

/// One of the games under `tests/games`.
pub fn fixture(id: &str, tier: Tier) -> Game {
    let catalog = Catalog::shipped().with_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games"));
    Game::load(&catalog, id, &[], tier).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Why a game is refused.
pub fn refusal(toml: &str, script: &str) -> String {
    try_written(toml, script, Tier::Native).err().expect("it has loaded").to_string()
}

/// Whole positions that look like the present one to a seat.
pub fn imagined(contest: &Contest, seat: Seat, seeds: u64) -> Vec<State> {
    let (view, mut runner) = (contest.view(Some(seat)), Runner::new(contest.game()));
    let one = |seed| {
        let mut state = State::default();
        runner.imagine(&view, seed, &mut state).unwrap();
        state
    };
    (0..seeds).map(one).collect()
}

/// A variable or a zone, as a position writes it.
pub fn field(contest: &Contest, state: &State, name: &str) -> String {
    contest.game().model().named_text(state, name).unwrap()
}

/// Whether a ruleset is an Art of War whose field can be made small. One with a map cannot.
pub fn is_resizable_war(id: &str) -> bool {
    id.starts_with("art-of-war") && id != "art-of-war/passes"
}
