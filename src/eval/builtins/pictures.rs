//! Built-ins for tilings and pictures.

use std::sync::Arc;

use super::Builtin;
use crate::eval::call::{Call, Outcome};
use crate::eval::compare::{differing_cells, number_tables};
use crate::eval::constants::shade;
use crate::eval::figure::comparison;
use crate::eval::list::List;
use crate::eval::value::Value;
use crate::fault::Fault;
use crate::limits::LIST_LENGTH;
use crate::render::cells::one_line;
use crate::scan::{Hints, scan};
use crate::tiling::{
    Picture, Recipe, Relation, Tiling, read_picture, read_tiling, read_tilings, recover,
    relations,
};

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "tiling",
        parameters: "[text], [size:], [copies:], [elements:], [choice:], [pattern:], [seed:], [weights:]",
        summary: "A tiling, from an archive line or from its fields. `copies`, `elements` and `choice` are needed; a principle that does not fix its pattern takes a `pattern` or a `seed`.",
        example: "tiling(copies: 2, elements: [21 40], choice: sercydub)",
        run: tiling,
    },
    Builtin {
        name: "tilings",
        parameters: "text",
        summary: "A list of the tilings in a text, one to a line.",
        example: "count(tilings(\"2 10 21 40 VERTIDUB\\n2 14 25 26 SERCYDUB\"))",
        run: |call| {
            Ok(List::of(call.read(read_tilings)?.into_iter().map(Value::from))?.into())
        },
    },
    Builtin {
        name: "picture",
        parameters: "text",
        summary: "A picture from rows of `#` for black and `.` for white, or of 1 and 0.",
        example: "picture(\"#..\\n.#.\")",
        run: |call| Ok(call.read(read_picture)?.into()),
    },
    Builtin {
        name: "input",
        parameters: "tiling",
        summary: "The archive line of a tiling, in canonical spelling. Of a sudoku, its one-line form.",
        example: "tiling(\"2 10 21 40 vertidub |\").invert().input()",
        run: input,
    },
    Builtin {
        name: "color",
        parameters: "picture, row, column",
        summary: "`black` or `white`: the colour of one square.",
        example: "tiling(\"2 10 21 40 VERTIDUB\").color(2, 1)",
        run: |call| {
            let picture = call.get::<Arc<Picture>>("picture")?;
            let [row, column] = picture.square(call.get("row")?, call.get("column")?)?;
            Ok(shade(picture.is_black(row, column)))
        },
    },
    Builtin {
        name: "paint",
        parameters: "picture, [black:], [white:]",
        summary: "The picture with the listed squares made black or white.",
        example: "picture(\"...\\n...\").paint(black: [[1, 1], [2, 3]])",
        run: paint,
    },
    Builtin {
        name: "differences",
        parameters: "a, b",
        summary: "The position of each square or cell in which two differ, in reading order.",
        example: "differences(picture(\"#.\\n..\"), picture(\"#.\\n.#\"))",
        run: differences,
    },
    Builtin {
        name: "relate",
        parameters: "a, b",
        summary: "The inversion, mirror, turn and shift of `a` that leave the fewest squares different from `b`.",
        example: "relate(tiling(\"4 7 0 0 32 34 SERCYDUB\"), tiling(\"4 7 40 40 11 13 SERCYDUB\"))",
        run: |call| {
            let (a, b) = (
                call.get::<Arc<Picture>>("a")?,
                call.get::<Arc<Picture>>("b")?,
            );
            Ok(Value::Relation(Arc::new(
                relations(&a, &b, call.control())?[0],
            )))
        },
    },
    Builtin {
        name: "apply",
        parameters: "relation, picture",
        summary: "Performs what `relate` found. Without a shift, a tiling stays a tiling.",
        example: "relate(picture(\"#.\\n..\"), picture(\".#\\n##\")).apply(picture(\"##\\n..\"))",
        run: apply,
    },
    Builtin {
        name: "recover",
        parameters: "picture",
        summary: "The smallest tiling that explains a picture but for slips, by majority across its copies.",
        example: "recover(tiling(\"2 10 21 40 VERTIDUB\").paint(white: [[1, 1]])).input()",
        run: |call| {
            let recovered =
                recover(&*call.get::<Arc<Picture>>("picture")?, call.control())?;
            recovered
                .warning()
                .into_iter()
                .for_each(|warning| call.warn(warning.into()));
            Ok(recovered.tiling.into())
        },
    },
    Builtin {
        name: "scan",
        parameters: "path, [squares:], [corners:]",
        summary: "The picture in a PNG or JPEG. `squares` is the number along a side, and `corners` are four `[x, y]` in pixels, clockwise from the top left.",
        example: "recover(scan(\"examples/struycken/simulated-scan.jpg\")).input()",
        run: scan_file,
    },
    Builtin {
        name: "compare",
        parameters: "a, b",
        summary: "A drawing of two pictures side by side, with the differing squares marked. As text, it is a picture of those squares.",
        example: "compare(picture(\"##\\n..\"), picture(\"#.\\n..\"))",
        run: |call| {
            let differences = call
                .get::<Arc<Picture>>("a")?
                .differences(&*call.get::<Arc<Picture>>("b")?)?;
            let (a, b) = (call.value("a")?, call.value("b")?);
            let figure =
                comparison(&a, &b, [&a, &b].map(|side| side.title().map(String::from)))
                    .ok_or_else(|| call.refuse("a", "a picture"))??;
            Ok(Value::Drawing(Arc::new((figure, differences.into()))))
        },
    },
];

