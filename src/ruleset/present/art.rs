//! How one kind of piece is drawn.

use super::color::{Color, color};
use super::lookup::find;
use crate::ruleset::declare::regions;
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{ArtKey, PieceKeys, Text};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{Declarations, Diagnostic, Named, Picture, Seat};

const MAX_GUISES: usize = 32;

/// An attribute that is written on its piece.
#[derive(Clone, Copy, Debug)]
pub struct Readout {
    pub attribute: usize,
    /// The value at which its bar is full, if it has a bar.
    pub full: Option<i64>,
}

/// A piece's picture from some value of an attribute upwards.
#[derive(Clone, Debug)]
pub struct Guise {
    pub from: i32,
    pub picture: Picture,
}

#[derive(Clone, Debug, Default)]
pub struct Art {
    /// The seats take them in turn. There may be none.
    pub pictures: Vec<Picture>,
    /// The attribute that chooses among the guises.
    pub chosen_by: Option<usize>,
    /// The lowest value first.
    pub guises: Vec<Guise>,
    /// Drawn over each of its cells.
    pub overlay: Option<Picture>,
    /// Its colour, if that is not its owner's.
    pub color: Option<Color>,
    pub bar: Option<Readout>,
    pub number: Option<Readout>,
    /// It is turned the way that its owner faces.
    pub faces_owner: bool,
    /// It stands out, however small the cells are.
    pub prominent: bool,
    /// Its arrival is shown and heard as a hit.
    pub impact: bool,
    /// An attribute that cells in a line share when they are one piece.
    pub joins: Option<usize>,
    /// Such a piece lying along a rank, at each length from 1.
    pub joined: Vec<Picture>,
}

impl Art {
    /// The most cells that one picture of a joined piece covers. Any pictures for longer ones are not used.
    pub fn longest_joined(&self) -> u32 {
        const LONGEST: usize = 8;
        self.joined.len().min(LONGEST) as u32
    }

    /// The picture of an owner's piece.
    pub fn picture(&self, owner: Option<Seat>) -> Option<&Picture> {
        self.pictures.get(owner.map_or(0, Seat::index).checked_rem(self.pictures.len())?)
    }

    /// The attribute whose changes are pointed out.
    pub fn watched(&self) -> Option<usize> {
        self.bar.or(self.number).map(|readout| readout.attribute)
    }

    /// Every file that it has, with those of `pictures` first.
    pub fn files(&self) -> impl Iterator<Item = &Picture> {
        let guises = self.guises.iter().map(|guise| &guise.picture);
        self.pictures.iter().chain(&self.joined).chain(guises).chain(&self.overlay)
    }

    pub(super) fn read(rules: &Declarations, lineage: &Lineage, keys: &PieceKeys) -> Result<Self, Diagnostic> {
        let picture = |path: &Text| Picture::read(lineage, path);
        let all: Vec<&Named> = rules.attributes.iter().map(|attribute| &attribute.name).collect();
        let attribute = |name: &Option<Text>| find(&rules.sources, "attribute", &all, name.as_ref());
        let full = full_bar(rules, keys)?;
        Ok(Self {
            pictures: paths(rules, keys)?.iter().map(picture).collect::<Result<_, _>>()?,
            chosen_by: attribute(&keys.art_by)?,
            guises: guises(lineage, keys)?,
            overlay: keys.overlay.as_ref().map(picture).transpose()?,
            color: color(&rules.sources, keys.color.as_ref())?,
            bar: attribute(&keys.bar)?.map(|attribute| Readout { attribute, full }),
            number: attribute(&keys.number)?.map(|attribute| Readout { attribute, full: None }),
            faces_owner: keys.faces_owner,
            prominent: keys.prominent,
            impact: keys.impact,
            joins: attribute(&keys.joins)?,
            joined: keys.joined_art.iter().map(picture).collect::<Result<_, _>>()?,
        })
    }
}

fn full_bar(rules: &Declarations, keys: &PieceKeys) -> Result<Option<i64>, Diagnostic> {
    match (&keys.bar, &keys.bar_max) {
        (None, Some(most)) => Err(rules.sources.error(most.span(), "`bar_max` needs `bar`, to name the attribute")),
        (_, Some(most)) if *most.get_ref() < 1 => Err(rules.sources.error(most.span(), "`bar_max` must be at least 1")),
        (_, Some(most)) => Ok(Some(*most.get_ref())),
        (bar, None) => Ok(bar.as_ref().and_then(|name| keys.attributes.get(name)).map(|start| *start.get_ref())),
    }
}

fn guises(lineage: &Lineage, keys: &PieceKeys) -> Result<Vec<Guise>, Diagnostic> {
    let sources = &lineage.sources;
    if let Some(attribute) = keys.art_by.as_ref().filter(|_| keys.art_from.is_empty()) {
        let error = sources.error(attribute.span(), "`art_by` needs `art_from`, to give the pictures");
        return Err(error.help("write, for example, art_from = { 2 = \"art/crowned.svg\" }"));
    }
    let mut guises = Vec::new();
    for (value, path) in &keys.art_from {
        let error = |message: &str| sources.error(value.span(), message);
        if keys.art_by.is_none() {
            return Err(error("`art_from` needs `art_by`, to name the attribute"));
        } else if guises.len() == MAX_GUISES {
            return Err(error(&format!("`art_from` can have at most {MAX_GUISES} pictures")));
        }
        let from = value.get_ref().parse().map_err(|_| error("each key of `art_from` is a whole number"))?;
        guises.push(Guise { from, picture: Picture::read(lineage, path)? });
    }
    guises.sort_by_key(|guise| guise.from);
    Ok(guises)
}

/// The path of a piece's art, or of each player's.
fn paths(rules: &Declarations, keys: &PieceKeys) -> Result<Vec<Text>, Diagnostic> {
    let Some(art) = &keys.art else {
        return Ok(Vec::new());
    };
    let path = |path: &String| Spanned::new(art.span(), path.clone());
    match art.get_ref() {
        ArtKey::Shared(shared) => Ok(vec![path(shared)]),
        ArtKey::InTurn(list) => Ok(list.iter().take(rules.players.len()).map(path).collect()),
        ArtKey::ByPlayer(table) => {
            for name in table.keys() {
                regions::seat(&rules.sources, &rules.players, name, art.span())?;
            }
            let missing = |name: &Named| rules.sources.error(art.span(), format!("this gives no art for {name}"));
            rules.players.iter().map(|it| table.get(&it.name.text).map(path).ok_or_else(|| missing(&it.name))).collect()
        }
    }
}
