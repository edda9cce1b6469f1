/**
 * Formats Fluent messages that the service has parsed, since a browser has no Fluent of its own.
 * It knows what the page's strings use: text, variables, references and plural selectors.
 */

/** @param {Record<string, any>} messages Syntax trees by id. @param {string} locale */
export function formatter(messages, locale) {
  const plurals = new Intl.PluralRules(locale);

  /** @param {any} node @param {Record<string, string | number>} args @returns {string | number} */
  function value(node, args) {
    switch (node.type) {
      case "Message":
        return value(node.value, args);
      case "Pattern":
        return node.elements
          .map((/** @type {any} */ element) => value(element, args).toLocaleString(locale))
          .join("");
      case "Placeable":
        return value(node.expression, args);
      case "VariableReference":
        return args[node.id.name] ?? `{$${node.id.name}}`;
      case "MessageReference":
        return text(node.id.name, args);
      case "SelectExpression":
        return value(variant(node.variants, value(node.selector, args)).value, args);
      default:
        return node.value ?? "";
    }
  }

  /** @param {any[]} variants @param {string | number} selector */
  function variant(variants, selector) {
    const named = (/** @type {string} */ name) =>
      variants.find(({ key }) => (key.name ?? key.value) === name);
    const plural = typeof selector === "number" ? named(plurals.select(selector)) : undefined;
    return named(`${selector}`) ?? plural ?? variants.find((one) => one.default);
  }

  /** @param {string} id @param {Record<string, string | number>} [args] */
  const text = (id, args = {}) => (messages[id] ? `${value(messages[id], args)}` : id);
  return text;
}
