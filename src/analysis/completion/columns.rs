//! The fields of a script's tables, where the script has the text or the file's name.

use std::path::Path;

use crate::base::limits::SCRIPT_SIZE;
use crate::eval::Inputs;
use crate::eval::loading::{DataOptions, load_data};
use crate::read::{TableOptions, read_table};
use crate::syntax::lexemes::{Kind, Lexeme};

pub fn columns(
    lexemes: &[Lexeme],
    folder: &Path,
    inputs: &mut dyn Inputs,
) -> Vec<String> {
    let mut names = Vec::new();
    for (index, text) in
        lexemes.iter().enumerate().filter(|(_, it)| it.kind == Kind::Text)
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
    // A larger one would hold up the typing.
    let data = load_data(inputs, path, &options, &SCRIPT_SIZE);
    data.map(|data| columns_of(&data.source.text)).unwrap_or_default()
}
