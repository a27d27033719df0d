import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError, CommandParser

from battles.engine import InvalidBattle
from battles.engine.script import play_script
from core.processes import commands
from core.ruleset import standard

MAX_LINE_BYTES = 2**20


class Command(commands.Command):
    help = "Plays battle scripts, one line of JSON each, and prints one answer a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the scripts, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            failed = self.play(sys.stdin.buffer)
        else:
            try:
                scripts = Path(file).open("rb")  # noqa: SIM115 - only opening may fail as a user's mistake
            except OSError as error:
                raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
            with scripts:
                failed = self.play(scripts)
        if failed:
            raise CommandError(f"{len(failed)} of the scripts could not be played; the first is on line {failed[0]}.")

    def play(self, scripts: IO[bytes]) -> list[int]:
        """Answer each script at once, for a caller that waits before it sends the next. Returns the bad lines."""
        failed = []
        for number, line in enumerate(_lines(scripts), start=1):
            if line is not None and not line.strip():
                continue
            try:
                if line is None:
                    raise InvalidBattle(f"The line is longer than {MAX_LINE_BYTES} bytes.")
                answer = play_script(standard().battle, line.removeprefix(b"\xef\xbb\xbf"))
            except InvalidBattle as error:
                answer = {"error": str(error)}
                failed.append(number)
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()
        return failed


def _lines(file: IO[bytes]) -> Iterator[bytes | None]:
    """Each line, or None for one that is too long to hold."""
    while line := file.readline(MAX_LINE_BYTES + 1):
        too_long = len(line) > MAX_LINE_BYTES
        while too_long and line and not line.endswith(b"\n"):
            line = file.readline(MAX_LINE_BYTES)
        yield None if too_long else line
