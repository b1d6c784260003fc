//! The host API, registered with Rhai.
//!
//! Rhai sees only a few carrier types. The overload is chosen by [`host::resolve`], as it is in
//! the checker, so both tiers call the same function and give the same messages.

use std::any::TypeId;
use std::collections::HashSet;
use std::sync::LazyLock;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Module, NativeCallContext, Shared};

use super::errors::RhaiResult;
use super::session::{self, LIVE_WORDS, Running};
use super::values::{self, Scalar, Sets};
use super::{Code, cards};
use crate::board::bits;
use crate::script::hooks::forbidden;
use crate::script::host::{self, Arg, Call, Conversion, Function, Logged, READ_VARIABLE, Recorded, WRITE_VARIABLE};
use crate::script::limits::{self, OUT_OF_MEMORY};
use crate::script::names::{shared_variables, variable_handle};
use crate::script::parse::register;
use crate::script::syntax::ENGINE_SUFFIX;
use crate::script::types::{Plain, Type};
use crate::state::{Model, Seats};

/// How many printed lines are kept until someone collects them.
const MAX_PRINTED: usize = 1000;

/// The part of the API that is the same for every game.
static HOST: LazyLock<Shared<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    let mut seen = HashSet::new();
    let functions = host::all().into_iter().flat_map(|group| group.1);
    for function in functions.filter(|it| !it.is_rhais_own() && !it.name.starts_with('$')) {
        let name = function.name;
        for types in signatures(function).into_iter().filter(|it| seen.insert((name, it.clone()))) {
            for alias in [name.to_owned(), format!("{name}{ENGINE_SUFFIX}")] {
                register(&mut module, &alias, &types, move |args| dispatch(name, args));
            }
        }
    }
    let stores_list = [TypeId::of::<Scalar>(), TypeId::of::<Scalar>(), TypeId::of::<Array>()];
    register(&mut module, host::INDEX_SET, &stores_list, |args| dispatch(host::INDEX_SET, args));
    for carrier in [TypeId::of::<Scalar>(), TypeId::of::<Sets>()] {
        for name in ["to_string", "to_debug", "print", "debug"] {
            register(&mut module, name, &[carrier], |args| {
                Ok(session::with(|it| Ok(values::show(&it.code.model, args[0])))?.into())
            });
        }
    }
    module.set_native_fn("index_of", |context: NativeCallContext<'_>, items: Array, text: ImmutableString| {
        index_of_text(&context, items, &text, 0)
    });
    module.set_native_fn("index_of", |context: NativeCallContext<'_>, items: Array, text: ImmutableString, start| {
        index_of_text(&context, items, &text, start)
    });
    super::collections::register(&mut module);
    module.set_custom_type::<Scalar>("value").set_custom_type::<Sets>("cells");
    module.set_iter(TypeId::of::<Sets>(), |value| {
        let sets = value.try_cast::<Sets>().filter(|it| it.plain == Plain::Set);
        let words = (0..).map_while(move |index| Some((index as i64, *sets.as_ref()?.words.0.get(index)?)));
        let cells = words.flat_map(|(index, word)| bits::ones(word).map(move |bit| index * 64 + i64::from(bit)));
        Box::new(cells.map(|word| Dynamic::from(Scalar { plain: Plain::Cell, word })))
    });
    module.build_index();
    module.into()
});

/// Rhai's own `index_of` takes a text as the name of a function to call. That holds here only if the array has no
/// texts, and the script has such a function and writes out its name.
fn index_of_text(context: &NativeCallContext<'_>, items: Array, text: &str, start: i64) -> RhaiResult<i64> {
    let names_function = session::with(|running| {
        Ok(!running.code.functions.named(text).is_empty() && running.code.model.texts.find(text).is_some())
    })?;
    if names_function && !items.iter().any(Dynamic::is_string) {
        return context.call_native_fn("index_of", (items, FnPtr::new(text)?, start));
    }
    let first = if start < 0 { start.saturating_add(items.len() as i64).max(0) } else { start };
    let is_wanted = |item: &Dynamic| item.read_lock::<ImmutableString>().is_some_and(|it| *it == text);
    let found = (0..).zip(&items).find(|&(index, item)| index >= first && is_wanted(item));
    Ok(found.map_or(-1, |(index, _)| index))
}

