//! Tilings of one's own: what is written reads back, and old scripts keep their meaning.

use crate::support::Folder;

const OWN: &str = r###"
    let hook = picture("#..\n##.")
    let hooks = tiling(elements: [hook, hook.mirror()], pattern: [[1, 2, 2]], copies: [2, 1])
    let wide = tiling(elements: [21 22], choice: sercydub, size: [1, 3])
    let all = [hooks, wide, tiling("2 1 21 40 VERTIDUB")]
"###;

#[test]
fn any_tiling_reads_back_from_json_and_from_how_it_is_spelt() {
    let folder = Folder::new();
    let written = r#"
        emit all to "all.json"
        emit hooks to "hooks.json"
        check picture(read("hooks.json")) == hooks
        check "{ { a: tilings(read("all.json")) } }" == "{ { a: all } }"
        print { a: all }
    "#;
    let spelt = folder.run(&[OWN, written].concat()).ok();
    assert_eq!(folder.gridlang(&["eval", &spelt]).ok(), spelt);
}

#[test]
fn nested_lists_keep_their_rows() {
    let shape = |fields: &str| {
        crate::support::run(&format!("print tiling(elements: [0 40], {fields}).shape"))
    };
    shape("copies: 1, choice: aleadub, pattern: [[1], [2, 2, 1]]")
        .fails(2, "equally long");

    for (fields, expected) in [
        (
            "copies: 1, choice: aleadub, pattern: [[1, 2, 2, 1]]",
            "[2, 8]\n",
        ),
        (
            "copies: 1, choice: aleadub, pattern: [[1, 2], [2, 1]]",
            "[4, 4]\n",
        ),
        (
            "copies: 1, choice: aleadub, pattern: grid([[1, 2, 2, 1]])",
            "[2, 8]\n",
        ),
        ("copies: 1, pattern: [[1, 2, 2, 1]]", "[2, 8]\n"),
        ("choice: aleadub, pattern: [[1, 2, 2, 1]]", "[2, 8]\n"),
    ] {
        let ran = shape(fields);
        assert_eq!((&*ran.out, &*ran.err), (expected, ""));
    }
}

#[test]
fn tiles_read_back_from_json_and_from_how_they_are_spelt() {
    let folder = Folder::new();
    let spelt = folder
        .run(
            r##"
            let arc = tile("M 0 .5 A .5 .5 0 0 0 .5 0", stroke: 0.15)
            let both = tile("m 0 0 h 1 q 0 1 -1 1", ink: "#0f08") + arc.flip()
            let all = tiling(elements: [both, 21, tile("")], size: [2, 3], choice: sercydub)
            emit both to "tile.json"
            emit all to "tiling.json"
            check tile(read("tile.json")) == both
            check "{tiling(read("tiling.json"))}" == "{all}"
            print all
            "##,
        )
        .ok();
    assert_eq!(folder.gridlang(&["eval", &spelt]).ok(), spelt);
}

#[test]
fn a_line_without_a_stroke_gets_a_warning() {
    crate::support::run(r#"print tile("M 0 0 L 1 1")"#).fails(0, "add `stroke: 0.1`");
    for path in [
        r#""M 0 0 L 1 1", stroke: 0.1"#,
        r#""M 0 0 H 1 V 1""#,
        r#""""#,
    ] {
        assert_eq!(crate::support::run(&format!("print tile({path})")).err, "");
    }
}
