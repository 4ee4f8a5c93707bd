"""Telling which harness sent an event, and reading it in common terms.

The command line can't say so: Copilot and Cursor also run the hooks of Claude Code's settings, with their own events.
"""

import json
import os
import re
from typing import Any, NamedTuple

from mindlint.harnesses.hook_events import HookEvents, Moment, WritingTool
from mindlint.harnesses.registry import harnesses


class Event(NamedTuple):
    harness: HookEvents
    moment: Moment | None  # None for an event that mindlint has no use for
    fields: dict[str, Any]  # under their common names
    writes: bool = False  # the event is of a tool that writes files
    tool: WritingTool | None = None  # how it was called, if that is understood
    any_failure_denies: bool = False

    @property
    def folder(self) -> str:
        """Where the agent works."""
        given = self.fields.get("cwd")
        if isinstance(given, list):  # Cursor's workspace roots, which on Windows are written `/c:/project`
            given = re.sub(r"^/(?=[A-Za-z]:)", "", str(given[0])) if given else None
        return given if isinstance(given, str) and given else os.getcwd()

    @property
    def session(self) -> str:
        return str(self.fields.get("session_id") or "")

    @property
    def may_be_held(self) -> bool:
        """Whether this stop is the agent's own, and does not follow one that a hook has held back."""
        return not self.fields.get("stop_hook_active") and self.fields.get("status") not in ("aborted", "error")


def read_event(fields: dict[str, Any]) -> Event:
    """The event as that harness means it which knows its name and its tool call, and whose signs it has."""
    readings = [_read_as(harness.hooks, fields) for harness in harnesses().values() if harness.hooks]

    def is_signed(event: Event) -> bool:
        return any(sign in fields for sign in event.harness.signs)

    def likelihood(event: Event) -> tuple[bool, ...]:
        return bool(event.moment), bool(event.tool), is_signed(event), not event.harness.signs

    best = max(readings, key=likelihood)
    senders = [best, *(event for event in readings if event.moment and is_signed(event))]
    # A call that fits no table may come from any harness.
    is_unknown = best.writes and not best.tool
    return best._replace(any_failure_denies=is_unknown or any(event.harness.any_failure_denies for event in senders))


def _read_as(harness: HookEvents, given: dict[str, Any]) -> Event:
    fields = given | {common: given[own] for own, common in harness.renamed if own in given and not given.get(common)}
    if "hook_event_name" in fields:
        moment = harness.moments.get(str(fields["hook_event_name"]))
    else:
        moment = next((moment for field, moment in harness.unnamed if field in given), None)
    tools = [tool for tool in harness.tools if fields.get("tool_name", "") in tool.names]
    if not tools or moment not in ("before", "after"):
        return Event(harness, moment, fields)
    arguments = fields["tool_input"] = _arguments(fields.get("tool_input"))
    return Event(harness, moment, fields, True, next((tool for tool in tools if _fits(tool, arguments)), None))


def _arguments(given: object) -> dict[str, Any]:
    """A tool's arguments. Copilot may send them as JSON in a string, and sends a patch bare."""
    if isinstance(given, str):
        try:
            given = json.loads(given)
        except (ValueError, RecursionError):
            return {"input": given}
    return given if isinstance(given, dict) else {"input": given}


def _fits(tool: WritingTool, arguments: dict[str, Any]) -> bool:
    """Whether a call has the arguments that this way of calling the tool needs."""
    if tool.patch:
        return "*** Begin Patch" in str(arguments.get(tool.patch))
    if arguments.get("command") != tool.command and (tool.command or tool.content):
        return False
    needed = [tool.edits] if tool.edits else [tool.path, tool.content, tool.old]
    return all(name in arguments for name in needed if name)
