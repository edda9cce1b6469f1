/** Carries out what the host tells the page. */

/** @import { HostEvent, Place } from "./host.js" */
/** @import { Page } from "./page.js" */

/**
 * Opens the host's first place, and follows it from there. Returns the way to stop.
 * @param {Page} page
 */
export function followHost(page) {
  /** @type {Place | null} Waits for its map to load. */
  let wanted = null;
  /** @type {{keys: string[] | null, library?: string} | null} */
  let filter = null;
  const isOpen = (/** @type {string | undefined} */ library) =>
    !library || !page.session.library || library === page.session.library;
  const applyFilter = () =>
    page.highlight("host", filter && isOpen(filter.library) ? filter.keys : null);

  /**
   * A panel that describes the selection keeps up with it, but none is opened.
   * @param {string[]} keys
   */
  function mirror(keys) {
    const described = page.shownPanel === "paper" || page.shownPanel === "selection";
    if (described)
      page.pick(
        keys.filter((key) => page.scene.row.has(key)),
        { fromHost: true },
      );
    else page.select(keys, { fromHost: true });
  }

  function arrive() {
    if (!wanted || !page.session.loaded) return;
    const { keys, panel, subject } = wanted;
    wanted = null;
    const present = keys?.filter((key) => page.scene.row.has(key)) ?? [];
    if (keys?.length && !present.length) page.say(page.text("isle-map-not-on-map"));
    if (present.length) mirror(present);
    if (panel) page.openPanel(panel, subject ?? (panel === "paper" ? keys?.[0] : undefined));
    page.reveal(present);
  }

  /** @param {Place} place @param {boolean} [first] */
  function show(place, first) {
    const { library, map, scene } = page.session;
    // Papers that a named map lacks are shown on the main one.
    const stays = isOpen(place.library) && (place.keys ?? []).every((key) => scene.row.has(key));
    const nextMap = place.map ?? (stays ? map : "main");
    if (first || !isOpen(place.library) || nextMap !== map)
      page.open(place.library ?? library, nextMap);
    wanted = place;
    arrive();
  }

  /** @param {HostEvent} event */
  function hear(event) {
    switch (event.type) {
      case "show":
        return show(event);
      case "select":
        if (isOpen(event.library)) mirror(event.keys);
        return;
      case "filter":
        filter = event;
        return applyFilter();
      case "visible":
        page.visible = event.visible;
        return page.emit("visible");
      case "problem":
        page.problem = event;
        return page.emit("problem");
      case "connected":
        return void page.session.load();
      default:
        return page.session.hear(event);
    }
  }

  page.on("changed", arrive);
  page.on("unfilter", () => hear({ type: "filter", keys: null }));
  page.on(
    ["opened", "status"],
    () => filter && isOpen(filter.library) !== page.emphasis.has("host") && applyFilter(),
  );
  show(page.host.start ?? {}, true);
  return page.host.subscribe(hear);
}
