"""`mindlint mind-add`."""

from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.locked_mind import locked_mind
from mindlint.commands.sessions import read_draft, require_budget, with_draft
from mindlint.engine.session_checks import check_session
from mindlint.errors import RefusedError
from mindlint.output.text import finding_lines
from mindlint.rules.checks import LAST_PAUSE_CHECK
from mindlint.sessions.budget import MIND_KEY, kilobytes
from mindlint.sessions.mind import counts_in_words, mind_of
from mindlint.sessions.new_blocks import with_draft_on_top


def run(options: Namespace) -> int:
    draft = read_draft(options.draft)
    with locked_mind(options) as held:
        db, found = held.db, held.session
        require_budget(db, found, draft=True)
        file = held.open_file()
        view = with_draft(db, found.number, options.draft, draft)
        report, _ = check_session(view, LAST_PAUSE_CHECK)
        for line in finding_lines(report.diagnostics):
            print(line)
        if report.exit_code():
            raise RefusedError("the draft fails its checks, so nothing was changed")
        mind = mind_of(file)
        if len(mind.blocks) > found.pauses:
            counts = counts_in_words(mind, found.pauses)
            raise RefusedError(f"there are {counts} already; write the pause's marker first, or edit the top block")
        result = with_draft_on_top(view, file)
        held.replace(file, result)
    say(f"Added MIND-{mind.next_number()} to {found.mind_path}.")
    if result.clean_size > (kilobytes(db, MIND_KEY) or float("inf")) * 1024:
        say(f"The file is now over `{MIND_KEY}`: commit, then run `mindlint mind-compact --session {found.number}`.")
    return 0
