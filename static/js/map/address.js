// The address holds the open planet and the layer, so that links, reloads and forms come back to the same map.
export const parameter = (name) => new URLSearchParams(location.search).get(name);

export function setParameter(name, value) {
  const url = new URL(location);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
  if (document.body.dataset.refreshUrl) document.body.dataset.refreshUrl = url.pathname + url.search;
}
