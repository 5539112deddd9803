"""Invents a schema's types, interfaces and components."""

import json
import random
from dataclasses import dataclass, field
from typing import Any

from names import Namer
from values import BUILT_IN, INTEGERS, TEXTS, Drawer, Field, Type, initial_of

OPAQUE = ["struct Unknown *", "const char **", "ForeignGrid", "union ForeignChoice", "enum ForeignMode",
          "ForeignCallback", "long double"]


@dataclass
class Component:
    name: str
    parent: "Component | None"
    fields: list[Field] = field(default_factory=list)  # its own
    links: dict[str, "Component"] = field(default_factory=dict)  # from here on, with the inherited ones
    interfaces: list[str] = field(default_factory=list)

    def lineage(self) -> list["Component"]:
        return [*(self.parent.lineage() if self.parent else []), self]

    def all_fields(self) -> list[Field]:
        return [member for level in self.lineage() for member in level.fields]


class Definitions:
    """`document` is the YAML so far, with scalars as they are to be written."""

    def __init__(self, rng: random.Random, namer: Namer, drawer: Drawer) -> None:
        self.rng, self.namer, self.drawer = rng, namer, drawer
        self.document: dict[str, Any] = {"types": {}, "interfaces": {}, "components": {}}
        self.types = list(BUILT_IN)
        self.methods: dict[str, list[str]] = {}
        self.components: list[Component] = []

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def some(self, items: list[Any]) -> list[Any]:
        return [item for item in items if self.chance(0.5)]

    def notes(self, *keys: str) -> dict[str, str]:
        notes = {"doc": json.dumps(self.rng.choice(TEXTS))} if self.chance(0.3) else {}
        return notes | {key: self.namer.name() for key in keys if self.chance(0.1)}

    def any_field(self) -> tuple[dict[str, Any], Field]:
        declared = self.types[len(BUILT_IN):]
        type_ = self.rng.choice(declared if declared and self.chance(0.4) else BUILT_IN)
        member = Field(self.namer.member(), type_, initial=initial_of(type_))
        written: dict[str, Any] = {"type": type_.name} | self.notes()
        if self.chance(0.15):
            member.array = self.rng.choice([1, 2, 5] if type_.kind == "struct" else [1, 2, 40])
            member.initial, written["array"] = [member.initial] * member.array, str(member.array)
        elif self.chance(0.15):
            member.is_list, member.initial, written["list"] = True, [], "true"
        return written, member

    def fields(self, most: int, renamed: bool = True) -> tuple[dict[str, Any], list[Field]]:
        document, members = {}, []
        for _ in range(self.rng.randint(0, most)):
            written, member = self.any_field()
            if member.type.kind != "opaque" and self.chance(0.5):
                written["default"], member.initial = self.drawer.value(member, member.initial)
            if member.type.kind in INTEGERS and self.chance(0.3):
                written["min"], written["max"] = map(str, INTEGERS[member.type.kind])
            if renamed and self.chance(0.05):
                written["was"] = self.namer.name()
            document[member.name] = written["type"] if len(written) == 1 else written
            members.append(member)
        return document, members

    def add_type(self) -> None:
        type_ = Type(self.namer.name(), self.rng.choice(["enum", "flags", "struct", "struct", "opaque", "foreign"]))
        count = self.rng.randint(1, 4)
        if type_.kind in ("enum", "flags"):
            numbers = [-(2**31), 2**31 - 1, -1, 0, 7] if type_.kind == "enum" else [1, 2, 2**16, 2**30, 2**31]
            type_.constants = {self.namer.name(): number for number in self.rng.sample(numbers, count)}
            written: dict[str, Any] = {type_.kind: {name: str(number) for name, number in type_.constants.items()}}
        elif type_.kind == "opaque":
            written = {"c": self.rng.choice(OPAQUE), "header": "fuzz/foreign.h"}
            type_.is_pointer = "*" in written["c"]
        elif type_.kind == "foreign":
            type_.kind = "struct"
            type_.fields = [Field(name, Type("double", "double"), initial=0.0) for name in "xy"]
            written = {"c": "ForeignPoint", "header": "fuzz/foreign.h", "fields": {"x": "double", "y": "double"}}
        else:
            fields, type_.fields = self.fields(count)
            written = {"fields": fields}
        self.document["types"][type_.name] = written | self.notes("was")
        self.types.append(type_)

    def method(self) -> dict[str, Any]:
        written: dict[str, Any] = {"args": {}} | self.notes()
        parallel = self.chance(0.2)
        for _ in range(self.rng.randint(0, 3)):
            argument, member = self.any_field()
            if self.chance(0.4):
                argument["pass"] = "in" if parallel else self.rng.choice(["in", "out"])
            written["args"][member.name] = argument
        if parallel:
            written["parallel"] = "true"
        elif self.chance(0.4):
            result = self.rng.choice(self.types)
            written["returns"] = result.name
            if result.kind != "opaque" and self.chance(0.5):
                written["default"] = self.drawer.item(result, initial_of(result))[0]
        return written

    def add_interface(self) -> None:
        name = self.namer.name()
        methods = {self.namer.name(): self.method() for _ in range(self.rng.randint(0, 2))}
        self.document["interfaces"][name] = {"methods": methods} | self.notes()
        self.methods[name] = list(methods)

    def add_component(self, shared_state: str) -> None:
        parent = self.rng.choice(self.components) if self.components and self.chance(0.4) else None
        component = Component(self.namer.name(), parent)
        written: dict[str, Any] = self.notes("was", "retired")
        written["fields"], component.fields = self.fields(3)
        if parent:
            component.links, component.interfaces = dict(parent.links), list(parent.interfaces)
            written["extends"] = parent.name
            written["overrides"] = self.some([name for each in parent.interfaces for name in self.methods[each]])
        written["implements"] = self.some([name for name in self.methods if name not in component.interfaces])
        component.interfaces += written["implements"]
        written["hooks"] = self.some(["create", "destroy", "activate", "deactivate"]) if self.chance(0.6) else []
        if self.chance(0.2):
            written["sets_states"] = shared_state
        if self.components and self.chance(0.4):
            link, target = self.namer.member(), self.rng.choice(self.components)
            written["links"] = {link: {"type": target.name, self.rng.choice(["optional", "active"]): "true"}}
            component.links[link] = target
        self.document["components"][component.name] = written
        self.components.append(component)
