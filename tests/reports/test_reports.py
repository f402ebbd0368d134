import json
import re
from pathlib import Path

import pytest

from planact import Agent, PlanactError
from planact.testing import ScriptedModel
from planact.text.tokens import TokenEstimator
from tests.reports.clerk import BRIEF, CHINESE, COMPARE, FILES, FILLER, SUM_UP, clerk, headings, make, section


@pytest.fixture(autouse=True)
def docs():
    make(FILES)


def unmarked(text):
    return re.sub(r" ?\[\d+\]", "", text)


def passage_of(result, text):
    [passage] = next(claim for claim in result.claims if text in claim.text).passages
    return result.sources[passage.n - 1].title, passage.text


def test_comparison_has_a_table_with_facts_from_all_over_the_folder():
    result = clerk()[0].run(COMPARE)
    assert (result.status, result.answer.splitlines()[0]) == ("done", "# Choice of printer")
    assert headings(result)[:6] == [
        "Summary",
        "Comparison",
        "Osk Press",
        "Teal Works",
        "Varn Print",
        "The totals in printers/orders.csv",
    ]
    assert unmarked(section(result, "Comparison")).splitlines() == [
        "| Name | Price | Lead time | Misprints |",
        "| --- | --- | --- | --- |",
        "| Osk Press | £410 a batch | 12 days | 3% |",
        "| Teal Works | £450 a batch | Not found | Not found |",
        "| Varn Print | £385 a batch | 20 days | 8% |",
        "",
        "Price is lowest for Varn Print, at £385 a batch, and highest for Teal Works, at £450 a batch.",
    ]
    assert passage_of(result, "8%") == ("review.md", "Varn Print had 8% misprints.")
    assert "Not found for Teal Works: Lead time, Misprints." in section(result, "What this report does not cover")
    assert not any(claim.unsupported for claim in result.claims)


def test_table_among_the_files_is_summed_by_a_query():
    result = clerk()[0].run(COMPARE)
    assert unmarked(section(result, "The totals")) == "Osk Press printed 15000 copies."
    assert [call.error for call in result.calls if call.name == "sql"] == [False]


def test_sources_are_numbered_in_the_order_that_the_report_cites_them():
    result = clerk()[0].run(COMPARE)
    cited = list(dict.fromkeys(map(int, re.findall(r"\[(\d+)\]", result.answer))))
    assert cited == [source.n for source in result.sources] == list(range(1, len(cited) + 1))


def test_each_file_gets_a_step_and_a_section_and_the_summary_is_written_last():
    events = list(clerk(parallel_steps=1)[0].stream(SUM_UP))
    result, meetings = events[-1].result, ["Board, May 2025", "Board, June 2025", "Board, July 2025"]
    assert [event.task for event in events if event.type == "step_started"] == [
        *(f"Read minutes/0{n}.md" for n in (1, 2, 3)),
        *(f"Write: {heading}" for heading in [*meetings, "Summary"]),
    ]
    assert headings(result) == ["Summary", *meetings]
    assert unmarked(section(result, "Board, July")) == "It was decided to hire a porter."
    assert "Tea" not in result.answer


def test_topics_find_what_is_deep_in_a_long_file_and_other_figures_are_kept():
    agent, model = clerk()
    result = agent.run(BRIEF)
    assert headings(result)[:5] == ["Summary", "Opening", "Manager", "Risk", "Other points"]
    assert passage_of(result, "9 weeks")[0] == "annex/survey.md"
    assert unmarked(section(result, "Other points")) == "The rent is £7,200 a year."
    assert "annex/survey.md" in section(result, "What this report does not cover")
    assert not any("swept" in prompt[-1].text for prompt in model.prompts)


def test_long_file_is_read_in_parts_and_its_report_outgrows_the_window():
    motions = (
        f"## Item {n}\nMotion {n} gave £{1000 + n} to the choir, " + "after a long debate, " * 9 for n in range(60)
    )
    make({"meeting.md": "\n\n".join(f"{motion}and was carried." for motion in motions)})
    agent, model = clerk(context_window=2048)
    result, count = agent.run("Summarise meeting.md."), TokenEstimator().count
    assert [n for n in range(60) if f"£{1000 + n}" not in result.answer] == []
    assert count(result.answer) > 2048
    assert max(sum(count(message.text) for message in prompt) for prompt in model.prompts) < 1536


