//! Reads numbers in which a point or a comma may separate either the decimals or the
//! thousands.

use super::fields::{are_digits, is_space};
use super::layout::two_readings;
use crate::base::fault::{Fault, Result};
use crate::base::words::clipped;

/// What may stand between the groups of three digits, unless it is the decimal mark.
const GROUP_MARKS: [char; 8] =
    ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{2009}', '\u{202f}'];

/// The number in a text, as Rust spells it. `decimal` is its decimal mark, if that is
/// known.
pub fn plain_number(text: &str, decimal: Option<char>) -> Result<String> {
    let written = text.trim_matches(is_space);
    let quoted = || format!("\"{}\"", clipped(written));
    let [by_point, by_comma] = ['.', ','].map(|mark| with_decimal_mark(written, mark));
    match (decimal, by_point, by_comma) {
        (_, None, None) => Err(Fault::text(
            format!("{} is not a number", quoted()),
            remedy(written),
        )),
        (None, Some(first), Some(second)) if first != second => {
            let hint = "say which mark stands before decimals: `decimal: \".\"`, or \
                        `decimal: \",\"`";
            let readings = [&first, &second].map(|it| match it.contains('.') {
                true => it.trim_end_matches('0').trim_end_matches('.'),
                false => it,
            });
            Err(two_readings(&quoted(), readings, hint))
        }
        (None | Some('.'), Some(number), _) | (None | Some(','), _, Some(number)) => {
            Ok(number)
        }
        (Some(mark), ..) => Err(Fault::text(
            format!(
                "{} is no number with \"{mark}\" before its decimals",
                quoted()
            ),
            "write all the numbers in one way, or name the other mark",
        )),
    }
}

/// The number in Rust's spelling, if the text is one with this decimal mark.
fn with_decimal_mark(text: &str, decimal: char) -> Option<String> {
    let (sign, magnitude) = split_sign(text);
    let (mantissa, exponent) =
        magnitude.split_at(magnitude.find(['e', 'E']).unwrap_or(magnitude.len()));
    let (whole, decimals) = match mantissa.split_once(decimal) {
        Some((whole, decimals)) if are_digits(decimals) => {
            (whole, format!(".{decimals}"))
        }
        Some(_) => return None,
        None => (mantissa, String::new()),
    };

    let is_valid = match exponent.get(1..) {
        Some(power) => are_digits(whole) && power.parse::<i16>().is_ok(),
        None => are_digits(whole) || is_grouped(whole),
    };
    is_valid
        .then(|| [sign, &whole.replace(GROUP_MARKS, ""), &decimals, exponent].concat())
}

pub fn split_sign(text: &str) -> (&str, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(magnitude) => ("-", magnitude),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Whether the digits stand in groups of three, with one mark throughout.
pub fn is_grouped(digits: &str) -> bool {
    let Some(mark) = digits.chars().find(|c| GROUP_MARKS.contains(c)) else {
        return false;
    };
    let mut groups = digits.split(mark);
    let first = groups.next().unwrap_or_default();
    let starts_well = are_digits(first) && first.len() <= 3 && !first.starts_with('0');
    starts_well && groups.all(|group| group.len() == 3 && are_digits(group))
}

fn remedy(text: &str) -> &'static str {
    if text.is_empty() {
        "the text is empty; fill it in, or pass over it with a test such as `!= \"\"`"
    } else {
        "a number has only digits, a sign and marks between them: 1970, -3, 0.5 or 1.234,5"
    }
}

#[cfg(test)]
mod tests {
    use super::plain_number;

    #[test]
    fn a_text_that_reads_in_one_way_is_taken() {
        for (text, number) in [
            ("0012", "0012"),
            ("−1,5", "-1.5"),
            ("0.125", "0.125"),
            ("1234.567", "1234.567"),
            ("1.234,5", "1234.5"),
            ("1,234.500", "1234.500"),
            ("1.234.567", "1234567"),
            ("1\u{202f}500", "1500"),
            ("1'234.5", "1234.5"),
            ("1,500E+03", "1.500E+03"),
        ] {
            assert_eq!(plain_number(text, None).unwrap(), number);
        }
        for text in [
            "",
            "1.2.3",
            "1,23,4",
            "1.234 567",
            "1.",
            "e5",
            "1e",
            "12 34",
            "€5",
        ] {
            assert!(
                plain_number(text, None).unwrap_err().message.contains("not a number")
            );
        }
    }

    #[test]
    fn a_text_that_reads_in_two_ways_needs_its_mark() {
        let fault = plain_number("1.500", None).unwrap_err();
        assert_eq!(fault.message, "\"1.500\" may be 1.5, or 1500");
        assert!(plain_number("-12,345", None).is_err());
        assert_eq!(plain_number("1.500", Some(',')).unwrap(), "1500");
        assert_eq!(plain_number("1.500", Some('.')).unwrap(), "1.500");
        assert!(plain_number("1.5", Some(',')).is_err());
    }
}
