//! Puts a parser's failure in the user's terms, with the likely remedy.

use std::sync::Arc;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::Rule;
use super::prepare::Prepared;
use super::tokens::{Kind, Token};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::fault::Code;
use crate::length::Length;
use crate::words::{clipped, closest, listed};

pub const STATEMENTS: [&str; 12] = [
    "let", "param", "use", "sudoku", "tiling", "squares", "cubes", "check", "claim",
    "print", "emit", "for",
];

/// What went wrong, and what to do.
type Advice = (String, String);

fn advice(message: impl Into<String>, hint: impl Into<String>) -> Option<Advice> {
    Some((message.into(), hint.into()))
}

struct Scene<'a> {
    /// The statement or field that holds the error.
    line: &'a [Token<'a>],
    /// The index in `line` of the token that does not fit; past its end if it ended too soon.
    at: usize,
    expected: &'a [Rule],
}

/// The offset at which parsing failed, and the error to show.
pub fn explain(
    source: &Arc<Source>,
    prepared: &Prepared,
    error: &Error<Rule>,
    goal: Rule,
) -> (usize, Diagnostic) {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let mut index = prepared.token_at(offset);
    // Several rules look past a line's end; what is missing then belongs to the line before.
    let starts_line = index > 0 && prepared.tokens[index - 1].kind == Kind::LineEnd;
    let starts_item = [
        Rule::kw_let,
        Rule::EOI,
        Rule::field,
        Rule::close_brace,
        Rule::script,
    ];
    if starts_line && !starts_item.iter().any(|rule| expected.contains(rule)) {
        index = prepared.tokens[..index]
            .iter()
            .rposition(|token| token.kind != Kind::LineEnd)
            .map_or(0, |at| at + 1);
    }
    let statement = prepared.statement_around(index);
    let scene = Scene {
        line: &prepared.tokens[statement.clone()],
        at: index - statement.start,
        expected,
    };
    let found = prepared.tokens.get(index).filter(|token| token.kind != Kind::LineEnd);
    let shown = found.or(scene.line.get(scene.at.wrapping_sub(1)));
    let mut range = shown.map_or(0..0, |token| token.range.clone());
    let in_text =
        found.is_some_and(|token| token.kind == Kind::Text && token.range.start < offset);
    let (message, hint) = if in_text {
        range = offset..offset;
        let hint = "put a name or a calculation between them, or write `\\{` and `\\}` for the braces themselves";
        (
            "the braces in this text hold no complete value".into(),
            hint.into(),
        )
    } else {
        let opening = (goal == Rule::script).then(|| scene.wrong_opening()).flatten();
        let specific = scene.foreign_symbol().or(opening).or_else(|| scene.slip());
        specific.unwrap_or_else(|| scene.general(found))
    };
    let remark = if found.is_some() {
        "here"
    } else {
        "after this"
    };
    let start = prepared.tokens.get(index).map_or(offset, |token| token.range.start);
    (
        start,
        Diagnostic::new(Code::Syntax, message, hint)
            .at(&Span::new(source, range), remark),
    )
}

