//! A TOML value with its place in the file.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

pub(crate) type Text = Spanned<String>;
pub(crate) type Number = Spanned<i64>;
pub(crate) type Map<T> = indexmap::IndexMap<Text, T>;

/// One text for everyone, or one for each player by name.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a text in quotes, or a table of them by player")]
pub(crate) enum PerPlayer {
    Shared(String),
    ByPlayer(indexmap::IndexMap<String, String>),
}

/// [`toml::Spanned`], which the JSON Schema sees as the value alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub(crate) struct Spanned<T>(toml::Spanned<T>);

impl<T> Spanned<T> {
    pub fn new(span: Range<usize>, value: T) -> Self {
        Self(toml::Spanned::new(span, value))
    }
}

impl<T> Deref for Spanned<T> {
    type Target = toml::Spanned<T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
