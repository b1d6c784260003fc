//! `rulesmith print`

use std::path::PathBuf;

use serde_json::json;

use super::common::{GameFlags, Usage};
use super::output::{self, note};
use crate::print::{Edition, MARK, Paper};
use crate::ruleset::{Catalog, Setting};
use crate::scene::Theme;
use crate::scene::media::Helper;
use crate::store::{Store, file_stem, write_marked};
use crate::words::{LANGUAGES, Words};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game's id, a variant as GAME/VARIANT, or the path of a game folder or a TOML file
    game: String,
    /// The file to write [default: the game's name, with .pdf]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The size of the pages
    #[arg(long, value_enum, ignore_case = true, default_value_t = Paper::A4)]
    paper: Paper,
    /// The width of a cell, from 5 to 80 millimetres [default: up to 25, on as few pages as will do]
    #[arg(long, value_name = "MM", value_parser = clap::value_parser!(u8).range(5..=80))]
    cell: Option<u8>,
    /// The language of the rules and the cards [default: the window's]
    #[arg(long, value_name = "CODE", value_parser = LANGUAGES.map(|(code, ..)| code))]
    language: Option<String>,
    /// Set one of the game's options; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<Setting>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = GameFlags::default().game(&args.game, &args.settings)?;
    let path = args.out.clone().unwrap_or_else(|| format!("{}.pdf", file_stem(&game.rules().name)).into());
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) && path.exists() {
        return Err(Usage(format!("{} is there already; give --out a name that ends in .pdf", path.display())).into());
    }
    let language = args.language.clone().unwrap_or_else(|| Store::standard().settings().unwrap_or_default().language);
    let (words, catalog, theme) = (Words::new(&language), Catalog::standard(), Theme::for_paper());
    let edition = Edition {
        game: &game,
        catalog: &catalog,
        words: &words,
        theme: &theme,
        paper: args.paper,
        cell: args.cell.map(f32::from),
    };
    let printed = edition.print(&mut Helper::new(std::env::current_exe()?))?;
    printed.faults.iter().for_each(note);
    write_marked(&path, &printed.bytes, MARK)?.iter().for_each(note);
    output::result(args.json, &json!({ "path": path.to_string_lossy(), "pages": printed.pages }), || {
        let cells = printed.cell.map_or(String::new(), |width| format!(", with cells {width:.0} mm wide"));
        format!("Wrote {}: {} pages{cells}. Print it at its actual size.", path.display(), printed.pages)
    })
}