/// Every list of carriers that a function's arguments can come in.
fn signatures(function: &Function) -> Vec<Vec<TypeId>> {
    function.parameters.iter().fold(vec![Vec::new()], |lists, &parameter| {
        let longer =
            |list: Vec<TypeId>| values::carriers(parameter).into_iter().map(move |it| [&list[..], &[it]].concat());
        lists.into_iter().flat_map(longer).collect()
    })
}

pub(super) fn install(engine: &mut Engine, model: &Model) {
    let mut properties = Module::new();
    let game = TypeId::of::<Scalar>();
    for stat in &model.rules.stats {
        let name = stat.name.text.clone();
        register(&mut properties, &format!("get${name}"), &[game], move |args| read_stat(&name, args[0]));
    }
    for (index, variable) in shared_variables(&model.rules) {
        let handle = variable_handle(model, index);
        let handle = values::from_value(model, &handle.ty, &handle.values[0]);
        for (prefix, function, arity) in [("get", READ_VARIABLE, 1), ("set", WRITE_VARIABLE, 2)] {
            let (handle, name) = (handle.clone(), variable.name.text.clone());
            let types = &[game, TypeId::of::<Dynamic>()][..arity];
            register(&mut properties, &format!("{prefix}${name}"), types, move |args| {
                let holder = args[0].read_lock::<Scalar>().map(|it| it.plain);
                if holder != Some(Plain::Game) {
                    // Rhai writes a property back after calling one of its own methods on it.
                    return read_stat(&name, args[0]).map(|value| if arity == 1 { value } else { Dynamic::UNIT });
                }
                let mut values: Vec<Dynamic> =
                    [handle.clone()].into_iter().chain(args[1..].iter().map(|it| (**it).clone())).collect();
                dispatch(function, &mut values.iter_mut().collect::<Vec<_>>())
            });
        }
    }
    properties.build_index();
    engine.register_global_module(HOST.clone()).register_global_module(properties.into());
    engine.on_print(print).on_debug(|text, _, _| print(text));
}

fn read_stat(name: &str, bearer: &Dynamic) -> RhaiResult<Dynamic> {
    let (index, reader) = session::with(|running| {
        let is_bearer = matches!(values::type_of(&running.code, bearer), Type::CARD | Type::Plain(Plain::Kind));
        match running.code.model.rules.stats.iter().enumerate().find(|(_, stat)| stat.name.text == name) {
            Some((index, stat)) if is_bearer => Ok((index as i64, host::stat_reader(stat))),
            Some(_) => Err(format!("only a piece or a card has the stat `{name}`")),
            None => Err(format!("only `game` has the property `{name}`")),
        }
    })?;
    dispatch(reader, &mut [&mut bearer.clone(), &mut index.into()])
}

fn print(text: &str) {
    // Nothing is lost if no call is running, because then no script can print.
    let _ = session::with(|running| {
        let printed = &mut running.machine.printed;
        printed.extend((printed.len() < MAX_PRINTED).then(|| text.chars().take(2000).collect()));
        Ok(())
    });
}

fn dispatch(name: &'static str, args: &mut [&mut Dynamic]) -> RhaiResult<Dynamic> {
    session::with(|running| call_host(running, name, args)).map_err(Into::into)
}

fn call_host(running: &mut Running, name: &'static str, args: &mut [&mut Dynamic]) -> Result<Dynamic, String> {
    if let Some(result) = super::lists::access(running, name, args) {
        return result;
    }
    let types: Vec<Type> = args.iter().map(|arg| values::type_of(&running.code, arg)).collect();
    let function = host::resolve(host::named(name), &types).ok_or_else(|| host::mismatch(name, &types).0)?;
    if !running.effects.allow(function.effect) {
        let harmless = writes_back(running, name, args, &types);
        return if harmless { Ok(Dynamic::UNIT) } else { Err(forbidden(&running.hook, function.effect)) };
    }
    if name == host::RECORD {
        return record(running, args);
    } else if function.result == Plain::Cards {
        return cards::listed(running, args[0]).map(Dynamic::from);
    } else if let (Some(Plain::Cards), [others @ .., last]) = (function.parameters.last(), &*args) {
        for card in cards::listed(running, last)? {
            let mut own: Vec<Dynamic> = others.iter().map(|arg| (**arg).clone()).chain([card]).collect();
            let _nothing = call_host(running, name, &mut own.iter_mut().collect::<Vec<_>>())?;
        }
        return Ok(Dynamic::UNIT);
    }
    for ((arg, ty), &parameter) in args.iter_mut().zip(&types).zip(function.parameters).skip(1) {
        convert(running, arg, ty, parameter)?;
    }
    // The first argument may be the caller's variable, which must stay as it is.
    let mut first = args.first().map(|first| (**first).clone());
    if let Some(first) = &mut first {
        convert(running, first, &types[0], function.parameters[0])?;
    }
    let converted: Vec<&Dynamic> = first.iter().chain(args.iter().skip(1).map(|it| &**it)).collect();
    if name == host::LOG { log(running, &converted) } else { run(running, function, &converted) }
}

