//! Writing a variant that sets options, and perhaps a starting position.

use std::path::Path;

use super::files::folder::{GAME_FILE, GameFile, VARIANTS};
use super::files::roots::file_at;
use super::{Catalog, Diagnostic, Ruleset, Setting};

/// The first line of such a file, by which it is known to be safe to write again.
const MARK: &str = "# Written by the design lab. Remove this line to keep it from being written over.";

/// A variant that is about to be written.
pub struct VariantFile {
    /// What `extends` must say there.
    parent: String,
}

impl VariantFile {
    /// Fails if a file at `path` could not extend these rules, or would destroy something.
    pub fn new(catalog: &Catalog, rules: &Ruleset, path: &Path) -> Result<Self, Diagnostic> {
        let refusal = |cause: &str| Diagnostic::new(format!("cannot write a variant to {}: {cause}", path.display()));
        let child = file_at(path).ok_or_else(|| refusal("its name must end in .toml"))?;
        if rules.origins.iter().any(|it| is_same(it, &child)) {
            return Err(refusal("the game is made from that file"));
        } else if path.symlink_metadata().is_ok() && !child.read().is_ok_and(|it| it.is_empty() || it.starts_with(MARK))
        {
            return Err(refusal("there is another file of that name"));
        }
        let own = rules.origins.last().ok_or_else(|| refusal("the game has no file"))?;
        let folder =
            own.folder.on_disk().and_then(|it| Some(it.canonicalize().ok()?.file_name()?.to_str()?.to_owned()));
        let names = [
            Some(rules.id.clone()),
            folder.map(|it| if own.path == GAME_FILE { it } else { format!("{it}/{}", own.stem()) }),
            Some(own.stem().to_owned()),
            Some(own.path.trim_start_matches(&format!("{VARIANTS}/")).to_owned()),
            Some(format!("../{}", own.path)),
        ];
        let leads_there = |name: &String| {
            let found =
                if name.ends_with(".toml") { child.beside(name).ok() } else { catalog.roots.parent(&child, name) };
            found.is_some_and(|it| is_same(&it, own))
        };
        let lost = || {
            refusal("it would not find its parent from there").help(format!("put it in the game's {VARIANTS} folder"))
        };
        names.into_iter().flatten().find(leads_there).map(|parent| Self { parent }).ok_or_else(lost)
    }

    pub fn text(&self, name: Option<&str>, position: Option<&str>, settings: &[Setting]) -> String {
        let mut table = toml::Table::new();
        let texts = [("extends", Some(&*self.parent)), ("name", name), ("position", position)];
        table.extend(texts.into_iter().filter_map(|(key, text)| Some((key.to_owned(), text?.into()))));
        let set: toml::Table =
            settings.iter().filter_map(|it| Some((it.name.clone(), toml::Value::try_from(&it.value).ok()?))).collect();
        table.extend((!set.is_empty()).then(|| ("set".to_owned(), set.into())));
        format!("{MARK}\n{table}")
    }
}

fn is_same(one: &GameFile, other: &GameFile) -> bool {
    let real = |it: &GameFile| it.folder.on_disk()?.join(&it.path).canonicalize().ok();
    one == other || real(one).is_some_and(|it| Some(it) == real(other))
}
