"""Keys that look real and are not secret: the samples in providers' manuals, and tokens that are public by design."""

from mindlint.secrets.patterns import compiled

# A fragment each, so that this file holds no whole key. AWS's samples need none: they all say EXAMPLE.
_SAMPLE_FRAGMENTS = (
    "4eC39HqLyjWD",  # Stripe
    "BQokikJOvBiI",  # Stripe
    "16C7e42F292c",  # GitHub
    "1B4a2e77838347",  # GitHub
    "Eby8vdM02xNO",  # the Azure Storage emulator
    "C2y6yDjf5/R+",  # the Azure Cosmos DB emulator
    "DaGmWKa4JsXZ",  # Google
    "SflKxwRJSMeK",  # jwt.io
    "dBjftJeZ4CVP",  # RFC 7515
    "mF_9.B5f-4",  # RFC 6750
    "2YotnFZFEjr1",  # RFC 6749
    "tGzv3JOkF0XG",  # RFC 6749
    "7Fjfp0ZBr1Kt",  # RFC 6749
    "czZCaGRSa3F0",  # RFC 6749
    "QWxhZGRpbjpv",  # RFC 7617
    "dGhlIHNhbXBs",  # RFC 6455
    "AAHdqTcvCH1v",  # Telegram
    "ABC-DEF1234g",  # Telegram
    "N7UND0UgjKTV",  # a local Supabase
    "ac0974bec39a",  # the first account of Anvil and Hardhat
    "59c6995e998f",  # the second
    "5de4111afa1a",  # the third
    "candy maple cake sugar",  # Truffle
    "myth like bonus scare",  # Ganache
    "e89b-12d3-a456",  # the UUID of most manuals
    "e29b-41d4-a716",  # and of the rest
)
# Stripe, PostHog, Supabase, Mapbox, Langfuse; then SSH public keys and digests.
_PUBLIC_PREFIXES = ("pk_", "phc_", "sb_publishable_", "pk.", "pk-lf-", "AAAAB3Nza", "AAAAC3Nza", "sha256-", "sha512-")
# jwt.io's sample subject, and Supabase's browser and local keys.
_HARMLESS_CLAIMS = ('"sub":"1234567890"', '"John Doe"', '"role":"anon"', '"supabase-demo"')
# A manual's user and password in base64, as in a `Basic` header or a Kubernetes secret.
_ENCODED_OPENINGS = ("YWRtaW", "dXNlc", "cGFzc", "cm9vd", "dGVzd", "c2VjcmV0")
_ENCODED_STAND_IN = r"(?:\w+:)?(?:admin|user|pass|root|test|secret)[a-z]{0,8}(?:123)?$|username:"


def is_sample(value: str) -> bool:
    """Whether the value is a well-known sample, or public by design."""
    if value.startswith(_PUBLIC_PREFIXES) or any(fragment in value for fragment in _SAMPLE_FRAGMENTS):
        return True
    if value.startswith("eyJ"):
        return _is_harmless_web_token(value)
    return value.startswith(_ENCODED_OPENINGS) and compiled(_ENCODED_STAND_IN).match(_decoded(value)) is not None


def _is_harmless_web_token(token: str) -> bool:
    parts = token.split(".")
    if len(parts) < 3 or len(parts[2]) < 20:
        return token.startswith(("eyJhbGci", "eyJ0eXAi"))  # without its signature a token opens nothing
    return any(claim in _decoded(parts[1]) for claim in _HARMLESS_CLAIMS)


def _decoded(base64: str) -> str:
    from binascii import a2b_base64  # seldom needed, and slow to load

    try:
        return a2b_base64(base64.replace("-", "+").replace("_", "/") + "==").decode("latin-1")
    except ValueError:
        return ""
