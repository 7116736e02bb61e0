mod collections;
mod formulas;
mod geometry;
mod models;
mod search;
