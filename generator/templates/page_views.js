// What all views share, and the view of each kind of definition but an entity type.

/** @type {(items: {name: string}[]) => Content} */
const chips = items => items.length > 0 && html('div.chips', [...items].sort(byName).map(item => link(item.name)));
/** @type {(at: Place | null | undefined) => Content} */
const place = at => at && html('span.at', `${at.file}:${at.line}`);
/** @type {(item: Value | null) => Content} */
const value = item => item && html('code.value', item.written);
/** @type {(item: Header) => Content} */
const remarks = item => [item.doc && html('span.doc', item.doc), badge(item.was?.length, 'was ' + item.was?.join(', '))];
/** @type {(item: Value, linkOwner: (name: string) => Content) => Content} */
const originOf = (item, linkOwner) => html('span.origin', item.set_by ? linkOwner(item.set_by) : 'default', item.at && [' ', place(item.at)]);

/** @type {(kind: string, item: Header, facts: [string, Content][], sections: Contents, address?: string) => Content} */
function definitionView(kind, item, facts, sections, address = item.name) {
  const titled = nodesOf(sections).flatMap(node => node instanceof HTMLElement && node.dataset.anchor ? [node] : []);
  return [html('p.kind', kind), html('h1', item.name), item.doc && html('p.doc', item.doc),
    factList([...facts, ['Was', commas(item.was ?? [])], ['Retired', commas(item.retired ?? [])],
      ['Defined at', item.at && `${item.at.file}:${item.at.line}`]]),
    titled.length > 1 && fill(html('nav.contents'), {'aria-label': 'On this page'},
      titled.map(node => linkTo(`${address}/${node.dataset.anchor}`, node.firstChild?.textContent))),
    sections];
}

/** @type {(field: Field) => Content} */
const shape = field => [field.list && 'list of ', field.buffer && 'buffer of ', field.map && ['map from ', link(field.map.name), ' to '],
  link(field.type.name), field.array > 0 && `[${field.array}]`, field.of && [' of ', link(field.of)]];

/** @type {(fields: Field[], owner?: string | null) => Content} */
const fieldTable = (fields, owner = null) => table(['Field', 'Type', 'Default', 'Min', 'Max', 'From', ''], fields.map(field => [
  code(field.name), shape(field), !field.required && value(field.default), value(field.min), value(field.max),
  field.owner !== owner && link(field.owner), [badge(field.required, 'required'), badge(field.local, 'local'), remarks(field)]]));

/** @type {(item: Setting | undefined) => string | number | undefined} */
const sortKey = item => item && (typeof item.value === 'number' || /^-?(\d+|Infinity)$/.test(String(item.value)) ? Number(item.value) : item.text);

/**
 * A sortable table with a column for each of `paths`.
 * @param {string[]} headings Of the cells with which each row starts.
 * @param {string[]} paths
 * @param {(SortableRow & {owner: string, settings: Setting[]})[]} starts
 * @param {(name: string) => Content} linkOwner
 */
function comparison(headings, paths, starts, linkOwner) {
  if (!starts.length) return null;
  /** @type {(item: Setting | undefined, owner: string) => Content} */
  const cell = (item, owner) => item && fill(html(item.set_by === owner ? 'div.own' : 'div'), item.at ? {title: `${item.at.file}:${item.at.line}`} : {},
    value(item), originOf({...item, at: null}, linkOwner));
  const rows = starts.map(({keys, cells, anchor, owner, settings}) => {
    const byPath = new Map(settings.map(item => [item.path, item])), items = paths.map(path => byPath.get(path));
    return {anchor, keys: [...keys, ...items.map(sortKey)], cells: () => [...cells(), ...items.map(item => cell(item, owner))]};
  });
  const holder = html('div.paged'), order = {column: -1, descending: false, first: 0};
  function redraw() {
    const focused = [...holder.querySelectorAll('button')].findIndex(item => item === document.activeElement);
    const left = holder.querySelector('.card')?.scrollLeft ?? 0;
    holder.replaceChildren(...nodesOf(sortedTable([...headings, ...paths], rows, order, redraw)));
    holder.querySelector('.card')?.scrollTo(left, 0);
    holder.querySelectorAll('button')[focused]?.focus({preventScroll: true});
  }
  holder.addEventListener('reveal', event => {
    const position = inOrder(rows, order).findIndex(row => row.anchor === /** @type {CustomEvent<string>} */ (event).detail);
    if (position < 0 || position - position % PAGE_ROWS === order.first) return;
    order.first = position - position % PAGE_ROWS;
    redraw();
  });
  redraw();
  return holder;
}

