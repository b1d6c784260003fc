//! The functions that generated code calls back, and the context that it passes to them.
#![allow(unsafe_code)]

use std::slice;

use super::buffer::Buffer;
use crate::ruleset::Seat;
use crate::script::host::{Arg, Call, Effect, Function, Machine};
use crate::script::limits::{MAX_ITEMS, OUT_OF_MEMORY, OUT_OF_STEPS};
use crate::script::offers::Offer;
use crate::script::types::REGISTER_WORDS;
use crate::state::{Model, State};

/// The most parameters that a host function has.
pub(super) const MAX_ARGS: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Accounts {
    /// The words that all the buffers hold.
    words: usize,
    /// Why a function of the runtime failed.
    pub message: Option<String>,
}

/// What generated code knows of its call. It uses the fields up to `machine`.
#[repr(C)]
pub(super) struct Context<'a> {
    pub fuel: i64,
    /// Where the next offer goes, and the end of the room for offers.
    pub cursor: *mut Offer,
    pub limit: *mut Offer,
    pub total: u64,
    /// A bit for each card, by its index modulo 64, that this call may have offered a move with.
    pub cards_offered: u64,
    /// Not 0 while notes are kept of who sees which card.
    pub is_watched: u64,
    pub depth: u64,
    /// The index of the seat that the code speaks for, which a playout changes.
    pub me: u64,
    /// Not 0 once the call has failed; in the end, one more than the index of the site.
    pub trap: u64,
    pub operands: [i64; 3],
    pub machine: &'a mut Machine,
    pub model: &'a Model,
    pub state: &'a mut State,
    /// The buffers themselves belong to the generated code while it runs.
    pub accounts: &'a mut Accounts,
}

impl Context<'_> {
    #[inline]
    pub fn read_machine(&mut self) {
        let offers = &mut self.machine.offers;
        let room = offers.records.as_mut_ptr_range();
        (self.cursor, self.limit) = (room.start.wrapping_add(offers.used), room.end);
        (self.total, self.fuel) = (offers.total, self.machine.fuel);
    }

    #[inline]
    pub fn write_machine(&mut self) {
        let offers = &mut self.machine.offers;
        offers.used = (self.cursor.addr() - offers.records.as_ptr().addr()) / size_of::<Offer>();
        (offers.total, self.machine.fuel) = (self.total, self.fuel);
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<i64, String>) -> i64 {
        work(self).unwrap_or_else(|message| {
            (self.trap, self.accounts.message) = (1, Some(message));
            0
        })
    }

    fn charge(&mut self, words: usize) -> Result<i64, String> {
        self.fuel -= 1 + words as i64 / 8;
        if self.fuel < 0 { Err(OUT_OF_STEPS.to_owned()) } else { Ok(0) }
    }
}

/// Runs a host function's body.
///
/// # Safety
/// `args` has a word for each parameter; for one made of sets, that word points to all of its
/// words. If the result is made of sets, `out` is room for it (a [`Buffer`], if sets are large)
/// that no argument overlaps.
pub(super) unsafe extern "C" fn host(
    context: &mut Context<'_>,
    function: &Function,
    args: *const i64,
    out: *mut u64,
) -> i64 {
    context.attempt(|context| {
        let (model, me) = (context.model, Seat::from_index(context.me as usize));
        let mut decoded = [Arg::default(); MAX_ARGS];
        for (index, (arg, parameter)) in decoded.iter_mut().zip(function.parameters).enumerate() {
            // SAFETY: the caller gives a word for each parameter.
            arg.word = unsafe { *args.add(index) };
            if let Some(len) = parameter.set_words(model.board()) {
                // SAFETY: the caller gives a pointer to a whole value, which outlives this call.
                arg.words = unsafe { slice::from_raw_parts(arg.word as *const u64, len) };
            }
        }
        let out = match function.result.set_words(model.board()) {
            None => &mut [][..],
            // SAFETY: the caller gives room of this length that nothing else refers to.
            Some(len) if model.board().words() <= REGISTER_WORDS => unsafe { slice::from_raw_parts_mut(out, len) },
            // SAFETY: the caller gives a buffer that holds none of the arguments.
            Some(len) => unsafe { &mut *out.cast::<Buffer>() }.resize(len, &mut context.accounts.words, model)?,
        };
        context.write_machine();
        let mut call = Call { model, state: context.state, machine: context.machine, me, out };
        let result = call.run(function, &decoded[..function.parameters.len()]);
        context.read_machine();
        if function.effect == Effect::Offer {
            context.cards_offered = u64::MAX;
        }
        result
    })
}

/// The most arguments that [`host_of_words`] takes.
pub(super) const WORD_ARGS: usize = 3;

/// As [`host`], with less to do, for a function that offers nothing and has no set among its arguments and its result.
pub(super) extern "C" fn host_of_words(
    context: &mut Context<'_>,
    function: &Function,
    first: i64,
    second: i64,
    third: i64,
) -> i64 {
    context.attempt(|context| {
        let (args, me) = ([first, second, third].map(Arg::word), Seat::from_index(context.me as usize));
        context.machine.fuel = context.fuel;
        let mut call = Call { model: context.model, state: context.state, machine: context.machine, me, out: &mut [] };
        let result =
            call.charge(1).and_then(|()| (function.body)(&mut call, &args[..function.parameters.len().min(WORD_ARGS)]));
        context.fuel = context.machine.fuel;
        result
    })
}

