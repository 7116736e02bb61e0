//! Tests of reading tables: separators, quotes, headers and refusals.

use super::{Table, TableOptions};
use crate::base::chance::Chance;
use crate::base::fault::{Code, Result};

fn read_table(text: &str) -> Result<Table> {
    super::read_table(text, TableOptions::default())
}

fn texts(table: &Table) -> Vec<Vec<String>> {
    let rows = table.rows.iter();
    rows.map(|row| row.iter().map(|entry| entry.text.clone()).collect())
        .collect()
}

/// The names and then each row, with `/` between the fields.
#[track_caller]
fn lines(text: &str) -> Vec<String> {
    let table = read_table(text).unwrap();
    let rows = texts(&table).into_iter().map(|row| row.join("/"));
    [table.names.join("/")].into_iter().chain(rows).collect()
}

#[track_caller]
fn assert_refused(text: &str, saying: &str, pointing_at: &str) {
    let fault = read_table(text).unwrap_err();
    assert!(fault.message.contains(saying), "{fault}");
    assert_eq!(&text[fault.places[0].0.clone()], pointing_at);
}

#[test]
fn every_saved_form_gives_the_same_table() {
    for text in [
        "Title,Year\nNine,1970\nTen,\n",
        "title  year\nNine   1970\nTen\n",
        "Works\nTitle,Year\nNine,1970\nTen,\n",
        "# Works\n\n```\nTitle;Year\nNine;1970\nTen;\n```\n",
        "Works,,,\n,Title,Year,\n,Nine,1970,\n,Ten,,\n",
        "<h1>Works</h1><table><tr><th>Title<th>Year\n<tr><td>N<b>in</b>&#101;<td>1970\n\
         <tr><td>Ten<td></table><p>The end</p>",
        "\\begin{tabular}{lr}Title & Year \\\\ Nine & 1970 \\\\ Ten & \\end{tabular}",
        r#"[{"Title": "Nine", "Year": 1970}, {"Year": null, "Title": "Ten"}]"#,
        r#"{"count": 2, "data": {"works": [{"Title": "Nine", "Year": 1970}, {"Title": "Ten"}]}}"#,
        "Title;Year\r\nNine;1970\r\nTen;",
        "\u{feff}Title\tYear\rNine\t1970\rTen\t\r",
        "Title | Year\n Nine | 1970\u{a0}\nTen |\n",
        "| Title | Year |\n|---|:-:|\n| Nine | 1970 |\n| Ten | |\n",
        "sep=;\nTitle;Year\nNine;1970\nTen;\n",
        "\"SEP=:\"\r\nTitle:Year\nNine:1970\nTen:\n",
        "\n;;;\n;Title;Year;\n\n;Nine;1970;\n;;\n;Ten;;\n  \n",
        "\"\",\"\"\n\"Title\", \"Year\"\n\"Nine\" ,\"1970\"\n\"\",\"\"\n\"Ten\",\"\"\n",
    ] {
        assert_eq!(lines(text), ["title/year", "Nine/1970", "Ten/"], "{text:?}");
    }
}

#[test]
fn quotes_keep_what_is_in_them() {
    let text = "a,b\n\" x,\"\"y\"\"\nz \",5\" disk\n";
    assert_eq!(lines(text), ["a/b", " x,\"y\"\nz /5\" disk"]);
    assert_eq!(lines("a;\"b,c\"\n1;\"2,3\"\n"), ["a/b_c", "1/2,3"]);
}

#[test]
fn the_entities_of_html_become_letters() {
    let text = "<table><tr><th nowrap class=a>Name<tr><td title='a>b'>Moln&aacute;r &#321;&#xF3; R&D; 1 < 2</table>";
    assert_eq!(lines(text), ["name", "Molnár Łó R&D; 1 < 2"]);
}

#[test]
fn the_rows_settle_which_separator_it_is() {
    assert_eq!(lines("a;b, cm\n1;2\n3;4,5\n"), ["a/b_cm", "1/2", "3/4,5"]);
    assert_eq!(lines("a,w|h|d\n1,2\n"), ["a/w_h_d", "1/2"]);
    assert_eq!(lines("a,b\n1;2,3|4\n"), ["a/b", "1;2/3|4"]);
    assert_eq!(lines("sep=;\na,b;c\n1,2;3\n"), ["a_b/c", "1,2/3"]);
}

#[test]
fn a_table_may_have_one_column_or_no_rows() {
    let text = "Title\nNine\n\na; b\n\"c, d\"\n\"\"\n";
    assert_eq!(lines(text), ["title", "Nine", "a; b", "c, d", ""]);
    assert_eq!(lines("a,b"), ["a/b"]);
}

