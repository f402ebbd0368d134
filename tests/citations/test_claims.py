import pytest

from planact import Agent, tool
from planact.result import Source
from planact.testing import ScriptedModel, call
from planact.text.evidence import Evidence


@tool(changes=False)
def find(query: str) -> list[Source]:
    """Search."""
    return [
        Source(title="Ferries", url="https://a.test/1", quote="Gulls abound. The last ferry leaves on 3 May 2025."),
        Source(title="Tides", url="https://a.test/2", quote="The tide at Brill peaks at 4.2 metres, says Ada Moss."),
    ]


def answered(text):
    return Agent(ScriptedModel([call("find", query="x"), text]), tools=[find], graph="react").run("What is known?")


def test_claim_has_the_sentence_that_it_rests_on():
    [claim] = answered("Well. The ferry goes on May 3rd [1].").claims
    assert (claim.text, claim.unsupported) == ("The ferry goes on May 3rd.", [])
    assert [(passage.n, passage.text) for passage in claim.passages] == [(1, "The last ferry leaves on 3 May 2025.")]


@pytest.mark.parametrize(
    ("sentence", "unsupported"),
    [
        ("It peaks at 4.20 metres [2].", []),
        ("It peaks at 4.5 metres [2].", ["4.5"]),
        ("It peaks at 4.2 metres [1].", ["4.2"]),
        ("The ferry leaves on 2025-05-03 [1].", []),
        ("渡轮2025年5月4日出发[1]。", ["2025年5月4日"]),
        ("Die Flut steigt in der Nacht auf 4,2 Meter [2].", []),
        ("Sale el 3 de mayo de 2025 [1].", []),
        ("Feribot 3 Haziran 2025 tarihinde kalkar [1].", ["3 Haziran 2025"]),
        ("It leaves on 3 June [1].", ["3 June"]),
    ],
)
def test_claim_names_what_its_source_does_not_bear_out(sentence, unsupported):
    assert answered(sentence).claims[0].unsupported == unsupported


@pytest.mark.parametrize(
    ("written", "checked"),
    [
        ("The tide peaks at 4.2 metres [1].", "The tide peaks at 4.2 metres [2]."),
        ("The tide peaks at 7 metres [2].", "The tide peaks at 7 metres (unverified) [2]."),
    ],
)
def test_plans_answer_has_a_wrong_marker_moved_or_its_sentence_flagged(written, checked):
    plan = [{"id": "a", "task": "Find", "tool": "find", "args": {"query": "x"}}]
    agent = Agent(ScriptedModel([written]), tools=[find])
    assert agent.run("What is known?", plan=plan).answer == checked


@pytest.mark.parametrize(
    "form",
    [
        "【{}†L1-L2】",
        "【4:{}†source】",
        "[cite: {}]",
        "[citation:{}]",
        " (Source {})",
        "[^{}^]",
        "<sup>[{}]</sup>",
        "[{}, p. 4]",
        "［{}］",
    ],
)
def test_marker_in_another_form_is_read_and_one_without_a_source_goes(form):
    result = answered(f"It leaves in May{form.format(1)}. Bicycles go free{form.format(6)}.")
    assert result.answer.replace(" [", "[") == "It leaves in May[1]. Bicycles go free."
    assert [source.n for source in result.sources] == [1]


@pytest.mark.parametrize(
    "invented",
    [
        "\n\nReferences\n[1] Reed, B. (2020). Waves. Ocean Press.",
        "\n\nKaynaklar\n[3] Reed, Waves of the World, 2020",
        "\n\n参考文献：\n1. 李明. 潮汐研究[J]. 海洋学报, 2020.",
        "\n\n[^3]: Reed, Waves of the World",
        " Others agree (Reed et al., 2020).",
    ],
)
def test_reference_that_the_model_made_up_is_flagged(invented):
    result = answered(f"It peaks at 4.2 metres [2].{invented}")
    assert result.answer.count("(unverified") == 1
    assert [source.n for source in result.sources] == [2]


def test_list_of_real_sources_is_not_flagged():
    assert "unverified" not in answered("It peaks at 4.2 metres [2].\n\nSources:\n[2] Tides").answer


@pytest.mark.parametrize("written", ["3,500.75", "3.500,75", "3 500,75", "3\u202f500,75", "3'500.75", "٣٥٠٠.٧٥"])
def test_figure_counts_in_any_countrys_notation(written):
    assert Evidence("sum: 3500.75").lacks(f"Total {written}.") == []
    assert Evidence("sum: 3500.57 of 3").lacks(f"Total {written}.") == [written]
