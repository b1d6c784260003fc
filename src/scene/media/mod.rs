//! Pictures and sounds that come with a ruleset: drawing, decoding, and saying what is wrong with them.
//!
//! A small file can be made to take hours or gigabytes, and no list of such tricks is whole. A thread cannot be
//! stopped, so the work is done by a [`Helper`]: this same program, in a process of its own that watches the time
//! and memory of each job.

mod fonts;
mod helper;
mod inspection;
mod picture;
mod protocol;
mod serve;
mod sound;
mod uri;

pub use fonts::lettering;
pub use helper::{HELPER_COMMAND, Helper};
pub use inspection::{Inspection, inspect};
pub use picture::{draw_own, own_uri, svg_document};
pub use protocol::{Drawing, Failure, Made};
pub use serve::serve;
pub use sound::SAMPLE_RATE;
pub use uri::png_uri;
