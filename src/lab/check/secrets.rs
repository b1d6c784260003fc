//! Ways in which rules give away what they mean to hide.

use crate::board::{Cell, bits};
use crate::game::{Contest, Runner};
use crate::ruleset::{Diagnostic, Severity, VariableType};
use crate::script::Hook;
use crate::state::{Chance, Content, Deck, Model, Move, Parameter, Share, Sheet, State, View};

/// A position that is imagined from a view must look the same to its viewer, and offer the same moves.
pub(super) fn check_imagination(
    contest: &Contest,
    runner: &mut Runner,
    view: &View,
    seed: u64,
) -> Result<State, Diagnostic> {
    let (model, program) = (contest.game().model(), contest.game().program());
    let mut imagined = State::default();
    runner.imagine(view, seed, &mut imagined)?;
    let (Some(moves), true) = (program.hook(Hook::Moves), model.rules.has_secrets()) else {
        return Ok(imagined);
    };
    let (player, mut seen) = (&model.rules.player(imagined.turn()).name, imagined.clone());
    seen.reseed(0);
    model.conceal(&mut seen, view.viewer());
    if let Some(imagine) = program.hook(Hook::Imagine).filter(|_| seen != *view.seen()) {
        let error = program.blame(imagine, format!("`imagine` changes something that {player} can see"));
        return Err(error.help(format!(
            "it turned `{}` into `{}`",
            model.position(view.seen()),
            model.position(&seen)
        )));
    }
    let mut legal = Vec::new();
    runner.legal_moves(&mut imagined.clone(), &mut legal)?;
    let real = contest.legal_moves();
    let only_in = |these: &[Move], those: &[Move]| these.iter().copied().find(|mv| !those.contains(mv));
    match (legal != real).then(|| only_in(real, &legal).or_else(|| only_in(&legal, real))).flatten() {
        None => Ok(imagined),
        Some(mv) => {
            let message = format!(
                "a secret leaks: whether {player} may play `{}` depends on something hidden from them",
                model.move_name(mv)
            );
            Err(program
                .blame(moves, message)
                .help("offer the move either way, and let its action find out what is there"))
        }
    }
}

/// How many guesses must all leave a hidden layer empty.
const GUESSES: u64 = 16;

/// An `imagine` that never puts a piece on a layer has the computer play as if that were empty.
pub(super) fn check_guesses(contest: &Contest, runner: &mut Runner, view: &View, seed: u64) -> Result<(), Diagnostic> {
    let (model, program) = (contest.game().model(), contest.game().program());
    let Some(imagine) = program.hook(Hook::Imagine) else { return Ok(()) };
    let pieces = |sheet: &Sheet, state: &State| {
        let mut occupied = model.board().no_cells();
        sheet.occupied(state, &mut occupied);
        bits::count(&occupied)
    };
    let hidden = model.layout.sheets.iter().zip(&model.fields).filter(|(_, field)| !field.is_public());
    let mut unguessed: Vec<_> =
        hidden.filter(|(sheet, _)| pieces(sheet, contest.state()) > 0 && pieces(sheet, view.seen()) == 0).collect();
    let mut imagined = State::default();
    for guess in 0..GUESSES {
        if unguessed.is_empty() {
            return Ok(());
        }
        runner.imagine(view, Chance::derive(seed, guess), &mut imagined)?;
        unguessed.retain(|(sheet, _)| pieces(sheet, &imagined) == 0);
    }
    let Some((_, field)) = unguessed.first() else { return Ok(()) };
    let message = format!("`imagine` leaves the hidden layer `{}` empty, though it has pieces", field.name);
    let help = "put a guess there that fits what the player knows, or the computer will play as if there were none";
    Err(program.blame(imagine, message).help(help).severity(Severity::Warning))
}

/// How many moves like the one played are tried, to see whether the hidden thing follows what they name.
const ALTERNATIVES: usize = 6;

