//! Reading paintings from simulated photographs.

use crate::support::crossword::ruled_grid;
use crate::support::obstruction::Obstruction;
use crate::support::photograph::{Scene, photograph};
use crate::support::simulate::{Dice, archive, seeded_tiling};
use crate::support::thorough;
use crate::support::{Folder, Ran};
use gridlang::Tiling;
use image::{GrayImage, Luma, Rgb, RgbImage};

fn identify(image: &GrayImage, name: &str, options: &[&str]) -> (Folder, Ran) {
    let folder = Folder::new();
    image.save(folder.path(name)).unwrap();
    let ran = folder.gridlang(&[&["identify", name], options].concat());
    (folder, ran)
}

/// Seen head on, in a grey frame.
fn plain_scene() -> Scene {
    Scene {
        frame: 120.0,
        degrees: 0.0,
        moves: [[0.0; 2]; 4],
        pitch: 6.0,
        ..Scene::random(&mut Dice::new(0))
    }
}

/// Half are archived inputs and half new ones. Gives how many were refused.
fn read_paintings(seeds: std::ops::Range<u64>) -> usize {
    let archive = archive();
    let mut refused = 0;
    let mut wrong = Vec::new();
    for seed in seeds {
        let dice = &mut Dice::new(seed);
        let tiling = match seed % 2 {
            0 => archive[seed as usize / 2 % 27].clone(),
            _ => seeded_tiling(seed, dice),
        };
        let folder = Folder::new();
        photograph(&Scene::random(dice), &tiling, &[], dice)
            .save(folder.path("a.jpg"))
            .unwrap();
        let ran = folder.run(&format!("check scan(\"a.jpg\") == tiling(\"{tiling}\")"));
        match ran.status {
            0 => {}
            2 if ran.err.contains("bad-image") => {
                println!("{seed}: {}", ran.err.lines().nth(2).unwrap());
                refused += 1;
            }
            _ => wrong.push(format!("{seed}: {tiling}: {}", ran.err)),
        }
    }
    println!("{refused} refused, and {} wrong", wrong.len());
    assert!(wrong.is_empty(), "{wrong:#?}");
    refused
}

/// An archived work with two changed squares, clear of the glare, and what `identify` says.
fn identify_under_glare(seed: u64) -> (Tiling, Ran) {
    let dice = &mut Dice::new(seed);
    let spot = (
        [dice.between(0.45, 0.9), dice.between(0.45, 0.9)],
        dice.between(0.03, 0.14),
    );
    let scene = Scene { glare: Some(spot), ..Scene::random(dice) };
    // The first two works have only two copies each way.
    let tiling = archive().swap_remove(2 + seed as usize % 25);
    let image = photograph(&scene, &tiling, &[[3, 7], [6, 3]], dice);
    (tiling, identify(&image, "a.jpg", &[]).1)
}

/// The photograph must be read with the work's own squares. A lattice that is too fine would
/// give a larger picture.
fn assert_true_lattice_under_glare(seed: u64) {
    let (tiling, ran) = identify_under_glare(seed);
    let size = format!("Size: {0} x {0} squares", tiling.side());
    assert!(ran.out.contains(&size), "{}{}", ran.out, ran.err);
    assert_ne!(listed_changes(&ran), Listed::Others, "{}", ran.out);
}

/// What `identify` says of the two changed squares.
#[derive(Debug, PartialEq)]
enum Listed {
    Both,
    /// It refuses the photograph, or has a changed square among the doubtful ones.
    Fewer,
    Others,
}

fn listed_changes(ran: &Ran) -> Listed {
    let mut lines = ran.out.lines();
    match lines.find_map(|line| line.strip_prefix("Deviating from this input: ")) {
        Some("2 squares: [3, 7] and [6, 3]") => Listed::Both,
        None | Some("no squares" | "1 square: [3, 7]" | "1 square: [6, 3]") => {
            assert!(!ran.err.is_empty(), "a change was missed silently: {ran:?}");
            Listed::Fewer
        }
        Some(_) => Listed::Others,
    }
}

