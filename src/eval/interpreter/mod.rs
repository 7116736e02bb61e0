//! Runs a resolved program, by walking its tree.

mod calls;
mod constraints;
mod expression;
mod loops;
mod params;
mod provisos;
mod statement;
mod whole_numbers;

use super::host::Host;
use super::program::{BindingId, Program};
use super::value::Value;
use super::warnings::IssuedWarnings;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Span};
use provisos::PendingProvisos;

type Outcome<T = Value> = Result<T, Diagnostic>;

/// Which statements run. Bindings run in every mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Everything,
    Verdicts,
    Names,
}

pub struct Finished {
    /// The script's own names, in the order in which it bound them.
    pub names: Vec<(String, Value)>,
    pub value: Option<(Value, Span)>,
}

struct Interpreter<'a> {
    program: &'a Program,
    host: &'a mut dyn Host,
    control: &'a Control,
    mode: Mode,
    /// The present value of each binding.
    values: Vec<Value>,
    /// A stack of the arguments of all the calls that are under way.
    arguments: Vec<Value>,
    /// For each used file, whether its bindings have been run.
    has_run: Vec<bool>,
    loop_steps: usize,
    /// How many calls are evaluating constraints about a `this` of their own. This is the
    /// level of the innermost `this`.
    open_searches: usize,
    /// The provisos that the present statement has met so far.
    provisos: PendingProvisos,
    said: IssuedWarnings,
    /// False inside the test of an `if`, where no check can ask why something holds.
    wants_reasons: bool,
}

/// What a binding holds outside its scope, where nothing can read it.
const UNBOUND: i128 = 0;

pub fn run(
    program: &Program,
    mode: Mode,
    host: &mut dyn Host,
    control: &Control,
) -> Outcome<Finished> {
    let mut interpreter = Interpreter {
        program,
        host,
        control,
        mode,
        values: vec![Value::Integer(UNBOUND); program.bindings.len()],
        arguments: Vec::new(),
        has_run: vec![false; program.used_files.len()],
        loop_steps: 0,
        open_searches: 0,
        provisos: PendingProvisos::default(),
        said: IssuedWarnings::default(),
        wants_reasons: true,
    };
    for statement in &program.statements {
        *control.place() = statement.place().cloned();
        interpreter.run(std::slice::from_ref(statement))?;
    }
    *control.place() = program.expression.as_ref().map(|it| it.span.clone());

    let value = match &program.expression {
        Some(expression) => {
            Some((interpreter.evaluate(expression)?, expression.span.clone()))
        }
        None => None,
    };
    let names = program.exports.iter().map(|id| {
        (
            program.bindings[id.0].name.text().to_owned(),
            interpreter.values[id.0].clone(),
        )
    });
    Ok(Finished { names: names.collect(), value })
}

impl Interpreter<'_> {
    /// Frees the values of bindings whose scope has ended.
    #[inline]
    fn unbind(&mut self, bindings: &[BindingId]) {
        for id in bindings {
            self.values[id.0].set_integer(UNBOUND);
        }
    }
}
