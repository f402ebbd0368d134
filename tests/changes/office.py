"""A small system of records, and a model that makes given calls."""

from langchain_core.messages import AIMessage

from planact import Agent, tool
from planact.testing import ScriptedModel, call


def together(*replies):
    return AIMessage("", tool_calls=[made for reply in replies for made in reply.tool_calls])


def assigns(*jobs, to="HAR"):
    return together(*(call("assign", job_id=job, contractorId=to) for job in jobs))


def agent_for(tools, *replies, **settings):
    """Makes the calls, and then claims that all is done."""
    left = list(replies)
    return Agent(ScriptedModel(lambda _: left.pop(0) if left else "All done."), tools=tools, graph="react", **settings)


def outcomes(result):
    return [change.outcome for change in result.changes]


class Office:
    def __init__(self):
        rows = [
            (7741, "Loose gutter", "P-101", "open", "DUN"),
            (7745, "Back door sticks", "P-102", "open", "DUN"),
            (7750, "Cracked tile", "P-101", "completed", "DUN"),
        ]
        self.jobs = {
            row[0]: dict(zip(["job_id", "summary", "home", "status", "contractor_id"], row, strict=True))
            for row in rows
        }
        self.made = []

        @tool(changes=False)
        def jobs() -> list[dict]:
            return list(self.jobs.values())

        @tool(changes=False)
        def homes() -> list[dict]:
            return [{"ref": "P-101", "address": "9 Elm Road"}, {"ref": "P-102", "address": "2 Ash Way"}]

        @tool(changes=False)
        def contractors() -> list[dict]:
            return [
                {"id": "DUN", "name": "Dunmore"},
                {"id": "HAR", "name": "Hartley"},
                {"id": "KES", "name": "Kestrel"},
            ]

        def give_back(job_id, result):
            self.jobs[job_id]["contractor_id"] = result["was"]

        @tool(changes=True, undo=give_back)
        def assign(job_id: int, contractorId: str) -> dict:
            """Put a contractor on a job."""
            was, self.jobs[job_id]["contractor_id"] = self.jobs[job_id]["contractor_id"], contractorId
            self.made.append(job_id)
            return {"was": was}

        @tool(changes=True)
        def delete(job_id: int) -> str:
            del self.jobs[job_id]
            return "Deleted."

        self.tools = [jobs, homes, contractors, assign, delete]

    def agent(self, *replies, **settings):
        return agent_for(self.tools, *replies, **settings)

    @property
    def contractors(self):
        return [job["contractor_id"] for job in self.jobs.values()]
