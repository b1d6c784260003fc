//! Numbers, flags and comparisons. The operators repeat Rhai's own, down to their messages.

use super::Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use super::Inline::{
    Abs, Add, And, Compare, Divide, Max, Min, Multiply, Negate, Not, Or, Random, Remainder, ShiftLeft, ShiftRight,
    Subtract, Xor,
};
use crate::board::{Cell, Direction};
use crate::ruleset::{Card, Kind, Seat};
use crate::state::Text;

fn divide(x: i64, y: i64) -> Result<i64, String> {
    let cause = if y == 0 { "Division by zero" } else { "Division overflow" };
    x.checked_div(y).ok_or_else(|| format!("{cause}: {x} / {y}"))
}

fn power(x: i64, y: i64) -> Result<i64, String> {
    if y < 0 {
        return Err(format!("Integer raised to a negative power: {x} ** {y}"));
    }
    let result = u32::try_from(y).ok().and_then(|y| x.checked_pow(y));
    result.ok_or_else(|| format!("Exponential overflow: {x} ** {y}"))
}

/// A negative count shifts the other way, and a count past 63 shifts everything out.
fn shift(x: i64, count: i64, left: bool) -> i64 {
    match (left == (count >= 0), count.unsigned_abs()) {
        (true, 64..) => 0,
        (true, bits) => x << bits,
        (false, bits) => x >> bits.min(63),
    }
}

host_functions! {
    Pure [Add] "+"(_, x: i64, y: i64) -> i64 {
        x.checked_add(y).ok_or_else(|| format!("Addition overflow: {x} + {y}"))?
    }
    Pure [Subtract] "-"(_, x: i64, y: i64) -> i64 {
        x.checked_sub(y).ok_or_else(|| format!("Subtraction overflow: {x} - {y}"))?
    }
    Pure [Multiply] "*"(_, x: i64, y: i64) -> i64 {
        x.checked_mul(y).ok_or_else(|| format!("Multiplication overflow: {x} * {y}"))?
    }
    Pure [Divide] "/"(_, x: i64, y: i64) -> i64 { divide(x, y)? }
    Pure [Remainder] "%"(_, x: i64, y: i64) -> i64 {
        x.checked_rem(y).ok_or_else(|| format!("Modulo division by zero or overflow: {x} % {y}"))?
    }
    Pure "**"(_, x: i64, y: i64) -> i64 { power(x, y)? }
    Pure [ShiftLeft] "<<"(_, x: i64, y: i64) -> i64 { shift(x, y, true) }
    Pure [ShiftRight] ">>"(_, x: i64, y: i64) -> i64 { shift(x, y, false) }
    Pure [Negate] "-"(_, x: i64) -> i64 { x.checked_neg().ok_or("integer overflow")? }
    Pure "+"(_, x: i64) -> i64 { x }
    Pure [And] "&"(_, x: i64, y: i64) -> i64 { x & y }
    Pure [Or] "|"(_, x: i64, y: i64) -> i64 { x | y }
    Pure [Xor] "^"(_, x: i64, y: i64) -> i64 { x ^ y }
    Pure [And] "&"(_, x: bool, y: bool) -> bool { x & y }
    Pure [Or] "|"(_, x: bool, y: bool) -> bool { x | y }
    Pure [Xor] "^"(_, x: bool, y: bool) -> bool { x ^ y }
    Pure [Not] "!"(_, x: bool) -> bool { !x }

    Pure [Compare(Less)] "<"(_, x: i64, y: i64) -> bool { x < y }
    Pure [Compare(AtMost)] "<="(_, x: i64, y: i64) -> bool { x <= y }
    Pure [Compare(Greater)] ">"(_, x: i64, y: i64) -> bool { x > y }
    Pure [Compare(AtLeast)] ">="(_, x: i64, y: i64) -> bool { x >= y }
    Pure [Compare(Equal)] "=="(_, x: i64, y: i64) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: bool, y: bool) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: Text, y: Text) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: Option<Cell>, y: Option<Cell>) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: Option<Kind>, y: Option<Kind>) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: Option<Seat>, y: Option<Seat>) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: Option<Card>, y: Option<Card>) -> bool { x == y }
    Pure [Compare(Equal)] "=="(_, x: Direction, y: Direction) -> bool { x == y }
    Pure [Compare(NotEqual)] "!="(_, x: i64, y: i64) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: bool, y: bool) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: Text, y: Text) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: Option<Cell>, y: Option<Cell>) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: Option<Kind>, y: Option<Kind>) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: Option<Seat>, y: Option<Seat>) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: Option<Card>, y: Option<Card>) -> bool { x != y }
    Pure [Compare(NotEqual)] "!="(_, x: Direction, y: Direction) -> bool { x != y }

    /// The number without its sign.
    Pure [Abs] "abs"(_, x: i64) -> i64 { x.checked_abs().ok_or_else(|| format!("Negation overflow: -{x}"))? }
    /// -1, 0 or 1.
    Pure "sign"(_, x: i64) -> i64 { x.signum() }
    /// The smaller of two numbers.
    Pure [Min] "min"(_, x: i64, y: i64) -> i64 { x.min(y) }
    /// The larger of two numbers.
    Pure [Max] "max"(_, x: i64, y: i64) -> i64 { x.max(y) }
    /// A number from `low` to `high`, both included, drawn at random.
    Draw [Random] "random"(c, low: i64, high: i64) -> i64 {
        let span = high.checked_sub(low).filter(|&span| span >= 0);
        let span = span.ok_or_else(|| format!("`random` cannot draw from {low} to {high}"))?;
        low + c.state.draw_below(span as u64 + 1) as i64
    }
    /// True with this probability, from 0 to 1. It makes one draw, whatever the probability.
    Draw "chance"(c, probability: f64) -> bool { (c.state.draw_below(1 << 53) as f64) < probability * (1_u64 << 53) as f64 }
}
