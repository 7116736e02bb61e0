//! Reading pictures back from simulated scans.

use std::path::Path;

use crate::support::simulate::{Dice, archive, has_white_edge, seeded_tiling, simulate};
use crate::support::thorough;
use gridlang::{Error, Report, Script, Tiling};
use image::{GrayImage, Luma};

/// Checks that an image scans as the tiling. `arguments` follow the file's name.
fn read_back(image: &Path, arguments: &str, tiling: &Tiling) -> Result<Report, Error> {
    let script = image.with_extension("grid");
    let name = image.file_name().unwrap().to_str().unwrap();
    let check = format!("check scan(\"{name}\"{arguments}) == tiling(\"{tiling}\")");
    std::fs::write(&script, check).unwrap();
    Script::file(script).run()
}

fn read_jpeg(jpeg: &[u8], arguments: &str, tiling: &Tiling) -> Result<Report, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("page.jpg"), jpeg).unwrap();
    read_back(&folder.path().join("page.jpg"), arguments, tiling)
}

fn read_png(
    image: &GrayImage,
    arguments: &str,
    tiling: &Tiling,
) -> Result<Report, Error> {
    let folder = tempfile::tempdir().unwrap();
    image.save(folder.path().join("page.png")).unwrap();
    read_back(&folder.path().join("page.png"), arguments, tiling)
}

/// Half are archived inputs and half new ones. Only a picture with a white edge gets
/// `corners:`.
#[test]
fn scans_read_back() {
    let count = thorough::cases(10, 200) as u64;
    let archive = archive();
    let mut wrong = Vec::new();
    let mut aided = 0;
    for seed in 0..count {
        let dice = &mut Dice::new(seed);
        let tiling = if seed % 2 == 0 {
            archive[seed as usize / 2 % 27].clone()
        } else {
            seeded_tiling(seed, dice)
        };
        let scan = simulate(&tiling, dice.between(5.0, 13.0), 0.0, dice);
        let mut arguments = String::new();
        if has_white_edge(&tiling) {
            arguments = format!(", corners: {:?}", scan.corners);
            aided += 1;
        }

        match read_jpeg(&scan.jpeg, &arguments, &tiling) {
            Ok(report) if report.passed() => {}
            Ok(report) => {
                assert!(
                    !report.warnings().is_empty(),
                    "seed {seed} was misread silently: {:?}",
                    report.checks()
                );
                wrong.push(format!("{seed}: {:?}", report.warnings()));
            }
            Err(error) => wrong.push(format!("{seed}: {error}")),
        }
    }
    println!(
        "{} of {count} read back exactly; {aided} had corners",
        count as usize - wrong.len()
    );
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn corners_straighten_a_photograph() {
    for (seed, tiling) in (0..).zip(archive()).take(thorough::cases(3, 27)) {
        let scan = simulate(&tiling, 9.3, 0.12, &mut Dice::new(seed));
        let arguments = format!(", corners: {:?}", scan.corners);
        let report = read_jpeg(&scan.jpeg, &arguments, &tiling).unwrap();
        assert!(report.passed(), "{tiling}");
    }
}

#[test]
fn a_white_edge_is_never_guessed_silently() {
    let with_white_edges: Vec<Tiling> =
        archive().into_iter().filter(has_white_edge).collect();
    assert!(!with_white_edges.is_empty());
    for (seed, tiling) in (0..).zip(with_white_edges) {
        let scan = simulate(&tiling, 8.0, 0.0, &mut Dice::new(seed));
        let error = read_jpeg(&scan.jpeg, "", &tiling).unwrap_err();
        assert!(error.to_string().contains("edge is white"), "{error}");
    }
}

/// A faultless image, with `pitch` pixels to a square.
fn clean(tiling: &Tiling, pitch: u32, margin: u32) -> GrayImage {
    let side = tiling.side() as u32 * pitch + 2 * margin;
    let square = |at: u32| {
        at.checked_sub(margin)
            .map_or(0, |inside| (inside / pitch) as usize + 1)
    };
    GrayImage::from_fn(side, side, |x, y| {
        let is_black = tiling.is_black(square(y), square(x)) == Some(true);
        Luma([if is_black { 0 } else { 255 }])
    })
}

#[test]
fn a_clean_image_needs_no_margin() {
    for tiling in archive().into_iter().take(thorough::cases(4, 27)) {
        for pitch in [3, 4, 11, 30] {
            let outcome = read_png(&clean(&tiling, pitch, 0), "", &tiling);
            assert!(
                outcome.is_ok_and(|report| report.passed()),
                "{tiling} at {pitch}"
            );
        }
    }
}

#[test]
fn squares_settles_what_the_edges_cannot() {
    let chequers: Tiling = "2 5 40 0 SERCYDUB".parse().unwrap();
    let image = clean(&chequers, 9, 20);
    assert!(read_png(&image, ", squares: 20", &chequers).unwrap().passed());
}

#[test]
fn a_smudged_square_is_reported() {
    let tiling = &archive()[22];
    let mut image = clean(tiling, 10, 30);
    // The square in row 5 and column 7 becomes grey.
    for y in 70..80 {
        for x in 90..100 {
            image[(x, y)] = Luma([128]);
        }
    }

    let report = read_png(&image, "", tiling).unwrap();
    let warning = &report.warnings()[0];
    assert!(warning.contains("1 doubtful square"), "{report:?}");
    assert!(warning.contains("[5, 7]"), "{report:?}");
}

#[test]
fn an_image_without_a_grid_is_refused() {
    let dice = &mut Dice::new(1);
    let noise =
        GrayImage::from_fn(400, 300, |_, _| Luma([dice.between(0.0, 255.0) as u8]));
    let drawn = |is_black: fn(f64, f64) -> bool| {
        GrayImage::from_fn(400, 300, |x, y| {
            let is_ink = is_black(x.into(), y.into());
            Luma([if is_ink { 20 } else { 240 }])
        })
    };
    let images = [
        image::imageops::blur(&noise, 4.0),
        noise,
        drawn(|_, _| false),
        drawn(|x, y| (x - 200.0).hypot(y - 150.0) < 100.0),
        drawn(|x, y| (x - 200.0).hypot(y - 150.0) % 24.0 < 12.0),
        drawn(|x, y| (100.0..300.0).contains(&x) && (50.0..250.0).contains(&y)),
        drawn(|x, y| x % 30.0 < 2.0 || y % 30.0 < 2.0),
        GrayImage::from_fn(400, 300, |x, _| Luma([(x / 2) as u8])),
    ];
    for (index, image) in images.iter().enumerate() {
        let error = read_png(image, "", &archive()[0]).err();
        assert_eq!(
            error.as_ref().map(Error::code),
            Some("bad-image"),
            "image {index}"
        );
    }
}

const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];

