"""`python -m mindlint`."""

import sys

from mindlint.commands.main import main

if __name__ == "__main__":
    sys.exit(main())
