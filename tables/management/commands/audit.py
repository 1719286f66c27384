from tables.management.standalone import StandaloneCommand
from tables.standalone import audit


class Command(StandaloneCommand):
    module = audit
