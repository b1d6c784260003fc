//! Sets of kinds of card, and those that a word such as `spades` names.

use super::{Text, Texts};
use crate::board::bits;
use crate::ruleset::{Bearer, Card, OptionValue, Ruleset};

#[derive(Clone, Debug, Default)]
pub(crate) struct CardSet([u64; 4]);

impl CardSet {
    #[inline]
    pub fn contains(&self, card: Card) -> bool {
        self.0[card.index() / 64] >> (card.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Card> + '_ {
        bits::cells(&self.0).map(|bit| Card(bit.index() as u8))
    }

    fn insert(&mut self, card: Card) {
        self.0[card.index() / 64] |= 1 << (card.index() % 64);
    }

    /// Each word that is the value of some card's stat, with all the cards that have it.
    pub(super) fn families(rules: &Ruleset, texts: &Texts) -> Vec<(Text, Self)> {
        let mut families: Vec<(Text, Self)> = Vec::new();
        for card in rules.all_cards() {
            for stat in &rules.stats {
                let Some(OptionValue::Choice(word)) = stat.of(Bearer::Card(card)) else { continue };
                let Ok(word) = texts.build(word) else { continue };
                match families.iter_mut().find(|(known, _)| *known == word) {
                    Some((_, cards)) => cards.insert(card),
                    None => families.push((word, Self::from_iter([card]))),
                }
            }
        }
        families
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut set = Self::default();
        cards.into_iter().for_each(|card| set.insert(card));
        set
    }
}
