//! Tests of what an editor shows. In the scripts, `|` marks the cursor.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::*;
use crate::syntax::lexemes::lexemes;

struct Folder;

impl Inputs for Folder {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let text = match path.to_str() {
            Some("library.grid") => "# Twice as much.\nlet double(n) = 2 * n",
            Some("outer.grid") => "use \"faulty.grid\"",
            Some("faulty.grid") => "let a = nothing",
            Some("works.csv") => "Title,Year made\nStripes,1969\n",
            _ => return Err(io::ErrorKind::NotFound.into()),
        };
        Ok(Box::new(text.as_bytes()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

fn analysed(script: &str) -> Analysis {
    Analysis::of(Source::new("a.grid", script, PathBuf::new()), &mut Folder)
}

fn at_cursor(script: &str) -> (Analysis, usize) {
    (
        analysed(&script.replace('|', "")),
        script.find('|').unwrap(),
    )
}

fn suggested(script: &str) -> Vec<String> {
    let (analysis, cursor) = at_cursor(script);
    let completions = complete(&analysis.source, cursor, &mut Folder);
    completions.suggestions.into_iter().map(|it| it.label).collect()
}

#[test]
fn suggestions_fit_their_place() {
    // Each script, with what must be offered and what must not.
    let cases = [
        ("|", "let tiling emit", "rotate"),
        ("let a = 1\npr|", "print", "a"),
        ("let a = 1\nprint |\nlet b = 2", "a rotate rows", "b let"),
        ("for i in 1..3 { let j = i }\nprint |", "sum", "i j"),
        ("for i in 1..3 {\n  print max(1, |\n}", "i", ""),
        ("for i in 1..3 {\n  |", "print", "i"),
        ("let f(side) = 2 * si|", "side", "f"),
        ("let f(a) {\n  let b = a\n  |\n}", "let a b", "print"),
        ("print [it| for item in 1..3]", "item", ""),
        ("let n = 1\nprint \"a {|} b\"", "n", "print"),
        ("let t = 1\nemit |", "t", ""),
        ("let side = 1\nprint \"a {si|", "side", "print"),
        ("emit 1 |", "to", "sum"),
        ("print |", "fold circle", ""),
        ("print fold total = 0 |", "for", "to"),
        ("print fold total = 0 for n in 1..3 then |", "total n", ""),
        ("print circle([0, 0], 1).|", "area hatch", ""),
        ("use \"library.grid\"\nprint dou|", "double", ""),
        (
            "tiling t { copies: 2, | }",
            "elements: choice:",
            "copies: sum",
        ),
        (
            "tiling t {\n  elements: [0 21] # two\n  co|\n  seed: 1\n}",
            "copies:",
            "seed:",
        ),
        (
            "squares s {\n  order: 3\n  |",
            "require values:",
            "order: require:",
        ),
        (
            "squares s { order: 3, require distinct(|) }",
            "rows",
            "order:",
        ),
        ("emit 1 to \"a.svg\" { wi|", "width: ink:", "copies:"),
        ("claim \"a\": true { | }", "source: assumes:", "width:"),
        ("print sudoku(box: 3).puzzle(|)", "seed: level:", "method:"),
        ("let f(a, b) = a\nprint f(a: 1, |)", "b:", "a:"),
        (
            "let r = { tone: 1 }\nprint r.|",
            "tone shape rotate",
            "r rows",
        ),
        (
            "for w in table(read(\"works.csv\")) { print w.| }",
            "title year_made",
            "",
        ),
        (
            "let t = table(\"\"\"\nA, B\n1, 2\n\"\"\")\nprint t.first().|",
            "a b",
            "",
        ),
    ];
    for (script, wanted, unwanted) in cases {
        let labels = suggested(script);
        let has = |word: &str| labels.iter().any(|label| label == word);
        assert!(wanted.split_whitespace().all(has), "{script}: {labels:?}");
        assert!(
            !unwanted.split_whitespace().any(has),
            "{script}: {labels:?}"
        );
    }

    for script in [
        "# a|",
        "print \"a|\"",
        "let |",
        "let f(|) = 1",
        "print 1|",
        "print 1.|",
    ] {
        assert_eq!(suggested(script), [""; 0], "{script}");
    }
}

#[test]
fn the_likeliest_suggestions_come_first() {
    for (script, likely, unlikely) in [
        ("let a = 1\ntiling t { choice: | }", "vertidub", "a"),
        ("squares q { require distinct(|", "rows", "abs"),
        ("squares q { order: 4 }\nprint q.|", "where", "shape"),
        ("sudoku s { box: 2 }\nprint s.|", "puzzle", "elements"),
    ] {
        let labels = suggested(script);
        let rank = |word| labels.iter().position(|label| label == word).unwrap();
        assert!(rank(likely) < rank(unlikely), "{script}: {labels:?}");
    }
}

#[test]
fn a_name_leads_to_the_binding_that_is_in_scope() {
    // `^` marks the binding.
    for script in [
        "let a = 1\nfor ^a in 1..2 { print a| }",
        "let ^a = 1\nfor a in 1..2 { print a }\nprint |a",
        "let f = 1\nlet ^f(x) = x\nprint f.f|()",
        "let f(^x) = x\nlet x = 2\nprint f(x|: x)",
        "let ^a = 1\nprint (\nprint \"{a|}\"",
    ] {
        let (analysis, cursor) = at_cursor(&script.replace('^', ""));
        let definition = analysis.mention_at(cursor).unwrap().referent.definition();
        assert_eq!(
            definition.unwrap().range.start,
            script.find('^').unwrap(),
            "{script}"
        );
    }
}

#[test]
fn help_is_about_the_word_at_the_cursor() {
    for (script, expected) in [
        ("print sudoku(box: 2).ro|tate(90)", "Example"),
        ("tiling t { choice: ver|tidub }", "Every row"),
        ("til|ing t { }", "copies"),
        ("emit 1 to \"a.svg\" { wi|dth: 2cm }", "width: "),
        ("claim \"a\": true { so|urce: \"b\" }", "source: "),
        ("pa|ram n = 1", "from outside"),
        (
            "squares s { order: 2, req|uire distinct(rows) }",
            "every member",
        ),
        (
            "use \"library.grid\"\nprint d|ouble(1)",
            "# Twice as much.\\nlet double(n)",
        ),
    ] {
        let (analysis, cursor) = at_cursor(script);
        let help = format!("{:?}", analysis.help_at(cursor));
        assert!(help.contains(expected), "{script}: {help}");
    }
}

#[test]
fn a_keyword_is_a_name_where_the_grammar_says_so() {
    let script = "param to = 2cm # one\nprint \"a{to}#\" + f(rows, in: to.shape";
    let analysis = analysed(&format!("let f(a, in) = a\n{script})"));
    let shown = |(range, class): (Range<usize>, Class)| {
        format!("{class:?} {}", &analysis.source.text[range])
    };
    let classes: Vec<String> = analysis.highlights().into_iter().map(shown).collect();
    assert_eq!(
        classes.join("; "),
        "Keyword let; Function f; Value a; Value in; Value a; \
         Keyword param; Value to; Number 2cm; Comment # one; Keyword print; Text \"a; \
         Value to; Text #\"; Function f; Word rows; Parameter in; Value to; Field shape"
    );
    assert_eq!(analysis.params().next().unwrap().value.text(), "2cm");
}

#[test]
fn an_error_in_another_file_is_shown_at_the_use_that_leads_there() {
    let analysis = analysed("use \"library.grid\"\nuse \"outer.grid\"");
    let places = analysis.problems().map(|(range, _)| &analysis.source.text[range]);
    assert_eq!(places.collect::<Vec<_>>(), ["\"outer.grid\""]);
}

/// Each script of tests/mistakes.txt, with its mended forms.
fn mistakes() -> impl Iterator<Item = Vec<&'static str>> {
    let entries = include_str!("../../tests/mistakes.txt").split("=== ").skip(1);
    let scripts = entries.map(|entry| entry.split_once('\n').unwrap().1);
    scripts.map(|scripts| scripts.split("--- mended\n").collect())
}

#[test]
fn a_repair_removes_its_error() {
    let mut as_listed = 0;
    let mut wrong = Vec::new();
    for scripts in mistakes() {
        let analysis = analysed(scripts[0]);
        for (_, error) in analysis.problems() {
            for repair in &error.repairs {
                let mut mended = String::from(scripts[0]);
                mended.replace_range(repair.span.range.clone(), &repair.code);
                as_listed += usize::from(scripts.contains(&mended.as_str()));

                let same = |it: &Analysis| {
                    it.problems().filter(|(_, it)| it.message == error.message).count()
                };
                if same(&analysed(&mended)) >= same(&analysis) {
                    wrong.push(format!("{}became\n{mended}", scripts[0]));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(as_listed >= 30, "{as_listed}");
}

#[test]
fn a_repair_is_offered_only_where_it_makes_sense() {
    for (script, mended) in [
        ("let x := 3", Some("let x = 3")),
        ("print 1; print 2", Some("print 1\n print 2")),
        ("print 1;", Some("print 1")),
        ("// a note", Some("# a note")),
        ("print (3²)", Some("print (3 ^ 2)")),
        ("print 1 ≤ 2 && 2 ≤ 3", Some("print 1 <= 2 && 2 ≤ 3")),
        ("print read(works.csv)", Some("print read(\"works.csv\")")),
        ("print read(data/works.csv)", None),
        ("print 1 is not 2", Some("print 1 != 2")),
        ("print 5!", None),
        ("print 3²5", None),
        ("print max(1; 2)", None),
    ] {
        let analysis = analysed(script);
        let (_, error) = analysis.problems().last().unwrap();
        let repaired = error.repairs.first().map(|repair| {
            let mut text = String::from(script);
            text.replace_range(repair.span.range.clone(), &repair.code);
            text
        });
        assert_eq!(repaired.as_deref(), mended, "{script}");
    }
}

#[test]
fn every_start_of_a_script_can_be_asked_about() {
    for script in mistakes().map(|scripts| scripts[0]).step_by(3) {
        for (cursor, _) in script.char_indices().take(120) {
            let typed = &script[..cursor];
            let analysis = analysed(typed);
            complete(&analysis.source, cursor, &mut Folder);
            analysis.help_at(cursor.saturating_sub(1));

            // Nothing but space is left out, and nothing comes twice.
            let covered: String = lexemes(typed).iter().map(|it| it.text).collect();
            let inked =
                |text: &str| text.replace(crate::read::is_space, "").replace('\n', "");
            assert_eq!(inked(&covered), inked(typed));
        }
    }
}
