//! What people call a move, where that is not its name: the ruleset's label, or algebraic notation.

use super::algebraic::{Notation, bare, without_number};
use super::runner::Scripted;
use super::{Game, Runner};
use crate::state::{IllegalMove, Move, State, View};

/// What a printed game ends with.
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
/// A typed label is looked for among no more moves than this.
const MAX_LABELLED: usize = 2000;

impl Runner {
    /// What the label of a move's action gives.
    pub fn own_label(&mut self, view: &View, mv: Move) -> Scripted<Option<String>> {
        let mut state = view.seen().clone();
        self.workspace.trail_mut().resume(state.ply(), view.earlier());
        self.game.program().label(mv, state.turn(), &mut state, &mut self.workspace)
    }

    /// What to call one of the `legal` moves of a view, unless that is just its name.
    pub fn label(&mut self, view: &View, legal: &[Move], mv: Move) -> Scripted<Option<String>> {
        let (game, own) = (self.game.clone(), self.own_label(view, mv)?);
        let Some(style) = &game.rules().look.algebraic else { return Ok(own) };
        let mut after = State::default();
        self.imagine(view, 0, &mut after)?;
        // Where the secrets are only guessed, the move may not be one, and then it has no marks.
        let is_played = self.apply(&mut after, mv).and_then(|()| self.settle(&mut after)).is_ok();
        if !is_played {
            return Ok(own);
        }
        let notation = Notation { model: game.model(), style, seen: view.seen(), legal };
        let Some(written) = own.or_else(|| notation.write(mv, &after)) else { return Ok(None) };
        let (mover, mut threatens) = (view.seen().turn(), false);
        game.model().conceal(&mut after, view.viewer());
        for other in game.rules().seats().filter(|&seat| seat != mover) {
            threatens |= self.is_in_danger(other, &mut after)?;
        }
        let wins = after.outcome().is_some_and(|outcome| outcome.winners().contains(mover));
        let mark = match (threatens, wins) {
            (true, true) => "#",
            (true, false) => "+",
            (false, _) => "",
        };
        Ok(Some(written + mark))
    }

    /// The moves that a text may mean: those that it labels, or else those that it is another way to write.
    fn meant_by(&mut self, view: &View, legal: &[Move], text: &str) -> Vec<Move> {
        let (game, typed) = (self.game.clone(), bare(text));
        let notation = game.rules().look.algebraic.as_ref().map(|style| Notation {
            model: game.model(),
            style,
            seen: view.seen(),
            legal,
        });
        let (mut labelled, mut spelled, mut miscapitalised) = (Vec::new(), Vec::new(), Vec::new());
        for &mv in legal.iter().take(MAX_LABELLED) {
            // A label that fails is reported where it is shown.
            let own = self.own_label(view, mv).ok().flatten();
            let mut spellings: Vec<String> = notation.iter().flat_map(|notation| notation.spellings(mv)).collect();
            spellings.extend(own.as_deref().map(bare));
            if spellings.contains(&typed) {
                spelled.push(mv);
            } else if spellings.iter().any(|spelling| spelling.to_lowercase() == typed.to_lowercase()) {
                miscapitalised.push(mv);
            }
        }
        if spelled.len() > 1 {
            let is_exact = |mv: &Move| self.label(view, legal, *mv).ok().flatten().is_some_and(|it| bare(&it) == typed);
            labelled = spelled.iter().copied().filter(is_exact).collect();
        }
        [labelled, spelled, miscapitalised].into_iter().find(|moves| !moves.is_empty()).unwrap_or_default()
    }
}

impl Game {
    /// Whether any of its moves can have a label.
    pub fn has_labels(&self) -> bool {
        self.rules().look.algebraic.is_some() || self.rules().actions.iter().any(|action| action.label.is_some())
    }

    /// Whether a word of a list of moves is only a number, `e.p.` or the result, as printed games have them.
    pub(super) fn is_not_a_move(&self, word: &str) -> bool {
        let is_number = !word.is_empty() && without_number(word).is_empty();
        self.rules().look.algebraic.is_some() && (is_number || word == "e.p." || RESULTS.contains(&word))
    }

    /// Finds the move that a player means, by its name or else by its label. The view is that of the seat to move.
    pub fn parse_move(&self, view: &View, legal: &[Move], text: &str) -> Result<Move, IllegalMove> {
        let model = self.model();
        let refusal = match model.parse_move(view.seen(), legal, text) {
            Err(refusal) if self.has_labels() && !text.trim().is_empty() => refusal,
            named => return named,
        };
        let mut runner = Runner::new(self);
        match runner.meant_by(view, legal, without_number(text.trim()))[..] {
            [] => Err(refusal),
            [only] => Ok(only),
            ref several => {
                let name =
                    |&mv: &Move| runner.label(view, legal, mv).ok().flatten().unwrap_or_else(|| model.move_name(mv));
                let names: Vec<String> = several.iter().take(8).map(name).collect();
                Err(IllegalMove { reason: format!("it could be {}", names.join(" or ")), ..refusal })
            }
        }
    }
}
