//! The fonts for text in pictures.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontResolver, Options};

const SANS: &str = "DejaVu Sans";

/// The window's own, which every machine has.
pub(super) static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()] {
        fonts.load_font_source(Source::Binary(Arc::new(face)));
    }
    // The serif family is the last resort of any text, so it must be one that is there.
    fonts.set_serif_family(SANS);
    fonts.set_sans_serif_family(SANS);
    fonts.set_monospace_family("DejaVu Sans Mono");
    Arc::new(fonts)
});

/// Those, and the system's. Finding them takes a while, so it waits for the first text.
static ALL: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUILT_IN);
    fonts.load_system_fonts();
    // The system may name a family that it lacks.
    let serif = fonts.family_name(&resvg::usvg::fontdb::Family::Serif);
    if !fonts.faces().any(|face| face.families.iter().any(|(name, _)| name == serif)) {
        fonts.set_serif_family(SANS);
    }
    Arc::new(fonts)
});

pub(super) fn with_system_fonts() -> FontResolver<'static> {
    let usual = FontResolver::default_font_selector();
    FontResolver {
        select_font: Box::new(move |font, fonts| {
            *fonts = Arc::clone(&ALL);
            usual(font, fonts)
        }),
        ..FontResolver::default()
    }
}

/// For SVG that Rulesmith has written itself.
pub fn lettering() -> Options<'static> {
    Options { fontdb: Arc::clone(&BUILT_IN), font_resolver: with_system_fonts(), ..Options::default() }
}
