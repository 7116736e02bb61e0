//! Ordered collections of grids. A collection is lazy: it is searched only when asked.

mod classes;
mod compose;
mod derived;
mod digits;
mod least_image;
mod members;
mod permuting;
mod quantities;
mod stack;

use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::chain::unfolded::Ranked;
use super::{Counting, Digest, Shard, Visitor};
use crate::base::chance::Seed;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::{NESTING, STORED};
use crate::base::method::Method;
use crate::grid::moves::Permutation;
use crate::grid::{Condition, Grid, Model, Shape, range_of};
pub use permuting::Permuting;

/// The outcome of asking a source for any one of its members.
pub enum AnyMember {
    Found(Vec<i64>),
    /// The source has no members.
    Empty,
    /// The source has no quicker way to a member than visiting.
    NoShortCut,
}

/// Where a collection's members come from.
pub trait MemberSource: Send + Sync {
    /// Passes the members to the visitor in order. False if the visitor stopped early.
    /// `wanted` is a guess at how many members the visitor will take.
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool>;

    /// The count, if there is a quicker way to it than visiting.
    fn count(&self, _counting: Counting, _control: &Control) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// Hashes all that the members depend on, beginning with a word for the kind of source.
    fn identify(&self, digest: &mut Digest);

    /// Hashes the way in which shards split the count, if that depends on a plan.
    fn identify_shards(
        &self,
        counting: Counting,
        control: &Control,
        digest: &mut Digest,
    ) -> Result<()> {
        self.model().map_or(Ok(()), |model| {
            model.identify_shards(counting, control, digest)
        })
    }

    /// Any member, if there is a quicker way to one than visiting.
    fn any_member(&self, seed: Seed, control: &Control) -> Result<AnyMember> {
        let Some(model) = self.model() else {
            return Ok(AnyMember::NoShortCut);
        };
        Ok(model.find(seed, control)?.map_or(AnyMember::Empty, AnyMember::Found))
    }

    /// This source with the conditions built in, if that beats filtering afterwards.
    fn narrowed(
        &self,
        _conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        Ok(None)
    }

    /// A model and a group of its symmetries, if the members are the least of each orbit.
    fn orbits(&self) -> Option<(&Model, &[Permutation])> {
        None
    }

    /// The model whose solutions are exactly the members.
    fn model(&self) -> Option<&Model> {
        None
    }

    /// The same, also for a source that has a better way to its members than that model.
    fn as_model(&self) -> Result<Option<Model>> {
        Ok(self.model().cloned())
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

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        Model::count(self, counting, control).map(Some)
    }

    fn identify(&self, digest: &mut Digest) {
        "model".hash(digest);
        Model::identify(self, digest);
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

/// The source of a collection whose members are all in `known` from the start.
struct Listed(Arc<Vec<i64>>);

impl MemberSource for Listed {
    fn identify(&self, digest: &mut Digest) {
        ("listed", &self.0).hash(digest);
    }

    fn visit(&self, _: usize, _: &Control, _: &mut Visitor) -> Result<bool> {
        Ok(true)
    }
}

/// A complete visit of up to this many cells is remembered, which takes 4 MB.
const REMEMBERED_CELLS: usize = 1 << 19;
/// Counting is far quicker than storing. So once this many cells are stored the members
/// are counted, to refuse a hopeless case early.
const STORED_BEFORE_COUNTING: usize = 4 * REMEMBERED_CELLS;

#[derive(Clone)]
pub struct Collection {
    pub shape: Shape,
    /// The lowest and the highest of its values.
    pub range: [i64; 2],
    source: Arc<dyn MemberSource>,
    /// The cells of all members, one after another, once they are known.
    known: Arc<OnceLock<Arc<Vec<i64>>>>,
    /// The ranks of a model's members, once they have been tried for.
    ranked: Arc<OnceLock<Option<Ranked>>>,
    /// The count, once a sample has needed it.
    size: Arc<OnceLock<BigUint>>,
    /// The length of the longest chain of collections that this one is derived from.
    depth: usize,
    /// Whether this is a declaration, or a `where` of one. `pick` treats those apart.
    is_declared: bool,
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
            ranked: Arc::default(),
            size: Arc::default(),
            depth: 0,
            is_declared: false,
        }
    }

    pub fn declared(model: Model) -> Self {
        Self {
            is_declared: true,
            ..Self::new(model.shape, model.range(), model)
        }
    }

    pub fn listed(shape: Shape, cells: Vec<i64>) -> Self {
        let cells = Arc::new(cells);
        let empty = Self::new(
            shape,
            range_of(cells.iter().copied()),
            Listed(cells.clone()),
        );
        Self { known: Arc::new(cells.into()), ..empty }
    }

    /// A collection of the same kind that draws on this one.
    fn derive(&self, source: Arc<dyn MemberSource>) -> Result<Self> {
        Ok(Self {
            source,
            known: Arc::default(),
            ranked: Arc::default(),
            size: Arc::default(),
            depth: NESTING.admit(self.depth + 1)?,
            is_declared: false,
            ..*self
        })
    }

    /// As `MemberSource::visit`. A complete visit of a small collection is remembered.
    pub fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut seen = self.known.get().is_none().then(Vec::new);
        let finished = self.visit_uncached(wanted, control, &mut |member| {
            if let Some(cells) = &mut seen {
                if cells.len() + member.len() <= REMEMBERED_CELLS {
                    cells.extend_from_slice(member);
                } else {
                    seen = None;
                }
            }
            visitor(member)
        })?;

