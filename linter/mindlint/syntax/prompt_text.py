"""The markdown inside a TOML command, as Gemini CLI has them."""

from mindlint.syntax.values import MalformedError
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span, splice

_BRACE = lazy(r"!\{|[{}]")
_INJECTED_FILE = lazy(r"(?<!\S)@\{([\w./-]+)\}")
_NOT_A_LINE_END = lazy(r"[^\n]")


def prompt_text(toml: str) -> str:
    """The file with all but its `prompt` blanked, and each `!{command}` and `@{file}` a code span. No offset moves."""
    from mindlint.syntax.toml_tree import parse_toml, raw_span

    try:
        prompt = parse_toml(toml).get("prompt")
    except MalformedError:
        prompt = None  # `agent/config` says why
    start, end = raw_span(prompt, toml) if prompt and prompt.quoted else (0, 0)
    # Blanks before the first word would make it indented code.
    before = _NOT_A_LINE_END.sub(" ", toml[:start])[:-1] + "\n" if start else ""
    text = before + toml[start:end] + _NOT_A_LINE_END.sub(" ", toml[end:])
    text = splice(text, (Edit(span, _as_code_span(span.of(text))) for span in _commands(text)))
    return _INJECTED_FILE.sub(r" `\1`", text)


def _commands(text: str) -> list[Span]:
    spans, start, depth = [], 0, 0
    for brace in _BRACE.finditer(text):
        if not depth:
            start, depth = brace.start(), int(brace[0] == "!{")
        elif not (depth := depth + (-1 if brace[0] == "}" else 1)):
            spans.append(Span(start, brace.end()))
    return spans


def _as_code_span(command: str) -> str:
    return "!`" + command[2:-1].replace("`", " ").replace("\n", " ") + "`"
