"""`play`, on an X server and a window manager of the test's own, with real events from xdotool."""

import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Callable

from jsonschema import Draft202012Validator  # type: ignore[import]

from program import PATIENCE, PROGRAM, ProgramTest, wait_for

Line = dict[str, Any]

SCREEN = (800, 600)
WIDTH, HEIGHT = 320, 180
SIZE = f"--size {WIDTH}x{HEIGHT}"
COLD_PLATE = "thermal Warm --pointer live --set intro=false"


class WindowTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = server = self.serve(
            f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {SCREEN[0]}x{SCREEN[1]}x24"
        )
        assert server.stdout
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        # Mesa's compiled shaders are kept from test to test.
        self.environment.setdefault("MESA_SHADER_CACHE_DIR", str(Path(PROGRAM).parent / "tests/shaders"))
        self.environment |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(self.folder))
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        self.serve("openbox --sm-disable", "--startup", "touch managed")
        wait_for("the window manager", (self.folder / "managed").exists)
        self.tool("xdotool mousemove 0 0")

    def serve(self, command: str, *more: str) -> subprocess.Popen[bytes]:
        process = self.enterContext(
            subprocess.Popen(
                [*command.split(), *more],
                cwd=self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )

        def has_stopped() -> bool:
            process.terminate()  # again and again, since Xvfb can sleep through one
            return process.poll() is not None

        self.addCleanup(wait_for, f"the end of {command}", has_stopped)
        return process

    def play(self, arguments: str) -> None:
        """Opens a window, whose readings gather in self.lines."""
        self.player = self.start(f"play --device cpu {arguments} {SIZE} --fps 30 --readings -")
        self.lines: list[Line] = []
        self.reader = threading.Thread(target=self.gather, daemon=True)
        self.reader.start()
        self.until("the first frame", lambda line: True)
        self.window = int(self.tool("xdotool search --sync --onlyvisible --name ^wordmatter:"))
        self.tool(f"xdotool windowactivate --sync {self.window}")

    def gather(self) -> None:
        assert self.player.stdout
        for line in self.player.stdout:
            self.lines.append(json.loads(line))

    def until(self, what: str, holds: Callable[[Line], Any], since: int | None = None) -> Line:
        """The first line for which it holds, from the latest on."""
        first = max(0, len(self.lines) - 1) if since is None else since

        def look() -> Line | None:
            self.assertIsNone(self.player.poll(), f"it ended before {what}")
            return next((line for line in self.lines[first:] if holds(line)), None)

        return wait_for(what, look)

    def point(self, x: int, y: int, size: tuple[int, int] = (WIDTH, HEIGHT)) -> None:
        self.tool(f"xdotool mousemove --window {self.window} {x} {y}")
        place = (x / size[0], y / size[1])
        self.until(
            f"the pointer at {place}",
            lambda line: line["pointer"] and all(abs(a - b) < 1e-3 for a, b in zip(line["pointer"], place)),
        )

    def press(self, key: str) -> None:
        self.tool(f"xdotool key {key}")

    def finish(self) -> None:
        assert self.player.stderr
        self.assertEqual(self.player.wait(PATIENCE), 0, self.player.stderr.read())
        self.reader.join()

    def size(self) -> tuple[int, int]:
        width, height = self.tool(f"xdotool getwindowgeometry {self.window}").split()[-1].split(b"x")
        return int(width), int(height)

    def screenshot(self) -> bytes:
        source = f"-f x11grab -draw_mouse 0 -window_id {self.window} -i {self.environment['DISPLAY']}"
        return self.tool(f"ffmpeg -v error {source} -frames:v 1 -f rawvideo -pix_fmt rgba -")

    def pause(self) -> None:
        self.press("space")
        wait_for("the pause", lambda: b"(paused)" in self.tool(f"xdotool getwindowname {self.window}"))

    def events(self) -> list[Line]:
        return list(json.loads((self.folder / "take.json").read_text()).get("events", []))

    def assertReplays(self, device: str = "cpu") -> None:
        """Each frame that was shown has the readings that take.json renders to."""
        last = self.lines[-1]["frame"]
        frames = f"--duration {last / 30 + 1} --frames :{last + 1}"
        self.succeed(f"render take.json --device {device} {frames} -o /dev/null --readings again")
        again = self.readings("again")
        for line in self.lines:
            self.assertEqual(again[line["frame"]], line)


class Pointer(WindowTest):
    def heat_the_plate(self, device: str) -> None:
        self.play(f"{COLD_PLATE} --device {device} --record take.json")
        self.assertEqual((self.lines[-1]["pointer"], self.lines[-1]["heat"]), (None, 0))
        self.point(80, 45)
        self.until("a hot spot", lambda line: line["peak"] > 0.3)
        self.point(240, 135)
        self.tool("xdotool click 1 mousemove 0 0")
        self.until("the pointer to leave", lambda line: line["pointer"] is None)
        self.press("q")
        self.finish()

        self.assertGreater(self.lines[-1]["heat"], 0)
        self.assertEqual([event["click"] for event in self.events() if "click" in event], [[0.75, 0.75]])
        recording = json.loads((self.folder / "take.json").read_text())
        Draft202012Validator(json.loads(self.succeed("schema"))).validate(recording)
        self.assertReplays(device)

    def test_the_mouse_heats_the_plate_and_the_recording_replays_on_cpu(self) -> None:
        self.heat_the_plate("cpu")

    def test_the_mouse_heats_the_plate_and_the_recording_replays_on_gl(self) -> None:
        self.heat_the_plate("gl")

    def test_taking_over_from_autoplay_replays_for_every_effect(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                self.play(f"{effect} One Two --speed 2 --record take.json")
                self.until("autoplay", lambda line: line["pointer"])
                for x in (80, 160, 240):
                    self.point(x, 90)
                self.tool("xdotool mousemove 0 0")
                self.press("Escape")
                self.finish()
                self.assertReplays()

    def test_a_finger_points_until_it_lifts(self) -> None:
        # Xvfb has no touch screen, so SDL makes one of the mouse. A mouse would stay when its button was let go.
        self.environment["SDL_MOUSE_TOUCH_EVENTS"] = "1"
        self.play(COLD_PLATE)
        self.point(80, 45)
        self.tool("xdotool mousedown 1")
        self.point(160, 90)
        self.tool("xdotool mouseup 1")
        self.until("the finger to lift", lambda line: line["pointer"] is None)

    def test_a_resize_changes_the_canvas_and_replays(self) -> None:
        self.play(f"{COLD_PLATE} --record take.json")
        self.tool(f"xdotool windowsize --sync {self.window} 200 400")
        self.point(50, 100, (200, 400))
        self.press("q")
        self.finish()
        self.assertEqual([event["aspect"] for event in self.events() if "aspect" in event], [0.5])
        self.assertReplays()


class Controls(WindowTest):
    def test_the_window_shows_the_frame_that_render_gives(self) -> None:
        scene = "thermal Warm --pointer auto --in 0.4 --set box=0,0,0.6,0.5"
        for device in ("cpu", "gl"):
            with self.subTest(device):
                self.play(f"{scene} --device {device}")
                self.until("some heat", lambda line: line["time"] > 0.4)
                self.pause()
                shown = self.screenshot()
                self.press("q")
                self.finish()
                drawn = self.succeed(f"render {scene} {SIZE} --device {device} --at {self.lines[-1]['time']} -o -")
                self.assertGreater(len(set(shown)), 100)
                self.assertSameBytes(shown, drawn)

    def test_space_stops_time_and_starts_it_again(self) -> None:
        self.play(COLD_PLATE)
        self.pause()
        time.sleep(0.2)  # for the last line to be read
        count = len(self.lines)
        time.sleep(0.5)
        self.assertEqual(len(self.lines), count)
        self.press("space")
        resumed = self.until("another frame", lambda line: True, since=count)
        self.assertLess(resumed["time"] - self.lines[count - 1]["time"], 0.5)

    def test_r_restarts_and_keeps_the_take_so_far(self) -> None:
        self.play(f"{COLD_PLATE} --record take.json")
        self.point(80, 45)
        self.until("some heat", lambda line: line["heat"] > 0)
        self.press("r")
        again = self.until("the first frame again", lambda line: line["frame"] == 0, since=1)
        self.assertEqual((again["time"], again["heat"]), (0, 0))
        self.press("q")
        self.finish()
        self.lines = self.lines[: self.lines.index(again, 1)]
        (self.folder / "take-1.json").replace(self.folder / "take.json")
        self.assertReplays()

    def test_f_fills_the_screen_and_leaves_it(self) -> None:
        self.play(COLD_PLATE)
        self.press("f")
        wait_for("full screen", lambda: self.size() == SCREEN)
        self.point(200, 450, SCREEN)
        self.press("f")
        wait_for("the window again", lambda: self.size() == (WIDTH, HEIGHT))

    def test_every_declared_key_reaches_its_effect(self) -> None:
        for effect in self.effects():
            actions = json.loads(self.succeed(f"describe {effect} --json"))["actions"]
            self.play(f"{effect} One Two --pointer live --record take.json")
            for action in actions:
                self.press(action["key"].removeprefix("Arrow").replace("Enter", "Return"))
            self.point(80, 45)  # once this has arrived, a tick has consumed the keys
            self.tool("xdotool mousemove 0 0")
            self.press("q")
            self.finish()
            # The stage turns "next" into a cue.
            recorded = [e.get("key", "next") for e in self.events() if "key" in e or e.get("cue")]
            self.assertEqual(recorded, [action["name"] for action in actions])

    def test_duration_ends_it(self) -> None:
        self.succeed(f"play thermal {SIZE} --duration 0.5 --fps 30 --readings shown")
        self.assertEqual(self.readings("shown")[-1]["frame"], 14)
        self.succeed(f"play thermal {SIZE} --duration 0.5 --record take.json")
        # A recording includes the frame that was showing at the end.
        self.assertAlmostEqual(json.loads((self.folder / "take.json").read_text())["duration"], 0.5 + 1 / 60)

    def test_ctrl_c_keeps_the_recording(self) -> None:
        self.play(f"{COLD_PLATE} --record take.json")
        self.point(80, 45)
        os.kill(self.player.pid, signal.SIGINT)
        self.finish()
        self.assertReplays()

    def test_losing_the_display_keeps_the_recording(self) -> None:
        self.play(f"{COLD_PLATE} --record take.json")
        self.point(80, 45)
        wait_for("the end", lambda: self.server.terminate() or self.player.poll() is not None)
        self.reader.join()
        self.assertReplays()


class Demo(WindowTest):
    def test_tab_goes_round_the_effects_and_m_mutes(self) -> None:
        player = self.start(f"demo Hi {SIZE} --device cpu --pointer live --duration 600")
        self.window = int(self.tool("xdotool search --sync --onlyvisible --name ^wordmatter:"))
        self.tool(f"xdotool windowactivate --sync {self.window}")
        self.press("m")

        def title() -> str:
            return self.tool(f"xdotool getwindowname {self.window}").decode()

        wait_for("muting", lambda: title().endswith(" (Tab for the next) (muted)\n"))
        titles = [title()]
        for _ in self.effects():
            self.press("Tab")
            wait_for("the next shot", lambda: title() != titles[-1])
            titles.append(title())
        self.assertEqual(titles.pop(), titles[0])
        self.assertCountEqual([one.split()[1] for one in titles], self.effects())
        self.press("q")
        self.assertEqual(player.wait(PATIENCE), 0)
