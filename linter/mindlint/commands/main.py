"""The `mindlint` command. Each subcommand is imported only when it is the one that runs."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace

from mindlint.errors import RefusedError, UsageError

_INTERRUPTED = 130


def start() -> None:
    """The entry point of a process that does nothing else."""
    # A run makes many small objects that live to its end. Looking among them for garbage, and freeing them one by one
    # at the end, would take a third of its time.
    gc.set_threshold(1_000_000, 20, 20)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before the process began
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w", encoding="utf-8"))  # noqa: SIM115
    code = main()
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(code)


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    is_hook = arguments[:1] == ["hook"] and not {"-h", "--help"} & set(arguments)
    try:
        code = import_module("mindlint.commands.hook").run(arguments[1:]) if is_hook else _run(arguments)
        sys.stdout.flush()
        return int(code)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        from mindlint.commands.complaining import complain

        with suppress(OSError):
            complain(error)
        with suppress(OSError):
            sys.stdout.flush()
        # To Claude Code, a hook's exit 2 means "block the write".
        return 1 if is_hook or isinstance(error, RefusedError) else 2 if isinstance(error, UsageError) else 3


def _run(arguments: list[str]) -> int:
    from mindlint.output.terminal import prepare_streams

    prepare_streams()
    options = plain_mind_check(arguments) or import_module("mindlint.commands.arguments").parse(arguments)
    code: int = import_module(f"mindlint.commands.{options.command.replace('-', '_')}").run(options)
    return code


def plain_mind_check(arguments: list[str]) -> SimpleNamespace | None:
    """The options of `mind-check --session N [--audit] [--closed]`, read without argparse, which is slow to load."""
    match arguments:
        case ["mind-check", "--session", number, *flags] if {*flags} <= {"--audit", "--closed"}:
            if number.isascii() and number.isdigit() and len(number) < 10:
                given = {"session": number, "audit": "--audit" in flags, "closed": "--closed" in flags}
                return SimpleNamespace(command="mind-check", root=None, config=None, draft=None, format="text", **given)
    return None