fn log(running: &mut Running, args: &[&Dynamic]) -> Result<Dynamic, String> {
    let (readers, text) = match args {
        [seats, text] => (Some(Seats(values::to_word(&running.code, seats)? as u8)), text.to_string()),
        _ => (None, args[0].to_string()),
    };
    Logged { text, readers, author: session::me(), hook: running.hook.clone(), ply: running.state.ply() }
        .add_to(&mut running.machine.logged);
    Ok(Dynamic::UNIT)
}

fn record(running: &mut Running, args: &[&mut Dynamic]) -> Result<Dynamic, String> {
    let number = |value: &Dynamic| value.as_int().map(|whole| whole as f64).or(value.as_float()).ok();
    let amount = args[1..].last().and_then(|last| number(last));
    let name = |value: &Dynamic| {
        if value.is::<Scalar>() { values::show(&running.code.model, value) } else { value.to_string() }
    };
    let row = args[1..args.len() - usize::from(amount.is_some())].first().map(|row| name(row));
    let (author, ply) = (session::me(), running.state.ply());
    Recorded { table: name(args[0]), row, amount: amount.unwrap_or(1.0), author, ply }
        .add_to(&mut running.machine.recorded)?;
    Ok(Dynamic::UNIT)
}

/// Whether a write only stores what is there already. Rhai does that after calling one of its own
/// methods on a variable, as in `game.score.to_string()`.
fn writes_back(running: &mut Running, name: &str, args: &[&mut Dynamic], types: &[Type]) -> bool {
    let reader = match name {
        WRITE_VARIABLE => READ_VARIABLE,
        host::INDEX_SET => host::INDEX_GET,
        _ => return false,
    };
    let (place, value) = (&args[..args.len() - 1], &args[args.len() - 1]);
    let place: Vec<&Dynamic> = place.iter().map(|it| &**it).collect();
    let old =
        host::resolve(host::named(reader), &types[..place.len()]).and_then(|read| run(running, read, &place).ok());
    old.is_some_and(|old| values::to_value(&running.code, &old) == values::to_value(&running.code, value))
}

fn convert(running: &mut Running, arg: &mut Dynamic, ty: &Type, to: Plain) -> Result<(), String> {
    match Conversion::find(ty, to) {
        Some(Conversion::Call(function)) => *arg = run(running, function, &[arg])?,
        Some(Conversion::Mask) => *arg = Dynamic::from(Scalar { plain: to, word: mask(&running.code, arg) }),
        Some(Conversion::None | Conversion::Each) | None => {}
    }
    Ok(())
}

fn mask(code: &Code, array: &Dynamic) -> i64 {
    let items = array.read_lock::<Array>();
    let words = items.iter().flat_map(|it| it.iter()).filter_map(|item| values::to_word(code, item).ok());
    words.filter(|word| (0..8).contains(word)).fold(0, |mask, word| mask | 1 << word)
}

fn run(running: &mut Running, function: &Function, args: &[&Dynamic]) -> Result<Dynamic, String> {
    let Running { code, state, machine, .. } = running;
    let model = &*code.model;
    let sets: Vec<_> = args.iter().map(|arg| arg.read_lock::<Sets>()).collect();
    let args = args.iter().zip(&sets).map(|(arg, sets)| match sets {
        Some(sets) => Ok(Arg { word: 0, words: &sets.words.0 }),
        None => values::to_word(code, arg).map(Arg::word),
    });
    let args = args.collect::<Result<Vec<_>, _>>()?;
    let set_words = function.result.set_words(model.board());
    if LIVE_WORDS.get() > limits::memory_words(model.board()) {
        return Err(OUT_OF_MEMORY.to_owned());
    }
    let mut out = vec![0; set_words.unwrap_or(0)];
    let word = Call { model, state, machine, me: session::me(), out: &mut out }.run(function, &args)?;
    Ok(match set_words {
        Some(_) => values::from_words(function.result, out),
        None => values::from_word(model, function.result, word),
    })
}
