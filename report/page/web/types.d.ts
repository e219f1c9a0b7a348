// What the C files of report/page put in the page. Keys with underscores are report.json's own.

/** x, y and z. A `Point` is in the inner frame (z up, feet, u); a `Position` is in the game's. */
type Point = [number, number, number];
type Position = [number, number, number];

type Verdict = "lower" | "higher" | "unclear";

interface PageData {
    arms: string[];
    ratios: Ratio[];
    maps: MapData[];
}

/** An `estimate` or `high` of null is unbounded; a `low` of null means that there is no interval. */
interface Ratio {
    label: string;
    estimate: number | null;
    low: number | null;
    high: number | null;
    verdict: Verdict;
}

interface MapData {
    map: string;
    summary: string;
    matches: number;
    episodes: number;
    spots: Spot[];
    findings?: Finding[];
    scenery: Scenery;
}

interface Placed {
    x: number;
    y: number;
    z: number;
}

interface Spot extends Placed {
    id: string;
    rank: number;
    episodes: number;
    may_patrol: boolean;
    /** Null when the logs cannot tell. */
    silent: number | null;
    events: number;
    matches: number;
    seconds: number;
    passes: number | null;
    failed_passes: number | null;
    kind: string;
    areas: number[];
    go: string;
    examples: Example[];
    cause?: Finding | null;
    replay?: Replay;
    clip?: Clip | null;
    /** Where on the mesh it is, in words; empty without a mesh. */
    place: string;
    replayCommand: string | null;

    // With two arms:
    /** `base` and `change` as the tables write them. */
    means?: [string, string];
    base?: number;
    change?: number;
    base_episodes?: number;
    change_episodes?: number;
    verdict?: Verdict;
    lead?: boolean;
    status?: string;
    still_visited?: boolean | null;
}

interface Example {
    file: string | null;
    bot: string | null;
    t: number;
    seconds: number;
}

interface Finding extends Placed {
    id: string;
    go: string;
    kind: string;
    severity: string;
    areas: number[];
    text: string;
    mend?: string;
    // Of one that a simulation found:
    cause?: Finding | null;
    replay_command?: string | null;
    seconds_lost?: number | null;
    /** Of `snag fix`: lines of edits.txt. */
    edits?: string | null;
}

type Place = Spot | Finding;

/** Times count from when the trouble began. Tracks are packed shapes of one point, tagged by time. */
interface Clip {
    title: string;
    caption: string;
    span: [number, number];
    /** The first is the one in trouble. */
    bots: { name: string; track: string }[];
    goals: string;
    events: { t: number; text: string; times: number }[];
}

interface Sample {
    t: number;
    at: Point;
}

interface TrialArm {
    name: string;
    trials: number;
    troubled: number;
    reached: number;
    /** With its cost, in words; empty for the first arm. */
    effect: string;
}

interface Replay {
    verdict: "reproduced" | "not_reproduced" | "cannot_tell";
    reason: string;
    conclusion: string | null;
    /** The lines of a mesh edit that helps, and the command that makes it. */
    edits: string[];
    edit_command: string | null;
    /** Without those of fixes that never acted. */
    arms: TrialArm[];
    fixes: { name: string; text: string }[];
    clips: Clip[];
    tracks: Track[];
}

interface Track {
    /** Null for one from the logs. */
    arm: string | null;
    troubled: boolean;
    points: Position[];
}

interface Frame {
    /** The game's axis along each inner one: 1 is x, and -3 is -z. */
    axes: number[];
    unit: string;
    /** u in one of the game's units. */
    scale: number;
    originHeight: number;
}

/** The strings are packed lists of shapes, as shapes.h describes. */
interface Scenery {
    frame: Frame;
    waypoints: boolean;
    floors: string;
    areas: string;
    walls: string;
    links: Record<string, string>;
    ladders: string;
    /** By arm. */
    visits: { size: number; cubes: string }[];
}

interface Box {
    min: Point;
    max: Point;
}

interface Shape extends Box {
    tag: number;
    points: Point[];
}

/** Scenery unpacked. Floors, areas and visits run from the lowest to the highest. */
interface Scene {
    frame: Frame;
    waypoints: boolean;
    hasSpots: boolean;
    floors: Shape[];
    areas: Shape[];
    walls: Shape[];
    /** The links that are plain walks, and all the others. */
    walks: Shape[];
    leaps: Shape[];
    ladders: Shape[];
    visits: Shape[][];
    findings: Shape[];
    bounds: Box;
}

type Layer = "mesh" | "walls" | "links" | "ladders" | "visits" | "findings" | "spots";

/** What of a scene to paint. */
interface Look {
    layers: Set<Layer>;
    /** The index of the one arm to show, or null for all. */
    arm: number | null;
    lowest: number;
    highest: number;
    /** The ids of areas to pick out. */
    areas: number[];
}
