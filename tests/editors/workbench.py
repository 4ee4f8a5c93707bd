"""One VS Code window in the browser. All knowledge of its keys and its DOM is here."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from tests.editors.programs import PATIENCE, wait_until

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Locator, Page


class Workbench:
    def __init__(self, page: "Page", folder: Path) -> None:
        self.page, self._folder = page, folder

    def open(self, name: str) -> None:
        path = self._folder / name
        self._quick_input(str(path), path.name)
        self.page.locator(f".editor-instance .monaco-editor.focused[data-uri$='/{name}']").wait_for()

    def press(self, keys: str) -> None:
        self.page.keyboard.press(keys)

    def type(self, text: str) -> None:
        self.page.keyboard.insert_text(text)

    def type_key_by_key(self, text: str) -> None:
        self.page.keyboard.type(text)

    def suggestions(self) -> list[str]:
        """The labels in the list, if one is open."""
        return self.page.locator(".suggest-widget.visible .monaco-list-row .label-name").all_text_contents()

    def wait_for_suggestion(self, label: str) -> None:
        """Until it is the one that Enter would take."""
        self.page.locator(".suggest-widget.visible .monaco-list-row.focused", has_text=label).wait_for()

    def rename_in_explorer(self, new: str) -> None:
        """Renames the current file."""
        self.run("File: Reveal Active File in Explorer View")
        self.page.locator(".explorer-folders-view .monaco-list:focus").wait_for()
        self.press("F2")
        field = self.page.locator(".explorer-folders-view input")
        field.fill(new)
        field.press("Enter")

    def rename_symbol(self, new: str) -> None:
        self.press("F2")
        field = self.page.locator(".rename-box input")
        field.fill(new)
        field.press("Enter")

    def confirm(self, text: str) -> None:
        self.page.locator(".monaco-dialog-box", has_text=text).get_by_role("button", name="OK").click()

    def outline(self, entry: str) -> list[str]:
        """The rows of Go to Symbol, once they have this one."""
        self.press("ControlOrMeta+Shift+O")
        rows = self.page.locator(".quick-input-widget .monaco-list-row .label-name")
        rows.filter(has_text=entry).first.wait_for()
        found = rows.all_text_contents()
        self.press("Escape")
        return found

    def files_with_problems(self) -> list[str]:
        return sorted(self._problems().locator(".monaco-icon-label .label-name:visible").all_text_contents())

    def run(self, command: str) -> None:
        """From the command palette."""
        self._quick_input(f">{command}", command)

    def go_to(self, line: int, column: int) -> None:
        self._quick_input(f":{line}:{column}", f"line {line}")

    def new_markdown_buffer(self) -> None:
        self.run("File: New Untitled Text File")
        self.wait_for_tab("Untitled")
        self.run("Change Language Mode")
        self.page.get_by_placeholder("Select Language Mode").fill("markdown")
        self.page.locator(".quick-input-widget .monaco-list-row", has_text="(markdown)").first.click()
        self.wait_for_status("Markdown")

    def _quick_input(self, typed: str, entry: str) -> None:
        self.press("F1")
        widget = self.page.locator(".quick-input-widget")
        widget.locator("input[type=text]").fill(typed)
        widget.locator(".monaco-list-row", has_text=entry).first.click()

    def wait_for_rules(self, *rules: str) -> None:
        """Until the Problems panel has exactly these from mindlint."""
        codes = self._problems().locator(".marker-message-line:has(.marker-source:has-text('mindlint')) .marker-code")
        wait_until(lambda: sorted(codes.all_text_contents()) == sorted(rules), f"the rules {rules}")

    def shows_problem(self, text: str, *, within_seconds: int) -> bool:
        from playwright.sync_api import TimeoutError as NotInTimeError

        message = self._problems().locator(".marker-message", has_text=text).first
        with suppress(NotInTimeError):
            message.wait_for(timeout=within_seconds * 1000)
        return message.is_visible()

    def explain(self, rule: str) -> None:
        """Follows the link on a problem's code."""
        self._problems().locator(".marker-code", has_text=rule).first.click()

    def select_problem(self, rule: str) -> None:
        """Selects the underlined text in the editor."""
        self._problems().locator(".marker-message-line", has_text=rule).locator(".marker-message").dblclick()
        self.wait_for_status("selected")
        self.page.locator(".editor-instance .monaco-editor.focused").wait_for()

    def _problems(self) -> "Locator":
        panel = self.page.locator(".markers-panel")
        if not panel.is_visible():
            self.run("Problems: Focus on Problems View")
            panel.wait_for()
        return panel

    def quick_fix(self, title: str) -> None:
        self.press("ControlOrMeta+Period")
        self.page.locator(".action-widget .monaco-list-row.focused", has_text=title).wait_for()
        self.press("Enter")

    def save(self) -> None:
        """Waits for a change first, so that it can follow a command that is still at work."""
        changed = self.page.locator(".tab.active.dirty")
        changed.wait_for()
        self.press("ControlOrMeta+s")
        changed.wait_for(state="detached")

    def wait_for_tab(self, name: str) -> None:
        self.page.locator(".tab.active", has_text=name).wait_for()

    def wait_for_status(self, text: str) -> None:
        self.page.locator(".statusbar-item", has_text=text).first.wait_for()

    def notification(self, text: str) -> "Locator":
        found = self.page.locator(".notification-toast", has_text=text)
        found.wait_for()
        return found

    def grant_trust(self) -> None:
        self.page.locator(".statusbar-item", has_text="Restricted Mode").click()
        self.page.locator(".workspace-trust-editor").get_by_role("button", name=re.compile(r"^Trust\b")).first.click()


@contextmanager
def opened_workbench(browser: "Browser", address: str, folder: Path, name: str) -> Iterator[Workbench]:
    """A new window on the folder, showing the named file."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        payload = json.dumps([["openFile", f"vscode-remote://{address}{folder / name}"]])
        page.goto(f"http://{address}/?{urlencode({'folder': folder, 'payload': payload})}")
        try:
            page.locator(".editor-instance .view-line").first.wait_for()
            yield Workbench(page, folder)
        finally:
            page.screenshot(path=folder.with_suffix(".png"))  # for whoever looks into a failure
            # Leaving the page ends its extension host, which would otherwise wait hours for the window to come back.
            page.goto("about:blank")
