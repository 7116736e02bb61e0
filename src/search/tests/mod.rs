mod collections;
mod finding;
mod formulas;
mod geometry;
mod methods;
mod models;
mod search;
