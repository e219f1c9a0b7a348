// The hotspots section: which map and spot are chosen, and the controls around the viewer.

/** @type {{layer: Layer, label: string, exists: (scene: Scene) => boolean}[]} */
const LAYERS = [
    { layer: "spots", label: "spots", exists: () => true },
    { layer: "mesh", label: "mesh", exists: scene => scene.areas.length > 0 },
    { layer: "links", label: "links ⇢", exists: scene => scene.leaps.length > 0 },
    { layer: "ladders", label: "ladders ▲", exists: scene => scene.ladders.length > 0 },
    { layer: "visits", label: "where bots went", exists: scene => scene.visits.flat().length > 0 },
    { layer: "findings", label: "findings ◆", exists: scene => scene.findings.length > 0 },
];

class Atlas {
    /** @param {PageData} data Has at least one map. */
    constructor({ arms, maps }) {
        this.arms = arms;
        this.maps = maps;
        this.panel = byId("panel", HTMLElement);
        this.viewer = new Viewer(spot => this.pick(spot));
        /** @type {Map<Layer, boolean>} What the user has switched, which holds for every map. */
        this.switched = new Map();
        /** @type {Spot | undefined} */
        this.spot = undefined;
        this.rows = make("tbody");
        this.addMapButtons();
        this.addArmButtons();
        /** @type {(map: MapData) => number} */
        const largest = map => map.spots[0]?.episodes ?? 0;
        this.showMap(maps.reduce((worst, map) => largest(map) > largest(worst) ? map : worst));
    }

    addMapButtons() {
        const buttons = this.maps.map(map => makeButton(
            { title: map.summary }, () => this.showMap(map),
            map.map, make("small", {}, `${map.episodes}`)));
        fill(byId("maps", HTMLElement), buttons.length > 1 ? buttons : []);
    }

    addArmButtons() {
        if (this.arms.length < 2) return;
        const group = byId("arms", HTMLElement);
        fill(group, ["both", ...this.arms].map((name, i) => makeButton({}, () => {
            this.viewer.arm = i ? i - 1 : null;
            this.viewer.repaint();
            markCurrent(group, i);
        }, name)));
        markCurrent(group, 0);
    }

    /** @param {Scene} scene */
    addLayerSwitches(scene) {
        const { layers } = this.viewer;
        const hasGround = !scene.waypoints || scene.floors.length > 0;
        fill(byId("layers", HTMLElement), LAYERS.map(({ layer, label, exists }) => {
            // Visits stand in for the floors when nothing else shows them.
            const checked = this.switched.get(layer) ?? (layer !== "visits" || !hasGround);
            const box = make("input", { type: "checkbox", name: layer, checked });
            const apply = () => box.checked ? layers.add(layer) : layers.delete(layer);
            box.onchange = () => {
                this.switched.set(layer, box.checked);
                apply();
                this.viewer.repaint();
            };
            apply();
            return exists(scene) && make("label", {}, box, label);
        }));
    }

    /** @param {MapData} map */
    showMap(map) {
        const scene = unpackScene(map), table = makeSpotTable(map, spot => this.pick(spot));
        this.rows = table.body;
        markCurrent(byId("maps", HTMLElement), this.maps.indexOf(map));
        byId("map-summary", HTMLElement).textContent = map.summary;
        fill(byId("spots", HTMLElement), [map.spots.length > 0 && table.element]);
        fill(byId("findings", HTMLElement), [!!map.findings?.length &&
            makeFindingList(map.findings, finding => this.pickFinding(finding))]);
        this.addLayerSwitches(scene);
        this.viewer.show(map, scene);
        this.showSpot(map.spots[0]);
    }

    /** @param {Spot | undefined} spot One of the shown map's. */
    showSpot(spot) {
        if (!this.viewer.shown) return;
        const { map, scene } = this.viewer.shown;
        this.spot = spot;
        if (!spot) {
            fill(this.panel, [make("p", {}, "There is no spot on this map.")]);
            return;
        }
        fill(this.panel, describeSpot(spot, map, scene, this.arms));
        markCurrent(this.rows, map.spots.indexOf(spot));
        this.viewer.point(spot);
    }

    /**
     * The address follows the user's choice, so that it can be sent to someone.
     * @param {Spot} spot
     */
    pick(spot) {
        this.showSpot(spot);
        history.replaceState(null, "", `#${encodeURIComponent(spot.id)}`);
        this.panel.scrollTop = 0;
        this.panel.firstElementChild?.scrollIntoView({ block: "nearest" });
    }

    /** @param {Finding} finding */
    pickFinding(finding) {
        this.viewer.point(finding);
        this.viewer.stage.scrollIntoView({ block: "nearest" });
    }

    /**
     * Shows the spot that the address names, if there is one.
     * @param {string} hash
     */
    follow(hash) {
        for (const map of this.maps) {
            const spot = map.spots.find(
                ({ id }) => hash === `#${id}` || hash === `#${encodeURIComponent(id)}`);
            if (!spot) continue;
            this.showMap(map);
            this.showSpot(spot);
            byId("atlas", HTMLElement).scrollIntoView();
        }
    }

    /** For when the colours have changed. */
    repaint() {
        this.showSpot(this.spot);
        this.viewer.repaint();
    }
}
