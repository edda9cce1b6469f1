import js from "@eslint/js";
import globals from "globals";

const readonly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));
const gecko = readonly("Zotero Services ChromeUtils Components Cc Ci IOUtils PathUtils Localization");
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
  { ignores: [".venv/", "dist/", "src/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "max-lines": ["error", 400],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
  {
    files: ["zotero-addon/map/**"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-globals": ["error", "localStorage"] }, // it throws in a chrome page
  },
  {
    files: ["zotero-addon/*.js", "zotero-addon/shell/**", "tests/real_zotero/**"],
    languageOptions: { globals: { ...globals.browser, ...gecko } },
  },
  {
    files: ["zotero-addon/*.js", "tests/real_zotero/**"],
    languageOptions: { sourceType: "script", globals: readonly("pref APP_SHUTDOWN") },
  },
  { files: ["benchmarks/**", "tests/browser/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/js/**"], languageOptions: { globals: globals.node } },
];
