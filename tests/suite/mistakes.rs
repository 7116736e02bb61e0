//! Each script in mistakes.txt is a mistake that a newcomer might make. The snapshot
//! holds the messages; after changing one, read it as that newcomer would, and accept it
//! with `INSTA_UPDATE=always cargo test mistakes::`.
//!
//! Where a hint quotes code, `--- mended` gives the script with that code in it, which
//! must run.

use crate::support::Folder;

struct Mistake {
    title: &'static str,
    script: &'static str,
    mended: Vec<&'static str>,
}

fn mistakes() -> Vec<Mistake> {
    let entries = include_str!("../mistakes.txt").split("=== ").skip(1);
    let parse = |entry: &'static str| {
        let (title, rest) = entry.split_once('\n').unwrap();
        let mut scripts = rest.split("--- mended\n").map(str::trim_end);
        Mistake {
            title,
            script: scripts.next().unwrap(),
            mended: scripts.collect(),
        }
    };
    entries.map(parse).collect()
}

#[test]
fn every_mistake_gets_a_place_and_a_remedy() {
    let mistakes = mistakes();
    assert!(mistakes.len() >= 150);
    let mut messages = String::new();
    for Mistake { title, script, .. } in mistakes {
        let ran = crate::support::run(script);
        let is_complete = ran.err.contains("script.grid:") && ran.err.contains("help: ");
        assert!(ran.status > 0 && is_complete, "{title}: {ran:?}");
        messages += &format!("=== {title} (exit {})\n{}\n", ran.status, ran.err);
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn the_code_that_a_hint_quotes_runs() {
    let mut untrue = Vec::new();
    for mistake in mistakes() {
        let folder = Folder::new();
        folder.write("script.grid", mistake.script);
        let ran = folder.gridlang(&["run", "script.grid", "--message-format", "json"]);
        for line in ran.err.lines() {
            let error: serde_json::Value = serde_json::from_str(line).unwrap();
            let quotes = error["hint"].as_str().unwrap().split('`').skip(1).step_by(2);
            for quote in quotes.filter(|quote| !is_backed(quote, &mistake)) {
                untrue.push(format!("{}: no mended script has `{quote}`", mistake.title));
            }
        }

        folder
            .write("puzzle.txt", "1.....2..3.....4")
            .write("data/puzzle.txt", "");
        for script in mistake.mended {
            let ran = folder.run(script);
            if ran.status != 0 {
                untrue.push(format!(
                    "{}: the mended script fails: {}",
                    mistake.title, ran.err
                ));
            }
        }
    }
    assert!(untrue.is_empty(), "{}", untrue.join("\n"));
}

fn is_backed(quote: &str, mistake: &Mistake) -> bool {
    if let Some(command) = quote.strip_prefix("gridlang ") {
        let mut words: Vec<&str> = command.split(' ').collect();
        if words[0] != "doc" {
            words.push("--help");
        }
        return Folder::new().gridlang(&words).status == 0;
    }
    // A word or a sign of the script itself is only being spoken of.
    let is_mention = !quote.contains([' ', '(', '[']) && mistake.script.contains(quote);
    is_mention
        || mistake.mended.iter().any(|script| has_code(script, quote))
        || is_signature(quote)
}

/// In the quote, "…" and a word in capitals stand for any code. Spaces do not count.
fn has_code(script: &str, quote: &str) -> bool {
    let is_placeholder = |word: &str| {
        word.chars().all(|c| c.is_ascii_uppercase()) && !word.ends_with("DUB")
    };
    let mut pattern = String::new();
    for piece in quote.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let is_gap = !word.is_empty() && is_placeholder(word);
        pattern += &if is_gap {
            piece.replacen(word, "…", 1)
        } else {
            piece.into()
        };
    }

    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    let script = without_spaces(script);
    let mut rest = script.as_str();
    without_spaces(&pattern).split('…').all(|part| {
        let found = rest.split_once(part);
        rest = found.map_or("", |(_, after)| after);
        found.is_some()
    })
}

/// Whether `gridlang doc` shows it as a form of a built-in.
fn is_signature(quote: &str) -> bool {
    let name = quote.split('(').next().unwrap();
    name != quote
        && Folder::new()
            .gridlang(&["doc", name])
            .out
            .lines()
            .any(|line| line == quote)
}
