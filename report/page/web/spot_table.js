// The lists under a map, and the words for spots that the map and the panel share with them.

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The classes that give a spot its colour and its arrow.
 * @param {Spot} spot
 */
function trendOf({ verdict, lead, base = 0, change = 0 }) {
    if (!verdict) return "single";
    if (lead) return change < base ? "lower lead" : "higher lead";
    return verdict;
}

/** @param {Spot} spot */
function makeStatus(spot) {
    return spot.status && make("span", { className: `badge ${trendOf(spot)}` }, spot.status);
}

/** @param {Place} place */
function coordinatesOf({ id }) {
    return id.slice(id.lastIndexOf("@") + 1).split("/")[0];
}

/** @param {string} key Such as "dead_end". */
function inWords(key) {
    return key.replaceAll("_", " ");
}

/**
 * A row may be clicked anywhere; its button is for the keyboard.
 * @template Item
 * @param {Column<Item>[]} columns
 * @param {Item[]} items
 * @param {(item: Item) => void} choose
 */
function makeChoices(columns, items, choose) {
    const table = makeTable(columns, items);
    table.body.className = "choices";
    items.forEach((item, i) => table.body.rows[i].addEventListener("click", () => choose(item)));
    return table;
}

/**
 * @param {MapData} map
 * @param {(spot: Spot) => void} choose
 */
function makeSpotTable({ spots }, choose) {
    /** @type {Column<Spot>[]} */
    const columns = [
        { title: "#", style: "number", cell: spot => `${spot.rank}` },
        { title: "spot", style: "code", cell: spot => make("button", {}, coordinatesOf(spot)) },
    ];
    if (spots.some(spot => spot.verdict)) {
        columns.push(
            { title: "per match", cell: spot => spot.means?.join(" → ") },
            { title: "change", cell: makeStatus });
    }
    if (spots.some(spot => spot.cause)) {
        columns.push({ title: "likely cause", cell: ({ cause }) => cause && inWords(cause.kind) });
    }
    if (spots.some(spot => spot.replay)) {
        columns.push({ title: "replay", cell: ({ replay }) => replay && inWords(replay.verdict) });
    }
    for (const key of /** @type {const} */ (["episodes", "matches", "seconds"])) {
        columns.push({ title: key, style: "number", cell: spot => spot[key].toFixed(0) });
    }
    return makeChoices(columns, spots, choose);
}

/**
 * @param {Finding[]} findings
 * @param {boolean} open
 * @param {(finding: Finding) => void} choose
 */
function makeFindingList(findings, open, choose) {
    const table = makeChoices([
        { title: "kind", cell: finding => make("button", {}, inWords(finding.kind)) },
        { title: "at", style: "code", cell: coordinatesOf },
        { title: "severity", cell: finding => finding.severity },
        { title: "finding", style: "prose", cell: finding => finding.text },
    ], findings, choose);
    const summary = make("summary", {}, `Findings (${findings.length})`);
    return { element: make("details", { open }, summary, table.element), body: table.body };
}
