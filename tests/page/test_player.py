"""Watching an episode: in a log made up here, and in the demo's simulated ones."""

import unittest
from pathlib import Path

from browser import NARROW, PageTest  # first, since it skips the test without Selenium
from selenium.webdriver.common.keys import Keys

SPEED, STUCK_FROM, STUCK_UNTIL = 20, 30, 50  # u/s, s, s
HALL = "[scene]\nversion = 1\n[area hall]\nspan = -1000..3000, -400..400\nz = 0\n"


def hall_log() -> str:
    """Ada walks east and is stuck at x = 0. Bo passes her, Cy is far away, and Di never moves."""
    rows = ["# map=hall", "# source=simulated", "t,bot,x,y,z,event,goal_x,goal_y,goal_z"]
    for tick in range(4 * 70):
        t = tick / 4
        x = SPEED * (min(t - STUCK_FROM, 0) + max(t - STUCK_UNTIL, 0))
        event = "stuck" if t in (STUCK_FROM, STUCK_FROM + 5) else ""
        rows += [f"{t},Ada,{x},0,0,{event},500,0,0", f"{t},Bo,{40 * (t - 35)},100,0,,,,",
                 f"{t},Cy,{1000 + 25 * t},0,0,,,,", f"{t},Di,-900,-300,0,,,,"]
    return "\n".join([*rows, ""])


class PlayerTest(PageTest):
    def test_a_logged_episode_plays_with_its_events_and_the_bots_nearby(self) -> None:
        (self.folder / "hall.csv").write_text(hall_log())
        (self.folder / "hall.ini").write_text(HALL)
        hall = self.snag("report", "hall.csv", "--nav", "hall.ini", "--no-replay",
                         output="hall")["maps"][0]
        self.open("hall")
        self.assertIn(hall["waits"][0]["id"], self.texts("#waits td"))
        self.assertEqual(self.browser.execute_script(
            "return JSON.parse(data.text).maps[0].spots[0].clip.bots.map(bot => bot.name)"),
            ["Ada", "Bo"])
        began = hall["spots"][0]["examples"][0]["t"]
        # A script rounds halves up.
        times = [f"{STUCK_FROM + after - began + 1e-6:.1f}" for after in (0, 5)]
        self.assertEqual(self.texts(".events button"), [f"{time} stuck" for time in times])

        self.all(".events button")[1].click()
        self.assertEqual(self.texts(".clock"), [f"{times[1]} s"])
        self.assertEqual(len(self.all(".events li:last-child[aria-current=true]")), 1)

        self.one(".controls input").send_keys(Keys.HOME)
        zoom = min(self.one("canvas.side").size["width"] / 480, 0.6)
        self.assertAlmostEqual(self.middle_of_colour("canvas.side", "track")[0],
                               SPEED * (began - 6 - STUCK_FROM) * zoom, delta=3)
        pictures = self.picture("canvas.above"), self.picture("canvas.side")
        self.one(".controls button").click()
        self.assertEqual(self.texts(".controls button"), ["pause"])
        while float(self.texts(".clock")[0].split()[0]) < -5:
            self.settle()
        self.one(".controls input").send_keys(Keys.ARROW_RIGHT)
        self.assertEqual(self.texts(".controls button"), ["play"])
        self.assertNotEqual(self.picture("canvas.above"), pictures[0])
        self.assertNotEqual(self.picture("canvas.side"), pictures[1])

    def test_a_replayed_spot_has_its_trial_beside_it_and_says_what_each_fix_did(self) -> None:
        replay = self.snag("demo", "--format", "json", output="demo")["replays"][0]
        self.open("demo", NARROW, fragment=f"#{replay['spot']}")
        self.assertIn(f"reproduced: {replay['reason']}.", self.texts("#panel p"))
        arms = {arm["label"]: arm for arm in replay["arms"]}
        logged, stock, cure = self.texts(".reels .segments button")
        self.assertEqual((logged, stock, arms[cure]["effect"]), ("from the logs", "stock", "cures"))
        self.assertIn("had trouble here", self.texts(".reels figcaption")[1])
        self.all(".reels .segments button")[2].click()
        self.assertIn("had no trouble here", self.texts(".reels figcaption")[1])

        cells = self.texts(".trials td")
        self.assertGreater(len(cells), 4)
        for name, troubled, arrived, effect in zip(*[iter(cells)] * 4):
            arm = arms[name]
            self.assertEqual((int(troubled), int(arrived)), (arm["troubled"], arm["reached"]))
            gave_up = arm["outcomes"]["gave_up"] - arms["stock"]["outcomes"]["gave_up"]
            self.assertEqual(f"{gave_up} more give up" in effect, gave_up > 0)
        for fold in self.all("#panel summary"):
            fold.click()
        self.assertEqual(set(self.texts(".fix b")), {
            f"{fix['name']}: " for arm in arms.values() for fix in arm["fixes"] if fix["acts"]})
        self.assertEqual(self.texts("#panel code")[-1], replay["command"])
        self.assertEqual(self.cut_off(), [])

    def test_a_spots_panel_has_the_edit_that_cures_it(self) -> None:
        fence = Path(__file__).parents[2] / "fixtures/scenes/fence.ini"
        self.snag_file("replay", fence, "--from", "-300,-130,0", "--to", "100,-130,0",
                       "--agent", "recon", "--repeats", "4", "--log", "held")
        replay = self.snag("report", "held", "--nav", fence, "--agent", "recon",
                           output="fence")["replays"][0]
        self.open("fence", NARROW)
        self.assertRegex(replay["edits"][0], "^cut ")
        self.assertEqual(self.texts("#panel code")[:2],
                         ["\n".join(replay["edits"]), replay["edit_command"]])
        self.assertRegex(self.texts(".trials td")[-1], "^cures")
        self.assertEqual(self.cut_off(), [])


if __name__ == "__main__":
    unittest.main()
