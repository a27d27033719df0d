import pytest
from django.core.management import CommandError, call_command

from core.actions.refusals import Refusal
from core.processes import commands
from planetwars.help import main_help
from tests.support.services import free_port

pytestmark = pytest.mark.standalone

COUNT_JOBS = ("shell", "--no-imports", "--command", "from core.models import Job; Job.objects.count()")


class Failing(commands.Command):
    def __init__(self, error):
        super().__init__()
        self.error = error

    def handle(self, **options):
        with self.progress("Failing", total=2) as advance:
            advance()
            raise self.error


def test_a_refusal_becomes_one_message():
    with pytest.raises(CommandError, match=r"^You have 3 ships\.$"):
        call_command(Failing(Refusal("few_ships", "You have %(ships)d ships.", ships=3)))


def test_a_bug_keeps_its_traceback():
    with pytest.raises(KeyError):
        call_command(Failing(KeyError()))


@pytest.mark.parametrize(
    ("database", "message"),
    [(None, "There is no site in"), (b"", "not up to date"), (b"not a database" * 99, "file is not a database")],
    ids=["missing", "unmigrated", "damaged"],
)
def test_a_database_that_is_not_ready_gets_one_line(start_site, tmp_path, database, message):
    if database is not None:
        (tmp_path / "home").mkdir()
        (tmp_path / "home" / "planetwars.sqlite3").write_bytes(database)
    site = start_site(*COUNT_JOBS)
    assert site.wait() == 1
    assert message in site.output and site.output.count("\n") == 1


def test_an_unreachable_database_gets_one_line(start_site):
    site = start_site("serve", "--port", 0, DATABASE_URL=f"postgres://wars:hunter2@127.0.0.1:{free_port()}/wars")
    assert site.wait() == 1
    assert "Cannot use the database wars" in site.output and site.output.count("\n") == 1
    assert "hunter2" not in site.output


def test_help_lists_our_commands_before_djangos():
    ours, djangos = main_help("planetwars").split("Django and its libraries")
    assert [line.split()[0] for line in ours.splitlines()[1:4]] == ["demo", "serve", "season"]
    assert "skirmish   Plays battle scripts" in ours and "dumpdata" not in ours
    assert "dumpdata" in djangos and "skirmish" not in djangos
