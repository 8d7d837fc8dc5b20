"""The platform in a browser, under Pyodide. Its JavaScript half is in the repository's `web` folder."""
