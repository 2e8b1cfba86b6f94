"""What runs beside the user's code, in the user's Python.

These files are copied into pods and run by whatever Python is there, so they use only the standard
library of Python 3.7, and import each other by their bare names.
"""

import pkgutil

FILES = ("main.py", "command.py", "stacks.py", "hook/sitecustomize.py")


def sources() -> dict[str, str]:
    return {name: (pkgutil.get_data(__name__, name) or b"").decode() for name in FILES}
