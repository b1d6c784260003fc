//! Variables that hold a set of cells or a list of numbers.
//!
//! A script sees a list as an array. The interpreter makes that itself, and the compiler has the prelude do it with these.

use super::Call;
use super::Inline::{ListClear, ListItem, ListLength, ListPush};
use super::args::{ListVariable, Set, SetVariable};
use crate::ruleset::Seat;

fn read_set(c: &mut Call<'_>, variable: SetVariable, seat: Seat) {
    c.out.copy_from_slice(&c.state.words[c.model.share(variable.0, seat).words.clone()]);
}

fn write_set(c: &mut Call<'_>, variable: SetVariable, seat: Seat, cells: Set<'_>) {
    c.state.words[c.model.share(variable.0, seat).words.clone()].copy_from_slice(cells);
}

host_functions! {
    Read "$read"(c, variable: SetVariable) -> Set { read_set(c, variable, Seat::FIRST) }
    Read "index$get$"(c, variable: SetVariable, seat: Seat) -> Set { read_set(c, variable, seat) }
    Write "$write"(c, variable: SetVariable, cells: Set) -> () { write_set(c, variable, Seat::FIRST, cells) }
    Write "index$set$"(c, variable: SetVariable, seat: Seat, cells: Set) -> () { write_set(c, variable, seat, cells) }

    Read [ListLength] "stored_length"(c, list: ListVariable, seat: Seat) -> i64 { c.model.share(list.0, seat).items(c.state).len() as i64 }
    Read [ListItem] "stored_item"(c, list: ListVariable, seat: Seat, index: i64) -> i64 {
        *c.model.share(list.0, seat).items(c.state).get(index as usize).ok_or("the list has no such item")?
    }
    Write [ListClear] "stored_clear"(c, list: ListVariable, seat: Seat) -> () {
        let words = c.model.share(list.0, seat).words.clone();
        c.charge(words.len() as i64 / 8)?;
        c.state.words[words].fill(0);
    }
    Write [ListPush] "stored_push"(c, list: ListVariable, seat: Seat, item: i64) -> () {
        c.model.share(list.0, seat).push(c.state, item, &c.model.variable(list.0).name)?;
    }
}
