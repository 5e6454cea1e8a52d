//! Expands `*` and `?` in arguments, which the shells of Windows leave to each program.

use std::ffi::OsString;

use glob::MatchOptions;

/// Puts the names that an argument matches in its place. One that matches none stays as it is.
pub fn expand(arguments: Vec<OsString>) -> Vec<OsString> {
    arguments.into_iter().flat_map(|it| matching_names(&it).unwrap_or_else(|| vec![it])).collect()
}

/// No name on Windows holds a `*` or a `?`, so a match never hides a file that was meant.
fn matching_names(argument: &OsString) -> Option<Vec<OsString>> {
    let pattern = argument.to_str().filter(|text| text.contains(['*', '?']))?;
    // Brackets are ordinary characters there.
    let pattern = pattern.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    // A folder that cannot be listed is named too, so that reading it reports the error.
    let names: Vec<OsString> = glob::glob_with(&pattern, options)
        .ok()?
        .map(|found| found.unwrap_or_else(|error| error.path().to_owned()).into())
        .collect();
    (!names.is_empty()).then_some(names)
}
