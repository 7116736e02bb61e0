//! What the language, the engines and the hosts all use. Nothing here imports from them.

pub mod arithmetic;
pub mod bits;
pub mod chance;
pub mod colour;
pub mod control;
pub mod diagnostic;
pub mod fault;
pub mod length;
pub mod limits;
pub mod method;
pub mod motion;
pub mod progress;
pub mod sat;
pub mod sorting;
pub mod stack;
pub mod styled;
pub mod sync;
pub mod words;
