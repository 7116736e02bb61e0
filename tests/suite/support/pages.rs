//! Where text stands on the pages of a figure, by the SVG of each.

use super::Folder;

pub const POINT: f64 = 96.0 / 72.0;
pub const MILLIMETRE: f64 = 96.0 / 25.4;

#[derive(Debug)]
pub struct Line {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub size: f64,
}

pub fn lines_of(svg: &str) -> Vec<Line> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let line = |node: roxmltree::Node| {
        let number =
            |name| node.ancestors().find_map(|it| it.attribute(name)).unwrap().parse();
        let parts = node
            .descendants()
            .filter(|it| it.is_text())
            .filter_map(|it| it.text());
        Line {
            text: parts.collect(),
            x: number("x").unwrap(),
            y: number("y").unwrap(),
            size: number("font-size").unwrap(),
        }
    };
    document
        .descendants()
        .filter(|it| it.has_tag_name("text"))
        .map(line)
        .collect()
}

pub fn svgs(value: &str, style: &str) -> Vec<String> {
    let folder = Folder::new();
    let script = format!(
        "let work = tiling(\"2 3 21 40 VERTIDUB\")
         let plates(n) = [plate(work, title: \"P{{k}}\") for k in 1..n]
         emit {value} to \"a.svg\" {{ {style} }}"
    );
    let ran = folder.run(&script);
    assert!(
        ran.status == 0 && !ran.err.contains("warning"),
        "{}",
        ran.err
    );
    match folder.contents().len() - 1 {
        1 => vec![folder.read("a.svg")],
        count => (1..=count)
            .map(|page| folder.read(&format!("a-{page}.svg")))
            .collect(),
    }
}

pub fn pages(value: &str, style: &str) -> Vec<Vec<Line>> {
    svgs(value, style).iter().map(|svg| lines_of(svg)).collect()
}

pub fn texts(page: &[Line]) -> Vec<&str> {
    page.iter().map(|line| line.text.as_str()).collect()
}
