import sys

from overtick_client.cli import main

if __name__ == "__main__":
    sys.exit(main())
