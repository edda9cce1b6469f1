/**
 * The SHA-256 of a note's HTML. Gecko's own hash needs no wait, in which the note could change.
 *
 * @param {string} html
 */
export function fingerprint(html) {
  const hash = Cc["@mozilla.org/security/hash;1"].createInstance(Ci.nsICryptoHash);
  const bytes = new TextEncoder().encode(html);
  hash.init(hash.SHA256);
  hash.update(bytes, bytes.length);
  const hex = (/** @type {string} */ byte) => byte.charCodeAt(0).toString(16).padStart(2, "0");
  return Array.from(hash.finish(false), hex).join("");
}

/**
 * What a note says, without the markup and spacing that Zotero's editor and server rewrite.
 *
 * @param {string} html
 */
export function noteText(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  return (body.textContent ?? "").replace(/\s+/g, "").normalize();
}