/// Gives how many lists were incomplete.
fn read_under_glare(seeds: std::ops::Range<u64>) -> usize {
    let mut incomplete = 0;
    for seed in seeds {
        let (_, ran) = identify_under_glare(seed);
        let listed = listed_changes(&ran);
        assert_ne!(listed, Listed::Others, "{seed}: {}", ran.out);
        incomplete += usize::from(listed == Listed::Fewer);
    }
    println!("{incomplete} incomplete");
    incomplete
}

/// The bound is the manual's figure.
#[test]
fn paintings_are_read_exactly_or_refused() {
    let count = thorough::cases(10, 400);
    assert!(read_paintings(6000..6000 + count as u64) <= (4 * count).div_ceil(400));
}

#[test]
fn a_line_of_the_mount_does_not_outweigh_whole_repeats() {
    assert_eq!(read_paintings(3313..3314), 0);
}

#[test]
fn glare_is_never_a_deviation() {
    let count = thorough::cases(5, 400);
    assert!(read_under_glare(6000..6000 + count as u64) <= (22 * count).div_ceil(400));
}

/// Gives how many of the changed squares in view are listed, and how many there are.
fn read_behind_obstruction(seed: u64) -> [usize; 2] {
    let dice = &mut Dice::new(seed);
    let tiling = archive().swap_remove(seed as usize % 27);
    let mut scene = Scene::random(dice);
    // A plain edge in a frame of its own tone is refused, with or without an obstruction.
    scene.frame = dice.between(90.0, 160.0);
    let obstruction = Obstruction::random(scene.ink, scene.paper, dice);
    let side = tiling.side();
    let mut changed: Vec<[usize; 2]> = (0..4)
        .map(|_| [(); 2].map(|()| 1 + dice.between(0.0, side as f64) as usize))
        .collect();
    changed.sort_unstable();
    changed.dedup();

    let [red, green, blue] = [0, 1, 2].map(|channel| {
        scene.obstruction = Some((obstruction, channel));
        photograph(&scene, &tiling, &changed, &mut Dice::new(seed))
    });
    let pixel = |x, y| Rgb([&red, &green, &blue].map(|channel| channel[(x, y)][0]));
    let folder = Folder::new();
    RgbImage::from_fn(red.width(), red.height(), pixel)
        .save(folder.path("a.jpg"))
        .unwrap();

    let ran = folder.run(&format!(
        "print differences(scan(\"a.jpg\"), tiling(\"{tiling}\"))"
    ));
    let listed: Vec<[usize; 2]> = serde_json::from_str(&ran.out).unwrap_or_default();
    assert!(
        listed.iter().all(|square| changed.contains(square)),
        "{seed}: {listed:?}, not {changed:?}"
    );
    if ran.status != 0 {
        println!(
            "{seed}: {}",
            ran.err.lines().find(|line| line.contains('×')).unwrap()
        );
    }
    changed.retain(|&square| !obstruction.touches(square, side));
    [
        changed.iter().filter(|square| listed.contains(square)).count(),
        changed.len(),
    ]
}

