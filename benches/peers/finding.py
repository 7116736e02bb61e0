#!/usr/bin/env python3
"""Find one member of one model with one peer, on one thread, and print the seconds.

  finding.py MODEL ARGUMENT cpsat|gecode|cadical [--first] [--limit SECONDS]

MODEL is a function of members.grid, and ARGUMENT its order; for `completion`, a file with
a line `order N` and then the rows, in which -1 is a hole. The seconds are those of
building the model and searching, without Python's start-up; `inf` is the time limit.
`--first` asks for the least member in reading order, by searching in that order.
"""
import argparse
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations, product

from peers import Groups, boxes, diagonals, lines


@dataclass
class Model:
    cells: int
    low: int
    high: int
    distinct: Groups
    sums: Groups = field(default_factory=list)
    total: int = 0
    fixed: dict[int, int] = field(default_factory=dict)
    # Pairs of cells. No two pairs hold the same two values.
    pairs: Groups = field(default_factory=list)


def straight_lines(n: int, sides: int) -> Groups:
    strides = [n**side for side in range(sides)]
    return [[start + step * stride for step in range(n)]
            for stride in strides for start in range(n**sides) if start // stride % n == 0]


def space_diagonals(n: int, sides: int) -> Groups:
    return [[sum((n - 1 - step if back else step) * n**side for side, back in enumerate((False, *backs)))
             for step in range(n)]
            for backs in product([False, True], repeat=sides - 1)]


def magic(n: int, sides: int, sums: Groups) -> Model:
    cells = n**sides
    return Model(cells, 1, cells, [list(range(cells))], sums, n * (cells + 1) // 2)


def orthogonal_pair(n: int) -> Model:
    area = n * n
    second = [[area + cell for cell in line] for line in lines(n)]
    return Model(2 * area, 0, n - 1, lines(n) + second, pairs=[[cell, area + cell] for cell in range(area)])


def completion(path: str) -> Model:
    with open(path) as file:
        order, *cells = map(int, file.read().split()[1:])
    fixed = {cell: value for cell, value in enumerate(cells) if value >= 0}
    return Model(order**2, 0, order - 1, lines(order), fixed=fixed)


MODELS: dict[str, Callable[[int], Model]] = {
    "magic": lambda n: magic(n, 2, lines(n) + diagonals(n, False)),
    "pandiagonal": lambda n: magic(n, 2, lines(n) + diagonals(n, True)),
    "magic_cube": lambda n: magic(n, 3, straight_lines(n, 3) + space_diagonals(n, 3)),
    "magic_tesseract": lambda n: magic(n, 4, straight_lines(n, 4) + space_diagonals(n, 4)),
    "latin_square": lambda n: Model(n**2, 0, n - 1, lines(n)),
    "latin_cube": lambda n: Model(n**3, 0, n - 1, straight_lines(n, 3) + space_diagonals(n, 3)),
    "orthogonal_pair": orthogonal_pair,
    "diagonal_sudoku": lambda n: Model(n**4, 0, n**2 - 1, lines(n**2) + boxes(n, n) + diagonals(n**2, False)),
}


def cpsat(model: Model, options: argparse.Namespace) -> float:
    from ortools.sat.python import cp_model

    start = time.perf_counter()
    built = cp_model.CpModel()
    x = [built.new_int_var(model.fixed.get(cell, model.low), model.fixed.get(cell, model.high), "")
         for cell in range(model.cells)]
    for line in model.distinct:
        built.add_all_different(x[cell] for cell in line)
    for line in model.sums:
        built.add(sum(x[cell] for cell in line) == model.total)
    base = model.high + 1
    joined = [built.new_int_var(0, base**2 - 1, "") for _ in model.pairs]
    for both, (first, second) in zip(joined, model.pairs):
        built.add(both == base * x[first] + x[second])
    built.add_all_different(joined)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = options.limit
    if options.first:
        built.add_decision_strategy(x, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
        solver.parameters.search_branching = cp_model.FIXED_SEARCH
        solver.parameters.keep_all_feasible_solutions_in_presolve = True
    status = solver.solve(built)
    return math.inf if status == cp_model.UNKNOWN else time.perf_counter() - start


def gecode(model: Model, options: argparse.Namespace) -> float:
    def cells(line: list[int]) -> str:
        return "[" + ",".join(f"x[{cell}]" for cell in line) + "]"

    start = time.perf_counter()
    # Matching pays on short lines, and not on the one line of a magic square.
    strength = "" if model.sums else " :: domain"
    text = ['include "all_different.mzn";', f"array[0..{model.cells - 1}] of var {model.low}..{model.high}: x;"]
    text += [f"constraint all_different({cells(line)}){strength};" for line in model.distinct]
    text += [f"constraint sum({cells(line)}) = {model.total};" for line in model.sums]
    text += [f"constraint x[{cell}] = {value};" for cell, value in model.fixed.items()]
    if model.pairs:
        joined = ",".join(f"{model.high + 1} * x[{first}] + x[{second}]" for first, second in model.pairs)
        text += [f"constraint all_different([{joined}]){strength};"]
    search = "input_order, indomain_min" if options.first else "dom_w_deg, indomain_random"
    text += [f"solve :: int_search(x, {search}) satisfy;", "output [];"]

    restarts = [] if options.first else ["-restart", "luby", "-restart-scale", "100", "-r", "1"]
    with tempfile.TemporaryDirectory() as folder:
        source, flat = (os.path.join(folder, "model." + ending) for ending in ("mzn", "fzn"))
        with open(source, "w") as file:
            file.write("\n".join(text))
        subprocess.run(["minizinc", "-c", "--solver", "gecode", source], check=True, capture_output=True)
        command = ["fzn-gecode", "-p", "1", "-time", str(int(options.limit * 1000)), *restarts, flat]
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return math.inf if "UNKNOWN" in printed else time.perf_counter() - start


def cadical(model: Model, options: argparse.Namespace) -> float:
    """CaDiCaL 1.9.5, on lines that hold every value. Only its search is timed, and it has no limit."""
    from pysat.solvers import Cadical195

    values = range(model.low, model.high + 1)
    taken = {(cell, model.fixed[given]) for line in model.distinct
             for given in line if given in model.fixed for cell in line}
    open_cells = [cell for cell in range(model.cells) if cell not in model.fixed]
    candidates = [candidate for candidate in product(open_cells, values) if candidate not in taken]
    literal = {candidate: number for number, candidate in enumerate(candidates, 1)}

    choices = [[(cell, value) for value in values] for cell in open_cells]
    for line in model.distinct:
        given = {model.fixed.get(cell) for cell in line}
        choices += [[(cell, value) for cell in line] for value in values if value not in given]
    with Cadical195() as solver:
        for choice in choices:
            literals = [literal[candidate] for candidate in choice if candidate in literal]
            solver.add_clause(literals)
            for a, b in combinations(literals, 2):
                solver.add_clause([-a, -b])
        start = time.perf_counter()
        assert solver.solve()
        return time.perf_counter() - start


def main() -> None:
    peers = {peer.__name__: peer for peer in (cpsat, gecode, cadical)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", choices=[*MODELS, "completion"])
    parser.add_argument("argument")
    parser.add_argument("peer", choices=peers)
    parser.add_argument("--first", action="store_true")
    parser.add_argument("--limit", type=float, default=10)
    options = parser.parse_args()
    is_completion = options.model == "completion"
    model = completion(options.argument) if is_completion else MODELS[options.model](int(options.argument))
    print(peers[options.peer](model, options))


if __name__ == "__main__":
    main()
