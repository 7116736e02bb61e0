//! Random formulas, and a direct evaluator that their translation is tested against.

use std::sync::Arc;

use super::models::{any_comparison, any_plain_rule, any_position, pick};
use crate::base::chance::Chance;
use crate::grid::*;

pub struct FormulaMaker<'a> {
    pub chance: &'a mut Chance,
    pub shape: Shape,
    pub values: &'a [i128],
}

fn node(operation: Operation, operands: Vec<Expression>) -> Expression {
    Formula::new(operation, operands).unwrap()
}

fn sought(cell: usize) -> Expression {
    Formula::Leaf(Unknown::Sought { level: 1, cell })
}

fn times(factor: i128, operand: Expression) -> Expression {
    node(Operation::Product, vec![Formula::Number(factor), operand])
}

impl FormulaMaker<'_> {
    fn cell(&mut self) -> Expression {
        match self.chance.below(2) {
            0 => sought(self.chance.below(self.shape.cells())),
            _ => Formula::Leaf(Unknown::At(any_position(self.chance, self.shape))),
        }
    }

    fn several(&mut self, make: impl Fn(&mut Self) -> Expression) -> Vec<Expression> {
        (0..2 + self.chance.below(2)).map(|_| make(self)).collect()
    }

    pub fn number(&mut self, depth: usize) -> Expression {
        use Operation::*;
        let inner = |maker: &mut Self| maker.number(depth - 1);
        match self.chance.below(if depth == 0 { 4 } else { 17 }) {
            0 => Formula::Number(pick(self.chance, self.values)),
            1..4 => self.cell(),
            4..7 => node(Sum, self.several(inner)),
            7 => times(pick(self.chance, &[-3, -1, 2, 3]), inner(self)),
            8 => inner(self).minus(inner(self)).unwrap(),
            9 => node(Abs, vec![inner(self)]),
            10 => node(pick(self.chance, &[Min, Max]), self.several(inner)),
            11 => node(If, vec![self.test(depth - 1), inner(self), inner(self)]),
            12 | 13 => {
                let position = inner(self);
                let index = position.clone().minus(Formula::Number(1)).unwrap();
                let items = self.several(inner);
                let proviso = node(All, position.is_among(items.len()).unwrap());
                node(Element, [vec![index], items].concat())
                    .provided(proviso)
                    .unwrap()
            }
            // So much sharing makes steps.
            14 if depth == 1 => (0..7).fold(self.cell(), |so_far, _| {
                let lowered = so_far.clone().minus(self.cell()).unwrap();
                node(
                    pick(self.chance, &[Min, Max]),
                    vec![node(Abs, vec![so_far]), lowered],
                )
            }),
            _ => {
                let operation = pick(self.chance, &[Product, Quotient, Remainder, Power]);
                let right = match operation {
                    Power => node(Min, vec![self.cell(), Formula::Number(2)]),
                    _ => inner(self),
                };
                let proviso = right.clone().proviso_on(operation).unwrap();
                node(operation, vec![inner(self), right]).provided(proviso).unwrap()
            }
        }
    }

    pub fn test(&mut self, depth: usize) -> Expression {
        use Operation::*;
        let inner = |maker: &mut Self| maker.test(depth - 1);
        match self.chance.below(if depth == 0 { 4 } else { 13 }) {
            0 => self.cell().compared(Comparison::EQUAL, self.cell()).unwrap(),
            1..5 => {
                let comparison = any_comparison(self.chance);
                self.number(depth).compared(comparison, self.number(depth)).unwrap()
            }
            5 => node(Distinct, self.several(|maker| maker.number(depth - 1))),
            6 => inner(self).negated().unwrap(),
            7 => node(pick(self.chance, &[All, Any]), self.several(inner)),
            8 => Formula::all_in_turn(self.several(inner)).unwrap(),
            9 => inner(self).or_else(inner(self)).unwrap(),
            10 => node(If, vec![inner(self), inner(self), inner(self)]),
            11 => self.connected(),
            _ => {
                let rule = any_plain_rule(self.chance, self.shape, self.values);
                Arc::new(rule).as_test().unwrap()
            }
        }
    }

    /// The test that the cells are connected that differ from some value.
    pub fn connected(&mut self) -> Expression {
        let left_out = Formula::Number(pick(self.chance, self.values));
        let shape = self.shape;
        let term = |cell| match self.chance.below(24) {
            0 => self.number(1),
            _ => sought(cell).minus(left_out.clone()).unwrap(),
        };
        let terms: Vec<Expression> = (0..shape.cells()).map(term).collect();
        Formula::connected(shape, &terms).unwrap()
    }

    /// A sum with a term for each pair of neighbours, or for each cell.
    pub fn long_sum(&mut self) -> Expression {
        let comparison = any_comparison(self.chance);
        let factor = pick(self.chance, &[1, 1, -2, 3]);
        let pairs = Lines::Neighbors.of(self.shape).unwrap();
        let pairs = pairs.iter().map(|pair| [pair.cells[0], pair.cells[1]].map(sought));
        let mut terms: Vec<Expression> = match self.chance.below(3) {
            0 => pairs.map(|[a, b]| a.compared(comparison, b).unwrap()).collect(),
            1 => pairs.map(|pair| node(Operation::Product, pair.into())).collect(),
            _ => (0..self.shape.cells()).map(sought).collect(),
        };
        terms.push(Formula::Number(1));
        times(factor, node(Operation::Sum, terms))
    }

    /// A random rule. Some treat many cells alike, which leaves symmetry for a count.
    pub fn rule(&mut self) -> Rule {
        let cells = 0..self.shape.cells();
        let bound = Formula::Number(pick(self.chance, &[0, 1, 2]));
        let comparison = any_comparison(self.chance);
        let test = match self.chance.below(10) {
            0 => {
                let pairs = Lines::Neighbors.of(self.shape).unwrap();
                let apart = pairs.iter().map(|pair| {
                    let gap = sought(pair.cells[0]).minus(sought(pair.cells[1])).unwrap();
                    let gap = node(Operation::Abs, vec![gap]);
                    gap.compared(comparison, bound.clone()).unwrap()
                });
                node(Operation::All, apart.collect())
            }
            1 => {
                let factor = pick(self.chance, &[1, 2, self.values.len() as i128, 100]);
                let pair = |cell| {
                    let opposite = sought(self.shape.cells() - 1 - cell);
                    node(Operation::Sum, vec![times(factor, sought(cell)), opposite])
                };
                let pairs = cells.take(self.values.len().pow(2)).map(pair);
                node(Operation::Distinct, pairs.collect())
            }
            2 => {
                let value = Formula::Number(pick(self.chance, self.values));
                let hit = |cell| {
                    let is_hit = sought(cell).compared(Comparison::EQUAL, value.clone());
                    node(
                        Operation::If,
                        vec![is_hit.unwrap(), Formula::TRUE, Formula::FALSE],
                    )
                };
                let hits = node(Operation::Sum, cells.map(hit).collect());
                hits.compared(comparison, bound).unwrap()
            }
            3 => return Rule::Sum(self.number(1), Lines::Along(Axis::Rows)),
            4 => {
                let left =
                    self.several(|it| times(pick(it.chance, &[1, 2, -3]), it.cell()));
                node(Operation::Sum, left)
                    .compared(Comparison::EQUAL, self.cell())
                    .unwrap()
            }
            5 => self.connected(),
            _ => self.test(2),
        };
        Rule::Holds(test)
    }
}

