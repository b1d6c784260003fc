//! Merging scripts into one namespace, by renaming tokens as they are parsed.
//!
//! A Rhai module would keep calling its own functions, but a variant must be able to replace what
//! its parent calls. So a replaced `f` is defined under a hidden name, which the variant reaches
//! as `parent_f`. The prelude needs the opposite, and so it calls only hidden names.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use rhai::{AST, ASTFlags, ASTNode, Module, Position, ScriptFuncDef, Shared, Stmt, Token};

use super::convert::Converter;
use super::formats::{self, Defined};
use super::outline::{self, LogCall, Outline, TELLING};
use super::tokens::Tokens;
use super::{display, engine, errors, evening};
use crate::ruleset::{Diagnostic, Diagnostics, Named, Ruleset, SourceFile, Sources};
use crate::script::hooks::Hook;
use crate::script::syntax::{
    ADDED_SUFFIX, ENGINE_SUFFIX, Expr, ExprKind, Function, Functions, Mentions, REPLACED_SUFFIX, SetApart,
};

pub const PRELUDE: &str = include_str!("../prelude.rhai");

/// A `const` at the top of a script.
pub struct ConstantDeclaration {
    pub name: Named,
    /// The index of its source.
    pub file: usize,
    /// Just this statement, with all the functions.
    pub ast: AST,
    pub mentions: Mentions,
}

/// All of a ruleset's code.
pub struct Script {
    pub functions: Functions,
    /// The same functions, for the interpreter.
    pub ast: AST,
    pub constants: Vec<ConstantDeclaration>,
}

impl Script {
    /// What each function and each constant refers to.
    pub fn mentions(&self) -> impl Iterator<Item = &Mentions> {
        let functions = self.functions.list.iter().map(|it| &it.mentions);
        functions.chain(self.constants.iter().map(|it| &it.mentions))
    }
}

/// A ruleset's code, in the two forms that it is run in.
pub struct Linked {
    /// With the calls of `log` and `record` left out.
    pub playing: Script,
    /// As it is written, if it has any such call.
    pub narrating: Option<Script>,
    /// The written names of the functions that only show the game.
    pub display_functions: HashSet<String>,
}

/// New names for identifiers: where a function is defined, and everywhere else.
#[derive(Default)]
struct Renames {
    definitions: HashMap<String, String>,
    uses: HashMap<String, String>,
}

#[derive(Clone)]
struct Parsed {
    file: usize,
    /// The file's, perhaps with spaces in place of some calls.
    text: String,
    outline: Outline,
    ast: AST,
    /// Where each function's name stands, which Rhai does not keep.
    names: Vec<Position>,
}

impl Parsed {
    fn definitions(&self) -> Vec<&Shared<ScriptFuncDef>> {
        let mut definitions: Vec<_> = self.ast.iter_fn_def().collect();
        definitions.sort_by_key(|it| it.body.start_position());
        definitions
    }

    /// The parameter counts of each named function.
    fn arities(&self) -> HashMap<String, Vec<usize>> {
        let mut arities: HashMap<_, Vec<_>> = HashMap::new();
        for function in self.ast.iter_functions().filter(|it| !it.name.contains('$')) {
            arities.entry(function.name.to_owned()).or_default().push(function.params.len());
        }
        arities.values_mut().for_each(|counts| counts.sort_unstable());
        arities
    }

    fn position_of(&self, definition: &ScriptFuncDef) -> Position {
        let body = definition.body.start_position();
        let before = &self.names[..self.names.partition_point(|&it| it < body)];
        before.last().copied().filter(|_| !definition.name.contains('$')).unwrap_or(body)
    }
}

fn parse(sources: &Sources, file: usize, renames: Renames) -> Result<Parsed, Diagnostic> {
    parse_text(sources, file, sources.files()[file].text.clone(), renames)
}

