//! Tries grids in which each digit of a cell's value is an affine function of the digits
//! of its coordinates.
//!
//! The number of values is factored into primes, with a digit for each. A digit in base p
//! is computed modulo p, from the base-p digits of the coordinates. Most classical
//! constructions of magic and Latin squares have this form. Digits are drawn at random,
//! one after another, and each is kept if it fits the sums and the lines on its own.

use std::cmp::Reverse;

use super::{Answer, Finder, FinderTurn, ProblemView};
use crate::base::control::Control;
use crate::base::sorting::Order;
use crate::grid::Shape;
use crate::search::hash::QuickRandom;
use crate::search::problem::Constraint;

/// This many functions are drawn for one digit, and this many fillings for one block,
/// before the choices that came earlier are given up.
const TRIES_FOR_A_DIGIT: usize = 300;
const TRIES_FOR_A_BLOCK: usize = 30;
/// If such a grid exists, it mostly turns up within this much work.
const USUAL_WORK: u64 = 50_000_000;

pub struct Affine {
    /// One for each digit of a value, lowest first.
    primes: Vec<usize>,
    /// Some ways to cut the grid into blocks. There is at least one.
    blockings: Vec<Blocking>,
}

/// A way to cut a grid into blocks, each with affine functions of its own. The sides that
/// are *apart* number the blocks. So each plane of a stack of squares can be a block.
struct Blocking {
    blocks: Vec<Block>,
    /// For each digit of a value, and each cell, the digits of the cell's coordinates
    /// along the sides that are not apart.
    coordinates: Vec<Vec<Vec<u16>>>,
}

/// The cells of a block, and its constraints as indices into those of the problem.
#[derive(Clone, Default)]
struct Block {
    cells: Vec<usize>,
    /// Its own equations that hold if every digit has its mean on their cells.
    balanced: Vec<usize>,
    lines: Vec<usize>,
    /// All the constraints whose last block this is.
    due: Vec<usize>,
}

impl Affine {
    /// `None` if some prime factor of the number of values divides no side.
    pub fn new(shape: Shape, view: ProblemView) -> Option<Self> {
        let primes = prime_factors(view.values.count());
        let longest = shape.sides().iter().copied().max()?;

        let mut blockings =
            Vec::from_iter(Blocking::new(shape, &primes, view, |_| false));
        if !shape.has_equal_sides() {
            blockings.extend(Blocking::new(shape, &primes, view, |side| side != longest));
        }
        (!primes.is_empty() && !blockings.is_empty())
            .then_some(Self { primes, blockings })
    }

    fn search(
        &self,
        view: ProblemView,
        allowance: u64,
        random: &mut QuickRandom,
        control: &Control,
    ) -> Answer {
        let mut digit_search = DigitSearch {
            view,
            fixed: view.fixed(),
            values: vec![0; view.cells],
            counts: vec![0; view.values.count()],
            work_left: allowance,
            random,
        };
        for blocking in self.blockings.iter().cycle() {
            if digit_search.work_left == 0 || control.is_stopped() {
                break;
            }
            let has_one_block = blocking.blocks.len() == 1;
            let tries = if has_one_block { 1 } else { TRIES_FOR_A_BLOCK };
            let fills = |block: &Block| {
                (0..tries).any(|_| digit_search.fill(block, blocking, &self.primes))
            };
            if blocking.blocks.iter().all(fills) {
                return Answer::Solution(digit_search.values);
            }
        }
        Answer::Undecided
    }
}

impl<const W: usize> Finder<W> for Affine {
    fn allowance(&self, typical: u64) -> u64 {
        typical.min(USUAL_WORK + typical / 4)
    }

    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        let FinderTurn { start, allowance, random, control } = turn;
        self.search(ProblemView::of(start), allowance, random, control)
    }
}

/// The prime factors of a number, ascending and with repeats.
fn prime_factors(number: usize) -> Vec<usize> {
    let mut factors = Vec::new();
    let mut rest = number;
    for candidate in 2..=number {
        while rest.is_multiple_of(candidate) {
            factors.push(candidate);
            rest /= candidate;
        }
    }
    factors
}

impl Blocking {
    /// `None` if some digit of the values has no digit of a coordinate to depend on.
    fn new(
        shape: Shape,
        primes: &[usize],
        view: ProblemView,
        is_apart: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let digits_of = |cell: usize, prime: usize| {
            let mut digits = Vec::new();
            for (mut at, &side) in shape.coordinates(cell).into_iter().zip(shape.sides())
            {
                let mut rest = side;
                while !is_apart(side) && rest.is_multiple_of(prime) {
                    digits.push((at % prime) as u16);
                    at /= prime;
                    rest /= prime;
                }
            }
            digits
        };
        if primes.iter().any(|&prime| digits_of(0, prime).is_empty()) {
            return None;
        }
        let for_prime = |&prime: &usize| {
            (0..shape.cells()).map(|cell| digits_of(cell, prime)).collect()
        };

        let block_of = |cell: usize| {
            let places = shape.coordinates(cell).into_iter().zip(shape.sides());
            let apart = places.filter(|&(_, &side)| is_apart(side));
            apart.fold(0, |block, (at, side)| block * side + at)
        };
        let block_of: Vec<usize> = (0..shape.cells()).map(block_of).collect();
        Some(Self {
            blocks: blocks(&block_of, view),
            coordinates: primes.iter().map(for_prime).collect(),
        })
    }
}

