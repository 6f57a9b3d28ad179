"""The shared library, from outside."""

import json
import re
import sys
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest

BUILD = Path(PROGRAM).parent
HEADER = ROOT / "include/wordmatter/wordmatter.h"


class LibraryTest(ProgramTest):
    def exports(self, file: Path) -> set[str]:
        return set(self.tool(f"nm --dynamic --defined-only --just-symbols '{file}'").decode().split())

    def test_it_exports_the_header_and_nothing_else(self) -> None:
        declared = set(re.findall(r"^WORDMATTER_API .*?(\w+)\(", HEADER.read_text(), re.MULTILINE))
        self.assertIn("wordmatter_create", declared)
        self.assertEqual(self.exports(BUILD / "libwordmatter.so"), declared)
        self.assertEqual({name[:4] for name in self.exports(BUILD / "frei0r-1/wordmatter_thermal.so")}, {"f0r_"})

    def test_the_header_is_c99_and_released_structs_keep_their_layout(self) -> None:
        # In words of a 64-bit machine, the place of each struct's last member when it was first released.
        places = {
            ("desc", "checkpoint_bytes"): 15,
            ("pixels", "format"): 4,
            ("framebuffer", "name"): 1,
            ("setting", "value"): 1,
            ("param", "type"): 9,
            ("item", "key"): 2,
            ("effect", "has_sound"): 13,
            ("state", "width"): 4,
            ("value", "text"): 2,
            ("event", "detail"): 2,
        }
        checks = [
            f"typedef char {struct}[sizeof(void*) != 8 || offsetof(wordmatter_{struct}, {member}) == 8 * {place} ? 1 : -1];"
            for (struct, member), place in places.items()
        ]
        self.write("layout.c", "\n".join([f'#include "{HEADER}"', *checks, ""]))
        self.tool("cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only layout.c")

    def test_the_python_example_gets_the_frames_and_readings_of_render(self) -> None:
        self.environment["LD_LIBRARY_PATH"] = str(BUILD)
        printed = self.tool(f"'{sys.executable}' '{ROOT}/examples/python/frames.py' sidechain 'Née' out.rgba")
        frames = self.succeed("render sidechain Née --size 640x360 --fps 30 --duration 2 --readings lines -o -")
        self.assertSameBytes((self.folder / "out.rgba").read_bytes(), frames)
        lines = [{"frame": number} | json.loads(line) for number, line in enumerate(printed.splitlines())]
        self.assertEqual(lines, self.readings("lines"))

    def test_running_out_of_memory_breaks_one_player_and_not_the_process(self) -> None:
        self.write(
            "short.c",
            """
            #include <stdio.h>
            #include <sys/resource.h>
            #include <wordmatter/wordmatter.h>
            int main(void) {
                wordmatter_desc desc = {.struct_size = sizeof desc, .effect = "dissolution", .threads = 1};
                wordmatter_player *greedy, *modest;
                if (wordmatter_create(&desc, &greedy) || wordmatter_create(&desc, &modest)) return 1;
                long pages;
                if (fscanf(fopen("/proc/self/statm", "r"), "%ld", &pages) != 1) return 1;
                const struct rlimit limit = {4096 * pages + 30000000, 4096 * pages + 30000000};
                static char bytes[8192 * 4608 * 4];
                wordmatter_pixels pixels = {.struct_size = sizeof pixels, .data = bytes, .bytes = sizeof bytes};
                wordmatter_set_size(greedy, 8192, 4608);
                setrlimit(RLIMIT_AS, &limit);
                puts(wordmatter_status_name(wordmatter_draw(greedy, &pixels)));
                puts(wordmatter_status_name(wordmatter_advance(greedy, 0.1)));
                puts(wordmatter_status_name(wordmatter_destroy(greedy)));
                puts(wordmatter_status_name(wordmatter_advance(modest, 0.1)));
            }""",
        )
        self.tool(f"cc short.c '-I{ROOT}/include' '-L{BUILD}' '-Wl,-rpath,{BUILD}' -lwordmatter -o short")
        self.assertEqual(self.tool("./short").decode().splitlines(), ["out of memory", "bad call", "ok", "ok"])
