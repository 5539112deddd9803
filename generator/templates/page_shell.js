// What hasa doc and the inspector share around their views: addresses, history, focus, and the index on a narrow screen.
// An address is "#VIEW" or "#VIEW/ANCHOR".

const page = byId('page'), index = byId('index'), menu = byId('menu'), sidebar = byId('sidebar');
const search = /** @type {HTMLInputElement} */ (byId('search'));
const MOST_VISITS = 50;

/**
 * @typedef {object} View
 * @property {string} title
 * @property {Content} content
 * @property {() => void} [onShow] Called whenever it is put on the page.
 *
 * @typedef {object} Visit An entry of the history, as it was left.
 * @property {string} name
 * @property {View} view
 * @property {HTMLElement} article
 * @property {[Element, number, number][]} scrolled
 * @property {Element | null} focused
 */

/** @type {(open: boolean) => void} On a narrow screen the index is shown only while it is open. */
function setOpen(open) {
  sidebar.classList.toggle('open', open);
  menu.setAttribute('aria-expanded', String(open));
}

function addressed() {
  const [name, ...anchor] = location.hash.slice(1).split('/');
  return {name, anchor: anchor.join('/')};
}

function markCurrent() {
  for (const item of sidebar.querySelectorAll('nav a')) {
    if (item.getAttribute('href') === '#' + addressed().name) item.setAttribute('aria-current', 'page');
    else item.removeAttribute('aria-current');
  }
}

/** @type {(article: HTMLElement, anchor: string) => void} */
function arrive(article, anchor) {
  for (const paged of article.querySelectorAll('.paged')) paged.dispatchEvent(new CustomEvent('reveal', {detail: anchor}));
  const target = article.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`);
  article.querySelector('.target')?.classList.remove('target');
  if (target instanceof HTMLElement) {
    target.classList.add('target');
    target.tabIndex = -1;
    target.scrollIntoView({block: target.tagName === 'TR' ? 'center' : 'start'});
    target.focus({preventScroll: true});
  } else {
    scrollTo(0, 0);
    page.focus({preventScroll: true});
  }
}

/** @type {(makeView: (name: string) => View) => (address: string) => void} Shows the first view. Gives the way to go to another. */
function startShell(makeView) {
  /** @type {Map<number, Visit>} */
  const visits = new Map();
  /** @type {Visit | undefined} */
  let current;

  function leave() {
    if (!current) return;
    current.scrolled = [document.documentElement, ...page.querySelectorAll('.card')].map(item => [item, item.scrollLeft, item.scrollTop]);
    current.focused = page.contains(document.activeElement) ? document.activeElement : page;
  }

  /** @type {(name: string) => Visit} */
  function newVisit(name) {
    const view = current?.name === name ? current.view : makeView(name);
    const article = current?.name === name ? current.article : html('article', view.content);
    return {name, view, article, scrolled: [], focused: null};
  }

  function show() {
    const {name, anchor} = addressed(), earlier = visits.get(history.state?.visit);
    current = earlier ?? newVisit(name);
    if (page.firstChild !== current.article) page.replaceChildren(current.article);
    document.title = current.view.title;
    current.view.onShow?.();
    markCurrent();
    index.querySelector('[aria-current]')?.scrollIntoView({block: 'nearest'});
    if (earlier) {
      for (const [item, left, top] of earlier.scrolled) item.scrollTo(left, top);
      if (earlier.focused instanceof HTMLElement || earlier.focused instanceof SVGElement) earlier.focused.focus({preventScroll: true});
      return;
    }
    arrive(current.article, anchor);
    if (history.state?.top) scrollTo(0, history.state.top);
    history.replaceState({visit: Math.random()}, '');
    visits.set(history.state.visit, current);
    if (visits.size > MOST_VISITS) visits.delete([...visits.keys()][0]);
  }

  /** @param {string} address */
  function go(address) {
    leave();
    setOpen(false);
    history.replaceState({...history.state, top: scrollY}, '');
    history[address === location.hash.slice(1) ? 'replaceState' : 'pushState'](null, '', '#' + address);
    show();
  }

  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => { leave(); show(); });
  addEventListener('pagehide', () => history.replaceState({...history.state, top: scrollY}, ''));
  addEventListener('click', event => {
    const link = /** @type {Element} */ (event.target).closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.id === 'skip') page.focus();
    else go(String(link.getAttribute('href')).slice(1));
  });
  addEventListener('keydown', event => {
    if (event.key !== '/' || /** @type {Element} */ (event.target).matches('input, textarea, select') || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.select();
    search.focus();
  });
  menu.addEventListener('click', () => setOpen(menu.getAttribute('aria-expanded') === 'false'));
  show();
  return go;
}
