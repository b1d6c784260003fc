//! What the rules are made of: the board, players, pieces, variables and options.

pub(super) mod agent_spec;
pub(super) mod cards;
pub(super) mod declarations;
pub(super) mod evening;
mod geometry;
pub(super) mod kind;
mod limit;
mod maps;
pub(super) mod options;
pub(super) mod parts;
mod patterns;
pub(super) mod pieces;
mod points;
pub(super) mod positions;
pub(super) mod reading;
pub(super) mod regions;
mod sides;
pub(super) mod sizes;
mod stats;
pub(super) mod tabletop;
mod tracks;
mod variables;
mod zones;
