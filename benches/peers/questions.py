#!/usr/bin/env python3
"""Answer one question with one peer, on one thread, and print the answer and the seconds.

  questions.py pieces|tours|dominoes N     Graphillion's count on a grid of N x N points
  questions.py sandwich FILE               CP-SAT's proof that the sandwich sudoku in FILE is unique

The seconds are those of building the model and solving it, without Python's start-up.
"""
import ast
import re
import sys
import time
from itertools import combinations, product
from pathlib import Path

from graphillion import GraphSet
from ortools.sat.python import cp_model


def graphillion(model: str, n: int) -> int:
    across = [(point, point + 1) for point in range(n * n) if (point + 1) % n]
    down = [(point, point + n) for point in range(n * n - n)]
    # Each model has the order of edges that is quickest for it.
    GraphSet.set_universe(sorted(across + down), traversal="as-is" if model == "tours" else "bfs")
    if model == "pieces":
        # A single point has no edge, so Graphillion leaves it out.
        return GraphSet.induced_graphs().len() + n * n
    return (GraphSet.cycles(is_hamilton=True) if model == "tours" else GraphSet.perfect_matchings()).len()


def sandwich(script: str) -> bool:
    across, down = map(ast.literal_eval, re.findall(r"let (?:across|down) = (.*)", script))
    model = cp_model.CpModel()
    digit = {cell: model.new_int_var(1, 9, "") for cell in product(range(9), repeat=2)}
    is_crust = {cell: model.new_bool_var("") for cell in digit}
    for cell in digit:
        model.add_linear_expression_in_domain(digit[cell], cp_model.Domain.from_values([1, 9])).only_enforce_if(is_crust[cell])
        model.add_linear_constraint(digit[cell], 2, 8).only_enforce_if(~is_crust[cell])
    for row, column, given in re.findall(r"cell\((\d), (\d)\) == (\d)", script):
        model.add(digit[int(row) - 1, int(column) - 1] == int(given))

    for k in range(9):
        model.add_all_different(digit[k // 3 * 3 + i // 3, k % 3 * 3 + i % 3] for i in range(9))
        for line, clue in ([(k, i) for i in range(9)], across[k]), ([(i, k) for i in range(9)], down[k]):
            model.add_all_different(digit[cell] for cell in line)
            fits = {ends: model.new_bool_var("") for ends in combinations(range(9), 2)}
            for (a, b), holds in fits.items():
                model.add_bool_and(is_crust[line[a]], is_crust[line[b]]).only_enforce_if(holds)
                model.add(sum(digit[cell] for cell in line[a + 1:b]) == clue).only_enforce_if(holds)
            model.add_bool_or(fits.values())

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) != cp_model.OPTIMAL:
        return False
    differs = {cell: model.new_bool_var("") for cell in digit}
    for cell in digit:
        model.add(digit[cell] != solver.value(digit[cell])).only_enforce_if(differs[cell])
    model.add_bool_or(differs.values())
    return solver.solve(model) == cp_model.INFEASIBLE


if __name__ == "__main__":
    name, argument = sys.argv[1:]
    start = time.perf_counter()
    answer = sandwich(Path(argument).read_text()) if name == "sandwich" else graphillion(name, int(argument))
    print(str(answer).lower(), time.perf_counter() - start)
