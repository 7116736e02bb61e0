//! The formatter. It keeps the author's line breaks, so comments and the rows of a
//! pattern stay where they are; it settles indentation, spacing and empty lines.

use std::sync::Arc;

use super::grammar::{Rule, Token, tokens_in};
use super::statement::{build_script, script_pairs};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::read::is_space;

const INDENT: usize = 2;
/// The least space between code and the comment that ends its line.
const COMMENT_GAP: usize = 2;

/// The tidy form of a script, which must be free of syntax errors.
pub fn format(source: &Arc<Source>) -> Result<String, Vec<Diagnostic>> {
    let pairs = script_pairs(source).map_err(|error| vec![error])?;
    let errors = build_script(source, pairs.clone()).errors;
    if !errors.is_empty() {
        return Err(errors);
    }

    let mut formatter = Formatter { script: &source.text, ..Formatter::default() };
    let mut follows_empty_line = false;
    for line in written_lines(&source.text, tokens_in(pairs)) {
        if !line.is_empty() {
            formatter.add(&line, follows_empty_line);
        }
        follows_empty_line = line.is_empty();
    }
    Ok(with_aligned_comments(&formatter.lines))
}

/// The tokens and comment of each non-empty line. Formatting must not change them.
#[cfg(any(test, fuzzing))]
pub fn significant_tokens(script: &str) -> Vec<Vec<&str>> {
    let lines = written_lines(script, super::grammar::tokens_of(script));
    let filled = lines.into_iter().filter(|line| !line.is_empty());
    filled
        .map(|line| {
            line.tokens
                .iter()
                .map(|token| token.text)
                .chain(line.comment)
                .collect()
        })
        .collect()
}

/// A line as the author wrote it. A line break inside a text literal does not end it.
#[derive(Default)]
struct WrittenLine<'a> {
    tokens: Vec<Token<'a>>,
    comment: Option<&'a str>,
}

impl WrittenLine<'_> {
    fn is_empty(&self) -> bool {
        self.tokens.is_empty() && self.comment.is_none()
    }
}

fn written_lines<'a>(script: &'a str, tokens: Vec<Token<'a>>) -> Vec<WrittenLine<'a>> {
    let mut lines = Vec::new();
    let mut line = WrittenLine::default();
    let mut end_of_last = 0;
    for token in tokens.into_iter().map(Some).chain([None]) {
        let start = token.as_ref().map_or(script.len(), |token| token.range.start);
        for (index, between) in script[end_of_last..start].split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            // Whatever the grammar has passed over, and is not space, is a comment.
            let comment = between.trim_start_matches(is_space).trim_end();
            line.comment = Some(comment).filter(|comment| !comment.is_empty());
        }
        if let Some(token) = token {
            end_of_last = token.range.end;
            line.tokens.push(token);
        }
    }
    lines.push(line);
    lines
}

struct TidyLine<'a> {
    code: String,
    comment: Option<&'a str>,
}

/// A bracket that is still open.
struct Bracket {
    /// The indentation of the line that opened it.
    outer: usize,
    /// The indentation of the lines inside it.
    inner: usize,
}

#[derive(Default)]
struct Formatter<'a> {
    script: &'a str,
    lines: Vec<TidyLine<'a>>,
    brackets: Vec<Bracket>,
    /// For each `fold` that has not reached its `then`, how many brackets are round it.
    open_folds: Vec<usize>,
    /// The last token of code so far.
    previous: Option<Token<'a>>,
}

