//! Finds things by where they lie: a packed R-tree, in Morton order.

use kurbo::{Line, ParamCurve, Point, Rect};

const BRANCHES: usize = 8;
/// A slanting line is entered as at most this many boxes.
const MOST_PIECES: f64 = 64.0;

/// It overlaps nothing, and adds nothing to a union.
const NOWHERE: Rect = Rect::new(
    f64::INFINITY,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NEG_INFINITY,
);

pub struct BoxTree {
    /// The leaves come first. Each box of a later level holds one group of the last.
    levels: Vec<Vec<[Rect; BRANCHES]>>,
    /// The item in each leaf. An item may have several.
    items: Vec<u32>,
}

/// The place of a box among the leaves.
#[derive(Clone, Copy)]
pub struct Leaf(usize);

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = (Rect, usize)>) -> Self {
        let boxes: Vec<(Rect, usize)> = boxes.into_iter().collect();
        let whole = union_of(boxes.iter().map(|&(rect, _)| rect));
        let scale = f64::from(u32::MAX) / whole.width().max(whole.height());
        let key = |(index, (rect, _)): (usize, &(Rect, usize))| {
            let offset = (rect.center() - whole.origin()) * scale;
            (
                spread(offset.y as u32) << 1 | spread(offset.x as u32),
                index,
            )
        };
        let mut order: Vec<(u64, usize)> = boxes.iter().enumerate().map(key).collect();
        order.sort_unstable();

        let items = order.iter().map(|&(_, index)| boxes[index].1 as u32).collect();
        let mut levels = vec![in_groups(order.iter().map(|&(_, index)| boxes[index].0))];
        while let Some(last) = levels.last().filter(|last| last.len() > 1) {
            levels.push(in_groups(
                last.iter().map(|&group| union_of(group.into_iter())),
            ));
        }
        Self { levels, items }
    }

    /// Each line comes with the margin that it needs on all sides. A long slanting one is
    /// entered in pieces, as its own box would overlap nearly all the others.
    pub fn of_lines(lines: &[(Line, f64)]) -> Self {
        let box_of = |line: Line| Rect::from_points(line.p0, line.p1);
        let whole = union_of(lines.iter().map(|&(line, _)| box_of(line)));
        let usual_side = whole.width().max(whole.height()) / (lines.len() as f64).sqrt();
        Self::new(
            lines.iter().enumerate().flat_map(|(item, &(line, margin))| {
                let thickness = box_of(line).size().min_side();
                let pieces = (thickness / (2.0 * usual_side + margin))
                    .clamp(1.0, MOST_PIECES)
                    .floor();
                (0..pieces as usize).map(move |piece| {
                    let times = piece as f64 / pieces..(piece + 1) as f64 / pieces;
                    (box_of(line.subsegment(times)).inflate(margin, margin), item)
                })
            }),
        )
    }

    /// The boxes with their items. Neighbours come close together.
    pub fn leaves(&self) -> impl Iterator<Item = (Leaf, Rect, usize)> {
        let leaves = self.levels[0].as_flattened().iter().zip(&self.items).enumerate();
        leaves.map(|(leaf, (&rect, &item))| (Leaf(leaf), rect, item as usize))
    }

    /// Replaces `found` by the items that have a box which overlaps `rect`, ascending.
    pub fn overlapping(&self, rect: Rect, found: &mut Vec<usize>) {
        self.matching(|other| overlap(other, rect), found);
    }

    /// The same, for the boxes that a line passes within `margin`.
    pub fn along(&self, line: Line, margin: f64, found: &mut Vec<usize>) {
        let (within, way) = (Rect::from_points(line.p0, line.p1), line.p1 - line.p0);
        let is_passed = |rect: Rect| {
            let rect = rect.inflate(margin, margin);
            let thickness = way.x.abs() * rect.height() + way.y.abs() * rect.width();
            overlap(rect, within)
                && 2.0 * way.cross(rect.center() - line.p0).abs() <= thickness
        };
        self.matching(is_passed, found);
    }

    fn matching(&self, is_wanted: impl Fn(Rect) -> bool, found: &mut Vec<usize>) {
        found.clear();
        self.gather(self.levels.len() - 1, 0, &is_wanted, found);
        found.sort_unstable();
        found.dedup();
    }

    fn gather(
        &self,
        level: usize,
        parent: usize,
        is_wanted: &impl Fn(Rect) -> bool,
        found: &mut Vec<usize>,
    ) {
        let are_wanted = self.levels[level][parent].map(is_wanted);
        for (index, _) in
            (parent * BRANCHES..).zip(are_wanted).filter(|&(_, wanted)| wanted)
        {
            match level {
                0 => found.push(self.items[index] as usize),
                _ => self.gather(level - 1, index, is_wanted, found),
            }
        }
    }

    /// The item with the least `cost`. `least` must not overrate anything in a box.
    /// Infinity means that an item or a box is out of the question.
    pub fn cheapest(
        &self,
        least: impl Fn(Rect) -> f64,
        cost: impl Fn(usize) -> f64,
    ) -> Option<usize> {
        let mut best = (f64::INFINITY, None);
        self.improve(self.levels.len() - 1, 0, &least, &cost, &mut best);
        best.1
    }

    /// Branch and bound, with the most promising branch first.
    fn improve(
        &self,
        level: usize,
        parent: usize,
        least: &impl Fn(Rect) -> f64,
        cost: &impl Fn(usize) -> f64,
        best: &mut (f64, Option<usize>),
    ) {
        let mut bounds = self.levels[level][parent].map(least);
        loop {
            let lower = |a: usize, b: usize| if bounds[b] < bounds[a] { b } else { a };
            let branch = (1..BRANCHES).fold(0, lower);
            if std::mem::replace(&mut bounds[branch], f64::INFINITY) >= best.0 {
                return;
            }
            let index = parent * BRANCHES + branch;
            if level > 0 {
                self.improve(level - 1, index, least, cost, best);
                continue;
            }
            let item = self.items[index] as usize;
            let own_cost = cost(item);
            if own_cost < best.0 {
                *best = (own_cost, Some(item));
            }
        }
    }

    pub fn remove(&mut self, Leaf(mut index): Leaf) {
        let mut smaller = NOWHERE;
        for level in &mut self.levels {
            let group = &mut level[index / BRANCHES];
            if std::mem::replace(&mut group[index % BRANCHES], smaller) == smaller {
                return;
            }
            smaller = union_of(group.iter().copied());
            index /= BRANCHES;
        }
    }
}

