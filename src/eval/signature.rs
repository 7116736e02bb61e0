//! The parameters of a function, and how the arguments of a call are matched to them.

use std::fmt;

use super::constants::Constant;
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::base::words::{clipped, closest, counted, listed};
use crate::syntax::ast::{Argument, ExprKind};

/// How a call says which parameter an argument is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    ByPosition,
    ByName,
    /// By position or by name. All parameters of a script's own functions are like this.
    EitherWay,
}

pub struct Parameter {
    pub name: String,
    pub passing: Passing,
    pub is_optional: bool,
    pub repeats: bool,
    /// Describes the kind of value that the parameter takes, for a message.
    pub wanted: fn() -> String,
    pub accepts: fn(&Value) -> bool,
}

impl Parameter {
    pub fn takes_word(&self, word: &Constant) -> bool {
        (self.accepts)(&word.value())
    }

    /// A parameter that repeats also takes a list of the values that it accepts.
    pub fn takes(&self, value: &Value) -> bool {
        let items = value.as_list().filter(|_| self.repeats);
        (self.accepts)(value)
            || items.is_some_and(|list| list.iter().all(|item| (self.accepts)(&item)))
    }
}

pub struct Signature {
    pub function: String,
    pub parameters: Vec<Parameter>,
}

/// `name` goes by position and `name:` by name; `[…]` may be left out, and `...` may
/// repeat.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.passing == Passing::ByName {
            ":"
        } else {
            ""
        };
        let dots = if self.repeats { "..." } else { "" };
        if self.is_optional {
            write!(f, "[{}{colon}{dots}]", self.name)
        } else {
            write!(f, "{}{colon}{dots}", self.name)
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<String> =
            self.parameters.iter().map(Parameter::to_string).collect();
        write!(f, "{}({})", self.function, parameters.join(", "))
    }
}

/// The result of overload resolution for one call.
pub struct Overload {
    /// The index of the signature that takes the arguments.
    pub form: usize,
    /// For each argument, the index of its parameter.
    pub parameters: Vec<usize>,
}

/// Finds the first of a function's `forms` that takes the arguments. If none does, the
/// errors are those of the form that comes nearest. `place` is the function's name in the
/// call.
pub fn select_overload(
    forms: &[&Signature],
    arguments: &[Argument],
    place: &Span,
) -> Result<Overload, Vec<Diagnostic>> {
    let mut nearest: Option<((usize, usize), Vec<Diagnostic>)> = None;
    for (form, signature) in forms.iter().enumerate() {
        let (parameters, mut errors) = signature.assign(arguments, forms);
        let missing = signature.missing(&parameters);
        let distance = (errors.len(), usize::from(missing.is_some()));
        if distance == (0, 0) {
            return Ok(Overload { form, parameters });
        }

        // A misspelt argument would otherwise be reported as a missing one too.
        if let Some(parameter) = missing.filter(|_| errors.is_empty()) {
            errors.push(signature.needs(parameter, forms).at(place, "here"));
        }
        if nearest.as_ref().is_none_or(|(least, _)| distance < *least) {
            nearest = Some((distance, errors));
        }
    }
    Err(nearest.map(|(_, errors)| errors).unwrap_or_default())
}

