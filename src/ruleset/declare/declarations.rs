//! All that a ruleset declares, and the questions that are asked of it.

use super::parts::{
    ActionNotes, Attribute, Evening, Layer, NamedAgent, PieceKind, Piles, Player, Region, Reserve, Track, Variable,
    VariableType,
};
use crate::board::Board;
use crate::ruleset::{
    Bearer, Card, CardKind, CardZone, Fog, GameOption, Kind, Named, OptionValue, Pattern, Seat, Setting, Sources, Stat,
    Team, Viewers, Visibility, same_word,
};

/// What a game's TOML declares, with its variants merged in and its options set.
#[derive(Debug)]
pub struct Declarations {
    pub players: Vec<Player>,
    /// The players whom `seats` leaves out.
    pub absent: Vec<Named>,
    /// The number of players is for the user to choose.
    pub has_seat_count: bool,
    /// A seat that is in none plays alone.
    pub teams: Vec<Team>,
    /// A script can put a player out. Linking the scripts finds that.
    pub eliminates: bool,
    /// A game that lasts this many moves is cut off.
    pub ply_limit: u64,
    /// The text of the position that games start from, in place of the set-up.
    pub position: Option<Named>,
    /// The author says that random play does not finish a game.
    pub long_games: bool,
    pub board: Board,
    /// Otherwise the board is one cell that nobody sees.
    pub has_board: bool,
    pub fog: Option<Fog>,
    /// The fog's function, also where an option has turned the fog off.
    pub sight: Option<Named>,
    pub patterns: Vec<(Named, Pattern)>,
    pub cards: Vec<CardKind>,
    /// There are several of some card.
    pub has_copies: bool,
    pub card_zones: Vec<CardZone>,
    pub stats: Vec<Stat>,
    /// Each stat of each piece and card, as an option such as `archer.attack`.
    pub stat_options: Vec<GameOption>,
    /// Those that have been given another value than the files have.
    pub stat_settings: Vec<Setting>,
    pub regions: Vec<Region>,
    pub layers: Vec<Layer>,
    pub kinds: Vec<PieceKind>,
    pub attributes: Vec<Attribute>,
    pub variables: Vec<Variable>,
    pub tracks: Vec<Track>,
    pub reserves: Vec<Reserve>,
    pub piles: Option<Piles>,
    /// The function whose number a whole turn must leave as low as it can.
    pub minimised: Option<Named>,
    pub evening: Evening,
    /// What the TOML says of some of the script's actions.
    pub actions: Vec<ActionNotes>,
    pub options: Vec<GameOption>,
    /// The ruleset's own agents, and the levels that it defines.
    pub agents: Vec<NamedAgent>,
    /// The agent that a person meets unless they choose another.
    pub default_agent: Option<Named>,
    pub sources: Sources,
}

