//! One call of a built-in: its arguments by name, and the way from an engine's fault to a place.

use std::path::PathBuf;
use std::sync::Arc;

use super::convert::{FromValue, wrong_kind};
use super::host::Host;
use super::output::spelt;
use super::program::{Argument, Expr, ExprKind};
use super::value::{Text, Value};

use crate::control::Control;
use crate::diagnostic::{Diagnostic, Span};
use crate::fault::{Code, Fault};

pub enum Failure {
    /// Still to be given its place.
    Fault(Fault),
    Located(Diagnostic),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Located(error)
    }
}

pub type Outcome<T = Value> = Result<T, Failure>;

struct Given<'a> {
    name: &'static str,
    is_named: bool,
    value: Value,
    written: &'a Expr,
}

pub struct Call<'a> {
    host: &'a mut dyn Host,
    control: &'a Control,
    function: &'static str,
    pub span: &'a Span,
    given: Vec<Given<'a>>,
}

impl<'a> Call<'a> {
    pub fn new(
        function: &'static str,
        span: &'a Span,
        arguments: &'a [Argument],
        values: Vec<Value>,
        host: &'a mut dyn Host,
        control: &'a Control,
    ) -> Self {
        let given = arguments.iter().zip(values).map(|(argument, value)| Given {
            name: argument.parameter,
            is_named: argument.is_named,
            value,
            written: &argument.value,
        });
        Self {
            host,
            control,
            function,
            span,
            given: given.collect(),
        }
    }

    pub fn run<T>(mut self, run: fn(&mut Call) -> Outcome<T>) -> Result<T, Diagnostic> {
        run(&mut self).map_err(|failure| match failure {
            Failure::Located(error) => error,
            Failure::Fault(fault) => {
                let blamed = self
                    .given
                    .iter()
                    .find(|given| Some(given.name) == fault.field)
                    .map(|given| item_of(given.written, fault.item));
                Diagnostic::from(fault)
                    .at(blamed.map_or(self.span, |written| &written.span), "here")
            }
        })
    }
}

/// The very item, where the list is written out.
fn item_of(written: &Expr, item: Option<usize>) -> &Expr {
    match (&written.kind, item) {
        (ExprKind::List(items), Some(item)) => items.get(item).unwrap_or(written),
        _ => written,
    }
}

impl<'i> Call<'i> {
    pub fn control(&self) -> &'i Control {
        self.control
    }

    pub fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.host.warn(warning.at(self.span, "here"));
    }

    /// The error for an argument that is not what is `wanted`.
    pub fn refuse(&self, name: &str, wanted: &str) -> Failure {
        match self.given.iter().find(|given| given.name == name) {
            Some(given) => self.refusal(given, None, wanted),
            None => Fault::new(
                Code::MissingArgument,
                format!("`{}` needs `{name}`", self.function),
                format!(
                    "add `{name}: …`; `gridlang doc {}` has an example",
                    self.function
                ),
            )
            .into(),
        }
    }

    fn refusal(
        &self,
        given: &Given,
        item: Option<(usize, Value)>,
        wanted: &str,
    ) -> Failure {
        let written = item_of(given.written, item.as_ref().map(|(index, _)| *index));
        let found = item.as_ref().map_or(&given.value, |(_, item)| item);
        wrong_kind(self.function, wanted, found)
            .at(&written.span, "here")
            .into()
    }

    fn convert<T: FromValue>(&self, given: &Given) -> Outcome<T> {
        T::from_value(given.value.content()).ok_or_else(|| {
            let misfit = T::misfit(given.value.content());
            self.refusal(
                given,
                misfit.as_ref().map(|(index, item, _)| (*index, item.clone())),
                &misfit.map_or_else(T::wanted, |(_, _, wanted)| wanted),
            )
        })
    }

    pub fn optional<T: FromValue>(&self, name: &str) -> Outcome<Option<T>> {
        self.given
            .iter()
            .find(|given| given.name == name)
            .map(|given| self.convert(given))
            .transpose()
    }

    pub fn get<T: FromValue>(&self, name: &str) -> Outcome<T> {
        self.optional(name)?.ok_or_else(|| self.refuse(name, ""))
    }

    /// An argument as it is, plate and all.
    pub fn value(&self, name: &str) -> Outcome {
        self.given
            .iter()
            .find(|given| given.name == name)
            .map(|given| given.value.clone())
            .ok_or_else(|| self.refuse(name, ""))
    }

    /// Every argument of a parameter that repeats, with its place. A list counts as its items.
    pub fn all<T: FromValue>(&self, name: &str) -> Outcome<Vec<(T, Span)>> {
        let mut all = Vec::new();
        for given in self.given.iter().filter(|given| given.name == name) {
            match (T::from_value(given.value.content()), given.value.content()) {
                (None, Value::List(_)) => {
                    let items = self.convert::<Vec<T>>(given)?.into_iter().enumerate();
                    all.extend(items.map(|(index, item)| {
                        (item, item_of(given.written, Some(index)).span.clone())
                    }));
                }
                (single, _) => all.push((
                    single.ok_or_else(|| self.refusal(given, None, &T::wanted()))?,
                    given.written.span.clone(),
                )),
            }
        }
        Ok(all)
    }

    /// The call with its arguments' values, as a script could write it.
    pub fn spelling(&self) -> String {
        let spell = |given: &Given| if given.is_named { format!("{}: ", given.name) } else { String::new() } + &spelt(&given.value);
        format!(
            "{}({})",
            self.function,
            self.given.iter().map(spell).collect::<Vec<_>>().join(", ")
        )
    }

    /// A path from the script's folder.
    pub fn path(&self, name: &str) -> Outcome<PathBuf> {
        let path = self.get::<String>(name)?;
        Ok(if path == "-" {
            path.into()
        } else {
            self.span.source.folder.join(path)
        })
    }

    /// Reads the `text` argument, so that a fault points into the script or file that it came from.
    pub fn read<T>(&self, read: impl FnOnce(&str) -> Result<T, Fault>) -> Outcome<T> {
        if self.given.iter().any(|given| given.name == "text")
            && let Some(other) =
                self.given.iter().find(|given| !["text", "box"].contains(&given.name))
        {
            let message = format!(
                "`{}` has no use when `{}` reads a text",
                other.name, self.function
            );
            return Err(Fault::new(
                Code::UnknownArgument,
                message,
                "give either the text, or the fields",
            )
            .in_field(other.name)
            .into());
        }
        let text = self.get::<Arc<Text>>("text")?;
        read(text.span.text()).map_err(|mut fault| {
            let names_a_file = !text.span.text().contains('\n')
                && [".txt", ".csv", ".sdk", ".sdm", ".ss"]
                    .iter()
                    .any(|end| text.span.text().to_lowercase().ends_with(end));
            if names_a_file {
                fault.0.hint = format!(
                    "to read a file, write `{}(read(\"{}\"))`",
                    self.function,
                    crate::words::clipped(text.span.text())
                );
            }
            let error =
                Diagnostic::inside(&fault, &text.span.source, text.span.range.start);
            let is_in_script =
                text.is_verbatim && Arc::ptr_eq(&text.span.source, &self.span.source);
            if is_in_script && !error.labels.is_empty() {
                error
            } else {
                error.at(self.span, "read here")
            }
            .into()
        })
    }
}
