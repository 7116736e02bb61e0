//! Images on pages: upright, without their metadata, and as grids of tones.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, Rgb, RgbImage};

use crate::support::Folder;

const SECRET: &[u8] = b"52N 5E, at the owner's house";

/// 32 × 16 pixels, with another colour in each quarter.
fn quarters() -> RgbImage {
    let colours = [[250, 0, 0], [0, 200, 0], [0, 0, 250], [240, 240, 240]];
    RgbImage::from_fn(32, 16, |x, y| Rgb(colours[(x / 16 + y / 8 * 2) as usize]))
}

/// A JPEG with an orientation, and a secret in its Exif, in a comment and after its end.
fn photograph(orientation: u8) -> Vec<u8> {
    let directory = [
        b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0",
        &[orientation, 0, 0, 0, 0, 0, 0, 0][..],
    ];
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder
        .set_exif_metadata([&directory.concat(), SECRET].concat())
        .unwrap();
    encoder.encode_image(&quarters()).unwrap();
    let comment = [0xff, 0xfe, 0, SECRET.len() as u8 + 2];
    [&file[..2], &comment, SECRET, &file[2..], SECRET].concat()
}

fn holds(whole: &[u8], part: &[u8]) -> bool {
    whole.windows(part.len()).any(|window| window == part)
}

#[test]
fn a_photograph_is_shown_and_measured_upright() {
    for exif in 1..=8 {
        let mut upright = DynamicImage::from(quarters());
        upright.apply_orientation(Orientation::from_exif(exif).unwrap());
        let (upright, greys) = (upright.to_rgb8(), upright.to_luma8());
        let (width, height) = upright.dimensions();

        let folder = Folder::new();
        let script = format!(
            r#"let it = image("a.jpg")
               check it.shape == [{height}, {width}]
               print tones(it, [2, 2]).at(1, 1) > 200
               emit it to "a.png" {{ width: {width}px }}"#
        );
        let printed = folder.write("a.jpg", photograph(exif)).run(&script).ok();
        assert_eq!(printed, format!("{}\n", greys[(2, 2)][0] > 200), "{exif}");

        let shown = image::open(folder.path("a.png")).unwrap().into_rgb8();
        assert_eq!(shown.dimensions(), (width, height));
        for place in [(2, 2), (width - 3, 2), (2, height - 3)] {
            let differences =
                (0..3).map(|it| shown[place][it].abs_diff(upright[place][it]));
            assert!(differences.max() < Some(20), "{exif}");
        }
    }
}

#[test]
fn a_jpeg_keeps_its_pixels_and_loses_its_metadata() {
    let folder = Folder::new();
    let file = photograph(6);
    let script = r#"let it = image("a.jpg")
                    for end in ["svg", "pdf", "png"] { emit it + it.move(right: 1) to "out.{end}" }"#;
    folder.write("a.jpg", &file).run(script).ok();

    let svg = folder.read("out.svg");
    let [_, data] = svg.split("base64,").collect::<Vec<_>>()[..] else {
        panic!("the image is in the file once");
    };
    let in_svg = BASE64_STANDARD.decode(data.split('"').next().unwrap()).unwrap();
    let [pdf, png] =
        ["out.pdf", "out.png"].map(|name| std::fs::read(folder.path(name)).unwrap());
    let coded_pixels = &file[file.len() - SECRET.len() - 40..file.len() - SECRET.len()];
    assert!(holds(&in_svg, coded_pixels) && holds(&pdf, coded_pixels));
    for written in [in_svg, pdf, png] {
        assert!(!holds(&written, SECRET) && !holds(&written, b"Exif"));
    }
}

#[test]
fn an_image_can_be_clipped_and_keeps_its_place_among_fills() {
    let folder = Folder::new();
    quarters().save(folder.path("a.png")).unwrap();
    let script = r#"let under = tile([[0, 0], [1, 0], [1, 0.5], [0, 0.5]], ink: "yellow")
                    let part = image("a.png").clip(circle([0.5, 0.25], 0.24))
                    let over = circle([0.6, 0.35], 0.05) + circle([0.4, 0.35], 0.05, ink: "none")
                    emit under + part + over to "out.png" { width: 100px, paper: "cyan" }"#;
    folder.run(script).ok();
    let shown = image::open(folder.path("out.png")).unwrap().into_rgb8();
    let colours =
        [(5, 5), (40, 15), (60, 15), (60, 35), (40, 35)].map(|place| shown[place].0);
    assert_eq!(
        colours,
        [
            [255, 255, 0],
            [250, 0, 0],
            [0, 200, 0],
            [0; 3],
            [0, 255, 255]
        ]
    );
}