impl<'a> Formatter<'a> {
    fn add(&mut self, line: &WrittenLine<'a>, follows_empty_line: bool) {
        let first = line.tokens.first();
        let follows_opening = self
            .lines
            .last()
            .is_none_or(|line| line.code.ends_with(['{', '[', '(']));
        if follows_empty_line && !follows_opening && !first.is_some_and(Token::is_closing)
        {
            self.lines.push(TidyLine { code: String::new(), comment: None });
        }

        let indent = self.indentation(first);
        let mut code = " ".repeat(indent);
        for (index, token) in line.tokens.iter().enumerate() {
            if index > 0 {
                let spaces = self.spaces_between(&line.tokens[index - 1], token);
                code.push_str(&" ".repeat(spaces));
            }
            code.push_str(token.text);

            if token.is_opening() {
                // The rows of a list line up under its first item.
                let is_list = token.rule == Rule::open_bracket;
                let hangs = is_list && index + 1 < line.tokens.len();
                let inner = if hangs {
                    last_line_width(&code)
                } else {
                    indent + INDENT
                };
                self.brackets.push(Bracket { outer: indent, inner });
            } else if token.is_closing() {
                self.brackets.pop();
            } else if token.rule == Rule::kw_fold {
                self.open_folds.push(self.brackets.len());
            } else if token.rule == Rule::kw_then && token.parent == Rule::fold {
                self.open_folds.pop();
            }
            self.previous = Some(token.clone());
        }
        self.lines.push(TidyLine { code, comment: line.comment });
    }

    fn indentation(&self, first: Option<&Token>) -> usize {
        let bracket = self.brackets.last();
        if first.is_some_and(Token::is_closing) {
            return bracket.map_or(0, |bracket| bracket.outer);
        }
        let inside = bracket.map_or(0, |bracket| bracket.inner);
        let is_clause =
            |token: &Token| matches!(token.parent, Rule::for_clause | Rule::if_clause);
        let is_in_fold = self.open_folds.last() == Some(&self.brackets.len());
        let continues = self.previous.as_ref().is_some_and(continues_on_next_line)
            || is_in_fold && first.is_some_and(is_clause)
            || first.is_some_and(continues_previous_line);
        if continues { inside + INDENT } else { inside }
    }

    fn spaces_between(&self, left: &Token, right: &Token) -> usize {
        match (left.rule, right.rule) {
            (Rule::open_brace, Rule::close_brace) => 0,
            (Rule::open_brace, _) | (_, Rule::close_brace) => 1,
            // The author's padding between numbers is kept: it lines up a pattern.
            _ if is_number(left) && is_number(right) => {
                self.script[left.range.end..right.range.start].chars().count()
            }
            (Rule::open_paren | Rule::open_bracket | Rule::negate | Rule::dot, _) => 0,
            (_, Rule::close_paren | Rule::close_bracket) => 0,
            (_, Rule::comma | Rule::colon | Rule::dot) => 0,
            (Rule::name, Rule::open_paren) => 0,
            _ if left.text == ".." || right.text == ".." => 0,
            _ => 1,
        }
    }
}

fn is_number(token: &Token) -> bool {
    matches!(token.rule, Rule::integer | Rule::decimal)
}

fn continues_on_next_line(last: &Token) -> bool {
    matches!(
        last.rule,
        Rule::operator | Rule::negate | Rule::colon | Rule::equals
    ) || continues_previous_line(last)
}

fn continues_previous_line(first: &Token) -> bool {
    first.rule == Rule::dot
        || first.parent == Rule::condition && first.rule != Rule::kw_if
        || first.parent == Rule::fold && first.rule == Rule::kw_then
}

fn last_line_width(text: &str) -> usize {
    text.rsplit('\n').next().map_or(0, |line| line.chars().count())
}

/// Joins the lines. Comments that end neighbouring lines start in one column.
fn with_aligned_comments(lines: &[TidyLine]) -> String {
    let has_both =
        |line: &TidyLine| line.comment.is_some() && !line.code.trim().is_empty();
    let mut text = String::new();
    for run in lines.chunk_by(|a, b| has_both(a) && has_both(b)) {
        let widest = run.iter().map(|line| last_line_width(&line.code)).max();
        let column = widest.unwrap_or(0) + COMMENT_GAP;
        for line in run {
            text.push_str(&line.code);
            if has_both(line) {
                text.push_str(&" ".repeat(column - last_line_width(&line.code)));
            }
            text.push_str(line.comment.unwrap_or_default());
            text.push('\n');
        }
    }
    text
}
