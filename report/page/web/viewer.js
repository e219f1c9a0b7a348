// The large map: its painting, the marks of its spots, and panning and zooming by any means.

const ZOOM_STEP = 1.5;
const WHEEL_DOUBLING = 300; // px of scrolling
const WHEEL_LINE = 30; // px, where the wheel counts in lines
const KEY_PAN = 60; // px
const LONGEST_RULER = 120; // px
const POINTER_REACH = 8; // px
const SMALLEST_MARK = 22, LARGEST_MARK = 42; // px across

class Viewer {
    /** @param {(place: Place) => void} choose */
    constructor(choose) {
        this.choose = choose;
        this.stage = byId("stage", HTMLElement);
        this.canvas = byId("canvas", HTMLCanvasElement);
        this.camera = new Camera();
        this.heights = new HeightSlider(() => this.repaint());
        /** @type {Set<Layer>} */
        this.layers = new Set();
        /** @type {number | null} */
        this.arm = null;
        /** @type {{map: MapData, scene: Scene} | null} */
        this.shown = null;
        /** @type {{spot: Spot, point: Point, button: HTMLElement}[]} */
        this.marks = [];
        /** @type {{point: Point, areas: number[], spot: Spot | null} | null} */
        this.target = null;
        this.fitted = true; // the user has not moved the camera
        this.due = false; // a painting is waiting for the next frame
        this.listenToPointers();
        this.listenToKeys();
        new ResizeObserver(() => this.repaint()).observe(this.stage);
    }

    /**
     * @param {MapData} map
     * @param {Scene} scene
     */
    show(map, scene) {
        this.shown = { map, scene };
        this.target = null;
        this.heights.span(scene);
        this.marks = map.spots.map(spot => {
            const label = `Spot ${spot.rank}: ${counted(spot.episodes, "episode")}` +
                (spot.status ? `, ${spot.status}` : "");
            const button = makeButton(
                { className: `mark ${trendOf(spot)}`, title: label, ariaLabel: label },
                () => this.choose(spot), `${spot.rank}`);
            button.style.zIndex = `${map.spots.length - map.spots.indexOf(spot)}`;
            return { spot, button, point: pointOf(scene.frame, spot) };
        });
        fill(byId("marks", HTMLElement), this.marks.map(mark => mark.button));
        this.showAll();
    }

    showAll() {
        this.fitted = true;
        this.repaint();
    }

    /**
     * Picks out a spot or a finding, and brings it into view if it is hidden.
     * @param {Place | undefined} placed
     */
    point(placed) {
        this.target = null;
        this.repaint();
        if (!this.shown || !placed) return;
        const point = pointOf(this.shown.scene.frame, placed), box = boxAround([point]);
        this.target = { point, areas: placed.areas, spot: "rank" in placed ? placed : null };
        if (!isInRange(this.look(), box)) this.heights.open();
        if (!this.camera.sees(box)) [this.camera.x, this.camera.y] = point;
    }

    /** @returns {Look} */
    look() {
        const areas = this.target?.areas ?? [];
        return { layers: this.layers, arm: this.arm, areas, ...this.heights.range() };
    }

    repaint() {
        if (this.due) return;
        this.due = true;
        requestAnimationFrame(() => {
            this.due = false;
            if (this.shown) this.paint(this.shown.scene);
        });
    }

    /** @param {Scene} scene */
    paint(scene) {
        this.camera.width = this.stage.clientWidth;
        this.camera.height = this.stage.clientHeight;
        if (this.fitted) this.camera.fit(scene.bounds);
        const look = this.look(), painter = new Painter(this.canvas, this.camera, scene, look);
        painter.paintScene();
        if (this.target && !this.target.spot) painter.paintTarget(this.target.point);
        this.placeMarks(look);
        this.placeRuler(scene.frame);
    }

    /**
     * A mark's area follows its episodes: for one arm, its episodes a match, on a common scale.
     * @param {Look} look
     */
    placeMarks(look) {
        /** @type {(spot: Spot) => number[]} */
        const weights = spot =>
            look.arm === null ? [spot.episodes] : [spot.base ?? 0, spot.change ?? 0];
        const largest = this.marks.reduce((most, { spot }) => Math.max(most, ...weights(spot)), 0);
        for (const { spot, point, button } of this.marks) {
            const weight = weights(spot)[look.arm ?? 0], box = boxAround([point]);
            const [left, top] = this.camera.project(point);
            const size = Math.max(LARGEST_MARK * Math.sqrt(weight / largest), SMALLEST_MARK);
            button.hidden = !look.layers.has("spots") || !weight || !isInRange(look, box) ||
                !this.camera.sees(box);
            button.setAttribute("aria-current", `${spot === this.target?.spot}`);
            button.style.translate = `${left - size / 2}px ${top - size / 2}px`;
            button.style.width = button.style.height = `${size}px`;
        }
    }

    /** @param {Frame} frame */
    placeRuler({ scale, unit }) {
        const pixelsAUnit = scale * this.camera.zoom, longest = LONGEST_RULER / pixelsAUnit;
        const decade = 10 ** Math.floor(Math.log10(longest));
        const length = decade * ([5, 2].find(times => times * decade <= longest) ?? 1);
        const ruler = byId("ruler", HTMLElement);
        ruler.style.width = `${length * pixelsAUnit}px`;
        ruler.textContent = `${Number(length.toPrecision(1))} ${unit}`;
    }