impl Signature {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }

    /// A parameter as a message names it.
    pub fn describe(&self, parameter: usize) -> String {
        format!(
            "the `{}` of `{}`",
            self.parameters[parameter].name, self.function
        )
    }

    /// Whether `value.function(…)` could be a call of this function.
    pub fn takes_first(&self, value: &Value) -> bool {
        let first = self.parameters.first();
        first.is_some_and(|first| {
            first.passing != Passing::ByName && (first.accepts)(value)
        })
    }

    fn names_to_give(&self) -> impl Iterator<Item = &str> {
        let named = self
            .parameters
            .iter()
            .filter(|each| each.passing != Passing::ByPosition);
        named.map(|parameter| parameter.name.as_str())
    }

    fn positions(&self) -> impl Iterator<Item = usize> {
        (0..self.parameters.len())
            .filter(|&index| self.parameters[index].passing != Passing::ByName)
    }

    /// The parameter of each argument that has one, and an error for each of the others.
    fn assign(
        &self,
        arguments: &[Argument],
        forms: &[&Self],
    ) -> (Vec<usize>, Vec<Diagnostic>) {
        let mut positions = self.positions().peekable();
        let mut first_places: Vec<Option<&Span>> = vec![None; self.parameters.len()];
        let mut assigned = Vec::new();
        let mut errors = Vec::new();

        for argument in arguments {
            let place = argument.name.as_ref().unwrap_or(&argument.value.span);
            let index = match &argument.name {
                Some(name) => self
                    .index_of(name.text())
                    .filter(|&index| {
                        self.parameters[index].passing != Passing::ByPosition
                    })
                    .ok_or_else(|| self.takes_no(name, forms)),
                None => positions
                    .next_if(|&index| !self.parameters[index].repeats)
                    .or_else(|| positions.peek().copied())
                    .ok_or_else(|| self.one_too_many(arguments, forms)),
            };
            match index.map(|index| (index, first_places[index])) {
                Ok((index, Some(first))) if !self.parameters[index].repeats => {
                    errors.push(given_twice(&self.parameters[index].name, first, place));
                }
                Ok((index, _)) => {
                    first_places[index] = Some(place);
                    assigned.push(index);
                }
                Err(error) => errors.push(error.at(place, "here")),
            }
        }
        (assigned, errors)
    }

    fn missing(&self, assigned: &[usize]) -> Option<&Parameter> {
        let mut parameters = self.parameters.iter().enumerate();
        let found = parameters
            .find(|(index, each)| !each.is_optional && !assigned.contains(index));
        found.map(|(_, parameter)| parameter)
    }

    fn takes_no(&self, place: &Span, forms: &[&Self]) -> Diagnostic {
        let name = place.text();
        let error = |hint: String| {
            let message = format!("`{}` takes no `{}`", self.function, clipped(name));
            Diagnostic::new(Code::UnknownArgument, message, hint)
        };
        let fits_another_form =
            forms.iter().any(|form| form.names_to_give().any(|n| n == name));
        let hint = if self.index_of(name).is_some() {
            format!("leave out `{name}:`, and give just the value")
        } else if fits_another_form {
            let message =
                format!("`{name}` has no use beside the other values of this call");
            return Diagnostic::new(Code::UnknownArgument, message, usage(forms));
        } else if let Some(meant) = closest(name, self.names_to_give()) {
            return error(format!("did you mean `{meant}`?")).repaired(place, meant);
        } else if self.names_to_give().next().is_none() {
            format!("give its values without names; {}", usage(forms))
        } else {
            let names = self.names_to_give().map(|name| format!("`{name}`"));
            format!("it takes {}", listed(names, "and"))
        };
        error(hint)
    }

    fn one_too_many(&self, arguments: &[Argument], forms: &[&Self]) -> Diagnostic {
        let most = counted(self.positions().count(), "unnamed value");
        let message = format!(
            "this is one value too many: `{}` takes {most}",
            self.function
        );
        let is_given = |name: &str| {
            let mut names = arguments.iter().filter_map(|each| each.name.as_ref());
            names.any(|given| given.text() == name)
        };
        let mut named =
            self.parameters.iter().filter(|each| each.passing == Passing::ByName);
        let hint = match named.find(|each| !is_given(&each.name)) {
            _ if self.is_given_loose_items(arguments) => {
                "put the items in one list, between square brackets: `[A, B]`".into()
            }
            Some(Parameter { name, .. }) => {
                format!(
                    "give this one its name, such as `{name}: …`; {}",
                    usage(forms)
                )
            }
            None => usage(forms),
        };
        Diagnostic::new(Code::UnknownArgument, message, hint)
    }

    /// Whether the call starts with a literal number or text, where a list is wanted.
    fn is_given_loose_items(&self, arguments: &[Argument]) -> bool {
        use ExprKind::{Decimal, Integer, Text, Verbatim};
        let first = self.parameters.first();
        let takes_list = first.is_some_and(|it| matches!(&*it.name, "list" | "items"));
        let is_item = |first: &Argument| {
            matches!(
                first.value.kind,
                Integer(_) | Decimal(_) | Text(_) | Verbatim(_)
            )
        };
        takes_list && arguments.first().is_some_and(is_item)
    }

    fn needs(&self, parameter: &Parameter, forms: &[&Self]) -> Diagnostic {
        let Parameter { name, wanted, .. } = parameter;
        let hint = match parameter.passing {
            Passing::ByName => format!("add `{name}: …` with {}", wanted()),
            _ => usage(forms),
        };
        Diagnostic::new(
            Code::MissingArgument,
            format!("`{}` needs `{name}`", self.function),
            hint,
        )
    }
}

fn usage(forms: &[&Signature]) -> String {
    format!(
        "the full form is {}",
        listed(forms.iter().map(|form| format!("`{form}`")), "or")
    )
}

pub fn given_twice(name: &str, first: &Span, again: &Span) -> Diagnostic {
    let message = format!("`{}` is given twice", clipped(name));
    Diagnostic::new(Code::BoundTwice, message, "keep one of the two")
        .at(again, "again here")
        .at(first, "first here")
}
