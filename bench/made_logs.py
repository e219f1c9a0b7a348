"""Makes the benchmark's data from a seed. All of it is simulated."""

import gzip
import math
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

Point = tuple[float, float, float]
Row = tuple[float, str, float, float, float, str]  # as in HEADER

BOTS = 30
MATCH_SECONDS = 300
TICK_SECONDS = 0.015
SPEED = 250.0  # u/s
HEADER = "t,bot,x,y,z,event\n"

# Each match has this many bots that get stuck, as many that freeze and as many that pace, once.
PLANTED_EACH = 4
TROUBLE_SECONDS = 12.0
PACING_REACH = 60.0  # u
STUCK_EVENT_TICKS = 67


def track_rows(rng: random.Random, bot: int) -> list[Row]:
    """A bot runs round a wide circle, so it is never confined unless that is planted."""
    radius = rng.uniform(700, 2000)
    middle_x, middle_y = rng.uniform(-500, 500), rng.uniform(-500, 500)
    angle = rng.uniform(0, math.tau)
    trouble = ("stuck", "frozen", "pacing")[bot % 3] if bot < 3 * PLANTED_EACH else None
    first_tick = round(rng.uniform(60, MATCH_SECONDS - 60) / TICK_SECONDS)
    rows = []
    for tick in range(round(MATCH_SECONDS / TICK_SECONDS)):
        into = tick - first_tick
        troubled = trouble and 0 <= into * TICK_SECONDS < TROUBLE_SECONDS
        if not troubled:
            angle += SPEED * TICK_SECONDS / radius
        reach = radius
        if troubled and trouble == "pacing":
            reach += PACING_REACH * math.sin(math.tau * into * TICK_SECONDS / 2)
        stuck = troubled and trouble == "stuck" and into % STUCK_EVENT_TICKS == 0
        x, y = middle_x + reach * math.cos(angle), middle_y + reach * math.sin(angle)
        z = 48 + 40 * math.sin(angle)
        event = "stuck" if stuck else ""
        rows.append((tick * TICK_SECONDS, f"b{bot}", x, y, z, event))
    return rows


def facts(match: int) -> str:
    return f"# map=made_up match={match}\n"


def wide_row(t: float, bot: str, x: float, y: float, z: float, event: str) -> str:
    team = "red" if len(bot) % 2 else "blue"
    return (
        f"{t:.3f},{bot},{x:.2f},{y:.2f},{z:.2f},{event},{team},{x / 7 % 360:.1f},"
        f"{y / 8:.1f},{-x / 8:.1f},{int(t) % 30},rifle\n"
    )


def json_row(t: float, bot: str, x: float, y: float, z: float, event: str) -> str:
    more = f', "event": "{event}"' if event else ""
    return f'{{"t": {t:.3f}, "bot": "{bot}", "x": {x:.2f}, "y": {y:.2f}, "z": {z:.2f}{more}}}\n'


plain_row = "{:.3f},{},{:.2f},{:.2f},{:.2f},{}\n".format

# The same rows as people write them: each form's file ending, header and row.
FORMS: dict[str, tuple[str, str, Callable[..., str]]] = {
    "plain": ("csv", HEADER, plain_row),
    "wide": ("csv", HEADER.strip() + ",team,yaw,vx,vy,ammo,weapon\n", wide_row),
    "quoted": ("csv", HEADER, '{:.3f},"{}",{:.2f},{:.2f},{:.2f},"{}"\n'.format),
    "precise": ("csv", HEADER, "{!r},{},{!r},{!r},{!r},{}\n".format),
    "gzip": ("csv.gz", HEADER, plain_row),
    "jsonl": ("jsonl", "", json_row),
}


def write_match(folder: Path, form: str, seed: int, match: int) -> None:
    rng = random.Random(f"{seed}/{match}")
    ending, header, write_row = FORMS[form]
    tracks = [track_rows(rng, bot) for bot in range(BOTS)]
    start = facts(match) + header if header else f'{{"map": "made_up", "match": {match}}}\n'
    text = (start + "".join(write_row(*row) for rows in zip(*tracks) for row in rows)).encode()
    packed = gzip.compress(text, compresslevel=6) if ending.endswith(".gz") else text
    (folder / f"{match:03}.{ending}").write_bytes(packed)


def per_tick(folder: Path, form: str, seed: int, matches: int) -> None:
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(write_match, folder, form, seed), range(matches)))


