import os

SIZE = 32
STORE = {}
DEBUG = os.environ.get("DEBUG")


def lookup(key):
    return STORE.get(key)
