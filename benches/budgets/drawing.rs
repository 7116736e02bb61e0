//! The jobs that draw books, tiles and other drawings.

use image::codecs::jpeg::JpegEncoder;

use crate::harness::{Bench, Cost};

/// Each work has a picture of 56 x 56 squares that no other has.
fn works(count: usize) -> String {
    format!(
        r#"let work(n) = tiling(copies: 7, elements: [40 21 22 25], choice: aleadub, seed: n)
           let works = [{{ no: n, picture: work(n), input: work(n).input() }} for n in 1..{count}]
        "#
    )
}

fn book(plates: usize) -> String {
    works(plates)
        + r#"let entry(w) = plate(w.picture, title: italic("Study {w.no}") + ", 1971", note: mono(w.input))
             emit document([catalogue([entry(w) for w in works], columns: 2)]) to "book.pdf" {
               page: a4, page_numbers: true
             }"#
}

const FIGURES_FOR_TYPST: &str = r#"
    for w in works { emit w.picture to "figures/{w.no}.svg" }
    emit [{ no: w.no, input: w.input } for w in works] to "works.csv"
"#;

const BOOK_IN_TYPST: &str = r#"
#set page(paper: "a4", margin: 20mm, numbering: "1")
#set text(size: 10pt)
#let entry(w) = block(breakable: false)[
  #image("figures/" + w.no + ".svg", width: 100%)
  #emph[Study #w.no], 1971 \ #raw(w.input)
]
#grid(columns: (1fr, 1fr), gutter: 24pt, ..csv("works.csv", row-type: dictionary).map(entry))
"#;

/// gridlang makes its figures within its time, and Typst is given them.
pub fn book_beside_typst(bench: &mut Bench) {
    const PLATES: usize = 1000;

    let cost = bench.script(&book(PLATES));
    bench.write("figures.grid", works(PLATES) + FIGURES_FOR_TYPST);
    bench.prepare(&["run", "figures.grid"]);
    bench.write("book.typ", BOOK_IN_TYPST);
    let compile = ["compile", "--ignore-system-fonts", "book.typ", "typst.pdf"];
    let baseline = bench.measure("typst", &compile);
    bench.beside("A PDF of 1,000 plates", cost, "Typst", baseline, 1.0);
}

const PHOTOGRAPHS_IN_GRIDLANG: &str = r#"
    let entry(w) = [
      heading("Study {w.no}", level: 2),
      catalogue([plate(image("photographs/{w.no}.jpg"), title: "Photograph"), plate(w.picture, title: "Design")], columns: 2),
      { Date: 1971, Input: mono(w.input) },
    ]
    emit document([contents, [entry(w) for w in works]]) to "book.pdf" { page: a4, page_numbers: true }
"#;

const PHOTOGRAPHS_IN_TYPST: &str = r#"
#set page(paper: "a4", margin: 20mm, numbering: "1")
#set text(size: 10pt)
#outline(title: none)
#for w in csv("works.csv", row-type: dictionary) [
  == Study #w.no
  #grid(columns: (1fr, 1fr), gutter: 24pt,
    [#image("photographs/" + w.no + ".jpg", width: 100%) Photograph],
    [#image("figures/" + w.no + ".svg", width: 100%) Design])
  #table(columns: 2, stroke: none, [Date], [1971], [Input], raw(w.input))
]
"#;

pub fn photographs_beside_typst(bench: &mut Bench) {
    const ENTRIES: usize = 200;
    const SIZE: [u32; 2] = [4000, 3000];

    // The grain gives it about the bytes that a phone's photograph has.
    let pixel = |x: u32, y: u32| {
        let grain =
            (x * 7 + y * 31_337).wrapping_pow(2).wrapping_mul(2_654_435_761) >> 28;
        image::Rgb([x / 20, y / 15, (x + y) / 35].map(|level| (level + grain) as u8))
    };
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 88)
        .encode_image(&image::RgbImage::from_fn(SIZE[0], SIZE[1], pixel))
        .unwrap();
    // Each gets a table of quantisation of its own, so that no program can store one for all.
    let table = file.windows(2).position(|pair| pair == [0xff, 0xdb]).unwrap();
    std::fs::create_dir_all(bench.path("photographs")).unwrap();
    for number in 1..=ENTRIES {
        file[table + 68] = number as u8;
        bench.write(&format!("photographs/{number}.jpg"), &file);
    }

    let cost = bench.script(&(works(ENTRIES) + PHOTOGRAPHS_IN_GRIDLANG));
    bench.write("figures.grid", works(ENTRIES) + FIGURES_FOR_TYPST);
    bench.prepare(&["run", "figures.grid"]);
    bench.write("book.typ", PHOTOGRAPHS_IN_TYPST);
    let baseline = bench.measure(
        "typst",
        &["compile", "--ignore-system-fonts", "book.typ", "typst.pdf"],
    );

    let job = format!(
        "A book of {ENTRIES} photographs, each of 12 megapixels and {:.1} MB",
        file.len() as f64 / 1e6
    );
    bench.beside(
        &job,
        cost,
        &format!("Typst, in {:.0} MB", baseline.megabytes),
        baseline,
        1.0,
    );
    let decoded = ENTRIES as f64 * f64::from(3 * SIZE[0] * SIZE[1]) / 1e6;
    bench.hold(&job, cost.megabytes, decoded, "MB");
}

