// A view is drawn afresh several times a second, and patched into the page, which keeps focus, selections and scrolling.

/** @type {(element: Element) => boolean} What someone is typing or choosing is left alone. */
const isBeingEdited = element => element === document.activeElement && element.matches('input:not([type=checkbox]), select');

/** @type {(old: Element, fresh: Element) => void} */
function patchElement(old, fresh) {
  if (isBeingEdited(old)) return;
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : '';
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== 'tabindex') old.removeAttribute(name);
  for (const {name, value} of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old instanceof HTMLElement && fresh instanceof HTMLElement)
    Object.assign(old, {onclick: fresh.onclick, onchange: fresh.onchange, onkeydown: fresh.onkeydown});
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) Object.assign(old, {value: fresh.value, checked: fresh.checked});
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
}

/** @type {(node: Node) => string} Only nodes with the same key are patched into each other. */
const keyOf = node => node instanceof Element ? `${node.tagName} ${node.getAttribute('data-key') ?? node.getAttribute('data-anchor')}` : '';

/** @type {(parent: Element, content: Content) => void} */
function patch(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (!unused.has(keyOf(node))) unused.set(keyOf(node), []);
    unused.get(keyOf(node))?.push(node);
  }
  const nodes = nodesOf(content).map(item => {
    const fresh = typeof item === 'string' ? new Text(item) : item, old = unused.get(keyOf(fresh))?.pop();
    if (old instanceof Element && fresh instanceof Element) patchElement(old, fresh);
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old ?? fresh;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {<E extends Element>(key: string, element: E) => E} */
const keyed = (key, element) => fill(element, {'data-key': key});

/** @type {(checked: boolean, label: string, onchange: (checked: boolean) => unknown) => HTMLElement} */
function checkbox(checked, label, onchange) {
  const input = fill(document.createElement('input'), {type: 'checkbox', 'aria-label': label});
  input.checked = checked;
  input.onchange = event => onchange(/** @type {HTMLInputElement} */ (event.target).checked);
  return input;
}

/** @type {(names: string[], chosen: string, label: string, onchange: (name: string) => unknown) => HTMLElement} */
function chooser(names, chosen, label, onchange) {
  const select = fill(document.createElement('select'), {'aria-label': label},
    (names.includes(chosen) ? names : [chosen, ...names]).map(name => html('option', name)));
  select.value = chosen;
  select.onchange = async event => {
    const live = /** @type {HTMLSelectElement} */ (event.target);
    await onchange(live.value);
    live.blur();
  };
  return select;
}

/** @type {(bytes: number) => string} */
const sized = bytes => bytes < 2 ** 20 ? `${(bytes / 2 ** 10).toFixed(1)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
/** @type {(seconds: number) => string} */
const timed = seconds => `${(seconds * 1000).toFixed(3)} ms`;
/** @type {(value: number, format?: (value: number) => string) => Content} */
const numberCell = (value, format = counted) => html('span.number', format(value));
/** @type {(value: number, most: number) => Content} */
const bar = (value, most) => html('span.bar', fill(html('span'), {style: `width: ${most ? 100 * value / most : 0}%`}));

/** @type {(label: Label | null) => Content} */
const entityLink = label => label && linkTo(label.handle, `${label.type} ${label.id ?? label.handle}`);

/** @type {(text: string) => Content} Makes a link of each handle that stands outside quotes. */
const withLinks = text => html('code', text.split(/("(?:[^"\\]|\\.)*"?|\b[A-Za-z_]\w* 0x[0-9a-f]+)/).map((piece, i) =>
  i % 2 && piece[0] !== '"' ? linkTo(piece.split(' ')[1], piece) : piece));
