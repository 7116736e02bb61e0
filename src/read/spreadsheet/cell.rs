//! A cell's value as text, the same from every kind of workbook.

use calamine::Data;

use super::format::{Format, Parts};
use super::moment::{self, Moment};

/// The text of a cell.
#[derive(Default)]
pub struct Shown {
    pub text: String,
    pub is_number: bool,
}

impl From<String> for Shown {
    fn from(text: String) -> Self {
        Self { text, is_number: false }
    }
}

/// Excel counts days from 1900, or in some workbooks from 1904.
pub fn shown(value: &Data, format: Format, counts_from_1904: bool) -> Shown {
    let value = match value {
        Data::Int(whole) => *whole as f64,
        Data::Float(value) => *value,
        Data::DateTime(moment) => moment.as_f64(),
        Data::Empty => return Shown::default(),
        Data::String(text) => return text.clone().into(),
        Data::Bool(holds) => return holds.to_string().to_uppercase().into(),
        Data::Error(error) => return error.to_string().into(),
        Data::DateTimeIso(iso) => return date(iso, format).into(),
        Data::DurationIso(iso) => return duration(iso, format).into(),
    };

    match format {
        Format::Moment(parts) if parts.is_duration => {
            moment::clock_time(value * moment::SECONDS_IN_A_DAY, parts).into()
        }
        Format::Moment(parts) => match Moment::of_serial(value, counts_from_1904) {
            Some(moment) => moment.text(parts).into(),
            None => number(value, [0; 2]),
        },
        Format::Padded(digits) => number(value, digits),
        Format::Plain => number(value, [0; 2]),
    }
}

/// Zeros are added as the format shows them, and no digit is taken away.
fn number(value: f64, [before, after]: [u8; 2]) -> Shown {
    // A spreadsheet works to 15 digits, so that 0.1 * 30 is 3.
    let size = match value.fract() == 0.0 {
        true => value.abs(),
        false => format!("{:.14e}", value.abs()).parse().unwrap_or(value.abs()),
    };
    let digits = size.to_string();
    let (whole, decimals) = digits.split_once('.').unwrap_or((&digits, ""));

    let sign = if value < 0.0 { "-" } else { "" };
    let point = if after > 0 || !decimals.is_empty() {
        "."
    } else {
        ""
    };
    let [before, after] = [before, after].map(usize::from);
    let text = format!("{sign}{whole:0>before$}{point}{decimals:0<after$}");
    Shown { text, is_number: true }
}

fn date(iso: &str, format: Format) -> String {
    match (Moment::of_iso(iso), format) {
        (Some(moment), Format::Moment(parts)) => moment.text(parts),
        (Some(moment), _) => moment.text(moment.own_parts()),
        (None, _) => iso.into(),
    }
}

fn duration(iso: &str, format: Format) -> String {
    let parts = match format {
        Format::Moment(parts) => parts,
        _ => Parts {
            seconds: true,
            milliseconds: true,
            is_duration: true,
            ..Parts::default()
        },
    };
    let Some(mut seconds) = moment::seconds_in(iso) else {
        return iso.into();
    };
    if !parts.is_duration {
        seconds = seconds.rem_euclid(moment::SECONDS_IN_A_DAY);
    }
    moment::clock_time(seconds, parts)
}
