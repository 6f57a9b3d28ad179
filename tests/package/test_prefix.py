"""`cmake --install`, to a prefix that is then moved."""

import json
import subprocess

from installed import BUILD, InstalledTest, quoted
from program import PATIENCE, ROOT, wait_for


class PrefixTest(InstalledTest):
    def setUp(self) -> None:
        super().setUp()
        self.tool(f"cmake --install {quoted(BUILD)} --prefix first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved-é")
        self.program = quoted(self.prefix / "bin/wordmatter")

    def build_example(self, name: str) -> None:
        self.copy_example(name)
        strict = "-Wall -Wextra -pedantic -Werror"
        flags = f"-DCMAKE_PREFIX_PATH={quoted(self.prefix)} '-DCMAKE_C_FLAGS={strict}' '-DCMAKE_CXX_FLAGS={strict}'"
        self.tool(f"cmake -G Ninja -S {name} -B {name}/build {flags}")
        self.tool(f"cmake --build {name}/build")

    def test_the_program_and_the_plug_ins_find_what_came_with_them(self) -> None:
        self.assert_renders_effects_and_a_template(self.program)
        self.assert_uses_its_own_fonts(self.prefix)

        # The checkout's would stand in unseen, so the installed script is changed.
        self.write("moved-é/share/wordmatter/web/wordmatter.js", "/* the installed module */")
        self.tool(f"{self.program} page sidechain Moved -o page.html")
        self.assertIn("/* the installed module */", (self.folder / "page.html").read_text())

    def test_it_holds_all_that_is_promised(self) -> None:
        share = self.prefix / "share"
        self.assertEqual(
            json.loads((share / "wordmatter/scene.schema.json").read_text()), json.loads(self.succeed("schema"))
        )
        self.assertIn(
            "render", self.tool(f"groff -man -Tutf8 -P-cbou {quoted(share / 'man/man1/wordmatter.1')}").decode()
        )
        for script in (
            "bash-completion/completions/wordmatter",
            "zsh/vendor-completions/_wordmatter",
            "fish/vendor_completions.d/wordmatter.fish",
        ):
            self.assertIn("wordmatter", (share / script).read_text())
        self.assertIn("MIT License", (share / "doc/wordmatter/copyright").read_text())
        for family in (share / "wordmatter/fonts").iterdir():
            self.assertIn("Open Font License", next(family.glob("LICENSE*")).read_text())
        for effect in self.effects():
            self.assertTrue((self.prefix / f"lib/frei0r-1/wordmatter_{effect}.so").is_file())
            self.assertTrue((share / f"kdenlive/generators/wordmatter_{effect}.xml").is_file())
            self.assertTrue((share / f"mlt-7/frei0r/producer_frei0r.wordmatter_{effect}.yml").is_file())
        for file in (ROOT / "web/dist").glob("*"):
            self.assertTrue((share / "wordmatter/web" / file.name).exists())

    def test_the_c_example_builds_through_find_package(self) -> None:
        self.build_example("c")
        self.assert_poster_example_works("c/build/poster")

    def test_the_c_example_builds_through_pkg_config(self) -> None:
        prefix = self.prefix.rename(self.folder / "plain")  # pkg-config escapes what is not ASCII
        self.copy_example("c")
        self.environment |= {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
        self.tool(f"cc c/poster.c {self.tool('pkg-config --cflags --libs wordmatter libpng').decode()} -o poster")
        self.assert_poster_example_works("./poster")

    def test_the_sdl_example_shows_the_words_over_its_own_picture(self) -> None:
        self.build_example("cpp")
        # SDL's driver for no display saves each frame that it is given.
        environment = self.environment | {"SDL_VIDEODRIVER": "dummy", "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}
        command = ["cpp/build/title", "sidechain", "Linked"]
        with subprocess.Popen(command, cwd=self.folder, env=environment, stderr=subprocess.PIPE) as title:
            self.addCleanup(title.kill)
            frames = wait_for("a frame", lambda: sorted(self.folder.glob("*.bmp")) or title.poll() is not None)
            title.terminate()  # which SDL turns into a request to quit
            self.assertEqual(title.wait(PATIENCE), 0)
        self.tool(f"ffmpeg -v error -i {frames[0].name} frame.png")
        self.assertEqual(self.decode("frame.png")[:3], bytes([12, 24, 48]))
        self.assert_reads("frame.png", "Linked")
