"""The pages of logs made up here, so that every right answer is known."""

import shlex
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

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

    def hash(self) -> str:
        return unquote(self.browser.execute_script("return location.hash"))

    def focused(self) -> str:
        return str(self.browser.execute_script(
            "return document.activeElement.id || document.activeElement.textContent"))

    def test_a_spot_has_its_cause_and_no_count_that_the_logs_cannot_give(self) -> None:
        self.open("house")
        cause = self.house["spots"][0]["cause"]
        for words in (f"island: {cause['text']}", cause["mend"]):
            self.assertIn(words, self.texts("#panel p"))
        self.assertEqual(self.texts("#panel dt"), ["episodes", "seconds", "matches"])

    def test_a_finding_opens_from_its_row_its_link_and_the_map(self) -> None:
        (self.folder / "checked").mkdir()
        self.snag_file("check", "house.ini", "--page", "checked/index.html")
        finding = self.house["findings"][0]
        self.open("house")
        self.one("#findings summary").click()
        self.assertEqual(self.texts("#findings button"),
                         [each["kind"].replace("_", " ") for each in self.house["findings"]])
        self.all("#findings button")[0].click()
        self.assertEqual(self.all(".mark[aria-current=true]"), [])
        link = self.hash()
        place = ",".join(f"{finding[axis]:.0f}" for axis in "xyz")
        self.assertEqual(link, f"#house@{place}/{finding['kind']}")

        self.open("checked", fragment=link)
        self.assertEqual(self.texts("#panel h3"), [finding["kind"].replace("_", " ")])
        self.assertIn(finding["text"], self.texts("#panel p"))
        self.assertEqual(self.texts("#panel code"), [f"setpos {place.replace(',', ' ')}"])

        self.open("checked", fragment="#elsewhere")
        self.assertEqual(self.texts("#panel h3"), [])
        right, down = self.middle_of_colour("#canvas", "finding")
        self.point_at(self.one("#canvas"), right, down).click().perform()
        self.assertEqual(self.hash(), link)

    def test_the_page_of_a_fix_has_the_edit_in_the_spots_panel(self) -> None:
        fence = Path(__file__).parents[2] / "fixtures/scenes/fence.ini"
        self.snag_file("fix", fence, "--agent", "recon", "-o", "fixed")
        self.open("fixed")
        self.assertEqual(self.texts("#panel h3"), ["helped"])
        edit = (self.folder / "fixed/edits.txt").read_text().split("  #")[0]
        self.assertEqual(self.texts("#panel code")[0], edit)
        self.assertTrue(self.texts("h1 + p")[0].startswith("Better in simulation"))
        walled = self.picture()
        self.one("input[name=walls]").click()
        self.assertNotEqual(self.picture(), walled)
        self.open("fixed", NARROW)
        self.assertEqual(self.cut_off(), [])

    def test_an_address_names_a_spot_and_an_unknown_one_opens_no_other(self) -> None:
        self.open("house", fragment="#house@100,100,0")
        self.assertEqual(self.texts("#panel h3"), ["Spot 2"])
        self.open("house", fragment="#house@5,5,5")
        self.assertIn("not on this page", self.texts("#panel")[0])
        self.assertEqual(self.all("[aria-current=true]:is(.mark, tr)"), [])

    def test_the_address_follows_the_map_and_the_spot_and_back_returns(self) -> None:
        write_log(self.folder / "two/0.csv", "map=house", [HALL, HALL, BALCONY])
        write_log(self.folder / "two/1.csv", "map=shed", [HALL])
        self.snag("report", "two", output="two-maps")
        self.open("two-maps")
        self.one("#spots tbody tr:nth-child(2) button").send_keys(Keys.ENTER)
        self.assertEqual((self.hash(), self.focused()), ("#house@900,700,256", "panel"))
        self.one("#panel").send_keys(Keys.ESCAPE)
        self.assertEqual(self.focused(), "900,700,256")
        self.one("#maps button[title^='shed:']").click()
        self.assertEqual((self.hash(), self.texts("#panel p.code")), ("#shed", ["shed@100,100,0"]))
        for spot in ("house@900,700,256", "house@100,100,0"):
            self.browser.back()
            self.assertEqual(self.texts("#panel p.code"), [spot])

    def test_the_height_handles_keep_their_order_and_outlast_a_change_of_theme(self) -> None:
        self.open("house")
        self.one("#highest").send_keys(Keys.PAGE_DOWN)
        highest = self.one("#highest").get_property("value")
        self.one("#lowest").send_keys(Keys.END)
        self.assertEqual(self.one("#highest").get_property("value"), highest)
        self.assertEqual(float(str(self.one("#lowest").get_property("value"))),
                         float(str(highest)) - 8)
        chosen = self.texts("#height-range")
        self.one("#theme").click()
        self.assertEqual(self.texts("#height-range"), chosen)

    def test_a_failed_gate_is_the_first_thing_under_the_title(self) -> None:
        self.snag_file("report", "before", "--vs", "after", "--gate", "total(stuck)==0",
                       "-o", "gated", status=1)
        self.open("gated", NARROW)
        self.assertEqual(self.texts("h1 + .alert"), ["Failed the gate: total(stuck)==0."])
        self.assertEqual(self.cut_off(), [])

    def test_an_arm_that_crashed_is_the_title_and_shows_no_gain(self) -> None:
        for spawn in range(MATCHES):
            write_log(self.folder / f"crashed/{spawn}.csv",
                      f"map=house;spawn={spawn};status=crashed", [HALL])
        self.snag("report", "before", "--vs", "crashed", output="crash")
        self.open("crash")
        self.assertIn("change left 8 of 8 matches unfinished", self.texts("h1")[0])
        self.assertEqual((self.texts("#panel .badge"), self.all(".bars")), (["withheld"], []))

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
        self.assertEqual(self.cut_off(), [])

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
