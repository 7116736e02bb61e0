//! The manual is true: its scripts run and print what it shows, and its pictures are
//! theirs.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::support::{Folder, GRIDLANG, ROOT, Ran, in_project, project_files};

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
        "{path} is stale: UPDATE_DOCS=1 cargo test docs::"
    );
}

fn links(page: &str) -> impl Iterator<Item = &str> {
    let outside_code = page.split('`').step_by(2);
    outside_code
        .flat_map(|prose| prose.split("](").skip(1))
        .filter_map(|rest| rest.split(')').next())
        .filter(|link| !link.starts_with("https:"))
}

/// The files that scripts have written, by their names without folders.
type Written = HashMap<OsString, Vec<u8>>;

/// Runs a script from the project's root, and gives what it prints.
fn run(arguments: &[&str], input: &str, written: &mut Written) -> String {
    let folder = Folder::new();
    let mut command = folder.command(GRIDLANG);
    command.current_dir(ROOT).write_stdin(input);
    command
        .arg("run")
        .args(arguments)
        .arg("--out-dir")
        .arg(folder.path(""));
    let printed = Ran::of(&mut command).ok();

    for (path, bytes) in folder.contents() {
        written.insert(path.file_name().unwrap().to_owned(), bytes);
    }
    printed
}

/// The block of text that directly follows a script, if there is one.
fn output_shown(after_script: &str) -> Option<&str> {
    let (shown, _) = after_script.strip_prefix("\n```text\n")?.split_once("```")?;
    Some(shown)
}

fn pictures_shown() -> Vec<String> {
    let mut paths = Vec::new();
    for (_, page) in pages() {
        for (_, name) in links(&page).filter_map(|link| link.split_once("pictures/")) {
            paths.push(in_project(&format!("docs/pictures/{name}")));
        }
    }
    paths.sort();
    paths
}

#[test]
fn scripts_print_what_is_shown_and_make_the_pictures() {
    let mut written = Written::new();
    let mut scripts_run = 0;
    for (path, page) in pages() {
        for block in page.split("```grid\n").skip(1) {
            let (script, rest) = block.split_once("```\n").unwrap();
            let printed = run(&["-"], script, &mut written);
            if let Some(shown) = output_shown(rest) {
                assert_eq!(printed, shown, "{path}:\n{script}");
            }
            scripts_run += 1;
        }
    }
    assert!(scripts_run > 50);

    for script in project_files("examples", "grid") {
        // The gallery shows pages of what is a PDF by default.
        let has_pages = fs::read_to_string(&script).unwrap().contains("param format");
        let as_png = ["--set", "format=\"png\""];
        let settings = if has_pages { &as_png[..] } else { &[] };
        run(&[&[&*script], settings].concat(), "", &mut written);
    }

    let pictures = pictures_shown();
    for path in &pictures {
        assert_current(path, &written[Path::new(path).file_name().unwrap()]);
    }
    let mut kept = ["svg", "png"].map(|end| project_files("docs/pictures", end)).concat();
    kept.sort();
    assert_eq!(pictures, kept);
}

#[test]
fn the_reference_comes_from_the_table() {
    assert_current(
        &in_project("docs/reference.md"),
        Folder::new().gridlang(&["doc", "--markdown"]).ok().as_bytes(),
    );
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.replace(['`', ',', '.'], "").replace(' ', "-")
    };
    page.lines()
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for link in links(&page).filter(|link| !link.contains("pictures/")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => fs::read_to_string(Path::new(&path).with_file_name(file))
                    .unwrap_or_else(|_| panic!("{path}: {link}")),
            };
            if !anchor.is_empty() {
                assert!(anchors(&target).contains(&anchor.into()), "{path}: {link}");
            }
        }
    }
}
