"""The whole site in one file, and back again, on either database."""

from planetwars.backup.archive import BackupError
from planetwars.backup.restoring import restore_backup
from planetwars.backup.saving import backup_response, save_backup

__all__ = ["BackupError", "backup_response", "restore_backup", "save_backup"]
