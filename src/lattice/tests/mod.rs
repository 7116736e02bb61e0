mod collections;
mod geometry;
mod models;
mod search;
