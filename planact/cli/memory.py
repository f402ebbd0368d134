"""`planact memory`."""

import click

from planact.cli.options import ListByDefault, with_settings
from planact.cli.outcome import to_json
from planact.cli.terminal import clean, err
from planact.errors import PlanactError
from planact.memory import Fact, Memory
from planact.runs.stores.opening import DatabaseStore
from planact.settings import Settings


@click.group(cls=ListByDefault)
def memory() -> None:
    """List, add and forget the facts that outlast a run."""


@memory.command("list")
@click.argument("words", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@with_settings
def list_(settings: Settings, words: tuple[str, ...], as_json: bool) -> None:
    """List the facts, the latest first, or those that `recall` finds for WORDS."""
    kept = Memory(DatabaseStore(settings))
    facts = kept.search(" ".join(words)) if words else kept.facts()
    if as_json:
        print(to_json([fact.model_dump(exclude={"format"}) for fact in facts]))
    elif facts:
        print(clean("\n".join(f"{fact.id}  {fact.text}" for fact in facts)))
    else:
        err.print("No fact matches." if words else "There are no facts yet.")


@memory.command()
@click.argument("fact", nargs=-1, required=True)
@with_settings
def add(settings: Settings, fact: tuple[str, ...]) -> None:
    """Keep FACT, and print its id."""
    print(Memory(DatabaseStore(settings)).add(" ".join(fact)).id)


@memory.command()
@click.argument("facts", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Forget every fact.")
@with_settings
def forget(settings: Settings, facts: tuple[str, ...], everything: bool) -> None:
    """Forget FACTS, each given by its id or by a part of its text that no other has."""
    if bool(facts) == everything:
        raise click.UsageError("Name the facts to forget, or give --all.")
    kept = Memory(DatabaseStore(settings))
    known = kept.facts()
    for fact in known if everything else [_meant(name, known) for name in facts]:
        kept.forget(fact)
        err.print(clean(f"Forgot: {fact.text}"))


def _meant(name: str, facts: list[Fact]) -> Fact:
    found = [fact for fact in facts if name in (fact.id, fact.text)]
    found = found or [fact for fact in facts if name.strip() and name.casefold() in fact.text.casefold()]
    if len(found) != 1:
        how_many = f"{len(found)} facts match" if found else "No fact matches"
        raise PlanactError(f'{how_many} "{name}". Give an id from `planact memory list`.')
    return found[0]
