from tables.models.chips import ChipSet, Denomination
from tables.models.floor import Device, HouseRules, RulesVersion, Table
from tables.models.imports import Alias, Import
from tables.models.log import AppendOnly, Record, Stream
from tables.models.read import Posting, Round, RoundFinding, ShoeCount

__all__ = [
    "Alias",
    "AppendOnly",
    "ChipSet",
    "Denomination",
    "Device",
    "HouseRules",
    "Import",
    "Posting",
    "Record",
    "Round",
    "RoundFinding",
    "RulesVersion",
    "ShoeCount",
    "Stream",
    "Table",
]
