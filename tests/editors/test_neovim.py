"""editors/nvim in a real Neovim."""

import pytest

from tests.editors.neovim import running_neovim
from tests.editors.programs import install_mindlint, isolated_environment, wait_until
from tests.editors.project import AFTER_FIX_ALL, BEFORE_FIX_ALL, BROKEN_LINK, MENDED_LINK, MIND, OTHER_KINDS, notes

pytestmark = pytest.mark.editors


@pytest.fixture
def home(tmp_path_factory):
    """Not under tmp_path, whose long name can overflow a socket's address."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def neovim(project, home):
    environment = isolated_environment(home)
    install_mindlint(home / "bin")
    with running_neovim(project.root, environment) as running:
        yield running


def test_a_diagnostic_covers_its_text(neovim):
    neovim.open("CLAUDE.md")
    neovim.wait_for_rules("ref/anchor")
    assert neovim.diagnostics() == [{"source": "mindlint", "rule": "ref/anchor", "text": BROKEN_LINK}]


def test_an_unsaved_edit_is_checked(neovim):
    neovim.open("CLAUDE.md")
    neovim.wait_for_rules("ref/anchor")
    neovim.command("%substitute/guide.md#instal/gone.md/")
    neovim.wait_for_rules("ref/link")


def test_a_quick_fix_applies(neovim):
    neovim.open("CLAUDE.md")
    neovim.wait_for_rules("ref/anchor")
    neovim.put_cursor_on("#instal")
    neovim.evaluate(
        "vim.lsp.buf.code_action({ apply = true, filter = function(fix) return fix.title:find('#install') end })"
    )
    neovim.wait_for_rules()
    assert neovim.text() == notes(MENDED_LINK)


def test_fix_all_applies_only_the_safe_fixes(neovim, project):
    project.write("AGENTS.md", BEFORE_FIX_ALL)
    neovim.open("AGENTS.md")
    neovim.command("MindlintFixAll")
    wait_until(lambda: neovim.text() != BEFORE_FIX_ALL, "the fixes")
    assert neovim.text() == AFTER_FIX_ALL
    neovim.command("MindlintFixAll")
    assert "mindlint has no safe fix for this file." in neovim.messages()


def test_closed_files_are_reported_on_and_cleared(neovim, project):
    project.write("pkg/AGENTS.md", "[a](gone.md)\n")
    neovim.open("docs/guide.md")
    wait_until(lambda: neovim.quickfix_list() == ["CLAUDE.md", "pkg/AGENTS.md"], "the project's findings")
    project.write("pkg/gone.md", "")
    wait_until(lambda: neovim.quickfix_list() == ["CLAUDE.md"], "the mended finding to go")


def test_the_setting_limits_it_to_open_files(neovim, project):
    project.write("AGENTS.md", "[a](gone.md)\n")
    neovim.evaluate("vim.lsp.config('mindlint', { init_options = { openFilesOnly = true } })")
    neovim.open("CLAUDE.md")
    neovim.wait_for_rules("ref/anchor")
    project.write("docs/guide.md", "# Instal\n")
    neovim.wait_for_rules()
    assert neovim.quickfix_list() == []


def test_renaming_a_file_mends_what_points_at_it(neovim, project):
    project.mend()
    neovim.open("src/cache.py")
    neovim.command("MindlintRename lib/store.py")
    assert project.read("CLAUDE.md") == notes(MENDED_LINK).replace("src/cache.py", "lib/store.py")
    assert (neovim.evaluate("vim.fn.expand('%:.')"), "evict" in project.read("lib/store.py")) == ("lib/store.py", True)
    neovim.command("MindlintRename docs manual")
    assert "manual/guide.md#install" in project.read("CLAUDE.md")
    wait_until(lambda: neovim.quickfix_list() == [], "the project to be clean")


def test_renaming_a_heading_mends_its_anchors(neovim, project):
    project.mend()
    neovim.open("docs/guide.md")
    neovim.put_cursor_on("Install")
    neovim.evaluate("vim.lsp.buf.rename('Set up')")
    wait_until(lambda: "## Set up" in neovim.text(), "the rename")
    neovim.command("wall")
    assert "docs/guide.md#set-up" in project.read("CLAUDE.md")


def test_a_jump_lands_on_the_cited_line(neovim):
    neovim.open("CLAUDE.md")
    neovim.put_cursor_on("cache.py:4")
    neovim.evaluate("vim.api.nvim_input('<C-]>')")
    wait_until(lambda: neovim.evaluate("vim.fn.expand('%:.')") == "src/cache.py", "the jump")
    assert neovim.evaluate("vim.fn.line('.')") == 4


def test_a_new_pause_file_updates_the_open_mind_file(neovim, project):
    project.start_session()
    neovim.open(MIND)
    neovim.wait_for_rules("session/placeholder")
    project.pause(2)
    neovim.wait_for_rules("session/placeholder", "session/block-count")


@pytest.mark.parametrize(("name", "text", "rule"), OTHER_KINDS, ids=[name for name, _, _ in OTHER_KINDS])
def test_other_kinds_of_file_are_checked(neovim, project, name, text, rule):
    project.write(name, text)
    neovim.open(name)
    neovim.wait_for_rules(rule)


def test_an_ordinary_json_file_is_left_alone(neovim):
    neovim.open("CLAUDE.md")
    neovim.command("edit package.json")
    assert neovim.evaluate("#vim.lsp.get_clients({ bufnr = 0 })") == 0


def test_navigation_can_be_switched_off(neovim):
    neovim.evaluate("vim.lsp.config('mindlint', { init_options = { navigation = false } })")
    neovim.open("CLAUDE.md")
    neovim.wait_for_rules("ref/anchor")
    neovim.put_cursor_on("cache.py:4")
    neovim.evaluate("vim.lsp.buf.definition()")
    wait_until(lambda: neovim.messages().strip(), "Neovim to give up")
    assert neovim.evaluate("vim.fn.expand('%:.')") == "CLAUDE.md"


def health_report(neovim):
    neovim.command("checkhealth mindlint")
    wait_until(lambda: "The server is enabled" in neovim.text(), "the health report")
    return neovim.text()


def test_the_health_check_passes(neovim, project):
    neovim.open("CLAUDE.md")
    report = health_report(neovim)
    assert "OK mindlint " in report
    assert f"Running for {project.root}" in report
    assert "ERROR" not in report
    assert "WARNING" not in report


def test_the_health_check_says_how_to_install_a_missing_server(neovim, home):
    (home / "bin/mindlint").unlink()
    report = health_report(neovim)
    assert "ERROR `mindlint` was not found" in report
    assert "uv tool install /path/to/mindlint" in report
