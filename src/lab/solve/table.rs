//! What the solver has learnt about positions. When it is full, the cheapest knowledge gives way.

const WAYS: usize = 4;

/// Whether a goal can be forced from a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub forced: bool,
    /// The moves that the proof takes, or `None` if it rests on a guess at the horizon.
    pub proof: Option<u16>,
}

/// A slot is a key and a word: from the low end, the answer, whether it is proven, 16 bits of the proof's
/// length or else of the pass that guessed it and 16 of its depth, and the logarithm of the work that it took.
pub(super) struct Table(Vec<[[u64; 2]; WAYS]>);

impl Table {
    pub fn new(bytes: usize) -> Self {
        let sizes = std::iter::successors(Some(bytes / (16 * WAYS)), |it| Some(it / 2)).take_while(|&it| it > 0);
        let mut tables = sizes.filter_map(|it| bytemuck::allocation::try_zeroed_vec(it).ok());
        Self(tables.next().unwrap_or_else(|| vec![Default::default()]))
    }

    fn bucket(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    /// A guess counts only in the pass that made it, and for no more than its depth.
    pub fn get(&self, key: u64, pass: u16, depth: u16) -> Option<Answer> {
        let [_, word] = *self.0[self.bucket(key)].iter().find(|it| it[0] == key)?;
        let proof = (word & 2 != 0).then_some((word >> 2) as u16);
        let stands = proof.is_some() || ((word >> 2) as u16 == pass && (word >> 18) as u16 >= depth);
        stands.then_some(Answer { forced: word & 1 != 0, proof })
    }

    pub fn put(&mut self, key: u64, pass: u16, depth: u16, answer: Answer, work: u64) {
        let word = u64::from(answer.forced)
            | u64::from(answer.proof.is_some()) << 1
            | u64::from(answer.proof.unwrap_or(pass)) << 2
            | u64::from(depth) << 18
            | u64::from((work + 1).ilog2() + 1) << 34;
        let bucket = self.bucket(key);
        let slot = self.0[bucket].iter_mut().min_by_key(|it| if it[0] == key { 0 } else { 1 + (it[1] >> 34) });
        slot.into_iter().for_each(|slot| *slot = [key, word]);
    }
}
