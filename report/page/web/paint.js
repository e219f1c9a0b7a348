// Paints a scene on a canvas, from above, in the colours of the style sheet.

const HEIGHT_BANDS = 8; // the style sheet has --height-0 and so on
const OUT_OF_RANGE_OPACITY = 0.22;
const FADE = 0.55;
const VISIT_DOUBLINGS = 8; // of time spent, from the faintest cube to the strongest

const WALL_WIDTH = 5; // u

// Sizes in px.
const NODE_RADIUS = 3, LADDER_SIZE = 6, FINDING_SIZE = 5, ARROW_SIZE = 3.5, TRACK_END_RADIUS = 2.5;
const SHORTEST_ARROW = 16;
const DASHES = [4, 3];

class Painter {
    /**
     * Clears the canvas, and sizes it to the camera.
     * @param {HTMLCanvasElement} canvas
     * @param {Camera} camera
     * @param {Scene} scene
     * @param {Look} look
     */
    constructor(canvas, camera, scene, look) {
        canvas.width = Math.round(camera.width * devicePixelRatio);
        canvas.height = Math.round(camera.height * devicePixelRatio);
        const context = canvas.getContext("2d");
        if (!context) throw new Error("This browser cannot draw on a canvas.");
        context.scale(devicePixelRatio, devicePixelRatio);
        context.lineJoin = "round";
        this.context = context;
        this.camera = camera;
        this.scene = scene;
        this.look = look;
        this.style = getComputedStyle(document.documentElement);
        this.bands = Array.from({ length: HEIGHT_BANDS }, (_, i) => this.colour(`height-${i}`));
    }

    /** @param {string} name */
    colour(name) {
        return this.style.getPropertyValue(`--${name}`);
    }

    /** @param {Shape} shape */
    heightColour(shape) {
        const { min, max } = this.scene.bounds;
        const share = (heightOf(shape) - min[2]) / Math.max(max[2] - min[2], 1);
        return this.bands[clamp(Math.floor(share * HEIGHT_BANDS), 0, HEIGHT_BANDS - 1)];
    }

    /** @param {Shape[]} shapes */
    shown(shapes) {
        return shapes.filter(shape => this.camera.sees(shape) && isInRange(this.look, shape));
    }

    /**
     * @param {string} colour
     * @param {number} opacity
     * @param {number} width
     * @param {number[]} dashes
     */
    pen(colour, opacity = 1, width = 1, dashes = []) {
        this.context.fillStyle = this.context.strokeStyle = this.colour(colour);
        this.context.globalAlpha = opacity;
        this.context.lineWidth = width;
        this.context.setLineDash(dashes);
    }

    /** @param {Point[]} points */
    line(points) {
        this.context.beginPath();
        for (const point of points) this.context.lineTo(...this.camera.project(point));
    }

    /**
     * A polygon, or a dot for a waypoint.
     * @param {Point[]} points
     */
    outline(points, radius = NODE_RADIUS) {
        this.line(points.length > 1 ? points : []);
        if (points.length === 1) {
            this.context.arc(...this.camera.project(points[0]), radius, 0, 2 * Math.PI);
        }
        this.context.closePath();
    }

    /**
     * A regular polygon of a fixed size, with a corner toward `angle`.
     * @param {Point} point
     * @param {number} corners
     * @param {number} size
     */
    symbol(point, corners, size, angle = -Math.PI / 2) {
        const [left, top] = this.camera.project(point);
        this.context.beginPath();
        for (let i = 0; i < corners; i++) {
            const toward = angle + 2 * Math.PI * i / corners;
            this.context.lineTo(left + size * Math.cos(toward), top + size * Math.sin(toward));
        }
        this.context.closePath();
    }

    /** What the height slider hides stays as a trace, so that the map keeps its shape. */
    paintOutOfRange() {
        this.pen("muted", OUT_OF_RANGE_OPACITY);
        for (const shape of this.scene.floors.concat(this.scene.areas)) {
            if (!this.camera.sees(shape) || isInRange(this.look, shape)) continue;
            this.outline(shape.points);
            this.context.fill();
        }
    }

    paintFloors() {
        this.pen("stage");
        for (const floor of this.shown(this.scene.floors)) {
            this.context.fillStyle = this.context.strokeStyle = this.heightColour(floor);
            this.outline(floor.points);
            this.context.fill();
            this.context.stroke(); // closes the seams between them
        }
    }

