"""Turns a call into the command's arguments, and runs it."""

import os
import sys
from collections.abc import Mapping
from datetime import timedelta
from functools import cache

from . import _native
from ._records import as_json, cost_table, plain, rows_of

flags_of = cache(_native.flags)
# The flags whose list is one argument, with their jobs. Any other flag is repeated.
WITH_COMMAS = [("copies", "hoop"), ("thread-list", "sort")]
BYTES = (bytes, bytearray, memoryview)


class Call:
    """The arguments of one job, and the files that it reads from memory."""

    def __init__(self, job: str, flags: Mapping[str, object]) -> None:
        self.job = job
        self.flags: list[str] = []
        self.files: list[str] = []
        self.given: dict[str, bytes] = {}
        for keyword, value in flags.items():
            self.add_flag(keyword, value)

    def add_flag(self, keyword: str, value: object) -> None:
        flag, known = keyword.rstrip("_").replace("_", "-"), flags_of(self.job)
        if flag not in known:
            from difflib import get_close_matches

            near = [name.replace("-", "_") for name in get_close_matches(flag, known, 1)]
            advice = f"; did you mean {near[0]!r}?" if near else ""
            raise TypeError(f"{self.job}() got an unexpected keyword argument {keyword!r}{advice}")
        if flag == "costs" and (isinstance(value, Mapping) or hasattr(value, "to_dict")):
            value = self.give("costs", "", cost_table(value))
        elif isinstance(value, timedelta):
            value = value.total_seconds()
        value = plain(value)
        if isinstance(value, list) and (flag, self.job) in WITH_COMMAS:
            value = ",".join(map(str, value))
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, (list, dict)):
                raise TypeError(f"{keyword} takes text or a number, not a {type(item).__name__}")
            if item is not None and item is not False:
                self.flags.append(f"--{flag}" if item is True else f"--{flag}={item}")

    def add_file(self, source: object, name: str) -> None:
        """Adds a path, a file's bytes, or records. Messages call the last two `<name>`."""
        if isinstance(source, (str, os.PathLike)):
            self.files.append(os.fsdecode(source))
            return
        if isinstance(source, BYTES):
            self.files.append(self.give(name, "", bytes(source)))
        else:
            records = source if isinstance(source, Mapping) else rows_of(source)
            self.files.append(self.give(name, ".json", as_json(records)))

    def give(self, name: str, extension: str, content: bytes) -> str:
        """Puts a file in memory under a label of its own: `<file>`, then `<file 2>` and so on."""
        label, count = f"<{name}>{extension}", 1
        while label in self.given or label in self.files:
            count += 1
            label = f"<{name} {count}>{extension}"
        self.given[label] = content
        return label

    def run(self) -> _native.Run:
        # Drawing costs time, so it is done only where a notebook may show it.
        draws = "IPython" in sys.modules
        return _native.run([self.job, *self.flags, "--", *self.files], self.given, draws)
