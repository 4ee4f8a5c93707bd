import tomllib

import pytest

from mindlint.syntax.toml_tree import parse_toml, raw_span
from mindlint.syntax.values import MalformedError
from tests.fuzz.toml_targets import EVERY_FORM, as_data, as_text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_tree_holds_what_tomllib_reads(line_end):
    text = EVERY_FORM.replace("\n", line_end)
    assert as_data(parse_toml(text)) == as_text(tomllib.loads(text))


@pytest.mark.parametrize(
    ("path", "written"),
    [
        ("cap", "1_000"),
        ("a.b c.d", "true"),
        ("when", "1979-05-27 07:32:00"),
        ("list.1", "[2.5, 'x]']"),
        ("list.2.k.cap", "0x10"),
        ("pack.1", "[[ pack ]]"),
        ("pack.1.sub.cap", "3"),
        ("t.u", "[t.u]"),
    ],
)
def test_each_value_has_its_span(path, written):
    assert parse_toml(EVERY_FORM).at(path).span.of(EVERY_FORM) == written


def test_a_key_has_its_span():
    key, _ = parse_toml(EVERY_FORM).get("a").entry("b c")
    assert key.span.of(EVERY_FORM) == '"b c"'


@pytest.mark.parametrize(
    ("written", "raw"),
    [
        ('"""\none\\t\n"two""""', 'one\\t\n"two"'),
        ("'''a'''", "a"),
        ('""', ""),
        ("'x'", "x"),
        ('""""""', ""),
        ("3", "3"),
    ],
)
def test_the_raw_span_is_inside_the_quotes(written, raw):
    text = f"v = {written}\n"
    assert raw_span(parse_toml(text).get("v"), text).of(text) == raw


@pytest.mark.parametrize(
    ("text", "cause", "offset"),
    [
        ("a = 1\nb = nope\n", "Invalid value on line 2", 10),
        ("a = 1\nb = [\n", "Invalid value on line 2", 10),
        ("a = " + "[" * 200 + "]" * 200, "it nests more than 100 levels deep", 104),
        ("a" + ".a" * 200 + " = 1", "it nests more than 100 levels deep", 0),
        ("a = " + "9" * 5000, "a number has too many digits", 0),
    ],
    ids=["value", "unclosed", "lists", "keys", "digits"],
)
def test_a_fault_has_its_cause_and_place(text, cause, offset):
    with pytest.raises(MalformedError) as caught:
        parse_toml(text)
    assert (caught.value.cause, caught.value.offset) == (cause, offset)
