//! The settings that follow an agent's name.

use std::time::Duration;

use crate::ruleset::{AgentSpec, suggestion};
use crate::script::{Program, Routine};

/// The deepest that any search goes.
pub(super) const MAX_DEPTH: u32 = 100;

const KEYS: [&str; 20] = [
    "selective",
    "explore",
    "quiescence",
    "rave",
    "trust",
    "margin",
    "time",
    "depth",
    "nodes",
    "playouts",
    "horizon",
    "memory",
    "mistakes",
    "restless",
    "evaluate",
    "choose",
    "results",
    "threads",
    "network",
    "search",
];

/// An agent's settings. It ignores those that mean nothing to it, so any level takes any limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub playouts: Option<u64>,
    /// The most moves of one playout.
    pub horizon: u64,
    /// For the table or the tree, in bytes.
    pub memory: usize,
    /// The share of moves, in percent, that are made at random.
    pub mistakes: u64,
    /// What a move loses from its score for each time that the player has made it before.
    pub restless: u64,
    pub evaluate: Option<Routine>,
    pub choose: Option<Routine>,
    /// Whether a finished game outranks any score.
    pub results: bool,
    /// Whether captures are played out beyond the horizon.
    pub quiescence: bool,
    /// Makes alpha-beta selective. It is about the most that a quiet move changes a score by.
    pub selective: Option<i32>,
    /// After about this many visits, a move's own results count as much as those from wherever it was played.
    pub rave: u32,
    /// How much a move gains from having been tried little, in hundredths of a win.
    pub explore: Option<u32>,
    /// The share of a playout's reward, in percent, that comes from `evaluate`.
    pub trust: u32,
    /// The share of a finished playout's reward that comes from `evaluate`, so that a lost game is lost by little.
    pub margin: f32,
    pub threads: Option<usize>,
}

/// How long one search may go on. With none of them, it goes on until it is stopped or has nothing left to learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// Reads `100ms`, `1.5s`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let lower = text.trim().to_lowercase();
    let (number, scale) = lower.strip_suffix("ms").map_or((lower.trim_end_matches('s'), 1.0), |it| (it, 1e-3));
    let seconds = number.trim().parse::<f64>().ok().filter(|&it| it > 0.0);
    let duration = seconds.and_then(|it| Duration::try_from_secs_f64(it * scale).ok());
    duration.filter(|it| it.as_secs() < 1 << 32).ok_or_else(|| {
        crate::ruleset::with_typing_mistake(
            format!("`{text}` is not a time above zero, such as `100ms` or `2s`"),
            &text.replace(':', ""),
        )
    })
}

fn routine<'a>(
    spec: &AgentSpec,
    key: &str,
    known: impl Iterator<Item = (&'a str, Routine)>,
) -> Result<Option<Routine>, String> {
    let known: Vec<_> = known.collect();
    let find = |name: &str| {
        known.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
            let help = suggestion(name, known.iter().map(|it| it.0)).map_or(String::new(), |it| format!("; {it}"));
            format!("no agent of this game has `{key}={name}`{help}")
        })
    };
    spec.get(key).map(find).transpose()
}

impl Settings {
    pub fn read(program: &Program, spec: &AgentSpec) -> Result<Self, String> {
        if let Some((key, _)) = spec.settings.iter().find(|it| !KEYS.contains(&it.0.as_str())) {
            return Err(format!("agents have no setting `{key}`; {}", suggestion(key, KEYS).unwrap_or_default()));
        }
        let number = |key: &str, least: u64, most: u64| {
            let read = |text: &str| {
                let number = text.parse().ok().filter(|it| (least..=most).contains(it));
                number.ok_or_else(|| format!("`{key}` must be a whole number from {least} to {most}, not `{text}`"))
            };
            spec.get(key).map(read).transpose()
        };
        let flag = |key: &str| {
            spec.get(key).map_or(Ok(true), str::parse).map_err(|_| format!("`{key}` must be true or false"))
        };
        flag("network")?;
        Ok(Self {
            time: spec.get("time").map(parse_duration).transpose()?,
            depth: number("depth", 1, MAX_DEPTH.into())?.map(|it| it as u32),
            nodes: number("nodes", 1, 1 << 60)?,
            playouts: number("playouts", 1, 1 << 40)?,
            horizon: number("horizon", 0, 1 << 32)?.unwrap_or(400),
            memory: (number("memory", 1, 65_536)?.unwrap_or(256) as usize) << 20,
            mistakes: number("mistakes", 0, 100)?.unwrap_or(0),
            restless: number("restless", 0, 1_000_000)?.unwrap_or(0),
            evaluate: routine(spec, "evaluate", program.scorers())?,
            choose: routine(spec, "choose", program.choosers())?,
            results: flag("results")?,
            quiescence: flag("quiescence")?,
            selective: number("selective", 0, 1_000_000)?.filter(|&it| it > 0).map(|it| it as i32),
            rave: number("rave", 0, 1_000_000)?.unwrap_or(500) as u32,
            explore: number("explore", 0, 1000)?.map(|it| it as u32),
            trust: number("trust", 0, 100)?.unwrap_or(50) as u32,
            margin: number("margin", 0, 100)?.unwrap_or(if program.model().decks().is_empty() { 0 } else { 50 }) as f32
                / 100.0,
            threads: number("threads", 1, 256)?.map(|it| it as usize),
        })
    }

    pub fn has_limit(&self) -> bool {
        self.time.is_some() || self.depth.is_some() || self.nodes.is_some() || self.playouts.is_some()
    }

    /// Whether the same view and seed must give the same move, which rules out threads.
    pub fn is_reproducible(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.playouts.is_some()
    }

    pub fn workers(&self) -> usize {
        if self.is_reproducible() { 1 } else { self.threads.unwrap_or(1) }
    }

    /// For a search to which a depth means nothing, and so leaves its own time standing.
    #[must_use]
    pub fn limited_without_depth(self, limits: Limits) -> Self {
        let time = limits.time.or(self.time.filter(|_| limits.depth.is_some()));
        self.limited(Limits { time, depth: None, ..limits })
    }

    /// A depth or a number of playouts that makes an agent weak still holds under other limits.
    #[must_use]
    pub fn limited(self, limits: Limits) -> Self {
        let depth = limits.depth.map(|it| it.clamp(1, MAX_DEPTH)).or(self.depth);
        Self { time: limits.time, depth, nodes: limits.nodes.or(self.nodes), ..self }
    }
}