/// `block_of` gives each cell's block, and the last cell is in the last one.
fn blocks(block_of: &[usize], view: ProblemView) -> Vec<Block> {
    let mut blocks = vec![Block::default(); block_of[block_of.len() - 1] + 1];
    for (cell, &block) in block_of.iter().enumerate() {
        blocks[block].cells.push(cell);
    }

    let [low, high] = view.values.range();
    for (index, constraint) in view.constraints.iter().enumerate() {
        let cells = constraint.cells();
        let last = cells.iter().map(|&cell| block_of[cell]).max().unwrap_or(0);
        let block = &mut blocks[last];
        block.due.push(index);
        if cells.iter().any(|&cell| block_of[cell] != last) {
            continue;
        }

        match constraint {
            Constraint::Distinct(_) => block.lines.push(index),
            Constraint::Equation { terms, total } => {
                let factors: i64 = terms.iter().map(|(_, factor)| factor).sum();
                if factors * (low + high) == 2 * total {
                    block.balanced.push(index);
                }
            }
            Constraint::Order { .. } | Constraint::General(_) => {}
        }
    }

    // The digits are not chosen to meet orders and general constraints, so those are
    // likeliest to fail, and are tested first.
    for block in &mut blocks {
        let is_general = |&index: &usize| {
            matches!(
                view.constraints[index],
                Constraint::General(_) | Constraint::Order { .. }
            )
        };
        block.due.order_by_key(|index| Reverse(is_general(index)));
    }
    blocks
}

/// One digit of the values, as a function of the cell.
struct Digit<'a> {
    base: usize,
    /// The digit's place value: the product of the lower digits' bases.
    weight: usize,
    coordinates: &'a [Vec<u16>],
    factors: Vec<u32>,
    constant: u32,
}

impl Digit<'_> {
    fn at(&self, cell: usize) -> usize {
        let terms = self.coordinates[cell].iter().zip(&self.factors);
        let sum: u32 = terms.map(|(&digit, factor)| u32::from(digit) * factor).sum();
        ((sum + self.constant) % self.base as u32) as usize
    }
}

/// Roughly nanoseconds for `Digit::at`, and what is done with its result.
const WORK_FOR_A_CELL: usize = 8;

struct DigitSearch<'a> {
    view: ProblemView<'a>,
    fixed: Vec<Option<u16>>,
    /// What the digits so far add up to, in each cell.
    values: Vec<u16>,
    /// Scratch space for counting the cells of a line that have each partial value.
    counts: Vec<u16>,
    work_left: u64,
    random: &'a mut QuickRandom,
}

impl DigitSearch<'_> {
    fn spend(&mut self, cells: usize) {
        self.work_left = self.work_left.saturating_sub((WORK_FOR_A_CELL * cells) as u64);
    }

    /// Draws all the digits of a block. True if they meet the constraints that are due.
    fn fill(&mut self, block: &Block, blocking: &Blocking, primes: &[usize]) -> bool {
        for &cell in &block.cells {
            self.values[cell] = 0;
        }

        let mut weight = 1;
        for (&base, coordinates) in primes.iter().zip(&blocking.coordinates) {
            let factors = vec![0; coordinates[0].len()];
            let mut digit = Digit { base, weight, coordinates, factors, constant: 0 };
            if !(0..TRIES_FOR_A_DIGIT).any(|_| self.redraw(&mut digit, block)) {
                return false;
            }
            for &cell in &block.cells {
                self.values[cell] += (weight * digit.at(cell)) as u16;
            }
            self.spend(block.cells.len());
            weight *= base;
        }

        let ProblemView { constraints, domains, values, .. } = self.view;
        let is_allowed = |&cell: &usize| domains.allows(cell, self.values[cell].into());
        block.cells.iter().all(is_allowed)
            && block.due.iter().all(|&index| {
                self.spend(constraints[index].size());
                constraints[index]
                    .holds(|cell| values.numbers[usize::from(self.values[cell])])
            })
    }

    /// Draws another function for a digit, and says whether that fits.
    fn redraw(&mut self, digit: &mut Digit, block: &Block) -> bool {
        if self.work_left == 0 {
            return false;
        }
        for factor in digit.factors.iter_mut().chain([&mut digit.constant]) {
            *factor = self.random.below(digit.base) as u32;
        }
        self.spend(4 + block.cells.len() / WORK_FOR_A_CELL);

        let digit_of = |value: u16| usize::from(value) / digit.weight % digit.base;
        let fits_fixed = |&cell: &usize| {
            self.fixed[cell].is_none_or(|value| digit_of(value) == digit.at(cell))
        };
        let constraints = self.view.constraints;
        block.cells.iter().all(fits_fixed)
            && block.balanced.iter().chain(&block.lines).all(|&index| {
                self.spend(constraints[index].size());
                match &constraints[index] {
                    Constraint::Equation { terms, .. } => is_balanced(digit, terms),
                    Constraint::Distinct(line) => self.leaves_room(digit, line),
                    Constraint::Order { .. } | Constraint::General(_) => true,
                }
            })
    }

    /// Whether the higher digits could still tell all the cells of a line apart.
    fn leaves_room(&mut self, digit: &Digit, line: &[usize]) -> bool {
        let combinations = digit.weight * digit.base;
        let room = self.view.values.count() / combinations;
        if line.len() <= room {
            return true;
        }
        self.counts[..combinations].fill(0);
        self.spend(combinations / 64);
        line.iter().all(|&cell| {
            let so_far = usize::from(self.values[cell]) + digit.weight * digit.at(cell);
            self.counts[so_far] += 1;
            usize::from(self.counts[so_far]) <= room
        })
    }
}

fn is_balanced(digit: &Digit, terms: &[(usize, i64)]) -> bool {
    let highest = digit.base as i64 - 1;
    let off_mean = |&(cell, factor): &(usize, i64)| {
        i128::from(factor) * i128::from(2 * digit.at(cell) as i64 - highest)
    };
    terms.iter().map(off_mean).sum::<i128>() == 0
}
