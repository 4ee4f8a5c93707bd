def choose_worker(job):
    return hash(job) % 4
