//! Imagining the cards that a viewer does not know: a deal that keeps within all their bounds.

use smallvec::SmallVec;

use super::{Chance, Deck, Model, Slot, State};
use crate::ruleset::{Card, Seat, Viewers};

/// The unknown part of one deck.
struct Gap<'a> {
    deck: &'a Deck,
    /// Empty if nothing is known of it.
    bounds: &'a [u8],
    size: usize,
    dealt: SmallVec<[Card; 32]>,
    is_visited: bool,
}

impl Gap<'_> {
    fn room(&self) -> usize {
        self.size - self.dealt.len()
    }

    fn admits(&self, card: Card) -> bool {
        match self.bounds.get(card.index()) {
            Some(0) => false,
            Some(&bound) => self.dealt.iter().filter(|&&dealt| dealt == card).count() < bound.into(),
            None => true,
        }
    }

    fn room_for(&self, card: Card) -> u64 {
        if self.room() > 0 && self.admits(card) { self.room() as u64 } else { 0 }
    }
}

/// Puts a card into a free place that admits it, each as likely as any other.
fn place_freely(gaps: &mut [Gap<'_>], card: Card, chance: &mut Chance) -> bool {
    let rooms: SmallVec<[u64; 16]> = gaps.iter().map(|gap| gap.room_for(card)).collect();
    let mut drawn = chance.below(rooms.iter().sum());
    for (gap, room) in gaps.iter_mut().zip(rooms) {
        if drawn < room {
            gap.dealt.push(card);
            return true;
        }
        drawn -= room;
    }
    false
}

/// Makes room for a card by moving others on, as in Kuhn's matching. It finds a way if there is one.
fn place_by_force(gaps: &mut [Gap<'_>], card: Card, chance: &mut Chance) -> bool {
    for index in 0..gaps.len() {
        if gaps[index].is_visited || !gaps[index].admits(card) {
            continue;
        }
        gaps[index].is_visited = true;
        for place in 0..gaps[index].dealt.len() {
            let displaced = gaps[index].dealt[place];
            if displaced != card && (place_freely(gaps, displaced, chance) || place_by_force(gaps, displaced, chance)) {
                gaps[index].dealt[place] = card;
                return true;
            }
        }
    }
    false
}

impl Model {
    /// Fills in the cards of a view's state. The other players then know only what they can see.
    pub(crate) fn imagine_cards(&self, seen: &State, viewer: Option<Seat>, state: &mut State) {
        let mut chance = Chance::new(state.seed());
        let gap = |deck| Gap {
            deck,
            bounds: viewer.map_or(&[], |seat| self.bounds(seen, deck, seat)),
            size: deck.slots(seen).iter().filter(|slot| slot.card().is_none()).count(),
            dealt: SmallVec::new(),
            is_visited: false,
        };
        let mut gaps: SmallVec<[Gap<'_>; 8]> = self.decks().iter().map(gap).filter(|gap| gap.size > 0).collect();
        let left = self.unaccounted(seen, viewer);
        let copies = |card: Card| std::iter::repeat_n(card, left[card.index()].into());
        let mut pool: SmallVec<[Card; 128]> = self.rules.all_cards().flat_map(copies).collect();
        chance.shuffle(&mut pool);
        // A card that can lie anywhere goes last, or it would crowd out those that cannot.
        let is_free = |card: Card, gaps: &[Gap<'_>]| gaps.iter().all(|gap| gap.bounds.get(card.index()) != Some(&0));
        let (free, bound): (SmallVec<[Card; 128]>, SmallVec<[Card; 128]>) =
            pool.into_iter().partition(|&card| is_free(card, &gaps));
        for card in bound.into_iter().chain(free) {
            if place_freely(&mut gaps, card, &mut chance) {
                continue;
            }
            gaps.iter_mut().for_each(|gap| gap.is_visited = false);
            // The true deal keeps within the bounds, so this fails only if a script has ruled out the truth.
            if !place_by_force(&mut gaps, card, &mut chance) {
                gaps.iter_mut().find(|gap| gap.room() > 0).into_iter().for_each(|gap| gap.dealt.push(card));
            }
        }
        for Gap { deck, mut dealt, .. } in gaps {
            if deck.is_ordered {
                chance.shuffle(&mut dealt);
            }
            for (slot, card) in deck.slots_mut(state).iter_mut().filter(|slot| slot.card().is_none()).zip(dealt) {
                *slot = Slot::new(card, Viewers::NONE);
            }
            deck.tidy(state);
        }
        self.forget_cards(state, Viewers::ALL.without(Viewers::only(viewer)));
        state.reseed(chance.0);
    }
}
