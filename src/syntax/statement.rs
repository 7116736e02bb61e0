//! Builds statements from pest's pairs, and gathers the errors of those that are broken.

use std::ops::Range;
use std::sync::Arc;

use pest::iterators::Pairs;

use super::ast::{Argument, Definition, Expr, ExprKind, Operator, Script, Statement};
use super::explain::{self, explain};
use super::expression::ExpressionBuilder;
use super::grammar::{Pair, Parts, Rule, extent, parse, tokens_of};
use crate::base::diagnostic::{Diagnostic, Locate, Source, Span};
use crate::base::fault::Code;
use crate::base::limits::{NESTING, SCRIPT_SIZE};

/// Errors beyond this many are dropped: they mostly follow from the first ones.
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
        broken_lines: 0,
    };
    let statements = builder.lines(Parts::from(pairs).required());
    Script { statements, errors: builder.errors }
}

/// One statement of a script, a block or a function's body. It may span several lines.
struct LogicalLine<'a> {
    /// The parsed statement, or `None` if it has a syntax error.
    whole: Option<Pair<'a>>,
    range: Range<usize>,
    /// The line's last pair. In a broken line it holds what the parser skipped.
    tail: Pair<'a>,
}

impl LogicalLine<'_> {
    /// The range of a bracket that is nested too deeply. The parser skips all after it.
    fn too_deep(&self) -> Option<Range<usize>> {
        let parts = self.tail.clone().into_inner().flatten();
        let (bracket, _) = parts
            .clone()
            .zip(parts.skip(1))
            .find(|(_, next)| next.as_rule() == Rule::remainder)?;
        Some(extent(&bracket))
    }
}

fn lines_of(parent: Pair<'_>) -> impl Iterator<Item = LogicalLine<'_>> {
    let mut parts = Parts::of(parent).peekable();
    std::iter::from_fn(move || {
        let pair = parts.next()?;
        let leftover = parts.next_if(|next| next.as_rule() == Rule::leftover);
        let tail = leftover.as_ref().unwrap_or(&pair).clone();
        let range = pair.as_span().start()..extent(&tail).end;
        let is_broken = matches!(pair.as_rule(), Rule::broken | Rule::stray_brace);
        Some(LogicalLine {
            whole: (!is_broken && leftover.is_none()).then_some(pair),
            range,
            tail,
        })
    })
}

struct StatementBuilder<'a> {
    source: &'a Arc<Source>,
    expressions: ExpressionBuilder<'a>,
    errors: Vec<Diagnostic>,
    broken_lines: usize,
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

    fn lines(&mut self, parent: Pair) -> Vec<Statement> {
        lines_of(parent)
            .map(|line| self.line(line, Rule::only_statement))
            .collect()
    }

    /// `goal` is the rule for what should stand on the line.
    fn line(&mut self, line: LogicalLine, goal: Rule) -> Statement {
        let span = Span::new(self.source, line.range.clone());
        let Some(pair) = line.whole else {
            self.broken_lines += 1;
            let source = self.source;
            self.report(|| match line.too_deep() {
                Some(place) => Diagnostic::from(NESTING.exceeded())
                    .at(&Span::new(source, place), "here"),
                None => explain(&span, goal),
            });
            return broken(&span);
        };
        self.statement(pair).unwrap_or_else(|error| {
            self.report(|| error);
            broken(&span)
        })
    }

    fn block(&mut self, block: Pair) -> Vec<Statement> {
        self.in_braces(block, Self::lines)
    }

    /// Builds what stands between braces, and reports a missing `}`. The grammar accepts
    /// a block that is still open at the end of the script.
    fn in_braces<T>(&mut self, pair: Pair, build: fn(&mut Self, Pair) -> T) -> T {
        let start = pair.as_span().start();
        let last = pair.clone().into_inner().next_back();
        let is_closed = last.is_some_and(|last| last.as_rule() == Rule::close_brace);
        let errors_before = self.errors.len();
        let broken_before = self.broken_lines;
        let built = build(self, pair);

        // A broken statement may have swallowed the `}`. Otherwise the missing brace is
        // the only error to report, since the errors inside may follow from it.
        if !is_closed && self.broken_lines == broken_before {
            let brace = Span::new(self.source, start..start + 1);
            self.errors.truncate(errors_before);
            self.report(|| explain::unclosed(&brace, "}"));
        }
        built
    }

    fn statement(&mut self, pair: Pair) -> Result<Statement, Diagnostic> {
        match pair.as_rule() {
            Rule::binding => self.binding(Parts::of(pair)),
            Rule::definition => self.definition(Parts::of(pair)),
            Rule::declaration => self.declaration(Parts::of(pair)),
            Rule::import => self.import(Parts::of(pair)),
            Rule::check | Rule::claim => self.check(pair),
            Rule::remark => self.after_keyword(pair).map(Statement::Remark),
            Rule::print => self.after_keyword(pair).map(Statement::Print),
            Rule::emit => self.emit(Parts::of(pair)),
            Rule::branch => self.branch(Parts::of(pair)),
            _ => self.each(Parts::of(pair)),
        }
    }

    fn binding(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let is_param = parts.required().as_rule() == Rule::kw_param;
        let name = self.span(&parts.required());
        let value = self.expressions.expression(parts.required())?;
        let range = parts.find(|part| part.as_rule() == Rule::expression);
        let range = range.map(|part| self.expressions.expression(part)).transpose()?;
        let bounds = range.map(|range| bounds_of(range, is_param)).transpose()?;
        Ok(Statement::Bind { name, value, is_param, bounds })
    }

    fn definition(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let _keyword = parts.required();
        let name = self.span(&parts.required());
        let parameters =
            Parts::of(parts.required()).map(|name| self.span(&name)).collect();
        let body = parts.required();
        let (steps, result) = match body.as_rule() {
            Rule::body => self.in_braces(body, Self::body),
            _ => (Vec::new(), Some(self.expressions.expression(body)?)),
        };
        let definition = Definition { name, parameters, steps, result };
        Ok(Statement::Define(definition))
    }

    /// The `let` lines of a function, and the expression that ends it.
    fn body(&mut self, body: Pair) -> (Vec<Statement>, Option<Expr>) {
        let braces = self.span(&body);
        let errors_before = self.errors.len();
        let mut steps = Vec::new();
        let mut lines = lines_of(body).peekable();
        while let Some(line) = lines.next() {
            let is_last = lines.peek().is_none();
            match line.whole.clone().filter(|pair| !is_let(pair)) {
                None => steps.push(self.line(line, Rule::only_body_line)),
                Some(pair) if is_last && pair.as_rule() == Rule::expression => {
                    let result = self.expressions.expression(pair);
                    return (steps, result.map_err(|error| self.report(|| error)).ok());
                }
                Some(pair) => {
                    let span = self.span(&pair);
                    self.report(|| explain::out_of_place_in_body(pair.as_rule(), &span));
                    steps.push(broken(&span));
                }
            }
        }
        if self.errors.len() == errors_before {
            self.report(|| explain::no_result(&braces));
        }
        (steps, None)
    }

    fn declaration(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let family = self.span(&parts.required());
        let name = self.span(&parts.required());
        let head = family.to(&name);
        let fields = self.expressions.arguments(parts.required())?;
        let value = self
            .expressions
            .node(ExprKind::Declaration { family, fields }, head)?;
        Ok(Statement::Bind { name, value, is_param: false, bounds: None })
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
        let fields = self.fields(parts.next())?;
        Ok(Statement::Check { label, test, is_claim, fields, span })
    }

    fn after_keyword(&mut self, pair: Pair) -> Result<Expr, Diagnostic> {
        let mut parts = Parts::of(pair);
        let _keyword = parts.required();
        self.expressions.expression(parts.required())
    }

    fn fields(&mut self, fields: Option<Pair>) -> Result<Vec<Argument>, Diagnostic> {
        fields.map_or(Ok(Vec::new()), |fields| self.expressions.arguments(fields))
    }

    fn emit(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        let _keyword = parts.required();
        let value = self.expressions.expression(parts.required())?;
        let path = self.expressions.expression(parts.required())?;
        let style = self.fields(parts.next())?;
        Ok(Statement::Emit { value, path, style })
    }

    fn branch(&mut self, parts: Parts) -> Result<Statement, Diagnostic> {
        let mut cases = Vec::new();
        let mut otherwise = Vec::new();
        for part in parts {
            if part.as_rule() == Rule::block {
                otherwise = self.block(part);
                continue;
            }
            let mut case = Parts::of(part);
            let test = self.expressions.expression(case.required())?;
            cases.push((test, self.block(case.required())));
        }
        Ok(Statement::If { cases, otherwise })
    }

    fn each(&mut self, mut parts: Parts) -> Result<Statement, Diagnostic> {
        Ok(Statement::For {
            name: self.span(&parts.required()),
            items: self.expressions.expression(parts.required())?,
            body: self.block(parts.required()),
        })
    }
}

