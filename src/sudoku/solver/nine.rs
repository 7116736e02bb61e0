//! The 9 × 9 solver, which propagates all digits at once with SIMD bit operations.
//!
//! A digit's candidates in one band are 27 bits of a lane, row by row, so that each octal
//! digit of a mask is a triad: the three cells that a row shares with a box. A vector
//! holds two digits, one in each half, so five hold the grid.
//!
//! Within a band, a digit takes one of six arrangements over the three rows and three
//! boxes; a triad that is in no possible arrangement is cleared. The same goes for the
//! columns and boxes of a stack. That covers hidden singles and locked candidates. Naked
//! singles come from counting across the digits.
//!
//! Every function on lanes is `#[inline(always)]`, because only code that is inlined into
//! `with_avx2` is compiled for those instructions.

use super::Assignment;
use super::lanes::{Kernel, Lanes, with_best_lanes};

/// Every cell of a band.
const BAND: u32 = 0o777_777_777;
/// The first cell of each row of a band.
const ROW_STARTS: u32 = 0o001_001_001;
/// The last cell of each row of a band.
const ROW_ENDS: u32 = ROW_STARTS << 8;

/// The top bit of each lane that holds a digit. Taking 1 from an empty lane sets it.
const LANES_IN_USE: [[u32; 8]; 5] = {
    const TOP: u32 = 1 << 31;
    let both = [TOP, TOP, TOP, 0, TOP, TOP, TOP, 0];
    [both, both, both, both, [TOP, TOP, TOP, 0, 0, 0, 0, 0]]
};

/// The candidates of the whole grid.
type State<L> = [L; 5];

/// The vector, and the lane in it, for a digit (from 0) in a band.
#[inline(always)]
fn lane_of(digit: usize, band: usize) -> (usize, usize) {
    (digit / 2, digit % 2 * 4 + band)
}

/// Up to `most` solutions without the `banned` assignment.
pub fn solutions(
    cells: &[u16],
    banned: Option<Assignment>,
    most: usize,
) -> Vec<Vec<u16>> {
    with_best_lanes(Solve { cells, banned, most })
}

pub(super) struct Solve<'a> {
    pub cells: &'a [u16],
    pub banned: Option<Assignment>,
    pub most: usize,
}

impl Kernel for Solve<'_> {
    type Output = Vec<Vec<u16>>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let mut found = Vec::new();
        let mut state = self.start::<L>();
        // Most puzzles need no guess, and then nothing is allocated here.
        let mut untried: Vec<State<L>> = Vec::new();
        loop {
            if let Some(open) = propagate(&mut state) {
                if let Some(cell) = choose_cell(&state, open) {
                    untried.push(guess(&mut state, cell));
                    continue;
                }
                found.push(read_out(&state));
            }
            match untried.pop() {
                Some(next) if found.len() < self.most => state = next,
                _ => return found,
            }
        }
    }
}

impl Solve<'_> {
    /// A clue has its own digit as its candidate, and a blank has every digit.
    #[inline(always)]
    fn start<L: Lanes>(&self) -> State<L> {
        // The cells that hold each value, by band. The value 0 is a blank.
        let mut holding = [[0; 3]; 10];
        for (band, cells) in self.cells.chunks(27).enumerate() {
            for (bit, &value) in cells.iter().enumerate() {
                holding[usize::from(value)][band] |= 1 << bit;
            }
        }

        let mut words = [[0; 8]; 5];
        for digit in 0..9 {
            for (band, blanks) in holding[0].into_iter().enumerate() {
                let (vector, lane) = lane_of(digit, band);
                words[vector][lane] = blanks | holding[digit + 1][band];
            }
        }
        if let Some((cell, value)) = self.banned {
            let (vector, lane) = lane_of(usize::from(value) - 1, cell / 27);
            words[vector][lane] &= !(1 << (cell % 27));
        }
        words.map(L::load)
    }
}

/// The cells that have at least one candidate, and those that have at least two. Both
/// halves of each vector are the same.
#[inline(always)]
fn count_digits<L: Lanes>(state: &State<L>) -> [L; 2] {
    let mut once = state[0];
    let mut twice = L::splat(0);
    for &digits in &state[1..] {
        twice = twice | once & digits;
        once = once | digits;
    }

    let other = once.halves_swapped();
    [once | other, twice | twice.halves_swapped() | once & other]
}

