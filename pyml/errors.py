"""The exception for invalid user input."""

from pyml import texts


class InputError(ValueError):
    """An invalid value. `key` and `details` select and fill a translated message."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        self.key = f"error.{key}"
        self.details = details

    def message(self, language: str) -> str:
        return texts.read_shared_texts(language)[self.key].format(**self.details)

    def __str__(self) -> str:
        return self.message("en")


class ModelError(TypeError):
    """Edited code has trained something that the lab cannot use. `key` names an advice text."""

    def __init__(self, key: str, **details: str) -> None:
        super().__init__(f"train returned no usable model ({key})")
        self.key, self.details = key, details
