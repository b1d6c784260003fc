//! The `[sounds]` table. The files are read when they are played, so a game loads without them.

use crate::ruleset::files::folder::GameFile;
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{SoundKeys, Text};
use crate::ruleset::{Diagnostic, Span, suggestion};

const MAX_SOUND_BYTES: u64 = 32 << 20;

/// A sound file of a game, and where the TOML names it.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundFile {
    pub(crate) file: GameFile,
    pub span: Span,
}

impl SoundFile {
    /// The file's name, for messages.
    pub fn name(&self) -> String {
        self.file.name()
    }

    /// The file's bytes, or a sentence that says why they cannot be read.
    pub fn read(&self) -> Result<Vec<u8>, String> {
        self.file.read_bytes(MAX_SOUND_BYTES)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Music {
    #[default]
    Calm,
    Battle,
    Silence,
    File(SoundFile),
}

/// Where an effect is `None`, the engine's own is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sounds {
    pub music: Music,
    pub step: Option<SoundFile>,
    pub capture: Option<SoundFile>,
    pub result: Option<SoundFile>,
}

impl Sounds {
    pub(crate) fn read(lineage: &Lineage, keys: &SoundKeys) -> Result<Self, Diagnostic> {
        let file =
            |path: &Text| Ok::<_, Diagnostic>(SoundFile { file: lineage.locate(path)?.1, span: path.span().into() });
        let music = match keys.music.as_ref().map(|it| (it.get_ref().as_str(), it)) {
            None | Some(("calm", _)) => Music::Calm,
            Some(("battle", _)) => Music::Battle,
            Some(("none", _)) => Music::Silence,
            Some((name, path)) if name.contains('.') => Music::File(file(path)?),
            Some((name, path)) => {
                let error = lineage.sources.error(path.span(), format!("`{name}` is neither a tune nor a file"));
                return Err(error.maybe_help(suggestion(name, ["calm", "battle", "none"])));
            }
        };
        let effect = |path: &Option<Text>| path.as_ref().map(file).transpose();
        Ok(Self { music, step: effect(&keys.step)?, capture: effect(&keys.capture)?, result: effect(&keys.result)? })
    }

    pub fn files(&self) -> impl Iterator<Item = &SoundFile> {
        let music = if let Music::File(file) = &self.music { Some(file) } else { None };
        music.into_iter().chain(&self.step).chain(&self.capture).chain(&self.result)
    }
}
