"use strict";
// Making elements. Strings only ever become text nodes, so text from a log stays text.

const MOST_NARROW_FIGURES = 3; // columns of them that fit a phone

/** @typedef {Node | string | null | undefined | false} Child Those that are falsy are left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    fill(element, children);
    return element;
}

/**
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
function fill(element, children) {
    element.replaceChildren();
    for (const child of children) {
        if (child) element.append(child);
    }
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
    return element;
}

/**
 * @param {Partial<HTMLButtonElement>} properties
 * @param {() => void} act
 * @param {...Child} children
 */
function makeButton(properties, act, ...children) {
    return make("button", { type: "button", onclick: act, ...properties }, ...children);
}

/**
 * Marks one of a set of elements as the chosen one, for the eye and for screen readers.
 * @param {HTMLElement} parent
 * @param {number} chosen An index among its children; -1 for none.
 */
function markCurrent(parent, chosen) {
    [...parent.children].forEach(
        (child, i) => child.setAttribute("aria-current", `${i === chosen}`));
}

/**
 * @template Item
 * @typedef {{title: string, style?: string, cell: (item: Item, index: number) => Child}} Column
 */

/**
 * @template Item
 * @param {Column<Item>[]} columns
 * @param {Item[]} items
 */
function makeTable(columns, items) {
    const titles = columns.map(({ title, style = "" }) => make("th", { className: style }, title));
    const body = make("tbody");
    fill(body, items.map((item, index) => make("tr", {}, ...columns.map(
        ({ cell, style = "" }) => make("td", { className: style }, cell(item, index))))));
    const table = make("table", {}, make("thead", {}, make("tr", {}, ...titles)), body);
    const element = make("div", { className: "scrolls" }, table);
    labelCells(element);
    return { element, body };
}

/**
 * Gives each cell its column's title, for a screen too narrow for columns. A table that is a few
 * columns of figures keeps them.
 * @param {HTMLElement} parent
 */
function labelCells(parent) {
    for (const table of parent.querySelectorAll("table")) {
        const titles = [...table.rows[0].cells].map(cell => cell.textContent ?? "");
        const figures = table.rows[0].querySelectorAll(".number").length;
        if (figures === titles.length - 1 && figures <= MOST_NARROW_FIGURES) {
            table.classList.add("columns");
        }
        for (const cell of table.querySelectorAll("td")) {
            cell.dataset.title = titles[cell.cellIndex];
        }
    }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
    return Math.min(Math.max(value, least), most);
}
