//! The manual is true: its scripts run and print what it shows, and its pictures are theirs.

mod support;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use support::{Folder, GRIDLANG, ROOT, Ran, in_project, project_files};

fn pages() -> Vec<(String, String)> {
    let paths = project_files("docs", "md")
        .into_iter()
        .chain([in_project("README.md")]);
    paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn assert_current(path: &str, content: &[u8]) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, content).unwrap();
    }
    assert!(
        fs::read(path).is_ok_and(|old| old == content),
        "{path} is stale: UPDATE_DOCS=1 cargo test --test docs"
    );
}

fn links(page: &str) -> impl Iterator<Item = &str> {
    page.split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next())
        .filter(|link| !link.starts_with("https:"))
}

#[test]
fn scripts_print_what_is_shown_and_make_the_pictures() {
    let (mut made, mut ran) = (HashMap::new(), 0);
    let mut run = |script: &str, input: &str| {
        let folder = Folder::new();
        let printed = Ran::of(
            folder
                .command(GRIDLANG)
                .current_dir(ROOT)
                .args(["run", script, "--out-dir"])
                .arg(folder.path(""))
                .write_stdin(input),
        )
        .ok();
        made.extend(
            folder
                .contents()
                .into_iter()
                .map(|(path, bytes)| (path.file_name().unwrap().to_owned(), bytes)),
        );
        printed
    };
    for (path, page) in pages() {
        for block in page.split("```grid\n").skip(1) {
            let (script, rest) = block.split_once("```\n").unwrap();
            let printed = run("-", script);
            if let Some((shown, _)) = rest
                .strip_prefix("\n```text\n")
                .and_then(|rest| rest.split_once("```"))
            {
                assert_eq!(printed, shown, "{path}:\n{script}");
            }
            ran += 1;
        }
    }
    assert!(ran > 50);
    project_files("examples", "grid")
        .iter()
        .for_each(|script| drop(run(script, "")));
    let mut shown: Vec<String> = pages()
        .iter()
        .flat_map(|(_, page)| links(page))
        .filter_map(|link| {
            Some(in_project("docs/pictures/") + link.split_once("pictures/")?.1)
        })
        .collect();
    shown.iter().for_each(|path| {
        assert_current(path, &made[Path::new(path).file_name().unwrap()])
    });
    shown.sort();
    assert_eq!(shown, project_files("docs/pictures", "svg"));
}

#[test]
fn the_reference_comes_from_the_table() {
    assert_current(
        &in_project("docs/reference.md"),
        Folder::new().gridlang(&["doc", "--markdown"]).ok().as_bytes(),
    );
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for link in links(&page).filter(|link| !link.contains("pictures/")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = fs::read_to_string(Path::new(&path).with_file_name(file))
                .unwrap_or_else(|_| panic!("{path}: {link}"));
            let anchor_of = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(['`', ',', '.'], "")
                    .replace(' ', "-")
            };
            assert!(
                anchor.is_empty()
                    || target
                        .lines()
                        .any(|line| line.starts_with('#') && anchor_of(line) == anchor),
                "{path}: {link}"
            );
        }
    }
}
