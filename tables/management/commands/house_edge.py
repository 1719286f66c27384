from tables.management.standalone import StandaloneCommand
from tables.standalone import house_edge


class Command(StandaloneCommand):
    module = house_edge
