"""The built .vsix in a real VS Code."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.editors.code_server import running_chromium, running_code_server
from tests.editors.programs import MINDLINT, install_mindlint, wait_until
from tests.editors.project import AFTER_FIX_ALL, BEFORE_FIX_ALL, MENDED_LINK, MIND, OTHER_KINDS, notes
from tests.editors.workbench import opened_workbench
from tests.support.sessions import EMPTY, HEADER, block

pytestmark = pytest.mark.editors

IN_THE_CITATION = (5, 26)


@pytest.fixture(scope="module")
def browser():
    with running_chromium() as running:
        yield running


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def address(home):
    with running_code_server(home) as running:
        yield running


@pytest.fixture
def environment(project):
    """The project's own mindlint. There is none on PATH."""
    return install_mindlint(project.root / ".venv/bin")


@pytest.fixture
def open_file(browser, address, project, environment):
    with ExitStack() as windows:
        yield lambda name: windows.enter_context(opened_workbench(browser, address, project.root, name))


def configure(project, settings):
    project.write(".vscode/settings.json", json.dumps(settings))


def counting_mindlint(script: Path) -> Path:
    """Writes a mindlint that adds a line to the returned file each time it starts."""
    starts = script.with_name("starts.log")
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f'#!/bin/sh\necho started >> "{starts}"\nexec "{MINDLINT}" "$@"\n')
    script.chmod(0o755)
    starts.touch()
    return starts


def test_a_diagnostic_covers_its_text(open_file, project):
    window = open_file("CLAUDE.md")
    window.wait_for_rules("ref/anchor")
    window.select_problem("ref/anchor")
    window.type("HERE")
    window.wait_for_rules()
    window.save()
    assert project.read("CLAUDE.md") == notes("HERE")


def test_a_quick_fix_applies(open_file, project):
    window = open_file("CLAUDE.md")
    window.select_problem("ref/anchor")
    window.quick_fix("Link to #install")
    window.wait_for_rules()
    window.save()
    assert project.read("CLAUDE.md") == notes(MENDED_LINK)


def test_fix_all_applies_only_the_safe_fixes(open_file, project):
    project.mend()
    project.write("AGENTS.md", BEFORE_FIX_ALL)
    window = open_file("AGENTS.md")
    window.wait_for_rules("ref/link", "ref/link", "ref/anchor")
    window.run("mindlint: Apply All Safe Fixes")
    window.save()
    assert project.read("AGENTS.md") == AFTER_FIX_ALL
    window.run("mindlint: Apply All Safe Fixes")
    window.notification("mindlint has no safe fix for this file.")


def test_a_closed_file_s_finding_shows_and_follows_the_disk_and_git(open_file, project):
    window = open_file("docs/guide.md")
    window.wait_for_rules("ref/anchor")
    assert window.files_with_problems() == ["CLAUDE.md"]
    project.write("CLAUDE.md", "The queue is in `src/cache.py`.\n")
    project.commit()
    window.wait_for_rules()
    (project.root / "src/cache.py").rename(project.root / "src/store.py")
    window.wait_for_rules("ref/path")
    project.forget_history()
    window.wait_for_rules()
    project.write("pkg/AGENTS.md", "[a](gone.md)\n")
    window.wait_for_rules("ref/link")
    configure(project, {"mindlint.openFilesOnly": True})
    window.wait_for_rules()


def test_a_rename_in_the_explorer_mends_an_agent_file(open_file, project):
    window = open_file("src/cache.py")
    window.wait_for_rules("ref/anchor")
    window.rename_in_explorer("cache.py", "store.py")
    window.confirm("mindlint")
    wait_until((project.root / "src/store.py").exists, "the move")
    window.run("File: Save All Files")
    wait_until(lambda: "`src/store.py:4`" in project.read("CLAUDE.md"), "the mended citation")
    window.wait_for_rules("ref/anchor")


