"""The secrets in a file, and the views of it that hide them."""

from mindlint.model.file import File, fact, per_file
from mindlint.secrets.redaction import Redactor, starred
from mindlint.secrets.scanner import Secret, find_secrets


@fact(Secret)
def secrets(file: File) -> list[Secret]:
    return find_secrets(file.text)


@per_file
def printable_text(file: File) -> str:
    return starred(file.text, secrets(file))


@per_file
def redactor(file: File) -> Redactor:
    return Redactor(file.text, secrets(file))
