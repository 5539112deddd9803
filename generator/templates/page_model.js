// The model, and the ways to put it on the page. Text goes in only as text nodes, never as markup.

// Each entry is [keys or null, value...], in which [n] stands for an earlier entry.
function unpack(entries) {
  const made = [];
  const resolve = value => Array.isArray(value) ? made[value[0]] : value;
  for (const entry of entries) {
    const keys = resolve(entry[0]), values = entry.slice(1).map(resolve);
    made.push(keys ? Object.fromEntries(keys.map((key, i) => [key, values[i]])) : values);
  }
  return made.pop();
}

const model = unpack(JSON.parse(document.getElementById('model').textContent));
const byName = (a, b) => a.name.localeCompare(b.name, 'en', {numeric: true});
const kinds = [
  {one: 'entity type', many: 'Entity types', items: model.entity_types, view: entityTypeView},
  {one: 'component', many: 'Components', items: model.components, view: componentView},
  {one: 'interface', many: 'Interfaces', items: model.interfaces, view: interfaceView},
  {one: 'type', many: 'Types', items: model.types, view: typeView},
  {one: 'query', many: 'Queries', items: model.queries, view: queryView},
].filter(kind => kind.items.length);

const definitions = new Map(kinds.flatMap(kind => kind.items.map(item => [item.name, {kind, item, heirs: []}])));
const named = name => definitions.get(name).item;
const parentsOf = item => item.extends.map(named);
const heirsOf = item => definitions.get(item.name).heirs;
for (const item of [...model.entity_types, ...model.components])
  for (const parent of parentsOf(item)) heirsOf(parent).push(item);

// `start`, and all that `neighbours` leads to from there.
function reach(start, neighbours) {
  const found = new Set([start]);
  for (const item of found) neighbours(item).forEach(next => found.add(next));
  return found;
}

// Null, false and '' among the children are left out.
function fill(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function html(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  return fill(document.createElement(tag), classes.length ? {class: classes.join(' ')} : {}, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function link(name) {
  if (!definitions.has(name)) return name;
  return fill(html(named(name).abstract ? 'a.abstract' : 'a', name), {href: '#' + name}, []);
}
