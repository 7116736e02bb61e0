//! Writes a model in MiniZinc, so that another solver can check a result.

use std::io::{self, Write};

use super::constraint::{Condition, Test};
use super::{Comparison, Formula, Model, Operation, Shape};

/// What gridlang's operations mean, each under the name that shows that it is needed. Like
/// theirs, these functions are defined everywhere.
const DEFINITIONS: [(&str, &str); 5] = [
    ("all_different(", "include \"all_different.mzn\";"),
    (
        "floor_",
        "% Division rounds down, and a remainder has the sign of the divisor.
function var int: floor_mod(var int: a, var int: b) =
  let { var int: d = b + bool2int(b = 0) } in ((a mod d) + d) mod d;
function var int: floor_div(var int: a, var int: b) =
  bool2int(b != 0) * ((a - floor_mod(a, b)) div (b + bool2int(b = 0)));",
    ),
    (
        "raised(",
        "function var int: raised(var int: a, var int: b) =
  bool2int(b >= 0) * product(k in 1..ub(b))(if k <= b then a else 1 endif);",
    ),
    (
        "item(",
        "% The index counts from 0.
function var int: item(var int: index, array[int] of var int: items) =
  bool2int(index >= 0 /\\ index < length(items)) * items[1 + max(0, min(index, length(items) - 1))];",
    ),
    (
        "one_piece(",
        "% The cells that are reached from the first one, step by step, must be all of them.
function var bool: spreads(array[int] of var bool: on, array[int] of set of int: beside,
    array[int] of var bool: reached, int: steps) =
  if steps = 0 then forall(c in index_set(on))(on[c] -> reached[c])
  else spreads(on, beside,
    [reached[c] \\/ (on[c] /\\ exists(d in beside[c])(reached[d])) | c in index_set(on)], steps - 1)
  endif;
function var bool: one_piece(array[int] of var bool: on, array[int] of set of int: beside) =
  exists(on) /\\ spreads(on, beside,
    [on[c] /\\ not exists(d in 1..c - 1)(on[d]) | c in index_set(on)], length(on) - 1);",
    ),
];

impl Model {
    pub fn write_minizinc(&self, out: &mut dyn Write) -> io::Result<()> {
        let writer = Writer { shape: self.shape };
        let constraints: Vec<String> =
            self.conditions.iter().map(|it| writer.condition(it)).collect();

        writeln!(
            out,
            "% The solutions are the {} that the script declares.",
            self.shape.plural()
        )?;
        for (name, definition) in DEFINITIONS {
            if constraints.iter().any(|constraint| constraint.contains(name)) {
                writeln!(out, "{definition}")?;
            }
        }
        let sides = joined(
            self.shape.sides().iter().map(|side| format!("1..{side}")),
            ", ",
        );
        let [low, high] = self.range();
        let values = match high - low + 1 == self.values.len() as i64 {
            true => format!("{low}..{high}"),
            false => format!(
                "{{{}}}",
                joined(self.values.iter().map(i64::to_string), ", ")
            ),
        };
        writeln!(out, "\narray[{sides}] of var {values}: x;\n")?;
        for constraint in constraints {
            writeln!(out, "constraint {constraint};")?;
        }
        writeln!(out, "\nsolve satisfy;")
    }
}

struct Writer {
    shape: Shape,
}

impl Writer {
    fn cell(&self, cell: usize) -> String {
        format!("x{}", self.shape.name_of(cell))
    }

    fn condition(&self, Condition { test, cells, .. }: &Condition) -> String {
        let cells: Vec<String> = cells.iter().map(|&cell| self.cell(cell)).collect();
        match *test {
            Test::Distinct => format!("all_different([{}])", cells.join(", ")),
            Test::Sum(total) => format!("{} = {total}", cells.join(" + ")),
            Test::Chain(comparison) => {
                let links = cells.windows(2).map(|pair| pair.join(sign(comparison)));
                format!("forall([{}])", joined(links, ", "))
            }
            Test::Against(comparison, number) => {
                format!("{}{}{number}", cells[0], sign(comparison))
            }
            Test::Holds(ref formula) => self.test(formula),
        }
    }

