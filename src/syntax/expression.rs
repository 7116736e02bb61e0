//! Builds expressions from pest's pairs, giving the operators their precedence.

use std::iter::Peekable;

use pest::iterators::{Pair, Pairs};

use super::ast::{
    Argument, COMPARISON_STRENGTH, Expr, ExprKind, NEGATE_STRENGTH, NOT_STRENGTH,
    OPERATORS, TextPart,
};
use super::{Builder, Parts, Rule};
use crate::diagnostic::{Diagnostic, Locate, Span};
use crate::fault::{Code, Fault};
use crate::length::Length;
use crate::limits::{CHAIN, NESTING};

type Flat<'a> = Peekable<Pairs<'a, Rule>>;
type Built = Result<Expr, Diagnostic>;

impl Builder<'_> {
    pub(super) fn node(&self, kind: ExprKind, span: Span) -> Built {
        let below = kind.children().iter().map(|child| child.depth).max().unwrap_or(0);
        Ok(Expr {
            depth: CHAIN.admit(below + 1).at(&span)?,
            kind,
            span,
        })
    }

    pub(super) fn expression(&self, pair: Pair<Rule>) -> Built {
        self.operators(&mut pair.into_inner().peekable(), 0, 0)
    }

    /// Takes operators for as long as they bind more tightly than `floor`.
    fn operators(&self, flat: &mut Flat, floor: u8, depth: usize) -> Built {
        let mut left = self.operand(flat, depth)?;
        let mut compared = false;
        while let Some(&(operator, _, strength)) = flat
            .peek()
            .and_then(|next| OPERATORS.iter().find(|entry| entry.1 == next.as_str()))
            && strength > floor
            && let Some(symbol) = flat.next()
        {
            if compared && strength == COMPARISON_STRENGTH {
                let hint = "compare two things at a time: `a < b and b < c`";
                let error =
                    Diagnostic::new(Code::Syntax, "comparisons cannot be chained", hint);
                return Err(error.at(&self.span(&symbol), "a second comparison"));
            }
            compared = strength == COMPARISON_STRENGTH;
            let right = self.operators(flat, strength, depth)?;
            let span = left.span.to(&right.span);
            left =
                self.node(ExprKind::Binary(operator, left.into(), right.into()), span)?;
        }
        Ok(left)
    }

    /// `depth` counts the prefixes that are waiting for this operand.
    fn operand(&self, flat: &mut Flat, depth: usize) -> Built {
        let first = flat.next().expect("the grammar requires an operand");
        let start = self.span(&first);
        let (strength, prefix): (u8, fn(Box<Expr>) -> ExprKind) = match first.as_rule() {
            Rule::not => (NOT_STRENGTH, ExprKind::Not),
            Rule::negate => (NEGATE_STRENGTH, ExprKind::Negate),
            _ => return self.methods(self.primary(first)?, &start, flat),
        };
        let inner =
            self.operators(flat, strength, NESTING.admit(depth + 1).at(&start)?)?;
        let span = start.to(&inner.span);
        self.node(prefix(inner.into()), span)
    }

    /// `a.f(b)` is the call `f(a, b)`.
    fn methods(&self, mut value: Expr, start: &Span, flat: &mut Flat) -> Built {
        while let Some(method) = flat.next_if(|pair| pair.as_rule() == Rule::method) {
            let span = start.to(&self.span(&method));
            let mut parts = Parts::of(method);
            let function = self.span(&parts.take());
            let mut arguments = self.arguments(parts.take())?;
            arguments.insert(0, Argument { name: None, value });
            value = self.node(ExprKind::Call { function, arguments }, span)?;
        }
        Ok(value)
    }

    fn primary(&self, pair: Pair<Rule>) -> Built {
        let span = self.span(&pair);
        let too_large = || Fault::overflow("this number");
        let kind = match pair.as_rule() {
            Rule::integer => {
                ExprKind::Integer(span.text().parse().map_err(|_| too_large()).at(&span)?)
            }
            Rule::length => ExprKind::Length(
                Length::parse(span.text()).ok_or_else(too_large).at(&span)?,
            ),
            Rule::boolean => ExprKind::Boolean(span.text() == "true"),
            Rule::raw_text => ExprKind::Verbatim(self.unquoted(&span, 3)),
            Rule::text => return self.text(pair),
            Rule::list => self.list(pair)?,
            Rule::group => {
                let inner = self.expression(Parts::of(pair).take())?;
                // A name is the text of its span, so that one cannot take in the brackets.
                let is_name = matches!(inner.kind, ExprKind::Name);
                return Ok(if is_name {
                    inner
                } else {
                    Expr { span, ..inner }
                });
            }
            _ => {
                let mut parts = Parts::of(pair);
                let function = self.span(&parts.take());
                match parts.part() {
                    Some(list) => {
                        ExprKind::Call { function, arguments: self.arguments(list)? }
                    }
                    None => ExprKind::Name,
                }
            }
        };
        self.node(kind, span)
    }

    fn list(&self, pair: Pair<Rule>) -> Result<ExprKind, Diagnostic> {
        let mut items = Vec::new();
        for part in Parts::of(pair).rest() {
            match part.as_rule() {
                Rule::numbers => {
                    items = part
                        .into_inner()
                        .map(|number| self.primary(number))
                        .collect::<Result<_, _>>()?;
                }
                Rule::builder => {
                    let mut parts = Parts::of(part);
                    parts.take();
                    let (item, name) = (items.remove(0).into(), self.span(&parts.take()));
                    return Ok(ExprKind::Build {
                        item,
                        name,
                        items: self.expression(parts.take())?.into(),
                    });
                }
                _ => items.push(self.expression(part)?),
            }
        }
        Ok(ExprKind::List(items))
    }

    pub(super) fn text(&self, pair: Pair<Rule>) -> Built {
        let span = self.span(&pair);
        if !span.text().contains(['\\', '{']) {
            return self.node(ExprKind::Verbatim(self.unquoted(&span, 1)), span);
        }
        let part = |part: Pair<Rule>| {
            Ok(match (part.as_rule(), part.as_str()) {
                (Rule::insertion, _) => {
                    TextPart::Inserted(self.expression(Parts::of(part).take())?)
                }
                (Rule::escape, "\\n") => TextPart::Plain("\n".into()),
                (Rule::escape, escape) => TextPart::Plain(escape[1..].into()),
                (_, plain) => TextPart::Plain(plain.into()),
            })
        };
        let parts = pair.into_inner().map(part).collect::<Result<_, Diagnostic>>()?;
        self.node(ExprKind::Text(parts), span)
    }

    fn unquoted(&self, span: &Span, quotes: usize) -> Span {
        Span::new(
            self.source,
            span.range.start + quotes..span.range.end - quotes,
        )
    }
}
