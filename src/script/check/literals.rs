//! Finding the literals that could be tuples.

use crate::ruleset::Span;
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind};
use crate::script::types::TUPLE_LENGTHS;

const TAKING_AN_ITEM: [&str; 4] = ["push", "insert", "contains", "index_of"];

/// Finds the short array literals that stand in another literal, or are put into an array or looked for in one.
pub(super) fn inner_literals(expr: &Expr, found: &mut Vec<Span>) {
    let items: Vec<&Expr> = match &expr.kind {
        ExprKind::Array(items) => items.iter().collect(),
        ExprKind::Map(_) => expr.parts(),
        ExprKind::Assign(target, None, value) if matches!(target.kind, ExprKind::Chain(..)) => vec![value],
        ExprKind::Chain(_, links) => {
            let added = |link| match link {
                &Link { kind: LinkKind::Method(ref name, ref args), .. } if TAKING_AN_ITEM.contains(&name.as_str()) => {
                    args.last()
                }
                _ => None,
            };
            links.iter().filter_map(added).collect()
        }
        _ => Vec::new(),
    };
    let is_short = |item: &&Expr| matches!(&item.kind, ExprKind::Array(parts) if TUPLE_LENGTHS.contains(&parts.len()));
    found.extend(items.into_iter().filter(is_short).map(|item| item.span));
    for part in expr.parts() {
        inner_literals(part, found);
    }
}
