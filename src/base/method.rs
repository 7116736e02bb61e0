//! The methods of counting, which a host may name and the search implements.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Search,
    Sweep,
    Placements,
    Series,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Sweep => "sweep",
            Self::Placements => "placements",
            Self::Series => "series",
        }
    }
}
