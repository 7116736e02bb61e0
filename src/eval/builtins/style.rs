//! The style fields of `emit`, and the colours that they share with `plate`.

use std::sync::{Arc, LazyLock};

use unicode_segmentation::UnicodeSegmentation;

use super::call::{Call, FromArguments, Outcome};
use super::convert::{FromValue, from_value};
use super::definition::ParameterName::Named;
use super::fonts::FontList;
use crate::base::colour::Colour;
use crate::base::fault::{Fault, Result, bail};
use crate::base::length::Length;
use crate::base::words::clipped;
use crate::eval::output::spelt;
use crate::eval::signature::Signature;
use crate::eval::value::{Meaning, Record, Value};
use crate::render::{Language, Margins, Style, Styled};

/// A page is at most about 2.6 km long.
const MOST_PIXELS: f64 = 1e7;
const MOST_DPI: i128 = 1_000_000;

pub static STYLE: LazyLock<StyleFields> = LazyLock::new(|| {
    StyleFields::new()
        .field(
            "width",
            "The width of the page, as a length. The drawing scales to fit.",
            |style, width| set(&mut style.width, page_length("width", width, 1.0)?),
        )
        .field(
            "height",
            "The height of the page. With both, one figure is centred, and a sheet \
             starts at the top.",
            |style, height| set(&mut style.height, page_length("height", height, 1.0)?),
        )
        .field(
            "margin",
            "The clear border, which lies within the width and the height. A bare tiling \
             has none by default. For facing pages, a record of `top`, `bottom`, `inner` \
             and `outer`.",
            |style, margin| match margin {
                Margin::Even(it) => set(&mut style.margin, page_length("margin", it, 0.0)?),
                Margin::Facing(it) => set(&mut style.facing_margins, facing_margins(&it)?),
            },
        )
        .field(
            "bleed",
            "The page grows by this length on each side, for a printer to cut off.",
            |style, bleed| set(&mut style.bleed, page_length("bleed", bleed, 0.0)?),
        )
        .field(
            "ink",
            "The colour of black squares, rules and numbers. On dark paper, rules and \
             numbers default to white.",
            |style, ink: ColourName| set(&mut style.colours.ink, ink.colour("ink")?),
        )
        .field(
            "paper",
            "The colour of the page; \"none\" leaves it transparent.",
            |style, paper: ColourName| {
                set(&mut style.colours.paper, paper.colour("paper")?)
            },
        )
        .field(
            "palette",
            "A list of colours: one for each value of a grid, or for the black squares \
             of each element of a tiling. It repeats if it is short.",
            |style, names| set(&mut style.colours.palette, palette(names)?),
        )
        .field(
            "gridlines",
            "Thin lines between the cells. On by default, except for pictures.",
            |style, are_shown| set(&mut style.gridlines, are_shown),
        )
        .field(
            "labels",
            "Numbers along the rows and columns; off by default. For a cube, the names \
             of its planes: on by default, or a list of your own.",
            |style, labels| match labels {
                Labels::Shown(are_shown) => set(&mut style.labels, are_shown),
                Labels::OfPlanes(names) => set(&mut style.plane_names, names),
            },
        )
        .field(
            "view",
            "For a cube: `planes` or `isometric`.",
            |style, view| {
                style.view = view;
                Ok(())
            },
        )
        .field(
            "dpi",
            "Pixels to the inch in a PNG; 96 by default.",
            |style, dpi| set(&mut style.dpi, resolution(dpi)?),
        )
        .field(
            "outline",
            "For a pen or a cutter: the outlines of the fills are drawn in their \
             place, with a line of this width.",
            |style, LineWidth(width)| {
                set(&mut style.outline, page_length("outline", width, 0.001)?)
            },
        )
        .field(
            "symbols",
            "Text with a character for each value of a grid, in ascending order. A space \
             shows nothing.",
            |style, symbols: Symbols| set(&mut style.symbols, symbols.each()?),
        )
        .field(
            "page",
            "`a3`, `a4`, `a5` or `letter`. What does not fit goes on to further pages.",
            |style, size| set(&mut style.page, size),
        )
        .field(
            "landscape",
            "Turns the `page` on its side.",
            |style, is_turned| set(&mut style.landscape, is_turned),
        )
        .field(
            "page_numbers",
            "A number at the foot of each page; off by default.",
            |style, are_shown| set(&mut style.page_numbers, are_shown),
        )
        .field(
            "running_heads",
            "The title above left pages, and the chapter above right ones; off by default.",
            |style, are_shown| set(&mut style.running_heads, are_shown),
        )
        .field(
            "language",
            "A code such as \"nl\". It turns on hyphenation, and is recorded in PDF and HTML.",
            |style, code: String| set(&mut style.language, Language::parse(&code)?),
        )
        .field_with_call(
            "font",
            "`serif`, `sans`, or the path of a .ttf or .otf file; or a list of those, which \
             is tried in order for each character. By default a document's text is \
             `serif`, and all else is `sans`.",
            |style, fonts: FontList, call| set(&mut style.font, fonts.load(call)?),
        )
        .field(
            "text_size",
            "The size of captions and paragraphs on the page, such as 9pt.",
            |style, TextSize(size)| {
                set(&mut style.text_size, page_length("text_size", size, 0.1)?)
            },
        )
        .field(
            "outline_text",
            "Letters as paths, so that an SVG looks the same without the font, and can \
             be cut.",
            |style, is_on| set(&mut style.outline_text, is_on),
        )
});

