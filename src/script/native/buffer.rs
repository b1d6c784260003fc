//! The memory of an array or of a large set.
#![allow(unsafe_code)]

use crate::script::limits::{self, OUT_OF_MEMORY};
use crate::state::Model;

/// An array or a large set. Generated code reads its first three fields, and may set `len` up to `capacity`.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Buffer {
    pub data: *mut u64,
    /// In words.
    pub len: usize,
    /// The words that the store holds.
    pub capacity: usize,
    store: Vec<Line>,
}

/// A line of the processor's cache. A vector that lies across two takes twice as long to read or write.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u64; LINE_WORDS]);

const LINE_WORDS: usize = 8;

// SAFETY: `data` points only into `store`, which the buffer owns. A buffer that threads share is a
// constant, which nothing writes to.
unsafe impl Send for Buffer {}
// SAFETY: as above.
unsafe impl Sync for Buffer {}

impl Buffer {
    pub fn new(words: &[u64]) -> Self {
        let mut store: Vec<Line> = bytemuck::pod_collect_to_vec(words);
        Self { data: store.as_mut_ptr().cast(), len: words.len(), capacity: store.len() * LINE_WORDS, store }
    }

    pub fn words(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.store)[..self.len]
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.store)[..self.len]
    }

    /// Sets the length. Words past the old length hold whatever they held before.
    pub fn resize(&mut self, len: usize, memory: &mut usize, model: &Model) -> Result<&mut [u64], String> {
        if len > self.capacity {
            let lines = len.div_ceil(LINE_WORDS).max(2 * self.store.len());
            *memory += (lines - self.store.len()) * LINE_WORDS;
            if *memory > limits::memory_words(model.board()) {
                return Err(OUT_OF_MEMORY.to_owned());
            }
            self.store.resize(lines, Line::default());
            (self.data, self.capacity) = (self.store.as_mut_ptr().cast(), lines * LINE_WORDS);
        }
        self.len = len;
        Ok(self.words_mut())
    }
}
