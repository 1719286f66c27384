from tables.models.chips import ChipSet, Denomination
from tables.models.floor import Device, HouseRules, RulesVersion, Secret, Table
from tables.models.imports import Alias, Import
from tables.models.log import AppendOnly, Record, Stream
from tables.models.pit import DayEntry, Rating, Request, Slip, Status, TableDay, TableState, Tally
from tables.models.read import Posting, Round, RoundFinding, ShoeCount

__all__ = [
    "Alias",
    "AppendOnly",
    "ChipSet",
    "DayEntry",
    "Denomination",
    "Device",
    "HouseRules",
    "Import",
    "Posting",
    "Rating",
    "Record",
    "Request",
    "Round",
    "RoundFinding",
    "RulesVersion",
    "Secret",
    "ShoeCount",
    "Slip",
    "Status",
    "Stream",
    "Table",
    "TableDay",
    "TableState",
    "Tally",
]
