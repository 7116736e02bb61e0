//! The jobs that draw books and tiles.

use crate::harness::Bench;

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
