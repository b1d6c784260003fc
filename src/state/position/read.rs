//! Reading a position, and saying what is wrong with one that cannot be read.

use super::BadPosition;
use super::sheets::{Reading, read_symbol};
use crate::board::{Cell, bits};
use crate::ruleset::{Pattern, Seat, VariableType, suggestion};
use crate::state::{Content, Ending, Field, Model, Outcome, PLY, ReserveId, Score, Seats, Share, State, Text};

fn read_score(ending: Ending, points: &str) -> Reading<Score> {
    if !matches!(ending, Ending::Won(_)) {
        return Err("only a game that was won or lost has a score".to_owned());
    }
    Score::new(points.parse().map_err(|_| format!("the score after `+` must be a number, not `{points}`"))?)
}

impl Model {
    /// Reads the text that [`Model::position`] writes, or a FEN in a game that has one. The random generator starts from 0.
    pub fn read_position(&self, text: &str) -> Result<State, BadPosition> {
        self.read(text).map_err(BadPosition)
    }

    fn read(&self, text: &str) -> Reading<State> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        if let Some((fen, turn)) = self.as_fen(&fields) {
            let mut state = self.read_fen(fen, turn, &fields)?;
            return self.complete_cards(&mut state).map(|()| state);
        }
        if Pattern::is_meant(text) {
            return self.read_pattern(text);
        }
        let mut fields = fields.into_iter();
        let (Some(rows), Some(turn), Some(ply)) = (fields.next(), fields.next(), fields.next()) else {
            let example = self.position(&self.declared_state());
            let example = if example.len() < 200 { format!(", as in `{example}`") } else { String::new() };
            return Err(format!("expected the rows, the seat to move and the number of moves played{example}"));
        };
        let mut state = self.blank_state();
        if self.rules.has_board {
            self.read_rows(&mut state, &self.layout.sheets[0], rows)?;
        }
        let seat = self.rules.parse_seat(turn).filter(|&it| !self.rules.player(it).passive);
        let seats: Vec<String> = self.rules.moving_seats().map(|it| it.to_string()).collect();
        let fen_help = match turn {
            "w" | "b" if self.rules.positions.fen.is_none() => "; this looks like a FEN, which this game does not read",
            _ => "",
        };
        state.set_turn(seat.ok_or(format!("the seat to move must be {}, not `{turn}`{fen_help}", seats.join(" or ")))?);
        let bad_ply = |_| format!("the number of moves played must be a whole number, not `{ply}`");
        state.words[PLY] = ply.parse::<u32>().map_err(bad_ply)?.into();
        let (mut ending, mut reason, mut score) = (None, None, None);
        while let Some(field) = fields.next() {
            match field.split_once('=').ok_or(format!("expected NAME=VALUE, found `{field}`"))? {
                ("result", value) => {
                    let (winners, points) = value.split_once('+').map_or((value, None), |(who, by)| (who, Some(by)));
                    let read = self.read_ending(winners)?;
                    score = points.map(|points| read_score(read, points)).transpose()?;
                    ending = Some(read);
                }
                ("reason", first) => {
                    let words = first.split_whitespace().chain(fields.by_ref());
                    reason = Some(self.read_reason(&words.collect::<Vec<_>>())?);
                }
                (name, value) => self.read_field(&mut state, name, value)?,
            }
        }
        self.complete_cards(&mut state)?;
        match (ending, reason) {
            (Some(ending), Some(reason)) => state.finish(Outcome { ending, reason, score }),
            (None, None) => {}
            _ => return Err("a finished game needs both `result=` and `reason=`".to_owned()),
        }
        Ok(state)
    }

    /// A pattern in the middle of an empty board, made of the first player's first kind of piece.
    fn read_pattern(&self, text: &str) -> Reading<State> {
        let (pattern, geometry) = (Pattern::read(text).map_err(|fault| fault.to_string())?, self.board().geometry());
        let kind = self.rules.all_kinds().next().filter(|_| geometry.faces() > 0);
        let piece = self.piece(kind.ok_or("a pattern needs a game with pieces, on squares or hexes")?, Seat::FIRST);
        let too_large =
            format!("this pattern is {} by {}, and does not fit on the board", pattern.width, pattern.height);
        if pattern.width > geometry.columns || pattern.height > geometry.rows {
            return Err(too_large);
        }
        let mut state = self.blank_state();
        let (left, above) = ((geometry.columns - pattern.width) / 2, (geometry.rows - pattern.height) / 2);
        let middle = (left + pattern.width / 2, geometry.rows - 1 - above - pattern.height.saturating_sub(1) / 2);
        for cell in pattern.around(self.board(), middle) {
            self.put(&mut state, cell.ok_or_else(|| too_large.clone())?, piece);
        }
        self.complete_cards(&mut state).map(|()| state)
    }

    fn read_ending(&self, text: &str) -> Reading<Ending> {
        let winners = || text.split(',').map(|it| self.rules.parse_seat(it)).collect::<Option<Seats>>();
        let unknown = || format!("`result` must be the winners' seats, `draw`, `lost` or `cut-off`, not `{text}`");
        match text {
            "draw" => Ok(Ending::Drawn),
            "cut-off" => Ok(Ending::CutOff),
            "lost" => Ok(Ending::Won(Seats::default())),
            _ => winners().map(Ending::Won).ok_or_else(unknown),
        }
    }

    fn read_reason(&self, words: &[&str]) -> Reading<Text> {
        let found = self.texts.iter().find(|it| it.1.split_whitespace().eq(words.iter().copied()));
        let built = || self.texts.build(&words.join(" ")).ok().filter(|_| self.texts.has_templates);
        found.map(|(text, _)| text).or_else(built).ok_or(format!("this game never ends by `{}`", words.join(" ")))
    }

    /// Reads one `NAME=VALUE` of a position into a state.
    pub(crate) fn read_field(&self, state: &mut State, name: &str, value: &str) -> Result<(), String> {
        let named = &self.fields[1..];
        let Some(field) = named.iter().find(|field| field.name == name) else {
            let help = suggestion(name, named.iter().map(|it| &it.name)).map_or(String::new(), |it| format!("; {it}"));
            return Err(format!("this game has no variable or layer called `{name}`{help}"));
        };
        field.clear(state);
        if let Content::Pieces(sheet) = field.content {
            return self.read_rows(state, self.layout.sheet(sheet), value).map_err(|it| format!("in `{name}`, {it}"));
        }
        let wanted = field.shares.len();
        if value.split(',').count() != wanted {
            return Err(format!("`{name}` takes {wanted} value(s) with commas between them, not `{value}`"));
        }
        for (text, share) in value.split(',').zip(&field.shares) {
            self.read_share(state, field, share, text)?;
        }
        Ok(())
    }

    fn read_share(&self, state: &mut State, field: &Field, share: &Share, text: &str) -> Reading<()> {
        let items = || text.split(':').filter(|_| text != "-");
        state.words[share.words.clone()].fill(0);
        match field.content {
            Content::Value(VariableType::Cells) => {
                for name in items() {
                    let cell = self
                        .board()
                        .parse(name)
                        .ok_or(format!("in `{}`, the board has no cell `{name}`", field.name))?;
                    bits::insert(&mut state.words[share.words.clone()], cell);
                }
            }
            Content::Value(VariableType::List) => {
                for item in items() {
                    share.push(state, self.read_value(field, item)?, &field.name)?;
                }
            }
            Content::Reserve(index) => {
                let id = ReserveId { index, seat: share.owner.unwrap_or(Seat::FIRST) };
                self.read_reserve(state, id, if text == "-" { "" } else { text })
                    .map_err(|cause| format!("in `{}`, {cause}", field.name))?;
            }
            Content::Cards(zone) => {
                let deck = &self.decks()[self.deck_id(zone, share.owner.unwrap_or(Seat::FIRST)).0];
                self.read_deck(state, deck, items()).map_err(|cause| format!("in `{}`, {cause}", field.name))?;
            }
            Content::Order => self.set_order(state, share.owner.unwrap_or(Seat::FIRST), self.read_order(text)?),
            _ => share.set_value(state, self.read_value(field, text)?),
        }
        Ok(())
    }

    /// `2PG`: each letter, after its number if that is not 1. Case does not matter.
    fn read_reserve(&self, state: &mut State, id: ReserveId, text: &str) -> Reading<()> {
        let held = self.rules.reserves[id.index].start.iter().map(|&(kind, _)| self.piece(kind, Seat::FIRST));
        let exact: Vec<_> = held.map(|piece| (self.written_symbol(piece), piece)).collect();
        let lower = exact.iter().map(|(symbol, piece)| (symbol.to_lowercase(), *piece));
        let (symbols, mut text): (Vec<_>, _) = (exact.iter().cloned().chain(lower).collect(), text);
        while !text.is_empty() {
            let letter = text.trim_start_matches(|it: char| it.is_ascii_digit());
            let digits = &text[..text.len() - letter.len()];
            let amount = if digits.is_empty() { 1 } else { digits.parse().map_err(|_| "a number is too large")? };
            let (piece, _, rest) = read_symbol(&symbols, letter)?;
            self.add_to_reserve(state, id, piece.kind, amount)?;
            text = rest;
        }
        Ok(())
    }

    /// One value of a variable, as the state holds it.
    pub(super) fn read_value(&self, field: &Field, text: &str) -> Reading<i64> {
        let (value, expected) = match field.content {
            Content::Value(VariableType::Flag) => (text.parse::<bool>().ok().map(i64::from), "true or false"),
            Content::Value(VariableType::Cell) => {
                let cell = self.board().parse(text);
                let valid = cell.is_some() || text == "nowhere";
                (valid.then(|| Cell::to_word(cell)), "a cell or `nowhere`")
            }
            _ => (text.parse::<i64>().ok(), "a whole number"),
        };
        value.ok_or(format!("`{}` must be {expected}, not `{text}`", field.name))
    }
}
