//! The parts of the context that generated code reads and writes.

use std::mem::offset_of;

use super::runtime::Context;

/// A field of the [`Context`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Field(pub usize);

impl Field {
    pub const FUEL: Self = Self(offset_of!(Context<'_>, fuel));
    pub const CURSOR: Self = Self(offset_of!(Context<'_>, cursor));
    pub const LIMIT: Self = Self(offset_of!(Context<'_>, limit));
    pub const TOTAL: Self = Self(offset_of!(Context<'_>, total));
    pub const CARDS_OFFERED: Self = Self(offset_of!(Context<'_>, cards_offered));
    pub const IS_WATCHED: Self = Self(offset_of!(Context<'_>, is_watched));
    pub const ME: Self = Self(offset_of!(Context<'_>, me));
    pub const DEPTH: Self = Self(offset_of!(Context<'_>, depth));
    pub const TRAP: Self = Self(offset_of!(Context<'_>, trap));
    pub const MACHINE: Self = Self(offset_of!(Context<'_>, machine));
    pub const OPERANDS: [Self; 3] = {
        let first = offset_of!(Context<'_>, operands);
        [Self(first), Self(first + 8), Self(first + 16)]
    };
}
