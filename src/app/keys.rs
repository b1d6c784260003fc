//! The key that a typed character stands for, so that shortcuts follow the letters on any keyboard.

use macroquad::miniquad::KeyCode::{self, *};

const LETTERS: [KeyCode; 26] = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
const DIGITS: [KeyCode; 10] = [Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
const SIGNS: [(char, KeyCode); 5] = [('+', Equal), ('=', Equal), ('-', Minus), (',', Comma), ('.', Period)];
/// A Russian keyboard has no Latin letters. These are on the keys of A to Z.
const RUSSIAN: &str = "фисвуапршолдьтщзйкыегмцчня";

pub fn key_of(character: char) -> Option<KeyCode> {
    let lower = character.to_lowercase().next()?;
    let letter = ('a'..='z').position(|it| it == lower).or_else(|| RUSSIAN.chars().position(|it| it == lower));
    let digit = lower.to_digit(10).map(|digit| DIGITS[digit as usize]);
    let sign = SIGNS.into_iter().find(|(sign, _)| *sign == lower).map(|(_, key)| key);
    letter.map(|index| LETTERS[index]).or(digit).or(sign)
}

/// Whether a key is known by the character that it types, and not by its place.
pub fn is_typed(key: KeyCode) -> bool {
    LETTERS.contains(&key) || DIGITS.contains(&key) || SIGNS.iter().any(|(_, sign)| *sign == key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_finds_its_key_in_any_case_and_in_russian() {
        let keys: Vec<_> = "uUгЯ7+ș".chars().map(key_of).collect();
        assert_eq!(keys, [Some(U), Some(U), Some(U), Some(Z), Some(Key7), Some(Equal), None]);
    }
}
