//! JSON: what gridlang writes (docs/formats.md), and other programs' objects that hold
//! one list.
//!
//! Values stay slices of the text, which keeps their places and takes little memory.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{Piece, Visit, brackets};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::{LIST_LENGTH, NESTING};
use crate::base::sorting::Order;
use crate::read::fields::Field;
use crate::read::header::Header;

/// Whether a text is an object, or a list that starts with one.
pub fn is_json(text: &str) -> bool {
    let inside = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let key = inside
        .strip_prefix('{')
        .and_then(|rest| rest.trim_start().strip_prefix('"'));
    let after_key = key.and_then(|key| key.split_once('"'));
    after_key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}

/// The fields of an object, in the order in which they are written.
pub struct Object<'a> {
    pub whole: Field<'a>,
    fields: Vec<(String, Field<'a>)>,
}

impl<'a> Object<'a> {
    pub fn read(whole: Field<'a>) -> Result<Self> {
        let found: BTreeMap<String, &RawValue> = serde_json::from_str(whole.text)
            .map_err(|error| syntax_fault(whole, &error))?;
        let mut fields: Vec<_> = found
            .into_iter()
            .map(|(key, value)| (key, whole.part(value.get())))
            .collect();
        fields.order_by_key(|(_, value)| value.start);
        Ok(Self { whole, fields })
    }

    pub fn get(&self, name: &str) -> Option<Field<'a>> {
        self.fields
            .iter()
            .find(|(key, _)| key == name)
            .map(|&(_, value)| value)
    }

    pub fn required(&self, name: &str) -> Result<Field<'a>> {
        self.get(name).ok_or_else(|| {
            fault!(BadText, "this object has no field \"{name}\"";
                hint: "write the file again from its script";
                at(self.whole.range(), "here"))
        })
    }

    pub fn word(&self, name: &str) -> Option<&'a str> {
        self.get(name).map(|value| value.text.trim_matches('"'))
    }
}

pub fn items(list: Field) -> Result<Vec<Field>> {
    let found: Vec<&RawValue> =
        serde_json::from_str(list.text).map_err(|error| syntax_fault(list, &error))?;
    Ok(found.into_iter().map(|item| list.part(item.get())).collect())
}

fn syntax_fault(text: Field, error: &serde_json::Error) -> Fault {
    let line = text.split(|c| c == '\n').nth(error.line().saturating_sub(1));
    let line = line.unwrap_or(text);
    let at = line.start + line.text.floor_char_boundary(error.column().saturating_sub(1));
    let (message, hint) = if error.is_eof() {
        (
            "this JSON breaks off",
            "see whether the end of the text is missing",
        )
    } else {
        (
            "this is not valid JSON",
            "look for a missing comma, quote or bracket",
        )
    };
    Fault::text(message, hint).at(at..at, "here")
}

pub fn unwrap(text: Field, visit: Visit) -> Result<()> {
    let text = text.trimmed();
    value(text.part(text.text.trim_end_matches(',')), 0, visit)
}

fn value(text: Field, depth: usize, visit: Visit) -> Result<()> {
    NESTING.admit(depth)?;
    if text.text.starts_with('{') {
        return object(&Object::read(text)?, depth + 1, visit);
    }
    if text.text.starts_with('"') {
        let inside = &text.text[1..text.text.len() - 1];
        let mut lines = inside.split("\\n").map(|line| text.part(line));
        lines.try_for_each(|line| visit(Piece::Line(line)))?;
    } else if is_json(text.text) {
        items(text)?
            .into_iter()
            .try_for_each(|item| value(item, depth + 1, visit))?;
    } else {
        brackets::unwrap(text)?.visit_lines(visit)?;
    }
    visit(Piece::Line(text.part(&text.text[text.text.len()..])))
}

fn object(object: &Object, depth: usize, visit: Visit) -> Result<()> {
    let own_field = |name| object.get(name).filter(|_| object.get("kind").is_some());
    if let Some(cells) = own_field("cells") {
        let boxes = object
            .get("box")
            .and_then(|size| serde_json::from_str(size.text).ok());
        return grid(cells, boxes, visit);
    }
    if object.word("kind") == Some("collection") {
        return collection(object, visit);
    }
    if object.word("kind") == Some("record") {
        bail!(BadText, "this is a record";
            hint: "read it with `table`, and take the field that you need";
            at(object.whole.range(), "here"));
    }
    match ["input", "members", "value"].into_iter().find_map(own_field) {
        Some(content) => value(content, depth, visit),
        None => foreign(object, depth, visit),
    }
}

fn collection(object: &Object, visit: Visit) -> Result<()> {
    // The shape is stated even if there is no member to show it.
    if let Some(order) = object.word("order").and_then(|order| order.parse().ok()) {
        let sides = if object.word("of") == Some("cube") {
            3
        } else {
            2
        };
        visit(Piece::Shape(Header::of(vec![order; sides]), object.whole))?;
    }
    let members = object.get("members").map(items).transpose()?;
    members
        .into_iter()
        .flatten()
        .try_for_each(|cells| grid(cells, None, visit))
}

