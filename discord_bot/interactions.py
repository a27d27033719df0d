"""What Discord sends, and what the site answers."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from notifications.discord.buttons import Button, components
from notifications.discord.text import message

EPHEMERAL = 1 << 6
Snowflake = Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    BUTTON = 3
    COMPLETION = 4


class Callback(IntEnum):
    PONG = 1
    MESSAGE = 4
    DEFERRED = 5
    CHOICES = 8


class User(BaseModel):
    id: Snowflake


class Member(BaseModel):
    user: User


class Option(BaseModel):
    name: str
    value: str | int | None = None
    focused: bool = False
    options: list["Option"] = []


class Data(BaseModel):
    custom_id: str = ""
    options: list[Option] = []


class Interaction(BaseModel):
    """It has a `member` in a server, and a `user` in a direct message."""

    id: Snowflake
    type: int
    token: Annotated[str, Field(pattern=r"^[\w.-]*$")] = ""
    locale: str = "en"
    member: Member | None = None
    user: User | None = None
    data: Data = Data()

    @property
    def discord_id(self) -> str:
        user = self.member.user if self.member else self.user
        return user.id if user else ""

    @property
    def command(self) -> Option:
        """The word after `/pw`, with its options."""
        return self.data.options[0] if self.data.options else Option(name="")


class Reply(NamedTuple):
    text: str
    buttons: Sequence[Button] = ()
    picture_url: str = ""

    def document(self) -> dict[str, Any]:
        document = message(self.text) | {"components": components(self.buttons)}
        if self.picture_url:
            document |= {"embeds": [{"image": {"url": self.picture_url}}], "flags": 0}
        return document
