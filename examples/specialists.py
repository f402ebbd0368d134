"""One agent working for another."""

from planact import Agent

accountant = Agent(tools=["calculator"], instructions="You are an accountant. Give amounts in euros.")
manager = Agent(tools=[accountant.as_tool("accountant", "Work out what something will cost.")])

for event in manager.stream("Work out what 17 desks will cost at 249 euros each."):
    if event.type == "action":
        print(f"{event.agent or 'manager'} calls {event.name}")
    elif event.type == "finished":
        print(event.result.answer)
