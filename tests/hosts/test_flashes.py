"""render's warning for a clip that flashes."""

from program import ProgramTest


class Flashes(ProgramTest):
    def warning(self, period: float, flags: str) -> str:
        """From 1 s on, the plate is white for half of each period."""
        events = [
            {"t": 1 + turn * period / 2, "set": {"backdrop": "black" if turn % 2 else "white"}} for turn in range(12)
        ]
        scene = {"effect": "thermal", "size": [32, 18], "fps": 20, "pointer": "none", "events": events}
        self.write("scene.json", scene | {"params": {"intro": False}})
        result = self.attempt(f"render scene.json --threads 1 {flags}")
        self.assertEqual(result.returncode, 0, result.stderr)
        return "".join(line for line in result.stderr.decode().splitlines() if "WCAG" in line)

    def test_five_a_second_are_named_with_their_time_and_the_clip_is_still_written(self) -> None:
        self.assertRegex(self.warning(0.2, "--duration 3 -o out.rgba"), "warning: .* flashes .* from 0.65 to 1.65 s")
        self.assertEqual((self.folder / "out.rgba").stat().st_size, 60 * 32 * 18 * 4)

    def test_a_part_gives_the_time_within_the_whole(self) -> None:
        self.assertIn("from 1.25 to 1.95 s", self.warning(0.2, "--duration 3 --frames 25:50 -o out.rgba"))

    def test_fewer_than_three_a_second_pass(self) -> None:
        self.assertEqual(self.warning(0.4, "--duration 3 -o out.rgba"), "")

    def test_one_flash_is_too_many_in_a_short_file_that_repeats(self) -> None:
        self.assertEqual(self.warning(0.2, "--duration 3 --frames 21:25 -o out.rgba"), "")
        self.assertIn("as it repeats", self.warning(0.2, "--duration 3 --frames 21:25 -o out.gif"))
