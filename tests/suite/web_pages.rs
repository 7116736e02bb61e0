//! Documents as HTML.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgb, RgbImage};

use crate::support::{Folder, in_project};

/// What follows each `start` in a text, up to the next double quote.
fn quoted<'a>(html: &'a str, start: &str) -> Vec<&'a str> {
    html.split(start)
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect()
}

#[test]
fn the_book_needs_no_other_file_and_each_of_its_links_has_one_target() {
    let folder = Folder::new();
    folder
        .gridlang(&[
            "run",
            &in_project("examples/struycken/book.grid"),
            "--out-dir",
            ".",
        ])
        .ok();
    let html = folder.read("out/book.html");
    let ids = quoted(&html, " id=\"");
    let links = quoted(&html, " href=\"#");
    assert!(links.len() > 40);
    for link in links {
        assert_eq!(ids.iter().filter(|&&id| id == link).count(), 1, "{link}");
    }
    assert!(
        quoted(&html, "xlink:href=\"")
            .iter()
            .all(|it| it.starts_with("data:") || it.starts_with('#'))
    );
    assert!(!html.contains("<script") && !html.contains(" src="));
    assert!(
        html.contains("<html lang=\"en\">")
            && html.contains("aria-label=\"Simulated photograph of no. 3\"")
    );
}

#[test]
fn a_page_is_cited_by_its_title() {
    let folder = Folder::new();
    folder.run(r#"emit document(["See " + page_of("a b"), heading("Works" + footnote("N"), name: "a b")]) to "a.html""#).ok();
    let html = folder.read("a.html");
    assert!(
        html.contains("See <a href=\"#a~20b\" class=cited>Works</a>"),
        "{html}"
    );
    assert!(html.contains("<h1 id=\"a~20b\""));
}

#[test]
fn what_a_user_writes_stays_text() {
    let folder = Folder::new();
    folder.write(
        "a.md",
        "<script>x</script>\n\n# <img src=x> {#a\"onload=x onclick=x}\n\n[a](javascript:x) [b](<JaVa\tScript:x>) [c](data:text/html,x) \
         [d](https://a.example/\"><img>) <i onclick=x>[^1]\n\n[^1]: </li><img>\n",
    );
    folder.run(
        r#"let bad = "\"></title></svg><img src=x>"
           emit document([contents, markdown(read("a.md")), plate(picture("1"), title: bad, name: bad), { a: bad }],
             title: bad, author: bad, date: bad) to "a.html""#,
    ).ok();
    let html = folder.read("a.html");
    assert!(
        ["<script", "<img", "<i ", "\"onload"]
            .iter()
            .all(|it| !html.contains(it)),
        "{html}"
    );
    let addresses: Vec<_> = quoted(&html, " href=\"")
        .into_iter()
        .filter(|it| !it.starts_with('#'))
        .collect();
    assert_eq!(addresses, ["https://a.example/&quot;&gt;&lt;img&gt;"]);
}

#[test]
fn a_photograph_is_reduced_and_is_in_the_page_once() {
    let folder = Folder::new();
    let photograph = RgbImage::from_fn(3200, 40, |x, _| Rgb([(x / 13) as u8, 90, 200]));
    photograph.save(folder.path("my photo.jpg")).unwrap();
    folder.run(r#"emit document([markdown("![Once](my%20photo.jpg)"), image("my photo.jpg")]) to "a.html""#).ok();
    let html = folder.read("a.html");
    let [data] = quoted(&html, "data:image/jpeg;base64,")[..] else {
        panic!("{html}")
    };
    let shown = image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap())
        .unwrap()
        .into_rgb8();
    assert_eq!(shown.dimensions(), (1600, 20));
    assert!(
        shown[(650, 10)]
            .0
            .iter()
            .zip([100, 90, 200])
            .all(|(a, b)| a.abs_diff(b) < 5)
    );
}
