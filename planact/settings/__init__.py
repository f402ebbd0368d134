"""Every setting, once: each field is an `Agent` argument, a flag, a `PLANACT_` variable and a key in `planact.toml`."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    field_validator,
)

from planact.errors import PlanactError
from planact.settings.mcp import McpServer, read_servers

T = TypeVar("T")

DEFAULT_MODEL = "qwen3.5:4b"
OPENAI_URL = "https://api.openai.com/v1"

GraphName = Literal["react", "plan_execute", "auto"]
Mode = Literal["native", "schema", "text", "auto"]
Consent = Literal["ask", "allow", "deny"]


class NeedsTrust:
    """Marks an address, a path, code, a command or a consent: what someone else's settings file may not set."""


def split_commas(value: object) -> object:
    return _entries(value) if isinstance(value, str) else value


def _entries(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]


Names = Annotated[tuple[str, ...], BeforeValidator(split_commas)]
Address = Annotated[str, NeedsTrust]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


def is_code(entry: str) -> bool:
    """Whether an entry of `tools` is FILE.py, FILE.py:name or module:name, and not a tool's name."""
    return ":" in entry or entry.endswith(".py")


def with_document_tools(tools: Iterable[T]) -> list[T | str]:
    """For tools that are given together with `docs`. Whoever names a built-in one has chosen how the folder is read."""
    entries = list(tools)
    names = (each for each in entries if isinstance(each, str) and not is_code(each))
    return [*entries, *(() if any(names) or not entries else ("search_documents", "sql", "calculator"))]


def listed_with_document_tools(listed: str) -> str:
    """The same, for entries with commas between them."""
    return ",".join(with_document_tools(_entries(listed)))


def split_code(entry: str) -> tuple[str, str]:
    """The file or module, and the name in it if there is one."""
    place, _, name = (entry, "", "") if entry.endswith(".py") else entry.rpartition(":")
    return place, name


def anchor(entries: tuple[str, ...], folder: Path = Path()) -> tuple[str, ...]:
    """Files by their full paths, since a run may be resumed from another folder."""
    return tuple(
        str((folder / Path(entry).expanduser()).absolute()) if split_code(entry)[0].endswith(".py") else entry
        for entry in entries
    )


def _read_json(value: object) -> object:
    return json.loads(value) if isinstance(value, str) else value