fn parse_text(sources: &Sources, file: usize, text: String, renames: Renames) -> Result<Parsed, Diagnostic> {
    let seen = Arc::new(Mutex::new(Tokens::default()));
    let shared = Arc::clone(&seen);
    let mut engine = engine();
    // Rhai marks this function deprecated to say that it is unstable.
    #[expect(deprecated)]
    engine.on_parse_token(move |token, position, _| {
        let defines = shared.lock().unwrap_or_else(PoisonError::into_inner).note(&token, position);
        let table = if defines { &renames.definitions } else { &renames.uses };
        match &token {
            Token::Identifier(name) => {
                table.get(name.as_str()).map_or(token.clone(), |it| Token::Identifier(Box::new(it.into())))
            }
            _ => token,
        }
    });
    let source = &sources.files()[file];
    let compiled = engine.compile(&text);
    let tokens = std::mem::take(&mut *seen.lock().unwrap_or_else(PoisonError::into_inner));
    let ast = compiled.map_err(|error| errors::explain(sources, source, &error, &tokens))?;
    if let Some(position) = tokens.bare_declaration {
        let error = sources.error(errors::span(source, position), "a `switch` arm cannot be a bare declaration");
        return Err(error.help("put it in braces; to use the value afterwards, write `let name = switch ... { ... };`"));
    }
    Ok(Parsed { file, text, outline: tokens.outline, ast, names: tokens.names })
}

/// Parses a ruleset's scripts after the prelude, which it adds to the sources.
///
/// `engine_names` are the host functions and constants that the prelude may use.
pub fn link(rules: &mut Ruleset, engine_names: impl Iterator<Item = String>) -> Result<Linked, Diagnostics> {
    let prelude = rules.declared.sources.add("(built in) prelude.rhai".to_owned(), PRELUDE.to_owned());
    if rules.evening.is_used() {
        let own = parse_all(&rules.sources, &rules.scripts)?;
        evening::add_script(rules, &own.iter().flat_map(|script| script.arities().into_keys()).collect());
    }
    let sources = &rules.declared.sources;
    let helpers = parse(sources, prelude, Renames::default())?.arities().into_keys();
    let engine_names: Vec<String> = helpers.chain(engine_names).collect();
    let plain = parse_all(sources, &rules.scripts)?;
    let set_apart = formats::set_apart(&defined_names(rules, &plain), &rules.additions, &engine_names);
    if rules.positions.tidy.as_ref().is_some_and(|tidy| predates_and_changes(sources, &plain, &set_apart, tidy)) {
        rules.positions.tidy = None;
    }
    let defined: HashSet<String> = plain.iter().flat_map(|script| script.arities().into_keys()).collect();
    let (mut quiet, mut display_code, mut narrates) = (Vec::new(), Vec::new(), false);
    for script in &plain {
        let file = &sources.files()[script.file];
        let is_set_apart = |name: &str| set_apart.iter().any(|it| it.name == name && it.from_format <= file.format);
        let telling: Vec<&str> =
            TELLING.into_iter().filter(|&name| !defined.contains(name) || is_set_apart(name)).collect();
        let calls = script.outline.log_calls(file, &telling);
        narrates |= script.outline.calls_any(&telling);
        display_code.extend(calls.iter().map(|call| file.span(call.bytes.clone())));
        quiet.push(without_calls(sources, script, &calls)?);
    }

    let assembled = |scripts| assemble(sources, prelude, &engine_names, scripts, set_apart.clone());
    let narrating = narrates.then(|| assembled(plain.clone())).transpose()?;
    let playing = assembled(quiet)?;
    let constants: Vec<&Mentions> = playing.constants.iter().map(|constant| &constant.mentions).collect();
    let display_functions = display::display_functions(rules, &playing.functions, &constants);
    for script in &plain {
        let file = &sources.files()[script.file];
        let shown = script.outline.definitions(file).into_iter().filter(|it| display_functions.contains(&it.name));
        display_code.extend(shown.map(|definition| file.span(definition.bytes)));
    }
    rules.display_code = display_code;
    Ok(Linked { playing, narrating, display_functions })
}

fn without_calls(sources: &Sources, script: &Parsed, calls: &[LogCall]) -> Result<Parsed, Diagnostic> {
    if calls.is_empty() {
        return Ok(script.clone());
    }
    parse_text(sources, script.file, outline::without(&script.text, calls), Renames::default())
}

