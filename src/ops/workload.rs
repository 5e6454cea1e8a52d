//! How each kind of work is cut into pieces, in the command, the library and Python alike.

/// How some work is best divided among threads.
#[derive(Clone, Copy)]
pub struct Workload {
    /// The most puzzles in a piece.
    pub piece: usize,
    /// Up to this many puzzles are not worth a thread, and cannot keep Ctrl-C waiting.
    pub few: usize,
    /// Whether a whole piece cannot keep Ctrl-C waiting either.
    pub is_brief: bool,
}

impl Workload {
    /// Under a microsecond for an ordinary puzzle. A longer piece would leave the cache.
    pub const LIGHT: Self = Self { piece: 8192, few: 1024, is_brief: true };
    /// Some microseconds for an ordinary puzzle.
    pub const MODERATE: Self = Self { piece: 512, few: 64, is_brief: true };
    /// Listing or counting many solutions, or tracing.
    pub const SEARCHING: Self = Self::unbounded(256);
    /// Putting each step into words.
    pub const EXPLAINING: Self = Self::unbounded(16);

    /// For work of which even one puzzle may take seconds.
    pub const fn unbounded(piece: usize) -> Self {
        Self { piece, few: 0, is_brief: false }
    }

    /// The hardest puzzles take milliseconds each up to a rating of 9.5, and far longer above it.
    pub const fn of_rating(se_limit: u8) -> Self {
        match se_limit {
            ..=95 => Self { piece: 512, few: 8, is_brief: false },
            _ => Self::unbounded(256),
        }
    }
}

impl Default for Workload {
    fn default() -> Self {
        Self::LIGHT
    }
}
