//! The reference entries for statements and other syntax.

/// The reference entry for a construct that is not a function.
pub struct Topic {
    pub name: &'static str,
    pub forms: &'static [&'static str],
    pub summary: &'static str,
}

pub const TOPICS: &[Topic] = &[
    Topic {
        name: "let",
        forms: &[
            "let NAME = EXPR",
            "let NAME(PARAMETERS) = EXPR",
            "let NAME(PARAMETERS) { let lines, and then EXPR }",
        ],
        summary: "Binds a name, once, to a value or to a function. A function is called \
                  like a built-in, and sees the names above it but not itself.",
    },
    Topic {
        name: "param",
        forms: &["param NAME = EXPR", "param NAME = EXPR in LOW..HIGH"],
        summary: "A `let` that can be set from outside the script. Its bounds are numbers or lengths, and whole bounds allow only whole numbers.",
    },
    Topic {
        name: "use",
        forms: &["use \"FILE.grid\""],
        summary: "Brings in that file's names, not its checks or outputs.",
    },
    Topic {
        name: "require",
        forms: &["squares NAME { order: N, require CONSTRAINT }"],
        summary: "In a declaration of squares, cubes or grids, a constraint that every \
                  member meets.",
    },
    Topic {
        name: "this",
        forms: &["require this == this.transpose()"],
        summary: "After `require` and inside `where`, the grid that is sought. What \
                  would be a test on a known grid is a constraint on this one.",
    },
    Topic {
        name: "check",
        forms: &["check \"label\": EXPR"],
        summary: "An assertion; the label is optional. A failure gives exit status 1.",
    },
    Topic {
        name: "claim",
        forms: &[
            "claim \"label\": EXPR",
            "claim \"label\": EXPR { source: TEXT, assumes: TEXT }",
        ],
        summary: "Someone else's statement, reported as confirmed, refuted or untested. \
                  Its fields stand beside its verdict.",
    },
    Topic {
        name: "remark",
        forms: &["remark EXPR"],
        summary: "Puts anything that a document can hold into the report of `check`. A \
                  leading heading is the report's title.",
    },
    Topic {
        name: "print",
        forms: &["print EXPR"],
        summary: "Writes a value to standard output.",
    },
    Topic {
        name: "emit",
        forms: &["emit EXPR to \"PATH\" { style fields }"],
        summary: "Writes a file: .svg, .png, .pdf, .txt, .csv, .json, .sdm, .sdk or .mzn.",
    },
    Topic {
        name: "for",
        forms: &[
            "for NAME in EXPR { statements }",
            "[EXPR for NAME in EXPR if TEST]",
        ],
        summary: "Goes through a list, a range or a collection. A list builder takes \
                  any number of `for` and `if` clauses.",
    },
    Topic {
        name: "fold",
        forms: &["fold NAME = START for ITEM in LIST then NEXT"],
        summary: "Builds a value step by step. NAME is START at first, and then NEXT for \
                  each item. It takes the clauses of a list builder, and gives the last \
                  value.",
    },
    Topic {
        name: "record",
        forms: &["{ NAME: EXPR, NAME: EXPR }", "RECORD.NAME"],
        summary: "Values under names. A list of records with the same fields is a table.",
    },
    Topic {
        name: "if",
        forms: &[
            "if TEST then EXPR else EXPR",
            "if TEST { statements } else if TEST { statements } else { statements }",
        ],
        summary: "Chooses a value, or the statements to run. Only the chosen branch is \
                  evaluated, and a statement needs no `else`.",
    },
];

/// The topic that covers a word.
pub fn find(word: &str) -> Option<&'static Topic> {
    let name = match word {
        "then" | "else" => "if",
        "function" | "functions" => "let",
        "records" => "record",
        "source" | "assumes" => "claim",
        other => other,
    };
    TOPICS.iter().find(|topic| topic.name == name)
}