/// A scan with a thumbnail in its headers, and so with an early mark of an image's end.
fn jpeg_with_thumbnail(tiling: &Tiling) -> Vec<u8> {
    let as_jpeg = |image: GrayImage| {
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
        file.into_inner()
    };
    let page = as_jpeg(clean(tiling, 5, 20));
    let thumbnail = [&b"JFXX\0\x10"[..], &as_jpeg(GrayImage::new(8, 8))].concat();
    let length = (thumbnail.len() as u16 + 2).to_be_bytes();
    [&page[..2], &[0xff, 0xe0], &length, &thumbnail, &page[2..]].concat()
}

#[test]
fn a_whole_jpeg_is_read_whatever_follows_it() {
    let tiling = &archive()[22];
    let whole = jpeg_with_thumbnail(tiling);
    for trailer in [&[][..], &[0; 100], &whole[..whole.len() / 2]] {
        assert!(read_jpeg(&[&whole, trailer].concat(), "", tiling).unwrap().passed());
    }
}

#[test]
fn a_cut_jpeg_is_refused_even_if_it_was_closed_or_padded() {
    let tiling = &archive()[22];
    let whole = jpeg_with_thumbnail(tiling);
    for percent in [20, 50, 90, 99] {
        let cut = &whole[..whole.len() * percent / 100];
        for ending in [&[][..], END_OF_IMAGE, &vec![0; whole.len() - cut.len()]] {
            let error = read_jpeg(&[cut, ending].concat(), "", tiling).unwrap_err();
            assert!(error.to_string().contains("cut off"), "{percent}%: {error}");
        }
    }
}

#[test]
fn a_cut_png_is_refused() {
    let tiling = &archive()[22];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.png");
    clean(tiling, 5, 20).save(&path).unwrap();
    let whole = std::fs::read(&path).unwrap();
    for percent in [1, 20, 50, 90] {
        std::fs::write(&path, &whole[..whole.len() * percent / 100]).unwrap();
        assert_eq!(
            read_back(&path, "", tiling).unwrap_err().code(),
            "bad-image"
        );
    }
}
