//! From a lineage of TOML files to a [`Ruleset`].

use super::declare::{options, reading};
use super::files::lineage::Lineage;
use super::files::spreadsheet::flag_or_number;
use super::keys::schema::{GameKeys, OptionTables};
use super::keys::stats::{self, StatChange};
use super::keys::{document, seating, sums, tree, typed};
use super::present::look;
use super::{
    Bundle, Diagnostic, Diagnostics, GameOption, OptionValue, Positions, Ruleset, Setting, Severity, same_word,
};

/// A ruleset whose TOML may have faults, though none that keeps its scripts from being checked.
#[derive(Debug)]
pub struct Draft {
    pub(crate) rules: Ruleset,
    pub(crate) faults: Vec<Diagnostic>,
}

impl Draft {
    /// The ruleset, if it has no faults.
    pub fn finish(self) -> Result<Ruleset, Diagnostics> {
        Diagnostics::check(self.faults).map(|()| self.rules)
    }
}

impl Ruleset {
    /// Loads a ruleset again from a copy of its files, reading nothing else.
    pub fn from_bundle(bundle: &Bundle, id: &str, settings: &[Setting]) -> Result<Self, Diagnostics> {
        let rules = draft(id.to_owned(), Lineage::of(bundle.files())?, settings)?.finish()?;
        Ok(Self { name: bundle.name.clone(), bundle: bundle.clone(), ..rules })
    }
}

pub(super) fn draft(id: String, lineage: Lineage, settings: &[Setting]) -> Result<Draft, Diagnostics> {
    let mut faults = Vec::new();
    let rules = ruleset(id, &lineage, settings, &mut faults).map_err(|fatal| faults.extend(fatal.0));
    faults.sort_by_key(|it| it.location.as_ref().map(|at| (at.file.clone(), at.line, at.column)));
    match rules {
        Ok(rules) => Ok(Draft { rules, faults }),
        Err(()) => {
            // Such a fault points at the stat's line, and not at the value that has replaced it.
            let points_at_line = faults.iter().any(|fault| fault.location.is_some());
            let stats = settings.iter().filter(|setting| points_at_line && setting.name.contains('.'));
            let notes = stats
                .map(|it| Diagnostic::new(format!("`{}` is set to {}", it.name, it.value)).severity(Severity::Note));
            let notes: Vec<Diagnostic> = notes.collect();
            Err(Diagnostics::distinct([faults, notes].concat()))
        }
    }
}

/// Adds to `faults` those that leave every name standing. The others are the error.
fn ruleset(
    id: String,
    lineage: &Lineage,
    settings: &[Setting],
    faults: &mut Vec<Diagnostic>,
) -> Result<Ruleset, Diagnostics> {
    let (keys, options) = merged_keys(lineage, settings, faults)?;
    let (mut declared, fatal) = reading::read(lineage, &keys, options, faults)?;
    let is_set = |option: &&GameOption| settings.iter().any(|setting| same_word(&setting.name, &option.name));
    let set_stats = declared.stat_options.iter().filter(is_set);
    declared.stat_settings =
        set_stats.map(|stat| Setting { name: stat.name.clone(), value: stat.value.clone() }).collect();
    let rules = Ruleset {
        id,
        name: lineage.name(),
        about: keys.about.trim().to_owned(),
        kind: keys.kind.trim().to_lowercase(),
        credit: keys.credit.trim().to_owned(),
        positions: Positions::read(&declared, &keys.positions).map_err(|fault| faults.push(fault)).unwrap_or_default(),
        look: look::read(&declared, lineage, &keys, faults),
        scripts: lineage.scripts.clone(),
        display_code: Vec::new(),
        additions: lineage.additions()?,
        // By now, the art and the translations have been read too.
        bundle: lineage.bundle(),
        origins: lineage.generations.iter().map(|it| it.file.clone()).collect(),
        declared,
    };
    Diagnostics::check(fatal).map(|()| rules)
}

/// A stat is set in the same ways as it is written in a table.
fn stat_literal(setting: &Setting) -> Result<String, Diagnostic> {
    let flag_or_number = match &setting.value {
        OptionValue::Choice(word) => {
            flag_or_number(word).map_err(|cause| Diagnostic::new(format!("`{}`: {cause}", setting.name)))?
        }
        _ => None,
    };
    Ok(flag_or_number.unwrap_or_else(|| setting.value.to_string()))
}

/// Merges the files, settles the options, and reads the keys with `"$option"` filled in.
fn merged_keys(
    lineage: &Lineage,
    settings: &[Setting],
    faults: &mut Vec<Diagnostic>,
) -> Result<(GameKeys, Vec<GameOption>), Diagnostics> {
    let sources = &lineage.sources;
    let mut merged = lineage.merged()?;
    let written_changes = stats::take_changes(merged.get_mut());
    let (stat_settings, settings): (Vec<Setting>, Vec<Setting>) =
        settings.iter().cloned().partition(|it| it.name.contains('.'));
    let literals: Vec<String> = stat_settings.iter().map(stat_literal).collect::<Result<_, _>>()?;
    let tables: OptionTables =
        typed::deserialize_all(sources, merged.clone(), faults).ok_or(Diagnostics(Vec::new()))?;
    let options = options::resolve(sources, &tables, &settings)?;
    let values: Vec<_> = options.iter().map(|it| (it.name.clone(), it.value.to_string())).collect();
    let mut sums = sums::Sums::new();
    merged.get_ref().values().for_each(|item| sums::all(item.get_ref(), &values, &mut sums));
    // From here the tree borrows from the values too, so it must not outlive them.
    let mut merged: document::Table<'_> = { merged };
    for (key, item) in merged.get_mut().iter_mut() {
        if !["options", "set"].contains(&key.get_ref().as_ref()) {
            document::substitute(sources, item, &values, &sums)?;
        }
    }
    let given = stat_settings.iter().zip(&literals);
    let given = given.map(|(setting, literal)| StatChange {
        name: setting.name.clone(),
        value: tree::value_of(literal),
        span: None,
    });
    for change in written_changes {
        stats::apply(sources, merged.get_mut(), change)?;
    }
    for change in given {
        stats::apply(sources, merged.get_mut(), change)?;
    }
    stats::start_attributes(sources, merged.get_mut())?;
    let absent = seating::bench(sources, merged.get_mut())?;
    let is_boardless = ["board", "pieces"].iter().all(|&key| merged.get_ref().get(key).is_none());
    if is_boardless {
        let top = merged.span();
        tree::insert(merged.get_mut(), "board", top, tree::value_of("{ columns = 1, rows = 1 }"));
    }
    let mut keys: GameKeys = typed::deserialize_all(sources, merged, faults).ok_or(Diagnostics(Vec::new()))?;
    (keys.absent, keys.is_boardless) = (absent, is_boardless);
    Ok((keys, options))
}
