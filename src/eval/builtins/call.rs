//! One call of a built-in: converts its arguments, and places its faults in the script.

use std::path::PathBuf;

use super::convert::{Expectation, FromValue};
use super::mismatch::{Mismatch, repair_hint};
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Failure, Span};
use crate::eval::host::Host;
use crate::eval::output::spelt;
use crate::eval::signature::{Passing, Signature};
use crate::eval::value::{Members, Value, needed_in_advance};
use crate::eval::warnings::IssuedWarnings;
use crate::grid::{Expression, Grid};

pub type Outcome<T = Value> = Result<T, Failure>;

/// What the script says of an argument, apart from its value.
pub struct Argument {
    /// The index of the argument's parameter in the signature.
    pub parameter: usize,
    pub span: Span,
    /// The place of each item, where the argument is a list that is written out.
    pub item_spans: Vec<Span>,
}

impl Argument {
    /// The span of the item if the list is written out, and otherwise of the argument.
    fn span_of(&self, item: Option<usize>) -> &Span {
        item.and_then(|item| self.item_spans.get(item)).unwrap_or(&self.span)
    }
}

pub struct Call<'a> {
    pub signature: &'a Signature,
    pub advice: Option<&'a str>,
    pub span: &'a Span,
    pub arguments: &'a [Argument],
    /// The value of each argument.
    pub values: &'a [Value],
    pub host: &'a mut dyn Host,
    pub control: &'a Control,
    pub said: &'a mut IssuedWarnings,
    /// What an unknown argument must meet for the call to be defined, if the call says so.
    pub proviso: Option<Expression>,
}

impl Call<'_> {
    /// Points a fault at the argument that it names, or else at the whole call.
    pub fn locate(&self, failure: Failure) -> Diagnostic {
        let fault = match failure {
            Failure::Located(error) => return error,
            Failure::Fault(fault) => fault,
        };
        let parameter = fault.field.and_then(|name| self.signature.index_of(name));
        let blamed = self.arguments.iter().find(|each| Some(each.parameter) == parameter);
        let place = blamed.map_or(self.span, |argument| argument.span_of(fault.item));
        Diagnostic::from(fault).at(place, "here")
    }

    pub fn warn(&mut self, warning: impl Into<Diagnostic>) {
        let warning = warning.into();
        if self.said.is_new(self.span, &warning.message) {
            self.host.warn(warning.at(self.span, "here"));
        }
    }

    /// Fails if this parameter's argument has an unknown in it.
    pub fn require_known(&self, name: &str) -> Outcome<()> {
        let parameter = self.signature.index_of(name);
        let mut given = parameter.into_iter().flat_map(|index| self.given_for(index));
        match given.find(|(_, value)| value.has_unknown()) {
            Some((argument, value)) => {
                let what = self.signature.describe(argument.parameter);
                Err(needed_in_advance(&what, value, &argument.span).into())
            }
            None => Ok(()),
        }
    }

    /// The member that a search found, or the error that the collection is empty.
    pub fn member(&self, members: &Members, found: Option<Grid>) -> Outcome {
        match found {
            Some(grid) => Ok(members.member(grid.numbers()?)),
            None => Err(members.no_members(self.span, self.control)?.into()),
        }
    }

    /// The call with its arguments' values, as a script could write it.
    pub fn spelling(&self) -> String {
        let spell = |(argument, value): (&Argument, &Value)| {
            let parameter = &self.signature.parameters[argument.parameter];
            match parameter.passing {
                Passing::ByName => format!("{}: {}", parameter.name, spelt(value)),
                _ => spelt(value),
            }
        };
        let arguments: Vec<String> =
            self.arguments.iter().zip(self.values).map(spell).collect();
        format!("{}({})", self.signature.function, arguments.join(", "))
    }

    /// Resolves a path against the script's folder. "-" stays, as it means standard
    /// input.
    pub fn path(&self, path: &str) -> PathBuf {
        if path == "-" {
            path.into()
        } else {
            self.span.source.folder.join(path)
        }
    }

    fn given_for(&self, parameter: usize) -> impl Iterator<Item = (&Argument, &Value)> {
        let given = self.arguments.iter().zip(self.values);
        given.filter(move |(argument, _)| argument.parameter == parameter)
    }

    fn convert<T: FromValue>(&self, argument: &Argument, value: &Value) -> Outcome<T> {
        T::from_value(value)
            .ok_or_else(|| self.refusal(argument, value, Expectation::of::<T>()))
    }

    /// The error for an argument of the wrong kind, or for its first wrong item.
    #[cold]
    fn refusal(
        &self,
        argument: &Argument,
        value: &Value,
        expected: Expectation,
    ) -> Failure {
        let wrong_item = expected.first_wrong_item(value);
        let (culprit, of_culprit) = match &wrong_item {
            Some((_, item, of_items)) => (item, *of_items),
            None => (value, expected),
        };
        if culprit.has_unknown() && (of_culprit.accepts)(&culprit.stand_in()) {
            let what = self.signature.describe(argument.parameter);
            return needed_in_advance(&what, culprit, &argument.span).into();
        }

        let whole = Mismatch {
            function: &self.signature.function,
            advice: self.advice,
            expected,
            found: value,
            place: &argument.span,
            call: self.span,
            hidden_item: None,
        };
        let Some((index, item, of_items)) = wrong_item else {
            return whole.error().into();
        };

        // One level of brackets too many makes every item wrong, so the list is blamed.
        let has_spare_level =
            item.as_list().is_some() && repair_hint(value, "", expected).is_some();
        if has_spare_level {
            return whole.error().into();
        }
        let place = argument.span_of(Some(index));
        let hidden_item = argument.item_spans.is_empty().then_some(index);
        Mismatch {
            advice: None,
            expected: of_items,
            found: &item,
            place,
            hidden_item,
            ..whole
        }
        .error()
        .into()
    }
}

