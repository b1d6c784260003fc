//! Numbers with a decimal point, and Rhai's small functions of whole numbers. Each repeats what Rhai does, down to its
//! messages. The checker turns a whole number into a decimal where the two meet.

use super::Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use super::FloatOperation::{Add, Compare, Divide, FromInteger, Multiply, Subtract};
use super::Inline::{Float, GetBit};

/// Rhai compares this with an epsilon. It takes what is not a number to equal 0, though nothing else.
fn lead(x: f64, y: f64) -> f64 {
    let scale = if x * y == 0.0 { 1.0 } else { x.abs().max(y.abs()) };
    if scale == 0.0 { 0.0 } else { (x - y) / scale }
}

host_functions! {
    // Rhai's `<` takes numbers that are very close to be equal.
    Pure "$negative"(_, number: f64) -> bool { number < 0.0 }
    Pure [Float(Add)] "+"(_, x: f64, y: f64) -> f64 { x + y }
    Pure [Float(Subtract)] "-"(_, x: f64, y: f64) -> f64 { x - y }
    Pure [Float(Multiply)] "*"(_, x: f64, y: f64) -> f64 { x * y }
    Pure [Float(Divide)] "/"(_, x: f64, y: f64) -> f64 { x / y }
    Pure "%"(_, x: f64, y: f64) -> f64 { x % y }
    Pure "**"(_, x: f64, y: f64) -> f64 { x.powf(y) }
    Pure "-"(_, x: f64) -> f64 { -x }
    Pure [Float(Compare(Equal))] "=="(_, x: f64, y: f64) -> bool { lead(x, y).abs() <= f64::EPSILON }
    Pure [Float(Compare(NotEqual))] "!="(_, x: f64, y: f64) -> bool { lead(x, y).abs() > f64::EPSILON }
    Pure [Float(Compare(Greater))] ">"(_, x: f64, y: f64) -> bool { lead(x, y) > f64::EPSILON }
    Pure [Float(Compare(AtLeast))] ">="(_, x: f64, y: f64) -> bool { lead(x, y) > -f64::EPSILON }
    Pure [Float(Compare(Less))] "<"(_, x: f64, y: f64) -> bool { lead(y, x) > f64::EPSILON }
    Pure [Float(Compare(AtMost))] "<="(_, x: f64, y: f64) -> bool { lead(y, x) > -f64::EPSILON }

    Pure [Float(FromInteger)] "to_float"(_, x: i64) -> f64 { x as f64 }
    Pure "to_float"(_, x: f64) -> f64 { x }
    Pure "to_int"(_, x: i64) -> i64 { x }
    Pure "to_int"(_, x: f64) -> i64 {
        if x > i64::MAX as f64 || x < i64::MIN as f64 {
            Err(format!("Integer overflow: to_int({x})"))?;
        }
        x as i64
    }
    Pure "abs"(_, x: f64) -> f64 { x.abs() }
    Pure "min"(_, x: f64, y: f64) -> f64 { if x <= y { x } else { y } }
    Pure "max"(_, x: f64, y: f64) -> f64 { if x >= y { x } else { y } }
    Pure "floor"(_, x: f64) -> f64 { x.floor() }
    Pure "ceiling"(_, x: f64) -> f64 { x.ceil() }
    Pure "round"(_, x: f64) -> f64 { x.round() }
    Pure "sqrt"(_, x: f64) -> f64 { x.sqrt() }
    Pure "exp"(_, x: f64) -> f64 { x.exp() }
    Pure "ln"(_, x: f64) -> f64 { x.ln() }

    Pure "is_even"(_, x: i64) -> bool { x % 2 == 0 }
    Pure "is_odd"(_, x: i64) -> bool { x % 2 != 0 }
    Pure [GetBit] "get_bit"(_, x: i64, bit: i64) -> bool {
        if !(-64..64).contains(&bit) {
            Err(format!("Bit-field index {bit} out of bounds: only 64 bits in bit-field"))?;
        }
        x >> (bit & 63) & 1 == 1
    }
}
