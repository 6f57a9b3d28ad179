"""A new CMake project that takes the library through FetchContent, from a git repository of these files."""

import re
import shutil
import subprocess

from installed import BUILD, InstalledTest
from program import ROOT

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(mine LANGUAGES C)
foreach(name fonts threads highway gles)  # names that are the user's to take
    add_custom_target(${{name}})
endforeach()

include(FetchContent)
FetchContent_Declare(wordmatter GIT_REPOSITORY "{url}" GIT_TAG main
                     # These only spare the test a download and a compilation.
                     SOURCE_DIR "{source}" BINARY_DIR "{source}/build" PATCH_COMMAND cmake -E copy_directory "{fonts}" build/fonts)
FetchContent_MakeAvailable(wordmatter)

find_package(PNG REQUIRED)
foreach(name poster template)
    add_executable(${{name}} ${{name}}.c)
    target_link_libraries(${{name}} PRIVATE wordmatter::wordmatter PNG::PNG)
endforeach()
"""


class FetchTest(InstalledTest):
    def make_repository(self) -> str:
        for name in ("CMakeLists.txt", "LICENSE", "cmake", "include", "src", "templates"):
            (self.folder / "origin").mkdir(exist_ok=True)
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, self.folder / "origin" / name)
        self.environment |= {"GIT_CONFIG_GLOBAL": "/dev/null"}
        for command in ("init --initial-branch main", "add .", "commit --message Release"):
            self.tool(f"git -C origin -c user.name=test -c user.email= {command}")
        return (self.folder / "origin").as_uri()

    def test_a_project_in_c_builds_and_runs(self) -> None:
        source = self.folder / "fetched"
        self.copy_example("c")
        # A second program takes a template's name where the example takes an effect's.
        self.write("c/template.c", (self.folder / "c/poster.c").read_text().replace(".effect =", ".scene_file ="))
        self.write("c/CMakeLists.txt", PROJECT.format(url=self.make_repository(), source=source, fonts=BUILD / "fonts"))

        # With this build's flags, and from the same place among its files, ccache has the engine already.
        cache = (BUILD / "CMakeCache.txt").read_text()
        kept = re.findall(
            r"^(?:CMAKE_BUILD_TYPE|CMAKE_CXX_FLAGS_RELEASE|WORDMATTER_SIMD|WORDMATTER_WERROR):.*", cache, re.MULTILINE
        )
        launcher = f"env;--chdir={source}/build;CCACHE_BASEDIR={source};CCACHE_NOHASHDIR=1;ccache"
        flags = " ".join(f"'-D{entry}'" for entry in [*kept, f"CMAKE_CXX_COMPILER_LAUNCHER={launcher}"])
        self.tool(f"cmake -G Ninja -S c -B c/build {flags}")
        built = subprocess.run(["cmake", "--build", "c/build"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(built.returncode, 0, built.stdout[-4000:])

        self.assert_poster_example_works("c/build/poster")
        self.assert_poster_example_works("c/build/poster", "balloon")
        self.assert_poster_example_works("c/build/template", "lower-third")
        self.assertFalse((source / "build/wordmatter").exists(), "only the library is built")
