// Small pictures of one place, in the panel.

const CLOSE_UP_REACH = 240; // u to each side
const CLOSE_UP_ZOOM = 0.6; // px a u, at most
const CLOSE_UP_HEIGHT = 96; // u above and below the place and its tracks

/** @type {WeakMap<Element, () => void>} How to paint each canvas again. */
const PAINTINGS = new WeakMap();

/**
 * Paints once the canvas has a size, and whenever that or the theme changes.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} paint
 */
function keepPainted(canvas, paint) {
    PAINTINGS.set(canvas, paint);
    new ResizeObserver(paint).observe(canvas);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Look} look
 * @param {Point} middle
 */
function painterOn(canvas, scene, look, middle) {
    const camera = new Camera();
    camera.width = canvas.clientWidth;
    camera.height = canvas.clientHeight;
    [camera.x, camera.y] = middle;
    camera.zoom = clamp(camera.width / (2 * CLOSE_UP_REACH), LEAST_ZOOM, CLOSE_UP_ZOOM);
    return new Painter(canvas, camera, scene, look);
}

/**
 * Only what is near a box, as seen from above.
 * @param {Scene} scene
 * @param {Box} box
 * @param {number} reach
 * @returns {Scene}
 */
function sceneAround(scene, box, reach) {
    /** @type {(shapes: Shape[]) => Shape[]} */
    const near = shapes => shapes.filter(({ min, max }) => [0, 1].every(
        axis => max[axis] >= box.min[axis] - reach && min[axis] <= box.max[axis] + reach));
    const [floors, areas, walls, walks, ...visits] =
        [scene.floors, scene.areas, scene.walls, scene.walks, ...scene.visits].map(near);
    return { ...scene, floors, areas, walls, walks, visits };
}

/**
 * A place's own floor, and those of any points near it.
 * @param {Spot | Finding} place
 * @param {Scene} scene
 * @param {Point[]} points
 * @returns {Look}
 */
function lookAround(place, scene, points) {
    const at = pointOf(scene.frame, place);
    const near = boxAround([at, ...points.filter(
        point => Math.hypot(point[0] - at[0], point[1] - at[1]) < CLOSE_UP_REACH)]);
    /** @type {Set<Layer>} */
    const layers = new Set(["mesh", "walls", "links", "ladders", "findings"]);
    if (scene.waypoints && !scene.floors.length) layers.add("visits");
    return {
        layers,
        arm: null,
        lowest: near.min[2] - CLOSE_UP_HEIGHT,
        highest: near.max[2] + CLOSE_UP_HEIGHT,
        areas: place.areas,
    };
}

/**
 * @param {Spot | Finding} place
 * @param {Scene} scene
 * @param {string} caption
 * @param {Track[]} tracks
 */
function makeCloseUp(place, scene, caption = "", tracks = []) {
    const at = pointOf(scene.frame, place), canvas = make("canvas");
    /** @type {(troubled: boolean) => Point[][]} */
    const lines = troubled => tracks.filter(track => track.troubled === troubled)
        .map(track => track.points.map(position => fromGame(scene.frame, position)));
    const passing = lines(false), stuck = lines(true);
    const look = lookAround(place, scene, passing.concat(stuck).flat());
    keepPainted(canvas, () => {
        const painter = painterOn(canvas, scene, look, at);
        painter.paintScene();
        painter.paintTracks(passing, stuck);
        painter.paintTarget(at);
    });
    return make("figure", {}, canvas, caption && make("figcaption", {}, caption));
}
