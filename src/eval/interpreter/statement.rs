//! Runs statements.

use super::{Interpreter, Mode, Outcome};
use crate::base::diagnostic::{Diagnostic, Locate, Span};
use crate::base::fault::{Code, Fault};
use crate::eval::builtins::STYLE;
use crate::eval::output::{Format, Output};
use crate::eval::program::{Block, Check, Emit, Expr, FileId, Loop, Statement};
use crate::eval::value::Value;
use crate::eval::verdict;

impl Interpreter<'_> {
    pub(super) fn run(&mut self, statements: &[Statement]) -> Outcome<()> {
        for statement in statements {
            if is_run_in(self.mode, statement) {
                self.provisos.clear();
                self.statement(statement)?;
            }
        }
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Outcome<()> {
        match statement {
            Statement::Bind(id, expression) => {
                self.values[id.0] = self.evaluate_for_name(expression)?;
                Ok(())
            }
            Statement::Param(param) => self.param(param),
            Statement::Use(file) => self.import(*file),
            Statement::Check(check) => self.check(check),
            Statement::Remark(expression) => self.remark(expression),
            Statement::Print(expression) => self.print(expression),
            Statement::Emit(emit) => self.emit(emit),
            Statement::For(header, body) => self.run_for(header, body),
            Statement::If(cases, otherwise) => self.run_if(cases, otherwise),
        }
    }

    fn import(&mut self, file: FileId) -> Outcome<()> {
        if self.has_run[file.0] {
            return Ok(());
        }
        self.has_run[file.0] = true;
        let outer_mode = std::mem::replace(&mut self.mode, Mode::Names);
        self.run(&self.program.used_files[file.0])?;
        self.mode = outer_mode;
        Ok(())
    }

    fn run_for(&mut self, header: &Loop, body: &Block) -> Outcome<()> {
        self.iterate(header, &mut |interpreter| interpreter.run(&body.statements))?;
        self.unbind(&body.locals);
        Ok(())
    }

    fn run_if(&mut self, cases: &[(Expr, Block)], otherwise: &Block) -> Outcome<()> {
        let mut chosen = otherwise;
        for (test, block) in cases {
            if self.holds(test)? {
                chosen = block;
                break;
            }
        }
        self.run(&chosen.statements)?;
        self.unbind(&chosen.locals);
        Ok(())
    }

    fn check(&mut self, check: &Check) -> Outcome<()> {
        let label = check.label.as_ref().map(|label| self.text(label)).transpose()?;
        let outcome = self.evaluate(&check.test)?;
        let fields = self.claim_fields(check)?;
        let verdict = verdict::judge(check, label, fields, &outcome, self.control)?;
        self.host.verdict(verdict).at(&check.span)
    }

    /// A remark is not evaluated unless the host keeps a report.
    fn remark(&mut self, expression: &Expr) -> Outcome<()> {
        if self.host.takes_remarks() {
            let parts = self.evaluate_to_show(expression)?.parts(self.control);
            self.host.remark(parts.at(&expression.span)?);
        }
        Ok(())
    }

    fn print(&mut self, expression: &Expr) -> Outcome<()> {
        let output = Output::new(self.evaluate_to_show(expression)?, self.control);
        self.host.print(&output, &expression.span).at(&expression.span)?;
        self.note_if_empty(&output, &expression.span)
    }

    fn emit(&mut self, emit: &Emit) -> Outcome<()> {
        let value = self.evaluate(&emit.value)?;
        let path = self.text(&emit.path)?;
        let format = Format::of_path(path.as_ref()).at(&emit.path.span)?;
        let output = Output::styled(value, self.style(emit)?, self.control);

        let warnings = output
            .to_files(&path, &mut |path, file| self.host.emit(path, file))
            .map_err(|fault| {
                let place = place_to_blame(emit, &fault);
                Diagnostic::from(fault).at(place, "here")
            })?;
        let blamed = if format.is_drawn() {
            &emit.value
        } else {
            &emit.path
        };
        for warning in warnings {
            // The messages of one kind differ from file to file, but share their hint.
            if self.said.is_new(&blamed.span, &warning.hint) {
                self.host.warn(warning.at(&blamed.span, "here"));
            }
        }
        self.note_if_empty(&output, &emit.value.span)
    }

    /// Evaluates a label or a file name. A label is always written in quotes, so the
    /// error can only be about a file name.
    fn text(&mut self, expression: &Expr) -> Outcome<String> {
        let value = self.evaluate_to_show(expression)?;
        if let Value::Text(text) = value {
            return Ok(text.as_str().into());
        }
        let message = format!("a file name is text, but this is {}", value.kind());
        let hint = "write it in quotes: \"picture.svg\"";
        Err(Diagnostic::new(Code::WrongKind, message, hint).at(&expression.span, "here"))
    }

    fn note_if_empty(&mut self, output: &Output, place: &Span) -> Outcome<()> {
        if let Some(note) = output.note_on_emptiness(Some(place)).at(place)?
            && self.said.is_new(place, note.code.name())
        {
            self.host.warn(note);
        }
        Ok(())
    }
}

fn is_run_in(mode: Mode, statement: &Statement) -> bool {
    match statement {
        Statement::Bind(..) | Statement::Param(_) | Statement::Use(_) => true,
        Statement::Check(_)
        | Statement::Remark(_)
        | Statement::For(..)
        | Statement::If(..) => mode != Mode::Names,
        Statement::Print(_) | Statement::Emit(_) => mode == Mode::Everything,
    }
}

fn place_to_blame<'a>(emit: &'a Emit, fault: &Fault) -> &'a Span {
    let parameter = fault.field.and_then(|name| STYLE.signature.index_of(name));
    let mut fields = emit.style.written.iter();
    match fields.find(|field| Some(field.parameter) == parameter) {
        Some(field) => &field.span,
        None if matches!(fault.code, Code::File | Code::UnsafePath) => &emit.path.span,
        None => &emit.value.span,
    }
}
