//! Dates and times, written as in ISO 8601 with only the parts that a cell shows.

use super::format::DateParts;

pub const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// A date and a time in the proleptic Gregorian calendar.
pub struct DateTime {
    year: i64,
    month: i64,
    day: i64,
    /// The seconds since midnight.
    seconds: f64,
}

impl DateTime {
    /// Converts a serial date (a count of days). `None` outside the years 1 to 9999.
    pub fn of_serial(serial: f64, counts_from_1904: bool) -> Option<Self> {
        /// The days from 1 March of the year 0 to 30 December 1899, which is day 0.
        const DAYS_BEFORE_ZERO: i64 = 693_899;
        const DAYS_UP_TO_1904: i64 = 1462;

        if !(-700_000.0..3_000_000.0).contains(&serial) {
            return None;
        }
        let milliseconds = (serial * SECONDS_IN_A_DAY * 1000.0).round() as i64;
        let days = milliseconds.div_euclid(86_400_000);
        let shift = match days {
            _ if counts_from_1904 => DAYS_UP_TO_1904,
            // Excel takes 1900 for a leap year, so its days before March are one behind.
            1..60 => 1,
            _ => 0,
        };
        let [year, month, day] = civil_date(days + shift + DAYS_BEFORE_ZERO);
        let seconds = milliseconds.rem_euclid(86_400_000) as f64 / 1000.0;
        (1..=9999)
            .contains(&year)
            .then_some(Self { year, month, day, seconds })
    }

    /// Reads `1971-03-15`, perhaps with a time such as `T09:05:00` after it.
    pub fn of_iso(text: &str) -> Option<Self> {
        let (date, time) = text.split_once('T').unwrap_or((text, "0"));
        let mut date = date.split('-').map(|part| part.parse().ok());
        let mut seconds = 0.0;
        for (part, unit) in time.trim_end_matches('Z').split(':').zip([3600.0, 60.0, 1.0])
        {
            seconds += unit * part.parse::<f64>().ok()?;
        }
        Some(Self {
            year: date.next()??,
            month: date.next()??,
            day: date.next()??,
            seconds,
        })
    }

    /// What to show where there is no format: the date, and any time.
    pub fn default_parts(&self) -> DateParts {
        let time = self.seconds != 0.0;
        DateParts {
            year: true,
            month: true,
            day: true,
            time,
            seconds: time,
            milliseconds: time,
            is_duration: false,
        }
    }

    pub fn text(&self, parts: DateParts) -> String {
        let date = [
            parts.year.then(|| format!("{:04}", self.year)),
            (parts.month || parts.year && parts.day)
                .then(|| format!("{:02}", self.month)),
            parts.day.then(|| format!("{:02}", self.day)),
        ];
        let date = date.into_iter().flatten().collect::<Vec<_>>().join("-");
        match (parts.has_date(), parts.time) {
            (true, false) => date,
            (true, true) => format!("{date}T{}", clock_time(self.seconds, parts)),
            (false, _) => clock_time(self.seconds, parts),
        }
    }
}

/// The year, month and day that lie `days` days after 1 March of the year 0. A year that
/// starts in March ends with its leap day, and the calendar repeats every 400 years.
fn civil_date(days: i64) -> [i64; 3] {
    const DAYS_IN_400_YEARS: i64 = 146_097;
    let days_before = |year: i64| 365 * year + year / 4 - year / 100 + year / 400;

    let day_of_cycle = days.rem_euclid(DAYS_IN_400_YEARS);
    let mut year = day_of_cycle / 365;
    if days_before(year) > day_of_cycle {
        year -= 1;
    }
    let mut day = day_of_cycle - days_before(year);
    let mut month = 3;
    for length in [31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31] {
        if day < length {
            break;
        }
        day -= length;
        month += 1;
    }

    let year = year + 400 * days.div_euclid(DAYS_IN_400_YEARS);
    match month {
        ..=12 => [year, month, day + 1],
        _ => [year + 1, month - 12, day + 1],
    }
}

/// `09:05`, with the seconds and their fraction if those are shown. The hours may pass
/// 24.
pub fn clock_time(seconds: f64, parts: DateParts) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 {
        "-"
    } else {
        ""
    };
    let hour = milliseconds / 3_600_000;
    let minute = milliseconds / 60_000 % 60;

    let mut time = format!("{sign}{hour:02}:{minute:02}");
    if parts.seconds {
        time += &format!(":{:02}", milliseconds / 1000 % 60);
    }
    if parts.milliseconds && !milliseconds.is_multiple_of(1000) {
        time += &format!(".{:03}", milliseconds % 1000);
    }
    time
}

/// The length of a duration such as `PT09H05M00S`, which is how ODS stores a time.
pub fn seconds_in(duration: &str) -> Option<f64> {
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
