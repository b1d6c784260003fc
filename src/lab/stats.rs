//! Rates and means with their 95% intervals, and telling a difference from noise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal distribution's bound for 95%.
pub(super) const Z: f64 = 1.959_964;
/// How often a test may call noise real.
pub const FALSE_ALARMS: f64 = 0.05;

/// Counts that can be added in any order, so that threads, shards and interruptions make no difference.
pub(super) trait Sum: Default {
    fn add(&mut self, other: Self);
}

impl Sum for u64 {
    fn add(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl<T: Sum, const N: usize> Sum for [T; N]
where
    Self: Default,
{
    fn add(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(sum, part)| sum.add(part));
    }
}

impl<K: Ord, T: Sum> Sum for BTreeMap<K, T> {
    fn add(&mut self, other: Self) {
        other.into_iter().for_each(|(key, part)| self.entry(key).or_default().add(part));
    }
}

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

pub(super) fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Estimate {
    /// Wilson's interval, which stays honest near 0 and 1.
    pub(super) fn rate(hits: f64, trials: u64) -> Self {
        if trials == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let (value, pull) = ((hits / trials as f64).clamp(0.0, 1.0), Z * Z / trials as f64);
        let middle = (value + pull / 2.0) / (1.0 + pull);
        let half = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Self { value, low: (middle - half).clamp(0.0, value), high: (middle + half).clamp(value, 1.0) }
    }

    /// How much more often one result came than another, as a share of the trials. It is Agresti and Min's interval.
    pub(super) fn lead(more: u64, fewer: u64, trials: u64) -> Self {
        let (value, padded) = (ratio(more, trials) - ratio(fewer, trials), trials as f64 + 2.0);
        let middle = (more as f64 - fewer as f64) / padded;
        let either = ((more as f64 + fewer as f64 + 1.0) / padded).min(1.0);
        let half = Z * ((either - middle * middle).max(0.0) / padded).sqrt();
        Self { value, low: (middle - half).clamp(-1.0, value), high: (middle + half).clamp(value, 1.0) }
    }

    /// The difference from a figure that was measured apart, with Newcombe's interval.
    pub(super) fn less(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }

    #[must_use]
    pub fn negated(self) -> Self {
        Self { value: 0.0 - self.value, low: -self.high, high: -self.low }
    }

    /// How often noise would put a figure with such an interval so far from zero.
    pub(super) fn chance(self) -> f64 {
        chance_of(self.value, (self.high - self.low) / (2.0 * Z))
    }

    /// The same figure in a unit that is this many times as large.
    pub(super) fn divided(self, unit: f64) -> Self {
        Self { value: self.value / unit, low: self.low / unit, high: self.high / unit }
    }

    /// A rate as `71% ± 3`. One that is near an end has a lopsided interval, which is written out.
    pub fn percent(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| 100.0 * it);
        let (half, digits) = ((high - low) / 2.0, usize::from(high - low < 3.0));
        // However many games there are, an interval must not be rounded to nothing.
        let (shown_low, shown_high) = (low.min(99.9), high.max(0.1));
        if (value - low - half).abs() > half / 3.0 {
            format!("{value:.digits$}% ({shown_low:.digits$} to {shown_high:.digits$})")
        } else {
            format!("{value:.digits$}% ± {:.digits$}", half.max(0.1))
        }
    }

    /// A change as `+6.0 ± 1.5`, in units of `1 / scale`. A lopsided interval is written out.
    pub fn change(self, scale: f64) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| scale * it);
        let half = (high - low) / 2.0;
        if !half.is_finite() {
            format!("{value:+.1} (too few games to bound it)")
        } else if (value - low - half).abs() > (half / 5.0).max(0.05) {
            format!("{value:+.1} ({low:+.1} to {high:+.1})")
        } else {
            format!("{value:+.1} ± {half:.1}")
        }
    }

    /// A mean as `0.27 ± 0.04`.
    pub fn fine(self) -> String {
        let half = (self.high - self.low) / 2.0;
        if half.is_finite() { format!("{:.2} ± {half:.2}", self.value) } else { format!("{:.2}", self.value) }
    }

    /// A mean as `32.7 ± 0.4`.
    pub fn plain(self) -> String {
        format!("{:.1} ± {:.1}", self.value, (self.high - self.low) / 2.0)
    }
}