/// A move that everyone sees must not name the cell or the number that it hides.
///
/// Something hidden can come to lie on that cell for other reasons, as when a card is played and the next one is
/// dealt. So it counts only if other moves put it where they name.
pub(super) fn check_move(contest: &Contest, mv: Move) -> Result<(), Diagnostic> {
    let (game, before) = (contest.game(), contest.state());
    let (model, action) = (game.model(), &game.model().actions[mv.action()]);
    if action.secret || action.simultaneous || model.rules.players.len() == 1 {
        return Ok(());
    }
    let mut runner = contest.runner();
    // A move that fails is reported when it is played.
    let mut outcome = |mv: Move| {
        let mut after = before.clone();
        runner.apply(&mut after, mv).ok().map(|()| after)
    };
    let Some(after) = outcome(mv) else { return Ok(()) };
    if names_hidden_card(model, mv, before, &after) {
        let message = format!(
            "a secret leaks: everyone sees the move `{}`, which names a card that stays hidden",
            model.move_name(mv)
        );
        let help =
            format!("add `{} = {{ secret = true }}` under [actions] in the TOML, or `reveal` the card", action.name);
        return Err(game.program().blame_action(mv, message).help(help).severity(Severity::Warning));
    }
    let Some(hiding) = Hiding::all(model).find(|hiding| hiding.holds_what_is_named(model, mv, before, &after)) else {
        return Ok(());
    };
    let is_alternative = |other: &&Move| {
        let named = hiding.named(**other);
        named.is_some() && named != hiding.named(mv) && !model.actions[other.action()].secret
    };
    let mut alternatives: Vec<Move> = contest.legal_moves().iter().filter(is_alternative).copied().collect();
    if alternatives.iter().any(|other| other.action() == mv.action()) {
        alternatives.retain(|other| other.action() == mv.action());
    }
    let spacing = alternatives.len().div_ceil(ALTERNATIVES).max(1);
    let follows = alternatives.iter().step_by(spacing).any(|&other| {
        outcome(other).is_some_and(|elsewise| {
            hiding.holds_what_is_named(model, other, before, &elsewise)
                && !hiding.holds_what_is_named(model, mv, before, &elsewise)
        })
    });
    if !follows {
        return Ok(());
    }
    let message =
        format!("a secret may leak: everyone sees the move `{}`, which names what it hides", model.move_name(mv));
    let help = format!("add `{} = {{ secret = true }}` under [actions] in the TOML", action.name);
    let finding = game.program().blame_action(mv, message).help(help);
    // A hidden number may be a harmless copy of a public one.
    Err(if matches!(hiding, Hiding::Sheet(_)) { finding } else { finding.severity(Severity::Warning) })
}

/// Whether a move takes the card that it names from its player's hidden deck, and no more of it is then on show.
fn names_hidden_card(model: &Model, mv: Move, before: &State, after: &State) -> bool {
    let Some(card) = mv.card().filter(|&card| model.card_of(mv) == Some(card)) else { return false };
    let on_show = |state: &State| {
        let slots = model.decks().iter().flat_map(|deck| deck.slots(state));
        slots.filter(|slot| slot.card() == Some(card) && slot.seen_by().contains(None)).count()
    };
    let held = |deck: &Deck, state: &State| deck.cards(state).filter(|&own| own == card).count();
    let mut hands =
        model.decks().iter().filter(|deck| deck.owner == Some(before.turn()) && !deck.viewers.contains(None));
    let was_shown =
        |hand: &Deck| hand.slots(before).iter().any(|slot| slot.card() == Some(card) && slot.seen_by().contains(None));
    on_show(after) == on_show(before) && hands.any(|hand| held(hand, after) < held(hand, before) && !was_shown(hand))
}

/// A part of the state that some player cannot see.
#[derive(Clone, Copy)]
enum Hiding<'a> {
    Sheet(&'a Sheet),
    Variable { share: &'a Share, holds: VariableType },
}

impl<'a> Hiding<'a> {
    fn all(model: &'a Model) -> impl Iterator<Item = Self> {
        model.fields.iter().filter(|field| !field.is_public()).flat_map(|field| {
            field.shares.iter().filter_map(|share| match field.content {
                Content::Pieces(sheet) => Some(Self::Sheet(model.layout.sheet(sheet))),
                Content::Value(VariableType::Cells | VariableType::List)
                | Content::Reserve(_)
                | Content::Cards(_)
                | Content::Order => None,
                Content::Value(holds) => Some(Self::Variable { share, holds }),
            })
        })
    }

    /// The cell or the number in a move's name that this could come to hold.
    fn named(self, mv: Move) -> Option<i64> {
        match (self, mv.parameter()) {
            (Self::Sheet(_) | Self::Variable { holds: VariableType::Cell, .. }, _) => {
                lone_cell(mv).map(|cell| Cell::to_word(Some(cell)))
            }
            (Self::Variable { .. }, Some(Parameter::Number(number))) => Some(number.into()),
            (Self::Variable { .. }, _) => None,
        }
    }

    fn holds_what_is_named(self, model: &Model, mv: Move, before: &State, after: &State) -> bool {
        match self {
            Self::Variable { share, .. } => {
                share.value(before) != share.value(after) && Some(share.value(after)) == self.named(mv)
            }
            Self::Sheet(sheet) => lone_cell(mv).is_some_and(|cell| {
                // A public piece on the same cell shows that only what it is was meant to be hidden.
                let mut public = model.layout.sheets.iter().zip(&model.fields).filter(|(_, field)| field.is_public());
                let is_new = sheet.piece_at(before, cell).is_none() && sheet.piece_at(after, cell).is_some();
                is_new && public.all(|(sheet, _)| sheet.piece_at(after, cell).is_none())
            }),
        }
    }
}

fn lone_cell(mv: Move) -> Option<Cell> {
    mv.to().filter(|_| mv.from().is_none())
}
