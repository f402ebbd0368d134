"""The dependencies of a server's graphs."""

from langgraph.config import get_config

from planact.deps import AgentDeps
from planact.server.users import Users
from planact.settings import Settings


class TeamDeps(AgentDeps):
    """Models and tools are shared, and each user has a workspace."""

    def __init__(self, users: Users) -> None:
        super().__init__(lambda: users.settings)
        self.users = users
        # A tool that cannot be loaded stops the start, and not each run.
        _ = self.tools

    def tool_settings(self) -> Settings:
        return self.users.settings_of(get_config()["configurable"]["user_id"])
