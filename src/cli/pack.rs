//! `rulesmith pack`

use std::path::PathBuf;

use serde_json::json;

use super::common::{GameFlags, Usage};
use super::output::{self, note};
use crate::network;
use crate::ruleset::{Catalog, PACK_EXTENSION, is_pack};
use crate::store::{file_stem, keep_earlier, write_whole};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game's id, a variant as GAME/VARIANT, or the path of a game folder or a TOML file
    game: String,
    /// The file to write [default: the game's id, with .rulesmith]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (game, catalog) = (GameFlags::default().game(&args.game, &[])?, Catalog::standard());
    // A copy of a game may still have the original's name, but never its id.
    let rules = game.rules();
    let stem = file_stem(if catalog.ids().contains(&rules.id) { &rules.id } else { &rules.name });
    let path = args.out.clone().unwrap_or_else(|| format!("{stem}.{PACK_EXTENSION}").into());
    if !is_pack(&path) || path.is_dir() {
        return Err(Usage(format!("--out needs the name of a file that ends in .{PACK_EXTENSION}")).into());
    }
    // One that has been trained on this machine takes the place of the one in the game's folder.
    let adopted = game
        .networks()
        .adopted
        .as_ref()
        .filter(|network| network.place.ends_with(&format!("adopted.{}", network::EXTENSION)));
    let packed = catalog.pack(game.rules(), &[(network::EXTENSION, adopted.map(|network| network.to_bytes()))])?;
    packed.left_out.iter().for_each(|cause| note(format!("warning: left out, because {cause}")));

    let is_same_game =
        || catalog.load(&path.to_string_lossy(), &[]).is_ok_and(|earlier| earlier.name == game.rules().name);
    if path.metadata().is_ok_and(|file| file.len() > 0) && !is_same_game() {
        note(keep_earlier(&path)?);
    }
    write_whole(&path, &packed.bytes)?;
    let name = path.to_string_lossy();
    output::result(args.json, &json!({ "path": name, "files": packed.files, "bytes": packed.bytes.len() }), || {
        let (files, size) = (packed.files.len(), packed.bytes.len().div_ceil(1024));
        format!("Wrote {name}: {files} files in {size} KB\nTo play it: rulesmith play {}", output::quoted(&name))
    })
}
