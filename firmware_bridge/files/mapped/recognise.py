"""Choosing a table's mapping by its header, and helping the user when none fits."""

import json
from functools import cache
from pathlib import Path

from firmware_bridge.errors import FormatError
from firmware_bridge.files.errors import UnknownLayoutError
from firmware_bridge.files.mapped.blink_list import BlinkList
from firmware_bridge.files.mapped.mapping import Mapping, load_mapping
from firmware_bridge.files.mapped.table_file import TableFile
from firmware_bridge.files.tables.cells import name_key
from firmware_bridge.files.tables.table import Table, open_table

_LAYOUTS_DIR = Path(__file__).parents[1] / "layouts"
_MAX_COLUMNS_LISTED = 80
_STARTER = """\
[time]
column = {time}
unit = "s"  # or ms, us, 100ns, ns, clock

# Keep the sections that the file has, and put its own column names in them.
[[eye]]
angles = [{yaw}, {pitch}]  # degrees; right and up are positive
# openness = "OPENNESS"  # 0 is shut, 1 is open
# valid = [{{ column = "STATUS", one_of = [1] }}]

# [head]
# axes = "unity"  # or "openxr"
# position = ["X", "Y", "Z"]
# quaternion = ["QX", "QY", "QZ", "QW"]  # or euler = ["RX", "RY", "RZ"]"""


def layout_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_LAYOUTS_DIR.glob("*.toml"))}


@cache
def shipped_layouts() -> dict[str, Mapping]:
    return {name: load_mapping(path) for name, path in layout_paths().items()}


@cache
def _shipped_keys() -> dict[str, frozenset[str]]:
    layouts = shipped_layouts()
    return {name: frozenset(map(name_key, layouts[name].required_columns())) for name in layouts}


def open_with_mapping(path: Path, mapping: Mapping, format_name: str) -> TableFile:
    table = open_table(path, {*map(name_key, mapping.columns())}.__contains__, mapping.header)
    if lacking := _lacking(table, mapping):
        raise FormatError(
            f"{path} lacks {_listed(lacking)}, which {format_name} needs. Its columns are "
            f"{_listed(table.columns)}. Use those names in the mapping."
        )
    return _opened(table, mapping, format_name)


def open_by_header(path: Path) -> TableFile:
    keys_of = _shipped_keys()
    table = open_table(path, frozenset[str]().union(*keys_of.values()).__contains__)
    present = {*map(name_key, table.columns)}
    nearest = max(keys_of, key=lambda name: (keys_of[name] <= present, len(keys_of[name] & present)))
    mapping = shipped_layouts()[nearest]
    if keys_of[nearest] <= present:
        return _opened(table, mapping, nearest)
    is_near = len(keys_of[nearest] & present) >= max(3, len(keys_of[nearest]) / 2)
    if is_near:
        problem = f"looks like the layout {nearest}, but lacks {_listed(_lacking(table, mapping))}"
        starter = layout_paths()[nearest].read_text(encoding="utf-8").rstrip()
    else:
        problem, starter = "is in no known layout", _starter(table)
    raise UnknownLayoutError(
        f"{path} {problem}. Its columns are {_listed(table.columns)}. "
        f"Save this as my.toml, adapt it, and add --format my.toml:\n\n{starter}"
    )


def _opened(table: Table, mapping: Mapping, format_name: str) -> TableFile:
    return (BlinkList if mapping.blinks else TableFile)(table, mapping, format_name)


def _lacking(table: Table, mapping: Mapping) -> list[str]:
    return [name for name in mapping.required_columns() if table.find(name) is None]


def _listed(names: tuple[str, ...] | list[str]) -> str:
    more = f" and {len(names) - _MAX_COLUMNS_LISTED} more" if len(names) > _MAX_COLUMNS_LISTED else ""
    return ", ".join(repr(name[:60]) for name in names[:_MAX_COLUMNS_LISTED]) + more


def _starter(table: Table) -> str:
    def guess(fallback: str, *hints: str) -> str:
        names = (name for hint in hints for name in table.columns if hint in name_key(name))
        return json.dumps(next(names, fallback), ensure_ascii=False)

    starter = _STARTER.format(
        time=guess("TIME", "time", "stamp", "sec"),
        yaw=guess("YAW", "yaw", "azimuth", "gazex", "horiz"),
        pitch=guess("PITCH", "pitch", "elevation", "gazey", "vert"),
    )
    if sum(name[:1].isalpha() for name in table.columns) * 2 >= len(table.columns):
        return starter
    names = json.dumps(["TIME", "YAW", "PITCH", *(f"C{n}" for n in range(4, len(table.columns) + 1))])
    return f"header = {names}  # the file has none, so name each of its columns\n\n{starter}"
