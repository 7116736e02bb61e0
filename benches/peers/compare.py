#!/usr/bin/env python3
"""Time gridlang beside other solvers in one run, and print the tables of docs/performance.md.

  compare.py counting            W1 to W7 beside Gecode, clingo and CP-SAT
  compare.py special FOLDER      hard counts beside the programs magic5.c and pandiagonal.c in FOLDER
  compare.py collections FOLDER  sweeps beside Graphillion and FOLDER/special/hard_squares.py, a tally
                                 beside a count, and FOLDER/sandwich.grid beside CP-SAT
  compare.py finding [FOLDER]    one member, beside Gecode, CP-SAT and, for the Latin squares with
                                 holes in FOLDER, CaDiCaL
  compare.py setting             puzzles by level beside qqwing, and shaped puzzles and variants
  compare.py sudoku PUZZLES      qqwing and CaDiCaL; PUZZLES has a 9 x 9 puzzle on each line

Start it through benches/peers/run, which installs the peers and builds gridlang.
"""
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GRIDLANG = str(ROOT / "target/release/gridlang")
LIMIT = 57
# Each peer runs with whichever of its options is quickest on the workload.
OPTIONS = {("W4", "gecode"): ["--wdeg"], ("W3", "cpsat"): ["--no-lp"], ("W4", "cpsat"): ["--no-lp"]}
PEERS = {"gecode": "Gecode", "clingo": "clingo", "cpsat": "CP-SAT"}


def timed(command: list[str], runs: int, given: str = "") -> tuple[float, str]:
    """The median seconds of the whole process, and what it printed."""
    seconds, output = [], ""
    for _ in range(runs):
        start = time.perf_counter()
        output = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), output


def peer(*arguments: str) -> tuple[float, int]:
    """The seconds that the peer reports, infinite at its time limit, and its count."""
    _, line = timed([sys.executable, str(HERE / "peers.py"), *arguments, "--limit", str(LIMIT)], 1)
    fields = dict(re.findall(r"(\w+)=(\S+)", line))
    return float(fields["seconds"]) if fields["status"] == "complete" else math.inf, int(fields["count"])


def counting() -> None:
    print("| Workload | Count | gridlang | " + " | ".join(PEERS.values()) + " | Ratio to the fastest |")
    print("|---" * 7 + "|")
    ratios = []
    for name in (f"W{number}" for number in range(1, 8)):
        ours, count = timed([GRIDLANG, "count", str(HERE / "workloads.grid"), name.lower(), "--threads", "1"], 21)
        results = [peer(name, solver, *OPTIONS.get((name, solver), [])) for solver in PEERS]
        if any(math.isfinite(seconds) and theirs != int(count) for seconds, theirs in results):
            sys.exit(f"{name}: the counts differ: {count.strip()} against {results}")
        fastest = min(seconds for seconds, _ in results)
        ratios += [fastest / ours] if math.isfinite(fastest) else []
        cells = [f"{seconds:.2f} s" if math.isfinite(seconds) else f"over {LIMIT} s" for seconds, _ in results]
        ratio = f"{fastest / ours:.0f}" if math.isfinite(fastest) else f"over {LIMIT / ours:.0f}"
        print(f"| {name} | {int(count)} | {1000 * ours:.1f} ms | {' | '.join(cells)} | {ratio} |", flush=True)
    print(f"\nGeometric mean where a peer finished: {statistics.geometric_mean(ratios):.0f}.")


def special(folder: str) -> None:
    def counted(script: Path, name: str, runs: int) -> tuple[float, str]:
        return timed([GRIDLANG, "count", str(script), name, "--threads", "1"], runs)

    def compiled(name: str, *arguments: str) -> tuple[float, str]:
        program = str(ROOT / "target" / name)
        subprocess.run(["gcc", "-O3", "-march=native", f"{folder}/{name}.c", "-o", program], check=True)
        return timed([program, *arguments], 1)

    def row(name: str, ours: tuple[float, str], baseline: str, theirs: tuple[float, str]) -> None:
        count = ours[1].strip()
        if count not in theirs[1].split():
            sys.exit(f"{name}: the counts differ: {count} against {theirs[1]}")
        times = [f"{seconds:.1f} s" if seconds > 1 else f"{1000 * seconds:.1f} ms" for seconds, _ in (ours, theirs)]
        print(f"| `{name}` | {count} | {times[0]} | {baseline}, {times[1]} | {theirs[0] / ours[0]:.2f} |", flush=True)

    counts, large = (ROOT / "examples" / name for name in ("counts.grid", "large-counts.grid"))
    print("| Collection | Count | gridlang | Baseline | Ratio |\n|---|---|---|---|---|")
    both = compiled("magic5")
    row("magic5", counted(counts, "magic5", 1), "magic5.c", both)
    row("semi_magic5", counted(large, "semi_magic5", 1), "magic5.c", both)
    row("pandiagonal13", counted(large, "pandiagonal13", 3), "pandiagonal.c", compiled("pandiagonal", "13"))


