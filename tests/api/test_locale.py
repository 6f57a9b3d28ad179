"""The library and the plug-ins, in a program whose locale writes numbers another way."""

import locale
import os
import subprocess
from unittest import mock

from frei0r_host import Instance, standard_error
from program import ProgramTest
from test_frei0r import SMALL

SCENE = '{"effect": "sidechain", "text": "Née", "speed": 1.5, "params": {"tracking": 0.25, "ink": "lab(70.5 40.5 0)"}}'


class LocaleTest(ProgramTest):
    def use_decimal_point(self, point: str) -> None:
        """Makes a locale of its own, since a machine may have none but C."""
        code = f"<U{ord(point):04X}>"
        spelling = "".join(f"/x{byte:02x}" for byte in point.encode())
        self.write(
            "map",
            f"<code_set_name> UTF-8\n<escape_char> /\n<mb_cur_min> 1\n<mb_cur_max> 4\nCHARMAP\n{code} {spelling}\nEND CHARMAP\n",
        )
        self.write("numbers", f'LC_NUMERIC\ndecimal_point "{code}"\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n')
        name = f"point{ord(point)}"
        # Its status says that the other categories are missing.
        command = ["localedef", "--quiet", "--force", "--charmap=./map", "--inputfile=./numbers", f"./{name}"]
        subprocess.run(command, cwd=self.folder, check=False)
        with mock.patch.dict(os.environ, LOCPATH=str(self.folder)):
            locale.setlocale(locale.LC_NUMERIC, name)
        self.addCleanup(locale.setlocale, locale.LC_NUMERIC, "C")
        self.assertNotEqual(locale.str(1.5), "1.5")

    def test_frames_and_messages_are_those_of_render(self) -> None:
        self.write("scene.json", SCENE)
        still = self.succeed(f"render scene.json {SMALL} --set bpm=90.5 --hold 1.5 --at 1 -o -")
        for point in (",", "\u066b"):
            with self.subTest(point):
                self.use_decimal_point(point)
                # A copy, or the plug-in would share the clip that it made before.
                self.write(f"{point}.json", SCENE)
                scene = str(self.folder / f"{point}.json")
                instance = Instance("sidechain", scene=scene, background="transparent", bpm="90.5", hold_time="1.5")
                self.assertSameBytes(instance.frame(1.0), still)
                instance.set(speed="20.5")
                with standard_error() as said:
                    instance.frame(1.0)
                self.assertIn("20.5 is out of range; use 0.05 to 20", said[0])
