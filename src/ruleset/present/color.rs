//! Colours, as rules and themes write them.

use std::str::FromStr;

use serde::Deserialize;

use crate::ruleset::keys::schema::Text;
use crate::ruleset::{Diagnostic, Sources};

/// A colour, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, serde::Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
        let value = digits.and_then(|it| Some((it.len(), u32::from_str_radix(it, 16).ok()?)));
        match value {
            Some((6, value)) => Ok(Self((value << 8 | 0xff).to_be_bytes())),
            Some((8, value)) => Ok(Self(value.to_be_bytes())),
            _ => Err(format!("`{text}` is not a colour such as \"#3a7bd5\"")),
        }
    }
}

impl From<Color> for String {
    fn from(Color(parts): Color) -> Self {
        let digits: String =
            parts.iter().take(if parts[3] == 255 { 3 } else { 4 }).map(|it| format!("{it:02x}")).collect();
        format!("#{digits}")
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

pub(super) fn color(sources: &Sources, text: Option<&Text>) -> Result<Option<Color>, Diagnostic> {
    let read = |text: &Text| text.get_ref().parse().map_err(|cause: String| sources.error(text.span(), cause));
    text.map(read).transpose()
}
