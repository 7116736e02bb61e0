//! What each word of a script is, for colouring.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Analysis;
use crate::eval::{Referent, builtins, constants};
use crate::syntax::lexemes::{Lexeme, LexemeKind, lexemes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    Comment,
    Text,
    Number,
    Value,
    Function,
    Builtin,
    /// A built-in word, such as `rows`.
    Word,
    /// The name of an argument.
    Parameter,
    Field,
}

impl Analysis {
    /// The class of each lexeme in order, except signs and brackets. A text may span
    /// lines.
    pub fn highlights(&self) -> Vec<(Range<usize>, Class)> {
        let own = self.mentions().iter().filter(|mention| self.is_own(&mention.span));
        let referents: FxHashMap<usize, &Referent> = own
            .map(|mention| (mention.span.range.start, &mention.referent))
            .collect();

        let lexemes = lexemes(&self.source.text);
        let mut highlights = Vec::new();
        for (index, lexeme) in lexemes.iter().enumerate() {
            let next = lexemes.get(index + 1).map_or("", |next| next.text);
            let class = match lexeme.kind {
                LexemeKind::Keyword => Class::Keyword,
                LexemeKind::Comment => Class::Comment,
                LexemeKind::Text => Class::Text,
                LexemeKind::Number => Class::Number,
                LexemeKind::Name => match referents.get(&lexeme.range.start) {
                    Some(referent) => class_of(referent, next),
                    None => guess(lexeme, next),
                },
                LexemeKind::Opening | LexemeKind::Closing | LexemeKind::Sign => continue,
            };
            highlights.push((lexeme.range.clone(), class));
        }
        highlights
    }
}

fn class_of(referent: &Referent, next: &str) -> Class {
    match referent {
        Referent::Value(_) if next == ":" => Class::Parameter,
        Referent::Value(_) => Class::Value,
        Referent::Function(_) => Class::Function,
        Referent::Builtin(_) => Class::Builtin,
        Referent::Word(_) => Class::Word,
        Referent::Parameter(_) => Class::Parameter,
        Referent::Field => Class::Field,
        Referent::This => Class::Keyword,
    }
}

/// Classifies an unresolved name by the lexeme after it, so that colours stay steady
/// while a statement is being typed.
fn guess(name: &Lexeme, next: &str) -> Class {
    match next {
        ":" => Class::Parameter,
        "(" if builtins::find(name.text).is_some() => Class::Builtin,
        "(" => Class::Function,
        _ if constants::find(name.text).is_some() => Class::Word,
        _ => Class::Value,
    }
}
