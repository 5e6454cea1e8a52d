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
/// These name what someone wrote, who may or may not be the model.
const TEXT: &[&str] = &["text", "content", "message", "assistant", "attempt"];
/// These name what is said about a puzzle or a reply, and is no answer.
#[rustfmt::skip]
const REMARK: &[&str] = &[
    "analysis", "author", "category", "columns", "comment", "config", "cot", "date", "description",
    "difficulty", "error", "example", "explanation", "from", "hint", "id", "info", "instruction",
    "kind", "level", "licence", "license", "meta", "metadata", "name", "note", "prompt", "rating",
    "reason", "reasoning", "remark", "role", "source", "split", "status", "step", "system", "tag",
    "task", "technique", "test", "thinking", "thought", "time", "title", "trace", "type", "url",
    "verdict", "version",
];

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

/// Such as `puzzle`, but not `puzzles` or `unsolved`, which may name one set of several.
pub fn is_one_puzzle(name: &[u8]) -> bool {
    is_puzzle(name) && !matches!(name, [.., b's' | b'S']) && !is_one_of(name, &["unsolved"])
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

pub fn mentions_prediction(name: &[u8]) -> bool {
    (has_word_of(name, PREDICTION) || has_word_of(name, PRODUCT)) && !has_word_of(name, REFERENCE)
}

/// The last word of a name, or of a path that may end in places in lists.
fn last_word(name: &[u8]) -> &[u8] {
    let mut words = name.rsplit(|byte| !byte.is_ascii_alphabetic());
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

/// Such as `response`, `resps.0` or `generated_text`, but not `response_length`.
pub fn is_reply(name: &[u8]) -> bool {
    let ends_well = [PREDICTION, TEXT, &TRUTH[..2], &["reply", "replie", "resp", "guess"]];
    (mentions_prediction(name) || is_one_of(last_word(name), &["replie"]))
        && ends_well.iter().any(|names| is_one_of(last_word(name), names))
}

pub fn is_text(name: &[u8]) -> bool {
    is_one_of(last_word(name), TEXT)
}

/// Such as `note`, `response.id` or `reasoning_content`.
pub fn is_remark(name: &[u8]) -> bool {
    is_one_of(last_word(name), REMARK)
        || (is_text(name) && has_word_of(name, &["reasoning", "thinking", "prompt", "system"]))
}

/// Such as `solution` or `expected_output`, but not `model_answer`.
pub fn is_truth(name: &[u8]) -> bool {
    is_reference(name) || (has_word_of(name, TRUTH) && !mentions_prediction(name))
}

pub fn is_reference(name: &[u8]) -> bool {
    has_word_of(name, REFERENCE)
}

/// Such a field may hold a model's name, or its reply.
pub fn is_model(name: &[u8]) -> bool {
    is_one_of(last_word(name), &["model", "llm"])
}

/// Whether a field's text is what a model or its harness writes in place of an answer.
pub fn tells_of_failure(text: &[u8]) -> bool {
    has_word_of(text, &["give", "sorry", "cannot", "unable", "idea", "timeout", "error", "failed"])
}

/// An `answer` may be the truth, or a model's.
pub fn has_word_answer(name: &[u8]) -> bool {
    has_word_of(name, &["answer"])
}

/// A name that only a header would have.
pub fn is_known(name: &[u8]) -> bool {
    [PUZZLE, TRUTH, PREDICTION, &["result", "id", "status"]].iter().any(|it| is_one_of(name, it))
}

/// Such as `sudoku_string` or `model_answer`, but no title of several words.
pub fn is_likely_column(name: &[u8]) -> bool {
    name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && (is_puzzle(name)
            || mentions_answer(name)
            || (name.contains(&b'_') && mentions_puzzle(name)))
}
