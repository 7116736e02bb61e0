//! Contents, references, footnotes, Markdown, and the furniture of a book's pages.

use crate::support::pages::{Line, MILLIMETRE, pages, svgs, texts};
use crate::support::{Folder, run};

fn page_with(pages: &[Vec<Line>], is_it: impl Fn(&Line) -> bool) -> usize {
    let found: Vec<usize> = (1..)
        .zip(pages)
        .filter(|(_, page)| page.iter().any(&is_it))
        .map(|it| it.0)
        .collect();
    assert_eq!(found.len(), 1, "{found:?}");
    found[0]
}

fn raised(number: usize) -> String {
    let digits: Vec<char> = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().collect();
    number
        .to_string()
        .bytes()
        .map(|digit| digits[usize::from(digit - b'0')])
        .collect()
}

#[test]
fn every_cited_page_is_the_page_of_its_target() {
    for words in [40, 95, 170, 333] {
        let document = format!(
            r#"document([contents, [[
                 heading("Head{{k}}", level: 1 + k % 2, name: "h{{k}}"),
                 "Ref{{k}} " + page_of("h{{61 - k}}") + " " + page_of("p{{k}}"),
                 join(["word" for w in 1..({words} + 7 * k)], " "),
                 plate(work, title: "Plate{{k}}", name: "p{{k}}", width: 2cm),
               ] for k in 1..60]])"#
        );
        let pages = pages(&document, "page: a5");
        let all: Vec<&Line> = pages.iter().flatten().collect();
        let text_size = all[0].size;
        let head = |k: usize| {
            page_with(&pages, |it| {
                it.text == format!("Head{k}") && it.size > text_size
            })
        };
        for k in 1..=60 {
            assert_eq!(
                texts_of(&all[2 * k - 2..2 * k]),
                [format!("Head{k}"), head(k).to_string()]
            );
            let plate = page_with(&pages, |it| it.text == format!("Plate{k}"));
            let cited = format!("Ref{k} {} {plate}", head(61 - k));
            assert!(all.iter().any(|line| line.text == cited), "{cited}");
        }
    }
}

fn texts_of(lines: &[&Line]) -> Vec<String> {
    lines.iter().map(|line| line.text.clone()).collect()
}

#[test]
fn a_footnote_starts_on_the_page_of_its_mark_and_nothing_overlaps_or_is_lost() {
    for longest in [3, 60, 400] {
        let note = |k: &str| {
            format!(
                r#"footnote("Note{{{k}}} " + join(["n" for w in 0..({k} * {k} * 7 % {longest})], " "))"#
            )
        };
        let document = format!(
            r#"document([[
                 "Text{{k}}" + {} + " " + join(["word" for w in 1..(k * 13 % 90)], " "),
                 plate(work, title: "Plate" + {}, width: 3cm),
                 {{ Field: "Value" + {} }},
               ] for k in 1..15])"#,
            note("(3 * k - 2)"),
            note("(3 * k - 1)"),
            note("(3 * k)"),
        );
        let pages = pages(&document, "page: a5");
        for k in 1..=45 {
            let is_mark = |line: &Line| {
                let first = line.text.split(' ').next().unwrap();
                first.trim_start_matches(|c: char| c.is_ascii()) == raised(k)
                    && first != raised(k)
            };
            let note = page_with(&pages, |it| it.text.starts_with(&format!("Note{k} ")));
            assert_eq!(page_with(&pages, is_mark), note, "note {k} of {longest}");
        }
        let words = pages.iter().flatten().flat_map(|line| line.text.split(' '));
        let written: usize = (1..=45).map(|k| 1 + k * k * 7 % longest).sum();
        assert_eq!(words.filter(|&word| word == "n").count(), written);
        for page in &pages {
            assert!(page.windows(2).all(|pair| pair[1].y >= pair[0].y));
            assert!(page.last().unwrap().y < 196.0 * MILLIMETRE);
        }
    }
}

