import itertools
import json
import sqlite3
from collections import namedtuple
from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd
import pytest
from langchain_core.tools import tool as langchain_tool

from planact import Agent
from planact.result import Source
from planact.testing import ScriptedModel, call

REMARK = "Held for the new breakwater, and not to be spent before the survey in October"
RECORDS = [
    {"fund": "Harbour", "balance": 123456789.25, "remark": REMARK},
    {"fund": "Tin", "balance": 0.35, "remark": None},
]
QUERY = f"SELECT 'Harbour' AS fund, 12345678925e-2 AS balance, '{REMARK}' AS remark UNION ALL SELECT 'Tin', 35e-2, NULL"
Fund = namedtuple("Fund", RECORDS[0])


@dataclass
class Payment:
    paid: object


class Account:
    def __init__(self, **values):
        self.__dict__.update(values, _password="secret")


def cursor(query=QUERY, factory=None):
    database = sqlite3.connect(":memory:")
    database.row_factory = factory
    return database.execute(query)


async def stream(items=RECORDS):
    for item in items:
        yield item


def run(tool):
    return Agent(ScriptedModel([call("report"), "Done."]), tools=[tool], read_only="report").run("Go.")


def shown(make, wrap=lambda function: function):
    def report():
        """The figures."""
        return make()

    return json.loads(run(wrap(report)).calls[0].output)


@pytest.mark.parametrize("wrap", [lambda function: function, langchain_tool], ids=["function", "langchain"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.DataFrame(RECORDS),
        lambda: pd.DataFrame(RECORDS).set_index("fund"),
        lambda: pd.DataFrame(RECORDS, index=[7, 3]).convert_dtypes(),
        lambda: pd.DataFrame(RECORDS).to_records(index=False),
        lambda: [row for _, row in pd.DataFrame(RECORDS).iterrows()],
        cursor,
        lambda: cursor(factory=sqlite3.Row),
        lambda: cursor(factory=sqlite3.Row).fetchall(),
        lambda: duckdb.connect().execute(QUERY),
        lambda: [Fund(**record) for record in RECORDS],
        lambda: (Account(**record) for record in RECORDS),
        stream,
    ],
)
def test_records_are_a_list_of_objects(make, wrap):
    assert shown(make, wrap) == RECORDS


@pytest.mark.parametrize(
    ("make", "wanted"),
    [
        (lambda: [pd.Series({2025: 5, 2026: 6}), pd.Series([5, 6])], [{"2025": 5, "2026": 6}, [5, 6]]),
        (
            lambda: [pd.NaT, pd.NA, float("nan"), np.datetime64("NaT", "ns"), Payment(pd.NaT)],
            [*[None] * 4, {"paid": None}],
        ),
        (lambda: pd.to_datetime(["2026-02-03", None]).as_unit("ns").to_numpy(), ["2026-02-03T00:00:00", None]),
        (lambda: {np.int64(3): np.bool_(True), "all": np.arange(2)}, {"3": True, "all": [0, 1]}),
        (lambda: pd.DataFrame({"a": ["x", "x"], "b": [1, 2]}).groupby("a").b.sum(), [{"a": "x", "b": 3}]),
        (lambda: pd.DataFrame({"a": ["x"], "b": [1]}).groupby("a").agg(["min"]), [{"a": "x", "b min": 1}]),
        (lambda: {"funds": pd.DataFrame(RECORDS).fund}, {"funds": ["Harbour", "Tin"]}),
        (lambda: cursor("SELECT 1 AS id, 2 AS id", sqlite3.Row).fetchone(), {"id": 1, "id_2": 2}),
        (lambda: cursor("SELECT x'89504e470d0a1a0a0000' AS logo"), [{"logo": "(10 bytes that are not text)"}]),
    ],
)
def test_no_value_is_lost_or_made_up(make, wanted):
    assert shown(make) == wanted


def test_object_that_refers_back_to_its_owner_is_shown_once():
    owner = Account(name="Ada")
    owner.boats = [Account(owner=owner)]
    assert shown(lambda: owner) == {"name": "Ada", "boats": [{"owner": "…"}]}


def test_async_generator_is_run_and_its_sources_are_cited():
    async def report():
        """The state of each gate."""
        yield Source(title="Gates", url="https://port.example/gates", quote="Gate 2 is shut.")

    assert run(report).calls[0].output.startswith("[1] Gates")


def test_async_langchain_tool_may_return_a_stream():
    @langchain_tool
    async def report():
        """The figures."""
        return stream()

    assert json.loads(run(report).calls[0].output) == RECORDS


@pytest.mark.parametrize("make", [itertools.count, lambda: stream(itertools.count())])
def test_endless_result_is_refused(make):
    def report():
        """The figures."""
        return make()

    assert "more than 200,000 items" in run(report).calls[0].output
