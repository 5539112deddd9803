// The index, the search, and which view the address asks for.
const [page, index, search, menu, home] = ['page', 'index', 'search', 'menu', 'home'].map(id => document.getElementById(id));
const MOST_RESULTS = 200;

// What finds a definition, best first, as [text, what to say of a match].
function searchTerms(item) {
  const members = Object.entries({fields: 'field', parts: 'part', states: 'state', conditions: 'condition', children: 'child',
    links: 'link', methods: 'method', constants: 'name'}).flatMap(([key, noun]) => (item[key] ?? []).map(member => [member, `${noun} ${member.name}`]));
  return [
    [item.name, null],
    ...(item.was ?? []).map(name => [name, 'was ' + name]),
    ...members.map(([member, label]) => [member.name, label]),
    ...(item.parts ?? []).map(part => [part.component, 'has ' + part.component]),
    [item.doc, item.doc],
    ...members.map(([member, label]) => [member.doc, `${label}: ${member.doc}`]),
  ].filter(([text]) => text).map(([text, label]) => ({text: text.toLowerCase(), label}));
}

const worldEntry = {kind: {one: 'schema'}, item: {name: model.stem, doc: model.doc, fields: [...model.globals, ...model.common, ...model.props]}};

// Every word must match something. A match in the name beats any other.
function find(query) {
  const words = query.split(/\s+/), results = [];
  for (const entry of [...definitions.values(), worldEntry]) {
    entry.terms ??= searchTerms(entry.item);
    const hits = words.map(word => entry.terms.find(term => term.text.includes(word)));
    if (!hits.every(Boolean)) continue;
    const name = entry.item.name.toLowerCase(), reason = hits.find(hit => hit.label)?.label;
    results.push({entry, name, reason, rank: reason ? 3 : name === query ? 0 : name.startsWith(query) ? 1 : 2});
  }
  return results.sort((a, b) => a.rank - b.rank || byName(a, b));
}

function resultList(query) {
  const results = find(query), shown = results.slice(0, MOST_RESULTS);
  const count = results.length > shown.length ? `The first ${shown.length} of ${results.length}` : `${results.length || 'Nothing'} found`;
  return html('div', html('p', count), shown.map(({entry, reason}, i) => fill(html(i ? 'a' : 'a.chosen'),
    {href: entry === worldEntry ? '#' : '#' + entry.item.name}, [entry.item.name, html('small', entry.kind.one, reason && ' · ' + reason)])));
}

const wholeIndex = html('div', kinds.map(kind => fill(html('details'), {open: ''},
  [html('summary', kind.many, html('span', String(kind.items.length))), [...kind.items].sort(byName).map(item => link(item.name))])));

function markCurrent() {
  for (const item of index.querySelectorAll('a')) {
    if (item.hash && item.hash === location.hash) item.setAttribute('aria-current', 'page');
    else item.removeAttribute('aria-current');
  }
}

// On a narrow screen the index is shown only while it is open.
function setOpen(open) {
  index.parentNode.classList.toggle('open', open);
  menu.setAttribute('aria-expanded', open);
}

function showIndex() {
  const query = search.value.trim().toLowerCase();
  index.replaceChildren(query ? resultList(query) : wholeIndex);
  index.scrollTop = 0;
  setOpen(query !== '');
  markCurrent();
}

function showPage() {
  const name = location.hash.slice(1), entry = definitions.get(name);
  const missing = name && !entry && html('p.note', `This schema defines nothing named ${name}.`);
  page.replaceChildren(html('article', missing, entry ? entry.kind.view(entry.item) : overview()));
  document.title = entry ? `${name} · ${model.stem}` : model.stem;
  scrollTo(0, 0);
  markCurrent();
  index.querySelector('[aria-current]')?.scrollIntoView({block: 'nearest'});
}

search.addEventListener('input', showIndex);
search.addEventListener('keydown', event => {
  const chosen = index.querySelector('.chosen');
  const next = event.key === 'ArrowDown' ? chosen?.nextElementSibling : event.key === 'ArrowUp' && chosen?.previousElementSibling;
  if (event.key === 'Enter') chosen?.click();
  if (!next?.href) return;
  event.preventDefault();
  chosen.classList.remove('chosen');
  next.classList.add('chosen');
  next.scrollIntoView({block: 'nearest'});
});
addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.select();
    search.focus();
  } else if (event.key === 'Escape') {
    search.value = '';
    showIndex();
  }
});
menu.addEventListener('click', () => setOpen(menu.getAttribute('aria-expanded') === 'false'));
index.parentNode.addEventListener('click', event => event.target.closest('a') && setOpen(false));
addEventListener('hashchange', showPage);

home.textContent = model.stem;
showIndex();
showPage();