/// Puts the prelude and some scripts into one namespace.
fn assemble(
    sources: &Sources,
    prelude: usize,
    engine_names: &[String],
    plain: Vec<Parsed>,
    set_apart: Vec<SetApart>,
) -> Result<Script, Diagnostics> {
    let scripts = merge_scripts(sources, plain, &set_apart)?;
    let taken: HashSet<String> = scripts.iter().flat_map(|it| it.arities().into_keys()).collect();
    let mut parsed = parse_prelude(sources, prelude, engine_names, &taken)?;
    parsed.extend(scripts);

    let mut module = Module::new();
    let mut functions = Functions::default();
    functions.set_apart = set_apart;
    for script in &parsed {
        for definition in script.definitions() {
            module.set_script_fn(Shared::clone(definition));
            let source = &sources.files()[script.file];
            let function = convert_function(source, definition, script.position_of(definition));
            functions.add(Function { in_prelude: script.file == prelude, ..function });
        }
    }
    let module: Shared<Module> = module.into();
    let constants = parsed.iter().flat_map(|script| {
        script.ast.statements().iter().filter(|it| !it.is_noop()).map(|it| constant(sources, script.file, it, &module))
    });
    Ok(Script { constants: constants.collect::<Result<_, _>>()?, ast: AST::new_from_module(module), functions })
}

/// The prelude twice: under hidden names for its own use, and under the names that are free.
fn parse_prelude(
    sources: &Sources,
    file: usize,
    engine_names: &[String],
    taken: &HashSet<String>,
) -> Result<Vec<Parsed>, Diagnostic> {
    let uses: HashMap<_, _> =
        engine_names.iter().map(|name| (name.clone(), format!("{name}{ENGINE_SUFFIX}"))).collect();
    let hidden = parse(sources, file, Renames { definitions: uses.clone(), uses: uses.clone() })?;
    let mut public = parse(sources, file, Renames { uses, ..Renames::default() })?;
    public.ast.retain_functions(|_, access, name, _| access.is_public() && !taken.contains(name));
    Ok(vec![hidden, public])
}

fn parse_all(sources: &Sources, files: &[usize]) -> Result<Vec<Parsed>, Diagnostics> {
    let (mut plain, mut faults) = (Vec::new(), Vec::new());
    for &file in files {
        match parse(sources, file, Renames::default()) {
            Ok(parsed) => plain.push(parsed),
            Err(fault) => faults.push(fault),
        }
    }
    Diagnostics::check(faults).map(|()| plain)
}

/// Every name that a script or a TOML file brings into the scripts' namespace.
fn defined_names(rules: &Ruleset, scripts: &[Parsed]) -> Vec<Defined> {
    let sources = &rules.sources;
    let in_toml = |name: Named| Defined { format: sources.format_at(name.span), name: name.text };
    let mut defined: Vec<Defined> = rules.script_names().into_iter().map(in_toml).collect();
    for script in scripts {
        let format = sources.files()[script.file].format;
        let constants = script.ast.statements().iter().filter_map(|statement| match statement {
            Stmt::Var(declaration, ..) => Some(declaration.0.name.to_string()),
            _ => None,
        });
        defined.extend(script.arities().into_keys().chain(constants).map(|name| Defined { name, format }));
    }
    defined
}

/// Whether a variant that is older than its parent's `tidy` changes how moves are made. The parent's idea of a
/// sound position may then be wrong for it, and its author has had no chance to say so.
fn predates_and_changes(sources: &Sources, scripts: &[Parsed], set_apart: &[SetApart], tidy: &Named) -> bool {
    const HARMLESS: [Hook; 5] = [Hook::Verdict, Hook::Stuck, Hook::Timeout, Hook::Evaluate, Hook::Status];
    let is_older = |script: &&Parsed| sources.files()[script.file].format < sources.format_at(tidy.span);
    let (older, newer): (Vec<&Parsed>, Vec<&Parsed>) = scripts.iter().partition(is_older);
    let parents: HashSet<String> = newer.iter().flat_map(|script| script.arities().into_keys()).collect();
    let mut own = older.iter().flat_map(|script| script.arities().into_keys());
    let is_replaced = |name: &String| parents.contains(name) && set_apart.iter().all(|it| it.name != *name);
    own.any(|name| is_replaced(&name) && HARMLESS.iter().all(|hook| hook.name() != name))
}