/// Whole numbers, added up exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, i128, i128)", into = "(u64, i128, i128)")]
pub(super) struct Moments {
    count: u64,
    sum: i128,
    squares: i128,
}

impl From<(u64, i128, i128)> for Moments {
    fn from((count, sum, squares): (u64, i128, i128)) -> Self {
        Self { count, sum, squares }
    }
}

impl From<Moments> for (u64, i128, i128) {
    fn from(moments: Moments) -> Self {
        (moments.count, moments.sum, moments.squares)
    }
}

impl Sum for Moments {
    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }
}

impl Moments {
    pub fn of(value: i64) -> Self {
        Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) }
    }

    pub fn count(self) -> u64 {
        self.count
    }

    /// With as many zeros added as bring the count up to this.
    pub fn padded(self, count: u64) -> Self {
        Self { count: count.max(self.count), ..self }
    }

    fn around_mean(self, error: f64) -> Estimate {
        let value = self.sum as f64 / self.count.max(1) as f64;
        Estimate { value, low: value - Z * error, high: value + Z * error }
    }

    pub fn mean(self) -> Estimate {
        let count = self.count.max(2) as f64;
        let variance =
            (self.squares as f64 - (self.sum as f64).powi(2) / self.count.max(1) as f64).max(0.0) / (count - 1.0);
        self.around_mean((variance / count).sqrt())
    }

    /// For differences between pairs: the chance that noise would give a mean so far from zero. The spread is
    /// measured from zero, as in McNemar's test, so a few lucky pairs cannot make it look small.
    pub fn chance_of_mean(self) -> f64 {
        chance_of(self.sum as f64, (self.squares.max(0) as f64).sqrt())
    }

    pub fn is_all_zero(self) -> bool {
        self.squares == 0
    }

    /// The mean with Student's interval, which holds for few values too. One value bounds nothing.
    pub fn mean_of_few(self) -> Estimate {
        let Estimate { value, high, .. } = self.mean();
        let half = StudentsT::new(0.0, 1.0, self.count as f64 - 1.0)
            .map_or(f64::INFINITY, |spread| spread.inverse_cdf(1.0 - FALSE_ALARMS / 2.0) * (high - value) / Z);
        Estimate { value, low: value - half, high: value + half }
    }

    /// The mean of differences from `-unit` to `unit`, in that unit. The interval counts one more pair at each end,
    /// so that it does not shrink to nothing when all the pairs agree.
    pub fn mean_of_pairs(self, unit: i64) -> Estimate {
        let mut padded = self;
        padded.add(Self::of(unit));
        padded.add(Self::of(-unit));
        let (value, wide) = (self.mean().divided(unit as f64).value, padded.mean_of_few().divided(unit as f64));
        Estimate { value, low: wide.low.clamp(-1.0, value), high: wide.high.clamp(value, 1.0) }
    }

    pub fn total(self) -> i128 {
        self.sum
    }

    /// For differences of `-unit`, 0 or `unit`: the change of a rate between pairs, with Tango's score interval.
    /// That stays within -1 and 1, and does not shrink to nothing when all the pairs agree.
    pub fn change_of_rate(self, unit: u64) -> Estimate {
        let (pairs, unit) = (self.count.max(1) as f64, unit as f64);
        let (lead, unlike) = (self.sum as f64 / unit, self.squares as f64 / (unit * unit));
        let falls = (unlike - lead) / 2.0;
        let is_plausible = |change: f64| {
            // The likeliest share of pairs that fall, if this were the true change, is a root of a quadratic.
            let linear = change * (2.0 * pairs - lead) - unlike;
            let root = (linear * linear + 8.0 * pairs * falls * change * (1.0 - change)).max(0.0).sqrt();
            let falling = (root - linear) / (4.0 * pairs);
            (lead - pairs * change).powi(2) <= Z * Z * pairs * (2.0 * falling + change * (1.0 - change))
        };
        let value = (lead / pairs).clamp(-1.0, 1.0);
        Estimate { value, low: boundary(value, -1.0, is_plausible), high: boundary(value, 1.0, is_plausible) }
    }
}

/// Where `holds` stops being true, between a number for which it is and one for which it is not.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside
}