/// Another program's object, of which one field must be the data.
fn foreign(object: &Object, depth: usize, visit: Visit) -> Result<()> {
    let is_data = |(key, value): &&(String, Field)| {
        let cells = value.text.matches(|c| matches!(c, '0'..='9' | '.' | '#')).count();
        let is_long_text = cells >= 16 && 2 * cells > value.text.len();
        // Web addresses name a format, and an object without lists gives a size.
        let is_description = value.text.contains("://") || !value.text.contains('[');
        let fewest_cells = if is_description { 16 } else { 3 };
        let is_list = cells >= fewest_cells && value.text.starts_with(['[', '{']);
        (is_list || is_long_text) && !key.to_lowercase().starts_with("solution")
    };
    let data: Vec<_> = object.fields.iter().filter(is_data).collect();
    match data[..] {
        [(_, only)] => value(*only, depth, visit),
        [(first, one), (second, other), ..] => {
            Err(two_fields([first, second], [*one, *other]))
        }
        [] => {
            bail!(BadText, "this object holds no grid";
                hint: "give it a field that holds the rows, each as a list";
                at(object.whole.range(), "here"))
        }
    }
}

/// Evenly nested lists of numbers, with `null` for a blank.
fn grid(lists: Field, boxes: Option<[usize; 2]>, visit: Visit) -> Result<()> {
    let mut size = Vec::new();
    let mut level = vec![lists];
    while level.first().is_some_and(|first| first.text.starts_with('[')) {
        NESTING.admit(size.len())?;
        let mut inner = Vec::new();
        let mut length = None;
        for list in level {
            let found = if list.text.starts_with('[') {
                items(list)?
            } else {
                Vec::new()
            };
            if *length.get_or_insert(found.len()) != found.len() || found.is_empty() {
                bail!(BadText, "this list is empty, or not as long as the first";
                    hint: "make the lists on each level equally long";
                    at(list.range(), "here"));
            }
            inner.extend(found);
        }
        size.extend(length);
        level = inner;
    }

    for cell in level.iter_mut().filter(|cell| cell.text == "null") {
        cell.text = "";
    }
    visit(Piece::Shape(Header { size, boxes }, lists))?;
    visit(Piece::Cells(lists, level))
}

const AS_A_LIST_OF_OBJECTS: &str =
    "save the table as CSV, or as a list with an object for each row";

/// Refuses a JSON list without objects as a table, since nothing names its columns.
pub fn refuse_plain_list(text: Field) -> Result<()> {
    let text = text.trimmed();
    if !text.text.starts_with('[') || !items(text).is_ok_and(|items| !items.is_empty()) {
        return Ok(());
    }
    bail!(BadText, "this JSON has no names for its fields";
        hint: "{AS_A_LIST_OF_OBJECTS}"; at(text.start..text.start + 1, "this list"))
}

/// The name and the value of each field of a table's row.
pub type Record<'a> = Vec<(String, Field<'a>)>;

/// The rows of a table: one for each item of a list, or else a single one.
pub fn records(text: Field<'_>) -> Result<Vec<Record<'_>>> {
    let whole = rows_within(text.trimmed(), 0)?;
    let rows = if whole.text.starts_with('[') {
        items(whole)?
    } else {
        vec![whole]
    };
    LIST_LENGTH.admit(rows.len())?;
    rows.into_iter().map(fields).collect()
}

/// The list that an object is wrapped round, or else the value itself.
fn rows_within(value: Field, depth: usize) -> Result<Field> {
    NESTING.admit(depth)?;
    if !value.text.starts_with('{') {
        return Ok(value);
    }
    let object = Object::read(value)?;
    match (object.word("kind"), object.get("members")) {
        (Some("list"), Some(members)) => return Ok(members),
        (Some("record" | "tiling" | "tile"), _) => return Ok(value),
        _ => {}
    }

    let starting_with = |bracket: char| -> Vec<&(String, Field)> {
        object
            .fields
            .iter()
            .filter(|(_, field)| field.text.starts_with(bracket))
            .collect()
    };
    let (lists, objects) = (starting_with('['), starting_with('{'));
    let has_rows = lists.iter().any(|(_, list)| is_json(list.text));
    let has_plain_field = lists.len() + objects.len() < object.fields.len();
    match (&lists[..], &objects[..]) {
        ([(_, list)], _) if has_rows || object.fields.len() == 1 => Ok(*list),
        ([(first, one), (second, other), ..], _) if has_rows => {
            Err(two_fields([first, second], [*one, *other]))
        }
        ([], [(_, only)]) => {
            let inner = rows_within(*only, depth + 1)?;
            Ok(if inner.text.starts_with('[') {
                inner
            } else {
                value
            })
        }
        _ if has_plain_field || object.fields.is_empty() => Ok(value),
        _ => {
            bail!(AmbiguousText, "the fields of this object may be columns, or rows";
                hint: "{AS_A_LIST_OF_OBJECTS}";
                at(value.start..value.start + 1, "this object"))
        }
    }
}

fn two_fields([first, second]: [&str; 2], [one, other]: [Field; 2]) -> Fault {
    fault!(AmbiguousText, "the data may be in `{first}`, or in `{second}`";
        hint: "keep only one of them";
        at(one.range(), "this"); at(other.range(), "or this"))
}

fn fields(row: Field) -> Result<Record> {
    let unnamed = |value| (String::new(), value);
    Ok(match row.text.as_bytes().first() {
        Some(b'[') => items(row)?.into_iter().map(unnamed).collect(),
        Some(b'{') => {
            let object = Object::read(row)?;
            match (object.word("kind"), object.get("fields")) {
                (Some("record"), Some(fields)) => Object::read(fields)?.fields,
                _ => object.fields,
            }
        }
        _ => vec![("value".into(), row)],
    })
}
