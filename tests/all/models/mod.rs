//! Seeded property tests against plain models that share no code with the engine.

mod geometry;
mod search;
