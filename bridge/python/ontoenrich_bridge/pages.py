"""The main table from one moment to the next: what has changed, and which rows must stay where they are."""

from ontoenrich_bridge import evidence, tables
from ontoenrich_bridge.desks import Desk
from ontoenrich_bridge.messages import Page, Row

_last: dict[tuple[str, str], dict[str, Row]] = {}


def next_page(desk: Desk, since: str, selected: str) -> Page:
    """With only the rows that differ from those of the page `since`, if that was the last one."""
    table, before = tables.suggestions(desk), _last.get((desk.file.edition, since), {})
    summary, rows = tables.summary(table), {row.topic: row for row in table.rows}
    order = settled(list(before), rows, selected)
    _last.clear()
    _last[desk.file.edition, desk.version] = {topic: rows[topic] for topic in order}
    table.rows = [row for topic, row in rows.items() if row is not (old := before.get(topic)) and row != old]
    return Page(desk.file.edition, desk.version, summary, table, order, evidence.overview(desk))


def settled(before: list[str], ranked: dict[str, Row], selected: str) -> list[str]:
    """Only open rows below the selected one trade places: one that rose above it would go unread."""
    kept = [topic for topic in before if topic in ranked]
    below = kept[kept.index(selected) + 1 :] if selected in kept else kept
    moving = {topic for topic in below if ranked[topic].status == "open"}
    best_first, known = (topic for topic in ranked if topic in moving), set(kept)
    order = [next(best_first) if topic in moving else topic for topic in kept]
    return order + [topic for topic in ranked if topic not in known]