def test_renaming_a_heading_mends_its_anchors_and_sections(open_file, project):
    project.write("AGENTS.md", "See `docs/guide.md :: Install` and [it](docs/guide.md#install).\n")
    window = open_file("docs/guide.md")
    window.wait_for_rules("ref/anchor")
    window.go_to(3, 6)
    window.rename_symbol("Set up")
    wanted = "See `docs/guide.md :: Set up` and [it](docs/guide.md#set-up).\n"
    wait_until(lambda: project.read("AGENTS.md") == wanted, "the mended references")


def test_a_broken_config_pops_up_only_once_it_is_saved_and_stays_in_problems(open_file, project):
    project.write("mindlint.toml", "")
    window = open_file("mindlint.toml")
    window.wait_for_rules("ref/anchor")
    window.go_to(1, 1)
    window.type_key_by_key("exclud = 1")
    window.wait_for_rules("ref/anchor", "config")
    assert not window.page.locator(".notification-toast", has_text="mindlint").count()
    window.save()
    window.run("View: Close All Editors")
    window.wait_for_rules("ref/anchor", "config")
    window.notification("exclud").get_by_role("button", name="Open mindlint.toml").click()
    window.wait_for_tab("mindlint.toml")


def test_nothing_shows_twice_beside_the_built_in_markdown_support(open_file, project):
    project.start_session()
    project.write(MIND, HEADER + block(0, a="[a](../../../docs/Guide.md)"))
    window = open_file(MIND)
    window.wait_for_rules("ref/anchor", "ref/link", "session/pointer")
    assert sum("MIND-0" in row for row in window.outline("MIND-0")) == 1
    window.go_to(2, 1)
    window.type_key_by_key("[b](../../../docs/guide.md#")
    wait_until(window.suggestions, "the anchors")
    assert [label.lstrip("#") for label in window.suggestions()] == ["guide", "install"]


SKILL, PACK = ".claude/skills/ship/SKILL.md", "prompts/a.md"
PROSE = {
    "README.md": ("‸\n", ["```"]),
    "CLAUDE.md": ("‸\n", ["Ping @test", "```"]),
    SKILL: ("---\nname: ship\ndescription: Ships.\n---\n\n‸\n", ["Ping @test", "Ask P", "Run `te"]),
    PACK: ("## P1 First\n\n‸\n", ["Call search("]),
    MIND: (HEADER + block(0, d="- **Ngôn ngữ** [mới-nêu] ‸", e=EMPTY), ["viết bằng C#"]),
}


@pytest.mark.parametrize("name", PROSE)
def test_enter_after_prose_only_ends_the_line(open_file, project, name):
    text, lines = PROSE[name]
    project.start_session()
    project.write(MIND, HEADER + block(0, e=EMPTY))
    project.write("mindlint.toml", f"[[pack]]\nfiles = ['{PACK}', '{SKILL}']\nid = 'P\\d'\n")
    project.write("test.md", "")
    project.write(PACK, "## P1 First\n")
    project.write(name, text.replace("‸", ""))
    configure(project, {"editor.autoClosingBrackets": "never", "editor.autoClosingQuotes": "never"})
    window = open_file(name)
    wait_for_the_server(window, project, "first")
    *above, before = text.partition("‸")[0].split("\n")
    window.go_to(len(above) + 1, len(before) + 1)
    for count, line in enumerate(lines):
        window.type_key_by_key(line)
        wait_for_the_server(window, project, f"after{count}")
        assert window.suggestions() == []
        window.press("Enter")
    window.save()
    assert project.read(name) == text.replace("‸", "".join(f"{line}\n" for line in lines))


def wait_for_the_server(window, project, name):
    """The server answers in order. So once a later finding shows, any list that was going to open is open."""
    project.write(f".claude/rules/{name}.md", "[a](gone.md)\n")
    wait_until(lambda: f"{name}.md" in window.files_with_problems(), "the server")


