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

/** @type {(count: number) => string} */
const counted = count => count.toLocaleString('en');

/** @type {(selector: string, label: string, onclick: () => unknown, enabled?: boolean) => HTMLElement} */
const button = (selector, label, onclick, enabled = true) => Object.assign(html(selector, label), {onclick, disabled: !enabled});

/** @type {(first: number, size: number, count: number, turn: (first: number) => void) => Content} */
function pager(first, size, count, turn) {
  /** @type {(label: string, position: number) => Content} */
  const to = (label, position) => button('button.small', label, () => turn(position), position !== first && position >= 0 && position < count);
  return (count > size || first > 0) && html('div.buttons', to('First', 0), to('Previous', first - size), to('Next', first + size),
    to('Last', Math.floor((count - 1) / size) * size),
    html('span.note', `${counted(Math.min(first + 1, count))} to ${counted(Math.min(first + size, count))} of ${counted(count)}`));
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

/**
 * @typedef { {column: number, descending: boolean, first: number} } Order The column -1 leaves the rows as they are.
 * @typedef { {keys: (string | number | undefined)[], cells: () => Contents, anchor?: string} } SortableRow
 */
const PAGE_ROWS = 200;

/** @type {(rows: SortableRow[], order: Order) => SortableRow[]} Numbers come before text, and a missing key always last. */
function inOrder(rows, {column, descending}) {
  return [...rows].sort(({keys: {[column]: a}}, {keys: {[column]: b}}) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const sign = typeof a === 'number' ? (typeof b === 'number' ? a - b : -1) : typeof b === 'number' ? 1 : compareText(a, b);
    return descending ? -sign : sign;
  });
}

/**
 * One page of the rows. Its buttons change `order`, and then call `redraw`.
 * @type {(headings: string[], rows: SortableRow[], order: Order, redraw: () => void) => Content}
 */
function sortedTable(headings, rows, order, redraw) {
  /** @type {(changes: Partial<Order>) => void} */
  const change = changes => { Object.assign(order, changes); redraw(); };
  const shown = inOrder(rows, order).slice(order.first, order.first + PAGE_ROWS);
  const buttons = headings.map((text, column) => text &&
    button('button.sort', text, () => change({column, descending: column === order.column && !order.descending, first: 0})));
  const card = table(buttons, shown.map(row => row.cells())), chosen = buttons[order.column];
  if (chosen) chosen.parentElement?.setAttribute('aria-sort', order.descending ? 'descending' : 'ascending');
  card?.querySelectorAll('tbody tr').forEach((row, i) => shown[i].anchor && fill(row, {'data-anchor': shown[i].anchor}));
  return [pager(order.first, PAGE_ROWS, rows.length, first => change({first})), card];
}
