mod filtering;
mod random_scripts;
mod repairs;
mod samples;
mod unknowns;
