//! Running text and pictures, set down one page after another.

use emath::{Rect, pos2, vec2};
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use ttf_parser::Face;

use super::pdf::{Page, Pdf, Picture, PrintError};
use crate::ruleset::Run;

pub const BODY_SIZE: f32 = 10.0;
const LEADING: f32 = 1.42;
/// A longer word is broken, so that it stays on the page.
const LONGEST_WORD: usize = 40;

/// A word with the space after it. Its style may change on the way, as in `**words**,`.
#[derive(Debug, Default)]
struct Word {
    runs: Vec<Run>,
    width: f32,
    space: f32,
}

impl Fragment for Word {
    fn width(&self) -> f64 {
        self.width.into()
    }

    fn whitespace_width(&self) -> f64 {
        self.space.into()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

pub struct Prose<'a> {
    pub pdf: &'a mut Pdf,
    caption: String,
    faces: [Option<Face<'static>>; 2],
    page: Page,
    /// What is left of it.
    room: Rect,
}

pub fn plain(text: impl Into<String>) -> Run {
    Run { text: text.into(), strong: false }
}

pub fn strong(text: impl Into<String>) -> Run {
    Run { text: text.into(), strong: true }
}

fn text_area(pdf: &Pdf) -> Rect {
    pdf.paper.body().shrink2(vec2(28.0, 18.0))
}

impl<'a> Prose<'a> {
    pub fn new(pdf: &'a mut Pdf, caption: String) -> Self {
        let faces = [dejavu::sans::regular(), dejavu::sans::bold()].map(|font| Face::parse(font, 0).ok());
        Self { room: text_area(pdf), pdf, caption, faces, page: Page::default() }
    }

    /// A letter that the font lacks is taken to be as wide as it is tall.
    fn width_of(&self, letter: char, is_strong: bool, size: f32) -> f32 {
        let share = self.faces[usize::from(is_strong)].as_ref().and_then(|face| {
            Some(f32::from(face.glyph_hor_advance(face.glyph_index(letter)?)?) / f32::from(face.units_per_em()))
        });
        size * share.unwrap_or(1.0)
    }

    fn words(&self, runs: &[Run], size: f32) -> Vec<Word> {
        let (mut words, mut word, mut letters) = (Vec::new(), Word::default(), 0);
        for (letter, is_strong) in runs.iter().flat_map(|run| run.text.chars().map(|letter| (letter, run.strong))) {
            let is_space = letter.is_whitespace();
            if !is_space && (word.space > 0.0 || letters == LONGEST_WORD) {
                words.push(std::mem::take(&mut word));
                letters = 0;
            }
            if is_space {
                word.space = self.width_of(' ', is_strong, size);
                continue;
            }
            (word.width, letters) = (word.width + self.width_of(letter, is_strong, size), letters + 1);
            match word.runs.last_mut().filter(|run| run.strong == is_strong) {
                Some(run) => run.text.push(letter),
                None => word.runs.push(Run { text: letter.to_string(), strong: is_strong }),
            }
        }
        words.push(word);
        words
    }

    /// Turns the page, unless it has this much room.
    fn need(&mut self, height: f32) -> Result<(), PrintError> {
        if self.room.height() < height && self.room != text_area(self.pdf) {
            self.pdf.add_page(std::mem::take(&mut self.page), &self.caption)?;
            self.room = text_area(self.pdf);
        }
        Ok(())
    }

    fn set(&mut self, runs: &[Run], size: f32, indent: f32) -> Result<(), PrintError> {
        let words = self.words(runs, size);
        for line in wrap_first_fit(&words, &[f64::from(self.room.width() - indent)]) {
            self.need(LEADING * size)?;
            let mut start = self.room.min + vec2(indent, size);
            for word in line {
                for run in &word.runs {
                    self.page.write(&run.text, start, size, run.strong);
                    start.x += run.text.chars().map(|letter| self.width_of(letter, run.strong, size)).sum::<f32>();
                }
                start.x += word.space;
            }
            self.room.min.y += LEADING * size;
        }
        self.room.min.y += 0.45 * size;
        Ok(())
    }

    pub fn paragraph(&mut self, runs: &[Run]) -> Result<(), PrintError> {
        self.set(runs, BODY_SIZE, 0.0)
    }

    pub fn item(&mut self, runs: &[Run]) -> Result<(), PrintError> {
        self.need(LEADING * BODY_SIZE)?;
        self.page.write("•", self.room.min + vec2(3.0, BODY_SIZE), BODY_SIZE, false);
        self.set(runs, BODY_SIZE, 14.0)
    }

    /// It is never left alone at the foot of a page.
    pub fn heading(&mut self, text: &str, size: f32) -> Result<(), PrintError> {
        self.room.min.y += 0.5 * size;
        self.need(LEADING * size + 5.0 * BODY_SIZE)?;
        self.set(&[strong(text)], size, 0.0)
    }

    /// Side by side with arrows between them, and no taller than `height`.
    pub fn figure(&mut self, pictures: &[Picture], height: f32, caption: &str) -> Result<(), PrintError> {
        const ARROW: f32 = 28.0;
        let widest = (self.room.width() + ARROW) / pictures.len().max(1) as f32 - ARROW;
        let size_of = |picture: &Picture| picture.size * (vec2(widest, height) / picture.size).min_elem();
        let tallest = pictures.iter().map(|picture| size_of(picture).y).fold(0.0, f32::max);
        self.need(tallest + 3.0 * BODY_SIZE)?;
        let mut corner = self.room.min;
        for (index, picture) in pictures.iter().enumerate() {
            if index > 0 {
                self.page.write("→", pos2(corner.x - 0.75 * ARROW, corner.y + tallest / 2.0), 16.0, false);
            }
            let place = Rect::from_min_size(corner, size_of(picture));
            self.page.place(*picture, place, place);
            corner.x = place.right() + ARROW;
        }
        self.room.min.y += tallest + 4.0;
        self.set(&[plain(caption)], 0.85 * BODY_SIZE, 0.0)
    }

    pub fn finish(self) -> Result<(), PrintError> {
        self.pdf.add_page(self.page, &self.caption)
    }
}
