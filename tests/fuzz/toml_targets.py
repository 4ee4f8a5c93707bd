"""The TOML tree must hold just what tomllib reads, and each span must hold its own value."""

import tomllib
from contextlib import suppress

from mindlint.syntax.toml_tree import parse_toml
from mindlint.syntax.values import MalformedError

EVERY_FORM = """\
# cap = 0
cap = 1_000 # [no]
a . "b c".d = true
1.5 = ''
"" = "\\u00e9\\"#"
when = 1979-05-27 07:32:00
list = [ # one
  1, [2.5, 'x]'], { k.cap = 0x10, e = {} }, [],
]
text = \"\"\"
cap = 2 \\
  ""[t]\"\"\"\"
raw = '''it's \\ '''''
[[pack]]
cap = -inf
[[ pack ]]
[pack.sub]
cap = 3
[t.u]
[t]
v = 07:32:00
"""


def as_data(value):
    if value.pairs is not None:
        return {key.text: as_data(inner) for key, inner in value.pairs}
    return value.text if value.items is None else [as_data(item) for item in value.items]


def as_text(data):
    if isinstance(data, dict):
        return {key: as_text(inner) for key, inner in data.items()}
    if isinstance(data, list):
        return [as_text(item) for item in data]
    return str(data).lower() if isinstance(data, bool) else str(data)


def _check_spans(value, text):
    if value.text is not None:
        assert as_text(tomllib.loads(f"v = {value.span.of(text)}")["v"]) == value.text
    for child in value.children():
        _check_spans(child, text)


def toml_spans(data):
    text = data.decode(errors="replace")
    with suppress(MalformedError):
        tree = parse_toml(text)
        assert as_data(tree) == as_text(tomllib.loads(text))
        _check_spans(tree, text)


SEEDS = {toml_spans: [EVERY_FORM]}
TARGETS = {target.__name__: target for target in SEEDS}
