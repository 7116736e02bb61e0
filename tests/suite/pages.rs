//! How documents, catalogues and tables flow over pages. The SVG of each page says where
//! its text stands.

use crate::support::Folder;
use crate::support::pages::{Line, MILLIMETRE, POINT, lines_of, pages, svgs, texts};

#[test]
fn a_short_page_keeps_its_columns_and_its_text_size_and_starts_at_the_top() {
    let pages = pages(
        "catalogue(plates(7), columns: 2, rows: 3)",
        "page: a4, text_size: 9pt",
    );
    assert_eq!(texts(&pages[0]), ["P1", "P2", "P3", "P4", "P5", "P6"]);
    assert_eq!(texts(&pages[1]), ["P7"]);

    let [first, last] = [&pages[0][0], &pages[1][0]];
    assert_eq!((first.x, first.y), (last.x, last.y));
    assert!(pages.iter().flatten().all(|line| line.size == 9.0 * POINT));
}

#[test]
fn one_long_note_costs_only_its_own_row_some_room() {
    let book = |words: usize| {
        let long = format!("[plate(work, title: \"P\", note: join(1..{words}, \" \"))]");
        pages(
            &format!("catalogue(plates(8) + {long} + plates(9), columns: 3, rows: 3)"),
            "",
        )
    };
    let [plain, wordy] = [1, 200].map(book);
    assert_eq!(plain[0][0].y, wordy[0][0].y);

    let titles =
        |page: &Vec<Line>| texts(page).iter().filter(|it| it.starts_with('P')).count();
    assert_eq!(plain.iter().map(titles).collect::<Vec<_>>(), [9, 9]);
    assert_eq!(wordy.iter().map(titles).sum::<usize>(), 18);
    assert!(wordy.iter().all(|page| titles(page) <= 9));
}

#[test]
fn a_sheet_with_a_width_and_a_height_starts_at_the_top_too() {
    let sheet = "catalogue(plates(2), columns: 4, title: \"T\")";
    for size in ["", ", text_size: 9pt"] {
        let style = format!("width: 210mm, height: 297mm, margin: 10mm{size}");
        assert!(pages(sheet, &style)[0][0].y < 20.0 * MILLIMETRE);
    }
}

#[test]
fn with_a_text_size_plates_shrink_to_one_sheet_and_captions_do_not() {
    let style = "width: 20cm, height: 20cm, text_size: 8pt";
    let [page] = &pages("catalogue(plates(12), columns: 2)", style)[..] else {
        panic!("there is no `page`");
    };
    assert_eq!(page.len(), 12);
    assert!(page.iter().all(|line| (line.size - 8.0 * POINT).abs() < 1e-3));
    assert!(page[11].y < 200.0 * MILLIMETRE);
}

#[test]
fn mixed_figures_share_their_lettering_and_rules_and_their_captions_line_up() {
    let figures =
        r#"[sudoku(box: 3), square("1 2\n3 4"), picture("..#."), sudoku(box: 2)]"#;
    let sheet =
        format!("catalogue([plate(f, title: \"C\") for f in {figures}], columns: 4)");
    let svg = &svgs(&sheet, "")[0];
    let (captions, numbers): (Vec<Line>, Vec<Line>) =
        lines_of(svg).into_iter().partition(|line| line.text == "C");
    assert!(captions.len() == 4 && captions.iter().all(|line| line.y == captions[0].y));
    assert!(
        numbers.len() == 101 && numbers.iter().all(|line| line.size == numbers[0].size)
    );

    let widths = svg
        .split("stroke-width=\"")
        .skip(1)
        .filter_map(|it| it.split('"').next());
    let widths: std::collections::BTreeSet<&str> = widths.collect();
    assert_eq!(
        widths.len(),
        3,
        "thin, heavy and the picture's frame: {widths:?}"
    );
}

#[test]
fn wherever_a_page_ends_a_heading_stays_with_what_follows_and_nothing_is_lost() {
    for next in [
        "\"one\\ntwo\\nthree\"",
        "plates(1).first()",
        "plates(2)",
        "[{ a: \"one\" }]",
    ] {
        let chapter =
            format!("[\"line\" for k in 1..n] + [heading(\"H\"), {next}, page_break]");
        let pages = pages(
            &format!("document([{chapter} for n in 14..30])"),
            "page: a5",
        );

        let all = || pages.iter().flatten();
        assert_eq!(
            all().filter(|line| line.text == "line").count(),
            (14..=30).sum::<usize>()
        );
        assert!(all().all(|line| line.y < (210.0 - 14.0) * MILLIMETRE));
        assert!(pages.len() > 17);
        for page in &pages {
            let texts = texts(page);
            assert_ne!(texts.last(), Some(&"H"));
            assert_eq!(
                texts.contains(&"H"),
                texts.contains(&"one") || texts.contains(&"P1")
            );
            assert_eq!(texts.contains(&"two"), texts.contains(&"three"));
        }
    }
}