#[test]
fn tones_are_means_by_area_and_a_picture_has_two() {
    let folder = Folder::new();
    for (name, greys) in [("three.png", [0, 90, 240]), ("two.png", [200, 90, 200])] {
        image::GrayImage::from_raw(3, 1, greys.into())
            .unwrap()
            .save(folder.path(name))
            .unwrap();
    }
    assert_eq!(
        folder.run(r#"print values(tones(image("three.png"), [1, 2]))"#).ok(),
        "[30, 190]\n"
    );
    assert_eq!(
        folder.run(r#"print picture(image("two.png"))"#).ok(),
        ".#.\n"
    );
    folder
        .run(r#"print picture(image("three.png"))"#)
        .fails(2, "has 3 tones");
    folder
        .run(r#"emit image("two.png") to "a.json""#)
        .fails(2, "cannot be written as JSON");
}

type Tags<'a> = &'a [(u16, &'a [u16])];

/// An uncompressed TIFF of 2 × 1 pixels. Each page is a list of further tags, and the bytes
/// of its pixels.
fn tiff(pages: &[(Tags, &[u8])]) -> Vec<u8> {
    let mut file = b"II*\0\0\0\0\0".to_vec();
    let mut link = 4;
    for (tags, pixels) in pages {
        let strip = [file.len(), pixels.len()].map(|number| [number as u16]);
        file.extend(*pixels);
        let mut all: Vec<(u16, &[u16])> =
            vec![(256, &[2]), (257, &[1]), (273, &strip[0]), (279, &strip[1])];
        all.extend(*tags);
        all.sort();

        let mut directory = (all.len() as u16).to_le_bytes().to_vec();
        for (tag, values) in all {
            let mut bytes: Vec<u8> =
                values.iter().flat_map(|value| value.to_le_bytes()).collect();
            if bytes.len() > 4 {
                let place = file.len() as u32;
                file.append(&mut bytes);
                bytes.extend(place.to_le_bytes());
            }
            bytes.resize(4, 0);
            directory.extend(
                [
                    &tag.to_le_bytes()[..],
                    &[3, 0],
                    &(values.len() as u32).to_le_bytes(),
                    &bytes,
                ]
                .concat(),
            );
        }
        let start = file.len() as u32;
        file[link..link + 4].copy_from_slice(&start.to_le_bytes());
        file.extend(directory);
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

#[test]
fn each_kind_of_image_is_read_or_refused_with_its_cause() {
    let grey: Tags = &[(258, &[8]), (262, &[1])];
    let palette = [[0, 0x3300, 0xcc00, 0]; 3].concat();
    let cases: [(Vec<u8>, Result<&str, &str>); 11] = [
        (
            tiff(&[(&[(258, &[2]), (262, &[3]), (320, &palette)], &[0b1001_0000])]),
            Ok("204  51"),
        ),
        (
            tiff(&[(&[(258, &[4]), (262, &[0])], &[0x3f])]),
            Ok("204   0"),
        ),
        (
            tiff(&[(&[(258, &[1]), (262, &[1]), (266, &[2])], &[0b01])]),
            Ok("255   0"),
        ),
        (
            tiff(&[(
                &[(258, &[8; 3]), (262, &[6]), (277, &[3]), (530, &[1, 1])],
                &[200, 128, 128, 150, 128, 128],
            )]),
            Ok("200 150"),
        ),
        (
            tiff(&[
                (grey, &[7, 8]),
                (&[(254, &[1]), (258, &[8]), (262, &[1])], &[0, 0]),
            ]),
            Ok("7 8"),
        ),
        (
            tiff(&[(grey, &[7, 8]), (grey, &[0, 0])]),
            Err("second page"),
        ),
        (
            tiff(&[(&[(258, &[8; 3]), (262, &[8]), (277, &[3])], &[0; 6])]),
            Err("Lab colours"),
        ),
        (
            tiff(&[(&[(258, &[1]), (259, &[3]), (262, &[0])], &[0; 6])]),
            Err("Group 3"),
        ),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic".to_vec(), Err("HEIC")),
        (b"GIF89a\x01\0\x01\0".to_vec(), Err("GIF")),
        (photograph(1)[..700].to_vec(), Err("cut off")),
    ];
    for (file, expected) in cases {
        let folder = Folder::new();
        let ran = folder
            .write("a.jpg", file)
            .run("print tones(image(\"a.jpg\"), [1, 2])");
        match expected {
            Ok(tones) => assert_eq!(ran.ok().trim_end(), tones),
            Err(cause) => drop(ran.fails(2, cause)),
        }
    }
}
