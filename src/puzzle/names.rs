//! Options and results that go by a name, as the command spells it.

/// Why some text is not the name of a [`Measure`](crate::Measure), a [`Kind`](crate::Kind) or the
/// like.
///
/// ```
/// let error = "wavy".parse::<lanedoku::Pattern>().unwrap_err();
/// assert_eq!(error.to_string(), "must be one of 'rotational', 'mirror', 'diagonal', not 'wavy'");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be one of '{}', not '{given}'", known.join("', '"))]
pub struct ParseNameError {
    known: Vec<&'static str>,
    given: String,
}

/// The one of `all` that is called `given`.
pub fn find<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    given: &str,
) -> Result<T, ParseNameError> {
    all.iter().copied().find(|&value| name(value) == given).ok_or_else(|| ParseNameError {
        known: all.iter().map(|&value| name(value)).collect(),
        given: given.into(),
    })
}

/// Implements `Display` and `FromStr` for a type that has `ALL` and `name`.
macro_rules! by_name {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::puzzle::names::ParseNameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::puzzle::names::find(&Self::ALL, Self::name, text)
            }
        }
    };
}
pub(crate) use by_name;
