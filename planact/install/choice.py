"""Which model to use when the settings name none."""

from planact.install.records import Record
from planact.settings import DEFAULT_MODEL, Settings

FALLBACK_MODEL = "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct"


class Choice(Record):
    filename = "model.json"

    model: str
    named_by_user: bool


def model_name(settings: Settings) -> str:
    """The model in the settings, else the one that set-up chose, else the default."""
    if settings.model:
        return settings.model
    choice = Choice.load(settings.home)
    return choice.model if choice else DEFAULT_MODEL


def named_model(settings: Settings) -> str | None:
    """The model that the user asked for, now or at an earlier set-up. Such a model is never swapped for another."""
    choice = Choice.load(settings.home)
    return settings.model or (choice.model if choice and choice.named_by_user else None)
