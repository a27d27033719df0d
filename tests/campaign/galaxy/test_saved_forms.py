"""Files as editors save them, and the limits on them."""

import io

import pytest

from core.files import FileError, read_path, read_upload
from core.files.limits import MAX_BYTES
from core.files.rulesets import read_ruleset
from core.ruleset import standard
from tests.campaign.galaxy.samples import JSON, TOML, XML, complaint, read

pytestmark = pytest.mark.standalone

SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "utf-16 with a mark": lambda text: text.encode("utf-16"),
    "utf-16 big-endian with a mark": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "stray spaces": lambda text: ("\n  " + text.replace("\n", " \t\n\u00a0") + "\n\n\x1a").encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_every_format_is_read_however_it_was_saved(save):
    assert read(save(JSON)) == read(save(XML)) == read(JSON)
    assert read_ruleset(save(TOML)).structures.mine.name.de == "Förderturm"


@pytest.mark.parametrize("name", ["Señor", "Crème", "São Tomé", "Ørsted", "D’Arcy", "Città"])
def test_a_short_windows_1252_file_is_not_taken_for_another_latin_code_page(name):
    assert read(XML.replace("Röte", name).encode("cp1252")).planets[1].name == name


@pytest.mark.parametrize("name", ["Tete ✅ 🚀", "−500.25", "Москва", "東京", "“Quote”"])
def test_valid_utf8_is_never_taken_for_a_code_page(name):
    assert read(JSON.replace("Röte", name).encode()).planets[1].name == name


def test_a_declared_code_page_counts_where_the_bytes_are_not_utf8():
    text = XML.replace("Röte", "Заря")
    assert read(text.replace("utf-16", "koi8-r").encode("koi8_r")).planets[1].name == "Заря"
    assert read(text.replace("utf-16", "windows-1251")).planets[1].name == "Заря"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (b"PK\x03\x04\x14\x00\x06", "save the sheet as CSV"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x81\x8d", "this is not a text file"),
        (XML.encode("utf-16")[:-1], "this is not a text file"),
    ],
    ids=["empty", "blank", "zip", "picture", "cut"],
)
def test_what_is_not_text_is_refused(data, message):
    assert message in complaint(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" " * (MAX_BYTES + 1), "limit of 10 MB"),
        ('{"planets": [' + "{}," * 5000 + "{}]}", "limit of 5,000 planets"),
        ("<Galaxy><Planets>" + "<Planet/>" * 5001 + "<never closed", "limit of 5,000 planets"),
        ('{"links": [' + "0," * 50_000 + "0]}", "limit of 50,000 links"),
        ("[" * 33 + "]" * 33, "limit of 32 levels"),
        ('{"a":' * 100_000, "limit of 32 levels"),
        ("<Galaxy>" + "<a>" * 32, "line 1: the nesting is deeper than the limit of 32 levels"),
        ('{"stars": [' + "0," * 1_000_000 + "0]}", "limit of 1,000,000 values"),
        ("<Galaxy>" + "<a/>" * 400_000, "limit of 400,000 values"),
        ("<Galaxy><Planets>" + "<Planet><a/></Planet>" * 200_000, "limit of 5,000 planets"),
    ],
    ids=lambda text: text[:20].strip() or "size",
)
def test_limits(text, message):
    assert message in complaint(text)


def test_a_ruleset_has_a_limit_of_values_that_comments_do_not_count_towards():
    assert read_ruleset(b"#" + b"=," * 100_000) == standard()
    with pytest.raises(FileError, match="limit of 100,000 values"):
        read_ruleset(b"a = [" + b"1," * 100_000 + b" and a mistake that only the parser would find")


def test_nesting_up_to_the_limit_is_read():
    assert read(XML.replace("<Links>", "<a>" * 31 + "</a>" * 31 + "<Links>")) == read(XML)


def test_an_upload_is_read_no_further_than_the_limit():
    assert len(read_upload(io.BytesIO(bytes(MAX_BYTES)))) == MAX_BYTES
    upload = io.BytesIO(bytes(2 * MAX_BYTES))
    with pytest.raises(FileError, match="10 MB"):
        read_upload(upload)
    assert upload.tell() == MAX_BYTES + 1


def test_a_path_that_is_no_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"cannot read .*absent\.json: No such file"):
        read_path(tmp_path / "absent.json")
    with pytest.raises(FileError, match="cannot read"):
        read_path(tmp_path)
