"""Turns Inkscape's call into `brushplan sort`, with the binary that lies beside this file.

Inkscape takes standard output as the new drawing, and shows standard error in a dialog.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

# The dialog's fields that have the names of flags.
SWITCHES = ["layers", "travel", "explain", "solid-outlines", "unlink-clones", "local-stops"]
ON_BY_DEFAULT = ["split", "fabric"]
NUMBERS = ["merge-colors", "colors", "slots"]
LENGTHS = ["ignore-overlaps", "clearance"]
FILES = ["palette", "costs"]
LISTS = ["skip", "loaded", "via"]
OTHERS = ["seconds", "keep", "trim", "trim-over"]


def flags(dialog: dict[str, str], selected: list[str]) -> list[str]:
    """Inkscape leaves out a field that is empty. Such a field gives no flag."""
    found = [f"--time-limit={dialog['seconds']}s"] if dialog["seconds"] else []
    found += [f"--{name}" for name in SWITCHES if dialog[name] == "true"]
    found += [f"--no-{name}" for name in ON_BY_DEFAULT if dialog[name] == "false"]
    found += [f"--{name}={dialog[name]}" for name in NUMBERS if float(dialog[name] or 0)]
    found += [f"--{name}={dialog[name]}mm" for name in LENGTHS if float(dialog[name] or 0)]
    for name in FILES:
        # Some versions pass a folder for a file that was not chosen.
        if dialog[name] and not Path(dialog[name]).is_dir():
            found.append(f"--{name}={dialog[name]}")
    for name in LISTS:
        found += [f"--{name}={color.strip()}" for color in dialog[name].split(",") if color.strip()]
    if dialog["trim"] == "true":
        found.append(f"--trim-over={dialog['trim-over'] or 0}mm")
    if dialog["keep"] == "true":
        found += [f"--keep={name}" for name in selected]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name in SWITCHES + ON_BY_DEFAULT + NUMBERS + LENGTHS + FILES + LISTS + OTHERS:
        parser.add_argument(f"--{name}", dest=name, default="")
    parser.add_argument("--id", action="append", default=[])
    parser.add_argument("drawing")
    # Inkscape also passes the open tab and what else is selected, such as the nodes of a path.
    options, _ = parser.parse_known_args()

    binary = Path(__file__).resolve().with_name("brushplan")
    command = [str(binary), "sort", options.drawing, *flags(vars(options), options.id)]
    # After a pip install the binary starts another Python, which must not load Inkscape's modules.
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHONHOME", "PYTHONPATH")
    }
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    run = subprocess.run(
        command, capture_output=True, creationflags=no_console, env=environment, check=False
    )
    sys.stdout.buffer.write(run.stdout)
    sys.stderr.buffer.write(run.stderr)
    return run.returncode


if __name__ == "__main__":
    sys.exit(main())
