"""Past each limit the answer is a refusal that names it, with little memory and time to give it in."""

import resource
import struct
import zlib

from test_bad_input import BAD_INPUT, FAILURE, Refusals

MB = 1 << 20
CPU_SECONDS = 20  # far more than a refusal takes on any machine, and far less than the work that is refused


def png_header(width: int, height: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b"")


class Limits(Refusals):
    def refuse_capped(
        self, command: str, words: str, status: int = BAD_INPUT, memory: int = 64 * MB, **options
    ) -> None:
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
            resource.setrlimit(resource.RLIMIT_STACK, (MB, MB))  # each thread's counts as data
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

        with self.subTest(command[:80]):
            result = self.attempt(command, preexec_fn=cap, **options)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertOneLine(result.stderr, words)

    def render(self, arguments: str, words: str, **options) -> None:
        self.refuse_capped(f"render {arguments} --threads 1 -o out.rgba", words, **options)

    def test_the_cap_is_too_low_for_the_work_at_a_limit(self) -> None:
        self.render("dissolution --set particles=4000000 --size 64x64 --at 0", "out of memory", status=FAILURE)

    def test_memory_that_runs_out_on_any_thread_is_a_message_and_leaves_nothing(self) -> None:
        before = self.contents()
        self.write("rows.csv", "text\nA\nB\n")
        for command in (
            "render dissolution Hi --set particles=4000000 --threads 2 -o out.png",
            "render thermal Hi --threads 256 -o out.png",
            "render thermal Hi --size 2560x1440 --frames 0:9 --quality best --threads 4 -o new/%d.png",
            "batch dissolution rows.csv --set particles=4000000 --threads 2 -o 'new/{row}.png'",
        ):
            self.refuse_capped(command, "out of memory", status=FAILURE)
        (self.folder / "rows.csv").unlink()
        self.assertEqual(self.contents(), before)

    def test_text(self) -> None:
        self.render("vapor " + "é" * 20_001, "limit of 20000 characters")
        self.render("vapor" + " word" * 1001, "limit of 1000")
        self.render("vapor -", "limit of 20000 characters", input=(b"x" * 99 + b"\n") * 203)
        with open("/dev/zero", "rb") as endless:
            self.render("vapor -", "limit of 20000 characters", stdin=endless)
        self.render("thermal --set hidden_text=" + "x" * 20_001, "limit of 20000 characters")
        self.write("late.json", {"effect": "vapor", "events": [{"t": 86_000, "text": "x" * 20_001}]})
        self.render("late.json", "limit of 20000 characters")

    def test_timed_text(self) -> None:
        self.render("vapor - --hold 1", "or 20000 if they are timed", input=b"a\n" * (3 * MB))
        self.render("vapor - --hold 1", "limit of 1000000 characters", input=(b"x" * 100 + b"\n") * 10_001)
        self.render("vapor - --hold 1", "limit of 20000 characters", input=b"x" * 20_001)

    def test_times_raise_the_limits_wherever_they_and_the_text_come_from(self) -> None:
        self.write("times.json", {"effect": "thermal", "hold": 1})
        self.write("words.json", {"effect": "thermal", "text": ["a"] * 1001})
        self.render("words.json", "a scene may have 20000 timed passages")
        for scene in ("thermal --hold 1" + " a" * 1001, "times.json" + " a" * 1001, "words.json --hold 1"):
            self.assertEqual(len(self.succeed(f"render {scene} --size 16x16 --at 0 -o -")), 16 * 16 * 4)

    def test_a_whole_file_of_passages(self) -> None:
        self.write("many.json", '{"effect": "vapor", "text": [' + '"a",' * (15 * MB) + '"a"]}')
        self.render("many.json", "limit of 1000", memory=128 * MB)

    def test_size_rate_duration_and_particles_in_each_command(self) -> None:
        self.write("rows.csv", "text\nA\n")
        for keys, words in (
            ({"size": [8193, 8192]}, "16 to 8192"),
            ({"size": [15, 16]}, "16 to 8192"),
            ({"fps": "241/1"}, "1 to 240"),
            ({"fps": 0.99}, "1 to 240"),
            ({"duration": 86_400.1}, "24 hours"),
            ({"params": {"particles": 4_000_001}}, "to 4000000"),
        ):
            self.write("past.json", {"effect": "dissolution"} | keys)
            for command in ("render {} -o out.mp4", "batch {} rows.csv -o out.mp4", "page {} -o a.html", "play {}"):
                self.refuse_capped(command.format("past.json"), words)
            for command in ("term", "overlay"):
                self.refuse_capped(f"{command} past.json", words)

    def test_a_duration_that_nobody_gave(self) -> None:
        self.render("thermal A B --hold 50000 --size 16x16", "limit of 24 hours")
        self.write("slow.json", {"effect": "thermal", "speed": 0.5, "pointer": [{"t": 50_000, "x": 0, "y": 0}]})
        self.render("slow.json --size 16x16", "limit of 24 hours")

    def test_particles_in_a_late_event(self) -> None:
        self.write("late.json", {"effect": "dissolution", "events": [{"t": 86_000, "set": {"particles": 4e9}}]})
        self.render("late.json --size 64x64", "to 4000000")

    def test_nesting(self) -> None:
        self.write("deep.json", '{"effect": "vapor", "params": ' + "[" * MB)
        self.render("deep.json", "limit of 16")

    def test_the_size_of_each_kind_of_file(self) -> None:
        with open(self.folder / "big.file", "wb") as file:
            file.truncate(64 * MB + 1)
        for arguments in ("big.file", *(f"vapor --{flag} ./big.file" for flag in ("font", "image", "background"))):
            self.render(arguments, "limit of 64 MB")
        self.refuse_capped("batch vapor big.file -o out.png", "limit of 64 MB")
        self.render("/dev/zero", "limit of 64 MB", memory=160 * MB)

    def test_a_small_file_that_stands_for_a_large_one(self) -> None:
        self.write("tall.png", png_header(16_384, 16_385))
        for flag in ("image", "background"):
            self.render(f"vapor --{flag} tall.png", "limit of 16384")
        self.write("packed.woff2", b"wOF2" + bytes(12) + struct.pack(">I", 64 * MB + 1) + bytes(28))
        self.render("vapor --font packed.woff2", "limit of 64 MB")

    def test_rows(self) -> None:
        self.write("rows.csv", "text\n" + "A\n" * (30 * MB))
        self.refuse_capped("batch vapor rows.csv -o '{row}.png'", "limit of 100000 rows", memory=128 * MB)
