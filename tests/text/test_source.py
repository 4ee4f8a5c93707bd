import random
import unicodedata

import pytest

from mindlint.text.source import Source
from mindlint.text.span import Edit, Span, splice
from mindlint.text.words import Composed
from tests.support.saving import SAVED_AS


@pytest.mark.parametrize("form", sorted(SAVED_AS.keys() - {"nfd"}))
def test_an_edit_is_saved_as_the_file_was(form):
    rng = random.Random(form)
    for _ in range(100):
        text = "\n" + "".join(rng.choices("ađ密🚀\n\u2028\f", k=20))
        edit = Edit(Span(*sorted(rng.choices(range(len(text) + 1), k=2))), rng.choice(["", "x", "y\n"]))
        assert Source(SAVED_AS[form](text)).edited([edit]).data == SAVED_AS[form](splice(text, [edit]))


def test_only_line_feeds_end_a_line():
    assert Source.of("a\u2028b\fc\nd").position(6) == (2, 1)


def test_composed_offsets_lead_back():
    original = unicodedata.normalize("NFD", "kế hoạch ") + "vie\u0302\u0323c 한"
    composed = Composed(original)
    for word in ("kế", "hoạch", "việc"):
        start = composed.text.index(word)
        assert unicodedata.normalize("NFC", composed.original(start, start + len(word)).of(original)) == word
