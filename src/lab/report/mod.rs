//! `report`: what self-play says of a game.
//!
//! A [`Study`] is made of stages, each of which answers one question. `schedule` plays them, `figures` turns their
//! counts into a [`Report`], and `findings` puts that into words.

mod attempts;
mod balance;
mod counts;
mod detail;
mod exploits;
mod figures;
mod findings;
mod heat;
mod ladder;
mod lead;
mod panel;
mod pupil;
mod records;
mod remedies;
mod schedule;
mod seatings;
mod strength;
mod study;
mod table;
mod usage;
mod worth;

pub use attempts::ExploitKind;
pub use counts::Counts;
pub use exploits::Exploit;
pub use figures::{Report, Sample, Warning};
pub use heat::HeatMap;
pub use ladder::Step;
pub use panel::Opinion;
pub use records::RecordTable;
pub use remedies::Remedy;
pub use strength::Strength;
pub use study::{Scope, Study};
pub use worth::{Verdict, Worth};
