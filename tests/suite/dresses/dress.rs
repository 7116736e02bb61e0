//! The ways in which people and programs write a table of cells.

use super::Dice;

/// Rows of cells. A blank is `.`.
pub type Table = Vec<Vec<String>>;

/// What stands at the start, between, and at the end of some parts.
type Joints = [&'static str; 3];

#[derive(Clone, Copy)]
struct Wrapping {
    cells: Joints,
    rows: Joints,
    /// Whether a cell may be empty, or hold a label.
    has_fields: bool,
}

const LINES: Joints = ["", "\n", "\n"];

const fn fields(cells: Joints, rows: Joints) -> Wrapping {
    Wrapping { cells, rows, has_fields: true }
}

const fn words(cells: Joints, rows: Joints) -> Wrapping {
    Wrapping { cells, rows, has_fields: false }
}

const WRAPPINGS: [Wrapping; 16] = [
    words(["", " ", ""], LINES),
    words(["  ", "   ", " "], LINES),
    words(["[", ", ", "]"], ["[", ", ", "]\n"]),
    words(["[", " ", "]"], ["[", "\n ", "]\n"]),
    words(["    {", ",", "},"], ["int a[][] = {\n", "\n", "\n};\n"]),
    words(["(", ", ", ")"], LINES),
    words(["", " ", ""], ["A = [", ";\n", "];\n"]),
    fields(["", ",", ""], LINES),
    fields(["", ";", ""], LINES),
    fields(["", "\t", ""], LINES),
    fields(["\"", "\",\"", "\""], LINES),
    fields(["| ", " | ", " |"], LINES),
    fields(
        ["│ ", " │ ", " │"],
        ["┌──┬──┐\n", "\n├──┼──┤\n", "\n└──┴──┘\n"],
    ),
    fields(
        ["<tr><td>", "</td>\n<td>", "</td></tr>"],
        ["<table>\n", "\n", "</table>\n"],
    ),
    fields(
        ["<row><cell>", "</cell><cell>", "</cell></row>"],
        ["<m>", "\n", "</m>\n"],
    ),
    fields(
        ["", " & ", ""],
        ["\\begin{array}{cc}\n", " \\\\\n", "\n\\end{array}\n"],
    ),
];

const TITLES: [&str; 8] = [
    "Puzzle 12",
    "No. 5",
    "15 March 2024",
    "2024-03-15",
    "# saved by hand",
    "From the second edition, page 7",
    "Easy",
    "L3",
];

#[derive(Clone, Copy, PartialEq)]
enum Frame {
    None,
    Margin(usize),
    /// Numbered rows and columns, from this number.
    Numbers(usize),
    /// Lettered columns and numbered rows.
    Letters,
}

pub struct Dress<'a> {
    wrapping: Wrapping,
    frame: Frame,
    blank: &'a str,
    decimals: &'static str,
    title: Option<&'static str>,
}

impl<'a> Dress<'a> {
    pub fn random(dice: &mut Dice, blanks: &[&'a str]) -> Self {
        let wrapping = dice.pick(&WRAPPINGS);
        let frames = [
            Frame::None,
            Frame::None,
            Frame::Margin(1),
            Frame::Margin(2),
            Frame::Numbers(0),
            Frame::Numbers(1),
            Frame::Letters,
        ];
        let blank = dice.pick(blanks);
        Self {
            wrapping,
            frame: if wrapping.has_fields {
                dice.pick(&frames)
            } else {
                Frame::None
            },
            blank: if blank.is_empty() && !wrapping.has_fields {
                "."
            } else {
                blank
            },
            decimals: if dice.one_in(8) { ".0" } else { "" },
            title: dice.one_in(2).then(|| dice.pick(&TITLES)),
        }
    }

    pub fn write(&self, tables: &[Table]) -> String {
        let title = self.title.map_or(String::new(), |title| format!("{title}\n"));
        let write = |table| {
            let rows = self.framed(table).into_iter();
            let rows = rows.map(|row| joined(row, self.wrapping.cells)).collect();
            format!("{title}{}", joined(rows, self.wrapping.rows))
        };
        tables.iter().map(write).collect::<Vec<_>>().join("\n")
    }

    fn spelt(&self, cell: &str) -> String {
        match cell {
            "." => self.blank.into(),
            number => format!("{number}{}", self.decimals),
        }
    }

    fn framed(&self, table: &Table) -> Table {
        let spell = |row: &Vec<String>| row.iter().map(|cell| self.spelt(cell)).collect();
        let mut rows: Table = table.iter().map(spell).collect();
        let width = rows.iter().map(Vec::len).max().unwrap();

        let (first, name): (usize, fn(usize) -> String) = match self.frame {
            Frame::None => return rows,
            Frame::Margin(depth) => {
                for row in &mut rows {
                    row.splice(0..0, vec![String::new(); depth]);
                }
                rows.splice(0..0, vec![vec![String::new(); width + depth]; depth]);
                return rows;
            }
            Frame::Numbers(first) => (first, |number| number.to_string()),
            Frame::Letters => (1, |number| char::from(b'@' + number as u8).into()),
        };
        for (number, row) in (first..).zip(&mut rows) {
            row.insert(0, number.to_string());
        }
        let names = (first..first + width).map(name);
        rows.insert(0, [String::new()].into_iter().chain(names).collect());
        rows
    }
}

fn joined(parts: Vec<String>, [start, between, end]: Joints) -> String {
    format!("{start}{}{end}", parts.join(between))
}
