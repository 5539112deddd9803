// Inheritance graphs and state machines, as SVG.
const BOX_HEIGHT = 26, ROW = 34, MARGIN = 16, COLUMN_GAP = 48, GROUP_PADDING = 8, GROUP_WIDTH = 560, SMALLEST_GROUP = 6;
const boxWidth = name => Math.ceil(name.length * 7.9) + 22;
const largest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);

function box(name, x, y, width, radius) {
  return [svg('rect', {x, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: radius}), svg('text', {x: x + width / 2, y}, name)];
}

function drawing(label, width, height, ...children) {
  return html('div.card', svg('svg', {width, height, viewBox: `0 0 ${width} ${height}`, style: `min-width: ${0.75 * width}px`,
    role: 'group', 'aria-label': label}, children));
}

// A node is one definition, or a grid of many that have the same parents and no heirs.
function graphNodes(items) {
  const groups = new Map();
  for (const item of items) {
    const key = heirsOf(item).some(heir => items.has(heir)) ? item : item.extends.filter(name => items.has(named(name))).sort().join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()].flatMap(group => group.length >= SMALLEST_GROUP ? [group] : group.map(item => [item])).map(members => {
    const cell = largest(members.map(item => boxWidth(item.name))), padding = members.length > 1 ? GROUP_PADDING : 0;
    const columns = Math.max(1, Math.min(Math.ceil(members.length / 3), Math.floor(GROUP_WIDTH / (cell + padding))));
    return {members, cell, padding, columns, width: columns * (cell + padding) + padding,
      height: Math.ceil(members.length / columns) * ROW + 2 * padding, branches: []};
  });
}

// Each node hangs from its deepest parent, so that every edge runs from left to right, and a parent is level with its
// first heir. `y` is the middle of a node's first row. Gives the whole height.
function layOut(nodes) {
  const nodeOf = new Map(nodes.map(node => [node.members[0], node])), widths = [];
  const depthOf = node => node.depth ??= largest(node.parents.map(parent => depthOf(parent) + 1));
  for (const node of nodes) node.parents = parentsOf(node.members[0]).map(item => nodeOf.get(item)).filter(Boolean);
  for (const node of nodes) {
    widths[depthOf(node)] = Math.max(widths[node.depth] ?? 0, node.members.length > 1 ? 0 : node.width);
    node.trunk = node.parents.find(parent => parent.depth === node.depth - 1);
    node.trunk?.branches.push(node);
  }
  let top = MARGIN / 2;
  const place = (node, x) => {
    node.x = x;
    node.branches.forEach(branch => place(branch, x + widths[node.depth] + COLUMN_GAP));
    if (node.branches.length) {
      node.y = node.branches[0].y;
    } else {
      node.y = top + node.padding + ROW / 2;
      top += node.height;
    }
  };
  nodes.filter(node => !node.trunk).forEach(root => place(root, MARGIN));
  return top + MARGIN / 2;
}

// The edge from a further parent runs between two rows, where it meets no box.
function drawEdge(parent, node) {
  const right = parent.x + parent.width;
  if (parent === node.trunk) return svg('path', {d: `M${right} ${parent.y}H${node.x - COLUMN_GAP * 0.6}V${node.y}H${node.x}`});
  const side = node.y < parent.y ? -1 : 1;
  return svg('path', {class: 'further',
    d: `M${right} ${parent.y + 7 * side}h8V${parent.y + side * ROW / 2}H${node.x - 12}V${node.y - 7 * side}H${node.x}`});
}

function drawNode(node, current) {
  const top = node.y - ROW / 2 - node.padding;
  const frame = node.padding && svg('rect', {class: 'group', x: node.x, y: top + 4, width: node.width, height: node.height - 8, rx: 9});
  return [frame, node.members.map((item, i) => svg('a',
    {href: '#' + item.name, class: [item.abstract && 'abstract', item === current && 'current'].filter(Boolean).join(' ')},
    svg('title', {}, item.extends.length ? 'extends ' + item.extends.join(', ') : item.name),
    box(item.name, node.x + node.padding + i % node.columns * (node.cell + node.padding),
      top + node.padding + (Math.floor(i / node.columns) + 0.5) * ROW, node.cell, 6)))];
}

function inheritanceGraph(items, current) {
  const nodes = graphNodes(items), height = layOut(nodes);
  return drawing('Inheritance', largest(nodes.map(node => node.x + node.width)) + MARGIN, height,
    nodes.map(node => node.parents.map(parent => drawEdge(parent, node))), nodes.map(node => drawNode(node, current)));
}

// The states stand in a row. Changes to a later state arch over it, and changes to an earlier one pass under it.
const STATE_GAP = 52;
const archHeight = span => 22 + 16 * Math.sqrt(span) + 5 * span;

function transitionPath(from, to, y) {
  const span = to.index - from.index, middle = state => state.x + state.width / 2;
  if (span === 1) return `M${from.x + from.width} ${y}H${to.x - 2}`;
  const side = span < 0 ? 1 : -1, rim = y + side * (BOX_HEIGHT / 2 + 2), peak = rim + side * archHeight(Math.abs(span));
  if (span === 0) return `M${middle(from) - 4} ${rim}C${middle(from) - 20} ${peak - 8} ${middle(from) + 20} ${peak - 8} ${middle(from) + 4} ${rim}`;
  const shift = state => -side * (6 + (state.width / 2 - 14) / Math.abs(span));
  const start = middle(from) + shift(from), end = middle(to) - shift(to), lean = (end - start) / 8;
  return `M${start} ${rim}C${start + lean} ${peak} ${end - lean} ${peak} ${end} ${rim}`;
}

function stateMachine(type) {
  let x = MARGIN + 34;
  const order = [...type.states].sort((a, b) => b.initial - a.initial);
  const states = new Map(order.map((state, index) => {
    const placed = {...state, index, x, width: boxWidth(state.name) + 10};
    x += placed.width + STATE_GAP;
    return [state.name, placed];
  }));
  const changes = [...states.values()].flatMap(from => type.has_transitions ? from.next.map(name => [from, states.get(name)]) : []);
  const spans = changes.map(([from, to]) => to.index - from.index);
  const room = some => MARGIN + BOX_HEIGHT / 2 + largest(some.map(span => 0.8 * archHeight(Math.abs(span))));
  const y = room(spans.filter(span => span >= 0 && span !== 1)), height = y + room(spans.filter(span => span < 0));
  const arrow = (d, title) => svg('path', {d, 'marker-end': 'url(#arrow)'}, svg('title', {}, title));
  return drawing('State machine', x - STATE_GAP + MARGIN, height,
    svg('marker', {id: 'arrow', markerWidth: 6, markerHeight: 6, refX: 5, refY: 3, orient: 'auto'}, svg('path', {d: 'M0 0L6 3L0 6z'})),
    arrow(`M${MARGIN} ${y}h32`, 'start'), svg('circle', {cx: MARGIN + 2, cy: y, r: 5}),
    changes.map(([from, to]) => arrow(transitionPath(from, to, y), `${from.name} → ${to.name}`)),
    [...states.values()].map(state => svg('g', {class: [state.initial && 'initial', !state.next.length && 'final'].filter(Boolean).join(' ')},
      box(state.name, state.x, y, state.width, BOX_HEIGHT / 2))));
}
