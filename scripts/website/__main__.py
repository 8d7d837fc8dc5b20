"""Builds the site alone. `scripts/build web` does the same."""

import sys

from downloads.steps import BuildError
from website.site import build_site

try:
    print(build_site())
except BuildError as error:
    sys.exit(str(error))
