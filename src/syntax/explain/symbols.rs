//! Advice for a symbol from another language, or from a word processor.

use super::context::{Advice, Context};

pub fn slip(context: &Context) -> Option<Advice> {
    let found = context.text(0);
    let instead = match found {
        "“" | "”" | "„" | "‘" | "’" | "«" | "»" => {
            let advice = Advice::new(
                "these are curly quotes",
                "type straight ones: \"like this\"",
            );
            return Some(with_straight_quotes(advice, context));
        }
        "'" | "`" => {
            let advice =
                Advice::new("text goes between double quotes", "write \"like this\"");
            return Some(with_straight_quotes(advice, context));
        }
        ";" => {
            let hint = "remove it, and put each statement or field on a line of its own";
            let in_its_place = if context.token(1).is_some() { "\n" } else { "" };
            let advice = Advice::new("`;` is not used in scripts", hint);
            return Some(advice.repaired(context, 0..1, in_its_place));
        }
        "°" => {
            let message = "degrees are written without a sign";
            let advice = Advice::new(message, "write `rotate(90)`");
            return Some(advice.repaired(context, 0..1, ""));
        }
        "**" => "^",
        "²" => "^ 2",
        "³" => "^ 3",
        "&&" => "and",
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
        "/" if context.index == 0 => "#",
        _ => return None,
    };
    // A word or a digit must not run into its neighbours.
    let code = match instead {
        "and" | "or" | "not" | "^ 2" | "^ 3" => context.spaced(instead),
        sign => sign.into(),
    };
    let message = format!("`{found}` is not used here");
    let advice = Advice::new(message, format!("write `{instead}` instead"));
    Some(advice.repaired(context, 0..1, &code))
}

/// Adds a repair that makes straight quotes of the quote at fault and of its partner on
/// the same line.
fn with_straight_quotes(advice: Advice, context: &Context) -> Advice {
    let Some(opening) = context.token(0) else {
        return advice;
    };
    let rest = &context.statement[opening.range.end..];
    let line = rest.lines().next().unwrap_or_default();
    let closers = match opening.text {
        "'" | "`" => opening.text,
        "‘" | "’" => "‘’",
        _ => "“”«»\"",
    };
    let closing = line.match_indices(|c| closers.contains(c)).next();
    let repair = closing.map(|(at, closer)| {
        let end = opening.range.end + at + closer.len();
        (opening.range.start..end, format!("\"{}\"", &line[..at]))
    });
    Advice { repair, ..advice }
}
