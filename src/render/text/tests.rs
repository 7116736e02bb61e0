//! Tests of shaping and line breaking with the built-in fonts.

use kurbo::Shape;

use super::*;
use crate::base::chance::Chance;

fn line_of(text: &str, typeface: Typeface) -> Line {
    Typesetter::new(typeface.into()).label(&text.into()).unwrap()
}

/// The text of each glyph, from left to right.
fn as_seen(line: &Line) -> Vec<&str> {
    let mut spans = line.spans();
    spans.sort_by(|a, b| a.left.total_cmp(&b.left));
    let glyphs = spans.iter().flat_map(|span| span.glyphs);
    glyphs
        .map(|glyph| &line.paragraph.styled.text[glyph.cluster()])
        .collect()
}

fn glyph_ids(text: &str) -> Vec<u32> {
    let line = line_of(text, Typeface::Serif);
    let spans = line.spans();
    spans
        .iter()
        .flat_map(|span| span.glyphs)
        .map(|glyph| glyph.id)
        .collect()
}

#[test]
fn the_built_in_fonts_are_those_of_the_notices() {
    for (typeface, mono, family) in [
        (Typeface::Serif, false, "Libertinus Serif"),
        (Typeface::Sans, false, "DejaVu Sans"),
        (Typeface::Serif, true, "DejaVu Sans Mono"),
    ] {
        for [italic, bold] in [[false, false], [true, false], [false, true], [true, true]]
        {
            let face = Typefaces::from(typeface.clone())
                .faces(Emphasis { italic, bold, mono })
                .next()
                .unwrap();
            let file = skrifa::FontRef::new((*face.font.bytes).as_ref()).unwrap();
            let found = skrifa::MetadataProvider::attributes(&file);

            assert_eq!(face.font.family, family);
            assert_eq!(found.style != skrifa::attribute::Style::Normal, italic);
            assert_eq!(found.weight.value() > 500.0, bold);
        }
        assert!(FONT_NOTICES.contains(family));
    }
}

#[test]
fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
    for typeface in [Typeface::Serif, Typeface::Sans] {
        assert_eq!(
            as_seen(&line_of("a אבג 12 ד b", typeface)).concat(),
            "a ד 12 גבא b"
        );
    }
}

#[test]
fn arabic_letters_are_joined() {
    let alone = glyph_ids("ب");
    let joined = glyph_ids("ببب");
    assert!(!joined.contains(&0) && !joined.contains(&alone[0]));
    assert!(joined[0] != joined[1] && joined[1] != joined[2]);
}

#[test]
fn pairs_are_kerned() {
    let width = |text| line_of(text, Typeface::Serif).width();
    assert!(width("AV") < width("A") + width("V") - 0.03);
}

#[test]
fn an_accent_is_the_same_however_it_is_written_and_a_second_one_stands_clear() {
    assert_eq!(glyph_ids("e\u{301}"), glyph_ids("é"));

    let top = |text| {
        line_of(text, Typeface::Sans).spans()[0]
            .outline()
            .bounding_box()
            .min_y()
    };
    assert!(top("q\u{308}\u{301}") < top("q\u{308}") - 0.1);
    assert!(top("Q\u{308}") < top("Q") - 0.1);
}

#[test]
fn an_input_line_ends_in_no_stray_numbers() {
    let typesetter = Typesetter::new(Typeface::Sans.into());
    let input: Styled = "4 7 22 22 22 24 RATIODUB 4 1 4 2 2 3 3 4 2 1 3 1 2 4 1 3".into();
    for room in 10..30 {
        let lines = typesetter.lines(&input, room.into(), 0.4, None);
        let plainly = typesetter.lines(&input, room.into(), 0.0, None);
        assert_eq!(lines.len(), plainly.len());
        assert!(lines.last().unwrap().text().len() > 5, "{room}");
    }
}

#[test]
fn lines_fit_and_lose_nothing_but_spaces() {
    let pieces = [
        "a", "office", " ", "  ", "-", "\u{a0}", "\n", "אב", "بب", "e\u{301}", "漢", "12",
    ];
    let typesetter = Typesetter::new(Typeface::Serif.into());
    let visible = |text: &str| text.replace([' ', '\n'], "");
    let chance = &mut Chance::new(3);
    for _ in 0..2000 {
        let length = chance.below(20);
        let text: String =
            (0..length).map(|_| pieces[chance.below(pieces.len())]).collect();
        let room = 2.0 + chance.below(8) as f64;
        let lines = typesetter.lines(&text.as_str().into(), room, 0.4, None);

        let kept: String = lines.iter().map(Line::text).collect();
        assert_eq!(visible(&kept), visible(&text));
        for line in &lines {
            let spans = line.spans();
            let advances = spans.iter().flat_map(|span| {
                span.glyphs
                    .iter()
                    .map(|glyph| f64::from(glyph.advance) * span.face.scale)
            });
            assert!(
                (advances.sum::<f64>() - line.width()).abs() < 1e-6,
                "{text:?}"
            );
            assert!(line.width() <= room + 1e-5, "{text:?}");
        }
    }
}

#[test]
fn hyphenated_lines_fit_and_lose_nothing() {
    let words = [
        "de",
        "tentoonstelling",
        "officieel",
        "Computerstructuren",
        "van",
        "schilderijen,",
        "één",
    ];
    let typesetter = Typesetter::new(Typeface::Serif.into());
    let dutch = Language::parse("nl-BE").unwrap();
    let chance = &mut Chance::new(4);
    let mut hyphens = 0;
    for _ in 0..500 {
        let text: Vec<&str> = (0..chance.below(30))
            .map(|_| words[chance.below(words.len())])
            .collect();
        let room = 3.0 + chance.below(20) as f64;
        let lines = typesetter.lines(&text.join(" ").into(), room, 0.12, Some(&dutch));
        let kept: String = lines.iter().map(Line::text).collect();
        assert_eq!(kept.replace([' ', '-'], ""), text.concat());
        assert!(lines.iter().all(|line| line.width() <= room + 0.05));
        hyphens += kept.matches('-').count();
    }
    assert!(hyphens > 500);
}
