//! What the rules are made of: the board, players, pieces, variables and options.

pub(super) mod agent_spec;
pub(super) mod declarations;
pub(super) mod geometry;
mod limit;
mod maps;
pub(super) mod options;
pub(super) mod parts;
pub(super) mod pieces;
mod points;
pub(super) mod positions;
pub(super) mod regions;
pub(super) mod sizes;
mod tracks;
mod variables;
mod zones;
