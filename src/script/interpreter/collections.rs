//! Rhai's array methods for sets of cells and for decks, `sum` and `count` for both, and `sort`.

use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Module, NativeCallContext};

use super::cards::of_deck;
use super::errors::RhaiResult;
use super::values::{self, Scalar, Sets};
use crate::board::{Cell, bits};
use crate::script::limits::{MAX_ITEMS, SHORT_SORT};
use crate::script::types::Plain;

fn cell(word: i64) -> Dynamic {
    Dynamic::from(Scalar { plain: Plain::Cell, word })
}

/// The cells in the order that a `for` loop visits them.
fn listed(set: &Sets) -> RhaiResult<Array> {
    if set.plain != Plain::Set {
        return Err(format!("`{}` has no cells to go over", set.plain).into());
    } else if bits::count(&set.words.0) > MAX_ITEMS as u64 {
        return Err(crate::script::limits::OUT_OF_MEMORY.into());
    }
    Ok(bits::cells(&set.words.0).map(|it| cell(Cell::to_word(Some(it)))).collect())
}

fn call(context: &NativeCallContext<'_>, method: &str, items: Array, callback: FnPtr) -> RhaiResult<Dynamic> {
    context.call_native_fn(method, (items, callback))
}

fn sum(items: Array) -> RhaiResult<Dynamic> {
    let add = |sum: Dynamic, item: Dynamic| -> RhaiResult<Dynamic> {
        if let (Ok(x), Ok(y)) = (sum.as_int(), item.as_int()) {
            return Ok(x.checked_add(y).ok_or_else(|| format!("Addition overflow: {x} + {y}"))?.into());
        }
        let decimal = |value: &Dynamic| value.as_float().or(value.as_int().map(|number| number as f64));
        Ok((decimal(&sum)? + decimal(&item).map_err(|_| "`sum` adds only numbers")?).into())
    };
    items.into_iter().try_fold(Dynamic::from(0_i64), add)
}

fn count(context: &NativeCallContext<'_>, items: Array, test: FnPtr) -> RhaiResult<i64> {
    Ok(call(context, "filter", items, test)?.into_array()?.len() as i64)
}

fn sum_by(context: &NativeCallContext<'_>, items: Array, worth: FnPtr) -> RhaiResult<Dynamic> {
    sum(call(context, "map", items, worth)?.into_array()?)
}

/// Rhai's own `sort` drops a comparer's errors and ignores a decimal. This one asks what the compiled one asks.
fn sort(context: &NativeCallContext<'_>, items: &[Dynamic], comparer: &FnPtr) -> RhaiResult<Array> {
    let mut sorted = Array::new();
    for item in items {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let probe = if items.len() <= SHORT_SORT { high - 1 } else { (low + high) / 2 };
            let answer: Dynamic = comparer.call_within_context(context, (item.clone(), sorted[probe].clone()))?;
            let is_negative = answer.as_int().map(|it| it < 0).or(answer.as_float().map(|it| it < 0.0));
            if is_negative.or(answer.as_bool()).unwrap_or(false) {
                high = probe;
            } else {
                low = probe + 1;
            }
        }
        sorted.insert(low, item.clone());
    }
    Ok(sorted)
}

pub(super) fn register(module: &mut Module) {
    type Context<'a> = NativeCallContext<'a>;
    for method in ["map", "some", "all"] {
        module.set_native_fn(method, move |context: Context<'_>, set: Sets, callback: FnPtr| {
            call(&context, method, listed(&set)?, callback)
        });
    }
    module.set_native_fn("filter", |context: Context<'_>, set: Sets, test: FnPtr| {
        let mut kept = vec![0; set.words.0.len()];
        for item in call(&context, "filter", listed(&set)?, test)?.into_array()? {
            if let Some(cell) = item.try_cast::<Scalar>().and_then(|it| Cell::from_word(it.word)) {
                bits::insert(&mut kept, cell);
            }
        }
        Ok(values::from_words(Plain::Set, kept))
    });
    module.set_native_fn("find", |context: Context<'_>, set: Sets, test: FnPtr| {
        call(&context, "find", listed(&set)?, test).map(|found| if found.is_unit() { cell(-1) } else { found })
    });
    module.set_native_fn("reduce", |context: Context<'_>, set: Sets, step: FnPtr, first: Dynamic| {
        context.call_native_fn::<Dynamic>("reduce", (listed(&set)?, step, first))
    });
    module.set_native_fn("count", |context: Context<'_>, set: Sets, test: FnPtr| count(&context, listed(&set)?, test));
    module.set_native_fn("count", |context: Context<'_>, items: Array, test: FnPtr| count(&context, items, test));
    module.set_native_fn("sum", |context: Context<'_>, set: Sets, worth: FnPtr| sum_by(&context, listed(&set)?, worth));
    module.set_native_fn("sum", |context: Context<'_>, items: Array, worth: FnPtr| sum_by(&context, items, worth));
    module.set_native_fn("sum", sum);
    for method in ["map", "some", "all", "filter", "find", "count", "sum"] {
        module.set_native_fn(method, move |context: Context<'_>, deck: Scalar, callback: FnPtr| {
            call(&context, method, of_deck(deck)?, callback)
        });
    }
    module.set_native_fn("reduce", |context: Context<'_>, deck: Scalar, step: FnPtr, first: Dynamic| {
        context.call_native_fn::<Dynamic>("reduce", (of_deck(deck)?, step, first))
    });
    module.set_iter_result(std::any::TypeId::of::<Scalar>(), |value| {
        match value.try_cast::<Scalar>().map(of_deck).unwrap_or(Ok(Array::new())) {
            Ok(cards) => Box::new(cards.into_iter().map(Ok)),
            Err(cause) => Box::new(std::iter::once(Err(cause.into()))),
        }
    });
    let sort_in_place = |context: Context<'_>, items: &mut Array, comparer: FnPtr| -> RhaiResult<()> {
        *items = sort(&context, items, &comparer)?;
        Ok(())
    };
    FuncRegistration::new("sort").with_purity(false).set_into_module(module, sort_in_place);
}
