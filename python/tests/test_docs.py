"""The examples in the README and the manual run as they are written."""

import re
import shlex

import pytest

import lanedoku
from support import REPOSITORY, python, run


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/hints.md", "docs/data-sets.md"]
)
def test_examples_print_what_their_comments_say(page, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
    monkeypatch.chdir(tmp_path)
    # Some examples read the files that the page's commands write.
    for command in re.findall(
        r"^\$ lanedoku (.*parquet.*)$", (REPOSITORY / page).read_text(), re.M
    ):
        run(*shlex.split(command))
    code = "\n".join(re.findall(r"```python\n(.*?)```", (REPOSITORY / page).read_text(), re.S))
    expected = re.findall(r"^print\(.*\)  # (.*)$", code, re.M)
    assert expected
    assert python(code, cwd=tmp_path).splitlines() == expected


@pytest.mark.parametrize("name", lanedoku.__all__)
def test_every_name_is_documented(name):
    assert getattr(lanedoku, name).__doc__
    assert name in dir(lanedoku)
    assert re.search(rf"`{name}\b", (REPOSITORY / "docs" / "python.md").read_text())
