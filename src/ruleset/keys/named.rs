//! A name from the TOML, and where it was written.

use std::fmt;

use super::spanned::Text;
use crate::ruleset::Span;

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
