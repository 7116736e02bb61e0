//! Goes through the items of a `for`, and counts the steps so that every script ends.

use super::{Interpreter, Outcome};
use crate::base::diagnostic::{Diagnostic, Locate, Span};
use crate::base::fault::Code;
use crate::base::limits::LOOP_STEPS;
use crate::eval::builtins::hint_for_items;
use crate::eval::output::brief;
use crate::eval::program::Loop;
use crate::eval::value::{Members, Value};

type Body<'a, 'i> = &'a mut dyn FnMut(&mut Interpreter<'i>) -> Outcome<()>;

impl<'i> Interpreter<'i> {
    pub(super) fn count_steps(&mut self, steps: usize, place: &Span) -> Outcome<()> {
        self.loop_steps = LOOP_STEPS.admit(self.loop_steps + steps).at(place)?;
        Ok(())
    }

    /// Runs `body` with the loop's name bound to each item in turn.
    pub(super) fn iterate(&mut self, header: &Loop, body: Body<'_, 'i>) -> Outcome<()> {
        let items = self.evaluate(&header.items)?;
        match items.content() {
            Value::List(list) => {
                self.count_steps(list.len(), &header.items.span)?;
                for item in list.iter() {
                    self.run_body(header, item, body)?;
                }
            }
            Value::Collection(members) => self.each_member(header, members, body)?,
            other => return Err(no_items(other, &header.items.span)),
        }
        self.unbind(&[header.item]);
        Ok(())
    }

    fn each_member(
        &mut self,
        header: &Loop,
        members: &Members,
        body: Body<'_, 'i>,
    ) -> Outcome<()> {
        let place = &header.items.span;
        let mut outcome = Ok(());
        let visit = members.collection.visit(usize::MAX, self.control, &mut |cells| {
            outcome = self
                .count_steps(1, place)
                .and_then(|()| self.run_body(header, members.member(cells), body));
            Ok(outcome.is_ok())
        });
        visit.at(place)?;
        outcome
    }

    fn run_body(
        &mut self,
        header: &Loop,
        item: Value,
        body: Body<'_, 'i>,
    ) -> Outcome<()> {
        self.control.check().at(&header.items.span)?;
        self.values[header.item.0] = item;
        body(self).map_err(|error| self.with_item(error, header))
    }

    /// Labels an error with the item of the iteration in which it arose.
    #[cold]
    fn with_item(&self, error: Diagnostic, header: &Loop) -> Diagnostic {
        let name = &self.program.bindings[header.item.0].name;
        match &self.values[header.item.0] {
            item @ (Value::Integer(_) | Value::Text(_) | Value::Record(_))
                if error.code.is_mistake() =>
            {
                error.at(name, format!("when this is {}", brief(item)))
            }
            _ => error,
        }
    }
}

fn no_items(found: &Value, place: &Span) -> Diagnostic {
    let message = format!(
        "`for` goes through a list, a range or a collection, but this is {}",
        found.kind()
    );
    let hint = hint_for_items(found, place);
    let hint = hint.unwrap_or_else(|| match found.as_record() {
        Some(_) => "its fields are read one by one, by name: `RECORD.FIELD`".into(),
        None => "give it several items, as in `1..9` or `[A, B]`".into(),
    });
    Diagnostic::new(Code::WrongKind, message, hint).at(place, "here")
}