/// Makes a buffer hold a copy of `len` words.
///
/// # Safety
/// `words` points to `len` words, which are either all of `buffer` or no part of it.
pub(super) unsafe extern "C" fn assign(
    context: &mut Context<'_>,
    buffer: &mut Buffer,
    words: *const u64,
    len: usize,
) -> i64 {
    context.attempt(|context| {
        if !std::ptr::eq(buffer.data, words) || len == 0 {
            // SAFETY: the words are valid and, as just checked, not the buffer's own.
            let words = unsafe { slice::from_raw_parts(words, len) };
            buffer.resize(len, &mut context.accounts.words, context.model)?.copy_from_slice(words);
        }
        context.charge(len)
    })
}

/// Lengthens an array to `items` items, with copies of one that is `width` words long.
///
/// # Safety
/// `item` points to `width` words outside `buffer`, and `width` is not 0.
pub(super) unsafe extern "C" fn pad(
    context: &mut Context<'_>,
    buffer: &mut Buffer,
    items: i64,
    item: *const u64,
    width: usize,
) -> i64 {
    context.attempt(|context| {
        if items > MAX_ITEMS as i64 {
            return Err(OUT_OF_MEMORY.to_owned());
        }
        let (old, new) = (buffer.len, (items.max(0) as usize * width).max(buffer.len));
        // SAFETY: the caller gives a whole item that the buffer's growth cannot move.
        let item = unsafe { slice::from_raw_parts(item, width) };
        let words = buffer.resize(new, &mut context.accounts.words, context.model)?;
        words[old..].chunks_exact_mut(width).for_each(|it| it.copy_from_slice(item));
        context.charge(new - old)
    })
}

/// Takes an item that is `width` words long out of an array, if it has one at that index.
pub(super) extern "C" fn remove(context: &mut Context<'_>, buffer: &mut Buffer, index: usize, width: usize) -> i64 {
    let end = index.saturating_add(1).saturating_mul(width);
    let Some(later) = buffer.len.checked_sub(end) else { return 0 };
    buffer.words_mut().copy_within(end.., end - width);
    buffer.len -= width;
    context.attempt(|context| context.charge(later))
}

/// Moves an array's last item, which is `width` words long, to an earlier index.
pub(super) extern "C" fn move_last(context: &mut Context<'_>, buffer: &mut Buffer, index: usize, width: usize) -> i64 {
    let Some(later) = buffer.words_mut().get_mut(index.saturating_mul(width)..) else { return 0 };
    let len = later.len();
    later.rotate_right(width.min(len));
    context.attempt(|context| context.charge(len))
}

/// Makes a buffer hold the set of some cells. A word that is no cell is left out.
///
/// # Safety
/// `cells` points to `count` words outside `buffer`.
pub(super) unsafe extern "C" fn gather(
    context: &mut Context<'_>,
    buffer: &mut Buffer,
    cells: *const u64,
    count: usize,
) -> i64 {
    context.attempt(|context| {
        let (model, len) = (context.model, context.model.board().words());
        let set = buffer.resize(len, &mut context.accounts.words, model)?;
        set.fill(0);
        // SAFETY: the caller gives that many words, which the buffer's growth cannot move.
        for &cell in unsafe { slice::from_raw_parts(cells, count) } {
            if let Some(word) = set.get_mut((cell / 64) as usize) {
                *word |= 1 << (cell % 64);
            }
        }
        context.charge(len)
    })
}

/// Makes a buffer this many words long.
pub(super) extern "C" fn make_room(context: &mut Context<'_>, buffer: &mut Buffer, len: usize) -> i64 {
    context.attempt(|context| buffer.resize(len, &mut context.accounts.words, context.model).map(|_| 0))
}

/// Copies `len` words.
///
/// # Safety
/// Both pointers are valid for `len` words.
pub(super) unsafe extern "C" fn copy(context: &mut Context<'_>, to: *mut u64, from: *const u64, len: usize) -> i64 {
    // SAFETY: the caller's promise is what `copy` asks for.
    unsafe { std::ptr::copy(from, to, len) };
    context.attempt(|context| context.charge(len))
}

/// The fastest function that this processor has for [`bits::select`](crate::board::bits::select).
pub(super) fn select_bit() -> *const () {
    extern "C" fn portable(word: u64, n: u64) -> u64 {
        crate::board::bits::select(word, n as u32).into()
    }
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "bmi1,bmi2")]
        extern "C" fn by_deposit(word: u64, n: u64) -> u64 {
            std::arch::x86_64::_pdep_u64(1_u64.wrapping_shl(n as u32), word).trailing_zeros().into()
        }
        // AMD's processors before Zen 3 take hundreds of cycles over a deposit. They also lack VAES, and have SSE4a.
        let is_slow = is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vaes");
        if is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") && !is_slow {
            return by_deposit as *const ();
        }
    }
    portable as *const ()
}
