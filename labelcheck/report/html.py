"""Results as HTML. Templates escape everything that they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from labelcheck.domain.result import Result
from labelcheck.domain.rulebook import Rulebook
from labelcheck.report.summary import claim_in_words
from labelcheck.report.terminal import printable
from labelcheck.wording.comparison import same_wording, word_differences


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def comparison_html(result: Result, rulebook: Rulebook | None) -> str:
    """Approved and printed copy side by side, with the differences marked and each finding explained."""
    return render("comparison.html", result=result, rules=rulebook.rule_for if rulebook else {})


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("labelcheck.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["printable"] = printable
    templates.globals.update(
        word_differences=word_differences, same_wording=same_wording, claim_in_words=claim_in_words
    )
    return templates
