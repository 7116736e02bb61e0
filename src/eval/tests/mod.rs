mod filtering;
mod plain_solver;
mod random_scripts;
mod repairs;
mod samples;
mod unknowns;
mod variants;
