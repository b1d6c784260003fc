//! Errors and warnings, and the places in files that they point to.

pub(super) mod diagnostic;
pub(super) mod source;
pub(super) mod typing;