#[test]
fn a_table_repeats_its_header_as_it_was_written() {
    let table = r#"table("No.;Input line\n" + join(["{n};x" for n in 1..120], "\n"))"#;
    let pages = pages(table, "page: a5");
    assert!(pages.len() > 2);

    let mut numbers = Vec::new();
    for page in &pages {
        assert_eq!(texts(page)[..2], ["No.", "Input line"]);
        numbers.extend(page.iter().filter_map(|line| line.text.parse::<usize>().ok()));
    }
    assert!(numbers.into_iter().eq(1..=120));
}

#[test]
fn pages_are_numbered_but_for_a_title_page() {
    let book = r#"document([page_break, "a", page_break, page_break, "b", page_break], title: "T")"#;
    let pages = pages(book, "page_numbers: true");
    let found: Vec<_> = pages.iter().map(|page| texts(page).join(" ")).collect();
    assert_eq!(found, ["T", "a 2", "3", "b 4"]);
}

#[test]
fn pages_have_their_named_sizes() {
    for (style, size) in [
        ("", ["210mm", "297mm"]),
        ("page: a3, landscape: true", ["420mm", "297mm"]),
        ("page: letter", ["8.5in", "11in"]),
        ("width: 17cm, height: 24cm", ["17cm", "24cm"]),
    ] {
        let svg = svgs("document([\"a\"])", style).remove(0);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let length = |name| document.root_element().attribute(name).unwrap();
        assert_eq!(["width", "height"].map(length), size);
    }
}

#[test]
fn emphasis_survives_joining_and_plain_text_has_no_markup() {
    let svg = &svgs(
        r#"join([italic("a " + bold("b")), "*<i>{mono(1)}"], " & ")"#,
        "",
    )[0];
    assert_eq!(texts(&lines_of(svg)), ["a b & *<i>1"]);
    assert!(svg.contains(r#"<tspan font-style="italic" font-weight="bold">b</tspan>"#));
    assert!(svg.contains("DejaVu Sans Mono"));
    assert_eq!(
        crate::support::run(r#"print [italic("a") + "b" == "ab", bold(1)]"#).ok(),
        "[true, \"1\"]\n"
    );
}

#[test]
fn symbols_stand_for_the_values_in_ascending_order() {
    let shown = |value: &str| texts(&pages(value, "symbols: \"AB Dé\"")[0]).concat();
    assert_eq!(shown("grid([[30, -1], [7, 20]])"), "DAB");
    assert_eq!(shown("sudoku(\"4.....2.........\")"), "DB");
}

#[test]
fn outlined_text_needs_no_font() {
    let svg = &svgs("document([\"abc\"])", "outline_text: true")[0];
    assert!(!svg.contains("<text") && svg.contains("<path"));
}

#[test]
fn a_pdf_has_all_the_pages_and_no_date_and_the_same_bytes_every_time() {
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::new();
        folder.run(r#"emit document([heading("a"), page_break, "b"], title: "T") to "a.pdf""#).ok();
        std::fs::read(folder.path("a.pdf")).unwrap()
    });
    assert_eq!(first, second);
    let text = String::from_utf8_lossy(&first);
    assert!(text.contains("/Count 2") && !text.contains("Date"));
}

#[test]
fn a_font_file_is_used_and_a_damaged_one_never_causes_a_panic() {
    let font = dejavu::serif::regular();
    let folder = Folder::new();
    let run = |bytes: &[u8], format: &str| {
        let words = r#""Office " + italic("é") + bold("ß")"#;
        let script = format!("emit {words} to \"a.{format}\" {{ font: \"f.ttf\" }}");
        folder.write("f.ttf", bytes).run(&script)
    };
    run(font, "svg").ok();
    assert!(folder.read("a.svg").contains("&apos;DejaVu Serif&apos;"));

    run(b"<html>", "pdf").fails(2, "not a font");
    run(b"wOF2....", "pdf").fails(2, "WOFF");
    run(&font[..font.len() / 2], "pdf")
        .fails(2, "damaged")
        .fails(2, "script.grid:1:");

    // The directory and the small tables that say where everything is come first.
    for (round, start) in (12..font.len())
        .step_by(9973)
        .chain((12..400).step_by(11))
        .enumerate()
    {
        let mut damaged = font.to_vec();
        let length = if start < 400 { 3 } else { 9000 };
        damaged
            .iter_mut()
            .skip(start)
            .take(length)
            .for_each(|byte| *byte ^= 0xa5);
        let ran = run(&damaged, ["pdf", "png"][round % 2]);
        assert!(
            ran.status == 0 || ran.status == 2 && ran.err.contains("help:"),
            "{start}: {ran:?}"
        );
    }
}
