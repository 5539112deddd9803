"""Types and extreme values: how YAML writes them, and C expressions that check them."""

import json
import math
import random
import struct
from dataclasses import dataclass, field
from typing import Any

from names import upper

INTEGERS = {f"{sign}int{bits}_t": (0, 2**bits - 1) if sign else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
            for sign in ("", "u") for bits in (8, 16, 32, 64)} | {"int": (-(2**31), 2**31 - 1)}
REALS = {
    "float": [0.0, -0.0, 0.1, 1.0, 16777216.0, 1e-45, 1.17549435e-38, 3.4028234e38, -1e30, math.inf, -math.inf],
    "double": [0.0, -0.0, 0.1, 1e15, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, math.inf, -math.inf],
}
TEXTS = ["", "no", "1.0", "null", "*/ /* //", "ends in \\", "??! ??/", 'say "hi"\n\tthen\r', "\x01a\x7f1", "%s {{x}}",
         "caf\u00e9 \u202e \U0001f600", "long " * 900]
GROUPS = {"state": "STATE", "condition": "CONDITION", "part": "PART", "entity_type": "TYPE"}


@dataclass
class Type:
    name: str
    kind: str  # a built-in type's name, or enum, flags, struct, one_of, entry, c_array or opaque
    fields: list["Field"] = field(default_factory=list)
    constants: dict[str, int] = field(default_factory=dict)
    is_pointer: bool = False

    def has_local(self) -> bool:
        return self.kind == "opaque" or any(member.is_local or member.type.has_local() for member in self.fields)


@dataclass
class Field:
    name: str
    type: Type
    array: int = 0
    is_list: bool = False  # or a buffer
    key: Type | None = None  # a map is held as {(rank, key): value}
    is_local: bool = False
    initial: Any = None  # None while a required field has no value


BUILT_IN = [Type(name, name) for name in [*INTEGERS, *REALS, *GROUPS, "bool", "string", "entity"]]


def initial_of(type_: Type) -> Any:
    if type_.kind == "struct":
        return {member.name: member.initial for member in type_.fields}
    if type_.kind == "one_of":
        return 0, type_.fields[0].initial
    if type_.kind == "c_array":
        return type_.fields[0].initial
    if type_.kind == "enum":
        return next(iter(type_.constants.values()))
    return {"string": "", "text": "", "float": 0.0, "double": 0.0}.get(type_.kind, 0)


