//! A game's rules for players, with their examples played out by the rules themselves.

use emath::{Pos2, Rect, vec2};

use super::Words;
use crate::game::{Contest, Game, Start};
use crate::ruleset::{Block, Catalog, Expectation, Ruleset, Scenario, Seat};
use crate::scene::media::Helper;
use crate::scene::{Diagram, Theme, svg};
use crate::script::Tier;
use crate::state::{Move, State};

/// A scenario, played.
pub struct Example {
    pub game: Game,
    panel: (usize, Seat),
    before: State,
    /// Those to mark on it.
    moves: Vec<Move>,
    after: Option<State>,
}

pub struct Primer {
    pub name: String,
    pub about: String,
    /// Each example has its pictures, or why it has none.
    pub blocks: Vec<(Block, Option<Result<Example, String>>)>,
}

fn play(game: Game, scenario: &Scenario) -> Result<Example, String> {
    let start = Start::of(scenario);
    let begin = |start: &Start| start.begin(&game, scenario.seed).map_err(|it| it.to_string());
    let first: Contest = begin(&Start { moves: Vec::new(), ..start.clone() })?;
    let legal = scenario.expectations.iter().flat_map(|it| match &it.0 {
        Expectation::Legal(names) | Expectation::Moves(names) if start.moves.is_empty() => &names[..],
        _ => &[],
    });
    let moves: Vec<Move> =
        start.moves.first().into_iter().chain(legal).filter_map(|it| first.parse_move(it).ok()).collect();
    let side = first.state().turn();
    let panel = moves.first().and_then(|mv| game.model().panels(side).iter().position(|it| it.takes(mv.action())));
    let after = (!start.moves.is_empty()).then(|| begin(&start).map(|it| it.state().clone())).transpose()?;
    Ok(Example { panel: (panel.unwrap_or(0), side), before: first.state().clone(), moves, after, game })
}

impl Example {
    pub fn before(&self) -> Diagram<'_> {
        Diagram { model: self.game.model(), state: &self.before, panel: self.panel, moves: &self.moves }
    }

    pub fn after(&self) -> Option<Diagram<'_>> {
        Some(Diagram { state: self.after.as_ref()?, moves: &[], ..self.before() })
    }

    /// One SVG file for each of those.
    pub fn pictures(&self, theme: &Theme, language: &str, helper: &mut Helper) -> Vec<String> {
        const WIDTH: f32 = 400.0;
        let model = self.game.model();
        let room = Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, Diagram::height(model, WIDTH).min(WIDTH)));
        let picture = |diagram: Diagram<'_>| {
            let mut sketch = diagram.sketch(room, theme, language);
            sketch.add_coordinates();
            let gallery = svg::Gallery::new(model, theme, std::slice::from_ref(&sketch.scene), helper);
            svg::cutout(&sketch.scene, &gallery, svg::extent(&sketch.scene))
        };
        [self.before()].into_iter().chain(self.after()).map(picture).collect()
    }
}

impl Primer {
    pub fn of(catalog: &Catalog, rules: &Ruleset, language: &str) -> Self {
        let words = Words::new(language);
        let mut games: Vec<(Box<Scenario>, Game)> = Vec::new();
        let mut example = |block: &Block| {
            let Block::Example(_, scenario) = block else { return None };
            let known =
                games.iter().find(|(other, _)| other.shares_rules_with(scenario)).map(|(_, game)| Ok(game.clone()));
            let game = known.unwrap_or_else(|| Game::new(catalog.load_for(scenario)?, Tier::Interpreted));
            games.extend(game.iter().map(|game| (scenario.clone(), game.clone())));
            Some(game.map_err(|faults| faults.to_string()).and_then(|game| play(game, scenario)))
        };
        let blocks = rules.lesson(language).blocks.into_iter().map(|block| (block.clone(), example(&block))).collect();
        Self { name: words.of(rules).name(), about: words.of(rules).about(), blocks }
    }
}
