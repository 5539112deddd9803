// Talking to the game. runtime/inspector/routes.c lists the requests.

/**
 * @typedef { {handle: string, type: string, id: string | null, state: string} } Label
 * @typedef { {name: string, count: number, bytes: number} } TypeCount
 * @typedef { {frame: number, revision: number, paused: boolean, mods: number, types: TypeCount[],
 *   history: {enabled: boolean, frames: number, bytes: number, seconds: number, failure: string}} } Status
 * @typedef { {title: string, types: string[], traits: string[], states: string[], conditions: string[], parts: string[],
 *   choices: string[][]} } Schema
 * @typedef { {path: string, type: string, doc: string | null, local: boolean, text: string, editor: string, min?: string,
 *   max?: string, key?: string, count?: number, page_size?: number} } Row A value, or with `count` a collection.
 * @typedef {GridPart & {component: string | null, why_inactive: string, props: Row[], values: Row[]} } LivePart
 * @typedef { {entity: Label, doc: string | null, scene: string | null, states: string[], next: string[], asleep: boolean,
 *   conditions: {name: string, holds: boolean, grants: number}[], ancestors: Label[], children: Label[], child_count: number,
 *   relations: {name: string, target: Label | null, sources: Label[], source_count: number}[], common: Row[], props: Row[],
 *   parts: LivePart[]} } Living
 * @typedef { {handle: string | null, type: string | null, path: string, before: string, after: string} } Change
 * @typedef { {handle: string | null, type: string | null, path: string, first_frame: number, samples: (number | null)[]} } Plot
 *
 * @typedef {object} Replies
 * @property {Status} status
 * @property {Schema} schema
 * @property { {values: Row[]} } globals
 * @property { {entities: {entity: Label, parent: Label | null, asleep: boolean, common: string}[], count: number, page_size: number} } entities
 * @property {Living | {entity: null}} entity
 * @property { {known: boolean, changes: Change[], count: number} } changes
 * @property { {frames: number, calls: {name: string, calls: number, latest: number, mean: number, longest: number}[]} } timings
 * @property { {types: {name: string, emitted: number, events: {serial: number, frame: number, text: string}[]}[]} } events
 * @property { {frame: number, plots: Plot[]} } plots
 * @property { {yaml: string} } yaml
 *
 * @typedef {Record<string, string | number>} Query
 */

/** The game heard the request, and turned it down. */
class Refusal extends Error {}
/** Nothing listens at the address, or a game that has another token. */
class Absence extends Error {}

/** What was last heard. The views are drawn only once both have come. */
const game = /** @type { {status: Status, schema: Schema} } */ ({});

/** @type {(route: string, query: Query, options: RequestInit) => Promise<unknown>} */
async function request(route, query, options) {
  const address = `${route}?${new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]))}`;
  const reply = await fetch(address, options).then(async response => ({status: response.status, text: await response.text()})).catch(() => null);
  if (!reply || reply.status === 403) throw new Absence('The game did not answer.');
  if (reply.status !== 200) throw new Refusal(reply.text);
  return JSON.parse(reply.text);
}

/** @type {<R extends keyof Replies>(route: R, query?: Query) => Promise<Replies[R]>} */
const ask = async (route, query = {}) => /** @type {never} */ (await request(route, query, {}));

/** @type {(message: string) => void} */
function showProblem(message) {
  byId('problem').hidden = !message;
  byId('problem').children[0].textContent = message;
}

/** @type {(route: string, query?: Query, body?: string) => Promise<{entity?: string} | null>} Shows a failure, and gives null. */
async function tell(route, query = {}, body = '') {
  try {
    const reply = await request(route, query, {method: 'POST', body});
    showProblem('');
    return /** @type { {entity?: string} } */ (reply);
  } catch (error) {
    showProblem(/** @type {Error} */ (error).message);
    return null;
  } finally {
    refreshSoon();
  }
}
