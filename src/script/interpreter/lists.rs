//! Variables that hold lists, which a script reads and writes as arrays.

use rhai::{Array, Dynamic};

use super::session::Running;
use super::values::Scalar;
use crate::ruleset::Seat;
use crate::script::hooks::forbidden;
use crate::script::host::{Effect, INDEX_GET, INDEX_SET, READ_VARIABLE, WRITE_VARIABLE};
use crate::script::types::Plain;

fn scalar(value: &Dynamic, plain: Plain) -> Option<i64> {
    value.read_lock::<Scalar>().filter(|scalar| scalar.plain == plain).map(|scalar| scalar.word)
}

/// Carries out a call that reads or writes a list. `None` if it is some other call.
pub(super) fn access(running: &mut Running, name: &str, args: &[&mut Dynamic]) -> Option<Result<Dynamic, String>> {
    let variable = scalar(args.first()?, Plain::ListVariable)? as usize;
    let (seat, value) = match (name, &args[1..]) {
        (READ_VARIABLE, []) => (0, None),
        (WRITE_VARIABLE, [value]) => (0, Some(value)),
        (INDEX_GET, [seat]) => (scalar(seat, Plain::Seat)?, None),
        (INDEX_SET, [seat, value]) => (scalar(seat, Plain::Seat)?, Some(value)),
        _ => return None,
    };
    let Some(seat) = running.code.model.rules.seats().nth(seat as usize) else {
        return Some(Err("`stored_length` needs a seat, but got NOBODY".to_owned()));
    };
    Some(match value {
        Some(value) => write(running, variable, seat, value).map(|()| Dynamic::UNIT),
        None if running.effects.allow(Effect::Read) => {
            let items = running.code.model.share(variable, seat).items(&running.state);
            Ok(items.iter().map(|&item| Dynamic::from(item)).collect::<Array>().into())
        }
        None => Err(forbidden(&running.hook, Effect::Read)),
    })
}

fn write(running: &mut Running, variable: usize, seat: Seat, value: &Dynamic) -> Result<(), String> {
    let (share, name) = (running.code.model.share(variable, seat), &running.code.model.variable(variable).name);
    let items = value
        .read_lock::<Array>()
        .and_then(|items| items.iter().map(|item| item.as_int().ok()).collect::<Option<Vec<i64>>>());
    let items = items.ok_or_else(|| format!("`{name}` holds a list of whole numbers"))?;
    // Rhai stores an array again after any of its own methods, even one that only looks.
    if share.items(&running.state) == items {
        return Ok(());
    } else if !running.effects.allow(Effect::Write) {
        return Err(forbidden(&running.hook, Effect::Write));
    }
    running.state.words[share.words.clone()].fill(0);
    items.into_iter().try_for_each(|item| share.push(&mut running.state, item, name))
}