/// Runs the rules until nothing changes. Gives the cells that are still open, or `None`
/// at a contradiction: a cell without candidates, or a digit without a place.
#[inline(always)]
fn propagate<L: Lanes>(state: &mut State<L>) -> Option<L> {
    let every_cell = L::load([BAND, BAND, BAND, 0, BAND, BAND, BAND, 0]);
    let mut before = *state;
    loop {
        let [once, twice] = count_digits(state);
        if !every_cell.without(once).is_zero() {
            return None;
        }

        // Prune each digit. A digit is placed where it has one candidate in a row.
        let mut placed = [L::splat(0); 5];
        let mut emptied = L::splat(0);
        for index in 0..5 {
            let digits = apply_naked_singles(state[index], twice);
            let digits = prune_bands(prune_stacks(digits));
            state[index] = digits;
            emptied = emptied | digits.minus(L::splat(1)) & L::load(LANES_IN_USE[index]);
            placed[index] = digits.without(filled_rows(all_but_lowest(digits)));
        }
        if !emptied.is_zero() {
            return None;
        }

        // A placed digit takes its cell from the others. Two in one cell leave it empty.
        let [taken, taken_twice] = count_digits(&placed);
        let mut changed = L::splat(0);
        for index in 0..5 {
            let kept = placed[index].without(taken_twice);
            state[index] = state[index].without(taken) | kept;
            changed = changed | before[index].without(state[index]);
        }
        if changed.is_zero() {
            return Some(twice);
        }
        before = *state;
    }
}

/// Where a digit is the only candidate of a cell, clears it from the rest of that row.
/// `open` is the cells with several candidates.
#[inline(always)]
fn apply_naked_singles<L: Lanes>(digits: L, open: L) -> L {
    let naked = digits.without(open);
    // Of two naked singles in one row only the first stays, which empties the other cell.
    let first = naked.without(all_but_lowest(naked | L::splat(ROW_ENDS)));
    digits.without(filled_rows(naked)) | first
}

/// Clears the lowest bit of each row. A lane's rows must be all empty or none empty.
#[inline(always)]
fn all_but_lowest<L: Lanes>(rows: L) -> L {
    rows & rows.minus(L::splat(ROW_STARTS))
}

/// Sets all nine bits of each row that has any bit.
#[inline(always)]
fn filled_rows<L: Lanes>(rows: L) -> L {
    // Any of a row's first eight bits carries into its last.
    let first_eight = L::splat(BAND & !ROW_ENDS);
    let ends = ((rows & first_eight).plus(first_eight) | rows) & L::splat(ROW_ENDS);
    ends.plus(ends).minus(ends.shr::<8>())
}

/// Keeps the candidates that some arrangement within their stack can use.
#[inline(always)]
fn prune_stacks<L: Lanes>(digits: L) -> L {
    let columns = (digits | digits.shr::<9>() | digits.shr::<18>()) & L::splat(0o777);
    let below = columns.rotated();
    let diagonal = next_column(columns).rotated();

    // A band can use a column if the other two bands can share the other two columns.
    let usable = next_column(below & diagonal.rotated() | diagonal & below.rotated());
    digits & (usable | usable.shl::<9>() | usable.shl::<18>())
}

/// Keeps the candidates that some arrangement within their band can use.
#[inline(always)]
fn prune_bands<L: Lanes>(digits: L) -> L {
    // The first bit of each triad says whether the triad has a candidate.
    let triads =
        (digits | digits.shr::<1>() | digits.shr::<2>()) & L::splat(0o111_111_111);
    let beside = next_box(triads);

    // A row can use a box if the other two rows can share the other two boxes.
    let shared = triads & next_row(beside) | beside & next_row(triads);
    let usable = next_row(next_box(shared));
    let whole_triads = usable.shl::<3>().minus(usable);
    digits & whole_triads
}

/// Each column of one row takes the bit of the next column, going round within its box.
#[inline(always)]
fn next_column<L: Lanes>(row: L) -> L {
    row.shr::<1>() & L::splat(0o333) | row.shl::<2>() & L::splat(0o444)
}

