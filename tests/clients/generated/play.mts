// A program on the types that openapi-typescript makes: `play.mjs URL TOKEN`.

import createClient from "openapi-fetch";
import type { components, paths } from "./openapi.js";

declare const process: { argv: string[] };
const [, , baseUrl, token] = process.argv;
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

await api.PUT("/v1/ships/{name}", {
  params: { path: { name: "Hope/2" } },
  body: { location: "Coruscant", astrogation: 40 },
});
const jump = await api.POST("/v1/jumps", { body: { ship: "Hope/2", to: "Corellia" } });
if (jump.error) throw new Error(jump.error.detail);

const { error } = await api.POST("/v1/commands", { body: { text: "status Falcon" } });
const cards = error && "messages" in error ? error.messages?.length : 0;

await api.POST("/v1/clock/advance", { params: { query: { wait: 30 } }, body: { by: "30 days" } });
const feed = await api.GET("/v1/events");
const arrivals: string[] = (feed.data?.items ?? []).flatMap(({ type, data }) =>
  type === "jump.arrived" && "outcome" in data && data.outcome && data.id === jump.data.id
    ? data.outcome.location.name
    : [],
);
console.log(JSON.stringify({ arrivals, cards, code: error?.code }));

export const laterType: components["schemas"]["Event"]["type"] = "nebula.entered";

export function slips(data: components["schemas"]["Event"]["data"]) {
  // @ts-expect-error An event's data is typed, so a misspelt field is noticed.
  if ("outcome" in data) return data.outcome?.lokation;
  // @ts-expect-error A request's choices stay closed.
  return api.POST("/v1/commands", { body: { text: "help", format: "telegraph" } });
}
