import js from "@eslint/js";
import globals from "globals";

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

/** TypeScript checks nothing that is read from an untyped `game`. */
const typedGame = (context) => ({
  ":matches(Program, ExportNamedDeclaration) > :matches(FunctionDeclaration, VariableDeclaration)"(
    node,
  ) {
    const { params = [] } = node.declarations?.[0].init ?? node;
    const statement = node.parent.type === "Program" ? node : node.parent;
    const comment = context.sourceCode.getCommentsBefore(statement).at(-1)?.value;
    if (params.some(({ name }) => name === "game") && !comment?.includes("{Game} game"))
      context.report({ node, message: "Put /** @param {Game} game */ above this function." });
  },
});

export default [
  { ignores: [".venv*/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["service/console/**"],
    plugins: { console: { rules: { "typed-game": { create: typedGame } } } },
    rules: { "console/typed-game": "error" },
  },
  {
    files: ["clients/foundry/**"],
    languageOptions: {
      globals: readonly("canvas", "ChatMessage", "foundry", "game", "Hooks", "ui"),
    },
  },
  {
    files: ["clients/roll20/**"],
    languageOptions: { sourceType: "script", globals: globals.greasemonkey },
  },
  { files: ["service/docs/**"], languageOptions: { globals: readonly("SwaggerUIBundle") } },
];
