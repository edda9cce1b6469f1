import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { latestScenes, readPart } from "../../zotero-addon/shell/offline/note-format.js";

function notesOf(scenes, { clock = 1, parts = 1, version = 1 } = {}) {
  const packed = deflateSync(JSON.stringify(scenes));
  const content = Buffer.concat([packed, Buffer.from("what only Python reads")]);
  const size = Math.ceil(content.length / parts);
  return Array.from({ length: parts }, (_, part) => {
    const fields = {
      key: `KEY${part}`,
      computer: "Zoë’s",
      edition: `e${clock}`,
      clock,
      part,
      parts,
    };
    const header = Buffer.from(JSON.stringify({ ...fields, sceneBytes: packed.length }));
    const chunk = content.subarray(part * size, (part + 1) * size);
    const frame = [...Buffer.from("ISLE"), version, header.length >> 8, header.length & 255];
    const bytes = [...frame, ...header, ...chunk, 0, 0, 0, 0];
    return `<p>A sentence.</p><pre>${String.fromCharCode(...bytes.map((byte) => 0x2800 + byte))}</pre>`;
  });
}

const read = (notes) => latestScenes(notes.map(readPart).filter(Boolean));
const [OLDER, NEWER] = [{ main: { keys: ["A"] } }, { main: { keys: ["A", "B"], x: [0.25, 0.5] } }];

test("the latest edition is read, whatever the order of its parts", async () => {
  const notes = [...notesOf(OLDER), ...notesOf(NEWER, { clock: 2, parts: 3 }).reverse()];
  assert.deepEqual(await read(notes), NEWER);
});

test("markup that an editor put inside the payload does no harm", async () => {
  const [note] = notesOf(NEWER);
  assert.deepEqual(await read([`${note.slice(0, 60)}<br>\n${note.slice(60)}`]), NEWER);
});

test("an edition that is half-synced, damaged or of a newer format gives way", async () => {
  const [whole] = notesOf(NEWER, { clock: 2 });
  const broken = [
    notesOf(NEWER, { clock: 2, parts: 2 })[0],
    whole.slice(0, -50) + whole.slice(-49),
    whole.slice(0, 40),
    ...notesOf(NEWER, { clock: 2, version: 2 }),
    "<p>Somebody's own note</p>",
  ];
  for (const note of broken) {
    assert.deepEqual(await read([note, ...notesOf(OLDER)]), OLDER);
    assert.equal(await read([note]), undefined);
  }
});

test("the notes that version 1 wrote are read", async () => {
  const folder = new URL("../store/version_1/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.startsWith("note-"));
  const { main } = await read(names.map((name) => readFileSync(new URL(name, folder), "utf8")));
  assert.ok(main.keys.length > 0);
  assert.equal(main.x.length, main.keys.length);
});