fn is_let(statement: &Pair) -> bool {
    let first = statement.clone().into_inner().next();
    first.is_some_and(|first| first.as_rule() == Rule::kw_let)
}

/// Guesses what a broken statement binds, so that its uses are not reported as well.
fn broken(statement: &Span) -> Statement {
    /// The words to look at: a keyword, and a name that may be split in two.
    const HEAD: usize = 3;

    let first_line = statement.text().lines().next().unwrap_or_default();
    let tokens = tokens_of(first_line);
    let keyword = tokens.first().map_or("", |token| token.text);
    let is_use = matches!(keyword, "use" | "import" | "include");
    let binds_nothing = matches!(
        keyword,
        "print" | "emit" | "check" | "claim" | "remark" | "for" | "if"
    );
    let head = tokens.iter().take(HEAD).take_while(|token| token.rule == Rule::word);
    let names = head
        .filter(|_| !binds_nothing)
        .map(|word| statement.part(word.range.clone()));
    Statement::Broken {
        span: statement.clone(),
        names: names.collect(),
        is_use,
    }
}

/// The two ends of what follows `in`, after a binding's value.
fn bounds_of(range: Expr, is_param: bool) -> Result<Box<[Expr; 2]>, Diagnostic> {
    let (message, hint) = match range.kind {
        _ if !is_param => (
            "only a `param` has bounds",
            "write `param` for `let`; or, to ask whether a list has an item, write `contains(LIST, ITEM)`",
        ),
        ExprKind::Binary(Operator::Range, low, high) => return Ok([*low, *high].into()),
        _ => (
            "the bounds of a `param` are its lowest and its highest value",
            "put two points between them, as in `in 1..12`",
        ),
    };
    Err(Diagnostic::new(Code::Syntax, message, hint).at(&range.span, "here"))
}
