//! Built-ins that make drawings, and that move, clip and hatch them.

use std::sync::Arc;

use kurbo::{Affine, Point};

use super::call::{Argument, Call, Outcome};
use super::convert::{Expectation, FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::points::rotation;
use super::reading::read_with;
use super::style::ColourName;
use crate::base::colour::Colour;
use crate::base::fault::{Result, bail, fault};
use crate::base::limits::DRAWN_TEXT;
use crate::drawing::{
    self, Content, Drawing, Hatching, Part, Width, about, polyline, read_path,
};
use crate::eval::number::Number;
use crate::eval::output::styled;
use crate::eval::value::{Text, Value};
use crate::render::text_as_drawing;
use crate::tiling;

/// Hatched lines that were any closer would count as one.
const LEAST_SPACING: f64 = 0.0002;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("tile")
            .form([Positional("path"), Named("stroke"), Named("ink")], tile)
            .summary(
                "A drawing of one path: SVG path data, or a list of points `[x, y]`, \
                 with y downwards. It is filled, or with `stroke` drawn as a line of \
                 that width. Its frame is the unit square. `a + b` lays one drawing over \
                 another.",
            )
            .example(r#"tile("M 0 0 H 1 L 0 1 Z").rotate(90)"#),
        Builtin::new("circle")
            .form([Positional("centre"), Positional("radius"), Named("stroke"), Named("ink")], circle)
            .summary("A drawing of a disc, or with `stroke` of a ring.")
            .example("circle([3, 2], 1.5).bounds"),
        Builtin::new("drawing")
            .form([Positional("value"), Named("ink")], drawing)
            .summary(
                "A tiling, a picture, a grid or a sudoku as a drawing, with the colours \
                 and rules of its plate but no paper or caption. A tile, a square or a \
                 cell is one unit. Text or a number is one unit in size, and centred on \
                 `[0, 0]`.",
            )
            .example(r#"drawing(tiling("2 10 21 40 VERTIDUB")).area"#),
        Builtin::new("move")
            .form([Positional("drawing"), Named("right"), Named("down")], move_by)
            .summary("A drawing, moved by a number of units.")
            .example("circle([0, 0], 1).move(right: 2, down: 0.5).bounds"),
        Builtin::new("scale")
            .form([Positional("drawing"), Positional("factor"), Named("about")], scale)
            .summary(
                "A drawing, made larger or smaller about the centre of its frame, or \
                 `about` another point. The factor may be `[across, down]`.",
            )
            .example("circle([0, 0], 1).scale([3, 2]).bounds"),
        Builtin::new("clip")
            .form([Positional("drawing"), Positional("to")], clip)
            .summary("What lies of a drawing within the fills of another.")
            .example(r#"tile("M 0 0 H 1 V 1 H 0 Z").clip(tile("M 0 0 H 2 L 0 1")).area"#),
        Builtin::new("hatch")
            .form([Positional("drawing"), Named("spacing"), Named("stroke"), Named("angle")], hatch)
            .summary(
                "A drawing with each fill replaced by parallel lines of its colour, \
                 `spacing` units apart. They are level, or turned clockwise by `angle`.",
            )
            .example(r#"tile("M 0 0 H 1 V 1 H 0 Z").hatch(spacing: 0.1, stroke: 0.3mm).length"#),
    ]
}

enum GivenPath {
    /// SVG path data, or the JSON of a drawing.
    Text(Arc<Text>),
    Points(Vec<Point>),
}

impl FromValue for GivenPath {
    const IS_PARSED_LATER: bool = true;

    fn wanted() -> String {
        "path data as text, or a list of points".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let text = FromValue::from_value(value).map(Self::Text);
        text.or_else(|| FromValue::from_value(value).map(Self::Points))
    }

    fn of_items() -> Option<Expectation> {
        Some(Expectation::of::<Point>())
    }
}

fn colour_of(ink: Option<ColourName>) -> Result<Option<Colour>> {
    ink.map(|ink| ink.colour("ink")).transpose()
}

fn tile(
    call: &mut Call,
    path: GivenPath,
    stroke: Option<Width>,
    ink: Option<ColourName>,
) -> Outcome<Drawing> {
    let stroke = stroke.map(Width::checked).transpose()?;
    let ink = colour_of(ink)?;
    let path = match path {
        GivenPath::Points(points) => polyline(&points),
        GivenPath::Text(text) if text.as_str().trim_start().starts_with('{') => {
            return Ok(restyled(
                &read_with(call, &text, tiling::read_tile)?,
                stroke,
                ink,
            )?);
        }
        GivenPath::Text(text) => read_with(call, &text, read_path)?,
    };

    let tile = Drawing::tile(Content::path(path, stroke), ink.into());
    let tile = tile.map_err(|fault| fault.in_field("path"))?;
    if tile.is_empty_fill(call.control)? {
        call.warn(
            fault!(Doubt, "this path encloses nothing, so filling it draws nothing";
            hint: "to draw it as a line, add `stroke: 0.1`"),
        );
    }
    Ok(tile)
}

/// A drawing that was read from a file, with another stroke or ink for all its parts.
fn restyled(
    read: &Drawing,
    stroke: Option<Width>,
    ink: Option<Colour>,
) -> Result<Drawing> {
    let part = |part: Part| {
        let path = drawing::in_units(part.path());
        Drawing::of(
            Content::path(path, stroke.or(part.width())),
            ink.or(part.ink.colour()).into(),
        )
    };
    Ok(
        Drawing::sum(read.parts().map(part).collect::<Result<_>>()?)?
            .framed(read.frame()),
    )
}

fn circle(
    call: &mut Call,
    centre: Point,
    radius: f64,
    stroke: Option<Width>,
    ink: Option<ColourName>,
) -> Outcome<Drawing> {
    if radius < 0.0 {
        bail!(BadValue, "a circle cannot have a radius of {radius}";
            hint: "use 0 or more"; in_field("radius"));
    }
    let is_quotient = |(argument, value): (&Argument, &Value)| {
        matches!(value, Value::Integer(0)) && argument.span.text().contains('/')
    };
    if call.arguments.iter().zip(call.values).any(is_quotient) {
        call.warn(
            fault!(Doubt, "this radius is 0, as one whole number divided by \
            another is rounded down";
            hint: "write one of them with a point, as in `1.0 / 3`"),
        );
    }
    let stroke = stroke.map(Width::checked).transpose()?;
    let content = Content::path(drawing::circle(centre, radius), stroke);
    Ok(Drawing::of(content, colour_of(ink)?.into())?)
}

/// A drawing, or a diagram that serves as one.
struct Drawable(Value);

impl FromValue for Drawable {
    fn wanted() -> String {
        "a drawing, an image, a tiling, a picture, a grid or a sudoku".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            // The sum of no drawings is 0.
            Value::Integer(0) => Some(Self(Drawing::sum(Vec::new()).ok()?.into())),
            _ => value.is_diagram().then(|| Self(value.clone())),
        }
    }

    fn advice(found: &Value) -> Option<String> {
        found.as_list()?.iter().next()?.as_drawing()?;
        Some("lay the list's drawings over each other first, with `sum(…)`".into())
    }
}

impl Drawable {
    fn drawing(&self, call: &Call) -> Result<Drawing> {
        self.0.to_drawing(None, call.control)
    }
}

enum Shown {
    Diagram(Drawable),
    /// Text or a number.
    Words(Value),
}

impl FromValue for Shown {
    fn wanted() -> String {
        "a tiling, a picture, a grid, a sudoku, an image, text or a number".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        if value.as_text().is_some() || value.as_number().is_some() {
            return Some(Self::Words(value.clone()));
        }
        Drawable::from_value(value).map(Self::Diagram)
    }

    fn advice(found: &Value) -> Option<String> {
        Drawable::advice(found)
    }
}

fn drawing(call: &mut Call, value: Shown, ink: Option<ColourName>) -> Outcome<Drawing> {
    let ink = colour_of(ink)?;
    Ok(match value {
        Shown::Diagram(Drawable(value)) => value.to_drawing(ink, call.control)?,
        Shown::Words(value) => {
            let of_plate = value.as_plate().and_then(|plate| plate.caption.colours.ink);
            let text = styled(value.known()?, &DRAWN_TEXT, call.control)?;
            text_as_drawing(&text, ink.or(of_plate).into())?
        }
    })
}

fn move_by(
    call: &mut Call,
    drawing: Drawable,
    right: Option<f64>,
    down: Option<f64>,
) -> Outcome<Drawing> {
    let way = (right.unwrap_or(0.0), down.unwrap_or(0.0));
    Ok(drawing.drawing(call)?.transformed(Affine::translate(way))?)
}

/// Across and down.
struct Factor(Point);

from_value!(Factor, "a number, or `[across, down]`", |value| {
    let each_way = f64::from_value(value).map(|factor| Point::new(factor, factor));
    each_way.or_else(|| Point::from_value(value)).map(Self)
});

fn scale(
    call: &mut Call,
    drawing: Drawable,
    Factor(factor): Factor,
    centre: Option<Point>,
) -> Outcome<Drawing> {
    let drawing = drawing.drawing(call)?;
    let scaling = Affine::scale_non_uniform(factor.x, factor.y);
    let scaled = drawing.transformed(about(centre.unwrap_or(drawing.centre()), scaling));
    Ok(scaled.map_err(|fault| fault.in_field("factor"))?)
}

fn clip(call: &mut Call, drawing: Drawable, to: Drawable) -> Outcome<Drawing> {
    Ok(drawing.drawing(call)?.clipped(&to.drawing(call)?, call.control)?)
}

fn hatch(
    call: &mut Call,
    drawing: Drawable,
    spacing: f64,
    width: Width,
    angle: Option<Number>,
) -> Outcome<Drawing> {
    if spacing < LEAST_SPACING {
        bail!(BadValue, "lines cannot be {spacing} units apart";
            hint: "use {LEAST_SPACING} or more, as in `spacing: 0.1`; one whole number \
                divided by another is rounded down"; in_field("spacing"));
    }
    if drawing.0.kind() == "an image" {
        bail!(WrongKind, "an image has no fills to hatch";
            hint: "take its greys with `tones(…)`, and hatch a tile for each";
            in_field("drawing"));
    }
    let turn = angle.as_ref().map_or(Affine::IDENTITY, rotation);
    let hatching = Hatching { spacing, width: width.checked()?, turn };
    Ok(drawing.drawing(call)?.hatched(hatching, call.control)?)
}
