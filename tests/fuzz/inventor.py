"""Invents a whole schema that uses every key, and the C that checks what its factories make."""

import copy
import random
from dataclasses import dataclass, field
from typing import Any

from definitions import Component, Definitions
from names import Namer, snake, upper
from values import Drawer, Field, checks


@dataclass
class Part:
    component: Component | None
    values: dict[str, Any] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)
    is_needed: bool = False  # by another part or a value, so it is never removed
    is_active: bool = True  # at the start


@dataclass
class Child:
    type_name: str
    common: dict[str, Any]
    state: str
    first_part: dict[str, Any]  # its values


@dataclass
class Entity:
    name: str
    common: dict[str, Any]
    props: dict[str, Any]
    states: list[str]
    conditions: list[str] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    children: dict[str, Child] = field(default_factory=dict)


def to_yaml(node: Any, depth: int = 0) -> str:
    if isinstance(node, list):
        return "[" + ", ".join(to_yaml(item, 9) for item in node) + "]"
    if not isinstance(node, dict):
        return str(node)
    if depth > 3 or not node:
        return "{" + ", ".join(f"{key}: {to_yaml(value, 9)}" for key, value in node.items()) + "}"
    return "".join(f"\n{'  ' * depth}{key}: {to_yaml(value, depth + 1)}" for key, value in node.items())


def record_of(fields: list[Field]) -> dict[str, Any]:
    return {member.name: member.initial for member in fields}


