mod collections;
mod finding;
mod formulas;
mod geometry;
mod models;
mod search;
