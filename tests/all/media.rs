//! The pictures and sounds that people bring.

use std::io::Cursor;

use base64::Engine as _;
use image::{ImageFormat, Rgb, RgbImage};
use rulesmith::ruleset::{Color, Ruleset};
use rulesmith::scene::media::{Drawing, Failure, Helper, Made, SAMPLE_RATE, inspect};
use rulesmith::store::Save;

use crate::desk::Desk;
use crate::support::*;

const SCRIPT: &str = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }";
const SIZE: u32 = 40;
const BLUE: [u8; 4] = [0, 0, 255, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

fn svg(inside: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{inside}</svg>").into_bytes()
}

fn red_bitmap(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, Rgb([255, 0, 0])).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn with_file(home: &Home, toml: &str, name: &str, bytes: &[u8]) -> Ruleset {
    home.game("own", toml, SCRIPT);
    std::fs::write(home.path("rules/own").join(name), bytes).unwrap();
    home.catalog().load("own", &[]).unwrap()
}

fn with_art(home: &Home, name: &str, bytes: &[u8]) -> Ruleset {
    with_file(home, &TOML.replace("\"S\"", &format!("\"S\", art = \"{name}\"")), name, bytes)
}

fn draw_first(rules: &Ruleset) -> Result<Made, Failure> {
    Helper::new(PROGRAM).draw(&rules.look.art[0].pictures[0], Drawing { width: SIZE, height: SIZE, owner: Color(BLUE) })
}

fn draw(name: &str, bytes: &[u8]) -> Result<Made, Failure> {
    draw_first(&with_art(&Home::new(), name, bytes))
}

/// At hundredths of the width and the height.
fn pixel(made: &Made, x: u32, y: u32) -> [u8; 4] {
    made.bytes.as_chunks().0[(y * SIZE / 100 * SIZE + x * SIZE / 100) as usize]
}

#[test]
fn what_drawing_programs_write_is_drawn() {
    let square = |more: &str| format!("<rect x='20' y='20' width='60' height='60' fill='red' {more}/>");
    let png = base64::prelude::BASE64_STANDARD.encode(red_bitmap(900, 900, ImageFormat::Png));
    let entities = "<!DOCTYPE svg [<!ENTITY ink 'red'>]>".to_owned().into_bytes();
    for (what, bytes) in [
        ("marker", svg(&format!("<defs><marker id='m'><path d='M0 0 5 5'/></marker></defs>{}", square("")))),
        (
            "mask",
            svg(&format!(
                "<mask id='m'><circle cx='50' cy='50' r='20' fill='white'/></mask>{}",
                square("mask='url(#m)'")
            )),
        ),
        (
            "filter",
            svg(&format!("<filter id='f'><feDropShadow dx='2' dy='2'/></filter>{}", square("filter='url(#f)'"))),
        ),
        (
            "pattern",
            svg(
                "<pattern id='p' width='1' height='1'><rect width='99' height='99' fill='red'/></pattern><circle cx='50' cy='50' r='30' fill='url(#p)'/>",
            ),
        ),
        ("entity", [entities, svg(&square("").replace("red", "&ink;"))].concat()),
        ("bitmap", svg(&format!("<image x='20' y='20' width='60' height='60' href='data:image/png;base64,{png}'/>"))),
        (
            "text",
            svg("<text x='50' y='75' font-size='80' font-family='Nowhere' text-anchor='middle' fill='red'>█</text>"),
        ),
        ("many shapes", svg(&square("").repeat(6000))),
    ] {
        let made = draw("a.svg", &bytes).unwrap_or_else(|failure| panic!("{what}: {failure}"));
        assert_eq!((pixel(&made, 50, 50), pixel(&made, 2, 2)[3], made.left_out.len()), (RED, 0, 0), "{what}");
    }
}

#[test]
fn an_svg_may_follow_a_blank_line() {
    let head = b"\n<?xml version='1.0'?>";
    let file = [&head[..], &svg("<rect width='100' height='100' fill='red'/>")].concat();
    assert_eq!(pixel(&draw("a.svg", &file).unwrap(), 5, 5), [255, 0, 0, 255]);
}

#[test]
fn png_and_jpeg_are_fitted_to_the_cell_and_travel_in_a_save() {
    for (name, format) in [("a.png", ImageFormat::Png), ("a.JPG", ImageFormat::Jpeg)] {
        let home = Home::new();
        let made = draw_first(&with_art(&home, name, &red_bitmap(600, 300, format))).unwrap();
        let [red, green, _, alpha] = pixel(&made, 2, 50);
        assert!(red > 250 && green < 5 && alpha == 255 && pixel(&made, 50, 10)[3] == 0, "{name}");
        home.run("play own --terminal --players human,human --save a.toml");
        std::fs::remove_dir_all(home.path("rules")).unwrap();
        let (game, _) = Save::read(&home.path("a.toml")).unwrap().open(&home.catalog(), TIERS[1]).unwrap();
        assert_eq!(draw_first(game.rules()).unwrap().bytes, made.bytes);
    }
}

#[test]
fn the_owners_colour_beats_an_editors_and_art_without_it_is_a_warning() {
    let warnings = |rules: &Ruleset| inspect(&mut Helper::new(PROGRAM), rules).look_alikes.len();
    for (shapes, wanted) in [
        ("<circle class='side' cx='50' cy='50' r='40' style='fill:#0f0;stroke-width:0.26'/>", BLUE),
        ("<style>#c { fill: #0f0 }</style><circle id='c' class='st0 side' cx='50' cy='50' r='40'/>", BLUE),
        ("<circle cx='50' cy='50' r='40' fill='red'/>", RED),
    ] {
        let rules = with_art(&Home::new(), "a.svg", &svg(shapes));
        assert_eq!(
            (pixel(&draw_first(&rules).unwrap(), 50, 50), warnings(&rules)),
            (wanted, usize::from(wanted == RED))
        );
    }
}

#[test]
fn art_that_shows_nothing_or_only_a_part_is_a_warning_that_names_the_file() {
    let home = Home::new();
    std::fs::write(home.path("private.png"), red_bitmap(9, 9, ImageFormat::Png)).unwrap();
    let linked = format!("<image width='99' height='99' href='{}'/>", home.path("private.png").display());
    for (bytes, status, words) in [
        (svg(""), 0, "shows nothing"),
        (svg("<circle r='40'/><text y='50'>\u{10fffd}</text>"), 0, "no font on this machine has"),
        (svg(&linked), 0, "shows nothing without the other file"),
        (svg(&format!("{linked}<circle class='side' r='40'/>")), 0, "is drawn without the other file"),
        ([svg("<circle r='40'/>"), vec![b' '; 5 << 20]].concat(), 0, "larger than 4 MB"),
        (b"<svg".to_vec(), 1, "not an SVG, PNG or JPEG"),
    ] {
        with_art(&home, "a.svg", &bytes);
        let (found, output) = home.run("check own");
        assert!(found == status && output.contains(words) && output.contains("own/a.svg"), "{words}: {output}");
    }
}

fn endless_blur() -> Vec<u8> {
    svg(&format!("<circle cx='50' cy='50' r='40' style='filter:{}'/>", "blur(1px) ".repeat(200_000)))
}

#[test]
fn a_picture_that_costs_too_much_is_given_up_and_the_next_is_drawn() {
    let copies: String =
        (0..12).map(|it| format!("<g id='g{}'>{}</g>", it + 1, format!("<use href='#g{it}'/>").repeat(9))).collect();
    let long_path = format!("<path id='p' d='M0 0{}'/>{}", " 1 1".repeat(200_000), "<use href='#p'/>".repeat(9000));
    let mut huge = red_bitmap(1, 1, ImageFormat::Jpeg);
    let frame = huge.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].fill(0xf0);
    let (mut helper, home) = (Helper::new(PROGRAM), Home::new());
    let mut draw = |name, bytes: &[u8]| {
        let drawing = Drawing { width: 272, height: 272, owner: Color(BLUE) };
        helper.draw(&with_art(&home, name, bytes).look.art[0].pictures[0], drawing).map(drop)
    };
    assert!(
        matches!(draw("a.svg", &endless_blur()), Err(Failure::GivenUp(cause)) if cause.contains("takes more than"))
    );
    assert!(matches!(draw("a.svg", &svg(&long_path)), Err(Failure::GivenUp(_))));
    assert!(draw("a.svg", &svg(&("<g>".repeat(300_000) + "</g>".repeat(300_000).as_str()))).is_err());
    assert!(draw("a.svg", &svg(&format!("<rect id='g0' width='9' height='9'/>{copies}"))).is_err());
    assert!(draw("a.jpg", &huge).is_err());
    assert_eq!(draw("a.svg", &svg("<circle r='40'/>")), Ok(()));
}

