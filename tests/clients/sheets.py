"""Actors as each Foundry system holds them, cut down to the fields near those that are read."""


def saga_edition_ship(name, *ratings, owned=True, spare=None, use_computer=0):
    """kypvalanx/Foundry-VTT-StarWars-SagaEdition: `actor.mjs` and `attribute-helper.mjs`."""

    def drive(rating, equipped):
        changes = [{"key": "hyperdrive", "value": rating, "mode": 2}]
        system = {"equipped": equipped, "changes": changes}
        return {"type": "vehicleSystem", "name": "Hyperdrive", "system": system}

    items = [drive(rating, "installed") for rating in ratings]
    return {
        "type": "vehicle",
        "name": name,
        "hasPlayerOwner": owned,
        # What the system's own getter gives for a drive of class 1 or more.
        "hyperdrive": {"backup": f"Class {max(ratings, key=float)}"} if ratings else {},
        "items": items + ([drive(spare, None)] if spare else []),
        "system": {"skills": {"Use Computer": {"value": use_computer}}},
    }


def saga_edition_character(name, skill, owned=True):
    """The same system: `data/templates/skills.mjs`."""
    system = {"skills": {"Use Computer": {"ability": "int", "trained": True, "value": skill}}}
    return _character(name, owned, system)


def swse_ship(name, main, backup=None, condition=0):
    """docflowGM/foundryvtt-swse: `packs/vehicles-starships.db`."""
    system = {"hyperdrive_class": main, "backup_class": backup, "hull": {"value": 120, "max": 120}}
    system |= _swse_derived(0, condition)
    return {"type": "vehicle", "name": name, "hasPlayerOwner": True, "items": [], "system": system}


def swse_character(name, skill):
    system = {"skills": {"useComputer": {"trained": True}}, **_swse_derived(skill, 0)}
    return _character(name, True, system)


def _swse_derived(bonus, condition):
    """What `base-actor.js` and `derived-calculator.js` give every actor, vehicles included."""
    penalty = (0, -1, -2, -5, -10, 0)[condition]
    skill = {"total": bonus + penalty, "conditionPenalty": penalty}
    damage = {"conditionStep": condition, "conditionPenalty": penalty}
    return {
        "conditionTrack": {"current": condition},
        "derived": {"skills": {"useComputer": skill}, "damage": damage},
    }


def od6s_ship(name, rating, hull_pips):
    system = {"interstellar_drive": {"value": rating}, "toughness": {"score": hull_pips}}
    return {"type": "starship", "name": name, "hasPlayerOwner": True, "items": [], "system": system}


def od6s_character(name, attribute_pips, skill_pips):
    system = {"score": skill_pips, "attribute": "mec"}
    skill = {"type": "skill", "name": "Navigation", "system": system}
    return _character(name, True, {"attributes": {"mec": {"score": attribute_pips}}}, skill)


def _character(name, owned, system, *items):
    actor = {"type": "character", "name": name, "hasPlayerOwner": owned}
    return actor | {"items": items, "system": system}
