import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

// `npm run lint` runs this from the top of the repository, so that it covers the browser tests too.
export default typescript.config(
  { ignores: ["**/dist"] },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  hooks.configs["recommended-latest"],
  {
    languageOptions: { parserOptions: { project: "tsconfig.json" } },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 600],
      "max-lines-per-function": ["error", 70],
      // TypeScript checks names itself, and knows which globals exist.
      "no-undef": "off",
      "react-hooks/exhaustive-deps": "error",
    },
  },
);
