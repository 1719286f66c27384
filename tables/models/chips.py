from django.db import models

from tables.engine.chips import COLOURS, Chip, Chips
from tables.engine.money import dollars


class ChipSet(models.Model):
    name = models.CharField(max_length=80, unique=True)

    def __str__(self) -> str:
        return self.name

    def chips(self) -> Chips:
        return sorted(Chip(row.cents, row.colour) for row in self.denominations.all())


class Denomination(models.Model):
    chip_set = models.ForeignKey(ChipSet, models.CASCADE, related_name="denominations")
    cents = models.PositiveBigIntegerField("value")
    colour = models.CharField(max_length=12, choices=[(c, c.capitalize()) for c in COLOURS])

    class Meta:
        verbose_name = "chip"
        ordering = ["cents"]
        unique_together = [("chip_set", "cents"), ("chip_set", "colour")]

    def __str__(self) -> str:
        return f"{dollars(self.cents)} {self.colour}"
