// Cards of values, each with the editor that suits its type.
const MOST_CHOICES = 300;

/**
 * Whose values they are, and how they are being looked at.
 * @typedef {object} Owner
 * @property {string} handle '' for the globals.
 * @property {Map<string, number>} open For each collection that shows its items, the first of them.
 * @property {Set<string>} changed The paths that the latest frame changed.
 *
 * @typedef {(yaml: string) => Promise<unknown>} Setter Gives null if the game refuses.
 */

/** @type {(owner: Owner) => string} */
const openQuery = owner => [...owner.open].map(([path, first]) => `${path}:${first}`).join();

/** @type {(type: string) => string[]} */
function namesOf(type) {
  const {choices, states, conditions, parts, types} = game.schema;
  const builtIn = new Map([['state', states], ['condition', conditions], ['part', parts], ['entity_type', types]]).get(type);
  return builtIn ? ['none', ...builtIn] : choices.find(([name]) => name === type)?.slice(1) ?? [];
}

/** @type {(row: Row, set: Setter) => HTMLElement} Enter or leaving it sets the value, and Escape gives up. */
function textEditor(row, set) {
  const input = fill(document.createElement('input'), {type: 'text', spellcheck: 'false', 'aria-label': row.path});
  input.value = row.text;
  input.onchange = async event => {
    const live = /** @type {HTMLInputElement} */ (event.target);
    if (live.value === row.text) return;
    if (await set(row.editor === 'string' ? JSON.stringify(live.value) : live.value)) live.blur();
    else live.ariaInvalid = 'true';
  };
  input.onkeydown = event => {
    const live = /** @type {HTMLInputElement} */ (event.target);
    if (event.key !== 'Escape') return;
    live.value = row.text;
    live.blur();
    showProblem('');
  };
  return input;
}

/** @type {(row: Row, set: Setter) => Content} */
function slider(row, set) {
  if (!isFinite(Number(row.max) - Number(row.min))) return null;
  const input = fill(document.createElement('input'),
    {type: 'range', min: String(row.min), max: String(row.max), step: row.editor === 'real' ? 'any' : 1, tabindex: -1, 'aria-label': row.path});
  input.value = row.text;
  input.onchange = async event => {
    const live = /** @type {HTMLInputElement} */ (event.target);
    await set(live.value);
    live.blur();
  };
  return input;
}

/** @type {(row: Row, set: Setter) => Content} */
function flagsEditor(row, set) {
  const names = namesOf(row.type), on = row.text.slice(1, -1).split(', ');
  return html('div.editor.flags', names.map(name => html('label', checkbox(on.includes(name), name,
    checked => set(`{${checked ? 'append' : 'remove'}: ["${name}"]}`)), name)));
}

/** @type {(row: Row, set: Setter) => Content} */
function editorOf(row, set) {
  if (row.editor === 'bool') return checkbox(row.text === 'true', row.path, checked => set(String(checked)));
  if (row.editor === 'flags') return flagsEditor(row, set);
  if (row.editor === 'name' && namesOf(row.type).length <= MOST_CHOICES) return chooser(namesOf(row.type), row.text, row.path, name => set(`"${name}"`));
  if (row.editor === 'none' || row.editor === 'map') return html('code.value', row.text);
  if (row.editor === 'string' && /[\r\n]/.test(row.text)) return textEditor({...row, editor: 'yaml', text: JSON.stringify(row.text)}, set);
  return [textEditor(row, set), ['real', 'integer'].includes(row.editor) && slider(row, set)];
}

/** @type {(owner: Owner, row: Row) => Content} */
function itemsButton(owner, row) {
  const toggle = () => { if (!owner.open.delete(row.path)) owner.open.set(row.path, 0); refreshSoon(); };
  return fill(button('button.small', `${counted(row.count ?? 0)} ${row.count === 1 ? 'item' : 'items'}`, toggle), {'aria-pressed': String(owner.open.has(row.path))});
}

/** @type {(owner: Owner, row: Row, constant: boolean) => Content} */
function valueRow(owner, row, constant) {
  const {path, key} = row, first = owner.open.get(path);
  /** @type {Setter} */
  const set = yaml => tell('set', {entity: owner.handle, path}, key === undefined ? yaml : `{"${key}": ${yaml}}`);
  const range = [row.min && `at least ${row.min}`, row.max && `at most ${row.max}`].filter(Boolean).join(', ');
  const plottable = !constant && key === undefined && ['real', 'integer'].includes(row.editor);
  const line = html('tr' + (owner.changed.has(path) && key === undefined ? '.changed' : '') + (key !== undefined || path.includes('[') ? '.item' : ''),
    fill(html('td'), {title: [row.type, range, row.doc].filter(Boolean).join('\n')},
      code(key ?? path.slice(path.indexOf('.') + 1)), ' ', badge(constant, 'prop'), badge(row.local, 'local')),
    html('td', html('div.editor', constant ? html('code.value', row.text) : editorOf(row, set),
      row.editor === 'entity' && row.text !== 'none' && linkTo(row.text, 'open'),
      !constant && key !== undefined && button('button.small', 'remove', () => tell('set', {entity: owner.handle, path}, `{remove: ["${key}"]}`)),
      row.count !== undefined && itemsButton(owner, row), plottable && plotButton(owner.handle, path)),
    !constant && row.editor === 'map' && first !== undefined &&
      html('div.editor', fill(textEditor({...row, text: ''}, yaml => set(`{${yaml}}`)), {placeholder: 'add  key: value'})),
    row.count !== undefined && first !== undefined && pager(first, row.page_size ?? 0, row.count, to => { owner.open.set(path, to); refreshSoon(); })));
  return [keyed(`${path} ${key}`, line), plottable && plotRow(owner.handle, path)];
}

/** @type {(owner: Owner, caption: Content, values: Row[], props: Row[]) => HTMLElement} */
const valueCard = (owner, caption, values, props) => html('div.card', html('table', !isEmpty(caption) && html('caption', caption),
  values.map(row => valueRow(owner, row, false)), props.map(row => valueRow(owner, row, true))));
