"""The dependencies of a server's graphs."""

import logging
from contextlib import AbstractContextManager

from langgraph.config import get_config

from planact.deps import AgentDeps
from planact.runs.warming import warming_up
from planact.server.users import SOLE_USER, Users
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

    def warming_up(self) -> AbstractContextManager[None]:
        """With keys, the whole workspace would hold every user's files."""
        users = self.users
        settings = users.settings.confined_to(users.folder / SOLE_USER) if users.keys else users.settings
        return warming_up(self, settings, logging.getLogger("planact").warning)
