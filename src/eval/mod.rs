//! Runs a script: resolves its names, evaluates it, and hands each declaration to an
//! engine.

pub mod builtins;

pub mod constants;
mod decimal;
mod distinct;
mod equality;
mod markdown;
mod number;
mod order;
mod power;

pub mod fields;
mod figure;
mod host;
mod interpreter;
pub mod loading;
mod operators;
mod output;
mod program;
mod resolve;
mod signature;
#[cfg(test)]
mod tests;
mod value;
mod verdict;
mod warnings;
mod whole;

use std::sync::Arc;

use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::syntax::ast::Expr;
use crate::syntax::parse_expression;
pub use host::{Host, Inputs};
pub use interpreter::{Finished, Mode};
pub use loading::{load_bytes, load_script};
pub use output::{Format, Output};
#[cfg(any(test, target_family = "wasm"))]
pub use resolve::WrittenParam;
pub use resolve::{Inspection, Mention, Referent, inspect};
pub use signature::{Parameter, Passing};
pub use value::{Value, overlay_of};
pub use verdict::{Finding, Verdict};

/// A `--set NAME=EXPR`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl Setting {
    fn parse(&self) -> Result<(String, Expr), Diagnostic> {
        let source = Source::new(
            format!("--set {}", self.name),
            &self.value,
            Default::default(),
        );
        Ok((self.name.clone(), parse_expression(&source)?))
    }
}

/// What to run: a script, an expression, or an expression with the names of a script.
pub struct Job<'a> {
    pub script: Option<Arc<Source>>,
    pub expression: Option<Arc<Source>>,
    pub mode: Mode,
    pub settings: &'a [Setting],
}

/// Syntax errors and unknown names are reported together, before anything runs. After
/// that, the first error ends the run.
pub fn execute(
    job: Job,
    host: &mut dyn Host,
    control: &Control,
) -> Result<Finished, Vec<Diagnostic>> {
    let settings: Result<Vec<_>, _> = job.settings.iter().map(Setting::parse).collect();
    let settings = settings.map_err(|error| vec![error])?;
    let expression = job.expression.as_ref().map(parse_expression).transpose();
    let expression = expression.map_err(|error| vec![error])?;

    let program =
        resolve::resolve(job.script.as_ref(), expression.as_ref(), &settings, host)?;
    interpreter::run(&program, job.mode, host, control).map_err(|error| vec![error])
}
