from battles.services.practice import start_practice
from tests.battles.support import duel, finish
from tests.support.world import page_client


def test_smoke(world):
    battle = duel(world, in_person=True)
    p = start_practice(player=world.ada, level="recruit", guided=True)
    for who in (None, world.ada):
        for path in ("/room/", "/battles/", "/practice/", f"/battles/{battle.pk}/", f"/battles/{p.pk}/", f"/odds/{battle.planet_id}/",f"/planets/{battle.planet_id}/", f"/players/{world.ada.pk}/"):
            assert page_client(who).get(path).status_code == 200, path
    finish(battle)
    assert page_client(world.ada).get(f"/battles/{battle.pk}/").status_code == 200
