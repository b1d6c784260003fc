//! The cards of the play screen: clicking them, reading them, and drawing them.

use egui::{Event, Id, PointerButton, Rect, RichText, Ui};

use super::BoardView;
use super::input::is_uncovered;
use crate::app::env::Env;
use crate::app::style::bold;
use crate::game::Teller;
use crate::ruleset::Bearer;
use crate::scene::{CardMarks, CardTable, Click, Laid, Refusal, Sketch, is_at_hand, stat_lines};
use crate::session::Session;
use crate::state::State;

fn table_of(session: &Session, shown: &State, room: Rect) -> CardTable {
    CardTable::new(session.game().model(), shown, room, session.snapshot().side())
}

impl BoardView {
    pub(super) fn follow_card_clicks(&mut self, ui: &Ui, room: Rect, session: &mut Session, env: &Env) {
        let game = session.game().clone();
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } = event else {
                continue;
            };
            let snapshot = session.snapshot();
            let laid = table_of(session, &snapshot.shown, room).card_at(pos).filter(|_| is_uncovered(ui, pos));
            let Some((laid, card)) = laid.and_then(|laid| Some((laid, laid.card?))) else { continue };
            let click = match Self::why_idle(session) {
                Some(refusal) => Click::Refused(refusal),
                None if !is_at_hand(game.model(), &snapshot.shown, laid) => Click::Refused(Refusal::Unplayable(card)),
                None => self.selection.click_card(game.model(), &snapshot.legal, card),
            };
            let click = match click {
                Click::Refused(Refusal::Unplayable(card)) if is_at_hand(game.model(), &snapshot.shown, laid) => {
                    let told = self
                        .runner
                        .card_refusal(&snapshot.view, card)
                        .map_err(|fault| session.note_display_fault(fault));
                    Click::Refused(told.ok().flatten().map_or(Refusal::Unplayable(card), Refusal::Told))
                }
                other => other,
            };
            self.answer(click, pos, session, env);
        }
    }

    pub(super) fn add_cards(&self, ui: &Ui, room: Rect, sketch: &mut Sketch<'_>, session: &Session, env: &Env) {
        let (snapshot, teller) = (session.snapshot(), Teller::new(sketch.model, &env.words.language));
        let table = table_of(session, &snapshot.shown, room);
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|&point| is_uncovered(ui, point));
        let hovered = pointer.and_then(|point| table.card_at(point));
        let before = self.motions.origin().map(|(state, moment)| (table_of(session, state, room), moment));
        CardMarks {
            legal: if Self::why_idle(session).is_none() { &snapshot.legal } else { &[] },
            held: self.selection.card,
            hovered,
            hints: snapshot.hint.or(self.better).as_slice(),
            arriving: before.as_ref().map(|(table, moment)| (table, *moment)),
            ..CardMarks::still(&table, &snapshot.shown, &teller)
        }
        .add_to(sketch);
        if let Some(laid) = hovered.filter(|_| self.choices.is_none()) {
            describe(ui, laid, session, &teller);
        }
    }
}

/// All that is on a card with words, which may not fit on its face.
fn describe(ui: &Ui, laid: Laid, session: &Session, teller: &Teller<'_>) {
    let rules = session.game().rules();
    let Some(card) = laid.card.filter(|&card| rules.card(card).pips.is_none()) else { return };
    egui::show_tooltip_for(ui.ctx(), ui.layer_id(), Id::new("card"), &laid.rect.expand(14.0), |ui| {
        ui.set_max_width(260.0);
        ui.label(RichText::new(teller.card_title(card)).font(bold(16.0)));
        let lines = [teller.card_text(card)].into_iter().chain(stat_lines(rules, Bearer::Card(card), teller));
        for line in lines.filter(|line| !line.is_empty()) {
            ui.label(line);
        }
    });
}
