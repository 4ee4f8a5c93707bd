"""How a harness talks to a hook: the part of its table that `mindlint hook` reads."""

from typing import Literal, NamedTuple

Moment = Literal["start", "before", "after", "stop"]  # of a session, a write, a write, and the agent's turn


class WritingTool(NamedTuple):
    """One way to call a tool that writes files. Each field but the first two is the name of an argument."""

    names: tuple[str, ...]
    command: str | None = None  # the value of the `command` argument, in a tool that does several things
    path: str = ""
    content: str = ""  # the file's whole new text
    old: str = ""
    new: str = ""  # replaces `old`. With no `old` it goes after `line`, or else at the end
    every: str = ""  # true to replace each occurrence
    line: str = ""
    edits: str = ""  # a list of objects, which hold the other arguments
    patch: str = ""  # a text that starts with `*** Begin Patch`


class Answer(NamedTuple):
    """How to get a text to the agent. With an exit code other than 0, the text is on stderr too."""

    stdout: str = ""  # JSON, in which `TEXT` stands for the text
    exit_code: int = 0


class HookEvents(NamedTuple):
    """A harness's events. Their fields are known by the names that Claude Code gives them."""

    moments: dict[str, Moment]  # by the event's name
    tools: tuple[WritingTool, ...]
    answers: dict[Moment, Answer]  # that stops a write, adds context after one, and holds the agent back
    signs: tuple[str, ...] = ()  # fields of an event that tell it from another harness's event of the same name
    renamed: tuple[tuple[str, str], ...] = ()  # a field's name here, and the common one
    unnamed: tuple[tuple[str, Moment], ...] = ()  # for an event with no name, the first of these fields that it has
    any_failure_denies: bool = False  # a write is denied on every exit code but 0
    most_bytes: int = 8000  # of a text. Where a harness documents a limit, it is about 10,000


EXIT_2 = Answer(exit_code=2)
ADD_CONTEXT = Answer('{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": TEXT}}')
BLOCK = Answer('{"decision": "block", "reason": TEXT}')
# The names that Claude Code gave these events, which others took over.
COMMON_MOMENTS: dict[str, Moment] = {
    "SessionStart": "start",
    "PreToolUse": "before",
    "PostToolUse": "after",
    "Stop": "stop",
}
