import pytest

from clans.markup import post_html
from clans.models import Post
from clans.services.board import delete_post, remove_post, write_post
from seasons.membership.services import kick_member
from tests.battles.support import heard
from tests.campaign.helpers import count_queries, refused
from tests.support.world import api_client, page_client


def test_markdown_is_rendered():
    html = post_html("# Plan\n**now** [map](https://example.org/)")
    assert "<h3>Plan</h3>" in html
    assert "<strong>now</strong>" in html
    assert '<a href="https://example.org/" rel="nofollow noopener noreferrer">map</a>' in html


@pytest.mark.parametrize(
    ("text", "banned"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("<b onclick=x>hi</b>", "<b"),
        ("![x](https://example.org/x.png)", "<img"),
        ("[x](javascript:alert(1))", "href"),
        ("[x](data:image/png;base64,AAAA)", "href"),
        ("```evil\nx\n```", "class"),
    ],
)
def test_markup_stays_text(text, banned):
    assert banned not in post_html(text)


def test_a_short_post_cannot_become_a_huge_page():
    assert len(post_html("[a]: /" + "x" * 2000 + "\n\n" + "[a]" * 660)) < 5000


def test_limits(world):
    for code, text in [("empty_post", " \n"), ("text_too_long", "x" * 4001), ("control_character", "a\0")]:
        with refused(code):
            write_post(player=world.ada, text=text)
    assert len(write_post(player=world.ada, text="x\r\n" * 2000).text) == 3999


def test_authors_officers_and_the_organiser_remove_posts(world):
    posts = [write_post(player=author, text="hi") for author in (world.ada, world.bob, world.bob)]
    with refused("not_your_post"):
        delete_post(player=world.bob, post=posts[0])
    with refused("not_a_member"):
        delete_post(player=world.cy, post=posts[0])
    remove_post(post=posts[0])
    delete_post(player=world.bob, post=posts[1])
    delete_post(player=world.ada, post=posts[2])
    assert not Post.objects.exists()


def test_the_board_is_only_for_present_members(world):
    board = f"/clans/{world.red.pk}/board/"
    made = api_client(world.bob).post(f"/api/v1{board}", {"text": "the *secret* plan"})
    assert (made.status_code, made.json()["html"]) == (201, "<p>the <em>secret</em> plan</p>\n")
    for answer in (page_client(world.bob).get(board), api_client(world.bob).get(f"/api/v1{board}")):
        assert "<em>secret</em>" in answer.text
        assert "no-store" in answer["Cache-Control"]
    kick_member(player=world.ada, member=world.bob)
    for outsider in (world.bob, world.cy):
        api = api_client(outsider)
        for answer in (
            page_client(outsider).get(board),
            api.get(f"/api/v1{board}"),
            api.post(f"/api/v1{board}", {"text": "hi"}),
            api.delete(f"/api/v1{board}{made.json()['id']}/"),
        ):
            assert answer.status_code == 403
            assert "secret" not in answer.text
        assert heard(outsider, "post") == []
    assert api_client(world.cy).delete(f"/api/v1/clans/{world.blue.pk}/board/{made.json()['id']}/").status_code == 404
    assert (api_client().get(f"/api/v1{board}").status_code, page_client().get(board).status_code) == (401, 302)
    assert api_client(world.ada).delete(f"/api/v1{board}{made.json()['id']}/").status_code == 204


def test_a_refused_post_keeps_its_text_and_a_double_click_posts_once(world):
    bob, board = page_client(world.bob), f"/clans/{world.red.pk}/board/"
    refusal = bob.post(f"{board}write/", {"text": "long " * 900, "action_page": board})
    assert "the limit is 4,000" in refusal.text
    assert "long " * 899 in refusal.text
    for _ in range(2):
        bob.post(f"{board}write/", {"text": "once", "action_token": "same"})
    bob.post(f"{board}{Post.objects.get().pk}/delete/")
    assert not Post.objects.exists()


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_query_counts_do_not_grow(world, prefix):
    client, address = page_client(world.ada), f"{prefix}/clans/{world.red.pk}/board/"
    write_post(player=world.bob, text="first")
    client.get(address)
    few = count_queries(client, address)
    Post.objects.bulk_create(Post(clan=world.red, author=world.bob, text="more") for _ in range(101))
    assert count_queries(client, address) == few
    assert "first</p>" not in client.get(address).text
