//! Sorts parts into coats of one colour each: as few as it can, in a topological order.
//!
//! Fills never overlap once they are cut, so they may come in any order. Anything else
//! keeps its place above or below the other colours that it overlaps. Only where a colour
//! must lie both under and over another does it get a second coat.

use std::collections::BTreeSet;

/// The parts of one colour.
#[derive(Default)]
struct Group {
    /// Those that wait for nothing, and have no coat yet.
    ready: Vec<usize>,
    /// The number of overlaps in which one of them still waits for another colour.
    waits: usize,
}

/// The coat of each part, counted from the lowest. `colours` numbers the parts' colours
/// from 0, and has `None` for a part that does not show. In each overlap the lower part
/// comes first, and has the lower index.
pub fn coats(colours: &[Option<usize>], overlaps: &[[usize; 2]]) -> Vec<Option<usize>> {
    let mut groups: Vec<Group> = Vec::new();
    groups.resize_with(
        colours.iter().flatten().max().map_or(0, |last| last + 1),
        Group::default,
    );
    let mut below = vec![0_u32; colours.len()];
    let mut pairs = Vec::new();
    for &[lower, upper] in overlaps {
        if let (Some(under), Some(over)) = (colours[lower], colours[upper])
            && under != over
        {
            pairs.push((lower, upper, over));
            below[upper] += 1;
            groups[over].waits += 1;
        }
    }
    pairs.sort_unstable();
    for (part, colour) in colours.iter().enumerate() {
        if let Some(colour) = colour.filter(|_| below[part] == 0) {
            groups[colour].ready.push(part);
        }
    }

    // A colour that one coat can finish goes first, and then the one with the lowest
    // part.
    let rank = |colour: usize, group: &Group| {
        Some((group.waits > 0, *group.ready.first()?, colour))
    };
    let mut queue: BTreeSet<_> = groups
        .iter()
        .enumerate()
        .filter_map(|(at, it)| rank(at, it))
        .collect();
    let mut coat_of = vec![None; colours.len()];
    let mut coat = 0;
    while let Some((_, _, colour)) = queue.pop_first() {
        for part in std::mem::take(&mut groups[colour].ready) {
            coat_of[part] = Some(coat);
            let later = &pairs[pairs.partition_point(|pair| pair.0 < part)..];
            for &(_, upper, over) in later.iter().take_while(|pair| pair.0 == part) {
                let group = &mut groups[over];
                rank(over, group).inspect(|old| _ = queue.remove(old));
                group.waits -= 1;
                below[upper] -= 1;
                if below[upper] == 0 {
                    group.ready.push(upper);
                }
                queue.extend(rank(over, group));
            }
        }
        coat += 1;
    }
    coat_of
}