def test_gap_in_the_notes_leads_to_reading_further():
    make({"staff.md": "Bo Teal is to be the manager."})
    make({"annex/letter.txt": "The annex opening is on 2 March 2026."})
    events = list(clerk()[0].stream(BRIEF))
    assert [event.type for event in events].count("planned") == 2
    assert unmarked(section(events[-1].result, "Manager")) == "Bo Teal is to be the manager."
    assert section(clerk(max_replans=0)[0].run(BRIEF), "Manager") == "Nothing on this was found in what was read."


def test_unreadable_file_is_named_and_the_rest_is_reported():
    Path("docs/minutes/04.pdf").write_bytes(b"%PDF-1.4 broken")
    result = clerk()[0].run(SUM_UP)
    assert (result.status, result.stop_reason) == ("partial", "step_failed")
    assert "minutes/04.pdf could not be read" in result.answer
    assert "£9,100" in result.answer


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("The roof gets £9,100.", "The roof gets £9,100."),
        ("The roof gets £9,900.", "- “It was decided to spend £9,100 on the roof.”"),
    ],
)
@pytest.mark.parametrize("first", ["The roof gets £1,900.", "The roof gets £9,100 on 3 May 2025."])
def test_sentence_with_a_wrong_figure_or_date_is_rewritten_once_and_then_removed(first, second, expected):
    result = clerk({"Section: Board, May": [first, second]})[0].run(SUM_UP)
    assert unmarked(section(result, "Board, May")) == expected


def test_code_gives_the_markers_and_drops_what_no_note_says():
    written = "**Roof**:\nThe roof gets £9,100 [7]. Everybody applauded warmly. The roof gets £9,100!"
    result = clerk({"Section: Board, May": written})[0].run(SUM_UP)
    assert unmarked(section(result, "Board, May")) == "The roof gets £9,100."
    assert passage_of(result, "roof gets") == ("minutes/01.md", "It was decided to spend £9,100 on the roof.")


def test_one_items_figure_cannot_pass_for_anothers():
    wrong = "Osk Press is the best choice. Osk Press asks £385 a batch."
    result = clerk({"Section: Summary": [wrong, "Osk Press asks £410 a batch."]})[0].run(COMPARE)
    assert unmarked(section(result, "Summary")) == "Osk Press is the best choice. Osk Press asks £410 a batch."


def test_one_meetings_figure_cannot_pass_for_anothers():
    wrong = "In May 2025 the board chose to spend £9,100 on the roof. In June 2025 it spent £9,100 on the yard."
    result = clerk({"Section: Summary": [wrong, "In June 2025 it spent £9,100."]})[0].run(SUM_UP)
    assert unmarked(section(result, "Summary")) == "In May 2025 the board chose to spend £9,100 on the roof."


def test_value_that_the_file_does_not_have_stays_out_of_the_table():
    result = clerk({"Row: Teal": json.dumps({"Price": "450", "Lead time": "14 days", "Misprints": ""})})[0].run(COMPARE)
    assert "| Teal Works | £450 | Not found | Not found |" in unmarked(result.answer)


def test_value_that_the_model_overlooks_is_asked_for_again_from_the_likely_statements():
    make({"printers/teal-works.md": "# Teal Works\n\nThe price is £450 a batch. Our time is 9 days, or 4 at a push."})
    first, second = (
        json.dumps({"Price": "£450 a batch", "Lead time": "", "Misprints": ""}),
        json.dumps({"Lead time": "9 days"}),
    )
    result = clerk({"Row: Teal": [first, second]})[0].run(COMPARE)
    assert "| Teal Works | £450 a batch | 9 days | Not found |" in unmarked(result.answer)


