"""What a release has stored, answered and accepted keeps working. Each release has a folder here, never changed again.

To add one, copy the latest `make.py` into a folder named after the release's commit, adapt it, and run it as its
docstring says. The tests find the folder by themselves.

data-folder.zip   the site's PLANETWARS_HOME, on SQLite
backup.zip        its backup at the same moment
facts.json        that moment, and the sessions, tokens and ids that the tests use
answers.jsonl     the API's answers at that moment
migrations.json   the SHA-256 of each migration file
files/            galaxies and a ruleset
"""