/// The Rust type of a parameter. It says which values the parameter takes, and how many.
pub trait FromArguments: Sized {
    const IS_OPTIONAL: bool = false;
    const REPEATS: bool = false;

    /// What each of its arguments must be.
    fn expectation() -> Expectation;

    /// Converts the parameter's arguments. The resolver guarantees that a required
    /// parameter has one.
    fn take(call: &Call, parameter: usize) -> Outcome<Self>;
}

impl<T: FromValue> FromArguments for T {
    fn expectation() -> Expectation {
        Expectation::of::<T>()
    }

    fn take(call: &Call, parameter: usize) -> Outcome<Self> {
        let given = call.given_for(parameter).next();
        let (argument, value) =
            given.expect("a call without this argument is not resolved");
        call.convert(argument, value)
    }
}

impl<T: FromArguments> FromArguments for Option<T> {
    const IS_OPTIONAL: bool = true;
    const REPEATS: bool = T::REPEATS;

    fn expectation() -> Expectation {
        T::expectation()
    }

    fn take(call: &Call, parameter: usize) -> Outcome<Self> {
        let is_given = call.given_for(parameter).next().is_some();
        is_given.then(|| T::take(call, parameter)).transpose()
    }
}

/// Every argument of a repeating parameter, with its span. A list counts as its items.
pub struct Many<T>(pub Vec<(T, Span)>);

impl<T> Many<T> {
    pub fn into_values(self) -> Vec<T> {
        self.0.into_iter().map(|(value, _)| value).collect()
    }
}

impl<T: FromValue> FromArguments for Many<T> {
    const REPEATS: bool = true;

    fn expectation() -> Expectation {
        Expectation::of::<T>()
    }

    fn take(call: &Call, parameter: usize) -> Outcome<Self> {
        let mut all = Vec::new();
        for (argument, value) in call.given_for(parameter) {
            if let Some(single) = T::from_value(value) {
                all.push((single, argument.span.clone()));
            } else if let Value::List(_) = value.content() {
                let items: Vec<T> = call.convert(argument, value)?;
                for (index, item) in items.into_iter().enumerate() {
                    all.push((item, argument.span_of(Some(index)).clone()));
                }
            } else {
                return Err(call.refusal(argument, value, Expectation::of::<T>()));
            }
        }
        Ok(Self(all))
    }
}
