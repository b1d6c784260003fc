//! Finding the literals that could be tuples.

use crate::ruleset::Span;
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind};
use crate::script::types::TUPLE_LENGTHS;

/// Finds the short array literals that stand in another literal, or are pushed or stored into an array.
pub(super) fn inner_literals(expr: &Expr, found: &mut Vec<Span>) {
    let items: Vec<&Expr> = match &expr.kind {
        ExprKind::Array(items) => items.iter().collect(),
        ExprKind::Map(_) => expr.parts(),
        ExprKind::Assign(target, None, value) if matches!(target.kind, ExprKind::Chain(..)) => vec![value],
        ExprKind::Chain(_, links) => {
            let added = |link| match link {
                &Link { kind: LinkKind::Method(ref name, ref args), .. } if name == "push" || name == "insert" => {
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
