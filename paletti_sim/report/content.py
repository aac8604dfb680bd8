"""What a report or the terminal shows, as plain data. All text is plain, never markup."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from paletti_sim.design.plan import Question
from paletti_sim.report.advice import UNFINISHED, Advice
from paletti_sim.report.chart import Chart
from paletti_sim.report.numbers import Amount
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.stored_games import StoredGames

Datum = str | float | Amount
_MOST_HIGHLIGHTS, _MOST_CELLS = 3, 200


@dataclass(frozen=True)
class Context:
    """What the presenter needs to know of its run, beside its result."""

    question: Question
    manifest: Manifest
    games: str  # a sentence on the games behind its question

    @property
    def command(self) -> str:
        return self.manifest.command


@dataclass(frozen=True)
class DataTable:
    """A table. `slug` names its file, so it never holds a user's words.

    In a `grouped` table the first column repeats, and a page may show it as headings. One that
    `leads` is printed with the first screen, and Markdown only links to a `detail`.
    """

    slug: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Datum, ...], ...]
    note: str = ""
    detail: bool = False
    grouped: bool = False
    leads: bool = False


@dataclass(frozen=True)
class Robustness:
    """Whether an answer survives other assumptions, or other players."""

    verdict: str
    sentence: str


@dataclass(frozen=True)
class Answer:
    """One question. A page shows its `lead`, `support` and first chart, and folds its method.

    `verdict` is only for JSON, whose values never change.
    """

    verdict: str
    headline: str
    advice: Advice = UNFINISHED  # a question with a scorecard gets it from that
    paragraphs: tuple[str, ...] = ()
    charts: tuple[Chart, ...] = ()
    tables: tuple[DataTable, ...] = ()
    reason: str = ""
    robustness_of_others: Mapping[int, Robustness] = field(default_factory=dict)  # by their place
    robustness: Robustness | None = None
    question: str = ""  # left to whoever puts the page together
    opening: str = ""  # the headline's first sentence, if its advice follows it
    rest_of_headline: str = ""
    spelt_out: tuple[str, ...] = ()  # what any short names stand for
    figure: str = ""  # for its card
    highlights: tuple[str, ...] = ()
    has_card: bool = True  # on the first screen

    @property
    def lead(self) -> str:
        """The sentence that answers the question."""
        return self.opening or self.advice.text

    @property
    def support(self) -> str:
        if not self.opening:
            return self.advice.why
        return f"{self.rest_of_headline} {self.advice.text}".strip()

    @property
    def scope(self) -> str:
        """What advice that leads rests on."""
        return "" if self.opening else self.headline

    @property
    def notes(self) -> list[str]:
        """The folded paragraphs."""
        return [*([self.robustness.sentence] if self.robustness else []), *self.paragraphs]


@dataclass(frozen=True)
class Setup:
    """What the answers rest on, and how to get them again."""

    summary: str
    method: tuple[str, ...]
    tables: tuple[DataTable, ...]
    facts: tuple[tuple[str, str], ...]
    command: str


@dataclass(frozen=True)
class Shortfall:
    """What is wrong with the folder, and the command that puts it right."""

    headline: str
    extent: str
    faults: tuple[str, ...]
    advice: str
    stored: StoredGames
    is_partial: bool

    @property
    def command(self) -> str:
        return self.stored.command_to_finish


@dataclass(frozen=True)
class Report:
    """A *survey* has many questions about one game. It opens with highlights and cards, where any
    other report opens with its first answer.
    """

    title: str
    scope: str
    notice: str
    short_labels: str  # what any stand for
    answers: tuple[Answer, ...]
    setup: Setup
    shortfall: Shortfall | None
    is_survey: bool = False
    cells: DataTable | None = None  # of all its scorecards; too long to show
    worlds: DataTable | None = None
    estimates: Callable[[], DataTable] | None = None  # likewise, and made only for a report

    @property
    def cards(self) -> list[tuple[int, Answer]]:
        """Number the answers on the first screen. Two on one rule would say the same."""
        shown: dict[object, tuple[int, Answer]] = {}
        for number, each in enumerate(self.answers, 1):
            if each.has_card:
                shown.setdefault(each.advice if each.advice.subject else number, (number, each))
        return list(shown.values())

    @property
    def opening(self) -> Answer | None:
        return None if self.is_survey else self.answers[0]

    @property
    def sections(self) -> list[tuple[int, Answer]]:
        return [(n, each) for n, each in enumerate(self.answers, 1) if each is not self.opening]

    @property
    def highlights(self) -> list[str]:
        """Tell first of the first screen's chart."""
        answers = sorted(self.answers, key=lambda each: self.front not in each.charts)
        told = dict.fromkeys(sentence for each in answers for sentence in each.highlights)
        return [*told][:_MOST_HIGHLIGHTS] if self.is_survey else []

    def says_how_sure(self, answer: Answer) -> bool:
        """What is left untried is said only once."""
        steps = (each for each in self.answers if each.advice.trust.is_next_step)
        return not answer.advice.trust.is_next_step or (answer is next(steps) is self.opening)

    def folded(self, answer: Answer) -> list[str]:
        if not self.is_survey:
            return answer.notes
        trust = answer.advice.trust if self.says_how_sure(answer) and not answer.has_card else ""
        return [*filter(None, (answer.reason, f"{trust} {answer.scope}".strip())), *answer.notes]

    def unfolded(self, answer: Answer) -> list[DataTable]:
        """Asked first which findings hold, a page lists those that do not."""
        is_review = answer is self.opening and answer.robustness_of_others
        return [table for table in answer.tables if is_review and table.leads]

    def shows(self, table: DataTable) -> bool:
        """Whether a page has it, and not only a link to its file."""
        is_long = table.detail or len(table.rows) * len(table.columns) > _MOST_CELLS
        return not (is_long or self.is_survey)

    @cached_property
    def basis_tables(self) -> list[DataTable]:
        long = [self.estimates and self.estimates(), self.cells, self.worlds]
        return [*self.setup.tables, *(replace(each, detail=True) for each in long if each)]

    @property
    def all_tables(self) -> list[DataTable]:
        return [*(table for answer in self.answers for table in answer.tables), *self.basis_tables]

    @property
    def columns(self) -> int:
        """How many cards go side by side."""
        count = len(self.cards)
        if count == 1 and (self.cards[0][1].advice.subject[1:] or self.cards[0][1].advice.why):
            return 1
        return 4 if count in (4, 7, 8) else min(max(count, 2), 3)

    @property
    def front(self) -> Chart | None:
        """The chart of the first screen. A survey's is that of its seats, if it has them."""
        answers = [self.opening] if self.opening else self.answers
        charts = [chart for answer in answers for chart in answer.charts]
        pictures = (chart for chart in charts if chart.kind == "tiles" and self.is_survey)
        return next(chain((chart for chart in charts if chart.leads), pictures, charts), None)
