// What the page shows of each kind of definition.
const code = text => text && html('code', text);
const commas = items => items.map((item, i) => [i > 0 && ', ', item]);
const badge = (shown, text) => shown && html('span.badge', text);
const chips = items => items.length > 0 && html('div.chips', [...items].sort(byName).map(item => link(item.name)));
const place = at => at && html('span.at', `${at.file}:${at.line}`);
const value = item => item && html('code.value', item.text);
const isEmpty = content => ![content].flat(Infinity).some(Boolean);
const section = (title, ...content) => !isEmpty(content) && html('section', html('h2', title), content);
const remarks = item => [item.doc && html('span.doc', item.doc), badge(item.was?.length, 'was ' + item.was?.join(', '))];
const concreteTypes = model.entity_types.filter(type => !type.abstract);

// A column that is empty throughout is left out.
function table(headings, rows) {
  if (!rows.length) return null;
  const used = (_, column) => rows.some(row => !isEmpty(row[column]));
  return html('div.card', html('table', html('tr', headings.filter(used).map(text => html('th', text))),
    rows.map(row => html('tr', row.filter(used).map(cell => html('td', cell))))));
}

function heading(kind, item, facts) {
  const all = [...facts, ['Was', commas(item.was ?? [])], ['Retired', commas(item.retired ?? [])],
    ['Defined at', item.at && `${item.at.file}:${item.at.line}`]];
  return [html('p.kind', kind), html('h1', item.name), item.doc && html('p.doc', item.doc),
    html('dl', all.map(([label, content]) => !isEmpty(content) && [html('dt', label), html('dd', content)]))];
}

const shape = field => [field.list && 'list of ', link(field.type.name), field.array > 0 && `[${field.array}]`];

function fieldTable(fields, owner = null) {
  return table(['Field', 'Type', 'Default', 'Min', 'Max', 'From', ''], fields.map(field => [code(field.name), shape(field),
    value(field.default), value(field.min), value(field.max), field.owner !== owner && link(field.owner), remarks(field)]));
}

function lineage(item) {
  const items = new Set([...reach(item, parentsOf), ...reach(item, heirsOf)]);
  return section('Inheritance', items.size > 1 && inheritanceGraph(items, item));
}

function partNotes(part) {
  const condition = (label, names) => names.length > 0 && html('span.badge.maybe', `${label} ${names.join(', ')}`);
  return [condition('when', part.when), condition('unless', part.unless), !part.enabled && html('span.badge.maybe', 'starts disabled'),
    part.slot && html('span.badge', 'slot for ', link(part.slot)), badge(part.keep, 'kept in a morph'), remarks(part)];
}

function mark(part, state) {
  const always = part.enabled && !part.when.length && !part.unless.length;
  const [style, sign, title] = !part.active_in.includes(state.name) ? ['off', '·', 'inactive']
    : always ? ['on', '●', 'active'] : ['maybe', '○', 'may be active'];
  return fill(html('span.mark.' + style, sign), {title: `${title} in ${state.name}`}, []);
}

function grid(type) {
  return table(['Part', 'Component', ...type.states.map(state => state.name), ''], type.parts.map(part => [code(part.name),
    part.component ? link(part.component) : html('span.faint', 'empty'), ...type.states.map(state => mark(part, state)), partNotes(part)]));
}

// Whether a place lies in the definition's own lines: after its start, and before that of whatever comes next.
function ownLines(item) {
  const starts = [...definitions.values()].map(other => other.item).concat(model.globals, model.common, model.props)
    .filter(other => other !== item).map(other => other.at);
  const end = starts.filter(at => at.file === item.at.file && at.line >= item.at.line).reduce((line, at) => Math.min(line, at.line), Infinity);
  return at => at?.file === item.at.file && at.line >= item.at.line && at.line < end;
}

function values(type) {
  const isOwn = ownLines(type);
  const record = (title, of, settings) => settings.length > 0 && html('div.card', html('table', html('caption', title, of && link(of)),
    settings.map(item => html(isOwn(item.at) ? 'tr.own' : 'tr', html('td', code(item.path)), html('td', value(item)), html('td', place(item.at))))));
  const records = [record('common', null, type.common), record('props', null, type.props),
    type.parts.map(part => record(part.name, part.component, part.values))];
  return !isEmpty(records) && [html('p.note', 'Each with the line that set it. Those in bold are written in this type itself.'), html('div.records', records)];
}

function childRow(child) {
  const changed = child.common.filter((item, i) => item !== named(child.entity_type).common[i]);
  return [code(child.name), link(child.entity_type), changed.map(item => html('div', code(`${item.path}: ${item.text}`), ' ', place(item.at))), remarks(child)];
}

function entityTypeView(type) {
  const described = type.states.filter(state => !isEmpty(remarks(state)));
  const parents = concreteTypes.filter(other => other.children.some(child => child.entity_type === type.name));
  return [
    heading(type.abstract ? 'abstract entity type' : 'entity type', type, [['Extends', commas(type.extends.map(link))],
      ['Child of', commas(parents.map(parent => link(parent.name)))], ['Factory', type.c_prefix && code(type.c_prefix + '_new')]]),
    type.abstract && html('p.note', 'It has no entities of its own. Its states, parts and values are resolved in each of its heirs.'),
    section('States', (type.states.length > 1 || type.has_transitions) && [html('div.cards', stateMachine(type),
      table(['State', ''], described.map(state => [code(state.name), remarks(state)]))),
      !type.has_transitions && html('p.note', 'It lists no transitions, so any state may follow any other.')]),
    section('Parts', type.parts.length > 0 && [html('p.note', '● active\u2003○ active if it is enabled and its conditions allow'), grid(type)]),
    section('Conditions', table(['Condition', 'Needed by', 'Stops', ''], type.conditions.map(condition => [code(condition.name),
      ...['when', 'unless'].map(key => commas(type.parts.filter(part => part[key].includes(condition.name)).map(part => code(part.name)))),
      remarks(condition)]))),
    section('Links', table(['Part', 'Link', 'Goes to'], type.parts.flatMap(part => part.links.map(item =>
      [code(part.name), code(item.name), item.target ? code(item.target) : html('span.faint', 'none')])))),
    section('Children', table(['Child', 'Type', 'Common', ''], type.children.map(childRow))),
    section('Values', values(type)),
    lineage(type),
  ];
}

