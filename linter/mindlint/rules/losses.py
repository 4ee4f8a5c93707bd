"""The findings for text that a session must keep and has lost. The audit and the write hook both report these."""

from typing import TYPE_CHECKING

from mindlint.rules.base import Finding

if TYPE_CHECKING:
    from mindlint.sessions.growth import LostLine
    from mindlint.sessions.old_blocks import Rewrite


def rewrite_finding(rewrite: "Rewrite") -> Finding:
    title, origin = rewrite.old.block.title, rewrite.old.origin
    message = f"{title} is gone; it is in {origin}" if rewrite.is_gone else f"{title} differs from {origin}"
    advice = "old blocks never change: restore it, and put the news in the top block"
    return Finding(rewrite.span, message, advice, key=title)


def lost_line_finding(lost: "LostLine", origin: str) -> Finding:
    message = f"line {lost.old_number} of {origin} is changed or gone, and this file may only grow"
    return Finding(lost.new_span, message, "restore the old text, and add the new at the end", key="")
