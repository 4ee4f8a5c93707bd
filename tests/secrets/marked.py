from mindlint.secrets.scanner import find_secrets, shape_of


def shapes_in(marked, in_session=False):
    """Asserts that the secrets are exactly what stands between « and », and returns their shapes."""
    text = marked.replace("«", "").replace("»", "")
    secrets = [secret for secret in find_secrets(text) if in_session or not shape_of(secret).session_only]
    for start, end, *_ in reversed(secrets):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    assert text == marked, text
    return [shape_of(secret) for secret in secrets]


def names_in(marked):
    return [shape.name for shape in shapes_in(marked)]
