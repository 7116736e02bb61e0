//! Finds the distinct items of a list by hashing, in linear time.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::equality::{Equality, equality};
use super::number::Number;
use super::value::{Known, List, Value, values_of};
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::sorting::Order;
use crate::drawing::path_data;

/// The first occurrence of an item, and the number of items that are equal to it.
pub struct Occurrences {
    pub item: Value,
    pub count: usize,
}

/// The distinct items, in order of first appearance. Incomparable items are distinct.
pub fn occurrences(list: Known<List>, control: &Control) -> Result<Vec<Occurrences>> {
    let mut found: Vec<Occurrences> = Vec::new();
    let mut by_hash: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    'items: for item in list.get().iter() {
        control.check()?;
        let mut hasher = FxHasher::default();
        hash(&item, &mut hasher)?;

        let candidates = by_hash.entry(hasher.finish()).or_default();
        for &index in candidates.iter() {
            let earlier = found[index].item.known()?;
            if equality(earlier, item.known()?, control)? == Equality::Equal {
                found[index].count += 1;
                continue 'items;
            }
        }
        candidates.push(found.len());
        found.push(Occurrences { item, count: 1 });
    }
    Ok(found)
}

/// Values that are equal get the same hash, however they were made.
fn hash(value: &Value, hasher: &mut FxHasher) -> Result<()> {
    match value.as_compared() {
        Value::Integer(number) => number.hash(hasher),
        Value::LargeInteger(number) => number.hash(hasher),
        Value::Decimal(decimal) => match decimal.floor() {
            Ok(whole) if decimal.order_with_whole(whole).is_eq() => whole.hash(hasher),
            Err(_) => Number::Decimal(*decimal).truncated().hash(hasher),
            _ => decimal.to_bits().hash(hasher),
        },
        Value::Length(length) => length.ticks.hash(hasher),
        Value::Truth(truth) => truth.holds.hash(hasher),
        Value::Text(text) => text.composed().hash(hasher),
        Value::Term(term) => term.spelling.hash(hasher),
        Value::Relation(relation) => relation.to_string().hash(hasher),
        Value::Drawing(drawing) => {
            drawing.parts().for_each(|part| path_data(&part.path()).hash(hasher));
        }
        Value::List(list) => {
            list.len().hash(hasher);
            for item in list.iter() {
                hash(&item, hasher)?;
            }
        }
        Value::Record(record) => {
            let mut fields: Vec<_> = record.fields().collect();
            fields.order_by_key(|&(name, _)| name);
            for (name, value) in fields {
                name.hash(hasher);
                hash(value, hasher)?;
            }
        }
        Value::Constraint(_) => {
            bail!(WrongKind,
                "whether two constraints come out the same depends on the grid";
                hint: "test a grid against each first, with `satisfies`");
        }
        other => {
            for cell in other.cells().into_iter().flat_map(values_of) {
                cell.hash(hasher);
            }
        }
    }
    Ok(())
}
