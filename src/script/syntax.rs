//! A script's functions as plain trees, free of Rhai's unstable types.

use std::collections::{BTreeSet, HashMap};

use crate::ruleset::{Named, Sources, Span};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// As in Rhai, a statement is an expression too.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Name(String),
    /// A text with `${...}` in it, in parts.
    Template(Vec<Expr>),
    Array(Vec<Expr>),
    Map(Vec<(String, Expr)>),
    Block(Vec<Expr>),
    /// With `true` for a `const`.
    Let(String, bool, Box<Expr>),
    /// With an operator for `+=` and the like. The span is the operator's.
    Assign(Box<Expr>, Option<&'static str>, Box<Expr>),
    If(Box<[Expr; 3]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// `a ?? b`
    Coalesce(Vec<Expr>),
    /// The subject, the arms in the order that they are tried, and the default.
    Switch(Box<Expr>, Vec<Arm>, Box<Expr>),
    Loop(Box<Loop>),
    For(Box<For>),
    Break(Box<Expr>),
    Continue,
    Return(Box<Expr>),
    Throw(Box<Expr>),
    Call(String, Vec<Expr>),
    Operator(String, Vec<Expr>),
    /// A value followed by properties, method calls and indexes.
    Chain(Box<Expr>, Vec<Link>),
    /// The name of the function that Rhai made for it, and the names that it captures, which are its first parameters.
    Closure(String, Vec<Expr>),
    /// Rhai that is never compiled: what it is, and the expressions in it.
    Foreign(&'static str, Vec<Expr>),
    /// Rhai that a ruleset may not use, and what to do instead.
    Refused(&'static str, &'static str),
}

impl Expr {
    /// The expressions directly inside it.
    pub fn parts(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Unit | Bool(_) | Int(_) | Float(_) | Text(_) | Name(_) | Continue | Refused(..) => Vec::new(),
            Array(parts) | Block(parts) | And(parts) | Or(parts) => parts.iter().collect(),
            Template(parts) | Coalesce(parts) | Closure(_, parts) => parts.iter().collect(),
            Map(fields) => fields.iter().map(|(_, value)| value).collect(),
            Call(_, parts) | Operator(_, parts) | Foreign(_, parts) => parts.iter().collect(),
            Let(_, _, value) | Break(value) | Return(value) | Throw(value) => vec![value],
            Assign(target, _, value) => vec![target, value],
            If(parts) => parts.iter().collect(),
            Switch(subject, arms, default) => {
                let arms = arms.iter().flat_map(|arm| arm.guard.iter().chain([&arm.body]));
                [&**subject].into_iter().chain(arms).chain([&**default]).collect()
            }
            Loop(it) => it.test.iter().chain([&it.body]).collect(),
            For(it) => vec![&it.over, &it.body],
            Chain(root, links) => {
                let arguments = links.iter().flat_map(|link| match &link.kind {
                    LinkKind::Property(_) => &[][..],
                    LinkKind::Method(_, args) => args,
                    LinkKind::Index(index, _) => std::slice::from_ref(index),
                });
                [&**root].into_iter().chain(arguments).collect()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// Literals, and `..` or `..=` operators.
    pub patterns: Vec<Expr>,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub test: Option<Expr>,
    /// False for a `do` loop.
    pub test_first: bool,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct For {
    pub item: String,
    pub counter: Option<String>,
    pub over: Expr,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub kind: LinkKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum LinkKind {
    Property(String),
    Method(String, Vec<Expr>),
    /// The index, and where Rhai reports it if it is outside an array.
    Index(Expr, Span),
}

/// What a function's text refers to, whether or not that code ever runs.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// Functions that it calls, and its closures.
    pub calls: BTreeSet<String>,
    /// Names that are not its own variables.
    pub names: BTreeSet<String>,
    pub texts: Vec<String>,
    /// Those of the maps that it writes out.
    pub keys: Vec<String>,
    pub this: bool,
    /// It builds texts: with `${...}`, `+` or `to_string`.
    pub has_template: bool,
    /// It has a way to ask whether a value is `()`.
    pub expects_absence: bool,
    /// It may call a function whose name is not written out, as in `Fn("on_" + kind)`.
    pub builds_function_names: bool,
    /// Where it calls each name.
    pub call_sites: Vec<(Span, String)>,
    /// Its loops that use no variable.
    pub bare_loops: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<String>,
    pub body: Expr,
    pub mentions: Mentions,
    /// Faults in the prelude are reported where the ruleset called it.
    pub in_prelude: bool,
}

/// A name that files from some format on know under a suffix, because an older file has its own use for it.
#[derive(Clone, Debug)]
pub struct SetApart {
    pub name: String,
    pub from_format: u32,
    pub suffix: &'static str,
}

/// The functions of the prelude and of all a ruleset's scripts, in one namespace.
#[derive(Debug, Default)]
pub struct Functions {
    pub list: Vec<Function>,
    by_name: HashMap<String, Vec<usize>>,
    pub set_apart: Vec<SetApart>,
}

impl Functions {
    pub fn add(&mut self, function: Function) {
        self.by_name.entry(function.name.clone()).or_default().push(self.list.len());
        self.list.push(function);
    }

    /// The functions with a name, whatever their parameters.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// What the scripts call something that a TOML file names.
    pub fn linked_name(&self, name: &Named, sources: &Sources) -> String {
        let applies = |it: &&SetApart| it.name == name.text && it.from_format <= sources.format_at(name.span);
        let suffix = self.set_apart.iter().find(applies).map_or("", |it| it.suffix);
        format!("{name}{suffix}")
    }

    pub fn find(&self, name: &str, arity: usize) -> Option<usize> {
        self.named(name).iter().copied().find(|&it| self.list[it].parameters.len() == arity)
    }

    /// The given functions and all that they call, directly or not.
    pub fn reachable(&self, roots: impl IntoIterator<Item = usize>) -> Vec<&Function> {
        let mut seen: indexmap::IndexSet<usize> = roots.into_iter().collect();
        let mut next = 0;
        while let Some(&index) = seen.get_index(next) {
            seen.extend(self.list[index].mentions.calls.iter().flat_map(|name| self.named(name)));
            next += 1;
        }
        seen.into_iter().map(|index| &self.list[index]).collect()
    }
}

/// The suffix under which the prelude uses the engine's names, out of a ruleset's reach.
pub const ENGINE_SUFFIX: &str = "__engine";
/// The suffix of a name that a game gained after one of its variants took it.
pub const ADDED_SUFFIX: &str = "__added";
/// What comes before a file's number in the name of a function that a variant replaced.
pub const REPLACED_SUFFIX: &str = "__replaced";

/// A name without the suffix that linking may have given it.
pub fn written_name(name: &str) -> &str {
    let name = name.strip_suffix(ENGINE_SUFFIX).unwrap_or(name);
    let name = name.split_once(REPLACED_SUFFIX).map_or(name, |parts| parts.0);
    name.strip_suffix(ADDED_SUFFIX).unwrap_or(name)
}
