"""The protos' enums as the words that the `fairsweep` command prints."""

from google.protobuf.descriptor import EnumDescriptor

from fairsweep._errors import InvalidArgumentError


class Words:
    def __init__(self, enum: EnumDescriptor) -> None:
        prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
        self._words: dict[int, str] = {
            value.number: value.name.removeprefix(prefix).lower().replace("_", " ")
            for value in enum.values
            if value.number != 0
        }

    def __getitem__(self, number: int) -> str:
        # A later release's server may know more.
        return self._words.get(number, "unknown")

    def parse(self, text: str, what: str) -> int:
        wanted = str(text).lower().replace("-", " ").replace("_", " ")
        for number, words in self._words.items():
            if words == wanted:
                return number
        choices = ", ".join(words.replace(" ", "-") for words in self._words.values())
        raise InvalidArgumentError(f"unknown {what} {text!r}; there are: {choices}")
