import pytest

CONFIG = "[[pack]]\nfiles = ['a.md']\nid = 'P\\d+'\nindex = 'a.md'\ndepends = ['Needs']\n"
AGREE = CONFIG + "agree = ['Risk']\n"
TABLE = "| Id | Risk |\n|---|---|\n"


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("low", "Low, one file."),
        ("**Cao (deadlock)**", "**Cao**. Không đụng."),
        ("低", "低风险"),
        ("—", "high"),
        ("low", "TODO"),
        ("«low»", "high, not low"),
        ("«low»", "lower"),
    ],
)
def test_a_field_opens_with_its_column(repo, cell, value):
    repo.expect("pack/index", {"mindlint.toml": AGREE, "a.md": f"{TABLE}| P1 | {cell} |\n\n## P1\n\nRisk: {value}\n"})


def test_a_heading_above_the_unit_serves_as_its_field(repo):
    table = "| Id | Phase |\n|---|---|\n| P1 | 1 |\n| P2 | «1» |\n| P3 | Phase 12 |\n\n"
    text = table + "# Phase 1: a\n\n## P1\n\n# Phase 12: b\n\n## P2\n\n## P3\n"
    repo.expect("pack/index", {"mindlint.toml": CONFIG + "agree = ['Phase']\n", "a.md": text})


def test_a_column_that_is_not_there(repo):
    assert "no column Risk" in repo.expect("pack/index", {"mindlint.toml": AGREE, "a.md": "«- P1»\n\n## P1\n"}).words


def test_a_running_order_makes_up_for_no_missing_row(repo):
    text = f"{TABLE}| P1 | |\n| P2 | |\n| «P2» | |\n\n## P1\n\n## P2\n\n«## P3»\n\n## Order\n\n- P3\n- P2\n- P1\n"
    repo.expect("pack/index", {"mindlint.toml": CONFIG, "a.md": text})


@pytest.mark.parametrize(
    ("index", "row"),
    [
        (
            "| # | Id | Title | Risk | Needs |\n|-|-|-|-|-|\n| 1 | **P1** | a | | |",
            "|  | **P2** | b \\| c | low | P1 |",
        ),
        ("Id | Risk\n-|-\nP1 a | high", "| P2 b \\| c | low |"),
        ("- [x] `P1` a\n  more", "- [ ] `P2` b | c"),
    ],
)
def test_the_fix_adds_a_row_like_its_neighbours(repo, index, row):
    units = "\n\n## P1 a\n\n## P2: b | c\n\n**Risk**: low, one file.\n\n**Needs**: P1\n"
    assert repo.write({"mindlint.toml": CONFIG, "a.md": index + units}).check("--fix", "--unsafe-fixes").found == []
    assert repo.read("a.md") == f"{index}\n{row}{units}"
