// The forest plot: one more column of the measurement table, on a scale of doublings.

const LEAST_DOUBLINGS = 1, MOST_DOUBLINGS = 6; // from the middle of the axis to its end
const MOST_UNCLEAR = 3; // doublings: one vague row must not squeeze the others

/** @param {Ratio[]} ratios */
function doublingsToShow(ratios) {
    /** @type {(ratio: number | null) => number} */
    const size = ratio => ratio ? Math.abs(Math.log2(ratio)) : 0;
    const sizes = ratios.flatMap(({ estimate, low, high, verdict }) => [
        size(estimate),
        Math.min(Math.max(size(low), size(high)), verdict === "unclear" ? MOST_UNCLEAR : Infinity),
    ]);
    return clamp(Math.ceil(Math.max(...sizes)), LEAST_DOUBLINGS, MOST_DOUBLINGS);
}

/**
 * How far across the plot a ratio lies, in per cent. It may be off either end.
 * @param {number | null} ratio
 * @param {number} doublings
 */
function forestPlace(ratio, doublings) {
    return 50 + 50 * Math.log2(ratio ?? Infinity) / doublings;
}

/**
 * An end beyond the axis gets an arrow, and a clear verdict a filled dot as well as a colour.
 * @param {Ratio} ratio
 * @param {number} doublings
 */
function makeForestRow({ estimate, low, high, verdict }, doublings) {
    const [at, from, to] = [estimate, low, high].map(value => forestPlace(value, doublings));
    const dot = make("span", { className: "dot" });
    const whisker = make("span", { className: "whisker" });
    dot.style.left = `${clamp(at, 0, 100)}%`;
    whisker.style.left = `${clamp(from, 0, 100)}%`;
    whisker.style.right = `${100 - clamp(to, 0, 100)}%`;
    whisker.classList.toggle("cut-low", from < 0);
    whisker.classList.toggle("cut-high", to > 100);
    return make("div", { className: `plot ${verdict}` }, low !== null && whisker, dot);
}

/** @param {number} doublings */
function makeForestAxis(doublings) {
    return make("div", { className: "axis" }, ...[2 ** -doublings, 1, 2 ** doublings].map(
        ratio => make("span", {}, `x${Number(ratio.toPrecision(2))}`)));
}

/**
 * Finds each ratio's row by its label.
 * @param {HTMLElement} section
 * @param {Ratio[]} ratios
 */
function addForest(section, ratios) {
    /** @type {(row: HTMLTableRowElement) => Ratio | undefined} */
    const ratioOf = row => ratios.find(ratio => ratio.label === row.cells[0].textContent);
    const table = [...section.querySelectorAll("table")].find(
        candidate => [...candidate.tBodies[0].rows].some(ratioOf));
    if (!table) return;
    const doublings = doublingsToShow(ratios), [head, ...rows] = table.rows;
    table.classList.add("measurements");
    head.append(make("th", { className: "forest" }, makeForestAxis(doublings)));
    for (const row of rows) {
        const ratio = ratioOf(row);
        row.classList.toggle("clear", ratio !== undefined && ratio.verdict !== "unclear");
        row.append(make("td", { className: "forest" }, ratio && makeForestRow(ratio, doublings)));
    }
}
