//! How a game is shown. Nothing here affects play.

use std::str::FromStr;

use serde::Deserialize;

use crate::ruleset::declare::{pieces, regions};
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{GameKeys, PanelKeys, PerPlayer, PieceKeys, RealTimeKeys, Text};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{
    Declarations, Diagnostic, DisplayFunction, Named, Picture, Seat, Sounds, Sources, Translation, suggestion,
};

/// A colour, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, serde::Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
        let value = digits.and_then(|it| Some((it.len(), u32::from_str_radix(it, 16).ok()?)));
        match value {
            Some((6, value)) => Ok(Self((value << 8 | 0xff).to_be_bytes())),
            Some((8, value)) => Ok(Self(value.to_be_bytes())),
            _ => Err(format!("`{text}` is not a colour such as \"#3a7bd5\"")),
        }
    }
}

impl From<Color> for String {
    fn from(Color(parts): Color) -> Self {
        let digits: String =
            parts.iter().take(if parts[3] == 255 { 3 } else { 4 }).map(|it| format!("{it:02x}")).collect();
        format!("#{digits}")
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// How one kind of piece is drawn.
#[derive(Clone, Debug, Default)]
pub struct Art {
    /// One for all, or one for each seat, or none.
    pub pictures: Vec<Picture>,
    /// Its colour, if that is not its owner's.
    pub color: Option<Color>,
    /// An attribute to show as a bar and a number.
    pub bar: Option<usize>,
    /// Its arrival is shown and heard as a hit.
    pub impact: bool,
    /// An attribute that cells in a line share when they are one piece.
    pub joins: Option<usize>,
    /// Such a piece lying along a rank, at each length from 1.
    pub joined: Vec<Picture>,
}

impl Art {
    /// The picture of an owner's piece.
    pub fn picture(&self, owner: Option<Seat>) -> Option<&Picture> {
        self.pictures.get(owner.map_or(0, Seat::index)).or(self.pictures.first())
    }
}

/// A number beside the board, worked out by a script function.
#[derive(Clone, Debug)]
pub struct Meter {
    pub function: Named,
    pub label: String,
    pub per_player: bool,
    /// Plot it over the game.
    pub chart: bool,
    /// A value to show it against, such as a target.
    pub mark: Option<i64>,
}

impl Meter {
    /// Whose each of its readings is.
    pub(crate) fn seats(&self, rules: &Declarations) -> Vec<Option<Seat>> {
        if self.per_player { rules.seats().map(Some).collect() } else { vec![None] }
    }
}

/// One picture of the board.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    /// `{me}` and `{opponent}` stand for the names of the viewer and of the next player.
    pub title: String,
    /// From the bottom up, each with whether it is the opponent's copy. Empty for all layers.
    pub layers: Vec<(usize, bool)>,
    /// The actions that are played by clicking here. Empty for all.
    pub actions: Vec<Named>,
}

/// A game that runs by itself: the window plays one action whenever the player does not move.
#[derive(Clone, Debug)]
pub struct RealTime {
    pub action: Named,
    /// How many times a second, at first.
    pub speed: u32,
    /// What one step is called.
    pub unit: String,
    /// What to say when the position has begun to repeat.
    pub cycle_message: String,
}

impl RealTime {
    pub const MAX_SPEED: u32 = 50;
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub checkered: bool,
    pub cell_color: Option<Color>,
    /// A region whose cells take a little of their owner's colour.
    pub tint: Option<usize>,
    /// Each seat's colour, where the theme's will not do.
    pub colors: Vec<Option<Color>>,
    /// One entry for each kind of piece.
    pub art: Vec<Art>,
    pub meters: Vec<Meter>,
    /// There is at least one.
    pub panels: Vec<Panel>,
    /// Pointing at a move shows what it would do to each piece's bar.
    pub preview: bool,
    /// A person may look at the secrets.
    pub reveal: bool,
    /// The board is not turned to face a player.
    pub upright: bool,
    /// Marks come in the order that they are drawn.
    pub displays: Vec<DisplayFunction>,
    pub real_time: Option<RealTime>,
    pub sounds: Sounds,
    /// The game's texts in other languages, the base game's first.
    pub translations: Vec<Translation>,
}

impl Look {
    /// The actions that the script must have for this look to make sense.
    pub fn named_actions(&self) -> impl Iterator<Item = &Named> {
        self.panels.iter().flat_map(|it| &it.actions).chain(self.real_time.as_ref().map(|it| &it.action))
    }
}

fn color(sources: &Sources, text: Option<&Text>) -> Result<Option<Color>, Diagnostic> {
    let read = |text: &Text| text.get_ref().parse().map_err(|cause: String| sources.error(text.span(), cause));
    text.map(read).transpose()
}

/// The value, or else a harmless one, with the fault put aside.
fn or_note<T: Default>(result: Result<T, Diagnostic>, faults: &mut Vec<Diagnostic>) -> T {
    result.map_err(|fault| faults.push(fault)).unwrap_or_default()
}

/// Leaves out whatever has a fault, and adds that to `faults`.
pub(crate) fn read(rules: &Declarations, lineage: &Lineage, keys: &GameKeys, faults: &mut Vec<Diagnostic>) -> Look {
    let sources = &rules.sources;
    let mut colors = vec![None; rules.players.len()];
    for (name, text) in &keys.look.colors {
        match regions::seat(sources, &rules.players, name.get_ref(), name.span()) {
            Ok(seat) => colors[seat.index()] = or_note(color(sources, Some(text)), faults),
            Err(fault) => faults.push(fault),
        }
    }
    let meters = keys.hud.iter().map(|(function, keys)| Meter {
        function: function.into(),
        label: keys.label.clone(),
        per_player: keys.per_player
            || rules.variables.iter().any(|it| it.per_player && it.name.text == *function.get_ref()),
        chart: keys.chart,
        mark: keys.mark,
    });
    let panels: Vec<Panel> = keys.look.panels.iter().map(|it| or_note(panel(rules, it), faults)).collect();
    let region_names: Vec<&Named> = rules.regions.iter().map(|it| &it.name).collect();
    Look {
        checkered: keys.look.checkered,
        cell_color: or_note(color(sources, keys.look.cell_color.as_ref()), faults),
        tint: or_note(find(sources, "region", &region_names, keys.look.tint.as_ref()), faults),
        colors,
        art: keys.pieces.values().map(|it| or_note(art(rules, lineage, it), faults)).collect(),
        meters: meters.collect(),
        panels: if panels.is_empty() { vec![Panel::default()] } else { panels },
        preview: keys.look.preview,
        reveal: keys.look.reveal,
        upright: keys.look.upright,
        displays: super::display::read(&keys.look),
        real_time: or_note(keys.real_time.as_ref().map(|it| real_time(sources, it)).transpose(), faults),
        sounds: or_note(Sounds::read(lineage, &keys.sounds), faults),
        translations: or_note(super::translation::read_all(lineage), faults),
    }
}

/// The index of a name among the `known` ones.
fn find(sources: &Sources, what: &str, known: &[&Named], name: Option<&Text>) -> Result<Option<usize>, Diagnostic> {
    let index = |name: &Text| {
        known.iter().position(|it| it.text == *name.get_ref()).ok_or_else(|| {
            let error = sources.error(name.span(), format!("there is no {what} called `{}`", name.get_ref()));
            error.maybe_help(suggestion(name.get_ref(), known.iter().map(|it| &it.text)))
        })
    };
    name.map(index).transpose()
}

fn art(rules: &Declarations, lineage: &Lineage, keys: &PieceKeys) -> Result<Art, Diagnostic> {
    let picture = |path: &Text| Picture::read(lineage, path);
    let attributes: Vec<&Named> = rules.attributes.iter().map(|it| &it.name).collect();
    Ok(Art {
        pictures: paths(rules, keys)?.iter().map(picture).collect::<Result<_, _>>()?,
        color: color(&rules.sources, keys.color.as_ref())?,
        bar: find(&rules.sources, "attribute", &attributes, keys.bar.as_ref())?,
        impact: keys.impact,
        joins: find(&rules.sources, "attribute", &attributes, keys.joins.as_ref())?,
        joined: keys.joined_art.iter().map(picture).collect::<Result<_, _>>()?,
    })
}

/// The path of a piece's art, or of each player's.
fn paths(rules: &Declarations, keys: &PieceKeys) -> Result<Vec<Text>, Diagnostic> {
    let Some(art) = &keys.art else {
        return Ok(Vec::new());
    };
    let path = |path: &String| Spanned::new(art.span(), path.clone());
    match art.get_ref() {
        PerPlayer::Shared(shared) => Ok(vec![path(shared)]),
        PerPlayer::ByPlayer(table) => {
            table
                .keys()
                .try_for_each(|name| regions::seat(&rules.sources, &rules.players, name, art.span()).map(drop))?;
            let missing = |name: &Named| rules.sources.error(art.span(), format!("this gives no art for {name}"));
            rules.players.iter().map(|it| table.get(&it.name.text).map(path).ok_or_else(|| missing(&it.name))).collect()
        }
    }
}

fn panel(rules: &Declarations, keys: &PanelKeys) -> Result<Panel, Diagnostic> {
    let layers = keys.layers.iter().map(|text| {
        let theirs = text.get_ref().strip_prefix("their ");
        let name = theirs.or(text.get_ref().strip_prefix("my ")).unwrap_or(text.get_ref());
        Ok((pieces::layer(rules, &Spanned::new(text.span(), name.to_owned()))?, theirs.is_some()))
    });
    Ok(Panel {
        title: keys.title.clone(),
        layers: layers.collect::<Result<_, Diagnostic>>()?,
        actions: keys.actions.iter().map(Into::into).collect(),
    })
}

fn real_time(sources: &Sources, keys: &RealTimeKeys) -> Result<RealTime, Diagnostic> {
    let speed = keys.speed.as_ref().map_or(Ok(10), |speed| {
        let valid = u32::try_from(*speed.get_ref()).ok().filter(|it| (1..=RealTime::MAX_SPEED).contains(it));
        valid.ok_or_else(|| sources.error(speed.span(), format!("`speed` must be from 1 to {}", RealTime::MAX_SPEED)))
    });
    Ok(RealTime {
        action: (&keys.action).into(),
        speed: speed?,
        unit: keys.unit.clone().unwrap_or_else(|| "step".to_owned()),
        cycle_message: keys.cycle_message.clone().unwrap_or_else(|| "The position is repeating itself.".to_owned()),
    })
}