        if finished && let Some(seen) = seen {
            self.known.get_or_init(|| Arc::new(seen));
        }
        Ok(finished)
    }

    /// A visit that remembers nothing.
    fn visit_uncached(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        if let Some(known) = self.known.get() {
            return visit_all(known.chunks(self.shape.cells()), control, visitor);
        }
        self.source.visit(wanted, control, &mut |member| {
            control.check()?;
            visitor(member)
        })
    }

    /// The cells of all members, one after another.
    pub fn stored(&self, control: &Control) -> Result<Arc<Vec<i64>>> {
        if let Some(known) = self.known.get() {
            return Ok(known.clone());
        }

        let mut cells = Vec::new();
        let mut has_counted = false;
        self.source.visit(usize::MAX, control, &mut |member| {
            if cells.len() > STORED_BEFORE_COUNTING && !has_counted {
                has_counted = true;
                self.refuse_if_too_many(control)?;
            }
            STORED.admit(cells.len() + member.len())?;
            cells.extend_from_slice(member);
            control.check()?;
            Ok(true)
        })?;
        Ok(self.known.get_or_init(|| Arc::new(cells)).clone())
    }

    /// Fails if a quick count shows that the members cannot all be stored.
    fn refuse_if_too_many(&self, control: &Control) -> Result<()> {
        let cells = self.shape.cells() as u128;
        let most = u128::from(STORED.most) / cells;
        if let Some(count) = self.source.count(Counting::up_to(most + 1), control)? {
            STORED.admit(count * cells)?;
        }
        Ok(())
    }

    /// The number of members, or the limit if there are more.
    pub fn count(&self, counting: Counting, control: &Control) -> Result<BigUint> {
        if counting.limit == 0 {
            return Ok(BigUint::ZERO);
        }

        self.require_model_for(counting.method)?;

        // A shard ignores remembered members, as all shards must split the count alike.
        let count = if counting.shard == Shard::WHOLE
            && counting.method.is_none()
            && let Some(known) = self.known.get()
        {
            (known.len() / self.shape.cells()).into()
        } else if let Some(count) = self.source.count(counting, control)? {
            count
        } else {
            counting
                .shard
                .part_of(&self.count_by_visiting(counting.limit, control)?.into())
        };
        Ok(if counting.is_enough(&count) {
            counting.limit.into()
        } else {
            count
        })
    }

    fn require_model_for(&self, method: Option<Method>) -> Result<()> {
        match method {
            Some(method) if self.model().is_none() => Err(method.refusal(
                "this collection is not declared by constraints",
                "leave out `--method`, or count a declaration or a `where` of one",
            )),
            _ => Ok(()),
        }
    }

    /// The model whose solutions are exactly the members.
    pub fn model(&self) -> Option<&Model> {
        self.source.model()
    }

    pub fn as_model(&self) -> Result<Option<Model>> {
        self.source.as_model()
    }

    /// Hashes all that the members depend on.
    pub fn identify(&self, digest: &mut Digest) {
        self.shape.sides().hash(digest);
        self.source.identify(digest);
    }

    /// Hashes the way in which shards split the count. Only shards that agree on it add up.
    pub fn identify_shards(
        &self,
        counting: Counting,
        control: &Control,
        digest: &mut Digest,
    ) -> Result<()> {
        if counting.shard == Shard::WHOLE {
            return Ok(());
        }
        self.source.identify_shards(counting, control, digest)
    }

    fn count_by_visiting(&self, limit: u128, control: &Control) -> Result<u128> {
        let wanted = limit.try_into().unwrap_or(usize::MAX);
        let mut seen = 0;
        self.visit(wanted, control, &mut |_| {
            seen += 1;
            Ok(seen < limit)
        })?;
        Ok(seen)
    }

    /// About how much memory the collection holds.
    pub fn bytes(&self) -> usize {
        let model = self.source.model().map_or(0, Model::bytes);
        let members = self.known.get().map_or(0, |known| size_of_val(&known[..]));
        1000 + model + members
    }

    pub fn is_known_empty(&self) -> bool {
        self.known.get().is_some_and(|known| known.is_empty())
    }

    /// The least member that occurs a different number of times in the two collections,
    /// with those two numbers.
    pub fn mismatch(
        &self,
        other: &Self,
        control: &Control,
    ) -> Result<Option<(Grid, [usize; 2])>> {
        let own_cells = self.stored(control)?;
        let other_cells = other.stored(control)?;
        let own = sorted_members(&own_cells, self.shape);
        let others = sorted_members(&other_cells, other.shape);
        let sides = [(&own, self.shape), (&others, other.shape)];

        // Two shapes can have equally many cells, and still share no member.
        let agreed = if self.shape == other.shape {
            own.iter().zip(&others).take_while(|(a, b)| a == b).count()
        } else {
            0
        };
        let firsts = sides
            .iter()
            .filter_map(|&(members, shape)| Some((*members.get(agreed)?, shape)));
        let Some((odd, odd_shape)) = firsts.min() else {
            return Ok(None);
        };

        let times = sides.map(|(members, shape)| {
            let is_odd = |member: &&&[i64]| shape == odd_shape && **member == odd;
            members.iter().filter(is_odd).count()
        });
        Ok(Some((Grid::new(odd_shape, odd.to_vec()), times)))
    }
}

fn sorted_members(cells: &[i64], shape: Shape) -> Vec<&[i64]> {
    let mut members: Vec<_> = cells.chunks(shape.cells()).collect();
    members.sort_unstable();
    members
}

/// Passes each member to the visitor. False if the visitor stopped early.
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
