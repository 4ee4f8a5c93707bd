import time

RETRIES = 3


def enqueue(job):
    job.queued_at = time.time()
    return job
