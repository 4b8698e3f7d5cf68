#!/usr/bin/env python
"""The same as the `ringside` command."""

from ringside.cli import main

if __name__ == "__main__":
    main()
