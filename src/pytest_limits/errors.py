"""The errors that stop a run. Each names its cause, and none is ever a pass."""


class LimitsError(Exception):
    """Something the user can put right. The message is complete without a traceback."""


class SourceError(LimitsError):
    """A source file that cannot be swept. Whoever knows the file's path adds it."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class FigureError(LimitsError):
    """Text that is no figure, or arithmetic that cannot be folded."""


def located(path: str, line: int, message: str) -> str:
    return f"{path}:{line}: {message}" if line else f"{path}: {message}"


def crash_message(error: BaseException) -> str:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"pytest-limits crashed at {frame.filename}:{frame.lineno}: {error!r}"
