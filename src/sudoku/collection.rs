//! A sudoku's solutions as a collection. The sudoku solver is quickest if there are few.
//! Many are left to the general search, which counts by symmetry and lists in order.

use std::hash::Hash;
use std::sync::Arc;

use num_bigint::BigUint;

use super::{Sudoku, solutions};
use crate::base::chance::Seed;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;
use crate::grid::{Axis, Comparison, Condition, Lines, Model, Rule, Shape};
use crate::search::{AnyMember, Collection, Counting, Digest, MemberSource, Visitor};

pub struct Solutions(Arc<Sudoku>);

impl Solutions {
    pub fn of(puzzle: Arc<Sudoku>) -> Collection {
        let order = puzzle.side();
        Collection::new(Shape::square(order), [1, order as i64], Self(puzzle))
    }

    /// The number of solutions at which the general search takes over from the solver.
    fn solver_limit(&self) -> usize {
        if self.0.side() == 9 { 20_000 } else { 500 }
    }

    fn to_model(&self) -> Result<Model> {
        let (side, boxes) = (self.0.side() as i128, self.0.boxes);
        let model = Model::square(side, Some(&(1..=side).collect::<Vec<_>>()))?;
        let clues = self.0.cells.iter().enumerate().filter(|&(_, &value)| value != 0);
        let mut conditions: Vec<Condition> = clues
            .map(|(cell, &value)| {
                Condition::against(cell, Comparison::EQUAL, value.into(), model.shape)
            })
            .collect();
        for lines in [
            Lines::Along(Axis::Rows),
            Lines::Along(Axis::Columns),
            Lines::Boxes {
                height: boxes.height as i128,
                width: boxes.width as i128,
            },
        ] {
            conditions
                .extend(Rule::Distinct(lines).conditions(model.shape, model.range())?);
        }
        model.with(&conditions)
    }
}

impl MemberSource for Solutions {
    fn identify(&self, digest: &mut Digest) {
        let Sudoku { boxes, cells } = &*self.0;
        ("solutions", boxes.height, boxes.width, cells).hash(digest);
    }

    fn identify_shards(
        &self,
        counting: Counting,
        control: &Control,
        digest: &mut Digest,
    ) -> Result<()> {
        if solutions(&self.0, self.solver_limit(), control)?.len() < self.solver_limit() {
            return Ok(());
        }
        MemberSource::identify_shards(&self.to_model()?, counting, control, digest)
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut found = solutions(&self.0, self.solver_limit(), control)?;
        if found.len() == self.solver_limit() {
            return MemberSource::visit(&self.to_model()?, wanted, control, visitor);
        }
        found.order_by(|a, b| a.cells.cmp(&b.cells));
        for solution in found {
            let cells: Vec<i64> = solution.cells.into_iter().map(i64::from).collect();
            if !visitor(&cells)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        let limit = counting.limit.min(self.solver_limit() as u128) as usize;
        let found = solutions(&self.0, limit, control)?.len();
        if found < self.solver_limit() {
            Ok(Some(counting.shard.part_of(&found.into())))
        } else {
            MemberSource::count(&self.to_model()?, counting, control)
        }
    }

    fn any_member(&self, seed: Seed, control: &Control) -> Result<AnyMember> {
        self.to_model()?.any_member(seed, control)
    }

    fn as_model(&self) -> Result<Option<Model>> {
        self.to_model().map(Some)
    }

    fn narrowed(
        &self,
        conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        // A large puzzle with few solutions needs the SAT solver, and is filtered
        // afterwards.
        let is_open = self.0.side() <= 12 || self.0.clues() < self.0.cells.len() / 4;
        if is_open {
            self.to_model()?.narrowed(conditions)
        } else {
            Ok(None)
        }
    }
}
