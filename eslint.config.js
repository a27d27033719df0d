import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The first release's scripts predate these checks. That list never grows.
const unchecked = JSON.parse(readFileSync(new URL("tests/scripts/unchecked.json", import.meta.url), "utf8"));

export default [
  { ignores: unchecked },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/js/**"], languageOptions: { globals: { ...globals.browser, d3: "readonly" } } },
  { files: ["tests/scripts/**"], languageOptions: { globals: globals.node } },
];
