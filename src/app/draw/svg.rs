//! Reading a ruleset's SVG art. A small file can be made to take hours, so what would do that is refused first.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{self, Document, ParsingOptions};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Tree};

use crate::app::style::{BLACK, WHITE, contrast, mix};
use crate::ruleset::Color;

const MAX_SHAPES: usize = 5_000;
const MAX_DEPTH: usize = 32;
/// Of attributes, with each `use` written out.
const MAX_BYTES: usize = 2 << 20;
const MAX_SELECTORS: usize = 500;
const MAX_SELECTOR_PARTS: usize = 3;

/// Parses art, with its classes coloured for an owner.
pub(super) fn parse(text: &str, side: Color) -> Result<Tree, String> {
    // The XML parser recurses without a limit.
    crate::script::with_deep_stack(|| check_xml(text))?;
    let css = |Color([r, g, b, _])| format!("#{r:02x}{g:02x}{b:02x}");
    let [side, shade, light, trim] = [side, mix(side, BLACK, 0.25), mix(side, WHITE, 0.35), contrast(side)].map(css);
    let options = Options {
        style_sheet: Some(format!(
            ".side{{fill:{side}}} .shade{{fill:{shade}}} .light{{fill:{light}}} .trim{{fill:{trim}}} \
             .line{{stroke:#20242c}} .accent{{stroke:{trim}}}"
        )),
        // The default resolver would read any local file that the art names.
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        ..Options::default()
    };
    let tree = Tree::from_str(text, &options).map_err(|error| format!("this is not an SVG picture: {error}"))?;
    spend(tree.root(), &mut { MAX_SHAPES }).map(|()| tree).ok_or_else(too_many)
}

/// Counts the shapes that drawing a group takes, clip paths included. `None` if there are more than are `left`.
fn spend(group: &Group, left: &mut usize) -> Option<()> {
    for node in group.children() {
        *left = left.checked_sub(1)?;
        let mut fits = Some(());
        node.subroots(|root| fits = fits.and_then(|()| spend(root, left)));
        fits?;
        if let Node::Group(inner) = node {
            spend(inner, left)?;
        }
    }
    Some(())
}

fn too_many() -> String {
    format!("this picture has more than {MAX_SHAPES} shapes, or is too large with its copies written out")
}

fn check_xml(text: &str) -> Result<(), String> {
    if text.contains("<!ENTITY") {
        return Err("this picture declares entities, which art may not use".to_owned());
    }
    let xml = Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() });
    let xml = xml.map_err(|error| format!("this is not an SVG picture: {error}"))?;
    let mut selectors = 0;
    for node in xml.descendants() {
        let name = node.tag_name().name();
        if ["filter", "pattern", "marker", "mask"].contains(&name)
            || node.attribute("clipPathUnits") == Some("objectBoundingBox")
        {
            return Err(format!("this picture has a `{name}` of a kind that art may not use"));
        }
        let rules = node.text().filter(|_| name == "style").unwrap_or_default().split('}');
        for selector in
            rules.flat_map(|it| it.split('{').next().unwrap_or_default().split(',')).filter(|it| !it.trim().is_empty())
        {
            selectors += 1;
            if selectors > MAX_SELECTORS || selector.split_whitespace().count() > MAX_SELECTOR_PARTS {
                return Err("this picture's style sheet is too involved".to_owned());
            }
        }
    }
    let mut named = HashMap::new();
    for (id, node) in xml.descendants().filter_map(|it| Some((it.attribute("id")?, it))) {
        named.entry(id).or_insert(node);
    }
    expand(xml.root_element(), &named, 0, &mut (MAX_SHAPES, MAX_BYTES))
}

/// Counts elements and bytes as they are once each `use` is replaced by what it names.
fn expand(
    node: roxmltree::Node<'_, '_>,
    named: &HashMap<&str, roxmltree::Node<'_, '_>>,
    depth: usize,
    left: &mut (usize, usize),
) -> Result<(), String> {
    if depth > MAX_DEPTH {
        return Err(format!("this picture's groups are more than {MAX_DEPTH} deep"));
    }
    let bytes = node.attributes().map(|it| it.value().len()).sum();
    *left = left.0.checked_sub(1).zip(left.1.checked_sub(bytes)).ok_or_else(too_many)?;
    let mut links = node
        .attributes()
        .filter(|it| it.name() == "href")
        .filter_map(|it| named.get(it.value().trim().strip_prefix('#')?));
    links.try_for_each(|&it| expand(it, named, depth + 1, left))?;
    node.children().filter(|it| it.is_element()).try_for_each(|it| expand(it, named, depth + 1, left))
}
