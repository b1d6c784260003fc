//! How the things of a ruleset are referred to.

use std::fmt;

use crate::ruleset::Span;
use crate::ruleset::keys::spanned::Text;

/// A kind of piece, by its place among a ruleset's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A name from the TOML, and where it was written.
#[derive(Clone, Debug, Default)]
pub struct Named {
    pub text: String,
    pub span: Span,
}

impl From<&Text> for Named {
    fn from(name: &Text) -> Self {
        Self { text: name.get_ref().clone(), span: name.span().into() }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