    /// The formula as a Boolean expression.
    fn test(&self, formula: &Formula) -> String {
        let tests = |tests: &[Formula], word| {
            format!("({})", joined(tests.iter().map(|it| self.test(it)), word))
        };
        if let Some((shape, cells)) = formula.as_connected() {
            return self.connected(shape, cells);
        }
        match formula.parts() {
            Some((Operation::Compare(comparison), sides)) => {
                format!("({})", self.numbers(sides, sign(comparison)))
            }
            Some((Operation::Distinct, terms)) => {
                format!("all_different([{}])", self.numbers(terms, ", "))
            }
            Some((Operation::Not, [inner])) => format!("(not {})", self.test(inner)),
            Some((Operation::All, parts)) => tests(parts, " /\\ "),
            Some((Operation::Any, parts)) => tests(parts, " \\/ "),
            _ => format!("({} != 0)", self.number(formula)),
        }
    }

    fn connected(&self, shape: Shape, cells: &[Formula]) -> String {
        let beside = |cell: usize| {
            let mut others = Vec::new();
            shape.each_neighbour(cell, |other| others.push((other + 1).to_string()));
            format!("{{{}}}", others.join(", "))
        };
        let on = cells.iter().map(|cell| format!("{} != 0", self.number(cell)));
        format!(
            "one_piece([{}], [{}])",
            joined(on, ", "),
            joined((0..cells.len()).map(beside), ", ")
        )
    }

    fn numbers(&self, formulas: &[Formula], between: &str) -> String {
        joined(formulas.iter().map(|formula| self.number(formula)), between)
    }

    /// The formula as an integer expression.
    fn number(&self, formula: &Formula) -> String {
        let node = match *formula {
            Formula::Leaf(cell) => return self.cell(cell),
            Formula::Number(number @ 0..) => return number.to_string(),
            Formula::Number(number) => return format!("({number})"),
            Formula::Node(ref node) => node,
        };
        let operands = &node.operands[..];
        let call = |name: &str| format!("{name}({})", self.numbers(operands, ", "));
        match node.operation {
            Operation::Sum => format!("({})", self.numbers(operands, " + ")),
            Operation::Product => format!("({})", self.numbers(operands, " * ")),
            Operation::Quotient => call("floor_div"),
            Operation::Remainder => call("floor_mod"),
            Operation::Power => call("raised"),
            Operation::Abs => call("abs"),
            Operation::Min => format!("min([{}])", self.numbers(operands, ", ")),
            Operation::Max => format!("max([{}])", self.numbers(operands, ", ")),
            Operation::If => {
                let branches = self.numbers(&operands[1..], " else ");
                format!("if {} then {branches} endif", self.test(&operands[0]))
            }
            Operation::Provided => self.number(&operands[1]),
            Operation::Element => format!(
                "item({}, [{}])",
                self.number(&operands[0]),
                self.numbers(&operands[1..], ", ")
            ),
            Operation::Steps => {
                let step = |(index, step)| {
                    format!("var int: step{index} = {};", self.number(step))
                };
                let steps = joined(operands.iter().enumerate().map(step), " ");
                format!("(let {{ {steps} }} in step{})", operands.len() - 1)
            }
            Operation::Step(index) => format!("step{index}"),
            Operation::Compare(_)
            | Operation::Distinct
            | Operation::Not
            | Operation::All
            | Operation::Any
            | Operation::Connected(_) => format!("bool2int({})", self.test(formula)),
        }
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison.0 {
        [true, false, false] => " < ",
        [true, true, false] => " <= ",
        [false, false, true] => " > ",
        [false, true, true] => " >= ",
        [true, false, true] => " != ",
        _ => " = ",
    }
}

fn joined(parts: impl Iterator<Item = String>, between: &str) -> String {
    parts.collect::<Vec<_>>().join(between)
}
