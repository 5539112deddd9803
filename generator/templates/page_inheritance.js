// Inheritance graphs, as SVG.
const ROW = 34, COLUMN_GAP = 48, GROUP_PADDING = 8, GROUP_WIDTH = 560, SMALLEST_GROUP = 6;

/**
 * One definition, or a grid of many that have the same parents and no heirs. `y` is the middle of its first row.
 * @typedef { {members: Heir[], cell: number, padding: number, columns: number, width: number, height: number, x: number,
 *   y: number, depth?: number, parents: GraphNode[], trunk?: GraphNode, branches: GraphNode[]} } GraphNode
 */

/** @type {(items: Set<Heir>) => GraphNode[]} */
function graphNodes(items) {
  /** @type {Map<Heir | string, Heir[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = heirsOf(item).some(heir => items.has(heir)) ? item
      : parentsOf(item).filter(parent => items.has(parent)).map(parent => parent.name).sort().join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups.values()].flatMap(group => group.length >= SMALLEST_GROUP ? [group] : group.map(item => [item])).map(members => {
    const cell = largest(members.map(item => boxWidth(item.name))), padding = members.length > 1 ? GROUP_PADDING : 0;
    const columns = Math.max(1, Math.min(Math.ceil(members.length / 3), Math.floor(GROUP_WIDTH / (cell + padding))));
    return {members, cell, padding, columns, width: columns * (cell + padding) + padding,
      height: Math.ceil(members.length / columns) * ROW + 2 * padding, x: 0, y: 0, parents: [], branches: []};
  });
}

/**
 * Each node hangs from its deepest parent, so that every edge runs from left to right, and a parent is level with its
 * first heir. Gives the whole height.
 * @type {(nodes: GraphNode[]) => number}
 */
function layOut(nodes) {
  const nodeOf = new Map(nodes.map(node => [node.members[0], node]));
  /** @type {number[]} */
  const widths = [];
  /** @type {(node: GraphNode) => number} */
  const depthOf = node => node.depth ??= largest(node.parents.map(parent => depthOf(parent) + 1));
  for (const node of nodes) node.parents = parentsOf(node.members[0]).flatMap(item => nodeOf.get(item) ?? []);
  for (const node of nodes) {
    widths[depthOf(node)] = Math.max(widths[depthOf(node)] ?? 0, node.members.length > 1 ? 0 : node.width);
    node.trunk = node.parents.find(parent => depthOf(parent) === depthOf(node) - 1);
    node.trunk?.branches.push(node);
  }
  let top = MARGIN / 2;
  /** @type {(node: GraphNode, x: number) => void} */
  const place = (node, x) => {
    node.x = x;
    node.branches.forEach(branch => place(branch, x + widths[depthOf(node)] + COLUMN_GAP));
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

/** @type {(parent: GraphNode, node: GraphNode) => Content} A further parent's edge runs between two rows, where it meets no box. */
function drawEdge(parent, node) {
  const right = parent.x + parent.width;
  if (parent === node.trunk) return svg('path', {d: `M${right} ${parent.y}H${node.x - COLUMN_GAP * 0.6}V${node.y}H${node.x}`});
  const side = node.y < parent.y ? -1 : 1;
  return svg('path', {class: 'further',
    d: `M${right} ${parent.y + 7 * side}h8V${parent.y + side * ROW / 2}H${node.x - 12}V${node.y - 7 * side}H${node.x}`});
}

/** @type {(node: GraphNode, current?: Heir) => Content} */
function drawNode(node, current) {
  const top = node.y - ROW / 2 - node.padding;
  const frame = node.padding && svg('rect', {class: 'group', x: node.x, y: top + 4, width: node.width, height: node.height - 8, rx: 9});
  return [frame, node.members.map((item, i) => svg('a',
    {href: '#' + item.name, class: [item.abstract && 'abstract', item === current && 'current'].filter(Boolean).join(' ')},
    svg('title', {}, item.extends.length ? 'extends ' + item.extends.join(', ') : item.name),
    box(item.name, node.x + node.padding + i % node.columns * (node.cell + node.padding),
      top + node.padding + (Math.floor(i / node.columns) + 0.5) * ROW, node.cell, 6)))];
}

/** @type {(items: Set<Heir>, current?: Heir) => Content} */
function inheritanceGraph(items, current) {
  const nodes = graphNodes(items), height = layOut(nodes);
  return drawing('Inheritance', largest(nodes.map(node => node.x + node.width)) + MARGIN, height,
    nodes.map(node => node.parents.map(parent => drawEdge(parent, node))), nodes.map(node => drawNode(node, current)));
}

/** @type {(item: Heir) => Content} */
function lineage(item) {
  const items = new Set([...reach(item, parentsOf), ...reach(item, heirsOf)]);
  return section('Inheritance', items.size > 1 && inheritanceGraph(items, item));
}

/** @type {(items: Heir[]) => Content} A graph for each family of definitions that `extends` connects. */
function families(items) {
  const seen = new Set();
  /** @type {Contents} */
  const graphs = [];
  for (const item of items) {
    if (seen.has(item)) continue;
    const family = reach(item, other => [...parentsOf(other), ...heirsOf(other)]);
    family.forEach(member => seen.add(member));
    if (family.size > 1) graphs.push(inheritanceGraph(family));
  }
  return graphs.length > 0 && html('div.cards', graphs);
}
