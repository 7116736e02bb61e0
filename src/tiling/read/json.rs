//! Reads back the JSON of tiles and tilings. docs/formats.md lists the fields.

use kurbo::Rect;

use super::archive::{only_one, read_archive_lines};
use super::pictures::read_rows;
use crate::base::colour::Colour;
use crate::base::fault::{Fault, Result, fault};
use crate::base::length::Length;
use crate::base::limits::NESTING;
use crate::drawing::{Content, Drawing, UNIT_SQUARE, Width, read_path};
use crate::read::Field;
use crate::read::wrapping::json::{Object, items};
use crate::tiling::{Element, GivenPattern, Principle, Recipe, Size, Tiling};

/// `None` unless the text is gridlang's own JSON for a tiling or a list of tilings.
pub fn read_json(text: &str) -> Result<Option<Vec<Tiling>>> {
    let mut tilings = Vec::new();
    let is_all_tilings = gather(Field::whole(text).trimmed(), 0, &mut tilings)?;
    Ok((is_all_tilings && !tilings.is_empty()).then_some(tilings))
}

fn gather(value: Field, depth: usize, tilings: &mut Vec<Tiling>) -> Result<bool> {
    NESTING.admit(depth)?;
    if let Ok(members) = items(value) {
        for member in members {
            if !gather(member, depth + 1, tilings)? {
                return Ok(false);
            }
        }
        return Ok(true);
    }

    let Ok(object) = Object::read(value) else {
        return Ok(false);
    };
    match (object.word("kind"), object.get("members")) {
        (Some("list"), Some(members)) => gather(members, depth + 1, tilings),
        (Some("tiling"), _) => {
            tilings.push(tiling(&object)?);
            Ok(true)
        }
        _ => Ok(false),
    }
}

fn tiling(object: &Object) -> Result<Tiling> {
    if let Some(line) = object.get("input") {
        return read_archive_lines(line.text.trim_matches('"'))
            .and_then(only_one)
            .map_err(|fault| blame(fault, line));
    }

    let elements = items(object.required("elements")?)?;
    let choice = object.required("choice")?;
    let word = choice.text.trim_matches('"');
    let recipe = Recipe {
        size: Some(Size::OfPattern(pair(object.required("size")?)?)),
        copies: pair(object.required("copies")?)?,
        elements: elements.into_iter().map(element).collect::<Result<_>>()?,
        principle: Principle::spelt(word)
            .ok_or_else(|| blame(Principle::unknown(word), choice))?,
        pattern: Some(GivenPattern::flat(numbers(object.required("pattern")?)?)),
        seed: None,
        weights: None,
    };
    Tiling::new(recipe).map_err(|fault| {
        let field = fault.field.and_then(|name| object.get(name));
        blame(fault, field.unwrap_or(object.whole))
    })
}

fn element(value: Field) -> Result<Element> {
    let element = match value.text.parse() {
        Ok(code) => Element::from_code(code),
        Err(_) if is_tile(value.text) => return Ok(Element::Tile(tile(value)?.into())),
        Err(_) => read_rows(value.text).map(|picture| Element::Picture(picture.into())),
    };
    element.map_err(|fault| blame(fault, value))
}

fn is_tile(text: &str) -> bool {
    let object = Object::read(Field::whole(text).trimmed());
    object.is_ok_and(|object| matches!(object.word("kind"), Some("tile" | "drawing")))
}

pub fn read_tile(text: &str) -> Result<Drawing> {
    tile(Field::whole(text).trimmed())
}

fn tile(value: Field) -> Result<Drawing> {
    let object = Object::read(value)?;
    let parts = items(object.required("parts")?)?.into_iter().map(part);
    let frame = match object.get("frame") {
        None => Some(UNIT_SQUARE),
        Some(frame) => {
            let ends: Option<[f64; 4]> = serde_json::from_str(frame.text)
                .map_err(|_| not_a(frame, "list of four numbers"))?;
            ends.map(|[left, top, right, bottom]| {
                Rect::new(left, top, right, bottom).abs()
            })
        }
    };
    let whole = Drawing::sum(parts.collect::<Result<_>>()?)?.framed(frame);
    // The sum holds the frame to the limit on coordinates.
    Drawing::sum(vec![whole])
}

fn part(written: Field) -> Result<Drawing> {
    let part = Object::read(written)?;
    let data = part.required("path")?.text.trim_matches('"');
    let width = |width: Field| {
        let on_paper = || Length::parse(width.text.trim_matches('"')).map(Width::OnPaper);
        let in_units = width.text.parse().ok().map(Width::Units);
        in_units.or_else(on_paper).ok_or_else(|| not_a(width, "number"))
    };
    let stroke = part.get("stroke").map(width).transpose()?;
    let made = || {
        let ink = part.word("ink").map(Colour::parse).transpose()?;
        Drawing::of(Content::path(read_path(data)?, stroke), ink.into())
    };
    stroke
        .map(Width::checked)
        .transpose()
        .and_then(|_| made())
        .map_err(|fault| blame(fault, written))
}

fn numbers(value: Field) -> Result<Vec<i128>> {
    serde_json::from_str(value.text).map_err(|_| not_a(value, "list of whole numbers"))
}

fn pair(value: Field) -> Result<[i128; 2]> {
    serde_json::from_str(value.text).map_err(|_| not_a(value, "pair of whole numbers"))
}

fn not_a(value: Field, wanted: &str) -> Fault {
    fault!(BadText, "this is not a {wanted}";
        hint: "mend it, or write the file again from its script";
        at(value.range(), "here"))
}

/// Points a fault at `value`. Its own places count from a part of the text, so they go.
fn blame(fault: Fault, value: Field) -> Fault {
    Fault::text(&fault.message, &fault.hint).at(value.range(), "here")
}
