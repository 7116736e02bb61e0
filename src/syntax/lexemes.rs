//! Splits any text, even a broken script, into lexemes for an editor.

use std::ops::Range;

use super::grammar::{Pair, Rule, parse};
use crate::base::sorting::Order;

/// The words that start a statement.
pub const STATEMENT_KEYWORDS: &[&str] = &[
    "let", "param", "use", "sudoku", "tiling", "squares", "cubes", "grids", "check",
    "claim", "remark", "print", "emit", "for", "if",
];
/// The words that start a declaration.
pub const FAMILIES: &[&str] = &["sudoku", "tiling", "squares", "cubes", "grids"];
const INNER_KEYWORDS: &[&str] = &[
    "to", "in", "then", "else", "require", "and", "or", "not", "true", "false",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexemeKind {
    Keyword,
    Name,
    Number,
    /// A stretch of a text literal, with any quotes. Insertions are lexed as code.
    Text,
    Comment,
    Opening,
    Closing,
    /// An operator or other punctuation.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Lexeme<'a> {
    pub kind: LexemeKind,
    pub text: &'a str,
    pub range: Range<usize>,
}

pub fn is_name(text: &str) -> bool {
    parse(Rule::name, text).is_ok_and(|pairs| pairs.as_str() == text)
}

/// The script's lexemes in order. Only white space lies between them.
pub fn lexemes(script: &str) -> Vec<Lexeme<'_>> {
    let pairs = parse(Rule::script, script)
        .into_iter()
        .flat_map(|pairs| pairs.flatten());
    let mut found: Vec<(LexemeKind, Range<usize>)> = Vec::new();
    for pair in pairs {
        let span = pair.as_span();
        if pair.as_rule() == Rule::text {
            found.extend(
                ranges_outside_insertions(pair).map(|range| (LexemeKind::Text, range)),
            );
        } else if let Some(kind) = kind_of(&pair) {
            found.push((kind, span.start()..span.end()));
        }
    }
    found.order_by_key(|(_, range)| range.start);

    let lexeme = |(kind, range): (LexemeKind, Range<usize>)| Lexeme {
        kind,
        text: &script[range.clone()],
        range,
    };
    let comment = |range| lexeme((LexemeKind::Comment, range));
    let mut all = Vec::new();
    let mut end = 0;
    for (kind, range) in found {
        all.extend(comments_in(script, end..range.start).map(comment));
        end = range.end;
        all.push(lexeme((kind, range)));
    }
    all.extend(comments_in(script, end..script.len()).map(comment));
    all
}

/// `None` if the pair is not a single lexeme.
fn kind_of(pair: &Pair) -> Option<LexemeKind> {
    use Rule::*;
    Some(match pair.as_rule() {
        family | kw_let | kw_param | kw_use | kw_check | kw_claim | kw_remark
        | kw_print | kw_emit | kw_to | kw_for | kw_in | kw_if | kw_then | kw_else
        | kw_fold | kw_require | not | boolean => LexemeKind::Keyword,
        operator if pair.as_str().starts_with(char::is_alphabetic) => LexemeKind::Keyword,
        word if looks_like_keyword(pair) => LexemeKind::Keyword,
        name | word => LexemeKind::Name,
        integer | decimal | length | numeral => LexemeKind::Number,
        raw_text | open_raw_text | bad_text => LexemeKind::Text,
        open_paren | open_bracket | open_brace => LexemeKind::Opening,
        close_paren | close_bracket | close_brace | stray_brace => LexemeKind::Closing,
        operator | negate | equals | dot | colon | comma | symbol | remainder => {
            LexemeKind::Sign
        }
        _ => return None,
    })
}

/// In a broken statement the grammar cannot tell a keyword from a name.
fn looks_like_keyword(word: &Pair) -> bool {
    let text = word.as_str();
    let after = &word.get_input()[word.as_span().end()..];
    let is_known = STATEMENT_KEYWORDS.contains(&text) || INNER_KEYWORDS.contains(&text);
    is_known && !after.starts_with(['(', ':'])
}

fn ranges_outside_insertions(text: Pair) -> impl Iterator<Item = Range<usize>> {
    let whole = text.as_span();
    let mut stretches = Vec::new();
    let mut start = whole.start();
    for insertion in text.into_inner().filter(|part| part.as_rule() == Rule::insertion) {
        stretches.push(start..insertion.as_span().start());
        start = insertion.as_span().end();
    }
    stretches.push(start..whole.end());
    stretches.into_iter().filter(|stretch| !stretch.is_empty())
}

/// The ranges of the comments in `gap`, which must hold only space and comments.
fn comments_in(script: &str, gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut line_start = gap.start;
    let lines = script.get(gap).unwrap_or_default().split('\n');
    lines.filter_map(move |line| {
        let start = line_start;
        line_start += line.len() + 1;
        Some(start + line.find('#')?..start + line.len())
    })
}
