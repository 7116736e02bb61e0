//! Tests of the search as a whole, mostly against brute force on random models.

mod classes;
mod collections;
mod finding;
mod formulas;
mod methods;
mod models;
mod questions;
mod search;
mod strips;
