"""The package's exception and its warning."""

from pathlib import Path


class Error(Exception):
    """A failure. `kind` is a name such as "illegal_move", "syntax" or "not_found"."""

    def __init__(
        self,
        message: str,
        kind: str,
        file: Path | None = None,
        line: int | None = None,
        japanese: str | None = None,
    ) -> None:
        # With every field among the arguments, it can be pickled and so leave a worker process.
        super().__init__(message, kind, file, line, japanese)
        self.kind = kind
        self.file = file
        self.line = line
        self.japanese = japanese or message

    def __str__(self) -> str:
        return str(self.args[0])


class Note(UserWarning):
    """Something odd that did not stop the work, such as a record that ends in a foul."""