#[test]
fn the_game_goes_on_while_a_picture_is_given_up() {
    let home = Home::new();
    with_art(&home, "slow.svg", &endless_blur());
    let mut desk = Desk::playing(&home, "own", &[], "human,human");
    desk.until(|it| it.has_heard("slow.svg cannot be drawn: it takes more than")).cells(0, "a1 b2");
    assert_eq!(desk.moves(), "a1 b2");
}

/// A quarter of a second at 440 Hz, in two channels. `extra` comes before the samples.
fn wav(format: u16, sample: impl Fn(f64) -> Vec<u8>, rate: u32, extra: &[u8], length: Option<u32>) -> Vec<u8> {
    let level = |frame: u32| 0.5 * (std::f64::consts::TAU * 440.0 * f64::from(frame) / f64::from(rate)).sin();
    let data: Vec<u8> = (0..rate / 4).flat_map(|frame| sample(level(frame)).repeat(2)).collect();
    let width = sample(0.0).len() as u16;
    let size = |bytes: usize| length.unwrap_or(bytes as u32).to_le_bytes();
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &size(36 + extra.len() + data.len()),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &2_u16.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * 2 * u32::from(width)).to_le_bytes(),
        &(2 * width).to_le_bytes(),
        &(8 * width).to_le_bytes(),
        extra,
        b"data",
        &size(data.len()),
        &data,
    ];
    parts.concat()
}