/// Takes the argument for the parameter with this index, and puts it in the style.
type Setter = Box<dyn Fn(&mut Style, &mut Call, usize) -> Outcome<()> + Send + Sync>;

/// The parameters, the summaries and the setters are parallel lists, indexed by field.
pub struct StyleFields {
    pub signature: Signature,
    summaries: Vec<&'static str>,
    setters: Vec<Setter>,
}

impl StyleFields {
    fn new() -> Self {
        let signature = Signature { function: "emit".into(), parameters: Vec::new() };
        Self {
            signature,
            summaries: Vec::new(),
            setters: Vec::new(),
        }
    }

    fn field<T: FromValue + 'static>(
        self,
        name: &'static str,
        summary: &'static str,
        set: fn(&mut Style, T) -> Result<()>,
    ) -> Self {
        self.field_with_call(name, summary, move |style, value, _| set(style, value))
    }

    fn field_with_call<T: FromValue + 'static>(
        mut self,
        name: &'static str,
        summary: &'static str,
        set: impl Fn(&mut Style, T, &mut Call) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.signature.parameters.push(Named(name).of_type::<Option<T>>());
        self.summaries.push(summary);
        self.setters.push(Box::new(move |style, call, parameter| {
            Ok(set(style, T::take(call, parameter)?, call)?)
        }));
        self
    }

    /// Each field's name and summary.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let names = self.signature.parameters.iter().map(|field| field.name.as_str());
        names.zip(self.summaries.iter().copied())
    }

    pub(in crate::eval) fn read(&self, call: &mut Call) -> Outcome<Style> {
        let mut style = Style::default();
        for argument in call.arguments {
            self.setters[argument.parameter](&mut style, call, argument.parameter)?;
        }
        Ok(style)
    }
}

fn set<T>(field: &mut Option<T>, value: T) -> Result<()> {
    *field = Some(value);
    Ok(())
}

pub fn page_length(
    field: &'static str,
    length: Length,
    least_pixels: f64,
) -> Result<Length> {
    if (least_pixels..=MOST_PIXELS).contains(&length.pixels()) {
        return Ok(length);
    }
    let message = format!("the {field} cannot be {length}");
    let examples = match field {
        "text_size" => "9pt",
        "outline" => "0.3mm",
        _ => "5mm, 21cm or 800px",
    };
    Err(Fault::value(message, format!("use a length such as {examples}")).in_field(field))
}

fn resolution(dpi: i128) -> Result<f64> {
    if (1..=MOST_DPI).contains(&dpi) {
        return Ok(dpi as f64);
    }
    bail!(BadValue, "the dpi cannot be {dpi}";
        hint: "use 96 for a screen, or 300 for print"; in_field("dpi"))
}

enum Margin {
    Even(Length),
    Facing(Arc<Record>),
}

from_value!(
    Margin,
    "a length, or a record of lengths",
    |value| match value.content() {
        Value::Record(record) => Some(Self::Facing(record.clone())),
        other => Length::from_value(other).map(Self::Even),
    }
);

