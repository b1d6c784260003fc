//! `[patterns]`: RLE files that scripts can stamp.

use super::limit::at_most;
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::GameKeys;
use crate::ruleset::{Diagnostic, Named, Pattern, Sources};

const MAX_PATTERNS: usize = 64;

pub(super) fn read(lineage: &Lineage, keys: &GameKeys) -> Result<Vec<(Named, Pattern)>, Diagnostic> {
    at_most(&lineage.sources, keys.patterns.keys().map(|name| name.span()), MAX_PATTERNS, "patterns")?;
    let mut patterns = Vec::new();
    for (name, path) in &keys.patterns {
        let (writer, file) = lineage.locate(path)?;
        let text = file.must_end_in(&[".rle"]).and_then(|()| writer.read(&file));
        let text = text.map_err(|cause| lineage.sources.error(path.span(), cause))?;
        let pattern = Pattern::read(&text).map_err(|fault| {
            let mut own = Sources::default();
            let index = own.add(file.name(), text.clone());
            own.error(own.files()[index].span_at(fault.line, 1), fault.cause)
        })?;
        patterns.push((name.into(), pattern));
    }
    Ok(patterns)
}
