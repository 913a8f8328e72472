import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "seckill-data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["load-tests/k6/**"],
    languageOptions: { globals: { __ENV: "readonly", console: "readonly" } },
  },
  { files: ["gateway/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["system-tests/browser/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
