export const region = (id, more = {}) => ({
  id,
  name: id,
  colour: 0,
  size: 1,
  x: 0,
  y: 0,
  outline: [[0, 0, 1, 0, 1, 1]],
  ...more,
});

/** A scene or patch as the service sends it, from rows of [key, x, y, region, status]. */
export function sent(rows, more = {}) {
  const column = (at) => rows.map((row) => row[at] ?? 0);
  return {
    keys: column(0),
    x: column(1),
    y: column(2),
    region: column(3),
    status: column(4),
    regions: [region("r")],
    ...more,
  };
}

export function columns(papers, collectionNames = {}) {
  const column = (name, otherwise) => papers.map((paper) => paper[name] ?? otherwise);
  const texts = Object.fromEntries(
    ["title", "creators", "venue", "added"].map((name) => [name, column(name, "")]),
  );
  return {
    keys: column("key"),
    year: column("year", null),
    collections: column("collections", []),
    collectionNames,
    ...texts,
  };
}

/** Seeded numbers from 0 to 1. */
export function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
