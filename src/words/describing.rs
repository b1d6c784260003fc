//! What there is to say of a cell, a card, a seat or a click.

use super::{GameWords, capitalised};
use crate::board::Cell;
use crate::game::Teller;
use crate::ruleset::{Bearer, Card, Seat};
use crate::scene::{Offered, Refusal, Scene, Selection, stat_lines};
use crate::session::{Poll, Proposal, Seating, Snapshot};
use crate::state::{Model, Move, Piece, State};

impl GameWords<'_> {
    pub fn piece(&self, piece: Piece) -> String {
        let name = self.label(&self.rules.kind(piece.kind).name.text);
        match piece.owner {
            Some(seat) => self.words.fill("piece-of", [("piece", name.into()), ("seat", self.seat(seat).into())]),
            None => name,
        }
    }

    /// A line for each.
    pub fn stats(&self, model: &Model, bearer: Bearer) -> Vec<String> {
        stat_lines(self.rules, bearer, &Teller::new(model, &self.words.language))
            .iter()
            .map(|line| capitalised(line))
            .collect()
    }

    /// Lines on what stands on a panel's cell, or nothing. `own` is the ruleset's description of it.
    pub fn cell(&self, model: &Model, snapshot: &Snapshot, (panel, cell): (usize, Cell), own: Option<&str>) -> String {
        let piece = model.panels(snapshot.side()).get(panel).and_then(|panel| panel.top_piece(&snapshot.shown, cell));
        let mut lines = match (own, piece) {
            (Some(own), _) => vec![self.text(model, own)],
            (None, Some(piece)) => self.standing_piece(model, &snapshot.shown, piece, cell),
            (None, None) => Vec::new(),
        };
        lines.extend(piece.into_iter().flat_map(|piece| self.stats(model, Bearer::Piece(piece.kind))));
        lines.join("\n")
    }

    /// For a piece that does not speak for itself: one of several with only a letter, or one with a number, or one of a heap.
    fn standing_piece(&self, model: &Model, shown: &State, piece: Piece, cell: Cell) -> Vec<String> {
        let (rules, art) = (self.rules, &self.rules.look.art[piece.kind.index()]);
        let is_lettered = art.pictures.is_empty() && art.joined.is_empty() && rules.kinds.len() > 1;
        if model.piles_of(piece).is_some() {
            let runs = model
                .pile(shown, cell)
                .into_iter()
                .rev()
                .map(|(piece, amount)| format!("{amount} × {}", self.piece(piece)));
            return [model.board().name(cell)].into_iter().chain(runs).collect();
        } else if !is_lettered && art.watched().is_none() && rules.stats_of(Bearer::Piece(piece.kind)).next().is_none()
        {
            return Vec::new();
        }
        let mut lines = vec![self.piece(piece)];
        for &(attribute, _) in &rules.kind(piece.kind).attributes {
            let value = model.attribute(shown, piece, cell, attribute);
            lines.push(format!("{}: {value}", self.label(&rules.attributes[attribute].name.text)));
        }
        lines
    }

    /// What somebody with these moves can do next, if they can do anything.
    pub fn advice(&self, model: &Model, selection: &Selection, offered: &[Offered], legal: &[Move]) -> Option<String> {
        let key = match selection {
            _ if selection.from.is_some() || selection.stock.is_some() || selection.card.is_some() => "advice-target",
            _ if offered.iter().any(|offered| offered.sources.cells().next().is_some()) => "advice-piece",
            _ if legal.iter().any(|&mv| model.card_of(mv).is_some()) => "advice-card",
            _ if offered.iter().any(|offered| !offered.is_empty()) => "advice-cell",
            _ => return None,
        };
        Some(self.words.say(key))
    }

    /// The title of the button that turns a move which covers several cells. It says how that lies now.
    pub fn turning(&self, model: &Model, mv: Move) -> String {
        let way = self.parameter(model, mv).unwrap_or_else(|| self.phrase(&model.actions[mv.action()].name));
        let message = if self.rules.patterns.is_empty() { "rotate-from" } else { "shape-from" };
        self.words.fill(message, [("way", way.into())])
    }

    /// What to call whoever has a seat: their name where several people play, and otherwise the side's.
    pub fn occupant(&self, seating: &Seating, seat: Seat) -> String {
        let person = seating.player(seat).filter(|player| player.agent.is_none() && !player.name.is_empty());
        person.filter(|_| seating.humans().len() > 1).map_or_else(|| self.seat(seat), |player| player.name.clone())
    }

    /// A seat's team, and that it is out or has sealed its order.
    pub fn remarks(&self, model: &Model, shown: &State, seat: Seat) -> Vec<String> {
        let team = self.rules.team_of(seat).map(|team| self.label(&team.name.text));
        let is_out = (!model.turns.is_in_play(shown, seat)).then(|| self.words.say("seat-out"));
        let has_chosen = model.order(shown, seat).map(|_| self.words.say("seat-sealed"));
        [team, is_out, has_chosen].into_iter().flatten().collect()
    }

    pub fn poll(&self, seating: &Seating, poll: &Poll) -> String {
        let message = match poll.proposal {
            _ if poll.is_declined => "poll-declined",
            Proposal::Undo => "poll-undo",
            Proposal::Draw => "poll-draw",
            Proposal::Rematch => "poll-rematch",
        };
        self.words.fill(message, [("name", self.occupant(seating, poll.by).into())])
    }

    /// Puts the titles of a game's panels into this language, for a seat or an onlooker.
    pub fn retitle(&self, model: &Model, scenes: &mut [Scene], viewer: Option<Seat>) {
        let side = viewer.unwrap_or(Seat::FIRST);
        for (scene, panel) in scenes.iter_mut().zip(model.panels(side)) {
            if let Some(title) = &mut scene.title {
                title.text = self.panel(&panel, side, viewer.is_some());
            }
        }
    }

    /// The text and the stats of a card that is not of the standard deck.
    pub fn card_lines(&self, model: &Model, card: Card) -> Vec<String> {
        let text = Teller::new(model, &self.words.language).card_text(card);
        let lines = [text].into_iter().chain(self.stats(model, Bearer::Card(card)));
        lines.filter(|line| !line.is_empty() && self.rules.card(card).pips.is_none()).collect()
    }

    /// Why a click did nothing.
    pub fn refusal(&self, model: &Model, refusal: &Refusal) -> String {
        let (words, name) = (self.words, |cell| model.board().name(cell).into());
        match *refusal {
            Refusal::Over => words.say("refusal-over"),
            Refusal::Reviewing => words.say("refusal-reviewing"),
            Refusal::NotYourTurn => words.say("refusal-not-your-turn"),
            Refusal::OtherBoard => words.say("refusal-other-board"),
            Refusal::Turn(cell) => words.fill("refusal-turn", [("cell", name(cell))]),
            Refusal::OutOfReach(from, to) => {
                words.fill("refusal-out-of-reach", [("from", name(from)), ("to", name(to))])
            }
            Refusal::Closed(cell) => words.fill("refusal-closed", [("cell", name(cell))]),
            Refusal::Empty(cell) => words.fill("refusal-empty", [("cell", name(cell))]),
            Refusal::Theirs(cell) => words.fill("refusal-theirs", [("cell", name(cell))]),
            Refusal::Stuck(cell) => words.fill("refusal-stuck", [("cell", name(cell))]),
            Refusal::Shelved => words.say("refusal-shelved"),
            Refusal::Unplayable(card) => words.fill("refusal-card", [("card", self.card(card).into())]),
            Refusal::Forbidden => words.say("refusal-forbidden"),
            Refusal::Told(ref reason) => self.text(model, reason),
        }
    }
}
