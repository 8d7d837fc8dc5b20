# Sourced by the other scripts: sets $python to a Python of 3.11 or later, or stops.
for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python ""; do
    if [ -z "$python" ]; then
        echo "Overtick needs Python 3.11 or later. Install one, or name it in PYTHON." >&2
        exit 1
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
done
