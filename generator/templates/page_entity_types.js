// The view of an entity type.

/** @type {(type: EntityType) => Members} */
const membersOf = type => type.contributes ?? type;

/** @type {(part: Part) => Content} */
const partNotes = part => [activationRules(part), badge(part.slot, 'slot for ', link(part.slot)), badge(part.keep, 'kept in a morph'), remarks(part)];

/** @type {(members: Members) => Content} */
function statesOf({states, has_transitions}) {
  if (states.length < 2 && !has_transitions) return null;
  /** @type {(some: {name: string}[]) => Content} */
  const names = some => has_transitions && (some.length ? commas(some.map(state => code(state.name))) : html('span.faint', 'nothing'));
  return [has_transitions ? stateMachine(states) : html('p.note', 'It lists no transitions, so any state may follow any other.'),
    table(['State', 'May change to', 'May follow', ''], states.map(state => [[code(state.name), ' ', badge(state.initial, 'initial')],
      names(states.filter(to => state.next.includes(to.name))), names(states.filter(from => from.next.includes(state.name))), remarks(state)]))];
}

/** @type {(type: EntityType) => Content} With one state a grid would say nothing that the parts themselves do not. */
function stateGrid(type) {
  const {states, parts} = membersOf(type);
  return states.length > 1 && parts.length > 0 && [gridLegend(), table(['Part', ...states.map(state => state.name), 'Component', ''],
    parts.map(part => [linkTo(`${type.name}/parts/${part.name}`, code(part.name)), ...states.map(state => gridMark(part, state.name)),
      link(part.component), activationRules(part)]))];
}

/** @type {(type: EntityType) => Content} */
function valueCards(type) {
  const members = membersOf(type);
  /** @type {(anchor: string, caption: Content, settings: Setting[], props: Setting[]) => Content} */
  const card = (anchor, caption, settings, props) => anchored(anchor, html('div.card', html('table', html('caption', caption),
    [...props, ...settings].map((item, i) => anchored(`${anchor}/${item.path}`, html(item.set_by === type.name ? 'tr.own' : 'tr',
      html('td', code(item.path), ' ', badge(i < props.length, 'prop')), html('td', value(item)), html('td', originOf(item, link))))))));
  /** @type {(anchor: string, name: string) => Content} */
  const title = (anchor, name) => fill(linkTo(`${type.name}/${anchor}`, name), {class: 'title'});
  const cards = [
    /** @type {const} */ (['common', 'props']).map(key => members[key].length > 0 && card(key, title(key, key), members[key], [])),
    members.parts.map(part => card('parts/' + part.name, [title('parts/' + part.name, part.name),
      link(part.component) ?? html('span.faint', part.slot ? 'empty' : 'left to heirs'), html('div', partNotes(part))], part.values, part.props))];
  return !isEmpty(cards) && [html('p.note', 'Each value names what set it. Those in bold are written in this type itself.'), html('div.records', cards)];
}

/** @type {(child: Descendant, path: string) => Content} What a declaration changes in a child and in that child's own. */
function childChanges(child, path) {
  const type = concreteTypes.find(other => other.name === child.entity_type);
  /** @type {(key: string, text: string | null, at?: Place | null) => Content} */
  const change = (key, text, at) => html('div', code(`${path}${key}: ${text ?? 'none'}`), ' ', place(at));
  /** @type {(owner: string, settings: Setting[], usual?: Setting[]) => Content} */
  const changed = (owner, settings, usual) => settings.map((item, i) => item !== usual?.[i] && change(`${owner}.${item.path}`, item.written, item.at));
  return [child.state && !type?.states.some(state => state.initial && state.name === child.state) && change('state', child.state),
    changed('common', child.common, type?.common),
    child.parts.map(part => {
      const usual = type?.parts.find(other => other.name === part.name);
      return [part.component !== usual?.component && change(part.name, part.component),
        part.enabled !== usual?.enabled && change(part.name + '.enabled', String(part.enabled)), changed(part.name, part.values, usual?.values)];
    }),
    child.children.map(inner => inner.entity_type ? childChanges(inner, `${path}${inner.name}.`) : change(inner.name, null))];
}

/** @type {(members: Members) => Content} */
function conditionsOf({conditions, parts}) {
  /** @type {(test: (part: Part) => boolean) => Content} */
  const those = test => commas(parts.filter(test).map(part => code(part.name)));
  return table(['Condition', 'Needed by', 'Stops', 'Granted by', ''], conditions.map(({name, ...rest}) => [code(name),
    those(part => part.when.includes(name) || part.when_any.includes(name)), those(part => part.unless.includes(name)),
    commas(model.relations.filter(relation => relation.grants === name).map(relation => link(relation.name))), remarks({name, ...rest})]));
}

/** @type {(type: EntityType) => Content} */
function entityTypeView(type) {
  const members = membersOf(type);
  const parents = concreteTypes.filter(other => other.children.some(child => child.entity_type === type.name));
  return definitionView(type.abstract ? 'abstract entity type' : 'entity type', type, [
    ['Extends', commas(type.extends.map(link))], ['Child of', commas(parents.map(parent => link(parent.name)))],
    ['Factory', type.c_prefix && code(type.c_prefix + '_new')],
  ], [
    members.parts.length > 0 && fill(html('nav.chips.few'), {'aria-label': 'Parts'},
      [...members.parts].sort(byName).map(part => linkTo(`${type.name}/parts/${part.name}`, part.name))),
    type.abstract && html('p.note', 'It has no entities of its own. This is what its heirs start from.'),
    section('States', statesOf(members)),
    section('State grid', stateGrid(type)),
    section('Parts and values', valueCards(type)),
    section('Conditions', conditionsOf(members)),
    section('Links', table(['Part', 'Link', 'Goes to'], members.parts.flatMap(part => part.links.map(item =>
      [code(part.name), code(item.name), code(item.target) ?? html('span.faint', 'none')])))),
    section('Children', table(['Child', 'Type', 'Differs from its type in', ''], members.children.map(child =>
      [code(child.name), link(child.entity_type), childChanges(child, ''), remarks(child)]))),
    lineage(type),
  ]);
}
