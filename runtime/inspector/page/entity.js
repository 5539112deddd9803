// The view of one entity.

/** @type {(labels: Label[], count: number, address: string) => Content} */
const relatives = (labels, count, address) => labels.length > 0 &&
  html('div.chips', labels.map(entityLink), count > labels.length && linkTo(address, `all ${counted(count)}`));

/** @type {(living: Living) => Content} */
function entityFacts({entity, scene, asleep, ancestors, children, child_count, relations}) {
  /** @type {[string, Content][]} */
  const ties = relations.flatMap(({name, target, sources, source_count}) => /** @type {[string, Content][]} */ ([
    [`${name} →`, entityLink(target)], [`${name} ←`, relatives(sources, source_count, `sources=${name},${entity.handle}`)]]));
  return factList([
    ['State', [entity.state, ' ', html('label.note', checkbox(asleep, 'asleep', checked => tell(checked ? 'sleep' : 'wake', {entity: entity.handle})), 'asleep')]],
    ['Scene', scene], ['Parent', ancestors.map((label, i) => [i > 0 && html('span.faint', ' in '), entityLink(label)])],
    ['Children', relatives(children, child_count, 'children=' + entity.handle)], ...ties]);
}

/** @type {(living: Living) => Content} Its headings set the state. */
function liveGrid({entity, states, next, parts}) {
  const query = {entity: entity.handle};
  const headings = states.map(state => fill(button('button', state, () => tell('state', {...query, state}), state === entity.state || next.includes(state)),
    {'aria-pressed': String(state === entity.state), title: state === entity.state ? 'The present state' : next.includes(state) ? 'Change to this state' : 'No transition leads there from here'}));
  /** @type {(part: LivePart, state: string) => Content} */
  const mark = (part, state) => {
    if (state !== entity.state) return gridMark({...part, enabled: true}, state);
    const [style, sign] = !part.why_inactive ? ['on', '●'] : part.active_in.includes(state) ? ['maybe', '○'] : ['off', '·'];
    return html(`span.mark.now.${style}`, sign);
  };
  if (!parts.length) return states.length > 1 && html('div.buttons', headings);
  return table(['Part', ...headings, 'Enabled', 'Now', 'Rules'], parts.map(part => [linkTo(`${entity.handle}/parts/${part.name}`, code(part.name)),
    ...states.map(state => states.length > 1 && mark(part, state)),
    checkbox(part.enabled, `${part.name} is enabled`, checked => tell(checked ? 'enable' : 'disable', {...query, part: part.name})),
    part.why_inactive ? html('span.why', part.why_inactive) : html('span.why.yes', 'active'), activationRules({...part, enabled: true})]));
}

/** @type {(living: Living) => Content} */
const conditionTable = ({entity, conditions}) => table(['Condition', 'Holds', 'Grants', ''], conditions.map(({name, holds, grants}) => {
  const query = {entity: entity.handle, condition: name};
  return [code(name), holds ? html('span.yes', grants ? 'yes' : 'yes, by a relation') : html('span.faint', 'no'), numberCell(grants),
    [button('button.small', 'Grant', () => tell('grant', query)), ' ', button('button.small', 'Revoke', () => tell('revoke', query), grants > 0)]];
}));

/** @type {(owner: Owner, living: Living) => Content} */
function entityValues(owner, {common, props, parts}) {
  const cards = [common.length + props.length > 0 && anchored('common', valueCard(owner, html('span.title', 'common'), common, props)),
    parts.map(part => {
      const card = valueCard(owner, [html('span.title', part.name), part.component ? linkTo('with=' + part.component, part.component) : html('span.faint', 'empty'),
        ' ', badge(part.why_inactive, 'inactive')], part.values, part.props);
      card.classList.toggle('inactive', part.why_inactive !== '');
      return anchored('parts/' + part.name, card);
    })];
  return !isEmpty(cards) && html('div.records', cards);
}

/** @type {(handle: string) => Drawing} */
function entityView(handle) {
  /** @type {Owner} */
  const owner = {handle, open: new Map(), changed: new Set()};
  const loadChanges = changeSource(handle), query = {entity: handle};
  let yaml = '', copied = false;

  async function copy() {
    try {
      yaml = (await ask('yaml', query)).yaml;
      copied = await navigator.clipboard.writeText(yaml).then(() => true, () => false);
    } catch (error) {
      showProblem(/** @type {Error} */ (error).message);
    }
    refreshSoon();
  }

  return async () => {
    const [reply, changes] = await Promise.all([ask('entity', {...query, open: openQuery(owner)}), loadChanges()]);
    const changeSection = changes.known && anchored('changes', html('section', html('h2', `What frame ${counted(game.status.frame)} changed`), changeTable(changes, false)));
    if (!reply.entity) return [title('entity', handle), html('p.doc', 'This entity is not alive. Stepping back may bring it back.'), plotSection(handle), changeSection];
    const {type, id} = reply.entity, switches = [liveGrid(reply), conditionTable(reply)];
    owner.changed = new Set(changes.changes.map(change => change.path));
    return [title('entity', linkTo('type=' + type, type), ' ', id, ' ', html('small', handle)), reply.doc && html('p.doc', reply.doc),
      html('div.buttons', button('button', 'Clone', () => make('clone', query)), button('button', 'Copy as scene YAML', copy),
        button('button.danger', 'Destroy', () => tell('destroy', query))),
      yaml && keyed('yaml', html('div', html('pre.card', yaml), html('div.buttons', button('button.small', 'Hide', () => { yaml = ''; refreshSoon(); }),
        html('span.note', copied ? 'This is on the clipboard.' : 'The browser refused the clipboard. Select the text to copy it.')))),
      entityFacts(reply),
      section('Activation', !isEmpty(switches) && html('div.cards', switches)),
      section('Values', entityValues(owner, reply)), changeSection];
  };
}
