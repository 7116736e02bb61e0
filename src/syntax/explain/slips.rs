//! Advice for the slips that people commonly make inside a statement.

use super::context::{Advice, Context};
use super::habits::is_bound_in;
use crate::base::length::Length;
use crate::base::words::{clipped, closest};
use crate::syntax::grammar::Rule;
use crate::syntax::lexemes::FAMILIES;

fn advice(message: impl Into<String>, hint: impl Into<String>) -> Option<Advice> {
    Some(Advice::new(message, hint))
}

pub fn common_slip(context: &Context) -> Option<Advice> {
    let kinds = [
        letter_for_digit,
        in_number,
        in_sign,
        in_name,
        in_call,
        in_statement,
        in_separator,
    ];
    kinds.into_iter().find_map(|slip| slip(context))
}

/// `O` for 0, or `l` for 1, in a list of numbers without commas.
fn letter_for_digit(context: &Context) -> Option<Advice> {
    let is_in_list = context.tokens[context.open_bracket()?].text == "[";
    let is_bound = |word: &str| is_bound_in(context.above, word);
    let as_digits = |place: isize| {
        let word = context.text(place);
        let digits = word.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
        let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_beside_number =
            context.is(place - 1, Rule::numeral) || context.is(place + 1, Rule::numeral);
        (digits != word && is_number && is_beside_number && !is_bound(word))
            .then_some((place, digits))
    };
    let (place, digits) =
        [-1, 0].into_iter().find_map(as_digits).filter(|_| is_in_list)?;

    let word = clipped(context.text(place));
    let message = format!("`{word}` has a letter in place of a digit");
    let advice = Advice::new(message, format!("write `{}`", clipped(&digits)));
    Some(advice.repaired(context, place..place + 1, &digits).blaming(place))
}

fn in_number(context: &Context) -> Option<Advice> {
    let found = context.text(0);
    let is_plain = found.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if context.is(0, Rule::numeral) && !is_plain && Length::parse(found).is_none() {
        let message = format!("`{}` is not a number or a length", clipped(found));
        let hint = "a number has only digits and a point, a length ends in cm, mm, in, \
                    pt or px, and a box of 2 × 3 is `[2, 3]`";
        return advice(message, hint);
    }
    let lacks_digits = "a decimal has digits on both sides of its point";
    if found == "."
        && context.text(-1) != ".."
        && context.is(1, Rule::numeral)
        && !context.expects(Rule::operator)
    {
        let hint = format!("write `0.{}`", clipped(context.text(1)));
        return Some(Advice::new(lacks_digits, hint).repaired(context, 0..1, "0."));
    }
    if context.text(-1) == "."
        && context.is(-2, Rule::numeral)
        && !context.is(0, Rule::numeral)
    {
        let hint = format!("write `{}.0`", clipped(context.text(-2)));
        return Some(Advice::new(lacks_digits, hint).repaired(context, 0..0, "0"));
    }
    if context.is(-1, Rule::numeral) && Length::is_unit(found) {
        let length = [context.text(-1), found].concat();
        let hint = format!("write `{}`, without the space", clipped(&length));
        let advice = Advice::new("a length touches its unit", hint);
        return Some(advice.repaired(context, -1..1, &length));
    }
    None
}

fn in_sign(context: &Context) -> Option<Advice> {
    let before = clipped(context.text(-1));
    let follows_value = context.expects(Rule::operator);
    match context.text(0) {
        "=" if context.expects(Rule::colon) && context.is(-1, Rule::word) => {
            let or_compare = if follows_value {
                "; to compare, write `==`"
            } else {
                ""
            };
            let hint = format!("write `{before}: …`{or_compare}");
            let advice = Advice::new("a field or argument takes `:`, not `=`", hint);
            let label = format!("{}:", context.text(-1));
            Some(advice.repaired(context, -1..1, &label))
        }
        "=" if matches!(&*before, "<" | ">" | "==")
            || matches!(context.text(1), "<" | ">") =>
        {
            advice(
                "this is not a comparison",
                "the comparisons are == != < <= > and >=",
            )
        }
        "is" if follows_value && context.text(1) == "not" => {
            let advice = Advice::new("`is not` does not compare", "write `!=` instead");
            Some(advice.repaired(context, 0..2, "!="))
        }
        found @ ("=" | "is" | "equals") if follows_value => {
            let message = match found {
                "=" => "a single `=` does not compare".into(),
                word => format!("`{word}` does not compare"),
            };
            let advice = Advice::new(message, "write `==` to compare");
            Some(advice.repaired(context, 0..1, "=="))
        }
        ":" | "==" if context.expects(Rule::equals) && context.is(-1, Rule::word) => {
            let hint = format!("write `let {before} = …`");
            let advice = Advice::new("a name is bound with `=`", hint);
            Some(match context.text(1) {
                "=" => advice.repaired(context, 0..1, ""),
                _ => advice.repaired(context, 0..1, &context.spaced("=")),
            })
        }
        "." if before == ".." => {
            let advice = Advice::new("a range has two dots", "write `1..9`");
            Some(advice.repaired(context, 0..1, ""))
        }
        _ => None,
    }
}