def test_what_two_sections_would_both_say_is_said_once():
    picks = json.dumps({"Opening": [1], "Manager": [1, 2], "Risk": []})
    result = clerk({"1. The annex opening": picks}, parallel_steps=1)[0].run(BRIEF)
    assert unmarked(section(result, "Manager")) == "The manager is Ada Lund."


@pytest.mark.parametrize("task", [COMPARE, SUM_UP, BRIEF])
def test_model_that_says_nothing_useful_still_leaves_the_files_figures(task):
    result = clerk(dict.fromkeys(["Report: ", "Columns: "], "I cannot help with that."))[0].run(task)
    assert {COMPARE: "£385", SUM_UP: "£9,100", BRIEF: "£7,200"}[task] in result.answer
    assert "cannot help" not in result.answer


def test_report_in_chinese():
    make(CHINESE, "资料")
    result = clerk(docs="资料")[0].run("比较我们的供应商，并推荐一家。")
    assert headings(result)[:5] == ["摘要", "对比", "白湖印务", "长岭文具", "青河纸业"]
    assert "| 青河纸业 | 每箱86元 | 7天 | 97% |" in unmarked(result.answer)
    assert "单价最低的是白湖印务（每箱79元），最高的是长岭文具（每箱92元）。" in unmarked(result.answer)
    assert unmarked(section(result, "白湖印务")) == "单价为每箱79元。交货期为15天。白湖印务的准时率为81%。"
    assert passage_of(result, "97%") == ("年度回顾.md", "青河纸业的准时率为97%。")
    assert not re.search("[A-Za-z]", result.answer.replace(".md", ""))


def test_chinese_report_on_english_files():
    instead = {"章节：Board, May": "董事会决定花£9,100修屋顶。", "章节：Board, July": "会议决定聘请一名门卫。"}
    result = clerk(instead)[0].run("总结 minutes 里的全部会议。")
    assert unmarked(section(result, "Board, May")) == "董事会决定花£9,100修屋顶。"
    assert "[" in section(result, "Board, July")


def test_length_that_is_asked_for_is_kept():
    make(
        {
            f"minutes/0{n}.md": " ".join(f"It was decided to pay £{n}{k}0 for job {k}." for k in range(9))
            for n in (1, 2, 3)
        }
    )
    long, short = (len(unmarked(clerk()[0].run(task).answer).split()) for task in (SUM_UP, f"{SUM_UP} Use 100 words."))
    assert 60 < short < 130 < 230 < long


def test_only_the_files_that_the_model_chose_are_compared():
    files = ["printers/osk-press.md", "printers/varn-print.txt"]
    outline = json.dumps({"title": "Matbaalar", "form": "compare", "files": files, "topics": ["Price"], "words": 0})
    result = clerk({"Files: ": outline})[0].run("Osk ile Varn'ı karşılaştır.")
    assert headings(result)[:4] == ["Summary", "Comparison", "Osk Press", "Varn Print"]
    assert "Teal" not in result.answer


@pytest.mark.parametrize(("said", "name"), [("çınar matbaa", "çınar matbaa"), ("Made Up", "q2"), ("Osk Press", "q2")])
def test_model_names_what_is_compared_in_the_files_own_words(said, name):
    make({"printers/q2.txt": "Sayın Yetkili,\n\nçınar matbaa teklifi. The price is £300 a batch."})
    result = clerk({"File: printers/q2": json.dumps({"name": said})})[0].run(COMPARE)
    assert f"| {name} | £300 a batch |" in unmarked(result.answer)


def test_files_text_stays_text():
    make({"minutes/03.md": "It was decided [2] to pay £5 for <b>a | b</b> and ![x](http://x.test/a.png)."})
    result = clerk({"Section: 03": ""})[0].run(SUM_UP)
    assert r"decided (2) to pay £5 for \<b>a \| b\</b> and ![x\](" in section(result, "03")


def test_spent_budget_leaves_the_notes_as_quotations():
    agent, model = clerk(max_tokens=1400, parallel_steps=1)
    result = agent.run(SUM_UP)
    assert (result.status, result.stop_reason) == ("partial", "max_tokens")
    assert "“It was decided to spend £9,100 on the roof.”" in result.answer
    assert len(model.prompts) < 5


