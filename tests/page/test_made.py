"""The pages of logs made up here, so that every right answer is known."""

import shlex
import unittest
from pathlib import Path
from typing import Any

from browser import NARROW, PageTest  # first, since it skips the test without Selenium
from selenium.webdriver.common.keys import Keys

Position = tuple[float, float, float]

MATCHES = 8  # in each arm
BALCONY, HALL = (900, 700, 256), (100, 100, 0)
HOUSE = """[scene]
version = 1
[area hall]
span = -200..1000, 0..400
z = 0
[area balcony]
span = 600..1000, 500..800
z = 256
"""
MARKUP = "</script><img src=x onerror=console.log(1)>&amp;$data$'<!--"


def write_log(path: Path, facts: str, stuck_at: list[Position], bot: str = "Ada") -> None:
    """A made-up match in which one bot is stuck once a minute, at each place in turn."""
    rows = [f"{60 * minute},{bot},{x},{y},{z},stuck" for minute, (x, y, z) in enumerate(stuck_at)]
    path.parent.mkdir(exist_ok=True)
    header = [f"# {fact}" for fact in facts.split(";")] + ["# source=simulated"]
    path.write_text("\n".join([*header, "t,bot,x,y,z,event", *rows, ""]))


class MadeTest(PageTest):
    house: Any  # its map in report.json

    @classmethod
    def setUpClass(cls) -> None:
        """The change cures the balcony, and leaves the hall as it was."""
        super().setUpClass()
        (cls.folder / "house.ini").write_text(HOUSE)
        for spawn in range(MATCHES):
            facts = f"map=house;spawn={spawn}"
            hall: list[Position] = [HALL] * (2 + spawn % 2)
            write_log(cls.folder / f"before/{spawn}.csv", facts, hall + [BALCONY] * 6)
            write_log(cls.folder / f"after/{spawn}.csv", facts, hall)
        cls.house = cls.snag("report", "before", "--vs", "after", "--nav", "house.ini",
                             output="house")["maps"][0]

    def middle(self, selector: str) -> tuple[float, float]:
        box = self.one(selector).rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def from_first_to_second(self) -> tuple[int, int]:
        first, second = (self.middle(f".mark[title^='Spot {rank}:']") for rank in (1, 2))
        return round(second[0] - first[0]), round(second[1] - first[1])

    def test_the_verdict_leads_to_the_spot_and_its_counts(self) -> None:
        self.open("house")
        self.assertIn("Spots that are gone: house@900,700,256", self.texts("h1 + ul")[0])
        self.one("#spots tbody tr:nth-child(2)").click()
        self.assertEqual(self.texts("#panel .code")[0], "house@100,100,0")
        self.assertEqual(self.texts("#panel .bars > span"),
                         ["base", "2.5 (20 in all)", "change", "2.5 (20 in all)"])
        self.all("h1 + ul a")[0].click()
        self.assertEqual(self.texts("#panel .badge"), ["gone"])
        self.assertEqual(self.texts("#panel .bars b"), ["6.0", "0.0"])
        self.assertEqual(self.texts("#panel code")[0], "setpos 900 700 256")

    def test_a_spot_has_its_cause_and_a_finding_is_picked_out_on_the_map(self) -> None:
        self.open("house")
        cause = self.house["spots"][0]["cause"]
        for words in (f"island: {cause['text']}", cause["mend"]):
            self.assertIn(words, self.texts("#panel p"))
        self.one("#findings summary").click()
        self.assertEqual(self.texts("#findings button"),
                         [finding["kind"] for finding in self.house["findings"]])
        before = self.picture()
        self.all("#findings button")[0].click()
        self.assertNotEqual(self.picture(), before)
        self.assertEqual(self.all(".mark[aria-current=true]"), [])

    def test_an_address_names_a_spot(self) -> None:
        self.open("house", fragment="#house@100,100,0")
        self.assertEqual(self.texts("#panel h3"), ["Spot 2"])

    def test_the_forest_plot_is_on_a_scale_of_doublings(self) -> None:
        self.open("house")
        reach = float(self.texts(".axis span")[-1].removeprefix("x"))
        row = ".measurements tbody tr:first-child"
        width = self.one(f"{row} .plot").rect["width"]
        offset = self.middle(f"{row} .dot")[0] - self.middle(f"{row} .plot")[0]
        self.assertAlmostEqual(reach ** (2 * offset / width), 2.5 / 8.5, delta=0.005)

    def test_the_keyboard_moves_the_slider_and_the_map_and_picks_a_spot(self) -> None:
        self.open("house")
        whole = self.picture()
        self.one("#highest").send_keys(Keys.PAGE_DOWN)
        self.assertEqual(self.texts(".mark"), ["2"])
        self.assertNotEqual(self.picture(), whole)
        self.one("#spots tbody tr:first-child button").send_keys(Keys.ENTER)
        self.assertEqual(self.texts(".mark"), ["1", "2"], "a hidden spot's floor comes back")

        across = self.from_first_to_second()[0]
        self.one("#stage").send_keys("-", Keys.ARROW_LEFT)
        self.assertAlmostEqual(self.from_first_to_second()[0], across / 1.5, delta=1)
        self.one("#stage").send_keys("0")
        self.assertEqual(self.picture(), whole)
        self.mark(2).send_keys(Keys.ENTER)
        self.assertEqual(self.texts("#panel h3"), ["Spot 2"])

    def test_the_mesh_lies_under_its_spots_and_moves_with_them(self) -> None:
        self.open("house")
        before = self.middle(".mark[title^='Spot 2:']")
        self.drag(self.one("#canvas"), 0, 30, -20)
        after = self.middle(".mark[title^='Spot 2:']")
        self.assertEqual((round(after[0] - before[0]), round(after[1] - before[1])), (30, -20))
        for rank, area in ((1, "area 2"), (2, "area 1")):
            self.point_at(self.mark(rank), -30).perform()
            self.assertTrue(self.texts("#pointed")[0].endswith(area), self.texts("#pointed"))

    def test_layers_and_arms_can_be_switched(self) -> None:
        self.open("house")
        whole = self.picture()
        self.one("input[name=mesh]").click()
        self.assertNotEqual(self.picture(), whole)
        self.one("#arms button:last-child").click()
        self.assertEqual(self.texts(".mark"), ["2"])
        self.one("input[name=spots]").click()
        self.assertEqual(self.texts(".mark"), [])

    def test_the_theme_follows_the_system_until_it_is_switched(self) -> None:
        self.open("house")
        light = self.picture()
        self.open("house", theme="dark")
        self.assertNotEqual(self.picture(), light)
        self.one("#theme").click()
        self.assertEqual(self.picture(), light)

    def test_y_up_metres_are_shown_from_above_in_the_games_own_numbers(self) -> None:
        write_log(self.folder / "godot/0.csv", "map=yard;up=y;units=m",
                  [(0, 1, 0), (0, 1, 0), (10, 6, 5)])
        self.snag("report", "godot", output="yard")
        self.open("yard")
        right, down = self.from_first_to_second()
        self.assertGreater(down, 100, "+z is down the screen")
        self.assertAlmostEqual(right / down, 2, delta=0.02)
        self.assertRegex(self.texts("#height-range")[0], r"^height \(y\) [01](\.\d)? to [67].* m$")
        self.assertRegex(self.texts("#ruler")[0], r"^[125] m$")

    def test_text_from_a_log_stays_text_and_fits_a_phone(self) -> None:
        write_log(self.folder / "odd/<b>.csv", f"map={MARKUP.replace(';', '')}", [HALL], MARKUP)
        report = self.snag("report", "odd", "--nav", "house.ini", output="odd-page")
        self.open("odd-page", NARROW)
        spot = report["maps"][0]["spots"][0]
        self.assertIn("</script><img", spot["id"])
        self.assertIn("</script><img", self.texts("h1")[0])
        self.assertEqual(self.texts("#panel td")[:2], ["odd/<b>.csv", MARKUP])
        self.assertIn(spot["id"], shlex.split(self.texts("#panel code")[1]))
        self.assertEqual(self.all("img"), [])
        self.assertTrue(self.browser.execute_script(
            "const root = document.documentElement; return root.scrollWidth <= root.clientWidth"))

    def test_a_replayed_spot_shows_logged_tracks_beside_simulated_ones(self) -> None:
        replay = self.snag("demo", output="demo")["replays"][0]
        self.open("demo", fragment=f"#{replay['spot']}")
        self.assertIn(f"reproduced: {replay['reason']}", self.texts("#panel p"))
        stock = replay["arms"][0]
        self.assertEqual(self.texts("#panel figcaption")[:2], [
            "from the logs",
            f"simulated, {stock['name']}: trouble in {stock['troubled']} of {stock['trials']}"])
        self.assertNotEqual(self.picture("figure:first-child canvas"),
                            self.picture("figure:nth-child(2) canvas"))
        self.assertEqual(self.texts("#panel code")[1], replay["command"])

    def test_a_table_of_matches_has_a_plot_but_no_map(self) -> None:
        rows = [f"{arm},{pair},house,{stuck + pair}" for pair in range(MATCHES)
                for arm, stuck in (("base", 20), ("change", 5))]
        (self.folder / "table.csv").write_text("\n".join(["arm,pair,map,stuck", *rows, ""]))
        self.snag("report", "table.csv", output="table")
        self.open("table")
        self.assertEqual(len(self.all(".plot.lower")), 1)
        self.assertEqual(self.texts("#atlas"), [])


if __name__ == "__main__":
    unittest.main()
