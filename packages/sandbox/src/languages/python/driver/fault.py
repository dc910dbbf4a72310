"""Describes an exception with the entrant's own frames, and none of ours or the library's."""

from traceback import StackSummary, TracebackException

HOME = "/tmp/bot"
MESSAGE_CHARS = 1000
STACK_CHARS = 3800


def own_path(path):
    """A file's path in the upload, or None for a file from elsewhere."""
    return path.removeprefix(f"{HOME}/") if path and path.startswith(f"{HOME}/") else None


def fault_of(error):
    report = TracebackException.from_exception(error, lookup_lines=False)
    keep_own_frames(report)
    # The message is public, so it has none of the source that a SyntaxError quotes.
    lines = [line for line in report.format_exception_only() if not line.startswith(" ")]
    fault = {"kind": "error", "message": lines[0].strip()[:MESSAGE_CHARS]}
    if isinstance(error, SyntaxError) and own_path(error.filename):
        fault.update(file=own_path(error.filename), line=error.lineno)
    elif report.stack:
        fault.update(file=own_path(report.stack[-1].filename), line=report.stack[-1].lineno)
    parts = [part[:MESSAGE_CHARS] for part in report.format()]
    stack = "".join(part if part.endswith("\n") else f"{part}\n" for part in parts)
    fault["stack"] = stack.replace(f'File "{HOME}/', 'File "').rstrip()[-STACK_CHARS:]
    return fault


def keep_own_frames(report):
    reports = [report]
    for each in reports:
        each.stack = StackSummary(frame for frame in each.stack if own_path(frame.filename))
        reports += [linked for linked in (each.__cause__, each.__context__, *(each.exceptions or ())) if linked]
