// The maps' section: which map and place are chosen, and the controls around the viewer.

/** @type {{layer: Layer, label: string, exists: (scene: Scene) => boolean}[]} */
const LAYERS = [
    { layer: "spots", label: "spots", exists: scene => scene.hasSpots },
    { layer: "mesh", label: "mesh", exists: scene => scene.areas.length > 0 },
    { layer: "walls", label: "walls", exists: scene => scene.walls.length > 0 },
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
        this.viewer = new Viewer(place => this.pick(place));
        /** @type {Map<Layer, boolean>} What the user has switched, which holds for every map. */
        this.switched = new Map();
        /** @type {Element | null} What had the focus before the panel took it. */
        this.opener = null;
        this.panel.onkeydown = ({ key }) => {
            if (key === "Escape" && this.opener instanceof HTMLElement) this.opener.focus();
        };
        this.rows = { spots: make("tbody"), findings: make("tbody") };
        this.addMapButtons();
        this.addArmButtons();
        /** @type {(map: MapData) => number} */
        const largest = map => map.spots[0]?.episodes ?? 0;
        this.worst = maps.reduce((worst, map) => largest(map) > largest(worst) ? map : worst);
    }

    addMapButtons() {
        const buttons = this.maps.map(map => makeButton(
            { title: map.summary }, () => this.go(map.map),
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
        if (map === this.viewer.shown?.map) return;
        const scene = unpackScene(map), { findings = [] } = map;
        const spots = makeSpotTable(map, spot => this.pick(spot));
        const found = makeFindingList(findings, !map.spots.length, finding => this.pick(finding));
        this.rows = { spots: spots.body, findings: found.body };
        markCurrent(byId("maps", HTMLElement), this.maps.indexOf(map));
        byId("map-summary", HTMLElement).textContent = map.summary;
        fill(byId("spots", HTMLElement), [map.spots.length > 0 && spots.element]);
        const waits = byId("waits", HTMLElement);
        const notes = document.querySelectorAll("template")[this.maps.indexOf(map)];
        fill(waits, [notes.content.cloneNode(true)]);
        labelCells(waits);
        fill(byId("findings", HTMLElement), [findings.length > 0 && found.element]);
        this.addLayerSwitches(scene);
        this.viewer.show(map, scene);
    }

    /**
     * @param {MapData} map
     * @param {Place | undefined} place One of the map's.
     * @param {string} absence What to say when there is none.
     */
    show(map, place, absence = "There is nothing to show on this map.") {
        this.showMap(map);
        if (!this.viewer.shown) return;
        const { scene } = this.viewer.shown;
        fill(this.panel, !place ? [make("p", {}, absence)] :
            "rank" in place ? describeSpot(place, map, scene, this.arms) :
                describeFinding(place, scene));
        this.panel.scrollTop = 0;
        markCurrent(this.rows.spots, map.spots.findIndex(spot => spot === place));
        markCurrent(this.rows.findings, map.findings?.findIndex(each => each === place) ?? -1);
        this.viewer.point(place);
    }

    /**
     * The address follows the user's choice, so that it can be sent to someone and Back undoes it.
     * @param {string} name A map's, or a place's id.
     */
    go(name) {
        const hash = `#${encodeURIComponent(name)}`;
        if (hash !== location.hash) history.pushState(null, "", hash);
        this.follow(hash);
    }

    /** @param {Place} place */
    pick(place) {
        this.opener = document.activeElement;
        this.go(place.id);
        this.panel.focus({ preventScroll: true });
        this.panel.firstElementChild?.scrollIntoView({ block: "nearest" });
    }

    /**
     * Shows the place or the map that an address names. With no name, that is the worst map.
     * @param {string} hash
     */
    follow(hash) {
        /** @type {(name: string) => boolean} */
        const isNamed = name => hash === `#${name}` || hash === `#${encodeURIComponent(name)}`;
        for (const map of this.maps) {
            const places = [...map.spots, ...map.findings ?? []];
            const place = places.find(({ id }) => isNamed(id));
            if (place || isNamed(map.map) || (hash.length < 2 && map === this.worst)) {
                this.show(map, place ?? places[0]);
                return;
            }
        }
        this.show(this.viewer.shown?.map ?? this.worst, undefined,
            "The address names a spot, finding or map that is not on this page. " +
            "It may be from another report. Choose one on the map, or from the lists.");
    }

    /** For when the colours have changed. */
    repaint() {
        for (const canvas of this.panel.querySelectorAll("canvas")) PAINTINGS.get(canvas)?.();
        this.viewer.repaint();
    }
}