/// An expression's value in a grid, as a script would compute it. `None` on an error.
fn evaluated(expression: &Expression, grid: &Grid) -> Option<i128> {
    let numbers = grid.numbers().unwrap();
    let node = match expression {
        Formula::Number(number) => return Some(*number),
        Formula::Leaf(Unknown::Sought { cell, .. }) => {
            return Some(numbers[*cell].into());
        }
        Formula::Leaf(Unknown::At(position)) => {
            return Some(numbers[grid.shape.locate(position).unwrap()].into());
        }
        Formula::Leaf(Unknown::Meets(rule)) => return Some(meets(rule, grid).into()),
        Formula::Node(node) => node,
    };

    let operand = |index: usize| evaluated(&node.operands[index], grid);
    match node.operation {
        Operation::If => operand(if operand(0)? != 0 { 1 } else { 2 }),
        Operation::Provided => operand(1).filter(|_| operand(0) == Some(1)),
        operation => {
            let all: Option<Vec<i128>> = (0..node.operands.len()).map(operand).collect();
            operation.apply(all?.into_iter())
        }
    }
}

const RANGE: [i64; 2] = [-2, 3];

fn meets(rule: &Rule, grid: &Grid) -> bool {
    let conditions = rule.conditions(grid.shape, RANGE).unwrap();
    conditions
        .iter()
        .all(|condition| condition.holds(grid.numbers().unwrap()))
}

#[test]
fn conditions_say_what_their_formula_does() {
    let shape = Shape::new(&[2, 3]).unwrap();
    let values = [-2, -1, 0, 1, 2, 3];
    let mut outcomes = [0; 3];
    for seed in 0..3000 {
        let chance = &mut Chance::new(seed);
        let test = FormulaMaker { chance, shape, values: &values }.test(3);
        let Ok(conditions) = Rule::Holds(test.clone()).conditions(shape, RANGE) else {
            continue;
        };
        for _ in 0..20 {
            let numbers: Vec<i64> =
                (0..6).map(|_| pick(chance, &values) as i64).collect();
            let holds = conditions.iter().all(|condition| condition.holds(&numbers));
            let expected = evaluated(&test, &Grid::new(shape, numbers));
            assert_eq!(holds, expected == Some(1), "seed {seed}");
            outcomes[expected.map_or(2, |truth| truth as usize)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&times| times > 5000), "{outcomes:?}");
}