    /**
     * The nearest that is drawn within reach of a pixel.
     * @param {number} left
     * @param {number} top
     */
    findingAt(left, top) {
        if (!this.shown || !this.layers.has("findings")) return undefined;
        const look = this.look();
        let nearest = -1, least = POINTER_REACH;
        for (const shape of this.shown.scene.findings) {
            const [x, y] = this.camera.project(shape.points[0]);
            const distance = Math.hypot(x - left, y - top);
            if (distance >= least || !isInRange(look, shape)) continue;
            [nearest, least] = [shape.tag, distance];
        }
        return this.shown.map.findings?.[nearest];
    }

    /**
     * The game's coordinates under a pixel, and what is drawn there.
     * @param {number} left
     * @param {number} top
     */
    describe(left, top) {
        if (!this.shown) return "";
        const { scene } = this.shown, { frame } = scene, look = this.look();
        const [x, y] = this.camera.unproject(left, top), reach = POINTER_REACH / this.camera.zoom;
        /** @type {(shape: Shape) => boolean} */
        const isNear = ({ points: [at] }) => Math.hypot(at[0] - x, at[1] - y) < reach;
        /** @type {(shapes: Shape[], test?: typeof isNear) => Shape | undefined} */
        const topmost = (shapes, test = isNear) =>
            shapes.filter(shape => isInRange(look, shape) && test(shape)).pop();
        const area = topmost(scene.areas, scene.waypoints ? isNear : shape => covers(shape, x, y));
        const ladder = topmost(scene.ladders);
        return [
            onGameAxis(frame, 0, x).join(" "),
            onGameAxis(frame, 1, y).join(" "),
            area && `${scene.waypoints ? "node" : "area"} ${area.tag}`,
            ladder && `ladder ${ladder.tag}`,
            this.findingAt(left, top)?.kind,
        ].filter(Boolean).join("  ");
    }

    /** @param {(camera: Camera) => void} change */
    move(change) {
        this.fitted = false;
        change(this.camera);
        this.repaint();
    }

    /** @param {MouseEvent} event */
    pixelOf(event) {
        const { left, top } = this.canvas.getBoundingClientRect();
        return [event.clientX - left, event.clientY - top];
    }

    listenToPointers() {
        /** @type {Map<number, number[]>} Where each pressed pointer last was. */
        const pressed = new Map();
        const pointed = byId("pointed", HTMLElement);
        let pressedAt = [0, 0];
        this.canvas.onclick = event => {
            const [left, top] = this.pixelOf(event), finding = this.findingAt(left, top);
            const dragged = Math.hypot(left - pressedAt[0], top - pressedAt[1]) > POINTER_REACH / 2;
            if (finding && !dragged) this.choose(finding);
        };
        this.canvas.onpointerdown = event => {
            pressedAt = this.pixelOf(event);
            this.canvas.setPointerCapture(event.pointerId);
            pressed.set(event.pointerId, this.pixelOf(event));
        };
        this.canvas.onlostpointercapture = event => pressed.delete(event.pointerId);
        this.canvas.onpointerleave = () => pointed.replaceChildren();
        this.canvas.onpointermove = event => {
            const [left, top] = this.pixelOf(event), last = pressed.get(event.pointerId);
            if (!last) {
                pointed.textContent = this.describe(left, top);
                this.canvas.style.cursor = this.findingAt(left, top) ? "pointer" : "";
                return;
            }
            const pivot = [...pressed.values()].find(other => other !== last);
            /** @type {(pixel: number[]) => number} */
            const spread = ([x, y]) => pivot ? Math.hypot(x - pivot[0], y - pivot[1]) + 1 : 1;
            pressed.set(event.pointerId, [left, top]);
            this.move(camera => pivot ?
                camera.magnify(spread([left, top]) / spread(last), ...pivot) :
                camera.pan(left - last[0], top - last[1]));
        };
        this.stage.addEventListener("wheel", event => {
            // The wheel scrolls the page until the user turns to the map. A pinch sets ctrlKey.
            if (!event.ctrlKey && !this.stage.matches(":focus-within")) return;
            event.preventDefault();
            const scrolled = event.deltaY * (event.deltaMode ? WHEEL_LINE : 1);
            this.move(camera =>
                camera.magnify(2 ** (-scrolled / WHEEL_DOUBLING), ...this.pixelOf(event)));
        }, { passive: false });
    }

    listenToKeys() {
        const zoomIn = () => this.move(camera => camera.magnify(ZOOM_STEP));
        const zoomOut = () => this.move(camera => camera.magnify(1 / ZOOM_STEP));
        /** @type {(right: number, down: number) => () => void} */
        const pan = (right, down) => () =>
            this.move(camera => camera.pan(right * KEY_PAN, down * KEY_PAN));
        const keys = new Map([
            ["ArrowLeft", pan(1, 0)], ["ArrowRight", pan(-1, 0)],
            ["ArrowUp", pan(0, 1)], ["ArrowDown", pan(0, -1)],
            ["+", zoomIn], ["=", zoomIn], ["-", zoomOut], ["0", () => this.showAll()],
        ]);
        this.stage.onkeydown = event => {
            const act = keys.get(event.key);
            if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
            event.preventDefault();
            act();
        };
        byId("zoom-in", HTMLElement).onclick = zoomIn;
        byId("zoom-out", HTMLElement).onclick = zoomOut;
        byId("zoom-all", HTMLElement).onclick = () => this.showAll();
    }
}