impl Declarations {
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.players.len()).map(Seat::from_index)
    }

    /// How many there are of something that each player may have for themselves.
    pub fn copies(&self, per_player: bool) -> usize {
        if per_player { self.players.len() } else { 1 }
    }

    /// Whose each of those copies is.
    pub fn holders(&self, per_player: bool) -> Vec<Option<Seat>> {
        if per_player { self.seats().map(Some).collect() } else { vec![None] }
    }

    /// The seats that take turns; there is at least one.
    pub fn moving_seats(&self) -> impl Iterator<Item = Seat> + Clone + '_ {
        self.seats().filter(|&seat| !self.player(seat).passive)
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// The seat with this number or name, in any letter case.
    pub fn parse_seat(&self, text: &str) -> Option<Seat> {
        let text = text.to_lowercase();
        let named = |seat: Seat| self.player(seat).name.text.to_lowercase() == text;
        self.seats().find(|&seat| seat.to_string() == text || named(seat))
    }

    /// The names of the whole numbers that each player has.
    pub fn tallies(&self) -> impl Iterator<Item = &String> {
        let each =
            self.variables.iter().filter(|variable| variable.per_player && variable.holds == VariableType::Integer);
        each.map(|variable| &variable.name.text)
    }

    pub fn team_of(&self, seat: Seat) -> Option<&Team> {
        self.teams.iter().find(|team| team.seats.contains(&seat))
    }

    /// A seat is its own ally.
    #[inline]
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        one == other || self.team_of(one).is_some_and(|team| team.seats.contains(&other))
    }

    pub fn allies(&self, seat: Seat) -> impl Iterator<Item = Seat> + '_ {
        self.seats().filter(move |&other| self.are_allies(seat, other))
    }

    /// Who may see something of an owner's.
    pub fn viewers(&self, visible: Visibility, owner: Option<Seat>) -> Viewers {
        match (visible, owner) {
            (Visibility::All, _) => Viewers::ALL,
            (Visibility::Owner, Some(_)) => Viewers::only(owner),
            (Visibility::Team, Some(seat)) => self.allies(seat).collect(),
            (Visibility::Nobody, _) | (_, None) => Viewers::NONE,
        }
    }

    pub fn card(&self, card: Card) -> &CardKind {
        &self.cards[card.index()]
    }

    pub fn all_cards(&self) -> impl Iterator<Item = Card> + use<> {
        (0..self.cards.len()).map(|index| Card(index as u8))
    }

    /// The card with this code or name, in any letter case.
    pub fn parse_card(&self, text: &str) -> Option<Card> {
        let is_it = |kind: &CardKind| kind.code.eq_ignore_ascii_case(text) || kind.name.text.eq_ignore_ascii_case(text);
        self.all_cards().find(|&card| is_it(self.card(card)))
    }

    /// The stats that a piece or a card has been given.
    pub fn stats_of(&self, bearer: Bearer) -> impl Iterator<Item = (&str, &OptionValue)> {
        self.stats.iter().filter_map(move |stat| Some((stat.name.text.as_str(), stat.of(bearer)?)))
    }

    /// All that can be set: the options, and then the stats.
    pub fn settable(&self) -> impl Iterator<Item = &GameOption> + Clone {
        self.options.iter().chain(&self.stat_options)
    }

    /// The option or the stat that a person means by a name.
    pub fn option(&self, name: &str) -> Option<&GameOption> {
        self.settable().find(|option| same_word(&option.name, name))
    }

    /// Every option with its value, and the stats that have been set.
    pub fn settings(&self) -> Vec<Setting> {
        let options = self.options.iter().map(|it| Setting { name: it.name.clone(), value: it.value.clone() });
        options.chain(self.stat_settings.iter().cloned()).collect()
    }

    /// The names that scripts use as constants.
    pub fn script_names(&self) -> Vec<Named> {
        let mut names: Vec<Named> =
            self.options.iter().map(|it| Named { text: it.name.clone(), span: it.span }).collect();
        names.extend(self.players.iter().map(|it| it.name.clone()));
        names.extend(self.regions.iter().map(|it| it.name.clone()));
        names.extend(self.layers.iter().map(|it| it.name.clone()));
        names.extend(self.kinds.iter().map(|it| it.name.clone()));
        names.extend(self.attributes.iter().map(|it| it.name.clone()));
        names.extend(self.cards.iter().map(|it| it.name.clone()));
        names.extend(self.card_zones.iter().map(|it| it.name.clone()));
        names.extend(self.tracks.iter().map(|it| it.name.clone()));
        names.extend(self.reserves.iter().map(|it| it.name.clone()));
        names.extend(self.variables.iter().filter(|it| it.per_player).map(|it| it.name.clone()));
        names
    }

    pub fn kind(&self, kind: Kind) -> &PieceKind {
        &self.kinds[kind.index()]
    }

    /// Each seat, or for a neutral piece nobody.
    pub fn owners_of(&self, kind: Kind) -> impl Iterator<Item = Option<Seat>> + use<> {
        let is_neutral = self.kind(kind).neutral;
        self.seats().filter(move |_| !is_neutral).map(Some).chain(is_neutral.then_some(None))
    }

    /// A piece's letter: upper case for the first player, lower case for the second, as declared
    /// for a neutral piece, and with the seat in brackets for the others.
    pub fn symbol(&self, kind: Kind, owner: Option<Seat>) -> String {
        let letter = &self.kind(kind).letter;
        match owner.map(Seat::number) {
            None | Some(1) => letter.clone(),
            Some(2) => letter.to_lowercase(),
            Some(seat) => format!("{letter}[{seat}]"),
        }
    }

    pub fn all_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.kinds.len()).map(|index| Kind(index as u8))
    }

    pub fn has_simultaneous_moves(&self) -> bool {
        self.actions.iter().any(|action| action.simultaneous)
    }

    /// Whether anything is hidden from some player.
    pub fn has_secrets(&self) -> bool {
        let hides_cards = self.card_zones.iter().any(|zone| zone.visible != Visibility::All);
        self.hides_fields() || hides_cards || self.fog.is_some() || self.has_simultaneous_moves()
    }

    /// Whether some layer or variable is hidden. Only a script can imagine those.
    pub fn hides_fields(&self) -> bool {
        let layers = self.layers.iter().map(|it| it.visible);
        let mut all = layers.chain(self.variables.iter().map(|it| it.visible));
        all.any(|visible| visible != Visibility::All)
    }
}
