import sys

from overtick_server.server_list.cli import main

sys.exit(main())
