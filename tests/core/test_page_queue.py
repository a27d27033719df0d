import asyncio

import pytest

from core.web import page_queue
from core.web.page_queue import PAGES_AT_ONCE, PageQueue

pytestmark = pytest.mark.standalone


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def visit(queue, count, begun, finish):
    async def page(number):
        async with queue.place():
            begun.append(number)
            await finish.acquire()

    return [asyncio.create_task(page(number)) for number in range(count)]


async def test_pages_begin_in_order_as_others_end_or_are_given_up(monkeypatch):
    monkeypatch.setattr(page_queue, "PATIENCE_SECONDS", 3600)
    queue, begun, finish = PageQueue(), [], asyncio.Semaphore(0)
    pages = visit(queue, PAGES_AT_ONCE + 2, begun, finish)
    for more, happen in enumerate((lambda: None, pages[0].cancel, finish.release)):
        happen()
        await settle()
        assert queue.full and begun == list(range(PAGES_AT_ONCE + more))
    for page in pages:
        page.cancel()
    await settle()
    assert not queue.full


async def test_stalled_pages_let_the_next_begin_and_give_no_place_back_twice(monkeypatch):
    monkeypatch.setattr(page_queue, "PATIENCE_SECONDS", 0.01)
    queue, begun, finish = PageQueue(), [], asyncio.Semaphore(0)
    pages = visit(queue, 3 * PAGES_AT_ONCE, begun, finish)
    async with asyncio.timeout(60):
        while len(begun) < len(pages):
            await asyncio.sleep(0.01)
    for _ in pages:
        finish.release()
    await asyncio.gather(*pages)

    monkeypatch.setattr(page_queue, "PATIENCE_SECONDS", 3600)
    pages = visit(queue, 3 * PAGES_AT_ONCE, begun := [], finish)
    await settle()
    assert len(begun) == PAGES_AT_ONCE
    for page in pages:
        page.cancel()