impl Scene<'_> {
    /// The text of the token so many places after the one at fault.
    fn text(&self, after: isize) -> &str {
        self.token(after).map_or("", |token| token.text)
    }

    fn is(&self, after: isize, kind: Kind) -> bool {
        self.token(after).is_some_and(|token| token.kind == kind)
    }

    fn token(&self, after: isize) -> Option<&Token<'_>> {
        self.line.get(self.at.checked_add_signed(after)?)
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn opening(&self) -> &str {
        self.line.first().map_or("", |token| token.text)
    }

    /// A symbol from another language, or from a word processor.
    fn foreign_symbol(&self) -> Option<Advice> {
        let found = self.text(0);
        let instead = match found {
            "“" | "”" | "„" | "‘" | "’" | "«" | "»" => {
                return advice(
                    "these are curly quotes",
                    "type straight ones: \"like this\"",
                );
            }
            "'" | "`" => {
                return advice("text goes between double quotes", "write \"like this\"");
            }
            ";" => {
                return advice(
                    "`;` is not used in scripts",
                    "remove it, and put each statement or field on a line of its own",
                );
            }
            "^" | "**" => {
                return advice("there is no sign for powers", "multiply: `n * n`");
            }
            "&&" | "&" => "and",
            "||" | "|" => "or",
            "!" => "not",
            "<>" | "≠" => "!=",
            "≤" => "<=",
            "≥" => ">=",
            "×" | "·" => "*",
            "÷" => "/",
            "–" | "—" | "−" => "-",
            "…" => "..",
            "//" => "#",
            "/" if self.at == 0 => "#",
            "°" => {
                return advice(
                    "degrees are written without a sign",
                    "write `rotate(90)`",
                );
            }
            _ => return None,
        };
        advice(
            format!("`{found}` is not used here"),
            format!("write `{instead}` instead"),
        )
    }

    /// A line that does not start as a statement does.
    fn wrong_opening(&self) -> Option<Advice> {
        if self.text(0) == "{" && self.text(-1) == "\n" {
            return advice(
                "this `{` starts a line of its own",
                "move it to the end of the line before",
            );
        }
        if self.at > 0
            || !(self.expects(Rule::EOI)
                || self.expects(Rule::kw_let)
                || self.expects(Rule::script))
        {
            return None;
        }
        let found = clipped(self.text(0));
        let message = format!("a statement cannot start with `{found}`");
        let has_principle = self
            .line
            .iter()
            .any(|token| token.text.to_lowercase().ends_with("dub"));
        if self.is(0, Kind::Number) && has_principle {
            let line: Vec<&str> =
                self.line.iter().map(|token| token.text).take(80).collect();
            let hint =
                format!("put it in a call: `print tiling(\"{}\")`", line.join(" "));
            return advice("this is an archive line, not a statement", hint);
        }
        let hint = match (self.text(0), self.text(1)) {
            _ if self.is(0, Kind::Number) && self.is(1, Kind::Number)
                || matches!(self.text(0), "." | "..") =>
            {
                "put a grid between triple quotes, as in `let s = sudoku(\"\"\" … \"\"\")`; a file of puzzles is for `gridlang solve`".into()
            }
            (_, "=") => format!("to give something a name, write `let {found} = …`"),
            ("require", _) | (_, ":") => {
                "this belongs between the braces of a declaration, as in `squares s { … }`".into()
            }
            ("and" | "or" | "+" | "==", _) => {
                format!("to continue a statement, put `{found}` at the end of the line before")
            }
            ("if" | "while" | "def" | "fn" | "function", _) => {
                "a script has no branches or functions of its own; use `for`, `where` and `let`"
                    .into()
            }
            ("var" | "const" | "set", _) => "write `let` instead".into(),
            ("import" | "include", _) => "write `use` instead".into(),
            ("assert", _) => "write `check` instead".into(),
            ("save" | "draw" | "write" | "export", _) => {
                "write `emit NAME to \"FILE.svg\"` instead".into()
            }
            (word, next) => match closest(word, STATEMENTS).filter(|_| !matches!(next, "." | "")) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "to see a value, put `print` before it; a statement starts with {}",
                    listed(STATEMENTS, "or")
                ),
            },
        };
        advice(message, hint)
    }

    /// A common slip inside a statement.
    fn slip(&self) -> Option<Advice> {
        let (before, found) = (self.text(-1), self.text(0));
        let (shown, shown_before) = (clipped(found), clipped(before));
        let after_number = self.is(-1, Kind::Number);
        if self.is(0, Kind::Number)
            && Length::parse(found).is_none()
            && found.contains(|c: char| !c.is_ascii_digit())
        {
            let hint = "numbers are whole, a length ends in cm, mm, in, pt or px, and a box of 2 x 3 is `[2, 3]`";
            return advice(format!("`{shown}` is not a whole number or a length"), hint);
        }
        match found {
            "=" if self.expects(Rule::colon) => advice(
                "a field or argument takes `:`, not `=`",
                format!("write `{shown_before}: …`; to compare, write `==`"),
            ),
            "=" if matches!(before, "<" | ">" | "==")
                || matches!(self.text(1), "<" | ">") =>
            {
                advice(
                    "this is not a comparison",
                    "the comparisons are == != < <= > and >=",
                )
            }
            "=" if self.expects(Rule::operator) => {
                advice("a single `=` does not compare", "write `==` to compare")
            }
            ":" | "==" if self.expects(Rule::equals) => advice(
                "a name is bound with `=`",
                format!("write `let {shown_before} = …`"),
            ),
            "." if after_number && self.is(1, Kind::Number) => {
                advice("numbers are whole here", "remove the point")
            }
            "." if before == ".." => advice("a range has two dots", "write `1..9`"),
            "[" if self.expects(Rule::operator) => advice(
                "square brackets do not pick an item",
                "use `.nth(2)` on a list, or `.at(row, column)` on a grid",
            ),
            "and" | "or" | "not" | "true" | "false" if self.expects(Rule::name) => {
                advice(
                    format!("`{found}` is reserved, and cannot be a name"),
                    "choose another name",
                )
            }
            "{" if self.expects(Rule::name) => advice(
                "this declaration has no name",
                format!("give it one: `{} mine {{ … }}`", self.opening()),
            ),
            "is" | "equals" if self.expects(Rule::operator) => advice(
                format!("`{found}` does not compare"),
                "write `==` to compare",
            ),
            _ if self.at == 2
                && (self.is(0, Kind::Word) || found == "-")
                && self.is(-1, Kind::Word)
                && !self.expects(Rule::operator)
                && self.opening() != "for"
                && self.expected.iter().any(|rule| {
                    matches!(rule, Rule::open_brace | Rule::equals | Rule::fields)
                }) =>
            {
                advice(
                    "a name is one word",
                    "join its words with `_`, as in `my_poster`",
                )
            }
            _ if before == ","
                && self.is(0, Kind::Number)
                && self.is(-2, Kind::Number)
                && self.expects(Rule::field) =>
            {
                let hint = if Length::parse(found).is_some() {
                    "write a decimal with a point: `59.4cm`"
                } else {
                    "write a list in square brackets: `[0, 40]`"
                };
                advice("a comma here would start the next field", hint)
            }
            _ if after_number && Length::is_unit(found) => advice(
                "a length touches its unit",
                format!("write `{shown_before}{found}`, without the space"),
            ),
            "(" if self.at == 1
                && self.expects(Rule::name)
                && !matches!(before, "let" | "param" | "for") =>
            {
                advice(
                    "this value is not used",
                    format!(
                        "to see it, write `print {before}(…)`; to name it, `let mine = {before}(…)`"
                    ),
                )
            }
            _ if self.text(-2) == "."
                && self.opening() == "emit"
                && self.line.iter().any(|token| token.text == "to")
                && self.expects(Rule::open_paren) =>
            {
                advice(
                    "a file name goes between quotes",
                    format!("write `to \"{}.{shown_before}\"`", clipped(self.text(-3))),
                )
            }
            _ if self.text(-2) == "." && self.expects(Rule::open_paren) => advice(
                format!("`{shown_before}` needs brackets after it"),
                format!("write `.{shown_before}()`"),
            ),
            _ if self.expects(Rule::kw_to) => advice(
                "`emit` needs `to` and a file name",
                "write `emit NAME to \"FILE.svg\"`",
            ),
            _ if self.opening() == "claim" && self.at <= 2 => advice(
                "a claim needs a label and a colon",
                "write `claim \"what is said\": a == b`",
            ),
            _ if self.opening() == "check" && self.at == 2 && self.is(-1, Kind::Text) => {
                advice(
                    "a label needs a colon after it",
                    "write `check \"label\": a == b`",
                )
            }
            _ if self.opening() == "use" && self.at == 1 => advice(
                "`use` needs a file name in quotes",
                "write `use \"other.grid\"`",
            ),
            _ if self.expects(Rule::colon)
                && self.expects(Rule::operator)
                && self.is(0, Kind::Word) =>
            {
                advice(
                    format!("a comma is missing before `{shown}`"),
                    format!("write `{shown_before}, {shown}`"),
                )
            }
            _ if self.expected == [Rule::colon] => advice(
                format!("`{shown_before}` needs a colon after it"),
                match found {
                    "(" => {
                        format!(
                            "a constraint starts with `require`: `require {shown_before}(…)`"
                        )
                    }
                    _ if closest(before, ["require"]).is_some() => {
                        "did you mean `require`?".into()
                    }
                    _ => format!("write `{shown_before}: …`"),
                },
            ),
            _ if after_number
                && (self.is(0, Kind::Number) || found == ",")
                && self.expects(Rule::close_bracket) =>
            {
                advice(
                    "this list mixes commas and spaces",
                    "put a comma between all its items, or between none",
                )
            }
            _ if after_number
                && self.is(0, Kind::Number)
                && self.expects(Rule::line_end) =>
            {
                advice(
                    "several numbers need square brackets",
                    "write a list as `[0 0 21 22]`",
                )
            }
            _ => None,
        }
    }

    fn general(&self, found: Option<&Token>) -> Advice {
        let mut wanted: Vec<&str> = Vec::new();
        for words in self.expected.iter().filter_map(|&rule| in_words(rule)) {
            if !wanted.contains(&words) {
                wanted.push(words);
            }
        }
        if wanted.contains(&"a value") {
            wanted.retain(|&words| words != "a name");
        }
        if wanted.is_empty() {
            wanted.push("the end of the line");
        }
        let found = found.map_or("the end of the line".into(), |token| {
            format!("`{}`", clipped(token.text))
        });
        let hint = match self.opening() {
            _ if self.expects(Rule::comma) => "put a comma between one item and the next",
            _ if self.expects(Rule::line_end) => {
                "put each statement on a line of its own, and text between quotes"
            }
            _ if wanted == ["a value"] => {
                "a value is a number, a name, a call, a [list] or \"text\""
            }
            "let" | "param" => {
                "write `let NAME = VALUE`; a name has only letters, digits and `_`"
            }
            "for" => "write `for NAME in LIST { … }`",
            "sudoku" | "tiling" | "squares" | "cubes" => {
                "write the kind, a name and its fields: `sudoku nine { box: 3 }`"
            }
            _ if self.expects(Rule::field) => {
                "a field is `name: value`, or `require` and a constraint"
            }
            _ => "check the brackets and commas just before this place",
        };
        (
            format!("expected {}, but found {found}", listed(wanted, "or")),
            hint.into(),
        )
    }
}

fn in_words(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::expression
        | Rule::expression_only
        | Rule::argument
        | Rule::integer
        | Rule::call
        | Rule::negate => "a value",
        Rule::name => "a name",
        Rule::field => "a field",
        Rule::line_end | Rule::EOI => "the end of the line",
        Rule::equals => "`=`",
        Rule::comma => "`,`",
        Rule::kw_in => "`in`",
        Rule::open_brace => "`{`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        _ => return None,
    })
}