class Inventor(Definitions):
    """Every type starts in `first_state` and has `first_condition`. Without `risk` the schema must be accepted."""

    def __init__(self, seed: int, risk: float) -> None:
        rng = random.Random(seed)
        namer = Namer(rng, risk)
        self.prefix = rng.choice(["s{}", "my_game{}", "Big{}Game"]).format(seed)
        self.first_state, self.first_condition, self.first_part = namer.name(), namer.name(), namer.name()
        names = [namer.name() for _ in range(rng.randint(1, 3))]
        symbols = {"state": [self.first_state], "condition": [self.first_condition], "part": [self.first_part],
                   "entity_type": names, "entry": [namer.name() for _ in range(rng.randint(0, 3))]}
        super().__init__(rng, namer, Drawer(rng, symbols))
        for _ in range(rng.randint(0, 4)):
            self.add_type()
        self.records = {}
        for key in ("globals", "common", "props"):
            self.document[key], self.records[key] = self.fields("constant" if key == "props" else "state", 2)
        self.add_table()
        for _ in range(rng.randint(0, 2)):
            self.add_interface()
        for _ in range(rng.randint(1, 4)):
            self.add_component(self.first_state)
        self.document["entities"] = {}
        self.entities: list[Entity] = []
        for name in names:
            self.add_entity(name)
        self.add_query()
        self.add_relation_and_event()

    def add_table(self) -> None:
        fields, self.table_fields = self.fields("constant", 3)
        base = self.namer.name()
        written, values = self.drawer.record(self.table_fields, record_of(self.table_fields))
        entries, self.entries = {base: written | {"abstract": "true"}}, {base: values}
        for name in self.drawer.symbols["entry"]:
            parent = self.rng.choice(list(entries))
            written, self.entries[name] = self.drawer.record(self.table_fields, self.entries[parent])
            entries[name] = written | {"extends": [parent, base] if parent != base else base} | self.notes("was")
        del self.entries[base]
        self.document["data"] = {self.table.name: {"fields": fields, "entries": entries} | self.notes("was", "retired")}

    def add_relation_and_event(self) -> None:
        options = {"from": self.first_component, "to": self.first_component, "grants": self.first_condition, "if_lost": "destroy"}
        if self.chance(0.5):
            self.document["relations"] = {self.namer.name(): dict(self.some(list(options.items()))) | self.notes("was")}
        if self.chance(0.5):
            self.document["events"] = {self.namer.name(): {"fields": self.fields("passing", 3)[0]} | self.notes()}

    def add_child(self, entity: Entity, written: dict[str, Any]) -> None:
        kid, name = self.rng.choice(self.entities), self.namer.name()
        child = entity.children[name] = Child(kid.name, kid.common, self.first_state, kid.parts[self.first_part].values)
        declared: dict[str, Any] = {"type": kid.name}
        declared["common"], child.common = self.drawer.record(self.records["common"], kid.common)
        if self.chance(0.5):
            declared["state"] = child.state = self.rng.choice(kid.states)
        if self.chance(0.5):
            values, child.first_part = self.drawer.record(self.components[0].fields, child.first_part)
            declared["parts"] = {self.first_part: {"set": values}}
        written["children"] = {name: declared}

    def add_part(self, entity: Entity, parts: dict[str, Any], name: str, component: Component) -> Part:
        part = Part(component)
        for link, target in component.links.items():
            part.targets[link] = self.namer.name()
            self.add_part(entity, parts, part.targets[link], target).is_needed = True
        written, part.values = self.drawer.record(component.all_fields(), record_of(component.all_fields()))
        parts[name] = {"type": component.name, "set": written, "link": dict(part.targets)} | self.notes("was")
        entity.parts[name] = part
        return part

    def add_any_part(self, entity: Entity, parts: dict[str, Any]) -> None:
        name, component = self.namer.name(), self.rng.choice(self.components)
        accepted = self.rng.choice([level.name for level in component.lineage()] + component.interfaces)
        if self.chance(0.1):
            parts[name], entity.parts[name] = {"slot": accepted}, Part(None, is_active=False)
            return
        part = self.add_part(entity, parts, name, component)
        options: dict[str, Any] = {"slot": accepted, "keep": "true", "enabled": "false"}
        options[self.rng.choice(["active_in", "inactive_in"])] = self.rng.choice(entity.states)
        if entity.conditions:
            options[self.rng.choice(["when", "unless"])] = self.rng.choice(entity.conditions)
            if "when" in options and self.chance(0.5):
                options["when"] = {"any": list(entity.conditions)}
        if not component.links:
            options["before"] = self.first_part
        chosen = {key: value for key, value in options.items() if self.chance(0.3)}
        if len(entity.states) == 1:
            chosen.pop("inactive_in", None)
        parts[name] |= chosen
        part.is_active = ("enabled" not in chosen and "when" not in chosen and
                          chosen.get("active_in", self.first_state) == self.first_state and
                          chosen.get("inactive_in") != self.first_state)

    def inherit(self, name: str, written: dict[str, Any]) -> Entity:
        parent = self.rng.choice(self.entities)
        entity = Entity(name, parent.common, parent.props, list(parent.states), list(parent.conditions),
                        {key: copy.copy(part) for key, part in parent.parts.items()}, dict(parent.children))
        written["extends"] = [parent.name]
        written["without"] = [key for key, part in entity.parts.items() if not part.is_needed and self.chance(0.2)]
        for key in written["without"]:
            del entity.parts[key]
        for key, part in entity.parts.items():
            if part.component and self.chance(0.5):
                values, part.values = self.drawer.record(part.component.all_fields(), part.values)
                written["parts"][key] = {"set": values}
        if self.chance(0.5):
            mixin: dict[str, Any] = {"abstract": "true", "parts": {}}
            self.add_part(entity, mixin["parts"], self.namer.name(), self.rng.choice(self.components))
            written["extends"].append(self.namer.name())
            self.document["entities"][written["extends"][-1]] = mixin
        return entity

    def add_entity(self, name: str) -> None:
        written: dict[str, Any] = {"parts": {}, "states": []} | self.notes("was", "retired")
        if self.entities and self.chance(0.6):
            entity = self.inherit(name, written)
        else:
            entity = Entity(name, record_of(self.records["common"]), record_of(self.records["props"]), [self.first_state])
            written["states"], written["initial"] = [self.first_state], self.first_state
            written["conditions"], entity.conditions = [self.first_condition], [self.first_condition]
            self.add_part(entity, written["parts"], self.first_part, self.components[0]).is_needed = True
        for key, held in (("states", entity.states), ("conditions", entity.conditions)):
            added = [self.namer.name() for _ in range(self.rng.choice([0, 0, 1, 2]))]
            written[key] = written.get(key, []) + added
            held += added
        if len(entity.states) > 1 and self.chance(0.3):
            written["transitions"] = {state: [other for other in entity.states if other != state] for state in entity.states}
        for key in ("common", "props"):
            written[key], record = self.drawer.record(self.records[key], getattr(entity, key))
            setattr(entity, key, record)
        for _ in range(self.rng.randint(0, 3)):
            self.add_any_part(entity, written["parts"])
        if self.entities and self.chance(0.4):
            self.add_child(entity, written)
        self.document["entities"][name] = written
        self.entities.append(entity)

    def add_query(self) -> None:
        wanted = self.rng.choice(self.components)
        related = [level.name for level in wanted.lineage()] + wanted.interfaces
        others = [name for name in [each.name for each in self.components] + list(self.methods) if name not in related]
        query: dict[str, Any] = {"all": [wanted.name, *self.some(wanted.interfaces)]}
        for name in others:
            query.setdefault(self.rng.choice(["none", "any", "none" if name in self.methods else "optional"]), []).append(name)
        query |= dict(self.some([("states", self.first_state), ("spans", "true")]))
        self.document["queries"] = {self.namer.name(): query | self.notes()}

    def files(self, stem: str) -> dict[str, str]:
        imported = {"types": self.document["types"]}
        root = {"hasa": "1", "x-anchors": "&top {prefix: %s}" % self.prefix, "<<": "*top", "import": f"{stem}_more/", "$schema": "hasa.json"}
        root |= {key: value for key, value in self.document.items() if key != "types"} | self.notes("retired")
        return {f"{stem}.yaml": to_yaml(root) + "\n", f"{stem}_more/types.yaml": to_yaml(imported) + "\n"}

    def record_checks(self, place: str, fields: list[Field], values: dict[str, Any]) -> list[str]:
        return [check for member in fields for check in checks(self.prefix, f"{place}->{member.name}", member, values[member.name])]

    def part_checks(self, name: str, part: Part) -> list[str]:
        p, constant = snake(self.prefix), f"{upper(self.prefix)}_PART_{upper(name)}"
        result = [f"hasa_is_active(world, e, {constant}) == {int(part.is_active)}"]
        for level in part.component.lineage() if part.component else []:
            place = f"{p}_{snake(level.name)}_at(world, e, {constant})"
            result += [f"{place} != NULL", *self.record_checks(place, level.fields, part.values)]
            result += self.record_checks(f"{p}_{snake(level.name)}_props_at(world, e, {constant})", level.props, part.values)
            for link, target in level.links.items():
                if not level.parent or link not in level.parent.links:
                    wired = f"{upper(self.prefix)}_PART_{upper(part.targets[link])}"
                    result.append(f"{place}->{link} == {p}_{snake(target.name)}_at(world, e, {wired})")
        return result

    def entity_checks(self, entity: Entity) -> list[str]:
        p, big = snake(self.prefix), upper(self.prefix)
        result = [f"hasa_state(world, e) == {big}_STATE_{upper(self.first_state)}"]
        result += self.record_checks(f"{p}_common(world, e)", self.records["common"], entity.common)
        result += self.record_checks(f"{p}_props(world, e)", self.records["props"], entity.props)
        for name, part in entity.parts.items():
            result += self.part_checks(name, part)
        for name, child in entity.children.items():
            handle = f"hasa_child(world, e, {big}_CHILD_{upper(name)})"
            first = f"{p}_{snake(self.first_component)}_at(world, {handle}, {big}_PART_{upper(self.first_part)})"
            result.append(f"hasa_type(world, {handle}) == {big}_TYPE_{upper(child.type_name)}")
            result.append(f"hasa_state(world, {handle}) == {big}_STATE_{upper(child.state)}")
            result += self.record_checks(f"{p}_common(world, {handle})", self.records["common"], child.common)
            result += self.record_checks(first, self.components[0].fields, child.first_part)
        return result

    def check_function(self, stem: str) -> str:
        p = snake(self.prefix)
        lines = [f"HasaWorld *world = {p}_world_new(NULL);", "HasaEntity e;"]
        initial = record_of(self.records["globals"])
        lines += [f"CHECK({check});" for check in self.record_checks(f"{p}_globals(world)", self.records["globals"], initial)]
        for name, values in self.entries.items():
            entry = f"{p}_{snake(self.table.name)}(world, {upper(self.prefix)}_{upper(self.table.name)}_{upper(name)})"
            lines += [f"CHECK({check});" for check in self.record_checks(entry, self.table_fields, values)]
        for entity in self.entities:
            lines.append(f"e = {p}_{snake(entity.name)}_new(world, NULL);")
            lines += [f"CHECK({check});" for check in self.entity_checks(entity)]
        lines.append("hasa_world_free(world);")
        return f"static void check_{stem}(void)\n{{\n    " + "\n    ".join(lines) + "\n}\n"
