"""A dated field that is older than `max-age` allows, or that is no date, or one to come.

A standing check that nobody has verified for months is believed all the same. Dates are read year first,
since `03/04/2026` is a different day in different countries.
"""

import datetime
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.fields import date_in
from mindlint.packs.progress import open_units
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack

_AGE = "max-age = { Verified = 30 }"


@rule(
    level="warning",
    bad=pack(_AGE, "## T1 Backups\n\nVerified: 2020-01-31\n"),
    good=pack(f'{_AGE}\ndone = ["(retired)"]', "## T1 Backups (retired)\n\nVerified: 2020-01-31\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for reader, unit in open_units(db, file):
        for name, most_days in reader.table.max_age.items():
            for field in unit.called(name):
                key = f"{unit.id} {name}"
                if not (written := date_in(field.value.of(file.text))):
                    yield Finding(field.label, f"{name} of {unit.id} is no date", "write it as YYYY-MM-DD", key=key)
                    continue
                date, span = written[0], written[1].shifted(field.value.start)
                age = (datetime.date(*db.today()) - date).days
                if age > most_days:
                    message = f"{name} of {unit.id} is {age} days old, and the limit is {most_days}"
                    yield Finding(span, message, "verify it again, then write today's date", key=key)
                elif age < -1:  # it is already tomorrow in some time zone
                    yield Finding(span, f"{name} of {unit.id} is in the future", "write the day it was done", key=key)
