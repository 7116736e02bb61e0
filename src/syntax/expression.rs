//! Builds expressions from pest's pairs, giving the operators their precedence.

use std::iter::Peekable;
use std::sync::Arc;

use super::ast::{Argument, Clause, Expr, ExprKind, Operator, Precedence, TextPart};
use super::explain::explain;
use super::grammar::{Pair, Parts, Rule, extent, parse};
use super::signs::refuse_signed_items;
use crate::base::arithmetic::read_whole;
use crate::base::diagnostic::{Diagnostic, Locate, Source, Span};
use crate::base::fault::{Code, Fault};
use crate::base::length::Length;
use crate::base::limits::{CHAIN, NESTING, SCRIPT_SIZE};

/// The operands and operators of one expression, as the grammar lists them.
type Sequence<'a> = Peekable<Parts<'a>>;
type Built<T = Expr> = Result<T, Diagnostic>;

/// Parses a source that is one expression, as on the command line.
pub fn parse_expression(source: &Arc<Source>) -> Built {
    let whole = Span::new(source, 0..source.text.len());
    SCRIPT_SIZE.admit(source.text.len()).at(&whole)?;
    let Ok(pairs) = parse(Rule::only_expression, &source.text) else {
        return Err(explain(&whole, Rule::only_expression));
    };
    let expression = Parts::of(Parts::from(pairs).required()).required();
    ExpressionBuilder { source }.expression(expression)
}

pub struct ExpressionBuilder<'a> {
    pub source: &'a Arc<Source>,
}

