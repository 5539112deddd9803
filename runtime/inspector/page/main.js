// The controls, the index and the search, which view an address names, and the loop that keeps them all fresh.
const REFRESH_MS = 100, RETRY_MS = 1000, PATIENCE_MS = 2000, MOST_MATCHES = 12;

/** @type { {draw: Drawing, element: HTMLElement} } */
let shown;
/** @type {() => void} Ends the wait between two refreshes. */
let wake = () => {};
let refreshWanted = false;

function refreshSoon() {
  refreshWanted = true;
  wake();
}

function controls() {
  const {paused, frame, history} = game.status;
  return [button('button.main', paused ? 'Resume' : 'Pause', () => tell(paused ? 'resume' : 'pause')),
    button('button', 'Step back', () => tell('back'), history.frames > 0), button('button', 'Step', () => tell('step')),
    html('b', `Frame ${counted(frame)}`),
    html('label', checkbox(history.enabled, 'Record', checked => tell(checked ? 'record' : 'unrecord')), 'Record'),
    history.failure ? html('span', `Recording stopped: ${history.failure}`) : history.frames > 0 &&
      html('span.faint', `${counted(history.frames)} frames, ${sized(history.bytes)}, ${timed(history.seconds)} a frame`)];
}

/** @type {(label: string, items: Contents) => Content} */
const group = (label, items) => items.length > 0 && [html('p', label), items];

/** @type {(wanted: string) => Promise<Content>} */
async function indexOf(wanted) {
  const counts = new Map(game.status.types.map(type => [type.name, type.count]));
  /** @type {(name: string) => Content} */
  const typeLink = name => keyed(name, linkTo('type=' + name, html('span', counted(counts.get(name) ?? 0)), name));
  /** @type {(names: string[]) => string[]} */
  const matching = names => names.filter(name => name.toLowerCase().includes(wanted.toLowerCase())).sort(compareText);
  if (!wanted) {
    return [linkTo('', 'World'), linkTo('globals', 'Globals'), linkTo('events', 'Events'), linkTo('changes', 'Changes'),
      group('Entity types', matching(game.schema.types).map(typeLink))];
  }
  const {entities, count} = await ask('entities', {id: wanted});
  const results = [/^0x[0-9a-f]{1,16}$/i.test(wanted) && group('Handle', [linkTo(wanted.toLowerCase(), wanted)]),
    group('Ids', entities.slice(0, MOST_MATCHES).map(({entity}) => linkTo(entity.handle, html('span', entity.type), entity.id))),
    count > MOST_MATCHES && linkTo('id=' + encodeURIComponent(wanted), `all ${counted(count)}`),
    group('Entity types', matching(game.schema.types).map(typeLink)),
    group('Components and interfaces', matching(game.schema.traits).map(name => linkTo('with=' + name, name)))];
  return isEmpty(results) ? html('p', 'Nothing found') : results;
}

/** @type {(name: string) => Drawing} */
function drawingOf(name) {
  const [kind, argument = ''] = name.split('='), [relation, target] = argument.split(',');
  const id = new URLSearchParams(name).get('id') ?? '';
  switch (kind) {
    case 'globals': return globalsView();
    case 'changes': return changesView();
    case 'events': return eventsView(argument);
    case 'type': return listView('entity type', argument, {type: argument});
    case 'with': return listView('entities with', argument, {with: argument});
    case 'id': return listView('ids that contain', id, {id});
    case 'children': return listView('children of', argument, {parent: argument});
    case 'sources': return listView('sources of', `${relation} → ${target}`, {relation, target});
    default: return kind.startsWith('0x') ? entityView(kind) : worldView();
  }
}

/** @type {(error: unknown) => Content} */
function explainRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return html('p.doc', error.message);
}

async function refresh() {
  const status = await ask('status');
  if (status.mods !== game.status?.mods) game.schema = await ask('schema');
  game.status = status;
  const view = shown, wanted = search.value.trim();
  const [listed, content] = await Promise.all([indexOf(wanted).catch(explainRefusal), loadPlots().then(view.draw).catch(explainRefusal)]);
  document.title = `${game.schema.title} · inspector`;
  patch(byId('home'), game.schema.title);
  patch(byId('controls'), controls());
  patch(index, listed);
  markCurrent();
  patch(view.element, content);
}

/** @type {(message: string) => void} */
function showAbsence(message) {
  byId('absence').hidden = !message;
  patch(byId('absence'), message);
  document.body.classList.toggle('absent', message !== '');
}

async function keepFresh() {
  for (;;) {
    const timer = setTimeout(showAbsence, PATIENCE_MS, 'The game is not answering. It may be busy, or stopped in a debugger.');
    refreshWanted = false;
    const heard = await refresh().then(() => true, error => {
      if (error instanceof Refusal) showProblem(error.message);
      else if (!(error instanceof Absence)) reportError(error);
      return !(error instanceof Absence);
    });
    clearTimeout(timer);
    showAbsence(heard ? '' : 'The game has gone. This is the last that was seen of it. When it runs again, open the new address that it prints.');
    if (heard && refreshWanted) continue;
    await new Promise(resolve => { wake = () => resolve(null); setTimeout(wake, heard ? REFRESH_MS : RETRY_MS); });
  }
}

search.addEventListener('input', () => { setOpen(search.value !== ''); refreshSoon(); });
search.addEventListener('keydown', async event => {
  if (event.key === 'Escape') search.value = '';
  refreshSoon();
  if (event.key !== 'Enter') return;
  const first = nodesOf(await indexOf(search.value.trim())).find(node => node instanceof HTMLAnchorElement);
  if (first) go(first.hash.slice(1));
});
byId('problem').children[1].addEventListener('click', () => showProblem(''));

const go = startShell(name => {
  const view = {draw: drawingOf(name), element: html('div')};
  return {title: document.title, content: view.element, onShow() { shown = view; refreshSoon(); }};
});
keepFresh();
