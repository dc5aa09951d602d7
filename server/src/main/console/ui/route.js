// The view lives in the URL's fragment, which a browser sends to no server. Opening a URL never changes data.

/**
 * @typedef {object} Route each part is empty unless it is set
 * @property {string} account
 * @property {string} table
 * @property {string} view a tab of the table; or with no table, a page about the account
 * @property {string} filter
 * @property {string} partition with `row`, the continuation at which the page starts
 * @property {string} row
 */

/** @type {Route} */
const START = { account: "", table: "", view: "", filter: "", partition: "", row: "" };

/** @returns {Route} */
export function currentRoute() {
  return { ...START, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/**
 * A link within the current account, unless it names another.
 *
 * @param {Partial<Route>} route
 */
export function href(route) {
  const parts = Object.entries({ account: currentRoute().account, ...route });
  return `#${new URLSearchParams(parts.filter(([, value]) => value))}`;
}

/**
 * @param {Partial<Route>} route
 * @param {unknown} [state] for `history.state`
 */
export function navigate(route, state = null) {
  if (href(route) === location.hash) {
    history.replaceState(state, "");
  } else {
    history.pushState(state, "", href(route));
  }
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {(route: Route) => void} listener is also told the first route */
export function onRouteChange(listener) {
  addEventListener("popstate", () => listener(currentRoute()));
  listener(currentRoute());
}
