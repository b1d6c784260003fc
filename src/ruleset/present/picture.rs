//! A piece's picture file. It is only read here; the `media` folder draws it.

use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use crate::ruleset::files::folder::{Folder, GameFile, PICTURE_EXTENSIONS};
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::Text;
use crate::ruleset::{Diagnostic, Span, closest, decode};

const MAX_PICTURE_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug)]
pub struct Picture {
    /// The file's name, for messages.
    pub file: String,
    /// An SVG as UTF-8, a PNG or a JPEG; or why it cannot be used, which does not stop the game.
    pub bytes: Result<Arc<[u8]>, String>,
    /// Where the TOML names the file.
    pub span: Span,
}

impl Picture {
    pub(crate) fn read(lineage: &Lineage, path: &Text) -> Result<Self, Diagnostic> {
        let (writer, file) = lineage.locate(path)?;
        let error = |cause: String| lineage.sources.error(path.span(), cause);
        file.must_end_in(&PICTURE_EXTENSIONS).map_err(error)?;
        let stored = file.read_start(MAX_PICTURE_BYTES).map_err(|cause| {
            let near = closest(file.path.rsplit('/').next().unwrap_or_default(), file.neighbours());
            error(cause).maybe_help(near.filter(|_| !file.exists()).map(|it| format!("did you mean `{it}`?")))
        })?;
        let contents = Contents::of(&file, stored);
        let text = contents.as_ref().map(|it| it.text.clone()).unwrap_or_default();
        writer.keep(&file, text).map_err(error)?;
        Ok(Self { file: file.name(), bytes: contents.map(|it| it.bytes.into()), span: path.span().into() })
    }
}

struct Contents {
    bytes: Vec<u8>,
    /// What a save holds for the file: an SVG as it is, and any other picture in Base64.
    text: String,
}

impl Contents {
    fn of(file: &GameFile, stored: Vec<u8>) -> Result<Self, String> {
        let is_svg = file.ends_in(&[".svg"]);
        let bytes = match file.folder {
            Folder::Memory(_) if !is_svg => BASE64_STANDARD.decode(stored).map_err(|_| "its copy is damaged")?,
            _ => stored,
        };
        if bytes.len() as u64 > MAX_PICTURE_BYTES {
            return Err(format!("it is larger than {} MB", MAX_PICTURE_BYTES >> 20));
        } else if !is_svg {
            return Ok(Self { text: BASE64_STANDARD.encode(&bytes), bytes });
        }
        let text = decode(&bytes).whole()?;
        Ok(Self { bytes: text.clone().into_bytes(), text })
    }
}
