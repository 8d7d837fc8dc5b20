import signal

# Ctrl+C is for the server, which then stops this process. The imports take long enough to be interrupted.
signal.signal(signal.SIGINT, signal.SIG_IGN)

from overtick_server.gateway.process import main  # noqa: E402

main()