/// Each triad takes the first bit of the next triad, going round within its row.
#[inline(always)]
fn next_box<L: Lanes>(triads: L) -> L {
    triads.shr::<3>() & L::splat(0o011_011_011)
        | triads.shl::<6>() & L::splat(0o100_100_100)
}

/// Each row takes the bits of the next row, going round within its band.
#[inline(always)]
fn next_row<L: Lanes>(rows: L) -> L {
    rows.shr::<9>() | rows.shl::<18>() & L::splat(BAND)
}

/// For each cell, the other cells of its row, column and box, by band.
static PEERS: [[u32; 3]; 81] = {
    let mut peers = [[0; 3]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let cell = pair / 81;
        let other = pair % 81;
        let same_row = cell / 9 == other / 9;
        let same_column = cell % 9 == other % 9;
        let same_box = cell / 27 == other / 27 && cell % 9 / 3 == other % 9 / 3;
        if cell != other && (same_row || same_column || same_box) {
            peers[cell][other / 27] |= 1 << (other % 27);
        }
        pair += 1;
    }
    peers
};

/// The cell to guess at, if any is open. The choice is among the cells with two
/// candidates, or among all open cells if there are none such. Each scores a point for
/// every open peer, and another for every peer that is also among the choices.
#[inline(always)]
fn choose_cell<L: Lanes>(state: &State<L>, open: L) -> Option<usize> {
    if open.is_zero() {
        return None;
    }
    let bivalue = open.without(cells_with_three_candidates(state));
    let choices = if bivalue.is_zero() { open } else { bivalue };
    let choices = cell_set(&choices.store());
    let open = cell_set(&open.store());

    // The score lies above the cell's number, so one `max` keeps both without a branch.
    let mut best = 0;
    let mut rest = choices;
    while rest != 0 {
        let cell = rest.trailing_zeros();
        let peers = cell_set(&PEERS[cell as usize]);
        let score = (peers & open).count_ones() + (peers & choices).count_ones();
        best = best.max(score << 8 | cell);
        rest &= rest - 1;
    }
    Some((best & 0xff) as usize)
}

/// The cells that have at least three candidates, in both halves.
#[inline(always)]
fn cells_with_three_candidates<L: Lanes>(state: &State<L>) -> L {
    let [mut once, mut twice, mut thrice] = [L::splat(0); 3];
    for &digits in state {
        thrice = thrice | twice & digits;
        twice = twice | once & digits;
        once = once | digits;
    }

    let many = thrice | twice & once.halves_swapped();
    many | many.halves_swapped()
}

/// Three bands as 81 bits, one for each cell.
#[inline(always)]
fn cell_set(bands: &[u32]) -> u128 {
    u128::from(bands[0]) | u128::from(bands[1]) << 27 | u128::from(bands[2]) << 54
}

/// Gives the cell its first candidate, and returns the state in which it has the others.
#[inline(always)]
fn guess<L: Lanes>(state: &mut State<L>, cell: usize) -> State<L> {
    let band = cell / 27;
    let bit = 1 << (cell % 27);
    let mut words = state.map(L::store);

    let mut candidates = 0_u32;
    for digit in 0..9 {
        let (vector, lane) = lane_of(digit, band);
        candidates |= u32::from(words[vector][lane] & bit != 0) << digit;
    }
    let (vector, lane) = lane_of(candidates.trailing_zeros() as usize, band);
    words[vector][lane] ^= bit;
    let alternative = words.map(L::load);

    // In this cell, the state loses every candidate that the alternative keeps.
    let mut this_cell = [0; 8];
    this_cell[band] = bit;
    this_cell[band + 4] = bit;
    for (digits, &others) in state.iter_mut().zip(&alternative) {
        *digits = digits.without(others & L::load(this_cell));
    }
    alternative
}

/// The values of a state in which every cell has one candidate.
#[inline(always)]
fn read_out<L: Lanes>(state: &State<L>) -> Vec<u16> {
    let words = state.map(L::store);
    let mut cells = vec![0; 81];
    for digit in 0..9 {
        for band in 0..3 {
            let (vector, lane) = lane_of(digit, band);
            let mut bits = words[vector][lane];
            while bits != 0 {
                cells[band * 27 + bits.trailing_zeros() as usize] = digit as u16 + 1;
                bits &= bits - 1;
            }
        }
    }
    cells
}
