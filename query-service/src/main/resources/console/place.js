// Where the operator is. It lives in the address's fragment, so that it can be bookmarked and never reaches a server.

export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A link within the current namespace, unless it names another. */
export function linkTo(target) {
  const fields = Object.entries({ namespace: place().namespace, ...target });
  return `#${new URLSearchParams(fields.filter(([, value]) => value))}`;
}

/** Draws the current place again, from fresh data. */
export const redraw = () => dispatchEvent(new Event("redraw"));