class Drawer:
    """Each draw gives the YAML and the value that it must lead to. `symbols` has the names that values may use."""

    def __init__(self, rng: random.Random, symbols: dict[str, list[str]]) -> None:
        self.rng = rng
        self.symbols = symbols

    def integer(self, kind: str) -> tuple[str, int]:
        low, high = INTEGERS[kind]
        number = self.rng.choice([low, high, 0, 1, low + 1, self.rng.randint(low, high)])
        return self.rng.choice([str(number), f"{number:_}", hex(number)]), number

    def real(self, kind: str) -> tuple[str, float]:
        number = self.rng.choice([*REALS[kind], self.rng.uniform(-1e6, 1e6)])
        if kind == "float":
            number = struct.unpack("f", struct.pack("f", number))[0]
        return repr(number).replace("inf", ".inf"), number

    def item(self, type_: Type, base: Any) -> tuple[Any, Any]:
        rng, kind = self.rng, type_.kind
        if kind in INTEGERS:
            return self.integer(kind)
        if kind in REALS:
            return self.real(kind)
        if kind == "bool":
            return rng.choice([("true", 1), ("yes", 1), ("False", 0)])
        if kind in ("string", "text"):
            text = rng.choice(TEXTS)
            return json.dumps(text), text
        if kind == "enum":
            return rng.choice(list(type_.constants.items()))
        if kind == "flags":
            chosen = [name for name in type_.constants if rng.random() < 0.5]
            bits = sum(type_.constants[name] for name in chosen)
            return rng.choice([(chosen, bits), ({"append": chosen}, base | bits), ({"remove": chosen}, base & ~bits)])
        if kind == "c_array":
            return self.value(type_.fields[0], base)
        if kind == "one_of":
            choice, member = rng.choice(list(enumerate(type_.fields)))
            written, value = self.value(member, base[1] if choice == base[0] else member.initial)
            return {member.name: written}, (choice, value)
        if kind == "struct":
            return self.record(type_.fields, base)
        name = rng.choice([*self.symbols.get(kind, []), None])
        return name or "none", name or 0

    def mapping(self, member: Field, base: dict[Any, Any]) -> tuple[dict[str, Any], dict[Any, Any]]:
        assert member.key
        names = self.symbols.get(member.key.kind)
        drawn = [self.item(member.key, 0) for _ in range(self.rng.randint(0, 3) * (member.key.kind != "entity"))]
        keys = {(names.index(key) + 1 if names and key else key, key): text for text, key in drawn}
        written: dict[str, Any] = {}
        result = dict(base)
        for key, text in keys.items():
            if key in base and self.rng.random() < 0.3:
                written.setdefault("remove", []).append(text)
                del result[key]
            else:
                written[text], result[key] = self.item(member.type, base.get(key, initial_of(member.type)))
        return written, result

    def value(self, member: Field, base: Any) -> tuple[Any, Any]:
        if member.key:
            return self.mapping(member, base)
        if member.is_list and member.type.kind in INTEGERS and base and self.rng.random() < 0.3:
            return {"remove": [str(base[0])]}, [item for item in base if item != base[0]]
        if not member.array and not member.is_list:
            return self.item(member.type, base)
        count = self.rng.randint(0, min(member.array or 3, 3))
        drawn = [self.item(member.type, initial_of(member.type)) for _ in range(count)]
        written, items = [text for text, _ in drawn], [item for _, item in drawn]
        if member.is_list and self.rng.random() < 0.3:
            return {"append": written}, base + items
        return written, items + [initial_of(member.type)] * max(member.array - count, 0)

    def record(self, fields: list[Field], base: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        written, record = {}, dict(base)
        for member in fields:
            if member.type.kind != "opaque" and (base[member.name] is None or self.rng.random() < 0.5):
                written[member.name], record[member.name] = self.value(member, base[member.name])
        return written, record


def item_checks(prefix: str, place: str, type_: Type, value: Any) -> list[str]:
    kind = type_.kind
    if kind == "struct":
        return [check for member in type_.fields
                for check in checks(prefix, f"{place}.{member.name}", member, value[member.name])]
    if kind in REALS:
        bits = struct.unpack("Q", struct.pack("d", value))[0]
        return [f"has_bits((double){place}, UINT64_C({bits}))"]
    if kind == "one_of":
        chosen = type_.fields[value[0]]
        return [f"{place}.kind == {value[0]}", *checks(prefix, f"{place}.as.{chosen.name}", chosen, value[1])]
    if kind == "c_array":
        return checks(prefix, place, type_.fields[0], value)
    if kind == "entry" and value:
        return [f"{place} == {upper(prefix)}_{upper(type_.name)}_{upper(value)}"]
    if kind in ("string", "text"):
        data, place = value.encode(), f"{place}.chars" if kind == "text" else place
        return [f"has_text({place}, {len(data)}, {sum((i + 1) * byte for i, byte in enumerate(data)) % 2**32}u)"]
    if kind == "opaque":
        return [f"{place} == NULL"] if type_.is_pointer else []
    if kind == "entity":
        return [f"hasa_is_null({place})"]
    if kind in GROUPS and value:
        return [f"{place} == {upper(prefix)}_{GROUPS[kind]}_{upper(value)}"]
    return [f"(uint64_t){place} == UINT64_C({value % 2**64})"]


def checks(prefix: str, place: str, member: Field, value: Any) -> list[str]:
    if member.key:
        return [f"{place}.count == {len(value)}"] + [
            check for i, key in enumerate(sorted(value)) for check in
            item_checks(prefix, f"{place}.items[{i}].key", member.key, key[1]) +
            item_checks(prefix, f"{place}.items[{i}].value", member.type, value[key])]
    if not member.array and not member.is_list:
        return item_checks(prefix, place, member.type, value)
    result = [f"{place}.count == {len(value)}"] if member.is_list else []
    items = f"{place}.items" if member.is_list else place
    for i in sorted({0, 1, 2, len(value) - 1} & set(range(len(value)))):
        result += item_checks(prefix, f"{items}[{i}]", member.type, value[i])
    return result