// A row for each part name and remark, with the entity types that have such a part. `remark` gives null for no match.
function usage(remark) {
  const rows = new Map();
  for (const type of concreteTypes) {
    for (const part of type.parts) {
      const text = remark(part), key = `${part.name} ${text}`;
      if (text === null) continue;
      if (!rows.has(key)) rows.set(key, {name: part.name, text, types: []});
      rows.get(key).types.push(type);
    }
  }
  return table(['Part', '', 'Entity types'], [...rows.values()].map(row => [code(row.name), badge(row.text, row.text), chips(row.types)]));
}

const queriesWith = names => section('Queries', chips(model.queries.filter(query => [...query.all, ...query.none].some(name => names.has(name)))));

function componentView(component) {
  const family = new Set([...reach(component, heirsOf)].map(item => item.name));
  const roles = new Set([...[...reach(component, parentsOf)].map(item => item.name), ...component.implements]);
  const use = part => part.component === component.name ? '' : family.has(part.component) ? 'as ' + part.component
    : roles.has(part.slot) ? 'a slot that takes it' : null;
  return [
    heading(component.tag ? 'tag component' : 'component', component, [['Extends', component.extends.map(link)],
      ['Implements', commas(component.implements.map(link))], ['Hooks', commas(component.hooks)],
      ['Sets states', commas(component.sets_states)], ['In C', code(component.c_type)]]),
    section('Fields', fieldTable(component.fields, component.name)),
    section('Links', table(['Link', 'To', ''], component.links.map(item => [code(item.name), link(item.component),
      [badge(item.optional, 'optional'), badge(item.active, 'active'), remarks(item)]]))),
    section('Used in', usage(use) ?? html('p.faint', 'No entity type has it.')),
    section('Linked from', chips(model.components.filter(other => other.links.some(item => item.component === component.name)))),
    queriesWith(roles),
    lineage(component),
  ];
}

function interfaceView(item) {
  const argument = field => [code(field.name), ': ', field.pass && field.pass + ' ', shape(field), field.doc && html('span.doc.faint', field.doc)];
  return [
    heading('interface', item, []),
    section('Methods', table(['Method', 'Arguments', 'Returns', 'Default', 'In C', ''], item.methods.map(method => [code(method.name),
      method.args.map(field => html('div', argument(field))), method.returns && link(method.returns.name), value(method.default),
      code(method.c_function), [badge(method.parallel, 'parallel'), remarks(method)]]))),
    section('Implemented by', chips(model.components.filter(component => component.implements.includes(item.name)))),
    section('Slots', usage(part => part.slot === item.name ? '' : null)),
    queriesWith(new Set([item.name])),
  ];
}

function typeView(item) {
  const holds = field => field.type.name === item.name;
  const users = [...model.types, ...model.components].filter(other => other.fields.some(holds)).concat(model.interfaces.filter(
    other => other.methods.some(method => method.returns?.name === item.name || method.args.some(holds))));
  return [
    heading(item.type.kind + ' type', item, [['In C', code(item.type.c_type)], ['Stands for', code(item.foreign_type)],
      ['Header', code(item.foreign_header)], ['Held in', commas(['globals', 'common', 'props'].filter(key => model[key].some(holds)))]]),
    section('Fields', fieldTable(item.fields, item.name)),
    section('Names', table(['Name', 'Number', 'In C', ''], item.constants.map(constant =>
      [code(constant.name), code(String(constant.number)), code(constant.c_constant), remarks(constant)]))),
    section('Used in', chips(users)),
  ];
}

function queryView(query) {
  return heading('query', query, [['Has all of', commas(query.all.map(link))], ['Has none of', commas(query.none.map(link))],
    ['In C', code(query.c_prefix + '_iter')]]);
}

// A graph for each family of definitions that `extends` connects.
function families(items) {
  const seen = new Set(), graphs = [];
  for (const item of items) {
    if (seen.has(item)) continue;
    const family = reach(item, other => [...parentsOf(other), ...heirsOf(other)]);
    family.forEach(member => seen.add(member));
    if (family.size > 1) graphs.push(inheritanceGraph(family));
  }
  return graphs.length > 0 && html('div.cards', graphs);
}

function overview() {
  const graphs = families(model.entity_types);
  const alone = chips(model.entity_types.filter(type => !type.extends.length && !heirsOf(type).length));
  return [
    heading('schema', {name: model.stem, doc: model.doc, retired: model.retired}, [['Files', commas(model.files)]]),
    html('div.counts', kinds.map(kind => html('div', html('b', String(kind.items.length)),
      kind.items.length > 1 ? kind.many.toLowerCase() : kind.one))),
    section('Entity types', graphs && [html('p.note', 'Heirs stand to the right of what they extend. A dashed box is abstract, and a dashed line is a further parent.'), graphs],
      graphs && alone && html('p.note', 'Without parents or heirs:'), alone),
    section('Components that extend others', families(model.components)),
    section('Globals', fieldTable(model.globals)),
    section('Common', fieldTable(model.common)),
    section('Props', fieldTable(model.props)),
  ];
}