/// The last group is filled up with boxes that are nowhere. There is at least one.
fn in_groups(boxes: impl ExactSizeIterator<Item = Rect>) -> Vec<[Rect; BRANCHES]> {
    let mut groups = vec![[NOWHERE; BRANCHES]; boxes.len().div_ceil(BRANCHES).max(1)];
    for (place, rect) in groups.as_flattened_mut().iter_mut().zip(boxes) {
        *place = rect;
    }
    groups
}

// These are single instructions, as they need not pass over a NaN like `f64::max` does.
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `Rect::overlaps`, without a branch.
fn overlap(a: Rect, b: Rect) -> bool {
    (a.x0 <= b.x1) & (b.x0 <= a.x1) & (a.y0 <= b.y1) & (b.y0 <= a.y1)
}

/// The square of the distance from a point to a box.
pub fn squared_distance(rect: Rect, Point { x, y }: Point) -> f64 {
    let across = greater(greater(rect.x0 - x, x - rect.x1), 0.0);
    let down = greater(greater(rect.y0 - y, y - rect.y1), 0.0);
    across * across + down * down
}

fn union_of(boxes: impl Iterator<Item = Rect>) -> Rect {
    boxes.fold(NOWHERE, |a, b| {
        Rect::new(
            lesser(a.x0, b.x0),
            lesser(a.y0, b.y0),
            greater(a.x1, b.x1),
            greater(a.y1, b.y1),
        )
    })
}

/// Moves bit n of a number to bit 2n.
fn spread(number: u32) -> u64 {
    let mut bits = u64::from(number);
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}
