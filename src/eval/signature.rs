//! A built-in's parameters, read from the signature that the reference shows.
//!
//! `name` goes by position and `name:` by name; `[…]` may be left out, and `name...` may repeat.

use crate::diagnostic::{Diagnostic, Span};
use crate::fault::Code;
use crate::syntax::ast::Argument;
use crate::words::{clipped, closest, counted, listed};

#[derive(Clone, Copy)]
struct Parameter {
    name: &'static str,
    is_named: bool,
    is_optional: bool,
    repeats: bool,
}

pub struct Signature {
    text: &'static str,
    parameters: Vec<Parameter>,
}

impl Signature {
    pub fn new(text: &'static str) -> Self {
        let parameter = |part: &'static str| Parameter {
            name: part.trim_matches(['[', ']', ':', '.']),
            is_named: part.contains(':'),
            is_optional: part.starts_with('['),
            repeats: part.contains("..."),
        };
        Self {
            text,
            parameters: text.split(", ").map(parameter).collect(),
        }
    }

    /// For each argument, the parameter that takes it.
    fn takers<'a>(
        &'a self,
        arguments: &'a [Argument],
    ) -> impl Iterator<Item = Option<Parameter>> {
        let mut positional = self
            .parameters
            .iter()
            .filter(|parameter| !parameter.is_named)
            .peekable();
        arguments.iter().map(move |argument| match &argument.name {
            Some(name) => self
                .parameters
                .iter()
                .find(|parameter| parameter.is_named && parameter.name == name.text())
                .copied(),
            None => positional
                .next_if(|parameter| !parameter.repeats)
                .or_else(|| positional.peek().copied())
                .copied(),
        })
    }

    pub fn names<'a>(
        &'a self,
        arguments: &'a [Argument],
    ) -> impl Iterator<Item = &'static str> {
        self.takers(arguments)
            .map(|taker| taker.map_or("", |parameter| parameter.name))
    }

    /// Reports the arguments that `function` does not take, and those that it misses.
    pub fn check(
        &self,
        function: &str,
        place: &Span,
        arguments: &[Argument],
        errors: &mut Vec<Diagnostic>,
    ) {
        let usage = format!("`{function}({})`", self.text);
        let named = || {
            self.parameters
                .iter()
                .filter(|parameter| parameter.is_named)
                .map(|parameter| parameter.name)
        };
        let (mut given, before): (Vec<(&str, &Span)>, _) = (Vec::new(), errors.len());
        for (argument, taker) in arguments.iter().zip(self.takers(arguments)) {
            let span = argument.name.as_ref().unwrap_or(&argument.value.span);
            let (message, hint) = match (taker, &argument.name) {
                (Some(parameter), _) => {
                    match given.iter().find(|(name, _)| *name == parameter.name) {
                        Some((name, first)) if !parameter.repeats => {
                            let error = Diagnostic::new(
                                Code::BoundTwice,
                                format!("`{name}` is given twice"),
                                "keep one of the two",
                            );
                            errors.push(
                                error.at(span, "again here").at(first, "first here"),
                            );
                        }
                        Some(_) => {}
                        None => given.push((parameter.name, span)),
                    }
                    continue;
                }
                (None, Some(name)) => {
                    let hint = match closest(name.text(), named()) {
                        _ if self
                            .parameters
                            .iter()
                            .any(|parameter| parameter.name == name.text()) =>
                        {
                            format!(
                                "leave out `{}:`, and give just the value",
                                name.text()
                            )
                        }
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None if named().count() == 0 => {
                            format!("give its values without names: {usage}")
                        }
                        None => format!(
                            "it takes {}",
                            listed(named().map(|name| format!("`{name}`")), "and")
                        ),
                    };
                    (
                        format!("`{function}` takes no `{}`", clipped(name.text())),
                        hint,
                    )
                }
                (None, None) => {
                    let most = self.parameters.len() - named().count();
                    let hint = match named().next() {
                        Some(name) => format!(
                            "give this one its name, such as `{name}: …`; the full form is {usage}"
                        ),
                        None => format!("the full form is {usage}"),
                    };
                    (
                        format!(
                            "this is one value too many: `{function}` takes {}",
                            counted(most, "unnamed value")
                        ),
                        hint,
                    )
                }
            };
            errors.push(
                Diagnostic::new(Code::UnknownArgument, message, hint).at(span, "here"),
            );
        }
        // A misspelt argument would otherwise be reported as a missing one too.
        let is_missing = |parameter: &&Parameter| {
            !parameter.is_optional
                && !given.iter().any(|(name, _)| *name == parameter.name)
        };
        if errors.len() == before
            && let Some(Parameter { name, is_named, .. }) =
                self.parameters.iter().find(is_missing)
        {
            let hint = if *is_named {
                format!("add `{name}: …`")
            } else {
                format!(
                    "the full form is {usage}; `gridlang doc {function}` has an example"
                )
            };
            errors.push(
                Diagnostic::new(
                    Code::MissingArgument,
                    format!("`{function}` needs `{name}`"),
                    hint,
                )
                .at(place, "here"),
            );
        }
    }
}
