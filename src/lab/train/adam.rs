//! Adam, which moves each weight by its recent gradients against their usual size.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/// Added to each squared gradient, so that a weight that is seldom used takes no great leaps.
const TINY: f32 = 0.003;

/// Weights with their gradients. They lie in groups of rows, and the rows of a group also learn together: what is
/// learned of a piece on one cell, or in one phase, then holds at first for all.
#[derive(Clone)]
pub(super) struct Parameters {
    pub width: usize,
    pub weights: Vec<f32>,
    pub gradients: Vec<f32>,
    own: Moments,
    /// The rows of each group.
    groups: Vec<Vec<usize>>,
    shared: Moments,
    /// How far a group's rows move together, against how far each moves alone.
    sharing: f32,
    /// No weight grows beyond this.
    limit: f32,
    steps: i32,
}

#[derive(Clone)]
struct Moments {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Moments {
    fn new(len: usize) -> Self {
        Self { means: vec![0.0; len], squares: vec![0.0; len] }
    }

    /// Takes the gradients of one row, and leaves in their place the way to move.
    #[inline(always)]
    fn turn_into_steps(&mut self, row: usize, gradients: &mut [f32]) {
        let start = row * gradients.len();
        for ((gradient, mean), square) in
            gradients.iter_mut().zip(&mut self.means[start..]).zip(&mut self.squares[start..])
        {
            // The small terms keep both from sinking into numbers that processors are slow with.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *gradient + 1e-20;
            *square = MEMORY * *square + (1.0 - MEMORY) * (*gradient * *gradient + TINY);
            *gradient = *mean / square.sqrt();
        }
    }
}

impl Parameters {
    pub fn new(width: usize, weights: Vec<f32>, groups: Vec<Vec<usize>>, sharing: f32, limit: f32) -> Self {
        let (own, shared) = (Moments::new(weights.len()), Moments::new(groups.len() * width));
        Self { width, gradients: vec![0.0; weights.len()], weights, own, groups, shared, sharing, limit, steps: 0 }
    }

    /// Moves against the gradients, and clears them.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        // The squares start from nothing, and so are too small at first.
        let rate = rate * (1.0 - MEMORY.powi(self.steps)).sqrt();
        let (kept, mut together) = (1.0 - rate * decay, vec![0.0; self.width]);
        for (group, rows) in self.groups.iter().enumerate() {
            together.fill(0.0);
            for &row in rows {
                for (sum, gradient) in together.iter_mut().zip(&self.gradients[row * self.width..]) {
                    *sum += gradient;
                }
            }
            self.shared.turn_into_steps(group, &mut together);
            for &row in rows {
                let steps = &mut self.gradients[row * self.width..][..self.width];
                self.own.turn_into_steps(row, steps);
                for ((weight, step), shared) in self.weights[row * self.width..].iter_mut().zip(steps).zip(&together) {
                    *weight = (kept * *weight - rate * (*step + self.sharing * shared)).clamp(-self.limit, self.limit);
                    *step = 0.0;
                }
            }
        }
    }
}
