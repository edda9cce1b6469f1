export const ROOT = "chrome://zotero-isle/content/";
export const ICON = `${ROOT}icons/isle.svg`;

/**
 * An HTML element, in any kind of document. Strings among the children stay text.
 *
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Document} doc
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} [properties]
 * @param {(Node | string)[]} children
 */
export function html(doc, name, properties, ...children) {
  const element = doc.createElementNS("http://www.w3.org/1999/xhtml", name);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Name]} */ (Object.assign(element, properties));
}