fn tiling(call: &mut Call) -> Outcome {
    if call.value("text").is_ok() {
        return Ok(call.read(read_tiling)?.into());
    }
    // A pattern may be written row by row, as a list of lists.
    let pattern = match call.optional::<Vec<Vec<i128>>>("pattern") {
        Ok(rows) => rows.map(|rows| rows.concat()),
        Err(_) => call.optional("pattern")?,
    };
    Ok(Tiling::new(&Recipe {
        size: call.optional("size")?,
        copies: call.get("copies")?,
        elements: call.get("elements")?,
        principle: call.get("choice")?,
        pattern,
        seed: call.optional("seed")?,
        weights: call.optional("weights")?,
    })?
    .into())
}

fn input(call: &mut Call) -> Outcome {
    match call.value("tiling")?.content() {
        Value::Tiling(tiling) => Ok(Value::text(tiling.to_string())?),
        Value::Sudoku(sudoku) => Ok(Value::text(one_line(&sudoku.grid))?),
        _ => Err(call.refuse("tiling", "a tiling")),
    }
}

fn paint(call: &mut Call) -> Outcome {
    let mut picture = Picture::clone(&*call.get::<Arc<Picture>>("picture")?);
    let mut blackened = std::collections::HashSet::new();
    for (field, is_black) in [("black", true), ("white", false)] {
        for (item, [row, column]) in call
            .optional::<Vec<[i128; 2]>>(field)?
            .unwrap_or_default()
            .into_iter()
            .enumerate()
        {
            let square = picture
                .square(row, column)
                .map_err(|fault| fault.in_field(field).in_item(item))?;
            if is_black {
                blackened.insert(square);
            } else if blackened.contains(&square) {
                let fault = Fault::value(
                    format!("square [{row}, {column}] is listed as both black and white"),
                    "keep it in one of the lists",
                );
                return Err(fault.in_field(field).in_item(item).into());
            }
            picture.paint(square, is_black);
        }
    }
    Ok(picture.into())
}

fn differences(call: &mut Call) -> Outcome {
    let position = |from_zero: &[usize]| {
        List::of(from_zero.iter().map(|at| (at + 1).into())).map(Value::from)
    };
    let (a, b, mut list) = (call.value("a")?, call.value("b")?, List::default());
    if let Some([a, b]) = number_tables(&a, &b) {
        if a.size() != b.size() {
            return Err(Fault::value(
                format!(
                    "one has order {}, and the other order {}",
                    a.size()[0],
                    b.size()[0]
                ),
                "compare grids of the same order",
            )
            .into());
        }
        differing_cells([a, b]).try_for_each(|(at, _)| list.push(position(&at)?))?;
    } else {
        let unlike = call
            .get::<Arc<Picture>>("a")?
            .differences(&*call.get::<Arc<Picture>>("b")?)?;
        LIST_LENGTH.admit(3 * unlike.black_count())?;
        unlike
            .black_squares()
            .try_for_each(|square| list.push(position(&square)?))?;
    }
    Ok(list.into())
}

fn apply(call: &mut Call) -> Outcome {
    let (relation, picture) = (
        call.get::<Arc<Relation>>("relation")?,
        call.get::<Arc<Picture>>("picture")?,
    );
    let tiling = if let Value::Tiling(tiling) = call.value("picture")?.content() {
        relation.apply_to_input(tiling)
    } else {
        None
    };
    Ok(tiling.map_or_else(|| relation.apply(&picture).into(), Value::from))
}

fn scan_file(call: &mut Call) -> Outcome {
    let hints = Hints::new(
        call.optional("squares")?,
        call.optional::<Vec<[i128; 2]>>("corners")?.as_deref(),
    )?;
    let (path, control) = (call.path("path")?, call.control());
    let file = call
        .host()
        .open(&path)
        .map_err(|error| Fault::io(error, "read", &path).in_field("path"))?;
    let found = scan(file, &path, hints, control)?;
    found
        .warnings()
        .into_iter()
        .for_each(|warning| call.warn(warning.into()));
    Ok(found.picture.into())
}
