// All that is known of one spot or finding.

const AREAS_LISTED = 20;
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
    return makePart("Episodes per match", bars, vanished && make("p", {}, spot.still_visited ?
        "Bots still pass here." : "Bots no longer come here, so it may not be fixed."));
}

/**
 * @param {Spot} spot
 * @param {MapData} map
 */
function makeCounts(spot, map) {
    const counts = [
        ["episodes", `${spot.episodes}`],
        ["seconds", spot.seconds.toFixed(0)],
        ["matches", `${spot.matches} of ${map.matches}`],
    ];
    if (spot.silent !== null) counts.splice(1, 0, ["silent", `${spot.silent}`]);
    if (spot.passes) counts.push(["failed passes", `${spot.failed_passes} of ${spot.passes}`]);
    if (spot.passes && spot.kind !== "logged") counts.push(["usual kind", spot.kind]);
    return make("dl", { className: "counts" }, ...counts.map(
        ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

/** @param {TrialArm[]} arms */
function makeTrialTable(arms) {
    const { element, body } = makeTable([
        { title: `of ${arms[0].trials} trials`, style: "prose", cell: arm => arm.name },
        { title: "had trouble", style: "number", cell: arm => `${arm.troubled}` },
        { title: "arrived", style: "number", cell: arm => `${arm.reached}` },
        { title: arms.length > 1 ? "effect" : "", style: "prose", cell: arm => arm.effect },
    ], arms);
    body.parentElement?.classList.add("trials", "columns");
    return element;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
function makeFold(title, ...children) {
    return make("details", {}, make("summary", {}, title), ...children);
}

/**
 * @param {Spot} spot
 * @param {Replay} replay
 * @param {Scene} scene
 */
function makeReplay(spot, replay, scene) {
    const closeUps = [...new Set(replay.tracks.map(track => track.arm))].map(name => makeCloseUp(
        spot, scene, name === null ? "from the logs" : `simulated, ${name}`,
        replay.tracks.filter(track => track.arm === name)));
    return makePart("Replay (simulated)",
        make("p", {}, make("b", {}, `${inWords(replay.verdict)}: `), `${replay.reason}.`),
        replay.conclusion && make("p", {}, replay.conclusion),
        replay.arms.length > 0 && makeTrialTable(replay.arms),
        replay.fixes.length > 0 && makeFold("What each fix does", ...replay.fixes.map(
            ({ name, text }) => make("p", { className: "fix" }, make("b", {}, `${name}: `), text))),
        closeUps.length > 0 && makeFold("Many tracks at once",
            make("div", { className: "close-ups" }, ...closeUps),
            make("small", {}, "Tracks that met trouble are solid, and end in a dot.")));
}

/** @param {Replay} replay */
function makeProposal({ edits, edit_command: command }) {
    const part = makeCommand("Proposed edit", edits.join("\n"));
    part.append(make("p", {}, "The search of snag fix found this for the one spot. Run snag fix " +
        "before you ship it: that also tests edits over the whole map, and may choose others."));
    return [part, command && makeCommand("Make the edit", command)];
}

/** @param {Finding} cause */
function makeCause({ kind, text, mend }) {
    return makePart("Likely cause",
        make("p", {}, make("b", {}, `${inWords(kind)}: `), text), make("p", {}, mend));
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
    // A line must not break after an option's dashes.
    const code = make("code", {}, ...command.split(/( --[\w-]{1,20}(?= |$))/).flatMap(
        (piece, i) => i % 2 ? [" ", make("span", {}, piece.trim())] : [piece]));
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
    const plays = !!spot.clip || !!spot.replay?.clips.length;
    return [
        make("div", { className: "bar" }, make("h3", {}, `Spot ${spot.rank}`), makeStatus(spot)),
        make("p", { className: "code" }, spot.id),
        makeCounts(spot, map),
        spot.may_patrol && make("p", {}, "This may be a healthy patrol: the log gives no goals."),
        // An arm that crashed has few episodes, and that is no gain.
        arms.length > 1 && spot.status !== "withheld" && makeBeforeAndAfter(spot, arms),
        plays && makePart("Watch an episode", new Player(spot, scene).element),
        makePart("On the mesh",
            make("p", {}, spot.place ||
                "This map has no mesh. Run snag report again with --maps DIR."),
            !plays && make("div", { className: "close-ups" }, makeCloseUp(spot, scene))),
        spot.cause && makeCause(spot.cause),
        spot.replay && makeReplay(spot, spot.replay, scene),
        ...spot.replay?.edits.length ? makeProposal(spot.replay) : [],
        makeExamples(spot.examples),
        makeCommand("Go there", spot.go),
        spot.replayCommand && makeCommand("Replay it", spot.replayCommand),
    ];
}

/**
 * @param {Finding} finding
 * @param {Scene} scene
 * @returns {Child[]}
 */
function describeFinding(finding, scene) {
    const { areas } = finding, noun = scene.waypoints ? "Node" : "Area";
    const listed = areas.slice(0, AREAS_LISTED).join(", ") +
        (areas.length > AREAS_LISTED ? ` and ${areas.length - AREAS_LISTED} more` : "");
    return [
        make("div", { className: "bar" }, make("h3", {}, inWords(finding.kind)),
            make("span", { className: `badge ${finding.severity}` }, finding.severity)),
        make("p", { className: "code" }, finding.id),
        make("p", {}, finding.text),
        !!finding.seconds_lost &&
            make("p", {}, `Simulated bots lose ${finding.seconds_lost} s per match here.`),
        make("div", { className: "close-ups" }, makeCloseUp(finding, scene)),
        areas.length > 0 && makePart("On the mesh",
            make("p", {}, `${noun}${areas.length > 1 ? "s" : ""} ${listed}`)),
        finding.cause && makeCause(finding.cause),
        finding.mend && makePart("What to do", make("p", {}, finding.mend)),
        finding.edits && makeCommand("Proposed edit", finding.edits),
        makeCommand("Go there", finding.go),
        finding.replay_command && makeCommand("Replay it", finding.replay_command),
    ];
}
