// Numbers over time.
const PLOT_WIDTH = 418, PLOT_HEIGHT = 120, PLOT_LEFT = 64, PLOT_MARGIN = 12, PLOT_FOOT = 22, FEWEST_PLOTTED_FRAMES = 60;

/** @type {Map<string, Plot>} With all the samples that have come, from `first_frame` on. */
let plots = new Map();
let plottedFrame = 0;

/** @type {(handle: string | null, path: string) => string} */
const plotKey = (handle, path) => `${handle ?? ''} ${path}`;

async function loadPlots() {
  // A step back makes some of the samples here out of date, so while time can be moved all are asked for.
  const since = game.status.paused || game.status.frame < plottedFrame ? 0 : plottedFrame, reply = await ask('plots', {since});
  plots = new Map(reply.plots.map(plot => {
    const key = plotKey(plot.handle, plot.path), old = plots.get(key);
    const known = Array.from({length: Math.min(since, reply.frame + 1) - plot.first_frame}, (_, i) => old?.samples[plot.first_frame - old.first_frame + i] ?? null);
    return [key, {...plot, samples: [...known, ...plot.samples]}];
  }));
  plottedFrame = reply.frame;
}

/** @type {(handle: string, path: string) => Content} */
function plotButton(handle, path) {
  const plotted = plots.has(plotKey(handle, path));
  return fill(button('button.small', 'plot', () => tell(plotted ? 'unplot' : 'plot', {entity: handle, path})),
    {'aria-pressed': String(plotted), 'aria-label': 'Plot ' + path});
}

/** @type {(value: number) => string} */
const rounded = value => String(Number.isInteger(value) && Math.abs(value) < 1e7 ? value : Number(value.toPrecision(4)));

/** @type {(plot: Plot) => Content} */
function chart({path, first_frame, samples}) {
  const numbers = samples.filter(sample => sample !== null), least = Math.min(...numbers), most = Math.max(...numbers);
  const right = PLOT_WIDTH - PLOT_MARGIN, bottom = PLOT_HEIGHT - PLOT_FOOT, span = Math.max(samples.length - 1, FEWEST_PLOTTED_FRAMES);
  const line = samples.map((sample, i) => {
    if (sample === null) return '';
    const height = most > least ? (sample - least) / (most - least) : 0.5;
    const point = `${(PLOT_LEFT + (right - PLOT_LEFT) * i / span).toFixed(1)} ${(bottom - (bottom - PLOT_MARGIN) * height).toFixed(1)}`;
    return (samples[i - 1] ?? null) === null ? `M${point}h0` : `L${point}`;
  }).join('');
  return svg('svg', {class: 'plot', viewBox: `0 0 ${PLOT_WIDTH} ${PLOT_HEIGHT}`, role: 'img', 'aria-label': `${path} over ${samples.length} frames`},
    svg('path', {class: 'axis', d: `M${PLOT_LEFT} ${PLOT_MARGIN}H${right}M${PLOT_LEFT} ${bottom}H${right}`}), svg('path', {d: line}),
    numbers.length > 0 && (most > least ? [[most, PLOT_MARGIN], [least, bottom]] : [[most, (PLOT_MARGIN + bottom) / 2]]).map(([value, y]) =>
      svg('text', {class: 'end', x: PLOT_LEFT - 6, y}, rounded(value))),
    svg('text', {x: PLOT_LEFT, y: bottom + 12}, `frame ${first_frame}`), svg('text', {class: 'end', x: right, y: bottom + 12}, String(first_frame + span)));
}

/** @type {(handle: string, path: string) => Content} A row to go under that of a value, if it is plotted. */
function plotRow(handle, path) {
  const plot = plots.get(plotKey(handle, path));
  return plot && keyed('plot ' + path, html('tr', fill(html('td.plotted', chart(plot)), {colspan: 2})));
}

/** @type {(plot: Plot) => Content} */
function plotCard(plot) {
  const {handle, type, path} = plot, latest = plot.samples.at(-1) ?? null;
  return keyed(plotKey(handle, path), html('div.card.plotted',
    html('header', handle && linkTo(handle, `${type ?? 'destroyed'} ${handle}`), code(path), html('b', latest === null ? 'no value' : rounded(latest)),
      button('button.small', 'Close', () => tell('unplot', {entity: handle ?? '', path}))), chart(plot)));
}

/** @type {(handle?: string) => Content} Those of one entity, or all. */
function plotSection(handle) {
  const shown = [...plots.values()].filter(plot => handle === undefined || plot.handle === handle);
  return section('Plots', shown.length > 0 && html('div.cards', shown.map(plotCard)));
}
