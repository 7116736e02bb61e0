//! HTML and XML. The rows and cells of a table become lines and fields, and any other
//! element that holds text becomes a line.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::mask::Mask;
use crate::base::fault::Result;
use crate::read::fields::Field;

const ROWS: [&str; 4] = ["tr", "row", "mtr", "table-row"];
const CELLS: [&str; 7] = ["td", "th", "cell", "entry", "mtd", "table-cell", "c"];
/// Elements that change only the look of the text in them.
const INLINE: [&str; 11] = [
    "a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "small",
];
/// Elements whose content is not shown.
const HIDDEN: [&str; 3] = ["head", "script", "style"];
/// Attributes that put a cell elsewhere than next in its row.
const MOVING: [&str; 4] = ["colspan", "rowspan", "ss:index", "ss:mergeacross"];
/// The fewest bytes with which an attribute can hold a whole grid.
const SHORTEST_GRID: usize = 16;

pub fn is_opened_by(line: &str) -> bool {
    line.starts_with('<') && is_tag(line) || line.contains("<table")
}

fn is_tag(text: &str) -> bool {
    let starts_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?');
    text.strip_prefix('<')
        .is_some_and(|rest| rest.starts_with(starts_name))
}

pub fn unwrap(text: Field) -> Result<Mask> {
    let mut scanner = MarkupScanner {
        text: text.text,
        mask: Mask::new(text),
        cells_in_row: None,
        is_in_table: false,
        follows_row: false,
    };
    let mut at = 0;
    while at < text.text.len() {
        at += scanner.step(at)?;
    }

    if scanner.is_in_table {
        let end = text.text.trim_end().len();
        let hint = "see whether the end of the text is missing";
        return Err(scanner.mask.fault(end..end, "this table is never closed", hint));
    }
    Ok(scanner.mask)
}

struct Tag {
    place: Range<usize>,
    /// The name, in lower case and without a namespace.
    name: String,
    is_closing: bool,
    /// The attributes that have a value: the name in lower case, and where the value is.
    attributes: Vec<(String, Range<usize>)>,
}

impl Tag {
    /// `None` if the tag that starts here has no end.
    fn read(text: &str, start: usize) -> Option<Self> {
        // HTML need not be valid XML, so the reader gets only one tag at a time.
        let mut reader = Reader::from_str(&text[start..]);
        reader.config_mut().allow_unmatched_ends = true;
        let event = reader.read_event().ok()?;
        let place = start..start + reader.buffer_position() as usize;
        let mut tag = Self {
            place,
            name: String::new(),
            is_closing: false,
            attributes: Vec::new(),
        };
        match &event {
            Event::Start(opening) | Event::Empty(opening) => {
                tag.name = opening.local_name().as_ref().to_lowercase();
                for attribute in opening.html_attributes().with_checks(false).flatten() {
                    if !attribute.value.is_empty() {
                        let value = Field::whole(text).part(&attribute.value).range();
                        tag.attributes
                            .push((attribute.key.as_ref().to_lowercase(), value));
                    }
                }
            }
            Event::End(closing) => {
                tag.name = closing.local_name().as_ref().to_lowercase();
                tag.is_closing = true;
            }
            _ => {}
        }
        Some(tag)
    }

    fn is_one_of(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }
}

struct MarkupScanner<'a> {
    text: &'a str,
    mask: Mask,
    /// How many cells the current row has so far. `None` outside a row.
    cells_in_row: Option<usize>,
    is_in_table: bool,
    /// Whether a row has ended, and nothing has come since.
    follows_row: bool,
}

