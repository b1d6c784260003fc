//! A network, and its file: a line that says what it is, a checksum, and the rest in `postcard`'s encoding.

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Layout, MAX_BLOCKS, Weights};
use crate::state::{Model, checksum};

pub const EXTENSION: &str = "network";
pub const MAX_BYTES: u64 = 32 << 20;
const HEADING: &str = "Rulesmith network, format ";
const FORMAT: u32 = 1;

/// The search that a network plays best with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    BestFirst,
    AlphaBeta,
    /// It also plays out captures beyond its horizon.
    AlphaBetaWithCaptures,
    /// It also looks deeper at threats, and less deep at what seems settled.
    Selective,
}

impl Method {
    /// The value of an agent's `search` that stands for it.
    pub fn search(self) -> &'static str {
        if self == Self::BestFirst { "best-first" } else { "alphabeta" }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::BestFirst => "best-first",
            Self::AlphaBeta => "alpha-beta",
            Self::AlphaBetaWithCaptures => "alpha-beta with captures played out",
            Self::Selective => "selective alpha-beta",
        }
    }
}

/// Where a network comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The name of its game.
    pub game: String,
    pub fingerprint: Fingerprint,
    pub method: Method,
    /// Those of the networks that it started from included.
    pub games: u64,
    /// It has beaten the best agent before it, and so plays the higher levels.
    pub is_adopted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    pub card: Card,
    pub layout: Layout,
    pub weights: Weights,
    /// The file that it was read from.
    #[serde(skip)]
    pub place: String,
}

impl Network {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).unwrap_or_default();
        [format!("{HEADING}{FORMAT}\n").as_bytes(), &checksum(&body).to_le_bytes(), &body].concat()
    }

    /// Whether a file means to be a network, whole or not.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(HEADING.as_bytes())
    }

    /// The error ends the sentence "The file ...".
    pub fn from_bytes(bytes: &[u8], place: &str) -> Result<Self, String> {
        let damaged = || "is damaged".to_owned();
        let rest = bytes.strip_prefix(HEADING.as_bytes()).ok_or("is damaged, or is no network")?;
        let (format, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)?);
        let format: u32 = String::from_utf8_lossy(format).parse().map_err(|_| damaged())?;
        if format > FORMAT {
            return Err(format!("is in format {format}, from a newer version of Rulesmith"));
        }
        let (sum, body) = rest[1..].split_first_chunk().ok_or_else(damaged)?;
        let network = (u64::from_le_bytes(*sum) == checksum(body)).then(|| postcard::from_bytes::<Self>(body).ok());
        let network = network.flatten().filter(Self::is_sound).ok_or_else(damaged)?;
        Ok(Self { place: place.to_owned(), ..network })
    }

    fn is_sound(&self) -> bool {
        let Weights { blocks, rows, heads, trusts } = &self.weights;
        self.layout.is_sound()
            && (1..=MAX_BLOCKS).contains(blocks)
            && rows.len() == blocks * self.layout.all_rows()
            && heads.len() == blocks * self.layout.heads()
            && trusts.len() == self.layout.heads()
    }

    /// Whether it can read a game's positions at all.
    fn fits(&self, model: &Model) -> bool {
        let (layout, geometry, movers) = (&self.layout, model.board().geometry(), model.turns.movers().len());
        (layout.columns, layout.rows) == geometry.table_size()
            && layout.frames.len() == model.rules.players.len()
            && (layout.outputs == movers || (layout.outputs, movers) == (1, 2))
    }

    /// Whether it was trained for these rules and options.
    pub fn is_for(&self, rules: &Fingerprint, model: &Model) -> bool {
        self.card.fingerprint.whole == rules.whole && self.fits(model)
    }

    /// A short name for its weights, the same on every machine.
    pub fn id(&self) -> String {
        format!("{:08x}", checksum(&postcard::to_allocvec(&self.weights).unwrap_or_default()) as u32)
    }
}
