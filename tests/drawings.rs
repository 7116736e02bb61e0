//! What drawings measure, and what their pixels show.

mod support;

use image::RgbaImage;
use support::Folder;

fn svg(value: &str, style: &str) -> String {
    let folder = Folder::new();
    folder.run(&format!("emit {value} to \"a.svg\" {{ {style} }}")).ok();
    folder.read("a.svg")
}

fn png(value: &str, style: &str) -> RgbaImage {
    let folder = Folder::new();
    folder.run(&format!("emit {value} to \"a.png\" {{ {style} }}")).ok();
    image::open(folder.path("a.png")).unwrap().into_rgba8()
}

const WORK: &str = "tiling(\"4 2 0 0 32 34 SERCYDUB\")";

#[test]
fn the_page_has_the_size_asked_for() {
    assert!(
        svg(WORK, "width: 150cm").contains(
            r#"width="150cm" height="150cm" viewBox="0 0 5669.2913 5669.2913""#
        )
    );
    assert!(
        svg("picture(\"#.\")", "height: 30mm, margin: 5mm")
            .contains(r#"width="50mm" height="30mm""#)
    );
    assert_eq!(
        png("sudoku(box: 3)", "width: 2in, height: 1in, dpi: 300").dimensions(),
        (600, 300)
    );
}

#[test]
fn a_tiling_is_one_path_with_an_outline_for_each_island() {
    let drawn = svg("picture(\"##.#\\n#..#\\n.#..\")", "");
    assert_eq!(drawn.matches("<path").count(), 1);
    assert!(
        drawn.contains(r#"d="M0 0h2v1h-1v1h-1zM3 0h1v2h-1zM1 2h1v1h-1z""#),
        "{drawn}"
    );
}

#[test]
fn the_pixels_of_a_tiling_are_its_squares_in_its_colours() {
    let text = Folder::new().gridlang(&["eval", WORK]).ok();
    let image = png(
        WORK,
        "width: 100px, margin: 10px, ink: \"navy\", paper: \"#fe0\"",
    );
    for (x, y, pixel) in image.enumerate_pixels() {
        let square = |at: u32| at.checked_sub(10).map(|inside| inside as usize / 5);
        let is_black = square(y)
            .zip(square(x))
            .and_then(|(row, column)| text.lines().nth(row)?.chars().nth(column))
            == Some('#');
        assert_eq!(
            pixel.0,
            if is_black {
                [0, 0, 128, 255]
            } else {
                [255, 238, 0, 255]
            }
        );
    }
}

#[test]
fn black_has_no_seams_at_a_scale_that_is_not_whole() {
    assert!(
        png("tiling(\"1 7 40 VERTIDUB\")", "width: 101px")
            .pixels()
            .all(|pixel| pixel.0 == [0, 0, 0, 255])
    );
}

#[test]
fn numbers_are_centred_and_clear_of_the_rules_at_every_size() {
    for side in [4, 9, 16, 100] {
        let image = png(
            &format!("sudoku(box: {})", u32::isqrt(side)),
            "margin: 0, gridlines: false",
        );
        let rule = (image.width() - 44 * side) / 2 + 1;
        // The last cell of the first row holds the widest number.
        let (left, top) = (image.width() - 44, 2 * rule - 1);
        let inked = |axis: usize| -> Vec<u32> {
            let inside =
                (0..42 - 2 * rule).flat_map(|x| (0..42 - 2 * rule).map(move |y| [x, y]));
            inside
                .filter(|[x, y]| image[(left + x + 1, top + y + 1)][0] < 128)
                .map(|point| point[axis])
                .collect()
        };
        for places in [inked(0), inked(1)] {
            let (before, after) = (
                *places.iter().min().unwrap(),
                41 - 2 * rule - places.iter().max().unwrap(),
            );
            assert!(
                before >= 1 && after >= 1 && before.abs_diff(after) <= 4,
                "side {side}: {before} and {after}"
            );
        }
    }
}

#[test]
fn a_cube_has_labelled_planes_and_a_colour_for_each_value() {
    for view in ["planes", "isometric"] {
        let drawn = svg(
            "cubes(order: 3, require: distinct(rows, columns, pillars)).first()",
            &format!("view: {view}"),
        );
        assert!(
            drawn.contains(">Plane 3<")
                && ["#77aadd", "#ee8866", "#eedd88"]
                    .iter()
                    .all(|fill| drawn.matches(fill).count() == 9)
        );
    }
    assert!(!svg("cube(\"1 2 5 6\\n3 4 7 8\")", "labels: false").contains("Plane"));
}

#[test]
fn long_captions_wrap_and_stay_on_the_page() {
    let plate = format!(
        "plate({WORK}, title: \"{}\", note: \"{}\")",
        "W".repeat(90),
        "many words ".repeat(40)
    );
    for value in [
        plate.clone(),
        format!(
            "catalogue([{plate}, sudoku(box: 2), {plate}], title: \"{}\")",
            "Wide ".repeat(40)
        ),
    ] {
        let image = png(&value, "margin: 4px");
        let is_rim = |at: u32, length: u32| at < 2 || at >= length - 2;
        assert!(
            image
                .enumerate_pixels()
                .filter(|&(x, y, _)| is_rim(x, image.width()) || is_rim(y, image.height()))
                .all(|(.., pixel)| pixel.0 == [255; 4])
        );
        assert!(svg(&value, "").matches("WWW</text>").count() > 1);
    }
}
