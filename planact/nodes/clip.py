"""Cutting an observation down to its share of the window."""

from planact import prompts
from planact.language import Language
from planact.nodes.sources import heading
from planact.state import Call, Observation
from planact.tools.base import Document, Scene, Section
from planact.tools.excerpt import excerpt, fair_shares
from planact.tools.shelf import shelve

_LEAST_QUOTE_TOKENS = 25


def clip(observation: Observation, call: Call, scene: Scene, language: Language, can_look_up: bool) -> Observation:
    ruler, sources = scene.ruler, list(observation.sources)
    long_note, short_note = prompts.CUT_FOR_LOOKUP(language), prompts.CUT(language)
    note = long_note if can_look_up else short_note
    text = observation.text.encode(errors="replace").decode().replace(long_note, note)
    headings = [ruler.count(f"[00] {heading(source)}\n") for source in sources]
    if sum(map(ruler.count, [text, *(source.quote for source in sources)])) + sum(headings) <= scene.room:
        return observation.model_copy(update={"text": text})

    whole = [Section(f"{heading(source)}\n{source.quote}") for source in sources] + [Section(text)]
    page = observation.page or shelve(Document(call.name, "", whole), scene.settings.home)
    room = scene.room - ruler.count(note)
    while len(sources) > 1 and sum(headings) + _LEAST_QUOTE_TOKENS * len(sources) > room:
        del sources[-1], headings[-1]
    query = " ".join([*(str(value)[:200] for value in call.args.values()), scene.task])
    texts = [text.replace(note, ""), *(source.quote for source in sources)]
    shares = fair_shares([ruler.count(part) for part in texts], room - sum(headings))
    text, *quotes = (excerpt(part, query, share, ruler) for part, share in zip(texts, shares, strict=True))
    cut = tuple(source.model_copy(update={"quote": quote}) for source, quote in zip(sources, quotes, strict=True))
    return observation.model_copy(update={"text": f"{text}\n{note}".lstrip(), "sources": cut, "page": page})
