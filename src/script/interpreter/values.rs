//! The engine's values inside Rhai's `Dynamic`.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString};

use super::Code;
use super::session::LIVE_WORDS;
use crate::board::bits;
use crate::script::host;
use crate::script::types::{Constant, Entry, Plain, Records, Type, Value};
use crate::state::{Model, Text};

/// A cell, a seat, a piece, or any other one-word value that Rhai has no type for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scalar {
    pub plain: Plain,
    pub word: i64,
}

/// A set of cells, or a table of counts.
#[derive(Clone, Debug)]
pub(super) struct Sets {
    pub plain: Plain,
    pub words: Arc<Counted>,
}

/// Words that count towards the running call's memory for as long as they live.
#[derive(Debug)]
pub(super) struct Counted(pub Vec<u64>);

impl Drop for Counted {
    fn drop(&mut self) {
        LIVE_WORDS.set(LIVE_WORDS.get().saturating_sub(self.0.len()));
    }
}

pub(super) fn from_words(plain: Plain, words: Vec<u64>) -> Dynamic {
    LIVE_WORDS.set(LIVE_WORDS.get() + words.len());
    Dynamic::from(Sets { plain, words: Arc::new(Counted(words)) })
}

pub(super) fn from_word(model: &Model, plain: Plain, word: i64) -> Dynamic {
    match plain {
        Plain::Unit => Dynamic::UNIT,
        Plain::Bool => (word != 0).into(),
        Plain::Int => word.into(),
        Plain::Float => f64::from_bits(word as u64).into(),
        Plain::Text => model.texts.get(Text(word as u32)).into(),
        _ => Dynamic::from(Scalar { plain, word }),
    }
}

pub(super) fn from_value(model: &Model, ty: &Type, value: &Value) -> Dynamic {
    let plain = ty.plain().unwrap_or(Plain::Unit);
    match value {
        Value::Word(word) => from_word(model, plain, *word),
        Value::Words(words) => from_words(plain, words.to_vec()),
        Value::List(items) => {
            items.iter().map(|it| from_value(model, ty.item().unwrap_or(ty), it)).collect::<Array>().into()
        }
    }
}

/// The Rust types in which Rhai may hold an argument for a parameter.
pub(super) fn carriers(parameter: Plain) -> Vec<TypeId> {
    let (scalar, text, int) = (TypeId::of::<Scalar>(), TypeId::of::<ImmutableString>(), TypeId::of::<i64>());
    match parameter {
        Plain::Bool => vec![TypeId::of::<bool>()],
        Plain::Int => vec![int],
        Plain::Float => vec![TypeId::of::<f64>()],
        Plain::Text => vec![text],
        Plain::Action => vec![TypeId::of::<FnPtr>()],
        Plain::Set | Plain::Counts => vec![TypeId::of::<Sets>(), scalar],
        Plain::Directions | Plain::Seats | Plain::Cards => vec![TypeId::of::<Array>(), scalar],
        Plain::Parameter => vec![int, text, scalar],
        _ => vec![scalar],
    }
}

pub(super) fn type_of(code: &Code, value: &Dynamic) -> Type {
    if let Some(scalar) = value.read_lock::<Scalar>() {
        Type::Plain(scalar.plain)
    } else if let Some(sets) = value.read_lock::<Sets>() {
        Type::Plain(sets.plain)
    } else if let Some(items) = value.read_lock::<Array>() {
        Type::array(items.iter().fold(Type::Never, |ty, item| ty.join(&type_of(code, item))))
    } else if value.is_fnptr() {
        Type::Action(to_word(code, value).map_or(0, |action| 1 << action))
    } else {
        let known = [
            (value.is_int(), Type::INT),
            (value.is_float(), Type::FLOAT),
            (value.is_bool(), Type::BOOL),
            (value.is_string(), Type::TEXT),
            (value.is_unit(), Type::UNIT),
        ];
        known.into_iter().find(|it| it.0).map_or(Type::Any, |it| it.1)
    }
}

/// The name of a value's type, for a message.
pub(super) fn describe(code: &Code, value: &Dynamic) -> String {
    match type_of(code, value) {
        Type::Any => value.type_name().to_owned(),
        known => known.to_string(),
    }
}

/// A one-word value as native code and host functions take it.
pub(super) fn to_word(code: &Code, value: &Dynamic) -> Result<i64, String> {
    if let Some(scalar) = value.read_lock::<Scalar>() {
        Ok(scalar.word)
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        let texts = &code.model.texts;
        if !texts.has_templates && texts.find(&text).is_none() {
            return Err(format!("the text \"{}\" must be written out whole, or as a template with `${{...}}`", *text));
        }
        texts.build(&text).map(|it| it.0.into())
    } else if let Ok(number) = value.as_float() {
        Ok(number.to_bits() as i64)
    } else if let Some(pointer) = value.read_lock::<FnPtr>() {
        let action = code.actions.iter().position(|&it| code.functions.list[it].name == pointer.fn_name());
        let action = action.filter(|_| !pointer.is_curried());
        action.map(|it| it as i64).ok_or_else(|| "an action must be a function's bare name".to_owned())
    } else {
        value.as_int().or(value.as_bool().map(i64::from)).map_err(|other| format!("the engine cannot use `{other}`"))
    }
}

pub(super) fn to_value(code: &Code, value: &Dynamic) -> Option<Value> {
    if let Some(sets) = value.read_lock::<Sets>() {
        Some(Value::Words(sets.words.0[..].into()))
    } else if let Some(items) = value.read_lock::<Array>() {
        items.iter().map(|item| to_value(code, item)).collect::<Option<_>>().map(Value::List)
    } else {
        to_word(code, value).ok().map(Value::Word)
    }
}

/// A constant as the compiler needs it. Its type is `Any` if only the interpreter can hold it.
pub(super) fn to_constant(code: &Code, value: &Dynamic, records: &mut Records) -> Entry {
    let unknown = Entry { ty: Type::Any, value: Value::Word(0) };
    if let Some(map) = value.read_lock::<rhai::Map>() {
        let fields = map.iter().map(|(key, field)| (key.to_string(), to_constant(code, field, records))).collect();
        records.add(fields)
    } else if let Some(items) = value.read_lock::<Array>() {
        let entries: Vec<Entry> = items.iter().map(|item| to_constant(code, item, records)).collect();
        let items: Constant = entries.iter().cloned().collect();
        let tuple = (items.ty == Type::Any).then(|| Entry::tuple(&entries, code.model.board())).flatten();
        tuple.unwrap_or(Entry { ty: Type::array(items.ty), value: Value::List(items.values) })
    } else {
        to_value(code, value).map_or(unknown, |known| Entry { ty: type_of(code, value), value: known })
    }
}

/// A value as `print` and `${...}` show it.
pub(super) fn show(model: &Model, value: &Dynamic) -> String {
    if let Some(sets) = value.read_lock::<Sets>().filter(|it| it.plain == Plain::Set) {
        let names: Vec<String> = bits::cells(&sets.words.0).take(1000).map(|it| model.board().name(it)).collect();
        return format!("{{{}}}", names.join(" "));
    }
    let Some(Scalar { plain, word }) = value.read_lock::<Scalar>().map(|it| *it) else {
        return Plain::Counts.to_string();
    };
    host::shown(model, plain, word)
}
