//! How a game is shown. Nothing here affects play.

use indexmap::IndexMap;

use super::art::Art;
use super::color::{Color, color};
use super::lookup::find;
use crate::ruleset::declare::{pieces, regions};
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{DiceKeys, GameKeys, PanelKeys, RealTimeKeys, Text, TrayKeys};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::keys::tabletop::CardKeys;
use crate::ruleset::{
    CardZone, Declarations, Diagnostic, DisplayFunction, Drawn, Kind, Named, Picture, Seat, Sounds, Sources, Style,
    Translation, VariableType,
};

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
        rules.holders(self.per_player)
    }
}

/// One picture of the board.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    /// `{me}` and `{opponent}` stand for the names of the viewer and of the next player.
    pub title: String,
    /// For a person who is playing. It may be empty.
    pub player_title: String,
    /// From the bottom up, each with whether it is the opponent's copy. Empty for all layers.
    pub layers: Vec<(usize, bool)>,
    /// The actions that are played by clicking here. Empty for all.
    pub actions: Vec<Named>,
}

/// Pieces beside each player, which a script function gives.
#[derive(Clone, Debug, Default)]
pub struct Tray {
    /// It may be empty.
    pub label: String,
    /// The function gives lengths of this piece.
    pub lengths_of: Option<Kind>,
}

