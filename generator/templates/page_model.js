// The model, which docs/model.md describes, and the ways to find things in it.

/**
 * @typedef { {file: string, line: number} } Place
 * @typedef { {name: string, doc?: string | null, at?: Place, was?: string[], retired?: string[]} } Header
 * @typedef {Header & {extends: string[], abstract?: boolean} } Heir
 * @typedef { {name: string, c_type: string, kind: string} } Type
 * @typedef { {value: unknown, text: string, written: string, at: Place | null, set_by: string | null} } Value
 * @typedef {Value & {path: string} } Setting
 * @typedef {Header & {type: Type, array: number, list: boolean, buffer: boolean, map: Type | null, default: Value | null,
 *   min: Value | null, max: Value | null, local?: boolean, required?: boolean, of?: string | null, owner?: string | null,
 *   pass?: string | null} } Field
 * @typedef {Header & {type: Type, foreign_type: string | null, foreign_header: string | null, foreign_as: Type | null,
 *   foreign_array: number, local: boolean, fields: Field[], kinds: (Field & {c_constant: string})[],
 *   constants: (Header & {number: number, c_constant: string})[]} } DeclaredType
 * @typedef {Header & {c_function: string, args: Field[], returns: Type | null, default: Value | null, parallel: boolean,
 *   combine: string | null, order: string | null} } Method
 * @typedef {Header & {methods: Method[]} } Interface
 * @typedef {Heir & {c_type: string, tag: boolean, hooks: string[], implements: string[], sets_states: string[], fields: Field[],
 *   props: Field[], links: (Header & {component: string, optional: boolean, active: boolean})[]} } Component
 * @typedef {Header & GridPart & {component: string | null, slot: string | null, keep: boolean, values: Setting[],
 *   props: Setting[], links: {name: string, target: string | null}[]} } Part
 * @typedef { {name: string, component: string | null, enabled: boolean, values: Setting[]} } ChildPart
 * @typedef { {name: string, entity_type: string | null, state: string | null, common: Setting[], parts: ChildPart[],
 *   children: Descendant[]} } Descendant
 * @typedef { {states: (Header & GridState)[], has_transitions: boolean, conditions: Header[], parts: Part[],
 *   children: (Header & Descendant)[], common: Setting[], props: Setting[]} } Members
 * @typedef {Heir & Members & {c_prefix: string | null, contributes: Members | null} } EntityType
 * @typedef {Header & {c_prefix: string, all: string[], any: string[], optional: string[], none: string[], states: string[],
 *   spans: boolean} } Query
 * @typedef {Heir & {values: Setting[]} } Entry
 * @typedef {Header & {c_type: string, c_prefix: string, fields: Field[], entries: Entry[]} } DataTable
 * @typedef {Header & {c_constant: string, from: string | null, to: string | null, grants: string | null, if_lost: string} } Relation
 * @typedef {Header & {c_prefix: string, fields: Field[]} } GameEvent
 * @typedef { {stem: string, doc: string | null, files: string[], retired: string[], types: DeclaredType[], globals: Field[],
 *   common: Field[], props: Field[], interfaces: Interface[], components: Component[], entity_types: EntityType[],
 *   queries: Query[], data_tables: DataTable[], relations: Relation[], events: GameEvent[]} } Model
 *
 * @typedef { {kind: string, item: Header, view: () => Content} } Definition
 */

/** @type {(entries: unknown[][]) => unknown} Each entry is [keys or null, value...], in which [n] stands for an earlier entry. */
function unpack(entries) {
  /** @type {unknown[]} */
  const made = [];
  for (const entry of entries) {
    const [keys, ...values] = entry.map(value => Array.isArray(value) ? made[value[0]] : value);
    made.push(Array.isArray(keys) ? Object.fromEntries(keys.map((key, i) => [key, values[i]])) : values);
  }
  return made.pop();
}

const model = /** @type {Model} */ (unpack(JSON.parse(byId('model').textContent ?? '')));
const concreteTypes = model.entity_types.filter(type => !type.abstract);

/** @type {<T extends Header>(one: string, many: string, items: T[], view: (item: T) => Content) => {one: string, many: string, all: Definition[]} } */
const kindOf = (one, many, items, view) => ({one, many, all: items.map(item => ({kind: one, item, view: () => view(item)}))});
const kinds = [
  kindOf('entity type', 'Entity types', model.entity_types, entityTypeView),
  kindOf('component', 'Components', model.components, componentView),
  kindOf('data table', 'Data tables', model.data_tables, dataTableView),
  kindOf('interface', 'Interfaces', model.interfaces, interfaceView),
  kindOf('type', 'Types', model.types, typeView),
  kindOf('relation', 'Relations', model.relations, relationView),
  kindOf('event', 'Events', model.events, eventView),
  kindOf('query', 'Queries', model.queries, queryView),
].filter(kind => kind.all.length);
const definitions = new Map(kinds.flatMap(kind => kind.all.map(definition => [definition.item.name, definition])));

/** @type {Map<string, {item: Heir, heirs: Heir[]}>} */
const lineages = new Map([...model.entity_types, ...model.components].map(item => [item.name, {item, heirs: []}]));
/** @type {(item: Heir) => Heir[]} */
const parentsOf = item => item.extends.flatMap(name => lineages.get(name)?.item ?? []);
/** @type {(item: Heir) => Heir[]} */
const heirsOf = item => lineages.get(item.name)?.heirs ?? [];
for (const {item} of lineages.values())
  for (const parent of parentsOf(item)) heirsOf(parent).push(item);

/** @type {(start: Heir, neighbours: (item: Heir) => Heir[]) => Set<Heir>} `start`, and all that `neighbours` leads to from there. */
function reach(start, neighbours) {
  const found = new Set([start]);
  for (const item of found) neighbours(item).forEach(next => found.add(next));
  return found;
}

/** @type {(name: string | null | undefined) => Content} A name that is no definition stays plain text. */
function link(name) {
  if (!name || !definitions.has(name)) return name;
  return fill(linkTo(name, name), lineages.get(name)?.item.abstract ? {class: 'abstract'} : {});
}
