//! A cell's value as text, the same from every format.

use std::borrow::Cow;

use calamine::{Data, ExcelDateTime};

const SECONDS_IN_A_DAY: f64 = 86_400.0;
/// Excel counts days, and shows no date after the year 9999.
const DAYS_WITH_A_DATE: std::ops::Range<f64> = 0.0..2_958_466.0;

pub fn text(value: &Data) -> Cow<'_, str> {
    match value {
        Data::Empty => "".into(),
        Data::String(text) => text.into(),
        Data::Int(whole) => whole.to_string().into(),
        Data::Float(value) => number(*value).into(),
        Data::Bool(true) => "TRUE".into(),
        Data::Bool(false) => "FALSE".into(),
        Data::Error(error) => error.to_string().into(),
        Data::DateTime(moment) => date_or_time(moment).into(),
        Data::DateTimeIso(iso) => iso.strip_suffix("T00:00:00").unwrap_or(iso).into(),
        Data::DurationIso(iso) => match seconds_in(iso) {
            Some(seconds) => clock_time(seconds).into(),
            None => iso.into(),
        },
    }
}

/// A fraction keeps 15 digits, as in a spreadsheet, so that 0.1 * 30 is 3.
fn number(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if value.fract() == 0.0 {
        return value.to_string();
    }
    let rounded: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    rounded.to_string()
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || (0.0..1.0).contains(&days) {
        return clock_time(days * SECONDS_IN_A_DAY);
    }
    if !DAYS_WITH_A_DATE.contains(&days) {
        return number(days);
    }

    let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let seconds = 3600.0 * f64::from(hour)
        + 60.0 * f64::from(minute)
        + f64::from(second)
        + f64::from(millisecond) / 1000.0;
    if seconds == 0.0 {
        date
    } else {
        format!("{date}T{}", clock_time(seconds))
    }
}

/// `09:05:00`, with milliseconds if there are any. The hours may pass 24.
fn clock_time(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 {
        "-"
    } else {
        ""
    };
    let hour = milliseconds / 3_600_000;
    let minute = milliseconds / 60_000 % 60;
    let second = milliseconds / 1000 % 60;

    let time = format!("{sign}{hour:02}:{minute:02}:{second:02}");
    match milliseconds % 1000 {
        0 => time,
        rest => format!("{time}.{rest:03}"),
    }
}

/// The length of a duration such as `PT09H05M00S`, which is how ODS stores a time.
fn seconds_in(duration: &str) -> Option<f64> {
    if let Some(positive) = duration.strip_prefix("-P") {
        return seconds_in(&format!("P{positive}")).map(|seconds| -seconds);
    }
    let (days, mut rest) = duration.strip_prefix('P')?.split_once('T')?;

    let mut seconds = 0.0;
    if !days.is_empty() {
        seconds += days.strip_suffix('D')?.parse::<f64>().ok()? * SECONDS_IN_A_DAY;
    }
    for (letter, unit) in [('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((amount, after)) = rest.split_once(letter) {
            seconds += amount.parse::<f64>().ok()? * unit;
            rest = after;
        }
    }
    rest.is_empty().then_some(seconds)
}
