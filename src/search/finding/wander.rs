//! A random walk from member to member. The finders meet `connected` most easily with a
//! plain shape, such as half the grid, whatever the seed. The walk makes it irregular.

use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::Model;
use crate::grid::constraint::{Condition, Test};
use crate::search::hash::QuickRandom;

const STEPS_FOR_A_CELL: usize = 400;
/// The walk ends sooner if the sizes of the conditions that it has tested come to this.
const MOST_WORK: usize = 200_000_000;

pub fn wander(
    model: &Model,
    member: &mut [i64],
    seed: u64,
    control: &Control,
) -> Result<()> {
    if !model.conditions.iter().any(is_connection) {
        return Ok(());
    }
    let conditions_on = conditions_on_each_cell(model);
    let mut random = QuickRandom::new(seed);
    let mut work = 0;
    for _ in 0..STEPS_FOR_A_CELL * member.len() {
        control.check()?;
        if work > MOST_WORK {
            break;
        }
        let Some((cell, value)) = at_a_border(model, member, &mut random) else {
            continue;
        };
        // Half the steps are swaps, which keep the number of cells that have each value.
        let other = match random.below(2) {
            0 => Some(cell),
            _ => partner(model, member, [value, member[cell]], &mut random),
        };
        let Some(other) = other else {
            continue;
        };

        let before = [member[cell], member[other]];
        member[other] = member[cell];
        member[cell] = value;
        let of_other = conditions_on[other].iter().filter(|it| !it.cells.contains(&cell));
        let mut affected: Vec<&Condition> =
            conditions_on[cell].iter().chain(of_other).copied().collect();
        affected.sort_by_key(|condition| condition.size());
        let is_member = affected.iter().all(|condition| {
            work += condition.size();
            condition.holds(member)
        });
        if !is_member {
            [member[cell], member[other]] = before;
        }
    }
    Ok(())
}

fn is_connection(condition: &Condition) -> bool {
    matches!(&condition.test, Test::Holds(formula) if formula.as_connected().is_some())
}

fn conditions_on_each_cell(model: &Model) -> Vec<Vec<&Condition>> {
    let mut conditions_on = vec![Vec::new(); model.shape.cells()];
    for condition in model.conditions.iter() {
        for &cell in &condition.cells {
            conditions_on[cell].push(condition);
        }
    }
    conditions_on
}

/// A random cell and the value of a random neighbour, if that is not its own.
fn at_a_border(
    model: &Model,
    member: &[i64],
    random: &mut QuickRandom,
) -> Option<(usize, i64)> {
    let cell = random.below(member.len());
    let mut beside = Vec::new();
    model
        .shape
        .each_neighbour(cell, |neighbour| beside.push(member[neighbour]));
    let value = *beside.get(random.below(beside.len().max(1)))?;
    (value != member[cell]).then_some((cell, value))
}

/// A cell that has the first value, and a neighbour with the second.
fn partner(
    model: &Model,
    member: &[i64],
    values: [i64; 2],
    random: &mut QuickRandom,
) -> Option<usize> {
    let mut tries = (0..member.len()).filter_map(|_| at_a_border(model, member, random));
    tries
        .find(|&(cell, beside)| [member[cell], beside] == values)
        .map(|(cell, _)| cell)
}
