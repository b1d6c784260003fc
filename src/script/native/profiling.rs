//! In a profiled game, code that says which statement is running and counts the rounds of loops.

use std::sync::atomic::AtomicU64;

use super::emitter::{Emitter, Flow};
use super::words::Word::Known;
use crate::ruleset::Span;
use crate::script::ir::Node;
use crate::script::probes::{Advice, Spot};

impl Emitter<'_, '_> {
    /// Emits something whose time belongs to a place in the script. The prelude's belongs to its caller.
    pub fn at_spot<T>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let Some(probes) = self.unit.probes.as_deref_mut().filter(|_| !self.frame.instance.in_prelude) else {
            return emit(self);
        };
        let (function, outer) = (self.frame.instance.function, self.spot.replace(probes.spots.len()));
        probes.spots.push(Spot { function, span, is_interpreted: false, outer, by_cells: None });
        self.show_spot();
        let result = emit(self);
        self.spot = outer;
        if result.is_ok() {
            self.show_spot();
        }
        result
    }

    pub fn show_spot(&mut self) {
        if let Some(dial) = self.unit.probes.as_ref().map(|probes| &raw const probes.dials.current) {
            self.set_dial(dial, Known(self.spot.map_or(0, |spot| spot as i64 + 1)));
        }
    }

    /// The counter for the loop that is the present spot, if it works cell by cell.
    pub fn counter_for(&mut self, body: &Node) -> Option<*const AtomicU64> {
        let (probes, spot) = (self.unit.probes.as_deref_mut()?, self.spot.filter(|_| !self.frame.instance.in_prelude)?);
        probes.count_rounds(spot, Advice::on(body, self.unit.instances)?).map(std::ptr::from_ref)
    }

    pub fn count_round(&mut self, counter: *const AtomicU64) {
        let before = self.dial(counter);
        let after = self.add(before, Known(1));
        self.set_dial(counter, after);
    }
}
