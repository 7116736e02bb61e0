//! What kind of thing can stand at the cursor, judged by the lexemes round it.

use crate::syntax::lexemes::{Kind, Lexeme};

const FAMILIES: [&str; 5] = ["sudoku", "tiling", "squares", "cubes", "grids"];

pub enum Place<'a> {
    /// A new name is being made up.
    Binding,
    Statement,
    /// The start of a line in a function's body, which may be its result.
    BodyLine,
    /// After a point.
    Member,
    /// The start of a field, in the braces of a declaration or a statement.
    Field(Call<'a>),
    /// The start of an argument, which may be a name and a colon or a value.
    Argument(Call<'a>),
    /// With the function and the name of the argument that it starts, if it does.
    Value(Option<(&'a str, &'a str)>),
    /// Directly after a value, with the keywords that could carry on from there.
    Continuation(&'static [&'static str]),
}

pub struct Call<'a> {
    pub function: &'a str,
    /// The names of the arguments that it has already.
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
pub fn place_of<'a>(script: &str, lexemes: &[Lexeme<'a>], index: usize) -> Place<'a> {
    let before = &lexemes[..index];
    let Some(previous) = before.last() else {
        return Place::Statement;
    };
    let opening = innermost_opening(before);
    let brackets = opening.map_or(Brackets::Statements, |at| brackets_at(lexemes, at));
    let call = |function| Call {
        function,
        given: opening.map(|at| labels_in(&lexemes[at + 1..])).unwrap_or_default(),
    };

    let starts_line =
        script[previous.range.end..lexemes[index].range.start].contains('\n');
    let is_in_braces = opening.is_none_or(|at| lexemes[at].text == "{");
    let starts_item = previous.kind == Kind::Opening
        || previous.text == ","
        || starts_line && is_in_braces && ends_value(previous);

    match brackets {
        _ if previous.text == "." => Place::Member,
        Brackets::Parameters => Place::Binding,
        Brackets::Record if starts_item => Place::Binding,
        Brackets::Statements if starts_item => Place::Statement,
        Brackets::Body if starts_item => Place::BodyLine,
        Brackets::Fields(function) if starts_item => Place::Field(call(function)),
        Brackets::Arguments(function) if starts_item => Place::Argument(call(function)),
        Brackets::Fields(function) | Brackets::Arguments(function)
            if previous.text == ":" =>
        {
            Place::Value(Some((function, before[index - 2].text)))
        }
        _ if binds_next(previous) => Place::Binding,
        Brackets::Values if ends_value(previous) => {
            Place::Continuation(&["for", "in", "if", "then", "else", "and", "or"])
        }
        _ if ends_value(previous) => {
            Place::Continuation(&["to", "in", "then", "else", "and", "or"])
        }
        _ => Place::Value(None),
    }
}

/// What a declaration made of the name before the point that precedes `index`.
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

fn ends_value(lexeme: &Lexeme) -> bool {
    match lexeme.kind {
        Kind::Name | Kind::Number | Kind::Text | Kind::Closing => true,
        Kind::Keyword => matches!(lexeme.text, "true" | "false"),
        Kind::Comment | Kind::Opening | Kind::Sign => false,
    }
}

fn binds_next(lexeme: &Lexeme) -> bool {
    let binds =
        matches!(lexeme.text, "let" | "param" | "for") || FAMILIES.contains(&lexeme.text);
    lexeme.kind == Kind::Keyword && binds
}

/// From the last backwards, the indices of the lexemes that are in no closed brackets.
fn outside_brackets(lexemes: &[Lexeme]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..lexemes.len())
        .rev()
        .filter(move |&index| match lexemes[index].kind {
            Kind::Closing => {
                depth += 1;
                false
            }
            Kind::Opening if depth > 0 => {
                depth -= 1;
                false
            }
            _ => depth == 0,
        })
}

fn innermost_opening(before: &[Lexeme]) -> Option<usize> {
    outside_brackets(before).find(|&index| before[index].kind == Kind::Opening)
}

fn brackets_at<'a>(lexemes: &[Lexeme<'a>], opening: usize) -> Brackets<'a> {
    let before = &lexemes[..opening];
    match (lexemes[opening].text, before) {
        ("(", [.., keyword, _]) if keyword.text == "let" => Brackets::Parameters,
        ("(", [.., name]) if name.kind == Kind::Name => Brackets::Arguments(name.text),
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
    let is_in_text = last.kind == Kind::Text && !is_whole_text || last.text == "}";
    is_in_text && last.range.end == brace.range.start
}

/// Braces that follow a value belong to its statement.
fn braces_after<'a>(before: &[Lexeme<'a>]) -> Brackets<'a> {
    let lexemes = outside_brackets(before).map(|index| &before[index]);
    let mut keywords = lexemes.filter(|lexeme| lexeme.kind == Kind::Keyword);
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

/// The names before colons, up to the bracket that closes what `lexemes` start inside.
fn labels_in<'a>(lexemes: &[Lexeme<'a>]) -> Vec<&'a str> {
    let mut labels = Vec::new();
    let mut depth = 0;
    for pair in lexemes.windows(2) {
        match pair[0].kind {
            Kind::Opening => depth += 1,
            Kind::Closing if depth == 0 => break,
            Kind::Closing => depth -= 1,
            Kind::Name if depth == 0 && pair[1].text == ":" => labels.push(pair[0].text),
            _ => {}
        }
    }
    labels
}
