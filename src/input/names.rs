//! What the name of a field, or a title, says that it holds.

const PUZZLE: &[&str] = &[
    "puzzle", "quiz", "quizze", "question", "problem", "board", "grid", "sudoku", "given", "input",
    "unsolved",
];
const TRUTH: &[&str] = &["solution", "answer", "solved", "target"];
/// Words that mark the truth even beside one for a prediction, as in `expected_output`.
const REFERENCE: &[&str] =
    &["expected", "truth", "true", "gold", "ideal", "reference", "label", "correct", "target"];
const PREDICTION: &[&str] =
    &["prediction", "pred", "predict", "output", "completion", "response", "generation"];
/// These suggest a prediction only where the field is seen to hold answers.
const PRODUCT: &[&str] =
    &["result", "predicted", "generated", "model", "reply", "llm", "guess", "resp"];

fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    let is = |name: &[u8]| names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name));
    is(name) || matches!(name, [singular @ .., b's' | b'S'] if is(singular))
}

fn has_word_of(name: &[u8], names: &[&str]) -> bool {
    name.split(|byte| !byte.is_ascii_alphabetic()).any(|word| is_one_of(word, names))
}

/// Such as `puzzle` or `Quizzes`, but not `puzzle_id`.
pub fn is_puzzle(name: &[u8]) -> bool {
    is_one_of(name, PUZZLE)
}

/// Such as `puzzle_id` or `initial_board`, but not `solved_board`.
pub fn mentions_puzzle(name: &[u8]) -> bool {
    has_word_of(name, PUZZLE) && !mentions_answer(name)
}

pub fn is_solution(name: &[u8]) -> bool {
    is_one_of(name, &TRUTH[..2])
}

/// Such as `solutions`, `solved_board` or `model_output`.
pub fn mentions_answer(name: &[u8]) -> bool {
    [TRUTH, REFERENCE, PREDICTION, &PRODUCT[..2]].iter().any(|names| has_word_of(name, names))
}

/// Such as `model_answer` or `full_response`, but not `response_id`.
pub fn ends_in_answer(name: &[u8]) -> bool {
    let last = name.rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
    is_solution(last) || is_one_of(last, PREDICTION)
}

/// Such as `prediction`, or a field inside `response`.
pub fn is_prediction(name: &[u8]) -> bool {
    name.split(|&byte| byte == b'.').any(|part| is_one_of(part, PREDICTION))
}

pub fn mentions_prediction(name: &[u8]) -> bool {
    (has_word_of(name, PREDICTION) || has_word_of(name, PRODUCT)) && !has_word_of(name, REFERENCE)
}

/// A name that only a header would have.
pub fn is_known(name: &[u8]) -> bool {
    [PUZZLE, TRUTH, PREDICTION, &["result", "id", "status"]].iter().any(|it| is_one_of(name, it))
}
