//! Resolving the names that a look uses.

use crate::ruleset::keys::schema::Text;
use crate::ruleset::{Diagnostic, Named, Sources, suggestion};

/// The index of a name among the `known` ones.
pub(super) fn find(
    sources: &Sources,
    what: &str,
    known: &[&Named],
    name: Option<&Text>,
) -> Result<Option<usize>, Diagnostic> {
    let index = |name: &Text| {
        known.iter().position(|it| it.text == *name.get_ref()).ok_or_else(|| {
            let error = sources.error(name.span(), format!("there is no {what} called `{}`", name.get_ref()));
            error.maybe_help(suggestion(name.get_ref(), known.iter().map(|it| &it.text)))
        })
    };
    name.map(index).transpose()
}
