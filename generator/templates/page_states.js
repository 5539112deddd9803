// An entity type's state grid and state machine, for hasa doc and the inspector.

/**
 * @typedef { {name: string, initial: boolean, next: string[]} } GridState
 * @typedef { {name: string, active_in: string[], when: string[], when_any: string[], unless: string[], enabled: boolean} } GridPart
 * @typedef {GridState & {index: number, x: number, width: number} } PlacedState
 */

const BOX_HEIGHT = 26, MARGIN = 16, STATE_GAP = 52;
/** @type {(name: string) => number} */
const boxWidth = name => Math.ceil(name.length * 7.9) + 22;

/** @type {(name: string, x: number, y: number, width: number, radius: number) => Content} */
const box = (name, x, y, width, radius) =>
  [svg('rect', {x, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: radius}), svg('text', {x: x + width / 2, y}, name)];

/** @type {(label: string, width: number, height: number, ...children: Contents) => HTMLElement} */
const drawing = (label, width, height, ...children) => html('div.card', svg('svg',
  {width, height, viewBox: `0 0 ${width} ${height}`, style: `min-width: ${0.75 * width}px`, role: 'group', 'aria-label': label}, children));

/** @type {(part: GridPart) => Content} */
function activationRules(part) {
  /** @type {(label: string, names: string[]) => Content} */
  const rule = (label, names) => names.length > 0 && html('span.badge.maybe', `${label} ${names.join(', ')}`);
  return [rule('when', part.when), rule('when any of', part.when_any), rule('unless', part.unless),
    !part.enabled && html('span.badge.maybe', 'starts disabled')];
}

/** @type {(part: GridPart, state: string) => HTMLElement} */
function gridMark(part, state) {
  const [style, sign, title] = !part.active_in.includes(state) ? ['off', '·', 'inactive']
    : isEmpty(activationRules(part)) ? ['on', '●', 'active'] : ['maybe', '○', 'may be active'];
  return fill(html('span.mark.' + style, sign), {title: `${title} in ${state}`});
}

const gridLegend = () => html('p.note.legend', html('span', html('span.mark.on', '●'), ' active'),
  html('span', html('span.mark.maybe', '○'), ' active if it is enabled and its conditions allow'), html('span', html('span.mark.off', '·'), ' inactive'));

/** @type {(span: number) => number} */
const archHeight = span => 22 + 16 * Math.sqrt(span) + 5 * span;

/**
 * The states stand in a row. Changes to a later state arch over it, and changes to an earlier one pass under it.
 * @type {(from: PlacedState, to: PlacedState, y: number) => string}
 */
function transitionPath(from, to, y) {
  const span = to.index - from.index, start = from.x + from.width / 2, end = to.x + to.width / 2;
  if (span === 1) return `M${from.x + from.width} ${y}H${to.x - 2}`;
  const side = span < 0 ? 1 : -1, rim = y + side * (BOX_HEIGHT / 2 + 2), peak = rim + side * archHeight(Math.abs(span));
  if (span === 0) return `M${start - 4} ${rim}C${start - 20} ${peak - 8} ${start + 20} ${peak - 8} ${start + 4} ${rim}`;
  /** @type {(state: PlacedState) => number} */
  const shift = state => -side * (6 + (state.width / 2 - 14) / Math.abs(span));
  const left = start + shift(from), right = end - shift(to), lean = (right - left) / 8;
  return `M${left} ${rim}C${left + lean} ${peak} ${right - lean} ${peak} ${right} ${rim}`;
}

/** @type {(machine: HTMLElement) => void} Pointing at a state, or focusing it, fades all arrows but those that leave it. */
function traceOnPointing(machine) {
  for (const type of ['pointerover', 'pointerleave', 'focusin', 'focusout']) {
    machine.addEventListener(type, event => {
      const state = type !== 'focusout' && /** @type {Element} */ (event.target).closest('g')?.textContent;
      for (const arrow of machine.querySelectorAll('[data-from]'))
        arrow.setAttribute('class', !state ? '' : arrow.getAttribute('data-from') === state ? 'traced' : 'faded');
    });
  }
}

/** @type {(states: GridState[]) => Content} */
function stateMachine(states) {
  let x = MARGIN + 34;
  const placed = [...states].sort((a, b) => Number(b.initial) - Number(a.initial)).map((state, index) => {
    const left = x, width = boxWidth(state.name) + 10;
    x += width + STATE_GAP;
    return {...state, index, x: left, width};
  });
  const changes = placed.flatMap(from => placed.filter(to => from.next.includes(to.name)).map(to => [from, to]));
  const spans = changes.map(([from, to]) => to.index - from.index);
  /** @type {(some: number[]) => number} */
  const room = some => MARGIN + BOX_HEIGHT / 2 + largest(some.map(span => 0.8 * archHeight(Math.abs(span))));
  const y = room(spans.filter(span => span >= 0 && span !== 1)), height = y + room(spans.filter(span => span < 0));
  /** @type {(d: string, title: string) => SVGElement} */
  const arrow = (d, title) => svg('path', {d, 'marker-end': 'url(#arrow)'}, svg('title', {}, title));
  const machine = drawing('State machine', x - STATE_GAP + MARGIN, height,
    svg('marker', {id: 'arrow', markerWidth: 6, markerHeight: 6, refX: 5, refY: 3, orient: 'auto'}, svg('path', {d: 'M0 0L6 3L0 6z'})),
    arrow(`M${MARGIN} ${y}h32`, 'start'), svg('circle', {cx: MARGIN + 2, cy: y, r: 5}),
    changes.map(([from, to]) => fill(arrow(transitionPath(from, to, y), `${from.name} → ${to.name}`), {'data-from': from.name})),
    placed.map(state => svg('g', {tabindex: 0, class: `${state.initial ? 'initial' : ''} ${state.next.length ? '' : 'final'}`},
      box(state.name, state.x, y, state.width, BOX_HEIGHT / 2))));
  traceOnPointing(machine);
  return [html('p.note.legend', html('span', html('span.swatch.initial'), ' the initial state'),
    html('span', html('span.swatch.final'), ' a final state, which nothing may follow'), html('span', html('span.swatch'), ' any other'),
    html('span', 'Point at a state to see only the arrows that leave it.')), machine];
}
