//! The settings that `tune` may try.

use std::str::FromStr;

use crate::lab::LabError;
use crate::ruleset::{OptionValue, Ruleset, Setting, suggestion, with_typing_mistake};
use crate::state::Chance;

/// How many settings are tried at first, if there are more.
const FIRST_SETTINGS: u64 = 32;

/// The values of one option: `NAME=LO..HI`, `NAME=LO..HI:STEP` or `NAME=A,B,C`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub name: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Values {
    /// The numbers count in tenths if `places` is 1, in hundredths if it is 2, and so on.
    Range {
        low: i64,
        high: i64,
        step: u64,
        places: u32,
    },
    List(Vec<OptionValue>),
}

/// With no step, it goes by the last digit that is written.
fn range(low: &str, high: &str, step: Option<&str>) -> Result<Values, String> {
    const MAX_PLACES: usize = 9;
    let places_in = |text: &str| text.trim().split_once('.').map_or(0, |(_, digits)| digits.len());
    let places = [low, high].into_iter().chain(step).map(places_in).max().unwrap_or(0).min(MAX_PLACES);
    let units = |text: &str| {
        let (whole, digits) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let is_number = digits.len() <= places && text.contains(|it: char| it.is_ascii_digit());
        let units = format!("{whole}{digits:0<places$}").parse::<i64>().ok().filter(|_| is_number);
        units.ok_or_else(|| {
            with_typing_mistake(format!("`{text}` is not a number with at most {MAX_PLACES} decimal places"), text)
        })
    };
    let step = step.map_or(Ok(1), units)?.max(0) as u64;
    Ok(Values::Range { low: units(low)?, high: units(high)?, step, places: places as u32 })
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) = text
            .split_once('=')
            .ok_or_else(|| with_typing_mistake("expected NAME=LO..HI, NAME=LO..HI:STEP or NAME=A,B,C", text))?;
        let values = if let Some((low, rest)) = values.split_once("..") {
            let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
            range(low, high, step)?
        } else {
            let words = values.split(',').filter(|it| !it.trim().is_empty());
            Values::List(
                words.map(|it| Ok(format!("_={it}").parse::<Setting>()?.value)).collect::<Result<_, String>>()?,
            )
        };
        Ok(Self { name: name.trim().to_owned(), values })
    }
}

impl Axis {
    fn len(&self) -> u64 {
        match self.values {
            Values::Range { low, high, step, .. } if low <= high && step > 0 => {
                (high.abs_diff(low) / step).saturating_add(1)
            }
            Values::Range { .. } => 0,
            Values::List(ref values) => values.len() as u64,
        }
    }

    fn value(&self, place: u64) -> OptionValue {
        match &self.values {
            &Values::Range { low, step, places, .. } => {
                let units = low.saturating_add_unsigned(place * step);
                let decimal = (units as f64 / 10_u64.pow(places) as f64).try_into().ok().filter(|_| places > 0);
                decimal.map_or(OptionValue::Integer(units), OptionValue::Decimal)
            }
            Values::List(values) => values[place as usize].clone(),
        }
    }

    /// With its name as the game spells it, if the game allows all its values.
    fn checked(&self, rules: &Ruleset) -> Result<Self, String> {
        let option = rules.option(&self.name).ok_or_else(|| {
            let help = suggestion(&self.name, rules.settable().map(|it| &it.name))
                .map_or(String::new(), |it| format!("; {it}"));
            format!("this game has no option called `{}`{help}", self.name)
        })?;
        let last = self
            .len()
            .checked_sub(1)
            .ok_or_else(|| format!("the range of `{}` is empty; put the lower number first", option.name))?;
        let admit = |value: OptionValue| {
            option
                .domain
                .admit(&value)
                .ok_or_else(|| format!("the option `{}` must be {}, not {value}", option.name, option.domain))
        };
        let values = match &self.values {
            Values::List(values) => {
                let values: Vec<_> = values.iter().cloned().map(admit).collect::<Result<_, _>>()?;
                Values::List(
                    values
                        .iter()
                        .enumerate()
                        .filter(|(place, it)| !values[..*place].contains(it))
                        .map(|it| it.1.clone())
                        .collect(),
                )
            }
            range => admit(self.value(0)).and(admit(self.value(last))).map(|_| range.clone())?,
        };
        Ok(Self { name: option.name.clone(), values })
    }
}

/// A setting, as a place on each axis.
pub(super) type Point = Vec<u64>;

#[derive(Debug)]
pub(super) struct Space(pub Vec<Axis>);

impl Space {
    pub fn new(axes: &[Axis], rules: &Ruleset) -> Result<Self, LabError> {
        let axes: Vec<Axis> =
            axes.iter().map(|it| it.checked(rules)).collect::<Result<_, _>>().map_err(LabError::Refused)?;
        match axes.iter().enumerate().find(|(place, axis)| axes[..*place].iter().any(|it| it.name == axis.name)) {
            Some((_, twice)) => Err(LabError::Refused(format!("`{}` is varied twice", twice.name))),
            None => Ok(Self(axes)),
        }
    }

    pub fn settings(&self, point: &Point) -> Vec<Setting> {
        self.0
            .iter()
            .zip(point)
            .map(|(axis, &place)| Setting { name: axis.name.clone(), value: axis.value(place) })
            .collect()
    }

    /// Every setting if there are few, and otherwise a Latin hypercube: even steps along each axis, paired at random.
    pub fn first(&self, chance: &mut Chance) -> Vec<Point> {
        let size = self.0.iter().fold(1_u64, |size, it| size.saturating_mul(it.len()));
        if size <= FIRST_SETTINGS {
            let point = |number: u64| {
                self.0
                    .iter()
                    .scan(number, |left, it| Some(std::mem::replace(left, *left / it.len()) % it.len()))
                    .collect()
            };
            return (0..size).map(point).collect();
        }
        let mut points = vec![Point::new(); FIRST_SETTINGS as usize];
        for axis in &self.0 {
            let last = u128::from(FIRST_SETTINGS - 1);
            let mut places: Vec<u64> =
                (0..=last).map(|it| ((it * u128::from(axis.len() - 1) + last / 2) / last) as u64).collect();
            chance.shuffle(&mut places);
            points.iter_mut().zip(places).for_each(|(point, place)| point.push(place));
        }
        points
    }

    /// The settings a step from one along each axis. Steps halve with each round.
    pub fn around(&self, point: &Point, round: u32) -> Vec<Point> {
        let across = (FIRST_SETTINGS as f64).powf(1.0 / self.0.len() as f64).max(3.0);
        let neighbours = self.0.iter().enumerate().flat_map(|(index, axis)| {
            let step = ((axis.len() as f64 / across) as u64 >> (round + 1)).max(1);
            let places = [point[index].saturating_sub(step), point[index].saturating_add(step).min(axis.len() - 1)];
            places.map(|place| [&point[..index], &[place], &point[index + 1..]].concat())
        });
        neighbours.collect()
    }
}
