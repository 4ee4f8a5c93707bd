import random
import subprocess
import sys
from itertools import pairwise

import pytest

from mindlint.secrets.scanner import find_secrets, shape_of
from tests.secrets.made_up import BASE64, made_up

PIECES = [
    *["key", "token", "password", "密码", "mật khẩu", "Bearer ", "sk-", "sk-test123", "eyJ", "a://u:", "@h.io"],
    *[" ", "\n", "=", ": ", '"', "`", "|", "\n|---|\n", "\\", "\\n", "%", "[", ".", "\ud800", "🚀", "İ"],
    *["-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----"],
    *[made_up("ghp_", 36), made_up("sk-proj-", 60), made_up("q", 20), made_up("M", 63, BASE64)],
]


def test_rows_are_ordered_disjoint_and_inside_the_text():
    choose = random.Random(0)
    for _ in range(2000):
        text = "".join(choose.choices(PIECES, k=12))
        secrets = find_secrets(text)
        assert all(0 <= secret.start < secret.end <= len(text) and shape_of(secret).name for secret in secrets)
        assert all(first.end <= second.start for first, second in pairwise(secrets))


@pytest.mark.parametrize(
    "unit", ["-----BEGIN PRIVATE KEY-----", "://", "a://b:@", "eyJ-", "key=Zq7", "key|", "A", "http -a "]
)
def test_a_long_repetition_holds_no_secret(unit):
    assert find_secrets(unit * (50_000 // len(unit))) == []


def test_thousands_of_keys_on_one_line():
    assert len(find_secrets(",".join(made_up("ghp_", 36, seed=seed) for seed in range(2000)))) == 2000


def test_importing_compiles_no_pattern():
    code = "import mindlint.secrets.scanner, mindlint.secrets.patterns as p; assert not p.compiled.cache_info().misses"
    subprocess.run([sys.executable, "-c", code], check=True)
