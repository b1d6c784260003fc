//! A learned evaluation, as data: what it looks at, its weights, its file, and the rules that it is for.
//!
//! A position is read as a list of bits. Each bit that is set adds its row of weights to one layer of hidden units, and
//! the squares of those, clipped, are weighed into a value for each seat. All of it is done in whole numbers, so that
//! every machine gets the same answer. `search` plays with a network, and `lab` trains one.

mod file;
mod fingerprint;
mod found;
mod inputs;
mod layout;
mod weights;

pub use file::{Card, EXTENSION, MAX_BYTES, Method, Network};
pub use fingerprint::Fingerprint;
pub use found::{Networks, Role};
pub use inputs::{End, Gait, Input, Label, Neighbour, Side, Source};
pub use layout::{Band, Frame, Layout, MAX_CELLS, MAX_STEPS, set_words};
pub use weights::{Block, HEAD_SCALE, LANES, MAX_BLOCKS, MAX_HEAD, ROW_SCALE, TRUST_SCALE, Weights, vectorised};