    /** Pales all that is painted so far, so that it reads as background. */
    fade() {
        this.pen("stage", FADE);
        this.context.fillRect(0, 0, this.camera.width, this.camera.height);
    }

    paintMesh() {
        this.pen("edge", 1, 1.2);
        for (const walk of this.shown(this.scene.walks)) {
            this.line(walk.points);
            // The second coat lifts it off a floor of its own colour.
            for (const colour of [this.heightColour(walk), this.colour("coat")]) {
                this.context.strokeStyle = colour;
                this.context.stroke();
            }
        }
        this.pen("edge", 1, 0.6);
        for (const area of this.shown(this.scene.areas)) {
            this.context.fillStyle = this.heightColour(area);
            this.outline(area.points);
            this.context.fill();
            this.context.stroke();
        }
    }

    paintWalls() {
        this.pen("ink", 1, clamp(WALL_WIDTH * this.camera.zoom, 0.8, 2.5));
        for (const wall of this.shown(this.scene.walls)) {
            this.line(wall.points);
            this.context.stroke();
        }
    }

    paintVisits() {
        const { visits } = this.scene, { arm } = this.look;
        const busiest = visits.flat().reduce((most, cube) => Math.max(most, cube.tag), 0);
        const arms = arm === null ? visits : [visits[arm]];
        this.pen(this.scene.waypoints && !this.scene.floors.length ? "ground" : "visits");
        for (const cube of this.shown(arms.flat())) {
            const strength = Math.max(1 - (busiest - cube.tag) / VISIT_DOUBLINGS, 0);
            this.context.globalAlpha = (0.1 + 0.5 * strength ** 2) / arms.length;
            this.outline(cube.points);
            this.context.fill();
        }
    }

    paintLinks() {
        this.pen("muted", 0.6, 1, DASHES);
        for (const { points: [from, to] } of this.shown(this.scene.leaps)) {
            this.line([from, to]);
            this.context.stroke();
            const across = to[0] - from[0], up = to[1] - from[1];
            if (Math.hypot(across, up) * this.camera.zoom < SHORTEST_ARROW) continue;
            this.symbol([to[0] - across / 3, to[1] - up / 3, to[2]], 3,
                ARROW_SIZE, Math.atan2(-up, across));
            this.context.fill();
        }
    }

    paintLadders() {
        this.pen("ink");
        for (const { points: [foot] } of this.shown(this.scene.ladders)) {
            this.symbol(foot, 3, LADDER_SIZE);
            this.context.fill();
        }
    }

    paintFindings() {
        this.pen("finding");
        this.context.strokeStyle = this.colour("ink");
        for (const { points: [at] } of this.shown(this.scene.findings)) {
            this.symbol(at, 4, FINDING_SIZE);
            this.context.fill();
            this.context.stroke();
        }
    }

    paintChosenAreas() {
        this.pen("accent", 1, 2);
        for (const area of this.scene.areas.filter(({ tag }) => this.look.areas.includes(tag))) {
            this.outline(area.points, 2 * NODE_RADIUS);
            this.context.stroke();
        }
    }

    paintScene() {
        const { layers } = this.look;
        this.paintOutOfRange();
        this.paintFloors();
        this.fade();
        if (layers.has("mesh") && !this.scene.waypoints) this.paintMesh();
        if (layers.has("visits")) this.paintVisits();
        if (layers.has("mesh") && this.scene.waypoints) this.paintMesh();
        if (layers.has("walls")) this.paintWalls();
        if (layers.has("links")) this.paintLinks();
        if (layers.has("ladders")) this.paintLadders();
        if (layers.has("findings")) this.paintFindings();
        this.paintChosenAreas();
    }

    /**
     * @param {Point[][]} passing
     * @param {Point[][]} troubled
     */
    paintTracks(passing, troubled) {
        this.pen("lower", 0.9, 1.5, DASHES);
        for (const track of passing) {
            this.line(track);
            this.context.stroke();
        }
        this.pen("track", 0.8, 1.5);
        for (const track of troubled) {
            this.line(track);
            this.context.stroke();
            this.outline(track.slice(-1), TRACK_END_RADIUS);
            this.context.fill();
        }
    }

    /** @param {Point} point */
    paintTarget(point) {
        this.pen("ink", 1, 1.5, DASHES);
        this.outline([point], 4 * NODE_RADIUS);
        this.context.stroke();
    }
}

/**
 * @param {Look} look
 * @param {Box} box
 */
function isInRange({ lowest, highest }, { min, max }) {
    return max[2] >= lowest && min[2] <= highest;
}
