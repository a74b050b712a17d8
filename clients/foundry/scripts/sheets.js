// What the selected tokens' sheets say. Systems differ, so this only fills in a form.

const PIPS_A_DIE = 3;
const SHIP_TYPES = ["vehicle", "npc-vehicle", "starship"];

function diceCode(pips) {
  if (!(pips >= PIPS_A_DIE)) return undefined;
  const left = pips % PIPS_A_DIE;
  return `${Math.floor(pips / PIPS_A_DIE)}D${left ? `+${left}` : ""}`;
}

/** Sheets write a rating as 2, "2", ".75" or "Class 2", and no drive as 0, "" or "None". */
const rating = (written) => Number(/\d*\.?\d+/.exec(written)?.[0]) || undefined;

/** In Star Wars Saga Edition each drive is an item. Its `actor.hyperdrive` loses the main one. */
function installedDrives({ items }) {
  return items
    .filter(({ type, system }) => type !== "vehicleSystem" || system.equipped)
    .flatMap(({ system }) => Object.values(system.changes ?? {}))
    .filter((change) => change?.key === "hyperdrive")
    .flatMap(({ value }) => rating(value) ?? [])
    .sort((a, b) => a - b);
}

function drives(actor) {
  const { system } = actor;
  const [main, backup] = installedDrives(actor);
  return {
    hyperdrive: main ?? rating(system.hyperdrive_class) ?? rating(system.interstellar_drive?.value),
    backup_hyperdrive: backup ?? rating(system.backup_class),
  };
}

function d6Navigation({ items, system }) {
  const skill = items.find(
    (item) => item.type === "skill" && /^(navigation|astrogation)$/i.test(item.name),
  );
  if (!skill) return undefined;
  const attribute = system.attributes?.[skill.system.attribute?.toLowerCase()];
  return diceCode(Number(skill.system.score) + Number(attribute?.score ?? 0));
}

function astrogation(actor) {
  const { skills, derived } = actor.system;
  return (
    skills?.["Use Computer"]?.value ?? derived?.skills?.useComputer?.total ?? d6Navigation(actor)
  );
}

/** Why the skill of these selected characters is not the ship's, if it is not. */
function doubtAbout(navigators, ship) {
  const [{ name, hasPlayerOwner }] = navigators;
  if (!ship) return `${name}'s skill is not used. Select the ship's token too.`;
  if (navigators.length > 1) return "Several navigators are selected, so none's skill is used.";
  if (hasPlayerOwner === ship.hasPlayerOwner) return undefined;
  return `${name}'s skill is not used: only one of ${name} and ${ship.name} belongs to a player.`;
}

/** Gives the first selected ship's `sheet`, a `note` on what was left out, and the other ships. */
export function selectedSheet() {
  const actors = (canvas.tokens?.controlled ?? []).flatMap(({ actor }) => actor ?? []);
  const isShip = ({ type }) => SHIP_TYPES.includes(type);
  const [ship, ...others] = actors.filter(isShip);
  const navigators = actors.filter((actor) => !isShip(actor) && astrogation(actor) !== undefined);
  const note = navigators.length ? doubtAbout(navigators, ship) : undefined;
  if (!ship) return { note };
  const sheet = {
    ship: ship.name,
    party: ship.hasPlayerOwner,
    ...drives(ship),
    hull: diceCode(ship.system.toughness?.score),
    // A Saga vehicle has a Use Computer too, but it is made of the vehicle's own state.
    astrogation: navigators.length && !note ? astrogation(navigators[0]) : d6Navigation(ship),
  };
  return {
    sheet,
    note,
    others: [...new Set(others.map(({ name }) => name))].filter((name) => name !== ship.name),
  };
}
