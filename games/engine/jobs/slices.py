"""How long to go on with work that holds no lock, and whose result is only kept in the cache.

Both are in the processor's time, so that on a busy machine each slice still gets something done.
"""

# What a reader does before the rest is left to a job.
READERS_SECONDS = 0.1
STEP_SECONDS = 0.3