def collections(folder: str) -> None:
    def ours(expression: str, runs: int, script: str = str(HERE / "collections.grid")) -> tuple[float, str]:
        return timed([GRIDLANG, "eval", expression, "--with", script, "--threads", "1"], runs)

    def theirs(*arguments: str) -> tuple[float, str]:
        answer, seconds = timed([sys.executable, str(HERE / "questions.py"), *arguments], 1)[1].split()
        return float(seconds), answer

    def row(job: str, own: tuple[float, str], baseline: str, other: tuple[float, str]) -> None:
        if own[1].strip() != other[1].strip():
            sys.exit(f"{job}: the answers differ: {own[1]} against {other[1]}")
        print(f"| {job} | {own[0]:.3f} s | {baseline}, {other[0]:.3f} s | {other[0] / own[0]:.2f} |", flush=True)

    print("| Job | gridlang | Baseline | Ratio |\n|---|---|---|---|")
    special = timed([sys.executable, f"{folder}/special/hard_squares.py", "24"], 1)
    row("Hard squares of order 24", ours("hard(24).count()", 3), "hard_squares.py", special)
    for job, model, n in [("Connected sets", "pieces", 10), ("Tours", "tours", 14), ("Dominoes", "dominoes", 16)]:
        row(f"{job}, {n} × {n}", ours(f"{model}({n}).count()", 3), "Graphillion", theirs(model, str(n)))
    for model in ("hard(16)", "hard(20)", "pieces(10)"):
        total = f"sum([row.count for row in tally({model}, by: ones(this))])"
        row(f"`{model}`, tallied by its ones", ours(total, 3), "its count", ours(f"{model}.count()", 3))
    puzzle = f"{folder}/sandwich.grid"
    median = sorted(theirs("sandwich", puzzle) for _ in range(11))[5]
    row("A sandwich sudoku, proved unique", ours("unique(p)", 11, puzzle), "CP-SAT", median)


FINDING_LIMIT = 10
FINDING = {
    "magic": [6, 7, 8, 10, 14, 18, 22, 26, 30],
    "pandiagonal": [7, 8, 9, 11],
    "magic_cube": [4, 5, 7, 8],
    "magic_tesseract": [3],
    "latin_cube": [7, 8],
    "orthogonal_pair": [7, 8, 9],
}


def finding(folder: str | None) -> None:
    def ours(expression: str) -> float:
        """The median over five seeds, which `expression` has as `s`."""
        script = f'use "{HERE / "members.grid"}"\nparam s = 0\nprint {expression}'
        command = [GRIDLANG, "run", "-", "--threads", "1", "--set"]
        return statistics.median(timed([*command, f"s={seed}"], 1, script)[0] for seed in range(5))

    def theirs(*arguments: str) -> float:
        return float(timed([sys.executable, str(HERE / "finding.py"), *arguments, "--limit", str(FINDING_LIMIT)], 1)[1])

    def row(job: str, own: float, peers: list[float]) -> None:
        cells = [f"{seconds:.3f} s" if math.isfinite(seconds) else f"over {FINDING_LIMIT} s" for seconds in peers]
        ratio = f"{min(peers) / own:.1f}" if math.isfinite(min(peers)) else f"over {FINDING_LIMIT / own:.0f}"
        print(f"| {job} | {own:.3f} s | {' | '.join(cells)} | {ratio} |", flush=True)

    print("| Job | gridlang | Gecode | CP-SAT | Ratio to the fastest |\n|---|---|---|---|---|")
    jobs = [(model, order, "find(seed: s)") for model, orders in FINDING.items() for order in orders]
    jobs += [("latin_square", order, "first()") for order in (30, 40, 50)]
    jobs += [("diagonal_sudoku", 3, "pick(seed: s)")]
    for model, order, call in jobs:
        options = ["--first"] if call == "first()" else []
        peers = [theirs(model, str(order), solver, *options) for solver in ("gecode", "cpsat")]
        row(f"`{model}({order}).{call.replace('seed: s', '')}`", ours(f"{model}({order}).{call}"), peers)
    if folder is None:
        return

    print("\n| Completion | gridlang | Gecode | CP-SAT | CaDiCaL | Ratio to the fastest |" + "\n" + "|---" * 6 + "|")
    totals = [0.0, 0.0]
    for path in sorted(Path(folder).glob("*.pls")):
        with tempfile.NamedTemporaryFile("w", suffix=".txt") as rows:
            rows.write(path.read_text().split("\n", 1)[1])
            rows.flush()
            own = ours(f'completion(square(read("{rows.name}"), blank: -1)).find(seed: s)')
        peers = [theirs("completion", str(path), solver) for solver in ("gecode", "cpsat", "cadical")]
        row(path.stem, own, peers)
        totals = [totals[0] + own, totals[1] + peers[2]]
    print(f"\nIn all: gridlang {totals[0]:.2f} s, CaDiCaL {totals[1]:.1f} s.")


