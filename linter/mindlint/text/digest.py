"""A short name for a content."""


def digest(data: bytes | str) -> str:
    import hashlib  # loads OpenSSL, which the session commands have no use for

    return hashlib.blake2b(
        data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data, digest_size=12
    ).hexdigest()


def digest_of_value(value: object) -> str:
    """For a value whose `repr` is the same in every run, so not for a set."""
    return digest(repr(value))
