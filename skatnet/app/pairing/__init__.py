"""Making a second computer the same person: by seven words, and then a number.

Each step blocks its caller, which must be the main thread, since transcripts are checked on all
cores. Only the link has a thread of its own.
"""
