"""Orient: which kinds of step are possible, going by the tools and folders. No model is asked."""

from planact.loop.hooks import Run
from planact.state import ModelStep
from planact.steps.select.fetching import look_ups
from planact.text.figures import figures
from planact.tools.base import Tool, ToolContext

_QUERY_CHARACTERS = 400


def orient(run: Run) -> ModelStep | None:
    """The loop's first move, if any kind of step suits its tools."""
    if run.trajectory.loop.trail or run.brief.attached or not takes_steps(run):
        return None
    kinds = possible(run)
    if kinds == ["select"]:
        return ModelStep(purpose="orient", then="select")
    if kinds == ["read"] and len(run.tools) == 1 and not run.brief.history:
        return start_reading(run).model_copy(update={"purpose": "orient"})
    return ModelStep(purpose="orient", then="choose") if kinds else None


def takes_steps(run: Run) -> bool:
    return bool(run.model.client.provider.profile.schemas) and not run.settings.prompt


def possible(run: Run) -> list[str]:
    own = [tool for tool in run.tools.values() if not tool.is_familiar]
    lists = any(not tool.parameters.get("required") for tool in look_ups(run))
    conditions = {
        "read": run.tool("search"),
        "query": built_in(run, "sql") and _has_tables(run),
        "select": lists or (look_ups(run) and any(tool.changes for tool in own)),
        "write": run.tool("search") and built_in(run, "write_file"),
    }
    return [kind for kind, holds in conditions.items() if holds and is_on(run, kind)]


def is_on(run: Run, kind: str) -> bool:
    return kind in (run.brief.turn.techniques or ())


def built_in(run: Run, name: str) -> Tool | None:
    """A user's namesake may work in another way."""
    tool = run.tools.get(name)
    return tool if tool and tool.built_in else None


def start_reading(run: Run) -> ModelStep:
    return ModelStep(then="hop") if is_on(run, "hop") else searching_for_task(run)


def searching_for_task(run: Run) -> ModelStep:
    """A date in it may be where a period starts, and would then only find what else happened on that day."""
    undated = task = run.brief.task
    for figure in figures(task):
        undated = undated.replace(figure.text, "") if figure.days else undated
    return searching(run, "read", *dict.fromkeys(filter(str.strip, [undated, task])))


def searching(run: Run, then: str, *queries: str) -> ModelStep:
    """A move that searches, if there is anything to search, and hands over."""
    search = run.tool("search")
    return ModelStep(then=then, calls=tuple(search.call(each[:_QUERY_CHARACTERS]) for each in queries if search))


def _has_tables(run: Run) -> bool:
    from planact.tools.builtin.sql import tables_in

    # The current folder is only a default, and may hold anything.
    is_given = run.settings.docs or "workspace" in run.settings.model_fields_set
    return bool(is_given and tables_in(ToolContext(run.settings)))
