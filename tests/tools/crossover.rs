//! Times the two general sudoku solvers against each other.

fn main() {
    gridlang::print_crossover();
}