const comparisonNote = () => html('p.note', 'Choose a heading to sort by it. Under each value is what set it.');
/** @type {(lists: Setting[][]) => string[]} */
const pathsIn = lists => [...new Set(lists.flatMap(settings => settings.map(item => item.path)))];
/** @type {(test: (part: Part) => boolean) => {type: EntityType, part: Part}[]} */
const partsWhere = test => [...concreteTypes].sort(byName).flatMap(type => type.parts.filter(test).map(part => ({type, part})));
/** @type {(uses: {type: EntityType, part: Part}[]) => Content} */
const slotList = uses => uses.length > 0 && html('div.chips', uses.map(({type, part}) => linkTo(`${type.name}/parts/${part.name}`, `${type.name}.${part.name}`)));

/** @type {(roles: Set<string | null>) => Content} The queries and relations that name one of these components and interfaces. */
const mentions = roles => [
  section('Queries', chips(model.queries.filter(query => [...query.all, ...query.any, ...query.optional, ...query.none].some(name => roles.has(name))))),
  section('Relations', chips(model.relations.filter(relation => roles.has(relation.from) || roles.has(relation.to))))];

/** @type {(component: Component) => Content} */
function componentView(component) {
  /** @type {Set<string | null>} */
  const family = new Set([...reach(component, heirsOf)].map(item => item.name));
  /** @type {Set<string | null>} */
  const roles = new Set([...[...reach(component, parentsOf)].map(item => item.name), ...component.implements]);
  const names = new Set([...component.props, ...component.fields].map(field => field.name));
  const rows = partsWhere(part => family.has(part.component)).map(({type, part}) => ({owner: type.name, settings: [...part.props, ...part.values],
    keys: [type.name, part.name],
    cells: () => [linkTo(`${type.name}/parts/${part.name}`, type.name), [code(part.name), ' ', badge(part.component !== component.name, 'as ' + part.component)]]}));
  const paths = pathsIn(rows.map(row => row.settings)).filter(path => names.has(path.split('.')[0]));
  return definitionView(component.tag ? 'tag component' : 'component', component, [
    ['Extends', component.extends.map(link)], ['Implements', commas(component.implements.map(link))], ['Hooks', commas(component.hooks)],
    ['Sets states', commas(component.sets_states)], ['In C', code(component.c_type)],
  ], [
    section('Props', fieldTable(component.props, component.name)),
    section('Fields', fieldTable(component.fields, component.name)),
    section('Links', table(['Link', 'To', ''], component.links.map(item => [code(item.name), link(item.component),
      [badge(item.optional, 'optional'), badge(item.active, 'active'), remarks(item)]]))),
    section('Used in', paths.length > 0 && comparisonNote(),
      comparison(['Entity type', 'Part'], paths, rows, link) ?? html('p.faint', 'No entity type has it.')),
    section('Slots that take it', slotList(partsWhere(part => roles.has(part.slot)))),
    section('Linked from', chips(model.components.filter(other => other.links.some(item => item.component === component.name)))),
    mentions(roles),
    lineage(component),
  ]);
}

/** @type {(name: string) => Content} Whatever has a field or argument of this type. */
function holdersOf(name) {
  /** @type {(fields: Field[]) => boolean} */
  const holds = fields => fields.some(field => field.type.name === name || field.map?.name === name);
  const records = /** @type {const} */ (['globals', 'common', 'props']).filter(key => holds(model[key]));
  const users = [
    ...[...model.data_tables, ...model.events].filter(other => holds(other.fields)),
    ...model.types.filter(other => holds([...other.fields, ...other.kinds])),
    ...model.components.filter(other => holds([...other.fields, ...other.props])),
    ...model.interfaces.filter(other => other.methods.some(method => method.returns?.name === name || holds(method.args))),
  ].sort(byName);
  const links = [records.map(key => linkTo('/' + key, key)), users.map(user => link(user.name))];
  return section('Used in', !isEmpty(links) && html('div.chips', links));
}

/** @type {(data: DataTable) => Content} */
function dataTableView(data) {
  /** @type {(name: string) => HTMLElement} */
  const linkEntry = name => linkTo(`${data.name}/entries/${name}`, name);
  const entries = comparison(['Entry', 'Extends'], pathsIn(data.entries.map(entry => entry.values)), data.entries.map(entry => ({
    owner: entry.name, settings: entry.values, anchor: 'entries/' + entry.name, keys: [entry.name, entry.extends[0]],
    cells: () => [[linkEntry(entry.name), ' ', badge(entry.abstract, 'abstract'), remarks(entry)], commas(entry.extends.map(linkEntry))],
  })), linkEntry);
  return definitionView('data table', data, [['In C', code(data.c_type)]], [
    section('Entries', entries ? [comparisonNote(), entries] : html('p.faint', 'It has none yet. A mod may add some.')),
    section('Fields', fieldTable(data.fields, data.name)),
    holdersOf(data.name),
  ]);
}

