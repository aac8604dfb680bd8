"""The relative links of the README and the docs."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OTHERS = [ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *ROOT.glob("reports/evidence/*.md")]


def prose(page):
    """The page without its code blocks, in which `#` starts a comment and not a heading."""
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """The anchors that GitHub makes of the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The targets of the page's links, less those with a scheme such as `https:`."""
    return re.findall(r"\]\(([^):]+)\)", prose(page))


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES + sorted(OTHERS), ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_lists_every_page():
    readme, *docs = PAGES
    assert {f"docs/{page.name}" for page in docs} - set(links(readme)) == set()


def test_a_link_to_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `big` tower?\n```sh\n# comment\n```\n"
        "[a](#a-big-tower) [b](page.md#comment) [c](lost.md) [d](https://example.org)"
    )
    found = {link: resolves(page, link) for link in links(page)}
    assert found == {"#a-big-tower": True, "page.md#comment": False, "lost.md": False}
