import sys

from overtick_server.cli import main

sys.exit(main())
