//! Tests of the search as a whole, mostly against brute force on random models.

mod collections;
mod finding;
mod formulas;
mod methods;
mod models;
mod questions;
mod search;
