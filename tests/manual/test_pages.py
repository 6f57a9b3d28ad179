"""What the manual points to is there: pages, headings, pictures, files and quoted source."""

import re
import unittest

from pages import PAGES, blocks_of, prose_of
from program import ROOT


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


class Pages(unittest.TestCase):
    def test_links_and_their_anchors_resolve(self):
        for page in PAGES:
            for target, anchor in links_of(page):
                with self.subTest(f"{page.name} -> {target.name}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_leads_to_every_page_and_a_page_to_every_picture(self):
        self.assertLessEqual(set(PAGES[1:]), {target for target, _ in links_of(PAGES[0])})
        shown = {target for page in PAGES for target, _ in links_of(page)}
        self.assertEqual(set(ROOT.glob("docs/pictures/*")) - shown, set())

    def test_the_files_that_it_names_exist(self):
        """But for what is built, and for names with a part in capitals, which the reader fills in."""
        folders = "src|tests|scripts|bench|cmake|include|examples|docs|web(?!/dist)"
        named = 0
        for page in PAGES:
            commands = "".join(block.text for block in blocks_of(page) if block.language == "sh")
            for path in re.findall(rf"(?<![\w/.-])(?:{folders})/[\w*./-]*[\w*]", prose_of(page) + commands):
                named += 1
                if not re.search(r"[A-Z]{3}", path):
                    with self.subTest(f"{page.name}: {path}"):
                        self.assertTrue(any(ROOT.glob(path)))
        self.assertGreater(named, 50)

    def test_quotations_are_in_their_source_in_that_order(self):
        quotations = [block for page in PAGES for block in blocks_of(page) if block.mark == "from"]
        self.assertTrue(quotations)
        for block in quotations:
            with self.subTest(block.place):
                rest = " ".join((ROOT / block.note).read_text().split())
                for part in re.split(r"^ *\.\.\.$", block.text, flags=re.MULTILINE):
                    _, found, rest = rest.partition(" ".join(part.split()))
                    self.assertTrue(found, f"{block.note} lacks:\n{part}")
