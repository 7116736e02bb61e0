//! A limit admits exactly the amount that the manual states.

use crate::support::{Folder, run};

/// `script` makes a script that needs so much of the limit.
#[track_caller]
fn assert_admits(limit: &str, most: usize, script: impl Fn(usize) -> String) {
    run(&script(most)).ok();
    run(&script(most + 1)).fails(3, &format!("limit on {limit}"));
}

/// Applies `step` so many times. In it, `X` stands for the value so far.
fn stepped(first: &str, step: &str, times: usize) -> String {
    let mut script = format!("let v0 = {first}\n");
    for n in 0..times {
        let value = step.replace('X', &format!("v{n}"));
        script += &format!("let v{} = {value}\n", n + 1);
    }
    script
}

#[test]
fn chains_and_calls_count_operations_and_not_operands() {
    assert_admits("chain length", 2000, |n| {
        format!("print 1{}", " + 1".repeat(n))
    });
    assert_admits("chain length", 2000, |n| {
        format!("let one = [1]\nprint [1{}]", " for a in one".repeat(n))
    });

    for (parameter, argument) in [("x", "1"), ("", "")] {
        assert_admits("call depth", 10_000, |calls| {
            let mut script = format!("let f1({parameter}) = 1\n");
            for n in 1..calls {
                script += &format!("let f{}({parameter}) = f{n}({parameter})\n", n + 1);
            }
            script + &format!("print f{calls}({argument})")
        });
    }
}

#[test]
fn each_kind_of_nesting_has_200_levels() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("{ a: ", " }"),
        ("\"{", "}\""),
        ("if true then ", " else 0"),
        ("- ", ""),
        ("", " ^ 1"),
    ] {
        assert_admits("nesting", 200, |n| {
            format!("let a = {}1{}", open.repeat(n), close.repeat(n))
        });
    }
    assert_admits("nesting", 200, |n| {
        "if true {\n".repeat(n) + &"}\n".repeat(n)
    });
    assert_admits("nesting", 200, |n| stepped("1", "[X]", n));
    assert_admits("nesting", 200, |n| {
        stepped("squares(order: 2)", "X.take(1)", n)
    });

    let folder = Folder::new();
    for n in 1..=200 {
        folder.write(&format!("{n}.grid"), format!("use \"{}.grid\"", n - 1));
    }
    folder.write("0.grid", "");
    folder.run("use \"199.grid\"").ok();
    folder.run("use \"200.grid\"").fails(3, "limit on nesting");
}

#[test]
fn sizes_reach_their_stated_values() {
    for number in ["10 ^ (N - 1)", "-9 * 10 ^ (N - 2) * 11"] {
        assert_admits("whole numbers", 100_000, |n| {
            format!("let a = {}", number.replace('N', &n.to_string()))
        });
    }
    assert_admits("whole numbers", 100_000, |n| {
        format!("let a = {}", "9".repeat(n))
    });
    assert_admits("script size", 4_000_000, |n| "#".repeat(n));
    assert_admits("picture side", 32_768, |n| {
        format!("let a = picture(\"{}\")", "#".repeat(n))
    });

    let tiling = "tiling(copies: 1, elements: [0 for n in 1..N], choice: vertidub)";
    for (limit, most, value) in [
        ("list length", 10_000_000, "1..N"),
        ("tiling size", 4096, tiling),
        ("order", 128, "squares(order: N)"),
        ("order", 25, "cubes(order: N)"),
        ("values", 16_384, "squares(order: 1, values: 1..N)"),
        (
            "the size of a value",
            10_usize.pow(12),
            "squares(order: 1, values: [-N, N])",
        ),
    ] {
        assert_admits(limit, most, |n| {
            format!("let a = {}", value.replace('N', &n.to_string()))
        });
    }
}

#[test]
fn a_graded_puzzle_has_up_to_256_values() {
    assert_admits("values in a graded puzzle", 256, |values| {
        format!(
            "print level(grids(shape: [{values}], values: 1..{values}, require: distinct(rows) and first_ascending(rows)))"
        )
    });
}
