"""The .deb, unpacked into a folder. fresh-debian installs it for real."""

import re

from installed import BUILD, InstalledTest, quoted


class DebTest(InstalledTest):
    def test_it_names_what_it_needs_and_renders(self) -> None:
        self.tool(f"cpack --config {quoted(BUILD / 'CPackConfig.cmake')} -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip")
        package = next(self.folder.glob("wordmatter_*.deb")).name
        self.tool(f"dpkg-deb --extract {package} root")
        prefix = self.folder / "root/usr"

        field = self.tool(f"dpkg-deb --field {package} Depends").decode()
        depends = set(re.findall(r"(?:^|[,|] )([a-z0-9.+-]+)", field))
        binaries = " ".join(map(quoted, [prefix / "bin/wordmatter", *prefix.glob("lib/**/*.so")]))
        needed = set(re.findall(r"NEEDED +(\S+)", self.tool(f"objdump -p {binaries}").decode()))
        self.assertIn("libpango-1.0.so.0", needed)
        patterns = " ".join(f"'*/{name}'" for name in needed - {"libwordmatter.so.0"})
        owners = self.tool(f"dpkg-query --search {patterns}").decode()
        for name in needed - {"libwordmatter.so.0"}:
            self.assertTrue(depends & set(re.findall(rf"^([^:]+):.*/{re.escape(name)}$", owners, re.MULTILINE)), name)
        self.assertIn("ffmpeg", depends)
        self.assertFalse([name for name in depends if name.endswith("-dev") or name == "wordmatter"])

        self.assert_renders_effects_and_a_template(quoted(prefix / "bin/wordmatter"))
        self.assert_uses_its_own_fonts(prefix)