#[derive(Clone, Debug, Default)]
pub struct Algebraic {
    /// The pieces whose moves are written without their letter.
    pub unlettered: Vec<Kind>,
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

/// A variable that is shown as dice.
#[derive(Clone, Debug)]
pub struct Dice {
    /// Its index.
    pub variable: usize,
    /// What they show as they tumble. There is at least one.
    pub faces: Vec<i64>,
}

/// How one kind of card is drawn, besides its words.
#[derive(Clone, Debug, Default)]
pub struct CardFace {
    pub picture: Option<Picture>,
    pub color: Option<Color>,
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// One for each kind of card.
    pub cards: Vec<CardFace>,
    /// One for each zone of cards.
    pub card_zones: Vec<Drawn>,
    pub style: Style,
    /// A picture of the whole board, in place of its cells.
    pub background: Option<Picture>,
    /// The width of the grooves between cells, as a share of a cell's.
    pub gap: Option<f32>,
    /// A region whose cells are marked with a dot.
    pub dots: Option<usize>,
    /// A region whose part is turned towards its player.
    pub home: Option<usize>,
    pub dice: Option<Dice>,
    /// How the pieces on one cell are drawn, if there can be several.
    pub piles: Option<Drawn>,
    pub checkered: bool,
    pub cell_color: Option<Color>,
    pub cell_art: Option<Picture>,
    pub frame_color: Option<Color>,
    /// A region whose stretch of the board's edge takes its owner's colour.
    pub rim: Option<usize>,
    /// A region whose cells take a little of their owner's colour.
    pub tint: Option<usize>,
    /// Each seat's colour, where the theme's will not do.
    pub colors: Vec<Option<Color>>,
    /// One entry for each kind of piece.
    pub art: Vec<Art>,
    pub meters: Vec<Meter>,
    /// Each player is shown with the pieces that they have taken.
    pub captured: bool,
    pub trays: Vec<Tray>,
    pub algebraic: Option<Algebraic>,
    /// A line on each agent, by its name.
    pub agent_help: IndexMap<String, String>,
    /// There is at least one.
    pub panels: Vec<Panel>,
    /// Pointing at a move shows what it would do to each piece's bar.
    pub preview: bool,
    /// A person may look at the secrets.
    pub reveal: bool,
    /// The board is not turned to face a player.
    pub upright: bool,
    /// Its board is among the first on the main menu.
    pub featured: bool,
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
    let cell_art = keys.look.cell_art.as_ref().map(|path| Picture::read(lineage, path)).transpose();
    // Only squares and hexes have files and ranks to tell two pieces apart by.
    let algebraic = keys.look.algebraic.as_ref().filter(|_| rules.board.is_grid()).map(|algebraic| {
        let unlettered = algebraic.unlettered.iter().filter_map(|name| or_note(kind(rules, Some(name)), faults));
        Algebraic { unlettered: unlettered.collect() }
    });
    let background = keys.look.background.as_ref().map(|path| Picture::read(lineage, path)).transpose();
    let drawn = keys
        .zones
        .values()
        .filter(|zone| zone.per_cell)
        .find_map(|zone| zone.drawn.as_ref())
        .map(|drawn| *drawn.get_ref());
    let standard_faces = std::iter::repeat_n(CardFace::default(), rules.cards.len() - keys.cards.len());
    let own_faces: Vec<CardFace> = keys.cards.values().map(|card| or_note(card_face(lineage, card), faults)).collect();
    Look {
        cards: standard_faces.chain(own_faces).collect(),
        card_zones: rules.card_zones.iter().map(|zone| drawn_cards(zone, keys)).collect(),
        style: keys.look.style,
        background: or_note(background, faults),
        gap: or_note(keys.look.gap.as_ref().map(|share| gap(sources, share)).transpose(), faults),
        dots: or_note(find(sources, "region", &region_names, keys.look.dots.as_ref()), faults),
        home: or_note(find(sources, "region", &region_names, keys.look.home.as_ref()), faults),
        dice: or_note(keys.look.dice.as_ref().map(|keys| dice(rules, keys)).transpose(), faults),
        piles: rules
            .piles
            .as_ref()
            .map(|piles| drawn.unwrap_or(if piles.is_ordered { Drawn::Stack } else { Drawn::Heap })),
        cell_art: or_note(cell_art, faults),
        frame_color: or_note(color(sources, keys.look.frame_color.as_ref()), faults),
        rim: or_note(find(sources, "region", &region_names, keys.look.rim.as_ref()), faults),
        captured: keys.look.captured,
        trays: keys.look.trays.values().map(|keys| or_note(tray(rules, keys), faults)).collect(),
        algebraic,
        agent_help: or_note(agent_help(rules, keys), faults),
        checkered: keys.look.checkered,
        cell_color: or_note(color(sources, keys.look.cell_color.as_ref()), faults),
        tint: or_note(find(sources, "region", &region_names, keys.look.tint.as_ref()), faults),
        colors,
        art: keys.pieces.values().map(|it| or_note(Art::read(rules, lineage, it), faults)).collect(),
        meters: meters.collect(),
        panels: if panels.is_empty() { vec![Panel::default()] } else { panels },
        preview: keys.look.preview,
        reveal: keys.look.reveal,
        upright: keys.look.upright,
        featured: keys.look.featured,
        displays: super::display::read(&keys.look),
        real_time: or_note(keys.real_time.as_ref().map(|it| real_time(sources, it)).transpose(), faults),
        sounds: or_note(Sounds::read(lineage, &keys.sounds), faults),
        translations: or_note(super::translation::read_all(lineage), faults),
    }
}

fn card_face(lineage: &Lineage, keys: &CardKeys) -> Result<CardFace, Diagnostic> {
    let picture = keys.art.as_ref().map(|path| Picture::read(lineage, path)).transpose()?;
    Ok(CardFace { picture, color: color(&lineage.sources, keys.color.as_ref())? })
}

fn drawn_cards(zone: &CardZone, keys: &GameKeys) -> Drawn {
    let own =
        keys.zones.iter().find(|(name, _)| *name.get_ref() == zone.name.text).and_then(|(_, keys)| keys.drawn.as_ref());
    own.map_or(if zone.is_ordered { Drawn::Stack } else { Drawn::Row }, |drawn| *drawn.get_ref())
}

fn gap(sources: &Sources, share: &Spanned<f32>) -> Result<f32, Diagnostic> {
    let valid = Some(*share.get_ref()).filter(|share| (0.0..=0.5).contains(share));
    valid.ok_or_else(|| sources.error(share.span(), "`gap` must be from 0 to 0.5"))
}

fn dice(rules: &Declarations, keys: &DiceKeys) -> Result<Dice, Diagnostic> {
    let names: Vec<&Named> = rules.variables.iter().map(|variable| &variable.name).collect();
    let variable = find(&rules.sources, "variable", &names, Some(&keys.variable))?.unwrap_or(0);
    if !matches!(rules.variables[variable].holds, VariableType::Integer | VariableType::List) {
        return Err(rules.sources.error(keys.variable.span(), "dice show a number, or a list of numbers"));
    }
    match &keys.faces {
        Some(faces) if faces.get_ref().is_empty() => Err(rules.sources.error(faces.span(), "a die needs a face")),
        faces => Ok(Dice { variable, faces: faces.as_ref().map_or((1..=6).collect(), |it| it.get_ref().clone()) }),
    }
}

fn kind(rules: &Declarations, name: Option<&Text>) -> Result<Option<Kind>, Diagnostic> {
    let names: Vec<&Named> = rules.kinds.iter().map(|kind| &kind.name).collect();
    Ok(find(&rules.sources, "piece", &names, name)?.and_then(|index| rules.all_kinds().nth(index)))
}

fn tray(rules: &Declarations, keys: &TrayKeys) -> Result<Tray, Diagnostic> {
    Ok(Tray { label: keys.label.clone(), lengths_of: kind(rules, keys.lengths_of.as_ref())? })
}

fn agent_help(rules: &Declarations, keys: &GameKeys) -> Result<IndexMap<String, String>, Diagnostic> {
    let agents: Vec<&Named> = rules.agents.iter().map(|agent| &agent.name).collect();
    let line = |(name, help): (&Text, &String)| {
        find(&rules.sources, "agent", &agents, Some(name))?;
        Ok((name.get_ref().clone(), help.clone()))
    };
    keys.agent_help.iter().map(line).collect()
}

fn panel(rules: &Declarations, keys: &PanelKeys) -> Result<Panel, Diagnostic> {
    let layers = keys.layers.iter().map(|text| {
        let theirs = text.get_ref().strip_prefix("their ");
        let name = theirs.or(text.get_ref().strip_prefix("my ")).unwrap_or(text.get_ref());
        Ok((pieces::layer(rules, &Spanned::new(text.span(), name.to_owned()))?, theirs.is_some()))
    });
    Ok(Panel {
        title: keys.title.clone(),
        player_title: keys.player_title.clone(),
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
