def pick_worker(job):
    return hash(job) % 4
