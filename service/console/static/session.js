// What one tab remembers. Tabs share none of it, so a GM's and a player's can sit side by side.

/** A value that survives a reload of this tab. Setting it to null forgets it. */
export const remembered = (key) => ({
  get: () => JSON.parse(sessionStorage.getItem(`astrogate ${key}`) ?? "null"),
  set: (value) => sessionStorage.setItem(`astrogate ${key}`, JSON.stringify(value)),
});

export const tabToken = remembered("token");

/** It stays with the tab, for the way back from a campaign to the list. */
export const adminToken = remembered("admin");

/** Whether a GM's page is in Table view (see table-view.js). */
export const tableView = remembered("table view");

/** A token in the address is taken out of it, and out of the history, before anything is shown. */
export function takeTokenFromAddress() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token")?.trim();
  if (given) tabToken.set(given);
  if (location.hash) history.replaceState(history.state, "", location.pathname);
}

export const linkFor = (token) =>
  `${location.origin}${location.pathname}#${new URLSearchParams({ token })}`;

/** Build the page anew, from what the tab now remembers. */
export const reopen = () => dispatchEvent(new Event("reopen"));

export function enter(token) {
  tabToken.set(token);
  reopen();
}