fn sixteen_bits(level: f64) -> Vec<u8> {
    ((level * 32_767.0) as i16).to_le_bytes().into()
}

fn decode(bytes: &[u8]) -> Result<Vec<f32>, Failure> {
    let home = Home::new();
    let rules = with_file(&home, &format!("{TOML}sounds.move = \"a.wav\""), "a.wav", bytes);
    Helper::new(PROGRAM).decode(rules.look.sounds.step.as_ref().unwrap())
}

#[test]
fn a_sound_keeps_its_pitch_length_and_loudness_in_every_format() {
    let mut files = vec![
        ("plain", wav(1, sixteen_bits, SAMPLE_RATE, b"", None)),
        ("odd chunk", wav(1, sixteen_bits, 22_050, b"note\x03\0\0\0abc\0", None)),
        ("odd chunk with no pad", wav(1, sixteen_bits, 22_050, b"note\x03\0\0\0abc", None)),
        ("odd list", wav(1, sixteen_bits, 22_050, b"LIST\x0f\0\0\0INFOISFT\x03\0\0\0ab\0\0", None)),
        ("streamed", wav(1, sixteen_bits, 48_000, b"", Some(u32::MAX))),
        ("streamed by sox", wav(1, sixteen_bits, 48_000, b"", Some(0x7fff_f000))),
        ("streamed with no length", wav(1, sixteen_bits, 48_000, b"", Some(0))),
        ("64 bits", wav(3, |level| level.to_le_bytes().into(), 96_000, b"", None)),
    ];
    for name in ["tone.ogg", "tone.mp3", "tone.flac", "tone-ima.wav", "tone-ms.wav"] {
        files.push((name, std::fs::read(crate::project::root().join("tests/fixtures/sounds").join(name)).unwrap()));
    }
    let rate = SAMPLE_RATE as usize;
    for (name, bytes) in files {
        let clip = decode(&bytes).unwrap_or_else(|failure| panic!("{name}: {failure}"));
        let middle = &clip[rate / 10..rate / 5];
        let rises = middle.windows(2).filter(|it| it[0] <= 0.0 && it[1] > 0.0).count();
        let peak = middle.iter().fold(0.0, |peak, it| it.abs().max(peak));
        let is_right = rises.abs_diff(44) <= 1 && clip.len().abs_diff(rate / 4) < 3_000 && (0.4..0.9).contains(&peak);
        assert!(is_right, "{name}: {rises} rises, {} samples, peak {peak}", clip.len());
    }
}

#[test]
fn a_sound_that_is_damaged_or_too_long_is_refused_with_the_cause() {
    let whole = wav(1, sixteen_bits, 8_000, b"", None);
    for bytes in [&whole[..30], b"OggS and no more", b"", b"some text"] {
        assert!(matches!(decode(bytes), Err(Failure::Broken(_))), "{bytes:?}");
    }
    let long = [wav(1, sixteen_bits, 1_000, b"", Some(u32::MAX)), vec![0; 4 * 301_000]].concat();
    assert_eq!(decode(&long), Err(Failure::Unfit("it is longer than 5 minutes".to_owned())));
}
