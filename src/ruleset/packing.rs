//! Making a pack. It takes only the files that a game uses, since other things may lie in the same folder.

use std::collections::BTreeMap;

use super::files::folder::{Folder, GAME_FILE, GameFile};
use super::files::lineage::Lineage;
use super::files::pack::Pack;
use super::present::scenario;
use super::{Catalog, Diagnostic, Diagnostics, Domain, Lesson, OptionValue, Ruleset, Setting, validate};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// A pack that is ready to be written.
pub struct Packed {
    pub bytes: Vec<u8>,
    /// The paths in it.
    pub files: Vec<String>,
    /// A sentence on each thing that had to be left out.
    pub left_out: Vec<String>,
}

/// Where a file's folder goes in a pack. It keeps its name, which is what `extends` finds it by.
fn prefix_of(toml: &GameFile) -> String {
    let folder = match &toml.folder {
        _ if toml.is_loose() => None,
        Folder::Disk(path) if path.file_name().is_none() => path.canonicalize().ok(),
        Folder::Disk(path) | Folder::Shipped(path) => Some(path.clone()),
        Folder::Packed(_, prefix) => return prefix.clone(),
        Folder::Memory(_) => None,
    };
    folder.and_then(|path| Some(format!("{}/", path.file_name()?.to_str()?))).unwrap_or_default()
}

#[derive(Default)]
struct Packer {
    files: BTreeMap<String, Vec<u8>>,
    left_out: Vec<String>,
}

impl Packer {
    fn add(&mut self, prefix: &str, file: &GameFile) {
        match file.read_bytes(MAX_FILE_BYTES) {
            Ok(bytes) => drop(self.files.insert(format!("{prefix}{}", file.path), bytes)),
            Err(cause) => self.left_out.push(cause),
        }
    }

    /// All but its parents that are built in. `companions` are the extensions of files that go with a TOML file.
    fn add_ruleset(&mut self, rules: &Ruleset, companions: &[&str]) {
        let own_folder = rules.origins.last().map(|own| &own.folder);
        for (toml, part) in rules.origins.iter().zip(&rules.bundle.parts) {
            if matches!(toml.folder, Folder::Shipped(_)) && Some(&toml.folder) != own_folder {
                continue;
            }
            let mut files: Vec<GameFile> =
                part.files.keys().map(|path| GameFile::new(toml.folder.clone(), path)).collect();
            files.extend(
                rules.look.sounds.files().map(|sound| sound.file.clone()).filter(|it| it.folder == toml.folder),
            );
            files.extend(Lesson::files(toml));
            let beside =
                companions.iter().filter_map(|extension| toml.beside(&format!("{}.{extension}", toml.stem())).ok());
            files.extend(beside.filter(GameFile::exists));
            files.iter().for_each(|file| self.add(&prefix_of(toml), file));
        }
    }
}

impl Catalog {
    /// An option may choose a file, as in `art = "$skin"`, so each choice that could be a file's name is tried.
    fn add_with_choices(&self, packer: &mut Packer, rules: &Ruleset, companions: &[&str]) {
        packer.add_ruleset(rules, companions);
        let Some(own) = rules.origins.last() else { return };
        for option in &rules.options {
            let Domain::Choice(choices) = &option.domain else { continue };
            for choice in choices.iter().filter(|choice| choice.contains('.')) {
                let setting = Setting { name: option.name.clone(), value: OptionValue::Choice(choice.clone()) };
                let load = || {
                    validate::draft(rules.id.clone(), Lineage::read(&self.roots, own.clone())?, &[setting])?.finish()
                };
                match load() {
                    Ok(chosen) => packer.add_ruleset(&chosen, companions),
                    Err(faults) => packer.left_out.push(format!("`{}={choice}` does not load\n{faults}", option.name)),
                }
            }
        }
    }

    /// A game with its variants, or a variant by itself. `extra` holds files to go beside its TOML, by their extensions.
    pub fn pack(&self, rules: &Ruleset, extra: &[(&str, Option<Vec<u8>>)]) -> Result<Packed, Diagnostics> {
        let own = rules.origins.last().ok_or_else(|| Diagnostic::new("the game has no file"))?;
        let (mut packer, prefix) = (Packer::default(), prefix_of(own));
        let companions: Vec<&str> = extra.iter().map(|(extension, _)| *extension).collect();
        self.add_with_choices(&mut packer, rules, &companions);
        // Scenarios may be of any variant of the same folder, and lessons show them.
        let base = rules.origins.iter().position(|toml| toml.folder == own.folder && toml.path == GAME_FILE);
        for variant in base.into_iter().flat_map(|base| self.variants_beside(&rules.id, &rules.origins[base])) {
            match variant.and_then(super::Draft::finish) {
                Ok(variant) => self.add_with_choices(&mut packer, &variant, &companions),
                Err(faults) => packer.left_out.push(format!("a variant does not load\n{faults}")),
            }
        }
        for toml in rules.origins.iter().filter(|toml| toml.path == GAME_FILE || *toml == own) {
            let is_packed = packer.files.contains_key(&format!("{}{}", prefix_of(toml), toml.path));
            if is_packed && !prefix_of(toml).is_empty() {
                scenario::files_beside(toml).iter().for_each(|file| packer.add(&prefix_of(toml), file));
            }
        }
        let main = format!("{prefix}{}", own.path);
        for (extension, bytes) in extra.iter().filter_map(|(extension, bytes)| Some((extension, bytes.clone()?))) {
            let stem = main.rsplit_once('.').map_or(main.as_str(), |(stem, _)| stem);
            packer.files.insert(format!("{stem}.{extension}"), bytes);
        }
        let pack = Pack { name: "the pack".to_owned(), main, files: packer.files };
        let bytes = pack.to_bytes()?;

        let opened = GameFile::of_pack(Pack::from_bytes(pack.name.clone(), &bytes)?);
        let again = validate::draft(rules.id.clone(), Lineage::read(&self.roots, opened)?, &[])?.finish()?;
        if again.bundle.parts != rules.bundle.parts {
            let help = "give each game and parent a folder with a name of its own";
            return Err(Diagnostic::new("two of this game's files would have the same place in a pack")
                .help(help)
                .into());
        }
        Ok(Packed { bytes, files: pack.files.into_keys().collect(), left_out: packer.left_out })
    }
}
