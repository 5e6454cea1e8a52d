//! Applies a symmetry to boards in their own text.

use crate::input::Board;
use crate::puzzle::symmetry::Symmetry;

/// Writes `row` with each cell's text moved and its digit changed, so that blanks, quotes and
/// floats stay spelled as they were.
pub fn respell(out: &mut Vec<u8>, row: &[u8], boards: &[Board], symmetry: &Symmetry) {
    let mut boards: Vec<_> = boards.iter().collect();
    boards.sort_by_key(|board| board.span().start);
    // The same text may have been found twice.
    boards.dedup_by(|later, board| later.span().start < board.span().end);
    let mut copied = 0;
    for Board { cells, .. } in boards {
        for (place, cell) in cells.iter().enumerate() {
            let source = &cells[symmetry.source_of(place)];
            out.extend_from_slice(&row[copied..cell.span.start]);
            out.extend_from_slice(&row[source.span.clone()]);
            // From the end, since an escape such as `\u0033` has the digit last.
            if let Some(digit @ 1..) = source.digit
                && let Some(byte) = out.iter_mut().rfind(|byte| **byte == b'0' + digit)
            {
                *byte = b'0' + symmetry.label(digit);
            }
            copied = cell.span.end;
        }
    }
    out.extend_from_slice(&row[copied..]);
}
