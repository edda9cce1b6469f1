// Reads the scenes in the map's notes. docs/formats.md has the format.

const BRAILLE = 0x2800;
const FORMAT = 1;
const HEADER_AT = 7;
const CHECKSUM_BYTES = 4;
const MAX_SCENE_BYTES = 100e6;

/** "ISLE", one Braille pattern to a byte. */
export const SIGNATURE = "\u2849\u2853\u284c\u2845";

/**
 * @typedef {object} Part One note of an edition, which may take several.
 * @property {{key: string, library: string, owner: string, installation: string, edition: unknown,
 *   clock: number, part: number, parts: number, sceneBytes: number}} header
 * @property {Uint8Array<ArrayBuffer>} chunk
 */

/**
 * @param {string} html
 * @returns {Part | undefined} Nothing if the note is damaged or of a newer format.
 */
export function readPart(html) {
  const start = html.indexOf(SIGNATURE);
  if (start < 0) return undefined;
  const bytes = new Uint8Array(html.length);
  let length = 0;
  for (let at = start; at < html.length; at++) {
    const byte = html.charCodeAt(at) - BRAILLE;
    if (byte >= 0 && byte < 256) bytes[length++] = byte;
  }
  if (bytes[SIGNATURE.length] !== FORMAT) return undefined;
  const chunkAt = HEADER_AT + bytes[HEADER_AT - 2] * 256 + bytes[HEADER_AT - 1];
  try {
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_AT, chunkAt)));
    return header?.key && { header, chunk: bytes.subarray(chunkAt, length - CHECKSUM_BYTES) };
  } catch {
    return undefined;
  }
}

/**
 * @param {Part[]} parts
 * @returns {Promise<Record<string, any> | undefined>} The scene of each map, from the latest
 *   edition that is whole.
 */
export async function latestScenes(parts) {
  const firsts = parts.filter(({ header }) => header.part === 0);
  for (const { header } of firsts.sort((a, b) => b.header.clock - a.header.clock)) {
    const edition = parts
      .filter((part) => part.header.installation === header.installation)
      .filter((part) => part.header.edition === header.edition)
      .filter((part) => part.header.clock === header.clock)
      .sort((a, b) => a.header.part - b.header.part);
    if (edition.length !== header.parts) continue;
    const packed = new Blob(edition.map(({ chunk }) => chunk)).slice(0, header.sceneBytes);
    // Deflate carries a checksum of its own, so a damaged scene fails here.
    const scenes = await unpack(packed).catch(() => undefined);
    if (scenes) return scenes;
  }
  return undefined;
}

/** @param {Blob} packed */
function unpack(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_SCENE_BYTES) throw new RangeError("The scene is too large");
      output.enqueue(chunk);
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(stream).json();
}
