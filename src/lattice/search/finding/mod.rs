//! Finds members, in order or at all, and says why there are none.

pub mod obstacle;
pub mod ordered;
pub mod probe;
