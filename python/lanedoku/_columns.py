"""Reads Arrow, Polars and Hugging Face columns without making an object of each cell.

None of those packages is imported: a column is known by the module that its type comes from.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def _package(value: object) -> str:
    return type(value).__module__.partition(".")[0]


def unwrapped(column: Any) -> Any:
    """The Arrow data of a Hugging Face or pandas column, or else the column itself."""
    if _package(column) == "datasets" and hasattr(column, "column_name"):
        data_set = column.source
        # A transform may change the values, and a field of a field has no data set of its own.
        if hasattr(data_set, "with_format") and data_set.format["type"] != "custom":
            return data_set.with_format("arrow")[column.column_name]
    if _package(column) == "pandas" and hasattr(getattr(column, "dtype", None), "pyarrow_dtype"):
        # A series or an index holds the array that its `values` would give.
        return getattr(column, "array", column).__arrow_array__()
    return column


def as_list(part: Any) -> list[Any]:
    """The items of part of any column."""
    if _package(part) == "pyarrow" and str(getattr(part, "type", "")).endswith("string"):
        # Several times as fast as `to_pylist`.
        part = part.to_numpy(zero_copy_only=False)
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(part, method):
            part = getattr(part, method)()
            break
    return part if type(part) is list else list(part)


def as_numbers(part: Any, shape: tuple[int, ...]) -> NDArray[Any] | None:
    """Part of a column of lists as one array, if each row is numbers of this shape."""
    flatten = {"pyarrow": _flatten_arrow, "polars": _flatten_polars}.get(_package(part))
    if flatten is None:
        return None
    values = part.combine_chunks() if getattr(part, "num_chunks", 1) != 1 else part
    for length in shape:
        if (values := flatten(values, length)) is None:
            return None
    if (values.null_count() if callable(values.null_count) else values.null_count) > 0:
        return None
    cells = np.asarray(values)
    return cells.reshape(-1, *shape) if cells.ndim == 1 and cells.dtype.kind in "iuf" else None


def _flatten_arrow(lists: Any, length: int) -> Any:
    """The members of lists that all have this length, or else `None`."""
    lists = lists.chunk(0) if hasattr(lists, "chunk") else lists
    # Tensors, and Hugging Face's Array2D, are lists under another name.
    lists = getattr(lists, "storage", lists)
    if lists.null_count or not hasattr(lists, "value_lengths"):
        return None
    return lists.flatten() if (np.asarray(lists.value_lengths()) == length).all() else None


def _flatten_polars(lists: Any, length: int) -> Any:
    accessor = {"Array": "arr", "List": "list"}.get(type(lists.dtype).__name__)
    if accessor is None or lists.null_count():
        return None
    if accessor == "arr":
        is_regular = lists.dtype.size == length
    else:
        is_regular = (lists.list.len().to_numpy() == length).all()
    return lists.explode() if is_regular else None
