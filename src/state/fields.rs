//! The state as a list of fields. Views, position text and the check for leaks all walk this list. A new kind of
//! state also needs its room in `layout.rs`, its text in `position`, and any finer concealment in `view.rs`.

use std::ops::Range;

use super::layout::ORDER_WORDS;
use super::{Layout, SheetId, State};
use crate::ruleset::{Ruleset, Seat, VariableType, Viewers, Visibility};

/// No ruleset can give these names to its own fields.
const SEALED: &str = "seats.sealed";
const OUT: &str = "seats.out";

/// One named part of a position: a sheet of pieces, a variable, a zone, or something of the seats'.
#[derive(Debug)]
pub struct Field {
    /// What position text calls it. The main layer has no name.
    pub name: String,
    pub content: Content,
    pub visible: Visibility,
    /// One for each player if each has their own, and otherwise one.
    pub shares: Vec<Share>,
    /// What the words of a share hold at first, and what is shown to those who may not see it. A sheet's are all 0.
    blank: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Pieces(SheetId),
    Value(VariableType),
    /// By its index.
    Reserve(usize),
    /// A zone of cards, by its index. Each card has its own viewers.
    Cards(usize),
    /// Everyone sees whether there is one.
    Order,
}

/// The words of a field that belong to one owner, or to nobody.
#[derive(Clone, Debug)]
pub struct Share {
    pub owner: Option<Seat>,
    pub words: Range<usize>,
    viewers: Viewers,
}

impl Share {
    /// What a variable of one word holds.
    pub fn value(&self, state: &State) -> i64 {
        state.words[self.words.start] as i64
    }

    pub fn set_value(&self, state: &mut State, value: i64) {
        state.words[self.words.start] = value as u64;
    }
}

impl Field {
    /// The sheets in order, then the variables, the reserves, the cards and the seats.
    pub(super) fn all(rules: &Ruleset, layout: &Layout) -> Vec<Self> {
        let mut fields = Vec::new();
        for (index, sheet) in layout.sheets.iter().enumerate() {
            let layer = &rules.layers[sheet.layer];
            fields.push(Self {
                name: sheet.holder.map_or(layer.name.to_string(), |seat| format!("{}.{seat}", layer.name)),
                content: Content::Pieces(SheetId(index)),
                visible: layer.visible,
                shares: vec![Share {
                    owner: sheet.holder,
                    words: sheet.words.clone(),
                    viewers: rules.viewers(layer.visible, sheet.holder),
                }],
                blank: Vec::new(),
            });
        }
        let shares = |first: usize, len: usize, per_player: bool, visible: Visibility| -> Vec<Share> {
            let owners = rules.holders(per_player);
            (0..)
                .zip(owners)
                .map(|(copy, owner)| Share {
                    owner,
                    words: first + copy * len..first + (copy + 1) * len,
                    viewers: rules.viewers(visible, owner),
                })
                .collect()
        };
        for (variable, &first) in rules.variables.iter().zip(&layout.variables) {
            fields.push(Self {
                name: variable.name.to_string(),
                content: Content::Value(variable.holds),
                visible: variable.visible,
                shares: shares(first, variable.start.len(), variable.per_player, variable.visible),
                blank: variable.start.clone(),
            });
        }
        for (index, (reserve, &first)) in rules.reserves.iter().zip(&layout.reserves).enumerate() {
            fields.push(Self {
                name: reserve.name.to_string(),
                content: Content::Reserve(index),
                visible: Visibility::All,
                shares: shares(first, reserve.start.len(), reserve.per_player, Visibility::All),
                blank: reserve.start.iter().map(|&(_, amount)| amount.into()).collect(),
            });
        }
        let plain = |name: &str, content: Content, shares: Vec<Share>| Self {
            name: name.to_owned(),
            content,
            visible: Visibility::All,
            shares,
            blank: Vec::new(),
        };
        for decks in layout.decks.chunk_by(|one, other| one.zone == other.zone) {
            let (first, zone) = (&decks[0], &rules.card_zones[decks[0].zone]);
            let shares = shares(first.words.start, first.words.len(), zone.per_player, Visibility::All);
            fields.push(plain(&zone.name.text, Content::Cards(first.zone), shares));
        }
        let by_seat = |first: usize, len: usize| shares(first, len, true, Visibility::All);
        fields.extend(layout.orders.map(|first| plain(SEALED, Content::Order, by_seat(first, ORDER_WORDS))));
        fields.extend(layout.out.map(|first| plain(OUT, Content::Value(VariableType::Flag), by_seat(first, 1))));
        fields
    }

    pub fn is_public(&self) -> bool {
        self.visible == Visibility::All
    }

    pub fn is_blank(&self, state: &State) -> bool {
        let is_blank = |words: &[u64]| {
            if self.blank.is_empty() { words.iter().all(|&word| word == 0) } else { words == self.blank }
        };
        self.shares.iter().all(|share| is_blank(&state.words[share.words.clone()]))
    }

    fn wipe(&self, state: &mut State, share: &Share) {
        let words = &mut state.words[share.words.clone()];
        if self.blank.is_empty() { words.fill(0) } else { words.copy_from_slice(&self.blank) }
    }

    pub fn clear(&self, state: &mut State) {
        for share in &self.shares {
            self.wipe(state, share);
        }
    }

    /// Clears the shares that a viewer may not see.
    pub fn conceal(&self, state: &mut State, viewer: Option<Seat>) {
        for share in self.shares.iter().filter(|share| !share.viewers.contains(viewer)) {
            self.wipe(state, share);
        }
    }
}
