"""Line charts as plain coordinates, for `training/chart.html` to draw."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 40, 272, 8, 68


class Chart(NamedTuple):
    title: str
    top_label: str
    line: str
    dots: str
    target: int | None
    summary: str


def chart(
    title: str,
    values: Mapping[date, float],
    days: tuple[date, date],
    *,
    unit: str,
    top: int,
    target: int | None = None,
) -> Chart:
    first, last = days

    def height(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * value / top)

    def across(day: date) -> int:
        return round(LEFT + (RIGHT - LEFT) * (day - first).days / (last - first).days)

    points = [f"{across(day)},{height(value)}" for day, value in values.items()]
    ends = dict.fromkeys((min(values), max(values)))
    return Chart(
        title,
        top_label=f"{top}{unit}",
        line=" ".join(points),
        dots="".join(f"M{point}h0" for point in points),
        target=target and height(target),
        summary=", then ".join(f"{values[day]:.0f}{unit} on {day.day} {day:%B}" for day in ends),
    )