def test_lists_open_where_they_help(open_file, project):
    project.start_session()
    project.write(MIND, HEADER + "\n\n" + block(0, d="- **Tên** ", e=EMPTY))
    project.write("runs/r1/review.md", "")
    window = open_file(MIND)
    window.wait_for_rules("ref/anchor", "session/label")
    lines = project.read(MIND).split("\n")
    window.go_to(lines.index("- **Tên** ") + 1, 11)
    window.type_key_by_key("[")
    wait_until(window.suggestions, "the labels")
    window.type_key_by_key("dang")
    window.wait_for_suggestion("đang-cãi")
    window.press("Enter")
    window.type_key_by_key(" xem `runs/")
    for entry in ("r1/", "review.md"):
        window.wait_for_suggestion(entry)
        window.press("Enter")
    window.go_to(HEADER.count("\n") + 1, 1)
    window.type_key_by_key("##")
    window.wait_for_suggestion("## MIND-1")
    window.press("Enter")
    window.type("Xong.")
    window.save()
    assert "- **Tên** [đang-cãi] xem `runs/r1/review.md" in project.read(MIND)
    assert project.read(MIND).partition("### A")[2].split("\n")[2] == "Xong."


def test_a_jump_lands_on_the_cited_line(open_file):
    window = open_file("CLAUDE.md")
    window.wait_for_rules("ref/anchor")
    window.go_to(*IN_THE_CITATION)
    window.press("F12")
    window.wait_for_tab("cache.py")
    window.wait_for_status("Ln 4,")


def test_a_new_pause_file_updates_the_open_mind_file(open_file, project):
    project.mend()
    project.start_session()
    window = open_file(MIND)
    window.wait_for_rules("session/placeholder")
    project.pause(2)
    window.wait_for_rules("session/placeholder", "session/block-count")


@pytest.mark.parametrize(("name", "text", "rule"), OTHER_KINDS, ids=[name for name, _, _ in OTHER_KINDS])
def test_other_kinds_of_file_are_checked(open_file, project, name, text, rule):
    """With closed files left out, a finding shows only if the client has attached."""
    configure(project, {"mindlint.openFilesOnly": True})
    project.write(name, text)
    open_file(name).wait_for_rules(rule)


def test_an_untitled_buffer_is_checked(open_file, project):
    project.mend()
    window = open_file("docs/guide.md")
    window.new_markdown_buffer()
    window.type("a\N{ZERO WIDTH SPACE}b")
    window.wait_for_rules("text/invisible")


def test_the_setting_comes_first_and_restart_starts_it_again(open_file, project):
    starts = counting_mindlint(project.root / "tools/mindlint")
    configure(project, {"mindlint.path": "tools/mindlint"})
    window = open_file("CLAUDE.md")
    window.wait_for_rules("ref/anchor")
    window.run("mindlint: Restart Server")
    wait_until(lambda: starts.read_text().count("started") == 2, "the second start")
    window.wait_for_rules("ref/anchor")


def test_a_wrong_setting_is_reported_and_can_be_mended(open_file, project):
    configure(project, {"mindlint.path": "gone/mindlint"})
    window = open_file("CLAUDE.md")
    window.notification('mindlint.path is "gone/mindlint"')
    configure(project, {})
    window.wait_for_rules("ref/anchor")


def test_a_missing_server_is_reported_and_then_found_on_path(open_file, environment, home, request):
    environment.unlink()
    window = open_file("CLAUDE.md")
    message = window.notification("mindlint was not found")
    assert "uv tool install /path/to/mindlint" in message.inner_text()
    request.addfinalizer(install_mindlint(home / "bin").unlink)
    message.get_by_role("button", name="Retry").click()
    window.wait_for_rules("ref/anchor")


def test_nothing_in_a_workspace_runs_until_it_is_trusted(browser, project, tmp_path_factory):
    in_environment = counting_mindlint(project.root / ".venv/bin/mindlint")
    in_setting = counting_mindlint(project.root / "tools/mindlint")
    configure(project, {"mindlint.path": str(project.root / "tools/mindlint")})
    with (
        running_code_server(tmp_path_factory.mktemp("home"), trust_all=False) as address,
        opened_workbench(browser, address, project.root, "CLAUDE.md") as window,
    ):
        window.notification("only once you trust the workspace")
        assert not in_environment.read_text()
        assert not in_setting.read_text()
        window.grant_trust()
        wait_until(in_setting.read_text, "the workspace's mindlint to start")
