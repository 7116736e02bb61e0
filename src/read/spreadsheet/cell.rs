//! A cell's value as text, the same from every kind of workbook.

use calamine::Data;

use super::date_time::{self, DateTime};
use super::format::{DateParts, Format};

#[derive(Default)]
pub struct CellText {
    pub text: String,
    pub is_number: bool,
}

impl From<String> for CellText {
    fn from(text: String) -> Self {
        Self { text, is_number: false }
    }
}

/// The text of a value in a format. Dates count days from 1900, or else from 1904.
pub fn shown(value: &Data, format: Format, counts_from_1904: bool) -> CellText {
    let value = match value {
        Data::Int(whole) => *whole as f64,
        Data::Float(value) => *value,
        Data::DateTime(serial) => serial.as_f64(),
        Data::Empty => return CellText::default(),
        Data::String(text) => return text.clone().into(),
        Data::Bool(holds) => return holds.to_string().to_uppercase().into(),
        Data::Error(error) => return error.to_string().into(),
        Data::DateTimeIso(iso) => return date(iso, format).into(),
        Data::DurationIso(iso) => return duration(iso, format).into(),
    };

    match format {
        Format::DateTime(parts) if parts.is_duration => {
            date_time::clock_time(value * date_time::SECONDS_IN_A_DAY, parts).into()
        }
        Format::DateTime(parts) => match DateTime::of_serial(value, counts_from_1904) {
            Some(date_time) => date_time.text(parts).into(),
            None => number(value, [0; 2]),
        },
        Format::Padded(digits) => number(value, digits),
        Format::Plain => number(value, [0; 2]),
    }
}

/// Pads a number with zeros to the given digits before and after the point.
fn number(value: f64, [before, after]: [u8; 2]) -> CellText {
    // A spreadsheet works to 15 digits, so that 0.1 * 30 is 3.
    let magnitude = match value.fract() == 0.0 {
        true => value.abs(),
        false => format!("{:.14e}", value.abs()).parse().unwrap_or(value.abs()),
    };
    let digits = magnitude.to_string();
    let (whole, decimals) = digits.split_once('.').unwrap_or((&digits, ""));

    let sign = if value < 0.0 { "-" } else { "" };
    let point = if after > 0 || !decimals.is_empty() {
        "."
    } else {
        ""
    };
    let [before, after] = [before, after].map(usize::from);
    let text = format!("{sign}{whole:0>before$}{point}{decimals:0<after$}");
    CellText { text, is_number: true }
}

fn date(iso: &str, format: Format) -> String {
    match (DateTime::of_iso(iso), format) {
        (Some(date_time), Format::DateTime(parts)) => date_time.text(parts),
        (Some(date_time), _) => date_time.text(date_time.default_parts()),
        (None, _) => iso.into(),
    }
}

fn duration(iso: &str, format: Format) -> String {
    let parts = match format {
        Format::DateTime(parts) => parts,
        _ => DateParts {
            seconds: true,
            milliseconds: true,
            is_duration: true,
            ..DateParts::default()
        },
    };
    let Some(mut seconds) = date_time::seconds_in(iso) else {
        return iso.into();
    };
    if !parts.is_duration {
        seconds = seconds.rem_euclid(date_time::SECONDS_IN_A_DAY);
    }
    date_time::clock_time(seconds, parts)
}
