"""Turn a tool's name and loosely written arguments into a valid call, or say what is wrong with them."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from planact.errors import ToolError
from planact.models.parsing.replies import ParseError
from planact.state import Call
from planact.tools.base import Tool
from planact.tools.schema import Schema

if TYPE_CHECKING:
    from jsonschema import ValidationError


_MAX_DEPTH = 40
_SURROGATE = re.compile("[\ud800-\udfff]")
_NAME_PREFIX = re.compile(r"[.:/]")
_PUNCTUATION = re.compile(r"[\W_]+")
_OBJECT_START = re.compile(r"""\s*\{\s*(?:["'}]|$)""")
_NUMBER = re.compile(r"[-+]?(?:\d{1,300}(\.\d*)?|(\.\d+))([eE][-+]?\d{1,2})?")
_TERM = r"\(?\d{1,15}(?:\.\d{1,15})?\)?"
_SUM = re.compile(rf"{_TERM}(?:(?: ?[+*] ?| [-/] ){_TERM}){{1,20}}")
_DATE = re.compile(r"\d{4} - \d\d? - \d\d?|\d+ / \d+ / \d+")
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SCHEMA_WORDS = {"type", "title", "description", "default", "enum", "format", "required", "examples", "value"}
_WRAPPERS = ("properties", "arguments", "parameters", "args", "kwargs", "input")


def check_call(name: str, args: object, tools: Mapping[str, Tool]) -> Call | ParseError:
    """Fix what has only one possible meaning, and report the rest. Defaults are left to the tool."""
    tool = find_tool(name, tools)
    if tool is None:
        return ParseError("unknown_tool", tool=fix_surrogates(name.strip()[:80]))
    try:
        named = _name_arguments(_plain(args), tool)
        for key, schema in tool.parameters.get("properties", {}).items():
            if _echoes(named.get(key), schema):
                return ParseError("schema_echo", tool.name, key, "the schema in place of a value")
        values = _coerce(named, tool.parameters, tool.parameters)
    except ValueError as error:
        return ParseError("malformed", tool.name, detail=str(error))
    except RecursionError:
        return ParseError("malformed", tool.name, detail="nested too deeply")
    return _check_names(values, tool) or _check_values(values, tool) or Call(name=tool.name, args=values)


def repairs(value: object, schema: Schema) -> list[Any]:
    """What a value that misses its schema may have meant: itself with its types fixed, or what it wraps."""
    meant = [value]
    if isinstance(value, dict):
        meant += [inner for name, inner in value.items() if name in _WRAPPERS or len(value) == 1]
    elif isinstance(value, list) and len(value) == 1:
        meant += value
    with suppress(ValueError, RecursionError):
        return [_coerce(_plain(each), schema, schema) for each in meant]
    return []


def find_tool(name: str, tools: Mapping[str, Tool]) -> Tool | None:
    """The one tool that a name means, whatever its case, its punctuation or a prefix such as `functions.`."""
    if name in tools:
        return tools[name]
    for spelling in (name, *(name[prefix.end() :] for prefix in _NAME_PREFIX.finditer(name, 0, 80))):
        if spelling in tools:
            return tools[spelling]
        folded = fold_name(spelling)
        matches = [tool for known, tool in tools.items() if fold_name(known) == folded]
        if len(matches) == 1:
            return matches[0]
    return None


def fold_name(name: str) -> str:
    return _PUNCTUATION.sub("", name).casefold()


def fix_surrogates(text: str) -> str:
    """Join surrogate pairs and replace lone surrogates, which cannot be stored or printed."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _plain(value: object, depth: int = 0) -> Any:
    """A copy that is sure to survive being written as JSON."""
    if depth > _MAX_DEPTH:
        raise ValueError("nested too deeply")
    if isinstance(value, str):
        return fix_surrogates(value)
    if isinstance(value, dict):
        return {fix_surrogates(str(key)): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if (isinstance(value, float) and not math.isfinite(value)) or (isinstance(value, int) and abs(value) > 1e308):
        raise ValueError("a number is not finite")
    if value is None or isinstance(value, int | float):
        return value
    raise ValueError("not JSON")


def _load(text: str) -> Any:
    if '"' not in text and "\\" not in text:
        text = text.replace("'", '"')
    with suppress(ValueError, RecursionError):
        return _plain(json.loads(text, strict=False))
    return None


def _name_arguments(args: Any, tool: Tool) -> dict[str, Any]:
    schema, properties = tool.parameters, tool.parameters.get("properties", {})
    if isinstance(args, str) and _OBJECT_START.match(args) and (args := _load(args)) is None:
        raise ValueError("the arguments are not valid JSON")
    if args is None or args == "" or args == []:
        return {}
    if not isinstance(args, dict):
        main = next(iter(schema.get("required") or properties), None)
        return {} if main is None else {main: args}
    if args.keys() <= properties.keys() or _is_open(schema):
        return args
    for wrapper in _WRAPPERS:
        if isinstance(args.get(wrapper), dict) and not args.keys() & properties.keys():
            return _name_arguments(args[wrapper], tool)
    return _rename(args, tool)


def _respell(fields: dict[str, Any], properties: Schema) -> dict[str, Any]:
    spellings = {fold_name(key): key for key in properties if key not in fields}
    return {key if key in properties else spellings.pop(fold_name(key), key): value for key, value in fields.items()}


def _rename(args: dict[str, Any], tool: Tool) -> dict[str, Any]:
    """A look-up that needs one argument takes it under any name. For a change, that would be a guess."""
    properties, required = tool.parameters["properties"], tool.parameters.get("required", [])
    args = _respell(args, properties)
    unknown = [key for key, value in args.items() if key not in properties and value is not None]
    missing = [key for key in required if key not in args]
    if len(unknown) == len(missing) == 1:
        is_only = not tool.changes and len(required) == 1 and _fits(args[unknown[0]], properties.get(missing[0]))
        if is_only or fold_name(missing[0]) in fold_name(unknown[0]):
            args[missing[0]] = args.pop(unknown[0])
    return args


def _is_open(schema: Schema) -> bool:
    """Whether a tool asks for more than its named parameters. Silence means no: a function would refuse them."""
    extra = schema.get("additionalProperties", False)
    return "properties" not in schema or "patternProperties" in schema or extra is not False


def _branches(schema: Any, root: Schema) -> list[Schema]:
    """The alternatives that a schema allows, each with at most one type."""
    if not isinstance(schema, dict):
        return []
    if isinstance(reference := schema.get("$ref"), str):
        target: Any = root if reference.startswith("#") else None
        for part in reference.split("/")[1:]:
            target = target.get(part) if isinstance(target, dict) else None
        return _branches(target, root)
    if isinstance(schema.get("type"), list):
        return [{**schema, "type": kind} for kind in schema["type"]]
    if "type" not in schema and (options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")):
        return [branch for option in options for branch in _branches(option, root)]
    return [schema]


def _fits(value: object, schema: Any) -> bool:
    kind = _TYPES.get(type(value), "null")
    allowed = {branch.get("type", kind) for branch in _branches(schema, {})}
    return kind in allowed or (kind == "integer" and "number" in allowed)


def _echoes(value: Any, schema: Any) -> bool:
    if not isinstance(value, dict) or not isinstance(schema, dict) or not value or "value" in value:
        return False
    if value.items() <= schema.items():
        return True
    kinds = ["string", "str", *(branch.get("type") for branch in _branches(schema, {}))]
    return not _fits(value, schema) and value.get("type", "") in kinds and value.keys() <= _SCHEMA_WORDS | schema.keys()


def _coerce(value: Any, schema: Any, root: Schema) -> Any:
    branches = _branches(schema, root)
    fitting = [branch for branch in branches if _fits(value, branch)]
    if not fitting:
        # Llama writes values into the schema it was shown: {"type": "string", "value": "Paris"}.
        if isinstance(value, dict) and {"type", "value"} <= value.keys() <= _SCHEMA_WORDS:
            return _coerce(value["value"], schema, root)
        for branch in branches:
            if (converted := _convert(value, branch)) is not None and _fits(converted, branch):
                return _coerce(converted, branch, root)
        return value
    # Fixing by one alternative could spoil a value that was meant for another.
    if len(fitting) > 1:
        return value
    branch = fitting[0]
    if isinstance(value, dict):
        properties, required = branch.get("properties", {}), branch.get("required", ())
        value = value if _is_open(branch) else _respell(value, properties)
        return {
            key: _coerce(item, properties.get(key, branch.get("additionalProperties")), root)
            for key, item in value.items()
            if not _is_left_out(item, properties.get(key), key in required, branch)
        }
    if isinstance(value, list):
        schemas = branch.get("prefixItems", [])
        schemas = schemas + [branch.get("items")] * (len(value) - len(schemas))
        return [_coerce(item, each, root) for item, each in zip(value, schemas, strict=False)]
    if isinstance(value, str) and value not in branch.get("enum", [value]):
        return next((option for option in branch["enum"] if str(option).casefold() == value.casefold()), value)
    return value


def _is_left_out(value: object, schema: Any, required: bool, parent: Schema) -> bool:
    if schema is None:
        return value is None and not _is_open(parent)
    if value is None:
        return not (required and _fits(None, schema))
    return value in ("", "null", "None") and not required and not _fits(value, schema)


def _convert(value: Any, schema: Schema) -> Any:
    """The value as the schema's JSON type, or None."""
    kind = schema.get("type")
    if value is None:
        return None
    if kind == "string":
        return json.dumps(value, ensure_ascii=False)
    if kind in ("array", "object") and isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        return _load(value)
    if kind == "array":
        # A comma may belong to a free text, but not to one of some fixed choices.
        choices = schema["items"].get("enum", ()) if isinstance(schema.get("items"), dict) else ()
        listed = [part.strip() for part in str(value).split(",")]
        return listed if all(part in choices for part in listed) else [value]
    if kind == "boolean":
        return _BOOLEANS.get(str(value).strip().lower())
    if kind in ("integer", "number") and (number := _NUMBER.fullmatch(_worked_out(str(value).strip()))):
        if not any(number.groups()):
            return int(number[0])
        real = float(number[0])
        return int(real) if kind == "integer" and real.is_integer() else _plain(real)
    return None


def _worked_out(text: str) -> str:
    """As in `set_stock(quantity=148 + 36)`. But "10 - 15" is a range, and "3/4" may be a date."""
    if not _SUM.fullmatch(text) or _DATE.fullmatch(text):
        return text
    from planact.tools.builtin.calculator import calculator

    with suppress(ToolError):
        return text if (value := calculator(text)).startswith("-") else value
    return text


def _check_names(args: dict[str, Any], tool: Tool) -> ParseError | None:
    for key in tool.parameters.get("required", ()):
        if key not in args:
            return ParseError("missing_argument", tool.name, key)
    if not _is_open(tool.parameters):
        for key in args:
            if key not in tool.parameters["properties"]:
                return ParseError("unknown_argument", tool.name, key[:80])
    return None


def _check_values(args: dict[str, Any], tool: Tool) -> ParseError | None:
    # Through the package, which waits for another thread that is importing it. Its modules' own names do not.
    from jsonschema import Draft202012Validator, exceptions, validators
    from referencing import Registry

    error = None
    # A schema that is broken, or refers elsewhere, is nothing that the model can fix: the tool itself has to judge.
    with suppress(Exception):
        # Without a registry of its own, jsonschema downloads whatever a `$ref` points to.
        kind = validators.validator_for(tool.parameters, Draft202012Validator)
        first = next(kind(tool.parameters, registry=Registry()).iter_errors(args), None)
        error = first and exceptions.best_match([first])
    if error is None:
        return None
    return ParseError("bad_argument", tool.name, ".".join(map(str, error.absolute_path))[:80], _describe(error))


def _describe(error: "ValidationError") -> str:
    # The message starts with the whole value, which may be long and which the model has just written.
    return error.message.removeprefix(repr(error.instance)).strip()[:120]
