// Plays the seconds around an episode from above and from the side, with a trial beside it.

const TICKS_PER_SECOND = 100, TAG_ORIGIN = 100000; // as in clips.c
const SECTION_REACH = 64; // u to each side of the section, for waypoints
const BODY_RADIUS = 16, BODY_HEIGHT = 56; // u, about a player's
const TELEPORT_SPEED = 600; // u/s across; a bot that seems faster was moved
const FOLLOW_HEIGHT = 200; // u from the bot, beyond which the spot's own floor is left out
const MOST_NAMED = 5; // bots; more names would hide each other
const TIME_STEP = 0.1; // s

/** @param {string} digits */
function unpackTrack(digits) {
    return unpackShapes(digits).map(
        ({ tag, points: [at] }) => ({ t: (tag - TAG_ORIGIN) / TICKS_PER_SECOND, at }));
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
function between(from, to, share) {
    const [x, y, z] = from.map((value, axis) => value + share * (to[axis] - value));
    return [x, y, z];
}

/**
 * @param {Sample} from
 * @param {Sample} to
 */
function isTeleport(from, to) {
    return Math.hypot(to.at[0] - from.at[0], to.at[1] - from.at[1]) >
        TELEPORT_SPEED * Math.max(to.t - from.t, TIME_STEP);
}

/**
 * The way that a bot has come by a time, since it last was moved. It ends where the bot is then.
 * @param {Sample[]} track
 * @param {number} time
 */
function wayUntil(track, time) {
    /** @type {Point[]} */
    let way = [];
    for (const [i, sample] of track.entries()) {
        const last = track[i - 1], jumps = !last || isTeleport(last, sample);
        if (sample.t > time) {
            const from = last ?? sample;
            const share = jumps ? 0 : (time - from.t) / (sample.t - from.t);
            way.push(between(from.at, sample.at, share));
            break;
        }
        if (jumps) way = [];
        way.push(sample.at);
    }
    return way;
}

/** The upright plane through a spot, along the way that a bot came to it. */
class Section {
    /**
     * @param {Point} middle
     * @param {Sample[]} track
     */
    constructor(middle, track) {
        /** @type {(at: Point) => number} */
        const away = at => Math.hypot(at[0] - middle[0], at[1] - middle[1]);
        const way = wayUntil(track, 0).reverse();
        const from = way.find(at => away(at) > CLOSE_UP_REACH / 2) ?? way[way.length - 1];
        this.middle = middle;
        this.angle = Math.atan2(middle[1] - from[1], middle[0] - from[0]);
    }

    /**
     * How far along the plane a point is, how high, and how far from the plane.
     * @param {Point} point
     * @returns {Point}
     */
    flatten(point) {
        const x = point[0] - this.middle[0], y = point[1] - this.middle[1];
        const cos = Math.cos(this.angle), sin = Math.sin(this.angle);
        return [x * cos + y * sin, point[2], y * cos - x * sin];
    }

    /**
     * Where a floor crosses the plane, or a waypoint if it is close.
     * @param {Shape} shape
     * @returns {Point[]}
     */
    cut(shape) {
        const points = shape.points.map(point => this.flatten(point));
        if (points.length < 3) {
            return points.every(at => Math.abs(at[2]) < SECTION_REACH) ? points : [];
        }
        return this.crossings(shape);
    }

    /** @param {Shape} shape */
    crossings(shape) {
        const points = shape.points.map(point => this.flatten(point));
        return points.flatMap((from, i) => {
            const to = points[(i + 1) % points.length], share = from[2] / (from[2] - to[2]);
            return from[2] < 0 !== to[2] < 0 ? [between(from, to, share)] : [];
        });
    }
}

/** One clip: its two views, and its events. */
class Reel {
    /**
     * @param {Clip} clip
     * @param {Spot} spot
     * @param {Scene} scene
     * @param {(time: number) => void} seek
     */
    constructor(clip, spot, scene, seek) {
        this.clip = clip;
        this.time = 0;
        this.middle = pointOf(scene.frame, spot);
        this.tracks = clip.bots.map(bot => unpackTrack(bot.track));
        this.goals = unpackTrack(clip.goals);
        this.scene = sceneAround(scene,
            boxAround([this.middle, ...this.tracks[0].map(({ at }) => at)]), 2 * CLOSE_UP_REACH);
        this.section = new Section(this.middle, this.tracks[0]);
        this.look = lookAround(spot, scene, []);
        this.above = make("canvas", { className: "above" });
        this.side = make("canvas", { className: "side" });
        this.events = make("ol", { className: "events" }, ...clip.events.map(event =>
            make("li", {}, makeButton({}, () => seek(event.t), make("b", {}, event.t.toFixed(1)),
                ` ${event.text}`, event.times > 1 && ` (${event.times} times)`))));
        this.element = make("figure", {}, this.above, this.side,
            make("figcaption", {}, clip.caption), this.events);
        keepPainted(this.above, () => this.show(this.time));
    }

    /**
     * The views stay on the spot until the bot would leave them.
     * @param {number} time
     */
    show(time) {
        this.time = time;
        const { look, section } = this, bot = this.whereIs(0);
        const height = clamp(this.middle[2], bot[2] - FOLLOW_HEIGHT, bot[2] + FOLLOW_HEIGHT);
        look.lowest = Math.min(height, bot[2]) - CLOSE_UP_HEIGHT;
        look.highest = Math.max(height, bot[2]) + CLOSE_UP_HEIGHT;
        const above = painterOn(this.above, this.scene, look, this.middle);
        above.camera.follow(bot);
        above.paintScene();
        above.paintTarget(this.middle);
        this.paintBots(above, at => at);

        const side = painterOn(this.side, this.scene, look,
            [0, (height + bot[2] + BODY_HEIGHT) / 2, 0]);
        side.camera.follow(section.flatten(bot));
        const { floors, areas, ladders } = this.scene;
        const byColour = { muted: floors, accent: areas, ink: ladders };
        for (const [colour, shapes] of Object.entries(byColour)) {
            side.pen(colour, 0.8, 2);
            for (const cut of shapes.map(shape => section.cut(shape))) {
                side.outline(cut);
                side.context.stroke();
            }
        }
        side.pen("ink", 1, 2.5);
        for (const [foot] of this.scene.walls.map(wall => section.crossings(wall))) {
            side.line(foot ? [foot, [foot[0], foot[1] + BODY_HEIGHT, 0]] : []);
            side.context.stroke();
        }
        this.paintBots(side, at => section.flatten(at), true);

        const latest = this.clip.events.filter(({ t }) => t <= time + TIME_STEP / 2).length - 1;
        markCurrent(this.events, latest);
        const item = this.events.children[Math.max(latest, 0)];
        if (item instanceof HTMLElement) this.events.scrollTop = item.offsetTop - item.offsetHeight;
    }

    /** @param {number} bot */
    whereIs(bot) {
        return wayUntil(this.tracks[bot], this.time).slice(-1)[0];
    }

    /**
     * The others are drawn only while their tracks last.
     * @param {Painter} painter
     * @param {(at: Point) => Point} seen
     */
    paintBots(painter, seen, upright = false) {
        const { context, camera } = painter, { time } = this;
        const goal = this.goals.filter(({ t }) => t <= time).pop();
        if (goal) {
            painter.pen("lower", 0.9, 1.5, DASHES);
            painter.line([this.whereIs(0), goal.at].map(seen));
            context.stroke();
            painter.symbol(seen(goal.at), 4, LADDER_SIZE, Math.PI / 4);
            context.fill();
        }
        for (const [bot, track] of [...this.tracks.entries()].reverse()) {
            if (bot && (time < track[0].t || time > track[track.length - 1].t)) continue;
            const at = seen(this.whereIs(bot)), [left, top] = camera.project(at);
            const radius = BODY_RADIUS * camera.zoom, tall = BODY_HEIGHT * camera.zoom;
            const elsewhere = upright ? Math.abs(at[2]) > 2 * SECTION_REACH :
                !isInRange(this.look, boxAround([at]));
            painter.pen(bot ? "ink" : "track", elsewhere ? OUT_OF_RANGE_OPACITY : 0.85, 1.5);
            painter.line(bot ? [] : wayUntil(track, time).map(seen));
            context.stroke();
            if (upright) {
                context.fillRect(left - radius, top - tall, 2 * radius, tall);
                continue;
            }
            painter.outline([at], radius);
            context.fill();
            if (bot && this.tracks.length <= MOST_NAMED) {
                context.fillText(this.clip.bots[bot].name, left + radius + 2, top + 3);
            }
        }
    }
}

class Player {
    /**
     * @param {Spot} spot Has an episode, or a trial, or both.
     * @param {Scene} scene
     */
    constructor(spot, scene) {
        const trials = spot.replay?.clips ?? [];
        const clips = spot.clip ? [spot.clip, ...trials] : trials;
        const [start, end] = clips[0].span;
        this.time = this.start = start;
        this.end = end;
        this.playing = 0; // the request for the next frame
        this.reels = clips.map(clip => new Reel(clip, spot, scene, time => this.seek(time)));
        this.slider = make("input", {
            type: "range", min: `${start}`, max: `${end}`, step: `${TIME_STEP}`, ariaLabel: "Time",
            oninput: () => this.seek(this.slider.valueAsNumber),
        });
        this.clock = make("span", { className: "clock" });
        this.button = makeButton({}, () => this.playing ? this.seek(this.time) : this.play());
        const logged = spot.clip ? this.reels.slice(0, 1) : [];
        const columns = [logged, this.reels.slice(logged.length)].filter(reels => reels.length);
        this.element = make("div", { className: "player" },
            make("div", { className: "controls" }, this.button, this.slider, this.clock),
            make("div", { className: "reels" }, ...columns.map(makeReelColumn)),
            make("small", {}, "From above, and from the side along the bot's way in. " +
                "The trouble begins at 0 s. A dashed line leads to the goal, if that is known."));
        this.seek(0);
    }

    /** @param {number} time */
    show(time) {
        this.time = time;
        this.slider.value = `${time}`;
        this.clock.textContent = `${time.toFixed(1)} s`;
        for (const reel of this.reels) reel.show(time);
    }

    /**
     * Also pauses.
     * @param {number} time
     */
    seek(time) {
        cancelAnimationFrame(this.playing);
        this.playing = 0;
        this.button.textContent = "play";
        this.show(time);
    }

    /** From where the user left it, or else from the start. */
    play() {
        const from = this.time === 0 || this.time >= this.end ? this.start : this.time;
        const began = performance.now();
        const step = () => {
            const time = from + (performance.now() - began) / 1000;
            if (time >= this.end || !this.element.isConnected) {
                this.seek(this.end);
                return;
            }
            this.playing = requestAnimationFrame(step);
            this.show(time);
        };
        this.button.textContent = "pause";
        step();
    }
}

/**
 * Shows one reel at a time.
 * @param {Reel[]} reels
 */
function makeReelColumn(reels) {
    const tabs = make("div", { className: "segments" });
    /** @param {number} chosen */
    const choose = chosen => {
        markCurrent(tabs, chosen);
        reels.forEach((reel, i) => reel.element.toggleAttribute("hidden", i !== chosen));
    };
    fill(tabs, reels.map(
        ({ clip: { title } }, i) => makeButton({ title }, () => choose(i), title)));
    choose(0);
    return make("div", {}, tabs, ...reels.map(reel => reel.element));
}
