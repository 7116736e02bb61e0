//! From a script's text to its syntax tree, and back to tidy text.

pub mod ast;
mod explain;
mod expression;
mod format;
mod prepare;
mod statement;
mod tokens;

use std::sync::Arc;

use pest::Parser;
use pest::iterators::Pair;

use crate::diagnostic::{Diagnostic, Locate, Source, Span};
use crate::limits::SCRIPT_SIZE;
use ast::{Expr, Statement};
#[cfg(any(test, fuzzing))]
pub use format::essence;
pub use format::format;
use prepare::Prepared;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/grid.pest"]
struct Grammar;

/// More errors than this are mostly echoes of the first ones.
const MOST_ERRORS: usize = 20;

pub fn parse_script(source: &Arc<Source>) -> Result<Vec<Statement>, Vec<Diagnostic>> {
    parse(source, Rule::script, |builder, script, errors| {
        builder.statements(script, errors)
    })
}

pub fn parse_expression(source: &Arc<Source>) -> Result<Expr, Vec<Diagnostic>> {
    let parsed = parse(source, Rule::expression_only, |builder, whole, _| {
        builder.expression(Parts::of(whole).take())
    });
    parsed?.map_err(|error| vec![error])
}

/// After an error, blanks the statement that holds it and parses again, to find the others too.
fn parse<T>(
    source: &Arc<Source>,
    rule: Rule,
    build: impl Fn(&Builder, Pair<Rule>, &mut Vec<Diagnostic>) -> T,
) -> Result<T, Vec<Diagnostic>> {
    SCRIPT_SIZE
        .admit(source.text.len())
        .at(&Span::new(source, 0..0))
        .map_err(|error| vec![error])?;
    let (mut prepared, mut errors) = Prepared::new(source)?;
    while errors.len() < MOST_ERRORS && (errors.is_empty() || rule == Rule::script) {
        let error = match Grammar::parse(rule, &prepared.text) {
            Ok(pairs) => {
                let built = build(&Builder { source }, Parts(pairs).take(), &mut errors);
                if errors.is_empty() {
                    return Ok(built);
                }
                break;
            }
            Err(error) => error,
        };
        let (offset, diagnostic) = explain::explain(source, &prepared, &error, rule);
        errors.push(diagnostic);
        if !prepared.blank_statement(offset) {
            break;
        }
    }
    errors.sort_by_key(|error| error.labels.first().map(|label| label.span.range.start));
    errors.truncate(MOST_ERRORS);
    Err(errors)
}

/// Turns pest's pairs into the tree.
struct Builder<'a> {
    source: &'a Arc<Source>,
}

impl Builder<'_> {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        let start = pair.as_span().start();
        Span::new(self.source, start..start + pair.as_str().trim_end().len())
    }
}

/// The parts of a pair that carry meaning: all but its punctuation.
struct Parts<'a>(pest::iterators::Pairs<'a, Rule>);

impl<'a> Parts<'a> {
    fn of(pair: Pair<'a, Rule>) -> Self {
        Self(pair.into_inner())
    }

    fn take(&mut self) -> Pair<'a, Rule> {
        self.part().expect("the grammar requires this part")
    }

    fn part(&mut self) -> Option<Pair<'a, Rule>> {
        use Rule::{
            EOI, close_brace, close_bracket, close_paren, colon, comma, dot, equals,
            kw_in, kw_to, line_end, open_brace, open_bracket, open_paren,
        };
        const PUNCTUATION: [Rule; 14] = [
            EOI,
            close_brace,
            close_bracket,
            close_paren,
            colon,
            comma,
            dot,
            equals,
            kw_in,
            kw_to,
            line_end,
            open_brace,
            open_bracket,
            open_paren,
        ];
        self.0.find(|pair| !PUNCTUATION.contains(&pair.as_rule()))
    }

    fn rest(mut self) -> impl Iterator<Item = Pair<'a, Rule>> {
        std::iter::from_fn(move || self.part())
    }
}
