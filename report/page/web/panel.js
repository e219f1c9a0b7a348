// All that is known of one spot.

const CLOSE_UP_REACH = 240; // u to each side
const CLOSE_UP_HEIGHT = 96; // u above and below the spot and its tracks
const COPIED_SHOWN = 1500; // ms

/**
 * @param {string} title
 * @param {...Child} children
 */
function makePart(title, ...children) {
    return make("section", {}, make("h4", {}, title), ...children);
}

/**
 * @param {Spot} spot
 * @param {string[]} arms
 */
function makeBeforeAndAfter(spot, arms) {
    const rates = [spot.base ?? 0, spot.change ?? 0];
    const totals = [spot.base_episodes, spot.change_episodes];
    const bars = make("div", { className: "bars" });
    arms.forEach((name, arm) => {
        const bar = make("span", { className: arm ? trendOf(spot) : "unclear" });
        bar.style.width = `${100 * rates[arm] / Math.max(...rates)}%`;
        bars.append(make("span", {}, name), make("div", {}, bar),
            make("span", {}, make("b", {}, spot.means?.[arm]), ` (${totals[arm]} in all)`));
    });
    const vanished = !spot.change_episodes && typeof spot.still_visited === "boolean";
    return makePart("Episodes a match", bars, vanished && make("p", {}, spot.still_visited ?
        "Bots still pass here." : "Bots no longer come here, so it may not be fixed."));
}

/**
 * @param {Spot} spot
 * @param {MapData} map
 */
function makeCounts(spot, map) {
    const counts = [
        ["episodes", `${spot.episodes}`],
        ["silent", `${spot.silent}`],
        ["seconds", spot.seconds.toFixed(0)],
        ["matches", `${spot.matches} of ${map.matches}`],
    ];
    if (spot.passes) {
        counts.push(
            ["failed passes", `${spot.failed_passes} of ${spot.passes}`], ["mostly", spot.kind]);
    }
    return make("dl", { className: "counts" }, ...counts.map(
        ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

/**
 * The spot's own floor with some tracks on it. It is painted once it has a size.
 * @param {Spot} spot
 * @param {Scene} scene
 * @param {string} caption
 * @param {Track[]} tracks
 */
function makeCloseUp(spot, scene, caption, tracks) {
    const at = pointOf(scene.frame, spot), [x, y, z] = at, reach = CLOSE_UP_REACH;
    /** @type {(troubled: boolean) => Point[][]} */
    const lines = troubled => tracks.filter(track => track.troubled === troubled)
        .map(track => track.points.map(position => fromGame(scene.frame, position)));
    const passing = lines(false), stuck = lines(true);
    const near = boxAround([at, ...passing.concat(stuck).flat().filter(
        point => Math.hypot(point[0] - x, point[1] - y) < reach)]);
    /** @type {Look} */
    const look = {
        layers: new Set(["mesh", "links", "ladders", "findings"]),
        arm: null,
        lowest: near.min[2] - CLOSE_UP_HEIGHT,
        highest: near.max[2] + CLOSE_UP_HEIGHT,
        areas: spot.areas,
    };
    if (scene.waypoints && !scene.floors.length) look.layers.add("visits");
    const canvas = make("canvas"), camera = new Camera();
    new ResizeObserver(() => {
        camera.width = canvas.clientWidth;
        camera.height = canvas.clientHeight;
        camera.fit({ min: [x - reach, y - reach, z], max: [x + reach, y + reach, z] }, 0);
        const painter = new Painter(canvas, camera, scene, look);
        painter.paintScene();
        painter.paintTracks(passing, stuck);
        painter.paintTarget(at);
    }).observe(canvas);
    return make("figure", {}, canvas, caption && make("figcaption", {}, caption));
}

/**
 * @param {Spot} spot
 * @param {Replay} replay
 * @param {Scene} scene
 */
function makeReplay(spot, replay, scene) {
    const closeUps = [...new Set(replay.tracks.map(track => track.arm))].map(name => {
        const arm = replay.arms.find(candidate => candidate.name === name);
        const caption = arm ?
            `simulated, ${name}: trouble in ${arm.troubled} of ${arm.trials}` : "from the logs";
        return makeCloseUp(spot, scene, caption, replay.tracks.filter(track => track.arm === name));
    });
    return makePart("Replay",
        make("p", {}, make("b", {}, `${replayVerdict(replay)}: `), replay.reason),
        replay.conclusion && make("p", {}, replay.conclusion),
        make("div", { className: "close-ups" }, ...closeUps),
        closeUps.length > 0 &&
            make("small", {}, "Tracks that met trouble are solid, and end in a dot."));
}

/** @param {Example[]} examples */
function makeExamples(examples) {
    return makePart("Longest episodes", makeTable([
        { title: "log", style: "code prose", cell: example => example.file },
        { title: "bot", cell: example => example.bot },
        { title: "at", style: "number", cell: example => `${example.t.toFixed(1)} s` },
        { title: "for", style: "number", cell: example => `${example.seconds.toFixed(1)} s` },
    ], examples).element);
}

/**
 * Where the browser withholds the clipboard, the command is left selected.
 * @param {string} title
 * @param {string} command
 */
function makeCommand(title, command) {
    const code = make("code", {}, command);
    const button = makeButton({ ariaLabel: `Copy: ${title}` }, async () => {
        try {
            await navigator.clipboard.writeText(command);
            button.textContent = "copied";
            setTimeout(() => button.replaceChildren("copy"), COPIED_SHOWN);
        } catch {
            getSelection()?.selectAllChildren(code);
        }
    }, "copy");
    return makePart(title, make("div", { className: "command" }, code, button));
}

/**
 * @param {Spot} spot
 * @param {MapData} map
 * @param {Scene} scene
 * @param {string[]} arms
 * @returns {Child[]}
 */
function describeSpot(spot, map, scene, arms) {
    const closeUp = !spot.replay?.tracks.length && makeCloseUp(spot, scene, "", []);
    return [
        make("div", { className: "bar" }, make("h3", {}, `Spot ${spot.rank}`), makeStatus(spot)),
        make("p", { className: "code" }, spot.id),
        makeCounts(spot, map),
        arms.length > 1 && makeBeforeAndAfter(spot, arms),
        makePart("On the mesh",
            make("p", {}, spot.place || "This map has no mesh. Give its folder with --maps."),
            closeUp && make("div", { className: "close-ups" }, closeUp)),
        spot.cause && makePart("Likely cause",
            make("p", {}, make("b", {}, `${spot.cause.kind}: `), spot.cause.text),
            make("p", {}, spot.cause.mend)),
        spot.replay && makeReplay(spot, spot.replay, scene),
        makeExamples(spot.examples),
        makeCommand("Go there", spot.go),
        spot.replayCommand && makeCommand("Replay it", spot.replayCommand),
    ];
}
