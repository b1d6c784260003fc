//! Pages of placed pictures and lettering. All lengths are in points, from the top left.

use std::collections::HashMap;

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use pdf_writer::{Content, Finish, Name, Ref, TextStr};
use resvg::usvg::Tree;

use crate::scene::media::lettering;
use crate::scene::svg::escaped;

pub const MILLIMETRE: f32 = 72.0 / 25.4;
/// What each file says of itself.
pub const MARK: &str = "Printed by Rulesmith";
const MAX_PAGES: usize = 200;
const MARK_LENGTH: f32 = 9.0;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PrintError(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> Vec2 {
        match self {
            Self::A4 => vec2(210.0, 297.0) * MILLIMETRE,
            Self::Letter => vec2(8.5, 11.0) * 72.0,
        }
    }

    /// What any printer can reach, above the footer.
    pub fn body(self) -> Rect {
        let margin = 10.0 * MILLIMETRE;
        Rect::from_min_max(pos2(margin, margin), (self.size() - vec2(margin, margin + 18.0)).to_pos2())
    }
}

/// It is in the file once, however often it is placed.
#[derive(Clone, Copy)]
pub struct Picture {
    id: Ref,
    pub size: Vec2,
}

struct Placed {
    picture: Picture,
    place: Rect,
    /// The part of the page that it shows in.
    clip: Rect,
}

#[derive(Default)]
pub struct Page {
    pictures: Vec<Placed>,
    /// SVG elements, which lie over those.
    ink: String,
}

impl Page {
    pub fn place(&mut self, picture: Picture, place: Rect, clip: Rect) {
        self.pictures.push(Placed { picture, place, clip });
    }

    /// From the left end of its baseline.
    pub fn write(&mut self, text: &str, start: Pos2, size: f32, is_bold: bool) {
        let (Pos2 { x, y }, weight, text) = (start, if is_bold { "bold" } else { "normal" }, escaped(text));
        self.ink += &format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" xml:space="preserve">{text}</text>"#
        );
    }

    fn draw_line(&mut self, from: Pos2, to: Pos2, color: &str) {
        self.ink +=
            &format!(r#"<path d="M{} {}L{} {}" stroke="{color}" stroke-width="0.4"/>"#, from.x, from.y, to.x, to.y);
    }

    /// A faint line round something to cut out.
    pub fn outline(&mut self, rect: Rect) {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        corners.windows(2).for_each(|side| self.draw_line(side[0], side[1], "#999"));
    }

    /// Marks outside a block, in line with the cuts that part it into pieces of one size.
    pub fn add_cut_marks(&mut self, block: Rect, piece: Vec2) {
        let outer = block.expand(3.0);
        for column in 0..=(block.width() / piece.x).round() as u16 {
            let x = block.left() + f32::from(column) * piece.x;
            self.draw_line(pos2(x, outer.top()), pos2(x, outer.top() - MARK_LENGTH), "#000");
            self.draw_line(pos2(x, outer.bottom()), pos2(x, outer.bottom() + MARK_LENGTH), "#000");
        }
        for row in 0..=(block.height() / piece.y).round() as u16 {
            let y = block.top() + f32::from(row) * piece.y;
            self.draw_line(pos2(outer.left(), y), pos2(outer.left() - MARK_LENGTH, y), "#000");
            self.draw_line(pos2(outer.right(), y), pos2(outer.right() + MARK_LENGTH, y), "#000");
        }
    }
}

pub struct Pdf {
    pub paper: Paper,
    title: String,
    file: pdf_writer::Pdf,
    next_id: Ref,
    tree: Ref,
    pages: Vec<Ref>,
}

impl Pdf {
    pub fn new(paper: Paper, title: String) -> Self {
        Self { paper, title, file: pdf_writer::Pdf::new(), next_id: Ref::new(2), tree: Ref::new(1), pages: Vec::new() }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn picture(&mut self, svg: &str) -> Result<Picture, PrintError> {
        let failure = |cause: &dyn std::fmt::Display| PrintError(format!("a picture cannot be printed: {cause}"));
        let tree = Tree::from_str(svg, &lettering()).map_err(|cause| failure(&cause))?;
        let (chunk, own_id) =
            svg2pdf::to_chunk(&tree, svg2pdf::ConversionOptions::default()).map_err(|cause| failure(&cause))?;
        let mut ids = HashMap::from([(own_id, self.next_id.bump())]);
        let id = ids[&own_id];
        self.file.extend(&chunk.renumber(|old| *ids.entry(old).or_insert_with(|| self.next_id.bump())));
        Ok(Picture { id, size: vec2(tree.size().width(), tree.size().height()) })
    }

    /// The footer has the title, the `caption` and the page's number.
    pub fn add_page(&mut self, mut page: Page, caption: &str) -> Result<(), PrintError> {
        if self.pages.len() == MAX_PAGES {
            return Err(PrintError(format!("this would take more than {MAX_PAGES} pages; try a smaller --cell")));
        }
        let (Vec2 { x: width, y: height }, body) = (self.paper.size(), self.paper.body());
        let footer = format!("{}   {}: {caption}", self.pages.len() + 1, self.title);
        page.write(&footer, pos2(body.left() + 6.0, body.bottom() + 24.0), 7.5, false);
        let start = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="DejaVu Sans">"#
        );
        let (ink, whole) =
            (self.picture(&format!("{start}{}</svg>", page.ink))?, Rect::from_min_size(Pos2::ZERO, self.paper.size()));
        page.place(ink, whole, whole);

        let (mut content, names): (_, Vec<String>) =
            (Content::new(), (0..page.pictures.len()).map(|it| format!("P{it}")).collect());
        for (Placed { place, clip, .. }, name) in page.pictures.iter().zip(&names) {
            content
                .save_state()
                .rect(clip.left(), height - clip.bottom(), clip.width(), clip.height())
                .clip_nonzero()
                .end_path();
            content.transform([place.width(), 0.0, 0.0, place.height(), place.left(), height - place.bottom()]);
            content.x_object(Name(name.as_bytes())).restore_state();
        }
        let (id, content_id) = (self.next_id.bump(), self.next_id.bump());
        self.file.stream(content_id, &content.finish());
        let mut entry = self.file.page(id);
        entry.media_box(pdf_writer::Rect::new(0.0, 0.0, width, height)).parent(self.tree).contents(content_id);
        let named = names.iter().zip(&page.pictures).map(|(name, placed)| (Name(name.as_bytes()), placed.picture.id));
        entry.resources().x_objects().pairs(named);
        entry.finish();
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.file.catalog(self.next_id.bump()).pages(self.tree);
        self.file.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.file.document_info(self.next_id.bump()).title(TextStr(&self.title)).producer(TextStr(MARK));
        self.file.finish()
    }
}