class Settings(BaseModel):
    """The operator's choices. `planact.settings.loading.load_settings` gathers them from their sources."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    model: str | None = Field(
        None, min_length=1, description="An Ollama tag, hf:REPO, FILE.gguf or openai:NAME. Default: what set-up chose."
    )
    base_url: Annotated[str | None, NeedsTrust] = Field(None, description="The model server's address.")
    ollama_host: Annotated[str | None, NeedsTrust] = Field(None, description="Ollama's address, without base_url.")
    openai_base_url: Annotated[str | None, NeedsTrust] = Field(
        None, description="The address for openai: models, without base_url."
    )
    openai_api_key: SecretStr | None = Field(None, description="The key for openai: models.")
    graph: GraphName = Field("auto", description="Which agent runs the task.")
    mode: Mode = Field("auto", description="How the model is asked for tool calls.")
    tools: Annotated[Names, AfterValidator(lambda entries: anchor(entries))] | None = Field(
        None, description="Names, FILE.py or module:name, comma-separated. Default: all built-in and MCP tools."
    )
    mcp: Annotated[dict[str, McpServer], BeforeValidator(lambda value: read_servers(value)), NeedsTrust] = Field(
        {}, description="MCP servers by name, as JSON. In planact.toml, [mcp.NAME]."
    )
    techniques: Names = Field(
        ("auto",),
        description="Help for a weak model: auto (by its size), none, NAME,NAME or auto,-NAME. Default: auto.",
    )
    offer_facts: bool | None = Field(
        None,
        description="Show the model remembered facts that bear on the task. Default: in chat, and to small models.",
    )

    instructions: str = Field("", description="Your own system text.")
    prompt: str | None = Field(
        None, description="A whole text-mode template, with {tools}, {tool_names}, {input} and {agent_scratchpad}."
    )
    temperature: float | None = Field(
        None, ge=0, le=2, description="Sampling temperature. Default: 0 on a local server."
    )
    seed: int | None = Field(None, description="Sampling seed.")
    think: bool = Field(False, description="Let a thinking model think.")
    extra_body: Annotated[dict[str, Any], BeforeValidator(_read_json), NeedsTrust] = Field(
        {}, description="More fields for each request to the model's server, as JSON."
    )
    show_prompt: bool = Field(False, description="Show each prompt as it is sent.")
    context_window: int | None = Field(
        None, ge=256, description="Tokens that the model sees at once. Default: the model's, on Ollama at most 8192."
    )
    model_size: float | None = Field(
        None, gt=0, description="The model's parameters, in billions. Default: what its server or its name says."
    )
    max_reply_tokens: int | None = Field(None, ge=16, description="Room for a reply. Default: a quarter of the window.")

    max_steps: int = Field(8, ge=1, description="Model turns in one ReAct loop, before the forced answer.")
    max_plan_steps: int = Field(12, ge=1, description="Steps in a plan.")
    max_replans: int = Field(2, ge=0, description="How often a plan may be replanned.")
    parallel_steps: int | None = Field(
        None,
        ge=1,
        le=64,
        description="Plan steps at once. Default: the server's slots, which it sets if they are not told.",
    )
    max_tokens: int | None = Field(None, ge=1, description="Token budget for a run, input and output together.")
    max_seconds: float | None = Field(None, gt=0, description="Time budget for a run.")
    model_timeout: float = Field(600, gt=0, description="Seconds that one model call may take.")
    tool_timeout: float = Field(60, gt=0, description="Seconds that one tool call may take.")

    workspace: Annotated[Folder, NeedsTrust] = Field(
        default_factory=Path.cwd, description="The only folder that the file tools reach. Default: the current one."
    )
    docs: Annotated[Folder | None, NeedsTrust] = Field(None, description="A folder of your documents, to answer from.")
    encoding: str = Field("", description="The encoding of text files that are not Unicode. Default: detected.")
    search_by_meaning: bool = Field(True, description="Whether search_documents finds other words than the query's.")
    search_models: Annotated[Folder, NeedsTrust] = Field(
        default_factory=lambda: user_cache_path("planact", appauthor=False) / "search-models",
        description="Where the two small models for search by meaning are kept.",
    )
    embedding_model: str | None = Field(
        None, description="An Ollama embedding model, for search_documents to use in place of planact's own."
    )

    search_backend: Literal["auto", "ddgs", "searxng", "serpapi", "bocha"] = Field(
        "auto", description="What web_search uses. auto takes one that is configured, else ddgs."
    )
    searxng_url: Annotated[str | None, NeedsTrust] = Field(None, description="A SearXNG instance to search with.")
    serpapi_api_key: SecretStr | None = Field(None, description="A key to search with SerpAPI.")
    bocha_api_key: SecretStr | None = Field(None, description="A key to search with Bocha, from mainland China too.")
    serpapi_url: Address = Field("https://serpapi.com", description="SerpAPI's address.")
    bocha_url: Address = Field("https://api.bochaai.com", description="Bocha's address.")
    wikipedia_url: Address = Field("https://{lang}.wikipedia.org", description="Wikipedia's address.")
    geocoding_url: Address = Field("https://geocoding-api.open-meteo.com", description="Where places are looked up.")
    weather_url: Address = Field("https://api.open-meteo.com", description="Open-Meteo's address.")
    stock_url: Address = Field("https://query1.finance.yahoo.com", description="Yahoo Finance's address.")
    contact: str | None = Field(None, description="Your URL or email, for Wikipedia, which then allows more requests.")
    scraper_allow: Annotated[Names, NeedsTrust] = Field(
        (), description="Private hosts, addresses or ranges that web_scraper may reach, comma-separated."
    )

    approval: Annotated[Consent, NeedsTrust] = Field("ask", description="Whether tools may change things.")
    read_only: Annotated[Names, NeedsTrust] = Field(
        (), description="Tools that only read, and so run unasked, comma-separated. For those that you cannot mark."
    )
    ask_user: bool | None = Field(None, description="Let the model ask what a task means, and wait for the answer.")
    review_plan: bool = Field(False, description="Pause after planning, so that you can accept or change the plan.")
    download: Annotated[Consent, NeedsTrust] = Field(
        "ask", description="Whether the command line may download Ollama and models."
    )
    database_url: Annotated[SecretStr | None, NeedsTrust] = Field(
        None, description="A PostgreSQL database for runs. Default: SQLite under home."
    )
    redis_url: Annotated[SecretStr | None, NeedsTrust] = Field(
        None, description="The Redis that `serve` queues runs in."
    )
    api_keys: Annotated[SecretStr | None, NeedsTrust] = Field(
        None, description="The users of `serve`, as NAME:KEY, comma-separated."
    )
    worker_slots: int = Field(64, ge=1, description="Runs that one instance of `serve` works on at once.")
    max_user_runs: int = Field(32, ge=1, description="Unfinished runs that one user of `serve` may have.")
    max_request_bytes: int = Field(1_000_000, ge=1000, description="The largest request that `serve` takes.")
    home: Annotated[Folder, NeedsTrust] = Field(
        default_factory=lambda: user_data_path("planact", appauthor=False),
        description="Where planact keeps its data and the private Ollama.",
    )

    _config_file: Path | None = None
    _callers: tuple["Settings", ...] = ()
    _insists: bool = False
    _confined: bool = False

    def confined_to(self, workspace: Path) -> "Settings":
        """For a server's user, whose workspace lies beside the others'. No specialist of theirs has another."""
        docs, everyones = self.docs and self.docs.resolve(), workspace.parent.resolve()
        if docs and (everyones.is_relative_to(docs) or docs.is_relative_to(everyones)):
            raise PlanactError(
                "Every user can read docs, which overlaps the users' own files. Set --workspace to a folder outside it."
            )
        settings = self.model_copy(update={"workspace": workspace})
        settings._confined = True
        return settings

    def under(self, caller: "Settings") -> "Settings":
        """A specialist's settings while it works for `caller`, in whose folders it works unless it has its own."""
        shared = {name: getattr(caller, name) for name in {"workspace", "home"} - self.model_fields_set}
        settings = self.model_copy(update=shared | {"approval": self.stricter(caller.approval)})
        if caller._confined:
            settings = settings.confined_to(caller.workspace)
        settings._callers = caller.with_callers
        settings._insists = caller._insists or self.stricter("allow") == "ask"
        return settings

    def stricter(self, approval: str) -> str:
        """That policy, unless these settings were given a stricter one."""
        own = self.approval if "approval" in self.model_fields_set else approval
        return min(own, approval, key=("deny", "ask", "allow").index)

    @property
    def insists_on_asking(self) -> bool:
        """These are a specialist's that was told to ask, so its caller's `allow` is no answer."""
        return self._insists

    @property
    def is_confined(self) -> bool:
        """These are the settings of a server's user."""
        return self._confined

    @property
    def with_callers(self) -> tuple["Settings", ...]:
        """What is off limits to an agent is off limits to its specialists."""
        return (self, *self._callers)

    @property
    def config_file(self) -> Path | None:
        """The settings file that was named, and so is trusted whatever it holds. No tool may write it."""
        return self._config_file

    @field_validator("docs", "workspace")
    @classmethod
    def _is_a_folder(cls, folder: Path | None) -> Path | None:
        if folder is not None and not folder.is_dir():
            raise ValueError(f"there is no folder {folder}")
        return folder

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str) -> str:
        try:
            "a".encode(name or "utf-8")
        except LookupError:
            raise ValueError(f'there is no encoding "{name}". Give a name such as cp1252, cp850 or gb18030') from None
        return name

    @field_validator("prompt")
    @classmethod
    def _holds_task_and_steps(cls, template: str | None) -> str | None:
        for name in ("input", "agent_scratchpad"):
            if template is not None and f"{{{name}}}" not in template:
                raise ValueError(f"the template needs {{{name}}}")
        return template


def needs_trust(name: str, value: Any) -> bool:
    if name == "model":
        return str(value).lower().endswith(".gguf")
    if name == "tools":
        return any(is_code(entry.strip()) for entry in re.split(r"""[,'"]""", str(value)))
    return NeedsTrust in Settings.model_fields[name].metadata
