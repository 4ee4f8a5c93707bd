import pytest

from tests.secrets.made_up import BASE64, made_up
from tests.secrets.marked import names_in

BODY = [*(made_up("", 64, BASE64, seed) for seed in range(3)), "Zk9q2w=="]


def block(label="RSA PRIVATE KEY", body=BODY, joint="\n"):
    return joint.join([f"-----BEGIN {label}-----", *body, f"-----END {label}-----"])


@pytest.mark.parametrize("label", ["PRIVATE KEY", "EC PRIVATE KEY", "OPENSSH PRIVATE KEY", "ENCRYPTED PRIVATE KEY"])
@pytest.mark.parametrize(
    "joint", ["\n", "\n    ", "\n> ", "\n> > ", "\n# ", "\n+", "\n-", "\\n", "\\r\\n", '\\n" +\n"', " ", ""]
)
def test_the_span_is_the_whole_block(label, joint):
    assert names_in(f'private_key: "«{block(label, joint=joint)}»"\nThen deploy.') == ["private key"]


@pytest.mark.parametrize("joint", ["\n", "\n> ", "\\n", " "])
def test_headers(joint):
    encrypted = ["Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,9F3C07BE", "", *BODY]
    assert names_in(f"«{block(body=encrypted, joint=joint)}»")


def test_a_pgp_key():
    assert names_in(f"«{block('PGP PRIVATE KEY BLOCK', ['Version: GnuPG v2', '', *BODY, '=k3Zq'])}»")


@pytest.mark.parametrize("lines", [2, 5])
@pytest.mark.parametrize("after", ["", "\n```\n", "\n\nThen deploy it.", "\n\n" + "docs/deployment/production/keys.md"])
def test_a_block_without_its_end_stops_at_its_last_line(lines, after):
    assert names_in("«" + "\n".join(block().split("\n")[:lines]) + "»" + after)


def test_an_elided_middle_is_part_of_the_block():
    assert names_in(f"«{block(body=[*BODY[:2], '...', *BODY[2:]])}»")


def test_two_blocks():
    assert len(names_in(f"«{block()}»\n«{block()}»")) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Look for `-----BEGIN RSA PRIVATE KEY-----`.",
        block(body=[]),
        block(body=["..."]),
        block(body=["<paste the key here>"]),
        block(body=["[redacted a1b2c3d4]"]),
        block(body=["X" * 64] * 3),
        block(body=["PasteTheWholeBase64EncodedPrivateKeyMaterialRightHere"]),
        block(body=[BODY[0][:48] + "..."]),
        block("PUBLIC KEY"),
        block("CERTIFICATE"),
    ],
)
def test_no_key(text):
    assert names_in(text) == []
