import random

import pytest

from mindlint.syntax.shell import commands, is_shell


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a b; c | d && e\nf # g", [["a", "b"], ["c"], ["d"], ["e"], ["f"]]),
        ('"$DIR"/a\\ b.sh \'x; y\' a#b ""', [["$DIR/a b.sh", "x; y", "a#b", ""]]),
        ("python src\\a.py \\\n  --flag", [["python", "src\\a.py", "--flag"]]),
        ("$ make all\nPS C:\\x> dir", [["make", "all"], ["dir"]]),
        ("if [ -f a ]; then A=1 b; fi", [["[", "-f", "a", "]"], ["b"]]),
        ("run <file name> src/<x>.ts ${A:-b c}", [["run", "<file name>", "src/<x>.ts", "${A:-b c}"]]),
        (
            'cd "$(git rev-parse (x))/a" `pwd`',
            [["cd", "$(git rev-parse (x))/a", "`pwd`"], ["git", "rev-parse"], ["x"], ["pwd"]],
        ),
        ("env bash -lc 'a && b c' d", [["env", "bash", "-lc", "a && b c", "d"], ["a"], ["b", "c"]]),
        ("python -c 'a; b'", [["python", "-c", "a; b"]]),
        ("cat <<'END' | x\nrm it\nEND\ny", [["cat"], ["x"], ["y"]]),
        ("don't run\nit's a \"b", [["don't", "run"], ["it's", "a", '"b']]),
    ],
)
def test_words(text, expected):
    assert [[word.text for word in command.words] for command in commands(text)] == expected


def test_the_parts_of_a_command():
    first, second = commands("A=1 run x <in >out 2>&1 2>> log ||\n  stop")
    parts = [[word.text for word in words] for words in first[:4]]
    assert parts == [["run", "x"], ["A=1"], ["in"], ["out", "log"]]
    assert (first.operator, second.operator) == ("", "||")


def test_offsets_lead_through_quotes():
    text = "sh -c '\"$DIR\"/a.sh'"
    (word,) = commands(text, 100)[1].words
    assert word.span.shifted(-100).of(text) == '"$DIR"/a.sh'
    assert word.span_of(5, 9).shifted(-100).of(text) == "a.sh"


def test_fences_that_hold_commands():
    assert [is_shell(info) for info in ("Bash title=x", "pwsh", "ts", "")] == [True, True, False, False]


def test_any_text_is_read_and_each_letter_keeps_its_place():
    pieces = [*"\"'`\\$(){}<>|&;#\n -=a2", "$(", "<<", "sh -c ", "\r", "\xa0"]
    chance = random.Random(1)
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(25)))
        for word in (word for command in commands(text) for words in command[:4] for word in words):
            assert "".join(text[offset] for offset in word.offsets) == word.text
