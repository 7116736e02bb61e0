//! Advice on the definitions of functions.

use super::context::{Advice, Context};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::base::words::clipped;
use crate::syntax::grammar::Rule;

/// The error for a line that parses as `rule`, but is not allowed there in a body.
pub fn out_of_place_in_body(rule: Rule, line: &Span) -> Diagnostic {
    let keyword = line
        .text()
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    let cannot_hold = format!("a function cannot hold `{keyword}` as a statement");
    let (message, hint) = match rule {
        Rule::expression => (
            "this value is not used: only a function's last line is its result".into(),
            "give it a name with `let`, or remove it".into(),
        ),
        Rule::declaration => (
            cannot_hold,
            format!("write it as a call: `let NAME = {keyword}(…)`"),
        ),
        Rule::each => (
            cannot_hold,
            "build a list instead: `[… for NAME in …]`".into(),
        ),
        Rule::branch => (
            cannot_hold,
            "choose a value instead: `if … then … else …`".into(),
        ),
        _ => (
            cannot_hold,
            "a function only works out a value; move this line out of it".into(),
        ),
    };
    Diagnostic::new(Code::Syntax, message, hint).at(line, "here")
}

pub fn no_result(body: &Span) -> Diagnostic {
    let hint = "end it with a line that holds only the value to give";
    let end = body.text().chars().next_back().map_or(0, char::len_utf8);
    let last = body.part(body.text().len() - end..body.text().len());
    Diagnostic::new(Code::Syntax, "this function has no result", hint)
        .at(&last, "it ends here")
}

pub fn slip(context: &Context) -> Option<Advice> {
    if context.goal == Rule::only_body_line {
        if context.keyword() == "return" {
            let hint = "leave out `return`: the last line is the result";
            return Some(Advice::new("a function needs no `return`", hint));
        }
        if context.index == 1 && context.text(0) == ":" {
            let hint =
                "a function that gives a record has `=` before the braces: `= { … }`";
            return Some(Advice::new("a function's body holds no fields", hint));
        }
        if context.index == 1 && context.text(0) == "=" {
            let hint = format!("write `let {} = …`", clipped(context.keyword()));
            return Some(Advice::new("a name is bound with `let`", hint));
        }
    }

    let word = |index: usize| context.tokens.get(index).map_or("", |token| token.text);
    if word(2) != "(" {
        return None;
    }
    let name = clipped(word(1));
    let parameters_end = context.tokens.iter().position(|token| token.text == ")")?;
    let (message, hint) = match word(0) {
        "param" if context.index == 2 => (
            "a function cannot be a `param`",
            format!("write `let {name}(…) = …`"),
        ),
        "let" if context.index <= parameters_end && context.index > 2 => (
            "a function's parameters are plain names, with commas between them",
            format!("write them as in `let {name}(a, b) = …`"),
        ),
        "let" if context.index == parameters_end + 1 => (
            "a function's parameters are followed by `=` or by a body in braces",
            format!("write `let {name}(…) = …`"),
        ),
        "let" if word(parameters_end + 2) == "{" && word(parameters_end + 3) == "let" => {
            (
                "a body in braces has no `=` before it",
                format!("write `let {name}(…) {{ … }}`"),
            )
        }
        _ => return None,
    };
    Some(Advice::new(message, hint))
}