/// The chance of noise with this spread being at least so far from zero.
pub(super) fn chance_of(distance: f64, spread: f64) -> f64 {
    if spread > 0.0 { libm::erfc(distance.abs() / spread / std::f64::consts::SQRT_2) } else { 1.0 }
}

/// Holm's rule: which of these chances are too small for noise, with one allowance of false alarms for all.
pub(super) fn real_among(chances: &[f64]) -> Vec<bool> {
    let mut sorted = chances.to_vec();
    sorted.sort_by(f64::total_cmp);
    let passes = |(rank, chance): &(usize, f64)| chance * (chances.len() - rank) as f64 <= FALSE_ALARMS;
    let limit = sorted.into_iter().enumerate().take_while(passes).last().map_or(-1.0, |it| it.1);
    chances.iter().map(|&it| it <= limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_and_tests_match_the_textbook() {
        let rate = Estimate::rate(81.0, 263);
        assert!((rate.low - 0.2553).abs() < 1e-4 && (rate.high - 0.3662).abs() < 1e-4);
        assert_eq!(rate.percent(), "31% ± 6");
        assert_eq!(Estimate::rate(0.0, 20).percent(), "0% (0 to 16)");
        assert!((chance_of(Z, 1.0) - 0.05).abs() < 1e-6);
        assert_eq!(real_among(&[0.01, 0.04, 0.03, 0.005]), [true, false, false, true]);
    }

    /// Of 2,000 samples, the percentage whose interval holds the truth.
    fn coverage(truth: f64, mut sample: impl FnMut(&mut dyn FnMut() -> f64) -> Estimate) -> usize {
        let mut chance = crate::state::Chance::new(7);
        let mut uniform = || chance.below(1_000_000) as f64 / 1e6;
        (0..2000).map(|_| sample(&mut uniform)).filter(|it| (it.low..=it.high).contains(&truth)).count() / 20
    }

    #[test]
    fn a_lead_a_difference_and_a_loss_are_covered_about_95_times_in_100() {
        for (games, one, other) in [(30, 0.5, 0.5), (100, 0.6, 0.3), (400, 0.9, 0.05), (200, 0.04, 0.02)] {
            let lead = coverage(one - other, |uniform| {
                let draws: Vec<f64> = (0..games).map(|_| uniform()).collect();
                let count = |range: std::ops::Range<f64>| draws.iter().filter(|it| range.contains(it)).count() as u64;
                Estimate::lead(count(0.0..one), count(one..one + other), games)
            });
            let difference = coverage(one - other, |uniform| {
                let mut rate = |truth| Estimate::rate((0..games).filter(|_| uniform() < truth).count() as f64, games);
                rate(one).less(rate(other))
            });
            let loss = coverage(one - other / 2.0, |uniform| {
                let mut pairs = Moments::default();
                for draw in (0..games).map(|_| uniform()) {
                    pairs.add(Moments::of(if draw < one { 2 } else { -i64::from(draw < one + other) }));
                }
                pairs.mean_of_pairs(2)
            });
            println!("{games} games: {lead}, {difference}, {loss}");
            assert!([lead, difference, loss].iter().all(|it| (93..=98).contains(it)), "{lead} {difference} {loss}");
        }
    }

    fn moments(counts: &[(i64, usize)]) -> Moments {
        let mut all = Moments::default();
        for &(value, times) in counts {
            (0..times).for_each(|_| all.add(Moments::of(value)));
        }
        all
    }

    #[test]
    fn changes_have_the_textbook_intervals() {
        // The mean is 3 and its error the root of a half, and Student's bound for four degrees is 2.776.
        assert_eq!(moments(&[(1, 1), (2, 1), (3, 1), (4, 1), (5, 1)]).mean_of_few().change(1.0), "+3.0 ± 2.0");
        assert_eq!(moments(&[(6, 60)]).mean_of_few().change(1.0), "+6.0 ± 0.0");
        // With no unlike pair, Tango's bounds are Z² / (n + Z²).
        assert_eq!(moments(&[(0, 50)]).change_of_rate(7).change(100.0), "+0.0 ± 7.1");
        assert_eq!(moments(&[(-7, 50)]).change_of_rate(7).change(100.0), "-100.0 (-100.0 to -85.7)");
    }
}
