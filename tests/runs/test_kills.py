import os
import time

import pytest

from planact import Agent, PlanactError
from planact.runs.stores.opening import open_archive
from planact.settings import Settings
from planact.testing import ScriptedModel
from tests.runs.children import Child, eight_at_once
from tests.runs.kills import SCENARIOS, Experiment, Note, Piece, agent_for, begun, run_until_stuck, run_until_write


def statuses(settings):
    with open_archive(Settings(**settings)) as archive:
        return {run.thread: run.status for run in archive.listing()}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_killed_run_resumes_to_the_same_result_and_repeats_only_calls_in_flight(either_store, scenario):
    assert Experiment(scenario, either_store).kill_at_random(seed=0).faults == []


def test_kill_between_a_write_and_its_checkpoint_loses_nothing_at_either_end_of_a_turn(either_store):
    experiment = Experiment("parallel calls", either_store)
    writes = Child(run_until_write, "parallel calls", either_store, "counted", None).outcome()
    assert [experiment.kill_after_write(last).faults for last in (2, writes - 1)] == [[], []]


def test_thread_is_busy_until_its_process_dies_and_calls_beside_a_stuck_one_are_kept(either_store):
    stuck, later = Piece("a", 1, 1), []
    agent, _ = agent_for("parallel calls", either_store, later.append)
    with Child(run_until_stuck, "parallel calls", either_store, "t", stuck) as child:
        next(note for note in child if isinstance(note, Note) and note.piece == stuck)
        for _ in range(1000):
            if len(agent._runner.read("t").state.calls) == 2:
                break
            time.sleep(0.02)
        with pytest.raises(PlanactError, match="busy"):
            agent.resume("t")
        with pytest.raises(PlanactError, match="busy"):
            agent.run("Other.", thread="t")
        assert statuses(either_store) == {"t": "running"}
    assert statuses(either_store) == {"t": "stopped"}
    assert agent.resume("t").status == "done"
    assert [piece for piece in begun(later) if piece.rank < 2] == [stuck]


@pytest.mark.parametrize("earlier", [[], ["First."]])
def test_task_that_was_never_saved_is_not_answered_with_an_earlier_turn(earlier):
    agent = Agent(ScriptedModel(lambda messages: "Done."))
    for task in earlier:
        agent.run(task, thread="t")
    with open_archive(Settings(home=os.environ["PLANACT_HOME"])) as archive:
        archive.note_start("t", "Second.", {})
    with pytest.raises(PlanactError, match=r"before it was saved\. Run it again"):
        agent.resume("t")
    assert agent.run("Second.", thread="t").status == "done"


def test_eight_processes_share_a_new_store(either_store):
    answers = eight_at_once(either_store)
    assert answers == {name: [f"{name} has 42."] * 2 for name in answers}
    assert statuses(either_store) == dict.fromkeys(answers, "done")
