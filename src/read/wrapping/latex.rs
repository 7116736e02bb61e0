//! LaTeX's tables and matrices: `&` ends a cell, and `\\` a row.

use super::mask::Mask;
use crate::base::fault::Result;
use crate::read::fields::Field;

/// Environments that take the format of their columns as an argument.
const WITH_COLUMNS: [&str; 4] = ["tabular", "array", "longtable", "NiceTabular"];
/// Commands that draw or space, and whose arguments are no data.
const DECORATIONS: [&str; 12] = [
    "hline",
    "cline",
    "toprule",
    "midrule",
    "bottomrule",
    "cmidrule",
    "cellcolor",
    "rowcolor",
    "color",
    "phantom",
    "noalign",
    "hdashline",
];
/// Commands that change only the look of what follows them.
const STYLES: [&str; 11] = [
    "textbf",
    "mathbf",
    "textit",
    "emph",
    "text",
    "mathrm",
    "texttt",
    "bf",
    "bfseries",
    "boldsymbol",
    "underline",
];

pub fn is_opened_by(line: &str) -> bool {
    let command = line.strip_prefix('\\');
    command.is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '['))
        || line == "$$"
        || line.contains("\\begin{")
        || line.ends_with("\\\\") && line.contains('&')
}

pub fn unwrap(text: Field) -> Result<Mask> {
    let has_environments = text.text.contains("\\begin{");
    let mut scanner = LatexScanner {
        text: text.text,
        mask: Mask::new(text),
        open_table: None,
        is_all_table: !has_environments && text.text.contains('&'),
    };
    let mut at = 0;
    while at < text.text.len() {
        at += scanner.step(at);
    }

    match scanner.open_table {
        None => Ok(scanner.mask),
        Some(start) => Err(scanner.mask.fault(
            start..start + "\\begin".len(),
            "this table is never closed",
            "add its `\\end`, or see whether the end of the text is missing",
        )),
    }
}

struct LatexScanner<'a> {
    text: &'a str,
    mask: Mask,
    /// Where the `\begin` of the current table stands.
    open_table: Option<usize>,
    /// Set for rows that were copied without their `\begin`.
    is_all_table: bool,
}

impl LatexScanner<'_> {
    fn is_in_table(&self) -> bool {
        self.is_all_table || self.open_table.is_some()
    }

    /// Handles the token at byte `at`, and returns its length.
    fn step(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let first = rest.chars().next().unwrap_or(' ');
        match first {
            '\\' => return self.command(at),
            '%' => return self.erase(at, rest.find('\n').unwrap_or(rest.len())),
            '&' => self.mask.end_cell(at),
            '{' | '}' | '$' => self.mask.replace(at..at + 1, ""),
            '~' => self.mask.erase(at..at + 1),
            '\n' | '\r' if self.is_in_table() => self.mask.erase(at..at + 1),
            '\n' => self.mask.break_line(at),
            _ => self.mask.is_in_line |= !first.is_whitespace(),
        }
        first.len_utf8()
    }

    fn command(&mut self, at: usize) -> usize {
        let rest = &self.text[at + 1..];
        let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
        let name = &rest[..letters];
        let length = 1 + letters;
        let with_arguments = length + arguments_length(&rest[letters..], usize::MAX);

        match name {
            "" => self.symbol(at),
            "begin" | "end" => self.environment(at, length),
            "cr" => self.end_row(at, length),
            "cdot" if self.is_in_table() => {
                self.mask.replace(at..at + length, ".");
                length
            }
            _ if STYLES.contains(&name) => {
                self.mask.replace(at..at + length, "");
                length
            }
            _ if DECORATIONS.contains(&name) => self.erase(at, with_arguments),
            // An unknown command in a table stays, to be refused where it is no cell.
            _ if self.is_in_table() => length,
            "left" | "right" => {
                let bracket = rest[letters..].chars().next().map_or(0, char::len_utf8);
                self.erase(at, length + bracket)
            }
            _ => self.erase(at, with_arguments),
        }
    }

    /// A backslash before something that is no letter.
    fn symbol(&mut self, at: usize) -> usize {
        let rest = &self.text[at + 1..];
        let Some(symbol) = rest.chars().next() else {
            return 1;
        };
        let length = 1 + symbol.len_utf8();
        match symbol {
            '\\' => {
                let spacing = rest[1..].starts_with('[').then(|| rest.find(']'));
                self.end_row(at, spacing.flatten().map_or(length, |end| end + 2))
            }
            '&' | '%' | '#' | '_' | '$' | '{' | '}' => {
                self.mask.replace(at..at + length, &rest[..1]);
                length
            }
            '[' | ']' | '(' | ')' | ',' | ';' | '!' | ' ' => self.erase(at, length),
            _ => 1,
        }
    }

    fn environment(&mut self, at: usize, command: usize) -> usize {
        let rest = &self.text[at + command..];
        let name_length = arguments_length(rest, 1);
        let name = rest[..name_length].trim_matches(['{', '}', '*']);
        let is_begin = self.text[at..].starts_with("\\begin");
        let has_columns = WITH_COLUMNS.iter().any(|start| name.starts_with(start));
        let is_table = has_columns || name.to_lowercase().ends_with("matrix");

        let length = if is_begin && (has_columns || !is_table) {
            command + arguments_length(rest, usize::MAX)
        } else {
            command + name_length
        };
        self.erase(at, length);
        if is_table {
            self.open_table = is_begin.then_some(at);
            self.mask.has_rows = true;
            self.mask.end_line(at);
            self.mask.break_line(at + 1);
        }
        length
    }

    fn end_row(&mut self, at: usize, length: usize) -> usize {
        self.erase(at, length);
        self.mask.has_rows = true;
        self.mask.end_line(at);
        length
    }

    fn erase(&mut self, at: usize, length: usize) -> usize {
        self.mask.erase(at..at + length);
        length
    }
}

/// The length of up to `most` arguments in braces or brackets at the start of a text.
fn arguments_length(text: &str, most: usize) -> usize {
    let mut depth = 0;
    let mut count = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' | b'[' if depth > 0 || count < most => depth += 1,
            _ if depth == 0 => return at,
            b'}' | b']' => {
                depth -= 1;
                count += usize::from(depth == 0);
            }
            _ => {}
        }
    }
    text.len()
}
