//! What a cell's number format says about its value: how many zeros it shows, or which
//! parts of a date.
//!
//! Currency signs, thousands separators and the order of the parts of a date are ignored.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Plain,
    /// The fewest digits before the point, and after it.
    Padded([u8; 2]),
    DateTime(DateParts),
}

/// The parts of a date and a time that are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DateParts {
    pub year: bool,
    pub month: bool,
    pub day: bool,
    /// Hours and minutes.
    pub time: bool,
    pub seconds: bool,
    pub milliseconds: bool,
    /// Whether the hours go on past 24.
    pub is_duration: bool,
}

impl DateParts {
    pub fn has_date(self) -> bool {
        self.year || self.month || self.day
    }
}

impl Format {
    /// A format that a workbook names only by its number in ECMA-376, section 18.8.30.
    pub fn built_in(number: u32) -> Self {
        Self::of_code(match number {
            2 | 4 | 7 | 8 | 39 | 40 | 43 | 44 => "0.00",
            16 => "m-d",
            17 => "y-m",
            18 | 20 | 32 => "h:m",
            19 | 21 | 33 | 45 => "h:m:s",
            22 => "y-m-d h:m",
            46 => "[h]:m:s",
            47 => "h:m:s.0",
            14 | 15 | 27..=36 | 50..=58 => "y-m-d",
            _ => "General",
        })
    }

    /// Reads a format code such as `0000` or `mmm yyyy`.
    pub fn of_code(code: &str) -> Self {
        let symbols = symbols_in(code);
        // Old German and Dutch files have their own word for General.
        if symbols.contains("general") || symbols.starts_with("standa") {
            return Self::Plain;
        }
        // In `0 cm` the letters are a unit.
        let first_symbol =
            symbols.chars().find(|c| c.is_ascii_alphabetic() || "0#".contains(*c));
        if first_symbol.is_some_and(|c| "ymdhse".contains(c)) {
            return Self::DateTime(parts_in(&symbols));
        }
        // Percentages, exponents, fractions and scaling do not show the stored digits.
        if symbols.contains(['%', 'e', '/']) || symbols.trim_end().ends_with(',') {
            return Self::Plain;
        }
        let (whole, decimals) = symbols.split_once('.').unwrap_or((&symbols, ""));
        let zeros =
            |digits: &str| digits.matches('0').count().try_into().unwrap_or(u8::MAX);
        Self::Padded([zeros(whole), zeros(decimals)])
    }
}

/// The code's first section in lower case, without its literal text, colours and locales.
fn symbols_in(code: &str) -> String {
    let mut symbols = String::new();
    let mut characters = code.chars().map(|c| c.to_ascii_lowercase());
    while let Some(next) = characters.next() {
        match next {
            ';' => break,
            '"' => drop(characters.find(|&c| c == '"')),
            '\\' | '_' | '*' => drop(characters.next()),
            '[' => {
                let inside: String =
                    characters.by_ref().take_while(|&c| c != ']').collect();
                if matches!(&*inside, "h" | "hh" | "m" | "mm" | "s" | "ss") {
                    symbols += &format!("[{inside}]");
                }
            }
            symbol => symbols.push(symbol),
        }
    }
    symbols.replace("am/pm", "").replace("a/p", "")
}

fn parts_in(symbols: &str) -> DateParts {
    let runs: Vec<&[u8]> = symbols.as_bytes().chunk_by(|a, b| a == b).collect();
    let runs: Vec<&[u8]> =
        runs.into_iter().filter(|run| run[0].is_ascii_alphabetic()).collect();
    let letter_at = |index: usize| runs.get(index).map(|run| run[0]);

    let mut parts = DateParts {
        milliseconds: symbols.contains(".0"),
        is_duration: symbols.contains('['),
        ..DateParts::default()
    };
    for (index, run) in runs.iter().enumerate() {
        // An `m` after the hours or before the seconds is the minutes.
        let is_in_time = letter_at(index.wrapping_sub(1)) == Some(b'h')
            || letter_at(index + 1) == Some(b's')
            || parts.is_duration;
        match run[0] {
            b'y' | b'e' => parts.year = true,
            b'm' if run.len() > 2 || !is_in_time => parts.month = true,
            b'd' => parts.day = true,
            b'h' | b'm' => parts.time = true,
            b's' => (parts.time, parts.seconds) = (true, true),
            _ => {}
        }
    }
    parts
}