# The nearest of qqwing's difficulties. It knows no fish or wings, and guesses in their place.
DIFFICULTIES = {"easy": "easy", "medium": "intermediate", "hard": "expert", "fiendish": "expert"}
VARIANTS = {
    "A shape of 21 clues": "puzzle(picture(shape), seed: s)",
    "A diagonal sudoku": "puzzle(latin.where(distinct(boxes(3, 3), diagonals)), seed: s)",
    "A jigsaw sudoku": "puzzle(latin.where(distinct(regions(square(map)))), seed: s)",
}


def setting() -> None:
    run = [GRIDLANG, "run", "-", "--threads", "1"]
    print("| 100 puzzles | gridlang | qqwing | Ratio |\n|---|---|---|---|")
    for level, difficulty in DIFFICULTIES.items():
        made = f"puzzle(sudoku(box: 3, method: random, seed: n), seed: n, level: {level})"
        ours, _ = timed(run, 5, f"for n in 1..100 {{ print {made}.input() }}")
        theirs, _ = timed(["qqwing", "--generate", "100", "--difficulty", difficulty, "--symmetry", "rotate180"], 3)
        print(f"| `{level}` | {ours:.3f} s | {difficulty}, {theirs:.2f} s | {theirs / ours:.0f} |", flush=True)

    print("\n| One puzzle | Median of ten seeds | Longest |\n|---|---|---|")
    for job, made in VARIANTS.items():
        script = f'use "{HERE / "variants.grid"}"\nparam s = 0\nprint {made}'
        seconds = [timed([*run, "--set", f"s={seed}"], 1, script)[0] for seed in range(10)]
        print(f"| {job} | {statistics.median(seconds):.2f} s | {max(seconds):.2f} s |", flush=True)


def sudoku(path: str) -> None:
    def row(job: str, ours: float, name: str, theirs: float) -> None:
        print(f"| {job} | {1000 * ours:.1f} ms | {name}, {1000 * theirs:.0f} ms | {theirs / ours:.1f} |", flush=True)

    def evaluate(expression: str, runs: int) -> float:
        return timed([GRIDLANG, "eval", expression, "--threads", "1"], runs)[0]

    print("| Job | gridlang | Peer | Ratio |\n|---|---|---|---|")
    ours, solved = timed([GRIDLANG, "solve", path, "--threads", "1"], 21)
    theirs, theirs_solved = timed(["qqwing", "--solve", "--count-solutions", "--one-line"], 3, Path(path).read_text())
    if re.findall(r"\d{81}", theirs_solved) != solved.split():
        sys.exit("the solutions differ")
    row(f"Solve {len(solved.split())} puzzles, proving each unique", ours, "qqwing", theirs)

    ours = evaluate("count([puzzle(sudoku(box: 3, method: random, seed: s), seed: s) for s in 1..1000])", 11)
    theirs, _ = timed(["qqwing", "--generate", "1000", "--symmetry", "rotate180", "--one-line"], 1)
    row("Make 1000 `rotate180` puzzles, grids included", ours, "qqwing", theirs)

    posted = str(ROOT / "examples/metcalf-25.txt")
    theirs = statistics.median(peer("unique", "cadical", "--puzzle", posted)[0] for _ in range(5))
    row("Prove the posted 25 x 25 unique", evaluate(f'unique(sudoku(read("{posted}")))', 21), "CaDiCaL", theirs)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["counting"]:
            counting()
        case ["special", programs]:
            special(programs)
        case ["collections", programs]:
            collections(programs)
        case ["finding", *folder] if len(folder) < 2:
            finding(folder[0] if folder else None)
        case ["setting"]:
            setting()
        case ["sudoku", puzzles]:
            sudoku(puzzles)
        case _:
            sys.exit(__doc__)