/** @type {(item: Interface) => Content} */
function interfaceView(item) {
  /** @type {(field: Field) => Content} */
  const argument = field => html('div', code(field.name), ': ', field.pass && field.pass + ' ', shape(field), field.doc && html('span.doc.faint', field.doc));
  return definitionView('interface', item, [], [
    section('Methods', table(['Method', 'Arguments', 'Returns', 'Default', 'In C', ''], item.methods.map(method => [code(method.name),
      method.args.map(argument), link(method.returns?.name), value(method.default), code(method.c_function),
      [badge(method.parallel, 'parallel'), badge(method.combine, 'combine: ' + method.combine), badge(method.order, 'order: ' + method.order), remarks(method)]]))),
    section('Implemented by', chips(model.components.filter(component => component.implements.includes(item.name)))),
    section('Slots', slotList(partsWhere(part => part.slot === item.name))),
    mentions(new Set([item.name])),
  ]);
}

/** @type {(item: DeclaredType) => Content} */
function typeView(item) {
  return definitionView(`${item.local ? 'local ' : ''}${item.type.kind} type`, item, [
    ['In C', code(item.type.c_type)], ['Stands for', code(item.foreign_type)], ['Header', code(item.foreign_header)],
    ['Stored as', item.foreign_as && [link(item.foreign_as.name), item.foreign_array > 0 && `[${item.foreign_array}]`]],
  ], [
    section('Fields', fieldTable(item.fields, item.name)),
    section('Kinds', table(['Kind', 'Holds', 'Default', 'In C', ''], item.kinds.map(kind =>
      [code(kind.name), shape(kind), value(kind.default), code(kind.c_constant), remarks(kind)]))),
    section('Names', table(['Name', 'Number', 'In C', ''], item.constants.map(constant =>
      [code(constant.name), code(String(constant.number)), code(constant.c_constant), remarks(constant)]))),
    holdersOf(item.name),
  ]);
}

/** @type {(role: string | null) => Content} The entity types with a part, outside any slot, that is this component or interface. */
function typesWith(role) {
  /** @type {Set<string | null>} */
  const fitting = new Set(model.components.filter(component => [...reach(component, parentsOf)].some(item => item.name === role) ||
    component.implements.some(name => name === role)).map(component => component.name));
  return role && chips(concreteTypes.filter(type => type.parts.some(part => !part.slot && fitting.has(part.component))));
}

/** @type {(relation: Relation) => Content} */
function relationView(relation) {
  return definitionView('relation', relation, [
    ['From', link(relation.from) ?? 'any entity'], ['To', link(relation.to) ?? 'any entity'], ['Grants', code(relation.grants)],
    ['If the target is lost', relation.if_lost === 'destroy' ? 'The source is destroyed.' : 'The relation ends.'], ['In C', code(relation.c_constant)],
  ], [section('Sources', typesWith(relation.from)), section('Targets', typesWith(relation.to))]);
}

/** @type {(event: GameEvent) => Content} */
function eventView(event) {
  return definitionView('event', event, [['In C', code(event.c_prefix + '_emit')]], [section('Fields', fieldTable(event.fields, event.name))]);
}

/** @type {(query: Query) => Content} */
function queryView(query) {
  return definitionView('query', query, [
    ['Has all of', commas(query.all.map(link))], ['Has any of', commas(query.any.map(link))], ['May have', commas(query.optional.map(link))],
    ['Has none of', commas(query.none.map(link))], ['In the states', commas(query.states.map(code))],
    ['In C', commas([code(query.c_prefix + '_iter'), ...query.spans ? [code(query.c_prefix + '_spans')] : []])],
  ], []);
}

function overview() {
  const graphs = families(model.entity_types);
  const alone = chips(model.entity_types.filter(type => !type.extends.length && !heirsOf(type).length));
  const counts = kinds.map(({one, many, all}) => html('div', html('b', String(all.length)), all.length > 1 ? many.toLowerCase() : one));
  return definitionView('schema', {name: model.stem, doc: model.doc, retired: model.retired}, [['Files', commas(model.files)]], [
    html('div.counts', counts),
    section('Entity types', graphs && [html('p.note', 'Heirs stand to the right of what they extend. A dashed box is abstract, and a dashed line is a further parent.'), graphs],
      graphs && alone && html('p.note', 'Without parents or heirs:'), alone),
    section('Components that extend others', families(model.components)),
    section('Globals', fieldTable(model.globals)),
    section('Common', fieldTable(model.common)),
    section('Props', fieldTable(model.props)),
  ], '');
}
