"""Handing an event to the module for its moment. Each is imported only when its moment has come."""

from typing import Any

from mindlint.commands.hook.event import Event, read_event
from mindlint.commands.hook.locating import WrittenFile, locate
from mindlint.commands.hook.session_notes import note_session
from mindlint.commands.hook.writes import Write, writes_of
from mindlint.errors import UsageError


def handle(fields: dict[str, Any]) -> int:
    """The exit code. A failure is raised, unless its exit code would make the harness deny the write."""
    event = read_event(fields)
    try:
        return _answer(event) if event.moment else 0
    except Exception as error:
        if not event.any_failure_denies:
            raise
        from mindlint.commands.complaining import complain

        complain(error)
        return 0


def _answer(event: Event) -> int:
    note = note_session(event.folder, event.session) if event.session or event.moment == "stop" else None
    if event.moment not in event.harness.answers:
        return 0
    if event.moment == "stop" and note and event.may_be_held:
        from mindlint.commands.hook.stop import judge_stop

        return judge_stop(event, note)
    if not event.writes:
        return 0
    if event.moment == "before":
        from mindlint.commands.hook.before_write import judge_writes

        return judge_writes(event, _writes(event))
    from mindlint.commands.hook.after_write import comment_on_writes

    return comment_on_writes(event, _writes(event))


def _writes(event: Event) -> list[tuple[WrittenFile, Write]]:
    if not (tool := event.tool):
        raise UsageError("the hook's event has arguments that mindlint does not know, so this write is not checked")
    arguments = event.fields["tool_input"]
    if tool.patch:
        from mindlint.commands.hook.patches import writes_in

        writes = list(writes_in(str(arguments[tool.patch])))
    else:
        writes = writes_of(tool, arguments)
    absolute = (write.under(event.folder) for write in writes)
    return [(target, write) for write in absolute if (target := locate(write.path, event.folder))]
