//! Doubtful squares are never passed off as black or white.

use crate::support::{Folder, run};

const PICTURE: &str = r###"let p = picture("#?.\n??#")"###;

#[test]
fn doubt_is_written_and_read_back_in_every_format() {
    let folder = Folder::new();
    let emit = r#"for end in ["txt", "csv", "json", "png"] { emit p to "p.{end}" }"#;
    folder.run(&format!("{PICTURE}\n{emit}")).ok();
    assert_eq!(folder.read("p.txt"), "#?.\n??#\n");
    assert_eq!(folder.read("p.csv"), "1,?,0\n?,?,1\n");
    assert!(folder.read("p.json").contains("[[1,null,0],[null,null,1]]"));
    let image = image::open(folder.path("p.png")).unwrap().into_luma8();
    assert_eq!([30, 90, 150].map(|x| image[(x, 30)][0]), [0, 153, 255]);

    let read =
        r#"for end in ["txt", "csv", "json"] { check picture(read("p.{end}")) == p }"#;
    folder.run(&format!("{PICTURE}\n{read}")).ok();
}

#[test]
fn doubt_follows_transforms_and_is_passed_over() {
    run(&format!(
        r###"{PICTURE}
           check p.invert().mirror() == picture("#?.\n.??")
           check p.doubtful == [[1, 2], [2, 1], [2, 2]] and p.color(1, 2) == blank
           check p.paint(black: p.doubtful) == picture("##.\n###")
           check differences(p, picture("...\n###")) == [[1, 1]]
           check relate(p, picture("##.\n.##")).differing == 0
           let work = tiling("2 3 21 40 VERTIDUB")
           let rows = lines(work, rows)
           check recover(picture([[blank for v in rows.first()]] + [rows.nth(r) for r in 2..12])) == work"###
    ))
    .ok();
}

#[test]
fn a_claim_that_rests_on_doubt_is_untested() {
    for claim in [
        r###"p == picture("##.\n###")"###,
        r###"p != picture("##.\n###")"###,
        "p.color(1, 2) == white",
    ] {
        assert!(
            run(&format!("{PICTURE}\nclaim \"c\": {claim}"))
                .ok()
                .starts_with("untested"),
            "{claim}"
        );
    }
    assert!(
        run(&format!("{PICTURE}\nclaim \"c\": p == p.invert()"))
            .ok()
            .starts_with("refuted")
    );
}

#[test]
fn what_needs_every_colour_refuses_doubt() {
    for needy in [
        "tiling(elements: [p], choice: vertidub)",
        r###"recover(picture("#?\n.#"))"###,
        r###"tiling("#?\n.#")"###,
        r###"puzzle(picture("#?#.\n.#..\n#...\n...#"), seed: 1)"###,
    ] {
        run(&format!("{PICTURE}\nprint {needy}")).fails(2, "doubtful");
    }
}

#[test]
fn a_relation_has_its_steps_as_fields() {
    run(r#"let a = tiling("4 5 40 40 23 24 ALEADUB 4 1 2 1 1 4 4 1 4 2 4 1 1 4 1 4")
           let b = tiling("4 7 40 40 23 24 ALEADUB 4 1 2 1 1 4 4 1 4 2 4 1 1 4 1 4")
           let r = relate(a, b.invert().mirror().rotate(90).shift(down: 1, right: -2))
           check r.differing == 0 and r.inverted and r.mirrored and r.turn == 90 and r.shift == [1, -2]"#)
    .ok();
}
