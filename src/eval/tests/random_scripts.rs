//! Random tests, written as a script would write them, against plain filtering.

use super::filtering::{
    ALL_GRIDS, FUNCTIONS, SPELLINGS, VALUES, as_answer, filtered, sought, with_numbers,
    with_this,
};
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Code;
use crate::base::method::Method;
use crate::eval::output::spelt;
use crate::eval::value::Value;
use crate::testing::{evaluate_after, evaluate_under, thorough};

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
    "#L.nth(#C)",
    "#S.at(#C, #N)",
    "[#L, #L].nth(#C).nth(#K)",
    "(fold x = #C for k in 1..9 then max(abs(x), x - #C))",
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
    "connected(#S)",
    "(#L < #L)",
    "([#L, [#N]] >= [#L, #L])",
    "[#T, #T].nth(#C)",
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

/// Whether known numbers alone have made the error, before any search.
fn is_on_the_spot(error: &Diagnostic) -> bool {
    error.code == Code::OutOfRange
        || (error.code == Code::BadValue && error.message.contains("zero"))
}

#[test]
fn questions_about_a_collection_agree_with_those_about_its_list() {
    let mut answered = 0;
    for seed in 0..thorough::cases(60, 1000) as u64 {
        let chance = &mut Chance::new(seed);
        let [test, quantity] = [TESTS, NUMBERS].map(|forms| random(forms, 2, chance));
        let members = filtered(&test);
        let value_of = |cells: &[i64; 4]| {
            evaluate_after(FUNCTIONS, &with_numbers(&quantity, *cells))
        };
        let values: Result<Vec<Value>, _> = members.iter().map(value_of).collect();
        let [test, quantity] = [&test, &quantity].map(|code| with_this(code));
        let script = format!(
            "{FUNCTIONS}
             let found = squares(order: 2, values: {VALUES:?}, require: {test})
             let listed = {members:?}"
        );
        let tallied = format!("tally(found, by: {quantity})");
        let Ok(values) = values else {
            assert!(
                evaluate_after(&script, &tallied).is_err(),
                "{test}: {quantity}"
            );
            continue;
        };
        if members.is_empty()
            || evaluate_after(&script, &tallied).is_err_and(|it| is_on_the_spot(&it))
        {
            continue;
        }

        let script = format!("{script}
             let numbers = [{}]
             let number_of(g) = [numbers.nth(k) for k in 1..count(listed) if listed.nth(k) == values(g)]",
            values.iter().map(spelt).collect::<Vec<_>>().join(", "));
        let questions = format!(
            "[{tallied} == tally(sort(numbers)), count(found) == count(listed),
              number_of(min(found, by: {quantity})) == [min(numbers)],
              number_of(max(found, by: {quantity})) == [max(numbers)],
              values(found.sample(seed: {seed})) == pick(listed, seed: {seed}),
              unique(found) == (count(listed) == 1)]"
        );
        for method in [None, Some(Method::Search), Some(Method::Sweep)] {
            let control = Control::default().counting_by(method);
            let answers =
                evaluate_under(&control, &script, &questions).map_err(|it| it.message);
            let expected = Ok(format!("{:?}", [true; 6]));
            assert_eq!(
                answers.map(|it| spelt(&it)),
                expected,
                "{method:?}: {test}: {quantity}"
            );
        }
        answered += 1;
    }
    assert!(answered > 20, "only {answered} were answered");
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
                Err(error) => assert!(
                    is_on_the_spot(&error),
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
