//! The places where generated code can fail.

use crate::ruleset::Span;
use crate::script::host;

/// Why generated code gave up.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// A function of the runtime failed, and left its message.
    Helper,
    /// An inlined host function got arguments that its body refuses.
    Arguments(&'static host::Function),
    Index,
    Steps,
    Depth,
    OffersFull,
    /// The checker said that control never gets here.
    Unreachable,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trap {
    pub span: Span,
    pub cause: Cause,
}
