/** Named maps: of a collection, a tag or a saved search. */
import { askName, askToChoose, askToConfirm } from "../ui/dialogs.js";

/** @import { Page } from "../page.js" */
/** @import { Entry } from "../ui/menu.js" */

/** @param {Page} page @param {string} title */
export function chooseCollection(page, title) {
  return askToChoose(
    page,
    title,
    [...page.records.collectionNames].map(([key, name]) => ({ key, name })),
  );
}

/** @param {Page} page @returns {Promise<{id: string, name: string, tags: boolean}[]>} */
const listMaps = (page) =>
  page.call("maps").then(
    ({ maps }) => maps,
    () => [],
  );

/** Keeps the name in the toolbar true. @param {Page} page */
export function installMapName(page) {
  page.on("opened", async () => {
    const { session } = page;
    page.mapName = "";
    const name =
      session.map === "main"
        ? ""
        : (await listMaps(page)).find(({ id }) => id === session.map)?.name;
    if (session !== page.session) return;
    page.mapName = name ?? "";
    page.emit("tool");
  });
}

/** @param {Page} page @returns {Promise<Entry[]>} */
export async function mapsMenu(page) {
  const { library, map } = page.session;
  /** @param {string} id @param {(title: string) => unknown} run */
  const entry = (id, run) => ({
    label: page.text(id),
    run: () => page.attempt(() => run(page.text(id).replace("…", ""))),
    group: "edit",
  });
  /** @param {object} what */
  const create = async (what) => page.open(library, (await page.call("create-map", what)).id);
  const ofCollection = entry("isle-map-map-collection", async (title) => {
    const collection = await chooseCollection(page, title);
    if (collection) await create({ name: collection.name, collection: collection.key });
  });
  const ofTag = entry("isle-map-map-tag", async (title) => {
    const tag = await askName(page, title);
    if (tag) await create({ name: tag, tag });
  });
  const outside = entry("isle-map-outside", () =>
    page.openPanel("outside", undefined, { focus: true }),
  );
  const remove = entry("isle-map-delete-map", async (title) => {
    if (
      !(await askToConfirm(
        page,
        title,
        page.text("isle-map-delete-map-help"),
        page.text("isle-map-delete"),
      ))
    )
      return;
    await page.call("delete-map");
    await page.open(library, "main");
  });
  const maps = await listMaps(page);
  const tagging = Boolean(maps.find(({ id }) => id === map)?.tags);
  const tags = {
    ...entry("isle-map-tag-from-map", () => page.call("tag-from-map", { on: !tagging })),
    checked: tagging,
  };
  return [
    ...maps.map(({ id, name }) => ({
      label: name,
      checked: id === map,
      run: () => page.open(library, id),
    })),
    ...(page.records.collectionNames.size ? [ofCollection] : []),
    ofTag,
    ...(map === "main" ? [] : [outside, ...(page.session.status?.writable ? [tags] : []), remove]),
  ];
}
