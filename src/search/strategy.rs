//! The names of the built-in players.

/// A built-in player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any legal move.
    Random,
    /// The most flips; or in a line game a win, else a block, else its own longest row.
    Greedy,
    /// A short search, of the same size on every machine.
    Strong,
}

impl Strategy {
    pub(crate) const ALL: [Strategy; 3] = [Strategy::Random, Strategy::Greedy, Strategy::Strong];

    /// The name that `auto` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Strategy::Random => "random",
            Strategy::Greedy => "greedy",
            Strategy::Strong => "strong",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Strategy> {
        Strategy::ALL.into_iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name))
    }
}
