"""Brings a model's reply to text or cells, and refuses what cannot be one."""

import numbers
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._cells import is_missing

# Longer text is a reply of its own, and no row of a grid.
_LONGEST_ROW = 30

_ASSISTANT_ROLES = ("assistant", "model", "gpt", "ai", "bot")
_TEXT_PARTS = ("text", "output_text")


def is_chat(value: Any) -> bool:
    """Whether it is a chat message, or a list of them."""
    if isinstance(value, Mapping):
        return "content" in value or "role" in value
    return _is_list(value) and len(value) > 0 and all(isinstance(it, Mapping) for it in value)


def plain_answer(item: Any) -> Any:
    """The text of a chat's final answer or of nine rows, or else text, cells or `None` as given."""
    if hasattr(item, "as_py"):
        item = item.as_py()
    if is_missing(item) or isinstance(item, str | bytes | numbers.Number):
        return item
    if is_chat(item):
        return _final_answer([item] if isinstance(item, Mapping) else item)
    if _is_list(item) and all(isinstance(it, str) for it in item):
        if any(len(it) > _LONGEST_ROW for it in item):
            raise TypeError("an answer is a list of replies; give each with its own puzzle")
        return "\n".join(item) if len(item) == 9 else item
    if isinstance(item, Sequence) or hasattr(item, "__array__"):
        return item
    raise TypeError(f"an answer must be text, cells or chat messages, not {type(item).__name__}")


def _is_list(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 1 and value.dtype == object
    return isinstance(value, list | tuple)


def _final_answer(messages: Sequence[Mapping[str, Any]]) -> Any:
    """What the assistant said last. A message that names no speaker is the assistant's."""
    for message in reversed(messages):
        if str(message.get("role", "assistant")).lower() in _ASSISTANT_ROLES:
            return _text_of(message)
    return None


def _text_of(message: Mapping[str, Any]) -> Any:
    if not is_chat(message):
        raise TypeError(f"a chat message needs a 'content', but has only {list(message)}")
    content: Any = message.get("content")
    if _is_list(content) and all(isinstance(part, Mapping) for part in content):
        texts = (part.get("text") for part in content if part.get("type", "text") in _TEXT_PARTS)
        return "\n".join(text or "" for text in texts)
    return plain_answer(content)
