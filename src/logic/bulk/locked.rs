//! Locked candidates, for one digit that may go in `cells`.

use super::cells::Cells;

/// Where it cannot go because a box confines it to one line.
#[inline(always)]
pub fn pointing(cells: Cells) -> Cells {
    let (across, down) = pointing_triads(cells);
    (across.rows() - across.boxes()) | (down.columns() - down.boxes())
}

/// Where it cannot go because a line confines it to one box.
#[inline(always)]
pub fn claiming(cells: Cells) -> Cells {
    let across = cells.row_triads().alone_in_rows();
    let down = cells.column_triads().alone_in_columns();
    (across.boxes() - across.rows()) | (down.boxes() - down.columns())
}

/// Where it must go because one pointing triad leaves another box one place.
#[inline(always)]
pub fn direct_pointing(cells: Cells) -> Cells {
    let (across, down) = pointing_triads(cells);
    let (rows, columns) = (across.rows(), down.columns());
    // A box may lose only one line at a time. A loop here would keep the digits out of vectors.
    left_alone(cells, rows, columns, 0)
        | left_alone(cells, rows, columns, 1)
        | left_alone(cells, rows, columns, 2)
}

/// What is alone in a box that loses its line `index` to `rows`, or to `columns`.
#[inline(always)]
fn left_alone(cells: Cells, rows: Cells, columns: Cells, index: usize) -> Cells {
    (cells - (rows & Cells::every_third_row(index))).alone_in_boxes()
        | (cells - (columns & Cells::every_third_column(index))).alone_in_boxes()
}

/// The row triads, and the column triads, that hold all of their box's share of `cells`.
#[inline(always)]
fn pointing_triads(cells: Cells) -> (Cells, Cells) {
    (cells.row_triads().alone_in_boxes(), cells.column_triads().alone_in_boxes())
}
