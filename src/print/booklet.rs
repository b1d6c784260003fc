//! The first pages: what a game is about, how it begins, its rules, and what is in its box.

use indexmap::IndexMap;

use super::components::Components;
use super::pdf::{Pdf, Picture, PrintError};
use super::prose::{Prose, plain, strong};
use crate::game::{Contest, Game, Runner};
use crate::ruleset::{Bearer, Block, Catalog, Run, Seat};
use crate::scene::media::Helper;
use crate::scene::{Grip, Specimen, Still, Tableau, Theme, WHITE, svg};
use crate::state::Piece;
use crate::words::{Primer, Words};

const HEADING: f32 = 13.0;

pub struct Booklet<'a> {
    pub game: &'a Game,
    pub catalog: &'a Catalog,
    pub components: &'a Components,
    pub words: &'a Words,
    pub theme: &'a Theme,
}

impl Booklet<'_> {
    pub fn add_to(&self, pdf: &mut Pdf, helper: &mut Helper) -> Result<(), PrintError> {
        let (rules, words) = (self.game.rules(), self.words);
        let (primer, mut prose) =
            (Primer::of(self.catalog, rules, &words.language), Prose::new(pdf, words.say("rules")));
        prose.heading(&primer.name, 22.0)?;
        for line in [primer.about, words.of(rules).credit()].into_iter().filter(|line| !line.is_empty()) {
            prose.paragraph(&[plain(line)])?;
        }
        let start = prose.pdf.picture(&self.start(helper)?)?;
        let caption = if self.game.traits().is_certain() { "print-start" } else { "print-one-start" };
        prose.figure(&[start], 250.0, &words.say(caption))?;
        for (block, example) in &primer.blocks {
            match (block, example) {
                (Block::Heading(text), _) => prose.heading(text, HEADING)?,
                (Block::Paragraph(runs), _) => prose.paragraph(runs)?,
                (Block::Item(runs), _) => prose.item(runs)?,
                (Block::Example(caption, _), Some(Ok(example))) => {
                    let files = example.pictures(self.theme, &words.language, helper);
                    let pictures: Vec<Picture> =
                        files.iter().map(|svg| prose.pdf.picture(svg)).collect::<Result<_, _>>()?;
                    prose.figure(&pictures, 170.0, caption)?;
                }
                (Block::Example(..), _) => {}
            }
        }
        prose.heading(&words.say("print-contents"), HEADING)?;
        self.contents().iter().try_for_each(|runs| prose.item(runs))?;
        prose.paragraph(&[plain(words.say("print-advice"))])?;
        prose.finish()
    }

    /// As the first player sees it.
    fn start(&self, helper: &mut Helper) -> Result<String, PrintError> {
        let (game, model) = (self.game, self.game.model());
        let view = Contest::new(game, 0).map_err(|fault| PrintError(fault.to_string()))?.view(Some(Seat::FIRST));
        let (still, tableau) = (
            Still { game, view: &view, shown: view.seen(), flipped: false },
            Tableau::new(model, Tableau::WINDOW, Seat::FIRST, false),
        );
        let mut scenes =
            still.scenes_on(&tableau, self.theme, &self.words.language, &Grip::default(), &mut Runner::new(game));
        self.words.of(&model.rules).retitle(model, &mut scenes, Some(Seat::FIRST));
        Ok(svg::document("", &scenes, &svg::Gallery::new(model, self.theme, &scenes, helper), WHITE))
    }

    /// A line for each piece and card, with all that it says. Then the dice, and the options that are in force.
    fn contents(&self) -> Vec<Vec<Run>> {
        let (model, rules, names) = (self.game.model(), self.game.rules(), self.words.of(self.game.rules()));
        let line = |name: String, details: Vec<String>| {
            let rest = if details.is_empty() { String::new() } else { format!(": {}", details.join("; ")) };
            vec![strong(name), plain(rest)]
        };
        let mut counts = IndexMap::<Piece, u64>::new();
        for &(specimen, count) in &self.components.counters {
            if let Specimen::Counter(piece) | Specimen::Long(piece, _) | Specimen::Bar(piece) = specimen {
                *counts.entry(piece).or_default() += count;
            }
        }
        counts.extend(self.components.scenery.iter().map(|&(piece, _)| (piece, 0)));
        let mut lines = Vec::new();
        for (piece, count) in counts {
            let name = if count > 0 { format!("{count} × {}", names.piece(piece)) } else { names.piece(piece) };
            let mut details = names.stats(model, Bearer::Piece(piece.kind));
            if let Some(readout) = rules.look.art[piece.kind.index()].watched() {
                let first = rules.kind(piece.kind).attributes.iter().find(|(attribute, _)| *attribute == readout);
                let label = names.label(&rules.attributes[readout].name.text);
                details.extend(first.map(|(_, value)| format!("{label} {value}")));
            }
            lines.extend((count > 0 || !details.is_empty()).then(|| line(name, details)));
        }
        let (standard, own): (Vec<_>, Vec<_>) =
            self.components.cards.iter().partition(|(card, _)| rules.card(*card).pips.is_some());
        lines.extend(
            own.iter()
                .map(|&&(card, count)| line(format!("{count} × {}", names.card(card)), names.card_lines(model, card))),
        );
        let standard: u64 = standard.iter().map(|(_, count)| count).sum();
        lines.extend(
            (standard > 0).then(|| line(self.words.fill("print-deck", [("count", standard.into())]), Vec::new())),
        );
        if let Some(dice) = &rules.look.dice {
            lines.push(line(self.words.say("print-dice"), dice.faces.iter().map(i64::to_string).collect()));
        }
        let options: Vec<String> = rules
            .options
            .iter()
            .map(|it| format!("{} {}", names.option(&it.name), names.phrase(&it.value.to_string())))
            .collect();
        lines.extend((!options.is_empty()).then(|| line(self.words.say("options"), options)));
        lines
    }
}
