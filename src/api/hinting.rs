//! Hints for a game in progress.

use crate::logic::Technique;
use crate::ops::hint::{Hint, HintRequest};
use crate::puzzle::{Outcome, Position};
use crate::solver::Backend;

/// What a player should do next. Mistakes come first, and following hints always ends the game.
///
/// # Errors
///
/// If the givens do not have exactly one solution.
///
/// ```
/// use lanedoku::{Hint, Position};
///
/// let mut position = Position::from(lanedoku::generate(1).next().unwrap());
/// while let Ok(hint @ (Hint::Steps(_) | Hint::Mistakes(_))) = lanedoku::hint(&position) {
///     hint.steps().iter().for_each(|step| println!("{}: {}", step.technique, step.text));
///     position.follow(&hint);
/// }
/// assert_eq!(position.board().clues(), 81);
/// ```
pub fn hint(position: &Position) -> Result<Hint, Outcome> {
    Hinter::default().hint(position)
}

/// [`hint`] for a lesson: one technique, or all its instances.
///
/// ```
/// use lanedoku::{Hinter, Technique};
///
/// let position = lanedoku::generate(1).next().unwrap().into();
/// let hint = Hinter::default().technique(Technique::Pointing).all().hint(&position).unwrap();
/// assert!(hint.steps().iter().all(|step| step.technique == Technique::Pointing));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hinter(HintRequest);

impl Hinter {
    /// Gives a step of this technique even if there is an easier one, and none if it has none.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self(HintRequest { technique: Some(technique), ..self.0 })
    }

    /// Gives every instance of the technique, or else of the one that a hint would start with. Those
    /// with the same result count as one.
    #[must_use]
    pub fn all(self) -> Self {
        Self(HintRequest { wants_all: true, ..self.0 })
    }

    /// As [`hint`].
    ///
    /// # Errors
    ///
    /// If the givens do not have exactly one solution.
    pub fn hint(self, position: &Position) -> Result<Hint, Outcome> {
        self.0.hint(Backend::fastest(), position)
    }
}