/// Parses again each script that must know some function by another name.
fn merge_scripts(sources: &Sources, plain: Vec<Parsed>, set_apart: &[SetApart]) -> Result<Vec<Parsed>, Diagnostics> {
    struct Latest {
        script: usize,
        arities: Vec<usize>,
    }
    let suffixed = |script: &Parsed| {
        let applying = set_apart.iter().filter(|it| it.from_format <= sources.files()[script.file].format);
        let uses: HashMap<_, _> = applying.map(|it| (it.name.clone(), format!("{}{}", it.name, it.suffix))).collect();
        Renames { definitions: uses.clone(), uses }
    };
    let mut renames: Vec<Renames> = plain.iter().map(suffixed).collect();
    let mut latest: HashMap<String, Latest> = HashMap::new();
    let mut faults = Vec::new();
    for (index, script) in plain.iter().enumerate() {
        for (name, arities) in script.arities() {
            let linked =
                renames[index].uses.get(&name).filter(|it| it.ends_with(ADDED_SUFFIX)).unwrap_or(&name).clone();
            let Some(parent) = latest.insert(linked.clone(), Latest { script: index, arities: arities.clone() }) else {
                continue;
            };
            if arities != parent.arities {
                faults.push(different_arity(sources, script, &name, &parent.arities));
            }
            let hidden = format!("{linked}{REPLACED_SUFFIX}{}", parent.script);
            renames[index].uses.insert(format!("parent_{name}"), hidden.clone());
            renames[parent.script].definitions.insert(name, hidden);
        }
    }
    Diagnostics::check(faults)?;
    let again = plain.into_iter().zip(renames).map(|(script, renames)| {
        let unchanged = renames.definitions.is_empty() && renames.uses.is_empty();
        if unchanged { Ok(script) } else { parse_text(sources, script.file, script.text, renames) }
    });
    Ok(again.collect::<Result<_, _>>()?)
}

fn different_arity(sources: &Sources, script: &Parsed, name: &str, expected: &[usize]) -> Diagnostic {
    let definition = script.definitions().into_iter().find(|it| it.name == name);
    let position = definition.map_or(Position::START, |it| script.position_of(it));
    let counts: Vec<String> = expected.iter().map(usize::to_string).collect();
    let message = format!("`{name}` replaces a function that has {} parameter(s)", counts.join(" or "));
    let error = sources.error(errors::span(&sources.files()[script.file], position), message);
    error.help("give it the same parameters, or a name of its own")
}

fn convert_function(source: &SourceFile, definition: &Shared<ScriptFuncDef>, position: Position) -> Function {
    // Rhai shows a function's body only to `walk`, so walk a tree that has nothing else.
    let mut alone = Module::new();
    alone.set_script_fn(Shared::clone(definition));
    let mut converter = Converter::new(source);
    let mut statements = Vec::new();
    AST::new_from_module(alone).walk(&mut |path: &[ASTNode<'_>]| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(converter.statement(statement));
        }
        true
    });
    let span = errors::span(source, position);
    Function {
        name: definition.name.to_string(),
        span,
        parameters: definition.params.iter().map(ToString::to_string).collect(),
        body: Expr { kind: ExprKind::Block(statements), span },
        mentions: converter.mentions,
        in_prelude: false,
    }
}

fn constant(
    sources: &Sources,
    file: usize,
    statement: &Stmt,
    module: &Shared<Module>,
) -> Result<ConstantDeclaration, Diagnostic> {
    let source = &sources.files()[file];
    match statement {
        Stmt::Var(declaration, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            let mut converter = Converter::new(source);
            converter.statement(statement);
            let name = &declaration.0;
            Ok(ConstantDeclaration {
                name: Named { text: name.name.to_string(), span: errors::span(source, name.pos) },
                file,
                ast: AST::new([statement.clone()], Shared::clone(module)),
                mentions: converter.mentions,
            })
        }
        _ => {
            let span = errors::span(source, statement.position());
            Err(sources
                .error(span, "only `fn` and `const` can stand outside a function")
                .help("a script keeps nothing between calls: declare what must last under [variables] in the TOML"))
        }
    }
}
