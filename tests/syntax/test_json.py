import pytest

from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError


def fault(text, **allowed):
    with pytest.raises(MalformedError) as caught:
        parse_json(text, **allowed)
    return caught.value.cause, text[caught.value.offset :]


def test_values_keep_their_type():
    items = parse_json('["a", "true", "1", true, false, null, 1.5e3, -2, {}]').items
    assert [item.string for item in items] == ["a", "true", "1", *[None] * 6]
    assert [item.boolean for item in items] == [None, None, None, True, False, *[None] * 4]


def test_what_is_allowed_leaves_the_spans_in_place():
    text = '// a "b\n{"url": "https://x/*y*/,]", /* c,\n } */ "d": [1, /* e */],}'
    value = parse_json(text, comments=True, trailing_commas=True)
    assert value.get("url").text == "https://x/*y*/,]"
    assert value.get("d").span.of(text) == "[1, /* e */]"


@pytest.mark.parametrize(
    ("text", "allowed", "expected"),
    [
        ('{"a": 1,\n}', {}, ("it has a trailing comma on line 1", ",\n}")),
        ('{"a": 1, // b\n}', {"comments": True}, ("it has a trailing comma on line 1", ", // b\n}")),
        ("[\n1 /* b */]", {"trailing_commas": True}, ("it has a comment on line 2", "/* b */]")),
        ("[,]", {"trailing_commas": True}, ("Expecting value on line 1", ",]")),
        ("[1 2, ]", {}, ("Expecting ',' delimiter on line 1", "2, ]")),
        ('["a', {}, ("Unterminated string on line 1", '"a')),
        ("[NaN]", {}, ("it has NaN on line 1", "NaN]")),
    ],
)
def test_the_first_fault_is_named(text, allowed, expected):
    assert fault(text, **allowed) == expected
