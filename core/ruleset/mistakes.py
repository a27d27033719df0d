"""What a validator finds wrong, kept apart from its wording, since the ruleset's modules do not import Django."""


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for the catalogue. `core.files.schemas` translates it when it is shown."""
    return sentence


class Mistake(ValueError):
    def __init__(self, sentence: str, /, **values: object) -> None:
        super().__init__(sentence % values)
        self.sentence, self.values = sentence, values
