//! What drawings measure, and what their pixels show.

use crate::support::Folder;
use image::RgbaImage;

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
    let large = svg(WORK, "width: 150cm");
    let size = r#"height="150cm" viewBox="0 0 5669.2913 5669.2913" width="150cm""#;
    assert!(large.contains(size));

    let with_margin = svg("picture(\"#.\")", "height: 30mm, margin: 5mm");
    assert!(with_margin.contains(r#" width="50mm""#));
    assert!(with_margin.contains(r#" height="30mm""#));

    let image = png("sudoku(box: 3)", "width: 2in, height: 1in, dpi: 300");
    assert_eq!(image.dimensions(), (600, 300));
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
    const NAVY: [u8; 4] = [0, 0, 128, 255];
    const YELLOW: [u8; 4] = [255, 238, 0, 255];
    let text = Folder::new().gridlang(&["eval", WORK]).ok();
    let style = "width: 100px, margin: 10px, ink: \"navy\", paper: \"#fe0\"";
    let image = png(WORK, style);

    // Within the margin, a square has 5 pixels to a side.
    let square_at = |x: u32, y: u32| {
        let row = y.checked_sub(10)? as usize / 5;
        let column = x.checked_sub(10)? as usize / 5;
        text.lines().nth(row)?.chars().nth(column)
    };
    for (x, y, pixel) in image.enumerate_pixels() {
        let is_black = square_at(x, y) == Some('#');
        assert_eq!(pixel.0, if is_black { NAVY } else { YELLOW });
    }
}

#[test]
fn black_has_no_seams_at_a_scale_that_is_not_whole() {
    let image = png("tiling(\"1 7 40 VERTIDUB\")", "width: 101px");
    assert!(image.pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]));
}

const STRIPES: &str = "tiling(elements: [40 40], choice: vertidub, size: [1, 2])";

#[test]
fn no_colour_of_a_palette_lies_under_another() {
    let image = png(STRIPES, r#"width: 40px, palette: ["red", "none"]"#);
    assert_eq!(
        (image[(5, 5)].0, image[(35, 5)].0),
        ([255, 0, 0, 255], [255; 4])
    );

    // Where two colours share a pixel, none of the paper shows.
    let image = png(
        STRIPES,
        r#"width: 41px, height: 100px, palette: ["red", "blue"]"#,
    );
    assert!((0..41).all(|x| image[(x, 50)][1] == 0));
    assert!(image[(20, 50)][0].abs_diff(128) <= 1);
}

#[test]
fn a_palette_survives_every_transform() {
    use image::imageops::{flip_horizontal, rotate90};

    let style = r#"palette: ["red", "green", "blue"]"#;
    let tiling = "tiling(elements: [40 31 25], size: [2, 3], choice: sercydub)";
    let shifted = |image: &RgbaImage, down: u32, right: u32| {
        let (width, height) = image.dimensions();
        RgbaImage::from_fn(width, height, |x, y| {
            image[(
                (x + width - 60 * right) % width,
                (y + height - 60 * down) % height,
            )]
        })
    };
    let first = shifted(&png(tiling, style), 1, 3);
    let expected = shifted(&rotate90(&flip_horizontal(&first)), 0, 1);

    let steps = ".shift(down: 1, right: -3).mirror().invert().rotate(90).paint().invert().shift(right: 1)";
    assert!(png(&format!("{tiling}{steps}"), style) == expected);
    assert!(png(&format!("plate({tiling}, {style}){steps}"), "") == expected);
}

#[test]
fn each_colour_on_a_page_is_one_layer() {
    let style = r#"palette: ["red", "blue", "red"]"#;
    let drawn = svg(&format!("[{WORK}.invert(), {STRIPES}]"), style);
    let document = roxmltree::Document::parse(&drawn).unwrap();
    let label = ("http://www.inkscape.org/namespaces/inkscape", "label");

    let mut labels = Vec::new();
    for layer in document
        .root_element()
        .children()
        .filter(|it| it.has_attribute(label))
    {
        let name = layer.attribute(label).unwrap();
        let fills: Vec<_> =
            layer.children().filter_map(|it| it.attribute("fill")).collect();
        assert_eq!(fills, [&name[2..]; 2]);
        labels.push(name);
    }
    assert_eq!(labels, ["1 #ff0000", "2 #0000ff"]);
}

#[test]
fn tiles_draw_as_the_picture_that_they_trace() {
    let rest = "size: [3, 4], choice: aleadub, seed: 2).rotate(90).invert()";
    let tiles = format!("tiling(elements: [tile(\"M 0 0 H 1 V .5 H 0\"), 32, 0], {rest}");
    let squares = format!("tiling(elements: [21 32 0], {rest}");
    let style = r#"width: 120px, palette: ["red", "blue", "none"]"#;
    assert!(png(&tiles, style) == png(&squares, style));
}

#[test]
fn an_outline_has_its_width_on_the_page_and_nothing_is_filled() {
    for element in ["40", "tile(\"M 0 0 H 1 V 1 H 0\")"] {
        let tiling =
            format!("tiling(elements: [{element}], choice: vertidub, copies: 3)");
        let drawn = svg(&tiling, "width: 104px, outline: 4px, paper: \"none\"");
        assert_eq!(drawn.matches("<path").count(), 1);
        assert!(drawn.contains(r##"fill="none" stroke="#000000" stroke-width="4""##));
        assert_eq!(drawn.matches('M').count(), 1, "{drawn}");

        let image = png(&tiling, "width: 104px, outline: 4px");
        let is_inked = |x: u32| image[(x, 52)][0] < 128;
        assert!((0..104).all(|x| is_inked(x) != (4..100).contains(&x)));
    }
}

#[test]
fn gridlines_do_not_cut_through_black() {
    let image = png("picture(\"##..\\n##..\")", "gridlines: true");
    assert!((0..120).all(|x| image[(x, 30)].0 == [0, 0, 0, 255]));
    assert!(image[(180, 30)][0] < 200);
}

#[test]
fn text_that_cannot_be_read_gets_a_warning() {
    let warnings = |value: &str, style: &str| {
        let ran =
            crate::support::run(&format!("emit {value} to \"a.png\" {{ {style} }}"));
        assert_eq!(ran.status, 0);
        ran.err
    };
    assert!(warnings("sudoku(box: 3)", "width: 2cm").contains("pt, which is too small"));
    assert!(
        !warnings("plate(sudoku(box: 3), title: \"שלום مرحبا\")", "").contains("warning")
    );
}

/// The dark pixels in a square part of an image, counted from that part's corner.
fn dark_pixels(image: &RgbaImage, [left, top]: [u32; 2], side: u32) -> Vec<[u32; 2]> {
    let mut dark = Vec::new();
    for x in 0..side {
        for y in 0..side {
            if image[(left + x, top + y)][0] < 128 {
                dark.push([x, y]);
            }
        }
    }
    dark
}

#[test]
fn numbers_are_centred_and_clear_of_the_rules_at_every_size() {
    const CELL: u32 = 44;
    for side in [4, 9, 16, 100] {
        let sudoku = format!("sudoku(box: {})", u32::isqrt(side));
        let image = png(&sudoku, "margin: 0, gridlines: false");

        // The last cell of the first row holds the widest number.
        let rule = (image.width() - CELL * side) / 2 + 1;
        let corner = [image.width() - CELL + 1, 2 * rule];
        let inside = CELL - 2 - 2 * rule;
        let dark = dark_pixels(&image, corner, inside);

        for axis in 0..2 {
            let places = dark.iter().map(|pixel| pixel[axis]);
            let before = places.clone().min().unwrap();
            let after = inside - 1 - places.max().unwrap();
            assert!(
                before >= 1 && after >= 1 && before.abs_diff(after) <= 4,
                "side {side}: {before} and {after}"
            );
        }
    }
}

#[test]
fn a_cube_has_labelled_planes_and_a_colour_for_each_value() {
    let cube = "cubes(order: 3, require: distinct(rows, columns, pillars)).first()";
    for view in ["planes", "isometric"] {
        let drawn = svg(cube, &format!("view: {view}"));
        assert!(drawn.contains(">Plane 3<"));
        for fill in ["#77aadd", "#ee8866", "#eedd88"] {
            assert_eq!(drawn.matches(fill).count(), 9);
        }
    }
    assert!(!svg("cube(\"1 2 5 6\\n3 4 7 8\")", "labels: false").contains("Plane"));
}

#[test]
fn long_captions_wrap_and_stay_on_the_page() {
    let title = "W".repeat(90);
    let note = "many words ".repeat(40);
    let heading = "Wide ".repeat(40);
    let plate = format!("plate({WORK}, title: \"{title}\", note: \"{note}\")");
    let catalogue =
        format!("catalogue([{plate}, sudoku(box: 2), {plate}], title: \"{heading}\")");

    let is_rim = |at: u32, length: u32| at < 2 || at >= length - 2;
    for value in [plate, catalogue] {
        let image = png(&value, "margin: 4px");
        for (x, y, pixel) in image.enumerate_pixels() {
            if is_rim(x, image.width()) || is_rim(y, image.height()) {
                assert_eq!(pixel.0, [255; 4]);
            }
        }
        assert!(svg(&value, "").matches("WWW</").count() > 1);
    }
}

#[test]
fn an_svg_of_over_a_million_elements_comes_with_a_warning() {
    let warnings = |box_side: usize| {
        let ran =
            crate::support::run(&format!("emit sudoku(box: {box_side}) to \"a.svg\""));
        assert_eq!(ran.status, 0);
        ran.err
    };
    assert!(warnings(32).contains("over a million elements"));
    assert!(!warnings(3).contains("warning"));
}

#[test]
fn marks_show_through_a_grid_and_lie_under_its_numbers() {
    let ground = r#"tile([[0, 0], [2, 0], [2, 2], [0, 2]], ink: "red")"#;
    let both = format!("{ground} + drawing(square([[1, 0], [0, 1]]))");
    let image = png(&both, "width: 200px");
    assert_eq!(image[(20, 20)].0, [255, 0, 0, 255]);
    assert!((60..140).any(|x| image[(x + 50, 50)].0 == [0, 0, 0, 255]));
    assert_eq!(
        svg(&format!("({both}).clip({ground})"), "").matches("<text").count(),
        4
    );

    let shaded =
        format!("{ground} + drawing(plate(square([[1, 0], [0, 1]]), shade: diagonals))");
    let [red, green, ..] = png(&shaded, "width: 200px")[(20, 20)].0;
    assert!((200..230).contains(&red) && green == 0);
}

#[test]
fn a_pen_keeps_its_width_and_the_page_shows_what_overhangs() {
    let line = "tile([[0, 0], [3, 0], [3, 1]], stroke: 4px)";
    for (value, width) in [(line.to_owned(), 304), (format!("{line}.scale(7)"), 1000)] {
        let drawn = svg(&value, &format!("width: {width}px"));
        assert!(drawn.contains(r#"stroke-width="4""#), "{drawn}");
    }
    assert!(svg(line, "width: 304px").contains(r#"d="M2 2L302 2L302 102""#));
}

#[test]
fn without_paper_everything_is_in_a_layer_and_a_sheet_has_no_frames() {
    let sheet = format!(
        r#"catalogue([plate({WORK}, title: "A"), sudoku(box: 2), circle([0, 0], 1)])"#
    );
    let drawn = svg(&sheet, r#"paper: "none""#);
    let document = roxmltree::Document::parse(&drawn).unwrap();
    for child in document.root_element().children().filter(|it| it.is_element()) {
        assert!(
            child.attributes().any(|it| it.value() == "layer"),
            "{child:?}"
        );
    }

    let strokes = |style| {
        svg(&format!("catalogue([{WORK}, {WORK}])"), style)
            .matches("stroke=")
            .count()
    };
    assert_eq!([strokes(""), strokes(r#"paper: "none""#)], [2, 0]);
}

#[test]
fn a_drawing_has_the_colours_of_its_plate_or_else_those_of_its_page() {
    let work = "tiling(elements: [40 40], pattern: [[1, 2]])";
    let palette = r#"palette: ["red", "blue"]"#;
    let of_plate = png(&format!("drawing(plate({work}, {palette}))"), "width: 40px");
    assert_eq!(
        [of_plate[(5, 5)].0, of_plate[(35, 5)].0],
        [[255, 0, 0, 255], [0, 0, 255, 255]]
    );
    assert!(
        png(
            &format!("drawing({work})"),
            &format!("width: 40px, {palette}")
        ) == of_plate
    );
}

#[test]
fn a_later_part_lies_over_the_whole_width_of_a_line() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    let frame = r#"tile([[0, 0], [10, 0], [10, 10], [0, 10]], ink: "none") + circle([9, 9], 0.5, ink: "red")"#;
    for (lower, upper, place) in [
        (
            "[[1, 2], [8, 2]], stroke: 2",
            r#"circle([4, 2.5], 0.2, ink: "red")"#,
            (40, 25),
        ),
        (
            "[[1, 2], [5, 2], [5, 6]], stroke: 2",
            r#"circle([5.8, 1.2], 0.15, ink: "red")"#,
            (58, 12),
        ),
        (
            "[[1, 2], [8, 2]], stroke: 30px",
            r#"tile([[1, 3], [8, 3]], stroke: 4px, ink: "red")"#,
            (40, 30),
        ),
    ] {
        let all = format!(
            r#"({frame} + tile({lower}, ink: "blue") + {upper}).clip(tile([[0, 0], [10, 0], [10, 10], [0, 10]]))"#
        );
        assert_eq!(
            png(&all, "width: 100px, margin: 0px")[place].0,
            RED,
            "{lower}"
        );
    }
}

#[test]
fn a_transform_takes_the_rules_of_a_plate_along() {
    let plate = |numbers: &str, map: &str, cage: &str, total: i32, shaded: &str| {
        format!(
            "plate(grid({numbers}), regions: grid({map}), cages: [{{ cells: {cage}, total: {total} }}], \
             shade: line([{shaded}]), clues: grid({numbers}))"
        )
    };
    let map = "[[1, 1, 2], [1, 2, 2]]";
    let cage = "[[1, 1], [1, 2]]";
    let original = plate("[[1, 2, 3], [4, 5, 6]]", map, cage, 3, "[2, 3]");
    let turned = plate(
        "[[4, 1], [5, 2], [6, 3]]",
        "[[1, 1], [2, 1], [2, 2]]",
        "[[1, 2], [2, 2]]",
        3,
        "[3, 1]",
    );
    let inverted = plate("[[6, 5, 4], [3, 2, 1]]", map, cage, 11, "[2, 3]");
    assert_eq!(svg(&format!("{original}.rotate(90)"), ""), svg(&turned, ""));
    assert_eq!(svg(&format!("{original}.invert()"), ""), svg(&inverted, ""));
}

#[test]
fn a_dark_plate_has_a_light_border_inside_its_paper() {
    let image = png(
        r#"catalogue([plate(sudoku(box: 2), paper: "black")], columns: 1)"#,
        "width: 400px, margin: 10px",
    );
    let is_dark = |x: u32| image[(x, 40)][0] < 128;
    let mut tones: Vec<bool> = (0..45).map(is_dark).collect();
    tones.dedup();
    assert_eq!(tones, [false, true, false, true]);
}

#[test]
fn a_drawn_table_of_steps_is_in_words() {
    let table = svg(r#"steps(sudoku("1.....2..3.....4"))"#, "");
    assert!(
        table.contains(">2 in [1, 2]<") && !table.contains("[[") && !table.contains("[]")
    );
}
