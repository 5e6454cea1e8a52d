"""Sets do not overlap by accident."""

import numpy as np
import pytest

import lanedoku

TEST = lanedoku.generate(20, seed=1)


def test_against_matches_a_shared_solution_unless_told_otherwise() -> None:
    train = np.vstack([lanedoku.generate(5, 1, from_=TEST, clues=40), lanedoku.generate(3, 2)])
    assert lanedoku.duplicates(train, TEST).tolist() == [True] * 5 + [False] * 3
    assert not lanedoku.duplicates(train, TEST, by="puzzle").any()
    assert not lanedoku.duplicates(train, TEST, exact=True).any()
    assert not lanedoku.duplicates(np.vstack([train, TEST])).any()


def test_options_go_into_the_seed() -> None:
    sets = [TEST, lanedoku.generate(20, 1, clues=30), lanedoku.generate(20, 1, clues=36)]
    assert not lanedoku.duplicates(np.vstack(sets), by="solution").any()


@pytest.mark.parametrize("threads", [1, 4])
def test_new_puzzles_are_distinct_and_keep_clear_of_a_set(threads: int) -> None:
    assert not lanedoku.duplicates(lanedoku.generate(30, 1, against=TEST), TEST).any()
    climbed = lanedoku.generate(300, 1, from_=TEST[:1], climb=True, threads=threads)
    assert not lanedoku.duplicates(climbed, TEST[:1], by="solution").any()
    copies = lanedoku.generate(4, 1, from_=TEST, against=TEST[1:], threads=threads)
    assert (lanedoku.canon(copies) == lanedoku.canon(TEST[0])).all()
    with pytest.raises(ValueError, match="too few distinct"):
        lanedoku.generate(2, 1, kind="multiple", clues=0, threads=threads)


@pytest.mark.parametrize("option", ["level", "technique", "symmetry", "kind"])
def test_a_list_in_place_of_a_name_is_a_plain_error(option: str) -> None:
    names = ["easy", "hard"] if option == "symmetry" else [["easy", "hard"]]
    with pytest.raises(TypeError, match=rf"^{option} must be one name, not \['easy', 'hard'\]$"):
        lanedoku.generate(1, **{option: names})


def test_augment_refuses_a_solution_that_does_not_keep_the_clues() -> None:
    solutions = lanedoku.solve(TEST[:4]).solutions
    solutions[1], solutions[3] = 0, solutions[0]
    with pytest.raises(ValueError, match=r"solutions\[3\]: it does not keep its puzzle's clues"):
        lanedoku.augment(TEST[:4], solutions, times=3)
    puzzles, moved = lanedoku.augment(TEST[:4], solutions, errors="status")
    assert (moved[::2] == lanedoku.solve(puzzles[::2]).solutions).all()
    assert not moved[1::2].any()