#[test]
fn headers_become_names() {
    assert_eq!(
        lines("Input line, (Size)_in  cm!,,2020,Not,#,ÉTÉ,e\u{301}n,m²,年,if"),
        ["input_line/size_in_cm/column_3/_2020/_not/column_6/été/én/m/年/_if"]
    );
    assert_eq!(lines(",,a,\n,0,1,\n"), ["column_1/a", "0/1"]);
}

#[test]
fn the_apostrophe_before_a_formula_is_taken_off() {
    let text = "a,b,c,d,e\n'=1+1,\"'-1,5\",' @x,'tis,'\n";
    assert_eq!(lines(text)[1], "=1+1/-1,5/ @x/'tis/'");
}

#[test]
fn a_mistake_is_pointed_at() {
    assert_refused("a,b\n1,\"2\n3,4\n", "never closed", "\"");
    assert_refused("a,b\n\"x,1\n\"y\",2\n", "after its closing quote", "y\"");
    assert_refused("a,b\n1,2\n3,4,5\n", "has 3 fields", "3,4,5");
    assert_refused("a,b\nSmith, J,\n", "has 3 fields", "Smith, J,");
    assert_refused("a;b\n1;2\n3\n", "has 1 field,", "3");
    assert_refused("a;b;c, d\n1;2,5\n", "has 2 fields", "1;2,5");
    assert_refused("In line,x,in-line\n", "`in_line`", "in-line");
    assert_refused("a,b;c\n1,2;3\n", "commas and semicolons", "a,b;c");
    for empty in ["", " \n,,\n", "sep=;\n", "\"\""] {
        assert!(
            read_table(empty).unwrap_err().message.contains("empty"),
            "{empty:?}"
        );
    }
}

#[test]
fn too_many_rows_are_refused() {
    let text = "a\n".repeat(10_000_002);
    assert_eq!(read_table(&text).unwrap_err().code, Code::Limit);
}

#[test]
fn any_text_gives_a_whole_table_or_a_place() {
    let pieces = [
        ",", ";", "\t", "|", "\"", "\n", "\r", " ", "'", "-", "é", "1", "sep=",
    ];
    let chance = &mut Chance::new(7);
    for _ in 0..50_000 {
        let length = chance.below(14);
        let text: String =
            (0..length).map(|_| pieces[chance.below(pieces.len())]).collect();
        match read_table(&text) {
            Ok(table) => {
                assert!(!table.names.is_empty(), "{text:?}");
                assert!(table.rows.iter().all(|row| row.len() == table.names.len()));
            }
            Err(fault) => {
                let is_inside =
                    |range| text.get::<std::ops::Range<usize>>(range).is_some();
                assert!(fault.places.iter().all(|place| is_inside(place.0.clone())));
            }
        }
    }
}