impl ExpressionBuilder<'_> {
    pub fn span(&self, pair: &Pair) -> Span {
        Span::new(self.source, extent(pair))
    }

    pub fn node(&self, kind: ExprKind, span: Span) -> Built {
        let below = kind.children().iter().map(|child| child.height).max();
        let own = match &kind {
            // The clauses of a list builder are nested, so each adds a level.
            ExprKind::Build { clauses, .. } | ExprKind::Fold { clauses, .. } => {
                clauses.len()
            }
            ExprKind::Integer(_)
            | ExprKind::Decimal(_)
            | ExprKind::Length(_)
            | ExprKind::Boolean(_)
            | ExprKind::Verbatim(_)
            | ExprKind::Name(_) => 0,
            _ => 1,
        };
        let height = CHAIN.admit(below.unwrap_or(0) + own).at(&span)?;
        Ok(Expr { kind, span, height })
    }

    pub fn expression(&self, pair: Pair) -> Built {
        self.operators(&mut Parts::of(pair).peekable(), Precedence::Loosest, 0)
    }

    /// Precedence climbing: takes operators while they bind more tightly than `floor`.
    /// `depth` counts the enclosing `not`, `-`, `^` and `else`, and limits the recursion.
    fn operators(
        &self,
        sequence: &mut Sequence,
        floor: Precedence,
        depth: usize,
    ) -> Built {
        let mut left = self.operand(sequence, depth)?;
        let mut has_compared = false;
        while let Some((operator, sign)) = next_operator(sequence, floor) {
            let compares = operator.precedence() == Precedence::Comparison;
            if compares && has_compared {
                let hint = "compare two things at a time: `a < b and b < c`";
                let error =
                    Diagnostic::new(Code::Syntax, "comparisons cannot be chained", hint);
                return Err(error.at(&self.span(&sign), "a second comparison"));
            }
            has_compared = compares;

            let right = if operator == Operator::Power {
                // `^` is right-associative, so a chain of powers deepens the recursion.
                let depth = NESTING.admit(depth + 1).at(&self.span(&sign))?;
                self.operators(sequence, Precedence::Minus, depth)?
            } else {
                self.operators(sequence, operator.precedence(), depth)?
            };
            let span = left.span.to(&right.span);
            left =
                self.node(ExprKind::Binary(operator, left.into(), right.into()), span)?;
        }
        Ok(left)
    }

    fn operand(&self, sequence: &mut Sequence, depth: usize) -> Built {
        let first = sequence.next().expect("the grammar requires an operand");
        let start = self.span(&first);
        let (precedence, prefixed): (_, fn(Box<Expr>) -> ExprKind) = match first.as_rule()
        {
            Rule::not => (Precedence::Not, ExprKind::Not),
            Rule::negate => (Precedence::Minus, ExprKind::Negate),
            Rule::condition => return self.conditional(first, sequence, depth),
            Rule::fold => return self.fold(first, sequence, depth),
            _ => return self.members(self.primary(first)?, &start, sequence),
        };
        let depth = NESTING.admit(depth + 1).at(&start)?;
        let inner = self.operators(sequence, precedence, depth)?;
        let span = start.to(&inner.span);
        self.node(prefixed(inner.into()), span)
    }

    /// `first` is `if … then … else`. The value after `else` is still in `sequence`.
    fn conditional(&self, first: Pair, sequence: &mut Sequence, depth: usize) -> Built {
        let start = self.span(&first);
        let mut cases = vec![self.case(first)?];
        while let Some(next) = sequence.next_if(|pair| pair.as_rule() == Rule::condition)
        {
            cases.push(self.case(next)?);
        }
        let depth = NESTING.admit(depth + 1).at(&start)?;
        let otherwise = self.operators(sequence, Precedence::Loosest, depth)?;
        let span = start.to(&otherwise.span);
        self.node(ExprKind::If { cases, otherwise: otherwise.into() }, span)
    }

    /// `first` is `fold … then`. The next value is still in `sequence`.
    fn fold(&self, first: Pair, sequence: &mut Sequence, depth: usize) -> Built {
        let opening = self.span(&first);
        let mut parts = Parts::of(first);
        let name = self.span(&parts.required());
        let start = self.expression(parts.required())?.into();
        let clauses = parts.map(|clause| self.clause(clause)).collect::<Built<_>>()?;
        let depth = NESTING.admit(depth + 1).at(&opening)?;
        let next = self.operators(sequence, Precedence::Loosest, depth)?;
        let span = opening.to(&next.span);
        self.node(
            ExprKind::Fold { name, start, clauses, next: next.into() },
            span,
        )
    }

    fn case(&self, condition: Pair) -> Built<[Expr; 2]> {
        let mut parts = Parts::of(condition);
        Ok([
            self.expression(parts.required())?,
            self.expression(parts.required())?,
        ])
    }

    /// `a.f(b)` is the call `f(a, b)`, and `a.f` is a field.
    fn members(&self, mut value: Expr, start: &Span, sequence: &mut Sequence) -> Built {
        while let Some(member) = sequence.next_if(|pair| pair.as_rule() == Rule::member) {
            let span = start.to(&self.span(&member));
            let mut parts = Parts::of(member);
            let name = self.span(&parts.required());
            let kind = match parts.next() {
                Some(list) => {
                    let mut arguments = self.arguments(list)?;
                    arguments.insert(0, Argument { name: None, value });
                    ExprKind::Call { function: name, arguments }
                }
                None => ExprKind::Field(value.into(), name),
            };
            value = self.node(kind, span)?;
        }
        Ok(value)
    }

    fn primary(&self, pair: Pair) -> Built {
        let span = self.span(&pair);
        let too_large =
            || Diagnostic::from(Fault::overflow("this number")).at(&span, "here");
        let kind = match pair.as_rule() {
            Rule::integer => ExprKind::Integer(read_whole(span.text()).at(&span)?),
            Rule::decimal => {
                ExprKind::Decimal(span.text().parse().map_err(|_| too_large())?)
            }
            Rule::length => {
                ExprKind::Length(Length::parse(span.text()).ok_or_else(too_large)?)
            }
            Rule::boolean => ExprKind::Boolean(span.text() == "true"),
            Rule::raw_text => ExprKind::Verbatim(unquoted(&span, 3)),
            Rule::text => return self.text(pair),
            Rule::list => {
                refuse_signed_items(&span, pair.clone())?;
                self.list(pair)?
            }
            Rule::record => self.record(pair)?,
            Rule::group => {
                let inner = self.expression(Parts::of(pair).required())?;
                return Ok(Expr { span, ..inner });
            }
            _ => self.name_or_call(pair)?,
        };
        self.node(kind, span)
    }

    fn name_or_call(&self, pair: Pair) -> Built<ExprKind> {
        let mut parts = Parts::of(pair);
        let name = self.span(&parts.required());
        Ok(match parts.next() {
            Some(list) => {
                ExprKind::Call { function: name, arguments: self.arguments(list)? }
            }
            None => ExprKind::Name(name),
        })
    }

    /// The arguments of a call, or the fields of a declaration.
    pub fn arguments(&self, list: Pair) -> Built<Vec<Argument>> {
        Parts::of(list).map(|pair| self.argument(pair)).collect()
    }

    fn argument(&self, pair: Pair) -> Built<Argument> {
        let mut parts = Parts::of(pair);
        let first = parts.required();
        let (name, value) = match parts.next() {
            Some(value) => (Some(self.span(&first)), value),
            None => (None, first),
        };
        Ok(Argument { name, value: self.expression(value)? })
    }

    fn record(&self, pair: Pair) -> Built<ExprKind> {
        let mut entries = Vec::new();
        for entry in Parts::of(pair) {
            let mut parts = Parts::of(entry);
            let name = self.span(&parts.required());
            entries.push((name, self.expression(parts.required())?));
        }
        Ok(ExprKind::Record(entries))
    }

    fn list(&self, pair: Pair) -> Built<ExprKind> {
        let mut items = Vec::new();
        let mut clauses = Vec::new();
        for part in Parts::of(pair) {
            match part.as_rule() {
                Rule::numbers => {
                    for number in Parts::of(part) {
                        items.push(self.primary(number)?);
                    }
                }
                Rule::for_clause | Rule::if_clause => clauses.push(self.clause(part)?),
                _ => items.push(self.expression(part)?),
            }
        }
        if clauses.is_empty() {
            return Ok(ExprKind::List(items));
        }
        Ok(ExprKind::Build { item: items.remove(0).into(), clauses })
    }

    fn clause(&self, pair: Pair) -> Built<Clause> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        Ok(match rule {
            Rule::for_clause => Clause::For {
                name: self.span(&parts.required()),
                items: self.expression(parts.required())?,
            },
            _ => Clause::If(self.expression(parts.required())?),
        })
    }

    pub fn text(&self, pair: Pair) -> Built {
        let span = self.span(&pair);
        if !span.text().contains(['\\', '{']) {
            return self.node(ExprKind::Verbatim(unquoted(&span, 1)), span);
        }
        let mut parts = Vec::new();
        for part in Parts::of(pair) {
            parts.push(match (part.as_rule(), part.as_str()) {
                (Rule::insertion, _) => {
                    TextPart::Inserted(self.expression(Parts::of(part).required())?)
                }
                (Rule::escape, "\\n") => TextPart::Plain("\n".into()),
                (Rule::escape, escape) => TextPart::Plain(escape[1..].into()),
                (_, plain) => TextPart::Plain(plain.into()),
            });
        }
        self.node(ExprKind::Text(parts), span)
    }
}

fn unquoted(text: &Span, quotes: usize) -> Span {
    text.part(quotes..text.range.len() - quotes)
}

/// Takes the next operator, if it binds more tightly than `floor`.
fn next_operator<'a>(
    sequence: &mut Sequence<'a>,
    floor: Precedence,
) -> Option<(Operator, Pair<'a>)> {
    let operator = Operator::from_symbol(sequence.peek()?.as_str())?;
    let sign = sequence.next_if(|_| operator.precedence() > floor)?;
    Some((operator, sign))
}
