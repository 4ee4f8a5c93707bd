"""Fuzz targets for the readers of source files and manifests."""

from mindlint.references.claims.declarations import changed_names, declarations
from mindlint.references.claims.script_files import RUNNERS, scripts_in
from mindlint.references.claims.version_files import MANIFESTS, pins_in
from mindlint.text.source import Source

_EXTENSIONS = ("py", "ts", "go", "rs", "java", "kt", "rb", "php", "swift", "cpp", "sh", "proto")


def declared_names(data):
    text = Source(data).text
    for path in (f"a.{extension}" for extension in _EXTENSIONS):
        found = declarations(path, text)
        assert all(span.of(text) == name for name, span in found)
        assert changed_names(path, "", text) == {name for name, _ in found}


def manifests(data):
    text = Source(data).text
    for runner in RUNNERS:
        assert all(0 <= script.span.start <= script.span.end <= len(text) for script in scripts_in(runner, text))
    for name in MANIFESTS:
        assert all(pin.span.of(text) == pin.number for pin in pins_in(name, text) if pin.number)


SEEDS = {
    declared_names: [
        "export class A {\n  public async b(c) {\n  }\n}\nfunc (s *S) d() {}\ndef e():\n  f\n#define G 1\nh() {\n"
    ],
    manifests: [
        '{"version": "1.2", "scripts": {"a": "b"}, "engines": {"node": ">=3"}}',
        'go 1.2\na b: c\n\td\ne = "^3"\ntasks:\n  f: g\n',
    ],
}
TARGETS = {target.__name__: target for target in SEEDS}
