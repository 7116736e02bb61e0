//! The syntax tree: a script as it is written, before its names are given a meaning.

use num_bigint::BigInt;

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::length::Length;

/// A parsed script. Any text has one: a statement that does not parse is kept as
/// `Broken`, and its error is in `errors`.
pub struct Script {
    pub statements: Vec<Statement>,
    pub errors: Vec<Diagnostic>,
}

#[derive(Debug)]
pub enum Statement {
    /// `let`, `param`, or a declaration, which binds its name to what it declares.
    Bind {
        name: Span,
        value: Expr,
        is_param: bool,
        /// The lowest and the highest value that a `param` may have.
        bounds: Option<Box<[Expr; 2]>>,
    },
    Define(Definition),
    Use {
        path: String,
        span: Span,
    },
    Check {
        label: Option<Expr>,
        test: Expr,
        is_claim: bool,
        /// The fields of a claim. A check has none.
        fields: Vec<Argument>,
        span: Span,
    },
    Remark(Expr),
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
    /// Each case is a test and its block.
    If {
        cases: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    /// A statement with a syntax error, and what it may have been meant to bind.
    Broken {
        span: Span,
        names: Vec<Span>,
        is_use: bool,
    },
}

/// `let NAME(PARAMETERS) …`
#[derive(Debug)]
pub struct Definition {
    pub name: Span,
    pub parameters: Vec<Span>,
    /// The `let` lines of a body in braces.
    pub steps: Vec<Statement>,
    /// `None` after an error in the body.
    pub result: Option<Expr>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The height of the expression's tree, which is 0 for a literal or a name. It is
    /// capped so that walking the tree cannot overflow the stack.
    pub height: usize,
}

#[derive(Debug)]
pub enum ExprKind {
    Integer(BigInt),
    /// A literal that is too large for an `f64` is infinite.
    Decimal(f64),
    Length(Length),
    Boolean(bool),
    /// A text without escapes or insertions. The span leaves out the quotes.
    Verbatim(Span),
    Text(Vec<TextPart>),
    Name(Span),
    List(Vec<Expr>),
    Record(Vec<(Span, Expr)>),
    /// `value.name`
    Field(Box<Expr>, Span),
    /// `[item for … if …]`
    Build {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    /// `fold name = start`, the clauses, `then next`.
    Fold {
        name: Span,
        start: Box<Expr>,
        clauses: Vec<Clause>,
        next: Box<Expr>,
    },
    /// Each case is a test and its value.
    If {
        cases: Vec<[Expr; 2]>,
        otherwise: Box<Expr>,
    },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call {
        function: Span,
        arguments: Vec<Argument>,
    },
    Declaration {
        family: Span,
        fields: Vec<Argument>,
    },
}

/// A clause of a list builder (a list comprehension). Later clauses are nested in it.
#[derive(Debug)]
pub enum Clause {
    For { name: Span, items: Expr },
    If(Expr),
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
    Power,
}

/// How tightly an operator binds, from loose to tight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Loosest,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Minus,
    Power,
}

/// `Operator as usize` indexes this table, so it must keep the enum's order.
const OPERATORS: &[(Operator, &str, Precedence)] = &[
    (Operator::Or, "or", Precedence::Or),
    (Operator::And, "and", Precedence::And),
    (Operator::Equal, "==", Precedence::Comparison),
    (Operator::NotEqual, "!=", Precedence::Comparison),
    (Operator::Less, "<", Precedence::Comparison),
    (Operator::AtMost, "<=", Precedence::Comparison),
    (Operator::Greater, ">", Precedence::Comparison),
    (Operator::AtLeast, ">=", Precedence::Comparison),
    (Operator::Range, "..", Precedence::Range),
    (Operator::Add, "+", Precedence::Sum),
    (Operator::Subtract, "-", Precedence::Sum),
    (Operator::Multiply, "*", Precedence::Product),
    (Operator::Divide, "/", Precedence::Product),
    (Operator::Remainder, "%", Precedence::Product),
    (Operator::Power, "^", Precedence::Power),
];

impl Operator {
    pub fn from_symbol(symbol: &str) -> Option<Self> {
        let entry = OPERATORS.iter().find(|(_, known, _)| *known == symbol);
        entry.map(|&(operator, ..)| operator)
    }

    pub fn symbol(self) -> &'static str {
        OPERATORS[self as usize].1
    }

    pub fn precedence(self) -> Precedence {
        OPERATORS[self as usize].2
    }
}

impl Clause {
    fn expression(&self) -> &Expr {
        match self {
            Self::For { items, .. } => items,
            Self::If(test) => test,
        }
    }
}

impl ExprKind {
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Integer(_)
            | Self::Decimal(_)
            | Self::Length(_)
            | Self::Boolean(_)
            | Self::Verbatim(_)
            | Self::Name(_) => Vec::new(),
            Self::Text(parts) => parts
                .iter()
                .filter_map(|part| match part {
                    TextPart::Inserted(inserted) => Some(inserted),
                    TextPart::Plain(_) => None,
                })
                .collect(),
            Self::List(items) => items.iter().collect(),
            Self::Record(entries) => entries.iter().map(|(_, value)| value).collect(),
            Self::Not(inner) | Self::Negate(inner) | Self::Field(inner, _) => vec![inner],
            Self::Binary(_, left, right) => vec![left, right],
            Self::Build { item, clauses } => {
                clauses.iter().map(Clause::expression).chain([&**item]).collect()
            }
            Self::Fold { start, clauses, next, .. } => clauses
                .iter()
                .map(Clause::expression)
                .chain([&**start, next])
                .collect(),
            Self::If { cases, otherwise } => {
                cases.iter().flatten().chain([&**otherwise]).collect()
            }
            Self::Call { arguments, .. }
            | Self::Declaration { fields: arguments, .. } => {
                arguments.iter().map(|argument| &argument.value).collect()
            }
        }
    }
}