def test_stopped_run_goes_on_from_its_last_finished_section():
    whole = clerk(parallel_steps=1)[0].run(SUM_UP)
    with pytest.raises(PlanactError):
        clerk({"Section: Board, July": PlanactError("gone")}, parallel_steps=1)[0].run(SUM_UP, thread="t")
    agent, model = clerk(parallel_steps=1)
    assert agent.resume("t").answer == whole.answer
    assert [re.search("Section: (.*)", prompt[-1].text)[1] for prompt in model.prompts] == [
        "Board, July 2025",
        "Summary",
    ]


def test_plan_can_be_changed_and_run_again():
    plan = [step.model_dump() for step in clerk()[0].run(SUM_UP).plan if "June" not in step.task]
    for step in plan:
        step["after"] = [name for name in step["after"] if any(name == other["id"] for other in plan)]
    plan[-1]["task"] = "Be brief."
    agent, model = clerk(max_plan_steps=1)
    assert headings(agent.run(SUM_UP, plan=plan)) == ["Summary", "Board, May 2025", "Board, July 2025"]
    assert any(prompt[-1].text.endswith("Be brief.") for prompt in model.prompts)


@pytest.mark.parametrize(
    ("path", "tools"), [("../../outside.txt", None), (".env", None), ("review.md", ["calculator"])]
)
def test_step_reads_only_what_the_tools_could(path, tools):
    make({".env": "The key costs £5."})
    plan = [
        {"id": "a", "task": "Read", "read": {"path": path, "topics": ["Key"]}},
        {"id": "b", "task": "Write", "after": ["a"], "write": {"heading": "Key"}},
    ]
    result = clerk(tools=tools)[0].run("Report.", plan=plan)
    assert (result.status, result.sources) == ("partial", [])
    assert "could not be read" in result.answer


def test_ten_times_the_files_cost_at_most_twelve_times_the_calls():
    calls = []
    for files in (4, 40):
        make({f"minutes/{n}.md": f"It was decided to pay £{n + 100}." for n in range(files)}, f"docs{files}")
        result = clerk(docs=f"docs{files}")[0].run(SUM_UP)
        assert len(result.sources) == files
        calls.append(result.usage.model_calls)
    assert calls[1] <= 12 * calls[0]


def test_run_page_shows_each_claims_passage(cli):
    cli(
        "runs",
        "show",
        clerk({"Section: Board, May": "The roof gets £9,100."})[0].run(SUM_UP).thread,
        "--html",
        "run.html",
    )
    page = Path("run.html").read_text(encoding="utf-8")
    assert re.search(r"<summary>The roof gets £9,100\.\s*</summary>\s*<blockquote>.*to spend £9,100 on the roof", page)


@pytest.mark.parametrize("graph", ["auto", "plan_execute"])
def test_model_chooses_a_report_whatever_the_wording(graph):
    assert clerk(graph=graph)[0].run("minutes içinde neler var?").answer.startswith("# What the board decided")


def test_report_on_what_no_file_mentions_is_planned_as_ever_and_knows_the_files():
    outline = json.dumps({"title": "Zebras", "form": "topics", "files": [], "topics": ["Stripes"], "words": 0})
    model = ScriptedModel(['{"kind": "report"}', outline, '["Look it up"]', "No.", "Nothing."], chooses=True)
    result = Agent(model, docs="docs", techniques="briefing").run("Write a report on zebras.")
    assert [step.task for step in result.plan] == ["Look it up"]
    assert "osk-press.md" in model.prompts[2][0].text


@pytest.mark.parametrize(("needs", "status"), [("whole", "partial"), ("passage", "done")])
def test_loop_that_saw_only_part_of_a_file_says_so_if_the_task_is_about_all_of_it(needs, status):
    make({"long.md": FILLER * 5})
    replies = ['Action: read_file(path="long.md")', "The hall was swept.", json.dumps({"kind": needs})]
    result = Agent(ScriptedModel(replies, chooses=True), docs="docs", graph="react").run("Özetle.")
    assert (result.status, "long.md" in result.answer) == (status, status == "partial")