fn facing_margins(record: &Record) -> Result<Margins> {
    let mut margins = Margins::default();
    for (name, value) in record.fields() {
        let side = match name {
            "top" => &mut margins.top,
            "bottom" => &mut margins.bottom,
            "inner" => &mut margins.inner,
            "outer" => &mut margins.outer,
            other => {
                bail!(UnknownName, "a page has no margin `{}`", clipped(other);
                    hint: "its margins are `top`, `bottom`, `inner` (at the binding) and `outer`";
                    in_field("margin"))
            }
        };
        let Some(length) = Length::from_value(value) else {
            bail!(WrongKind, "the margin `{name}` is {}, and must be a length", value.kind();
                hint: "write it with its unit, as in `{name}: 2cm`"; in_field("margin"));
        };
        *side = Some(page_length("margin", length, 0.0)?);
    }
    Ok(margins)
}

enum Labels {
    Shown(bool),
    OfPlanes(Arc<[Styled]>),
}

from_value!(Labels, "`true`, `false`, or a list of names", |value| {
    let Some(list) = value.as_list() else {
        return bool::from_value(value).map(Self::Shown);
    };
    let name = |item: Value| match item.as_number() {
        Some(_) => Some(spelt(&item).into()),
        None => Styled::from_value(&item),
    };
    list.iter().map(name).collect::<Option<_>>().map(Self::OfPlanes)
});

struct TextSize(Length);

impl FromValue for TextSize {
    fn wanted() -> String {
        Length::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Length::from_value(value).map(Self)
    }

    fn advice(found: &Value) -> Option<String> {
        found.as_number()?;
        Some(format!("type is measured in points: `{}pt`", spelt(found)))
    }
}

struct LineWidth(Length);

impl FromValue for LineWidth {
    fn wanted() -> String {
        "the width of a line".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Length::from_value(value).map(Self)
    }

    fn advice(_: &Value) -> Option<String> {
        Some("give that of the pen, as in `outline: 0.3mm`".into())
    }
}

struct Symbols(String);

impl FromValue for Symbols {
    fn wanted() -> String {
        "the symbols as one text".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value).map(Self)
    }

    fn advice(_: &Value) -> Option<String> {
        Some(SYMBOLS_HINT.into())
    }
}

const SYMBOLS_HINT: &str = "write them with nothing between, as in `symbols: \"ABCD\"`";

impl Symbols {
    fn each(&self) -> Result<Arc<[String]>> {
        let symbols: Vec<&str> = self.0.graphemes(true).collect();
        let is_separator = |symbol: &&str| [" ", ","].contains(symbol);
        let is_spaced = symbols.iter().skip(1).step_by(2).all(is_separator);
        let has_letters = !symbols.iter().all(is_separator);
        if symbols.len() > 4
            && has_letters
            && (is_spaced || self.0.matches(", ").count() > 1)
        {
            bail!(BadValue, "the spaces and commas here would be symbols too";
                hint: "{SYMBOLS_HINT}"; in_field("symbols"));
        }
        Ok(symbols.into_iter().map(String::from).collect())
    }
}

/// Text, or one of the words `black` and `white`.
pub struct ColourName(String);

from_value!(
    ColourName,
    "a colour in quotes, such as \"navy\" or \"#cc3333\"",
    |value| {
        let name = match value.meaning() {
            Some(Meaning::Shade(true)) => "black",
            Some(Meaning::Shade(false)) => "white",
            _ => value.as_text()?,
        };
        Some(Self(name.into()))
    }
);

impl ColourName {
    pub fn colour(&self, field: &'static str) -> Result<Colour> {
        Colour::parse(&self.0).map_err(|fault| fault.in_field(field))
    }
}

pub fn palette(names: Vec<ColourName>) -> Result<Vec<Colour>> {
    if names.is_empty() {
        bail!(BadValue, "a palette needs colours";
            hint: "list at least one, or leave `palette` out"; in_field("palette"));
    }
    let colour = |(item, name): (usize, &ColourName)| {
        name.colour("palette").map_err(|fault| fault.in_item(item))
    };
    names.iter().enumerate().map(colour).collect()
}
