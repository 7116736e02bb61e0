#!/usr/bin/env python3
"""Run one named workload on one named peer, on one thread; print count and seconds.

  peers.py W1..W7 cpsat|clingo|gecode [--limit SECONDS]
  peers.py unique cpsat|cadical --puzzle FILE [--limit SECONDS]

Needs: pip ortools, clingo, python-sat; minizinc and fzn-gecode on PATH.
Seconds are wall time for model building/grounding/flattening plus search, without
Python start-up and imports. Every solution is visited, none is printed, and there
is no symmetry breaking beyond what the workload states. At the limit the count so
far is printed with status=TIMEOUT. `unique` counts solutions up to 2; FILE holds
n^4 whitespace-separated cells, '.' for an empty one.
"""
import argparse
import math
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

Groups = list[list[int]]
# The count, whether it is complete, and when the clock started.
Outcome = tuple[int, bool, float]


@dataclass
class Problem:
    cells: int
    lo: int
    hi: int
    distinct: Groups  # groups of cells; each is a permutation of lo..hi
    sums: Groups = field(default_factory=list)  # groups that add up to `total`
    total: int = 0
    fixed: dict[int, int] = field(default_factory=dict)


def lines(n: int) -> Groups:
    R = range(n)
    return [[r * n + c for c in R] for r in R] + [[r * n + c for r in R] for c in R]


def diagonals(n: int, broken: bool) -> Groups:
    R = range(n)
    return [g for k in (R if broken else [0])
            for g in ([r * n + (k + r) % n for r in R],
                      [r * n + (k - 1 - r) % n for r in R])]


def boxes(h: int, w: int) -> Groups:
    n = h * w
    return [[(r + i) * n + c + j for i in range(h) for j in range(w)]
            for r in range(0, n, h) for c in range(0, n, w)]


def square(n: int, extra: Sequence[list[int]] = (), first_row: bool = False) -> Problem:
    return Problem(n * n, 1, n, lines(n) + list(extra),
                   fixed={c: c + 1 for c in range(n)} if first_row else {})


def cube(n: int, extra: Sequence[list[int]] = ()) -> Problem:
    planes = [[z * n * n + i for i in g] for z in range(n) for g in lines(n) + list(extra)]
    pillars = [[z * n * n + i for z in range(n)] for i in range(n * n)]
    return Problem(n ** 3, 0, n - 1, planes + pillars)


def magic(n: int, broken: bool) -> Problem:
    return Problem(n * n, 1, n * n, [list(range(n * n))],
                   lines(n) + diagonals(n, broken), n * (n * n + 1) // 2)


def puzzle(path: str) -> Problem:
    with open(path) as f:
        cells = f.read().split()
    b = math.isqrt(math.isqrt(len(cells)))
    assert b ** 4 == len(cells)
    p = square(b * b, boxes(b, b))
    p.fixed = {i: int(t) for i, t in enumerate(cells) if t != "."}
    return p


WORKLOADS: dict[str, Callable[[], Problem]] = {
    "W1": lambda: square(5),                             # 161280
    "W2": lambda: cube(5, diagonals(5, True)),           # 322560
    "W3": lambda: cube(4),                               # 55296
    "W4": lambda: magic(4, False),                       # 7040
    "W5": lambda: square(7, diagonals(7, False), True),  # 171200
    "W6": lambda: square(6, boxes(2, 3), True),          # 39168
    "W7": lambda: magic(5, True),                        # 28800
}


def cpsat(p: Problem, a: argparse.Namespace) -> Outcome:
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        n = 0

        def on_solution_callback(self) -> None:
            self.n += 1

    start = time.perf_counter()
    m = cp_model.CpModel()
    x = [m.new_int_var(p.fixed.get(i, p.lo), p.fixed.get(i, p.hi), f"x{i}")
         for i in range(p.cells)]
    for g in p.distinct:
        m.add_all_different(x[i] for i in g)
    for g in p.sums:
        m.add(sum(x[i] for i in g) == p.total)
    s = cp_model.CpSolver()
    s.parameters.num_workers = 1
    s.parameters.max_time_in_seconds = a.limit
    if a.no_lp:
        s.parameters.linearization_level = 0
    if a.workload == "unique":  # solve, forbid that solution, solve again
        status = s.solve(m)
        if status != cp_model.OPTIMAL:
            return 0, status == cp_model.INFEASIBLE, start
        differs = []
        for i in range(p.cells):
            if i not in p.fixed:
                differs.append(m.new_bool_var(f"d{i}"))
                m.add(x[i] != s.value(x[i])).only_enforce_if(differs[-1])
        m.add_bool_or(differs)
        s.parameters.max_time_in_seconds = max(0.01, a.limit - (time.perf_counter() - start))
        status = s.solve(m)
        return 1 + (status == cp_model.OPTIMAL), status != cp_model.UNKNOWN, start
    s.parameters.enumerate_all_solutions = True
    counter = Counter()
    status = s.solve(m, counter)
    return counter.n, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), start