#[test]
fn what_the_csv_crate_writes_is_read_back() {
    let pieces = [",", ";", "\t", "|", "\"", "\n", " ", "é"];
    let chance = &mut Chance::new(7);
    for _ in 0..2000 {
        let mut field = || {
            let middle: String =
                (0..3).map(|_| pieces[chance.below(pieces.len())]).collect();
            format!("<{middle}>")
        };
        let rows = vec![vec![field(), field()], vec![field(), field()]];

        let mut writer = csv::Writer::from_writer(b"a,b\n".to_vec());
        for row in &rows {
            writer.write_record(row).unwrap();
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert_eq!(texts(&read_table(&text).unwrap()), rows, "{text:?}");
    }
}

#[test]
fn an_unclear_header_is_refused_until_its_row_is_named() {
    for (text, row, table) in [
        (
            "Place\nDelft, NL\nGraz, AT\n",
            1,
            "place|Delft, NL|Graz, AT",
        ),
        (
            "Place\n\nDelft, NL\nGraz, AT\n",
            1,
            "place|Delft, NL|Graz, AT",
        ),
        (
            "Place\nBern\nDelft,NL\nGraz,AT\n",
            1,
            "place|Bern|Delft,NL|Graz,AT",
        ),
        (
            "Works\ntitle  year\nNet    1970\n",
            2,
            "title/year|Net/1970",
        ),
        ("# From: Delft\nTitle\nNet\n", 2, "title|Net"),
        (
            "Catalogue,Struycken\n\nTitle,Medium\nNet,oil\n",
            3,
            "title/medium|Net/oil",
        ),
        ("By:,PS,\nOf:,Delft,\n,,\nA,B,C\nd,e,f\n", 4, "a/b/c|d/e/f"),
        (
            "Title,,\nNet,Jan,Delft\nGolf,Piet,Ede\n",
            1,
            "title/column_2/column_3|Net/Jan/Delft|Golf/Piet/Ede",
        ),
        ("Works,,\nA,B,C\nd,e,f\n", 2, "a/b/c|d/e/f"),
        (
            "Works,,\nName,2020,2021\nAnn,3,4\n",
            2,
            "name/_2020/_2021|Ann/3/4",
        ),
        ("Tags\na;b;c\nd;e;f\n", 1, "tags|a;b;c|d;e;f"),
        ("Works\nTitle,Artist\nNet,PS\n", 2, "title/artist|Net/PS"),
        ("Works\n\nTitle\nNet\nWeave\n", 3, "title|Net|Weave"),
        (
            "Works,,March 1971\nNo,Title,Year\n1,Net,1970\n",
            2,
            "no/title/year|1/Net/1970",
        ),
        ("Works,,draft\nAll,,\nA,B,C\nd,e,f\n", 3, "a/b/c|d/e/f"),
        (
            "Works;1971-03-15\nTitle;Artist\nNet;PS\n",
            2,
            "title/artist|Net/PS",
        ),
        (
            "Works, by year\nTitle,Year\nNet,1970\n",
            2,
            "title/year|Net/1970",
        ),
        ("Works,\nTitle,Year\nNet,1970\n", 2, "title/year|Net/1970"),
        (
            "Title,,\nNet,1970,x\nTen,1971,y\n",
            1,
            "title/column_2/column_3|Net/1970/x|Ten/1971/y",
        ),
    ] {
        let fault = read_table(text).unwrap_err();
        assert!(
            fault.hint.contains(&format!("`header: {row}`")),
            "{text:?}: {fault}"
        );

        let options = TableOptions { header: Some(row), sheet: None };
        let found = super::read_table(text, options).unwrap();
        let rows = [vec![found.names.clone()], texts(&found)].concat();
        assert_eq!(
            rows.iter().map(|row| row.join("/")).collect::<Vec<_>>().join("|"),
            table
        );
    }
}

#[test]
fn a_plain_header_is_not_doubted() {
    for text in [
        "Title,Year\nNine,unknown\nTen,1970\n",
        "Name,2020,2021\nAnn,3,4\nBob,5,6\n",
        ",Title,Artist\n0,Net,PS\n1,Ten,PS\n",
        "Works\n\nTitle,Artist\nNet,PS\nTen,PS\n",
        "Works,,\nTitle,Artist,Year\nNet,PS,1970\nTen,PS,1971\n",
        "Works,,\n,,\nTitle,Artist,Place\nNet,PS,Delft\nTen,PS,Graz\n",
        "Title;Artist\nNet;Struycken, Peter\nTen;Struycken, Peter\n",
        "Title,Artist,Place\nNet,,\nTen,PS,Graz\n",
        "Title,Price 2020,Price 2021\n\nNet,5,6\nTen,7,8\n",
        "\"Long\ntitle\",Artist\nNet,PS\nTen,PS\n",
        "no  place\n 1  Delft, NL\n 2  Graz, AT\n",
        "```csv\nPlace\nDelft\nGraz\n```\n",
        "Works,\n,\nTitle,Artist\nNet,PS\nTen,PS\n",
        "Title\n\nNet\n\nTen\n",
        "title,_2020\nNet,yes\nTen,no\n",
    ] {
        assert_eq!(lines(text).len(), 3, "{text:?}");
    }
}

#[test]
fn the_row_names_of_r_get_a_column() {
    let text = "\"title\"\t\"year\"\n\"1\"\t\"Net\"\t1970\n";
    assert_eq!(lines(text), ["column_1/title/year", "1/Net/1970"]);
    assert_refused("No,Title\n1,Net, large\n", "has 3 fields", "1,Net, large");
}

#[test]
fn json_whose_rows_are_unclear_is_refused() {
    for (text, saying) in [
        (r#"{"works": [], "links": [{"a": 1}]}"#, "may be in `works`"),
        (
            r#"{"title": ["Net", "Ten"], "year": [1, 2]}"#,
            "columns, or rows",
        ),
        (
            r#"{"a": {"b": 1}, "c": {"d": [{"e": 1}]}}"#,
            "columns, or rows",
        ),
        (r#"[["title"], ["Net"]]"#, "no names"),
    ] {
        assert!(
            read_table(text).unwrap_err().message.contains(saying),
            "{text}"
        );
    }
}
