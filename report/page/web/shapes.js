// A map's scenery, unpacked into shapes in the inner frame.

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MORE_FOLLOW = 32;

/**
 * @param {Frame} frame
 * @param {Position} position
 * @returns {Point}
 */
function fromGame({ axes, scale, originHeight }, position) {
    const [x, y, z] = axes.map(axis => Math.sign(axis) * position[Math.abs(axis) - 1] * scale);
    return [x, y, z - originHeight];
}

/**
 * The game's name for an inner axis, and its coordinate there.
 * @param {Frame} frame
 * @param {number} axis
 * @param {number} value
 */
function onGameAxis(frame, axis, value) {
    const own = frame.axes[axis];
    return ["xyz"[Math.abs(own) - 1], inGameUnits(frame, Math.sign(own) * value)];
}

/**
 * @param {Frame} frame
 * @param {Placed} placed
 */
function pointOf(frame, { x, y, z }) {
    return fromGame(frame, [x, y, z]);
}

/**
 * A length in u as a number of the game's units.
 * @param {Frame} frame
 * @param {number} length
 */
function inGameUnits({ scale }, length) {
    return `${Number((length / scale).toFixed(scale > 1 ? 1 : 0))}`;
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
function boxAround(points) {
    const [first = [0, 0, 0]] = points;
    /** @type {Box} */
    const box = { min: [...first], max: [...first] };
    for (const point of points) {
        for (const axis of [0, 1, 2]) {
            box.min[axis] = Math.min(box.min[axis], point[axis]);
            box.max[axis] = Math.max(box.max[axis], point[axis]);
        }
    }
    return box;
}

/**
 * @param {number} tag
 * @param {Point[]} points
 * @returns {Shape}
 */
function makeShape(tag, points) {
    const { min, max } = boxAround(points);
    return { tag, points, min, max };
}

/**
 * Undoes shapes.c. The numbers may not fit in 32 bits, so there are no bit operations.
 * @param {string} digits
 */
function unpackShapes(digits) {
    let at = 0, tag = 0, x = 0, y = 0, z = 0;
    const number = () => {
        let value = 0;
        for (let weight = 1; ; weight *= MORE_FOLLOW) {
            const digit = BASE64.indexOf(digits[at++]);
            value += digit % MORE_FOLLOW * weight;
            if (digit < MORE_FOLLOW) return value;
        }
    };
    const step = () => {
        const folded = number();
        return folded % 2 ? (1 - folded) / 2 : folded / 2;
    };
    /** @returns {Point} */
    const point = () => [x += step(), y += step(), z += step()];

    const shapes = [];
    while (at < digits.length) {
        tag += step();
        shapes.push(makeShape(tag, Array.from({ length: number() }, point)));
    }
    return shapes;
}

/** @param {Box} box */
function heightOf(box) {
    return (box.min[2] + box.max[2]) / 2;
}

/** @param {Shape[]} shapes */
function lowestFirst(shapes) {
    return shapes.sort((a, b) => heightOf(a) - heightOf(b));
}

/**
 * Each cube becomes a square that is as tall as the cube.
 * @param {{size: number, cubes: string}} visits
 */
function unpackVisits({ size, cubes }) {
    return lowestFirst(unpackShapes(cubes).map(({ tag, min: [x, y, z] }) => makeShape(tag,
        [[0, 0, 0], [1, 0, 0], [1, 1, 1], [0, 1, 1]].map(
            ([i, j, k]) => [(x + i) * size, (y + j) * size, (z + k) * size]))));
}

/**
 * @param {MapData} map
 * @returns {Scene}
 */
function unpackScene({ scenery, spots, findings = [] }) {
    const { frame, waypoints, links: { walk = "", ...others } } = scenery;
    const areas = lowestFirst(unpackShapes(scenery.areas));
    const visits = scenery.visits.map(unpackVisits);
    // A bot that fell out of the world must not shrink the mesh to a dot.
    const ground = areas.length ? areas : visits.flat();
    return {
        frame,
        waypoints,
        hasSpots: spots.length > 0,
        areas,
        visits,
        floors: lowestFirst(unpackShapes(scenery.floors)),
        walls: unpackShapes(scenery.walls),
        walks: lowestFirst(unpackShapes(walk)),
        leaps: Object.values(others).flatMap(unpackShapes),
        ladders: unpackShapes(scenery.ladders),
        findings: findings.map((finding, i) => makeShape(i, [pointOf(frame, finding)])),
        bounds: boxAround(ground.flatMap(({ min, max }) => [min, max])
            .concat(spots.map(spot => pointOf(frame, spot)))),
    };
}

/**
 * Whether a convex polygon holds a point, as seen from above.
 * @param {Shape} shape
 * @param {number} x
 * @param {number} y
 */
function covers({ points, min, max }, x, y) {
    if (x < min[0] || x > max[0] || y < min[1] || y > max[1]) return false;
    return points.every(([fromX, fromY], i) => {
        const [toX, toY] = points[(i + 1) % points.length];
        return (toX - fromX) * (y - fromY) >= (toY - fromY) * (x - fromX);
    });
}
