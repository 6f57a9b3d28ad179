"""What the tests of each kind of package share."""

import shlex
import shutil
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest

BUILD = Path(PROGRAM).parent


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


class InstalledTest(ProgramTest):
    def assert_reads(self, picture: str, words: str) -> None:
        self.tool(f"{quoted(BUILD / 'tests/support/read_words')} reads {picture} '{words}'")

    def copy_example(self, name: str) -> None:
        shutil.copytree(ROOT / "examples" / name, self.folder / name)

    def assert_renders_effects_and_a_template(self, program: str) -> None:
        for name in ("thermal", "balloon", "lower-third"):
            with self.subTest(name):
                self.tool(f"{program} render {name} Packed --size 640x360 --background black -o {name}.png")
                self.assert_reads(f"{name}.png", "Packed")

    def assert_poster_example_works(self, program: str, name: str = "sidechain") -> None:
        self.tool(f"{program} {name} Linked poster.png")
        self.succeed(f"render {name} Linked --size 960x540 --background transparent -o expected.png")
        made, expected = self.decode("poster.png"), self.decode("expected.png")
        self.assertTrue(any(made[3::4]))
        self.assertSameBytes(made[3::4], expected[3::4])

    def assert_uses_its_own_fonts(self, prefix: Path) -> None:
        """The build's fonts would stand in unseen, so one of the installed ones is swapped for another."""
        fonts = prefix / "share/wordmatter/fonts"
        shutil.copy(fonts / "manrope/Manrope_400Regular.ttf", fonts / "anton/Anton_400Regular.ttf")
        scene = "sidechain Moved --size 160x96 --background transparent --fps 25 --frames 0:2 -o -"
        swapped = self.tool(f"{quoted(prefix / 'bin/wordmatter')} render {scene}")
        self.assertNotEqual(swapped, self.succeed(f"render {scene}"))

        self.environment["FREI0R_PATH"] = str(prefix / "lib/frei0r-1")
        source = "frei0r_src=160x96:25:wordmatter_sidechain:Moved"
        self.assertSameBytes(self.tool(f"ffmpeg -v error -f lavfi -i {source} -frames:v 2 -f rawvideo -"), swapped)
