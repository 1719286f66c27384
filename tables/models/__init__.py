from tables.models.audit import Amended, Coverage, Review, SeatResult
from tables.models.chips import ChipSet, Denomination
from tables.models.floor import Device, HouseRules, RulesVersion, Secret, Table
from tables.models.imports import Alias, Import
from tables.models.jobs import StreamCheck, Upload, Verification
from tables.models.log import Record, Stream
from tables.models.pit import DayEntry, Rating, Request, Slip, Status, TableDay, TableState, Tally
from tables.models.read import Posting, Round, RoundFinding, ShoeCount

__all__ = [
    "Alias",
    "Amended",
    "ChipSet",
    "Coverage",
    "DayEntry",
    "Denomination",
    "Device",
    "HouseRules",
    "Import",
    "Posting",
    "Rating",
    "Record",
    "Request",
    "Review",
    "Round",
    "RoundFinding",
    "RulesVersion",
    "SeatResult",
    "Secret",
    "ShoeCount",
    "Slip",
    "Status",
    "Stream",
    "StreamCheck",
    "Table",
    "TableDay",
    "TableState",
    "Tally",
    "Upload",
    "Verification",
]
