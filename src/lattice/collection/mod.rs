//! Ordered collections of squares or cubes. Each is a recipe, and is searched only when asked.

mod classes;
mod compose;
mod derived;
mod stack;

use std::sync::{Arc, OnceLock};

use super::grid::range_of;
use super::{Condition, Counting, Grid, Model, Shape, Shard, Visitor};
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::limits::{NESTING, STORED};

/// Where a collection's members come from.
pub trait MemberSource: Send + Sync {
    /// Hands over the members in order; false if the visitor had enough. `wanted` is only a guess.
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool>;

    /// The count, if there is a quicker way to it than visiting.
    fn count(&self, _counting: Counting, _control: &Control) -> Result<Option<u128>> {
        Ok(None)
    }

    /// This source with the conditions built in, if that is better than filtering afterwards.
    fn narrowed(
        &self,
        _conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        Ok(None)
    }

    /// The model whose solutions are exactly the members.
    fn model(&self) -> Option<&Model> {
        None
    }
}

impl MemberSource for Model {
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        Model::visit(self, wanted, control, visitor)
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<u128>> {
        Model::count(self, counting, control).map(Some)
    }

    fn narrowed(
        &self,
        conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        Ok(Some(Arc::new(self.with(conditions)?)))
    }

    fn model(&self) -> Option<&Model> {
        Some(self)
    }
}

/// For members that are all known from the start.
struct Listed;

impl MemberSource for Listed {
    fn visit(&self, _: usize, _: &Control, _: &mut Visitor) -> Result<bool> {
        Ok(true)
    }
}

/// A complete visit of up to so many cells is remembered.
const REMEMBERED_CELLS: usize = 1 << 19;

#[derive(Clone)]
pub struct Collection {
    pub shape: Shape,
    /// The lowest and the highest of its values.
    pub range: [i64; 2],
    source: Arc<dyn MemberSource>,
    /// The cells of all members, one after another, once they are known.
    known: Arc<OnceLock<Arc<Vec<i64>>>>,
    depth: usize,
}

impl Collection {
    pub fn new(
        shape: Shape,
        range: [i64; 2],
        source: impl MemberSource + 'static,
    ) -> Self {
        Self {
            shape,
            range,
            source: Arc::new(source),
            known: Arc::default(),
            depth: 0,
        }
    }

    pub fn declared(model: Model) -> Self {
        Self::new(model.shape, model.range(), model)
    }

    pub fn listed(shape: Shape, cells: Vec<i64>) -> Self {
        let empty = Self::new(shape, range_of(cells.iter().copied()), Listed);
        Self { known: Arc::new(Arc::new(cells).into()), ..empty }
    }

    /// A collection of the same kind that draws on this one.
    fn derive(&self, source: Arc<dyn MemberSource>) -> Result<Self> {
        Ok(Self {
            source,
            known: Arc::default(),
            depth: NESTING.admit(self.depth + 1)?,
            ..*self
        })
    }

