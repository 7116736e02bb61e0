//! Checks every name, function and argument before anything runs, and loads the files that a
//! script uses.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builtins::{self, STYLE};
use super::constants;
use super::host::{Host, load_script};
use super::scope::{Names, Scopes};
use crate::diagnostic::{Diagnostic, Locate, Source, Span};
use crate::fault::Code;
use crate::limits::NESTING;
use crate::render::Colour;
use crate::syntax::ast::{Argument, Expr, ExprKind, Statement};
use crate::syntax::parse_script;
use crate::words::{clipped, closest, listed};

/// A file that is brought in with `use`.
pub struct Module {
    pub statements: Vec<Statement>,
    names: Names<()>,
}

pub type Place = (*const Source, usize);

pub fn place_of(span: &Span) -> Place {
    (Arc::as_ptr(&span.source), span.range.start)
}

type Imports = FxHashMap<Place, Rc<Module>>;

/// Looking for suggestions is slow, and nobody reads further than this.
const MOST_ERRORS: usize = 100;

pub struct Resolver<'a> {
    host: &'a mut dyn Host,
    settings: &'a FxHashMap<String, Expr>,
    params: Vec<String>,
    scopes: Scopes<()>,
    modules: FxHashMap<PathBuf, Rc<Module>>,
    imports: Imports,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    /// After a `use` has failed, an unknown name may well be one of that file's.
    has_lost_names: bool,
    /// Names that a broken statement may have been meant to bind.
    unsure: Vec<String>,
    errors: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    pub fn new(host: &'a mut dyn Host, settings: &'a FxHashMap<String, Expr>) -> Self {
        let (params, scopes, modules, imports, open, errors) = Default::default();
        Self {
            host,
            settings,
            params,
            scopes,
            modules,
            imports,
            open,
            has_lost_names: false,
            unsure: Vec::new(),
            errors,
        }
    }

    pub fn resolve(
        mut self,
        script: Option<&Arc<Source>>,
        expression: Option<&Expr>,
    ) -> Result<(Vec<Statement>, Imports), Vec<Diagnostic>> {
        self.open
            .extend(script.map(|script| self.host.identity(Path::new(&script.name))));
        let statements = script.map_or(Ok(Vec::new()), |script| self.parse(script))?;
        self.block(&statements);
        expression
            .into_iter()
            .for_each(|expression| self.expression(expression));
        let mut unused: Vec<&String> = self
            .settings
            .keys()
            .filter(|name| !self.params.contains(name) && !self.has_lost_names)
            .collect();
        unused.sort();
        for name in unused {
            let hint = match closest(name, self.params.iter().map(String::as_str)) {
                _ if self.scopes.get(name).is_some() => {
                    format!("change its `let` in the script to `param {name} = …`")
                }
                Some(meant) => format!("did you mean `{meant}`?"),
                None if self.params.is_empty() => {
                    format!("declare it in the script: `param {} = …`", clipped(name))
                }
                None => format!(
                    "the script has {}",
                    listed(self.params.iter().take(20), "and")
                ),
            };
            self.errors.push(Diagnostic::new(
                Code::UnknownName,
                format!(
                    "--set names `{}`, but there is no such param",
                    clipped(name)
                ),
                hint,
            ));
        }
        self.errors.truncate(MOST_ERRORS);
        if self.errors.is_empty() {
            Ok((statements, self.imports))
        } else {
            Err(self.errors)
        }
    }

    fn parse(&mut self, source: &Arc<Source>) -> Result<Vec<Statement>, Vec<Diagnostic>> {
        let script = parse_script(source).map_err(|error| vec![error])?;
        self.errors.extend(script.errors);
        Ok(script.statements)
    }

    fn block(&mut self, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Bind { name, value, is_param } => {
                    self.expression(value);
                    if *is_param {
                        self.params.push(name.text().into());
                        self.settings
                            .get(name.text())
                            .into_iter()
                            .for_each(|setting| self.expression(setting));
                    }
                    self.bind(name, None);
                }
                Statement::Use { path, span } => match self.module(path, span) {
                    Ok(module) => {
                        module
                            .names
                            .iter()
                            .for_each(|(name, ())| self.bind(name, Some(span)));
                        self.imports.insert(place_of(span), module);
                    }
                    Err(errors) => {
                        self.errors.extend(errors);
                        self.has_lost_names = true;
                    }
                },
                Statement::Check { label, test, .. } => {
                    label.iter().chain([test]).for_each(|part| self.expression(part))
                }
                Statement::Broken { names, is_use } => {
                    self.unsure.extend(names.iter().map(|name| name.text().to_owned()));
                    self.has_lost_names |= is_use;
                }
                Statement::Print(value) => self.expression(value),
                Statement::Emit { value, path, style } => {
                    [value, path].into_iter().for_each(|part| self.expression(part));
                    STYLE.check("emit", &path.span, style, &mut self.errors);
                    self.arguments(style);
                }
                Statement::For { name, items, body } => {
                    self.each(name, items, |resolver| resolver.block(body))
                }
            }
        }
    }

    fn each(&mut self, name: &Span, items: &Expr, body: impl FnOnce(&mut Self)) {
        self.expression(items);
        self.scopes.enter();
        self.bind(name, None);
        body(self);
        self.scopes.leave();
    }

    fn bind(&mut self, name: &Span, through: Option<&Span>) {
        // One file may be used along two routes.
        if let Some(first) = self
            .scopes
            .bind(name, ())
            .filter(|first| place_of(first) != place_of(name))
        {
            let message = format!("`{}` is bound twice", clipped(name.text()));
            let error = Diagnostic::new(
                Code::BoundTwice,
                message,
                "a name keeps its value; give the second one another name",
            );
            self.errors.push(
                error
                    .at(through.unwrap_or(name), "again here")
                    .at(first, "first here"),
            );
        }
    }

    fn module(&mut self, path: &str, span: &Span) -> Result<Rc<Module>, Vec<Diagnostic>> {
        let path = span.source.folder.join(path);
        let identity = self.host.identity(&path);
        if let Some(start) = self.open.iter().position(|open| *open == identity) {
            let names: Vec<_> = self.open[start..]
                .iter()
                .chain([&identity])
                .map(|file| file.file_name().unwrap_or_default().to_string_lossy())
                .collect();
            let message = format!(
                "these files use each other in a cycle: {}",
                names.join(" → ")
            );
            return Err(vec![
                Diagnostic::new(
                    Code::Cycle,
                    message,
                    "move the names that they share to a third file",
                )
                .at(span, "here"),
            ]);
        }
        if let Some(known) = self.modules.get(&identity) {
            return Ok(known.clone());
        }
        let source = NESTING
            .admit(self.open.len())
            .and_then(|_| load_script(self.host, &path))
            .at(span)
            .map_err(|error| vec![error])?;
        let statements = self.parse(&source)?;
        let outer = std::mem::take(&mut self.scopes);
        self.open.push(identity.clone());
        self.block(&statements);
        self.open.pop();
        let module = Rc::new(Module {
            statements,
            names: std::mem::replace(&mut self.scopes, outer).into_names(),
        });
        self.modules.insert(identity, module.clone());
        Ok(module)
    }

    fn arguments(&mut self, arguments: &[Argument]) {
        arguments.iter().for_each(|argument| self.expression(&argument.value));
    }

    fn expression(&mut self, expression: &Expr) {
        match &expression.kind {
            _ if self.errors.len() >= MOST_ERRORS => {}
            ExprKind::Name => {
                let name = expression.span.text();
                if self.scopes.get(name).is_none()
                    && constants::find(name).is_none()
                    && !self.unsure.iter().any(|unsure| unsure == name)
                    && !self.has_lost_names
                {
                    self.errors.push(self.unknown_name(&expression.span));
                }
            }
            ExprKind::Build { item, name, items } => {
                self.each(name, items, |resolver| resolver.expression(item))
            }
            ExprKind::Call { function, arguments } => {
                let (receiver, rest) =
                    arguments.split_at(arguments.partition_point(|argument| {
                        argument.value.span.range.start < function.range.start
                    }));
                self.arguments(receiver);
                match builtins::find(function.text()) {
                    Some((builtin, signature)) => signature.check(
                        builtin.name,
                        function,
                        arguments,
                        &mut self.errors,
                    ),
                    None => self.errors.push(self.unknown_function(function)),
                }
                self.arguments(rest);
            }
            other => {
                other.children().into_iter().for_each(|child| self.expression(child))
            }
        }
    }

    fn unknown_name(&self, span: &Span) -> Diagnostic {
        let (name, shown) = (span.text(), clipped(span.text()));
        let known = self.scopes.visible().take(5000).chain(constants::names());
        let binds_later = |keyword: &str| {
            span.source.text[span.range.end..].contains(&format!("{keyword} {name} "))
        };
        let hint = match closest(name, known.chain(["true", "false"])) {
            _ if ["let", "param", "tiling", "sudoku", "squares", "cubes"]
                .into_iter()
                .any(binds_later) =>
            {
                "it is bound further down; move that line above this one".into()
            }
            _ if builtins::find(name).is_some() => {
                format!("`{name}` is a function: write `{name}(…)`")
            }
            _ if matches!(name, "yes" | "no" | "on" | "off") => {
                "write `true` or `false`".into()
            }
            Some(meant) => format!("did you mean `{meant}`?"),
            None if Colour::parse(name).is_ok() => {
                format!("a colour goes between quotes: \"{name}\"")
            }
            None => format!(
                "bind it first with `let {shown} = …`, or, if it is text, put it in double quotes"
            ),
        };
        Diagnostic::new(
            Code::UnknownName,
            format!("`{shown}` is not a known name"),
            hint,
        )
        .at(span, "here")
    }

    fn unknown_function(&self, span: &Span) -> Diagnostic {
        let name = span.text();
        let hint = match builtins::suggestion(name) {
            _ if self.scopes.get(name).is_some() || constants::find(name).is_some() => {
                format!("`{}` is a value, so leave out the brackets", clipped(name))
            }
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`gridlang doc` lists the functions".into(),
        };
        Diagnostic::new(
            Code::UnknownName,
            format!("there is no function `{}`", clipped(name)),
            hint,
        )
        .at(span, "here")
    }
}
