//! How a built-in is defined: a Rust function, and names for its parameters.
//!
//! The function's own parameter types say what each argument must be: `i128` is a whole
//! number, `Option<T>` may be left out, and `Many<T>` may repeat. Checks, hints and the
//! reference all follow from those types.

use super::call::{Call, FromArguments, Outcome};
use crate::eval::signature::{Parameter, Passing, Signature};
use crate::eval::value::Value;

#[derive(Clone, Copy)]
pub enum ParameterName {
    Positional(&'static str),
    Named(&'static str),
}

impl ParameterName {
    pub fn of_type<T: FromArguments>(self) -> Parameter {
        let (name, passing) = match self {
            Self::Positional(name) => (name, Passing::ByPosition),
            Self::Named(name) => (name, Passing::ByName),
        };
        Parameter {
            name: name.into(),
            passing,
            is_optional: T::IS_OPTIONAL,
            repeats: T::REPEATS,
            wanted: T::expectation().wanted,
            accepts: T::expectation().accepts,
        }
    }
}

pub struct Builtin {
    pub name: &'static str,
    pub summary: &'static str,
    /// An expression that shows the built-in in use. A test runs every example.
    pub example: &'static str,
    pub forms: Vec<Form>,
}

/// One way to call a built-in.
pub struct Form {
    pub signature: Signature,
    /// The hint for an argument of the wrong kind, where no repair fits.
    pub advice: Option<&'static str>,
    /// Whether its arguments may have unknowns in them.
    pub takes_unknowns: bool,
    /// The parameter whose constraints the call applies to a grid.
    constraints: Option<usize>,
    /// Whether the call searches for that grid, which the constraints know as `this`.
    seeks: bool,
    pub(in crate::eval) run: Box<dyn Fn(&mut Call) -> Outcome + Send + Sync>,
}

impl Form {
    pub fn applies(&self, parameter: usize) -> bool {
        self.constraints == Some(parameter)
    }

    pub fn binds_this_in(&self, parameter: usize) -> bool {
        self.seeks && self.applies(parameter)
    }
}

impl Builtin {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, summary: "", example: "", forms: Vec::new() }
    }

    /// Each parameter's name and the kind of value that it takes, over all the forms.
    pub fn parameters(&self) -> Vec<(&str, String)> {
        let mut parameters: Vec<(&str, String)> = Vec::new();
        for parameter in self.forms.iter().flat_map(|form| &form.signature.parameters) {
            let described = (parameter.name.as_str(), (parameter.wanted)());
            if !parameters.contains(&described) {
                parameters.push(described);
            }
        }
        parameters
    }

    /// Adds a form. A call gets the first one that takes its arguments.
    pub(super) fn form<Types, const N: usize>(
        mut self,
        names: [ParameterName; N],
        function: impl Implementation<Types, N>,
    ) -> Self {
        let parameters = function.parameters(names);
        self.forms.push(Form {
            signature: Signature { function: self.name.into(), parameters },
            advice: None,
            takes_unknowns: false,
            constraints: None,
            seeks: false,
            run: Box::new(move |call| function.run(call)),
        });
        self
    }

    /// Gives the last form its advice.
    pub(super) fn advice(mut self, advice: &'static str) -> Self {
        if let Some(form) = self.forms.last_mut() {
            form.advice = Some(advice);
        }
        self
    }

    /// Lets all the forms added so far take arguments with unknowns in them.
    pub(super) fn takes_unknowns(mut self) -> Self {
        for form in &mut self.forms {
            form.takes_unknowns = true;
        }
        self
    }

    /// The last form applies the constraints in this parameter to a grid.
    pub(super) fn applies(mut self, parameter: &str) -> Self {
        if let Some(form) = self.forms.last_mut() {
            form.constraints = form.signature.index_of(parameter);
        }
        self
    }

    /// The last form is about a collection, whose member this parameter knows as `this`.
    pub(super) fn binds_this_in(mut self, parameter: &str) -> Self {
        if let Some(form) = self.forms.last_mut() {
            form.seeks = true;
        }
        self.applies(parameter)
    }

    pub(super) fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    pub(super) fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }
}

/// A function of the call and of `N` parameters, whose types are the tuple `Types`.
pub trait Implementation<Types, const N: usize>: Send + Sync + 'static {
    fn parameters(&self, names: [ParameterName; N]) -> Vec<Parameter>;
    fn run(&self, call: &mut Call) -> Outcome;
}

macro_rules! implementation {
    ($count:literal: $($index:tt $type:ident)*) => {
        impl<Function, Returned, $($type),*> Implementation<($($type,)*), $count>
            for Function
        where
            Function: Fn(&mut Call, $($type),*) -> Outcome<Returned>,
            Function: Send + Sync + 'static,
            Returned: Into<Value>,
            $($type: FromArguments,)*
        {
            fn parameters(&self, names: [ParameterName; $count]) -> Vec<Parameter> {
                vec![$(names[$index].of_type::<$type>()),*]
            }

            fn run(&self, call: &mut Call) -> Outcome {
                let arguments = ($($type::take(call, $index)?,)*);
                self(call, $(arguments.$index),*).map(Into::into)
            }
        }
    };
}

implementation!(1: 0 A);
implementation!(2: 0 A 1 B);
implementation!(3: 0 A 1 B 2 C);
implementation!(4: 0 A 1 B 2 C 3 D);
implementation!(5: 0 A 1 B 2 C 3 D 4 E);
implementation!(6: 0 A 1 B 2 C 3 D 4 E 5 F);
implementation!(7: 0 A 1 B 2 C 3 D 4 E 5 F 6 G);
implementation!(13: 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L 12 M);
