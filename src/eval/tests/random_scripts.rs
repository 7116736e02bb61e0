//! Random tests, written as a script would write them, against plain filtering.

use super::filtering::{ALL_GRIDS, SPELLINGS, as_answer, filtered, sought};
use crate::base::chance::Chance;
use crate::base::fault::Code;
use crate::testing::thorough;

// In a form, `#` and a letter stand for a random number, test, list of two numbers, or
// square of order 2. The first two forms of each kind end the nesting.
const NUMBERS: &[&str] = &[
    "#C",
    "#K",
    "#C",
    "(#N + #N)",
    "(#N - #N)",
    "(#N * #N)",
    "(#N / #C)",
    "(6 % #N)",
    "(2 ^ #C)",
    "abs(-#N)",
    "min(#L)",
    "max(#N, #N)",
    "sum(#L)",
    "count(#L)",
    "#L.first()",
    "#L.nth(2)",
    "pick(#L, seed: 1)",
    "#S.at(1, 2)",
    "{ x: #N, y: #L }.x",
    "second(#N, #N)",
    "(if #T then #N else #N)",
];
const TESTS: &[&str] = &[
    "(#C == #C)",
    "(#C < #K)",
    "(#N == #N)",
    "(#N <= #N)",
    "(#N != #N)",
    "(#L == #L)",
    "([#L, [#N]] != [#L, [#N]])",
    "({ x: #N, y: \"t\" } == { y: \"t\", x: #N })",
    "(#S == #S)",
    "(#T == #T)",
    "(#T and #T)",
    "(#T or #T)",
    "(not #T)",
    "all([#T, #T])",
    "any([x == #N for x in #L])",
    "[#T, #T].nth(2)",
    "contains(#L, #N)",
    "contains([#L, #L], #L)",
    "guarded(#C, #N)",
    "#S.satisfies(distinct(rows))",
    "(if #T then #T else #T)",
];
const LISTS: &[&str] = &[
    "[#C, #C]",
    "[#K, #C]",
    "[#N, #N]",
    "reverse(#L)",
    "shuffle(#L, seed: 2)",
    "([#N] + #L).take(2)",
    "flatten([[#N], [#N]])",
    "[x * #N for x in #L]",
    "[6 / x for x in #L]",
    "lines(#S, columns).first()",
    "values(#S).take(2)",
    "(if #T then #L else #L)",
];
const SQUARES: &[&str] = &[
    "G",
    "G.transpose()",
    "grid([#L, #L])",
    "#S.rotate(90)",
    "#S.invert()",
    "(#S + #N)",
    "(4 / #S)",
    "(if #T then #S else #S)",
];

fn random(forms: &[&str], depth: usize, chance: &mut Chance) -> String {
    let form = forms[chance.below(if depth == 0 { 2 } else { forms.len() })];
    let mut pieces = form.split('#');
    let mut code = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let forms: &[&str] = match &piece[..1] {
            "N" => NUMBERS,
            "T" => TESTS,
            "L" => LISTS,
            "S" => SQUARES,
            "C" => [&["A", "B"], &["C", "D"]][chance.below(2)],
            _ => &["1", "2"],
        };
        code += &random(forms, depth.saturating_sub(1), chance);
        code += &piece[1..];
    }
    code
}

#[test]
fn a_search_finds_the_grids_that_pass_its_test() {
    let seeds = 0..thorough::cases(100, 6000) as u64;
    let mut telling = 0;
    for seed in seeds.clone() {
        let test = random(TESTS, 2 + seed as usize % 3, &mut Chance::new(seed));
        let members = filtered(&test);
        for spelling in SPELLINGS {
            match sought(&test, spelling) {
                Ok(found) => {
                    assert_eq!(found, as_answer(&members), "{spelling:?}: {test}")
                }
                // A division of known numbers by zero is an error on the spot.
                Err(error) => assert!(
                    error.code == Code::BadValue && error.message.contains("zero"),
                    "{spelling:?}: {test}: {}",
                    error.message
                ),
            }
        }
        telling += usize::from((1..ALL_GRIDS).contains(&members.len()));
    }
    assert!(
        2 * telling > seeds.count(),
        "only {telling} tests told grids apart"
    );
}
