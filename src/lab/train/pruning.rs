//! Dropping the inputs that do not earn their time. Two copies of the learner study the same samples, one of them blind
//! to a family of inputs. If that one does nearly as well, the family goes.

use super::families::Family;
use super::learner::Learner;
use super::samples::Samples;
use crate::network::Layout;

const RATE: f32 = 0.002;
/// How many times the error may grow for the speed that a family costs.
const TOLERANCE: f32 = 1.11;

fn error_after_study(mut learner: Learner, samples: &Samples, batches: usize) -> (Learner, f32) {
    let errors: Vec<f32> =
        (0..batches).map(|batch| learner.study(samples, RATE * (1.1 - batch as f32 / batches as f32))).collect();
    (learner, errors[batches * 2 / 3..].iter().sum())
}

fn blind_to(family: Family, learner: &mut Learner, samples: &Samples) {
    for band in learner.layout.bands() {
        if family.holds(&learner.layout.inputs[band.input].source) {
            learner.blind(&band, samples);
        }
    }
}

/// Drops every family, which leaves what the state itself holds.
pub(super) fn strip(learner: &Learner, samples: &Samples, batches: usize) -> (Learner, Layout) {
    let (mut blind, mut kept) = (learner.clone(), learner.layout.clone());
    for family in Family::ALL {
        blind_to(family, &mut blind, samples);
        kept.inputs.retain(|input| !family.holds(&input.source));
    }
    (error_after_study(blind, samples, batches).0, kept)
}

/// The layout that is left. `has_time` can end the trials early.
pub(super) fn prune(
    learner: &Learner,
    samples: &Samples,
    batches: usize,
    has_time: impl Fn() -> bool,
) -> (Learner, Layout) {
    let mut kept = learner.layout.clone();
    let mut seeing = learner.clone();
    let (mut result, mut error) = error_after_study(seeing.clone(), samples, batches);
    for family in Family::ALL {
        if !has_time() || !kept.inputs.iter().any(|input| family.holds(&input.source)) {
            continue;
        }
        let mut blind = seeing.clone();
        blind_to(family, &mut blind, samples);
        blind.chance = seeing.chance;
        let (studied, blind_error) = error_after_study(blind.clone(), samples, batches);
        if blind_error < error * TOLERANCE {
            (seeing, result, error) = (blind, studied, blind_error);
            kept.inputs.retain(|input| !family.holds(&input.source));
        }
    }
    (result, kept)
}
