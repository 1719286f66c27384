"""Count chips by denomination."""

from collections.abc import Iterator
from typing import Any

from django.forms import BoundField, ValidationError

from tables.engine.chips import Chip
from tables.engine.money import MAX_CENTS, dollars
from tables.fields import ChipCountField, DollarsField
from tables.history.day_events import Tray, tray_total
from tables.views.pit.acting import ActForm


class TrayForm(ActForm):
    """Cleans its counts to `tray`. They start empty, so that nobody copies the last count."""

    page = "tables/pit/count.html"
    if_blank = "Enter the count. For an empty tray, put 0 in any box."

    def prepare(self, **subject: Any) -> None:
        self.chips = sorted(self.table.chips(), reverse=True)
        for chip in self.chips:
            self.fields[f"chips{chip.cents}"] = ChipCountField(chip.cents)
        self.fields["coins"] = DollarsField(least=0, required=False, label="Coins, in dollars")

    def counts(self) -> Iterator[tuple[Chip | None, BoundField]]:
        yield from ((chip, self[f"chips{chip.cents}"]) for chip in self.chips)
        yield None, self["coins"]

    def other_fields(self) -> list[BoundField]:
        counts = {field.name for _, field in self.counts()}
        return [field for field in self.visible_fields() if field.name not in counts]

    def clean(self) -> None:
        tray: Tray = {}
        for chip, field in self.counts():
            if count := self.cleaned_data.pop(field.name, 0):
                cents = chip.cents if chip else 1
                tray[cents] = tray.get(cents, 0) + count
        if not any(field.data for _, field in self.counts()):
            raise ValidationError(self.if_blank)
        if tray_total(tray) > MAX_CENTS:
            raise ValidationError(f"A count goes up to {dollars(MAX_CENTS)}.")
        self.cleaned_data["tray"] = tray
