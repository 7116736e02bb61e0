//! Built-ins for pictures. A tiling serves as a picture too.

use std::collections::HashSet;
use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{FromValue, WithOriginal, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::from_cells::picture_of;
use super::grid_source::{GridSource, SOURCE};
use super::images::picture_of_image;
use super::reading::read_with;
use crate::base::fault::{Result, bail};
use crate::base::limits::IMAGE_FILE;
use crate::base::words::position;
use crate::eval::constants::shade;
use crate::eval::figure::comparison;
use crate::eval::loading::load_bytes;
use crate::eval::value::{PictureValue, Value};
use crate::read::image::Image;
use crate::scan::{self, ScanOptions};
use crate::tiling::{self, Picture, Relation, Tiling};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("picture")
            .form([Positional(SOURCE)], picture)
            .summary(
                "A picture from rows of `#` for black and `.` for white, or of 1 and \
                 0, with `?` for a doubtful square. It takes nested lists and grids too, and an image that has only two \
                 tones.",
            )
            .example(r###"picture("#..\n.#.")"###),
        Builtin::new("color")
            .form(["picture", "row", "column"].map(Positional), color)
            .summary("`black` or `white`: the colour of one square. A doubtful one is `blank`.")
            .example(r#"tiling("2 10 21 40 VERTIDUB").color(2, 1)"#),
        Builtin::new("paint")
            .form(
                [Positional("picture"), Named("black"), Named("white")],
                paint,
            )
            .summary("The picture with the listed squares made black or white.")
            .example(r#"picture("...\n...").paint(black: [[1, 1], [2, 3]])"#),
        Builtin::new("relate")
            .form([Positional("a"), Positional("b")], relate)
            .summary(
                "The inversion, mirror, turn and shift of `a` that leave the fewest \
                 squares different from `b`. Pictures of different sizes are compared by \
                 their repeats.",
            )
            .example(
                "relate(tiling(\"4 7 0 0 32 34 SERCYDUB\"), \
                 tiling(\"4 7 40 40 11 13 SERCYDUB\"))",
            ),
        Builtin::new("apply")
            .form([Positional("relation"), Positional("picture")], apply)
            .summary(
                "Performs what `relate` found. Without a shift, a tiling stays a \
                 tiling.",
            )
            .example(
                "relate(picture(\"#.\\n..\"), picture(\".#\\n##\"))\
                 .apply(picture(\"##\\n..\"))",
            ),
        Builtin::new("recover")
            .form([Positional("picture")], recover)
            .summary(
                "The smallest tiling that explains a picture but for slips, by majority \
                 across its copies.",
            )
            .example(
                r#"recover(tiling("2 9 21 40 VERTIDUB").paint(white: [[1, 1]])).input()"#,
            ),
        Builtin::new("scan")
            .form(
                [Positional("path"), Named("squares"), Named("corners"), Named("hide")],
                scan,
            )
            .summary(
                "The picture in a photograph or a scan: PNG, JPEG, TIFF or WebP. \
                 `squares` is the number along a side, and `corners` are four `[x, y]` \
                 in pixels, clockwise from the top left. What stands in front of the work makes \
                 squares doubtful, and so does a polygon of such points in `hide`.",
            )
            .example(r#"recover(scan("examples/struycken/simulated-scan.jpg")).input()"#),
        Builtin::new("compare")
            .form([Positional("a"), Positional("b")], compare)
            .summary(
                "A drawing of two pictures side by side, with the differing squares \
                 marked. As text, it is a picture of those squares.",
            )
            .example(r###"compare(picture("##\n.."), picture("#.\n.."))"###),
    ]
}

enum PictureSource {
    Cells(GridSource),
    Image(Arc<Image>),
}

impl FromValue for PictureSource {
    const IS_PARSED_LATER: bool = true;

    fn wanted() -> String {
        "text, nested lists, a grid or an image".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let cells = GridSource::from_value(value).map(Self::Cells);
        cells.or_else(|| FromValue::from_value(value).map(Self::Image))
    }
}

fn picture(call: &mut Call, source: PictureSource) -> Outcome {
    let source = match source {
        PictureSource::Cells(source) => source,
        PictureSource::Image(image) => {
            return Ok(picture_of_image(&image)
                .map_err(|fault| fault.in_field(SOURCE))?
                .into());
        }
    };
    match source {
        GridSource::Text(text) => {
            Ok(read_with(call, &text, tiling::read_picture)?.into())
        }
        GridSource::Data(data) => match data.picture() {
            Some(picture) => Ok(picture.clone().into()),
            None => Ok(picture_of(&data).map_err(|fault| fault.in_field(SOURCE))?.into()),
        },
    }
}

fn color(_: &mut Call, picture: Arc<Picture>, row: i128, column: i128) -> Outcome {
    let [row, column] = picture.square(row, column)?;
    Ok(picture.colour(row, column).map_or(Value::of_cell(None), shade))
}

fn paint(
    _: &mut Call,
    WithOriginal(original, given): WithOriginal<PictureValue>,
    black: Option<Vec<[i128; 2]>>,
    white: Option<Vec<[i128; 2]>>,
) -> Outcome {
    let squares = |field: &'static str,
                   listed: Option<Vec<[i128; 2]>>|
     -> Result<Vec<[usize; 2]>> {
        let square = |(item, [row, column]): (usize, [i128; 2])| {
            original
                .squares
                .square(row, column)
                .map_err(|it| it.in_field(field).in_item(item))
        };
        listed.into_iter().flatten().enumerate().map(square).collect()
    };
    let (black, white) = (squares("black", black)?, squares("white", white)?);

    let blackened: HashSet<_> = black.iter().collect();
    if let Some(item) = white.iter().position(|square| blackened.contains(square)) {
        bail!(BadValue, "square {} is listed as both black and white", position(&white[item]);
            hint: "keep it in one of the lists"; in_field("white"); in_item(item));
    }
    let painted = original.changed(|picture| {
        let mut picture = picture.clone();
        black.iter().for_each(|&square| picture.paint(square, true));
        white.iter().for_each(|&square| picture.paint(square, false));
        picture
    });
    Ok(Value::from(painted).made_from(&given, "with squares repainted", None))
}

fn relate(call: &mut Call, a: Arc<Picture>, b: Arc<Picture>) -> Outcome {
    let nearest = tiling::relations_of_repeats(&a, &b, call.control)?[0];
    Ok(Value::Relation(Arc::new(nearest)))
}

fn apply(
    _: &mut Call,
    relation: Arc<Relation>,
    WithOriginal(picture, given): WithOriginal<PictureValue>,
) -> Outcome {
    if let Value::Tiling(tiling) = given.content()
        && let Some(applied) = relation.apply_to_input(tiling)
    {
        return Ok(Value::from(applied).made_from(&given, "moved to fit", None));
    }
    let [turn, shift] = relation.motions();
    let moved = picture.moved(turn).moved(shift);
    let applied = if relation.inverted {
        moved.inverted()
    } else {
        moved
    };
    Ok(Value::from(applied).made_from(&given, "moved to fit", None))
}

fn recover(call: &mut Call, picture: PictureValue) -> Outcome<Tiling> {
    let recovered = tiling::recover(&picture.squares, call.control)?;
    if let Some(warning) = recovered.warning() {
        call.warn(warning);
    }
    Ok(recovered.tiling)
}

/// One polygon, or a list of them.
struct Polygons(Vec<Vec<[i128; 2]>>);

from_value!(
    Polygons,
    "a list of points `[x, y]`, or a list of such lists",
    |value| {
        let one =
            Vec::from_value(value).filter(|points: &Vec<[i128; 2]>| !points.is_empty());
        one.map(|points| vec![points])
            .or_else(|| Vec::from_value(value))
            .map(Self)
    }
);

fn scan(
    call: &mut Call,
    path: String,
    squares: Option<i128>,
    corners: Option<Vec<[i128; 2]>>,
    hide: Option<Polygons>,
) -> Outcome<PictureValue> {
    let hidden = hide.map_or(Vec::new(), |polygons| polygons.0);
    let hints = ScanOptions::new(squares, corners.as_deref(), &hidden)?;
    let path = call.path(&path);
    let file =
        load_bytes(call.host, &path, &IMAGE_FILE).map_err(|it| it.in_field("path"))?;

    let found = scan::scan(file, &hints, call.control)?;
    if let Some(warning) = found.warning() {
        call.warn(warning);
    }
    Ok(PictureValue::of_scan(found))
}

fn compare(
    _: &mut Call,
    WithOriginal(a, left): WithOriginal<PictureValue>,
    WithOriginal(b, right): WithOriginal<PictureValue>,
) -> Outcome {
    let mut differences = a.squares.differences(&b.squares)?;
    if a.squares.doubtful().or(b.squares.doubtful()).is_some() {
        differences = Picture::from_colours(differences.size(), |row, column| {
            Some(a.squares.colour(row, column)? != b.squares.colour(row, column)?)
        });
    }
    let titles = [left, right].map(|side| match side {
        Value::Plate(plate) => plate.caption.title.clone(),
        _ => None,
    });
    let figure = comparison([a, b], titles)?;
    Ok(Value::of_figure(figure, differences.into()))
}
