//! Puts a parser's failure in the user's terms, with the likely remedy.
//!
//! A broken statement is parsed again on its own, which shows how far it gets and what
//! could have stood there. A damaged text or bracket is looked for first, because it
//! confuses all the rest.

mod audit;
mod conditions;
mod context;
mod functions;
mod habits;
mod opening;
mod pairing;
mod slips;
mod symbols;

use pest::error::{ErrorVariant, InputLocation};

use super::grammar::{Rule, parse, tokens_of};
use super::lexemes::FAMILIES;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::base::limits::NESTING;
use crate::base::words::{clipped, listed};
use context::{Advice, Context};
pub use functions::{no_result, out_of_place_in_body};
pub use pairing::unclosed;

/// Why the text at `span` is not what `goal` asks for.
pub fn explain(span: &Span, goal: Rule) -> Diagnostic {
    let too_deep = |offset: usize| {
        Diagnostic::from(NESTING.exceeded()).at(&span.part(offset..offset), "here")
    };
    // Text that parses on its own failed only because it was nested too deeply.
    let Err(error) = parse(goal, span.text()) else {
        return too_deep(0);
    };
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match error.variant {
        ErrorVariant::ParsingError { positives, negatives }
            if !negatives.contains(&Rule::too_deep) =>
        {
            positives
        }
        _ => return too_deep(offset),
    };

    let tokens = tokens_of(span.text());
    if let Some(error) = pairing::first_unpaired(span, goal, &tokens) {
        return error;
    }

    let context = Context::new(span, goal, &tokens, offset, &expected);
    let Advice { message, hint, repair, blamed } = audit::slip(&context)
        .or_else(|| habits::slip(&context))
        .or_else(|| symbols::slip(&context))
        .or_else(|| conditions::slip(&context))
        .or_else(|| opening::wrong_opening(&context))
        .or_else(|| functions::slip(&context))
        .or_else(|| slips::common_slip(&context))
        .unwrap_or_else(|| expected_but_found(&context));
    let (token, remark) = match context.token(blamed) {
        Some(found) => (Some(found), "here"),
        None => (context.token(-1), "after this"),
    };
    let place = span.part(token.map_or(0..0, |token| token.range.clone()));
    let error = Diagnostic::new(Code::Syntax, message, hint).at(&place, remark);
    match repair.filter(|(range, code)| context.accepts_repair(range, code)) {
        Some((range, code)) => error.repaired(&span.part(range), code),
        None => error,
    }
}

/// What was expected and what was found, for a slip that is not a common one.
fn expected_but_found(context: &Context) -> Advice {
    let mut wanted: Vec<&str> = Vec::new();
    for words in context.expected.iter().filter_map(|&rule| in_words(rule)) {
        if !wanted.contains(&words) {
            wanted.push(words);
        }
    }
    if wanted.contains(&"a value") {
        wanted.retain(|&words| words != "a name" && words != "`{`");
    }
    if wanted.is_empty() {
        wanted.push("the end of the line");
    }

    let found = match context.token(0) {
        Some(token) => format!("`{}`", clipped(token.text)),
        None => "the end of the line".into(),
    };
    let hint = match context.keyword() {
        _ if context.expects(Rule::comma) => "put a comma between one item and the next",
        _ if context.expects(Rule::EOI) => {
            "put each statement on a line of its own, and text between quotes"
        }
        _ if wanted == ["a value"] => {
            "a value is a number, a name, a call, a [list] or \"text\""
        }
        "let" | "param" => {
            "write `let NAME = VALUE`; a name has only letters, digits and `_`"
        }
        "for" => "write `for NAME in LIST { … }`",
        "if" => "write `if TEST { … } else { … }`",
        _ if context.expects(Rule::field) => {
            "a field is `name: value`, or `require` and a constraint"
        }
        family if FAMILIES.contains(&family) => {
            "write the kind, a name and its fields: `sudoku nine { box: 3 }`"
        }
        _ => "check the brackets and commas just before this place",
    };
    let message = format!("expected {}, but found {found}", listed(wanted, "or"));
    Advice::new(message, hint)
}

fn in_words(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::expression
        | Rule::only_expression
        | Rule::only_body_line
        | Rule::argument
        | Rule::integer
        | Rule::decimal
        | Rule::call
        | Rule::negate => "a value",
        Rule::name => "a name",
        Rule::field | Rule::entry => "a field",
        Rule::line_end | Rule::EOI => "the end of the line",
        Rule::equals => "`=`",
        Rule::comma => "`,`",
        Rule::kw_in => "`in`",
        Rule::kw_then => "`then`",
        Rule::kw_else => "`else`",
        Rule::open_brace => "`{`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        _ => return None,
    })
}