#[test]
fn a_note_or_a_row_that_is_longer_than_a_page_goes_on_to_the_next() {
    let long = r#"join(["w{k}" for k in 1..3000], " ")"#;
    for part in [
        format!(r#""Text" + footnote({long})"#),
        format!("[{{ a: 1, b: {long} }}]"),
        format!("{{ b: {long} }}"),
    ] {
        let pages = pages(
            &format!(r#"document(["Start", {part}, "End"])"#),
            "page: a5",
        );
        let words = pages.iter().flatten().flat_map(|line| line.text.split(' '));
        let numbers: Vec<usize> = words
            .filter_map(|word| word.strip_prefix('w')?.parse().ok())
            .collect();
        assert_eq!(numbers, (1..=3000).collect::<Vec<_>>());
        assert!(pages.len() > 2 && pages[0].len() > 20);
    }
}

#[test]
fn facing_pages_mirror_their_margins_and_have_their_running_heads() {
    let document = r#"document([
        "one", page_break, heading("Chapter"), "two", page_break, heading("Section", level: 2), "three"
    ], title: "Book\nSubtitle")"#;
    let style =
        "page: a5, running_heads: true, margin: { inner: 30mm, outer: 10mm }, bleed: 3mm";
    let pages = pages(document, style);
    let left_of = |page: usize| (pages[page].last().unwrap().x / MILLIMETRE).round();
    assert_eq!([0, 1, 2].map(left_of), [33.0, 13.0, 33.0]);
    assert_eq!(texts(&pages[0]), ["Book", "Subtitle", "one"]);
    assert_eq!(texts(&pages[1]), ["Book", "Chapter", "two"]);
    assert_eq!(texts(&pages[2]), ["Chapter", "Section", "three"]);
    assert!(svgs(document, style)[0].contains(r#"height="216mm""#));
}

#[test]
fn a_cover_fills_its_page_and_the_bleed() {
    let folder = Folder::new();
    let script = r###"emit document(["Text"], cover: picture("##")) to "a.png" { page: a5, bleed: 5mm, dpi: 30, page_numbers: true }"###;
    folder.run(script).ok();
    let cover = image::open(folder.path("a-1.png")).unwrap().into_luma8();
    assert!(cover.pixels().all(|pixel| pixel[0] == 0));
}

#[test]
fn a_language_hyphenates_by_its_own_rules() {
    let broken = |word: &str, language: &str| {
        let style =
            format!("width: 22mm, height: 9cm, margin: 0, text_size: 10pt, {language}");
        texts(&pages(&format!("document([\"{word}\"])"), &style)[0]).join("|")
    };
    assert_eq!(
        broken("tentoonstellingscatalogus", "language: \"nl\""),
        "tentoonstel-|lingscatalogus"
    );
    assert!(!broken("tentoonstellingscatalogus", "").contains('-'));
    assert!(!broken("pstruycken.nl/tentoonstellingen", "language: \"nl\"").contains('-'));
}

#[test]
fn a_plate_keeps_its_width_alone_and_in_a_catalogue() {
    let plate = r#"plate(work, title: "P", width: 35mm, paper: "ivory")"#;
    for value in [
        format!("document([{plate}])"),
        format!("catalogue([{plate}, work])"),
    ] {
        for style in ["page: a4", "", "width: 20cm"] {
            let folder = Folder::new();
            let script = format!(
                "let work = picture(\"#.\")\nemit {value} to \"a.png\" {{ dpi: 254, {style} }}"
            );
            folder.run(&script).ok();
            let image = image::open(folder.path("a.png")).unwrap().into_rgb8();
            let ivory = image
                .enumerate_pixels()
                .filter(|it| it.2.0 == [255, 255, 240])
                .map(|it| it.1);
            let rows: std::collections::BTreeSet<u32> = ivory.collect();
            assert!(
                rows.len().abs_diff(175) <= 2,
                "{value} {style}: {}",
                rows.len()
            );
        }
    }
}

#[test]
fn every_word_on_a_page_can_be_replaced() {
    let parts = r#"document([
        plate(compare(work, work), note: "Geen verschil"),
        plate([{ a: 1, b: 2 }], headings: ["Een", "Twee"]),
        plate([{ a: 3 }], headings: []),
        { Datering: 1970, Uit_het_bezit_van: "Swart" },
        cube([[[5]]]),
    ])"#;
    assert_eq!(
        texts(&pages(parts, r#"labels: ["Vlak"]"#)[0]),
        [
            "Geen verschil",
            "Een",
            "Twee",
            "1",
            "2",
            "3",
            "Datering",
            "1970",
            "Uit het bezit van",
            "Swart",
            "Vlak",
            "5"
        ]
    );
}

#[test]
fn markdown_is_set_as_its_parts() {
    let folder = Folder::new();
    folder.write(
        "a.md",
        "\u{feff}Title\r\n=====\r\n\r\nOne *line*\r\nwraps.[^N] <b>raw</b>\r\n\r\n3. three\r\n4. four\r\n   - inner\r\n\r\n\
         > quoted\r\n\r\n| A | B |\r\n|---|--:|\r\n| x |\r\n\r\n#### Deep {#d}\r\n\r\np. [](#d)\r\n\r\n[^n]: The note.\r\n",
    );
    folder.run(r#"emit markdown(read("a.md")) to "a.svg""#).ok();
    assert_eq!(
        texts(&crate::support::pages::lines_of(&folder.read("a.svg"))),
        [
            "Title",
            "One line wraps.¹ <b>raw</b>",
            "3.",
            "three",
            "4.",
            "four",
            "•",
            "inner",
            "quoted",
            "A",
            "B",
            "x",
            "Deep",
            "p. 1",
            "¹",
            "The note."
        ]
    );
}

fn texts_in_markdown(markdown: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("a.md", markdown);
    folder.run(r#"emit document(markdown(read("a.md"))) to "a.svg""#).ok();
    let lines = crate::support::pages::lines_of(&folder.read("a.svg"));
    lines.into_iter().map(|line| line.text).collect()
}

#[test]
fn a_heading_keeps_all_braces_but_those_of_its_name() {
    let headings =
        "# Set {1, 2}\n# Red {red} {#a_b}\n# Code `{#c}`\n# No {#1 and #2}\n[](#a_b)";
    assert_eq!(
        texts_in_markdown(headings),
        [
            "Set {1, 2}",
            "Red {red}",
            "Code {#c}",
            "No {#1 and #2}",
            "1"
        ]
    );
}

#[test]
fn a_footnote_keeps_the_numbers_of_a_list_and_the_rows_of_a_table() {
    let text = "A[^STRASSE] [top](#)\n\n[^straße]: Steps:\n\n    3. one\n    4. two\n\n    \
                | a | b |\n    |---|---|\n    | 1 | 2 |\n";
    assert_eq!(
        texts_in_markdown(text),
        [
            "A¹ top", "¹", "Steps:", "3. one", "4. two", "a | b", "1 | 2"
        ]
    );
}

#[test]
fn words_that_have_no_place_are_refused() {
    let folder = Folder::new();
    folder.write(
        "a.md",
        "> | a | b |\r\n> |---|---|\r\n> | 1 | 2 | |\r\n> | 3 | 4 | five |\r\n",
    );
    let ran = folder.run(r#"print markdown(read("a.md"))"#);
    assert!(ran.err.contains("a.md:4:"), "{}", ran.err);
    ran.fails(2, "more cells than");

    let with_cover = |note: &str| {
        let cover = format!(r#"plate(circle([0, 0], 1), title: "T", note: {note})"#);
        run(&format!(
            r#"emit document(["x"], cover: {cover}) to "a.pdf" {{ page: a5 }}"#
        ))
    };
    with_cover(r#""Photo""#).ok();
    with_cover(r#"footnote("Photo")"#).fails(2, "no room for a footnote");
    with_cover(r#"join(["word{k}" for k in 1..120], " ")"#).fails(2, "too long");
}

#[test]
fn every_kind_of_line_end_parts_two_words() {
    let folder = Folder::new();
    folder.write("a.csv", "Text\n\"a\u{b}b\u{c}c\u{85}d\r\ne\"\n");
    let script = r#"let d = document([table(read("a.csv"), header: 1).first().text])
                    for end in ["svg", "html"] { emit d to "a.{end}" }"#;
    folder.run(script).ok();
    let lines = crate::support::pages::lines_of(&folder.read("a.svg"));
    assert_eq!(texts(&lines), ["a", "b", "c", "d", "e"]);
    assert!(folder.read("a.html").contains("a<br>b<br>c<br>d<br>e"));
}

#[test]
fn references_survive_a_split_and_a_list_in_a_cell() {
    let document = r#"document([
        heading("H", name: "h"),
        join(split("see p. " + page_of("h") + footnote("a note") + " too", " "), "_"),
        { Owners: ["x" + footnote("b"), "y"] }])"#;
    assert_eq!(
        texts(&pages(document, "page: a5")[0]),
        [
            "H",
            "see_p._1¹_too",
            "Owners",
            "x²",
            "y",
            "¹",
            "a note",
            "²",
            "b"
        ]
    );
}

#[test]
fn a_catalogue_keeps_its_rows_when_its_captions_have_footnotes() {
    for (columns, rows) in [(1, 3), (2, 3), (3, 2), (3, 4)] {
        let on_a_page = columns * rows;
        let document = format!(
            r#"document([catalogue([plate(work, title: "P" + footnote("N")) for k in 1..{}],
                 columns: {columns}, rows: {rows})])"#,
            2 * on_a_page
        );
        let captions =
            |page: &Vec<Line>| page.iter().filter(|it| it.text.starts_with('P')).count();
        let counts: Vec<usize> =
            pages(&document, "page: a4").iter().map(captions).collect();
        assert_eq!(counts, [on_a_page; 2]);
    }
}

#[test]
fn a_short_note_starts_beside_its_mark_after_a_long_one() {
    for lines_before in (0..40).step_by(4) {
        let document = format!(
            r#"document([["line" for k in 0..{lines_before}],
                 "A" + footnote(join(["word" for k in 1..280], " ")) + " B" + footnote("Short")])"#
        );
        let pages = pages(&document, "page: a5");
        assert_eq!(
            page_with(&pages, |it| it.text == "A¹ B²"),
            page_with(&pages, |it| it.text == "Short")
        );
    }
}

#[test]
fn any_markdown_gives_pages_or_a_message() {
    let pieces = [
        "a", " ", "\n", "\n\n", "# ", "- ", "1. ", "> ", "*", "**", "`", "```", "[",
        "](#x)", "]", "[^n]", "[^n]: ", "|", "|-|", "{#x}", "    ", "---", "<p>", "é",
        "[](#x)", "\u{a0}",
    ];
    let dice = &mut crate::support::simulate::Dice::new(1);
    for _ in 0..crate::support::thorough::cases(40, 400) {
        let text: String = (0..40)
            .map(|_| pieces[dice.between(0.0, pieces.len() as f64) as usize])
            .collect();
        let folder = Folder::new();
        folder.write("a.md", &text);
        let ran = folder.run(
            r#"let d = document([markdown(read("a.md")), heading("X", name: "x")])
               for end in ["svg", "html"] { emit d to "a.{end}" { language: "en" } }"#,
        );
        assert!([0, 2].contains(&ran.status), "{text}: {}", ran.err);
    }
    let deep = format!("print markdown(\"{}a\")", "> ".repeat(5000));
    run(&deep).fails(3, "nest lists, quotations and emphasis less deeply");
}

#[test]
fn a_deeply_nested_list_keeps_every_item_clear_of_its_bullet() {
    let item = |level: usize| format!("{}- item{level}\\n", "  ".repeat(level));
    let list: String = (0..40).map(item).collect();
    let pages = pages(&format!("document(markdown(\"{list}\"))"), "page: a4");
    let lines: Vec<&Line> = pages.iter().flatten().collect();
    assert_eq!(lines.len(), 80);
    for (level, pair) in lines.chunks(2).enumerate() {
        assert_eq!(texts_of(pair), ["•".into(), format!("item{level}")]);
        assert!(pair[0].x < pair[1].x, "level {level}");
    }
}
