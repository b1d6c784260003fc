//! What the stream of tokens shows and Rhai's tree does not.

use rhai::{Position, Token};

use super::outline::Outline;

/// A bracket that is still open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    pub open: char,
    pub close: char,
    pub position: Position,
}

/// A bracket that should have been closed before some token.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unclosed {
    pub bracket: Bracket,
    pub before: Position,
}

#[derive(Debug, Default)]
pub(super) struct Tokens {
    previous: Option<Token>,
    last_position: Option<Position>,
    open: Vec<Bracket>,
    /// Where each function's name stands.
    pub names: Vec<Position>,
    /// The first `let` or `const` that is the whole of a `switch` arm. Rhai makes room for its variable whether
    /// or not the arm runs, and then finds every later variable in the wrong place.
    pub bare_declaration: Option<Position>,
    pub unclosed: Option<Unclosed>,
    pub outline: Outline,
}

impl Tokens {
    /// Takes the next token. Returns whether it names a function that is being defined.
    pub fn note(&mut self, token: &Token, position: Position) -> bool {
        let previous = self.previous.replace(token.clone());
        if previous == Some(Token::DoubleArrow) && matches!(token, Token::Let | Token::Const) {
            self.bare_declaration.get_or_insert(position);
        }
        self.last_position = Some(position);
        self.match_brackets(token, position);
        self.outline.note(token, position);
        let defines = previous == Some(Token::Fn);
        self.names.extend(defines.then_some(position));
        defines
    }

    fn match_brackets(&mut self, token: &Token, position: Position) {
        let mut opens = |open, close| self.open.push(Bracket { open, close, position });
        match token {
            Token::LeftParen => opens('(', ')'),
            Token::LeftBracket | Token::QuestionBracket => opens('[', ']'),
            Token::LeftBrace | Token::MapStart => opens('{', '}'),
            Token::RightParen => self.close(')', position),
            Token::RightBracket => self.close(']', position),
            Token::RightBrace => self.close('}', position),
            Token::SemiColon | Token::Let if self.open.last().is_some_and(|it| it.open != '{') => self.lack(position),
            Token::Fn => self.lack(position),
            _ => {}
        }
    }

    fn close(&mut self, close: char, position: Position) {
        // With no partner at all, this bracket is one too many.
        if self.open.pop_if(|it| it.close == close).is_none() && self.open.iter().any(|it| it.close == close) {
            self.lack(position);
        }
    }

    fn lack(&mut self, before: Position) {
        if let Some(&bracket) = self.open.last() {
            self.unclosed.get_or_insert(Unclosed { bracket, before });
        }
    }

    /// All the tokens of a text, as far as they can be read.
    pub fn of(text: &str) -> Self {
        let mut tokens = Self::default();
        let (engine, texts) = (rhai::Engine::new_raw(), [text]);
        let is_readable = |(token, _): &(Token, Position)| {
            !matches!(token, Token::EOF | Token::LexError(_) | Token::InterpolatedString(_))
        };
        for (token, position) in engine.lex(&texts).0.take_while(is_readable) {
            tokens.note(&token, position);
        }
        tokens
    }

    /// A `(` or `[` on a line before an error, which nothing after the error closes either.
    pub fn never_closed_before(&self, error: Position) -> Option<Bracket> {
        let Unclosed { bracket, before } = self.unclosed?;
        (bracket.open != '{' && bracket.position.line() < error.line() && error <= before).then_some(bracket)
    }

    /// The bracket to blame for a syntax error. An error at `{` with a `(` open is as in `if ready(cell { ... }`.
    pub fn left_open_at(&self, error: Position) -> Option<Bracket> {
        // The end of the text does not come as a token.
        let at_end = self.open.last().copied().filter(|_| self.last_position < Some(error));
        let at_brace = match self.open[..] {
            [.., outer, brace] if brace.open == '{' && brace.position == error && outer.open != '{' => Some(outer),
            _ => None,
        };
        self.unclosed.filter(|it| it.before == error).map(|it| it.bracket).or(at_brace).or(at_end)
    }
}
