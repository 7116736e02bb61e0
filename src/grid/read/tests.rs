//! Tests of reading grids: blanks, padding, blocks and round trips.

use super::*;
use crate::base::chance::Chance;
use crate::render::cells::Cells;

/// The shape and the cells that a text is read as, or the message of its fault.
fn read(text: &str, wanted: Expected, blank: Option<&str>) -> String {
    match read_grid(text, wanted, blank) {
        Ok(grid) => {
            let spell = |value: Option<i64>| value.map_or(".".into(), |n| n.to_string());
            let cells: Vec<String> = grid.values().map(spell).collect();
            format!("{:?} {}", grid.shape.sides(), cells.join(" "))
        }
        Err(fault) => fault.message.clone(),
    }
}

fn any(text: &str) -> String {
    read(text, Expected::Any, None)
}

#[test]
fn blanks_have_several_spellings() {
    for text in [
        "1 . 3\n_ 5 .",
        "1,,3\r\n,5,\r\n",
        "1;\"\";3\n;5;",
        "1\t\t3\n\t5\t\n",
        "| 1 |   | 3 |\n|---|---|---|\n|   | 5 |   |",
        "[[1, ., 3],\n [., 5, .]]",
        "a,b,c\n1.0,,3.0 # remark\n# remark\n,5.0,",
        "r1c1,r1c2,r1c3,r2c1,r2c2,r2c3\n1,,3,,5,",
    ] {
        assert_eq!(any(text), "[2, 3] 1 . 3 . 5 .", "{text}");
    }
}

#[test]
fn a_sparse_square_is_no_list_of_empty_ones() {
    for order in [9, 16] {
        let mut cells = vec!["0"; order * order];
        cells[5] = "1";
        let rows: Vec<String> = cells.chunks(order).map(|row| row.join(" ")).collect();
        assert_eq!(
            read(&rows.join("\n"), Expected::Square, None),
            format!("[{order}, {order}] {}", cells.join(" "))
        );
    }
}

#[test]
fn a_named_blank_is_never_a_label_or_a_rule() {
    for word in ["x", "-", "--", "NaN", "#N/A", "-1", "0"] {
        let text = format!("order 3\n{word} {word} {word}\n{word} 1 {word}\n2 . 3");
        for wanted in [Expected::Square, Expected::Any] {
            assert_eq!(read(&text, wanted, Some(word)), "[3, 3] . . . . 1 . 2 . 3");
        }
    }
    assert_eq!(read("-1.0 1", Expected::Any, Some("-1")), "[1, 2] . 1");
    for word in ["#", "a b", ",", " "] {
        assert!(read("1", Expected::Any, Some(word)).contains("cannot stand for"));
    }
}

#[test]
fn empty_fields_are_padding_only_round_a_full_square_or_cube() {
    for wanted in [Expected::Square, Expected::Any] {
        let padded = "1,2,\n3,4,\n,,\n";
        assert_eq!(read(padded, wanted, None), "[2, 2] 1 2 3 4");
        assert_eq!(read(padded, wanted, Some("4")), "[2, 2] 1 2 3 .");
        assert_eq!(read(padded, wanted, Some("")), "[3, 3] 1 2 . 3 4 . . . .");
        assert_eq!(
            read("1,.,\n3,4,\n,,", wanted, None),
            "[3, 3] 1 . . 3 4 . . . ."
        );
    }
    assert_eq!(any("1,2\n3,4\n,\n5,6\n7,8"), "[2, 2, 2] 1 2 3 4 5 6 7 8");
    assert_eq!(any("1,2,3,\n4,5,6,"), "[2, 4] 1 2 3 . 4 5 6 .");
    assert_eq!(read("1,.,\n3,4,", Expected::Square, None), "[2, 2] 1 . 3 4");
}

#[test]
fn blocks_make_a_third_side() {
    for text in [
        "\n1 2 3\n\n4 5 6\n\n",
        "1 2 3\r\r4 5 6",
        "Top\n1 2 3\nBottom\n4 5 6",
        "[[[1, 2, 3]],\n [[4, 5, 6]]]",
    ] {
        assert_eq!(any(text), "[2, 1, 3] 1 2 3 4 5 6", "{text}");
    }
    for text in ["Title\n\n1 2 | 3\n----+--\n4 5 | 6", "\t1 2 3\n\t4 5 6\n\t"] {
        assert_eq!(any(text), "[2, 3] 1 2 3 4 5 6", "{text}");
    }
    assert_eq!(
        read("1 . 5 6\n3 4 7 8", Expected::Cube, None),
        "[2, 2, 2] 1 . 3 4 5 6 7 8"
    );
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, message) in [
        ("1 2\n3 4\n\n5 6", "this block has 1 row"),
        ("1 2 3\n4 5", "this row has 2 numbers"),
        ("1 x\n2 3", "may be a label"),
        ("x x x\n1 2 3", "not a whole number"),
        ("1,2,3\nNaN,,5\n6,7,8", "not a whole number"),
        ("1 2; 3 4", "one row, or several"),
        ("1 2 3\n4 5.5 6", "not a whole number"),
        ("", "holds no grid"),
    ] {
        assert!(any(text).contains(message), "{text}: {}", any(text));
    }
    assert!(read_grids("1 .\n2 3", Expected::Square, None).is_err());
}

#[test]
fn written_grids_read_back_equal() {
    let mut chance = Chance::new(1);
    for _ in 0..5000 {
        let sides: Vec<usize> =
            (0..2 + chance.below(2)).map(|_| 1 + chance.below(4)).collect();
        let shape = Shape::new(&sides).unwrap();
        let blanks_in_four = chance.below(5);
        let values = (0..shape.cells()).map(|_| {
            (chance.below(4) >= blanks_in_four).then(|| chance.below(30) as i64 - 10)
        });
        let grid = Grid::with_blanks(shape, values);

        let mut text = Vec::new();
        let mut csv = Vec::new();
        Cells::Grid(&grid).write_text(&mut text).unwrap();
        Cells::Grid(&grid).write_csv(&mut csv).unwrap();

        // The CSV of a full cube, and the text of one with a single cell, show no planes.
        let is_full_cube = shape.is_cube() && !grid.has_blanks();
        let forms = [
            (text, !is_full_cube || shape.cells() > 1),
            (csv, !is_full_cube),
        ];
        for (form, shows_planes) in forms {
            let form = String::from_utf8(form).unwrap();
            for (wanted, applies) in [
                (Expected::Any, shows_planes),
                (Expected::Square, shape.is_square()),
                (Expected::Cube, shape.is_cube()),
            ] {
                if applies {
                    let again = read_grid(&form, wanted, None);
                    assert_eq!(again.ok().as_ref(), Some(&grid), "{form}");
                }
            }
        }
    }
}

#[test]
fn rows_without_cells_make_no_grid() {
    for wanted in [Expected::Square, Expected::Cube] {
        assert!(read_grid("cpr\n|\nV\u{5c}c", wanted, None).is_err());
    }
}
