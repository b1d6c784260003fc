//! Ways in which rules give away what they mean to hide.

use crate::game::{Game, Match, Runner};
use crate::ruleset::{Diagnostic, Visibility};
use crate::script::Hook;
use crate::state::{Move, Parameter, State, View};

/// A position that is imagined from a view must look the same to its viewer, and offer the same moves.
pub(super) fn check_imagination(
    contest: &Match,
    runner: &mut Runner,
    view: &View,
    seed: u64,
) -> Result<State, Diagnostic> {
    let (model, program) = (contest.game().model(), contest.game().program());
    let mut imagined = State::default();
    runner.imagine(view, seed, &mut imagined)?;
    let (Some(imagine), Some(moves), true) =
        (program.hook(Hook::Imagine), program.hook(Hook::Moves), model.rules.has_secrets())
    else {
        return Ok(imagined);
    };
    let (player, mut seen) = (&model.rules.player(imagined.turn()).name, imagined.clone());
    seen.reseed(0);
    model.conceal(&mut seen, view.viewer());
    if seen != *view.seen() {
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

/// A move that everyone sees must not name the cell or the number that it hides.
pub(super) fn check_move(game: &Game, before: &State, mv: Move, after: &State) -> Result<(), Diagnostic> {
    let model = game.model();
    let action = &model.actions[mv.action()];
    let hidden_sheets = model.layout.sheets.iter().filter(|it| model.rules.layers[it.layer].visible != Visibility::All);
    let hides_piece = mv.to().filter(|_| mv.from().is_none()).is_some_and(|cell| {
        // A public piece on the same cell shows that only what it is was meant to be hidden.
        let mut public =
            model.layout.sheets.iter().filter(|it| model.rules.layers[it.layer].visible == Visibility::All);
        public.all(|it| it.piece_at(after, cell).is_none())
            && hidden_sheets.clone().any(|it| it.piece_at(before, cell).is_none() && it.piece_at(after, cell).is_some())
    });
    let named = match mv.parameter() {
        Some(Parameter::Number(number)) => Some(i64::from(number)),
        _ => mv.to().filter(|_| mv.from().is_none()).map(|cell| crate::board::Cell::to_word(Some(cell))),
    };
    let hides_value = model.rules.variables.iter().enumerate().any(|(index, variable)| {
        let is_cell = variable.holds == crate::ruleset::VariableType::Cell;
        let becomes_named =
            |word: usize| before.words[word] != after.words[word] && Some(after.words[word] as i64) == named;
        variable.visible != Visibility::All
            && is_cell != matches!(mv.parameter(), Some(Parameter::Number(_)))
            && model.variable_words(index).any(|(_, word)| becomes_named(word))
    });
    if action.secret || model.rules.players.len() == 1 || !(hides_piece || hides_value) {
        return Ok(());
    }
    let message =
        format!("a secret may leak: everyone sees the move `{}`, which names what it hides", model.move_name(mv));
    let help = format!("add `{} = {{ secret = true }}` under [actions] in the TOML", action.name);
    let finding = game.program().blame_action(mv, message).help(help);
    // A hidden number can come to equal a public one by chance.
    Err(if hides_piece { finding } else { finding.severity(crate::ruleset::Severity::Warning) })
}
