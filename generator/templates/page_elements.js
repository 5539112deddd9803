// The ways to put things on a page, for hasa doc and the inspector. Text goes in only as text nodes, never as markup.

/** @typedef {Node | string | number | false | null | undefined | Contents} Content What is falsy is left out. */
/** @typedef {Content[]} Contents */

/** @type {(content: Content) => (Node | string)[]} */
const nodesOf = content => Array.isArray(content) ? content.flatMap(nodesOf)
  : !content ? [] : [typeof content === 'number' ? String(content) : content];

/** @type {(content: Content) => boolean} */
const isEmpty = content => nodesOf(content).length === 0;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Contents} children
 */
function fill(element, attributes, ...children) {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  for (const child of nodesOf(children)) element.append(child);
  return element;
}

/** @type {(selector: string, ...children: Contents) => HTMLElement} `selector` is a tag and its classes: 'p.note'. */
function html(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  return fill(document.createElement(tag), classes.length ? {class: classes.join(' ')} : {}, children);
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Contents) => SVGElement} */
const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(address: string, ...content: Contents) => HTMLElement} */
const linkTo = (address, ...content) => fill(html('a'), {href: '#' + address}, content);
/** @type {(text: string | null | undefined) => Content} */
const code = text => text && html('code', text);
/** @type {(items: Contents) => Content} */
const commas = items => items.map((item, i) => [i > 0 && ', ', item]);
/** @type {(shown: unknown, ...content: Contents) => Content} */
const badge = (shown, ...content) => Boolean(shown) && html('span.badge', content);
/** @type {(numbers: number[]) => number} */
const largest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);
const compareText = new Intl.Collator('en', {numeric: true}).compare;
/** @type {(a: {name: string}, b: {name: string}) => number} */
const byName = (a, b) => compareText(a.name, b.name);

/** @type {(anchor: string, element: HTMLElement) => HTMLElement} Gives it the address "#VIEW/ANCHOR". */
const anchored = (anchor, element) => fill(element, {'data-anchor': anchor});

/** @type {(title: string, ...content: Contents) => Content} */
const section = (title, ...content) => !isEmpty(content) &&
  anchored(title.toLowerCase().replaceAll(' ', '-'), html('section', html('h2', title), content));

/** @type {(facts: [string, Content][]) => Content} */
const factList = facts => html('dl', facts.map(([label, content]) => !isEmpty(content) && [html('dt', label), html('dd', content)]));

/** @type {(content: Content, key: string | number) => HTMLElement} A cell's content that sorts by `key`, not by its text. */
const sortedBy = (content, key) => fill(html('span'), {'data-sort': key}, content);

/**
 * Numbers come first, in their order, then text, and empty cells always last.
 * @param {HTMLTableElement} table
 * @param {number} column
 * @param {boolean} descending
 */
function sortRows(table, column, descending) {
  const keyed = [...table.tBodies[0].rows].map(row => {
    const cell = row.cells[column], text = cell.querySelector('[data-sort]')?.getAttribute('data-sort') ?? cell.textContent ?? '';
    return {row, text, number: text === '' ? NaN : Number(text)};
  });
  keyed.sort((a, b) => Number(!a.text) - Number(!b.text) || (descending ? -1 : 1) *
    (Number(isNaN(a.number)) - Number(isNaN(b.number)) || a.number - b.number || compareText(a.text, b.text)));
  for (const {row} of keyed) table.tBodies[0].append(row);
  [...table.rows[0].cells].forEach((heading, i) => {
    if (i === column) heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
    else heading.removeAttribute('aria-sort');
  });
}

/**
 * Its headings and first column stay in view while it scrolls. A column that is empty throughout is left out.
 * @param {Contents} headings
 * @param {Contents[]} rows
 */
function table(headings, rows) {
  if (!rows.length) return null;
  const used = headings.map((_, column) => rows.some(row => !isEmpty(row[column])));
  /** @type {(tag: string, cells: Contents) => HTMLElement} */
  const line = (tag, cells) => html('tr', headings.map((_, column) => used[column] && html(tag, cells[column])));
  return html('div.card.scrolls', html('table', html('thead', line('th', headings)), html('tbody', rows.map(row => line('td', row)))));
}

/** @type {(headings: string[], rows: Contents[]) => HTMLElement | null} */
function sortableTable(headings, rows) {
  const card = table(headings.map(text => text && html('button.sort', text)), rows), element = card?.querySelector('table');
  element?.tHead?.addEventListener('click', event => {
    const heading = /** @type {Element} */ (event.target).closest('th');
    if (heading?.querySelector('button')) sortRows(element, heading.cellIndex, heading.ariaSort === 'ascending');
  });
  return card;
}
