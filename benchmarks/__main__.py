"""Run the benchmarks. docs/performance.md has the method and the current figures."""

import os
import shutil
from argparse import ArgumentParser
from importlib import import_module

import django
from django.conf import settings
from django.test.utils import setup_databases, teardown_databases

BENCHMARKS = (
    "audit",
    "edge",
    "rounds",
    "store",
    "workers",
    "pit",
    "million",
    "pairs",
    "verdicts",
    "school",
)


def main():
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", choices=BENCHMARKS, help="default: all")
    names = parser.parse_args().names or BENCHMARKS

    # As the tests do: a scratch data folder, and a scratch database beside DATABASE_URL's.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tables.models import Verification

    for name in names:
        benchmark = import_module(f"benchmarks.{name}")
        print(f"\n## {benchmark.__doc__}", flush=True)
        shutil.rmtree(settings.CHECKPOINT_DIR, ignore_errors=True)
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
        Verification.objects.create()  # or the day's would start in the middle of a timing
        try:
            benchmark.run()
        finally:
            teardown_databases(databases, verbosity=0)


main()
