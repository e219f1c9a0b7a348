// The slider that picks a range of heights, to tell stacked floors apart. It is also their legend.

const HEIGHT_STEP = 8; // u

class HeightSlider {
    /** @param {() => void} changed */
    constructor(changed) {
        this.lowest = byId("lowest", HTMLInputElement);
        this.highest = byId("highest", HTMLInputElement);
        /** @type {Frame | null} */
        this.frame = null;
        for (const [moved, other] of [[this.lowest, this.highest], [this.highest, this.lowest]]) {
            moved.step = `${HEIGHT_STEP}`;
            moved.oninput = () => {
                const limit = other.valueAsNumber + (moved === this.lowest ? -1 : 1) * HEIGHT_STEP;
                if (+this.lowest.value >= +this.highest.value) moved.valueAsNumber = limit;
                this.describe();
                changed();
            };
        }
    }

    /** @param {Scene} scene */
    span({ frame, bounds }) {
        this.frame = frame;
        for (const input of [this.lowest, this.highest]) {
            input.min = `${Math.floor(bounds.min[2] / HEIGHT_STEP) * HEIGHT_STEP}`;
            input.max = `${(Math.floor(bounds.max[2] / HEIGHT_STEP) + 1) * HEIGHT_STEP}`;
        }
        this.open();
    }

    open() {
        this.lowest.value = this.lowest.min;
        this.highest.value = this.highest.max;
        this.describe();
    }

    /** A thumb at its end of the track hides nothing, however far out it is. */
    range() {
        const { lowest, highest } = this;
        return {
            lowest: lowest.value === lowest.min ? -Infinity : lowest.valueAsNumber,
            highest: highest.value === highest.max ? Infinity : highest.valueAsNumber,
        };
    }

    describe() {
        const { frame } = this;
        if (!frame) return;
        // Where the thumbs overlap, the one on top is the one with room to move.
        const { min, max, valueAsNumber } = this.lowest;
        this.lowest.style.zIndex = valueAsNumber > (+min + +max) / 2 ? "1" : "";
        const [from, to] = [this.lowest, this.highest].map(input => {
            const [, height] = onGameAxis(frame, 2, input.valueAsNumber + frame.originHeight);
            const share = (input.valueAsNumber - +input.min) / (+input.max - +input.min);
            input.setAttribute("aria-valuetext", `${height} ${frame.unit}`);
            byId("height-track", HTMLElement).style.setProperty(`--${input.id}`, `${100 * share}%`);
            return height;
        });
        byId("height-range", HTMLElement).textContent =
            `height (${onGameAxis(frame, 2, 0)[0]}) ${from} to ${to} ${frame.unit}`;
    }
}
