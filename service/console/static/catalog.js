// What the server can play: its rule sets and their fields, event types and kinds of activity.

export const catalog = /** @type {Schema["Catalog"]} */ ({});

/** @param {Api} api */
export async function loadCatalog(api) {
  Object.assign(catalog, await api.get("catalog"));
}

/** @param {Game} game */
export const rulesOf = (game) => catalog.rule_sets[game.campaign.rules];

/**
 * Where the activity or standing order that a ship refers to is read and called off.
 * @param {Schema["Reference"]} reference
 */
export const activityPath = ({ kind, id }) =>
  `${catalog.activities[kind].path.replace("/v1/", "")}/${id}`;

/** `jump.*`, `repair.*` and so on, as a webhook's filter takes them. */
export const eventFamilies = () => [
  ...new Set(Object.keys(catalog.event_types).map((type) => type.replace(/\..*/, ".*"))),
];
