// The index, the search, and which view an address names.
const MOST_RESULTS = 200;

/**
 * @typedef { {text: string, label: string | null} } Term Text that finds a definition, and what to say of the match.
 * @typedef { {title: string, note: string, address: string, rank: number} } Result
 * @typedef { {owner: string, path: string, setting: Value, address: string} } IndexedValue
 */

/** @type {(item: Header) => Term[]} Best first. */
function searchTerms(item) {
  /** @type {Record<string, (Header & Partial<Part>)[] | undefined>} */
  const lists = Object.assign({}, item, 'contributes' in item && Object(item.contributes));
  const members = Object.entries({fields: 'field', props: 'prop', parts: 'part', states: 'state', conditions: 'condition', children: 'child',
    links: 'link', methods: 'method', constants: 'name', kinds: 'kind'}).flatMap(([key, noun]) =>
    (lists[key] ?? []).map(member => ({member, label: `${noun} ${member.name}`})));
  return [
    [item.name, null],
    ...(item.was ?? []).map(name => [name, 'was ' + name]),
    ...members.map(({member, label}) => [member.name, label]),
    ...(lists.parts ?? []).map(part => [part.component, 'has ' + part.component]),
    [item.doc, item.doc],
    ...members.map(({member, label}) => [member.doc, `${label}: ${member.doc}`]),
  ].flatMap(([text, label]) => text ? [{text: text.toLowerCase(), label: label ?? null}] : []);
}

function searchIndex() {
  const schema = {name: model.stem, doc: model.doc, fields: [...model.globals, ...model.common, ...model.props]};
  const entries = model.data_tables.flatMap(data => data.entries.map(item => ({kind: data.name, item, address: `${data.name}/entries/${item.name}`})));
  const named = [...[...definitions.values()].map(({kind, item}) => ({kind, item, address: item.name})), ...entries, {kind: 'schema', item: schema, address: ''}];
  /** @type {(owner: string, prefix: string, anchor: string, settings: Setting[]) => IndexedValue[]} */
  const record = (owner, prefix, anchor, settings) => settings.map(setting =>
    ({owner, path: `${prefix}.${setting.path}`, setting, address: `${owner}/${anchor}/${setting.path}`}));
  const values = [
    ...model.entity_types.flatMap(type => {
      const {common, props, parts} = membersOf(type);
      return [...record(type.name, 'common', 'common', common), ...record(type.name, 'props', 'props', props),
        ...parts.flatMap(part => record(type.name, part.name, 'parts/' + part.name, [...part.props, ...part.values]))];
    }),
    ...entries.flatMap(({kind, item, address}) => item.values.map(setting => ({owner: `${kind}.${item.name}`, path: '.' + setting.path, setting, address}))),
  ];
  return {named: named.map(entry => ({...entry, terms: searchTerms(entry.item)})),
    values: values.map(item => ({...item, ownerText: item.owner.toLowerCase(), pathText: item.path.toLowerCase()}))};
}

/** @type {ReturnType<searchIndex> | undefined} */
let indexed;

/**
 * Every word must match something. Names come first, then values whose owner is named too, then members and docs.
 * @type {(query: string) => Result[]}
 */
function findAll(query) {
  const words = query.split(/\s+/), results = [];
  indexed ??= searchIndex();
  for (const {kind, item, address, terms} of indexed.named) {
    const hits = words.map(word => terms.find(term => term.text.includes(word)));
    if (!hits.every(Boolean)) continue;
    const name = item.name.toLowerCase(), reason = hits.find(hit => hit?.label)?.label;
    results.push({title: item.name, note: reason ? `${kind} · ${reason}` : kind, address, rank: reason ? 5 : name === query ? 0 : name.startsWith(query) ? 1 : 2});
  }
  for (const {owner, path, setting, address, ownerText, pathText} of indexed.values) {
    if (!words.every(word => ownerText.includes(word) || pathText.includes(word))) continue;
    if (!words.some(word => pathText.lastIndexOf(word) + word.length > pathText.indexOf('.') + 1 && pathText.includes(word))) continue;
    const rank = words.includes(ownerText.slice(ownerText.indexOf('.') + 1)) ? 3 : words.some(word => !pathText.includes(word)) ? 4 : 6;
    results.push({title: owner, note: `${path.replace(/^\./, '')} = ${setting.written}`, address, rank});
  }
  return results.sort((a, b) => a.rank - b.rank || compareText(a.title, b.title));
}

/** @type {(query: string) => HTMLElement} */
function resultList(query) {
  const results = findAll(query), shown = results.slice(0, MOST_RESULTS);
  const count = results.length > shown.length ? `The first ${shown.length} of ${results.length}` : `${results.length || 'Nothing'} found`;
  return html('div', html('p', count), shown.map(({title, note, address}, i) =>
    fill(linkTo(address, title, html('small', note)), i ? {} : {class: 'chosen'})));
}

const wholeIndex = html('div', kinds.map(({many, all}) => fill(html('details'), {open: ''},
  html('summary', many, html('span', String(all.length))), all.map(definition => definition.item).sort(byName).map(item => link(item.name)))));

function showIndex() {
  const query = search.value.trim().toLowerCase();
  index.replaceChildren(query ? resultList(query) : wholeIndex);
  index.scrollTop = 0;
  setOpen(query !== '');
  markCurrent();
}

search.addEventListener('input', showIndex);
search.addEventListener('keydown', event => {
  const chosen = index.querySelector('.chosen');
  if (!(chosen instanceof HTMLElement)) return;
  if (event.key === 'Enter') chosen.click();
  const next = event.key === 'ArrowDown' ? chosen.nextElementSibling : event.key === 'ArrowUp' && chosen.previousElementSibling;
  if (!(next instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  chosen.classList.remove('chosen');
  next.classList.add('chosen');
  next.scrollIntoView({block: 'nearest'});
});
addEventListener('keydown', event => {
  if (event.key !== 'Escape') return;
  search.value = '';
  showIndex();
});

byId('home').textContent = model.stem;
showIndex();
startShell(name => {
  const definition = definitions.get(name);
  if (definition) return {title: `${name} · ${model.stem}`, content: definition.view()};
  return {title: model.stem, content: [name && html('p.note', `This schema defines nothing named ${name}.`), overview()]};
});
