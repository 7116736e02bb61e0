//! Records, and the lists of them that are tables.

use std::sync::Arc;

use super::extent::Extent;
use super::{List, Value};
use crate::base::fault::Result;
use crate::read::{SheetNotes, composed};

/// The names of a record's fields, all different. The rows of a table share them.
pub type FieldNames = Arc<[String]>;

#[derive(Default)]
pub struct Record {
    names: FieldNames,
    /// One value for each name.
    values: Vec<Value>,
    pub extent: Extent,
    /// For a row that was read, the words above each field, as they were written.
    pub headings: Option<FieldNames>,
    /// Gives the words that are drawn in place of a field's value, if it has any.
    pub wording: Option<fn(&Value) -> Option<String>>,
    /// For a row of a workbook, the sheet that it is from.
    pub sheet: Option<Arc<SheetNotes>>,
}

impl Record {
    pub fn new(names: FieldNames, values: Vec<Value>) -> Result<Self> {
        debug_assert_eq!(names.len(), values.len());
        let values: Vec<Value> = values.into_iter().map(Value::without_reasons).collect();
        let mut extent = Extent::default();
        for value in &values {
            extent.add(value.extent())?;
        }
        // Names are shared, but every row spells them out when it is written.
        extent.bytes += names.iter().map(String::len).sum::<usize>();
        Ok(Self {
            names,
            values,
            extent,
            headings: None,
            wording: None,
            sheet: None,
        })
    }

    /// What is drawn for the value of one of the fields.
    pub fn drawn(&self, value: &Value) -> Result<Value> {
        match self.wording.and_then(|wording| wording(value)) {
            Some(words) => Value::text(words),
            None => Ok(value.clone()),
        }
    }

    pub fn names(&self) -> &FieldNames {
        &self.names
    }

    /// The fields, in the order in which they were written.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.names.iter().map(String::as_str).zip(&self.values)
    }

    /// What stands for each field when it is drawn.
    pub fn headings(&self) -> Vec<String> {
        match &self.headings {
            Some(headings) => headings.to_vec(),
            None => self
                .names
                .iter()
                .map(|name| name.replace('_', " ").trim().into())
                .collect(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let name = composed(name);
        let index = self.names.iter().position(|own| composed(own) == name)?;
        Some(&self.values[index])
    }

    /// The values in the order of `names`. `None` unless the record has just those
    /// fields.
    pub fn values_for(&self, names: &FieldNames) -> Option<Vec<&Value>> {
        if self.names == *names {
            return Some(self.values.iter().collect());
        }
        if self.names.len() != names.len() {
            return None;
        }
        names.iter().map(|name| self.get(name)).collect()
    }
}

/// One or more records with the same fields. The first record orders the columns.
pub struct Table<'a> {
    pub names: FieldNames,
    rows: &'a List,
}

impl<'a> Table<'a> {
    pub fn of(rows: &'a List) -> Option<Self> {
        let names = rows.iter().next()?.as_record()?.names.clone();
        let fits = |row: Value| {
            row.as_record().is_some_and(|row| row.values_for(&names).is_some())
        };
        (!names.is_empty() && rows.iter().all(fits)).then_some(Self { names, rows })
    }

    /// What stands above each column when the table is drawn.
    pub fn headings(&self) -> Vec<String> {
        self.rows
            .item(0)
            .as_record()
            .map(Record::headings)
            .unwrap_or_default()
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        self.rows.iter().filter_map(move |row| {
            let values = row.as_record()?.values_for(&self.names)?;
            Some(values.into_iter().cloned().collect())
        })
    }

    pub fn drawn_rows(&self) -> impl Iterator<Item = Result<Vec<Value>>> {
        self.rows.iter().filter_map(move |row| {
            let record = row.as_record()?;
            let values = record.values_for(&self.names)?.into_iter();
            Some(values.map(|value| record.drawn(value)).collect())
        })
    }
}
