"""A fact that outlasts its agent. This one keeps it in the process; without `store`, it is kept under `home`."""

from langgraph.store.memory import InMemoryStore

from planact import Agent

store = InMemoryStore()
Agent(tools=["remember"], store=store).run("Remember that my cat is called Miso.")
print(Agent(tools=["recall"], store=store).run("What is my cat called?").answer)
