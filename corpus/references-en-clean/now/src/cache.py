SIZE = 32


def lookup(key):
    return STORE.get(key)
