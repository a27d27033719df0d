"""Brings a language's catalogues up to the source, compiles them, and lists the texts that still lack a translation."""

import argparse
import difflib
import shutil
import sys

from tests.languages.catalogues import Catalogue, fault, forms, key, short_id
from tests.languages.sources import extract

BETWEEN_FORMS = " || "


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.languages", description=__doc__)
    parser.add_argument("language", nargs="?", default="de")
    parser.add_argument(
        "--fill",
        type=argparse.FileType(encoding="utf-8-sig"),
        metavar="FILE",
        help="the listed lines, with translations in place of the English; - reads standard input",
    )
    options = parser.parse_args()
    if not shutil.which("xgettext"):
        sys.exit("This needs GNU gettext. On Debian and Ubuntu: sudo apt install gettext")
    found = {Catalogue(options.language, domain): texts for domain, texts in extract().items()}
    report = update(found, options.fill or [])
    print("\n".join(report) or "Every text is translated, and the catalogues are compiled.")
    sys.exit(bool(report))


def update(found, lines):
    """Take in the lines and save each catalogue. Returns what is left to do."""
    rows = (line.strip().partition(" ") for line in lines if line.strip() and not line.startswith("#"))
    answers = {id_: tuple(words.strip().replace("\\n", "\n").split(BETWEEN_FORMS)) for id_, _, words in rows}
    known = {short_id(text) for texts in found.values() for text in texts}
    report = [f"# No text has the id {id_}." for id_ in answers if id_ not in known]
    for catalogue, texts in found.items():
        for text in texts:
            if words := answers.get(short_id(text)):
                if problem := fault(catalogue.language, forms(text.id), words):
                    report.append(f"# Refused {short_id(text)}: {problem}")
                else:
                    catalogue.translated[key(text)] = words
        missing = catalogue.missing(texts)
        report += _listing(catalogue, missing, catalogue.obsolete(texts))
        # An obsolete translation is the best start for a reworded text, so it stays until nothing is missing.
        catalogue.save(catalogue.translated.keys() if missing else {key(text) for text in texts})
    return report


def _listing(catalogue, missing, obsolete):
    earlier = {_line(each[1]): _line(words) for each, words in catalogue.translated.items() if each in obsolete}
    last_file = None
    for text in missing:
        if (file := text.locations[0][0]) != last_file:
            yield f"# {(last_file := file)}"
        if text.context:
            yield f"#   context: {text.context}"
        english = _line(forms(text.id))
        for similar in difflib.get_close_matches(english, earlier, n=1, cutoff=0.7):
            yield f"#   was: {earlier[similar]}"
        yield f"{short_id(text)} {english}"


def _line(words):
    return BETWEEN_FORMS.join(words).replace("\n", "\\n")


if __name__ == "__main__":
    main()