def joined(folder: Path, source: Path) -> None:
    with open(folder / "all.csv", "wb") as whole:
        for log in sorted(source.iterdir()):
            whole.write(log.read_bytes())


def repeated(folder: Path, source: Path, times: int) -> None:
    """The same rows under new match numbers, so that no file is a copy."""
    for match, log in enumerate(sorted(source.iterdir()) * times):
        rows = log.read_bytes().partition(b"\n")[2]
        (folder / f"{match:04}.csv").write_bytes(facts(match).encode() + rows)


def small(folder: Path, seed: int, count: int) -> None:
    """Logs of one bot that walks for 10 s and is stuck once."""
    rng = random.Random(seed)
    for match in range(count):
        y = rng.uniform(-2000, 2000)
        rows = (f"{t / 2},Ada,{t * 120},{y:.1f},8,{'stuck' * (t == 9)}\n" for t in range(20))
        (folder / f"{match:05}.csv").write_text(facts(match) + HEADER + "".join(rows))


def argus(folder: Path, seed: int, count: int) -> None:
    """Three bots for three minutes, with an event for each sample or so, as in real logs."""
    rng = random.Random(seed)
    bots = ("Ada", "Bramble", "Cy Two")
    verbs = ["hazard"] * 8 + ["jump", "pursue", "routefail", "goal item_health", "engage Ada"] * 2
    verbs += ["stall", "route 9 start '256.0 -512.0  24.0' goal '1465.0 -703.0 184.0'"]
    for match in range(count):
        lines = ["SpawnServer: made_up", "ARGUS init on made_up"]
        lines += [f"ARGEVT {bot} spawned" for bot in bots]
        phase = rng.uniform(0, math.tau)
        for step in range(3, 360):
            for index, bot in enumerate(bots):
                angle = phase + index + step / 7
                x, y = 900 * math.cos(angle), 900 * math.sin(angle)
                lines.append(
                    f"ARGLOG {bot} t {step * 0.51:5.1f} pos '{x:5.1f} {y:5.1f}  24.0' spd 320"
                    f" yaw {rng.uniform(0, 360):5.1f} mode 2 st 0 gl 3 hp 100 frg 2"
                )
                lines += [f"ARGEVT {bot} {rng.choice(verbs)}"] * (rng.random() < 0.8)
        (folder / f"{match:04}.log").write_text("\n".join(lines) + "\n")


def paired_counts(seed: int, pairs: int, metrics: int) -> list[list[tuple[int, int]]]:
    rng = random.Random(seed)
    return [
        [(round(rng.expovariate(1 / 6)), round(rng.expovariate(1 / 5))) for _ in range(pairs)]
        for _ in range(metrics)
    ]


def table(path: Path, counts: list[list[tuple[int, int]]]) -> None:
    lines = ["arm,pair,map," + ",".join(f"m{index}" for index in range(len(counts)))]
    for pair in range(len(counts[0])):
        for side, arm in enumerate(("base", "change")):
            lines.append(f"{arm},{pair},made_up," + ",".join(str(m[pair][side]) for m in counts))
    path.write_text("\n".join(lines) + "\n")


def episode_places(seed: int, count: int) -> list[Point]:
    """Four in five gather at 200 places of a map 8000 u wide; the others lie anywhere."""
    rng = random.Random(seed)

    def anywhere() -> Point:
        return rng.uniform(-4000, 4000), rng.uniform(-4000, 4000), rng.randrange(3) * 200.0

    def near(place: Point) -> Point:
        return rng.gauss(place[0], 40), rng.gauss(place[1], 40), rng.gauss(place[2], 8)

    places = [anywhere() for _ in range(200)]
    return [near(rng.choice(places)) if rng.random() < 0.8 else anywhere() for _ in range(count)]


def episodes(folder: Path, places: list[Point]) -> None:
    """One event for each episode, too long after its bot's last to join it."""
    per_match = 10_000
    for match, first in enumerate(range(0, len(places), per_match)):
        rows = (
            f"{index // BOTS * 20},b{index % BOTS},{x:.1f},{y:.1f},{z:.1f},stuck\n"
            for index, (x, y, z) in enumerate(places[first:first + per_match])
        )
        (folder / f"{match:03}.csv").write_text(facts(match) + HEADER + "".join(rows))