pub fn longer_book(bench: &mut Bench) {
    bench.script_growth("A PDF of 1,000 plates", [1000, 10_000], book);
}

pub fn more_tiles(bench: &mut Bench) {
    bench.script_growth("40,000 tiles with a fill and a line, to SVG", [200, 2000], |rows| {
        format!(
            r#"let t = tile("M 0 0 H .5 A .5 .5 0 0 1 0 .5") + tile("M .5 1 A .5 .5 0 0 1 1 .5", stroke: 0.1)
               emit tiling(elements: [t.rotate(90 * k) for k in 0..3], size: [{rows}, 200], choice: aleadub, seed: 1) to "t.svg""#
        )
    });
}

const HEXAGONS: &str = "40,000 hexagons, merged and written";

/// Hexagons in 200 columns. A third are left out, so that the outline has many islands and holes.
fn hexagons(count: usize) -> String {
    format!(
        r#"let hexagon = tile([[cos(60 * k), sin(60 * k)] for k in 0..5])
           let at(q, r) = hexagon.move(right: 1.5 * q, down: sqrt(3) * (r + q % 2 / 2.0))
           let places = [n for n in 0..{count} * 3 if n * n % 1009 % 3 > 0].take({count})
           let all = sum([at(n % 200, n / 200) for n in places])
           emit all to "hexagons.svg"
        "#
    )
}

/// It prints the seconds that the union alone takes, and its length.
const HEXAGONS_IN_SHAPELY: &str = r#"
import math, time, shapely
corners = [(math.cos(math.radians(60 * k)), math.sin(math.radians(60 * k))) for k in range(6)]
def at(q, r):
    x, y = 1.5 * q, math.sqrt(3) * (r + q % 2 / 2)
    return shapely.Polygon([(round(x + a, 6), round(y + b, 6)) for a, b in corners])
places = [n for n in range(120001) if n * n % 1009 % 3 > 0][:40000]
hexagons = [at(n % 200, n // 200) for n in places]
started = time.perf_counter()
union = shapely.unary_union(hexagons)
print(time.perf_counter() - started, union.length)
"#;

/// gridlang's time is for the whole run, and shapely's for the union alone.
pub fn hexagons_beside_shapely(bench: &mut Bench) {
    let cost = bench.script(&hexagons(40_000));
    bench.write("length.grid", hexagons(40_000) + "print all.length");
    bench.prepare(&["run", "length.grid"]);
    let length: f64 = bench.read("output").trim().parse().unwrap();

    bench.write("hexagons.py", HEXAGONS_IN_SHAPELY);
    let whole = bench.measure("python3", &["hexagons.py"]);
    let printed = bench.read("output");
    let figures: Vec<f64> =
        printed.split_whitespace().map(|it| it.parse().unwrap()).collect();
    assert!(
        (length / figures[1] - 1.0).abs() < 1e-4,
        "gridlang and shapely disagree"
    );
    bench.beside(
        HEXAGONS,
        cost,
        "shapely",
        Cost { seconds: figures[0], ..whole },
        1.0,
    );
}

pub fn more_hexagons(bench: &mut Bench) {
    let [small, large] = [40_000, 400_000].map(|count| bench.script(&hexagons(count)));
    bench.growth(HEXAGONS, small, large);
    bench.hold(
        HEXAGONS,
        large.seconds / small.seconds,
        15.0,
        "times the time",
    );
}

pub fn longer_fold(bench: &mut Bench) {
    bench.script_growth("A fold of 50,000 steps, that adds to a list and a drawing", [50_000, 500_000], |steps| {
        format!(
            r#"let dot = tile("M 0 0 H 1 V 1")
               let step(s, n) = {{ list: s.list + [n], drawing: s.drawing + dot }}
               print count((fold s = {{ list: [], drawing: dot }} for n in 1..{steps} then step(s, n)).list)"#
        )
    });
}
