//! The 9 x 9 solver, which works on all digits at once and without branches.
//!
//! A digit's candidates in one band are 27 bits of a lane, row by row. A vector holds two digits,
//! so five hold the grid. Within a band, a digit takes one of six arrangements over the three rows
//! and three boxes; a piece of a row that is in no possible arrangement is cleared. The same goes
//! for the columns and boxes of a stack. That covers hidden singles and locked candidates. Naked
//! singles come from counting across the digits.

use super::Ban;
use super::lanes::{Job, Lanes, with_best_lanes};

const BAND: u32 = 0o777_777_777;
const ROW_STARTS: u32 = 0o001_001_001;

/// The top bit of each lane that holds a digit. Taking 1 from an empty lane sets it.
const LANES_IN_USE: [[u32; 8]; 5] = {
    const TOP: u32 = 1 << 31;
    let both = [TOP, TOP, TOP, 0, TOP, TOP, TOP, 0];
    [both, both, both, both, [TOP, TOP, TOP, 0, 0, 0, 0, 0]]
};

type State<L> = [L; 5];

pub fn solutions(cells: &[u16], ban: Option<Ban>, most: usize) -> Vec<Vec<u16>> {
    with_best_lanes(Solve { cells, ban, most })
}

pub(super) struct Solve<'a> {
    pub cells: &'a [u16],
    pub ban: Option<Ban>,
    pub most: usize,
}

