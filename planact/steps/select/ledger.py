"""The records that a select step works on, and whether they are all that there are."""

from dataclasses import dataclass, replace

from planact.loop.hooks import Run
from planact.state import Call, CallRecord, Exposure, Observation
from planact.steps.select.books import Books
from planact.steps.select.clauses import Selection
from planact.steps.select.fetching import Fetcher, look_ups
from planact.steps.select.outline import actions


@dataclass
class Ledger:
    run: Run
    fetcher: Fetcher
    is_covered: bool = True
    """No selection so far can have missed a record for lack of pages."""

    def __post_init__(self) -> None:
        self.books = self._books()

    def _books(self) -> Books:
        return Books(self.fetcher.tables, self.fetcher.keyed, [*look_ups(self.run), *actions(self.run)])

    def completed(self, selection: Selection, *, is_one: bool = False) -> Selection:
        """A look-up that only searches is asked again, with the conditions."""
        name, look_up = selection.table.name, selection.table.look_up
        if look_up not in self.fetcher.whole:
            equal = [each for each in selection.conditions if each.test == "=" and each.values]
            self.fetcher.narrow(selection.table, {each.column: each.values[0] for each in equal})
            books = self._books()
            tables = [books.tables[name], books.with_linked(books.tables[name])] if name in books.tables else []
            if table := next((each for each in tables if selection.table.columns.keys() <= each.columns.keys()), None):
                self.books, selection = books, replace(selection, table=table)
        values = [value for each in selection.conditions if not each.is_negated for value in each.values]
        self.is_covered &= is_one or self.fetcher.covers(look_up, values)
        return selection

    def record(self, selection: Selection, take: str, exception: str = "") -> None:
        """The trace shows a selection like a call."""
        args = {"table": selection.table.name, "where": selection.written, "except": exception, "take": take}
        call = Call(name="select", args={name: value for name, value in args.items() if value})
        result = Observation(text=f"{len(selection.rows)} of {len(selection.table.rows)} records")
        private = Exposure(private=True)
        self.run.made.append(CallRecord(move=0, index=0, call=call, observation=result, exposure=private))
