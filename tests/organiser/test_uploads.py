from organiser.uploads import FOLDER, fetch, keep


def test_an_upload_that_was_cut_short_is_not_used_and_can_be_sent_again(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    handle = keep(b"name\nada\nbob")
    (tmp_path / FOLDER / handle).write_bytes(b"name\nada")
    assert fetch(handle) is None
    assert fetch(keep(b"name\nada\nbob")) == b"name\nada\nbob"
