//! A script whose names are resolved, in the form that the interpreter runs.
//!
//! Every name in use refers to one `Binding`. A script has no recursion, so a binding
//! holds one value at a time, and its id is also the place where the interpreter keeps
//! that value.

use super::builtins::{Argument, Form};
use super::signature::Signature;
use super::value::{FieldNames, Value};
use crate::base::diagnostic::Span;
use crate::syntax::ast::Operator;

/// An index into `Program::bindings`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BindingId(pub usize);

/// An index into `Program::functions`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FunctionId(pub usize);

/// An index into `Program::used_files`.
#[derive(Clone, Copy)]
pub struct FileId(pub usize);

#[derive(Default)]
pub struct Program {
    pub statements: Vec<Statement>,
    /// An expression to evaluate after the statements. It sees the names that they bind.
    pub expression: Option<Expr>,
    pub bindings: Vec<Binding>,
    pub functions: Vec<Function>,
    /// The bindings that are in scope at the script's end, in order.
    pub exports: Vec<BindingId>,
    /// The statements of each file that is brought in with `use`.
    pub used_files: Vec<Vec<Statement>>,
}

pub struct Binding {
    /// The name, where it is bound.
    pub name: Span,
}

/// A function that a script defines.
pub struct Function {
    /// The name, where it is bound.
    pub name: Span,
    pub signature: Signature,
    /// The first locals of the body are the parameters, in order.
    pub body: Block,
    pub result: Expr,
    /// How deeply the interpreter recurses in this function and all that it calls.
    pub depth: usize,
}

pub enum Statement {
    Bind(BindingId, Expr),
    Param(Box<Param>),
    Use(FileId),
    Check(Box<Check>),
    Remark(Expr),
    Print(Expr),
    Emit(Box<Emit>),
    For(Loop, Block),
    /// The cases, each a test and its block, and the block for when all the tests fail.
    If(Vec<(Expr, Block)>, Block),
}

impl Statement {
    /// The place to report while this statement runs: its main expression or its header.
    pub fn place(&self) -> Option<&Span> {
        Some(match self {
            Self::Bind(_, value) | Self::Remark(value) | Self::Print(value) => {
                &value.span
            }
            Self::Param(param) => &param.value.span,
            Self::Check(check) => &check.span,
            Self::Emit(emit) => &emit.value.span,
            Self::For(header, _) => &header.items.span,
            Self::If(cases, _) => &cases.first()?.0.span,
            Self::Use(_) => return None,
        })
    }
}

pub struct Param {
    pub id: BindingId,
    /// That of a `--set`, if there is one.
    pub value: Expr,
    pub bounds: Option<[Expr; 2]>,
}

pub struct Check {
    pub label: Option<Expr>,
    pub test: Expr,
    pub is_claim: bool,
    pub fields: Arguments,
    pub span: Span,
}

pub struct Emit {
    pub value: Expr,
    pub path: Expr,
    pub style: Arguments,
}

/// The `for NAME in ITEMS` of a statement or of a list builder.
pub struct Loop {
    pub item: BindingId,
    pub items: Expr,
}

pub struct Block {
    pub statements: Vec<Statement>,
    /// The bindings that end with the block, so that their memory can be freed.
    pub locals: Vec<BindingId>,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    /// A literal, or a built-in word.
    Constant(Value),
    Variable(BindingId),
    Text(Vec<TextPart>),
    List(Vec<Expr>),
    Record(FieldNames, Box<[Expr]>),
    Field(Box<Field>),
    Build(Box<Expr>, Vec<Clause>),
    Fold(Box<Fold>),
    /// The cases, each a test and its value, and the value for when all the tests fail.
    If(Vec<[Expr; 2]>, Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// `a * b + c - d`: a first operand, and operations to apply from left to right. The
    /// chain is flat because a browser's stack cannot take one call for each operator.
    Chain(Box<Expr>, Vec<Operation>),
    Builtin(&'static Form, Box<Arguments>),
    /// A call of a script's function: the parameter for each argument, and the arguments.
    Call(FunctionId, Vec<BindingId>, Box<[Expr]>),
}

pub struct Fold {
    /// It holds the value so far.
    pub name: BindingId,
    pub start: Expr,
    pub clauses: Vec<Clause>,
    pub next: Expr,
}

/// One operator of a chain, with its right operand.
pub struct Operation {
    /// The part of the chain before the operator.
    pub left: Span,
    pub operator: Operator,
    pub right: Expr,
}

/// `owner.name`
pub struct Field {
    pub owner: Expr,
    pub name: Span,
    /// The script's function of that name, which may be what was meant.
    pub namesake: Option<FunctionId>,
}

/// A clause of a list builder or a fold. The clauses after it are nested inside it.
pub enum Clause {
    For(Loop),
    If(Expr),
}

pub enum TextPart {
    Plain(String),
    Inserted(Expr),
}

/// The arguments of a built-in. The two lists have an entry for each, in the script's
/// order.
#[derive(Default)]
pub struct Arguments {
    pub written: Vec<Argument>,
    pub values: Vec<Expr>,
    /// The binding of `this`, if the call's constraints mention it.
    pub this: Option<BindingId>,
}