fn in_name(context: &Context) -> Option<Advice> {
    let found = context.text(0);
    let awaits_name = context.expects(Rule::name);
    if awaits_name && matches!(found, "and" | "or" | "not" | "if" | "true" | "false") {
        let message = format!("`{found}` is reserved, and cannot be a name");
        return advice(message, "choose another name");
    }
    if context.is(0, Rule::text)
        && context.text(1) == ":"
        && (awaits_name || context.expects(Rule::close_brace))
    {
        let hint = "leave out the quotes, and join its words with `_`";
        return advice("the name of a field is one word, without quotes", hint);
    }
    let is_declaration = FAMILIES.contains(&context.text(-1));
    if awaits_name && found == "{" && is_declaration {
        let hint = format!("give it one: `{} mine {{ … }}`", context.keyword());
        return advice("this declaration has no name", hint);
    }

    let follows_bound_name = context.index == 2
        && !context.expects(Rule::operator)
        && (context.expects(Rule::open_brace) || context.expects(Rule::equals));
    if follows_bound_name && (context.is(0, Rule::word) || found == "-") {
        return advice(
            "a name is one word",
            "join its words with `_`, as in `my_poster`",
        );
    }
    None
}

fn in_call(context: &Context) -> Option<Advice> {
    let before = clipped(context.text(-1));
    let is_bare_call = context.index == 1
        && context.text(0) == "("
        && context.expects(Rule::name)
        && context.parses_after("print");
    if is_bare_call {
        let hint = format!(
            "to see it, write `print {before}(…)`; to name it, `let mine = {before}(…)`"
        );
        let advice = Advice::new("this value is not used", hint);
        return Some(advice.repaired(context, -1..-1, "print "));
    }

    let is_bare_argument = context.text(-2) == "."
        && context.is(-1, Rule::word)
        && context.is(0, Rule::numeral)
        && matches!(context.text(1), "" | "to" | "." | "{" | ")" | "]" | ",");
    if is_bare_argument && context.is_mended_by(0..1, &format!("({})", context.text(0))) {
        let hint = format!("write `.{before}({})`", clipped(context.text(0)));
        let call = format!("{}({})", context.text(-1), context.text(0));
        let advice = Advice::new("the values of a call go between brackets", hint);
        return Some(advice.repaired(context, -1..1, &call));
    }
    None
}

fn in_statement(context: &Context) -> Option<Advice> {
    match (context.keyword(), context.index) {
        _ if context.expects(Rule::kw_to) => advice(
            "`emit` needs `to` and a file name",
            "write `emit NAME to \"FILE.svg\"`",
        ),
        ("claim", 1..=2) => advice(
            "a claim needs a label and a colon",
            "write `claim \"what is said\": a == b`",
        ),
        ("check", 2) if context.is(-1, Rule::text) => {
            let hint = "write `check \"label\": a == b`";
            let advice = Advice::new("a label needs a colon after it", hint);
            Some(advice.repaired(context, 0..0, ":"))
        }
        ("use", 1) => advice(
            "`use` needs a file name in quotes",
            "write `use \"other.grid\"`",
        ),
        _ => None,
    }
}

/// A comma, a colon or a pair of brackets that is missing or out of place.
fn in_separator(context: &Context) -> Option<Advice> {
    let before = clipped(context.text(-1));
    let found = clipped(context.text(0));
    let is_number = |place| context.is(place, Rule::numeral);

    if before == "," && is_number(-2) && is_number(0) && context.expects(Rule::field) {
        let hint = match Length::parse(&found) {
            Some(_) => "write a decimal with a point: `59.4cm`",
            None => "write a list in square brackets: `[0, 40]`",
        };
        return advice("a comma here would start the next field", hint);
    }
    if context.expects(Rule::colon)
        && context.expects(Rule::operator)
        && context.is(0, Rule::word)
        && context.is_mended_by(0..0, ",")
    {
        let message = format!("a comma is missing before `{found}`");
        let advice = Advice::new(message, format!("write `{before}, {found}`"));
        return Some(advice.repaired(context, 0..0, ","));
    }
    if context.expected == [Rule::colon] {
        let message = format!("`{before}` needs a colon after it");
        let word = context.text(-1);
        let (hint, code) = if found == "(" && context.is_mended_by(-1..-1, "require") {
            (
                format!("a constraint starts with `require`: `require {before}(…)`"),
                format!("require {word}"),
            )
        } else if closest(&before, ["require"]).is_some()
            && context.is_mended_by(-1..0, "require")
        {
            ("did you mean `require`?".into(), "require".into())
        } else {
            (format!("write `{before}: …`"), format!("{word}:"))
        };
        return Some(Advice::new(message, hint).repaired(context, -1..0, &code));
    }
    let has_sign = is_number(0) && context.text(-2) == "-" || found == "-";
    if is_number(-1) && has_sign && context.expects(Rule::close_bracket) {
        let hint = "put a comma between all its items: `[1, -2, 3]`";
        return advice("a list with a negative number needs commas", hint);
    }
    if is_number(-1)
        && (is_number(0) || found == ",")
        && context.expects(Rule::close_bracket)
    {
        let hint = "put a comma between all its items, or between none";
        return advice("this list mixes commas and spaces", hint);
    }
    let could_end = context.expects(Rule::line_end) || context.expects(Rule::EOI);
    if is_number(-1) && is_number(0) && could_end {
        return advice(
            "several numbers need square brackets",
            "write a list as `[0 0 21 22]`",
        );
    }
    None
}
