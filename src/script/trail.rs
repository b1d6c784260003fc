//! The keys of the positions that led to this one, which `repetitions` looks through.

/// One key for each ply. A search overwrites its end as it backs up, so it needs no undoing.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    first_ply: u64,
    keys: Vec<u64>,
    /// An action is under way, so the turn has yet to pass.
    pub mid_move: bool,
    /// How often a script has looked through it. While this stays the same, the way to a position has not mattered.
    pub consulted: u64,
}

impl Trail {
    /// Notes the position at a ply, and forgets all later ones.
    #[inline]
    pub fn note(&mut self, ply: u64, key: u64) {
        let kept = ply.checked_sub(self.first_ply).filter(|&it| it <= self.keys.len() as u64).unwrap_or(0);
        self.first_ply = ply - kept;
        self.keys.truncate(kept as usize);
        self.keys.push(key);
    }

    /// The keys of the positions before a ply.
    #[inline]
    pub fn before(&self, ply: u64) -> &[u64] {
        self.keys.get(..ply.saturating_sub(self.first_ply) as usize).unwrap_or_default()
    }

    /// Starts afresh from the keys that came before a ply.
    pub fn resume(&mut self, ply: u64, earlier: &[u64]) {
        self.first_ply = ply.saturating_sub(earlier.len() as u64);
        earlier.clone_into(&mut self.keys);
    }
}
