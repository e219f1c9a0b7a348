// Which part of a map a canvas shows. Pixels are CSS pixels from its top left.

const FIT_MARGIN = 28, FOLLOW_MARGIN = 32; // px
const LEAST_FIT = 400; // u across, so that one point has surroundings
const LEAST_ZOOM = 1e-6, MOST_ZOOM = 12; // px a u

class Camera {
    constructor() {
        this.x = 0; // the point in the middle
        this.y = 0;
        this.zoom = 1;
        this.width = 1;
        this.height = 1;
    }

    /** @param {Box} box */
    fit({ min, max }, margin = FIT_MARGIN) {
        /** @type {(pixels: number, axis: number) => number} */
        const zoomFor = (pixels, axis) =>
            (pixels - 2 * margin) / Math.max(max[axis] - min[axis], LEAST_FIT);
        this.x = (min[0] + max[0]) / 2;
        this.y = (min[1] + max[1]) / 2;
        this.zoom = Math.max(Math.min(zoomFor(this.width, 0), zoomFor(this.height, 1)), LEAST_ZOOM);
    }

    /**
     * @param {Point} point
     * @returns {[number, number]}
     */
    project(point) {
        return [
            this.width / 2 + (point[0] - this.x) * this.zoom,
            this.height / 2 - (point[1] - this.y) * this.zoom,
        ];
    }

    /**
     * @param {number} left
     * @param {number} top
     */
    unproject(left, top) {
        return [
            this.x + (left - this.width / 2) / this.zoom,
            this.y - (top - this.height / 2) / this.zoom,
        ];
    }

    /** @param {Box} box */
    sees({ min, max }) {
        const across = this.width / 2 / this.zoom, up = this.height / 2 / this.zoom;
        return max[0] >= this.x - across && min[0] <= this.x + across &&
            max[1] >= this.y - up && min[1] <= this.y + up;
    }

    /**
     * Moves as little as keeps a point in view.
     * @param {Point} point
     */
    follow([x, y]) {
        const [across, up] = [this.width, this.height].map(
            pixels => Math.max(pixels / 2 - FOLLOW_MARGIN, 0) / this.zoom);
        this.x = clamp(this.x, x - across, x + across);
        this.y = clamp(this.y, y - up, y + up);
    }

    /**
     * Moves the picture by these many pixels.
     * @param {number} right
     * @param {number} down
     */
    pan(right, down) {
        this.x -= right / this.zoom;
        this.y += down / this.zoom;
    }

    /**
     * Keeps the point under the given pixel where it is.
     * @param {number} factor
     */
    magnify(factor, left = this.width / 2, top = this.height / 2) {
        const [x, y] = this.unproject(left, top);
        this.zoom = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
        const [movedX, movedY] = this.unproject(left, top);
        this.x += x - movedX;
        this.y += y - movedY;
    }
}
