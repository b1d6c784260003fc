//! The keys of `[turns]` that even out the first player's advantage.

use super::declarations::Declarations;
use super::parts::{ActionNotes, Evening, Variable, VariableType};
use crate::ruleset::keys::schema::TurnKeys;
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{Diagnostic, Named, Span, Visibility, suggestion};

/// Reads them, and declares the variable and the action that their script uses.
pub(super) fn declare(rules: &mut Declarations, keys: &TurnKeys) -> Result<(), Diagnostic> {
    let span_if_on =
        |key: &Option<Spanned<bool>>| key.as_ref().filter(|it| *it.get_ref()).map(|it| Span::from(it.span()));
    let (swap, extra_move) = (span_if_on(&keys.swap), span_if_on(&keys.extra_move));
    let mut evening = Evening { swap, has_extra_move: extra_move.is_some(), compensation: Vec::new() };
    for (name, &amount) in &keys.compensation {
        if !rules.tallies().any(|known| known == name.get_ref()) {
            let message = format!("`{}` is not a whole number that each player has", name.get_ref());
            let help = suggestion(name.get_ref(), rules.tallies());
            let help = help.unwrap_or_else(|| "declare it under [variables], with `per_player = true`".to_owned());
            return Err(rules.sources.error(name.span(), message).help(help));
        }
        evening.compensation.push((name.get_ref().clone(), amount));
    }
    if let Some(span) = swap.or(extra_move) {
        if swap.is_some() && extra_move.is_some() {
            return Err(rules.sources.error(span, "a game can have `swap` or `extra_move`, but not both"));
        } else if rules.players.len() != 2 || rules.players.iter().any(|player| player.passive) {
            return Err(rules.sources.error(span, "this needs a game of two players, who both move"));
        }
        if let Some(own) = rules.variables.iter().find(|variable| variable.name.text == Evening::STAGE) {
            let message = format!("`swap` and `extra_move` keep a variable called `{}`", Evening::STAGE);
            return Err(rules.sources.error(own.name.span, message).help("give yours another name"));
        }
        rules.variables.push(Variable {
            name: Named { text: Evening::STAGE.to_owned(), span },
            holds: VariableType::Integer,
            start: vec![0],
            per_player: true,
            counter: false,
            visible: Visibility::All,
        });
    }
    rules.actions.extend(swap.map(|span| ActionNotes {
        name: Named { text: Evening::SWAP.to_owned(), span },
        secret: false,
        simultaneous: false,
        card: None,
        always_legal: true,
        reserve: None,
        footprint: None,
        label: None,
        parameters: indexmap::IndexMap::new(),
        random_button: None,
    }));
    rules.evening = evening;
    Ok(())
}
