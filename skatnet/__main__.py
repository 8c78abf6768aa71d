import sys

from .cli import main

if __name__ == "__main__":  # a process that checks transcripts imports this too
    sys.exit(main())
