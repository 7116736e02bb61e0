//! Builds statements from pest's pairs, and gathers the errors of those that are broken.

use std::sync::Arc;

use pest::iterators::Pairs;

use super::ast::{ExprKind, Script, Statement};
use super::explain::{self, explain};
use super::expression::ExpressionBuilder;
use super::grammar::{Pair, Parts, Rule, extent, parse, tokens_of};
use crate::diagnostic::{Diagnostic, Locate, Source, Span};
use crate::fault::Code;
use crate::limits::{NESTING, SCRIPT_SIZE};

/// More errors than this are mostly echoes of the first ones.
const MOST_ERRORS: usize = 20;

/// Fails only if the text is past a limit.
pub fn parse_script(source: &Arc<Source>) -> Result<Script, Diagnostic> {
    Ok(build_script(source, script_pairs(source)?))
}

pub(super) fn script_pairs(source: &Arc<Source>) -> Result<Pairs<'_, Rule>, Diagnostic> {
    let start = Span::new(source, 0..0);
    SCRIPT_SIZE.admit(source.text.len()).at(&start)?;
    // The grammar takes any text, so only a lack of stack can make it fail.
    parse(Rule::script, &source.text)
        .map_err(|_| NESTING.exceeded())
        .at(&start)
}

pub(super) fn build_script(source: &Arc<Source>, pairs: Pairs<Rule>) -> Script {
    let mut builder = StatementBuilder {
        source,
        expressions: ExpressionBuilder { source },
        errors: Vec::new(),
    };
    let statements = builder.lines(Parts::of(Parts::from(pairs).required()));
    Script { statements, errors: builder.errors }
}

struct StatementBuilder<'a> {
    source: &'a Arc<Source>,
    expressions: ExpressionBuilder<'a>,
    errors: Vec<Diagnostic>,
}

impl StatementBuilder<'_> {
    fn span(&self, pair: &Pair) -> Span {
        self.expressions.span(pair)
    }

    fn report(&mut self, error: impl FnOnce() -> Diagnostic) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(error());
        }
    }

    fn lines(&mut self, parts: Parts) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut parts = parts.peekable();
        while let Some(pair) = parts.next() {
            let leftover = parts.next_if(|next| next.as_rule() == Rule::leftover);
            statements.push(self.line(pair, leftover));
        }
        statements
    }

    /// `leftover` is whatever stands after the statement, where its line should have ended.
    fn line(&mut self, pair: Pair, leftover: Option<Pair>) -> Statement {
        let end = extent(leftover.as_ref().unwrap_or(&pair)).end;
        let span = Span::new(self.source, pair.as_span().start()..end);
        if leftover.is_some()
            || matches!(pair.as_rule(), Rule::broken | Rule::stray_brace)
        {
            self.report(|| explain(&span, Rule::only_statement));
            return broken(&span);
        }
        self.statement(pair).unwrap_or_else(|error| {
            self.report(|| error);
            broken(&span)
        })
    }

    fn block(&mut self, block: Pair) -> Vec<Statement> {
        let start = block.as_span().start();
        let last = block.clone().into_inner().next_back();
        let is_closed = last.is_some_and(|last| last.as_rule() == Rule::close_brace);
        let errors_before = self.errors.len();
        let statements = self.lines(Parts::of(block));

        // A broken statement may well have swallowed the brace.
        if !is_closed && self.errors.len() == errors_before {
            let brace = Span::new(self.source, start..start + 1);
            self.report(|| explain::unclosed(&brace, "}"));
        }
        statements
    }

    fn statement(&mut self, pair: Pair) -> Result<Statement, Diagnostic> {
        match pair.as_rule() {
            Rule::binding => self.binding(Parts::of(pair)),
            Rule::declaration => self.declaration(Parts::of(pair)),
            Rule::import => self.import(Parts::of(pair)),
            Rule::check | Rule::claim => self.check(pair),
            Rule::print => self.print(Parts::of(pair)),
            Rule::emit => self.emit(Parts::of(pair)),
            _ => self.each(Parts::of(pair)),
        }
    }

    fn binding(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        Ok(Statement::Bind {
            is_param: parts.required().as_rule() == Rule::kw_param,
            name: self.span(&parts.required()),
            value: self.expressions.expression(parts.required())?,
        })
    }

    fn declaration(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let function = self.span(&parts.required());
        let name = self.span(&parts.required());
        let head = function.to(&name);
        let arguments = self.expressions.arguments(parts.required())?;
        let value =
            self.expressions.node(ExprKind::Call { function, arguments }, head)?;
        Ok(Statement::Bind { name, value, is_param: false })
    }

    fn import(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let _keyword = parts.required();
        let path = self.expressions.text(parts.required())?;
        let ExprKind::Verbatim(inside) = &path.kind else {
            let hint = "write the file's name in full, with `/` between folders";
            let error =
                Diagnostic::new(Code::Syntax, "`use` needs a plain file name", hint);
            return Err(error.at(&path.span, "this has an escape or braces"));
        };
        Ok(Statement::Use { path: inside.text().into(), span: path.span })
    }

    fn check(&mut self, pair: Pair) -> Result<Statement, Diagnostic> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let is_claim = parts.required().as_rule() == Rule::kw_claim;
        let first = parts.required();
        let (label, test) = match parts.next() {
            Some(test) => (Some(self.expressions.text(first)?), test),
            None => (None, first),
        };
        let test = self.expressions.expression(test)?;
        Ok(Statement::Check { label, test, is_claim, span })
    }

    fn print(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let _keyword = parts.required();
        Ok(Statement::Print(
            self.expressions.expression(parts.required())?,
        ))
    }

    fn emit(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let _keyword = parts.required();
        let value = self.expressions.expression(parts.required())?;
        let path = self.expressions.expression(parts.required())?;
        let style = match parts.next() {
            Some(fields) => self.expressions.arguments(fields)?,
            None => Vec::new(),
        };
        Ok(Statement::Emit { value, path, style })
    }

    fn each(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        Ok(Statement::For {
            name: self.span(&parts.required()),
            items: self.expressions.expression(parts.required())?,
            body: self.block(parts.required()),
        })
    }
}

/// Guesses what a broken statement binds, so that its uses are not reported as well.
fn broken(statement: &Span) -> Statement {
    /// A keyword and a name, which may have been written as two words.
    const HEAD: usize = 3;

    let first_line = statement.text().lines().next().unwrap_or_default();
    let tokens = tokens_of(first_line);
    let keyword = tokens.first().map_or("", |token| token.text);
    let is_use = matches!(keyword, "use" | "import" | "include");
    let binds_nothing = matches!(keyword, "print" | "emit" | "check" | "claim" | "for");
    let head = tokens.iter().take(HEAD).take_while(|token| token.rule == Rule::word);
    let names = head
        .filter(|_| !binds_nothing)
        .map(|word| statement.part(word.range.clone()));
    Statement::Broken { names: names.collect(), is_use }
}
