"""Fuzz targets for what the harnesses' tables have read: a TOML prompt, a rule's globs and imports."""

from mindlint.db.file import File
from mindlint.harnesses.table import Scoping
from mindlint.scope.glob_matching import glob_matcher
from mindlint.scope.rule_globs import glob_spans
from mindlint.syntax.prompt_text import prompt_text
from tests.fuzz.targets import _lint


def toml_prompt(data):
    text = data.decode(errors="replace")
    assert len(prompt_text(text)) == len(text)
    _lint({".gemini/commands/a.toml": data})


def rule_glob_lists(data):
    file = File.of("a.md", f"---\npaths: {data.decode(errors='replace')}\n---\n")
    for span in glob_spans(file, Scoping("paths")):
        assert span.of(file.text).strip()
        glob_matcher(span.of(file.text))("src/a.ts")


def imports(data):
    _lint({("GEMINI.md", ".kiro/steering/a.md", ".cursor/rules/a.mdc")[len(data) % 3]: data})


SEEDS = {
    toml_prompt: ['description = "a"\nprompt = """\n[b](c.md) !{cat {src/a.ts} `d`} {{args}}\n"""\n'],
    rule_glob_lists: ["\n  - 'src/*.{ts,c}' # a\n  - b, c", '["a/[b", {c,d}]'],
    imports: ['@docs/b.md, @"docs/b.md" @a\\ b.md #[[file:src/a.ts:2]]' + " " * padding for padding in range(3)],
}
TARGETS = {target.__name__: target for target in SEEDS}
