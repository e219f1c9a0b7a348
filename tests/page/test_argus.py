"""The page of the whole Argus corpus."""

import os
import unittest
from pathlib import Path

from browser import PageTest, skip_all

ARGUS = Path(os.environ["CORPUS"]) / "argus"


class ArgusTest(PageTest):
    def test_the_slider_hides_a_floor_and_a_spot_opens_its_panel(self) -> None:
        report = self.snag("report", ARGUS / "logs", "--maps", ARGUS / "nav", output="argus")
        self.open("argus")
        self.assertEqual(len(self.all("#maps button")), len(report["maps"]))
        self.one("#maps button[title^='dm4:']").click()
        dm4 = next(each for each in report["maps"] if each["map"] == "dm4")
        self.assertEqual(self.texts(".mark"), [str(spot["rank"]) for spot in dm4["spots"]])

        whole = self.picture()
        slider = self.one("#lowest")
        self.drag(slider, 8 - slider.size["width"] // 2, slider.size["width"] * 3 // 4)
        lowest = int(self.texts("#height-range")[0].split()[2])
        upstairs = [spot for spot in dm4["spots"] if spot["z"] >= lowest]
        self.assertTrue(0 < len(upstairs) < len(dm4["spots"]), lowest)
        self.assertEqual(self.texts(".mark"), [str(spot["rank"]) for spot in upstairs])
        self.assertNotEqual(self.picture(), whole)

        spot = next(spot for spot in upstairs if spot["rank"] > 1)
        self.mark(spot["rank"]).click()
        self.assertEqual(self.texts("#panel dd"), [
            str(spot["episodes"]), str(spot["silent"]), f"{spot['seconds']:.0f}",
            f"{spot['matches']} of {dm4['matches']}",
            f"{spot['failed_passes']} of {spot['passes']}",
            *([] if spot["kind"] == "logged" else [spot["kind"]])])
        panel = self.texts("#panel")[0]
        for part in (spot["id"], spot["go"], f"--spot {spot['id']}", spot["examples"][0]["file"]):
            self.assertIn(part, panel)
        self.assertEqual(self.texts(".reels .segments button"), ["from the logs"])
        self.assertRegex(panel, rf"nodes? {spot['areas'][0]}\b")


if __name__ == "__main__":
    if not ARGUS.is_dir():
        skip_all(f"there is no corpus at {ARGUS}.")
    unittest.main()
