"""Does what each page says, from top to bottom, in a terminal and an empty folder, with wordmatter installed."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from jsonschema import Draft202012Validator

from emulator import TerminalTest
from pages import PAGES, blocks_of
from program import PROGRAM, ROOT

BUILD = Path(PROGRAM).parent
IN_A_BROWSER = ("html", "js", "jsx")  # by tests/web/manual.test.mjs
OVERLAY = "http://127.0.0.1:9673/"

# The files that the manual takes a reader to have.
SCENE = '{"effect": "thermal", "text": "Hello"}'
WRITTEN = {
    "take.json": SCENE,
    "scene.json": SCENE,
    "brand.json": SCENE,
    "late.json": SCENE,
    "quotes.csv": "text\nOne\nTwo\n",
    "talk.srt": "00:00:00,000 --> 00:00:01,000\nHello\n",
    "followers.txt": "",
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 8 4 1 8 8Z"/></svg>',
    "mine.c": "#include <wordmatter/wordmatter.h>\nint main(void) { return !wordmatter_version(); }\n",
}
RECORDED = (
    "ffmpeg -v error -f lavfi -i sine=60:d=1 -f lavfi -i color=gray:64x36:d=2:rate=2,drawbox=16:8:32:20:red:fill "
    "-map 0 track.mp3 -map 1 clip.mp4 -map 1 -frames:v 1 logo.png"
)
# What a snippet of C or C++ may take for granted. It must draw into `rgba`, if it names that.
C_FRAME = """#include <stdio.h>
{includes}
static unsigned char rgba[1920 * 1080 * 4];
int main(void) {{
    size_t bytes = sizeof rgba;
    for (size_t at = 0; at < bytes; ++at) rgba[at] = 1;
    {body}
    return {draws} && rgba[3] == 1;
}}"""
CPP_FRAME = """#include <vector>
{includes}
int main() {{
    std::vector<unsigned char> rgba(1920 * 1080 * 4, 1);
    {body}
    return {draws} && rgba[3] == 1;
}}"""


class Blocks(TerminalTest):
    @classmethod
    def setUpClass(cls):
        shared = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix, cls.belongings = shared / "prefix", shared / "belongings"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix], check=True, capture_output=True)

        (cls.belongings / "scripts").mkdir(parents=True)
        (cls.belongings / "scripts/run").symlink_to(Path(__file__).with_name("wordmatter"))
        (cls.belongings / "examples").symlink_to(ROOT / "examples")
        for name, text in WRITTEN.items():
            (cls.belongings / name).write_text(text)
        shutil.copy(BUILD / "fonts/anton/Anton_400Regular.ttf", cls.belongings / "Brand.ttf")
        subprocess.run(shlex.split(RECORDED), cwd=cls.belongings, check=True)

    def follow(self, page):
        shutil.copytree(self.belongings, self.folder, symlinks=True, dirs_exist_ok=True)
        self.write(".exported", "")
        self.environment |= {
            "PATH": f"{Path(__file__).parent}:{os.environ['PATH']}",
            "PREFIX": str(self.prefix),
            "FAILURES": str(self.folder / ".failures"),
            "XDG_CONFIG_HOME": str(self.folder / ".config"),
            "XDG_STATE_HOME": str(self.folder / ".state"),
            "USER": "reader",
            "HISTFILE": "",
            "no_proxy": "127.0.0.1",
        }
        for block in blocks_of(page):
            with self.subTest(block.place):
                if block.mark == "file":
                    self.write(block.note, block.text)
                if block.mark == "said by":
                    self.check_output(block)
                elif block.mark == "not run" and block.language == "sh":
                    self.tool(f"bash -n -c {shlex.quote(block.text)}")
                elif not block.mark and block.language not in IN_A_BROWSER or block.language == "json":
                    run = getattr(self, f"run_{block.language}", None)
                    self.assertTrue(run, "this block cannot be run, so it needs a mark: see tests/manual/pages.py")
                    run(block.text)

    def shell_says(self, script):
        """Gives its status, the program's failures and all that was printed. What it exports lasts for the page."""
        self.write(".failures", "")
        script = re.sub(r"\b\d{3,4}x\d{3,4}\b", "64x36", script).replace("PREFIX", str(self.prefix))
        script = f"source .exported; trap 'export -p >.exported' EXIT; set -e\n{script}"
        terminal = self.emulate(["bash", "--norc", "--noprofile", "-i", "+m", "-c", script], columns=60, rows=16)

        def has_ended():
            # Whatever has taken over the screen plays until a key.
            if terminal.screen.modes["other screen"] and terminal.updates:
                terminal.updates.clear()
                terminal.type(b"q")
            return terminal.process.poll() is not None

        terminal.until("the end", has_ended)
        return terminal.finish(), (self.folder / ".failures").read_text(), terminal.log.decode(errors="replace")

    def run_sh(self, script):
        if OVERLAY in script:
            script = self.with_own_overlay(script)
        self.assertNotIn("http", re.sub(r"http://127\.0\.0\.1:\$OVERLAY_PORT/", "", script), "it would leave the test")
        status, failures, said = self.shell_says(script)
        self.assertEqual((status, failures), (0, ""), said[-2000:])
        self.assertNotRegex(said, r"(?i)failed to (load|open)", "melt ends with status 0 whatever happens")

    def with_own_overlay(self, script):
        command = [self.prefix / "bin/wordmatter", "overlay", "thermal", "--port", "0"]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        overlay = self.enterContext(subprocess.Popen(command, env=self.environment, text=True, **streams))
        self.addCleanup(overlay.kill)
        port, token = re.search(r":(\d+)/.*token=(\S+)", overlay.stdout.readline()).groups()
        script = script.replace(OVERLAY, "http://127.0.0.1:$OVERLAY_PORT/")
        return f'OVERLAY_PORT={port} TOKEN={token}; curl() {{ command curl --fail-with-body "$@"; }}\n{script}'

    def check_output(self, block):
        said = self.shell_says(block.note)[2]
        for line in block.text.splitlines():
            self.assertRegex(said, r"[\d.]+".join(map(re.escape, re.split(r"\d[\d.]*", line))))

    def run_json(self, scene):
        Draft202012Validator(json.loads(self.succeed("schema"))).validate(json.loads(scene))
        self.run_jsonc(scene)

    def run_jsonc(self, scene):
        self.write("snippet.json", scene)
        said = self.attempt("render snippet.json --size 640x360 -o snippet.png").stderr.decode()
        self.assertRegex(said, r"\AWrote 1 frame [^\n]*\n\Z")

    def run_c(self, snippet, compiler="cc -std=c11 -x c", frame=C_FRAME):
        includes = re.findall(r"^#include.*", snippet, re.MULTILINE)
        body = re.sub(r"^#include.*", "", snippet, flags=re.MULTILINE)
        self.write("snippet", frame.format(includes="\n".join(includes), body=body, draws=int("rgba" in body)))
        library = f"-I{self.prefix}/include -L{self.prefix}/lib -Wl,-rpath,{self.prefix}/lib -lwordmatter"
        self.tool(f"{compiler} -Wall -Werror snippet {library} -o compiled")
        self.tool("./compiled")

    def run_cpp(self, snippet):
        self.run_c(snippet, "c++ -std=c++17 -x c++", CPP_FRAME)

    def run_python(self, snippet):
        self.tool(f"env LD_LIBRARY_PATH={self.prefix}/lib python3 -c {shlex.quote(snippet)}")

    def run_cmake(self, snippet):
        opening = "cmake_minimum_required(VERSION 3.25)\nproject(mine C)\nadd_executable(mine mine.c)\n"
        self.write("CMakeLists.txt", opening + snippet)
        self.tool(f"cmake -G Ninja -B built -DCMAKE_PREFIX_PATH={self.prefix}")
        self.tool("cmake --build built")
        self.tool("built/mine")


for each in PAGES:
    setattr(Blocks, f"test_{each.stem.replace('-', '_')}", lambda self, page=each: self.follow(page))
