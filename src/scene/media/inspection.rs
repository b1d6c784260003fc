//! Trying each of a ruleset's pictures and sounds, to tell its author what players will not get.

use std::time::{Duration, Instant};

use super::{Drawing, Failure, Helper};
use crate::ruleset::{Art, Color, Diagnostic, Picture, PieceKind, Ruleset, Severity};

/// As large as the window ever draws a piece.
const SIZE: u32 = 272;
/// No further file is tried after this long.
const PATIENCE: Duration = Duration::from_secs(30);
const OWNERS: [Color; 2] = [Color([0xf1, 0xe7, 0xd0, 255]), Color([0x30, 0x40, 0x90, 255])];

#[derive(Default)]
pub struct Inspection {
    /// The files that cannot be used, or not wholly.
    pub faults: Vec<Diagnostic>,
    /// The pictures that do not show whose piece it is.
    pub look_alikes: Vec<Diagnostic>,
}

pub fn inspect(helper: &mut Helper, rules: &Ruleset) -> Inspection {
    let (began, mut inspection) = (Instant::now(), Inspection::default());
    for (kind, art) in rules.kinds.iter().zip(&rules.look.art) {
        let mut drawn = Vec::new();
        for picture in art.files() {
            if began.elapsed() > PATIENCE {
                let message = format!("the art took over {} seconds, so the rest was not tried", PATIENCE.as_secs());
                inspection.faults.push(rules.sources.error(picture.span, message).severity(Severity::Warning));
                return inspection;
            }
            drawn.push(inspection.try_picture(helper, rules, picture));
        }
        if let (Some(Some(first)), true) = (drawn.first(), needs_telling_apart(rules, kind, art)) {
            inspection.compare_owners(helper, rules, art, first);
        }
    }
    for picture in rules
        .look
        .cell_art
        .iter()
        .chain(&rules.look.background)
        .chain(rules.look.cards.iter().flat_map(|face| &face.picture))
    {
        inspection.try_picture(helper, rules, picture);
    }
    for sound in rules.look.sounds.files() {
        if let Err(failure) = helper.decode(sound) {
            let fault = rules.sources.error(sound.span, format!("{} cannot be played: {failure}", sound.name()));
            inspection.faults.push(fault.help("the engine's own sound is used").severity(severity(&failure)));
        }
    }
    inspection
}

fn severity(failure: &Failure) -> Severity {
    if matches!(failure, Failure::Broken(_)) { Severity::Error } else { Severity::Warning }
}

fn drawing(owner: Color) -> Drawing {
    Drawing { width: SIZE, height: SIZE, owner }
}

/// Whether two players can have such pieces side by side, as far as the TOML shows.
fn needs_telling_apart(rules: &Ruleset, kind: &PieceKind, art: &Art) -> bool {
    let starters = kind.start.iter().filter(|(_, cells)| cells.cells().next().is_some()).count();
    let has_one_owner = kind.neutral || rules.players.len() == 1 || starters == 1;
    !has_one_owner
        && !art.faces_owner
        && !rules.layers[kind.layer].per_player
        && art.color.is_none()
        && !art.pictures.is_empty()
}

impl Inspection {
    /// Its pixels, if it can be drawn.
    fn try_picture(&mut self, helper: &mut Helper, rules: &Ruleset, picture: &Picture) -> Option<Vec<u8>> {
        let fault = |message: String| rules.sources.error(picture.span, format!("{} {message}", picture.file));
        match helper.draw(picture, drawing(OWNERS[0])) {
            Ok(made) => {
                let partial = made.left_out.iter().map(|part| fault(format!("is drawn without {part}")));
                self.faults.extend(partial.map(|it| it.help("embed it as PNG or JPEG").severity(Severity::Warning)));
                Some(made.bytes)
            }
            Err(failure) => {
                let fault = fault(format!("cannot be drawn: {failure}")).severity(severity(&failure));
                let extras = rules.look.art.iter().flat_map(|art| &art.overlay).chain(&rules.look.cell_art);
                let is_extra = extras.into_iter().any(|extra| std::ptr::eq(extra, picture));
                let help = if is_extra { "it is left out" } else { "the piece is shown as a token with its letter" };
                self.faults.push(fault.help(help));
                None
            }
        }
    }

    fn compare_owners(&mut self, helper: &mut Helper, rules: &Ruleset, art: &Art, first: &[u8]) {
        let Some(second) = art.pictures.get(1).or(art.pictures.first()) else { return };
        if helper.draw(second, drawing(OWNERS[1])).is_ok_and(|made| made.bytes == first) {
            let [one, other] = [0, 1].map(|seat| &rules.players[seat].name);
            let message = format!("{} looks the same for {one} and for {other}", second.file);
            let help = "give `art` a file for each player, or give a shape of an SVG `class=\"side\"`";
            self.look_alikes.push(rules.sources.error(second.span, message).help(help).severity(Severity::Warning));
        }
    }
}
