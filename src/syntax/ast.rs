//! The syntax tree. A name is a `Span`, whose text it is.

use crate::diagnostic::Span;
use crate::length::Length;

#[derive(Debug)]
pub enum Statement {
    /// `let`, `param`, or a declaration, which binds its name to a call.
    Bind {
        name: Span,
        value: Expr,
        is_param: bool,
    },
    Use {
        path: String,
        span: Span,
    },
    Check {
        label: Option<Expr>,
        test: Expr,
        is_claim: bool,
        span: Span,
    },
    Print(Expr),
    Emit {
        value: Expr,
        path: Expr,
        style: Vec<Argument>,
    },
    For {
        name: Span,
        items: Expr,
        body: Vec<Statement>,
    },
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The height of the tree below, which is capped so that walking it cannot overflow the stack.
    pub depth: usize,
}

#[derive(Debug)]
pub enum ExprKind {
    Integer(i128),
    Length(Length),
    Boolean(bool),
    /// Text that stands in the script exactly as it is meant.
    Verbatim(Span),
    Text(Vec<TextPart>),
    Name,
    List(Vec<Expr>),
    Build {
        item: Box<Expr>,
        name: Span,
        items: Box<Expr>,
    },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call {
        function: Span,
        arguments: Vec<Argument>,
    },
}

#[derive(Debug)]
pub enum TextPart {
    Plain(String),
    Inserted(Expr),
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Span>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

pub const NOT_STRENGTH: u8 = 3;
pub const COMPARISON_STRENGTH: u8 = 4;
pub const NEGATE_STRENGTH: u8 = 8;

/// Each operator with its symbol and how tightly it binds, in the order of the enum.
pub const OPERATORS: [(Operator, &str, u8); 14] = [
    (Operator::Or, "or", 1),
    (Operator::And, "and", 2),
    (Operator::Equal, "==", COMPARISON_STRENGTH),
    (Operator::NotEqual, "!=", COMPARISON_STRENGTH),
    (Operator::Less, "<", COMPARISON_STRENGTH),
    (Operator::AtMost, "<=", COMPARISON_STRENGTH),
    (Operator::Greater, ">", COMPARISON_STRENGTH),
    (Operator::AtLeast, ">=", COMPARISON_STRENGTH),
    (Operator::Range, "..", 5),
    (Operator::Add, "+", 6),
    (Operator::Subtract, "-", 6),
    (Operator::Multiply, "*", 7),
    (Operator::Divide, "/", 7),
    (Operator::Remainder, "%", 7),
];

impl Operator {
    pub fn symbol(self) -> &'static str {
        OPERATORS[self as usize].1
    }
}

impl ExprKind {
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Integer(_)
            | Self::Length(_)
            | Self::Boolean(_)
            | Self::Verbatim(_)
            | Self::Name => Vec::new(),
            Self::Text(parts) => parts
                .iter()
                .filter_map(|part| match part {
                    TextPart::Inserted(inserted) => Some(inserted),
                    TextPart::Plain(_) => None,
                })
                .collect(),
            Self::List(items) => items.iter().collect(),
            Self::Not(inner) | Self::Negate(inner) => vec![inner],
            Self::Build { item: a, items: b, .. } | Self::Binary(_, a, b) => vec![a, b],
            Self::Call { arguments, .. } => {
                arguments.iter().map(|argument| &argument.value).collect()
            }
        }
    }
}
