// The views of the world as a whole, and of lists of entities. Each gives a function that draws it as it is now.

/** @typedef {() => Promise<Content>} Drawing */

const MOST_EVENTS = 100;

/** @type {(kind: string, ...name: Contents) => Content} */
const title = (kind, ...name) => [html('p.kind', kind), html('h1', name)];
/** @type {(numbers: number[]) => number} */
const sum = numbers => numbers.reduce((a, b) => a + b, 0);

/** @type {(route: string, query: Query) => Promise<void>} Makes an entity, and goes to it. */
async function make(route, query) {
  const reply = await tell(route, query);
  if (reply?.entity) go(reply.entity);
}

/** @type {(handle: string) => () => Promise<Replies['changes']>} Asks again only when something may have happened. */
function changeSource(handle) {
  /** @type {Replies['changes']} */
  let reply = {known: false, changes: [], count: 0}, revision = -1;
  return async () => {
    const status = game.status;
    if (!status.paused) return {known: false, changes: [], count: 0};
    if (revision !== status.revision) reply = await ask('changes', {entity: handle});
    revision = status.revision;
    return reply;
  };
}

/** @type {(reply: Replies['changes'], withEntities: boolean) => Content} */
function changeTable({known, changes, count}, withEntities) {
  /** @type {(text: string) => Content} */
  const shown = text => html('span.value', withLinks(text));
  return known && [count > changes.length && html('p.note', `The first ${changes.length} of ${counted(count)}.`),
    table(['Entity', 'What', 'Before', 'After'], changes.map(({handle, type, path, before, after}) =>
      [withEntities && (handle ? linkTo(handle, `${type ?? 'destroyed'} ${handle}`) : 'the world'), code(path), shown(before), shown(after)])) ??
    html('p.faint', 'Nothing changed.')];
}

/** @type {(order: Order, timings: Replies['timings']) => Content} */
function timeTable(order, {frames, calls}) {
  const most = largest(calls.map(call => call.mean));
  if (!calls.length) return html('p.faint', 'No _all or spans call has run since this page was opened.');
  return [html('p.note', `What each _all or spans call takes in a frame, over the last ${frames} frames. A call includes those made inside it.`),
    sortedTable(['Call', 'Calls', 'Latest', 'Mean', 'Longest', ''], calls.map(({name, calls: count, latest, mean, longest}) => ({
      keys: [name, count, latest, mean, longest],
      cells: () => [code(name), numberCell(count), ...[latest, mean, longest].map(seconds => numberCell(seconds, timed)), bar(mean, most)],
    })), order, refreshSoon)];
}

/** @type {(order: Order, types: TypeCount[]) => Content} */
function typeTable(order, types) {
  const most = largest(types.map(type => type.bytes));
  return sortedTable(['Type', 'Entities', 'Memory', ''], types.map(({name, count, bytes}) => ({
    keys: [name, count, bytes], cells: () => [linkTo('type=' + name, name), numberCell(count), numberCell(bytes, sized), bar(bytes, most)],
  })), order, refreshSoon);
}

/** @returns {Drawing} */
function worldView() {
  const callOrder = {column: -1, descending: false, first: 0}, typeOrder = {column: 0, descending: false, first: 0};
  return async () => {
    const timings = await ask('timings'), {types} = game.status;
    const totals = [[counted(sum(types.map(type => type.count))), 'entities'], [sized(sum(types.map(type => type.bytes))), 'in their storage'],
      [counted(types.filter(type => type.count).length), 'types in use']];
    return [title('world', game.schema.title), html('div.counts', totals.map(([figure, label]) => html('div', html('b', figure), label))),
      plotSection(), section('Time', timeTable(callOrder, timings)), section('Entity types', typeTable(typeOrder, types))];
  };
}

/** @returns {Drawing} */
function globalsView() {
  /** @type {Owner} */
  const owner = {handle: '', open: new Map(), changed: new Set()};
  return async () => {
    const {values} = await ask('globals', {open: openQuery(owner)});
    return [title('world', 'Globals'), section('Values', values.length ? html('div.records', valueCard(owner, null, values, []))
      : html('p.faint', 'The schema has no globals.'))];
  };
}

/** @returns {Drawing} */
function changesView() {
  const loadChanges = changeSource('');
  return async () => [title('world', `What frame ${counted(game.status.frame)} changed`), html('p.note', 'Edits made here since that frame are included.'),
    changeTable(await loadChanges(), true) ||
    html('p.faint', game.status.paused ? 'This frame was not recorded. Turn on Record, and step.' : 'Pause the game, and step forward or back.')];
}

/** @type {(only: string) => Drawing} */
const eventsView = only => async () => {
  const {types} = await ask('events', {type: only});
  const events = types.flatMap(type => type.events.map(event => ({...event, name: type.name}))).sort((a, b) => b.serial - a.serial).slice(0, MOST_EVENTS);
  return [title('world', only ? `${only} events` : 'Events'), types.length ? [
    html('p.note', 'Those since this page was opened, newest first. All are counted, but a frame lists at most 20 of one type.'),
    html('div.buttons.chips', linkTo('events', 'all'), types.map(type => linkTo('events=' + type.name, `${type.name} ${counted(type.emitted)}`))),
    table(['Frame', 'Event', 'Fields'], events.map(event => [numberCell(event.frame), event.name, withLinks(event.text)])) ?? html('p.faint', 'None yet.'),
  ] : html('p.faint', 'The schema has no events.')];
};

/** @type {(kind: string, name: string, query: Query) => Drawing} */
function listView(kind, name, query) {
  let from = 0;
  return async () => {
    const {entities, count, page_size} = await ask('entities', {...query, from});
    return [title(kind, name),
      html('div.buttons', query.type && button('button', 'Spawn one', () => make('spawn', {type: query.type})),
        html('span.faint', `${counted(count)} ${count === 1 ? 'entity' : 'entities'}`)),
      pager(from, page_size, count, first => { from = first; refreshSoon(); }),
      table(['Entity', 'Id', 'State', 'Parent', 'Common'], entities.map(({entity, parent, asleep, common}) => [entityLink({...entity, id: null}),
        entity.id, [entity.state, ' ', badge(asleep, 'asleep')], entityLink(parent), common && html('span.summary', withLinks(common))]))];
  };
}
