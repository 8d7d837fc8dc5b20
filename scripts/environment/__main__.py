"""python -m environment ACTION, where ACTION is one of these:

play [ARGUMENTS]   starts the game as soon as it can run
install            waits for the compiled game, and prints the folder that holds its commands
test               the same, with the libraries of the tests
"""

import sys

from environment.game import NOT_COMPILED, State, install_game
from environment.installer import InstallError
from environment.libraries import install_libraries
from environment.places import COMMANDS
from environment.play import play
from environment.progress import say


def main(action: str, *arguments: str) -> None:
    try:
        install_libraries(for_tests=action == "test")
        if action == "play":
            play(list(arguments))
        if install_game() is State.INTERPRETED:
            say(NOT_COMPILED)
    except (InstallError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    print(COMMANDS)


main(*sys.argv[1:])
