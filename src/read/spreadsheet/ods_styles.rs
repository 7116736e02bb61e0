//! The styles of an ODS file, as far as they say how a number is shown, or hide a sheet.

use quick_xml::events::BytesStart;
use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{attribute, number_in};
use super::format::{DateParts, Format};

/// The most styles that a look-up follows, as a damaged file may have a cycle of them.
const LONGEST_CHAIN: usize = 20;

#[derive(Default)]
pub struct Styles {
    formats: FxHashMap<String, Format>,
    /// For each style, the style from which it takes its format.
    sources: FxHashMap<String, String>,
    hiding: FxHashSet<String>,
    /// The name of the style that is being read.
    current: String,
    /// Whether `current` is a number format, and not the style of a cell or a sheet.
    is_in_format: bool,
}

impl Styles {
    pub fn open(&mut self, tag: &BytesStart) {
        let name = tag.name();
        match name.as_ref() {
            "style:style" => {
                self.current = attribute(tag, "style:name").unwrap_or_default();
                self.is_in_format = false;
                let source = attribute(tag, "style:data-style-name");
                if let Some(source) =
                    source.or_else(|| attribute(tag, "style:parent-style-name"))
                    && attribute(tag, "style:family").as_deref() == Some("table-cell")
                {
                    self.sources.insert(self.current.clone(), source);
                }
            }
            "style:table-properties"
                if number_in(tag, "table:display") == Some(false) =>
            {
                self.hiding.insert(self.current.clone());
            }
            // Of the sections of a format, only the first counts.
            "style:map" if self.is_in_format => {
                let section =
                    attribute(tag, "style:apply-style-name").unwrap_or_default();
                self.sources.entry(self.current.clone()).or_insert(section);
            }
            "number:number" => {
                let decimals = [
                    "number:min-decimal-places",
                    "loext:min-decimal-places",
                    "number:decimal-places",
                ];
                let after = decimals.iter().find_map(|name| number_in(tag, name));
                let before = number_in(tag, "number:min-integer-digits");
                let format =
                    Format::Padded([before, after].map(Option::unwrap_or_default));
                self.formats.entry(self.current.clone()).or_insert(format);
            }
            element if element.starts_with("number:") && element.ends_with("-style") => {
                self.current = attribute(tag, "style:name").unwrap_or_default();
                self.is_in_format = true;
                if number_in(tag, "number:truncate-on-overflow") == Some(false) {
                    let parts = DateParts { is_duration: true, ..DateParts::default() };
                    self.formats.insert(self.current.clone(), Format::DateTime(parts));
                }
                if element == "number:percentage-style" {
                    self.formats.insert(self.current.clone(), Format::Plain);
                }
            }
            element => self.note_part_of_a_date(element, tag),
        }
    }

    fn note_part_of_a_date(&mut self, element: &str, tag: &BytesStart) {
        let Some(part) = element.strip_prefix("number:") else {
            return;
        };
        let mut parts = match self.formats.get(&self.current) {
            Some(&Format::DateTime(parts)) => parts,
            _ => DateParts::default(),
        };
        match part {
            "year" => parts.year = true,
            "month" => parts.month = true,
            "day" | "day-of-week" => parts.day = true,
            "hours" | "minutes" => parts.time = true,
            "seconds" => {
                (parts.time, parts.seconds) = (true, true);
                parts.milliseconds =
                    number_in(tag, "number:decimal-places").unwrap_or(0) > 0;
            }
            _ => return,
        }
        self.formats.insert(self.current.clone(), Format::DateTime(parts));
    }

    pub fn format_of(&self, style: &str) -> Format {
        let chain = std::iter::successors(Some(style), |&it| {
            self.sources.get(it).map(String::as_str)
        });
        let last = chain.take(LONGEST_CHAIN).last().unwrap_or(style);
        self.formats.get(last).copied().unwrap_or_default()
    }

    pub fn hides_its_sheet(&self, style: &str) -> bool {
        self.hiding.contains(style)
    }
}
