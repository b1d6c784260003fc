//! The game that an interpreter runs.

use std::sync::Arc;

use crate::script::syntax::Functions;
use crate::state::Model;

/// What an interpreted call needs to know of the game.
#[derive(Debug)]
pub struct Code {
    pub model: Arc<Model>,
    pub functions: Functions,
    /// The function behind each of the model's actions.
    pub actions: Vec<usize>,
}
