// The names that the console's JSDoc comments use. `npm run lint` makes the API's own types from
// openapi.yaml, and checks the JavaScript against them. Nothing here is served or built.

import type { components, paths } from "../../node_modules/.openapi";
import type * as api from "./static/api.js";
import type * as game from "./static/game/game.js";

type Json<Body> = { content: { "application/json": Body } };

/** What a call answers. A path with a name or an id in it is not looked up. */
type Reply<Method extends string, Path> = Path extends keyof paths
  ? paths[Path] extends Record<Method, { responses: { 200: Json<infer B> } | { 201: Json<infer B> } }>
    ? B
    : any
  : any;

declare global {
  /** Any schema of openapi.yaml, such as `Schema["Beacon"]`. */
  type Schema = components["schemas"];
  type Ship = Schema["Ship"];
  type Jump = Schema["Jump"];
  type Place = Schema["Place"];
  /** Named arguments, or a form's values. */
  type Options = Record<string, any>;
  type Api = api.Api;
  type Game = game.Game;

  type Call<Method extends string> = <Path extends string>(
    path: Path,
    ...more: any[]
  ) => Promise<Reply<Method, `/v1/${Path}`>>;
}
