"""How often the right tool is among those offered, with the functions of a BFCL file pooled into sets of 100."""

import argparse
import random
import sys
from pathlib import Path

from langchain_core.tools import StructuredTool

from planact import build_graph
from planact.evals.dataset import read_questions
from planact.testing import ScriptedModel

SET_SIZE, LEAST_SHARE, MOST_GROWTH = 100, 0.95, 2


def system_prompts(functions, questions):
    tools = [StructuredTool(name=f.tool_name, description=f.description, args_schema=f.json_schema) for f in functions]
    model = ScriptedModel(lambda seen: "Done.")
    graph = build_graph("react", model=model, tools=tools, mode="text")
    for question in questions:
        graph.invoke({"messages": [("user", question.question)]})
    return [prompt[0].text for prompt in model.prompts]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    questions = read_questions(parser.parse_args().file)
    random.Random(0).shuffle(questions)
    total, offered, growths = len(questions), 0, []
    others = {question.functions[0].tool_name: question.functions[0] for question in questions}
    while questions:
        # A name can stand for only one function in a set, so a namesake waits for the next.
        asked = list({q.functions[0].tool_name: q for q in questions[:SET_SIZE]}.values())
        questions = [question for question in questions if question not in asked]
        own = {question.functions[0].tool_name: question.functions[0] for question in asked}
        pool = [*own.values(), *(function for name, function in others.items() if name not in own)][:SET_SIZE]
        prompts = system_prompts(pool, asked)
        offered += sum(f"- {name}(" in prompt for name, prompt in zip(own, prompts, strict=True))
        growths.append(max(map(len, prompts)) / len(system_prompts(pool[:8], asked[:1])[0]))
    print(f"Offered for {offered} of {total} questions. Largest prompt: {max(growths):.2f} times that with 8 tools.")
    return offered < LEAST_SHARE * total or max(growths) >= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
