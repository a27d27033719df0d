import pytest

pytestmark = pytest.mark.standalone

OPEN_SOCKET = """() => new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.host}/ws/events/`);
    socket.onmessage = (message) => resolve(JSON.parse(message.data));
    socket.onerror = reject;
})"""
ADD_SCRIPT = """() => {
    const script = document.createElement("script");
    script.textContent = "window.ran = true";
    document.body.append(script);
    return window.ran === true;
}"""


def test_the_policy_admits_our_socket_and_blocks_inline_script(page, console):
    page.goto("/static/css/base.css")
    console.allow("favicon.ico")
    assert page.evaluate(OPEN_SOCKET) == {"latest": 0}
    assert not console.unexpected()

    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        assert page.evaluate(ADD_SCRIPT) is False
    assert len(console.unexpected()) == 1
    console.allow("Content Security Policy")
