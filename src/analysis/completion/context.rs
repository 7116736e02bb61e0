//! What kind of thing can stand at the cursor, judged by the lexemes round it.

use crate::syntax::lexemes::{FAMILIES, Lexeme, LexemeKind};

pub enum CursorContext<'a> {
    /// A new name is being bound, so there is nothing to suggest.
    Binding,
    Statement,
    /// The start of a line in a function's body, which may be its result.
    BodyLine,
    /// After a point.
    Member,
    /// The start of a field, in the braces of a declaration or a statement.
    Field(CallSite<'a>),
    /// The start of an argument, which may be a name and a colon or a value.
    Argument(CallSite<'a>),
    /// A value. If it starts a named argument, this holds the function and that name.
    Value(Option<(&'a str, &'a str)>),
    /// Directly after a value, with the keywords that could carry on from there.
    Continuation(&'static [&'static str]),
}

pub struct CallSite<'a> {
    pub function: &'a str,
    /// The names of the arguments that the call has already.
    pub given: Vec<&'a str>,
}

/// What a pair of brackets holds.
#[derive(Clone, Copy)]
enum Brackets<'a> {
    Statements,
    Body,
    Parameters,
    Fields(&'a str),
    Arguments(&'a str),
    Record,
    Values,
}

/// `lexemes` has no comments, and the one at `index` is the word at the cursor.
pub fn context_at<'a>(
    script: &str,
    lexemes: &[Lexeme<'a>],
    index: usize,
) -> CursorContext<'a> {
    let before = &lexemes[..index];
    let Some(previous) = before.last() else {
        return CursorContext::Statement;
    };
    let opening = innermost_opening(before);
    let brackets = opening.map_or(Brackets::Statements, |at| brackets_at(lexemes, at));
    let call = |function| CallSite {
        function,
        given: opening.map(|at| labels_in(&lexemes[at + 1..])).unwrap_or_default(),
    };

    let starts_line =
        script[previous.range.end..lexemes[index].range.start].contains('\n');
    let is_in_braces = opening.is_none_or(|at| lexemes[at].text == "{");
    let starts_item = previous.kind == LexemeKind::Opening
        || previous.text == ","
        || starts_line && is_in_braces && ends_value(previous);

    match brackets {
        _ if previous.text == "." => CursorContext::Member,
        Brackets::Parameters => CursorContext::Binding,
        Brackets::Record if starts_item => CursorContext::Binding,
        Brackets::Statements if starts_item => CursorContext::Statement,
        Brackets::Body if starts_item => CursorContext::BodyLine,
        Brackets::Fields(function) if starts_item => CursorContext::Field(call(function)),
        Brackets::Arguments(function) if starts_item => {
            CursorContext::Argument(call(function))
        }
        Brackets::Fields(function) | Brackets::Arguments(function)
            if previous.text == ":" =>
        {
            CursorContext::Value(Some((function, before[index - 2].text)))
        }
        _ if binds_next(previous) => CursorContext::Binding,
        _ if ends_value(previous)
            && (matches!(brackets, Brackets::Values) || awaits_then(before)) =>
        {
            CursorContext::Continuation(&["for", "in", "if", "then", "else", "and", "or"])
        }
        _ if ends_value(previous) => {
            CursorContext::Continuation(&["to", "in", "then", "else", "and", "or"])
        }
        _ => CursorContext::Value(None),
    }
}

/// For `name.` before `index`: the kind of value that `name` has, if a declaration binds
/// it. The kind is worded as in the descriptions of parameters.
pub fn declared_kind(lexemes: &[Lexeme], index: usize) -> Option<&'static str> {
    let [earlier @ .., name, _point] = &lexemes[..index] else {
        return None;
    };
    let binds_it = |pair: &&[Lexeme]| binds_next(&pair[0]) && pair[1].text == name.text;
    match earlier.windows(2).rfind(binds_it)?[0].text {
        "tiling" => Some("a tiling"),
        "sudoku" => Some("a sudoku"),
        family => FAMILIES.contains(&family).then_some("a collection"),
    }
}