    pub fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut seen = self.known.get().is_none().then(Vec::new);
        let finished = self.pass_through(wanted, control, &mut |member| {
            seen.take_if(|seen| seen.len() + member.len() > REMEMBERED_CELLS);
            seen.iter_mut().for_each(|seen| seen.extend_from_slice(member));
            visitor(member)
        })?;
        if finished && let Some(seen) = seen {
            self.known.get_or_init(|| Arc::new(seen));
        }
        Ok(finished)
    }

    /// A visit that remembers nothing.
    fn pass_through(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        match self.known.get() {
            Some(known) => visit_all(known.chunks(self.shape.cells()), control, visitor),
            None => self.source.visit(wanted, control, &mut |member| {
                control.check().and_then(|()| visitor(member))
            }),
        }
    }

    /// The cells of all members, one after another.
    pub fn stored(&self, control: &Control) -> Result<Arc<Vec<i64>>> {
        if let Some(known) = self.known.get() {
            return Ok(known.clone());
        }
        let (mut cells, mut counted) = (Vec::new(), false);
        self.source.visit(usize::MAX, control, &mut |member| {
            // Counting is far quicker than storing, so a hopeless case is refused early.
            if cells.len() > 4 * REMEMBERED_CELLS
                && !std::mem::replace(&mut counted, true)
            {
                let fits = (STORED.most_usize() / member.len()) as u128;
                let count = self.source.count(Counting::up_to(fits + 1), control)?;
                STORED.admit(count.unwrap_or(0).saturating_mul(member.len() as u128))?;
            }
            STORED.admit(cells.len() + member.len())?;
            cells.extend_from_slice(member);
            control.check().map(|()| true)
        })?;
        Ok(self.known.get_or_init(|| Arc::new(cells)).clone())
    }

    pub fn count(&self, counting: Counting, control: &Control) -> Result<i128> {
        let Counting { limit, shard } = counting;
        let known = self
            .known
            .get()
            .filter(|_| shard == Shard::WHOLE)
            .map(|known| (known.len() / self.shape.cells()) as u128);
        let count = match known {
            _ if limit == 0 => 0,
            Some(count) => count,
            None => match self.source.count(counting, control)? {
                Some(count) => count,
                None => {
                    let mut seen = 0;
                    self.visit(
                        limit.try_into().unwrap_or(usize::MAX),
                        control,
                        &mut |_| {
                            seen += 1;
                            Ok(seen < limit)
                        },
                    )?;
                    shard.part_of(seen)
                }
            },
        };
        count.min(limit).try_into().map_err(|_| Fault::overflow("this count"))
    }

    /// The member at an index from 0, or else the number of members.
    pub fn member(&self, index: usize, control: &Control) -> Result<Result<Grid, usize>> {
        let (mut seen, mut found) = (0, None);
        self.visit(index.saturating_add(1), control, &mut |member| {
            found = (seen == index).then(|| Grid::new(self.shape, member.to_vec()));
            seen += 1;
            Ok(found.is_none())
        })?;
        Ok(found.ok_or(seen))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        1000 + self.source.model().map_or(0, Model::bytes)
            + self.known.get().map_or(0, |known| 8 * known.len())
    }

    pub fn is_known_empty(&self) -> bool {
        self.known.get().is_some_and(|known| known.is_empty())
    }

    /// A plain reason why a declared collection is empty.
    pub fn obstacle(&self) -> Option<String> {
        self.source.model()?.obstacle()
    }

    /// A member that the two do not have equally often, with how often each has it.
    pub fn mismatch(
        &self,
        other: &Self,
        control: &Control,
    ) -> Result<Option<(Grid, [usize; 2])>> {
        let stored = [self.stored(control)?, other.stored(control)?];
        let [mine, theirs] = [(&stored[0], self.shape), (&stored[1], other.shape)].map(
            |(cells, shape)| {
                let mut members: Vec<(&[i64], Shape)> =
                    cells.chunks(shape.cells()).map(|member| (member, shape)).collect();
                members.sort_unstable();
                members
            },
        );
        let agreed = mine.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
        let firsts = [
            (mine.get(agreed), self.shape),
            (theirs.get(agreed), other.shape),
        ];
        let odd = firsts
            .into_iter()
            .filter_map(|(member, shape)| Some((member?, shape)))
            .min_by_key(|&(member, _)| member);
        Ok(odd.map(|(member, shape)| {
            let times = [&mine, &theirs]
                .map(|members| members.iter().filter(|&other| other == member).count());
            (Grid::new(shape, member.0.to_vec()), times)
        }))
    }
}

fn visit_all<'a>(
    members: impl IntoIterator<Item = &'a [i64]>,
    control: &Control,
    visitor: &mut Visitor,
) -> Result<bool> {
    for member in members {
        control.check()?;
        if !visitor(member)? {
            return Ok(false);
        }
    }
    Ok(true)
}