impl Job for Solve<'_> {
    type Output = Vec<Vec<u16>>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let mut found = Vec::new();
        let mut state = self.start::<L>();
        let mut untried: Vec<State<L>> = Vec::with_capacity(16);
        loop {
            if let Some(counts) = propagate(&mut state) {
                if let Some(cell) = choose_cell(&state, counts) {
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
    #[inline(always)]
    fn start<L: Lanes>(&self) -> State<L> {
        let mut holding = [[0; 3]; 10];
        for (band, cells) in self.cells.chunks(27).enumerate() {
            cells
                .iter()
                .enumerate()
                .for_each(|(bit, &value)| holding[usize::from(value)][band] |= 1 << bit);
        }
        let mut words = [[0; 8]; 5];
        for digit in 0..9 {
            for band in 0..3 {
                words[digit / 2][digit % 2 * 4 + band] =
                    holding[0][band] | holding[digit + 1][band];
            }
        }
        if let Some((cell, value)) = self.ban {
            let digit = usize::from(value) - 1;
            words[digit / 2][digit % 2 * 4 + cell / 27] &= !(1 << (cell % 27));
        }
        words.map(L::load)
    }
}

/// The cells that have at least one, and at least two, candidates; the same in both halves.
#[inline(always)]
fn count_digits<L: Lanes>(state: &State<L>) -> [L; 2] {
    let (mut once, mut twice) = (state[0], L::splat(0));
    for &digits in &state[1..] {
        twice = twice | once & digits;
        once = once | digits;
    }
    let other = once.halves_swapped();
    [once | other, twice | twice.halves_swapped() | once & other]
}

/// Runs the rules until nothing changes. Gives the cells that are still open, or `None` at a
/// contradiction: a cell without candidates, or a digit without a place.
#[inline(always)]
fn propagate<L: Lanes>(state: &mut State<L>) -> Option<L> {
    let every_cell = L::load([BAND, BAND, BAND, 0, BAND, BAND, BAND, 0]);
    let mut before = *state;
    loop {
        let [once, twice] = count_digits(state);
        if !every_cell.without(once).is_zero() {
            return None;
        }
        let (mut placed, mut emptied) = ([L::splat(0); 5], L::splat(0));
        for ((digits, placed), lanes) in
            state.iter_mut().zip(&mut placed).zip(LANES_IN_USE)
        {
            let naked = digits.without(twice);
            // Of two naked singles in one row only the first stays, which empties the other cell.
            let first = naked.without(all_but_lowest(naked | L::splat(ROW_STARTS << 8)));
            *digits = arrange(digits.without(filled_rows(naked)) | first);
            emptied = emptied | digits.minus(L::splat(1)) & L::load(lanes);
            *placed = digits.without(filled_rows(all_but_lowest(*digits)));
        }
        if !emptied.is_zero() {
            return None;
        }
        let [taken, taken_twice] = count_digits(&placed);
        let mut changed = L::splat(0);
        for index in 0..5 {
            state[index] =
                state[index].without(taken) | placed[index].without(taken_twice);
            changed = changed | before[index].without(state[index]);
        }
        if changed.is_zero() {
            return Some(twice);
        }
        before = *state;
    }
}

/// Clears the lowest bit of each row. A lane has either no empty row or only empty rows.
#[inline(always)]
fn all_but_lowest<L: Lanes>(rows: L) -> L {
    rows & rows.minus(L::splat(ROW_STARTS))
}

/// All of each row that has any bit.
#[inline(always)]
fn filled_rows<L: Lanes>(rows: L) -> L {
    let low = L::splat(0o377_377_377);
    let tops = ((rows & low).plus(low) | rows) & L::splat(ROW_STARTS << 8);
    tops.plus(tops).minus(tops.down::<8>())
}

/// Keeps the candidates that some arrangement within their stack, and within their band, can use.
#[inline(always)]
fn arrange<L: Lanes>(digits: L) -> L {
    let columns = (digits | digits.down::<9>() | digits.down::<18>()) & L::splat(0o777);
    let next_column =
        |bits: L| bits.down::<1>() & L::splat(0o333) | bits.up::<2>() & L::splat(0o444);
    let (below, next) = (columns.rotated(), next_column(columns).rotated());
    // A band and a column are usable if the other two bands can share the other two columns.
    let usable = next_column(below & next.rotated() | next & below.rotated());
    let digits = digits & (usable | usable.up::<9>() | usable.up::<18>());

    let pieces =
        (digits | digits.down::<1>() | digits.down::<2>()) & L::splat(0o111_111_111);
    let next_box = |bits: L| {
        bits.down::<3>() & L::splat(0o011_011_011)
            | bits.up::<6>() & L::splat(0o100_100_100)
    };
    let next_row = |bits: L| bits.down::<9>() | bits.up::<18>() & L::splat(BAND);
    let beside = next_box(pieces);
    let usable = next_row(next_box(
        pieces & next_row(beside) | beside & next_row(pieces),
    ));
    digits & usable.up::<3>().minus(usable)
}

/// For each cell, the other cells of its row, column and box, by band.
static PEERS: [[u32; 3]; 81] = {
    let mut peers = [[0; 3]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a != b
            && (a / 9 == b / 9
                || a % 9 == b % 9
                || a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3)
        {
            peers[a][b / 27] |= 1 << (b % 27);
        }
        pair += 1;
    }
    peers
};

/// Of the cells with two candidates, the one whose peers hold those digits most often.
#[inline(always)]
fn choose_cell<L: Lanes>(state: &State<L>, open: L) -> Option<usize> {
    if open.is_zero() {
        return None;
    }
    let [mut once, mut twice, mut thrice] = [L::splat(0); 3];
    for &digits in state {
        thrice = thrice | twice & digits;
        twice = twice | once & digits;
        once = once | digits;
    }
    let many = thrice | twice & once.halves_swapped();
    let pairs = open.without(many | many.halves_swapped());
    let (choices, open) = (
        if pairs.is_zero() { open } else { pairs }.store(),
        open.store(),
    );
    let joined = |bands: &[u32]| {
        u128::from(bands[0]) | u128::from(bands[1]) << 27 | u128::from(bands[2]) << 54
    };
    let (pairs, open) = (joined(&choices), joined(&open));
    let (mut rest, mut best) = (pairs, 0);
    while rest != 0 {
        let cell = rest.trailing_zeros();
        let peers = joined(&PEERS[cell as usize]);
        best = best.max(
            ((peers & open).count_ones() + (peers & pairs).count_ones()) << 8 | cell,
        );
        rest &= rest - 1;
    }
    Some((best & 0xff) as usize)
}

/// Gives the cell its first candidate, and returns the state in which it has the others.
#[inline(always)]
fn guess<L: Lanes>(state: &mut State<L>, cell: usize) -> State<L> {
    let (band, bit) = (cell / 27, 1 << (cell % 27));
    let mut others = state.map(L::store);
    let digit = (0..9).fold(0_u32, |digits, digit| {
        digits | u32::from(others[digit / 2][digit % 2 * 4 + band] & bit != 0) << digit
    });
    let digit = digit.trailing_zeros() as usize;
    others[digit / 2][digit % 2 * 4 + band] ^= bit;
    let mut here = [0; 8];
    (here[band], here[band + 4]) = (bit, bit);
    let others = others.map(L::load);
    for (digits, &others) in state.iter_mut().zip(&others) {
        *digits = digits.without(others & L::load(here));
    }
    others
}

#[inline(always)]
fn read_out<L: Lanes>(state: &State<L>) -> Vec<u16> {
    let (words, mut cells) = (state.map(L::store), vec![0; 81]);
    for digit in 0..9 {
        for band in 0..3 {
            let mut bits = words[digit / 2][digit % 2 * 4 + band];
            while bits != 0 {
                cells[band * 27 + bits.trailing_zeros() as usize] = digit as u16 + 1;
                bits &= bits - 1;
            }
        }
    }
    cells
}