#[test]
fn an_obstruction_is_never_a_deviation() {
    let seeds = 7000..7000 + thorough::cases(8, 200) as u64;
    let counts = seeds.map(read_behind_obstruction);
    let [listed, in_view] =
        counts.fold([0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
    println!("{listed} of {in_view} changes in view are listed");
    assert!(10 * listed >= 9 * in_view);
}

#[test]
fn thin_striped_and_unseen_obstructions_are_no_deviations() {
    for seed in [92043, 92084, 92152, 93077] {
        assert_eq!(read_behind_obstruction(seed), [4, 4]);
    }
    assert_eq!(read_behind_obstruction(95233), [3, 3]);
    // Here the third change has no copy in view.
    assert_eq!(read_behind_obstruction(95175), [2, 3]);
}

/// Each has the tone of the ink or the paper. Only a tinge, a slightly cut square or the rest
/// of its body gives it away.
#[test]
fn a_slight_flaw_at_a_slip_shows_an_obstruction() {
    let seeds = [95029, 95077, 96024, 96506, 100747, 101744];
    let listed: usize = seeds.map(|seed| read_behind_obstruction(seed)[0]).iter().sum();
    assert!(listed >= 19, "{listed}");
}

#[test]
fn ruled_grids_are_read_with_their_white_edges() {
    for seed in 0..thorough::cases(6, 60) as u64 {
        let (image, rows) = ruled_grid(&mut Dice::new(seed));
        let folder = Folder::new();
        image.save(folder.path("a.png")).unwrap();
        let ran = folder.run("print scan(\"a.png\")");
        assert_eq!((&*ran.out, &*ran.err), (&*rows, ""), "{seed}");
    }
}

#[test]
fn a_ruled_grid_may_have_a_single_black_square() {
    let image = GrayImage::from_fn(480, 400, |x, y| {
        let is_inside = (30..422).contains(&x) && (30..332).contains(&y);
        let is_ink = x % 30 < 2 || y % 30 < 2 || [x / 30, y / 30] == [3, 4];
        Luma([if is_inside && is_ink { 20 } else { 240 }])
    });
    let folder = Folder::new();
    image.save(folder.path("a.png")).unwrap();
    let script = "check scan(\"a.png\") == picture([[if [r, c] == [4, 3] then 1 else 0 \
        for c in 1..13] for r in 1..10])";
    folder.run(script).ok();
}

#[test]
fn a_scan_has_its_doubt_its_guesses_and_its_images() {
    let folder = Folder::new();
    let tiling = &archive()[22];
    let image = photograph(&plain_scene(), tiling, &[], &mut Dice::new(1));
    image.save(folder.path("a.png")).unwrap();
    // The middle of the image is that of the picture, and a square has 6 pixels.
    let [low, high] = [image.width() / 2 - 6, image.width() / 2 + 6];
    let script = format!(
        r#"let work = tiling("{tiling}")
           let seen = scan("a.png", hide: [[{low}, {low}], [{high}, {low}], [{high}, {high}], [{low}, {high}]])
           check seen.doubtful == [[28, 28], [28, 29], [29, 28], [29, 29]]
           check seen != work and seen.guessed == work and seen.rotate(90).guessed == work.rotate(90)
           check picture([[if tone < 128 then 1 else 0 for tone in row] for row in lines(tones(seen.photograph, [56, 56]), rows)]) == work
           emit seen.overlay to "overlay.svg"
           claim "as designed": seen == work"#
    );
    assert!(folder.run(&script).ok().contains("untested  as designed"));
    folder.gridlang(&["check", "script.grid", "--report", "r.html"]).ok();
    assert_eq!(folder.read("r.html").matches("data:image/jpeg").count(), 2);
}

#[test]
fn a_small_spot_of_glare_is_no_deviation() {
    assert_eq!(read_under_glare(4087..4088), 0);
}

#[test]
fn the_rim_of_glare_does_not_make_the_lattice_finer() {
    assert_true_lattice_under_glare(5249);
}

#[test]
fn slips_in_rows_that_go_in_pairs_do_not_make_the_lattice_finer() {
    assert_true_lattice_under_glare(2010);
}

#[test]
fn neither_a_frame_of_whole_squares_nor_a_gutter_is_part_of_the_picture() {
    let dice = &mut Dice::new(1);
    let tiling = &archive()[11];
    let scene = plain_scene();
    let black_frame = Scene {
        frame: scene.ink,
        frame_width: 4.0,
        wall: scene.paper,
        ..plain_scene()
    };
    let mut page = photograph(
        &Scene { frame: scene.paper, ..black_frame },
        tiling,
        &[],
        dice,
    );
    for (_, _, pixel) in page.enumerate_pixels_mut().filter(|(x, ..)| *x < 50) {
        *pixel = Luma([20]);
    }

    for image in [photograph(&black_frame, tiling, &[], dice), page] {
        let printed = identify(&image, "a.png", &[]).1.ok();
        assert!(
            printed.contains("56 x 56 squares\nDeviating from this input: no squares")
        );
    }
}

#[test]
fn a_black_edge_in_a_black_frame_is_refused_and_its_cause_is_named() {
    let scene = plain_scene();
    let scene = Scene { frame: scene.ink, wall: scene.ink, ..scene };
    let image = photograph(&scene, &archive()[19], &[], &mut Dice::new(1));
    identify(&image, "a.png", &[]).1.fails(2, "edge is black");
}

#[test]
fn a_slip_in_the_first_copy_does_not_lose_a_plain_edge() {
    // The last two columns of each copy are white.
    let image = photograph(&plain_scene(), &archive()[16], &[[3, 7]], &mut Dice::new(1));
    let printed = identify(&image, "a.png", &[]).1.ok();
    assert!(
        printed.contains("56 x 56 squares\nDeviating from this input: 1 square: [3, 7]")
    );
}

#[test]
fn an_oblong_picture_on_wavy_paper_is_read() {
    let is_black = |row: i64, column: i64| {
        (row * row * 7 + column * column * column + row * column) % 5 < 2
    };
    let image = GrayImage::from_fn(420, 260, |x, y| {
        let [x, y] = [x, y].map(f64::from);
        let column = (x - 40.0 + 4.0 * (y / 60.0).sin()) / 8.0;
        let row = (y - 40.0 + 4.0 * (x / 70.0).sin()) / 7.0;
        let is_inside = (0.0..40.0).contains(&column) && (0.0..25.0).contains(&row);
        Luma([if is_inside && is_black(row as i64, column as i64) {
            30
        } else {
            230
        }])
    });
    let folder = Folder::new();
    image.save(folder.path("a.png")).unwrap();

    let row = |row| {
        (0..40)
            .map(|column| if is_black(row, column) { '#' } else { '.' })
            .collect::<String>()
            + "\n"
    };
    assert_eq!(
        folder.run("print scan(\"a.png\")").ok(),
        (0..25).map(row).collect::<String>()
    );
}

#[test]
fn tiff_and_webp_are_read_unless_they_are_cut_off() {
    let image = photograph(&plain_scene(), &archive()[22], &[], &mut Dice::new(1));
    for name in ["a.tiff", "a.webp"] {
        let (folder, ran) = identify(&image, name, &[]);
        assert!(ran.ok().starts_with("2 14 25 26 SERCYDUB"));

        let whole = std::fs::read(folder.path(name)).unwrap();
        folder.write(name, &whole[..whole.len() * 9 / 10]);
        folder.gridlang(&["identify", name]).fails(2, "bad-image");
    }
}

#[test]
fn an_overlay_marks_a_deviation_where_it_lies() {
    let image = photograph(
        &plain_scene(),
        &archive()[22],
        &[[28, 43]],
        &mut Dice::new(1),
    );
    let (folder, ran) = identify(&image, "a.png", &["--overlay", "seen.png"]);
    ran.ok();

    let seen = image::open(folder.path("seen.png")).unwrap().into_rgb8();
    let marked: Vec<_> = seen
        .enumerate_pixels()
        .filter(|(.., it)| it.0 == [230, 0, 90])
        .collect();
    let pitch = 6.0 * f64::from(seen.width()) / f64::from(image.width());
    let middle = f64::from(seen.width()) / 2.0;
    assert!(!marked.is_empty());
    for (x, y, _) in marked {
        let [right, down] = [x, y].map(|at| (f64::from(at) - middle) / pitch);
        assert!((right - 14.5).abs() < 0.8 && (down + 0.5).abs() < 0.8);
    }
    folder
        .gridlang(&["identify", "a.png", "--overlay", "a.png"])
        .fails(2, "not be overwritten");
}

#[test]
fn a_script_counts_no_doubtful_square_as_a_difference() {
    let scene = Scene { glare: Some(([0.6, 0.6], 0.2)), ..plain_scene() };
    let tiling = &archive()[11];
    let folder = Folder::new();
    photograph(&scene, tiling, &[[3, 7]], &mut Dice::new(1))
        .save(folder.path("a.png"))
        .unwrap();
    let mend = if tiling.is_black(3, 7) == Some(true) {
        "white"
    } else {
        "black"
    };
    let script = format!(
        r#"let work = tiling("{tiling}")
           let seen = scan("a.png")
           check recover(seen) == work
           check differences(seen.mirror(), work.mirror()) == [[3, 50]]
           claim "as painted": seen == work
           claim "once mended": seen == work.paint({mend}: [[3, 7]])"#
    );
    let printed = folder.run(&script).ok();
    assert!(
        printed.contains("1 square differs: [3, 7]") && printed.contains("doubtful"),
        "{printed}"
    );
    assert!(printed.contains("untested  once mended"), "{printed}");
}
