//! The parser that pest makes from grammar/grid.pest, and ways to read what it gives.

use std::ops::Range;

use pest::Parser;
use pest::error::Error;
use pest::iterators::Pairs;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/grid.pest"]
struct Grammar;

pub fn parse(goal: Rule, text: &str) -> Result<Pairs<'_, Rule>, Error<Rule>> {
    Grammar::parse(goal, text)
}

/// The bytes from a pair's first token to its last. pest's own span may include trailing
/// space.
pub fn extent(pair: &Pair) -> Range<usize> {
    let mut last = pair.clone();
    while !is_token(&last)
        && let Some(child) = last.clone().into_inner().next_back()
    {
        last = child;
    }
    pair.as_span().start()..last.as_span().end()
}

/// A text is one token, whatever is inserted in it.
fn is_token(pair: &Pair) -> bool {
    pair.as_rule() == Rule::text || pair.clone().into_inner().peek().is_none()
}

/// A word, a literal or a sign.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub rule: Rule,
    /// The rule that directly contains this token.
    pub parent: Rule,
    pub text: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    pub fn is_opening(&self) -> bool {
        self.closer().is_some()
    }

    pub fn is_closing(&self) -> bool {
        matches!(
            self.rule,
            Rule::close_paren | Rule::close_bracket | Rule::close_brace
        )
    }

    /// The bracket that closes this one.
    pub fn closer(&self) -> Option<&'static str> {
        match self.rule {
            Rule::open_paren => Some(")"),
            Rule::open_bracket => Some("]"),
            Rule::open_brace => Some("}"),
            _ => None,
        }
    }
}

/// The tokens of parsed text, in order. Between them lie only spaces, line ends and
/// comments.
pub fn tokens_in(pairs: Pairs<'_, Rule>) -> Vec<Token<'_>> {
    fn gather<'a>(pair: Pair<'a>, parent: Rule, tokens: &mut Vec<Token<'a>>) {
        if !is_token(&pair) {
            let rule = pair.as_rule();
            for child in pair.into_inner() {
                gather(child, rule, tokens);
            }
        } else if !matches!(pair.as_rule(), Rule::EOI | Rule::line_end) {
            tokens.push(Token {
                rule: pair.as_rule(),
                parent,
                text: pair.as_str(),
                range: pair.as_span().start()..pair.as_span().end(),
            });
        }
    }

    let mut tokens = Vec::new();
    for pair in pairs {
        gather(pair, Rule::script, &mut tokens);
    }
    tokens
}

/// The tokens of any text, even one with syntax errors.
pub fn tokens_of(text: &str) -> Vec<Token<'_>> {
    parse(Rule::tokens, text).map(tokens_in).unwrap_or_default()
}

/// The parts of a pair that carry meaning: all but its punctuation.
pub struct Parts<'a>(Pairs<'a, Rule>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner())
    }

    /// The next part, which the grammar guarantees to be there.
    pub fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this part")
    }
}

impl<'a> From<Pairs<'a, Rule>> for Parts<'a> {
    fn from(pairs: Pairs<'a, Rule>) -> Self {
        Self(pairs)
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.find(|pair| !is_punctuation(pair.as_rule()))
    }
}

fn is_punctuation(rule: Rule) -> bool {
    matches!(
        rule,
        Rule::EOI
            | Rule::line_end
            | Rule::colon
            | Rule::comma
            | Rule::dot
            | Rule::equals
            | Rule::open_paren
            | Rule::close_paren
            | Rule::open_bracket
            | Rule::close_bracket
            | Rule::open_brace
            | Rule::close_brace
            | Rule::kw_fold
            | Rule::kw_for
            | Rule::kw_in
            | Rule::kw_to
            | Rule::kw_if
            | Rule::kw_then
            | Rule::kw_else
    )
}
