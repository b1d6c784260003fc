//! Branches, and the places where control comes together again.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{BlockArg, InstBuilder};

use super::emitter::{Diverged, Emitter, Flow, Merge};
use super::traps::Cause;
use super::words::Word::{self, Computed, Known};
use super::words::{Lazy, Val, registers};
use crate::script::ir::{Node, Op};
use crate::script::types::Type;

/// Whether a node only names a value, so that it costs nothing and cannot fail.
fn is_trivial(node: &Node) -> bool {
    match &node.op {
        Op::Constant(_) | Op::Get(_) => true,
        Op::Block(nodes) => matches!(&nodes[..], [only] if is_trivial(only)),
        _ => false,
    }
}

impl Emitter<'_, '_> {
    pub fn merge(&mut self, ty: &Type) -> Merge {
        let (block, count) = (self.builder.create_block(), registers(self.board(), ty));
        for _ in 0..count.unwrap_or(0) {
            self.builder.append_block_param(block, I64);
        }
        Merge { block, buffer: count.is_none().then(|| self.new_buffer()), reached: false }
    }

    /// Jumps to a merge. One that takes nothing ignores the value.
    pub fn jump(&mut self, merge: &mut Merge, value: &Val) -> Diverged {
        if let Some(buffer) = merge.buffer {
            self.copy_buffer(buffer, value);
        }
        let count = self.builder.block_params(merge.block).len();
        let words = value.words().unwrap_or_default().iter().copied().chain(std::iter::repeat(Known(0)));
        let args: Vec<BlockArg> = words.take(count).map(|word| self.register(word).into()).collect();
        self.builder.ins().jump(merge.block, &args);
        merge.reached = true;
        Diverged
    }

    /// Ends a path at a merge, unless it has ended already.
    pub fn arrive(&mut self, merge: &mut Merge, path: Flow) {
        if let Ok(value) = path {
            self.jump(merge, &value);
        }
    }

    /// As [`Emitter::arrive`]. A large set is worked out straight into the merge's buffer, which it cannot be reading.
    pub fn arrive_lazily(&mut self, merge: &mut Merge, path: Flow<Lazy>) {
        match (path, merge.buffer) {
            (Ok(Lazy::Formula(set)), Some(address)) => {
                self.store_set_in(address, &set);
                self.builder.ins().jump(merge.block, &[]);
                merge.reached = true;
            }
            (path, _) => {
                let path = path.map(|value| self.work_out(value));
                self.arrive(merge, path);
            }
        }
    }

    /// Goes on from a merge, after the last jump to it.
    pub fn resume(&mut self, merge: Merge) -> Flow {
        if !merge.reached {
            return Err(Diverged);
        }
        self.enter(merge.block);
        Ok(match merge.buffer {
            Some(address) => Val::Buffer { address, shared: false },
            None => Val::Words(self.builder.block_params(merge.block).iter().map(|&it| Computed(it)).collect()),
        })
    }

    /// If `test` is not 0, runs `rare` in a cold block, and then goes on as it would have.
    pub fn rarely_first(&mut self, test: Word, rare: impl FnOnce(&mut Self)) {
        let mut next = self.merge(&Type::UNIT);
        self.rarely(test, |this| {
            rare(this);
            this.jump(&mut next, &Val::unit());
        });
        self.jump(&mut next, &Val::unit());
        self.enter(next.block);
    }

    /// Jumps to a merge that takes nothing, unless `test` holds.
    pub fn leave_unless(&mut self, test: Word, merge: &mut Merge) -> Flow<()> {
        match test {
            Known(0) => return Err(self.jump(merge, &Val::unit())),
            Known(_) => {}
            Computed(test) => {
                let next = self.builder.create_block();
                self.builder.ins().brif(test, next, &[], merge.block, &[]);
                merge.reached = true;
                self.enter(next);
            }
        }
        Ok(())
    }

    /// `break`, `continue` or `return`.
    pub fn jump_out(&mut self, op: &Op, value: &Val) -> Diverged {
        if let Op::Return(_) = op
            && let Some(mut merge) = self.frame.returns.take()
        {
            self.jump(&mut merge, value);
            self.frame.returns = Some(merge);
        } else if let Some(mut targets) = self.frame.loops.pop() {
            self.jump(&mut targets[usize::from(matches!(op, Op::Break(_)))], value);
            self.frame.loops.push(targets);
        } else {
            self.fail(Cause::Unreachable, &[]);
        }
        Diverged
    }

    pub fn branch(&mut self, [test, then, otherwise]: &[Node; 3], ty: &Type) -> Flow<Lazy> {
        let test = self.emit(test)?.word();
        if let Known(test) = test {
            return self.emit_lazily(if test == 0 { otherwise } else { then });
        }
        let has_value = registers(self.board(), ty).is_some_and(|count| count > 0);
        if has_value && [then, otherwise].iter().all(|it| is_trivial(it) && it.ty != Type::Never) {
            let (then, otherwise) = (self.emit(then)?, self.emit(otherwise)?);
            let pairs = then.words().into_iter().flatten().zip(otherwise.words().into_iter().flatten());
            return Ok(Lazy::Done(Val::Words(pairs.map(|(&a, &b)| self.select(test, a, b)).collect())));
        }
        if let Some(done) = (*ty == Type::UNIT).then(|| self.offer_card_if(test, then, otherwise)).flatten() {
            return Ok(Lazy::Done(done));
        }
        let mut merge = self.merge(ty);
        let buffers = self.buffers_used;
        for (block, node) in self.fork(test).into_iter().zip([then, otherwise]) {
            self.enter(block);
            let path = self.emit_lazily(node);
            self.arrive_lazily(&mut merge, path);
            self.buffers_used = buffers;
        }
        self.resume(merge).map(Lazy::Done)
    }
}
