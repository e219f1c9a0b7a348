// Starts the page.

/**
 * Makes each spot's id in the verdict a link to the spot.
 * @param {HTMLElement} item Holds only text.
 * @param {Map<string, Spot>} spots By id.
 * @param {Atlas} atlas
 */
function linkSpots(item, spots, atlas) {
    const pieces = (item.textContent ?? "").split(/(\S+@[-\d.]+,[-\d.]+,-?\d+(?:\.\d+)?)/);
    fill(item, pieces.map(piece => {
        const spot = spots.get(piece);
        /** @type {(event: MouseEvent) => void} */
        const onclick = event => {
            if (!spot || event.ctrlKey || event.metaKey) return;
            event.preventDefault();
            atlas.pick(spot);
        };
        return spot ? make("a", { href: `#${encodeURIComponent(piece)}`, onclick }, piece) : piece;
    }));
}

/**
 * The theme is the system's until the user picks the other.
 * @param {() => void} changed
 */
function offerThemes(changed) {
    const button = byId("theme", HTMLButtonElement), root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)");
    /** @param {boolean} dark */
    const apply = dark => {
        root.classList.toggle("dark", dark);
        button.textContent = dark ? "Light theme" : "Dark theme";
        changed();
    };
    button.hidden = false;
    button.onclick = () => apply(!root.classList.contains("dark"));
    system.onchange = () => apply(system.matches);
    apply(system.matches);
}

/** @param {PageData} data */
function openAtlas(data) {
    byId("atlas", HTMLElement).hidden = false;
    const atlas = new Atlas(data);
    const spots = new Map(data.maps.flatMap(map => map.spots).map(spot => [spot.id, spot]));
    for (const item of byId("opening", HTMLElement).querySelectorAll("li")) {
        linkSpots(item, spots, atlas);
    }
    addEventListener("hashchange", () => atlas.follow(location.hash));
    atlas.follow(location.hash);
    if (location.hash) {
        byId("atlas", HTMLElement).scrollIntoView();
        atlas.panel.firstElementChild?.scrollIntoView({ block: "nearest" });
    }
    return atlas;
}

function startPage() {
    /** @type {PageData} */
    const data = JSON.parse(byId("data", HTMLScriptElement).text);
    addForest(byId("opening", HTMLElement), data.ratios);
    labelCells(document.body);
    const atlas = data.maps.length ? openAtlas(data) : null;
    offerThemes(() => atlas?.repaint());
}

startPage();
