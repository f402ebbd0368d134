"""Where the task asks for a day of the week, have the calculator give it for the date that a search has found."""

from planact.loop.hooks import Run, Technique
from planact.state import ModelStep
from planact.text.wording import asks_for_a_weekday, names_a_weekday

_MOST_DATES = 3


class Weekdays(Technique):
    presets = ("tiny", "small")

    def next_step(self, run: Run) -> ModelStep | None:
        steps, tool = run.trajectory.steps, run.tool("calculate")
        if not (tool and tool.built_in and len(steps) == 1 and steps[0].move.is_opening):
            return None
        quotes = [source.quote for record in steps[0].records for source in record.observation.sources]
        # "Bins are collected on Tuesdays" is the answer itself.
        if not (quotes and asks_for_a_weekday(run.brief.task)) or names_a_weekday(quotes[0]):
            return None
        from planact.tools.builtin.calculator.periods import dates_in

        calls = tuple(map(tool.call, dates_in("\n".join(quotes))))
        return ModelStep(purpose="day of the week", calls=calls) if 0 < len(calls) <= _MOST_DATES else None
