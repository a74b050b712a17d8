// What the selected tokens' sheets say. Systems differ, so this only fills in a form.

const PIPS_A_DIE = 3;

function diceCode(pips) {
  if (!(pips >= PIPS_A_DIE)) return undefined;
  const left = pips % PIPS_A_DIE;
  return `${Math.floor(pips / PIPS_A_DIE)}D${left ? `+${left}` : ""}`;
}

function navigation({ items, system }) {
  const skill = items?.find(
    (item) => item.type === "skill" && /^(navigation|astrogation)$/i.test(item.name),
  );
  if (!skill) return undefined;
  const attribute = system.attributes?.[skill.system.attribute?.toLowerCase()];
  return diceCode(Number(skill.system.score) + Number(attribute?.score ?? 0));
}

function read(actor) {
  const { system } = actor;
  const hyperdrive =
    actor.hyperdrive?.primary || system.hyperdrive_class || system.interstellar_drive?.value;
  const astrogation = system.skills?.["Use Computer"]?.value ?? navigation(actor);
  if (!hyperdrive) return { astrogation };
  return {
    ship: actor.name,
    party: actor.hasPlayerOwner,
    hyperdrive,
    backup_hyperdrive: actor.hyperdrive?.backup,
    hull: diceCode(system.toughness?.score),
    astrogation,
  };
}

/** With a ship and its navigator both selected, the skill is the navigator's. */
export function selectedSheet() {
  const sheets = (canvas.tokens?.controlled ?? []).flatMap(({ actor }) =>
    actor ? read(actor) : [],
  );
  const ship = sheets.find((sheet) => sheet.ship);
  const navigator = sheets.find((sheet) => !sheet.ship && sheet.astrogation !== undefined);
  return { ...ship, ...navigator };
}