impl MarkupScanner<'_> {
    /// Handles the token at byte `at`, and returns its length.
    fn step(&mut self, at: usize) -> Result<usize> {
        let rest = &self.text[at..];
        if rest.starts_with("<!--") {
            let length = rest.find("-->").map_or(rest.len(), |end| end + "-->".len());
            self.mask.erase(at..at + length);
            return Ok(length);
        }
        if let Some(mark) = ["<![CDATA[", "]]>"].iter().find(|&&m| rest.starts_with(m)) {
            self.mask.erase(at..at + mark.len());
            return Ok(mark.len());
        }
        if is_tag(rest) {
            let hint = "end it with `>`, or see whether the end of the text is missing";
            let unclosed = || self.mask.fault(at..at + 1, "this tag has no end", hint);
            let tag = Tag::read(self.text, at).ok_or_else(unclosed)?;
            return self.tag(&tag);
        }
        if let Some((meant, length)) = entity(rest) {
            self.mask.replace(at..at + length, &meant);
            return Ok(length);
        }

        let first = rest.chars().next().unwrap_or(' ');
        match first {
            '\n' | '\r' => self.line_end(at),
            _ => self.mask.is_in_line |= !first.is_whitespace(),
        }
        Ok(first.len_utf8())
    }

    fn line_end(&mut self, at: usize) {
        let is_empty_line = self.text[..at].trim_end_matches(' ').ends_with('\n');
        if self.is_in_table || self.cells_in_row.is_some() {
            self.mask.erase(at..at + 1);
        } else if is_empty_line {
            self.mask.break_line(at);
        } else {
            self.mask.end_line(at);
        }
    }

    fn tag(&mut self, tag: &Tag) -> Result<usize> {
        let Range { start, end } = tag.place;
        if tag.is_one_of(&HIDDEN) && !tag.is_closing {
            let length = self.hidden_length(tag);
            self.mask.erase(start..start + length);
            return Ok(length);
        }

        self.mask.erase(start..end);
        if tag.is_one_of(&INLINE) {
            self.mask.replace(start..end, "");
        } else if tag.name == "table" {
            self.table(tag)?;
        } else if tag.is_one_of(&ROWS) {
            self.mask.end_line(start);
            self.mask.has_rows = true;
            self.cells_in_row = (!tag.is_closing).then_some(0);
            self.follows_row = tag.is_closing;
        } else if self.cells_in_row.is_some() {
            self.within_row(tag)?;
        } else {
            self.between_rows(tag);
        }
        Ok(end - start)
    }

    /// The length of a hidden element, up to its closing tag.
    fn hidden_length(&self, tag: &Tag) -> usize {
        let rest = &self.text[tag.place.start..];
        let is_end = |&(at, _): &(usize, &str)| {
            let name = rest.get(at + 2..at + 2 + tag.name.len());
            name.is_some_and(|name| name.eq_ignore_ascii_case(&tag.name))
        };
        rest.match_indices("</").find(is_end).map_or(rest.len(), |(at, _)| at)
    }

    fn table(&mut self, tag: &Tag) -> Result<()> {
        if self.is_in_table && !tag.is_closing {
            return Err(self.mask.fault(
                tag.place.clone(),
                "this table lies inside another",
                "copy the cells into a spreadsheet or a text, a row to a line",
            ));
        }
        self.is_in_table = !tag.is_closing;
        self.cells_in_row = None;
        self.mask.end_line(tag.place.start);
        self.mask.break_line(tag.place.start + 1);
        Ok(())
    }

    fn within_row(&mut self, tag: &Tag) -> Result<()> {
        if let Some(cells) = &mut self.cells_in_row
            && tag.is_one_of(&CELLS)
            && !tag.is_closing
        {
            if *cells > 0 {
                self.mask.end_cell(tag.place.start);
            }
            *cells += 1;
        }

        let spans_the_title = self.cells_in_row == Some(1) && self.is_last_cell(tag);
        for (key, place) in &tag.attributes {
            let value = &self.text[place.clone()];
            if key == "value" {
                self.mask.replace(place.clone(), value);
            } else if MOVING.contains(&key.as_str()) && value != "1" && !spans_the_title {
                return Err(self.mask.fault(
                    tag.place.clone(),
                    "this cell is merged with others, or stands apart from them",
                    "give every row a cell for each column",
                ));
            }
        }
        Ok(())
    }

    /// Whether the row ends before another cell starts.
    fn is_last_cell(&self, cell: &Tag) -> bool {
        let after = cell.place.end;
        let starts = self.text[after..].match_indices('<').map(|(at, _)| after + at);
        let mut tags = starts.map_while(|start| Tag::read(self.text, start));
        let next = tags
            .find(|tag| tag.is_one_of(&ROWS) || tag.is_one_of(&CELLS) && !tag.is_closing);
        next.is_none_or(|tag| tag.is_one_of(&ROWS))
    }

    /// Handles a tag outside any row. It may end a block, or hold a grid in an attribute.
    fn between_rows(&mut self, tag: &Tag) {
        let ends_block = std::mem::take(&mut self.follows_row) && !self.is_in_table;
        if ends_block {
            self.mask.break_line(tag.place.start);
        } else {
            self.mask.end_line(tag.place.start);
        }

        for (_, place) in &tag.attributes {
            let value = &self.text[place.clone()];
            let is_grid =
                value.len() >= SHORTEST_GRID && !value.contains(char::is_lowercase);
            if is_grid || value.matches(|c| matches!(c, '0'..='9' | '.')).count() > 40 {
                self.mask.replace(place.clone(), value);
                self.mask.end_line(place.end);
            }
        }
    }
}

/// Decodes a leading entity such as `&amp;`, and gives the length of its spelling too.
fn entity(text: &str) -> Option<(Cow<'_, str>, usize)> {
    let name = text.strip_prefix('&')?;
    let length = name.find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?;
    let spelling = text.get(..length + "&;".len()).filter(|it| it.ends_with(';'))?;
    let meant = html_escape::decode_html_entities(spelling);
    let is_decoded = meant.len() < spelling.len() && !meant.contains(char::is_control);
    is_decoded.then_some((meant, spelling.len()))
}
