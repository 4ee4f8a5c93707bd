"""What the tables of the config share."""

from typing import Annotated

from msgspec import Meta, Struct

Text = Annotated[str, Meta(min_length=1)]
Words = Text | Annotated[list[Text], Meta(min_length=1)]


class Table(Struct, forbid_unknown_fields=True, rename="kebab"):
    pass
