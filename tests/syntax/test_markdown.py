import random

import pytest

from mindlint.errors import LimitError
from mindlint.syntax.document import Document
from mindlint.syntax.fences import plainly_paired
from tests.syntax.stock import assert_agrees

PREFIXES = ["", "", "", "> ", ">", "- ", "* ", "1. ", "2) ", "  ", "    ", "\t", "# ", "### ", "  - ", "> - ", "| "]
WORDS = [
    *["a", "đã", "密钥", "🚀", " ", " ", "`", "``", "`x`", "[", "]", "](", ")", "(", "![", "\\", "|", " | ", "*", "_"],
    *["[a](b.md)", "[r]", "[a][r]", "[a](<b c>)", '[a](b "t")', "<b>", "<!--", "-->", "<http://a>", "&amp;", "#", "!"],
]
LINES = ["", "", "```", "~~~", "```sh", "---", "===", "|-|-|", "-|-", "[r]: /x", "[r]:", "<div>", "<!--", "-->", "***"]


def generated(rng):
    def line():
        body = rng.choice(LINES) if rng.random() < 0.4 else "".join(rng.choices(WORDS, k=rng.randint(1, 8)))
        return "".join(rng.choices(PREFIXES, k=rng.randint(0, 2))) + body

    return "\n".join(line() for _ in range(rng.randint(1, 10))) + rng.choice(["", "\n"])


@pytest.mark.parametrize("seed", range(4))
def test_generated_text_parses_as_stock_does(seed):
    rng = random.Random(seed)
    for _ in range(500):
        assert_agrees(generated(rng))


def test_spans_inside_containers_slice_out_their_source():
    text = "> - đã `a\n>   b` 🚀 [x](<c d.md> 't')\n\n| h |\n|---|\n| ![i](p.png) |\n"
    found = [(inline.kind, inline.span.of(text), inline.inner.of(text)) for inline in Document(text).inlines]
    assert found == [
        ("code", "`a\n>   b`", "a\n>   b"),
        ("link", "[x](<c d.md> 't')", "c d.md"),
        ("image", "![i](p.png)", "p.png"),
    ]


def test_front_matter_is_no_heading():
    assert [heading.text for heading in Document("---\nname: a\n---\n# B\n").headings] == ["B"]


def test_text_after_a_deep_list_is_read():
    text = "".join("  " * depth + "- a\n" for depth in range(30)) + "\n# End\n"
    assert [heading.text for heading in Document(text).headings] == ["End"]


@pytest.mark.parametrize("text", [">" * 500 + " a\n", "> # h\nb\n" * 2000], ids=["deep", "lazy"])
def test_costly_text_is_refused(text):
    with pytest.raises(LimitError):
        _ = Document(text).inlines


@pytest.mark.parametrize("seed", range(2))
def test_plainly_paired_fences_do_close(seed):
    rng, paired = random.Random(seed), 0
    lines = [
        "```",
        "```sh",
        "  ```",
        "  ```",
        "    ```",
        "- a",
        "1. a",
        "  b",
        "    c",
        "",
        "> q",
        "<div>",
        "a|b",
        "-|-",
    ]
    for _ in range(20_000):
        text = "\n".join(rng.choices([*lines, "```a|b", "  - d", "<!--", "\te"], k=rng.randint(2, 8)))
        if "```" in text and plainly_paired(text):
            paired += 1
            assert all(block.closed for block in Document(text).blocks), text
    assert paired > 100
