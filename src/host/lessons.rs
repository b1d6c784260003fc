//! A game's rules for the page, as data. No markup of a ruleset's gets there.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::protocol::{Letter, Topic};
use crate::ruleset::{Block, Catalog, Ruleset, Run};
use crate::scene::Theme;
use crate::scene::media::Helper;
use crate::words::Primer;

fn runs(runs: &[Run]) -> Vec<Value> {
    runs.iter().map(|run| json!({ "text": run.text, "strong": run.strong })).collect()
}

/// An example that does not play is left out, since its fault would show the rules' source.
pub fn letter(catalog: &Catalog, rules: &Ruleset, language: &str, theme: &Theme, helper: &mut Helper) -> Letter {
    let primer = Primer::of(catalog, rules, language);
    let mut blocks = Vec::new();
    for (block, example) in &primer.blocks {
        blocks.push(match (block, example) {
            (Block::Heading(text), _) => json!({ "heading": text }),
            (Block::Paragraph(own), _) => json!({ "paragraph": runs(own) }),
            (Block::Item(own), _) => json!({ "item": runs(own) }),
            (Block::Example(caption, _), Some(Ok(example))) => {
                let uri = |svg: String| format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg));
                let pictures: Vec<String> = example.pictures(theme, language, helper).into_iter().map(uri).collect();
                json!({ "caption": caption, "pictures": pictures })
            }
            (Block::Example(..), _) => continue,
        });
    }
    Letter::new(Topic::Rules, &json!({ "name": primer.name, "about": primer.about, "blocks": blocks }))
}
