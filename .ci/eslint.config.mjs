import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// The worker joins these three scripts into one, and calls their functions from Java.
const joined = "sandbox/worker/src/main/resources/dev/lazaret/worker/browser/";
const parts = ["tree.js", "style.js", "view.js"].map((name) => joined + name);
const declared = parts.flatMap((file) => [
  ...readFileSync(file, "utf8").matchAll(/^(?:const|let|function) (\w+)/gm),
]);

export default [
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: parts,
    languageOptions: {
      globals: Object.fromEntries(declared.map(([, name]) => [name, "readonly"])),
    },
    rules: {
      "no-global-assign": "off",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
