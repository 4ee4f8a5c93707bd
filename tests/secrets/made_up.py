"""Keys of the right shape that were never issued. They are built at run time, so no file holds one."""

import random
import string

ALNUM = string.ascii_letters + string.digits
URLSAFE = ALNUM + "_-"
BASE64 = ALNUM + "+/"
HEX = "0123456789abcdef"
UPPER = string.ascii_uppercase + string.digits
LOWER = string.ascii_lowercase + string.digits


def made_up(prefix, length, alphabet=ALNUM, seed=""):
    """`prefix` and `length` random characters: the same on every run, and others for another `seed`."""
    return prefix + "".join(random.Random(f"{prefix}{seed}").choices(alphabet, k=length))
