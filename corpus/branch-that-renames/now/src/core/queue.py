LIMIT = 4


def push(job):
    return [job]
