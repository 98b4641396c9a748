"""Every line that the docs show, or that a button of 1.1.0 carries, means what it did in 1.1.0."""

import pytest

from tests.engine.grammar.meanings import outcome
from tests.oracles import cases


@pytest.mark.parametrize(
    "row", cases("documented_lines.csv"), ids=lambda row: f"{row['command']} {row['typed']}"
)
def test_a_documented_line_keeps_its_meaning(row):
    means, offers = outcome(row["state"], row["command"], row["typed"])
    assert (means or "") == row["means"]
    if row["or offers"]:
        assert " | ".join(offers) == row["or offers"]
