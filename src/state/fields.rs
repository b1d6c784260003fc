//! The state as a list of fields. Views, position text and the check for leaks all walk this list, so a new kind of
//! state is added here once.

use std::ops::Range;

use super::{Layout, SheetId, State};
use crate::ruleset::{Ruleset, Seat, VariableType, Visibility};

/// One named part of a position: a sheet of pieces, or a variable.
#[derive(Debug)]
pub struct Field {
    /// What position text calls it. The main layer has no name.
    pub name: String,
    pub content: Content,
    pub visible: Visibility,
    /// One for each player if each has their own, and otherwise one.
    pub shares: Vec<Share>,
    /// What each word holds at first, and what is shown to those who may not see it.
    blank: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Pieces(SheetId),
    /// One word a share.
    Value(VariableType),
}

/// The words of a field that belong to one owner, or to nobody.
#[derive(Clone, Debug)]
pub struct Share {
    pub owner: Option<Seat>,
    pub words: Range<usize>,
}

impl Share {
    /// What a variable holds.
    pub fn value(&self, state: &State) -> i64 {
        state.words[self.words.start] as i64
    }

    pub fn set_value(&self, state: &mut State, value: i64) {
        state.words[self.words.start] = value as u64;
    }
}

impl Field {
    /// The sheets in order, and then the variables.
    pub(super) fn all(rules: &Ruleset, layout: &Layout) -> Vec<Self> {
        let mut fields = Vec::new();
        for (index, sheet) in layout.sheets.iter().enumerate() {
            let layer = &rules.layers[sheet.layer];
            fields.push(Self {
                name: sheet.holder.map_or(layer.name.to_string(), |seat| format!("{}.{seat}", layer.name)),
                content: Content::Pieces(SheetId(index)),
                visible: layer.visible,
                shares: vec![Share { owner: sheet.holder, words: sheet.words.clone() }],
                blank: 0,
            });
        }
        for (variable, &first) in rules.variables.iter().zip(&layout.variables) {
            let owners: Vec<Option<Seat>> =
                if variable.per_player { rules.seats().map(Some).collect() } else { vec![None] };
            fields.push(Self {
                name: variable.name.to_string(),
                content: Content::Value(variable.holds),
                visible: variable.visible,
                shares: (first..).zip(owners).map(|(word, owner)| Share { owner, words: word..word + 1 }).collect(),
                blank: variable.start as u64,
            });
        }
        fields
    }

    pub fn is_public(&self) -> bool {
        self.visible == Visibility::All
    }

    pub fn is_blank(&self, state: &State) -> bool {
        self.shares.iter().flat_map(|share| &state.words[share.words.clone()]).all(|&word| word == self.blank)
    }

    pub fn clear(&self, state: &mut State) {
        for share in &self.shares {
            state.words[share.words.clone()].fill(self.blank);
        }
    }

    /// Clears the shares that a viewer may not see.
    pub fn conceal(&self, state: &mut State, viewer: Option<Seat>) {
        for share in self.shares.iter().filter(|share| !self.visible.shows(share.owner, viewer)) {
            state.words[share.words.clone()].fill(self.blank);
        }
    }
}
