"""A plan, followed step by step, and a cited report."""

from planact import Agent

for event in Agent().stream("调查气候变化对北极熊种群的影响，并给出一份总结报告"):
    if event.type == "planned":
        print("\n".join(f"{step.id}. {step.task}" for step in event.steps))
    elif event.type == "step_ended":
        print(f"{event.step}: {event.status}")
    elif event.type == "finished":
        print(event.result.answer)