def clingo(p: Problem, a: argparse.Namespace) -> Outcome:
    import clingo as asp
    start = time.perf_counter()
    text = [f"cell(0..{p.cells - 1}). val({p.lo}..{p.hi}). #defined in/2. #defined line/2.",
            "1 { x(C,V) : val(V) } 1 :- cell(C).",
            ":- in(G,_), val(V), not 1 { x(C,V) : in(G,C) } 1.",
            f":- line(L,_), not {p.total} #sum {{ V,C : x(C,V), line(L,C) }} {p.total}."]
    text += [f"in({k},{i})." for k, g in enumerate(p.distinct) for i in g]
    text += [f"line({k},{i})." for k, g in enumerate(p.sums) for i in g]
    text += [f"x({i},{v})." for i, v in p.fixed.items()]
    ctl = asp.Control(["--models=0", "--parallel-mode=1"])
    ctl.add("base", [], "\n".join(text))
    ctl.ground([("base", [])])
    with ctl.solve(async_=True) as handle:
        if not handle.wait(a.limit):
            handle.cancel()
        done = handle.get().exhausted
    return int(ctl.statistics["summary"]["models"]["enumerated"]), done, start


def gecode(p: Problem, a: argparse.Namespace) -> Outcome:
    start = time.perf_counter()
    of = lambda g: "[" + ",".join(f"x[{i}]" for i in g) + "]"
    text = ['include "all_different.mzn";',
            f"array[0..{p.cells - 1}] of var {p.lo}..{p.hi}: x;"]
    text += [f"constraint all_different({of(g)});" for g in p.distinct]
    text += [f"constraint sum({of(g)}) = {p.total};" for g in p.sums]
    text += [f"constraint x[{i}] = {v};" for i, v in p.fixed.items()]
    value = "indomain_split" if p.sums else "indomain_min"
    text += [f"solve :: int_search(x, {'dom_w_deg' if a.wdeg else 'first_fail'}, {value}) satisfy;", "output [];"]
    with tempfile.TemporaryDirectory(dir=".") as d:
        mzn, fzn, out = (os.path.join(d, "m." + e) for e in ("mzn", "fzn", "out"))
        with open(mzn, "w") as f:
            f.write("\n".join(text))
        subprocess.run(["minizinc", "-c", "--solver", "gecode", mzn],
                       check=True, capture_output=True)
        with open(fzn) as f:
            assert "int_ne" not in f.read(), "all_different was decomposed"
        # fzn-gecode directly: MiniZinc's own solution printer would dominate the time
        subprocess.run(["fzn-gecode", "-a", "-s", "-p", "1", "-time",
                        str(int(a.limit * 1000)), "-o", out, fzn], check=True)
        with open(out) as f:
            log = f.read()
    return int(re.findall(r"solutions=(\d+)", log)[0]), "==========" in log, start


def cadical(p: Problem, a: argparse.Namespace) -> Outcome:
    """Uniqueness only; CaDiCaL 1.9.5 through python-sat. Ignores --limit."""
    from pysat.solvers import Cadical195
    start = time.perf_counter()
    values = range(p.lo, p.hi + 1)
    var = lambda i, v: i * len(values) + v - p.lo + 1
    banned = {(j, p.fixed[i]) for g in p.distinct for i in g if i in p.fixed for j in g}
    live = {(i, v) for i, v in product(range(p.cells), values)
            if i not in p.fixed and (i, v) not in banned} | set(p.fixed.items())
    groups = [[(i, v) for v in values] for i in range(p.cells)]
    groups += [[(i, v) for i in g] for g in p.distinct for v in values]
    with Cadical195() as s:
        for i, v in p.fixed.items():
            s.add_clause([var(i, v)])
        for g in groups:  # exactly one, pairwise
            lits = [var(*c) for c in g if c in live]
            s.add_clause(lits)
            for u, w in combinations(lits, 2):
                s.add_clause([-u, -w])
        n = 0
        while n < 2 and s.solve():
            n += 1
            true = set(s.get_model())
            chosen = sorted(c for c in live if var(*c) in true)
            grid = [v for _, v in chosen]
            assert all(sorted(grid[i] for i in g) == list(values) for g in p.distinct)
            assert all(grid[i] == v for i, v in p.fixed.items())
            if a.show:
                print(*grid)
            s.add_clause([-var(*c) for c in chosen])
    return n, True, start


def main() -> None:
    peers = {f.__name__: f for f in (cpsat, clingo, gecode, cadical)}
    ap = argparse.ArgumentParser(description=__doc__,
                                 formatter_class=argparse.RawDescriptionHelpFormatter)
    ap.add_argument("workload", choices=[*WORKLOADS, "unique"])
    ap.add_argument("peer", choices=peers)
    ap.add_argument("--limit", type=float, default=57)
    ap.add_argument("--puzzle")
    ap.add_argument("--no-lp", action="store_true", help="cpsat: linearization_level=0")
    ap.add_argument("--wdeg", action="store_true", help="gecode: dom_w_deg, not first_fail")
    ap.add_argument("--show", action="store_true", help="cadical: print the solutions")
    a = ap.parse_args()
    if a.workload == "unique":
        if a.peer not in ("cpsat", "cadical") or not a.puzzle:
            ap.error("unique needs --puzzle, and cpsat or cadical")
        p = puzzle(a.puzzle)
    elif a.peer == "cadical":
        ap.error("cadical runs only `unique`")
    else:
        p = WORKLOADS[a.workload]()
    count, done, start = peers[a.peer](p, a)
    print(f"{a.workload} {a.peer}{' no-lp' * a.no_lp}{' wdeg' * a.wdeg} count={count} "
          f"seconds={time.perf_counter() - start:.3f} status={'complete' if done else 'TIMEOUT'}")


if __name__ == "__main__":
    main()
