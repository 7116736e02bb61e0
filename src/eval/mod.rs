//! Runs a script: checks its names, evaluates it, and hands each declaration to an engine.

pub mod builtins;
mod call;
mod compare;
pub mod constants;
mod convert;
mod describe;
mod expression;
mod figure;
mod host;
mod list;
mod operators;
mod output;
mod resolve;
mod scope;
mod signature;
mod statement;
mod value;
mod verdict;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::syntax::ast::Expr;
use crate::syntax::parse_expression;
pub use host::{Host, load_script};
pub use output::{Format, Output};
use resolve::{Module, Resolver};
use scope::{Names, Scopes};
pub use value::Value;
pub use verdict::Verdict;

/// Which statements run. Bindings always do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Everything,
    Verdicts,
    Names,
}

/// A `--set NAME=EXPR`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

/// What to run: a script, an expression, or an expression with the names of a script.
pub struct Job<'a> {
    pub script: Option<Arc<Source>>,
    pub expression: Option<Arc<Source>>,
    pub mode: Mode,
    pub settings: &'a [Setting],
}

pub struct Finished {
    /// The script's own names, in the order in which it bound them.
    pub names: Vec<(String, Value)>,
    pub value: Option<(Value, Span)>,
}

struct Interpreter<'a> {
    host: &'a mut dyn Host,
    control: &'a Control,
    mode: Mode,
    scopes: Scopes<Value>,
    settings: Rc<FxHashMap<String, Expr>>,
    /// For each `use`, by its place, the file that it means.
    imports: FxHashMap<resolve::Place, Rc<Module>>,
    /// The names of each file that has been used.
    imported: FxHashMap<*const Module, Names<Value>>,
    steps: usize,
}

/// Every unknown name is reported before anything runs; after that, the first error ends the run.
pub fn execute(
    job: Job,
    host: &mut dyn Host,
    control: &Control,
) -> Result<Finished, Vec<Diagnostic>> {
    let mut settings = FxHashMap::default();
    for Setting { name, value } in job.settings {
        settings.insert(
            name.clone(),
            parse_expression(&Source::new(
                format!("--set {name}"),
                value,
                Default::default(),
            ))
            .map_err(|error| vec![error])?,
        );
    }
    let expression = job
        .expression
        .as_ref()
        .map(parse_expression)
        .transpose()
        .map_err(|error| vec![error])?;
    let (statements, imports) = Resolver::new(host, &settings)
        .resolve(job.script.as_ref(), expression.as_ref())?;
    let (scopes, settings, imported) =
        (Scopes::default(), Rc::new(settings), FxHashMap::default());
    let mut interpreter = Interpreter {
        host,
        control,
        mode: job.mode,
        scopes,
        settings,
        imports,
        imported,
        steps: 0,
    };
    let mut run = || {
        interpreter.run(&statements)?;
        expression
            .as_ref()
            .map(|expression| {
                Ok((interpreter.evaluate(expression)?, expression.span.clone()))
            })
            .transpose()
    };
    let value = run().map_err(|error| vec![error])?;
    let names = interpreter
        .scopes
        .into_names()
        .into_iter()
        .map(|(name, value)| (name.text().to_owned(), value))
        .collect();
    Ok(Finished { names, value })
}
