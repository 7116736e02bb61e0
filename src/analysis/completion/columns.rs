//! Finds the column names of the tables that a script makes with `table("…")` or
//! `table(read("…"))`.

use std::path::Path;

use crate::base::limits::SCRIPT_SIZE;
use crate::eval::Inputs;
use crate::eval::loading::{DataOptions, load_data};
use crate::read::{TableOptions, read_table};
use crate::syntax::lexemes::{Lexeme, LexemeKind};

pub fn columns(
    lexemes: &[Lexeme],
    folder: &Path,
    inputs: &mut dyn Inputs,
) -> Vec<String> {
    let mut names = Vec::new();
    for (index, text) in lexemes
        .iter()
        .enumerate()
        .filter(|(_, it)| it.kind == LexemeKind::Text)
    {
        let follows = |code: &[&str]| {
            let before = lexemes[..index].iter().rev().take(code.len());
            before.map(|lexeme| lexeme.text).eq(code.iter().rev().copied())
        };
        let inside = text.text.trim_matches('"');
        if follows(&["table", "("]) {
            names.extend(columns_of(inside));
        } else if follows(&["table", "(", "read", "("]) {
            names.extend(columns_in_file(&folder.join(inside), inputs));
        }
    }
    names
}

fn columns_of(text: &str) -> Vec<String> {
    read_table(text, TableOptions::default())
        .map(|table| table.names)
        .unwrap_or_default()
}

fn columns_in_file(path: &Path, inputs: &mut dyn Inputs) -> Vec<String> {
    let options = DataOptions { hidden: Some(true), ..DataOptions::default() };
    // The limit is that of a script, because reading a larger file would delay typing.
    let data = load_data(inputs, path, &options, &SCRIPT_SIZE);
    data.map(|data| columns_of(&data.source.text)).unwrap_or_default()
}
