"""The record of requests to the model: `texts.yaml` has each distinct text once, and `requests.yaml` their ids."""

import json
from datetime import date, timedelta
from difflib import unified_diff
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
import yaml

FOLDER = Path(__file__).with_name("prompts")
COMMAND = "python -m tests.released.record_prompts"
recording = None
"""While prompts are recorded anew, the requests of each case so far."""


def check(case, requests):
    __tracebackhide__ = True
    sent = [_texts_of(request) for request in requests]
    expected = _load().get(case, []) if recording is None else recording.setdefault(case, sent)
    if sent != expected:
        diff = "\n".join(unified_diff(_lines(expected), _lines(sent), "recorded", "sent", lineterm=""))
        pytest.fail(f'The prompts of "{case}" changed. If that is meant, run `{COMMAND}`.\n{diff}', pytrace=False)


def save(cases):
    ids = {text: sha256(text.encode()).hexdigest()[:6] for case in cases.values() for sent in case for text in sent}
    assert len(set(ids.values())) == len(ids), "two texts share an id"
    _write("texts.yaml", {name: text for text, name in ids.items()})
    _write("requests.yaml", {case: [" ".join(map(ids.get, sent)) for sent in cases[case]] for case in cases})


def _texts_of(request):
    texts = [_message(**message) for message in request["messages"]]
    texts += [f"[tool on offer]\n{_json(offered)}" for offered in request.get("tools") or ()]
    texts += [f"[format]\n{_json(request['format'])}"] if request.get("format") else []
    return [text.replace(str(Path.cwd()), "<folder>") for text in texts]


def _message(role, content="", **fields):
    if role == "system":
        # Yesterday too, for a run that began before midnight.
        for day in (date.today(), date.today() - timedelta(days=1)):
            content = content.replace(day.isoformat(), "<today>")
    others = {name: value for name, value in fields.items() if value}
    return f"[{role}{' ' + _json(others) if others else ''}]\n{content}"


def _json(value):
    # Keys stay in their order, since the model sees it.
    return json.dumps(value, ensure_ascii=False)


def _lines(requests):
    return [line for n, texts in enumerate(requests, 1) for line in "\n".join([f"# request {n}", *texts]).split("\n")]


@cache
def _load():
    texts, cases = (yaml.safe_load((FOLDER / name).read_bytes()) for name in ("texts.yaml", "requests.yaml"))
    return {case: [[texts[name] for name in line.split()] for line in lines] for case, lines in cases.items()}


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def _write(name, content):
    text = yaml.dump(content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6)
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / name).write_text(f"# Written by `{COMMAND}`.\n{text}", encoding="utf-8", newline="\n")
