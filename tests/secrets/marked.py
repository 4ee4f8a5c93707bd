from mindlint.secrets.scanner import find_secrets, shape_of


def names_in(marked):
    """Asserts that the secrets are exactly what stands between « and », and returns the names of their shapes."""
    text = marked.replace("«", "").replace("»", "")
    secrets = [secret for secret in find_secrets(text) if not shape_of(secret).strict]
    for start, end, _ in reversed(secrets):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    assert text == marked
    return [shape_of(secret).name for secret in secrets]
