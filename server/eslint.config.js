import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["src/main/console/**"], languageOptions: { globals: { ...globals.browser, sha256: "readonly" } } },
  // The tests hand functions to the browser to run.
  { files: ["src/test/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