/// Whether a `fold` among these lexemes has not reached its `then`, and so takes clauses.
fn awaits_then(lexemes: &[Lexeme]) -> bool {
    let is_landmark = |it: &&Lexeme| matches!(it.text, "fold" | "then");
    lexemes.iter().rfind(is_landmark).is_some_and(|it| it.text == "fold")
}

fn ends_value(lexeme: &Lexeme) -> bool {
    match lexeme.kind {
        LexemeKind::Name
        | LexemeKind::Number
        | LexemeKind::Text
        | LexemeKind::Closing => true,
        LexemeKind::Keyword => matches!(lexeme.text, "true" | "false"),
        LexemeKind::Comment | LexemeKind::Opening | LexemeKind::Sign => false,
    }
}

fn binds_next(lexeme: &Lexeme) -> bool {
    let binds = matches!(lexeme.text, "let" | "param" | "for" | "fold")
        || FAMILIES.contains(&lexeme.text);
    lexeme.kind == LexemeKind::Keyword && binds
}

/// The indices of the lexemes that no closed pair of brackets covers, last first.
fn outside_brackets(lexemes: &[Lexeme]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..lexemes.len())
        .rev()
        .filter(move |&index| match lexemes[index].kind {
            LexemeKind::Closing => {
                depth += 1;
                false
            }
            LexemeKind::Opening if depth > 0 => {
                depth -= 1;
                false
            }
            _ => depth == 0,
        })
}

fn innermost_opening(before: &[Lexeme]) -> Option<usize> {
    outside_brackets(before).find(|&index| before[index].kind == LexemeKind::Opening)
}

fn brackets_at<'a>(lexemes: &[Lexeme<'a>], opening: usize) -> Brackets<'a> {
    let before = &lexemes[..opening];
    match (lexemes[opening].text, before) {
        ("(", [.., keyword, _]) if keyword.text == "let" => Brackets::Parameters,
        ("(", [.., name]) if name.kind == LexemeKind::Name => {
            Brackets::Arguments(name.text)
        }
        ("{", [.., text]) if is_before_insertion(text, &lexemes[opening]) => {
            Brackets::Values
        }
        ("{", [.., last]) if ends_value(last) || last.text == "else" => {
            braces_after(before)
        }
        ("{", _) => Brackets::Record,
        _ => Brackets::Values,
    }
}

fn is_before_insertion(last: &Lexeme, brace: &Lexeme) -> bool {
    let is_whole_text = last.text.len() > 1 && last.text.ends_with('"');
    let is_in_text = last.kind == LexemeKind::Text && !is_whole_text || last.text == "}";
    is_in_text && last.range.end == brace.range.start
}

/// What the braces after a value hold. The keyword of their statement decides that.
fn braces_after<'a>(before: &[Lexeme<'a>]) -> Brackets<'a> {
    let lexemes = outside_brackets(before).map(|index| &before[index]);
    let mut keywords = lexemes.filter(|lexeme| lexeme.kind == LexemeKind::Keyword);
    let brackets = keywords.find_map(|keyword| match keyword.text {
        "to" => Some(Brackets::Fields("emit")),
        "claim" => Some(Brackets::Fields("claim")),
        "let" => Some(Brackets::Body),
        "for" | "if" | "else" => Some(Brackets::Statements),
        family if FAMILIES.contains(&family) => Some(Brackets::Fields(family)),
        _ => None,
    });
    brackets.unwrap_or(Brackets::Record)
}

/// The argument names in a call or a block of fields. `lexemes` starts just inside its
/// opening bracket.
fn labels_in<'a>(lexemes: &[Lexeme<'a>]) -> Vec<&'a str> {
    let mut labels = Vec::new();
    let mut depth = 0;
    for pair in lexemes.windows(2) {
        match pair[0].kind {
            LexemeKind::Opening => depth += 1,
            LexemeKind::Closing if depth == 0 => break,
            LexemeKind::Closing => depth -= 1,
            LexemeKind::Name if depth == 0 && pair[1].text == ":" => {
                labels.push(pair[0].text)
            }
            _ => {}
        }
    }
    labels
}
