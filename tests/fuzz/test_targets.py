"""The fuzz targets on their seeds, and on each input that once broke one."""

import pytest

from tests.fuzz.every_target import SEEDS


@pytest.mark.parametrize(("target", "text"), [(target, text) for target, texts in SEEDS.items() for text in texts])
def test_the_target_holds(target, text):
    assert target(text.encode()) is None
